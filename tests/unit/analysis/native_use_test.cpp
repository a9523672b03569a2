#include "layout/analysis/native_use.h"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "layout/model/type_name.h"
#include "tests/support/case_names.h"
#include "tests/support/test_inputs.h"

namespace clrlayout {
namespace {

struct SurveyCase {
  std::string name;
  std::string method;
  /// For each use: the type, its view, how many pointers lead to it, and its description.
  std::vector<std::string> uses;
};

constexpr std::string_view kCrossingTypes = R"(
  using System; using System.Runtime.InteropServices; using System.Runtime.InteropServices.Marshalling;
  struct Rect { int x; }
  struct Pair { Rect a, b; }
  unsafe struct Node { Node* next; fixed byte name[4]; }
  [StructLayout(LayoutKind.Sequential)] class Box { int x; }
  [NativeMarshalling(typeof(object))] struct Wrapped { int x; }
  enum Level { Low }
  delegate Rect Measure(ref Box box);
  struct Options { Measure measure; }
)";

class NativeUseSurvey : public testing::TestWithParam<SurveyCase> {};

INSTANTIATE_TEST_SUITE_P(
    Imports, NativeUseSurvey,
    testing::ValuesIn(std::vector<SurveyCase>{
        {"ByValue", "[DllImport(\"x\")] extern void f(Rect r)", {"Rect marshaled 0 by value as 'r' of f"}},
        {"Result", "[DllImport(\"x\")] extern Rect f()", {"Rect marshaled 0 by value as the result of f"}},
        {"ByReference", "[DllImport(\"x\")] extern void f(in Rect r)", {"Rect marshaled 1 by reference as 'r' of f"}},
        {"InArray", "[DllImport(\"x\")] extern void f(Rect[] r)", {"Rect marshaled 1 in an array as 'r' of f"}},
        {"ByPointer", "[DllImport(\"x\")] extern void f(ref Rect* r)", {"Rect managed 2 by pointer as 'r' of f"}},
        {"Class", "[DllImport(\"x\")] extern void f(Box b)", {"Box marshaled 1 by reference as 'b' of f"}},
        {"GuidAsPointer",
         "[DllImport(\"x\")] extern void f([MarshalAs(UnmanagedType.LPStruct)] Guid g)",
         {"Guid marshaled 1 by reference as 'g' of f"}},
        {"Converted",
         "[DllImport(\"x\")] extern void f(Level a, string b, DateTime c, [MarshalAs(UnmanagedType.Interface)] Box d)",
         {}},
        {"NestedOnce",
         "[DllImport(\"x\")] extern void f(Pair p)",
         {"Pair marshaled 0 by value as 'p' of f", "Rect marshaled 0 in Pair.a, through 'p' of f"}},
        {"CycleOfPointers",
         "[DllImport(\"x\")] extern void f(Node* n)",
         {"Node managed 1 by pointer as 'n' of f", "Node managed 1 by pointer in Node.next, through 'n' of f"}},
        {"Generated",
         "[LibraryImport(\"x\")] partial void f(Span<Rect> r, Wrapped w)",
         {"Rect managed 1 in an array as 'r' of f"}},
        {"DllImportIgnoresNativeMarshalling",
         "[DllImport(\"x\")] extern void f(Wrapped w)",
         {"Wrapped marshaled 0 by value as 'w' of f"}},
        {"CallbackOfGeneratedImport",
         "[LibraryImport(\"x\")] partial void f(Measure m)",
         {"Box marshaled 2 by reference as an argument of the callback 'm' of f",
          "Rect marshaled 0 by value as the result of the callback 'm' of f"}},
        {"CallbackInField",
         "[DllImport(\"x\")] extern void f(Options o)",
         {"Options marshaled 0 by value as 'o' of f",
          "Box marshaled 2 by reference as an argument of the callback Options.measure, through 'o' of f",
          "Rect marshaled 0 by value as the result of the callback Options.measure, through 'o' of f"}},
        {"OtherSystem",
         "[DllImport(\"x\"), System.Runtime.Versioning.SupportedOSPlatform(\"windows\")] extern void f(Rect r)",
         {}},
    }),
    test::CaseName());

TEST_P(NativeUseSurvey, FindsWhatCrosses) {
  test::TestInputs inputs(fmt::format("{} partial class N {{ {}; }}", kCrossingTypes, GetParam().method));
  const NativeUses uses(inputs.snapshot().programs().front());
  std::vector<std::string> found;
  for (const NativeUse& use : uses.all) {
    found.push_back(
        fmt::format("{} {} {} {}", shortName(*use.type->type), nameOf(use.view), use.indirections, describe(use)));
    EXPECT_THAT(uses.of(*use.type), testing::Contains(&use));
  }
  EXPECT_EQ(found, GetParam().uses);
}

}  // namespace
}  // namespace clrlayout
