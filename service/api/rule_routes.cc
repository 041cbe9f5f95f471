#include <fmt/format.h>

#include <algorithm>

#include "api/routes.h"
#include "codec/json.h"
#include "core/hash.h"

namespace groundswell::api {
namespace {

namespace json = boost::json;

// Reads the members of a body, and keeps the first thing that is wrong with it.
class Members {
 public:
  explicit Members(const json::object& body) : body_(body) {}

  void Read(std::string_view key, std::string& text) {
    const json::value* const value = Take(key);
    if (value != nullptr && Expect(value->is_string(), key, "a string")) text = value->get_string();
  }
  void Read(std::string_view key, double& number) {
    const json::value* const value = Take(key);
    if (value != nullptr && Expect(value->is_number(), key, "a number"))
      number = value->to_number<double>();
  }
  void Read(std::string_view key, std::vector<std::string>& list) {
    const json::value* const value = Take(key);
    if (value == nullptr) return;
    const bool fits =
        value->is_array() && std::ranges::all_of(value->get_array(), &json::value::is_string);
    if (!Expect(fits, key, "a list of strings")) return;
    for (const json::value& item : value->get_array()) list.emplace_back(item.get_string());
  }

  // What only answers have is let through, so that what was read can be sent back.
  [[nodiscard]] Status Finish() const {
    for (const auto& [key, value] : body_) {
      if (key != "read_only" && key != "matching_posts" &&
          std::ranges::count(known_, std::string_view(key)) == 0) {
        return BadRequest(fmt::format("unknown member `{}`; these are known: {}",
                                      std::string_view(key), fmt::join(known_, ", ")));
      }
    }
    return status_;
  }

 private:
  const json::value* Take(std::string_view key) {
    known_.push_back(key);
    return body_.if_contains(key);
  }
  bool Expect(bool fits, std::string_view key, std::string_view what) {
    if (!fits && status_.ok()) status_ = BadRequest(fmt::format("`{}` must be {}", key, what));
    return fits;
  }

  const json::object& body_;
  std::vector<std::string_view> known_;
  Status status_;
};

template <typename Rule>
struct Kind;

template <>
struct Kind<Watch> {
  static constexpr std::string_view kOne = "watch";
  static constexpr std::string_view kMany = "watches";
  using Upsert = UpsertWatch;
  using Delete = DeleteWatch;

  static const auto& In(const engine::RuleSet& rules) { return rules.watches(); }

  static void Read(Members& members, Watch& watch) {
    members.Read("any", watch.filter.any);
    members.Read("all", watch.filter.all);
    members.Read("none", watch.filter.none);
    members.Read("languages", watch.filter.languages);
    members.Read("sensitivity", watch.sensitivity);
    members.Read("receivers", watch.receivers);
  }
};

template <>
struct Kind<Mute> {
  static constexpr std::string_view kOne = "mute";
  static constexpr std::string_view kMany = "mutes";
  using Upsert = UpsertMute;
  using Delete = DeleteMute;

  static const auto& In(const engine::RuleSet& rules) { return rules.mutes(); }

  static void Read(Members& members, Mute& mute) {
    members.Read("term", mute.term);
    members.Read("author", mute.author);
  }
};

template <typename Rule>
Result<Rule> ReadRule(const Call& call) {
  ASSIGN_OR_RETURN(const json::object body, call.Body());
  Members members(body);
  Rule rule;
  members.Read("id", rule.id);
  Kind<Rule>::Read(members, rule);
  RETURN_IF_ERROR(members.Finish());
  return rule;
}

json::object Describe(const Call& /*call*/, const Mute& mute) { return codec::ToJson(mute); }

json::object Describe(const Call& call, const Watch& watch) {
  json::object out = codec::ToJson(watch);
  out["matching_posts"] = call.published->MatchesOf(watch.id);
  return out;
}

template <typename Rule>
Error NoSuch() {
  return {Code::kNotFound, fmt::format("there is no such {}", Kind<Rule>::kOne)};
}

// Makes the edit that `decide(exists)` gives, unless the rule with that id is read-only.
template <typename Rule, typename Decide>
Status Edit(const Call& call, std::string_view id, Decide decide) {
  return call.backend.EditRules([&](const engine::RuleSet& rules) -> Result<RuleEdit> {
    const Rule* const old = Kind<Rule>::In(rules).Find(id);
    if (old == nullptr || !old->read_only) return decide(old != nullptr);
    return Error{Code::kConflict,
                 fmt::format("the {} {} comes from the configuration; change it there",
                             Kind<Rule>::kOne, id)};
  });
}

template <typename Rule>
Response Created(const Call& call, const Rule& rule) {
  Response response = JsonResponse(Describe(call, rule), 201);
  response.headers.emplace_back("Location", fmt::format("/v1/{}/{}", Kind<Rule>::kMany, rule.id));
  return response;
}

}  // namespace

template <typename Rule>
Result<Response> ListRules(Call& call) {
  const auto& rules = Kind<Rule>::In(call.published->rules());
  ASSIGN_OR_RETURN(json::object page,
                   call.Page(Kind<Rule>::kMany, rules.size(), 1000,
                             [&](std::size_t index) { return Describe(call, rules[index]); }));
  return JsonResponse(page);
}

template <typename Rule>
Result<Response> GetRule(Call& call) {
  const Rule* const found = Kind<Rule>::In(call.published->rules()).Find(call.id);
  if (found == nullptr) return NoSuch<Rule>();
  return JsonResponse(Describe(call, *found));
}

// With no id it gets one from its content, so that sending it twice does not make two.
template <typename Rule>
Result<Response> CreateRule(Call& call) {
  ASSIGN_OR_RETURN(Rule rule, ReadRule<Rule>(call));
  if (rule.id.empty()) {
    rule.id = fmt::format("{}-{:012x}", Kind<Rule>::kOne,
                          Hash(codec::Serialise(codec::ToJson(rule))) >> 16U);
  }
  RETURN_IF_ERROR(Edit<Rule>(call, rule.id, [&rule](bool exists) -> Result<RuleEdit> {
    if (exists)
      return Error{Code::kConflict,
                   fmt::format("the {} {} exists; PUT changes it", Kind<Rule>::kOne, rule.id)};
    return typename Kind<Rule>::Upsert{rule};
  }));
  return Created(call, rule);
}

template <typename Rule>
Result<Response> PutRule(Call& call) {
  ASSIGN_OR_RETURN(Rule rule, ReadRule<Rule>(call));
  if (!rule.id.empty() && rule.id != call.id)
    return BadRequest("`id` differs from the one in the path");
  rule.id = call.id;
  bool existed = false;
  RETURN_IF_ERROR(Edit<Rule>(call, rule.id, [&](bool exists) -> Result<RuleEdit> {
    existed = exists;
    return typename Kind<Rule>::Upsert{rule};
  }));
  return existed ? JsonResponse(Describe(call, rule)) : Created(call, rule);
}

template <typename Rule>
Result<Response> DeleteRule(Call& call) {
  RETURN_IF_ERROR(Edit<Rule>(call, call.id, [&call](bool exists) -> Result<RuleEdit> {
    if (!exists) return NoSuch<Rule>();
    return typename Kind<Rule>::Delete{std::string(call.id)};
  }));
  return Response{.status = 204};
}

template Result<Response> ListRules<Watch>(Call&);
template Result<Response> GetRule<Watch>(Call&);
template Result<Response> CreateRule<Watch>(Call&);
template Result<Response> PutRule<Watch>(Call&);
template Result<Response> DeleteRule<Watch>(Call&);
template Result<Response> ListRules<Mute>(Call&);
template Result<Response> GetRule<Mute>(Call&);
template Result<Response> CreateRule<Mute>(Call&);
template Result<Response> PutRule<Mute>(Call&);
template Result<Response> DeleteRule<Mute>(Call&);

}  // namespace groundswell::api
