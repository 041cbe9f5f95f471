#pragma once
#include <string_view>
#include <vector>

#include "core/token.h"

namespace groundswell::text {

// Appends the tokens of `text` to `tokens`, in order, stop words included. Takes any bytes, in
// time linear in their number, on any thread. A word of over 128 bytes is passed over.
void Tokenize(std::string_view text, std::vector<Token>& tokens);

inline std::vector<Token> Tokenize(std::string_view text) {
  std::vector<Token> tokens;
  Tokenize(text, tokens);
  return tokens;
}

}  // namespace groundswell::text
