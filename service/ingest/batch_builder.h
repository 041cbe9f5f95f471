#pragma once
#include <cstddef>
#include <optional>
#include <string_view>

#include "core/record.h"

namespace groundswell::ingest {

// How far a BatchBuilder takes each post.
enum class Stage : std::uint8_t {
  kChecked,    // For a post that has no place in a log yet, from which its id might come.
  kNamed,      // It has an id, too. For those who only count or forward it.
  kTokenised,  // And tokens, as the engine needs.
};

// What is known of a post from outside it.
struct Envelope {
  enum class Action : std::uint8_t {
    kPost,
    kEdit,         // Of the post with its id.
    kEditAndPost,  // It may be new to us, or have changed.
  };

  Action action = Action::kPost;
  bool is_row = false;  // Of a database, whose ids are unique as they are.
  // These stand in for what it lacks.
  std::string_view id;
  std::string_view channel;
  std::optional<Time> time;
};

// Where formats put what they find. It copies every view that it is given, checks what all
// formats have in common, and tokenises.
class BatchBuilder {
 public:
  static constexpr std::size_t kLongestText = 256 << 10;
  static constexpr std::size_t kLongestField = 1024;  // An id, an author, a link or a language.
  static constexpr std::size_t kMostPageItems = 100'000;
  static constexpr std::size_t kRejectedBytesKept = 512 << 10;  // It fits a Kafka message.

  explicit BatchBuilder(PartitionId partition, std::size_t expected_records = 0,
                        Stage stage = Stage::kTokenised);

  // The records added from now on come from this place in the log.
  void Start(Offset offset, std::optional<Time> logged, std::string_view bytes = {});
  // The posts added until the next Start or SetLabel have this label.
  void SetLabel(std::string_view label) { label_ = Keep(label); }

  // That of the posts added from now on. Start clears it.
  Envelope& envelope() { return envelope_; }

  // A post with no id gets one: from its content if it has a time, else from its place.
  void AddPost(const Post& post);
  void AddDelete(std::string_view id, std::optional<Time> time);
  // With no text, another post has taken its place.
  void AddEdit(std::string_view id, std::string_view text, std::optional<Time> time);
  void AddTakedown(std::string_view author, std::optional<Time> time) {
    AddOfAuthor(Fate::kTakedown, author, time);
  }
  void AddReinstate(std::string_view author, std::optional<Time> time) {
    AddOfAuthor(Fate::kReinstate, author, time);
  }
  // `reason` is for people, and holds no post text.
  void Skip(Fate fate, std::string_view reason = {});
  // One of the above, by its fate.
  void Add(const Parsed& parsed);

  // Ask before each item of a page. The first refusal adds one rejection for all the rest.
  bool AdmitsItem();

  RecordBatch Finish(Position end) &&;

 private:
  void AddOpened(const Post& post);
  void AddOfAuthor(Fate fate, std::string_view author, std::optional<Time> time);
  Record& Append(Fate fate);
  [[nodiscard]] std::string_view Keep(std::string_view text) const;
  [[nodiscard]] std::string MakeId(const Post& post) const;
  [[nodiscard]] std::string_view IdOf(const Post& post) const;

  Stage stage_;
  RecordBatch batch_;
  std::vector<std::size_t> token_ends_;  // One for each record, since `tokens` moves as it grows.
  Offset offset_;
  std::optional<Time> logged_;
  std::string_view bytes_;
  std::string_view label_;
  Envelope envelope_;
  std::size_t first_since_start_ = 0;
};

}  // namespace groundswell::ingest
