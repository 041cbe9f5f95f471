#pragma once
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/ids.h"

namespace groundswell {

// The topic that the first model gave a post.
struct Assignment {
  std::string_view id;
  std::string_view label;  // As in Post.
  TopicId topic;
  std::span<const TermHash> terms;
};

// A list of them that owns what they point to, and allocates nothing for each.
class Assignments {
 public:
  void Add(const Assignment& added) {
    strings_.append(added.id).append(added.label);
    terms_.insert(terms_.end(), added.terms.begin(), added.terms.end());
    rows_.push_back({added.topic, added.id.size(), strings_.size(), terms_.size()});
  }

  [[nodiscard]] std::size_t size() const { return rows_.size(); }
  // Valid until the next Add.
  Assignment operator[](std::size_t index) const {
    const Row before = index == 0 ? Row() : rows_[index - 1];
    const Row& row = rows_[index];
    const std::string_view both(strings_.data() + before.strings_end,
                                row.strings_end - before.strings_end);
    return {both.substr(0, row.id_size),
            both.substr(row.id_size),
            row.topic,
            {terms_.data() + before.terms_end, row.terms_end - before.terms_end}};
  }

 private:
  struct Row {
    TopicId topic;
    std::size_t id_size = 0;
    std::size_t strings_end = 0;
    std::size_t terms_end = 0;
  };

  std::vector<Row> rows_;
  std::string strings_;
  std::vector<TermHash> terms_;
};

}  // namespace groundswell
