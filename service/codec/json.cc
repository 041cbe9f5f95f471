#include "codec/json.h"

#include <fmt/format.h>

#include <boost/json/serialize.hpp>
#include <cmath>

namespace groundswell::codec {
namespace json = boost::json;
namespace {

void AddEvidence(const Evidence& evidence, json::object& out) {
  out["started"] = FormatTime(evidence.started);
  out["severity"] = Name(evidence.severity);
  out["confidence"] = Rounded(evidence.confidence);
  out["score"] = Rounded(evidence.score);
  out["authors"] = evidence.authors;
  out["expected_authors"] = Rounded(evidence.expected_authors);
  out["coordinated"] = evidence.coordinated;
  out["copy_share"] = Rounded(evidence.copy_share);
  out["top_author_share"] = Rounded(evidence.top_author_share);
}

json::array PostsToJson(std::span<const Example> posts) {
  json::array all;
  for (const Example& post : posts) all.push_back(ToJson(post));
  return all;
}

// Boost writes every number with an exponent, so only its strings and literals are used.
void Append(const json::value& value, std::string& out) {
  const char* separator = "";
  if (const json::object* members = value.if_object()) {
    out += '{';
    for (const auto& [key, member] : *members) {
      out.append(std::exchange(separator, ",")).append(json::serialize(key)).append(":");
      Append(member, out);
    }
    out += '}';
  } else if (const json::array* items = value.if_array()) {
    out += '[';
    for (const json::value& item : *items) Append(item, out.append(std::exchange(separator, ",")));
    out += ']';
  } else if (const double* number = value.if_double()) {
    out += std::isfinite(*number) ? fmt::to_string(*number) : "null";
  } else {
    out += json::serialize(value);
  }
}

}  // namespace

json::object ToJson(const AlertEvent& event) {
  json::object out{{"id", ToString(event.id)},       {"seq", event.seq.value},
                   {"state", Name(event.state)},     {"topic", ToString(event.topic)},
                   {"time", FormatTime(event.time)}, {"headline", event.headline},
                   {"label", event.label},           {"first_label", event.first_label},
                   {"terms", ToJson(event.terms)}};
  AddEvidence(event.evidence, out);
  if (event.same_as != AlertId()) out["same_as"] = ToString(event.same_as);
  if (!event.watch.empty()) {
    out["watch"] = event.watch;
    out["volume"] = event.volume;
  }
  out["delayed"] = event.delayed;
  out["links"] = ToJson(event.links);
  out["posts"] = PostsToJson(event.posts);
  return out;
}

json::object ToJson(const Example& post) {
  json::object out{{"id", post.id}, {"time", FormatTime(post.time)}, {"text", post.text}};
  if (post.text.empty()) out["deleted"] = true;
  if (!post.author.empty()) out["author"] = post.author;
  if (!post.handle.empty()) out["handle"] = post.handle;
  if (!post.url.empty()) out["url"] = post.url;
  if (post.earliest) out["earliest"] = true;
  return out;
}

json::object ToJson(const TopicView& topic, std::size_t examples) {
  json::array weights;
  for (const float weight : topic.weights) weights.push_back(Rounded(weight));
  json::object out{{"id", ToString(topic.id)},       {"model", topic.model},
                   {"headline", topic.headline},     {"label", topic.label},
                   {"terms", ToJson(topic.terms)},   {"weights", std::move(weights)},
                   {"share", Rounded(topic.share)},  {"post_count", topic.posts},
                   {"born", FormatTime(topic.born)}, {"last_post", FormatTime(topic.last_post)}};
  if (topic.burst) {
    out["alert"] = ToString(topic.burst->alert);
    if (!topic.burst->watch.empty()) out["watch"] = topic.burst->watch;
    AddEvidence(topic.burst->evidence, out);
  }
  out["links"] = ToJson(topic.links);
  out["posts"] =
      PostsToJson(std::span(topic.examples).first(std::min(examples, topic.examples.size())));
  return out;
}

json::object ToJson(const Watch& watch) {
  return {{"id", watch.id},
          {"any", ToJson(watch.filter.any)},
          {"all", ToJson(watch.filter.all)},
          {"none", ToJson(watch.filter.none)},
          {"languages", ToJson(watch.filter.languages)},
          {"sensitivity", watch.sensitivity},
          {"receivers", ToJson(watch.receivers)},
          {"read_only", watch.read_only}};
}

json::object ToJson(const Mute& mute) {
  json::object out;
  out["id"] = mute.id;
  out[mute.term.empty() ? "author" : "term"] = mute.term.empty() ? mute.author : mute.term;
  out["read_only"] = mute.read_only;
  return out;
}

json::array ToJson(std::span<const std::string> strings) {
  json::array all;
  for (const std::string& each : strings) all.emplace_back(each);
  return all;
}

json::value ToJson(std::optional<Time> time) {
  return time ? json::value(FormatTime(*time)) : json::value();
}

json::value ToJson(TopicId topic) {
  return topic == kNoTopic ? json::value() : json::value(ToString(topic));
}

double Rounded(double number) {
  if (!std::isfinite(number) || std::abs(number) < 1e-12) return 0;
  const double scale = std::pow(10.0, std::max(0.0, 3 - std::floor(std::log10(std::abs(number)))));
  return std::round(number * scale) / scale;
}

std::string Serialise(const json::value& value) {
  std::string out;
  Append(value, out);
  return out;
}

}  // namespace groundswell::codec
