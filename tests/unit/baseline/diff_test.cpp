// What a comparison finds, and the words for it.
#include "tests/unit/baseline/repository.h"

namespace clrlayout::test {
namespace {

using baseline::TypeDiff;
using testing::ElementsAreArray;
using testing::IsEmpty;

constexpr const char* kThreeFields = "struct Packet { public int A; public int B; public IntPtr P; }\n";

/// Compares two sources. The result lives as long as the repository.
const baseline::Versions& diffOf(Repository& repository, const std::string& old, const std::string& now,
                                 Request request = {}) {
  repository.files.write("old.cs", kUsings + old);
  repository.files.write("new.cs", kUsings + now);
  return repository.diff("old.cs", "new.cs", std::move(request));
}

/// Gives "changed S" and the like.
std::vector<std::string> statusesOf(const baseline::Versions& versions) {
  std::vector<std::string> statuses;
  statuses.reserve(versions.diff.types.size());
  for (const TypeDiff& type : versions.diff.types) {
    statuses.push_back(std::string(nameOf(type.kind)) + " " + type.type().title());
  }
  return statuses;
}

// ---- One edit, and what is said about it ----

struct ChangeCase {
  std::string name;
  /// In this source, the first `old` becomes `now`.
  std::string source;
  std::string old;
  std::string now;
  TypeDiff::Kind kind = TypeDiff::Kind::Changed;
  std::vector<std::string> changes;
  std::string type = "S";
};

class ChangeTest : public testing::TestWithParam<ChangeCase> {};

TEST_P(ChangeTest, IsFoundAndWorded) {
  const ChangeCase& edit = GetParam();
  Repository repository;
  const baseline::Versions& versions =
      diffOf(repository, edit.source, replaced(edit.source, edit.old, edit.now), {.targets = {"win-x64"}});
  const auto type = std::ranges::find(versions.diff.types, edit.type, [](auto& each) { return each.type().name; });
  ASSERT_NE(type, versions.diff.types.end());
  EXPECT_EQ(nameOf(type->kind), nameOf(edit.kind));
  std::vector<std::string> lines;
  for (const baseline::Change& change : type->variants.at(0).changes) lines.push_back(describe(change));
  EXPECT_THAT(lines, ElementsAreArray(edit.changes));
}

std::vector<ChangeCase> layoutChanges() {
  constexpr auto kChanged = TypeDiff::Kind::Changed;
  const std::string three = "struct S { int a, b, c; }";
  const std::string deep =
      "struct S { M m; } struct M { Pair<Leaf> p; } struct Pair<T> { T a, b; } struct Leaf { int x, y; }";
  const std::string kinds = "struct S { Kind k; } enum Kind { A, B }";
  return {
      {"Swapped", three, "a, b", "b, a", kChanged, {"b and a were swapped (offsets 0 and 4, formerly 4 and 0)"}},
      {"Renamed", three, "b,", "x,", kChanged, {"b was renamed to x"}},
      {"Removed",
       three,
       "b, ",
       "",
       kChanged,
       {"b was removed from offset 4 (int, 4 bytes)", "c moved from offset 8 to 4", "it shrank from 12 to 8 bytes"}},
      {"Added",
       three,
       "c;",
       "c, d;",
       kChanged,
       {"d was added at offset 12 (int, 4 bytes)", "it grew from 12 to 16 bytes"}},
      {"Resized", three, ", c;", "; short c;", kChanged, {"c shrank from 4 to 2 bytes (int to short)"}},
      {"BecameAProperty", "struct S { int a; }", "a;", "a { get; }", kChanged, {"a was renamed to <a>k__BackingField"}},
      {"BecameAClass",
       "struct S { long a; }",
       "struct",
       "class",
       kChanged,
       {"it went from struct to class", "it can no longer be marshaled"}},
      {"BecameUnresolved", three, "int", "Missing", kChanged, {"it had a layout, and now is unresolved"}},
      {"GrewInside",
       deep,
       "x, y",
       "x, y, z",
       kChanged,
       {"m grew from 16 to 24 bytes, because Leaf changed", "it grew from 16 to 24 bytes"}},
      {"SwappedInside", deep, "x, y", "y, x", kChanged, {"m is laid out differently inside, because Leaf changed"}},
      {"MarshaledOnly",
       "struct S { int i; bool a; }",
       "bool",
       "[MarshalAs(UnmanagedType.U1)] bool",
       kChanged,
       {"marshaled: a shrank from 4 to 1 byte"}},
      {"TupleNames",
       "struct S { (int X, int Y) at; }",
       "X, int Y",
       "Y, int X",
       kChanged,
       {"the tuple elements of at went from (X, Y) to (Y, X)"}},
      {"StringEncoding",
       "[StructLayout(LayoutKind.Sequential, CharSet = CharSet.Ansi)] struct S { string s; }",
       "Ansi",
       "Unicode",
       kChanged,
       {"marshaled: s went from LPStr to LPWStr"}},
      {"FixedCharEncoding",
       "[StructLayout(LayoutKind.Sequential, CharSet = CharSet.Ansi)] unsafe struct S { long a; fixed char s[4]; }",
       "Ansi",
       "Unicode",
       kChanged,
       {"marshaled: s went from U1 to a plain copy"}},
      {"InlineArrayLength",
       "[InlineArray(4)] struct S { short e; }",
       "InlineArray(4)",
       "StructLayout(LayoutKind.Sequential, Size = 8)",
       kChanged,
       {"its length went from 4 to 1 element"}},
      {"EnumInHolder", kinds, "A, B", "B, A", kChanged, {"k holds other values, because Kind changed"}},
      {"EnumItself", kinds, "A, B", "A, C, B", kChanged, {"B went from 1 to 2"}, "Kind"},
      {"EnumBecameAStruct",
       kinds,
       "enum Kind { A, B }",
       "struct Kind { int v; }",
       kChanged,
       {"it went from enum to struct"},
       "Kind"},
  };
}

std::vector<ChangeCase> changesOfMeaning() {
  std::vector<ChangeCase> cases;
  const auto addField = [&](std::string name, const std::string& old, const std::string& now, std::string change) {
    const std::string others =
        " enum A { X } enum B { X } struct Meters { float v; } struct Feet { float v; } struct Id<T> { int v; }";
    cases.push_back({std::move(name),
                     "unsafe struct S { long a; " + old + "; }" + others,
                     old,
                     now,
                     TypeDiff::Kind::Retyped,
                     {std::move(change)}});
  };
  const auto addType = [&](std::string name, const std::string& old, const std::string& now) {
    addField(std::move(name), old + " b", now + " b", "b went from " + old + " to " + now + ", of the same size");
  };
  addType("Number", "nint", "nuint");
  addType("GuidToDecimal", "System.Guid", "System.Decimal");
  addType("OtherEnum", "A", "B");
  addType("EnumToNumber", "A", "int");
  addType("StructOfTheSameShape", "Meters", "Feet");
  addType("PointerTarget", "int*", "float*");
  addType("FunctionPointer", "delegate* unmanaged[Cdecl]<ref int, void>", "delegate* unmanaged[Cdecl]<out int, void>");
  addType("Convention", "delegate* unmanaged[Cdecl]<void>", "delegate* unmanaged[Stdcall]<void>");
  addType("Reference", "System.Exception", "System.Attribute");
  addType("Nullable", "A?", "B?");
  addType("UnusedTypeArgument", "Id<Meters>", "Id<Feet>");
  addField("FixedBuffer", "fixed int b[4]", "fixed short b[8]",
           "b went from fixed int[4] to fixed short[8], of the same size");

  const auto add = [&](std::string name, std::string source, std::string old, std::string now, std::string change,
                       std::string type = "S") {
    cases.push_back({std::move(name),
                     std::move(source),
                     std::move(old),
                     std::move(now),
                     TypeDiff::Kind::Retyped,
                     {std::move(change)},
                     std::move(type)});
  };
  const std::string text = "Ansi)] struct S { long a; [MarshalAs(UnmanagedType.ByValTStr, SizeConst = 16)]";
  add("InlineText", "[StructLayout(LayoutKind.Sequential, CharSet = CharSet." + text + " string b; }", text,
      replaced(replaced(text, "Ansi", "Unicode"), "16", "8"),
      "marshaled: b went from fixed char[16] to fixed char[8], of the same size");
  add("DelegateSignature", "delegate void D(int x); struct S { D d; }", "int", "long",
      "marshaled: the signature of d went from delegate* unmanaged<int, void> to delegate* unmanaged<long, void>");
  add("Base", "class S : A { } class A { int x; } class B { int x; }", ": A", ": B",
      "its bases with fields went from A to B");
  add("ClassBecameAStruct", "class S { K<int> k; } class K<T> { long v; }", "class K", "struct K",
      "k is still a K<int>, but that is another kind of type");
  const std::string kinds = "struct S { Kind k; } enum Kind : byte { A, B }";
  add("MemberRemoved", kinds, "A, B", "A", "B (1) was removed", "Kind");
  add("MemberRenamed", kinds, "A, B", "A, C", "B was renamed to C", "Kind");
  add("UnderlyingType", kinds, "byte", "sbyte", "its underlying type went from byte to sbyte", "Kind");
  return cases;
}

INSTANTIATE_TEST_SUITE_P(Layout, ChangeTest, testing::ValuesIn(layoutChanges()), CaseName());
INSTANTIATE_TEST_SUITE_P(Meaning, ChangeTest, testing::ValuesIn(changesOfMeaning()), CaseName());

// ---- Renamed or replaced ----

struct RenameCase {
  std::string name;
  std::string old;
  std::string now;
  bool isHarmless = false;
};

class RenameTest : public testing::TestWithParam<RenameCase> {};

TEST_P(RenameTest, PassesOnlyIfNothingButTheNameHasChanged) {
  Repository repository(Files{{"clrlayout.json", R"({"baseline": {"file": "b.json", "types": ["S"]}})"}});
  repository.setSource(GetParam().old);
  repository.update();
  repository.setSource(GetParam().now);
  if (GetParam().isHarmless) {
    EXPECT_THAT(repository.check(), passes());
  } else {
    EXPECT_THAT(repository.check(), failsWith("CL2110 S changed"));
  }
}

INSTANTIATE_TEST_SUITE_P(
    Types, RenameTest,
    testing::ValuesIn(std::vector<RenameCase>{
        {"Struct", "struct S { A a; } struct A { int v; }", "struct S { B a; } struct B { int v; }", true},
        {"IntoANamespace", "struct S { A a; } enum A { X }", "struct S { N.A a; } namespace N { enum A { X, Y } }",
         true},
        {"Generic", "class S { A<A<int>>[] a; } class A<T> { }", "class S { B<B<int>>[] a; } class B<T> { }", true},
        {"Base", "class S : A { } class A { A next; }", "class S : B { } class B { B next; }", true},
        {"PackageRestored", "class S { List<Log> a; }",
         "using P; class S { List<Log> a; } namespace P { class Log { } }", true},
        {"OldNameRemains", "struct S { A a; } struct A { int v; }",
         "struct S { B a; } struct A { int v; } struct B { int v; }"},
        {"TwoBecomeOne", "struct S { A a; B b; } enum A { X } enum B { X }", "struct S { C a, b; } enum C { X }"},
        {"OneBecomesTwo", "struct S { A a, b; } enum A { X }", "struct S { B a; C b; } enum B { X } enum C { X }"},
        {"NewNameWasThere", "struct S { A a; B b; } enum A { X } enum B { X }", "struct S { B a, b; } enum B { X }"},
        {"AndRetypedInside", "struct S { A a; } struct A { int v; }", "struct S { B a; } struct B { float v; }"},
        {"AndRenumbered", "struct S { A a; } enum A { X, Y }", "struct S { B a; } enum B { Y, X }"},
        {"AndOfAnotherKind", "class S { A a; } class A { }", "class S { B a; } delegate void B();"},
        {"BehindAPointer", "unsafe struct S { A* p; } unsafe struct A { A* next; fixed int v[2]; }",
         "unsafe struct S { B* p; } unsafe struct B { B* next; fixed int v[2]; }", true},
        {"ReplacedBehindAPointer", "unsafe struct S { Feet* p; } struct Feet { float v; }",
         "unsafe struct S { Big* p; } struct Big { double b, c; }"},
        {"ReplacedInAnArray", "struct S { I[] a; } struct I { int v; }", "struct S { J[] a; } struct J { uint v; }"},
        {"ReplacedClass", "class S { A a; } class A { int x, y; }", "class S { B a; } class B { int y, x; }"},
        {"ReplacedDelegate", "class S { A a; } delegate void A(int x);", "class S { B a; } delegate void B(long x);"},
        {"Unresolved", "class S { List<Log> a; }", "class S { List<Clock> a; }"}}),
    CaseName());

// ---- Whole inputs ----

TEST(DiffTest, LeavesOutThePlatformsOnWhichNothingChanged) {
  Repository repository;
  const auto& versions = diffOf(repository, "struct S { byte a; long b; }", "struct S { byte a; nint b; }");
  const std::vector<baseline::VariantDiff>& groups = versions.diff.types.at(0).variants;
  std::vector<Platform> resized;
  for (const baseline::VariantDiff& group : groups) {
    if (group.changesLayout()) resized.insert(resized.end(), group.platforms.begin(), group.platforms.end());
  }
  EXPECT_EQ(describePlatforms(resized), "win-x86, linux-arm on net10.0");
}

TEST(DiffTest, ListsTypesThatComeAndGo) {
  Repository repository;
  const std::string old = kThreeFields + std::string("struct Old { }");
  const std::string now = kThreeFields + std::string("class New { }");
  EXPECT_THAT(statusesOf(diffOf(repository, old, now)), testing::ElementsAre("added New", "removed Old"));
  EXPECT_THAT(statusesOf(diffOf(repository, old, now, {.types = {"Packet"}})), IsEmpty());
  EXPECT_THAT(statusesOf(diffOf(repository, old, now, {.types = {"Old"}})), testing::ElementsAre("removed Old"));
  EXPECT_THAT(statusesOf(diffOf(repository, "enum E { }", "struct S { }")), testing::ElementsAre("added S"));
  EXPECT_THROW(diffOf(repository, old, now, {.types = {"Neither"}}), InputError);
}

TEST(DiffTest, IgnoresEditsThatLeaveTheLayoutAlone) {
  Repository repository;
  const std::string head = "[StructLayout(LayoutKind.Explicit)] struct U { ";
  const std::string a = "[FieldOffset(0)] int a;";
  const std::string b = "[FieldOffset(0)] long b;";
  const std::string now =
      head + b + a + "}\n// Hello\n" + replaced(kThreeFields, "public int A;", "static int N; void F() { } int A;");
  const baseline::Versions& versions = diffOf(repository, kThreeFields + head + a + b + "}", now);
  EXPECT_THAT(statusesOf(versions), IsEmpty());
  EXPECT_FALSE(versions.fails());
}

TEST(DiffTest, DoesNotPassLayoutsThatAreUnknown) {
  Repository repository;
  EXPECT_TRUE(diffOf(repository, "struct S { M a; }", "struct S { M a; M b; }").fails());
}

TEST(DiffTest, GivesLooseSourceTheRuntimeOfTheOtherSide) {
  const std::string source = "struct S { byte a; System.DateTime b; byte c; }";
  Repository repository(Files{{"loose.cs", source},
                              {"app/s.cs", source},
                              {"app/app.csproj", projectFor("net6.0")},
                              {"next/s.cs", source},
                              {"next/next.csproj", projectFor("net10.0")}});
  EXPECT_FALSE(repository.diff("loose.cs", "app/app.csproj").fails());
  EXPECT_FALSE(repository.diff("app/app.csproj", "loose.cs").fails());
  const baseline::Versions& upgrade = repository.diff("app", "next");
  EXPECT_TRUE(upgrade.fails());
  EXPECT_THAT(upgrade.notes, testing::Contains("The old layouts are for all targets on net6.0."));
}

TEST(DiffTest, ComparesAnUpgradeWithTheNewestOldRuntime) {
  Repository repository;
  repository.setSource("struct S {\n#if NET8_0_OR_GREATER\nlong a;\n#else\nint a;\n#endif\n}");
  repository.update({.runtimes = {"net6.0", "net8.0", "mono"}});
  EXPECT_THAT(statusesOf(repository.diff("b.json", "a.cs", {.runtimes = {"net10.0"}})), IsEmpty());
}

// ---- The gate ----

TEST(ComparisonTest, TellsChangedGoneAndUncoveredApart) {
  Repository repository;
  repository.setSource(kThreeFields + std::string("struct Other { }"));
  repository.update();
  repository.setSource(kThreeFields + std::string("struct New { }"));
  EXPECT_THAT(repository.check().findings,
              testing::ElementsAre("CL2102 New is not in the baseline", "CL2004 Other is gone"));
  EXPECT_THAT(repository.check({.types = {"Packet"}}), passes());
  EXPECT_TRUE(repository.diff("b.json", "a.cs").fails());
  EXPECT_FALSE(repository.diff("a.cs", "b.json", {.types = {"Packet"}}).fails());
  EXPECT_FALSE(repository.diff("b.json", "b.json").fails());
}

TEST(ComparisonTest, FailsAClassThatBecomesUnresolved) {
  Repository repository;
  repository.setSource("class C { int a; }");
  repository.update();
  repository.setSource("class C { int a; Missing m; }");
  EXPECT_THAT(repository.check(), failsWith("it had a layout, and now is unresolved"));
}

TEST(ComparisonTest, SeesAChangeInAReferenceAndPointsAtIt) {
  Repository repository(Files{{"a.cs", "struct S { Part p; }"}, {"lib.cs", "struct Part { int x, y; }"}});
  const Request request{.paths = {"a.cs"}, .references = {"lib.cs"}};
  repository.update(request);
  repository.files.write("lib.cs", "struct Part { int y, x; }");
  Store store(repository.files);
  const check::Gate gate(store, request, {.baseline = "b.json"}, check::BaselineMode::Compare);
  const Diagnostic& finding = gate.outcome.findings.at(0);
  EXPECT_THAT(finding.message, testing::HasSubstr("because Part changed"));
  EXPECT_EQ(toString(finding.notes.at(0).location), "lib.cs:1:19");
}

TEST(ComparisonTest, ComparesThePlatformsThatAreAskedFor) {
  Repository repository;
  repository.setSource(kThreeFields);
  repository.update({.targets = {"win-x86", "win-x64"}, .runtimes = {"net48"}});
  const Request upgrade{.targets = {"win-x86"}, .runtimes = {"net10.0"}};
  EXPECT_THAT(repository.check({.targets = {"win-x64"}}), passes());
  EXPECT_THAT(repository.check(), failsWith("CL2102 the baseline does not cover win-arm64 on net48"));
  EXPECT_THAT(repository.check({.targets = {"linux-x64"}, .runtimes = {"net10.0"}}),
              stopsWith("holds none of the chosen targets"));
  EXPECT_THAT(repository.check(upgrade), passes());
  repository.setSource(replaced(kThreeFields, "IntPtr", "long"));
  EXPECT_THAT(repository.check(upgrade), failsWith("CL2004"));
}

TEST(ComparisonTest, FailsCodeThatRulesOutAPlatform) {
  Repository repository;
  repository.setSource(kThreeFields);
  repository.update();
  repository.setSource(std::string("[assembly: System.Runtime.Versioning.SupportedOSPlatform(\"windows\")]") +
                       kThreeFields);
  EXPECT_THAT(repository.check(), failsWith("CL2004 the code is no longer laid out for linux-x64"));
}

TEST(ComparisonTest, KeepsANetStandardProjectOnTheRuntimeThatItHad) {
  Repository repository(Files{{"A/A.csproj", projectFor("net8.0")},
                              {"A/s.cs", "struct A { int a; }"},
                              {"B/B.csproj", projectFor("netstandard2.0")},
                              {"B/s.cs", "struct B { int a; }"}});
  repository.update();
  EXPECT_THAT(repository.check(), passes());
  EXPECT_FALSE(repository.diff("b.json", ".").fails());
}

TEST(ComparisonTest, TellsTheTypesOfTwoProjectsApart) {
  const std::string source = "struct S { int a, b; Kind k; } struct Outer { S s; } enum Kind { X, Y }";
  Repository repository(Files{{"A/A.csproj", projectFor("net8.0")},
                              {"A/s.cs", source},
                              {"B/B.csproj", projectFor("net8.0")},
                              {"B/s.cs", source}});
  repository.update({.paths = {"/home/user"}});
  EXPECT_THAT(repository.check(), passes());
  repository.files.write("B/s.cs", replaced(source, "a, b", "b, a"));
  EXPECT_THAT(statusesOf(repository.diff("b.json", ".")), testing::ElementsAre("changed S in B"));
  repository.files.write("B/s.cs", replaced(source, "X, Y", "Y, X"));
  EXPECT_THAT(statusesOf(repository.diff("b.json", ".")), testing::ElementsAre("changed Kind in B"));
}

}  // namespace
}  // namespace clrlayout::test
