#include "codec/redactor.h"

#include <absl/strings/str_join.h>

#include <algorithm>
#include <ranges>

#include "codec/headline.h"
#include "codec/support.h"

namespace groundswell::codec {

void Redactor::Redact(AlertEvent& event) const {
  BlankHidden(event.posts);
  BlankHidden(event.sources);
  DropUnsupported(event);
  event.sources.clear();
  std::erase_if(event.terms, [this](const std::string& term) { return mutes_.CoversWordOf(term); });
  Relabel(event.label, event.terms);
  Relabel(event.first_label, event.terms);
  RedactPosts(event.posts);
  event.headline = MakeHeadline(event.posts, event.terms);
  event.links = FindLinks(event.posts, event.link_keys);
}

void Redactor::Redact(TopicView& topic) const {
  if (BlankHidden(topic.examples)) {
    Support support;
    support.Add(topic.examples);
    topic.label = support.Reword(topic.label, topic.terms);
  }
  for (auto i = std::ssize(topic.terms); i-- > 0;) {
    if (!mutes_.CoversWordOf(topic.terms[i])) continue;
    topic.terms.erase(topic.terms.begin() + i);
    topic.weights.erase(topic.weights.begin() + i);
  }
  Relabel(topic.label, topic.terms);
  RedactPosts(topic.examples);
  AddHeadline(topic);
}

void Redactor::Redact(Snapshot& snapshot) const {
  for (ModelView& model : snapshot.models) RedactList(model.topics);
  RedactList(snapshot.watched);
}

void Redactor::RedactList(std::vector<TopicView>& topics) const {
  Redact(topics);
  std::erase_if(topics, [](const TopicView& topic) { return topic.terms.empty(); });
}

// A muted author's post keeps its names, by which RedactPosts drops it.
bool Redactor::BlankHidden(std::vector<Example>& posts) const {
  bool any = false;
  for (Example& post : posts) {
    const bool is_muted = mutes_.CoversAuthor(post.author, post.handle, post.ties);
    if (!is_muted && !(is_erased_ && is_erased_(post))) continue;
    is_muted ? post.text.clear() : post.Blank();
    any = true;
  }
  return any;
}

void Redactor::RedactPosts(std::vector<Example>& posts) const {
  std::erase_if(posts, [this](const Example& post) {
    return mutes_.CoversAuthor(post.author, post.handle, post.ties);
  });
  if (!mutes_.has_words()) return;
  text::Passage passage;
  for (Example& post : posts) {
    passage.Read(post.text);
    const std::vector<text::Mention> mentions = mutes_.Find(passage);
    for (const auto [begin, end] : std::views::reverse(mentions))
      post.text.replace(begin, end - begin, "***");
  }
}

void Redactor::Relabel(std::string& label, std::span<const std::string> terms) const {
  if (mutes_.CoversWordOf(label))
    label = absl::StrJoin(terms.first(std::min<std::size_t>(terms.size(), 3)), ", ");
}

}  // namespace groundswell::codec
