#include "engine/rule_set.h"

#include "core/overloaded.h"

namespace groundswell::engine {

void RuleSet::Apply(const RuleEdit& edit) {
  const auto replace = [this](const ReplaceRules& all) {
    sensitivity_ = all.rules.sensitivity;
    stop_words_ = std::make_shared<const std::vector<std::string>>(all.rules.stop_words);
    watches_ = RuleList(all.rules.watches);
    mutes_ = RuleList(all.rules.mutes);
    muted_ = {};
    for (const Mute& mute : all.rules.mutes) muted_.Add(mute);
  };
  std::visit(Overloaded{[this](const UpsertWatch& upsert) {
                          watches_.Erase(upsert.watch.id);
                          watches_.Insert(upsert.watch);
                        },
                        [this](const UpsertMute& upsert) {
                          EraseMute(upsert.mute.id);
                          mutes_.Insert(upsert.mute);
                          muted_.Add(upsert.mute);
                        },
                        [this](const DeleteWatch& gone) { watches_.Erase(gone.id); },
                        [this](const DeleteMute& gone) { EraseMute(gone.id); }, replace},
             edit);
}

void RuleSet::EraseMute(std::string_view id) {
  if (const Mute* const mute = mutes_.Find(id)) muted_.Remove(*mute);
  mutes_.Erase(id);
}

}  // namespace groundswell::engine
