"""`optimize`: the order that it finds, and the text that it writes."""

import itertools
import random
import subprocess

from tests.cli.harness import ROOT, CliTest, validate

LOOSE = "struct S { byte a; long b; byte c; }"


class OrderTest(CliTest):
    def advice(self, source, *args):
        self.write("a.cs", source)
        document = self.run_json("optimize", "a.cs", *args)
        validate(document, "optimize")
        return {entry["type"]: entry for entry in document["types"]}

    def test_golden(self):
        arguments = ("optimize", "samples/particles.cs", "--target", "win-x64,win-x86")
        for extension, form in (("txt", "text"), ("json", "json")):
            output = self.run_tool(*arguments, "--format", form, cwd=ROOT).stdout
            self.assert_golden(f"reports/optimize.{extension}", output)

    def test_no_permutation_is_smaller_or_moves_fewer(self):
        # Size and alignment on win-x64 and on win-x86.
        kinds = {"byte": ((1, 1), (1, 1)), "short": ((2, 2), (2, 2)), "int": ((4, 4), (4, 4)),
                 "long": ((8, 8), (8, 8)), "nint": ((8, 8), (4, 4)), "Three": ((3, 1), (3, 1)),
                 "Odd": ((5, 4), (5, 4)), "Wide": ((16, 8), (8, 4))}

        def sizes(fields):
            result = []
            for target in (0, 1):
                end = 0
                for size, alignment in (kinds[kind][target] for kind in fields):
                    end += -end % alignment + size
                result.append(end + -end % max(kinds[kind][target][1] for kind in fields))
            return result

        def moves(order):
            rising = []
            for field in order:
                rising.append(1 + max((n for n, other in zip(rising, order) if other < field), default=0))
            return len(order) - max(rising)

        rng = random.Random(7)
        structs = [rng.choices(list(kinds), k=rng.randint(3, 6)) for _ in range(120)]
        source = ("struct Three { byte a, b, c; } struct Wide { nint a, b; }\n"
                  "[StructLayout(LayoutKind.Sequential, Size = 5)] struct Odd { int a; }\n")
        for number, fields in enumerate(structs):
            source += f"struct S{number} {{ {' '.join(f'{kind} f{i};' for i, kind in enumerate(fields))} }}\n"
        advice = self.advice(source, "--target", "win-x64,win-x86")
        for number, fields in enumerate(structs):
            declared = sizes(fields)
            orders = [(sizes([fields[i] for i in order]), order)
                      for order in itertools.permutations(range(len(fields)))]
            least = min(sum(pair) for pair, _ in orders if pair[0] <= declared[0] and pair[1] <= declared[1])
            entry = advice[f"S{number}"]
            with self.subTest(fields=fields):
                if least == sum(declared):
                    self.assertEqual(entry["verdict"], "unchanged")
                    continue
                found = sizes([fields[int(name[1:])] for name in entry["order"]])
                self.assertEqual((sum(found), sum(size["after"] for size in entry["sizes"])), (least, least))
                self.assertEqual(len(entry["moved"]), min(moves(order) for pair, order in orders if pair == found))

    def test_a_holder_is_ordered_for_the_new_size_of_its_parts(self):
        advice = self.advice("struct Outer { Inner i; long l; Inner j; } struct Follower { Inner i; }\n"
                             "struct Inner { byte a; short b; byte c; }", "--target", "win-x64", "--write")
        self.assertEqual({name: (entry["verdict"], entry["sizes"][0]["after"]) for name, entry in advice.items()},
                         {"Outer": ("reordered", 16), "Follower": ("follows", 4), "Inner": ("reordered", 4)})
        self.assertEqual(self.layouts("a.cs")["Outer"]["managed"]["size"], 16)

    def test_the_runtime_already_reorders(self):
        advice = self.advice("struct S { byte a; string b; byte c; } class C { byte a; long b; byte c; }")
        self.assertEqual(advice["S"]["reason"], "the runtime already reorders its fields, since b is a reference")
        self.assertEqual(advice["C"]["reason"], "the runtime already reorders its fields")

    def test_order_counts_in_a_class_for_struct_fields_and_on_mono(self):
        advice = self.advice("struct B { byte b; } struct L { long l; } class C { B a; L b; B c; }")
        self.assertEqual(advice["C"]["verdict"], "reordered")
        advice = self.advice("class C { byte a; long b; byte c; }", "--runtime", "mono", "--target", "linux-x64")
        self.assertEqual([(size["before"], size["after"]) for size in advice["C"]["sizes"]], [(40, 32)])

    def test_a_base_stays_if_a_derived_class_would_grow(self):
        advice = self.advice("[StructLayout(LayoutKind.Sequential, Size = 3)] struct Three { short x; }\n"
                             "class A { short a; DateTime b; int c; byte d; Three e; } class D : A { int f; }",
                             "--target", "linux-x64", "--runtime", "net10.0,mono")
        self.assertEqual((advice["A"]["obstacle"], advice["D"]["verdict"]), ("harmful", "unchanged"))

    def test_auto_and_narrower_enums(self):
        advice = self.advice("record struct P(byte A, long B, byte C);\n"
                             "enum Small { A = -1, B = 1 << 6 } enum Large { A = 1 << 20 } enum Handle { }\n"
                             "struct S { Small a; byte b; } struct L { Large a; byte b; Handle c; }\n"
                             "[StructLayout(LayoutKind.Sequential)] struct Stated { Small a; byte b; }",
                             "--target", "linux-x64")
        self.assertEqual(advice["P"]["auto"]["sizes"][0]["after"], 16)
        self.assertEqual(advice["S"]["narrowerEnums"]["enums"], [{"type": "Small", "underlying": "sbyte"}])
        self.assertEqual(advice["S"]["narrowerEnums"]["sizes"][0]["after"], 2)
        self.assertNotIn("narrowerEnums", advice["L"])
        self.assertNotIn("narrowerEnums", advice["Stated"])

    def test_many_fields(self):
        fields = " ".join(f"{('byte', 'long', 'short', 'long', 'int')[i % 5]} f{i};" for i in range(1000))
        advice = self.advice(f"struct S {{ {fields} }}", "--target", "linux-x64")
        self.assertEqual(advice["S"]["sizes"][0]["after"], 200 * 23)


class RewriteTest(CliTest):
    def rewritten(self, source, *args):
        path = self.write("a.cs", source)
        self.run_tool("optimize", "a.cs", "--write", *args)
        return path.read_bytes()

    def test_what_moves_with_a_field(self):
        for name, before, after in (
            ("one line", LOOSE, "struct S { long b; byte c; byte a; }"),
            ("comments and attributes",
             "struct S // s\n{\n  /// Doc\n\n  [A] // x\n  byte a; /* y */ // z\n  long b;\n  byte c; // c\n}\n",
             "struct S // s\n{\n  long b;\n  byte c; // c\n  /// Doc\n\n  [A] // x\n  byte a; /* y */ // z\n}\n"),
            ("a comment that goes on",
             "struct S {\n  byte a; // one\n          // two\n  long b;\n  byte c;\n}",
             "struct S {\n  long b;\n  byte c;\n  byte a; // one\n          // two\n}"),
            ("a heading and a region stay",
             "struct S {\n  // Heading\n\n  byte a;\n#region R\n  long b;\n  byte c;\n#endregion\n}",
             "struct S {\n  // Heading\n\n#region R\n  long b;\n  byte c;\n  byte a;\n#endregion\n}"),
            ("a line comment needs its line end",
             "struct S {\n  byte a; // a\n  long b; byte c; }",
             "struct S {\n  long b; byte c;\n  byte a; // a\n  }"),
            ("so does a directive",
             "struct S {\n  byte a; short b; int c; long d;\n#region R\n#endregion\n  byte e; }",
             "struct S {\n  byte a;\n  byte e; short b; int c; long d;\n#region R\n#endregion\n  }"),
            ("other members stay",
             "struct S { byte a; const int K = 1; long B { get; } void M() { } byte c; static int s; }",
             "struct S { const int K = 1; long B { get; } void M() { } byte c; byte a; static int s; }"),
            ("a later part", "partial struct S { } partial struct S { byte a; long b; byte c; }",
             "partial struct S { } partial struct S { long b; byte c; byte a; }"),
        ):
            with self.subTest(name):
                self.assertEqual(self.rewritten(before).decode(), after)

    def test_a_declaration_is_split_with_its_attributes(self):
        self.assertEqual(self.rewritten("struct S { [A] public byte a, b, c; short d; int e; byte f; }").decode(),
                         "struct S { [A] public byte a, b; short d; int e; byte f; [A] public byte c; }")

    def test_encoding_and_line_ends_stay(self):
        before = "// \u00e9\r\nstruct S\r\n{\r\n\tbyte a; // \u00fc\r\n\tlong b;\r\n\tbyte c;\r\n}"
        after = "// \u00e9\r\nstruct S\r\n{\r\n\tlong b;\r\n\tbyte c;\r\n\tbyte a; // \u00fc\r\n}"
        for bom, encoding in (("", "utf-8"), ("\ufeff", "utf-8"), ("\ufeff", "utf-16-le"), ("\ufeff", "utf-16-be"),
                              ("", "cp1252")):
            with self.subTest(encoding):
                self.assertEqual(self.rewritten((bom + before).encode(encoding)), (bom + after).encode(encoding))

    def test_the_output_is_a_patch_that_gives_the_same_as_write(self):
        apart = "\n" * 12
        for source in (f"\ufeff{LOOSE}", f"{LOOSE} {LOOSE.replace('S', 'T')}\n{apart}{LOOSE.replace('S', 'U')}\n",
                       "struct S\r\n{\r\n\tbyte a;\r\n\tlong b;\r\n\tbyte c;\r\n}\r\n"):
            with self.subTest(source):
                expected = self.rewritten(source)
                path = self.write("a.cs", source)
                self.run_tool("optimize", "a.cs", "-o", "a.patch")
                self.assertEqual(path.read_bytes(), source.encode())
                subprocess.run(["git", "apply", "--whitespace=nowarn", "a.patch"], cwd=self.folder, check=True)
                self.assertEqual(path.read_bytes(), expected)

    def test_a_second_run_changes_nothing(self):
        once = self.rewritten((ROOT / "samples/particles.cs").read_bytes())
        self.assertEqual(self.rewritten(once), once)

    def test_a_patch_does_not_steer_the_terminal(self):
        output = self.run_tool("optimize", "-", stdin=f"{LOOSE} // \x1b[2J").stdout
        self.assertIn("+struct S { long b; byte c; byte a; } // \\u001b[2J", output)

    def test_refusals_write_nothing(self):
        first, second = self.write("a.cs", LOOSE), self.write("b.cs", LOOSE.replace("S", "T"))
        second.chmod(0o444)
        self.assertIn("b.cs is read-only", self.run_tool("optimize", ".", "--write", status=2).stderr)
        self.assertIn("standard input", self.run_tool("optimize", "-", "--write", stdin=LOOSE, status=2).stderr)
        self.assertIn("needs --type", self.run_tool("optimize", "a.cs", "--write", "--force", status=2).stderr)
        self.assertEqual(first.read_text(), LOOSE)
        self.assertEqual(sorted(path.name for path in self.folder.iterdir()), ["a.cs", "b.cs"])
