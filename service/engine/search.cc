#include "engine/search.h"

#include <algorithm>

#include <array>
#include "text/fold.h"
#include "text/query.h"

namespace groundswell::engine {
namespace {

class Searcher {
 public:
  Searcher(const text::Query& query, const Learner& learner) : query_(query), learner_(learner) {
    for (const text::Query::Part& part : query.parts) {
      const std::vector<TermHash> terms = learner.vocabulary().KeysOf(part.written);
      terms_.push_back(part.name.is_simple() && terms.size() == 1 ? terms.front() : TermHash{});
    }
  }

  // For each part that is one word, the key of its term, which with stemming is its stem's. Else 0.
  [[nodiscard]] std::span<const TermHash> terms() const { return terms_; }

  bool Matches(std::span<const RecentPosts::Key> keys, PostSeq seq) {
    const auto has = [keys](TermHash key) {
      return std::ranges::count(keys, RecentPosts::KeyOf(key)) > 0;
    };
    bool is_sure = true;
    for (std::size_t i = 0; i < terms_.size(); ++i) {
      const text::Name& name = query_.parts[i].name;
      if (!name.MayBeIn(has) && !(learner_.vocabulary().stems() && has(terms_[i]))) return false;
      is_sure = is_sure && name.is_simple();
    }
    return is_sure || TextMatches(seq);
  }

 private:
  // Where the text has left or was cut, the keys must do.
  bool TextMatches(PostSeq seq) {
    const std::optional<Example> post = learner_.texts().Find(seq);
    if (!post || post->text.size() > Example::kLongestText - 4) return true;
    const auto holds_all = [&](text::Tongue tongue) {
      passage_.Read(post->text);
      passage_.SetTongue(tongue);
      return std::ranges::all_of(query_.parts, [this](const text::Query::Part& part) {
        return part.name.is_simple() || part.name.IsIn(passage_);
      });
    };
    // Its `lang` is not kept, but the keys have allowed for that.
    using enum text::Tongue;
    return std::ranges::any_of(std::array{kOther, kTurkish, kFinnish, kSlavic}, holds_all);
  }

  const text::Query& query_;
  const Learner& learner_;
  std::vector<TermHash> terms_;
  text::Passage passage_;
};

}  // namespace

Search::Answer AnswerSearch(const Search& search, const Learner& learner,
                            const text::Mutes& mutes) {
  const text::Query query(search.words);
  if (query.parts.empty() || mutes.CoversWordOf(search.words)) return {};
  Searcher searcher(query, learner);
  Search::Answer answer = learner.recent_posts().Find(
      [&searcher](auto keys, PostSeq seq) { return searcher.Matches(keys, seq); }, search.model,
      learner.texts());
  for (const TermHash key : searcher.terms()) {
    if (const auto term = learner.vocabulary().Find(key))
      answer.spellings.push_back(text::HashFolded(learner.vocabulary().Spelling(*term)));
  }
  return answer;
}

}  // namespace groundswell::engine
