"""The HTML report in headless Chromium. `./dev browser` runs it."""

from tests.browser.driver import Browser
from tests.cli.harness import ROOT, CliTest

SAMPLES = [ROOT / f"samples/{name}.cs" for name in ("packet", "heap", "load_failure")]


def cell(name):
    return f'.cell[aria-label^="{name},"]'


class ReportTest(CliTest):
    @classmethod
    def setUpClass(cls):
        cls.browser = Browser()
        cls.addClassCleanup(cls.browser.close)

    def tearDown(self):
        self.assertEqual(self.browser.complaints(), [])

    def open(self, *args, status=0, fragment="", scheme="light"):
        self.run_tool(*args, "--target", "win-x64,win-x86", "--format", "html", "-o", "a.html", status=status)
        self.browser.emulate(scheme=scheme)
        self.browser.open(self.folder / "a.html", fragment)

    def box(self, name):
        return self.browser.each(cell(name), "node.getBoundingClientRect().toJSON()")[0]

    def listed(self):
        return self.browser.each("#index a", "node.title")

    def test_parts_are_drawn_to_scale_and_explain_themselves(self):
        self.open("show", SAMPLES[0])
        byte = (self.box("Buffer")["width"] + 2) / 8
        self.assertAlmostEqual(self.box("Port")["width"] + 2, 2 * byte, delta=1)
        self.assertAlmostEqual(self.box("Checksum")["left"] - self.box("Port")["left"], 4 * byte, delta=1)
        self.browser.point_at(cell("padding"))
        self.assertRegex(self.browser.each("#tip", "node.innerText")[0], r"offset 1, 7 bytes\s+aligns Buffer to 8")

    def test_a_struct_opens_in_place_and_a_union_has_lanes(self):
        self.open("show", SAMPLES[0])
        closed = self.box("Checksum")
        self.browser.click(cell("Checksum"))
        whole, low, high = (self.box(f"Checksum.{name}") for name in ("All", "Low", "High"))
        self.assertEqual((whole["left"], whole["right"]), (closed["left"], closed["right"]))
        self.assertEqual((low["left"], high["right"], low["top"]), (whole["left"], whole["right"], high["top"]))
        self.assertGreater(low["top"], whole["bottom"])
        self.browser.press("Enter")
        self.assertEqual(self.browser.each(cell("Checksum.All")), [])

    def test_search_sort_and_filter(self):
        self.open("show", *SAMPLES, status=1)
        self.browser.click('#sort [value="wasted"]')
        self.assertEqual(self.listed()[:2], ["Demo.Packet", "Demo.Player"])
        self.browser.click('[value="fails to load"]')
        self.assertEqual((self.listed(), self.browser.each("h2 a")), (["Demo.Slice"], ["Demo.Slice"]))
        self.browser.click('[value="fails to load"]')
        self.browser.press("/", *"point")
        self.assertEqual(self.listed(), ["Demo.Point2D", "Demo.PointObject"])
        self.browser.press("Down", "Down", "Enter")
        self.assertEqual(self.browser.evaluate("location.hash"), "#Demo.PointObject")

    def test_a_large_buffer_is_folded_and_cache_lines_are_marked(self):
        self.write("a.cs", "unsafe struct S { fixed byte data[65536]; long end; }")
        self.open("show", "a.cs")
        self.assertLess(self.browser.each(".map", "node.offsetHeight")[0], 250)
        self.assertEqual(self.browser.each(".line.cache .offset"), ["65536"])

    def test_names_stay_text(self):
        name = "x</script><img src=x onerror=alert(1)><!--"
        self.write("<b>.json", {"types": [{"name": "S", "kind": "struct", "fields": [{"name": name, "type": "int"}]}]})
        self.open("show", "<b>.json")
        self.assertEqual(self.browser.each(".map .name"), [name])
        self.assertIn("<b>.json", self.browser.each(".facts")[0])
        self.assertEqual(self.browser.each("img"), [])

    def test_dark_on_request_and_light_on_paper(self):
        self.open("show", SAMPLES[0], scheme="dark")
        background = "getComputedStyle(document.body).backgroundColor"
        self.assertEqual(self.browser.evaluate(background), "rgb(15, 19, 25)")
        self.browser.emulate(media="print", scheme="dark")
        self.assertEqual(self.browser.evaluate(background), "rgb(255, 255, 255)")
        self.assertEqual(self.browser.each("nav", "node.offsetHeight"), [0])

    def test_a_link_leads_to_one_of_many_types_without_drawing_the_rest(self):
        self.write("a.cs", "class Outer { %s }" % "".join(f"struct T{i} {{ nint a; }}" for i in range(3000)))
        self.open("show", "a.cs", fragment="#Outer%2BT2900")
        self.assertEqual(self.browser.each("h2 a")[0], "Outer+T2900")
        self.assertLess(len(self.browser.each("article", "1")), 20)
        self.assertLess(len(self.listed()), 300)

    def test_old_beside_new(self):
        self.write("old.cs", "struct S { int a; int b; }")
        self.write("new.cs", "struct S { long a; int b; }")
        self.open("diff", "old.cs", "new.cs", status=1)
        self.assertEqual(self.browser.each(".cell.marked[aria-label]", "node.ariaLabel"),
                         ["a, 4 bytes at offset 0", "b, 4 bytes at offset 4",
                          "a, 8 bytes at offset 0", "b, 4 bytes at offset 8"])
        lefts = self.browser.each(".panel", "node.offsetLeft")
        self.assertLess(lefts[0], lefts[1])
