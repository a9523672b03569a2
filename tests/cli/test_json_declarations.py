"""JSON declarations: reading them, their errors, their schema, and `export --to json`."""

import json
import re

import jsonschema

from tests.cli.harness import ROOT, CliTest, validate

MANUAL_EXAMPLE = re.search(r"```json\n(.*?)```", (ROOT / "docs/json-declarations.md").read_text(), re.S).group(1)

MANUAL_EXAMPLE_IN_CSHARP = """
namespace Demo;
enum Color : byte {}
[StructLayout(LayoutKind.Sequential, Pack = 2, CharSet = CharSet.Unicode)]
unsafe struct Packet { Color Tint; Guid Id; fixed byte Raw[6]; [MarshalAs(UnmanagedType.U1)] bool Ready; }
[StructLayout(LayoutKind.Explicit, Size = 8)]
struct Word { [FieldOffset(0)] uint All; [FieldOffset(2)] ushort High; }
struct Slot<T> { T Value; }
class Node : EventArgs { Node Next; Slot<double> Weight; }
"""

HARD_TO_EXPORT = """
struct Global { public short A; }
namespace Shadow { struct Guid { byte B; } struct System { byte C; } struct Global { long D; }
    struct User { Guid Own; global::System.Guid Real; global::Global Far; Global Near; } }
namespace @event { struct @int { byte B; } struct @nint { byte C; } struct @ref { @int A; int B; @nint C; } }
namespace Demo {
    enum Small : byte { A }
    interface IShape {}
    delegate void Callback(int value);
    struct Empty {}
    [StructLayout(LayoutKind.Sequential)] struct StatedEmpty {}
    [InlineArray(3)] struct Three<T> { T Item; }
    class Outer<T> { public struct Inner<U> { T A; U B; Leaf C; } public struct Leaf { T[] D; } public enum Mode {} }
    struct Same<T> { public struct Again<T> { T A; } }
    [StructLayout(LayoutKind.Sequential, CharSet = CharSet.Unicode, Pack = 2)]
    class Base { char Letter; [MarshalAs(UnmanagedType.ByValTStr, SizeConst = 5)] string Name; }
    [StructLayout(LayoutKind.Sequential)]
    class Derived : Base {
        [MarshalAs(UnmanagedType.ByValArray, SizeConst = 3, ArraySubType = UnmanagedType.U1)] bool[] Flags;
        Callback Call;
    }
    unsafe struct Everything {
        Small? Maybe; (byte, long, Small) Tuple; decimal Money; int[][,] Jagged; Everything* Next; IShape Shape;
        delegate* unmanaged[Cdecl]<ref int, void> Function; fixed char Text[3]; Three<short> Shorts;
        Outer<byte>.Inner<long> Nested; Outer<int>.Mode Mode; Same<byte>.Again<long> Twice; Empty E; StatedEmpty S;
        public int Count { get; set; } static Everything Default;
    }
    ref struct View { ref int First; Span<byte> Rest; }
    record Person(string Name, int Age);
    file struct Hidden { long A; }
    file struct Holder { byte A; Hidden B; }
    [StructLayout(LayoutKind.Explicit)] struct Broken { [FieldOffset(0)] object A; [FieldOffset(0)] int B; }
    struct HoldsBroken { static Broken B; }
    struct Lacks { Missing A; }
    unsafe struct PointsAtMissing { Missing* A; List<Missing> B; Missing[] C; }
}
"""


def struct(name, *fields, **keys):
    listed = [{"name": f"F{i}", "type": field} if isinstance(field, str) else field for i, field in enumerate(fields)]
    return {"name": name, "kind": "struct", "fields": listed, **keys}


def essence(document):
    """The layouts, without where each was declared."""
    kept = ("type", "kind", "target", "runtime", "managed", "marshaled", "blittable")
    entries = [{key: entry.get(key) for key in kept} | {"error": entry.get("error", {}).get("kind")}
               for entry in document["layouts"]]
    for entry in entries:
        for layout in filter(None, (entry["managed"], entry["marshaled"])):
            layout["fields"] = [(field["name"], field["offset"], field["size"]) for field in layout["fields"]]
    return sorted(entries, key=lambda entry: json.dumps(entry))


class ReadingTest(CliTest):
    def sizes(self, *types, status=0):
        self.write("a.json", {"types": list(types)})
        layouts = self.layouts("a.json", status=status)
        return {name: entry["managed"] and entry["managed"]["size"] for name, entry in layouts.items()}

    def test_the_manual_example_means_what_its_csharp_does(self):
        validate(json.loads(MANUAL_EXAMPLE), "declarations")
        self.write("a.json", MANUAL_EXAMPLE)
        self.write("a.cs", MANUAL_EXAMPLE_IN_CSHARP)
        declared = essence(self.run_json("show", "a.json", "--target", "all"))
        self.assertEqual(len(declared), 3 * 8)
        self.assertEqual(declared, essence(self.run_json("show", "a.cs", "--target", "all")))

    def test_the_sample_follows_the_schema(self):
        text = (ROOT / "samples/declarations.json").read_text()
        validate(json.loads(re.sub(r"(?m)^\s*//.*", "", text)), "declarations")

    def test_names_resolve_from_the_inside_out_and_last_in_system(self):
        sizes = self.sizes(
            struct("A.B.User", "Guid"), struct("A.Guid", "short"), struct("C.User", "Guid"),
            struct("A.Outer+User", "Guid"), struct("A.Outer+Guid", "byte"), struct("A.Far", "global::System.Guid"))
        self.assertEqual([sizes[name] for name in ("A.B.User", "C.User", "A.Outer+User", "A.Far")], [2, 16, 1, 16])
        self.assertNotIn("A.Outer", sizes)

    def test_a_type_nested_in_a_generic_one_may_come_first(self):
        sizes = self.sizes(
            struct("Box`1+Lid", "T"), struct("Box", "Lid", typeParameters=["T"]),
            struct("User", "Box<long>", "Box<long>.Lid"))
        self.assertEqual(sizes, {"User": 16})

    def test_json_and_csharp_see_each_other(self):
        self.write("a.json", {"types": [struct("N.Middle", "Inner", "Inner")]})
        self.write("a.cs", "namespace N; struct Inner { int A; } struct Outer { Middle A, B; }")
        self.assertEqual(self.layouts("a.cs", "a.json")["N.Outer"]["managed"]["size"], 16)

    def test_one_bad_type_does_not_hide_the_others(self):
        sizes = self.sizes(
            struct("Good", "int"), struct("Packed", "int", pack=3), struct("Lacks", "Nothing"), struct("Loop", "Loop"),
            struct("Unplaced", "int", layout="explicit"), status=1)
        self.assertEqual(sizes, {"Good": 4, "Packed": None, "Lacks": None, "Loop": None, "Unplaced": None})

    def test_files_as_editors_save_them(self):
        text = '// types\r\n{"types": [/* one */ {"name": "Größe", "kind": "struct", "size": 12.0/**/}]} // end'
        for encoding in ("utf-8", "utf-8-sig", "utf-16"):
            self.write("A.JSON", text.encode(encoding))
            self.assertEqual(self.layouts("A.JSON")["Größe"]["managed"]["size"], 12)


class ErrorTest(CliTest):
    def refusal(self, content):
        self.write("a.json", content)
        return self.run_tool("show", "a.json", status=2).stderr

    def test_a_name_that_aliases_double_is_not_exported(self):
        aliases = "".join(f"namespace N{i} {{ using A{i + 1} = (A{i}, A{i});" for i in range(60))
        self.write("a.cs", f"using A0 = int; {aliases} struct S {{ A60[] a; }}" + "}" * 60)
        self.assertIn("over the limit of 64 KiB", self.run_tool("export", "a.cs", "--to", "json", status=2).stderr)

    def test_a_type_with_two_declarations_is_not_exported(self):
        self.write("a.cs", "struct S { Guid a;\n#if NET8_0_OR_GREATER\nint b;\n#endif\n}")
        self.run_tool("export", "a.cs", "--to", "json", "--runtime", "net8.0,net10.0")
        refusal = self.run_tool("export", "a.cs", "--to", "json", "--runtime", "net6.0,net8.0", status=2)
        self.assertIn("JSON holds only one", refusal.stderr)

    def test_a_nul_is_not_the_end(self):
        for content in (b'{"types": []}\0/', b'{"types": []} // \0\n/*', '{"types": []}'.encode("utf-16-le")):
            self.assertIn("it holds a NUL", self.refusal(content))

    def test_the_reader_and_the_schema_refuse_the_same(self):
        field = {"name": "A", "type": "int"}
        for declared, message in [
            (struct("S", field | {"ofset": 0}), "$.types[0].fields[0]: unknown key 'ofset'; did you mean 'offset'?"),
            ({"name": "S", "knd": "struct"}, "unknown key 'knd'; did you mean 'kind'?"),
            ({"name": "S"}, "$.types[0]: the key 'kind' is missing"),
            (struct("S", base="object"), "unknown key 'base'"),
            (struct("S", layout="explict"), "$.types[0].layout: unknown value 'explict'; did you mean 'explicit'?"),
            (struct("S", pack="2"), "$.types[0].pack: expected a whole number, not a string"),
            (struct("S", size=1.5), "expected a whole number, not 1.5"),
            (struct("S", size=2**70), "the number is too large"),
            (struct("S", field | {"fixedLength": 0}), "fixedLength: expected at least 1, not 0"),
            (struct("S", field | {"marshalAs": {"type": "LPWString"}}), "did you mean 'LPWStr'?"),
            (struct("S", typeParameters=["a b"]), "'a b' is not an identifier"),
        ]:
            with self.subTest(message):
                self.assertIn(message, self.refusal({"types": [declared]}))
                self.assertRaises(jsonschema.ValidationError, validate, {"types": [declared]}, "declarations")

    def test_faults_that_a_schema_cannot_see(self):
        field = {"name": "A", "type": "Guid"}
        for types, message in [
            ([struct("S"), struct("S")], "the type S is declared twice, first at a.json:4:12"),
            ([struct("S", field, field)], "$.types[0].fields[1].name: the field 'A' is declared twice"),
            ([struct("S", "List<")], "$.types[0].fields[0].type: "),
            ([struct("S", field | {"fixedLength": 2})], "a fixed buffer holds"),
            ([struct("Pair<T>")], "typeParameters"),
            ([struct("Box`1+Lid")], "typeParameters"),
            ([struct("S", assembly="Other")], "has none of this name"),
            ([struct("A+" * 1000 + "S")], "over the limit"),
        ]:
            with self.subTest(message):
                self.assertIn(message, self.refusal({"types": types}))

    def test_bad_documents_name_the_line_and_column(self):
        for text, place, message in [
            ('{\n "types": [\n  {"name" "S"}]}', "a.json:3:13", "not valid JSON"),
            ('{"types": [{},\n]}', "a.json:2:1", "a comma may not follow the last item"),
            ('{"types": [],\n "types": []}', "a.json:2:2", "the key 'types' is given twice"),
            ('{/* "x", */ "$schema": "\\"}",\n // ]\n "types": 1}', "a.json:3:11", "expected an array"),
            ('{"types": []}\0 more', "a.json:1:14", "it holds a NUL"),
            ('{"schemaVersion": 2, "types": []}', "a.json:1:19", "reads version 1, not 2"),
            ("[" * 100000, "a.json:1:201", "over the limit"),
            ("", "a.json:1:1", "not valid JSON"),
        ]:
            with self.subTest(message):
                refusal = self.refusal(text)
                self.assertIn(place, refusal)
                self.assertIn(message, refusal)


class ExportTest(CliTest):
    def round_trip(self, *inputs, status=0):
        exported = self.run_tool("export", *inputs, "--to", "json", status=status).stdout
        validate(json.loads(exported), "declarations")
        self.write("out/types.json", exported)
        before = essence(self.run_json("show", *inputs, "--target", "all", status=status))
        self.assertEqual(before, essence(self.run_json("show", "out/types.json", "--target", "all", status=status)))
        return before

    def test_all_that_csharp_can_say_reads_back(self):
        self.write("a.cs", HARD_TO_EXPORT)
        errors = {entry["type"]: entry["error"] for entry in self.round_trip("a.cs", status=1) if entry["error"]}
        self.assertEqual(errors, {
            "Demo.Broken": "load-failure", "Demo.HoldsBroken": "load-failure", "Demo.Lacks": "unresolved"})

    def test_a_missing_type_does_not_become_one_from_system(self):
        self.write("App.csproj", '<Project Sdk="Microsoft.NET.Sdk"/>')
        self.write("a.cs", "struct S { Guid Id; } struct T { int A B; }")
        self.assertEqual({entry["error"] for entry in self.round_trip("App.csproj", status=1)}, {"unresolved"})

    def test_projects_that_share_a_name_keep_their_own_types(self):
        for name, member in (("A", "byte"), ("B", "long")):
            self.write(f"{name}/{name}.csproj", '<Project Sdk="Microsoft.NET.Sdk"/>')
            self.write(f"{name}/a.cs", f"struct S {{ struct N {{ {member} F; }} N F; }} struct {name} {{ S F; }}")
        sizes = {entry["type"]: entry["managed"]["size"] for entry in self.round_trip("A", "B")}
        self.assertEqual((sizes["A"], sizes["B"]), (1, 8))

    def test_types_from_a_reference_come_along_unreported(self):
        self.write("a.cs", "[assembly: DisableRuntimeMarshalling] struct User { Shared A; bool B; }")
        self.write("b.cs", "public struct Shared { long A; } public struct Unused {}")
        self.assertEqual({entry["type"] for entry in self.round_trip("a.cs", "--reference", "b.cs")}, {"User"})
        exported = json.loads((self.folder / "out/types.json").read_text())
        self.assertEqual([declared["name"] for declared in exported["types"]], ["User", "Shared"])
        self.assertTrue(exported["assemblies"][0]["disableRuntimeMarshalling"])

    def test_assemblies_read_back_with_what_ready_to_run_changes(self):
        fixtures = ROOT / "tests/cli/assemblies"
        for name, parts, status in (("il/Sample", "il", 1), ("readytorun/Derived", "il", 0),
                                    ("composite/Derived", "composite", 0)):
            self.round_trip(fixtures / f"{name}.dll", "--reference", fixtures / parts / "Parts.dll", status=status)

    def test_a_framework_type_that_is_not_built_in_comes_along(self):
        self.write("a.cs", "struct User { System.Hashing.State A; }")
        self.write("b.json", {"assemblies": [{"name": "System.Hashing", "framework": True}],
                              "types": [struct("System.Hashing.State", "long")]})
        self.assertEqual(self.round_trip("a.cs", "--reference", "b.json")[0]["managed"]["size"], 8)
