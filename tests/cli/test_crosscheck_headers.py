"""Headers by folder and by pkg-config, with the real Clang and the real pkg-config."""

import os
import shutil
import unittest
from unittest import mock

from tests.cli.harness import CliTest
from tests.cli.test_crosscheck import HAS_CLANG

ARGUMENTS = ("crosscheck", "a.cs", "--target", "linux-x64")


@unittest.skipUnless(HAS_CLANG, "this build has no Clang part")
class HeaderSearch(CliTest):
    def setUp(self):
        super().setUp()
        self.write("a.cs", "struct Packet { long Size; } struct Extra { int Id; }")

    def compared(self, *args):
        return [each["native"] for each in self.run_json(*ARGUMENTS, *args)["comparisons"]]

    def test_a_folder_with_headers_that_cannot_be_included_alone_or_twice(self):
        self.write("include/z.h", "#define INSIDE\n#include <acme/packet.h>\n")
        self.write("include/acme/packet.h", "#ifndef INSIDE\n#error\n#endif\nstruct packet { long size; };")
        self.write("include/acme/extra.h", "struct extra { int id; };")
        self.assertEqual(self.compared("--header", "include"), ["packet", "extra"])

    @unittest.skipUnless(shutil.which("pkg-config"), "pkg-config is not installed")
    def test_a_package_gives_include_paths_and_macros(self):
        self.write("my include/acme.h", "struct packet { SIZE size; };")
        flags = f'"-I{self.folder}/my include" -DSIZE=long'
        self.write("acme.pc", f"Name: a\nDescription: a\nVersion: 1\nCflags: {flags}\n")
        with mock.patch.dict(os.environ, PKG_CONFIG_LIBDIR=str(self.folder)):
            self.assertEqual(self.compared("--pkg-config", "acme", "--header", "acme.h"), ["packet"])
            result = self.run_tool(*ARGUMENTS, "--pkg-config", "absent", "--header", "acme.h", status=2)
        self.assertIn("has no flags for 'absent'", result.stderr)

    def test_without_pkg_config(self):
        with mock.patch.dict(os.environ, PKG_CONFIG=str(self.folder / "absent")):
            result = self.run_tool(*ARGUMENTS, "--pkg-config", "acme", "--header", "acme.h", status=2)
        self.assertIn("cannot run", result.stderr)
