#include <algorithm>

#include "api/routes.h"
#include "formats/decoder.h"

namespace groundswell::api {
namespace {

namespace json = boost::json;

constexpr std::size_t kRejectionsShown = 5;

// Each record's offset is its line.
std::vector<RawBatch> SplitLines(std::string_view body) {
  std::vector<RawBatch> batches;
  for (Offset line{1}; !body.empty(); ++line.value) {
    const std::string_view record = body.substr(0, body.find('\n'));
    body.remove_prefix(std::min(record.size() + 1, body.size()));
    if (record.find_first_not_of(" \t\r") == std::string_view::npos) continue;
    if (batches.empty() || batches.back().full()) batches.emplace_back();
    batches.back().Append(line, std::nullopt, record);
  }
  return batches;
}

}  // namespace

// Bad records go into the log with the rest, so that the service's own counts have them too.
Result<Response> PostPosts(Call& call) {
  std::vector<RawBatch> batches = SplitLines(call.request.body);
  call.request.body = std::string();
  RETURN_IF_ERROR(call.backend.Append(batches));

  Counts counts;
  json::array rejections;
  for (RawBatch& raw : batches) {
    const RecordBatch batch = formats::Decode(std::move(raw), call.backend.Input());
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
