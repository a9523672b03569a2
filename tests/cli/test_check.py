"""The options of `check`, and the gate on the samples. tests/unit/check has the rules."""

import shutil

from tests.cli.harness import ROOT, CliTest

USINGS = "using System; using System.Runtime.InteropServices; using System.Runtime.Versioning;\n"
UNSTATED = """struct Status {
    public bool Online;
    public bool Busy;
}
static class Native { [DllImport("x")] static extern void f(ref Status s); }
"""


class CheckTest(CliTest):
    def findings(self, source, *args, status=0):
        self.write("a.cs", USINGS + source)
        return self.run_json("check", "a.cs", *args, status=status)["diagnostics"]

    def codes(self, source, *args, status=0):
        return [finding["code"] for finding in self.findings(source, *args, status=status)]


class OptionTest(CheckTest):
    def test_advice_is_off_until_asked_for(self):
        source = "struct S { public byte a; public long b; public byte c; } readonly struct T { readonly int a; }"
        self.assertEqual(self.codes(source), [])
        self.assertEqual(set(self.codes(source, "--advice")), {"CL2201", "CL2203", "CL2204", "CL2206"})

    def test_warnings_fail_on_request(self):
        self.assertEqual(self.codes(UNSTATED), ["CL2106"] * 2)
        self.findings(UNSTATED, "--fail-on-warnings", status=1)
        self.findings(UNSTATED, "--rule", "unstated-width=error", status=1)
        self.assertEqual(self.codes(UNSTATED, "--fail-on-warnings", "--rule", "CL2106=off"), [])

    def test_nothing_to_check_fails(self):
        self.write("a.cs", "enum E { }")
        self.run_tool("check", status=2)


class SampleTest(CliTest):
    def test_the_gate_on_the_samples(self):
        self.assertIn("no findings", self.run_tool("check", cwd=ROOT / "samples/gate").stdout)
        for sample, status in [("packet.cs", 0), ("heap.cs", 0), ("declarations.json", 0), ("load_failure.cs", 1)]:
            self.run_tool("check", ROOT / "samples" / sample, status=status)

    def test_the_sample_baseline_is_current_and_catches_a_change(self):
        shutil.copytree(ROOT / "samples/gate", self.folder, dirs_exist_ok=True)
        self.run_tool("check", "--update-baseline")
        self.assertEqual((self.folder / "layouts.json").read_text(), (ROOT / "samples/gate/layouts.json").read_text())
        source = self.folder / "src/Protocol.cs"
        source.write_text(source.read_text().replace("ushort Length", "uint Length"))
        self.assertEqual({each["code"] for each in self.run_json("check", status=1)["diagnostics"]},
                         {"CL2002", "CL2004"})
