// The `inspect` command.

#include <boost/json/array.hpp>
#include <cstdio>
#include <iostream>

#include "cli/command.h"
#include "cli/reading_notes.h"
#include "cli/report.h"
#include "codec/json.h"
#include "config/settings.h"
#include "core/erased.h"
#include "core/recent_keys.h"
#include "ingest/decoder.h"
#include "text/fold.h"
#include "text/vocabulary.h"

namespace groundswell::cli {
namespace {

namespace json = boost::json;

json::value OrNull(std::string_view text) {
  return text.empty() ? json::value() : json::value(text);
}

// Gives records the fates and terms that the engine would, were they to come in this order.
class Inspector {
 public:
  Inspector(const config::Config& config, const engine::Caps& caps, text::Vocabulary vocabulary)
      : vocabulary_(std::move(vocabulary)), seen_(caps.recent_ids), erased_(caps.recent_ids) {
    for (const std::string& word : config.rules.stop_words) vocabulary_.Exclude(word);
  }

  Fate Judge(const Record& record) {
    if (record.fate == Fate::kDelete || record.fate == Fate::kTakedown) {
      for (const Erasure erasure : ErasuresOf(record)) erased_.Add(erasure.of, MarkOf(erasure));
    } else if (record.fate == Fate::kReinstate) {
      for (const Erasure erasure : ErasuresOf(record)) erased_.Remove(MarkOf(erasure));
    }
    if (record.fate != Fate::kAccepted) return record.fate;
    if (!seen_.Insert(record.key.value)) return Fate::kDuplicate;
    return erased_.Covers(record) ? Fate::kErased : Fate::kAccepted;
  }

  std::string Describe(const Record& record) {
    const Post& post = record.post;
    if (vocabulary_.room() < std::min(record.tokens.size(), vocabulary_.capacity() / 8))
      vocabulary_.Evict();
    std::vector<TermId> ids;
    vocabulary_.AddPost(post.text, record.tokens, ids, post.lang);
    json::array terms;
    for (const TermId id : ids) terms.emplace_back(text::Fold(vocabulary_.Spelling(id)));
    json::object shown(10);
    shown["id"] = post.id;
    shown["time"] = codec::ToJson(post.time);
    shown["author"] = OrNull(post.author);
    shown["lang"] = OrNull(post.lang);
    shown["text"] = post.text;
    shown["terms"] = std::move(terms);
    shown["url"] = OrNull(post.url);
    shown["repost"] = post.repost;
    shown["reply_to"] = OrNull(post.reply_to);
    shown["repost_of"] = OrNull(post.repost_of);
    return codec::Serialise(std::move(shown));
  }

 private:
  text::Vocabulary vocabulary_;
  RecentKeys seen_;
  Erased erased_;
};

Status Inspect(const config::Config& config, const Arguments& arguments) {
  ASSIGN_OR_RETURN(const engine::Caps caps, engine::CheckOptions(config.engine));
  ASSIGN_OR_RETURN(auto vocabulary, engine::MakeVocabulary(config.engine, caps));
  Inspector inspector(config, caps, std::move(vocabulary));
  std::vector<feed::InputFile> files;
  for (const std::string& name : arguments.All("FILE"))
    files.push_back(feed::InputFile::Named(name));
  feed::FileFeed feed(files, config.input);
  ReadingNotes notes(feed);
  Counts counts;
  while (true) {
    ASSIGN_OR_RETURN(auto raw, feed.Poll(std::chrono::minutes(1)));
    if (!raw) break;
    if (raw->records.empty()) continue;
    const RecordBatch batch = ingest::Decode(*std::move(raw), config.input);
    notes.Add(batch);
    for (const Record& record : batch.records) {
      const Fate fate = inspector.Judge(record);
      ++counts[fate];
      if (fate == Fate::kAccepted) std::cout << inspector.Describe(record) << '\n';
    }
    if (!std::cout.flush()) return Error{Code::kUnavailable, "cannot write to standard output"};
  }
  RETURN_IF_ERROR(CheckUsable(counts, notes.Lines()));
  std::cerr << ReportCounts(counts, notes.Lines());
  return {};
}

}  // namespace

Command InspectCommand() {
  return {"inspect",
          "Print each post as it is understood, as JSON Lines.",
          config::kInput | config::kFiles | config::kTerms,
          {{"FILE", "", "Files of posts; - is standard input.", /*many=*/true}},
          Inspect};
}

}  // namespace groundswell::cli
