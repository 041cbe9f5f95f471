#include "detect/stories.h"

#include <algorithm>

#include "detect/columns.h"

namespace groundswell::detect {

void Stories::Save(proto::Stories& saved) const {
  saved.set_last_id(last_id_);
  for (const Story& story : stories_) {
    proto::Stories::Story& added = *saved.add_stories();
    added.set_topic(story.topic.value);
    story.witnesses.Save(*added.mutable_witnesses());
    added.set_started(ToMillis(story.started));
    added.set_last_post(ToMillis(story.last_post));
    added.set_posts(story.posts);
    added.set_authors_when_told(story.authors_when_told);
    added.set_major(story.major);
    added.set_silent(story.silent);
  }
  for (const Development& development : developments_) {
    proto::Stories::Development& added = *saved.add_developments();
    added.set_id(development.id);
    added.set_story(development.story.value);
    development.account.Save(*added.mutable_account());
    added.mutable_members()->Add(development.members.begin(), development.members.end());
    added.set_told_at(development.told_at);
    added.set_told(ToMillis(development.told));
    added.set_last_post(ToMillis(development.last_post));
    added.set_posts(development.posts);
    added.set_usual_share(development.usual_share);
  }
}

bool Stories::Restore(const proto::Stories& saved, std::size_t term_ids) {
  last_id_ = saved.last_id();
  for (const proto::Stories::Development& each : saved.developments()) {
    Development& development =
        developments_.emplace_back(Development{each.id(),
                                               {each.story()},
                                               {},
                                               {each.members().begin(), each.members().end()},
                                               each.told_at(),
                                               FromMillis(each.told()),
                                               FromMillis(each.last_post()),
                                               each.posts(),
                                               each.usual_share()});
    if (!development.account.Restore(each.account(), term_ids) ||
        development.members.size() > kParameters.most_authors) {
      return false;
    }
  }
  for (const proto::Stories::Story& each : saved.stories()) {
    Story& story = stories_.emplace_back(Story{{each.topic()},
                                               {},
                                               FromMillis(each.started()),
                                               FromMillis(each.last_post()),
                                               each.posts(),
                                               each.authors_when_told(),
                                               each.major(),
                                               each.silent()});
    if (!story.witnesses.Restore(each.witnesses()) ||
        std::ranges::count(developments_, story.topic, &Development::story) == 0) {
      return false;
    }
  }
  Index();
  return true;
}

}  // namespace groundswell::detect
