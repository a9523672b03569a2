// The causes of a mismatch and their fixes, on one target and on all.
#include <fmt/core.h>

#include <set>

#include "layout/model/type_name.h"
#include "layout/native/compare/field_names.h"
#include "tests/support/case_names.h"
#include "tests/unit/native/clang_test.h"

namespace clrlayout::native {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::ElementsAreArray;
using testing::Field;

/// Spells each difference as its kind and its field on each side.
std::vector<std::string> causesOf(const Comparison& comparison) {
  std::vector<std::string> causes;
  causes.reserve(comparison.differences.size());
  for (const Difference& each : comparison.differences) {
    causes.push_back(fmt::format("{} {}/{}", nameOf(each.kind), each.field != nullptr ? each.field->decl->name : "",
                                 each.nativeField != nullptr ? each.nativeField->name : ""));
  }
  return causes;
}

std::set<std::string> fixesForS(const CrosscheckResult& result) {
  std::set<std::string> fixes;
  for (const Comparison& each : result.comparisons) {
    if (shortName(*each.type->type) != "S") continue;
    for (const Difference& difference : each.differences) fixes.insert(difference.fix);
  }
  return fixes;
}

TEST(FillerNamesTest, OnlyAWholeNameCounts) {
  for (const char* name :
       {"reserved2", "_pad0", "dwReserved", "__unused1", "m_padding", "RESERVED", "__glibc_reserved4", "_"}) {
    EXPECT_TRUE(isFillerName(name)) << name;
  }
  for (const char* name : {"paddingLeft", "reservedSeats", "unusedCount", "opaqueId", "isReserved", "cell_padding",
                           "keypad", "align", "_0", ""}) {
    EXPECT_FALSE(isFillerName(name)) << name;
  }
}

struct CausesCase {
  std::string name;
  /// The fields of a struct S on each side.
  std::string csharp;
  std::string header;
  std::vector<std::string> causes;
  int shifted = 0;
  std::string attribute;
};

class CausesTest : public ClangTest, public testing::WithParamInterface<CausesCase> {};

TEST_P(CausesTest, EachIndependentCauseIsOneDifference) {
  const CrosscheckResult& result =
      check(fmt::format("{} unsafe struct S {{ {} }}", GetParam().attribute, GetParam().csharp),
            fmt::format("#include <stddef.h>\n#include <stdint.h>\nstruct S {{ {} }};", GetParam().header));
  EXPECT_THAT(causesOf(result.comparisons.at(0)), ElementsAreArray(GetParam().causes));
  EXPECT_EQ(result.comparisons.at(0).shiftedFields, GetParam().shifted);
}

std::vector<CausesCase> falseMatchCases() {
  return {
      {"SwappedNamesWithAFillerWord",
       "int a, paddingTop, paddingLeft;",
       "int a, paddingLeft, paddingTop;",
       {"order paddingTop/paddingTop"}},
      {"FillersOfOneNameSwapped",
       "int reserved2, reserved1;",
       "int reserved1, reserved2;",
       {"order reserved2/reserved2"}},
      {"FillersOfOneNameAndOtherKinds", "float reserved;", "int reserved;", {"representation reserved/reserved"}},
      {"PrivateFieldOnData", "private int _x;", "float gain;", {"representation _x/gain"}},
      {"NarrowFieldAndItsOtherHalf", "uint size, sizeHigh;", "uint64_t size;", {"field-size size/size"}},
      {"IntPtrForText", "nint text;", "char text[8];", {"representation text/text"}},
      {"IntPtrForReservedBytes", "public nint p;", "char reserved[8];", {"representation p/reserved"}},
      {"BytesForAPointer", "fixed byte storage[8];", "void *impl;", {"representation storage/impl"}},
      {"IntPtrForAFlexibleArray",
       "byte len; IntPtr data;",
       "uint8_t len, data[];",
       {"field-size data/data"},
       0,
       "[StructLayout(LayoutKind.Sequential, Pack = 1)]"},
      {"IntPtrForAFlexibleArrayOfItsWidth", "long n; IntPtr other;", "int64_t n, data[];", {"field-size other/data"}},
      {"IntPtrForAFlexibleArrayOfStructs",
       "long n; IntPtr items;",
       "int64_t n; struct { void *p; } items[];",
       {"field-size items/items"}},
      {"HalfForAShort", "Half h;", "short h;", {"representation h/h"}},
      {"HalfForABrainFloat", "Half h;", "__bf16 h;", {"representation h/h"}},
      {"DecimalForALongDouble", "decimal other;", "long double d;", {"representation other/d"}},
      {"DecimalForAnInteger", "decimal v;", "__int128 v;", {"representation v/v"}},
      {"Int128ForALongDouble", "Int128 d;", "long double d;", {"representation d/d"}},
      {"IntegerVectorForFloats",
       "System.Runtime.Intrinsics.Vector128<int> v;",
       "float __attribute__((vector_size(16))) v;",
       {"representation v/v"}},
      {"WideStringForNarrow", "[MarshalAs(UnmanagedType.LPWStr)] string s;", "char *s;", {"representation s/s"}},
      {"NarrowStringForWide", "string s;", "wchar_t *s;", {"representation s/s"}},
      {"Utf16ForTheWideCharactersOfUnix",
       "[MarshalAs(UnmanagedType.LPWStr)] string s;",
       "wchar_t *s;",
       {"representation s/s"}},
      {"QuaternionInAnotherOrder", "Quaternion q;", "struct { float w, x, y, z; } q;", {"nested q/q"}},
      {"SwappedElements", "int v1, v0;", "int v[2];", {"order v1/v"}},
      {"SwappedGroups",
       "P at; Z size; struct P { int x, y; } struct Z { int w, h; }",
       "int w, h, x, y;",
       {"order at/x"}},
      {"SwappedUnderASharedPrefix",
       "int Height, Width;",
       "int display_width, display_height;",
       {"order Height/display_height"}},
  };
}

std::vector<CausesCase> severalCausesCases() {
  return {
      {"SwapAfterAWidth", "int a, c, b, d;", "int64_t a; int b, c, d;", {"field-size a/a", "order c/c"}, 1},
      {"TwoMissing", "int a, c, e;", "int a, b, c, d, e;", {"missing-field /b", "missing-field /d"}, 2},
      {"TwoExtra", "int a, x, b, y, c;", "int a, b, c;", {"extra-field x/", "extra-field y/"}, 2},
      {"TwoOfTheBindingsOwn", "int a, x, y;", "int a;", {"extra-field x/", "extra-field y/"}},
      {"OneMove", "int b, c, d, a;", "int a, b, c, d;", {"order a/a"}, 3},
      {"TwoWrongAmongOtherNames",
       "short p; int q; float r; int s;",
       "int64_t a; int b, c, d;",
       {"field-size p/a", "representation r/c"},
       2},
      {"TwoTooWideForANestedStruct",
       "long p, q; int n;",
       "struct { int sec, usec; } time; int n;",
       {"field-size p/sec", "field-size q/usec"},
       1},
      {"PackingOnce",
       "byte a; int b; byte c; int d;",
       "char a; int b __attribute__((packed)); char c; int d __attribute__((packed));",
       {"offset b/b"},
       2},
      {"TwoInAnAnonymousStruct", "P p; struct P { float a, b; }", "struct { int a, b; };", {"nested p/", "nested p/"}},
      {"SizeOfAUnionAfterAWidth",
       "long type; long n;",
       "union { struct { int type; int64_t n; }; int64_t pad[8]; };",
       {"field-size type/type", "size /"}},
      {"OffsetsWorkedOutWithoutAField",
       "[FieldOffset(0)] int a; [FieldOffset(4)] int c; [FieldOffset(8)] float d;",
       "int a, b, c, d;",
       {"missing-field /b", "representation d/d"},
       1,
       "[StructLayout(LayoutKind.Explicit)]"},
  };
}

INSTANTIATE_TEST_SUITE_P(FalseMatches, CausesTest, testing::ValuesIn(falseMatchCases()), test::CaseName());
INSTANTIATE_TEST_SUITE_P(SeveralCauses, CausesTest, testing::ValuesIn(severalCausesCases()), test::CaseName());

struct FixCase {
  std::string name;
  std::string csharp;
  std::string header;
  /// The fixes for S on any of four targets, and the C# that results from them if that is right on all.
  std::set<std::string> fixes;
  std::string fixed;
  std::string runtime = "net10.0";
};

class FixTest : public ClangTest, public testing::WithParamInterface<FixCase> {};

TEST_P(FixTest, SuitsEveryTarget) {
  request = {.targets = {"win-x86", "win-x64", "linux-x64", "linux-arm"}, .runtimes = {GetParam().runtime}};
  EXPECT_EQ(fixesForS(check(GetParam().csharp, GetParam().header)), GetParam().fixes);
  if (GetParam().fixed.empty()) return;
  EXPECT_FALSE(check(GetParam().fixed, GetParam().header).fails());
}

std::vector<FixCase> fixCases() {
  const std::string only = "in a declaration for these targets only, ";
  return {
      {"DigitsInATypedef",
       "struct S { int n; }",
       "typedef unsigned long win32_handle_t; struct S { win32_handle_t n; };",
       {"declare it as 'CULong n'"},
       "struct S { CULong n; }"},
      {"AsWideAsAPointer",
       "struct S { int n; }",
       "typedef __INTPTR_TYPE__ id64; struct S { id64 n; };",
       {"declare it as 'nint n'"},
       "struct S { nint n; }"},
      {"FlexibleArray",
       "struct S { byte len; IntPtr Data; }",
       "struct S { char len; unsigned char data[]; };",
       {"declare it as 'byte Data', which is the first element, and reach the others through its address"},
       "struct S { byte len; byte Data; }"},
      {"FieldsOfANestedStruct",
       "struct S { ulong time_sec, time_usec; int value; }",
       "struct stamp { long sec, usec; }; struct S { struct stamp time; int value; };",
       {"declare it as 'CLong time_sec'", "declare it as 'CLong time_usec'"},
       "struct S { CLong time_sec, time_usec; int value; }"},
      {"TheUsersStruct",
       "struct S { nint Items; } struct ListRec { nint Head, Tail; }",
       "typedef struct { void *head, *tail; } lib_list; struct S { lib_list items; };",
       {"declare it as 'ListRec Items'"},
       "struct S { ListRec Items; } struct ListRec { nint Head, Tail; }"},
      {"TheUsersEnum",
       "struct S { State State; } enum State : byte { Ok }",
       "enum lib_state { OK }; struct S { enum lib_state state; };",
       {"declare its type as 'enum State : int'"},
       "struct S { State State; } enum State : int { Ok }"},
      {"AnEnumThatIsRightElsewhere",
       "struct S { State wide, narrow; } enum State : byte { Ok }",
       "struct S { int wide; char narrow; };",
       {"declare it as 'int wide'"},
       "struct S { int wide; State narrow; } enum State : byte { Ok }"},
      {"AKeyword",
       "struct S { int a, c; }",
       "struct S { int a, params, c; };",
       {"add 'int @params' before c"},
       "struct S { int a, @params, c; }"},
      {"NoBufferInAClass",
       "[StructLayout(LayoutKind.Sequential)] class S { int v; }",
       "struct S { int v[3]; };",
       {"declare it as '[MarshalAs(UnmanagedType.ByValArray, SizeConst = 3)] int[] v'"},
       "[StructLayout(LayoutKind.Sequential)] class S { [MarshalAs(UnmanagedType.ByValArray, SizeConst = 3)] int[] v; "
       "}",
       "net6.0"},
      {"APackThatOthersDoNotNotice",
       "struct S { int a; nint p; }",
       "#pragma pack(4)\nstruct S { int a; void *p; };",
       {"set Pack = 4 in [StructLayout]"},
       "[StructLayout(LayoutKind.Sequential, Pack = 4)] struct S { int a; nint p; }"},
      {"ACharSetThatAnotherFieldNeeds",
       "struct S { char wide; short n; string name; }",
       "struct S { unsigned short wide; short n; char *name; };",
       {"mark wide [MarshalAs(UnmanagedType.U2)]"},
       "struct S { [MarshalAs(UnmanagedType.U2)] char wide; short n; string name; }"},
      {"AFieldThatOnlyWindowsHas",
       "struct S { int a, x, b; }",
       "struct S { int a;\n#ifdef _WIN32\nint x;\n#endif\nint b; };",
       {only + "remove x, unless the binding is for another version of the header"}},
      {"APackThatOnlyWindowsHas",
       "struct S { byte a; int b; }",
       "#ifdef _WIN32\n#pragma pack(1)\n#endif\nstruct S { char a; int b; };",
       {only + "set Pack = 1 in [StructLayout]"}},
      {"TheBindingsOwnField",
       "struct S { int Version; nint GCHandle; }",
       "struct S { int version; };",
       {"GCHandle may be the binding's own, which is safe if native code never allocates, copies or indexes the "
        "struct; --waive S.GCHandle accepts this one field"}},
  };
}

INSTANTIATE_TEST_SUITE_P(Fixes, FixTest, testing::ValuesIn(fixCases()), test::CaseName());

using CausesOnTargetsTest = ClangTest;

TEST_F(CausesOnTargetsTest, ASecondCauseIsFoundOnEveryTarget) {
  request.targets = {"all"};
  const CrosscheckResult& result = check(
      "enum Status : byte { Ok } struct Job { Status Status; int Len; IntPtr Buf; int Count; IntPtr Items; }",
      "struct item { unsigned a, b, c; }; struct job { int status, len; void *buf; int count; struct item items[]; };");
  ASSERT_EQ(result.comparisons.size(), 8);
  for (const Comparison& each : result.comparisons) {
    EXPECT_THAT(causesOf(each), ElementsAre("field-size Status/status", "field-size Items/items"));
    EXPECT_EQ(each.differences.back().message, result.comparisons[0].differences.back().message);
  }
}

TEST_F(CausesOnTargetsTest, AFixUsesOnlyWhatEveryFrameworkHas) {
  const auto fixesWith = [&](std::string_view frameworks) {
    test::TestInputs inputs(test::Files{
        {"a.csproj",
         fmt::format(
             R"(<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup><TargetFrameworks>{}</TargetFrameworks></PropertyGroup></Project>)",
             frameworks)},
        {"a.cs", "struct S { int N, P; }"}});
    const Snapshot& snapshot = inputs.snapshot({.paths = {"a.csproj"}, .targets = {"win-x86", "win-x64", "linux-x64"}});
    return fixesForS(crosscheck(snapshot, {.headers = {writeFile("a.h", "struct S { long n; void *p; };")}}));
  };
  EXPECT_THAT(fixesWith("net6.0;net8.0"), ElementsAre("declare it as 'CLong N'", "declare it as 'nint P'"));
  EXPECT_THAT(
      fixesWith("netstandard2.0;net8.0"),
      ElementsAre("declare it as 'IntPtr P'", "in a declaration for these targets only, declare it as 'long N'"));
}

/// Declares unions that each hold the one before twice. `members` names the two in C#, and `leaf` is the innermost
/// type.
std::pair<std::string, std::string> unionsOfUnions(std::string_view leaf, std::string_view first,
                                                   std::string_view second) {
  std::string csharp = fmt::format("struct U0 {{ {} x; }}", leaf);
  std::string header = "struct U0 { int x; };";
  for (int i = 1; i <= 40; ++i) {
    csharp += fmt::format(
        "[StructLayout(LayoutKind.Explicit)] struct U{0} {{ [FieldOffset(0)] U{1} {2}; [FieldOffset(0)] U{1} {3}; }}",
        i, i - 1, first, second);
    header += fmt::format("struct U{0} {{ union {{ struct U{1} a, b; }}; }};", i, i - 1);
  }
  return {csharp, header};
}

using DeepUnionsTest = ClangTest;

TEST_F(DeepUnionsTest, GetAVerdictWithAndWithoutAHeader) {
  const auto haveVerdict = [](Verdict verdict) {
    return testing::AllOf(testing::SizeIs(testing::Ge(41)), Each(Field(&Comparison::verdict, verdict)));
  };
  for (const auto& [first, second] : {std::pair("a", "b"), {"p", "q"}}) {
    const auto [right, header] = unionsOfUnions("int", first, second);
    EXPECT_THAT(check(right, header).comparisons, haveVerdict(Verdict::Match));
    EXPECT_THAT(check(unionsOfUnions("float", first, second).first, header).comparisons,
                haveVerdict(Verdict::Mismatch));
  }
  const auto [csharp, header] = unionsOfUnions("int", "a", "b");
  EXPECT_THAT(check(csharp, std::nullopt).comparisons, haveVerdict(Verdict::Match));
  EXPECT_THAT(check("struct U40 { float v; }", header).comparisons,
              ElementsAre(Field(&Comparison::verdict, Verdict::Mismatch)));
}

TEST_F(DeepUnionsTest, GetAVerdictWhereNamesAreAtOtherDepths) {
  std::string csharp = "struct V0 { int x; }";
  std::string header = "union U0 { int a; float b; };";
  for (int i = 1; i <= 16; ++i) {
    csharp += fmt::format(
        "struct W{1} {{ V{1} e; int a; }} "
        "[StructLayout(LayoutKind.Explicit)] struct V{0} {{ [FieldOffset(0)] V{1} c; [FieldOffset(0)] W{1} d; }}",
        i, i - 1);
    header += fmt::format("union U{0} {{ union U{1} a; struct {{ union U{1} q; int x; }} b; }};", i, i - 1);
  }
  EXPECT_THAT(check(csharp + "struct S { V16 w; }", header + "struct S { union U16 u; };").comparisons,
              testing::Contains(Field(&Comparison::verdict, Verdict::Mismatch)));
}

}  // namespace
}  // namespace clrlayout::native
