#include "engine/label.h"

#include <gtest/gtest.h>

#include "text/tokenizer.h"

namespace groundswell::engine {
namespace {

// `ranked` has the terms, heaviest first, in their commonest spelling.
std::string LabelOf(std::string_view ranked, const std::vector<std::string>& texts) {
  text::Vocabulary vocabulary(1024);
  std::vector<TermId> ids;
  vocabulary.AddPost(ranked, text::Tokenize(ranked), ids);
  std::vector<WeightedTerm> terms;
  terms.reserve(ids.size());
  for (const TermId id : ids) terms.push_back({id, 1.0F / static_cast<float>(terms.size() + 2)});
  std::vector<Example> examples;
  examples.reserve(texts.size());
  for (const std::string& text : texts) examples.push_back({.text = text});
  return MakeLabel(terms, examples, vocabulary);
}

TEST(Label, ReadsAsThePostsDo) {
  EXPECT_EQ(
      LabelOf("harbour explosion warehouse", {"huge EXPLOSION At The harbour warehouse, wow"}),
      "explosion at the harbour warehouse");
}

TEST(Label, AddsTheLeadingTermsThatThePhraseLacks) {
  EXPECT_EQ(LabelOf("Boston explosion Marathon smoke", {"the boston marathon. explosion!"}),
            "Boston Marathon, explosion");
}

TEST(Label, HoldsNoWordOfAPostButTermsAndSmallWords) {
  EXPECT_EQ(LabelOf("fire mill smoke", {"fire secret mill and private smoke"}),
            "fire, mill, smoke");
}

TEST(Label, NeedsNoExample) { EXPECT_EQ(LabelOf("fire mill smoke road", {}), "fire, mill, smoke"); }

TEST(Label, AddsNoSpacesToAScriptWithout) {
  EXPECT_EQ(LabelOf("地震 東京", {"東京で地震があった"}), "東京で地震");
}

}  // namespace
}  // namespace groundswell::engine
