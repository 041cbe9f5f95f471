#pragma once
#include <string>
#include <utility>
#include <variant>

#include "core/check.h"

namespace groundswell {

enum class Code {
  kInvalidConfig,  // A flag, a setting or a rule is wrong.
  kInvalidInput,   // A file or a request cannot be used.
  kNotFound,
  kConflict,       // The request is sound, but the state does not allow it.
  kDamaged,        // Stored bytes do not mean what they should.
  kInputGap,       // Records that we have not read are gone.
  kSourceChanged,  // The log is not the one that we were reading.
  kBusy,           // Too much is under way; the same call may work later.
  kUnavailable,    // The disk, the network or a peer failed.
};

// The message says what happened and what to do about it.
struct Error {
  Code code;
  std::string message;
};

// A value, or the reason that there is none. Reading the wrong side is a broken invariant.
template <typename T>
class [[nodiscard]] Result {
 public:
  Result()
    requires std::is_same_v<T, std::monostate>
  = default;
  template <typename U>
    requires std::is_convertible_v<U, T>
  Result(U&& value)  // NOLINT(bugprone-forwarding-reference-overload): constrained above.
      : state_(std::in_place_index<0>, std::forward<U>(value)) {}
  Result(Error error) : state_(std::in_place_index<1>, std::move(error)) {}

  [[nodiscard]] bool ok() const { return state_.index() == 0; }

  T& value() & {
    CHECK(ok());
    return std::get<0>(state_);
  }
  const T& value() const& {
    CHECK(ok());
    return std::get<0>(state_);
  }
  T value() && { return std::move(value()); }

  [[nodiscard]] const Error& error() const {
    CHECK(!ok());
    return std::get<1>(state_);
  }

 private:
  std::variant<T, Error> state_;
};

// Success is `{}`.
using Status = Result<std::monostate>;

}  // namespace groundswell

#define RETURN_IF_ERROR(expression)                                                \
  do {                                                                             \
    if (const auto& result_ = (expression); !result_.ok()) return result_.error(); \
  } while (false)

#define GROUNDSWELL_JOIN_(a, b) a##b
#define GROUNDSWELL_JOIN(a, b) GROUNDSWELL_JOIN_(a, b)

// NOLINTBEGIN(bugprone-macro-parentheses): `target` may be a declaration.
#define ASSIGN_OR_RETURN(target, expression)               \
  auto GROUNDSWELL_JOIN(result_, __LINE__) = (expression); \
  if (!GROUNDSWELL_JOIN(result_, __LINE__).ok())           \
    return GROUNDSWELL_JOIN(result_, __LINE__).error();    \
  target = std::move(GROUNDSWELL_JOIN(result_, __LINE__)).value()
// NOLINTEND(bugprone-macro-parentheses)
