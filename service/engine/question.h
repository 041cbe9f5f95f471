#pragma once
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/erasure.h"
#include "core/explanation.h"
#include "core/result.h"
#include "core/topic.h"

// What the engine can be asked. No answer holds a word of a post, so none needs redacting.
// One that names a model that is not running fails with kNotFound.
namespace groundswell::engine {

// The recent posts that hold all parts of a text::Query. None, if one of those is muted.
struct Search {
  struct Bucket {
    Time time;  // Its start.
    std::uint32_t posts = 0;
    std::uint32_t matching = 0;
  };
  struct Answer {
    std::uint32_t posts = 0;
    std::map<TopicId, std::uint32_t> by_topic;  // As assigned then, so some have since merged.
    Duration step{};
    std::vector<Bucket> volume;       // Oldest first, with no gaps, and at most 121.
    std::vector<TermHash> spellings;  // Of the words, as topics show them.
  };

  std::string model;
  std::string words;
};

// The current topics of each text, heaviest first.
struct Infer {
  using Answer = std::vector<std::vector<TopicWeight>>;

  std::string model;
  std::vector<std::string> texts;
};

// Why a word, a link or a name did or did not alert. Fails with kInvalidInput if it is none of
// them.
struct Explain {
  struct Answer {
    Time at;  // The time that it is about.
    Explanation why;
  };

  std::string word;
  std::string watch;       // Empty for the whole feed.
  std::optional<Time> at;  // Now, unless it is given.
};

// The leading terms of every topic of a model.
struct TopTerms {
  using Answer = std::vector<std::vector<TermHash>>;

  std::string model;
  std::size_t each = 10;
};

// Whether a delete or a takedown that covers a post has been read.
struct IsErased {
  using Answer = bool;

  Provenance post;
};

using Question = std::variant<Search, Infer, Explain, TopTerms, IsErased>;
using Answer = std::variant<Search::Answer, Infer::Answer, Explain::Answer, TopTerms::Answer,
                            IsErased::Answer>;

// For `engine.Query(question)`, or whatever passes that on: the answer in its own type.
template <typename One>
Result<typename One::Answer> AnswerTo(Result<Answer> answer) {
  RETURN_IF_ERROR(answer);
  return std::get<typename One::Answer>(std::move(answer).value());
}

}  // namespace groundswell::engine
