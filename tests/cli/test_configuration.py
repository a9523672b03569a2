"""clrlayout.json: how it is found, what it supplies, and expectations."""

import json
import re
import unittest

from tests.cli.harness import ROOT, CliTest, validate
from tests.cli import test_crosscheck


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
            self.assertIn("win-x86, linux-arm from clrlayout.json", text)
            self.assertIn("net8.0 from clrlayout.json", text)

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

    def test_a_mistake_is_refused_at_its_place(self):
        self.write("clrlayout.json", {"input": ["src"]})
        self.assertRegex(self.run_tool("check", "src", status=2).stderr, r"^clrlayout.json:2:2: error.*'inputs'")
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
