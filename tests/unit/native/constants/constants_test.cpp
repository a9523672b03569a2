#include <fmt/core.h>

#include "tests/unit/native/clang_test.h"

namespace clrlayout::native {
namespace {

using testing::ElementsAre;
using testing::ElementsAreArray;
using testing::HasSubstr;

/// Spells each comparison as "member=C name: verdict".
std::vector<std::string> constantVerdictsOf(const CrosscheckResult& result) {
  std::vector<std::string> verdicts;
  verdicts.reserve(result.constants.size());
  for (const ConstantComparison& each : result.constants)
    verdicts.push_back(fmt::format("{}={}: {}", each.member, each.nativeName, nameOf(each.verdict)));
  return verdicts;
}

struct ConstantCase {
  std::string name;
  std::string header;
  std::string source;
  std::vector<std::string> verdicts;
  std::vector<TypeMapping> map;
};

class Constants : public ClangTest, public testing::WithParamInterface<ConstantCase> {};

using ConstantPrefixes = ClangTest;

TEST_F(ConstantPrefixes, MayBeTheInitialOrTheSingularOfTheEnum) {
  EXPECT_THAT(constantVerdictsOf(check("enum LuaType { Nil, Number, Table } enum Flags { Read = 1, Exec = 4 }"
                                       "enum Other { Nil, Number, Table } enum Two { Nil, Number }" +
                                           imports({"void lua_open()"}),
                                       "#define LUA_TNIL 0\n#define LUA_TNUMBER 1\n#define LUA_TTABLE 5\n"
                                       "#define LUA_FLAG_READ 1\n#define LUA_FLAG_EXEC 8\nvoid lua_open(void);")),
              ElementsAre("Nil=LUA_TNIL: match", "Number=LUA_TNUMBER: match", "Table=LUA_TTABLE: mismatch",
                          "Read=LUA_FLAG_READ: match", "Exec=LUA_FLAG_EXEC: mismatch"));
}

using RivalConstants = ClangTest;

TEST_F(RivalConstants, AnEnumeratorOfAnotherEnumDoesNotShareThePrefix) {
  EXPECT_THAT(
      constantVerdictsOf(check("enum Level { Debug, Notice, Warning, Error }" + imports({"void vlc_log(Level l)"}),
                               "enum { VLC_DEBUG, VLC_NOTICE, VLC_WARNING, VLC_ERROR };"
                               "enum state { vlc_Error = 7 }; void vlc_log(int);")),
      testing::Contains("Error=VLC_ERROR: match"));
}

TEST_F(RivalConstants, AMacroThatTwoHeadersDefineDifferentlyIsSkipped) {
  writeFile("b.h", "#define PID_LOCK ( 0x80 )\n#define PID_SAME 2\n#define PID_OWN 3\n");
  EXPECT_THAT(constantVerdictsOf(check("enum K { PID_LOCK = 0x80, PID_SAME = 3, PID_OWN = 3 }",
                                       "#include \"b.h\"\n#define PID_LOCK 19\n#define PID_SAME (0x2U)\n"
                                       "#undef PID_OWN\n#define PID_OWN 4\n")),
              ElementsAre("PID_LOCK=PID_LOCK: skipped", "PID_SAME=PID_SAME: mismatch", "PID_OWN=PID_OWN: mismatch"));
  writeFile("c.h", "#pragma GCC system_header\n#undef PID_LOCK\n#define PID_LOCK 19\n");
  EXPECT_THAT(constantVerdictsOf(check("enum K { PID_LOCK = 0x80 }", "#include \"b.h\"\n#include \"c.h\"\n")),
              ElementsAre("PID_LOCK=PID_LOCK: skipped"));
}

TEST_P(Constants, GetTheseVerdicts) {
  EXPECT_THAT(constantVerdictsOf(check(GetParam().source, GetParam().header, {.map = GetParam().map})),
              ElementsAreArray(GetParam().verdicts));
}

std::string nameOfConstantCase(const testing::TestParamInfo<ConstantCase>& info) {
  return info.param.name;
}

/// Makes what follows count as a system header.
std::string asSystemHeader(std::string_view text) {
  return fmt::format("#pragma GCC system_header\n{}", text);
}

/// Each macro doubles the one before it.
std::string doublingMacros() {
  std::string text = "#define D0 1\n";
  for (int i = 1; i <= 40; ++i) text += fmt::format("#define D{0} D{1} + D{1}\n", i, i - 1);
  return text;
}

const std::vector<ConstantCase> kValueCases{
    {"MacrosAreEvaluated",
     "struct q { long a; int b; };\n#define IOR(t, n, s) (2U << 30 | (t) << 8 | (n) | sizeof(s) << 16)\n"
     "#define V_READ IOR('v', 1, struct q)\n#define V_CAST ((unsigned char)-1)\n#define V_NONE ((void *)-1)\n"
     "#define V_AT __builtin_offsetof(struct q, b)\n#define V_SWAP __builtin_bswap16(1)\n#define V_OLD 3",
     "class K { const uint V_READ = 0x80107601; const int V_CAST = 255, V_AT = 8, V_SWAP = 256, V_OLD = 4;"
     "const nint V_NONE = -1; }",
     {"V_READ=V_READ: match", "V_CAST=V_CAST: match", "V_AT=V_AT: match", "V_SWAP=V_SWAP: match",
      "V_OLD=V_OLD: mismatch", "V_NONE=V_NONE: match"}},
    {"OtherMacrosLeaveTheirNeighboursAlone",
     "int f(void); extern int g;\n#define F(x) x\n#define V_A F(\n#define V_B 1\n#define V_C ) } ;\n#define V_D f()\n"
     "#define V_E extern int\n#define V_F 1 2\n#define V_G (1 / 0)\n#define V_H __LINE__\n#define V_I (&g)\n"
     "#define V_J \"1\"\n#define V_K _Pragma(\"once\") 1\n#define V_L 1 +\n#define V_M 1.0\n#define V_N 2",
     "enum K { V_A, V_B, V_C, V_D, V_E, V_F = 1, V_G, V_H, V_I, V_J, V_K, V_L, V_M = 1, V_N }",
     {"V_A=V_A: skipped", "V_B=V_B: match", "V_C=V_C: skipped", "V_D=V_D: skipped", "V_E=V_E: skipped",
      "V_F=V_F: skipped", "V_G=V_G: skipped", "V_H=V_H: skipped", "V_I=V_I: skipped", "V_J=V_J: skipped",
      "V_K=V_K: skipped", "V_L=V_L: skipped", "V_M=V_M: skipped", "V_N=V_N: match"}},
    {"HugeExpansionIsGivenUp",
     doublingMacros() + "#define V_A D40\n#define V_B D3",
     "enum K { V_A, V_B = 8 }",
     {"V_A=V_A: skipped", "V_B=V_B: match"}},
    {"MacroHidesEnumerator",
     "enum { V_A = 1, V_B = 2 };\n#define V_A V_A\n#define V_B (V_B - 1)\nstatic const int V_C = V_A + 2;",
     "enum K { V_A = 1, V_B = 1, V_C = 3 }",
     {"V_A=V_A: match", "V_B=V_B: match", "V_C=V_C: match"}},
    {"SameBitsAreEqual",
     "#define V_A 0x80004005u\n#define V_B (-1)\n#define V_C (~0ULL)",
     "class K { const int V_A = unchecked((int)0x80004005), V_C = -1; const uint V_B = uint.MaxValue; }",
     {"V_A=V_A: match", "V_C=V_C: match", "V_B=V_B: match"}},
    {"TruncatedValuesAreNot",
     "#define V_A 0x100000001\n#define V_B (~0ULL)\n#define V_C 256\n#define V_D (-1)",
     "class K { const int V_A = 1; const uint V_B = uint.MaxValue; const byte V_C = 0; const long V_D = 0xFFFFFFFF; }",
     {"V_A=V_A: mismatch", "V_B=V_B: mismatch", "V_C=V_C: mismatch", "V_D=V_D: mismatch"}},
    {"UnknownSystemValueIsSkipped",
     "#define __clrlayout_unknown(what) 1\n#define SYS __clrlayout_unknown(\"SYS\")\n#define V_A (SYS + 1)\n"
     "#define V_B 2\nenum { HIDDEN = SYS };\n#define V_C HIDDEN\n#if SYS\n#define V_D 2\n#endif\n",
     "class K { const int V_A = 2, V_B = 2, V_C = 1, V_D = 2; }",
     {"V_A=V_A: skipped", "V_B=V_B: match", "V_C=V_C: skipped", "V_D=V_D: skipped"}},
    {"TextIsLeftOut", "#define V_A \"a\"", "class K { const string V_A = \"b\"; }", {}},
    {"MemberForAnotherSystem",
     "#define V_A 1\n#define V_B 1",
     "enum K { V_A = 1, [System.Runtime.Versioning.UnsupportedOSPlatform(\"linux\")] V_B = 2 }",
     {"V_A=V_A: match"}},
};

INSTANTIATE_TEST_SUITE_P(Values, Constants, testing::ValuesIn(kValueCases), nameOfConstantCase);

const std::vector<ConstantCase> kPairingCases{
    {"ExactNameFirst",
     "#define XK_A 65\n#define XK_a 97\n#define XK_B 66",
     "enum Key { XK_a = 97, XK_A = 65, XK_b = 98, XK_B = 66 }",
     {"XK_a=XK_a: match", "XK_A=XK_A: match", "XK_B=XK_B: match"}},
    {"CaseDecidesBehindAPrefix",
     "#define KEY_A 65\n#define KEY_a 97\n#define KEY_Up 1",
     "enum Key { a = 97, A = 65, Up = 1 }",
     {"a=KEY_a: match", "A=KEY_A: match", "Up=KEY_Up: match"}},
    {"EnumOfAResult",
     "typedef enum { SHELF_OK, SHELF_FAILED = 3, SHELF_NOT_OK } outcome; outcome f(void);",
     "enum Status { Ok, Failed = 2, Mine }" + imports({"Status f()"}),
     {"Ok=SHELF_OK: match", "Failed=SHELF_FAILED: mismatch"}},
    {"EnumOfAField",
     "enum e { P_ON = 1 }; struct S { enum e power; };",
     "enum Switch { On = 2 } struct S { Switch Power; }",
     {"On=P_ON: mismatch"}},
    {"EnumOfTheSameName",
     "enum file_kind { FK_PLAIN, FK_LINK };",
     "enum FileKind { KindPlain, KindLink }",
     {"KindPlain=FK_PLAIN: match", "KindLink=FK_LINK: match"}},
    {"PrefixInsideAWord",
     "enum code { GIT_OK, GIT_ERROR, GIT_ENOTFOUND, GIT_EEXISTS, GIT_EUSER };",
     "enum Code { Ok, Error, NotFound, Exists, User }",
     {"Ok=GIT_OK: match", "Error=GIT_ERROR: match", "NotFound=GIT_ENOTFOUND: match", "Exists=GIT_EEXISTS: match",
      "User=GIT_EUSER: match"}},
    {"PrefixThatEchoesTheName",
     "#define GIT_OBJECT_COMMIT 1\n#define GIT_OBJECT_TREE 2\n#define GIT_MODE_COMMIT 5\n#define GIT_MODE_TREE 6",
     "enum GitObjectType { Commit = 5, Tree = 6 }",
     {"Commit=GIT_OBJECT_COMMIT: mismatch", "Tree=GIT_OBJECT_TREE: mismatch"}},
    {"PrefixOfTheNamespace",
     "enum { SHELF_OK, SHELF_FAILED };",
     "namespace Shelf { enum Status { Ok, Failed } }",
     {"Ok=SHELF_OK: match", "Failed=SHELF_FAILED: match"}},
    {"PrefixOfTheFunctions",
     "#define SHELF_MAX_ITEMS 8\n#define SHELF_MAX 1\nvoid shelf_open(void);",
     "class N { const int MaxItems = 9, Max = 2; [DllImport(\"x\")] static extern void shelf_open(); }",
     {"MaxItems=SHELF_MAX_ITEMS: mismatch", "Max=SHELF_MAX: mismatch"}},
    {"TwoPrefixesPairNothing",
     "enum { X_READ, X_WRITE, X_RUN, X_LIST }; enum { B_READ = 1, B_WRITE, B_RUN, B_LIST }; void f(int);",
     "enum Access { Read, Write, Run, List }" + imports({"void f(Access a)"}),
     {}},
    {"WrapperOfAnEnumThatCrosses",
     "enum lib_level { LIB_LEVEL_LOW = 1, LIB_LEVEL_HIGH }; void f(enum lib_level);",
     "enum Level { Low, High } enum Raw { Low = 1, High }" + imports({"void f(Raw a)"}),
     {"Low=LIB_LEVEL_LOW: match", "High=LIB_LEVEL_HIGH: match"}},
    {"NameWithoutItsSuffix",
     "#define KeyPress 2\n#define KeyRelease 3\n#define KeyPressMask 1\n#define KeyReleaseMask 2",
     "enum EventMask { KeyPress = 1, KeyRelease = 2 }",
     {}},
    {"OwnNamesMeetNoSystemMacro",
     asSystemHeader("#define None 0\n#define Success 0\n#define ERROR 0\n#define Max 1\n#define MAX_INPUT 255\n"
                    "#define COLOR_RED 1\n#define COLOR_BLUE 4\nvoid f(void);"),
     "enum Color { None = 9, Red, Blue } enum Result { Success = 1, None } enum Level { INFO, ERROR }"
     "class Form { const int MAX_INPUT = 10; }"
     "class N { const int ERROR = -1, Max = 5; [DllImport(\"x\")] static extern void f(); }",
     {}},
    {"SystemMacrosOfABinding",
     asSystemHeader("#define EAGAIN 11\n#define O_RDWR 2\n#define PROT_READ 1\n#define PROT_WRITE 2\nvoid f(int);"),
     "enum Protection { Read = 1, Write = 4 } enum Open { O_RDWR = 2 }"
     "class N { const int EAGAIN = 35; [DllImport(\"x\")] static extern void f(Protection p); }",
     {"Read=PROT_READ: match", "Write=PROT_WRITE: mismatch", "O_RDWR=O_RDWR: match", "EAGAIN=EAGAIN: mismatch"}},
    {"ScopesOfCpp",
     "namespace gfx { enum class Side { Left, Right }; enum class Key { Right, Left };"
     "struct Mesh { static constexpr int kLimit = 8; enum { kParts = 2 }; }; constexpr int MaxLights = 4; }",
     "enum Side { Left, Right } static class Mesh { const int Limit = 8, Parts = 3; } class L { const int MaxLights = "
     "4; }"
     "enum Hand { Left = 7, Right }",
     {"Left=gfx::Side::Left: match", "Right=gfx::Side::Right: match", "Limit=gfx::Mesh::kLimit: match",
      "Parts=gfx::Mesh::kParts: mismatch", "MaxLights=MaxLights: match"}},
    {"MapOfEnum", "enum e { X_ON = 1 };", "enum Power { On }", {"On=X_ON: mismatch"}, {{"Power", "e"}}},
    {"MapWithGlob", "enum c_mode { X_ON };", "enum CSMode { On }", {"On=X_ON: match"}, {{"CS*", "c_*"}}},
    {"MapOfMembers",
     "#define Q_READ_ONLY 1\n#define OTHER 2",
     "enum Open { ReadOnly = 1, Both = 2, Mine }",
     {"ReadOnly=Q_READ_ONLY: match", "Both=OTHER: match"},
     {{"Open.Both", "OTHER"}, {"Open.*", "Q_*"}}},
};

INSTANTIATE_TEST_SUITE_P(Pairing, Constants, testing::ValuesIn(kPairingCases), nameOfConstantCase);

using ConstantReports = ClangTest;

TEST_F(ConstantReports, RefuseAMapToNothing) {
  EXPECT_THROW(check("enum Power { On }", "enum e { X_ON };", {.map = {{"Power", "missing"}}}), InputError);
  EXPECT_THROW(check("enum Power { On }", "enum e { X_ON };", {.map = {{"Power.On", "X_OFF"}}}), InputError);
}

TEST_F(ConstantReports, CoverOnlyTheNamedTypes) {
  request.types = {"A", "C"};
  const CrosscheckResult& result = check("enum A { V_A } enum B { V_B } static class C { const int V_C = 2; }",
                                         "enum { V_A, V_B, V_C };", {.namedTypesOnly = true});
  EXPECT_THAT(constantVerdictsOf(result), ElementsAre("V_A=V_A: match", "V_C=V_C: match"));
}

TEST_F(ConstantReports, AllowForTheOtherCharacterSet) {
  request.targets = {"win-x64"};
  const CrosscheckResult& result = check("enum A { LV_GET = 1 } enum W { LV_GET = 2 } enum X { LV_GET = 3 }",
                                         "#define LV_GETA 1\n#define LV_GETW 2\n#define LV_GET LV_GETA");
  EXPECT_THAT(constantVerdictsOf(result),
              ElementsAre("LV_GET=LV_GET: match", "LV_GET=LV_GET: skipped", "LV_GET=LV_GET: mismatch"));
}

TEST_F(ConstantReports, GiveAFixForAllTargets) {
  request.targets = {"linux-x64", "linux-arm"};
  const CrosscheckResult& result =
      check("class K { const int V_A = 0, V_B = 0, V_C = 8; const byte V_D = 0; const ulong V_E = 0; }",
            "#define V_A 0x80004005u\n#define V_B 7\n#define V_C sizeof(long)\n#define V_D 0x100\n#define V_E 0x200");
  std::map<std::string, std::string> fixes;
  for (const ConstantComparison& each : result.constants) {
    if (each.verdict == Verdict::Mismatch) fixes[each.member] = each.fix;
  }
  EXPECT_EQ(fixes["V_A"], "set it to unchecked((int)0x80004005)");
  EXPECT_EQ(fixes["V_B"], "set it to 7");
  EXPECT_THAT(fixes["V_C"],
              testing::AllOf(HasSubstr("no one 'const' fits"), HasSubstr("8 on linux-x64; 4 on linux-arm")));
  EXPECT_EQ(fixes["V_D"], "make its type uint, and set it to 0x100");
  EXPECT_EQ(fixes["V_E"], "set it to 0x200");
  EXPECT_TRUE(result.fails());
}

}  // namespace
}  // namespace clrlayout::native
