#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>

#include <algorithm>

#include "api/routes.h"
#include "formats/decoder.h"
#include "formats/splitter.h"

namespace groundswell::api {
namespace {

namespace json = boost::json;

constexpr std::size_t kRejectionsShown = 5;

// The content type says how to split the body. Clients that name none, or a wrong one, send JSON.
formats::Options OptionsFor(std::string_view content_type, formats::Options options) {
  using enum formats::Layout;
  const std::vector<std::string> parts = absl::StrSplit(
      absl::AsciiStrToLower(std::string(content_type)), absl::ByAnyChar("; \""), absl::SkipEmpty());
  const auto has = [&parts](std::string_view part) { return std::ranges::count(parts, part) > 0; };
  options.layout = has("text/csv") || has("text/tab-separated-values")            ? kTable
                   : has("text/plain")                                            ? kUnknown
                   : has("application/x-ndjson")                                  ? kJsonLines
                   : has("application/x-protobuf") || has("application/protobuf") ? kProtobuf
                                                                                  : kJson;
  options.encoding.clear();
  for (const std::string& part : parts) {
    if (part.starts_with("charset=") && part != "charset=utf-8") options.encoding = part.substr(8);
  }
  return options;
}

// Each record's offset is its line, or its place in an array.
Result<std::vector<RawBatch>> Split(const Request& request, const formats::Options& options) {
  std::vector<RawBatch> batches;
  formats::Splitter splitter(OptionsFor(request.Header("content-type"), options),
                             formats::Layout::kUnknown,
                             [&batches](std::int64_t number, std::string_view record) {
                               if (batches.empty() || batches.back().full()) batches.emplace_back();
                               batches.back().Append({number}, std::nullopt, record);
                             });
  // A row or a line grows as it becomes a record, and the shortest grow the most.
  constexpr std::size_t kBlockBytes = 256 << 10;
  constexpr std::size_t kMostBatches = 1024;
  for (std::size_t at = 0; at < request.body.size(); at += kBlockBytes) {
    RETURN_IF_ERROR(splitter.Add(std::string_view(request.body).substr(at, kBlockBytes)));
    if (batches.size() > kMostBatches)
      return BadRequest("the body holds too many records; send it in parts");
  }
  RETURN_IF_ERROR(splitter.Finish());
  return batches;
}

}  // namespace

// Bad records go into the log with the rest, so that the service's own counts have them too.
Result<Response> PostPosts(Call& call) {
  ASSIGN_OR_RETURN(auto batches, Split(call.request, call.backend.Input()));
  call.request.body = std::string();
  RETURN_IF_ERROR(call.backend.Append(batches));

  Counts counts;
  json::array rejections;
  for (RawBatch& raw : batches) {
    const RecordBatch batch = formats::DecodeWithoutTokens(std::move(raw), call.backend.Input());
    for (const Record& record : batch.records) {
      ++counts[record.fate];
      if (IsRejection(record.fate) && rejections.size() < kRejectionsShown) {
        rejections.push_back({{"line", record.offset.value},
                              {"reason", Name(record.fate)},
                              {"detail", record.post.text}});
      }
    }
  }
  json::object skipped;
  for (std::size_t fate = 1; fate < kFateNames.size(); ++fate) {
    if (counts.fates[fate] > 0) skipped[kFateNames[fate]] = counts.fates[fate];
  }
  return JsonResponse({{"received", counts.settled()},
                       {"accepted", counts[Fate::kAccepted]},
                       {"skipped", std::move(skipped)},
                       {"rejections", std::move(rejections)}});
}

}  // namespace groundswell::api
