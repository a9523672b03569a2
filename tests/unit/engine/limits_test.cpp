// Inputs that no runtime could be asked about. Each gives a clear error, and spares the types beside it.

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "tests/support/case_names.h"
#include "tests/support/test_inputs.h"

namespace clrlayout {
namespace {

using Failure = LayoutError::Reason;
using testing::HasSubstr;

/// Repeats `pattern` for each number from 0 below `count`, with that number for {0} and the next one for {1}.
std::string chainOf(std::string_view pattern, int count, bool isReversed = false) {
  std::string text;
  for (int i = 0; i < count; ++i) {
    const int number = isReversed ? count - 1 - i : i;
    text += fmt::format(fmt::runtime(pattern), number, number + 1);
  }
  return text;
}

const TypeLayout& layoutCalled(const Snapshot& snapshot, std::string_view title) {
  return *test::entryOf(snapshot, title).layouts.front();
}

struct RefusedType {
  std::string name;
  /// Declares the type A. It is JSON if it starts with a brace.
  std::string source;
  Failure reason;
  std::string words;
  LayoutError::Kind kind = LayoutError::Kind::LoadFailure;
  std::string runtime = "net10.0";
};

std::string jsonTypes(std::string_view membersOfA) {
  return fmt::format(R"({{"types": [{{"name": "A", {}}}, {{"name": "Good", "kind": "struct", "fields": [{}]}}]}})",
                     membersOfA, R"({"name": "n", "type": "int"})");
}

class RefusedTypeTest : public testing::TestWithParam<RefusedType> {};

TEST_P(RefusedTypeTest, HasItsReasonAndSparesItsNeighbour) {
  const RefusedType& row = GetParam();
  test::TestInputs inputs(row.source.starts_with('{') ? test::Files{{"a.json", row.source}}
                                                      : test::Files{{"a.cs", row.source + " struct Good { int n; }"}});
  const Snapshot& snapshot = inputs.snapshot(
      {.paths = {row.source.starts_with('{') ? "a.json" : "a.cs"}, .targets = {"win-x64"}, .runtimes = {row.runtime}});
  const TypeLayout& type = layoutCalled(snapshot, "A");
  EXPECT_FALSE(type.managed);
  ASSERT_TRUE(type.error);
  EXPECT_EQ(type.error->reason, row.reason);
  EXPECT_EQ(type.error->kind, row.kind);
  EXPECT_THAT(type.error->message, HasSubstr(row.words));
  EXPECT_EQ(layoutCalled(snapshot, "Good").managed->size, 4);
}

std::vector<RefusedType> refusedTypes() {
  using enum LayoutError::Kind;
  return {
      {"HoldsItself", "struct A { A a; }", Failure::ContainsItself, "contains itself"},
      {"HoldsItselfThroughNullable", "struct A { B b; } struct B { A? a; }", Failure::ContainsItself,
       "contains itself"},
      {"ExpandsForEver", "struct G<T> { G<G<T>> a; G<G<T>[]> b; } struct A { G<int> g; }", Failure::ExpandsForEver,
       "expands for ever"},
      {"DoublesAtEachLevel",
       "struct L<T> { } struct R<T> { } struct A { G0<int> g; } struct G50<T> { }" +
           chainOf("struct G{0}<T> {{ G{1}<L<T>> a; G{1}<R<T>> b; }}\n", 50),
       Failure::TooManyInstantiations, "instantiations", Unresolved},
      {"DoublesInSize", "struct A { S0 s; } struct S40 { long n; }" + chainOf("struct S{0} {{ S{1} a, b; }}\n", 40),
       Failure::OffsetTooLarge, "the largest that the runtime allows"},
      {"InlineArraysMultiply",
       "[InlineArray(2000000000)] struct B { long n; } [InlineArray(2000000000)] struct A { B b; }", Failure::TooLarge,
       "the most that the runtime allows"},
      {"TooManyFields", "class A { byte " + chainOf("f{0}, ", 65535) + "last; }", Failure::TooManyFields, "65535"},
      {"OverlapNamesBothFields",
       "struct Inner { int n; string s; } [StructLayout(LayoutKind.Explicit)] struct A { [FieldOffset(0)] Inner inner; "
       "[FieldOffset(4)] short half; }",
       Failure::OverlappedReference, "field 'inner' (Inner) and field 'half' (short) overlap at offset 4"},
      {"NoFieldOffset",
       jsonTypes(R"("kind": "struct", "layout": "explicit", "fields": [{"name": "n", "type": "int"}])"),
       Failure::MissingFieldOffset, "has no FieldOffset"},
      {"SpanOnTheHeap", jsonTypes(R"("kind": "struct", "fields": [{"name": "s", "type": "Span<int>"}])"),
       Failure::StackOnlyField, "only a ref struct may hold"},
      {"StructAsBase", jsonTypes(R"("kind": "class", "base": "Guid")"), Failure::InvalidBase, "cannot be a base class"},
      {"OwnBase", jsonTypes(R"("kind": "class", "base": "A")"), Failure::ContainsItself, "contains itself"},
      {"InlineArrayOnNet6", "[InlineArray(2)] struct A { int n; }", Failure::InlineArrayUnsupported, "needs .NET 8",
       LoadFailure, "net6.0"},
      {"RefFieldOnNet6", "ref struct A { ref int r; }", Failure::RefFieldUnsupported, "needs .NET 7", LoadFailure,
       "net6.0"},
      {"PackOfThree", "[StructLayout(LayoutKind.Sequential, Pack = 3)] struct A { int n; }", Failure::InvalidPack,
       "Pack is 3"},
      {"InlineArrayOfNone", "[InlineArray(0)] struct A { int n; }", Failure::InlineArrayLength, "is 0"},
      {"InlineArrayOfTwoFields", "[InlineArray(2)] struct A { int m, n; }", Failure::InlineArrayFieldCount,
       "exactly one"},
      {"StrayFieldOffset", "struct A { [FieldOffset(0)] int n; }", Failure::StrayFieldOffset,
       "field 'n' has a FieldOffset"},
      {"UnknownFieldType", "struct B { Absent x; } struct A { B b; }", Failure::TypeNotFound,
       "field 'b' is B, which is unresolved: field 'x' is Absent, which was not found", Unresolved},
  };
}

INSTANTIATE_TEST_SUITE_P(Limits, RefusedTypeTest, testing::ValuesIn(refusedTypes()), test::CaseName());

TEST(LimitsTest, TheDepthLimitDoesNotDependOnTheOrderOfDeclarations) {
  for (const bool isReversed : {false, true}) {
    test::TestInputs inputs(chainOf("struct S{0} {{ S{1} s; }}\n", 5000, isReversed) + "struct S5000 { int n; }");
    const Snapshot& snapshot = inputs.snapshot({.types = {"S4500"}});
    EXPECT_EQ(layoutCalled(snapshot, "S4500").managed->size, 4);
    EXPECT_THAT([&] { snapshot.find("S4499"); }, testing::ThrowsMessage<InputError>(HasSubstr("more than 500 deep")));
    EXPECT_THROW(inputs.snapshot(), InputError);
  }
}

TEST(LimitsTest, OnlyAGenericThatReallyExpandsForEverFailsToLoad) {
  const std::string finite = "struct Box<T> { T t; } struct A { G0<int> g; } struct G70<T> { T t; }";
  test::TestInputs deep(finite + chainOf("struct G{0}<T> {{ G{1}<Box<T>> g; }}\n", 70));
  EXPECT_THAT([&] { deep.snapshot(); }, testing::ThrowsMessage<InputError>(HasSubstr("nest more than 64 deep")));
  for (const char* endless : {"struct P<T> { Q<T> q; } struct Q<U> { P<U[]> p; } struct A { P<int> p; }",
                              "struct P<T, U> { static P<U, P<T, T>> p; } struct A { P<int, int> p; }",
                              "class B<T> { } class P<T> : B<P<P<T>>> { } class A : P<int> { }"}) {
    EXPECT_EQ(test::TestInputs(endless).layoutOf("A").error.value().reason, Failure::ExpandsForEver) << endless;
  }
}

TEST(LimitsTest, ALongChainOfInlinedClassesKeepsItsManagedLayout) {
  test::TestInputs inputs(chainOf("[StructLayout(LayoutKind.Sequential)] class C{0} {{ C{1} c; }}\n", 5000) +
                          "[StructLayout(LayoutKind.Sequential)] class C5000 { }");
  const Snapshot& snapshot = inputs.snapshot();
  EXPECT_EQ(layoutCalled(snapshot, "C4600").marshaled->size, 1);
  EXPECT_EQ(layoutCalled(snapshot, "C0").heap->total, 24);
  EXPECT_EQ(layoutCalled(snapshot, "C0").marshaledUnknown.value().reason, Cause::Reason::InlinedTooDeeply);
}

TEST(LimitsTest, AFailureSpreadsAlongALongChainOfStatics) {
  test::TestInputs inputs(chainOf("struct S{0} {{ static S{1} s; }}\n", 5000) +
                          "[StructLayout(LayoutKind.Explicit)] struct S5000 { [FieldOffset(1)] object o; }");
  const Snapshot& snapshot = inputs.snapshot();
  const LayoutError& error = layoutCalled(snapshot, "S0").error.value();
  EXPECT_EQ(error.kind, LayoutError::Kind::LoadFailure);
  EXPECT_EQ(error.origin, &layoutCalled(snapshot, "S5000"));
  EXPECT_THAT(error.message, HasSubstr("S5000"));
}

// The numbers are those of AllocateString and MaxArrayLength in the runtime's gchelpers.cpp.
TEST(LimitsTest, ArraysAndStringsEndWhereTheRuntimeEndsThem) {
  test::TestInputs inputs("struct P { }");
  EXPECT_TRUE(inputs.layoutOf("string(1073741791)").heap);
  EXPECT_EQ(inputs.layoutOf("string(1073741792)").error.value().reason, Failure::InvalidLength);
  EXPECT_TRUE(inputs.layoutOf("byte[2147483591]").heap);
  EXPECT_EQ(inputs.layoutOf("byte[2147483592]").error.value().reason, Failure::InvalidLength);
  EXPECT_EQ(inputs.layoutOf("long[1000000000]", {Target::WinX86}).error.value().reason, Failure::TooLargeForProcess);
}

}  // namespace
}  // namespace clrlayout
