// The findings about P/Invokes and the declarations that they pass. recorded_calls_test.cpp settles which calls the
// runtime refuses; these tests are about whether a refusal is found, and how it is reported.

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "layout/check/rules/context.h"
#include "tests/support/case_names.h"
#include "tests/support/test_inputs.h"

namespace clrlayout::check {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using Ids = std::vector<std::string>;

constexpr std::string_view kUsings =
    "using System; using System.Runtime.InteropServices; using System.Runtime.Versioning;\n";
constexpr std::string_view kNoMarshaler = "[assembly: System.Runtime.CompilerServices.DisableRuntimeMarshalling]\n";
constexpr std::string_view kAutoStruct = "[StructLayout(LayoutKind.Auto)] public struct Auto { int a; byte b; }\n";

std::string importing(std::string_view signature) {
  return fmt::format("static unsafe class N {{ [DllImport(\"x\")] static extern {}; }}", signature);
}

class CallFindings : public testing::Test {
 protected:
  /// Checks `source` for win-x64 and linux-x64, unless the request names targets.
  std::vector<Diagnostic> findingsOf(std::string_view source, Request request = {}) {
    test::TestInputs& inputs = runs_.emplace_back(fmt::format("{}{}", kUsings, source));
    for (const auto& [path, text] : references) inputs.files.write(path, text);
    for (const auto& [path, text] : references) request.references.push_back(path);
    request.paths = {"a.cs"};
    if (request.targets.empty()) request.targets = {"win-x64", "linux-x64"};
    const Configuration configuration;
    RuleContext context(inputs.snapshot(request), request, configuration);
    checkNativeCalls(context);
    checkDeclarations(context);
    checkAcrossRuntimes(context);
    checkLoading(context, {});
    unreadable = context.nativeUses.front().unreadable;
    return context.found.sorted({});
  }

  Ids idsOf(std::string_view source, Request request = {}) {
    return test::idsOf(findingsOf(source, std::move(request)));
  }

  Diagnostic onlyFindingOf(std::string_view source, Request request = {}) {
    const std::vector<Diagnostic> findings = findingsOf(source, std::move(request));
    EXPECT_EQ(findings.size(), 1U);
    return findings.at(0);
  }

  std::map<std::string, std::string> references;
  std::vector<Diagnostic> unreadable;

 private:
  std::deque<test::TestInputs> runs_;
};

struct RefusedCall {
  std::string name;
  std::string declarations;
  std::string signature;
  /// The finding's message, or nothing for a call that works.
  std::string message;
};

class CallMessages : public CallFindings, public testing::WithParamInterface<RefusedCall> {};

INSTANTIATE_TEST_SUITE_P(
    Calls, CallMessages,
    testing::ValuesIn(std::vector<RefusedCall>{
        {"AutoStruct", "", "void f(Auto a)", "Auto cannot be passed by value as 'a' of f: it has Auto layout"},
        {"AutoStructBehindPointer", "", "void f(Auto* a)", ""},
        {"BadFieldAtDepth", "struct A { Auto a; } struct B { A a; }", "void f(ref B b)",
         "A cannot be passed in B.a, through 'b' of f: a"},
        {"ReturnedArray", "struct S { int a; }", "S[] f()", "S cannot be passed in an array as the result of f"},
        {"ReturnedArrayOfNumbers", "", "int[] f()", "int[] cannot be passed as the result of f"},
        {"JaggedArray", "", "void f(int[][] rows)",
         "int[][] cannot be passed as 'rows' of f: the marshaler takes no array of arrays"},
        {"JaggedArrayOfStructs", "struct S { int a; }", "void f(S[][] rows)", "S[][] cannot be passed as 'rows' of f"},
        {"RectangularArray", "", "void f(int[,] cells)", ""},
        {"Span", "", "void f(Span<byte> b)", "System.Span<byte> cannot be passed as 'b' of f: DllImport takes no span"},
        {"GenericDelegate", "", "void f(Action<int> a)",
         "System.Action<int> cannot be passed as 'a' of f: a generic delegate cannot become a function pointer"},
        {"GenericDelegateWithCustomMarshaler", "",
         "void f([MarshalAs(UnmanagedType.CustomMarshaler, MarshalType = \"M\")] Action<int> a)", ""},
        {"ArrayWithOffsetInAndOut", "", "void f([In, Out] ArrayWithOffset a)", ""},
        {"CallbackArgument", "delegate void D(Auto a);", "void f(D d)",
         "Auto cannot be passed by value as an argument of the callback 'd' of f"},
        {"CallbackResult", "delegate Auto D();", "void f(D d)", "as the result of the callback 'd' of f"},
        {"CallbackByReference", "delegate void D(Auto a);", "void f(ref D d)", "an argument of the callback 'd' of f"},
        {"ReturnedCallback", "delegate void D(Auto a);", "D f()", "of the callback that is the result of f"},
        {"CallbackOfCallback", "delegate void D(E e); delegate void E(D again, Auto a);", "void f(D d)",
         "Auto cannot be passed by value as an argument of the callback 'd' of f"},
        {"CallbackInField", "delegate void D(Auto a); struct S { D visit; }", "void f(ref S s)",
         "as an argument of the callback S.visit, through 's' of f"},
        {"CallbackInFieldThatIsNotMarshaled", "delegate void D(Auto a); struct S { D visit; }", "void f(S* s)", ""},
        {"FunctionPointer", "", "void f(delegate* unmanaged<Auto, void> p)", "an argument of the callback 'p' of f"},
        {"FunctionPointerInField", "struct S { delegate* unmanaged<Auto> get; }", "void f(S* s)",
         "the result of the callback S.get"},
        {"ManagedFunctionPointer", "", "void f(delegate*<Auto, void> p)", ""},
        {"HandleInCallback", "delegate void D(Microsoft.Win32.SafeHandles.SafeFileHandle h);", "void f(D d)",
         "cannot cross in a call from native code"},
        {"HandleInReturnedDelegate", "delegate void D(Microsoft.Win32.SafeHandles.SafeFileHandle h);",
         "void f(out D d)", ""},
    }),
    test::CaseName());

TEST_P(CallMessages, SayWhatIsRefusedAndWhere) {
  const RefusedCall& call = GetParam();
  const auto findings = findingsOf(fmt::format("{}{}{}", kAutoStruct, call.declarations, importing(call.signature)));
  ASSERT_EQ(test::idsOf(findings), call.message.empty() ? Ids{} : Ids{"CL2001"});
  if (!findings.empty()) {
    EXPECT_THAT(findings.front().message, HasSubstr(call.message));
  }
}

TEST_F(CallFindings, FollowADelegateIntoReferencedSource) {
  references["lib.cs"] = fmt::format("{}{} public delegate void Visit(Auto item);", kUsings, kAutoStruct);
  EXPECT_THAT(onlyFindingOf(importing("void walk(Visit visit)") + "struct S { }").message,
              HasSubstr("Auto cannot be passed by value as an argument of the callback 'visit' of walk"));
}

TEST_F(CallFindings, FollowADelegateIntoAReferencedAssembly) {
  references["Interop.dll"] = test::readRepositoryFile("tests/cli/assemblies/il/Interop.dll");
  const Diagnostic finding = onlyFindingOf(importing("void log(Interop.Log to)") + "struct S { }");
  EXPECT_THAT(finding.message, HasSubstr("Interop.Unordered cannot be passed by value as an argument of the callback"));
  EXPECT_EQ(finding.location.file->path, "a.cs");
}

TEST_F(CallFindings, MarshalADelegateAsItsOwnAssemblySays) {
  const std::string source =
      "struct S { } static partial class N { [LibraryImport(\"x\")] static partial void f(D d); }";
  const std::string delegate = "public delegate void D(ref int a);";
  references["lib.cs"] = delegate;
  EXPECT_THAT(idsOf(std::string(kNoMarshaler) + source), IsEmpty());
  references.clear();
  EXPECT_THAT(idsOf(std::string(kNoMarshaler) + source + delegate), ElementsAre("CL2001"));
}

TEST_F(CallFindings, LeaveJaggedArraysButNotGenericDelegatesToTheGenerator) {
  constexpr std::string_view kSource =
      "struct S {{ }} partial class N {{ [LibraryImport(\"x\")] static partial void f({} a); }}";
  EXPECT_THAT(idsOf(fmt::format(kSource, "int[][]")), IsEmpty());
  EXPECT_THAT(idsOf(fmt::format(kSource, "Action<int>")), ElementsAre("CL2001"));
}

TEST_F(CallFindings, EndForADelegateThatExpandsForEver) {
  const std::string source = "struct S { } delegate void D<T>(D<T[]> a, D<T[,]> b);" + importing("void f(D<int> d)");
  EXPECT_THAT(idsOf(source, {.runtimes = {"mono"}}), IsEmpty());
}

TEST_F(CallFindings, NeedNotKnowTheConventionOfACall) {
  const std::string source = R"(
    [UnmanagedFunctionPointer(Missing.Convention)] delegate void D(Auto a);
    class N { [DllImport("x", CallingConvention = Missing.Convention)] static extern void f(D d); })";
  EXPECT_THAT(idsOf(std::string(kAutoStruct) + source), ElementsAre("CL2001"));
  EXPECT_THAT(unreadable, IsEmpty());
}

TEST_F(CallFindings, SayThatACallbackCannotBeRead) {
  findingsOf("struct S { } delegate void D([MarshalAs(Missing.Form)] int a);" + importing("void f(D d)"));
  ASSERT_EQ(unreadable.size(), 1U);
  EXPECT_THAT(unreadable.front().message, HasSubstr("the callback D cannot be read"));
}

TEST_F(CallFindings, LetTheDecimalsOfNet11CrossByReferenceOnly) {
  const std::string holder = "struct S { System.Numerics.Decimal128 a; }";
  EXPECT_THAT(idsOf(holder + importing("void f(ref S s)"), {.runtimes = {"net11.0"}}), IsEmpty());
  EXPECT_THAT(idsOf(holder + importing("void f(S s)"), {.runtimes = {"net11.0"}}), ElementsAre("CL2001"));
}

TEST_F(CallFindings, ReportATypeOnceAtTheFieldToBlame) {
  const Diagnostic finding =
      onlyFindingOf("struct S {\n int a;\n  Action<int> b; }\n" + importing("void f(S a, ref S b)"));
  EXPECT_EQ(finding.code, Code::NotMarshalable);
  EXPECT_EQ(toString(finding.location), "a.cs:4:15");
}

TEST_F(CallFindings, ConcernOnlyTheTypesThatAreAskedAbout) {
  const std::string source = fmt::format("{} struct S {{ }} {}", kAutoStruct, importing("void f(Auto a, int[][] b)"));
  EXPECT_THAT(idsOf(source, {.types = {"S"}}), IsEmpty());
  EXPECT_THAT(idsOf(source, {.types = {"Auto"}}), ElementsAre("CL2001"));
}

class WindowsOnlyCalls : public CallFindings,
                         public testing::WithParamInterface<std::pair<std::string, std::string>> {};

INSTANTIATE_TEST_SUITE_P(Parameters, WindowsOnlyCalls,
                         testing::ValuesIn(std::vector<std::pair<std::string, std::string>>{
                             {"Field", "S"},
                             {"Object", "object"},
                             {"Interface", "IDisposable"},
                             {"ArrayOfDelegates", "Action[]"},
                             {"SafeArray", "[MarshalAs(UnmanagedType.SafeArray)] int[]"},
                             {"VariantBool", "[MarshalAs(UnmanagedType.VariantBool)] bool"}}),
                         [](const auto& each) { return each.param.first; });

TEST_P(WindowsOnlyCalls, AreAWarningUnlessOnlyOtherSystemsAreChecked) {
  const auto sourceWith = [](std::string_view attribute) {
    return fmt::format("struct S {{ object o; }} class N {{ {} [DllImport(\"x\")] static extern void f({} s); }}",
                       attribute, GetParam().second);
  };
  const Diagnostic finding = onlyFindingOf(sourceWith(""));
  EXPECT_EQ(finding.code, Code::WindowsOnly);
  EXPECT_THAT(finding.platforms, ElementsAre(testing::Field(&Platform::target, Target::LinuxX64)));
  EXPECT_THAT(idsOf(sourceWith("[SupportedOSPlatform(\"windows\")]")), IsEmpty());
  EXPECT_THAT(idsOf("[assembly: SupportedOSPlatform(\"windows\")]" + sourceWith("")), IsEmpty());
  EXPECT_THAT(idsOf(sourceWith(""), {.targets = {"win-x64"}}), IsEmpty());
  EXPECT_THAT(idsOf(sourceWith(""), {.targets = {"linux-x64"}}), ElementsAre("CL2001"));
}

TEST_F(CallFindings, FoldManyWindowsOnlyTypesIntoOneWarning) {
  std::string source;
  for (int i = 0; i < 9; ++i)
    source += fmt::format("struct S{} {{ [MarshalAs(UnmanagedType.VariantBool)] bool b; }}", i);
  EXPECT_THAT(onlyFindingOf(source).message, HasSubstr("like 8 other types"));
}

TEST_F(CallFindings, BlameTheInnermostFieldThatAPointerLeavesUnconverted) {
  const std::string types =
      "struct In { int i; bool on, too; } struct Late { char c; } struct S { int a; In b; Late c; }";
  const Diagnostic finding = onlyFindingOf(types + importing("void f(S* s)"));
  EXPECT_THAT(finding.message, HasSubstr("b.on has another size when marshaled"));
}

TEST_F(CallFindings, AreNoneForCorrectCode) {
  const std::string source = R"(
    struct Ordinary { bool a; string b; char c; object d; int[] e; }
    [StructLayout(LayoutKind.Sequential)] struct Info { int size; [MarshalAs(UnmanagedType.LPStr)] string name; }
    [StructLayout(LayoutKind.Explicit)] struct Halves {
      [FieldOffset(0)] IntPtr all; [FieldOffset(0)] int low; [FieldOffset(4)] int high; }
    [StructLayout(LayoutKind.Explicit, Size = 1)] struct Flag { [FieldOffset(0)] bool on; }
    class Node { Node next; byte a; long b;
    #if TRACING
      int hits;
    #endif
    })";
  EXPECT_THAT(idsOf(source, {.targets = {"all"}, .runtimes = {"net8.0", "net10.0"}}), IsEmpty());
}

TEST_F(CallFindings, SayThatASizeDoesNotPadAClass) {
  constexpr std::string_view kPadded =
      "[StructLayout(LayoutKind.Explicit, Size = 128)] {} Padded {{ [FieldOffset(64)] long value; }}";
  EXPECT_THAT(onlyFindingOf(fmt::format(kPadded, "class")).message,
              HasSubstr("Size = 128 is ignored in managed memory, where it holds 72"));
  EXPECT_THAT(idsOf(fmt::format(kPadded, "struct")), IsEmpty());
}

struct WidthCase {
  std::string name;
  std::string beforeStruct;
  std::string field;
  bool isReported;
};

class StatedWidths : public CallFindings, public testing::WithParamInterface<WidthCase> {};

INSTANTIATE_TEST_SUITE_P(
    Fields, StatedWidths,
    testing::ValuesIn(std::vector<WidthCase>{
        {"Char", "", "char c;", true},
        {"AnsiChar", "[StructLayout(LayoutKind.Sequential, CharSet = CharSet.Ansi)]", "char c;", false},
        {"AnsiBuffer", "[StructLayout(LayoutKind.Sequential, CharSet = CharSet.Ansi)]", "fixed char c[4];", true},
        {"UnicodeBuffer", "[StructLayout(LayoutKind.Sequential, CharSet = CharSet.Unicode)]", "fixed char c[4];",
         false},
        {"BoolArray", "", "[MarshalAs(UnmanagedType.ByValArray, SizeConst = 2)] bool[] b;", true},
        {"NoMarshaler", std::string(kNoMarshaler), "bool b;", false},
        {"CharSetInAComment", "// TODO: decide on a CharSet\n", "char c;", true},
        {"CharSetInAString", "[Obsolete(\"no CharSet\")]", "char c;", true},
        {"CharSetThatIsTurnedOff", "[StructLayout(0\n#if false\n, CharSet = CharSet.Ansi\n#endif\n)]", "char c;", true},
        {"CharSetBeforeABrace", "[StructLayout(0, CharSet = CharSet.Ansi), Obsolete(\"{}\")]", "char c;", false},
        {"CharSetOnAnotherPart", "partial struct S { } [StructLayout(0, CharSet = CharSet.Ansi)] partial", "char c;",
         false},
    }),
    test::CaseName());

TEST_P(StatedWidths, AreAskedFor) {
  const WidthCase& each = GetParam();
  const std::string source =
      fmt::format("{} struct S {{ {} }} {}", each.beforeStruct, each.field, importing("void f(S s)"));
  EXPECT_EQ(idsOf(source), each.isReported ? Ids{"CL2106"} : Ids{});
}

}  // namespace
}  // namespace clrlayout::check
