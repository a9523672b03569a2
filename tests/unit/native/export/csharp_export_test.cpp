// C# from headers. Each case also runs `crosscheck` on what was written, which holds it to Clang on every target.
#include "layout/native/export/cs/csharp_export.h"

#include "layout/native/export/cs/write/documentation.h"
#include "layout/support/text.h"
#include "tests/support/case_names.h"
#include "tests/unit/native/clang_test.h"

namespace clrlayout::native {
namespace {

using testing::HasSubstr;

/// Puts the text on one line, with single spaces and without documentation, as the cases are written.
std::string codeOnOneLine(std::string_view text) {
  std::string code;
  for (const std::string_view line : split(text, "\n")) {
    if (!line.starts_with("///")) code += std::string(line) + ' ';
  }
  return code;
}

class CSharpExportTest : public ClangTest {
 protected:
  CSharpExportTest() { request.targets = {"win-x86", "win-x64", "linux-x64", "linux-arm"}; }

  ExportedCSharp exportHeader(std::string_view header, std::string_view nameSpace = "N") const {
    return exportCSharp(request, {.headers = {writeFile(headerName, header)}}, nameSpace);
  }

  CrosscheckResult crosscheckOf(const std::string& text) {
    Request same{.targets = request.targets, .runtimes = request.runtimes};
    return crosscheck(exported_.emplace_back(text).snapshot(same),
                      {.headers = {(folder / headerName).generic_string()}});
  }

 private:
  std::deque<test::TestInputs> exported_;
};

struct CSharpExportCase {
  std::string name;
  std::string header;
  /// One that starts with `!` must not be there.
  std::vector<std::string> parts;
  std::vector<std::string> rules;
  std::string runtime = "net10.0";
  /// These replace the usual ones.
  std::vector<std::string> targets;
};

class CSharpExportCaseTest : public CSharpExportTest, public testing::WithParamInterface<CSharpExportCase> {};

TEST_P(CSharpExportCaseTest, WritesWhatCrosscheckAccepts) {
  request.runtimes = {GetParam().runtime};
  if (!GetParam().targets.empty()) request.targets = GetParam().targets;
  const ExportedCSharp exported = exportHeader(GetParam().header);
  const std::string code = codeOnOneLine(exported.text);
  for (const std::string& part : GetParam().parts) {
    if (part.starts_with('!')) {
      EXPECT_THAT(code, testing::Not(HasSubstr(part.substr(1))));
    } else {
      EXPECT_THAT(code, HasSubstr(part));
    }
  }
  EXPECT_EQ(test::idsOf(exported.diagnostics), GetParam().rules);
  const CrosscheckResult result = crosscheckOf(exported.text);
  EXPECT_FALSE(result.fails()) << exported.text;
}

std::vector<CSharpExportCase> exportedFieldCases() {
  return {
      {"Numbers",
       "struct s { long a; __SIZE_TYPE__ b; long long c; _Bool d; char e; signed char f[2]; };",
       {"{ public CLong a; public nuint b; public long c; public byte d; public byte e;", "private sbyte _element;"}},
      {"LongWithoutCLong",
       "struct s { long a; };",
       {"public int a;", "public IntPtr a;", "!CLong"},
       {"CL3103"},
       "mono"},
      {"Pointers",
       "struct h; struct s { struct s *next; const char **names; struct h *handle; void *any; };",
       {"public struct h { }", "public s* next; public byte** names; public h* handle; public void* any;"}},
      {"Callbacks",
       "#ifdef _WIN32\n#define API __stdcall\n#else\n#define API\n#endif\n"
       "struct s { int (API *a)(long, struct s *); void (*b)(void); int (*c)(int, ...); };",
       {"unmanaged[Stdcall]<CLong, s*, int> a;", "unmanaged[Cdecl]<void> b;", "public void* c;"},
       {"CL3101"}},
      {"CallbackAsDelegate",
       "typedef int (*f)(int count); struct s { f a; };",
       {"public IntPtr a;", "(CallingConvention.Cdecl)] public delegate int a_Delegate(int count);"},
       {},
       "mono"},
      {"InlineArrays",
       "struct s { float m[2][3]; char *p[2]; };",
       {"[InlineArray(3)] public struct m_Row { private float",
        "[InlineArray(2)] public struct m_Array { private m_Row",
        "private byte* _e0, _e1; public ref byte* this[int index]"}},
      {"ArraysWithoutInlineArray",
       "struct p { int x; }; struct s { short v[4]; struct p many[130]; };",
       {"public fixed short v[4];", "private many_Blocks _blocks; private p _e128, _e129;", "!InlineArray"},
       {},
       "net7.0"},
      {"ArraysOfOneWord",
       "struct s { __INTPTR_TYPE__ a[1]; long b[1]; };",
       {"public ref nint this", "public ref CLong this"},
       {},
       "net6.0"},
      {"LongDoubles",
       "struct s { long double a[2]; };",
       {"public fixed byte a[32];", "public fixed double a[2];"},
       {"CL3101", "CL3103", "CL3101"},
       "net6.0"},
      {"FlexibleArrays",
       "struct a { int n; void *items[]; }; struct b { void *p; char c; short tail[]; };",
       {"private nuint _align;", "return (void**)(self + 1);", "(byte*)self + (sizeof(void*) == 4 ? 6 : 10)"}},
      {"FlexibleArraysOfTheKernel",
       "struct s { int n; union { int one; struct { struct { } __empty_all; int all[]; }; }; };",
       {"public int* all", "!__empty_all"},
       {},
       "net10.0",
       {"linux-x64", "linux-arm"}},
      {"OpaqueEnum",
       "enum kind : short; struct s { enum kind k; };",
       {"public enum kind : short { }", "public kind k;"}},
      {"PointersToMembers",
       "namespace n { struct a { int x; }; struct s { int a::*field; void (a::*method)(); }; }",
       {"public ulong field;", "!Int128"},
       {"CL3101", "CL3101"},
       "net10.0",
       {"linux-x64"}},
      {"BitFields",
       "enum e { A, B }; struct s { unsigned a : 3; int b : 5; enum e c : 2; };",
       {"private uint _bits; public uint a { readonly get => _bits & 0x7u;",
        "get => unchecked((int)(((_bits >> 3) & 0x1Fu) << 27) >> 27);",
        "set => _bits = unchecked((_bits & ~0x300u) | (((uint)value & 0x3u) << 8));"}},
      {"BitFieldBeforeAFlexibleArray",
       "#pragma pack(1)\nstruct s { char a : 2; short b : 9; char tail[]; };",
       {"private ushort _bits"},
       {"CL3103"}},
      {"BitFieldsInAUnion",
       "union u { unsigned char a : 5; short b : 9; int c[7]; };",
       {"[FieldOffset(0)] private ushort _bits;"}},
      {"LongBitFieldInAUnion",
       "union u { double d; unsigned a : 32; long b : 32; };",
       {"[FieldOffset(0)] private uint _bits;"}},
      {"BitFieldInLong", "struct s { unsigned long a : 3; };", {"private CULong _bits; public uint a"}},
      {"BitFieldBesideAField",
       "struct s { char c; unsigned a : 20; };",
       {"public byte c; private uint _bits;", "[FieldOffset(1)] private byte _bits1; [FieldOffset(2)] private ushort"},
       {"CL3103"}},
  };
}

std::vector<CSharpExportCase> exportedLayoutCases() {
  return {
      {"Packed", "#pragma pack(2)\nstruct s { char c; void *p; };", {"(LayoutKind.Sequential, Pack = 2)"}},
      {"TailPadding", "struct s { int n; int : 32; };", {"(LayoutKind.Sequential, Size = 8)"}},
      {"Padding", "struct s { void *p; int : 32; int n; };", {"private fixed byte _pad[4]; public int n;"}},
      {"AnonymousAsFields",
       "struct s { int k; union { int i; float f; }; };",
       {"[FieldOffset(4)] public int i; [FieldOffset(4)] public float f;"}},
      {"AnonymousAsProperties",
       "struct s { void *p; union { int i; float f; }; };",
       {"public Anonymous_Union Anonymous; [UnscopedRef] public ref int i => ref Anonymous.i;"}},
      {"AnonymousWithoutUnscopedRef",
       "struct s { void *p; union { int i; float f; }; };",
       {"public ref int i { get { fixed (int* at = &Anonymous.i) return ref *at; } }"},
       {},
       "net6.0"},
      {"OverAligned",
       "struct v { int x; } __attribute__((aligned(16))); struct s { char c; struct v a; };",
       {"Size = 16)] public struct v", "[FieldOffset(16)] public v a;"},
       {"CL3101", "CL3101"}},
      {"AlignerOverOtherFields",
       "struct s { short a; char b[10]; } __attribute__((aligned(8)));",
       {"[FieldOffset(0)] private ulong _align;"}},
      {"SizeOfAUnionOnMono",
       "union u { int a; short b; long long : 64; }; struct s { char c; union u in; };",
       {"(LayoutKind.Explicit, Pack = 8, Size = 8)"},
       {"CL3103"},
       "mono"},
      {"SplitWithItsHolder",
       "struct w { __WCHAR_TYPE__ c; }; struct holds { struct w a; }; struct points { struct w *p; };",
       {"namespace N.OnWindows { // clrlayout-targets: win-x86, win-x64 [SupportedOSPlatform(\"windows\")]",
        "`holds` is declared in OnWindows and OnLinux", "public void* p;"},
       {"CL3103"}},
      {"SplitByWidth",
       "struct s { char room[sizeof(void *)]; }; enum e { WORD = sizeof(void *) };",
       {"// clrlayout-targets: win-x86, linux-arm", "WORD = 4", "WORD = 8", "!SupportedOSPlatform"},
       {"CL3103", "CL3103"}},
      {"Enums",
       "typedef enum { LOW = -1 } sign_t; enum top { TOP = 0x80000000 }; enum { LIMIT = 3 };"
       "struct s { sign_t a; enum top b; };",
       {"enum sign_t { LOW = -1, }", "enum top : uint { TOP = 0x80000000, }", "public const int LIMIT = 3;"}},
      {"ConstantThatIsAMacroElsewhere",
       "#ifdef _WIN32\n#define MODE 2\n#else\nenum { MODE = 1 };\n#endif\n",
       {"namespace N.OnLinux {", "public const uint MODE = 1;"}},
      {"Names",
       "struct CLong { int CLong, event, Equals; long n; }; struct a { int x; }; typedef struct b { int y; } record;"
       "struct c { int z; }; typedef struct c c_t;",
       {"public int CLong_; public int @event; public new int Equals;",
        "global::System.Runtime.InteropServices.CLong n", "struct @record", "struct c_t"}},
      {"GeneratedNamesGiveWay",
       "struct in { int bits; }; struct s { struct in pad; unsigned a : 1; };",
       {"private uint _bits2;"}},
      {"Classes",
       "namespace g { struct shape { virtual ~shape(); }; struct base { int a; }; struct p : base { shape *s; }; }",
       {"public unsafe struct p { public int a; public void* s; }", "!struct shape"},
       {"CL3102"}},
  };
}

INSTANTIATE_TEST_SUITE_P(Fields, CSharpExportCaseTest, testing::ValuesIn(exportedFieldCases()), test::CaseName());
INSTANTIATE_TEST_SUITE_P(Layouts, CSharpExportCaseTest, testing::ValuesIn(exportedLayoutCases()), test::CaseName());

TEST_F(CSharpExportTest, TakesOnlyTheNamedTypeAndWhatItHolds) {
  request.types = {"outer"};
  const std::string text =
      exportHeader("struct held { int a; }; struct far { int b; }; struct outer { struct held h; struct far *f; };")
          .text;
  EXPECT_THAT(text, HasSubstr("struct held"));
  EXPECT_THAT(text, testing::Not(HasSubstr("public struct far")));
  request.types = {"outr"};
  EXPECT_THAT([&] { exportHeader("struct outer { int a; };"); },
              testing::ThrowsMessage<InputError>(HasSubstr("did you mean 'outer'")));
}

TEST_F(CSharpExportTest, TakesTheHeadersBesideTheNamedOneButNoOthers) {
  headerName = "lib/all.h";
  writeFile("lib/part.h", "struct part { int a; };");
  writeFile("other/other.h", "struct other { int a; };");
  const std::string text = exportHeader("#include <time.h>\n#include \"part.h\"\n#include \"../other/other.h\"\n").text;
  EXPECT_THAT(text, HasSubstr("struct part"));
  EXPECT_THAT(text, testing::Not(testing::AnyOf(HasSubstr("struct other"), HasSubstr("struct tm"))));
}

TEST_F(CSharpExportTest, ReadsANamedKernelHeaderFromTheDisk) {
  const std::string path = "/usr/include/linux/videodev2.h";
  if (!io::disk().isFile(path)) GTEST_SKIP() << path << " is not installed";
  request.targets = {"linux-x64", "linux-arm"};
  request.types = {"v4l2_plane"};
  // The facts have no comments.
  EXPECT_THAT(exportCSharp(request, {.headers = {path}}, "").text, HasSubstr("plane info for multi-planar buffers"));
  // This one points to a struct of <linux/v4l2-controls.h>.
  request.types = {};
  EXPECT_THAT(exportCSharp(request, {.headers = {path}}, "").text, HasSubstr("v4l2_ctrl_h264_sps* p_h264_sps;"));
}

TEST_F(CSharpExportTest, TakesAllThatANamedSystemHeaderShows) {
  // The smallest header that shows `struct stat` is <fcntl.h>.
  request.targets = {"linux-x64"};
  EXPECT_THAT(exportCSharp(request, {.headers = {"sys/stat.h"}}, "").text, HasSubstr("\npublic struct stat\n"));
  const std::string text = exportCSharp(request, {.headers = {"netinet/in.h"}}, "").text;
  EXPECT_LT(text.find("struct sockaddr_in6"), text.find("struct timeval"));
}

TEST_F(CSharpExportTest, TakesThePartsOfANamedSystemHeader) {
  writeFile("root/bits/part.h", "struct part { int a; };");
  writeFile("root/other.h", "struct other { int a; };");
  writeFile("root/whole.h", "#include <bits/part.h>\n#include <other.h>\ntypedef int whole_t;");
  CrosscheckOptions options{.headers = {"whole.h"}};
  options.clangArguments = {"-isystem", (folder / "root").generic_string()};
  EXPECT_THAT(exportCSharp(request, options, "").text,
              testing::AllOf(HasSubstr("struct part"), testing::Not(HasSubstr("struct other"))));
}

TEST_F(CSharpExportTest, CountsTheSplitsAfterTheFirstFew) {
  std::string header;
  for (const char name : std::string_view("abcdefgh"))
    header += std::string("struct ") + name + " { __WCHAR_TYPE__ x; };\n";
  const ExportedCSharp exported = exportHeader(header);
  ASSERT_EQ(exported.diagnostics.size(), 5U);
  EXPECT_THAT(exported.diagnostics.back().message, HasSubstr("3 more types are split"));
  EXPECT_THAT(exported.text, HasSubstr("`h` is declared in"));
}

TEST_F(CSharpExportTest, ATagGivesWayToATypedef) {
  EXPECT_THAT(
      codeOnOneLine(exportHeader("struct a { int tag; }; typedef struct b { int alias; } a;").text),
      testing::AllOf(HasSubstr("struct a_struct { public int tag;"), HasSubstr("struct a { public int alias;")));
}

TEST_F(CSharpExportTest, LeavesOutWhatFailsTheCheck) {
  const ExportedCSharp exported = exportHeader("struct huge { char a[200000000]; int b; }; struct fine { int c; };");
  EXPECT_THAT(test::idsOf(exported.diagnostics), testing::ElementsAre("CL3104"));
  EXPECT_THAT(exported.text, testing::AllOf(HasSubstr("struct fine"), testing::Not(HasSubstr("struct huge"))));
}

TEST_F(CSharpExportTest, FindsTheCommentsThatAreAboutADeclaration) {
  const std::string text =
      exportHeader("/* Licence */\n\nstruct s {\r\n  // Before\n  int a;\n  int b; /* After */\n  int c;\n};").text;
  EXPECT_THAT(text, HasSubstr("<summary>Before</summary>\n        public int a;"));
  EXPECT_THAT(text, HasSubstr("<summary>After</summary>\n        public int b;\n\n        public int c;"));
  EXPECT_THAT(text, testing::Not(HasSubstr("Licence")));
}

TEST_F(CSharpExportTest, RefusesANamespaceThatIsNone) {
  for (const std::string_view name : {"a b", "a..b", "1a", "a.", "a{}"})
    EXPECT_THROW(exportHeader("struct s { int a; };", name), InputError) << name;
}

TEST_F(CSharpExportTest, AMisspeltTargetInTheCommentIsAnError) {
  writeFile(headerName, "struct s { int a; };");
  EXPECT_THROW(crosscheckOf("// clrlayout-targets: win-x68\nstruct s { long a; }"), InputError);
  EXPECT_THAT(
      verdictsOf(crosscheckOf("// clrlayout-targets: win-x86\r\n[System.Serializable]\r\nstruct s { long a; }")),
      testing::ElementsAre("s, s: mismatch"));
}

TEST(DocumentationTest, TurnsDoxygenIntoXml) {
  EXPECT_THAT(cs::Documentation("/** \\ingroup g\n * \\brief Is \\c a < b && `c`?\n *\n * \\sa d */").lines(),
              testing::ElementsAre("/// <summary>Is <c>a</c> &lt; b &amp;&amp; <c>c</c>?</summary>",
                                   "/// <remarks>See also: d</remarks>"));
}

TEST(DocumentationTest, GivesTheKernelsDescriptionsToTheMembers) {
  const cs::Documentation whole("/**\n * struct s - a thing\n * @code:\tthe first\n */");
  EXPECT_THAT(whole.lines(), testing::ElementsAre("/// <summary>a thing</summary>"));
  EXPECT_THAT(whole.ofMember("code", "").lines(), testing::ElementsAre("/// <summary>the first</summary>"));
}

TEST(DocumentationTest, ReadsFreeTypeAndGtkDoc) {
  for (const std::string_view comment : {"/****\n *\n * @struct:\n *   S\n *\n * @description:\n *   A thing.\n *\n * "
                                         "@fields:\n *   a ::\n *     First.\n */",
                                         "/**\n * S:\n * @a: First.\n *\n * A thing.\n */"}) {
    const cs::Documentation whole(comment);
    EXPECT_THAT(whole.lines(), testing::ElementsAre("/// <summary>A thing.</summary>"));
    EXPECT_THAT(whole.ofMember("a", "").lines(), testing::ElementsAre("/// <summary>First.</summary>"));
  }
}

TEST(DocumentationTest, SpellsOutACommandWithinALine) {
  EXPECT_THAT(cs::Documentation("/**< Muted. \\since 1.0 */").lines(),
              testing::ElementsAre("/// <summary>Muted. Since: 1.0</summary>"));
}

TEST(DocumentationTest, KeepsTextInsideTheComment) {
  // C# ends a line at U+2028 and U+0085 too.
  EXPECT_THAT(cs::Documentation("/* </summary>\xE2\x80\xA8x\xC2\x85y \xFF */").lines(),
              testing::ElementsAre("/// <summary>&lt;/summary&gt;\\u2028x\\u0085y \xEF\xBF\xBD</summary>"));
}

}  // namespace
}  // namespace clrlayout::native
