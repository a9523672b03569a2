"""JSON declarations against their schema, and the exit status of `export --to json`."""

import json
import re

import jsonschema

from tests.cli.harness import ROOT, CliTest, validate


def struct(name, *fields, **keys):
    listed = [{"name": f"F{i}", "type": field} if isinstance(field, str) else field for i, field in enumerate(fields)]
    return {"name": name, "kind": "struct", "fields": listed, **keys}


class SchemaTest(CliTest):
    def refusal(self, content):
        self.write("a.json", content)
        return self.run_tool("show", "a.json", status=2).stderr

    def test_the_manual_example_follows_the_schema(self):
        example = re.search(r"```json\n(.*?)```", (ROOT / "docs/json-declarations.md").read_text(), re.S).group(1)
        validate(json.loads(example), "declarations")

    def test_the_sample_follows_the_schema(self):
        text = (ROOT / "samples/declarations.json").read_text()
        validate(json.loads(re.sub(r"(?m)^\s*//.*", "", text)), "declarations")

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


class ExportTest(CliTest):
    def test_what_is_exported_follows_the_schema(self):
        for name in "AB":
            self.write(f"{name}/{name}.csproj", '<Project Sdk="Microsoft.NET.Sdk"/>')
            self.write(f"{name}/a.cs", "struct S { Guid Id; } struct T { int A B; }")
        self.write("a.cs", "[assembly: DisableRuntimeMarshalling] struct User { System.Hashing.State A; }")
        self.write("b.json", {"assemblies": [{"name": "System.Hashing", "framework": True}],
                              "types": [struct("System.Hashing.State", "long")]})
        built = ROOT / "tests/cli/assemblies"
        for inputs, status in [
            ([ROOT / "tests/unit/json/hard_to_export.cs"], 1),
            (["A", "B"], 1),
            (["a.cs", "--reference", "b.json"], 0),
            ([built / "il/Sample.dll", "--reference", built / "il/Parts.dll"], 1),
            ([built / "readytorun/Derived.dll", "--reference", built / "il/Parts.dll"], 0),
            ([built / "composite/Derived.dll", "--reference", built / "composite/Parts.dll"], 0),
        ]:
            with self.subTest(inputs[0]):
                exported = self.run_tool("export", *inputs, "--to", "json", status=status).stdout
                validate(json.loads(exported), "declarations")

    def test_a_type_with_two_declarations_is_not_exported(self):
        self.write("a.cs", "struct S { Guid a;\n#if NET8_0_OR_GREATER\nint b;\n#endif\n}")
        self.run_tool("export", "a.cs", "--to", "json", "--runtime", "net8.0,net10.0")
        refusal = self.run_tool("export", "a.cs", "--to", "json", "--runtime", "net6.0,net8.0", status=2)
        self.assertIn("JSON holds only one", refusal.stderr)
