#include "layout/model/type_pattern.h"

#include <gtest/gtest.h>

#include <vector>

#include "tests/support/case_names.h"

namespace clrlayout {
namespace {

struct PatternCase {
  std::string name;
  std::string pattern;
  bool matches;
  std::string type = "Shop.Orders.Cart+Line";
};

class TypePatterns : public testing::TestWithParam<PatternCase> {};

INSTANTIATE_TEST_SUITE_P(, TypePatterns,
                         testing::ValuesIn(std::vector<PatternCase>{
                             {"SimpleName", "Line", true},
                             {"NestedWithDot", "Cart.Line", true},
                             {"NestedWithPlus", "Cart+Line", true},
                             {"EndOfNamespace", "Orders.Cart.Line", true},
                             {"WholeName", "Shop.Orders.Cart+Line", true},
                             {"PartOfAWord", "ine", false},
                             {"EnclosingType", "Cart", false},
                             {"OtherCase", "line", false},
                             {"GlobOfSimpleName", "L*", true},
                             {"GlobOfEnclosingType", "Cart*", true},
                             {"GlobFromTheStart", "Shop*", true},
                             {"GlobOfInnerNamespace", "Orders.*", true},
                             {"GlobWithoutDotInsideNamespace", "Ord*", false},
                             {"GlobOfAnyContainer", "*.Line", true},
                             {"GlobalWholeName", "global::Shop.Orders.Cart.Line", true},
                             {"GlobalEnding", "global::Cart.Line", false},
                             {"GlobalGlob", "global::Shop.*", true},
                             {"SpacesInTypeArguments", "Pair<int,long>", true, "Demo.Pair<int, long>"},
                             {"NameOfATypeArgument", "Point>", false, "Demo.Box<Geo.Point>"},
                             {"NoNamespace", "P*", true, "Point"},
                         }),
                         test::CaseName());

TEST_P(TypePatterns, MatchAsUsersExpect) {
  EXPECT_EQ(TypePattern(GetParam().pattern).matches(GetParam().type), GetParam().matches);
}

TEST(TypePattern, TellsAWholeNameFromAnEnding) {
  EXPECT_TRUE(TypePattern("global::Shop.Cart.Line").isWholeNameOf("Shop.Cart+Line"));
  EXPECT_FALSE(TypePattern("Cart.Line").isWholeNameOf("Shop.Cart+Line"));
  EXPECT_FALSE(TypePattern("Cart.Line").isGlob());
  EXPECT_TRUE(TypePattern("Cart.*").isGlob());
}

}  // namespace
}  // namespace clrlayout
