"""Markdown, SVG, cache lines, and the cost of many instances."""

from xml.etree import ElementTree

from tests.cli.harness import ROOT, CliTest, validate

TARGETS = ("--target", "win-x64,win-x86")
SVG = "{http://www.w3.org/2000/svg}"


class MarkdownTest(CliTest):
    def test_golden(self):
        inputs = ("samples/packet.cs", "samples/heap.cs", "samples/load_failure.cs")
        output = self.run_tool("show", *inputs, *TARGETS, "--expand", "--format", "markdown", cwd=ROOT, status=1)
        self.assert_golden("reports/show.md", output.stdout)

    def test_names_stay_text(self):
        self.write("b.cs", "struct T { byte a; long __b__; }")
        output = self.run_tool("show", "b.cs", *TARGETS, "--format", "markdown").stdout
        self.assertIn("| `__b__` |", output)
        self.assertIn(r"aligns \_\_b\_\_ to 8", output)
        fields = [{"name": "a|b`<img>", "type": "byte"}]
        self.write("a.json", {"types": [{"name": "S", "kind": "struct", "fields": fields}]})
        self.assertIn(r"| <code>a\|b\`\<img\></code> |", self.run_tool("show", "a.json", "--format", "markdown").stdout)


class SvgTest(CliTest):
    def draw(self, *args):
        return ElementTree.fromstring(self.run_tool("show", *args, "--target", "win-x64", "--format", "svg").stdout)

    def test_the_picture_in_the_readme_is_current(self):
        output = self.run_tool("show", "samples/packet.cs", "--type", "Packet", "--expand", *TARGETS,
                               "--format", "svg", cwd=ROOT).stdout
        self.assert_golden("../../../docs/images/packet.svg", output)

    def test_a_large_buffer_is_folded(self):
        self.write("a.cs", "unsafe struct S { byte tag; fixed byte data[65536]; long end; }")
        picture = self.draw("a.cs")
        self.assertLess(int(picture.get("height")), 400)
        self.assertIn("65,528 more bytes", [text.text for text in picture.iter(SVG + "text")])

    def test_names_stay_text(self):
        fields = [{"name": "x<a>&\"", "type": "long"}]
        self.write("a.json", {"types": [{"name": "S", "kind": "struct", "fields": fields}]})
        self.assertIn("x<a>&\"", [text.text for text in self.draw("a.json").iter(SVG + "text")])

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
    def costs(self, *args, count=1000):
        document = self.run_json("size", *args, "--count", count, "--target", "linux-x64")
        validate(document, "layouts")
        return {cost["form"]: cost.get("total", cost.get("impossible")) for cost in document["costs"]}

    def test_golden(self):
        output = self.run_tool("size", "Point2D", "samples/heap.cs", "--count", "1_000_000", *TARGETS, cwd=ROOT).stdout
        self.assert_golden("reports/count.txt", output)

    def test_the_other_kind_costs_what_it_would_if_it_were_declared(self):
        fields = "{ byte a; long b; byte c; }"
        self.write("a.cs", f"struct S {fields} class C {fields}")
        expected = {"structs": 24 + 24_000, "boxes": 24 + 48_000, "objects": 24 + 40_000}
        self.assertEqual(self.costs("S", "a.cs"), expected)
        self.assertEqual(self.costs("C", "a.cs"), expected)

    def test_types_without_every_form(self):
        self.assertEqual(self.costs("int"), {"structs": 4024, "boxes": 32_024, "objects": 32_024})
        self.assertEqual(self.costs("string(5)"), {"objects": 24 + 40_000})
        self.assertIn("stack only", self.costs("Span<int>")["boxes"])
        self.assertIn("allows a length", self.costs("int", count=2**31 - 1)["structs"])
