"""What `diff` and baselines do as a process. tests/unit/baseline has the comparison and the update themselves."""

import json

from tests.cli.harness import ROOT, CliTest, validate

USINGS = "using System; using System.Runtime.InteropServices;\n"
PACKET = "struct Packet { public int A; public int B; public IntPtr P; }\n"
PROJECT = """<Project Sdk="Microsoft.NET.Sdk">
  <PropertyGroup><TargetFramework>%s</TargetFramework></PropertyGroup></Project>"""
FIXTURE = ROOT / "tests/unit/baseline/version1"
FORMATS = ["text", "json", "markdown", "sarif", "github", "msbuild", "junit", "html"]


class DiffTest(CliTest):
    def diff(self, old, new, *args, status=1):
        self.write("old.cs", USINGS + old)
        self.write("new.cs", USINGS + new)
        document = self.run_json("diff", "old.cs", "new.cs", *args, status=status)
        validate(document, "diff")
        return {each["type"]: each for each in document["differences"]}

    def test_the_json_names_each_change(self):
        source = "struct S { Leaf leaf; int %s; %s bool on; } struct Leaf { int %s; }"
        found = self.diff(source % ("a, b", "", "x, y"), source % ("b, a", "[MarshalAs(UnmanagedType.U1)]", "y, x"))
        [variant] = found["S"]["variants"]
        self.assertEqual([(each["kind"], each["view"], each["field"], each.get("cause") or each.get("otherField"))
                          for each in variant["changes"]],
                         [("fields-swapped", "both", "b", "a"), ("field-inside", "both", "leaf", "Leaf"),
                          ("field-resized", "marshaled", "on", None)])

    def test_the_exit_status(self):
        self.assertEqual(self.diff(PACKET, "// Hello\n" + PACKET, status=0), {})
        self.assertEqual(self.diff(PACKET, PACKET.replace("int B", "uint B"), status=0)["Packet"]["status"], "retyped")
        self.assertEqual(self.diff(PACKET, PACKET + "class New { }")["New"]["status"], "added")
        self.run_tool("diff", "old.cs", "new.cs", "--type", "Neither", status=2)

    def test_each_format_names_the_change(self):
        source = "struct S { int %s; Kind kind; (int %s) at; } enum Kind { %s }"
        self.diff(source % ("A", "X, int Y", "On, Off"), source % ("Z", "Y, int X", "Off, On"))
        for form in FORMATS:
            text = self.run_tool("diff", "old.cs", "new.cs", "--format", form, status=1).stdout
            for message in ["A was renamed to Z", "On went from 0 to 1", "went from (X, Y) to (Y, X)"]:
                self.assertIn(message, text, form)

    def test_source_and_its_exported_declarations_agree(self):
        self.run_tool("export", "--to", "json", FIXTURE / "Shapes.cs", "-o", "shapes.json")
        self.run_tool("check", "shapes.json", "--baseline", "b.json", "--update-baseline")
        validate(json.loads((self.folder / "b.json").read_text()), "baseline")
        for other in ["shapes.json", "b.json"]:
            self.assertEqual(self.run_json("diff", FIXTURE / "Shapes.cs", other)["differences"], [])

    def test_every_format_copes_without_types(self):
        self.write("app/a.cs", "interface I { }")
        self.write("app/a.csproj", PROJECT % "net8.0")
        self.write("old.cs", "struct Gone { }")
        for form in FORMATS:
            with self.subTest(form):
                self.run_tool("check", "app", "--format", form)
                self.run_tool("diff", "app", "app", "--format", form)
                self.assertIn("Gone", self.run_tool("diff", "old.cs", "app", "--format", form, status=1).stdout)
        validate(self.run_json("check", "app"), "check")
        (self.folder / "empty").mkdir()
        self.run_tool("check", "empty", status=2)
        self.run_tool("diff", "empty", "old.cs", status=2)
        self.run_tool("diff", "app/a.cs", "old.cs", status=1)
        self.run_tool("diff", "app/a.cs", "app/a.cs", status=2)

    def test_a_copy_of_a_file_is_no_part_of_the_project_beside_it(self):
        for side in ("old", "new"):
            self.write(f"{side}/a.csproj", PROJECT % "net8.0")
            self.write(f"{side}/Team.cs", "enum Team : byte { }")
            self.write(f"{side}/Unit.cs", "struct Unit { Team A; }")
        self.run_tool("diff", "old/Unit.cs", "new/Unit.cs")
        self.write("new/Point.cs", "struct Point { int X; }")
        self.write("new/Point.old.cs", "struct Point { int X; }")
        self.run_tool("diff", "new/Point.old.cs", "new/Point.cs")


class BaselineTest(CliTest):
    def update(self, source, *args):
        self.write("a.cs", USINGS + source)
        self.run_tool("check", "a.cs", "--baseline", "b.json", "--update-baseline", *args)
        return (self.folder / "b.json").read_text()

    def test_each_version_of_the_file_follows_the_schema(self):
        self.write("b.json", (FIXTURE / "layouts.json").read_text())
        self.write("a.cs", (FIXTURE / "Shapes.cs").read_text())
        for options in [("--type", "Message"), ()]:
            validate(json.loads((self.folder / "b.json").read_text()), "baseline")
            self.run_tool("check", "--baseline", "b.json", "--update-baseline", *options)
        validate(json.loads((self.folder / "b.json").read_text()), "baseline")
        self.assertEqual({path.name for path in self.folder.iterdir()}, {"a.cs", "b.json"})

    def test_pruning(self):
        self.update(PACKET, "--runtime", "net8.0")
        self.assertIn("net8.0", self.update(PACKET, "--runtime", "net10.0"))
        self.assertNotIn("net8.0", self.update(PACKET, "--runtime", "net10.0", "--prune"))

    def test_wrong_usage(self):
        self.update(PACKET)
        for options in [("--baseline", "none.json"), ("--baseline", ""), ("--update-baseline",), ("--prune",),
                        ("--baseline", "a.cs", "--update-baseline"), ("--baseline", "b.json", "-o", "b.json")]:
            self.run_tool("check", "a.cs", *options, status=2)
