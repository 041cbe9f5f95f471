#pragma once
#include <algorithm>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/rules.h"
#include "text/mutes.h"

namespace groundswell::engine {

// Watches or mutes in order of id. A copy shares the rules themselves.
template <typename Rule>
class RuleList {
 public:
  using Shared = std::shared_ptr<const Rule>;

  RuleList() = default;
  // Requires them in order of id.
  explicit RuleList(const std::vector<Rule>& rules) {
    for (const Rule& rule : rules) rules_.push_back(std::make_shared<const Rule>(rule));
  }

  [[nodiscard]] std::size_t size() const { return rules_.size(); }
  const Rule& operator[](std::size_t index) const { return *rules_[index]; }
  // Null if there is none.
  [[nodiscard]] const Rule* Find(std::string_view id) const {
    const auto place = PlaceOf(id);
    return place != rules_.end() && (*place)->id == id ? place->get() : nullptr;
  }
  [[nodiscard]] std::vector<Rule> Copy() const {
    std::vector<Rule> all;
    all.reserve(size());
    for (const Shared& rule : rules_) all.push_back(*rule);
    return all;
  }

  // Requires an id that it does not have.
  void Insert(const Rule& rule) {
    rules_.insert(PlaceOf(rule.id), std::make_shared<const Rule>(rule));
  }
  void Erase(std::string_view id) {
    if (Find(id) != nullptr) rules_.erase(PlaceOf(id));
  }

  // Calls `visit(old, current)` in order of id for each rule that may differ from the one in
  // `before`, with null where there is none. One that they share costs a comparison of addresses.
  template <typename Visit>
  void ForEachChangeFrom(const RuleList& before, Visit visit) const {
    auto old = before.rules_.begin();
    for (const Shared& current : rules_) {
      while (old != before.rules_.end() && *old != current && (*old)->id < current->id)
        visit(*old++, Shared());
      if (old != before.rules_.end() && *old == current) {
        ++old;
      } else {
        visit(old != before.rules_.end() && (*old)->id == current->id ? *old++ : Shared(), current);
      }
    }
    while (old != before.rules_.end()) visit(*old++, Shared());
  }

 private:
  [[nodiscard]] auto PlaceOf(std::string_view id) const {
    return std::ranges::lower_bound(rules_, id, {},
                                    [](const Shared& rule) { return std::string_view(rule->id); });
  }

  std::vector<Shared> rules_;
};

// The rules at one moment. An edit reads no rule but its own, and a copy copies none.
class RuleSet {
 public:
  void Apply(const RuleEdit& edit);

  [[nodiscard]] double sensitivity() const { return sensitivity_; }
  // The same list for as long as no ReplaceRules comes.
  [[nodiscard]] const std::vector<std::string>& stop_words() const { return *stop_words_; }
  [[nodiscard]] const RuleList<Watch>& watches() const { return watches_; }
  [[nodiscard]] const RuleList<Mute>& mutes() const { return mutes_; }
  [[nodiscard]] const text::Mutes& muted() const { return muted_; }

  [[nodiscard]] Rules Copy() const {
    return {sensitivity_, *stop_words_, watches_.Copy(), mutes_.Copy()};
  }

 private:
  void EraseMute(std::string_view id);

  double sensitivity_ = 1;
  std::shared_ptr<const std::vector<std::string>> stop_words_ =
      std::make_shared<const std::vector<std::string>>();
  RuleList<Watch> watches_;
  RuleList<Mute> mutes_;
  text::Mutes muted_;
};

}  // namespace groundswell::engine
