"""Each folder of calls/ has a header, a wrong binding and its fix. expect.json says on which targets it is wrong."""

import json
import unittest
from pathlib import Path

from tests.cli.harness import CliTest
from tests.cli.test_crosscheck import HAS_CLANG

CASES = sorted((Path(__file__).parent / "calls").iterdir())


@unittest.skipUnless(HAS_CLANG, "this build has no Clang part")
class WrongCalls(CliTest):
    def functions(self, case, source, status):
        arguments = ("crosscheck", str(case / source), "--header", str(case / "api.h"), "--target", "all")
        return self.run_json(*arguments, status=status)["functions"]

    def test_a_wrong_binding_is_an_error_just_where_it_misbehaves(self):
        for case in CASES:
            with self.subTest(case.name):
                expected = json.loads((case / "expect.json").read_text())
                blamed = {
                    each["target"]
                    for each in self.functions(case, "wrong.cs", 1)
                    for difference in each["differences"]
                    if difference["severity"] == "error"
                    and expected["subject"] in f"{each['method']} {difference['message']}"
                }
                self.assertEqual(blamed, set(expected["wrong_on"]))

    def test_the_fixed_binding_draws_nothing(self):
        for case in CASES:
            with self.subTest(case.name):
                functions = self.functions(case, "fixed.cs", 0)
                expected = json.loads((case / "expect.json").read_text())
                self.assertEqual({each["target"] for each in functions}, set(expected["fixed_on"]))
                self.assertEqual([each for each in functions if each["verdict"] != "match" or each["differences"]], [])

    def test_check_reports_a_refused_parameter_once(self):
        self.write("api.h", "int *items(void); int last(void);")
        self.write("clrlayout.json", json.dumps({"crosscheck": {"headers": ["api.h"]}}))
        self.write("a.cs", """using System.Runtime.InteropServices;
            [assembly: System.Runtime.CompilerServices.DisableRuntimeMarshalling]
            class N { [DllImport("x")] static extern int[] items();
                      [DllImport("x", SetLastError = true)] static extern int last(); }""")
        findings = self.run_json("check", "a.cs", "--target", "linux-x64", status=1)["diagnostics"]
        self.assertEqual(sorted(each["code"] for each in findings), ["CL2001", "CL3005"])
