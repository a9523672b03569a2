"""Runs the failing and the passing example of every rule in docs/rules.md."""

import re
import tempfile
from pathlib import Path

from tests.cli import test_crosscheck
from tests.cli.harness import ROOT, CliTest, validate

USINGS = "using System; using System.Runtime.InteropServices;\n"
FILE_NAMES = {"csharp": "Example.cs", "json": "clrlayout.json", "xml": "Example.csproj", "c": "native.h"}
BASELINE_MARK = "// The baseline was written from this."
PAGES = re.findall(r"^## (CL\d+) (\S+)\n\n(\w+)\. (.*?)(?=^## |\Z)", (ROOT / "docs/rules.md").read_text(), re.S | re.M)


class RulesTest(CliTest):
    def check_example(self, text, code, status):
        folder = Path(tempfile.mkdtemp(dir=self.folder))
        options = ["--rule", f"{code}=note"] if code.startswith("CL22") else []
        for language, body in re.findall(r"```(\w+)\n(.*?)```", text, re.S):
            named = re.match(r"// (\w+\.cs)\n", body)
            path = folder / (named[1] if named else FILE_NAMES[language])
            path.write_text(USINGS + body if language == "csharp" else body)
            if body.startswith(BASELINE_MARK):
                options += ["--baseline", "layouts.json"]
                self.run_tool("check", *options, "--update-baseline", cwd=folder)
        document = self.run_json("check", *options, cwd=folder, status=status)
        validate(document, "check")
        return document["diagnostics"]

    def export_example(self, text, status):
        (self.folder / "native.h").write_text(re.findall(r"```c\n(.*?)```", text, re.S)[0])
        done = self.run_tool("export", "--to", "cs", "--header", "native.h", "--target", "win-x64,linux-x64",
                             cwd=self.folder, status=status)
        return set(re.findall(r"(\w+) (CL\d+): .* \[(\S+)\]$", done.stderr, re.M))

    def test_each_rule_has_an_example_that_fails_and_one_that_passes(self):
        for code, name, level, page in PAGES:
            with self.subTest(code):
                if code.startswith("CL3") and not test_crosscheck.HAS_CLANG:
                    self.skipTest("this build has no Clang part")
                shared, failing, passing = re.split(r"^(?:Fails|Passes):$", page, flags=re.M)
                if code.startswith("CL31"):
                    self.assertEqual(self.export_example(passing, 0), set())
                    self.assertEqual(self.export_example(failing, int(level == "Error")), {(level.lower(), code, name)})
                    continue
                self.assertEqual(self.check_example(shared + passing, code, 0), [])
                found = self.check_example(shared + failing, code, 1 if level == "Error" else 0)
                severity = "note" if level == "Advice" else level.lower()
                # What waits for a build is unresolved, and is counted as that too.
                also = {("CL2101", "unresolved-classes", "warning")} if code == "CL0007" else set()
                given = {(f["code"], f["name"], f["severity"]) for f in found}
                self.assertEqual(given, {(code, name, severity), *also})
                if code.startswith("CL2"):
                    self.assertTrue(all(f["fix"] and f["line"] > 0 for f in found), found)

    def test_explain(self):
        listed = self.run_tool("explain").stdout
        self.assertEqual(re.findall(r"^CL\d+", listed, re.M), [code for code, _, _, _ in PAGES])
        page = self.run_tool("explain", "cl2106").stdout
        self.assertEqual(page, self.run_tool("explain", "unstated-width").stdout)
        self.assertTrue(page.startswith("CL2106 unstated-width\n\nWarning. "))
        self.assertIn("\n    struct Status { public bool Online;", page)
        self.assertNotIn("CL2107", page)
        self.assertEqual([rule["level"] for rule in self.run_json("explain", "CL2201")["rules"]], ["advice"])
        self.assertIn("did you mean 'load-failure'", self.run_tool("explain", "load-failur", status=2).stderr)
