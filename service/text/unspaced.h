#pragma once
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "core/token.h"

// What the dictionaries of scripts without spaces do not know.
namespace groundswell::text {

// As WordEnds, but a name that the dictionary lacks, and so cuts into scraps, is one word.
std::span<const std::uint32_t> EndsOfWordsAndNames(std::string_view run);

// Makes no terms of what a platform writes into a post: "转发微博", "[哈哈]" and "//@名字:".
void DemoteBoilerplate(std::string_view text, std::span<Token> tokens);

}  // namespace groundswell::text
