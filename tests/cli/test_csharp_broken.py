"""Broken C# gets a message with the place and the cause, and no number that rests on the broken part."""

from tests.cli.harness import CliTest

GOOD = "struct Good { int a; }\n"

# The text after GOOD, the line of the message, and words from it. Each declares the type Bad.
BROKEN = [
    ("struct Bad { int a; /* int b; }", 2, "comment is never closed"),
    ('struct Bad {\n  string a = "x; int b;\n  int c;\n}', 3, "string is never closed"),
    ('struct Bad { string a = @"x; }', 2, "string is never closed"),
    ('struct Bad { string M() => $"{(1}"; int b; }', 2, "string is never closed"),
    ("struct Bad {\n  char a = 'x; int b;\n}", 3, "character literal is never closed"),
    ("struct Bad { int a;", 2, "'{' is never closed"),
    ("struct Bad\n{\n  void M()\n  {\n  int b;\n}\n", 3, "'{' is never closed"),
    ("struct Bad\n{\n  int a;\n  }\n  int b;\n}\n", 7, "'}' closes nothing"),
    ("struct Bad { void M( { } int a; }", 2, "'(' is never closed"),
    ("struct Bad { int a int b; }", 2, "expected ';', found 'int'"),
    ("class Bad { int a = 1\n int b; }", 3, "found 'int'"),
    ("class Bad { int P => F()\n List<int> b; }", 3, "found 'List'"),
    ("class Bad { object a = new()\n public int b; }", 3, "found 'public'"),
    ("struct Bad { int a[4]; }", 2, "expected ';', found '['"),
    ("struct Bad { int a : 3; }", 2, "expected ';', found ':'"),
    ("struct Bad { int a\u037e }", 2, "U+037E"),
    ("struct Bad { case A(int), B; int a; }", 2, "expected a type"),
    ("future struct Bad { int a; }", 2, "expected a type or a namespace"),
    ("struct Bad<{ int a; }\nstruct Bad { int a; }", 2, "expected a name"),
    ("struct Bad {\n#if X\n int a; }", 3, "#if has no #endif"),
    ("struct Bad {\n#if X &&\n int a;\n#endif\n}", 3, "malformed #if"),
    ("struct Bad {\n#ifdef X\n int a;\n}", 3, "#ifdef is not a C# directive"),
    ("struct Bad {\n#if X\n#else\n#else\n#endif\n}", 5, "#else follows #else"),
    ("struct Bad {\n#error unsupported\n}", 3, "#error"),
    ("struct Bad {\n<<<<<<< HEAD\n int a;\n=======\n long a;\n>>>>>>> other\n}", 3, "merge conflict"),
    ("struct Bad { void M() {\n<<<<<<< HEAD\n if (a) {\n=======\n if (b) {\n>>>>>>> it's\n} } }", 3, "merge conflict"),
    ("<<<<<<< HEAD\n[StructLayout(0, Pack = 1)]\n=======\n>>>>>>> other\nstruct Bad { int a; }", 2, "merge conflict"),
    ("struct Bad { int a; }\nstruct Bad { long a; }", 3, "duplicate type"),
    ("partial struct Bad { int a; }\npartial class Bad { }", 3, "duplicate type"),
    ("struct Bad { int a;\n long a; }", 3, "'a' is declared twice"),
    ("struct Bad { int a;\n long a { get; } }", 3, "'a' is declared twice"),
    ("unsafe struct Bad { const int A = B, B = A; fixed byte f[A]; }", 2, "cycle"),
    ("unsafe struct Bad { fixed byte f[Missing]; }", 2, "'Missing' is not in the inputs"),
    ("unsafe struct Bad { fixed byte f[1 / 0]; }", 2, "divides by zero"),
    ("unsafe struct Bad { fixed byte f[int.MaxValue + 2]; }", 2, "overflows"),
    ("unsafe struct Bad { fixed long f[int.MaxValue]; }", 2, "overflows"),
    ("unsafe struct Bad { fixed byte f[99999999999999999999]; }", 2, "too large"),
    ("unsafe struct Bad { fixed byte f[0]; }", 2, "at least 1"),
    ("unsafe struct Bad { fixed nint f[2]; }", 2, "must hold"),
    ("[StructLayout(LayoutKind.Sequential, Pak = 1)] struct Bad { int a; }", 2, "only Pack, Size and CharSet"),
    ("struct Bad { [MarshalAs(UnmanagedType.ByValTStr, Sizeconst = 32)] string a; }", 2, "did you mean 'SizeConst'"),
    ("struct Bad { [MarshalAs(UnmanagedType.ByValTStr, 32)] string a; }", 2, "only named arguments"),
    ("[StructLayout] struct Bad { int a; }", 2, "needs an argument"),
    ("struct Bad { void a; }", 2, "cannot be void"),
    ("class Bad : Good { }", 2, "only from a class"),
    ("class Bad : Other { Guid a; } class Other : Bad { }", 2, "itself"),
    ("partial class Bad { partial int P { get; set; } }", 2, "implemented elsewhere"),
    ("class Bad(Version Version) { object M() => Version.Major; }", 2, "may mean the parameter"),
    ("class Bad(Action f) { Unknown f => null; void M() => f(); }", 2, "or the member of that name"),
    ("class Bad(int x) { void M() {\n match x { } } }", 3, "a body may use 'x'"),
]

DEEP = 20000
TOO_DEEP = [
    "struct Bad(int x) { int M() => " + "(" * DEEP + "x" + ")" * DEEP + "; }",
    "struct Bad(int x) { void M() " + "{" * DEEP + "x++;" + "}" * DEEP + " }",
    "struct Bad(int x) { bool M() => x is " + "[" * DEEP + "]" * DEEP + "; }",
    "struct Bad { " + "List<" * DEEP + "int" + ">" * DEEP + " a; }",
    "struct Bad { int" + "[]" * DEEP + " a; }",
    "struct Bad { int" + "*" * DEEP + " a; }",
    "struct Bad { (" + "int, " * DEEP + "int) a; }",
    "struct Bad { fixed byte a[" + "(" * DEEP + "1" + ")" * DEEP + "]; }",
    "struct Bad { fixed byte a[" + "~" * DEEP + "1]; }",
    "struct Bad { fixed byte a[" + "true ? 1 : " * DEEP + "1]; }",
    "struct Bad { string M() => " + '$"{' * DEEP + '}"' * DEEP + "; }",
    "struct Bad {\n#if " + "(" * DEEP + "\n#endif\n}",
    "struct Bad { fixed byte a[C0]; " + "".join(f"const int C{i} = (C{i + 1});" for i in range(DEEP)) + "}",
    "struct Bad { A0.X a; }" + "".join(f"class A{i} : A{i + 1}.X {{ }}" for i in range(2000)),
]


class BrokenSource(CliTest):
    def show(self, *args, **options):
        document = self.run_json("show", *args, "--target", "linux-x64", status=1, **options)
        return {entry["type"]: entry["managed"] for entry in document["layouts"]}, document["diagnostics"]

    def test_a_fault_costs_its_type_only(self):
        for text, line, words in BROKEN:
            with self.subTest(text):
                layouts, diagnostics = self.show("-", stdin=GOOD + text)
                self.assertEqual(layouts["Good"]["size"], 4)
                self.assertIsNone(layouts["Bad"])
                self.assertIn(line, [d["line"] for d in diagnostics if words in d["message"]], diagnostics)

    def test_types_after_unknown_syntax_are_read(self):
        layouts, _ = self.show("-", stdin="""namespace N {
            public shape Pet(Cat, Dog);
            struct Outer { int a ?! 3; public struct Inner { short a; } }
            struct User { Outer o; }
            struct After { long a; } }""")
        self.assertEqual({name: layout and layout["size"] for name, layout in layouts.items()},
                         {"N.Outer": None, "N.Outer+Inner": 2, "N.User": None, "N.After": 8})

    def test_a_missing_brace_is_not_made_up_by_the_namespace(self):
        layouts, _ = self.show("-", stdin="""namespace N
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
}""")
        self.assertEqual([name for name, layout in layouts.items() if layout], ["N.Before"])

    def test_what_every_type_of_a_file_rests_on(self):
        for text in ["using Word = ;\n", "#endif\n", "namespace A.B\n",
                     "<<<<<<< HEAD\nusing Guid = int;\n=======\n>>>>>>> other\nusing System;\n"]:
            with self.subTest(text):
                source = "struct S { Guid a; }\n" + text if text == "#endif\n" else text + "struct S { Guid a; }"
                self.assertEqual(self.show("-", stdin=source)[0], {"S": None})

    def test_a_part_lost_in_another_file(self):
        self.write("a.cs", "partial struct S { int a; } partial struct Other { int a; }")
        self.write("b.cs", "/* never closed\npartial struct S { int b; }")
        layouts, _ = self.show(".")
        self.assertIsNone(layouts["S"])
        self.assertEqual(layouts["Other"]["size"], 4)

    def test_a_broken_enum_has_no_values(self):
        layouts, _ = self.show("-", stdin="enum E { A, B C, D } unsafe struct S { fixed byte a[(int)E.D]; }")
        self.assertIsNone(layouts["S"])

    def test_a_name_in_a_legacy_code_page(self):
        _, diagnostics = self.show(self.write("a.cs", b"struct S { int gr\xf6\xdfe; }"))
        self.assertIn("not UTF-8", diagnostics[0]["message"])

    def test_depth_is_refused(self):
        for text in TOO_DEEP:
            with self.subTest(text[:40]):
                layouts, _ = self.show("-", "--type", "Bad", stdin=text)
                self.assertIsNone(layouts["Bad"])

    def test_nested_declarations_are_refused(self):
        for opening in ["namespace N {", "class C {"]:
            _, diagnostics = self.show("-", stdin=GOOD + opening * DEEP + "}" * DEEP)
            self.assertIn("limit of 200", diagnostics[0]["message"])

    def test_a_body_that_names_no_parameter_is_not_read(self):
        source = "struct S(int x) { int a; int M() { " + "{(" * DEEP + "max" + ")}" * DEEP + " } }"
        self.assertEqual(self.layouts("-", stdin=source)["S"]["managed"]["size"], 4)

    def test_a_long_chain_is_not_nesting(self):
        source = "struct S(int x) { int M(int a) { " + "if (a > 0) a++; else " * DEEP + "a = "
        source += "1 + " * DEEP + "x; } }"
        self.assertEqual(self.layouts("-", stdin=source)["S"]["managed"]["size"], 4)
