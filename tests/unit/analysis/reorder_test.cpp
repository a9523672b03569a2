#include "layout/analysis/reorder.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <random>

#include "tests/support/case_names.h"
#include "tests/support/test_inputs.h"

namespace clrlayout::analysis {
namespace {

/// A figure for win-x86 and one for win-x64.
using ForBothTargets = std::array<Bytes, 2>;
using Permutation = std::vector<std::size_t>;

struct FieldKind {
  std::string_view name;
  ForBothTargets size;
  ForBothTargets alignment;
};

constexpr auto kFieldKinds = std::to_array<FieldKind>({{"byte", {1, 1}, {1, 1}},
                                                       {"short", {2, 2}, {2, 2}},
                                                       {"int", {4, 4}, {4, 4}},
                                                       {"long", {8, 8}, {8, 8}},
                                                       {"nint", {4, 8}, {4, 8}},
                                                       {"Three", {3, 3}, {1, 1}},
                                                       {"Odd", {5, 5}, {4, 4}},
                                                       {"Wide", {8, 16}, {4, 8}}});

/// A sequential struct, laid out here without the engine.
struct RandomStruct {
  std::vector<FieldKind> fields;

  ForBothTargets sizesIn(const Permutation& order) const {
    ForBothTargets sizes{};
    for (std::size_t target = 0; target < sizes.size(); ++target) {
      Bytes alignment = 1;
      for (const std::size_t i : order) {
        sizes[target] = roundUp(sizes[target], fields[i].alignment[target]) + fields[i].size[target];
        alignment = std::max(alignment, fields[i].alignment[target]);
      }
      sizes[target] = roundUp(sizes[target], alignment);
    }
    return sizes;
  }

  /// The declared order comes first.
  std::vector<Permutation> allOrders() const {
    Permutation order(fields.size());
    std::iota(order.begin(), order.end(), 0);
    std::vector<Permutation> all{order};
    while (std::ranges::next_permutation(order).found) all.push_back(order);
    return all;
  }
};

/// The fields outside a longest rising subsequence are those that must move.
std::size_t movesTo(const Permutation& order) {
  std::vector<std::size_t> rising(order.size(), 1);
  for (std::size_t i = 0; i < order.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      if (order[j] < order[i]) rising[i] = std::max(rising[i], rising[j] + 1);
    }
  }
  return order.size() - std::ranges::max(rising);
}

void expectNoPermutationBeats(const std::optional<Reordering>& best, const RandomStruct& type) {
  const std::vector<Permutation> orders = type.allOrders();
  const ForBothTargets declared = type.sizesIn(orders.front());
  Permutation chosen = orders.front();
  for (std::size_t i = 0; best && i < chosen.size(); ++i) chosen[i] = std::stoul(best->order[i]->name.substr(1));
  const ForBothTargets found = type.sizesIn(chosen);

  Bytes least = declared[0] + declared[1];
  std::size_t fewestMoves = chosen.size();
  for (const Permutation& order : orders) {
    const ForBothTargets sizes = type.sizesIn(order);
    if (sizes[0] <= declared[0] && sizes[1] <= declared[1]) least = std::min(least, sizes[0] + sizes[1]);
    if (sizes == found) fewestMoves = std::min(fewestMoves, movesTo(order));
  }
  EXPECT_EQ(found[0] + found[1], least);
  EXPECT_EQ(best ? best->total() : 0, declared[0] + declared[1] - least);
  EXPECT_EQ(best ? best->moved.size() : 0, fewestMoves);
}

TEST(SizeAdvisorTest, NoPermutationIsSmallerOrMovesFewerFields) {
  std::mt19937 random(7);
  std::vector<RandomStruct> structs(120);
  std::string source =
      "struct Three { byte a, b, c; } struct Wide { nint a, b; }\n"
      "[StructLayout(LayoutKind.Sequential, Size = 5)] struct Odd { int a; }\n";
  for (std::size_t number = 0; number < structs.size(); ++number) {
    source += "struct S" + std::to_string(number) + " {";
    for (std::size_t i = 0, count = 3 + (random() % 4); i < count; ++i) {
      const FieldKind& kind = structs[number].fields.emplace_back(kFieldKinds[random() % kFieldKinds.size()]);
      source += " " + std::string(kind.name) + " f" + std::to_string(i) + ";";
    }
    source += " }\n";
  }
  test::TestInputs inputs(source);
  const Snapshot& snapshot = inputs.snapshot({.targets = {"win-x86,win-x64"}});
  SizeAdvisor advisor(snapshot);
  for (std::size_t number = 0; number < structs.size(); ++number) {
    const std::string name = "S" + std::to_string(number);
    SCOPED_TRACE(name);
    expectNoPermutationBeats(advisor.bestOrder(test::entryOf(snapshot, name)), structs[number]);
  }
}

TEST(SizeAdvisorTest, AThousandFieldsLoseAllTheirPadding) {
  constexpr std::array kTypes{"byte", "long", "short", "long", "int"};
  std::string source = "struct S {";
  for (std::size_t i = 0; i < 1000; ++i)
    source += std::string(kTypes[i % kTypes.size()]) + " f" + std::to_string(i) + ";";
  test::TestInputs inputs(source + "}");
  const Snapshot& snapshot = inputs.snapshot();
  EXPECT_EQ(SizeAdvisor(snapshot).bestOrder(snapshot.types().front())->sizes.front().after, 200 * 23);
}

TEST(SizeAdvisorTest, AutoLayoutIsNotTriedWhereSizeReservesRoom) {
  test::TestInputs inputs(
      "struct Loose { byte a; long b; byte c; }"
      "[StructLayout(LayoutKind.Sequential, Size = 32)] struct Reserved { byte a; long b; byte c; }");
  const Snapshot& snapshot = inputs.snapshot();
  SizeAdvisor advisor(snapshot);
  EXPECT_EQ(advisor.savingByAuto(test::entryOf(snapshot, "Loose"))->sizes.front().after, 16);
  EXPECT_FALSE(advisor.savingByAuto(test::entryOf(snapshot, "Reserved")));
}

struct EnumCase {
  std::string name;
  std::string members;
  std::optional<Primitive> narrowest;

  friend void PrintTo(const EnumCase& each, std::ostream* out) { *out << each.members; }
};

class NarrowerEnumTest : public testing::TestWithParam<EnumCase> {};

TEST_P(NarrowerEnumTest, HoldsEveryMember) {
  test::TestInputs inputs("enum E {\n" + GetParam().members + "\n} struct S { E a; byte b; }");
  const Snapshot& snapshot = inputs.snapshot();
  const std::optional<EnumNarrowing> narrowing = SizeAdvisor(snapshot).savingByEnums(snapshot.types().front());
  EXPECT_EQ(narrowing ? std::optional(narrowing->enums.front().underlying) : std::nullopt, GetParam().narrowest);
}

INSTANTIATE_TEST_SUITE_P(Members, NarrowerEnumTest,
                         testing::Values(EnumCase{"Byte", "A = 255", Primitive::Byte},
                                         EnumCase{"SByte", "A = -1, B = 1 << 6", Primitive::SByte},
                                         EnumCase{"ImplicitlyPastAByte", "A = 255, B", Primitive::Short},
                                         EnumCase{"UShort", "A = 0xFFFF", Primitive::UShort},
                                         EnumCase{"Large", "A = 1 << 20"}, EnumCase{"Handle", ""},
                                         EnumCase{"Unknown", "A = Missing.Value"},
                                         EnumCase{"LargeUnderIf", "A,\n#if OTHER\nB = 1 << 20\n#endif"}),
                         test::CaseName());

}  // namespace
}  // namespace clrlayout::analysis
