#pragma once
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "core/alert.h"
#include "core/snapshot.h"
#include "text/mutes.h"

namespace groundswell::codec {

// The one place that takes what is muted out of what is shown. It works at the time of showing, so
// a mute also covers what was stored before it.
//
// It drops muted terms and the posts of muted authors, and writes "***" for a muted word in a post.
// A label that has one is replaced by the first terms that remain.
class Redactor {
 public:
  using IsErased = std::function<bool(const Example&)>;

  // `mutes` outlive it. `is_erased` is for a caller that has kept post text of its own.
  explicit Redactor(const text::Mutes& mutes, IsErased is_erased = nullptr)
      : mutes_(mutes), is_erased_(std::move(is_erased)) {}

  void Redact(AlertEvent& event) const;
  void Redact(TopicView& topic) const;
  void Redact(TopicPoint& point) const { Redact(point.topic); }
  // These two also drop the topics that are left with no term.
  void Redact(Listing& listing) const { RedactList(listing.topics); }
  void Redact(Snapshot& snapshot) const;

  template <typename Item>
  void Redact(std::vector<Item>& items) const {
    for (Item& item : items) Redact(item);
  }
  template <typename Item>
  void Redact(std::optional<Item>& item) const {
    if (item) Redact(*item);
  }

 private:
  void RedactList(std::vector<TopicView>& topics) const;
  // False if none is erased or of a muted author.
  bool BlankHidden(std::vector<Example>& posts) const;
  void RedactPosts(std::vector<Example>& posts) const;
  void Relabel(std::string& label, std::span<const std::string> terms) const;

  const text::Mutes& mutes_;
  IsErased is_erased_;
};

}  // namespace groundswell::codec
