"""The reports that CI services read, from the real program on real files: SARIF, its paths, and JUnit's names."""

import copy
import json
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path
from urllib.parse import unquote
from xml.etree import ElementTree

from tests.cli import sarif
from tests.cli.harness import PROGRAM, ROOT, CliTest
from tests.cli.test_crosscheck import HAS_CLANG

USINGS = "using System; using System.Runtime.InteropServices;\n"
ASSEMBLIES = ROOT / "tests/cli/assemblies/il"


def broken(name):
    return f"struct {name} {{ MissingFrom{name} m; }}"


def uri_of(result):
    return result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"]


def apply_replacements(text, replacements):
    """Does what a SARIF viewer would, on the text in UTF-16."""
    lines = [line.encode("utf-16-le") for line in text.splitlines(keepends=True)]
    units = b"".join(lines)
    for each in reversed(replacements):
        region = each["deletedRegion"]
        start, end = (sum(map(len, lines[:region[f"{side}Line"] - 1])) + 2 * (region[f"{side}Column"] - 1)
                      for side in ("start", "end"))
        units = units[:start] + each.get("insertedContent", {}).get("text", "").encode("utf-16-le") + units[end:]
    return units.decode("utf-16-le")


class ReportTest(CliTest):
    def results(self, *args, status=1, **options):
        """Validates the SARIF of a command, and checks that JUnit has a name of its own for each result."""
        log = json.loads(self.run_tool(*args, "--format", "sarif", status=status, **options).stdout)
        sarif.validate(log)
        [run] = log["runs"]
        self.assertEqual(len(set(self.case_names(*args, status=status, **options))), len(run["results"]) + 1)
        return run["results"]

    def case_names(self, *args, **options):
        suites = ElementTree.fromstring(self.run_tool(*args, "--format", "junit", **options).stdout)
        return [case.get("name") for case in suites.iter("testcase")]

    def uris(self, *args, **options):
        return [uri_of(result) for result in self.results(*args, **options)]


class EveryRuleTest(ReportTest):
    FILE_NAMES = {"csharp": "Example.cs", "json": "clrlayout.json", "xml": "Example.csproj", "c": "native.h"}

    def set_up_example(self, text, code):
        """Writes the files of a failing example of docs/rules.md, and gives their folder and the options."""
        folder = Path(tempfile.mkdtemp(dir=self.folder))
        options = ["--rule", f"{code}=error"] if code != "CL2003" else []
        for language, body in re.findall(r"```(\w+)\n(.*?)```", text, re.S):
            named = re.match(r"// (\w+\.cs)\n", body)
            path = folder / (named[1] if named else self.FILE_NAMES[language])
            path.write_text(USINGS + body if language == "csharp" else body)
            if body.startswith("// The baseline was written from this."):
                options += ["--baseline", "layouts.json"]
                self.run_tool("check", *options, "--update-baseline", cwd=folder)
        return folder, options

    def test_the_failing_example_of_each_rule(self):
        for rule in self.run_json("explain")["rules"]:
            # These are the rules of `export`, which writes no SARIF.
            if rule["code"].startswith("CL31"):
                continue
            with self.subTest(rule["code"]):
                if rule["code"].startswith("CL3") and not HAS_CLANG:
                    self.skipTest("this build has no Clang part")
                folder, options = self.set_up_example(rule["page"].split("\nPasses:")[0], rule["code"])
                results = self.results("check", *options, cwd=folder)
                self.assertIn(rule["code"], [result["ruleId"] for result in results])
                for uri in map(uri_of, results):
                    self.assertTrue((folder / unquote(uri)).is_file(), uri)

                names = self.case_names("check", *options, cwd=folder, status=1)
                for source in folder.glob("*.cs"):
                    source.write_text("\n\n" + source.read_text())
                self.assertEqual(self.case_names("check", *options, cwd=folder, status=1), names)


class LocationTest(ReportTest):
    def test_no_findings(self):
        self.assertEqual(self.results("check", cwd=ROOT / "samples/gate", status=0), [])

    def test_a_unity_checkout_without_generated_projects(self):
        self.write("ProjectSettings/ProjectVersion.txt", "m_EditorVersion: 2022.3.1f1\n")
        self.write("Assets/Player.cs", "using UnityEngine;\nstruct Player { RaycastHit Hit; }")
        results = self.results("check")
        self.assertIn("CL0006", [result["ruleId"] for result in results])
        for result in results:
            self.assertTrue((self.folder / uri_of(result)).is_file(), result)

    def test_an_assembly_with_several_findings_in_one_type(self):
        shutil.copytree(ASSEMBLIES, self.folder / "bin")
        results = self.results("check", "bin/Sample.dll", "--advice")
        self.assertGreater(len(results), 10)
        self.assertIn("bin/Sample.dll", map(uri_of, results))
        hashes = [result["partialFingerprints"]["primaryLocationLineHash"] for result in results]
        self.assertEqual(len(set(hashes)), len(hashes))

    def test_a_framework_type(self):
        options = ["--type", "System.ValueTuple<byte, long, byte>", "--type", "System.DateTimeOffset", "--advice"]
        self.assertEqual(set(self.uris("check", *options, status=0)), {"clrlayout"})
        self.write("a.cs", "struct S { int a; }")
        self.assertEqual(set(self.uris("check", "a.cs", *options, status=0)), {"a.cs"})

    def test_the_configuration_and_the_baseline(self):
        self.write("src/a.cs", "struct Gone { int a; } struct Kept { int a; }")
        self.run_tool("check", "src", "--baseline", "layouts.json", "--update-baseline")
        self.write("src/a.cs", "struct Kept { int a; }")
        self.write("clrlayout.json", {"inputs": ["src"], "baseline": "layouts.json",
                                      "expect": [{"type": "Absent", "size": 4}]})
        self.assertEqual(sorted(self.uris("check")), ["clrlayout.json", "layouts.json"])

    def test_standard_input_is_in_no_folder(self):
        self.write(".git/HEAD", "")
        self.write("sub/readme", "")
        self.assertEqual(self.uris("check", "-", stdin=broken("S"), cwd=self.folder / "sub"), ["%3Cstdin%3E"])

    def test_a_region_counts_utf16_units_and_no_bom(self):
        source = (USINGS.strip() + " struct S { /*\U0001F600*/ bool Online; }"
                  'static class N { [DllImport("x")] static extern void f(S s); }')
        start = len(source[:source.index("Online")].encode("utf-16-le")) // 2 + 1
        for encoding in ("utf-8", "utf-8-sig", "utf-16"):
            self.write("a.cs", source.encode(encoding))
            [result] = self.results("check", status=0)
            self.assertEqual(result["locations"][0]["physicalLocation"]["region"],
                             {"startLine": 1, "startColumn": start, "endLine": 1, "endColumn": start + len("Online")})

    def test_applying_a_fix_gives_what_optimize_writes(self):
        source = "/* \U0001F600 */ struct S { private byte é;\r\n  private long b;\r\n  private byte c; }\r\n"
        for encoding in ("utf-8", "utf-8-sig", "utf-16"):
            path = self.write("a.cs", source.encode(encoding))
            [result] = self.results("check", "--rule", "CL2201=error")
            [change] = result["fixes"][0]["artifactChanges"]
            self.run_tool("optimize", "--type", "S", "--write")
            self.assertEqual(apply_replacements(source, change["replacements"]), path.read_bytes().decode(encoding))

    def test_a_note_is_a_related_location(self):
        self.write("a.cs", "struct Outer { Inner inner; }")
        self.write("b.cs", "struct Inner { int x; }")
        self.write("clrlayout.json", {"baseline": {"file": "layouts.json", "types": ["Outer"]}})
        self.run_tool("check", "--update-baseline")
        self.write("b.cs", "struct Inner { long x; }")
        [outer] = [result for result in self.results("check") if uri_of(result) == "a.cs"]
        self.assertEqual([each["physicalLocation"]["artifactLocation"]["uri"] for each in outer["relatedLocations"]],
                         ["b.cs"])

    def test_marks_in_a_file_name(self):
        self.write("a:b/c d,e&f#%é[1]?.cs" if len(PROGRAM) == 1 else "a.cs", broken("S"))
        [uri] = self.uris("check")
        self.assertTrue((self.folder / unquote(uri)).is_file(), uri)

    def test_diff_of_every_kind_of_input(self):
        self.write("old/a.cs", "struct Gone { int a; } struct S { int a; float b; } struct R { int a; }")
        self.write("new/a.cs", "struct New { int a; } struct S { long a; } struct R { float a; }" + broken("U"))
        self.run_tool("check", "old", "--baseline", "old.json", "--update-baseline")
        shutil.copytree(ASSEMBLIES, self.folder / "bin")
        for sides, cwd in [("old new", "."), ("old.json new", "."), ("new old.json", "."), ("../old .", "new"),
                           ("bin/Parts.dll bin/Sample.dll", "."), ("bin/Parts.dll new", ".")]:
            with self.subTest(sides):
                for uri in self.uris("diff", *sides.split(), cwd=self.folder / cwd):
                    self.assertTrue(uri.startswith("file://") or (self.folder / cwd / uri).is_file(), uri)

    def test_diff_of_a_folder_where_a_type_has_no_place(self):
        self.write("old/a.cs", "struct P { int a; }")
        self.write("new/a.cs", "struct P { long a; }")
        self.assertIn("a.cs", self.uris("diff", "../old", ".", "--type", "(P, P)", cwd=self.folder / "new"))

    def test_too_many_findings(self):
        fields = ",\n".join(f"F{i}" for i in range(25_100))
        self.write("a.cs", USINGS + f"struct S {{ bool {fields}; }}" + broken("Last")
                   + 'static class N { [DllImport("x")] static extern void f(ref S s); }')
        log = json.loads(self.run_tool("check", "--target", "linux-x64", "--format", "sarif", status=1).stdout)
        sarif.check_for_github(log)
        [run] = log["runs"]
        self.assertEqual((len(run["results"]), run["results"][-1]["ruleId"]), (25_000, "CL1002"))
        self.assertIn("25,101 findings", run["invocations"][0]["toolExecutionNotifications"][0]["message"]["text"])
        del run["results"][10:]
        sarif.validate(log)


@unittest.skipUnless(len(PROGRAM) == 1 and shutil.which("git"), "needs Git and symbolic links")
class CheckoutTest(ReportTest):
    def git(self, folder, *args):
        settings = ["user.name=Test", "user.email=test@example.invalid", "protocol.file.allow=always",
                    "commit.gpgsign=false"]
        subprocess.run(["git", *(word for each in settings for word in ("-c", each)), *map(str, args)],
                       cwd=folder, check=True, capture_output=True)

    def repository(self, name, file, type_name):
        self.write(f"{name}/{file}", broken(type_name))
        for command in (["init"], ["add", "."], ["commit", "-m", "First"]):
            self.git(self.folder / name, *command)
        return self.folder / name

    def setUp(self):
        super().setUp()
        self.folder = self.folder.resolve()
        self.repo = self.repository("repo", "src/a.cs", "A")

    def assert_paths(self, files, expected, folders):
        for cwd in folders:
            with self.subTest(cwd):
                self.assertCountEqual(self.uris("check", *files, cwd=cwd), expected)
                annotations = self.run_tool("check", *files, "--format", "github", cwd=cwd, status=1).stdout
                self.assertCountEqual(re.findall("file=([^,]*),", annotations),
                                      [each.removeprefix("file://") for each in expected])

    def test_a_finding_outside_the_work_tree_moves_no_other(self):
        outside = self.write("outside/b.cs", broken("B"))
        self.assert_paths([self.repo / "src", outside], ["src/a.cs", outside.as_uri()],
                          [self.repo, self.repo / "src", self.repository("third", "c.cs", "C")])

    def test_a_submodule_is_part_of_its_superproject(self):
        self.git(self.repo, "submodule", "add", self.repository("library", "b.cs", "B"), "vendor/C#lib")
        for cwd in (self.repo, self.repo / "vendor/C#lib", self.folder):
            self.assertEqual(self.uris("check", self.repo / "vendor/C#lib/b.cs", cwd=cwd), ["vendor/C%23lib/b.cs"])

    def test_a_linked_worktree_is_a_checkout_of_its_own(self):
        for tree in (self.folder / "beside", self.repo / "inside"):
            self.git(self.repo, "worktree", "add", "--detach", tree)
            self.assert_paths([tree / "src"], ["src/a.cs"], [tree, tree / "src", self.folder])

    def test_symbolic_links(self):
        (self.folder / "door").symlink_to(self.repo / "src")
        (self.repo / "alias.cs").symlink_to("src/a.cs")
        (self.repo / "src/shared").symlink_to(self.write("elsewhere/b.cs", broken("B")).parent)
        folders = [self.repo, self.folder / "door", self.folder]
        self.assert_paths([self.folder / "door/a.cs"], ["src/a.cs"], folders)
        self.assert_paths([self.repo / "alias.cs"], ["src/a.cs"], folders)
        self.assert_paths([self.folder / "door/shared/b.cs"], ["src/shared/b.cs"], folders)


class ValidatorTest(ReportTest):
    """Breaks a good log in one place at a time."""

    RUN = "runs/0"
    RULE = f"{RUN}/tool/driver/rules/0"
    RESULT = f"{RUN}/results/0"
    PLACE = f"{RESULT}/locations/0/physicalLocation"
    URI = f"{PLACE}/artifactLocation/uri"
    # The place, its new value or None to remove it, and the requirement that this breaks.
    DAMAGE = [
        ("version", "2.0.0", "the schema"), (f"{RUN}/tool", None, "the schema"), (f"{RUN}/result", [], "the schema"),
        (f"{RESULT}/level", "info", "the schema"), (f"{RESULT}/message", None, "the schema"),
        (f"{PLACE}/region/startLine", 0, "the schema"), (f"{RESULT}/fixes", [{"artifactChanges": []}], "the schema"),
        ("$schema", None, "names its schema"), ("runs", [], "1 to 20 runs"), (f"{RUN}/results", None, "25,000 results"),
        (f"{RUN}/columnKind", None, "counts columns"), (f"{RULE}/name", "x" * 256, "255 characters"),
        (f"{RULE}/fullDescription", None, "has fullDescription"), (f"{RULE}/help/text", "", "has text"),
        (f"{RULE}/shortDescription/text", "x" * 1001, "1,000 characters"), (f"{RESULT}/ruleIndex", 1, "names its rule"),
        (f"{RESULT}/message/text", "{0}", "braces"), (f"{RESULT}/message/text", "a[1](2)", "a link"),
        (f"{RESULT}/locations", None, "1 to 10 locations"), (PLACE, None, "is physical"),
        (f"{PLACE}/region", None, "both of its ends"), (f"{PLACE}/region/endColumn", 1, "end before"),
        (f"{RESULT}/partialFingerprints", None, "hash of its line"), (URI, "", "not empty"), (URI, "a b", "encoded"),
        (URI, "é", "encoded"), (URI, "a\\b", "encoded"), (URI, "100%", "encoded"), (URI, "C:/a", "scheme"),
        (URI, "file:///a", "no base"), (URI, "/a", "starts at"), (URI, "../a", "dot segments"),
        (URI, "src/", "names a file"),
    ]

    def setUp(self):
        super().setUp()
        self.write("a.cs", broken("S"))
        self.log = json.loads(self.run_tool("check", "--format", "sarif", status=1).stdout)
        sarif.validate(self.log)

    def test_each_requirement_can_fail(self):
        for place, value, requirement in self.DAMAGE:
            with self.subTest(place=place, requirement=requirement):
                log = parent = copy.deepcopy(self.log)
                *steps, key = place.split("/")
                for step in steps:
                    parent = parent[int(step) if step.isdigit() else step]
                if value is None:
                    del parent[key]
                else:
                    parent[key] = value
                self.assertRaisesRegex(sarif.Invalid, requirement, sarif.validate, log)

    def test_repeated_results(self):
        results = self.log["runs"][0]["results"]
        results *= 2
        self.assertRaisesRegex(sarif.Invalid, "fingerprints", sarif.validate, self.log)
        results *= 12_501
        self.assertRaisesRegex(sarif.Invalid, "25,000 results", sarif.check_for_github, self.log)
