#pragma once
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/record.h"
#include "ingest/options.h"
#include "ingest/times.h"

// What the columns of a table and the members of a plain JSON object have in common.
namespace groundswell::ingest {

enum class Field : std::uint8_t {
  kId,
  kText,
  kTime,
  kAuthor,
  kLang,
  kUrl,
  kRepost,
  kReplyTo,
  kRepostOf,
  kHandle,
  kDate,        // Where kTime is only the time of day.
  kZone,        // Where kTime names none.
  kMoreText,    // What follows a title.
  kTitle,       // Stands in where there is no text.
  kReferences,  // X's list of the posts that it answers, repeats or quotes.
  kThread,      // The first post of its thread.
  kChannel,     // Within which a short id is unique.
  kAltText,
  kCard,  // The title of a link's card.
  kCardText,
};
inline constexpr std::size_t kFieldCount = 20;

template <typename T>
struct ByField : std::array<T, kFieldCount> {
  using std::array<T, kFieldCount>::operator[];
  T& operator[](Field field) { return (*this)[static_cast<std::size_t>(field)]; }
  const T& operator[](Field field) const { return (*this)[static_cast<std::size_t>(field)]; }
};

// The name that the user gave for each field, or an empty one. The views point into `options`.
ByField<std::string_view> GivenNames(const Options& options);
// The flag that names a field, for those that can be given.
std::string_view FlagOf(Field field);

// Whether the user has named this field, or the one that it adds to.
bool IsOverruled(Field field, const ByField<std::string_view>& given);

// In lower case, without spaces and punctuation.
std::string PlainName(std::string_view name);

// Picks, among the names of one record or header, the best for each field that is not `given`.
class UsualNames {
 public:
  explicit UsualNames(const ByField<std::string_view>& given);
  // The field that exports usually mean by `name`, unless a better name for it came before.
  std::optional<Field> Offer(std::string_view name);

 private:
  ByField<std::size_t> ranks_{};
};

using Cells = ByField<std::string_view>;

// A spreadsheet or a data frame saves a long number as 5.70306E+17, which many rows then share.
bool IsRounded(std::string_view number);

WrittenTime WrittenTimeOf(const Cells& cells);
// Neither a time nor a problem if the cells hold no time.
TimeReading TimeOf(const Cells& cells, const TimeHints& hints);

struct PostBuffers {
  std::string text;
  std::string id;
  std::string reply_to;
};
// The post points into the cells and the buffers. A text in HTML becomes plain.
Post PostOf(const Cells& cells, std::optional<Time> time, PostBuffers& buffers);

}  // namespace groundswell::ingest
