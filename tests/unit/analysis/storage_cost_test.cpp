#include "layout/analysis/storage_cost.h"

#include <gmock/gmock.h>

#include "tests/support/case_names.h"
#include "tests/support/test_inputs.h"

namespace clrlayout::analysis {
namespace {

struct StorageCase {
  std::string name;
  std::string source;
  std::string type;
  /// The bytes of each form that is listed, for 1,000 instances on linux-x64. They are what
  /// `GC.GetAllocatedBytesForCurrentThread` counts on .NET 10, and 0 for a form that cannot exist.
  std::vector<Bytes> totals;

  friend void PrintTo(const StorageCase& each, std::ostream* out) { *out << each.source; }
};

std::vector<StorageCase> storageCases() {
  return {
      {"TwoFloats", "struct T { float x, y; }", "T", {8'024, 32'024, 32'024}},
      {"AClassSortsTheFieldsOfALooseStruct", "struct T { byte a; long b; byte c; }", "T", {24'024, 48'024, 40'024}},
      {"AStructKeepsTheOrderOfAClass", "class T { byte a; long b; byte c; }", "T", {24'024, 48'024, 40'024}},
      {"AClassHoldsAUnionWhole",
       "[StructLayout(LayoutKind.Explicit)] struct T { [FieldOffset(0)] long a; [FieldOffset(0)] double b; }",
       "T",
       {8'024, 32'024, 32'024}},
      {"AStringIsOnlyAnObject", "", "string(5)", {40'024}},
      {"ARefStructHasNoForm", "ref struct T { int x; }", "T", {0, 0, 0}},
  };
}

class StorageCostTest : public testing::TestWithParam<StorageCase> {};

TEST_P(StorageCostTest, CountsWhatIsAllocated) {
  test::TestInputs inputs(GetParam().source);
  std::vector<Bytes> totals;
  for (const StorageCost& cost : storageCosts(inputs.snapshot({.types = {GetParam().type}}), 1000)) {
    totals.push_back(cost.total);
    EXPECT_EQ(cost.impossible.empty(), cost.total > 0);
  }
  EXPECT_EQ(totals, GetParam().totals);
}

INSTANTIATE_TEST_SUITE_P(Types, StorageCostTest, testing::ValuesIn(storageCases()), test::CaseName());

TEST(StorageOverheadTest, IsAllButTheBytesOfFields) {
  test::TestInputs inputs("struct T { byte a; long b; byte c; }");
  const std::vector<StorageCost> costs = storageCosts(inputs.snapshot(), 1000);
  ASSERT_EQ(costs.size(), 3U);
  for (const StorageCost& cost : costs) {
    EXPECT_EQ(cost.total - cost.overhead, 10'000);
    EXPECT_EQ(cost.isAsDeclared, cost.form != StorageCost::Form::Objects);
  }
}

}  // namespace
}  // namespace clrlayout::analysis
