"""Markdown, SVG, cache lines, and the cost of many instances."""

from xml.etree import ElementTree

from tests.cli.harness import ROOT, CliTest, validate

TARGETS = ("--target", "win-x64,win-x86")


class MarkdownTest(CliTest):
    def test_golden(self):
        inputs = ("samples/packet.cs", "samples/heap.cs", "samples/load_failure.cs")
        output = self.run_tool("show", *inputs, *TARGETS, "--expand", "--format", "markdown", cwd=ROOT, status=1)
        self.assert_golden("reports/show.md", output.stdout)


class SvgTest(CliTest):
    def test_the_picture_in_the_readme_is_current(self):
        output = self.run_tool("show", "samples/packet.cs", "--type", "Packet", "--expand", *TARGETS,
                               "--format", "svg", cwd=ROOT).stdout
        self.assert_golden("../../../docs/images/packet.svg", output)
        self.assertEqual(ElementTree.fromstring(output).tag, "{http://www.w3.org/2000/svg}svg")

    def test_several_types_are_refused(self):
        result = self.run_tool("show", ROOT / "samples/packet.cs", "--format", "svg", "-o", "a.svg", status=2)
        self.assertIn("Name one with --type", result.stderr)
        self.assertEqual(list(self.folder.iterdir()), [])


class CacheLineTest(CliTest):
    def test_golden(self):
        self.write("a.cs", "unsafe struct S { fixed byte head[56]; Guid id; fixed byte body[200]; int end; }\n"
                           "class C { long a, b, c, d, e; Guid id; }")
        output = self.run_tool("show", "a.cs", "--target", "win-x64", "--cache-lines").stdout
        self.assert_golden("reports/cache_lines.txt", output)

    def test_the_size_is_a_power_of_two(self):
        result = self.run_tool("show", "--type", "Guid", "--cache-line-size", "0", status=2)
        self.assertIn("power of two", result.stderr)


class CountTest(CliTest):
    def test_golden(self):
        output = self.run_tool("size", "Point2D", "samples/heap.cs", "--count", "1_000_000", *TARGETS, cwd=ROOT).stdout
        self.assert_golden("reports/count.txt", output)

    def test_the_json_follows_its_schema(self):
        for name in ("int", "string(5)", "Span<int>"):
            document = self.run_json("size", name, "--count", 1000)
            self.assertTrue(document["costs"])
            validate(document, "layouts")
