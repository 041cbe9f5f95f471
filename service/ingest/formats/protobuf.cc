#include "ingest/formats/protobuf.h"

#include <google/protobuf/io/coded_stream.h>
#include <simdjson.h>

#include <algorithm>
#include <array>

#include "proto/post.pb.h"

namespace groundswell::ingest {
namespace {

// A count, and then so many numbers, all as zigzag varints.
bool SkipIndexes(google::protobuf::io::CodedInputStream& input) {
  std::uint32_t count = 0;
  if (!input.ReadVarint32(&count)) return false;
  for (std::uint32_t index = 0, left = count / 2; left > 0; --left) {
    if (!input.ReadVarint32(&index)) return false;
  }
  return true;
}

}  // namespace

bool DecodeProtobuf(std::string_view bytes, bool framed, BatchBuilder& out) {
  google::protobuf::io::CodedInputStream input(reinterpret_cast<const std::uint8_t*>(bytes.data()),
                                               static_cast<int>(bytes.size()));
  thread_local v1::Post message;
  if ((framed && !SkipIndexes(input)) || !message.ParseFromCodedStream(&input) ||
      !input.ConsumedEntireMessage() || (!message.has_text() && message.kind() == v1::Post::POST)) {
    return false;
  }
  const Post post{.id = message.id(),
                  .text = message.text(),
                  .author = message.author(),
                  .handle = message.handle(),
                  .lang = message.lang(),
                  .url = message.url(),
                  .reply_to = message.reply_to(),
                  .repost_of = message.repost_of(),
                  .time = message.has_time_ms() ? FromEpochMillis(message.time_ms()) : std::nullopt,
                  .repost = message.repost()};
  const auto is_utf8 = [&post](auto field) {
    return (post.*field).empty() || simdjson::validate_utf8(post.*field);
  };
  if (!std::ranges::all_of(kPostStrings, is_utf8)) {
    out.Skip(Fate::kInvalidUtf8, "it is not UTF-8");
  } else if (message.has_time_ms() && !post.time) {
    out.Skip(Fate::kBadTime, "its time_ms is not in the years 1970 to 9999");
  } else {
    constexpr std::array kFates = {Fate::kAccepted, Fate::kDelete, Fate::kTakedown, Fate::kEdit,
                                   Fate::kReinstate};
    out.Add({kFates[message.kind()], post});
  }
  return true;
}

}  // namespace groundswell::ingest
