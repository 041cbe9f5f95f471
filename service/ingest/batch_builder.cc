#include "ingest/batch_builder.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "core/hash.h"
#include "ingest/references.h"
#include "text/style.h"
#include "text/tokenizer.h"

namespace groundswell::ingest {
namespace {

constexpr std::size_t kUsualTokens = 20;
constexpr std::size_t kUsualBytes = 160;

std::string_view AuthorOf(const Post& post) {
  return post.author.empty() ? post.handle : post.author;
}

bool IsBlank(std::string_view text) {
  return std::ranges::all_of(text, [](char c) { return c >= 0 && c <= ' '; });
}

}  // namespace

BatchBuilder::BatchBuilder(PartitionId partition, std::size_t expected_records, Stage stage)
    : stage_(stage) {
  batch_.partition = partition;
  batch_.strings =
      std::make_unique<std::pmr::monotonic_buffer_resource>((expected_records + 1) * kUsualBytes);
  batch_.records.reserve(expected_records);
  batch_.tokens.reserve(expected_records * kUsualTokens);
  token_ends_.reserve(expected_records);
}

void BatchBuilder::Start(Offset offset, std::optional<Time> logged, std::string_view bytes) {
  bytes_ = bytes;
  label_ = {};
  envelope_ = {};
  first_since_start_ = batch_.records.size();
  offset_ = offset;
  logged_ = logged;
}

void BatchBuilder::AddPost(const Post& post) {
  using enum Envelope::Action;
  if (envelope_.action == kPost && envelope_.id.empty() && !envelope_.time) return AddOpened(post);
  Post opened = post;
  if (opened.id.empty()) opened.id = envelope_.id;
  if (!opened.time) opened.time = envelope_.time;
  if (envelope_.action != kPost) AddEdit(opened.id, opened.text, envelope_.time);
  if (envelope_.action != kEdit) AddOpened(opened);
}

void BatchBuilder::AddOpened(const Post& post) {
  if (IsBlank(post.text)) return Skip(Fate::kNoText, "its text is empty");
  if (post.text.size() > kLongestText) {
    return Skip(Fate::kTooLarge, fmt::format("its text is over {} bytes", kLongestText));
  }
  if (std::max({post.id.size(), post.author.size(), post.handle.size(), post.lang.size()}) >
      kLongestField) {
    return Skip(Fate::kTooLarge,
                fmt::format("its id, author or language is over {} bytes", kLongestField));
  }
  const std::size_t first_token = batch_.tokens.size();
  if (stage_ == Stage::kTokenised) text::Tokenize(post.text, batch_.tokens);
  Record& record = Append(Fate::kAccepted);
  record.style = text::StyleOf(post.text, std::span(batch_.tokens).subspan(first_token));
  const std::string_view id = IdOf(post);
  const auto if_short = [this](std::string_view field) {
    return field.size() > kLongestField ? "" : Keep(field);
  };
  const auto reference = [&](std::string_view other) {
    return other.size() > kLongestField ? "" : Keep(ReferenceIn(other, id));
  };
  const std::string_view repost_of = reference(post.repost_of);
  record.post = {.id = id,
                 .text = Keep(post.text),
                 .author = Keep(AuthorOf(post)),
                 .handle = Keep(post.handle),
                 .lang = Keep(post.lang),
                 .url = if_short(post.url),
                 .reply_to = reference(post.reply_to),
                 .repost_of = repost_of,
                 .quote_of = reference(post.quote_of),
                 .repost_author = if_short(post.repost_author),
                 .replaces = if_short(post.replaces),
                 .label = post.label.empty() ? label_ : Keep(post.label),
                 .time = post.time,
                 .repost = post.repost || !repost_of.empty() || post.text.starts_with("RT @")};
  record.key = {Hash(record.post.id)};
  record.author = {record.post.author.empty() ? Hash(record.key.value, 0)
                                              : Hash(record.post.author)};
}

void BatchBuilder::AddDelete(std::string_view id, std::optional<Time> time) {
  if (id.empty() || id.size() > kLongestField) {
    return Skip(Fate::kMalformed, "a delete must name a post id");
  }
  Record& record = Append(Fate::kDelete);
  record.post = {.id = Keep(id), .time = time};
  record.key = {Hash(id)};
}

void BatchBuilder::AddEdit(std::string_view id, std::string_view text, std::optional<Time> time) {
  if (id.empty() || id.size() > kLongestField)
    return Skip(Fate::kMalformed, "an edit must name a post id");
  Record& record = Append(Fate::kEdit);
  // The old text must go even if the new one is too long to take.
  record.post = {
      .id = Keep(id), .text = text.size() > kLongestText ? "" : Keep(text), .time = time};
  record.key = {Hash(id)};
}

void BatchBuilder::AddOfAuthor(Fate fate, std::string_view author, std::optional<Time> time) {
  if (author.empty() || author.size() > kLongestField)
    return Skip(Fate::kMalformed, fmt::format("a {} must name an author", Name(fate)));
  Record& record = Append(fate);
  record.post = {.author = Keep(author), .time = time};
  record.author = {Hash(author)};
}

void BatchBuilder::Skip(Fate fate, std::string_view reason) {
  Record& record = Append(fate);
  if (!IsRejection(fate)) return;
  record.rejected =
      std::pmr::polymorphic_allocator<>(batch_.strings.get())
          .new_object<Rejected>(Rejected{Keep(reason), Keep(bytes_.substr(0, kRejectedBytesKept))});
  bytes_ = bytes_.substr(0, kUsualBytes);  // A page is not copied again for each bad item.
}

void BatchBuilder::Add(const Parsed& parsed) {
  switch (parsed.fate) {
    case Fate::kAccepted:
      return AddPost(parsed.post);
    case Fate::kDelete:
      return AddDelete(parsed.post.id, parsed.post.time);
    case Fate::kEdit:
      return AddEdit(parsed.post.id, parsed.post.text, parsed.post.time);
    case Fate::kTakedown:
    case Fate::kReinstate:
      return AddOfAuthor(parsed.fate, parsed.post.author, parsed.post.time);
    default:
      return Skip(parsed.fate, parsed.reason);
  }
}

bool BatchBuilder::AdmitsItem() {
  const std::size_t items = batch_.records.size() - first_since_start_;
  if (items == kMostPageItems)
    Skip(Fate::kTooLarge, fmt::format("its items after the first {} are not read", kMostPageItems));
  return items < kMostPageItems;
}

RecordBatch BatchBuilder::Finish(Position end) && {
  std::size_t begin = 0;
  for (std::size_t i = 0; i < batch_.records.size(); ++i) {
    batch_.records[i].tokens = std::span(batch_.tokens).subspan(begin, token_ends_[i] - begin);
    begin = token_ends_[i];
  }
  batch_.end = end;
  return std::move(batch_);
}

Record& BatchBuilder::Append(Fate fate) {
  token_ends_.push_back(batch_.tokens.size());
  Record& record = batch_.records.emplace_back();
  record.fate = fate;
  record.offset = offset_;
  record.logged = logged_;
  return record;
}

std::string_view BatchBuilder::Keep(std::string_view text) const {
  if (text.empty()) return {};
  auto* const copy = static_cast<char*>(batch_.strings->allocate(text.size(), 1));
  std::memcpy(copy, text.data(), text.size());
  return {copy, text.size()};
}

std::string_view BatchBuilder::IdOf(const Post& post) const {
  return post.id.empty() && stage_ != Stage::kChecked ? Keep(MakeId(post)) : Keep(post.id);
}

std::string BatchBuilder::MakeId(const Post& post) const {
  if (post.time) {
    return fmt::format("{:016x}",
                       Hash(Hash(Hash(post.text), Hash(AuthorOf(post))), ToMillis(*post.time)));
  }
  // A log's offsets start again when it is made anew; its timestamps do not.
  const std::string place =
      logged_ ? fmt::format("{}-{}-{}", batch_.partition.value, offset_.value, ToMillis(*logged_))
              : std::to_string(offset_.value);
  const std::size_t in_page = batch_.records.size() - first_since_start_;
  return in_page == 1 ? place : fmt::format("{}.{}", place, in_page);
}

}  // namespace groundswell::ingest
