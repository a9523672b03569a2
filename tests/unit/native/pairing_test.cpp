// Which C type each C# type is compared with, and in which of its layouts.
#include "tests/support/case_names.h"
#include "tests/unit/native/clang_test.h"

namespace clrlayout::native {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;

struct PairingCase {
  std::string name;
  std::string csharp;
  std::string header;
  std::vector<std::string> verdicts;
  bool fails = false;
  /// The types that a function of the header takes, and that were not compared.
  std::vector<std::string> uncompared;
  std::string target = "linux-x64";
};

class PairingTableTest : public ClangTest, public testing::WithParamInterface<PairingCase> {};

TEST_P(PairingTableTest, FindsThePartners) {
  request.targets = {GetParam().target};
  const CrosscheckResult& result = check(GetParam().csharp, GetParam().header);
  EXPECT_THAT(verdictsOf(result), testing::UnorderedElementsAreArray(GetParam().verdicts));
  EXPECT_EQ(result.fails(), GetParam().fails);
  std::vector<std::string> uncompared;
  uncompared.reserve(result.diagnostics.size());
  for (const Diagnostic& diagnostic : result.diagnostics) uncompared.push_back(diagnostic.type);
  EXPECT_THAT(uncompared, testing::UnorderedElementsAreArray(GetParam().uncompared));
}

std::vector<PairingCase> pairingCases() {
  return {
      {"ByParameterFieldAndPointer",
       "unsafe struct A { B b; C* c; } struct B { int x; } struct C { short x; }"
       R"(static class N { [DllImport("x", EntryPoint = "go")] static extern void Go(int i, ref A a); })",
       "struct q { int x; }; struct r { int x; }; struct p { struct q b; struct r *c; }; void go(int, struct p *);",
       {"A, p: match", "B, q: match", "C, r: mismatch"},
       true},
      {"AStructPassedForAnother",
       "struct AddrIn { short kind; int host; } struct Rect { int x; }" +
           imports({"void bind(ref AddrIn a)", "void draw(ref Rect r)"}),
       "struct addr { short kind; }; struct addr_in { short kind; int host; }; void bind(struct addr *);"
       "struct rect { int x; }; struct frect { float x; }; void draw(struct frect *);",
       {"AddrIn, addr_in: match", "Rect, frect: mismatch"},
       true},
      {"AStructIsNotPassedForALargerOne",
       "struct Small { int a; }" + imports({"void big(out Small s)"}),
       "struct Small { int a; }; struct Big { struct Small a; int b[20]; }; void big(struct Big *);",
       {"Small, Big: mismatch"},
       true},
      {"AParameterAtAnotherDepthPairsNothing",
       "struct S { int a; } struct Slice { nint items, count; } struct Note { int a, b; }" +
           imports({"void f(ref S s)", "void g(out S s)", "S h()", "void sum(Slice s)", "void post(ref Note n)"}),
       "struct S { int a; }; struct item { char c; }; void f(struct S); void g(struct S **);"
       "struct S *h(void); void sum(struct item *, long); void post(long);",
       {"S, S: match"},
       true,
       {"Slice", "Note"}},
      {"ASmallerStructPassedWithItsLength",
       "unsafe struct addr_nl { short family; fixed byte data[10]; }" +
           imports({"int bind(int fd, ref addr_nl a, uint n)"}),
       "typedef unsigned socklen_t; struct addr { short family; char data[14]; };"
       "struct addr_nl { short family; char data[10]; }; int bind(int, struct addr *, socklen_t);",
       {"addr_nl, addr_nl: match"}},
      {"TypesThatOnlySeemToBindACType",
       "struct POINT { int x; } struct Point { float x; } struct RawInfo { nint name; }"
       "struct Info { string[] name; } struct Address { short kind; }" +
           imports({"void go(ref RawInfo a, Address* b, Guid c)"}),
       "typedef struct { int x; } POINT; struct info { char **name; }; struct address { short kind; };"
       "typedef union { struct address *any; int *other; } __attribute__((transparent_union)) argument;"
       "struct id { char bytes[16]; }; void go(struct info *, argument, struct id);",
       {"POINT, POINT: match", "RawInfo, info: match", "Address, address: match", "System.Guid, id: match"}},
      {"TheCharSetChoosesBetweenAAndW",
       "[StructLayout(LayoutKind.Sequential, CharSet = CharSet.Unicode)] struct INFO {"
       "[MarshalAs(UnmanagedType.ByValTStr, SizeConst = 4)] string c; }",
       "typedef struct { char c[4]; } INFOA; typedef struct { short c[4]; } INFOW; typedef INFOA INFO;",
       {"INFO, INFOW: match"},
       false,
       {},
       "win-x64"},
      {"TwoNamesThatAreEquallyNear",
       "struct JobInfo { int a; } struct Other { int a; }",
       "struct job_info { int a; }; struct JOBINFO { char a; }; struct Other { int a; };",
       {"JobInfo, nothing: skipped", "Other, Other: match"}},
  };
}

INSTANTIATE_TEST_SUITE_P(Headers, PairingTableTest, testing::ValuesIn(pairingCases()), test::CaseName());

using PairingTest = ClangTest;

TEST_F(PairingTest, ByName) {
  const CrosscheckResult& result = check(
      "struct JobInfo { int a; } struct Node { int a; } namespace Gfx { struct Mesh { long a; } }"
      "struct Size { int w, h; } class Service { int a; }",
      "#include <stddef.h>\ntypedef struct x { int a; } job_info_t; struct _NODE { int a; };"
      "namespace audio { struct Mesh { char a; }; } namespace gfx { struct Mesh { long a; }; }");
  EXPECT_THAT(verdictsOf(result),
              ElementsAre("JobInfo, job_info_t: match", "Node, _NODE: match", "Gfx.Mesh, gfx::Mesh: match"));
  EXPECT_THAT(result.unpaired, ElementsAre(testing::Field(&UnpairedType::name, "Size")));
  EXPECT_FALSE(result.fails());
}

TEST_F(PairingTest, AUsedTypeMustBeComparedOrWaived) {
  const std::string source = "struct A { int x; } struct B { int x; }" + imports({"void go(ref B b)"});
  constexpr std::string_view kHeader = "struct A { int x; }; struct other { int x; }; void go(void *);";
  EXPECT_THAT(check(source, kHeader).diagnostics, ElementsAre(Field(&Diagnostic::type, "B")));
  EXPECT_FALSE(check(source, kHeader, {.waivers = {{"B"}}}).fails());
  EXPECT_THAT(verdictsOf(check(source, kHeader, {.map = {{"B", "other"}}})), Contains("B, other: match"));

  EXPECT_THROW(check(source, kHeader, {.map = {{"B", "absent"}}}), InputError);
  EXPECT_THROW(check(source, kHeader, {.map = {{"Absent", "other"}}}), InputError);
  EXPECT_THROW(check(source, kHeader, {.waivers = {{"Absent"}}}), InputError);
}

TEST_F(PairingTest, ATypeWithACustomMarshallerIsNotCompared) {
  constexpr std::string_view kSource =
      "using System.Runtime.InteropServices.Marshalling;"
      "[NativeMarshalling(typeof(M))] struct S { bool a; } static class M { struct Raw { byte a; } }"
      R"(partial class N { [LibraryImport("x")] static partial void go(ref S s); })";
  constexpr std::string_view kHeader = "struct S { _Bool a; }; void go(struct S *);";
  const CrosscheckResult& plain = check(kSource, kHeader);
  EXPECT_THAT(verdictsOf(plain), ElementsAre("S, nothing: skipped"));
  EXPECT_TRUE(plain.fails());

  const CrosscheckResult& mapped = check(kSource, kHeader, {.map = {{"Raw", "S"}}, .waivers = {{"S"}}});
  EXPECT_THAT(verdictsOf(mapped), Contains("M+Raw, S: match"));
  EXPECT_FALSE(mapped.fails());
}

TEST_F(PairingTest, ComparingNothingFails) {
  const CrosscheckResult& result = check("struct A { int x; }", "struct b { int x; };");
  EXPECT_TRUE(result.fails());
  EXPECT_THAT(result.diagnostics, ElementsAre(Field(&Diagnostic::message, HasSubstr("nothing was compared"))));
}

struct CrossingCase {
  std::string name;
  /// This comes before `struct S { bool a, b; }`, which matches C only in managed memory.
  std::string csharp;
  LayoutView compared = LayoutView::Marshaled;
  std::optional<LayoutView> chosen;
};

class CrossingTest : public ClangTest, public testing::WithParamInterface<CrossingCase> {};

TEST_P(CrossingTest, TheLayoutThatCrossesIsCompared) {
  const CrosscheckResult& result = check(GetParam().csharp + "struct S { bool a, b; }",
                                         "struct S { _Bool a, b; }; void go(struct S *);", {.view = GetParam().chosen});
  EXPECT_THAT(result.comparisons, ElementsAre(Field(&Comparison::view, GetParam().compared)));
  EXPECT_EQ(result.comparisons.at(0).verdict == Verdict::Mismatch, GetParam().compared == LayoutView::Marshaled);
}

std::vector<CrossingCase> crossingCases() {
  using enum LayoutView;
  return {
      {"NotAtAll", "", Marshaled},
      {"ByReference", imports({"void go(ref S s)"}), Marshaled},
      {"ByPointer", imports({"void go(S* s)"}), Managed},
      {"InAFunctionPointer", imports({"void go(delegate* unmanaged<int, S*, void> cb)"}), Managed},
      {"InADelegate", imports({"void go(Cb cb)"}) + "unsafe delegate void Cb(S* s);", Managed},
      {"InALibraryImport", R"(partial class N { [LibraryImport("x")] static partial void go(ref S s); })", Managed},
      {"AsTheUserChooses", imports({"void go(ref S s)"}), Managed, Managed},
      {"BothWays", imports({"void go(S* s)", "void go(S[] s)"}), Marshaled},
      {"WithoutRuntimeMarshalling", "[assembly: DisableRuntimeMarshalling]" + imports({"void go(ref S s)"}), Managed},
  };
}

INSTANTIATE_TEST_SUITE_P(Imports, CrossingTest, testing::ValuesIn(crossingCases()), test::CaseName());

}  // namespace
}  // namespace clrlayout::native
