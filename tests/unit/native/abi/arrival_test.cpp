#include <fmt/format.h>

#include "layout/native/abi/c_values.h"
#include "tests/support/case_names.h"
#include "tests/unit/native/abi/abi_test.h"

namespace clrlayout::native::abi {
namespace {

/// Two declarations of one function. The last parameter is what is asked about, or the result if there is none.
struct ArrivalCase {
  const char* name;
  Target target;
  const char* declarations;
  Arrival arrival;
};

constexpr const char* kPaddedPair =
    "struct A { float x; int pad; double y; }; struct B { float x; double y; };"
    "void sender(struct A); void receiver(struct B);";
constexpr const char* kStructForPointer = "struct A { int n[6]; }; void sender(struct A); void receiver(struct A*);";
constexpr const char* kWrappedDouble = "struct A { double x; }; struct A sender(void); double receiver(void);";
constexpr const char* kShortForInt = "void sender(short); void receiver(int);";

constexpr ArrivalCase kArrivalCases[] = {
    {"PaddingFieldOnSystemV", Target::LinuxX64, kPaddedPair, Arrival::Elsewhere},
    {"PaddingFieldOnArm64", Target::LinuxArm64, kPaddedPair, Arrival::Whole},
    {"StructForPointerOnWindows", Target::WinX64, kStructForPointer, Arrival::AsAddress},
    {"StructForPointerOnSystemV", Target::LinuxX64, kStructForPointer, Arrival::Elsewhere},
    {"WrappedDoubleOnX86", Target::WinX86, kWrappedDouble, Arrival::Elsewhere},
    {"WrappedDoubleOnArm", Target::LinuxArm, kWrappedDouble, Arrival::Whole},
    {"ShortForIntOnApple", Target::OsxArm64, kShortForInt, Arrival::Extended},
    {"ShortForIntOnArm64", Target::LinuxArm64, kShortForInt, Arrival::Short},
    {"IntForLong", Target::LinuxX64, "void sender(int); void receiver(long);", Arrival::Short},
    {"LongForInt", Target::LinuxX64, "void sender(long); void receiver(int);", Arrival::Whole},
    {"BoolResultAsInt", Target::WinX64, "_Bool sender(void); int receiver(void);", Arrival::Short},
    {"FloatResultAsDoubleOnX86", Target::WinX86, "float sender(void); double receiver(void);", Arrival::Extended},
    {"ShiftedOnTheStack", Target::WinX86, "void sender(long long, int); void receiver(int, int);", Arrival::Elsewhere},
    {"FixedDoubleOfAVariadicCall", Target::WinX64, "void sender(double, ...); void receiver(long long);",
     Arrival::Whole},
    {"IgnoredResult", Target::LinuxX64, "int sender(void); void receiver(void);", Arrival::Whole},
    {"IgnoredLargeResult", Target::LinuxX64, "struct A { int n[6]; } sender(void); void receiver(void);",
     Arrival::Elsewhere},
    {"NoResult", Target::LinuxX64, "void sender(void); int receiver(void);", Arrival::Elsewhere},
};

class ArrivalTest : public AbiTest, public testing::WithParamInterface<ArrivalCase> {};

TEST_P(ArrivalTest, TellsWhatTheReceiverGets) {
  const Unit& unit = parse(GetParam().target, GetParam().declarations, {"sender", "receiver"});
  CValues values(GetParam().target);
  const auto lastOf = [&](const CFunction& function) {
    const Call call = values.callOf(function);
    const CallPlan plan = planCall(call);
    return call.parameters.empty() ? std::pair(call.result, plan.result)
                                   : std::pair(call.parameters.back(), plan.parameters.back());
  };
  const auto sent = lastOf(unit.functions.at(0));
  const auto received = lastOf(unit.functions.at(1));
  EXPECT_EQ(arrivalOf({sent.first, sent.second}, {received.first, received.second}), GetParam().arrival);
}

INSTANTIATE_TEST_SUITE_P(Pairs, ArrivalTest, testing::ValuesIn(kArrivalCases), test::CaseName());

TEST_F(AbiTest, PlacesAreNamedInWords) {
  const Unit& unit = parse(Target::LinuxArm64, "struct V { float v[3]; }; struct B { long n[3]; } f(struct V);", {"f"});
  const CallPlan plan = planCall(CValues(Target::LinuxArm64).callOf(unit.functions.at(0)));
  EXPECT_EQ(describe(plan.parameters.at(0), Target::LinuxArm64), "v0, v1 and v2");
  EXPECT_EQ(describe(plan.result, Target::LinuxArm64), "memory at the address in x8");
}

TEST_F(AbiTest, WhatCompilersDifferOnIsDoubted) {
  const Unit& unit = parse(Target::LinuxX64,
                           "struct E {}; struct F { int n; char rest[]; }; struct G { float x; int : 8; }; struct U;"
                           "void a(struct E), b(struct F), c(struct G), d(__int128), e(struct U);"
                           "void __attribute__((ms_abi)) f(int); void g(struct E*);",
                           {"a", "b", "c", "d", "e", "f", "g"});
  std::vector<Doubt> doubts;
  doubts.reserve(unit.functions.size());
  for (const CFunction& each : unit.functions) doubts.push_back(planCall(CValues(Target::LinuxX64).callOf(each)).doubt);
  using enum Doubt;
  EXPECT_THAT(doubts,
              testing::ElementsAre(EmptyStruct, RareStruct, RareStruct, RareNumber, UnknownLayout, Convention, None));
}

TEST_F(AbiTest, DoubledUnionsAndHugeArraysStaySmall) {
  std::string source = "struct Huge { float f[200000000]; }; union U0 { float f; };";
  for (int i = 1; i <= 80; ++i) source += fmt::format("union U{} {{ union U{} a, b; }};", i, i - 1);
  const Unit& unit = parse(Target::LinuxX64, source + "union U80 f(struct Huge);", {"f"});
  EXPECT_EQ(spell(planCall(CValues(Target::LinuxX64).callOf(unit.functions.at(0))), Target::LinuxX64),
            "0 xmm0 stack+0");
}

}  // namespace
}  // namespace clrlayout::native::abi
