"""Baselines, and `diff`."""

import json

from tests.cli.harness import ROOT, CliTest, validate

USINGS = "using System; using System.Runtime.InteropServices;\n"
PACKET = "struct Packet { public int A; public int B; public IntPtr P; }\n"
PROJECT = """<Project Sdk="Microsoft.NET.Sdk">
  <PropertyGroup><TargetFramework>%s</TargetFramework></PropertyGroup></Project>"""


class DiffTest(CliTest):
    def diff(self, old, new, *args, status=1):
        self.write("old.cs", USINGS + old)
        self.write("new.cs", USINGS + new)
        document = self.run_json("diff", "old.cs", "new.cs", *args, status=status)
        validate(document, "diff")
        return {each["type"]: each for each in document["differences"]}

    def changes(self, old, new, name="S"):
        [variant] = self.diff(old, new, "--target", "linux-x64")[name]["variants"]
        return [(each["kind"], each.get("field"), each.get("cause") or each.get("otherField"))
                for each in variant["changes"]]

    def test_what_changed(self):
        for new, expected in [
                ("int b, a, c;", [("fields-swapped", "b", "a")]),
                ("int a, x, c;", [("field-renamed", "x", "b")]),
                ("int a, c;", [("field-removed", "b", None), ("field-moved", "c", None), ("size", None, None)]),
                ("int a, b, c, d;", [("field-added", "d", None), ("size", None, None)]),
                ("int a, b; short c;", [("field-resized", "c", None)])]:
            with self.subTest(new):
                self.assertEqual(self.changes("struct S { int a, b, c; }", f"struct S {{ {new} }}"), expected)

    def test_the_nested_type_that_caused_it(self):
        outer = "struct S { M m; } struct M { Pair<Leaf> p; } struct Pair<T> { T a, b; } "
        self.assertEqual(self.changes(outer + "struct Leaf { int x; }", outer + "struct Leaf { int x, y; }")[0],
                         ("field-resized", "m", "Leaf"))
        self.assertEqual(self.changes(outer + "struct Leaf { int x, y; }", outer + "struct Leaf { int y, x; }"),
                         [("field-inside", "m", "Leaf")])

    def test_only_the_marshaled_layout_or_some_platforms(self):
        narrow = "struct S { [MarshalAs(UnmanagedType.U1)] bool a; }"
        [variant] = self.diff("struct S { bool a; }", narrow)["S"]["variants"]
        self.assertEqual({each["view"] for each in variant["changes"]}, {"marshaled"})
        [variant] = self.diff("struct S { long a; }", "unsafe struct S { void* a; }")["S"]["variants"]
        self.assertEqual([each["target"] for each in variant["platforms"]], ["win-x86", "linux-arm"])

    def test_types_that_come_and_go(self):
        old, new = PACKET + "struct Old { }", PACKET + "class New { }"
        self.assertEqual({name: each["status"] for name, each in self.diff(old, new).items()},
                         {"Old": "removed", "New": "added"})
        self.assertEqual(self.diff(old, new, "--type", "Packet", status=0), {})
        self.assertEqual(list(self.diff(old, new, "--type", "Old")), ["Old"])
        self.run_tool("diff", "old.cs", "new.cs", "--type", "Neither", status=2)

    def test_edits_that_leave_the_layout_alone(self):
        union = "[StructLayout(LayoutKind.Explicit)] struct U { %s }"
        a, b = "[FieldOffset(0)] int a;", "[FieldOffset(0)] long b;"
        new = union % (b + a) + "\n// Hello\n" + PACKET.replace("public int A;", "static int N; void F() { } int A;")
        self.assertEqual(self.diff(PACKET + union % (a + b), new, status=0), {})
        self.assertEqual(self.diff(PACKET, PACKET.replace("int B", "uint B"), status=0)["Packet"]["status"], "retyped")

    def test_the_same_bytes_with_another_meaning(self):
        text = "[MarshalAs(UnmanagedType.ByValTStr, SizeConst = %d)] string"
        source = "[StructLayout(LayoutKind.Sequential, CharSet = CharSet.%s)] unsafe struct S { long a; %s; }"
        for old, new in (("Guid b", "decimal b"), ("fixed int b[4]", "fixed short b[8]"), ("nint b", "nuint b"),
                         (text % 16 + " b", text % 8 + " b")):
            with self.subTest(new):
                found = self.diff(source % ("Ansi", old), source % ("Unicode", new), "--target", "win-x64", status=0)
                self.assertEqual(found["S"]["status"], "retyped")
        self.assertEqual(self.diff("class C { Exception e; }", "class C { Action e; }", status=0), {})

    def test_unknown_layouts_do_not_pass(self):
        self.diff("struct S { M a; }", "struct S { M a; M b; }")

    def test_an_assembly_and_its_source_agree(self):
        folder = ROOT / "tests/cli/assemblies"
        self.run_tool("diff", folder / "il/Parts.dll", folder / "source/Parts.cs")

    def test_loose_source_takes_the_runtime_of_the_other_side(self):
        source = "struct S { byte a; System.DateTime b; byte c; }"
        self.write("loose.cs", source)
        self.write("app/s.cs", source)
        self.write("app/app.csproj", PROJECT % "net6.0")
        self.run_tool("diff", "loose.cs", "app/app.csproj")
        self.run_tool("diff", "app/app.csproj", "loose.cs")
        self.write("next/s.cs", source)
        self.write("next/next.csproj", PROJECT % "net10.0")
        self.assertIn("on net6.0", self.run_tool("diff", "app", "next", status=1).stdout)

    def test_each_format_names_the_change(self):
        self.diff(PACKET, PACKET.replace("int A", "int Z"))
        for form in ["text", "markdown", "sarif", "github", "msbuild", "junit"]:
            text = self.run_tool("diff", "old.cs", "new.cs", "--format", form, status=1).stdout
            self.assertIn("A was renamed to Z", text)


class BaselineTest(CliTest):
    def update(self, source, *args, status=0):
        self.write("a.cs", USINGS + source)
        self.run_tool("check", "a.cs", "--baseline", "b.json", "--update-baseline", *args, status=status)
        return (self.folder / "b.json").read_text()

    def check(self, source, *args, status=0):
        self.write("a.cs", USINGS + source)
        found = self.run_json("check", "a.cs", "--baseline", "b.json", *args, status=status)["diagnostics"]
        return [f"{each['code']} {each['message']}" for each in found]

    def test_changed_gone_and_uncovered(self):
        self.update(PACKET + "struct Other { }")
        self.assertEqual(self.check(PACKET + "struct New { }", status=1),
                         ["CL2102 New is not in the baseline", "CL2004 Other is gone"])
        self.assertIn("B was renamed to C", self.check(PACKET.replace("B", "C") + "struct Other { }", status=1)[0])
        self.assertEqual(self.check(PACKET, "--type", "Packet"), [])
        self.run_tool("diff", "b.json", "a.cs", status=1)
        self.run_tool("diff", "a.cs", "b.json", "--type", "Packet")
        self.run_tool("diff", "b.json", "b.json")

    def test_a_class_that_becomes_unresolved_fails(self):
        self.update("class C { int a; }")
        self.assertIn("now is unresolved", "".join(self.check("class C { int a; Missing m; }", status=1)))

    def test_a_change_in_a_reference_is_seen(self):
        self.write("lib.cs", "struct Part { int x, y; }")
        self.update("struct S { Part p; }", "--reference", "lib.cs")
        self.write("lib.cs", "struct Part { int y, x; }")
        self.assertIn("because Part changed", self.check("struct S { Part p; }", "--reference", "lib.cs", status=1)[0])

    def test_platforms(self):
        self.update(PACKET, "--target", "win-x86,win-x64", "--runtime", "net48")
        self.assertEqual(self.check(PACKET, "--target", "win-x64"), [])
        self.assertIn("does not cover win-arm64 on net48", self.check(PACKET)[0])
        self.assertEqual(self.check(PACKET, "--target", "win-x86", "--runtime", "net10.0"), [])
        self.check(PACKET.replace("IntPtr", "long"), "--target", "win-x86", "--runtime", "net10.0", status=1)
        self.run_tool("check", "a.cs", "--baseline", "b.json", "--target", "linux-x64", status=2)
        self.update(PACKET, "--runtime", "net10.0")
        self.check('[assembly: System.Runtime.Versioning.SupportedOSPlatform("windows")]' + PACKET, status=1)

    def test_a_netstandard_project_beside_another(self):
        for name, framework in [("A", "net8.0"), ("B", "netstandard2.0")]:
            self.write(f"{name}/{name}.csproj", PROJECT % framework)
            self.write(f"{name}/s.cs", f"struct {name} {{ int a; }}")
        self.run_tool("check", "--baseline", "b.json", "--update-baseline")
        self.run_tool("check", "--baseline", "b.json", "--fail-on-warnings")
        self.run_tool("diff", "b.json", ".")

    def test_one_name_in_two_projects(self):
        for name, field in [("A", "int"), ("B", "long")]:
            self.write(f"{name}/{name}.csproj", PROJECT % "net8.0")
            self.write(f"{name}/s.cs", f"struct S {{ {field} a, b; }} struct Outer {{ S s; }}")
        self.run_tool("check", self.folder, "--baseline", "b.json", "--update-baseline")
        self.run_tool("check", "--baseline", "b.json", "--fail-on-warnings")
        self.write("B/s.cs", "struct S { long b, a; } struct Outer { S s; }")
        found = self.run_json("check", "--baseline", "b.json", status=1)["diagnostics"]
        self.assertEqual({each["file"] for each in found}, {"B/s.cs"})

    def test_the_file_follows_its_schema_and_is_all_that_is_written(self):
        text = self.update(PACKET + "class Node { bool on; } struct Flag { bool on; (byte, long) pair; }")
        validate(json.loads(text), "baseline")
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

    def test_every_format_copes_without_types(self):
        self.write("app/a.cs", "interface I { }")
        self.write("app/a.csproj", PROJECT % "net8.0")
        self.write("old.cs", "struct Gone { }")
        for form in ["text", "json", "markdown", "sarif", "github", "msbuild", "junit", "html"]:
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
