#include "codec/native.h"

#include <array>
#include <boost/json/serializer.hpp>

namespace groundswell::codec {
namespace {

class Members {
 public:
  // Leaves out an empty value.
  void Add(std::string_view name, std::string_view value) {
    if (!value.empty()) AddEvenIfEmpty(name, value);
  }
  void AddEvenIfEmpty(std::string_view name, std::string_view value) {
    json_ += json_.empty() ? '{' : ',';
    Quote(name);
    json_ += ':';
    Quote(value);
  }
  std::string Close(bool repost) && {
    return std::move(json_.append(repost ? R"(,"repost":true})" : "}"));
  }

 private:
  // Bytes that are not UTF-8 pass through, for Decode to refuse.
  void Quote(std::string_view text) {
    std::array<char, 1024> buffer;
    for (serializer_.reset(boost::json::string_view(text)); !serializer_.done();) {
      json_ += serializer_.read(buffer.data(), buffer.size());
    }
  }

  std::string json_;
  boost::json::serializer serializer_;
};

}  // namespace

std::string WriteNative(const Parsed& parsed) {
  const auto& [fate, post, reason] = parsed;
  Members members;
  if (IsRejection(fate)) {
    members.Add("rejected", Name(fate));
    members.Add("reason", reason);
  } else if (fate == Fate::kDelete) {
    members.AddEvenIfEmpty("delete", post.id);
  } else if (fate == Fate::kTakedown) {
    members.AddEvenIfEmpty("takedown", post.author);
  } else if (fate == Fate::kReinstate) {
    members.AddEvenIfEmpty("reinstate", post.author);
  } else if (fate == Fate::kEdit) {
    members.AddEvenIfEmpty("edit", post.id);
    members.AddEvenIfEmpty("text", post.text);
  } else {
    members.Add("id", post.id);
    members.AddEvenIfEmpty("text", post.text);
    members.Add("author", post.author);
    members.Add("handle", post.handle);
    members.Add("lang", post.lang);
    members.Add("url", post.url);
    members.Add("reply_to", post.reply_to);
    members.Add("repost_of", post.repost_of);
    members.Add("quote_of", post.quote_of);
    members.Add("repost_author", post.repost_author);
    members.Add("replaces", post.replaces);
  }
  if (post.time) members.Add("time", FormatTime(*post.time));
  return std::move(members).Close(post.repost);
}

}  // namespace groundswell::codec
