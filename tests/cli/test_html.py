"""The data in the HTML pages. tests/browser looks at what the scripts make of it."""

import re
import unittest

from tests.cli import test_crosscheck
from tests.cli.harness import ROOT, CliTest

TARGETS = ("--target", "win-x64,win-x86")


def blocks(page):
    return dict(re.findall(r'<script type="application/x-ndjson" id="(\w+)-data">\n(.*?)</script>', page, re.S))


class HtmlTest(CliTest):
    def page(self, *args, **options):
        return self.run_tool(*args, *TARGETS, "--format", "html", **options).stdout

    def assert_data(self, name, page):
        self.assert_golden(f"reports/{name}.html.txt", "".join(f"{key}:\n{text}" for key, text in blocks(page).items()))

    def test_show(self):
        inputs = ("samples/packet.cs", "samples/heap.cs", "samples/load_failure.cs")
        self.assert_data("show", self.page("show", *inputs, cwd=ROOT, status=1))

    def test_diff(self):
        self.write("old.cs", "struct S { byte a; Inner b; bool c; } struct Inner { short x; } struct Gone { int g; }")
        self.write("new.cs", "struct S { byte a; Inner b; bool c; } struct Inner { nint x; } class New { int n; }")
        self.assert_data("diff", self.page("diff", "old.cs", "new.cs", status=1))

    def test_check(self):
        self.write("a.cs", "struct Fine { int a; } struct S { int a; }")
        self.run_tool("check", "a.cs", *TARGETS, "--baseline", "layouts.json", "--update-baseline")
        self.write("a.cs", "struct Fine { int a; } struct S { long a; }")
        self.assert_data("check", self.page("check", "a.cs", "--baseline", "layouts.json", status=1))

    @unittest.skipUnless(test_crosscheck.HAS_CLANG, "this build has no Clang part")
    def test_crosscheck(self):
        self.write("a.h", "#include <stdbool.h>\nstruct Inner { int x; };\n"
                          "struct S { bool on; char tag; struct Inner in; };")
        self.write("a.cs", "struct Inner { int x; } struct S { bool on; byte tag; Inner @in; }")
        page = self.page("crosscheck", "a.cs", "--header", "a.h", status=1)
        # The notes name the system headers of this machine.
        self.assert_data("crosscheck", re.sub(r', "notes": \[.*?\]', "", page, count=1))
