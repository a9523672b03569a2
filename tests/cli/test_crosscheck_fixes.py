"""`crosscheck --write` and `--format diff` as a command. tests/unit/repair has the edits."""

import json
import shutil
import subprocess
import unittest

from tests.cli import sarif
from tests.cli.harness import validate
from tests.cli.test_crosscheck import CASES, CrosscheckTest

ARGUMENTS = ("crosscheck", "a.cs", "--header", "a.h", "--target", "linux-x64")
WRONG = "struct S\r\n{\r\n    // Größe\r\n    short a;\r\n}"
RIGHT = WRONG.replace("short", "int")


class Fixes(CrosscheckTest):
    def setUp(self):
        super().setUp()
        self.write("a.h", "struct S { int a; }; struct T { int a; };")

    def test_write_keeps_the_encoding_and_gives_the_status_of_the_new_code(self):
        for encoding in ("utf-8", "utf-8-sig", "utf-16", "latin-1"):
            with self.subTest(encoding):
                file = self.write("a.cs", WRONG.encode(encoding))
                self.assertIn("S.a is now int, and was short", self.run_tool(*ARGUMENTS, "--write").stdout)
                self.assertEqual(file.read_bytes(), RIGHT.encode(encoding))

    def test_what_is_left_still_fails(self):
        self.write("a.cs", WRONG + " struct T { int a; double mine; }")
        document = self.run_json(*ARGUMENTS, "--write", status=1)
        validate(document, "crosscheck")
        self.assertEqual([(each["subject"], each["status"]) for each in document["fixes"]],
                         [("S", "written"), ("T", "declined")])
        self.assertEqual([each["verdict"] for each in document["comparisons"]], ["match", "mismatch"])

    @unittest.skipUnless(shutil.which("git"), "git is not installed")
    def test_git_applies_the_diff(self):
        file = self.write("a.cs", WRONG.encode("utf-8-sig"))
        patch = self.run_tool(*ARGUMENTS, "--format", "diff", status=1).stdout
        self.assertEqual(file.read_bytes(), WRONG.encode("utf-8-sig"))
        subprocess.run(["git", "apply"], input=patch.encode(), cwd=self.folder, check=True, capture_output=True)
        self.assertEqual(file.read_bytes(), RIGHT.encode("utf-8-sig"))

    def test_sarif_carries_the_edit(self):
        self.write("a.cs", WRONG)
        log = json.loads(self.run_tool(*ARGUMENTS, "--format", "sarif", status=1).stdout)
        sarif.validate(log)
        [change] = log["runs"][0]["results"][0]["fixes"][0]["artifactChanges"]
        self.assertEqual([each["insertedContent"]["text"] for each in change["replacements"]], ["int"])

    def test_a_file_that_cannot_be_written_leaves_all_as_they_are(self):
        first = self.write("a.cs", WRONG)
        self.write("b.cs", "struct T { short a; }").chmod(0o444)
        self.run_tool("crosscheck", ".", "--header", "a.h", "--target", "linux-x64", "--write", status=2)
        self.assertEqual(first.read_bytes(), WRONG.encode())

    def test_wrong_uses_are_refused(self):
        self.write("a.cs", WRONG)
        for arguments, words in ((("-", "--header", "a.h", "--write"), "standard input"),
                                 (("a.cs", "--write"), "no header"), (("a.cs", "--force"), "--force is for")):
            self.assertIn(words, self.run_tool("crosscheck", *arguments, status=2).stderr)

    def test_each_wrong_binding_is_fixed_unless_no_declaration_fits(self):
        for header in sorted(CASES.glob("*.h")):
            with self.subTest(header.stem):
                self.write("a.cs", header.with_suffix(".cs").read_bytes())
                self.run_tool("crosscheck", "a.cs", "--header", header, "--target", "win-x86,win-x64,linux-x64",
                              "--write", status=int(header.stem == "pack_per_os"))
