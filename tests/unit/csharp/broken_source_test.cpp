// Broken C# gets a message with the place and the cause, and no number that rests on the broken part.

#include "tests/support/input_test.h"

namespace clrlayout::test {
namespace {

const std::string kGoodStruct = "struct Good { int a; }\n";

struct BrokenCase {
  std::string name;
  /// This follows `kGoodStruct`, and declares the type Bad.
  std::string source;
  int line;
  std::string words;
};

using BrokenTypes = InputTable<BrokenCase>;

TEST_P(BrokenTypes, CostOnlyThemselves) {
  write("a.cs", kGoodStruct + GetParam().source);
  const Snapshot& snapshot = showWithErrors();
  EXPECT_EQ(sizesByName(snapshot).at("Good"), 4);
  EXPECT_EQ(sizesByName(snapshot).at("Bad"), kNoLayout);
  std::vector<int> lines;
  for (const Diagnostic& each : snapshot.diagnostics()) {
    if (each.message.find(GetParam().words) != std::string::npos) lines.push_back(positionOf(each.location).line);
  }
  EXPECT_THAT(lines, testing::Contains(GetParam().line));
}

const std::vector<BrokenCase> kBrokenCases{
    {"OpenComment", "struct Bad { int a; /* int b; }", 2, "comment is never closed"},
    {"OpenString", "struct Bad {\n  string a = \"x; int b;\n  int c;\n}", 3, "string is never closed"},
    {"OpenVerbatimString", R"cs(struct Bad { string a = @"x; })cs", 2, "string is never closed"},
    {"OpenInterpolation", R"cs(struct Bad { string M() => $"{(1}"; int b; })cs", 2, "string is never closed"},
    {"OpenCharacter", "struct Bad {\n  char a = 'x; int b;\n}", 3, "character literal is never closed"},
    {"OpenType", "struct Bad { int a;", 2, "'{' is never closed"},
    {"OpenMethod", "struct Bad\n{\n  void M()\n  {\n  int b;\n}\n", 3, "'{' is never closed"},
    {"ExtraBrace", "struct Bad\n{\n  int a;\n  }\n  int b;\n}\n", 7, "'}' closes nothing"},
    {"OpenParameters", "struct Bad { void M( { } int a; }", 2, "'(' is never closed"},
    {"NoSemicolon", "struct Bad { int a int b; }", 2, "expected ';', found 'int'"},
    {"NoSemicolonAfterAnInitializer", "class Bad { int a = 1\n int b; }", 3, "found 'int'"},
    {"NoSemicolonAfterAnExpressionBody", "class Bad { int P => F()\n List<int> b; }", 3, "found 'List'"},
    {"NoSemicolonBeforeAModifier", "class Bad { object a = new()\n public int b; }", 3, "found 'public'"},
    {"ArrayAsInC", "struct Bad { int a[4]; }", 2, "expected ';', found '['"},
    {"BitField", "struct Bad { int a : 3; }", 2, "expected ';', found ':'"},
    {"GreekQuestionMark", "struct Bad { int a\u037e }", 2, "U+037E"},
    {"UnknownMember", "struct Bad { case A(int), B; int a; }", 2, "expected a type"},
    {"UnknownModifier", "future struct Bad { int a; }", 2, "expected a type or a namespace"},
    {"OpenTypeParameters", "struct Bad<{ int a; }\nstruct Bad { int a; }", 2, "expected a name"},
    {"NoEndif", "struct Bad {\n#if X\n int a; }", 3, "#if has no #endif"},
    {"MalformedIf", "struct Bad {\n#if X &&\n int a;\n#endif\n}", 3, "malformed #if"},
    {"Ifdef", "struct Bad {\n#ifdef X\n int a;\n}", 3, "#ifdef is not a C# directive"},
    {"TwoElses", "struct Bad {\n#if X\n#else\n#else\n#endif\n}", 5, "#else follows #else"},
    {"ErrorDirective", "struct Bad {\n#error unsupported\n}", 3, "#error"},
    {"ConflictInAType", "struct Bad {\n<<<<<<< HEAD\n int a;\n=======\n long a;\n>>>>>>> other\n}", 3,
     "merge conflict"},
    {"ConflictInABody", "struct Bad { void M() {\n<<<<<<< HEAD\n if (a) {\n=======\n if (b) {\n>>>>>>> it's\n} } }", 3,
     "merge conflict"},
    {"ConflictInAttributes", "<<<<<<< HEAD\n[StructLayout(0, Pack = 1)]\n=======\n>>>>>>> other\nstruct Bad { int a; }",
     2, "merge conflict"},
    {"DuplicateType", "struct Bad { int a; }\nstruct Bad { long a; }", 3, "duplicate type"},
    {"PartsOfTwoKinds", "partial struct Bad { int a; }\npartial class Bad { }", 3, "duplicate type"},
    {"DuplicateField", "struct Bad { int a;\n long a; }", 3, "'a' is declared twice"},
    {"FieldAndProperty", "struct Bad { int a;\n long a { get; } }", 3, "'a' is declared twice"},
    {"CyclicConstants", "unsafe struct Bad { const int A = B, B = A; fixed byte f[A]; }", 2, "cycle"},
    {"MissingConstant", "unsafe struct Bad { fixed byte f[Missing]; }", 2, "'Missing' is not in the inputs"},
    {"DivisionByZero", "unsafe struct Bad { fixed byte f[1 / 0]; }", 2, "divides by zero"},
    {"OverflowInALength", "unsafe struct Bad { fixed byte f[int.MaxValue + 2]; }", 2, "overflows"},
    {"OverflowInASize", "unsafe struct Bad { fixed long f[int.MaxValue]; }", 2, "overflows"},
    {"HugeLiteral", "unsafe struct Bad { fixed byte f[99999999999999999999]; }", 2, "too large"},
    {"EmptyBuffer", "unsafe struct Bad { fixed byte f[0]; }", 2, "at least 1"},
    {"BufferOfNativeIntegers", "unsafe struct Bad { fixed nint f[2]; }", 2, "must hold"},
    {"MisspeltLayoutArgument", "[StructLayout(LayoutKind.Sequential, Pak = 1)] struct Bad { int a; }", 2,
     "only Pack, Size and CharSet"},
    {"MisspeltMarshalArgument", "struct Bad { [MarshalAs(UnmanagedType.ByValTStr, Sizeconst = 32)] string a; }", 2,
     "did you mean 'SizeConst'"},
    {"PositionalMarshalArgument", "struct Bad { [MarshalAs(UnmanagedType.ByValTStr, 32)] string a; }", 2,
     "only named arguments"},
    {"NoLayoutKind", "[StructLayout] struct Bad { int a; }", 2, "needs an argument"},
    {"VoidField", "struct Bad { void a; }", 2, "cannot be void"},
    {"StructAsBase", "class Bad : Good { }", 2, "only from a class"},
    {"CyclicBases", "class Bad : Other { Guid a; } class Other : Bad { }", 2, "itself"},
    {"UnimplementedPartialProperty", "partial class Bad { partial int P { get; set; } }", 2,
     "implements the partial property"},
    {"ParameterNamedLikeItsType", "class Bad(Version Version) { object M() => Version.Major; }", 2,
     "may mean the parameter"},
    {"ParameterNamedLikeAMember", "class Bad(Action f) { Unknown f => null; void M() => f(); }", 2,
     "or the member of that name"},
    {"UnknownStatement", "class Bad(int x) { void M() {\n match x { } } }", 3, "a body may use 'x'"},
};

INSTANTIATE_TEST_SUITE_P(, BrokenTypes, testing::ValuesIn(kBrokenCases), kCaseName);

struct BrokenFileCase {
  std::string name;
  std::string source;
};

using BrokenFiles = InputTable<BrokenFileCase>;

TEST_P(BrokenFiles, CostEveryTypeThatRestsOnTheFault) {
  write("a.cs", GetParam().source);
  EXPECT_EQ(sizesByName(showWithErrors()), (Sizes{{"S", kNoLayout}}));
}

const std::vector<BrokenFileCase> kBrokenFileCases{
    {"Alias", "using Word = ;\nstruct S { Guid a; }"},
    {"StrayEndif", "struct S { Guid a; }\n#endif\n"},
    {"Namespace", "namespace A.B\nstruct S { Guid a; }"},
    {"ConflictInUsings",
     "<<<<<<< HEAD\nusing Guid = int;\n=======\n>>>>>>> other\nusing System;\nstruct S { Guid a; }"},
    {"Enum", "enum E { A, B C, D } unsafe struct S { fixed byte a[(int)E.D]; }"},
};

INSTANTIATE_TEST_SUITE_P(, BrokenFiles, testing::ValuesIn(kBrokenFileCases), kCaseName);

using BrokenSources = InputTest;

TEST_F(BrokenSources, TypesAfterUnknownSyntaxAreRead) {
  write("a.cs", R"(namespace N {
      public shape Pet(Cat, Dog);
      struct Outer { int a ?! 3; public struct Inner { short a; } }
      struct User { Outer o; }
      struct After { long a; } })");
  EXPECT_EQ(sizesByName(showWithErrors()),
            (Sizes{{"N.Outer", kNoLayout}, {"N.Outer+Inner", 2}, {"N.User", kNoLayout}, {"N.After", 8}}));
}

TEST_F(BrokenSources, AMissingBraceIsNotMadeUpByTheNamespace) {
  write("a.cs", R"(namespace N
{
    struct Before
    {
        int a;
    }
    struct Bad
    {
        int a;
        void M()
        {
        int b;
    }
    struct Swallowed { int a; }
})");
  Sizes sizes = sizesByName(showWithErrors());
  std::erase_if(sizes, [](const auto& entry) { return entry.second == kNoLayout; });
  EXPECT_EQ(sizes, (Sizes{{"N.Before", 4}}));
}

TEST_F(BrokenSources, APartThatIsLostInAnotherFileCostsItsType) {
  write("a.cs", "partial struct S { int a; } partial struct Other { int a; }");
  write("b.cs", "/* never closed\npartial struct S { int b; }");
  EXPECT_EQ(sizesByName(showWithErrors()), (Sizes{{"S", kNoLayout}, {"Other", 4}}));
}

TEST_F(BrokenSources, ANameInALegacyCodePageIsExplained) {
  write("a.cs", "struct S { int gr\366\337e; }");
  EXPECT_THAT(showWithErrors().diagnostics().at(0).message, testing::HasSubstr("not UTF-8"));
}

constexpr int kDeepNesting = 20000;

std::string deeply(std::string_view text) {
  return repeated(text, kDeepNesting);
}

TEST_F(BrokenSources, ABodyThatNamesNoParameterIsNotRead) {
  write("a.cs", "struct S(int x) { int a; int M() { " + deeply("{(") + "max" + deeply(")}") + " } }");
  EXPECT_EQ(sizesByName(show()).at("S"), 4);
}

TEST_F(BrokenSources, ALongChainIsNotNesting) {
  write("a.cs",
        "struct S(int x) { int M(int a) { " + deeply("if (a > 0) a++; else ") + "a = " + deeply("1 + ") + "x; } }");
  EXPECT_EQ(sizesByName(show()).at("S"), 4);
}

/// Repeats `link`, with its index in place of `@` and the next index in place of `#`.
std::string chainOf(const std::string& link, int length) {
  std::string all;
  for (int i = 0; i < length; ++i)
    all += replacedAll(replacedAll(link, "@", std::to_string(i)), "#", std::to_string(i + 1));
  return all;
}

using TooDeepSources = InputTable<BrokenFileCase>;

const auto kEndsAtALimit = testing::ThrowsMessage<InputError>(testing::ContainsRegex("the limit of [0-9]+"));

TEST_P(TooDeepSources, EndTheCommand) {
  write("a.cs", GetParam().source);
  EXPECT_THAT([&] { showWithErrors({.types = {"Bad"}}); }, kEndsAtALimit);
  EXPECT_THAT([&] { showWithErrors(); }, kEndsAtALimit);
}

const std::vector<BrokenFileCase> kTooDeepCases{
    {"Parentheses", "struct Bad(int x) { int M() => " + deeply("(") + "x" + deeply(")") + "; }"},
    {"Blocks", "struct Bad(int x) { void M() " + deeply("{") + "x++;" + deeply("}") + " }"},
    {"Patterns", "struct Bad(int x) { bool M() => x is " + deeply("[") + deeply("]") + "; }"},
    {"TypeArguments", "struct Bad { " + deeply("List<") + "int" + deeply(">") + " a; }"},
    {"Arrays", "struct Bad { int" + deeply("[]") + " a; }"},
    {"Pointers", "struct Bad { int" + deeply("*") + " a; }"},
    {"Tuple", "struct Bad { (" + deeply("int, ") + "int) a; }"},
    {"ConstantInParentheses", "struct Bad { fixed byte a[" + deeply("(") + "1" + deeply(")") + "]; }"},
    {"UnaryOperators", "struct Bad { fixed byte a[" + deeply("~") + "1]; }"},
    {"Conditionals", "struct Bad { fixed byte a[" + deeply("true ? 1 : ") + "1]; }"},
    {"Interpolations", "struct Bad { string M() => " + deeply("$\"{") + deeply("}\"") + "; }"},
    {"Directive", "struct Bad {\n#if " + deeply("(") + "\n#endif\n}"},
    {"Constants", "struct Bad { fixed byte a[C0]; " + chainOf("const int C@ = (C#);", kDeepNesting) + "}"},
    {"Bases", "struct Bad { A0.X a; }" + chainOf("class A@ : A#.X { }", 2000)},
};

INSTANTIATE_TEST_SUITE_P(, TooDeepSources, testing::ValuesIn(kTooDeepCases), kCaseName);

TEST_F(BrokenSources, NestedDeclarationsAreRefused) {
  for (const char* opening : {"namespace N {", "class C {"}) {
    write("a.cs", kGoodStruct + deeply(opening) + deeply("}"));
    EXPECT_THAT([&] { showWithErrors(); }, kEndsAtALimit);
  }
}

}  // namespace
}  // namespace clrlayout::test
