#include "text/languages.h"

#include <absl/container/flat_hash_map.h>
#include <absl/strings/ascii.h>
#include <unicode/locid.h>

namespace groundswell::text {
namespace {

absl::flat_hash_map<std::string, std::string> MakeCodes() {
  absl::flat_hash_map<std::string, std::string> codes = {
      {"iw", "he"},   {"in", "id"},   {"ji", "yi"},   {"tl", "fil"},  {"nb", "no"},  {"und", "und"},
      {"qam", "qam"}, {"qct", "qct"}, {"qht", "qht"}, {"qme", "qme"}, {"qst", "qst"}};
  for (const char* const* code = icu::Locale::getISOLanguages(); *code != nullptr; ++code)
    codes.try_emplace(*code, *code);
  for (const char* const* code = icu::Locale::getISOLanguages(); *code != nullptr; ++code) {
    const icu::Locale locale(*code);
    icu::UnicodeString display;
    std::string name;
    locale.getDisplayLanguage(icu::Locale::getEnglish(), display).toUTF8String(name);
    const std::string known = codes.at(*code);
    codes.try_emplace(absl::AsciiStrToLower(name), known);
    codes.try_emplace(locale.getISO3Language(), known);
  }
  codes.erase("");
  return codes;
}

}  // namespace

std::string_view LanguageOf(std::string_view tag) {
  static const auto codes = MakeCodes();
  tag = tag.substr(0, tag.find_first_of("-_"));
  const auto found = codes.find(absl::AsciiStrToLower({tag.data(), tag.size()}));
  return found == codes.end() ? std::string_view() : found->second;
}

}  // namespace groundswell::text
