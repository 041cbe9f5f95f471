#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "detect/bursts/kin.h"
#include "text/tokenizer.h"

namespace groundswell::detect::bursts {
namespace {

using testing::ElementsAre;

TEST(Kin, JoinsFormsAndCompounds) {
  EXPECT_TRUE(IsKin("flooding", "floods"));
  EXPECT_TRUE(IsKin("refinería", "refinery"));
  EXPECT_TRUE(IsKin("prayforharbour", "harbour"));
  EXPECT_TRUE(IsKin("jfkdelays", "jfk"));
}

TEST(Kin, KeepsShortLookalikesApart) {
  EXPECT_FALSE(IsKin("party", "art"));
  EXPECT_FALSE(IsKin("cart", "car"));
  EXPECT_FALSE(IsKin("floor", "flood"));
}

TEST(Kin, SplitsAHashtagIntoItsKnownWords) {
  text::Vocabulary vocabulary(text::Vocabulary::kMinCapacity);
  const auto add = [&vocabulary](std::string_view text) {
    std::vector<TermId> terms;
    vocabulary.AddPost(text, text::Tokenize(text), terms);
    return terms;
  };
  const auto known = add("fire for nsw");
  std::vector<TermId> terms = add("#PrayForNSWFire");
  const TermId tag = terms.front();
  AppendParts(tag, vocabulary, terms);
  // "Pray" is unknown, and "For" is a stop word.
  EXPECT_THAT(terms, ElementsAre(tag, known[1], known[0]));
}

}  // namespace
}  // namespace groundswell::detect::bursts
