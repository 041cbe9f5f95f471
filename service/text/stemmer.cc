#include "text/stemmer.h"

#include <libstemmer.h>

#include "core/hash.h"
#include "text/fold.h"

namespace groundswell::text {

Result<std::unique_ptr<Stemmer>> Stemmer::Create(const std::string& language) {
  if (sb_stemmer* const rules = sb_stemmer_new(language.c_str(), "UTF_8"))
    return std::make_unique<Stemmer>(rules);
  std::string message = "stemming: expected none";
  for (const char** name = sb_stemmer_list(); *name != nullptr; ++name)
    message.append(", ").append(*name);
  return Error{Code::kInvalidConfig, message};
}

Stemmer::Stemmer(sb_stemmer* rules) : rules_(rules, sb_stemmer_delete) {}

// Stems have hashes of their own, so that one never passes for a stop word ("willing", "will").
TermHash Stemmer::HashStem(std::string_view spelling) {
  const std::string word = Fold(spelling);
  const sb_symbol* const stem = sb_stemmer_stem(
      rules_.get(), reinterpret_cast<const sb_symbol*>(word.data()), static_cast<int>(word.size()));
  CHECK(stem != nullptr);
  return {~Hash({reinterpret_cast<const char*>(stem),
                 static_cast<std::size_t>(sb_stemmer_length(rules_.get()))})};
}

}  // namespace groundswell::text
