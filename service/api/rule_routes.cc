#include <fmt/format.h>

#include <algorithm>

#include "api/routes.h"
#include "core/hash.h"
#include "formats/json_writer.h"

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
  static constexpr auto kList = &Rules::watches;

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
  static constexpr auto kList = &Rules::mutes;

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

json::object Describe(const Call& /*call*/, const Mute& mute) { return formats::ToJson(mute); }

json::object Describe(const Call& call, const Watch& watch) {
  const auto matches = call.snapshot().watch_matches.find(watch.id);
  json::object out = formats::ToJson(watch);
  out["matching_posts"] = matches == call.snapshot().watch_matches.end() ? 0 : matches->second;
  return out;
}

template <typename Rule>
Error NoSuch() {
  return {Code::kNotFound, fmt::format("there is no such {}", Kind<Rule>::kOne)};
}

// Calls `change(list, place, exists)` with the place that `id` has or would have in its list.
template <typename Rule, typename Change>
Status Edit(const Call& call, std::string_view id, Change change) {
  return call.backend.EditRules([&](Rules& rules) -> Status {
    std::vector<Rule>& list = rules.*Kind<Rule>::kList;
    const auto place = std::ranges::lower_bound(
        list, id, {}, [](const Rule& rule) { return std::string_view(rule.id); });
    const bool exists = place != list.end() && place->id == id;
    if (exists && place->read_only) {
      return Error{Code::kConflict,
                   fmt::format("the {} {} comes from the configuration; change it there",
                               Kind<Rule>::kOne, id)};
    }
    return change(list, place, exists);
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
  const std::vector<Rule>& rules = *call.snapshot().rules.*Kind<Rule>::kList;
  ASSIGN_OR_RETURN(json::object page,
                   call.Page(Kind<Rule>::kMany, rules.size(), 1000,
                             [&](std::size_t index) { return Describe(call, rules[index]); }));
  return JsonResponse(page);
}

template <typename Rule>
Result<Response> GetRule(Call& call) {
  const std::vector<Rule>& rules = *call.snapshot().rules.*Kind<Rule>::kList;
  const auto found = std::ranges::find(rules, call.id, &Rule::id);
  if (found == rules.end()) return NoSuch<Rule>();
  return JsonResponse(Describe(call, *found));
}

// With no id it gets one from its content, so that sending it twice does not make two.
template <typename Rule>
Result<Response> CreateRule(Call& call) {
  ASSIGN_OR_RETURN(Rule rule, ReadRule<Rule>(call));
  if (rule.id.empty()) {
    rule.id = fmt::format("{}-{:012x}", Kind<Rule>::kOne,
                          Hash(formats::Serialise(formats::ToJson(rule))) >> 16U);
  }
  RETURN_IF_ERROR(Edit<Rule>(call, rule.id, [&rule](auto& list, auto place, bool exists) -> Status {
    if (exists)
      return Error{Code::kConflict,
                   fmt::format("the {} {} exists; PUT changes it", Kind<Rule>::kOne, rule.id)};
    list.insert(place, rule);
    return {};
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
  RETURN_IF_ERROR(Edit<Rule>(call, rule.id, [&](auto& list, auto place, bool exists) -> Status {
    existed = exists;
    list.insert(exists ? list.erase(place) : place, rule);
    return {};
  }));
  return existed ? JsonResponse(Describe(call, rule)) : Created(call, rule);
}

template <typename Rule>
Result<Response> DeleteRule(Call& call) {
  RETURN_IF_ERROR(Edit<Rule>(call, call.id, [](auto& list, auto place, bool exists) -> Status {
    if (!exists) return NoSuch<Rule>();
    list.erase(place);
    return {};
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
