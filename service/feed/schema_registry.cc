#include "feed/schema_registry.h"

#include <absl/strings/escaping.h>
#include <fmt/core.h>
#include <spdlog/spdlog.h>

#include <algorithm>
#include <boost/url/encode.hpp>
#include <boost/url/rfc/unreserved_chars.hpp>

#include "ingest/json.h"

namespace groundswell::feed {
namespace {

constexpr std::size_t kMostSchemas = 256;
constexpr int kMostReferences = 64;
constexpr std::uint64_t kSchemaNotFound = 40403;

// A zero byte and a number, or a one and a GUID. Empty if it starts with neither.
std::string_view IdAtStartOf(std::string_view bytes) {
  const std::size_t size = bytes.starts_with('\0') ? 5 : bytes.starts_with('\1') ? 17 : 0;
  return bytes.substr(0, bytes.size() < size ? 0 : size);
}

std::string PathOf(std::string_view id) {
  const std::string hex = absl::BytesToHexString({id.data() + 1, id.size() - 1});
  if (id.starts_with('\0')) return fmt::format("/schemas/ids/{}", std::stoul(hex, nullptr, 16));
  return fmt::format("/schemas/guids/{}-{}-{}-{}-{}", hex.substr(0, 8), hex.substr(8, 4),
                     hex.substr(12, 4), hex.substr(16, 4), hex.substr(20));
}

}  // namespace

Result<std::optional<std::string>> SchemaRegistry::ToJson(std::string_view bytes,
                                                          std::string_view header) {
  const std::string_view id = IdAtStartOf(header.empty() ? bytes : header);
  if (id.empty()) return std::nullopt;
  auto known = readers_.find(id);
  if (known == readers_.end()) {
    ASSIGN_OR_RETURN(auto reader, Fetch(PathOf(id)));
    if (readers_.size() == kMostSchemas) readers_.clear();
    known = readers_.emplace(id, std::move(reader)).first;
  }
  if (!known->second) return std::nullopt;
  return known->second->ToJson(bytes.substr(header.empty() ? id.size() : 0));
}

Result<std::unique_ptr<ingest::AvroReader>> SchemaRegistry::Fetch(const std::string& path) {
  std::vector<std::string> schemas;
  int asks_left = kMostReferences;
  const Result<bool> is_avro = Collect(path, asks_left, schemas);
  if (!is_avro.ok())
    return Error{Code::kUnavailable, "schema_registry: " + is_avro.error().message};
  if (!is_avro.value()) return std::unique_ptr<ingest::AvroReader>();
  auto reader = ingest::AvroReader::Create(schemas);
  if (reader.ok()) return reader;
  spdlog::warn("records of {} are rejected: {}", path, reader.error().message);
  return std::unique_ptr<ingest::AvroReader>();
}

Result<bool> SchemaRegistry::Collect(const std::string& path, int& asks_left,
                                     std::vector<std::string>& schemas) {
  if (asks_left-- == 0) return false;
  ASSIGN_OR_RETURN(const clients::HttpAnswer answer, client_.Get(url_ + path));
  ingest::JsonParser parser;
  ingest::Json body;
  static_cast<void>(parser.Parse(answer.body, body));
  // Any other 404 is more likely a wrong address, and must not cost the records.
  if (answer.status == 404 && body["error_code"].AsCount() == kSchemaNotFound) return false;
  if (answer.status != 200 || !body["schema"].IsString()) return clients::FailureOf(answer);
  if (body["schemaType"] && body["schemaType"].Text() != "AVRO") return false;
  std::vector<std::string> references;
  body["references"].ForEachItem([&references](ingest::Json each) {
    references.push_back(
        fmt::format("/subjects/{}/versions/{}",
                    boost::urls::encode(each["subject"].Text(), boost::urls::unreserved_chars),
                    each["version"].AsCount().value_or(0)));
  });
  for (const std::string& reference : references) {
    ASSIGN_OR_RETURN(const bool found, Collect(reference, asks_left, schemas));
    if (!found) return false;
  }
  if (std::ranges::count(schemas, body["schema"].Text()) == 0)
    schemas.emplace_back(body["schema"].Text());
  return true;
}

}  // namespace groundswell::feed
