"""clrlayout.json: how it is found, what it supplies, and expectations."""

import json
import re
import unittest

from tests.cli.harness import ROOT, CliTest, validate
from tests.cli import test_crosscheck

PACKET = """using System; using System.Runtime.InteropServices;
namespace Demo;
struct Inner { public byte A; public int B; }
struct Packet { public int Id; public Inner Inner; public int Count { get; set; } }
struct Handle { public IntPtr Value; }
struct Flags { public bool On; public byte Level; }
class Node { public long Key; }
class Orphan : Missing { }
"""


class SettingsTest(CliTest):
    def setUp(self):
        super().setUp()
        self.write("src/a.cs", "struct S { Shared s;\n#if WIDE\nlong a;\n#endif\n}")
        self.write("lib/shared.cs", "struct Shared { long b; }")
        self.write("clrlayout.json", b"\xef\xbb\xbf" + b"""{ // A comment.\r
            "inputs": ["src"], "references": "lib\\\\shared.cs", "symbols": ["win-*:WIDE"],\r
            "targets": ["win-x86", "linux-arm"], "runtimes": ["net8.0"] }""")

    def sizes(self, *args, **options):
        return [(each["type"], each["target"], each["runtime"], each["managed"]["size"])
                for each in self.run_json(*args, **options)["layouts"]]

    def test_it_supplies_every_command(self):
        expected = [("S", "win-x86", "net8.0", 16), ("S", "linux-arm", "net8.0", 8)]
        self.assertEqual(self.sizes("show"), expected)
        self.assertEqual(self.sizes("size", "S", cwd=self.folder / "lib"), expected)
        self.assertEqual(self.sizes("show", self.folder / "src/a.cs", cwd=ROOT), expected)
        self.assertEqual(self.sizes("show", "clrlayout.json"), expected)
        for command in ["show", "list", "check", "optimize"]:
            text = self.run_tool(command).stdout
            self.assertIn("Targets: win-x86, linux-arm from clrlayout.json", text)
            self.assertIn("Runtime: net8.0 from clrlayout.json", text)

    def test_the_command_line_wins(self):
        self.assertEqual(self.sizes("show", "--target", "osx-x64", "--runtime", "mono", "-D", "WIDE"),
                         [("S", "osx-x64", "mono", 16)])
        self.run_tool("check", "src", "--no-config", status=1)
        self.write("other.json", {"references": ["lib"], "targets": "osx-x64", "symbols": "WIDE"})
        self.assertEqual(self.sizes("show", "src", "--config", "other.json"), [("S", "osx-x64", "net10.0", 16)])

    def test_a_folder_is_not_read_for_json(self):
        self.run_tool("check", "--baseline", "src/layouts.json", "--update-baseline")
        self.assertEqual(len(self.sizes("show", ".", "--no-config", "--target", "win-x64")), 2)

    def test_two_configurations_are_refused(self):
        self.write("lib/clrlayout.json", {})
        self.assertIn("two configurations", self.run_tool("check", "src", "lib", status=2).stderr)

    def test_it_is_not_overwritten(self):
        self.run_tool("check", "-o", "clrlayout.json", status=2)
        self.run_tool("show", "-o", "clrlayout.json", status=2)
        self.run_tool("check", "--baseline", "clrlayout.json", "--update-baseline", status=2)
        self.run_tool("check")

    def test_mistakes_are_refused_at_their_place(self):
        for content, message in [
                ({"input": ["src"]}, "did you mean 'inputs'"),
                ({"rules": {"CL9999": "off"}}, "unknown rule 'CL9999'"),
                ({"rules": {"CL2106": "fatal"}}, "fatal"),
                ({"rules": {"CL2106": "off", "unstated-width": "error"}}, "the same rule"),
                ({"rules": {"CL2003": "off"}}, "always an error"),
                ({"ignore": [{"rule": "nothing", "type": "S"}]}, "unknown rule"),
                ({"targets": ["win-x65"]}, "unknown target"),
                ({"symbols": ["A=1"]}, "has no value"),
                ({"expect": [{"type": "S", "maxsize": 8}]}, "did you mean 'maxSize'"),
                ({"expect": [{"type": "S", "noPadding": False}]}, "expects nothing"),
                ({"baseline": ""}, "not empty"),
                ({"crosscheck": {}}, "headers"),
                ({"schemaVersion": 2}, "version 1 only")]:
            with self.subTest(content):
                self.write("clrlayout.json", content)
                error = self.run_tool("check", "src", status=2).stderr
                self.assertRegex(error, r"^clrlayout.json:\d+:\d+: error")
                self.assertIn(message, error)
        self.run_tool("check", "src", "--config", "missing.json", status=2)

    def test_the_documented_files_fit_the_schema_and_the_reader(self):
        texts = [(ROOT / "samples/gate/clrlayout.json").read_text()]
        for page in ["configuration", "rules"]:
            texts += re.findall(r"```json\n(.*?)```", (ROOT / f"docs/{page}.md").read_text(), re.S)
        for text in texts:
            document = json.loads(re.sub(r"^\s*//.*", "", text, flags=re.M))
            validate(document, "configuration")
            document.pop("references", None)
            self.write("clrlayout.json", document)
            self.run_tool("show", "lib", "--target", "win-x64")


class ExpectationTest(CliTest):
    def failures(self, expectation, *args, status=1, **settings):
        self.write("a.cs", PACKET)
        self.write("clrlayout.json", {"expect": [expectation], "rules": {"CL2101": "off"}, **settings})
        return self.run_json("check", *args, status=status)["diagnostics"]

    def test_those_that_hold(self):
        for expectation in [
                {"type": "Packet", "size": 16, "maxSize": 16, "blittable": True, "sameOnAllTargets": True,
                 "offsets": {"Inner.B": 8, "Count": 12}},
                {"type": "Handle", "size": 4, "targets": ["win-x86", "linux-arm"], "noPadding": True},
                {"type": "Demo.Flags", "layout": "marshaled", "size": 8, "offsets": {"Level": 4}, "blittable": False},
                {"type": "Node", "maxSize": 24},
                {"type": "(byte, long)", "maxSize": 16}]:
            with self.subTest(expectation):
                self.assertEqual(self.failures(expectation, status=0), [])

    def test_those_that_do_not(self):
        for expectation, message in [
                ({"type": "Packet", "size": 12}, "takes 16 bytes, and must take 12"),
                ({"type": "Pack*", "maxSize": 15}, "over its budget of 15"),
                ({"type": "Node", "maxSize": 16, "targets": "win-x64"}, "24 bytes on the heap"),
                ({"type": "Packet", "offsets": {"Inner": 8}}, "Inner is at offset 4, and must be at 8"),
                ({"type": "Packet", "offsets": {"Id.X": 0}}, "has no field Id.X"),
                ({"type": "Packet", "noPadding": True}, "3 bytes at offset 1 of Inner"),
                ({"type": "Flags", "blittable": True}, "On is a bool"),
                ({"type": "Handle", "sameOnAllTargets": True}, "differs from win-x86 in its field Value"),
                ({"type": "Node", "layout": "marshaled", "size": 8}, "has no marshaled layout"),
                ({"type": "Orphan", "maxSize": 100}, "Missing"),
                ({"type": "Packte", "size": 16}, "no type matches"),
                ({"type": "Vk*", "size": 16}, "no type matches"),
                ({"type": "Packet", "size": 16, "runtimes": "mono"}, "none of this expectation's platforms")]:
            with self.subTest(expectation):
                self.assertIn(message, self.failures(expectation)[0]["message"])

    def test_a_failure_names_its_platforms_and_field(self):
        [finding] = self.failures({"type": "Handle", "size": 8})
        self.assertEqual([each["target"] for each in finding["platforms"]], ["win-x86", "linux-arm"])
        [finding] = self.failures({"type": "Flags", "blittable": True})
        self.assertEqual((finding["line"], finding["column"]), (6, 28))

    def test_only_named_types_count(self):
        self.failures({"type": "Inner", "size": 1}, "--type", "Handle", status=0)
        self.failures({"type": "Inner", "size": 1}, "--type", "Packet")

    def test_severities_and_exemptions(self):
        budget = {"type": "Demo.*", "maxSize": 8, "targets": "win-x86"}
        ignore = [{"rule": "CL2002", "type": name} for name in ["Node", "Orph*"]] + [{"rule": "CL1002", "type": "*"}]
        self.assertEqual([each["type"] for each in self.failures(budget, ignore=ignore)], ["Demo.Packet"])
        budget["type"] = "Packet"
        self.failures(budget, status=0, rules={"expectation-failed": "warning"})
        self.failures(budget, rules={"expectation-failed": "warning"}, failOnWarnings=True)


@unittest.skipUnless(test_crosscheck.HAS_CLANG, "this build has no Clang part")
class HeadersTest(CliTest):
    def test_the_section_feeds_check_and_crosscheck(self):
        self.write("lib/a.cs", "struct Point { public int X; public long Y; }")
        self.write("lib/native/api.h", "#include <wide.h>\nstruct pt { int x; WIDE y; };")
        self.write("lib/include/wide.h", "#define WIDE long")
        section = {"headers": ["native/api.h"], "clangArguments": ["-Iinclude"], "map": {"Point": "pt"}}
        self.write("lib/clrlayout.json", {"targets": ["linux-x64", "win-x64"], "crosscheck": section})
        verdicts = {each["target"]: each["verdict"]
                    for each in self.run_json("crosscheck", "lib", status=1)["comparisons"]}
        self.assertEqual(verdicts, {"linux-x64": "match", "win-x64": "mismatch"})
        [finding] = self.run_json("check", "lib", status=1)["diagnostics"]
        self.assertEqual((finding["code"], finding["platforms"][0]["target"]), ("CL3001", "win-x64"))
        self.run_tool("check", "lib", "--target", "linux-x64")
