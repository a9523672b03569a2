// What a signature draws against its C function: the grade on each target, the words, and the fix.
#include <fmt/core.h>

#include <map>

#include "tests/support/case_names.h"
#include "tests/unit/native/clang_test.h"

namespace clrlayout::native {
namespace {

/// Gives one letter for each target, in the order of kUsualTargets and in groups by system: "Ew. ... ..". A dot is a
/// plain match, `w` a warning, `E` an error, `s` a skipped function and `-` one that was not compared.
std::string gradesOf(const CrosscheckResult& result, std::string_view name) {
  std::string grades(kUsualTargets.size(), '-');
  for (const CallComparison& each : result.functions) {
    if (each.fullName() != name) continue;
    char grade = each.differences.empty() ? '.' : 'w';
    if (each.verdict != Verdict::Match) grade = each.verdict == Verdict::Mismatch ? 'E' : 's';
    grades.at(static_cast<std::size_t>(each.platform.target)) = grade;
  }
  return grades.insert(6, " ").insert(3, " ");
}

constexpr std::string_view kRight = "... ... ..";
constexpr std::string_view kWrong = "EEE EEE EE";
constexpr std::string_view kGraceful = "www www ww";
constexpr std::string_view kSkipped = "sss sss ss";
constexpr std::string_view kWrongOn64Bits = ".EE E.E EE";

/// In both declarations, `@` stands for the function's name. Without an attribute, the C# is a cdecl DllImport.
struct SignatureCase {
  std::string name;
  std::string csharp;
  std::string c;
  std::string_view grades;
  /// The fix for the last target that has a difference. It is not checked if it is absent.
  std::optional<std::string> fix;
};

constexpr std::string_view kSharedCSharp = R"(
  using System.Text; using Microsoft.Win32.SafeHandles;
  struct Point { public int X, Y; }
  struct Big { public long A, B, C; }
  struct Wrong { public int X; public short Y, Z, W; }
  struct Handle { IntPtr value; }
  struct Id { long value; }
  struct Rgba { public byte R, G, B, A; }
  struct Tiny { sbyte value; }
  struct Named { public string Name; public long Id; }
  struct Owner { public int Id; public Named Who; }
  struct Opaque { }
  struct Derived { public Point Base; public int More; }
  [StructLayout(LayoutKind.Sequential)] class Box { public int X, Y; }
  enum Mode { A }
  enum Small : byte { A }
  [UnmanagedFunctionPointer(CallingConvention.Cdecl)] delegate int Visit(IntPtr item, int depth);
  [UnmanagedFunctionPointer(CallingConvention.Cdecl)] delegate void Log(string text);
  [UnmanagedFunctionPointer(CallingConvention.Cdecl)] delegate void Walk(Visit visit);
  [UnmanagedFunctionPointer(CallingConvention.Cdecl)] delegate void Take(SafeFileHandle file);
  delegate int Unmarked(IntPtr item, int depth);
)";

constexpr std::string_view kSharedC = R"(
  #include <stdarg.h>
  #include <stdbool.h>
  #include <stddef.h>
  #include <stdint.h>
  #ifdef _M_IX86
  #define STDCALL __stdcall
  #else
  #define STDCALL
  #endif
  typedef struct point { int x, y; } point;
  typedef struct big { int64_t a, b, c; } big;
  typedef struct derived { point base; int more; } derived;
  typedef struct id { int64_t value; } id;
  typedef struct wrong { int x, y; } wrong;
  typedef struct named { const char *name; int64_t id; } named;
  typedef struct owner { int id; named who; } owner;
  typedef struct opaque opaque;
  typedef struct variant { int64_t tag; void *a, *b; } variant;
  typedef struct vec { float x, y, z; } vec;
  typedef enum { MODE_A } mode;
  typedef int (*visit)(void *item, int depth);
)";

std::vector<SignatureCase> rightCases() {
  return {
      {"IntPtrForAnyPointer", "IntPtr @(IntPtr a, nint b, void* c)", "char **@(point *, visit, int **)", kRight},
      {"EnumsAndSigns", "Mode @(Mode a, uint b, sbyte c)", "int @(mode, int, unsigned char)", kRight},
      {"CLongForLong", "CLong @(CULong a, out CLong b)", "long @(unsigned long, long *)", kRight},
      {"Booleans", "bool @([MarshalAs(UnmanagedType.U1)] bool a, bool* b, bool[] c)", "int @(bool, bool *, int *)",
       kRight},
      {"Buffers", "void @(byte[] a, ref byte b, float[] c, byte* d)", "void @(void *, char *, float *, point *)",
       kRight},
      {"FirstElements", "void @(ref float a, int[] b, ref Point c)", "void @(vec *, point *, int *)", kRight},
      {"NumbersAsBytesBeforeASize", "void @(float[] a, nuint n)", "void @(const uint8_t *, size_t)", kRight},
      {"Handles", "Handle @(SafeFileHandle a, HandleRef b, out Handle c, Opaque* d)",
       "opaque *@(void *, opaque *, opaque **, opaque *)", kRight},
      {"Structs", "Big @(Point a, in Big b, Point[] c, Box d)", "big @(point, const big *, point *, point *)", kRight},
      {"StructsForNumbers", "long @(Rgba a)", "point @(uint32_t)", "... .E. .."},
      {"StructForItsFirstMember", "void @(ref Derived a)", "void @(point *)", kRight},
      {"Text", "void @(string a, StringBuilder b, string[] c, [MarshalAs(UnmanagedType.LPWStr)] string d)",
       "void @(const char *, char *, const char **, const uint16_t *)", kRight},
      {"TextInStructsThatCReads", "void @(Named a, ref Owner b)", "void @(named, owner *)", kRight},
      {"TextForTheCallerToFree", "string @(out string a)", "char *@(char **)", kRight},
      {"ConvertedValues", "void @(DateTime a, [MarshalAs(UnmanagedType.Currency)] decimal b)",
       "void @(double, int64_t)", kRight},
      {"GuidWithLPStruct", "void @([MarshalAs(UnmanagedType.LPStruct)] Guid a)", "void @(const void *)", kRight},
      {"PointerForUintptr", "void @(ref Point a, ref nint b)", "void @(uintptr_t, intptr_t)", kRight},
      {"IntPtrForVaList", "void @(IntPtr a)", "void @(va_list)", kRight},
      {"WithoutPreserveSig", R"([DllImport("x", CallingConvention = CallingConvention.Cdecl, PreserveSig = false)]
       static extern long @(int a))",
       "int32_t @(int, int64_t *)", kRight},
      {"Generated", R"([LibraryImport("x", StringMarshalling = StringMarshalling.Utf16)]
       private static partial void @(string a, Span<int> b, [MarshalAs(UnmanagedType.U1)] out bool c, char d))",
       "void STDCALL @(const uint16_t *, int *, bool *, uint16_t)", kRight},
      {"NoArgumentsToRemove", R"([DllImport("x")] static extern int @())", "int @(void)", kRight},
      {"Callbacks", "Visit @(Visit a, Log b, delegate* unmanaged[Cdecl]<void*, int, int> c, Walk d)",
       "visit @(visit, void (*)(const char *), visit, void (*)(visit))", kRight},
  };
}

std::vector<SignatureCase> valueCases() {
  return {
      {"OneTooMany", "void @(int a, int b)", "void @(int count)", kWrong,
       "declare the parameters that C has: (int count)"},
      {"OneTooManyByItsName", "void @(int a, int count)", "void @(int count)", kWrong, "remove parameter a"},
      {"ShortForInt", "void @(short a)", "void @(int)", kGraceful, "declare it as int"},
      {"IntForSize", "void @(int a)", "void @(size_t)", ".ww w.w ww", "declare it as nuint"},
      {"IntForSizeOnTheStack", "void @(nint a, nint b, nint c, nint d, int e)",
       "void @(void *, void *, void *, void *, size_t)", ".Ew w.w ww"},
      {"IntForLong", "void @(int a)", "void @(long)", "... E.E EE", "declare it as CLong"},
      {"LongBeforeAnother", "void @(long a, int b)", "void @(int, int)", "Eww wEw ww", "declare it as int"},
      {"IntForPointer", "void @(int a)", "void @(void *)", kWrongOn64Bits, "declare it as nint"},
      {"FloatForDouble", "void @(float a)", "void @(double)", kWrong, "declare it as double"},
      {"IntForFloat", "void @(int a)", "void @(float)", kWrong, "declare it as float"},
      {"BoolArgument", "void @(bool a)", "void @(bool)", kGraceful, "mark it [MarshalAs(UnmanagedType.U1)]"},
      {"BoolResult", "bool @()", "bool @(void)", "EEE EwE ww", "mark it [return: MarshalAs(UnmanagedType.U1)]"},
      {"TruncatedResult", "int @()", "int64_t @(void)", kWrong, "declare it as long"},
      {"IgnoredResult", "void @()", "int @(void)", kGraceful, "declare it as int"},
      {"IgnoredDouble", "void @()", "double @(void)", "Eww www ww"},
      {"IgnoredLargeStruct", "void @()", "big @(void)", kWrong, "declare it as Big"},
      {"InventedResult", "int @()", "void @(void)", kWrong, "declare it as void"},
      {"AnsiCharForWide", "void @(char a)", "void @(wchar_t)", kWrong},
      {"AnsiCharForUtf16", "void @(char a)", "void @(uint16_t)", kWrong, "mark it [MarshalAs(UnmanagedType.U2)]"},
      {"FloatResultForDouble", "float @()", "double @(void)", "wEE EEE EE", "declare it as double"},
      {"WrappedByteOnTheStack", "void @(int a, int b, int c, int d, Tiny e)", "void @(int, int, int, int, int8_t)",
       "... .E. ..", "declare it as sbyte"},
      {"NarrowResultForASmallEnum", "Small @()", "mode @(void)", kGraceful},
      {"NarrowResultForALargeEnum", "Small @()", "enum { LARGE = 256 } @(void)", kWrong},
      {"WrongStruct", "void @(ref Wrong a)", "void @(wrong *)", kWrong, ""},
      {"DefaultConvention", R"([DllImport("x")] static extern int @(int a))", "int @(int)", "E.. ... ..",
       "set CallingConvention = CallingConvention.Cdecl in the DllImport"},
      {"NoHResult", R"([DllImport("x", CallingConvention = CallingConvention.Cdecl, PreserveSig = false)]
       static extern void @())",
       "void @(void)", kWrong},
  };
}

std::vector<SignatureCase> pointerCases() {
  return {
      {"NarrowOut", "void @(out int a)", "void @(size_t *)", kWrongOn64Bits, "declare it as out nuint"},
      {"WideElements", "void @(long[] a)", "void @(const int *)", kWrong, "declare it as int[]"},
      {"WideConstant", "void @(in long a)", "void @(const int *)", kGraceful, "declare it as in int"},
      {"BytesForSamples", "void @(byte[] a)", "void @(short *)", kGraceful},
      {"NumberForAByte", "void @(out int a, int n)", "void @(uint8_t *data, int n)", kWrong},
      {"NumberAsBytesBeforeTheNameOfALength", "void @(out int a, int n)", "void @(uint8_t *data, int size)", kGraceful},
      {"NumberAsBytesBeforeASize", "void @(out int a, nuint n)", "void @(uint8_t *, size_t)", kGraceful},
      {"RefArrayForABuffer", "void @(ref byte[] a, nuint n)", "void @(uint8_t *data, size_t size)", kWrong},
      {"RefStringForABuffer", "void @(ref string a, int n)", "void @(char *text, int length)", kWrong},
      {"VariantForAConstPointer", "void @(object a)", "void @(const variant *)", "Eww EEE EE"},
      {"VariantForAPointerThatIsWritten", "void @(object a)", "void @(variant *)", kWrong},
      {"OutIntForStruct", "void @(out int a)", "void @(point *)", kWrong},
      {"MissingRef", "void @(long a)", "void @(int64_t *)", kWrong, "declare it as ref long"},
      {"MissingRefOfAWrapper", "void @(Id a)", "void @(id *)", kWrong, "declare it as ref Id"},
      {"MissingRefOfACLong", "void @(CLong a)", "void @(long *)", kWrong, "declare it as ref CLong"},
      {"CopyForAPointerThatIsWritten", "void @(Big a)", "void @(big *)", kWrong, "declare it as ref Big"},
      {"CopyForAConstPointer", "void @(Big a)", "void @(const big *)", "Eww EEw Ew", "declare it as in Big"},
      {"StructForOtherNumbers", "void @(ref Point a)", "void @(float *)", kWrong},
      {"NeedlessRef", "void @(ref nuint a)", "void @(size_t)", kWrong, "declare it as nuint"},
      {"HandleByRef", "void @(ref IntPtr a)", "void @(opaque *)", kWrong, "declare it as nint"},
      {"ClassByRef", "void @(ref Box a)", "void @(point *)", kWrong},
      {"StructForTwoPointers", "void @(out Point a)", "void @(point **)", kWrong},
      {"RefForLargeStruct", "void @(in Big a)", "void @(big)", "Eww EEw Ew", "declare it as Big"},
      {"AnsiForWide", "void @(string a)", "void @(const uint16_t *)", kWrong,
       "mark it [MarshalAs(UnmanagedType.LPWStr)]"},
      {"Utf16ForWchar", "void @([MarshalAs(UnmanagedType.LPWStr)] string a)", "void @(const wchar_t *)", "... EEE EE",
       "declare it as nint, and convert the text yourself"},
      {"AutoForChar", R"([DllImport("x", CallingConvention = CallingConvention.Cdecl, CharSet = CharSet.Auto)]
       static extern void @(string a))",
       "void @(const char *)", "EEE ... ..", "mark it [MarshalAs(UnmanagedType.LPStr)]"},
      {"BorrowedOutString", "void @(out string a)", "void @(const char **)", kWrong,
       "declare it as out nint, and read it with Marshal.PtrToStringAnsi"},
      {"BorrowedFieldOfAResult", "Named @()", "named @(void)", kWrong,
       "declare Named.Name as IntPtr, and read it with Marshal.PtrToStringUTF8 or its kin"},
      {"BorrowedFieldOfAnOutStruct", "void @(out Owner a)", "void @(owner *)", kWrong},
      {"BorrowedFieldOfAnOutArray", "void @([Out] Named[] a)", "void @(named *)", kWrong},
      {"BorrowedClass", "Box @()", "const point *@(void)", kWrong},
  };
}

std::vector<SignatureCase> otherCases() {
  return {
      {"VariadicInteger", "void @(string a, int b)", "void @(const char *, ...)", "... ... .E"},
      {"VariadicWithoutExtras", "void @(string a)", "void @(const char *, ...)", kRight},
      {"VariadicDouble", "void @(string a, double b)", "void @(const char *, ...)", ".EE EE. EE"},
      {"VariadicFloat", "void @(string a, float b)", "void @(const char *, ...)", kWrong},
      {"PaddedRegisters", "void @(int a, nint x1, nint x2, nint x3, nint x4, nint x5, nint x6, nint x7, ref int b)",
       "void @(int, ...)", "... ... .s"},
      {"ArgList", "void @(string a, __arglist)", "void @(const char *, ...)", "... EEE EE"},
      {"ArgListWithStdCall", R"([DllImport("x", CallingConvention = CallingConvention.StdCall)]
       static extern void @(int a, __arglist))",
       "void @(int, ...)", kWrong},
      {"ArgListAfterAWideParameter", "void @(long a, __arglist)", "void @(int, ...)", "Eww EEE EE"},
      {"ArgListAfterANarrowParameter", "void @(short a, __arglist)", "void @(int, ...)", "www EEE EE"},
      {"Action", "void @(Action a)", "void @(void (*)(void))", kRight},
      {"ActionForAParameter", "void @(Action a)", "void @(void (*)(int))", kWrong},
      {"CallbackConvention", "void @(Unmarked a)", "void @(visit)", "E.. ... ..",
       "in Unmarked, mark the delegate "
       "[UnmanagedFunctionPointer(CallingConvention.Cdecl)]"},
      {"CallbackTruncates", "void @(delegate* unmanaged[Cdecl]<int, void> a)", "void @(void (*)(size_t))",
       kWrongOn64Bits, "in the function pointer, for parameter #1, declare it as nuint"},
      {"CallbackOfACallback", "void @(Walk a)", "void @(void (*)(int (*)(void *)))", kWrong},
      {"CallbackWithoutAResult", "void @(Log a)", "void @(int (*)(const char *))", kWrong},
      {"ManagedFunctionPointer", "void @(delegate*<void*, int, int> a)", "void @(visit)", kWrong},
      {"CustomMarshaler", R"(void @([MarshalAs(UnmanagedType.CustomMarshaler, MarshalType = "M")] string a))",
       "void @(const char *)", kSkipped},
      {"AnErrorBesideACustomMarshaler",
       R"(void @([MarshalAs(UnmanagedType.CustomMarshaler, MarshalType = "M")] string a, float b))",
       "void @(const char *, int)", kWrong},
      {"RefusedByTheRuntime", "int[] @()", "int *@(void)", kWrong},
      {"RefusedInACallback", "void @(Take a)", "void @(void (*)(void *))", kWrong},
      {"NoPrototype", "void @(int a)", "void @()", kSkipped},
      {"ForOneSystem", R"([System.Runtime.Versioning.SupportedOSPlatform("linux"), DllImport("x")]
       static extern void @(float a))",
       "void @(int)", "--- EEE --"},
  };
}

std::string named(std::string declaration, const std::string& name) {
  return declaration.replace(declaration.find('@'), 1, name);
}

struct SignatureGroup {
  std::string name;
  std::vector<SignatureCase> cases;
};

class SignatureTest : public ClangTest, public testing::WithParamInterface<SignatureGroup> {};

// Each group shares one run, since parsing a header for eight targets takes far longer than comparing.
TEST_P(SignatureTest, IsGradedOnEachTarget) {
  std::string methods;
  std::string header(kSharedC);
  for (const SignatureCase& each : GetParam().cases) {
    const std::string_view attribute =
        each.csharp.starts_with('[')
            ? ""
            : R"([DllImport("x", CallingConvention = CallingConvention.Cdecl)] static extern )";
    methods += fmt::format("{}{};\n", attribute, named(each.csharp, each.name));
    header += named(each.c, each.name) + ";\n";
  }
  request.targets = {"all"};
  const CrosscheckResult& result =
      check(fmt::format("{} unsafe static partial class N {{ {} }}", kSharedCSharp, methods), header);
  std::map<std::string, CallDifference> last;
  for (const CallComparison& each : result.functions) {
    if (!each.differences.empty()) last[each.member] = each.differences.front();
  }
  for (const SignatureCase& each : GetParam().cases) {
    EXPECT_EQ(gradesOf(result, "N." + each.name), each.grades) << each.name << ": " << last[each.name].message;
    EXPECT_EQ(last[each.name].fix, each.fix.value_or(last[each.name].fix)) << each.name;
  }
}

INSTANTIATE_TEST_SUITE_P(Calls, SignatureTest,
                         testing::Values(SignatureGroup{"RightBindings", rightCases()},
                                         SignatureGroup{"Values", valueCases()},
                                         SignatureGroup{"Pointers", pointerCases()},
                                         SignatureGroup{"VariadicsCallbacksAndSkips", otherCases()}),
                         test::CaseName());

class CallsTest : public ClangTest {};

TEST_F(CallsTest, SaysWhatEachSideHasAndWhatGoesWrong) {
  const CrosscheckResult& result =
      check(imports({"void count(out int n)"}), "#include <stddef.h>\nvoid count(size_t *n);");
  ASSERT_EQ(result.functions.size(), 1U);
  ASSERT_EQ(result.functions[0].differences.size(), 1U);
  const CallDifference& difference = result.functions[0].differences[0];
  EXPECT_EQ(difference.parameter, "n");
  EXPECT_EQ(difference.message,
            "parameter n is out int (a pointer to a 4-byte integer), but C has size_t * (a pointer to an 8-byte "
            "integer), so C reads or writes past the end of each value");
  EXPECT_EQ(result.functions[0].nativePlace.line, 2);
}

TEST_F(CallsTest, ComparesCallbacksInFields) {
  const CrosscheckResult& result =
      check("delegate void Done(int status); unsafe struct Hooks { Done done; delegate* unmanaged<int, void> tick; }",
            "struct hooks { void (*done)(int); void (*tick)(double); };");
  EXPECT_EQ(gradesOf(result, "Hooks.done"), "--- .-- --");
  EXPECT_EQ(gradesOf(result, "Hooks.tick"), "--- E-- --");
}

TEST_F(CallsTest, ACallbackInAFieldMayBeForManagedCodeToCall) {
  const CrosscheckResult& result = check("delegate void Close(SafeHandle file); struct Hooks { Close close; }",
                                         "struct hooks { void (*close)(void *); };");
  EXPECT_EQ(gradesOf(result, "Hooks.close"), "--- s-- --");
}

TEST_F(CallsTest, AWrongStructIsReportedOnlyAsAType) {
  const CrosscheckResult& result =
      check("struct S { int a; }" + imports({"void f(ref S s)"}), "struct s { double a; }; void f(struct s *);");
  ASSERT_EQ(gradesOf(result, "N.f"), "--- E-- --");
  EXPECT_TRUE(result.functions[0].differences.at(0).isRepeated);
  EXPECT_EQ(result.discrepancies.size(), 1U);
  EXPECT_FALSE(result.functions[0].isWaived);
}

TEST_F(CallsTest, WaivingAStructWaivesTheFunctionsThatTakeIt) {
  const CrosscheckResult& result = check("struct S { int a; }" + imports({"void f(ref S s)"}),
                                         "struct s { double a; }; void f(struct s *);", {.waivers = {{"S"}}});
  EXPECT_TRUE(result.functions.at(0).isWaived);
  EXPECT_FALSE(result.fails());
}

TEST_F(CallsTest, WithoutTheMarshalerABoolIsOneByte) {
  const CrosscheckResult& result =
      check("[assembly: DisableRuntimeMarshalling]" + imports({"bool f()", "bool g()"}), "_Bool f(void); int g(void);");
  EXPECT_EQ(gradesOf(result, "N.f"), "--- .-- --");
  EXPECT_EQ(gradesOf(result, "N.g"), "--- E-- --");
}

TEST_F(CallsTest, WithoutTheMarshalerItsOptionsAreRefused) {
  const CrosscheckResult& result = check(R"([assembly: DisableRuntimeMarshalling] partial class N {
      [DllImport("x", SetLastError = true)] static extern int f();
      [DllImport("x", PreserveSig = false)] static extern void g();
      [LibraryImport("x", SetLastError = true)] private static partial int h(); })",
                                         "int f(void), g(void), h(void);");
  EXPECT_EQ(gradesOf(result, "N.f"), "--- E-- --");
  EXPECT_EQ(gradesOf(result, "N.g"), "--- E-- --");
  EXPECT_EQ(gradesOf(result, "N.h"), "--- .-- --");
}

TEST_F(CallsTest, ASystemFunctionWithAnotherSymbolIsSkipped) {
  request.targets = {"linux-x64", "linux-arm", "osx-x64", "osx-arm64"};
  const CrosscheckResult& result = check(imports({"long lseek(int a, long b, int c)", "int fstat(int a, IntPtr b)"}),
                                         "#include <sys/stat.h>\n#include <unistd.h>");
  EXPECT_EQ(gradesOf(result, "N.lseek"), "--- .s- ..");
  EXPECT_EQ(gradesOf(result, "N.fstat"), "--- .s- s.");
}

TEST_F(CallsTest, AFrameworkNumberIsJudgedOnlyInItsCall) {
  const CrosscheckResult& result =
      check(imports({"void f(CULong a)", "void g(out CLong a)"}), "void f(unsigned long), g(int *);");
  EXPECT_THAT(verdictsOf(result), testing::IsEmpty());
  EXPECT_EQ(gradesOf(result, "N.f"), "--- .-- --");
  EXPECT_EQ(gradesOf(result, "N.g"), "--- E-- --");
}

TEST_F(CallsTest, NamedTypesNarrowTheImports) {
  request.types = {"A"};
  const CrosscheckResult& result =
      check("struct A { int a; } struct B { int b; }" + imports({"void f(ref A a)", "void g(ref B b)"}),
            "struct a { int a; }; struct b { int b; }; void f(struct a *), g(struct b *);", {.namedTypesOnly = true});
  EXPECT_EQ(gradesOf(result, "N.f"), "--- .-- --");
  EXPECT_EQ(gradesOf(result, "N.g"), "--- --- --");
}

}  // namespace
}  // namespace clrlayout::native
