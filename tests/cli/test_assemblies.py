"""Assemblies as inputs. assemblies/build.py made the files, and recorded the real runtime's answers for them."""

import json
import shutil
import struct

from tests.cli.harness import ROOT, CliTest

FIXTURES = ROOT / "tests/cli/assemblies"
SAMPLE = (FIXTURES / "il/Sample.dll").read_bytes()


def offsets(layout):
    return [[field["name"], field["offset"]] for field in layout["fields"]]


def with_number(data, offset, number):
    return data[:offset] + struct.pack("<I", number) + data[offset + 4:]


PE_HEADER = struct.unpack_from("<I", SAMPLE, 0x3C)[0]
CLI_DIRECTORY = PE_HEADER + 24 + 96 + 14 * 8
CLI_HEADER = SAMPLE.index(b"\x48\0\0\0\2\0\5\0")


class AssemblyTest(CliTest):
    def copy(self, *names, into="."):
        (self.folder / into).mkdir(exist_ok=True)
        for name in names:
            shutil.copy(FIXTURES / name, self.folder / into)

    def test_layouts_are_those_of_the_runtime(self):
        shown = {"il/Sample.dll": self.layouts(FIXTURES / "il/Sample.dll", status=1)}
        for name in ("readytorun/Derived.dll", "composite/Derived.dll"):
            parts = "composite/Parts.dll" if name.startswith("composite") else "il/Parts.dll"
            shown[name] = self.layouts(FIXTURES / name, "--reference", FIXTURES / parts)

        for answer in map(json.loads, (FIXTURES / "measured.jsonl").read_text().splitlines()):
            with self.subTest(assembly=answer["assembly"], type=answer["type"]):
                entry = shown[answer["assembly"]].pop(answer["type"])
                if "error" in answer:
                    self.assertEqual(entry["error"]["kind"], "load-failure")
                    continue
                managed, marshaled = entry["managed"], entry["marshaled"]
                self.assertEqual(offsets(managed), answer["fields"])
                self.assertEqual(managed["heapSize"], answer["heapSize"])
                if entry["kind"] == "struct":
                    self.assertEqual(managed["size"], answer["size"])
                self.assertEqual(
                    marshaled and {"size": marshaled["size"], "fields": offsets(marshaled)}, answer["marshaled"])
        self.assertEqual(list(shown.values()), [{}, {}, {}], "compiler-generated types are left out")

    def test_a_missing_neighbour_blocks_only_what_embeds_its_types(self):
        self.copy("il/Sample.dll")
        layouts = self.layouts("Sample.dll", status=1)
        unresolved = {name for name, entry in layouts.items() if entry.get("error", {}).get("kind") == "unresolved"}
        self.assertEqual(unresolved, {"Sample.UsesNeighbour", "Sample.UsesForwarded", "Sample.Derived"})
        result = self.run_tool("show", "Sample.dll", "--type", "UsesNeighbour", status=1)
        self.assertIn("Parts.dll", result.stdout + result.stderr)

    def test_a_reference_stands_in_for_a_neighbour(self):
        self.copy("il/Sample.dll")
        self.copy("il/Parts.dll", "il/Facade.dll", into="lib")
        references = ["--reference", "lib/Parts.dll", "--reference", "lib/Facade.dll"]
        layouts = self.layouts("Sample.dll", *references, "--type", "UsesForwarded")
        self.assertEqual(layouts["Sample.UsesForwarded"]["managed"]["size"], 24)

    def test_source_can_use_an_assembly(self):
        self.write("a.cs", "unsafe struct S { Parts.Point p; fixed byte b[-Parts.Members.Negative]; }")
        layout = self.layouts("a.cs", "--reference", FIXTURES / "il/Parts.dll")["S"]["managed"]
        self.assertEqual([field["size"] for field in layout["fields"]], [8, 7])

    def test_a_reference_assembly_gives_no_numbers(self):
        self.copy("il/Sample.dll", "reference/Parts.dll")
        layouts = self.layouts("Sample.dll", status=1)
        for name in ("Sample.UsesNeighbour", "Sample.Derived"):
            self.assertEqual(layouts[name]["error"]["kind"], "unresolved")
            self.assertIn("reference assembly", layouts[name]["error"]["message"])
        self.assertIsNotNone(layouts["Sample.RefersToNeighbour"]["managed"])

    def test_the_file_rules_out_targets(self):
        self.copy("x64/Derived.dll", "il/Parts.dll")
        shown = {entry["target"] for entry in self.run_json("show", "Derived.dll")["layouts"]}
        self.assertTrue(shown and all(target.endswith("-x64") for target in shown), shown)

        # Without the flag that says "IL only", it is a mixed-mode file for 32-bit Windows.
        self.write("Mixed.dll", with_number(SAMPLE, CLI_HEADER + 16, 0))
        mixed = self.run_json("show", "Mixed.dll", "--type", "Word")["layouts"]
        self.assertEqual([entry["target"] for entry in mixed], ["win-x86"])

    def test_other_files_are_called_what_they_are(self):
        native = with_number(SAMPLE, CLI_DIRECTORY, 0)
        launcher = native[:PE_HEADER + 22] + b"\2\0" + native[PE_HEADER + 24:]
        for name, content, expected in [
            ("native.dll", native, "a native Windows DLL"),
            ("App.exe", launcher, "the types are in App.dll"),
            ("elf.dll", b"\x7fELF" + bytes(60), "a native Linux program or library"),
            ("lfs.dll", b"version https://git-lfs.github.com/spec/v1\n", "git lfs pull"),
            ("empty.dll", b"", "it is empty"),
            ("cut.dll", SAMPLE[:3000], "truncated or corrupt: the metadata is cut off, at offset 0xbb8"),
            ("bad.dll", SAMPLE.replace(b"BSJB", b"XXXX"), "the metadata root lacks its signature"),
        ]:
            with self.subTest(name):
                self.write(name, content)
                self.assertIn(expected, self.run_tool("show", name, status=2).stderr)
