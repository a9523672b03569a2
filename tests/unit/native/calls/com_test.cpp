#include <fmt/core.h>

#include "tests/unit/native/clang_test.h"

namespace clrlayout::native {
namespace {

using testing::ElementsAreArray;
using testing::HasSubstr;

constexpr std::string_view kBuiltIn = "[ComImport, InterfaceType(ComInterfaceType.InterfaceIsIUnknown)] interface ";
constexpr std::string_view kGenerated =
    "[System.Runtime.InteropServices.Marshalling.GeneratedComInterface] partial interface ";

std::string builtIn(std::string_view rest) {
  return fmt::format("{}{}", kBuiltIn, rest);
}

std::string generated(std::string_view rest) {
  return fmt::format("{}{}", kGenerated, rest);
}

/// Declares the C interface IFile, where `M(Name, parameters...)` is a method that returns an HRESULT.
std::string cVtable(std::string_view methods) {
  return fmt::format(
      "typedef struct IFile IFile;\n#define M(name, ...) int (*name)(IFile *self, ##__VA_ARGS__);\n"
      "struct Table {{ M(QueryInterface, void *, void **) M(AddRef) M(Release) {} }};"
      "struct IFile {{ struct Table *lpVtbl; }};",
      methods);
}

std::string cppClasses(std::string_view classes) {
  return fmt::format(
      "struct IUnknown {{ virtual int QueryInterface(void *, void **) = 0; virtual int AddRef() = 0;"
      "virtual int Release() = 0; }}; {}",
      classes);
}

struct ComCase {
  std::string name;
  std::string header;
  std::string source;
  /// Each is "method: verdict", with "slot" or "repeated slot" for a mismatch of that kind.
  std::vector<std::string> verdicts;
  /// A part of the first fix, if that matters.
  std::string fix;
  std::string target = "win-x64";
  std::vector<TypeMapping> map;
};

std::string comVerdictOf(const CallComparison& method) {
  if (method.differences.empty() || method.differences.front().kind != CallDifference::Kind::MethodOrder)
    return fmt::format("{}: {}", method.member, nameOf(method.verdict));
  EXPECT_EQ(method.verdict, Verdict::Mismatch);
  return fmt::format("{}: {}slot", method.member, method.differences.front().isRepeated ? "repeated " : "");
}

class ComInterfaces : public ClangTest, public testing::WithParamInterface<ComCase> {};

using ComResults = ClangTest;

TEST_F(ComResults, AStructThatNeedsConvertingCannotBeReturned) {
  request.targets = {"win-x64"};
  const CrosscheckResult& result =
      check("struct Flag { bool On; }" + builtIn("IFile { [PreserveSig] Flag Open(); }"), cVtable("M(Open)"));
  ASSERT_EQ(result.functions.size(), 1U);
  EXPECT_THAT(result.functions.front().differences,
              testing::ElementsAre(testing::Field(&CallDifference::kind, CallDifference::Kind::Refused)));
}

TEST_P(ComInterfaces, GetTheseVerdicts) {
  request.targets = {GetParam().target};
  const CrosscheckResult& result = check(GetParam().source, GetParam().header, {.map = GetParam().map});
  std::vector<std::string> verdicts;
  std::string fix;
  for (const CallComparison& method : result.functions) {
    verdicts.push_back(comVerdictOf(method));
    if (fix.empty() && !method.differences.empty()) fix = method.differences.front().fix;
  }
  EXPECT_THAT(verdicts, ElementsAreArray(GetParam().verdicts));
  EXPECT_THAT(fix, HasSubstr(GetParam().fix));
}

const std::string kFile = cVtable("M(Open) M(Read, void *, int) M(Write, int) M(Close)");
const std::string kResultStruct = "struct Result { int code; }";
const std::string kOverloads =
    cppClasses("struct IFile : IUnknown { virtual int Put(int) = 0; virtual int Put(double) = 0; };");
const std::string kPutIntFirst = generated("IFile { void Put(int a); void Put(double a); }");
const std::string kDestructor = cppClasses("struct IFile : IUnknown { virtual ~IFile(); virtual int Close() = 0; };");
const std::string kOneSlotForDestructor = generated("IFile { void Destroy(); void Close(); }");

const std::vector<ComCase> kComCases{
    {"EndsEarly", kFile, builtIn("IFile { void Open(); void Read(nint p, int n); }"), {"Open: match", "Read: match"}},
    {"Swapped",
     kFile,
     builtIn("IFile { void Read(nint p, int n); void Open(); }"),
     {"Read: slot", "Open: slot"},
     "it follows Open"},
    {"MissingMethod",
     kFile,
     builtIn("IFile { void Open(); void Write(int a); void Close(); }"),
     {"Open: match", "Write: slot", "Close: repeated slot"},
     "declare Read before it"},
    {"ExtraMethod",
     kFile,
     builtIn("IFile { void Lock(int a); void Open(); void Read(nint p, int n); }"),
     {"Lock: skipped", "Open: slot", "Read: repeated slot"},
     "remove Lock"},
    {"DualByDefault", kFile, "[ComImport] interface IFile { void Open(); }", {"Open: slot"}, "InterfaceIsIUnknown"},
    {"BaseNotRepeated",
     kFile,
     builtIn("IBase { void Open(); }") + builtIn("IFile : IBase { void Read(nint p, int n); }"),
     {"Read: slot"},
     "must repeat"},
    {"GeneratedBase",
     kFile,
     generated("IBase { void Open(); }") + generated("IFile : IBase { void Read(nint p, int n); }"),
     {"Open: match", "Read: match"}},
    {"PastTheEnd",
     cVtable("M(Open)"),
     builtIn("IFile { void Open(); void Lock(int a); }"),
     {"Open: match", "Lock: slot"}},
    {"Gap", kFile, builtIn("IFile { void _VtblGap1_3(); void Close(); }"), {"Close: match"}},
    {"Placeholders",
     kFile,
     builtIn("IFile { void Unused(); void Read(); void Unused2(); void Close(); }"),
     {"Unused: match", "Read: skipped", "Unused2: skipped", "Close: match"}},
    {"OneParameterForgotten", cVtable("M(Write, int)"), builtIn("IFile { void Write(); }"), {"Write: mismatch"}},
    {"RenamedMethodsAreJudgedBySlot",
     kFile,
     builtIn("IFile { void Open(); void Fetch(nint p, int n); void Store(double a); }"),
     {"Open: match", "Fetch: match", "Store: mismatch"}},
    {"Properties",
     cVtable("M(put_Size, int) M(get_Size, int *)"),
     builtIn("IFile { int Size { get; set; } }"),
     {"get_Size: slot", "set_Size: slot"}},
    {"BoolIsVariantBool",
     cVtable("M(IsOpen, short *) M(IsShut, int *)"),
     builtIn("IFile { bool IsOpen(); bool IsShut(); }"),
     {"IsOpen: match", "IsShut: mismatch"}},
    {"BuiltInComReturnsAStructAsANumber",
     kFile,
     kResultStruct + builtIn("IFile { [PreserveSig] Result Open(); }"),
     {"Open: match"}},
    {"GeneratedComDoesNot",
     kFile,
     kResultStruct + generated("IFile { [PreserveSig] Result Open(); }"),
     {"Open: mismatch"}},
    {"GeneratedComCanBeTold",
     kFile,
     kResultStruct + generated("IFile { [PreserveSig] [return: MarshalAs(UnmanagedType.Error)] Result Open(); }"),
     {"Open: match"}},
    {"BuiltInComIsOnlyOnWindows", kFile, builtIn("IFile { void Close(); }"), {}, "", "linux-x64"},
    {"Mapped", kFile, builtIn("IMine { void Open(); }"), {"Open: match"}, "", "win-x64", {{"IMine", "IFile"}}},
    {"OverloadsOfItanium", kOverloads, kPutIntFirst, {"Put: match", "Put: match"}, "", "linux-x64"},
    {"OverloadsOfMicrosoft", kOverloads, kPutIntFirst, {"Put: mismatch", "Put: mismatch"}},
    {"DestructorOfMicrosoft", kDestructor, kOneSlotForDestructor, {"Destroy: skipped", "Close: match"}},
    {"DestructorOfItanium", kDestructor, kOneSlotForDestructor, {"Destroy: skipped", "Close: slot"}, "", "linux-x64"},
};

INSTANTIATE_TEST_SUITE_P(Each, ComInterfaces, testing::ValuesIn(kComCases),
                         [](const auto& each) { return each.param.name; });

}  // namespace
}  // namespace clrlayout::native
