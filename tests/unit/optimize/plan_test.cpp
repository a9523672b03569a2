// Which types the plan changes, in which rounds, and how it ranks them.
#include "layout/optimize/write_command.h"
#include "tests/unit/optimize/optimized.h"

namespace clrlayout::optimize {
namespace {

using testing::ElementsAre;

const std::string kInner = "struct Inner { byte a; short b; byte c; }\n";
/// With 64 bits this takes 16 bytes in any order. With 32 it takes 12, and 8 once the bytes stand together.
const std::string kGainsWith32Bits = "struct S { byte a; short s; byte b; nint p; }";

Bytes newSizeOf(const Optimized& run, std::string_view type) {
  return run.adviceOn(type).saving->sizes.front().after;
}

TEST(PlanTest, AHolderIsOrderedForTheNewSizeOfItsParts) {
  const Optimized run("struct Outer { Inner i; long l; Inner j; } struct Follower { Inner i; }\n" + kInner);
  EXPECT_EQ(run.outcomeOf("Inner"), "reordered");
  EXPECT_EQ(run.outcomeOf("Outer"), "reordered");
  EXPECT_EQ(run.outcomeOf("Follower"), "follows");
  EXPECT_EQ(newSizeOf(run, "Follower"), 4);
  EXPECT_EQ(test::TestInputs(run.newText()).layoutOf("Outer").managed->size, 16);
}

TEST(PlanTest, OnlyTheNamedTypeIsEdited) {
  const Optimized run("struct Outer { byte a; long l; " + kInner + "Inner i; }", naming("Outer"));
  EXPECT_EQ(run.outcomeOf("Outer"), "reordered");
  EXPECT_THAT(run.newText(), testing::HasSubstr(kInner));
  EXPECT_EQ(newSizeOf(run, "Outer"), 16);
}

TEST(PlanTest, ATypeAmongTheFieldsOfAnotherThatChangesWaitsForTheNextRun) {
  const Optimized run("struct Outer { byte a; " + kInner + "long l; byte b; }");
  EXPECT_EQ(run.outcomeOf("Outer"), "reordered");
  EXPECT_EQ(run.outcomeOf("Inner"), "overlap");
}

TEST(PlanTest, NestingBeyondTheLastRoundIsLeftForTheNextRun) {
  std::string source = "struct T0 { long l; }\n";
  for (int i = 1; i <= 33; ++i) {
    source += "struct T" + std::to_string(i) + " { byte a; T" + std::to_string(i - 1) + " t; byte b; }\n";
  }
  const Optimized run(source);
  EXPECT_EQ(run.outcomeOf("T32"), "reordered");
  EXPECT_EQ(run.adviceOn("T33").noGain, NoGain::NestsTooDeeply);
}

TEST(PlanTest, TheRuntimeAlreadyReordersSome) {
  const Optimized run("struct S { byte a; string b; byte c; } class C { byte a; long b; byte c; }");
  EXPECT_EQ(describeNoGain(run.adviceOn("S")), "the runtime already reorders its fields, since b is a reference");
  EXPECT_EQ(describeNoGain(run.adviceOn("C")), "the runtime already reorders its fields");
}

TEST(PlanTest, EachUnchangedTypeHasItsReason) {
  const Optimized run(
      "struct Lost { Missing a; int b; } struct One { int a; } struct Tight { int a, b; } struct Tail { long a; byte "
      "b; }"
      "[StructLayout(LayoutKind.Explicit)] struct Stated { [FieldOffset(0)] byte a; [FieldOffset(8)] long b; }"
      "struct Varies { byte a; long b;\n#if WIN\nbyte c;\n#endif\n}",
      {.targets = {"linux-x64,win-x64"}, .symbols = {"win-*:WIN"}});
  EXPECT_EQ(run.adviceOn("Lost").noGain, NoGain::NotLaidOut);
  EXPECT_EQ(run.adviceOn("One").noGain, NoGain::TooFewFields);
  EXPECT_EQ(run.adviceOn("Tight").noGain, NoGain::NoPadding);
  EXPECT_EQ(run.adviceOn("Tail").noGain, NoGain::AlreadySmallest);
  EXPECT_EQ(run.adviceOn("Stated").noGain, NoGain::StatedLayout);
  EXPECT_EQ(run.adviceOn("Varies").noGain, NoGain::FieldsDifferByPlatform);
}

TEST(PlanTest, OrderCountsInAClassForStructFieldsAndOnMono) {
  EXPECT_EQ(Optimized("struct B { byte b; } struct L { long l; } class C { B a; L b; B c; }").outcomeOf("C"),
            "reordered");
  const Optimized onMono("class C { byte a; long b; byte c; }", {.targets = {"linux-x64"}, .runtimes = {"mono"}});
  EXPECT_EQ(onMono.adviceOn("C").saving->sizes.front().before, 40);
  EXPECT_EQ(newSizeOf(onMono, "C"), 32);
}

TEST(PlanTest, ABaseStaysIfADerivedClassWouldGrow) {
  const std::string source =
      "[StructLayout(LayoutKind.Sequential, Size = 3)] struct Three { short x; }\n"
      "class A { short a; DateTime b; int c; byte d; Three e; } class D : A { int f; }";
  Request request{.targets = {"linux-x64"}, .runtimes = {"net10.0,mono"}};
  const Optimized run(source, request);
  EXPECT_EQ(run.outcomeOf("A"), "harmful");
  EXPECT_EQ(run.outcomeOf("D"), "unchanged");
  request.types = {"A"};
  EXPECT_EQ(Optimized(source, request).outcomeOf("A"), "harmful");
}

TEST(PlanTest, SuggestionsAreMadeUnlessTheLayoutIsReliedOn) {
  const Optimized run(
      "record struct P(byte A, long B, byte C); enum Small { A } struct S { Small a; byte b; }"
      "[StructLayout(LayoutKind.Sequential)] struct Stated { Small a; byte b; }");
  EXPECT_EQ(run.adviceOn("P").byAuto->sizes.front().after, 16);
  EXPECT_EQ(run.adviceOn("S").byEnums->sizes.front().after, 2);
  EXPECT_FALSE(run.adviceOn("Stated").byEnums);
}

TEST(PlanTest, WhatSavesMostComesFirst) {
  const Optimized run(
      "struct Tight { int a, b; } enum E { A } struct Hint { E e; byte b; }" + kInner + kLoose +
      "struct Large { byte a; long b; byte c; long d; byte e; } record struct Same(byte A, long B, byte C);");
  std::vector<std::string> names;
  names.reserve(run.plan.advice.size());
  for (const Advice& advice : run.plan.advice) names.push_back(advice.entry->name);
  EXPECT_THAT(names, ElementsAre("Large", "S", "Same", "Inner", "Hint", "Tight"));
}

struct TargetCase {
  std::string name;
  std::string properties;
  bool counts32Bits = true;

  friend void PrintTo(const TargetCase& each, std::ostream* out) { *out << each.properties; }
};

class CountedTargetsTest : public testing::TestWithParam<TargetCase> {};

TEST_P(CountedTargetsTest, AGainWith32BitsCountsIfTheProjectNamesSuchATarget) {
  const test::Files files{
      {"a.cs", kGainsWith32Bits},
      {"App.csproj", R"(<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup><TargetFramework>net8.0</TargetFramework>)" +
                         GetParam().properties + "</PropertyGroup></Project>"}};
  const Optimized run(files, Request{});
  EXPECT_EQ(run.outcomeOf("S"), GetParam().counts32Bits ? "reordered" : "unchanged");
  EXPECT_EQ(run.adviceOn("S").noGain == NoGain::OnlyOn32BitTargets, !GetParam().counts32Bits);
}

INSTANTIATE_TEST_SUITE_P(
    Projects, CountedTargetsTest,
    testing::Values(TargetCase{"Nothing", "", false},
                    TargetCase{"OnlyTheSystem", "<TargetFramework>net8.0-windows</TargetFramework>", false},
                    TargetCase{"RuntimeIdentifiers", "<RuntimeIdentifiers>win-x64;linux-arm</RuntimeIdentifiers>"},
                    TargetCase{"Platforms", "<Platforms>AnyCPU;x86</Platforms>"},
                    TargetCase{"PlatformTarget", "<PlatformTarget>x86</PlatformTarget>"},
                    TargetCase{"Prefer32Bit", "<Prefer32Bit>true</Prefer32Bit>"}),
    test::CaseName());

TEST(PlanTest, AGainWith32BitsCountsIfTheRequestNamesSuchATarget) {
  EXPECT_EQ(Optimized(kGainsWith32Bits, Request{}).outcomeOf("S"), "unchanged");
  EXPECT_EQ(Optimized(kGainsWith32Bits, {.types = {"S"}}).outcomeOf("S"), "unchanged");
  EXPECT_EQ(Optimized(kGainsWith32Bits, {.targets = {"win-x64,win-x86"}}).outcomeOf("S"), "reordered");
  EXPECT_EQ(Optimized(kGainsWith32Bits, {.targets = {"all"}}).outcomeOf("S"), "reordered");
}

TEST(PlanTest, AutoLayoutIsNotSuggestedForAnUnnamed32BitTarget) {
  const std::string source = "struct S { long a; int b; }";
  EXPECT_FALSE(Optimized(source, Request{}).adviceOn("S").byAuto);
  EXPECT_TRUE(Optimized(source, {.targets = {"win-x86"}}).adviceOn("S").byAuto);
}

std::string commandFor(const Optimized& run, std::vector<std::string> commandLine) {
  std::vector<const TypeEntry*> types;
  for (const Advice& advice : run.plan.advice) {
    if (advice.verdict == Advice::Verdict::Reordered) types.push_back(advice.entry);
  }
  return commandToWrite(std::move(commandLine), run.request, types, run.snapshot);
}

TEST(WriteCommandTest, NamesThePathThatWasImplied) {
  EXPECT_EQ(commandFor(Optimized(kLoose), {"clrlayout", "optimize", "--write"}),
            "clrlayout optimize . --type S --write");
}

TEST(WriteCommandTest, KeepsOptionsBeforeTheDashes) {
  const Optimized run(kLoose, {.paths = {"a.cs"}});
  EXPECT_EQ(commandFor(run, {"clrlayout", "optimize", "-j", "1", "--", "a.cs"}),
            "clrlayout optimize -j 1 --type S --write -- a.cs");
}

}  // namespace
}  // namespace clrlayout::optimize
