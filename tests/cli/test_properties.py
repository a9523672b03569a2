"""What must hold of any input, tried on seeded random programs."""

import sys

from tests.cli.harness import ROOT, CliTest

sys.path.append(str(ROOT / "tests/oracle"))
from generate import generate  # noqa: E402

PLATFORMS = ("--runtime", "net10.0", "--target", "linux-x64,win-x86,linux-arm")


def without_places(document):
    """Each entry by type and target, with an error reduced to its kind."""
    return {(each["type"], each["target"]): (each["managed"], each["marshaled"], each.get("error", {}).get("kind"))
            for each in document["layouts"]}


class Properties(CliTest):
    def setUp(self):
        super().setUp()
        self.source = generate("net10.0", 9, 600).source
        self.write("random.cs", self.source)

    def show(self, *arguments):
        return self.run_json("show", *arguments, *PLATFORMS, status=1)

    def test_fields_lie_inside_the_size_and_overlap_only_in_explicit_layouts(self):
        document = self.show("random.cs")
        defective = {each["type"] for each in document["diagnostics"] if each["name"] == "runtime-defect"}
        laid_out = [each for each in document["layouts"] if each["managed"] and each["type"] not in defective]
        self.assertGreater(len(laid_out), 1000)
        for entry in laid_out:
            managed, end = entry["managed"], 0
            # A class can inherit a union.
            may_overlap = managed["layout"] == "explicit" or (entry["kind"] == "class" and "unions" in managed)
            for field in sorted(managed["fields"], key=lambda field: field["offset"]):
                self.assertTrue(may_overlap or field["offset"] >= end, entry)
                end = max(end, field["offset"] + field["size"])
            self.assertLessEqual(end, managed["size"], entry)

    def test_exported_json_reads_back_the_same(self):
        self.run_tool("export", "random.cs", "--to", "json", "-o", "random.json", status=1)
        self.assertEqual(without_places(self.show("random.json")), without_places(self.show("random.cs")))

    def test_file_order_and_thread_count_change_nothing(self):
        files = [f"part{seed}.cs" for seed in range(8)]
        for seed, name in enumerate(files):
            self.write(name, f"namespace N{seed};\n" + generate("net10.0", seed, 60).source)
        expected = self.show(*files, "-j", "1")
        self.assertEqual(self.show(*files, "-j", "8"), expected)
        self.assertEqual(without_places(self.show(*reversed(files))), without_places(expected))
