"""`crosscheck` as a command: its options, Clang's inputs and the reports. tests/unit/native has the verdicts."""

import json
import shutil
import subprocess
import unittest
from pathlib import Path

from tests.cli import c_compatible
from tests.cli.harness import PROGRAM, ROOT, CliTest, validate

CASES = ROOT / "tests/cli/interop"
PART = Path(PROGRAM[-1]).resolve().parents[1] / "lib/clrlayout"
HAS_CLANG = len(PROGRAM) == 1 and any(PART.glob("clrlayout-clang.*"))
USING = ("using System; using System.Numerics; using System.Runtime.CompilerServices;"
         "using System.Runtime.InteropServices;\n")


def imports(*signatures):
    return "unsafe static class N { %s }" % " ".join(f'[DllImport("x")] static extern {each};' for each in signatures)


@unittest.skipUnless(HAS_CLANG, "this build has no Clang part")
class CrosscheckTest(CliTest):
    def check(self, cs, header, *args, target="linux-x64", status=0, name="a.h"):
        """The JSON for this C# and this header."""
        self.write("a.cs", USING + cs)
        given = ["--header", self.write(name, header).name] if header is not None else []
        result = self.run_tool("crosscheck", "a.cs", *given, "--target", target, "--format", "json", *args,
                               status=status)
        return json.loads(result.stdout)

    def verdicts(self, *args, **options):
        return {(each["type"], each["native"]): each["verdict"] for each in self.check(*args, **options)["comparisons"]}


class Cases(CrosscheckTest):
    def test_each_case_gives_its_verdicts(self):
        for file in sorted(CASES.glob("*.json")):
            case = json.loads(file.read_text())
            targets = case["mismatch"] + case["match"]
            for suffix, matching in ((".cs", case["match"]), (".fixed.cs", case["fixed_match"])):
                with self.subTest(file.stem + suffix):
                    document = self.run_json(
                        "crosscheck", file.stem + suffix, "--header", file.stem + ".h", "--target", ",".join(targets),
                        cwd=CASES, status=int(len(matching) < len(targets)))
                    validate(document, "crosscheck")
                    found = {each["target"]: each for each in document["comparisons"]
                             if each["type"].endswith(case["type"])}
                    self.assertEqual({target: each["verdict"] for target, each in found.items()},
                                     {target: "match" if target in matching else "mismatch" for target in targets})
                    for target in case["mismatch"] if suffix == ".cs" else []:
                        self.assertEqual(found[target]["differences"][0]["field"], case["field"])
                        self.assertEqual("noSingleDeclaration" in found[target], file.stem == "pack_per_os")

    def test_text_gives_the_count_and_the_causes(self):
        for name, options in (("sensor.txt", []), ("sensor-details.txt", ["--details"])):
            result = self.run_tool("crosscheck", "samples/interop", "--header", "samples/interop/sensor.h", *options,
                                   cwd=ROOT, status=1)
            self.assert_golden("crosscheck/" + name, result.stdout[:result.stdout.index("System headers")])

    def test_text_has_one_line_for_a_cause_and_the_worst_first(self):
        self.write("a.cs", "struct Tail { int a, b; } struct In { int a; } struct Out { In x; } struct Top { Out o; }"
                           "struct Small { int n; }")
        self.write("a.h", "struct Tail { int a; }; struct In { float a; }; struct Out { struct In x; };"
                          "struct Top { struct Out o; }; struct Small { long n; };")
        lines = self.run_tool("crosscheck", "a.cs", "--header", "a.h", status=1).stdout.splitlines()
        self.assertIn("5 mismatching", lines[0])
        self.assertEqual([line.split(":")[0] for line in lines if line.startswith("mismatch")],
                         ["mismatch  Small on 64-bit Unix", "mismatch  In, Out, Top on all targets",
                          "mismatch  Tail on all targets"])

    def test_the_formats_of_check_have_every_cause(self):
        command = ["crosscheck", "samples/interop", "--header", "samples/interop/sensor.h", "--format"]
        for name in ("sarif", "github", "msbuild", "junit", "markdown"):
            with self.subTest(name):
                printed = self.run_tool(*command, name, cwd=ROOT, status=1).stdout
                for expected in ("CL3001", "Calibrated", "UptimeMs", "Sensor.cs"):
                    self.assertIn(expected, printed)
                waived = self.run_tool(*command, name, "--waive", "SensorReading", cwd=ROOT).stdout
                self.assertNotIn("Calibrated", waived)

    def test_engine_and_clang_agree_on_random_types(self):
        cs, header = c_compatible.generate(seed=1, count=150)
        for given in (header, None):
            comparisons = self.check(cs, given, target="all")["comparisons"]
            self.assertEqual(len([each for each in comparisons if each["type"].startswith("T")]), 150 * 8)
            self.assertEqual([each for each in comparisons if each["verdict"] != "match" or each["differences"]], [])

    def test_a_difference_by_design_passes_and_follows_the_schema(self):
        document = self.check("[StructLayout(LayoutKind.Auto)] struct Auto { byte a; long b; byte c; }", None)
        validate(document, "crosscheck")
        self.assertTrue(document["comparisons"][0]["differences"])


class Options(CrosscheckTest):
    def test_map_waive_and_as(self):
        cs = "struct A { int x; } struct B { bool x; }" + imports("void go(ref B b)")
        header = "struct A { int x; }; struct other { char x; }; void go(void *);"
        self.assertEqual([each["type"] for each in self.check(cs, header, status=1)["diagnostics"]], ["B"])
        self.check(cs, header, "--waive", "B")
        self.check(cs, header, "--map", "B=other", status=1)
        self.assertEqual(self.verdicts(cs, header, "--map", "B=other", "--as", "managed")["B", "other"], "match")
        for wrong in (["--map", "B"], ["--waive", "Absent"]):
            self.run_tool("crosscheck", "a.cs", "--header", "a.h", "--target", "linux-x64", *wrong, status=2)

    def test_the_configuration_file_gives_defaults(self):
        self.write("a.cs", "struct A { int x; } struct B { int x; } struct C { int x; }")
        self.write("inc/a.h", "struct p { WIDTH x; }; struct q { int x; }; struct C { char x; };")
        self.write("clrlayout.json", {"inputs": ["a.cs"], "targets": ["linux-x64"], "crosscheck": {
            "headers": ["a.h"], "clangArguments": ["-Iinc", "-DWIDTH=int"], "map": {"A": "p", "B": "p"},
            "waive": ["C"]}})
        found = self.run_json("crosscheck", "--map", "B=q", cwd=self.folder / "inc")["comparisons"]
        self.assertEqual([(each["native"], each["verdict"]) for each in found],
                         [("p", "match"), ("q", "match"), ("C", "mismatch")])


class Headers(CrosscheckTest):
    def test_a_sysroot_for_each_target(self):
        self.write("roots/linux-arm/usr/include/kind.h", "typedef int kind;")
        self.check("struct S { int a; }", "#include <kind.h>\nstruct S { kind a; };", "--", "--sysroot=roots/{target}",
                   target="linux-arm")

    def test_arguments_and_compile_databases(self):
        self.write("inc/width.h", "typedef WIDTH width;")
        cs, header = "struct S { short a; }", "#include <width.h>\nstruct S { width a; };"
        self.check(cs, header, "--", "-I", "inc", "-DWIDTH=short")
        for command in ("cc -m64 -I ../inc -DWIDTH=short -std=c11 -o a.o -c ../a.c",
                        "cl.exe /I../inc /D WIDTH=short /c ../a.c"):
            self.write("build/compile_commands.json",
                       [{"directory": str(self.folder / "build"), "file": "../a.c", "command": command}])
            self.check(cs, header, "-p", "build", target="win-x86")
        self.assertIn("compile database",
                      self.run_tool("crosscheck", "a.cs", "--header", "a.h", "-p", "inc", status=2).stderr)

    def test_what_cannot_be_compiled_is_not_done(self):
        self.write("a.cs", "struct S { int a; }")
        self.write("bad.h", "struct S {\n  widget a;\n};")
        self.write("class.h", "class S { int a; };")
        for args, expected in (
            (["bad.h"], "bad.h:2:3: error: unknown type name 'widget'"), (["absent.h"], "'absent.h' file not found"),
            (["class.h", "--", "-x", "c"], "unknown type name 'class'"), (["class.h", "--", "-m32"], "another target"),
            (["class.h", "--", "--no-such-option"], "--no-such-option"), (["class.h", "-o", "class.h"], "is an input"),
        ):
            self.assertIn(expected, self.run_tool("crosscheck", "a.cs", "--target", "linux-x64", "--header", *args,
                                                  status=2).stderr)

    def test_without_the_clang_part(self):
        program = shutil.copy(PROGRAM[-1], self.write("bin/clrlayout", ""))
        self.write("a.cs", "struct S { int a; }")
        result = subprocess.run([program, "crosscheck", "a.cs"], cwd=self.folder, capture_output=True, text=True)
        self.assertEqual(result.returncode, 2)
        self.assertIn("apt-get install libclang-cpp19", result.stderr)
