"""`list`: its options and formats. tests/unit/analysis has the ranking itself."""

import csv
import io

from tests.cli.harness import ROOT, CliTest, validate

SOURCE = """
struct Loose { byte a; long b; byte c; }
struct Tail { long a, b, c; byte d; }
struct Handle { nint value; }
struct Flag { bool on; }
class Plain { int x; }
struct Lost { Missing m; }
"""


class ListTest(CliTest):
    def test_golden(self):
        inputs = ("samples/packet.cs", "samples/heap.cs", "samples/load_failure.cs", "--target", "win-x64,win-x86")
        for extension, form in (("txt", "text"), ("json", "json"), ("csv", "csv"), ("md", "markdown")):
            output = self.run_tool("list", *inputs, "--format", form, cwd=ROOT, status=1).stdout
            self.assert_golden(f"reports/list.{extension}", output)

    def test_each_option_reaches_the_ranking(self):
        self.write("a.cs", SOURCE)
        for options, names in (
            ("--sort padding --top 2", "Loose Tail"),
            ("--sort name --kind struct --not-blittable", "Flag"),
            ("--sort declaration --blittable", "Loose Tail Handle"),
            ("--sort saving --min-padding 7", "Loose Tail"),
            ("--differs", "Handle"),
            ("--failing", "Lost"),
            ("--min-size 25", "Tail"),
            ("--min-saving 1", "Loose"),
        ):
            with self.subTest(options):
                document = self.run_json("list", "a.cs", "--target", "win-x64,win-x86", *options.split(), status=1)
                validate(document, "list")
                self.assertEqual([entry["type"] for entry in document["types"]], names.split())

    def test_no_cell_of_the_csv_is_a_formula(self):
        self.write('=cmd!x;+1,y.cs', "struct S { int x; }")
        output = self.run_tool("list", '=cmd!x;+1,y.cs', "--format", "csv").stdout
        rows = list(csv.DictReader(io.StringIO(output, newline="")))
        self.assertEqual([(row["type"], row["size"], row["file"]) for row in rows], [("S", "4", "'=cmd!x;'+1,y.cs")])
