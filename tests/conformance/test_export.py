"""`export --to cs` against Clang, on all eight targets and without .NET.

clrlayout lays out the C# that it made from a random header, as the recordings hold it to do. Each size, alignment and
offset then becomes a static assertion about the C, which the compiler checks. `./dev oracle export` asks the real
runtimes instead, and also runs the properties of bit-fields.
"""

import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "oracle"))

import compare  # noqa: E402
from calls import real_calls  # noqa: E402
from exports import exported, random_header  # noqa: E402
from tests.cli.test_crosscheck import HAS_CLANG  # noqa: E402

CLANG = shutil.which("clang-19")
TRIPLES = real_calls.TRIPLES | {
    "win-arm64": "aarch64-pc-windows-msvc",
    "osx-x64": "x86_64-apple-macosx11",
    "osx-arm64": "arm64-apple-macosx11",
}


def members_of(made, layouts, name, start=0):
    """The fields that stand for C's members, with their offsets. Any other nested struct is an anonymous member."""
    for field in layouts[name]["managed"]["fields"]:
        nested = f"{name}+{field['type'].rpartition('.')[2]}"
        if field["name"] in made.members - made.bit_fields:
            yield field["name"], start + field["offset"], field["size"]
        elif nested in layouts and field["name"].startswith("Anonymous"):
            yield from members_of(made, layouts, nested, start + field["offset"])


def claims_about(made, layouts, name):
    c, managed = made.spelling, layouts[name]["managed"]
    yield f"sizeof({c}) == {managed['size']}"
    yield f"(_Alignof({c}) < 8 ? _Alignof({c}) : 8) == {managed['alignment']}"
    for member, offset, size in members_of(made, layouts, name):
        yield f"offsetof({c}, {member}) == {offset} && sizeof((({c}*)0)->{member}) == {size}"


@unittest.skipUnless(HAS_CLANG and CLANG, "this needs the Clang part and clang-19")
class ExportTest(unittest.TestCase):
    def test_random_types_have_the_sizes_and_offsets_that_clang_gives(self):
        header = random_header.generate("conformance", 120)
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "random.h").write_text(header.text, encoding="utf-8")
            export = exported.export("N", ["--header", f"{folder}/random.h"])
            Path(folder, "Random.cs").write_text(export.source, encoding="utf-8")
            shown = compare.show([f"{folder}/Random.cs"], "net10.0", list(TRIPLES))
        for target, triple in TRIPLES.items():
            with self.subTest(target):
                groups, layouts = export.groups(target), shown[target]
                named = [(made, groups.get(made.name, f"N.{made.name}")) for made in header.types if not made.is_enum]
                claims = [claim for made, name in named for claim in claims_about(made, layouts, name)]
                self.assertGreater(len(claims), 500)
                source = header.text + "".join(f'_Static_assert({claim}, "");\n' for claim in claims)
                command = [CLANG, f"--target={triple}", "-ffreestanding", "-nostdlibinc", "-fsyntax-only", "-w", "-xc"]
                run = subprocess.run([*command, "-"], input=source, capture_output=True, encoding="utf-8")
                self.assertEqual((0, ""), (run.returncode, run.stderr))
