"""What only the Windows program has to get right. `./dev windows` runs it under Wine."""

from tests.cli.harness import CliTest


class Windows(CliTest):
    def test_paths_and_names_outside_the_code_page(self):
        self.write("données/型.cs", "struct Größe { long x; }")
        self.assertEqual(self.layouts("données\\型.cs", "--type", "Größe")["Größe"]["managed"]["size"], 8)
        self.run_tool("show", "données", "-o", "отчёт.txt")
        self.assertIn("données/型.cs", (self.folder / "отчёт.txt").read_text())

    def test_the_default_targets_are_those_of_windows(self):
        layouts = self.run_json("size", "nint")["layouts"]
        self.assertEqual([(each["target"], each["managed"]["size"]) for each in layouts],
                         [("win-x64", 8), ("win-x86", 4)])

    def test_standard_input_is_read_as_bytes(self):
        self.assertIn("B", self.layouts("-", stdin="struct A { } // \x1a\r\nstruct B { }"))

    def test_crosscheck_names_the_other_way(self):
        self.write("a.cs", "struct A { int x; }")
        self.assertIn("export --to cpp", self.run_tool("crosscheck", "a.cs", status=2).stderr)
