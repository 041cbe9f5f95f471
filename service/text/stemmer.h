#pragma once
#include <memory>
#include <string>
#include <string_view>

#include "core/ids.h"
#include "core/result.h"

struct sb_stemmer;

namespace groundswell::text {

// Gives the forms of one word ("flood", "floods", "flooding") one hash, by Snowball's rules for one
// language. Not thread-safe.
class Stemmer {
 public:
  // Takes "english" or "en", and so on. The error lists the languages.
  static Result<std::unique_ptr<Stemmer>> Create(const std::string& language);
  explicit Stemmer(sb_stemmer* rules);

  TermHash HashStem(std::string_view spelling);

 private:
  std::unique_ptr<sb_stemmer, void (*)(sb_stemmer*)> rules_;
};

}  // namespace groundswell::text
