"""What only the Windows program has to get right. `./dev windows` runs it under Wine."""

import os
import shlex
import subprocess

from tests.cli.harness import PROGRAM, CliTest


class Windows(CliTest):
    def test_paths_and_names_outside_the_code_page(self):
        self.write("données/型.cs", "struct Größe { long x; }")
        self.assertEqual(self.layouts("données\\型.cs", "--type", "Größe")["Größe"]["managed"]["size"], 8)
        self.run_tool("show", "données", "-o", "отчёт.txt")
        self.assertIn("données/型.cs", (self.folder / "отчёт.txt").read_text())

    def test_a_console_gets_colour_and_whole_characters(self):
        def on_console(no_colour):
            command = shlex.join([*PROGRAM, "show", "a.cs"])
            return subprocess.run(["script", "-qc", command, os.devnull], cwd=self.folder,
                                  env={**os.environ, "TERM": "xterm", "NO_COLOR": no_colour},
                                  stdin=subprocess.DEVNULL, capture_output=True, text=True).stdout

        self.write("a.cs", "struct Größe { long x; }")
        self.assertIn("\x1b[1mGröße", on_console(""))
        self.assertNotIn("\x1b[1m", on_console("1"))

    def test_the_default_targets_are_those_of_windows(self):
        layouts = self.run_json("size", "nint")["layouts"]
        self.assertEqual([(each["target"], each["managed"]["size"]) for each in layouts],
                         [("win-x64", 8), ("win-x86", 4)])

    def test_standard_input_is_read_as_bytes(self):
        self.assertIn("B", self.layouts("-", stdin="struct A { } // \x1a\r\nstruct B { }"))

    def test_crosscheck_names_the_other_way(self):
        self.write("a.cs", "struct A { int x; }")
        self.assertIn("export --to cpp", self.run_tool("crosscheck", "a.cs", status=2).stderr)
