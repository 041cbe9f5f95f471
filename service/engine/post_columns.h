#pragma once
#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/alert.h"

namespace groundswell::proto {
class PostColumns;
}

namespace groundswell::engine {

// Posts as columns, so that adding one allocates nothing and saving is a few copies.
class PostColumns {
 public:
  struct Row {
    PostKey key;
    AuthorKey author;
    Time time;
    std::array<std::string_view, 6> strings;  // Its id, author, handle, link, text and ties.
    bool edited = false;

    std::string_view& text() { return strings[4]; }
    [[nodiscard]] std::string_view author_id() const { return strings[1]; }
    [[nodiscard]] std::string_view handle() const { return strings[2]; }
    [[nodiscard]] std::string_view ties() const { return strings[5]; }
    [[nodiscard]] Provenance provenance() const {
      return {key, author, NameOfAuthor(author_id(), handle()), ties()};
    }
    [[nodiscard]] Example ToExample() const;
  };

  // With room for about as much as `other` holds.
  static PostColumns SizedLike(const PostColumns& other);

  void Add(const Row& row);
  // The views are valid until the next Add.
  Row operator[](std::size_t index) const;
  [[nodiscard]] std::size_t size() const { return keys_.size(); }
  // Of the strings that it was given.
  [[nodiscard]] std::size_t bytes() const { return bytes_.size(); }

  void Save(proto::PostColumns& out) const;
  [[nodiscard]] bool Restore(const proto::PostColumns& saved);

 private:
  static constexpr std::size_t kStrings = std::tuple_size_v<decltype(Row::strings)>;

  std::vector<std::uint64_t> keys_;
  std::vector<std::uint64_t> authors_;
  std::vector<std::int64_t> times_;
  std::vector<std::uint32_t> ends_;
  std::vector<std::uint32_t> edited_;  // Their indexes, ascending.
  std::string bytes_;
};

}  // namespace groundswell::engine
