"""C# that compiles. Each csharp/NAME.jsonl is what `./dev oracle measure net10.0-linux-x64 csharp/NAME.cs` printed."""

import json

from tests.cli.harness import ROOT, CliTest

CASES = ROOT / "tests/cli/csharp"


def field_names(entry):
    return [field["name"] for field in entry["managed"]["fields"]]


def placed(layout):
    return layout and {"size": layout["size"], "fields": sorted([f["name"], f["offset"]] for f in layout["fields"])}


class AgreesWithTheCompiler(CliTest):
    def check(self, name, source=None):
        layouts = self.layouts(source or CASES / f"{name}.cs")
        answers = [json.loads(line) for line in (CASES / f"{name}.jsonl").read_text().splitlines()]
        self.assertEqual(sorted(layouts), sorted(answer["type"] for answer in answers))
        for answer in answers:
            with self.subTest(answer["type"]):
                entry, native = layouts[answer["type"]], answer["marshaled"]
                self.assertEqual(placed(entry["managed"])["fields"], sorted(answer["fields"]))
                self.assertEqual(entry["managed"]["heapSize"], answer["heapSize"])
                if entry["kind"] == "struct":
                    self.assertEqual(entry["managed"]["size"], answer["size"])
                self.assertEqual(placed(entry["marshaled"]),
                                 native and {"size": native["size"], "fields": sorted(native["fields"])})

    def test_members(self):
        self.check("members")

    def test_captured_parameters(self):
        self.check("captures")

    def test_grammar_and_scopes_of_bodies(self):
        self.check("scopes")

    def test_names_and_constants(self):
        self.check("names")

    def test_bodies_and_directives(self):
        self.check("bodies")

    def test_however_the_file_is_saved(self):
        text = (CASES / "bodies.cs").read_text(encoding="utf-8")
        for variant, content in {
            "crlf": text.replace("\n", "\r\n").encode(),
            "cr": text.replace("\n", "\r").encode(),
            "line separator": text.replace("\n", "\u2028").encode(),
            "bom": text.encode("utf-8-sig"),
            "utf-16": text.encode("utf-16"),
            "nbsp": text.replace(" ", "\u00a0").encode(),
            "zero-width space": text.replace("last", "la\u200bst").encode(),
            "code page": text.encode().replace(b"// a comment", b"// gr\xf6\xdfe \xc2\x85 } \x95\x5c"),
            "ctrl-z": text.encode() + b"\x1a",
        }.items():
            with self.subTest(variant):
                self.check("bodies", self.write("saved.cs", content))


class Programs(CliTest):
    def size(self, source, *args, name="S"):
        return self.layouts("-", *args, stdin=source)[name]["managed"]["size"]

    def test_top_level_statements_declare_nothing(self):
        layouts = self.layouts("-", stdin="""#!/usr/bin/env dotnet
            #:package Some.Package@1.0
            using System;
            using var stream = new System.IO.MemoryStream();
            using (var other = new System.IO.MemoryStream()) { }
            var record = new { Text = "struct Fake { int a; }" };
            if (record is { Text: "}" }) { } else { Local<int>(); }
            static void Local<T>() where T : struct { }
            Action first = delegate { }, second = delegate () { };
            [Obsolete] static void Other<T>() where T : class, allows ref struct { }
            struct S { int a; }""")
        self.assertEqual(list(layouts), ["S"])

    def test_a_snippet_gets_the_usual_namespaces_and_no_others(self):
        self.assertEqual(self.size("[StructLayout(LayoutKind.Sequential, Pack = 1)] struct S { byte a; Guid b; }"), 17)
        self.assertIsNone(self.layouts("-", stdin="struct S { Vector3 v; }", status=1)["S"]["managed"])

    def test_unity_vectors_never_become_those_of_numerics(self):
        for source in ["using UnityEngine; struct S { Vector3 v; }",
                       "using System.Numerics; using UnityEngine; struct S { Vector3 v; }",
                       "using System.Numerics; namespace Game { using UnityEngine; struct S { Vector3 v; } }"]:
            with self.subTest(source):
                (entry,) = self.layouts("-", stdin=source, status=1).values()
                self.assertEqual(entry["error"]["kind"], "unresolved")
        self.assertEqual(self.size("using UnityEngine; struct S { System.Numerics.Vector3 v; }"), 12)

    def test_an_ambiguous_name_is_not_guessed(self):
        result = self.run_tool("show", "-", status=1, stdin="""using A; using B; struct S { T t; }
            namespace A { struct T { int a; } } namespace B { struct T { long a; } }""")
        self.assertIn("ambiguous between A.T and B.T", result.stdout + result.stderr)

    def test_what_is_unknown_costs_nothing_behind_a_word(self):
        self.assertEqual(self.size("unsafe struct S : IUnknown { X* a; X[] b; List<X> c; event X d; static X e; }"), 32)

    def test_a_file_local_type_is_seen_in_its_file_only(self):
        self.write("a.cs", "file struct T { byte a; } struct A { T t; }")
        self.write("b.cs", "file struct T { long a; } struct B { T t; }")
        self.write("c.cs", "struct T { short a; } struct C { T t; }")
        sizes = {name: entry["managed"]["size"] for name, entry in self.layouts(".").items()}
        self.assertEqual(sizes, {"A": 1, "B": 8, "C": 2, "T": 2, "<a>F0__T": 1, "<b>F0__T": 8})

    def test_internal_types_of_another_program_do_not_hide_public_ones(self):
        self.write("lib/lib.cs", """namespace App { struct Guid { byte a; } }
            namespace Lib { public static class K { public const int N = 3; }
                            public record Base(int A); public class Outer { protected struct Inner { short a; } } }""")
        self.write("app.cs", """using System; using Lib; namespace App;
            unsafe struct S { Guid g; fixed int f[K.N]; }
            record Derived(int A, int B) : Base(A);
            class User : Outer { Inner i; }""")
        layouts = self.layouts("app.cs", "--reference", "lib")
        self.assertEqual(layouts["App.S"]["managed"]["size"], 28)
        self.assertEqual(field_names(layouts["App.Derived"]), ["<A>k__BackingField", "<B>k__BackingField"])
        self.assertEqual(layouts["App.User"]["managed"]["size"], 2)

    def test_a_friend_sees_internal_types_and_members(self):
        project = """<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup><TargetFramework>net10.0</TargetFramework>
            </PropertyGroup><ItemGroup>{}</ItemGroup></Project>"""
        self.write("Lib/Lib.csproj", project.format(""))
        self.write("App/App.csproj", project.format('<ProjectReference Include="../Lib/Lib.csproj"/>'))
        self.write("App/a.cs", """using System; namespace L;
            struct S { Guid g; } class N : B { Guid g; } class C(int x) : B { int M() => x; }""")
        for friend, expected in [('"App"', [1, 2, 1]), ('"app, PublicKey=" + Keys.Public', [1, 2, 1]),
                                 ('"App" + ".Tests"', [16, 16, 2])]:
            self.write("Lib/l.cs", f"[assembly: System.Runtime.CompilerServices.InternalsVisibleTo({friend})]" + """
                namespace L; struct Guid { byte b; }
                public class B { internal int x; internal struct Guid { short s; } }""")
            layouts = self.layouts("App")
            sizes = [layouts[name]["managed"]["fields"][-1]["size"] for name in ("L.S", "L.N")]
            self.assertEqual(sizes + [len(field_names(layouts["L.C"]))], expected, friend)

    def test_an_assembly_names_its_friends(self):
        self.write("a.cs", """using System; namespace L;
            struct S { Guid g; } class C(int x) : B { int M() => x; }""")
        for name, size, fields in [("App", 1, ["x"]), ("Other", 16, ["x", "<x>P"])]:
            self.write("a.csproj", f"""<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup>
                <TargetFramework>net10.0</TargetFramework><AssemblyName>{name}</AssemblyName></PropertyGroup>
                <ItemGroup><Reference Include="Friendly"><HintPath>{CASES}/Friendly.dll</HintPath></Reference>
                </ItemGroup></Project>""")
            layouts = self.layouts("a.csproj")
            self.assertEqual((layouts["L.S"]["managed"]["size"], field_names(layouts["L.C"])), (size, fields))

    def test_field_is_a_keyword_from_version_14(self):
        source = "struct S { int field; int P => field; }"
        self.assertEqual(self.size(source), 8)
        self.assertEqual(self.size(source, "--runtime", "net8.0"), 4)
        self.write("app/s.cs", source)
        for properties, size in [("", 4), ("<LangVersion>latest</LangVersion>", 8),
                                 ("<LangVersion>12.0</LangVersion>", 4)]:
            self.write("app/app.csproj", f"""<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup>
                <TargetFramework>net8.0</TargetFramework>{properties}</PropertyGroup></Project>""")
            self.assertEqual(self.layouts("app")["S"]["managed"]["size"], size, properties)

    def test_either_half_of_a_partial_property_can_place_its_field(self):
        self.assertEqual(self.size("""[StructLayout(LayoutKind.Explicit)] partial struct S {
            [field: FieldOffset(2)] partial byte A { get; } partial byte A => field;
            partial byte B => field; [field: FieldOffset(6)] partial byte B { get; } }"""), 7)

    def test_runtimes_imply_symbols(self):
        source = "struct S {\n#if NET9_0_OR_GREATER\nlong a;\n#elif NET\nint a;\n"
        source += "#elif NETFRAMEWORK\nshort a;\n#endif\n}"
        for runtime, size in [("net10.0", 8), ("net8.0", 4), ("mono", 2)]:
            self.assertEqual(self.size(source, "--runtime", runtime), size)


class MissingImports(CliTest):
    def test_a_name_that_they_may_declare_is_unresolved(self):
        for source, words in [
            ("using Unity.Mathematics; struct S { Random r; }", "add `using System;`"),
            ("global using Vulkan; record struct S(Semaphore s);", "add `using System.Threading;`"),
            ("using static Native; struct S { (int, Guid?) g; }", "may come from Native"),
            ("using Godot; class S : Object { }", "may come from Godot"),
            ("using Json; struct S { List<int>.Enumerator e; }", "add `using System.Collections.Generic;`"),
            ("using System.Drawing; namespace A { using OpenCv; struct S { Point p; } }", "may come from OpenCv"),
            ("using System.Drawing; namespace A { using System.Windows; struct S { Point p; } }", "System.Windows"),
            ("using System.Numerics; namespace UnityEngine; struct S { Vector3 v; }", "may come from UnityEngine"),
            ("using System; struct S { Buffer b; }", "System.Buffer is a static class"),
        ]:
            with self.subTest(source):
                document = self.run_json("show", "-", stdin=source, status=1)
                self.assertIsNone(document["layouts"][0]["managed"])
                self.assertIn(words, document["diagnostics"][0]["fix"])

    def test_what_they_cannot_change_still_binds(self):
        for source, size in [
            ("using System; using Other; struct S { Guid g; }", 16),
            ("global using System; using Other; struct S { Guid g; }", 16),
            ("using Other; namespace A { using System; struct S { Guid g; } }", 16),
            ("namespace B { using Other; } struct S { Guid g; }", 16),
            ("using Other; struct S { System.Guid g; }", 16),
            ("using Other; unsafe struct S { Guid* p; Random[] r; }", 16),
            ("using Other; [StructLayout(LayoutKind.Sequential, Pack = 1)] struct S { Byte a; IntPtr b; }", 9),
            ("""using System; using System.Runtime.InteropServices; namespace A; using Other;
                [StructLayout(LayoutKind.Sequential, Pack = 1)] struct S { byte a; Int32 b; }""", 5),
        ]:
            with self.subTest(source):
                (entry,) = self.layouts("-", stdin=source).values()
                self.assertEqual(entry["managed"]["size"], size)


class Warnings(CliTest):
    def warned(self, code, *args, **options):
        return [d["type"] for d in self.run_json("show", *args, **options)["diagnostics"] if d["code"] == code]

    def test_fields_in_several_files(self):
        explicit = "[StructLayout(LayoutKind.Explicit)] partial struct Placed { [FieldOffset(0)] int a; }"
        self.write("a.cs", "partial struct Spread { byte a; } partial struct Together { int a; }" + explicit)
        self.write("b.cs", """partial struct Spread { int b; } partial struct Together { static int b; }
            partial struct Placed { [FieldOffset(4)] int b; }""")
        self.assertEqual(self.warned("CL0004", "."), ["Spread"])
        self.assertEqual(field_names(self.layouts("b.cs", "a.cs")["Spread"]), ["b", "a"])

    def test_symbols_that_nothing_defines(self):
        self.write("a.cs", """
            #if WIDE
            using Word = long;
            #else
            using Word = int;
            #endif
            struct Aliased { Word w; }
            struct Field { int a;
            #if ONE && TWO
              int b;
            #endif
            }
            #if WIDE
            [StructLayout(LayoutKind.Sequential, Pack = 1)]
            #endif
            struct Packed { int a; }
            struct OnlyMethods { int a;
            #if WIDE
              void M() { } static int b;
            #endif
            #if NETSTANDARD2_0
              int c;
            #endif
            }""")
        self.assertEqual(self.warned("CL0005", "a.cs"), ["Aliased", "Field", "Packed"])
        self.assertEqual(self.warned("CL0005", "a.cs", "-D", "WIDE"), ["Field"])
        self.assertEqual(self.warned("CL0005", "a.cs", "-D", "win-*:WIDE", "-D", "ONE", "-D", "TWO"), [])
