#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>

#include <algorithm>

#include "api/routes.h"
#include "ingest/decoder.h"
#include "ingest/framing/splitter.h"

namespace groundswell::api {
namespace {

namespace json = boost::json;

constexpr std::size_t kRejectionsShown = 5;

// The content type says how to split the body. Clients that name none, or a wrong one, send JSON.
ingest::Options OptionsFor(std::string_view content_type, ingest::Options options) {
  using enum ingest::Layout;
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

// Decodes a body a batch at a time, for the log and for the answer at once.
class Upload {
 public:
  explicit Upload(const ingest::Options& options) : options_(options) {}

  Status Read(const Request& request) {
    // A row or a line grows as it becomes a record, and the shortest grow the most.
    constexpr std::size_t kBlockBytes = 256 << 10;
    constexpr std::size_t kMostRecords = 2 << 20;
    ingest::Splitter splitter(OptionsFor(request.Header("content-type"), options_),
                              ingest::Layout::kUnknown,
                              [this](std::int64_t line, const RawContent& record) {
                                Append({line}, record, raw_);
                                if (raw_.full()) Decode();
                              });
    for (std::size_t at = 0; at < request.body.size(); at += kBlockBytes) {
      RETURN_IF_ERROR(splitter.Add(std::string_view(request.body).substr(at, kBlockBytes)));
      if (counts_.settled() > kMostRecords)
        return BadRequest("the body holds too many records; send it in parts");
    }
    RETURN_IF_ERROR(splitter.Finish());
    if (!raw_.records.empty()) Decode();
    return {};
  }

  std::vector<codec::LogChunk> TakeChunks() { return std::move(chunks_); }

  [[nodiscard]] json::object Answer() const {
    json::object skipped;
    for (std::size_t fate = 1; fate < kFateNames.size(); ++fate) {
      if (counts_.fates[fate] > 0) skipped[kFateNames[fate]] = counts_.fates[fate];
    }
    return {{"received", counts_.settled()},
            {"accepted", counts_[Fate::kAccepted]},
            {"skipped", std::move(skipped)},
            {"rejections", rejections_}};
  }

 private:
  // Bad records go into the log with the rest, so that the service's own counts have them too.
  void Decode() {
    const RecordBatch batch =
        ingest::Decode(std::exchange(raw_, {}), options_, ingest::Stage::kChecked);
    chunks_.push_back(codec::PackForLog(batch));
    for (const Record& record : batch.records) {
      ++counts_[record.fate];
      if (record.rejected == nullptr || rejections_.size() == kRejectionsShown) continue;
      rejections_.push_back({{"line", record.offset.value},
                             {"reason", Name(record.fate)},
                             {"detail", record.rejected->reason}});
    }
  }

  const ingest::Options& options_;
  RawBatch raw_;
  std::vector<codec::LogChunk> chunks_;
  Counts counts_;
  json::array rejections_;
};

}  // namespace

Result<Response> PostPosts(Call& call) {
  Upload upload(call.backend.Input());
  RETURN_IF_ERROR(upload.Read(call.request));
  call.request.body = std::string();
  RETURN_IF_ERROR(call.backend.Append(upload.TakeChunks()));
  return JsonResponse(upload.Answer());
}

}  // namespace groundswell::api
