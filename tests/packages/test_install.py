"""`cmake --install` gives a tree that works wherever it is moved, and a library that other projects can use."""

import json
import shutil
import subprocess
from pathlib import Path

from tests.cli.harness import PROGRAM, ROOT, CliTest

BUILD = Path(PROGRAM[-1]).parents[1]


def run(*command, status=0, **options):
    result = subprocess.run([str(word) for word in command], capture_output=True, text=True, **options)
    assert result.returncode == status, f"{command}: {result.returncode}\n{result.stdout}{result.stderr}"
    return result.stdout + result.stderr


class Install(CliTest):
    def setUp(self):
        super().setUp()
        run("cmake", "--install", BUILD, "--prefix", self.folder / "first")
        self.tree = (self.folder / "first").rename(self.folder / "moved tree")
        self.program = self.tree / "bin/clrlayout"

    def test_only_crosscheck_needs_the_clang_part(self):
        self.write("a.cs", "struct A { int x; }")
        self.write("a.hpp", "#include <cstdint>\nstruct A { std::int32_t x; };")
        run(self.program, "crosscheck", "a.cs", "--header", "a.hpp", "--target", "all", cwd=self.folder)
        shutil.rmtree(self.tree / "lib/clrlayout")
        self.assertIn("install", run(self.program, "crosscheck", "a.cs", cwd=self.folder, status=2))
        layouts = json.loads(run(self.program, "size", "Guid", "--format", "json"))["layouts"]
        self.assertEqual(layouts[0]["managed"]["size"], 16)

    def test_the_library_sample_builds_against_the_cmake_package(self):
        run("cmake", "-S", ROOT / "samples/library", "-B", self.folder / "b", f"-DCMAKE_PREFIX_PATH={self.tree}")
        run("cmake", "--build", self.folder / "b")
        self.assertIn("Demo.Packet win-x86 20\nDemo.Packet win-x64 32\n",
                      run(self.folder / "b/print_sizes", ROOT / "samples/packet.cs"))
        self.assertIn("none.cs", run(self.folder / "b/print_sizes", "none.cs", status=2))

    def test_bash_completes_commands_options_and_values(self):
        script = 'source "$1"; COMP_WORDS=("${@:2}"); COMP_CWORD=$(($# - 2)); _clrlayout "$2"; echo "${COMPREPLY[@]}"'
        completions = self.tree / "share/bash-completion/completions/clrlayout"
        for words, expected in ((["si"], "size"), (["show", "--tar"], "--target"), (["show", "--format", "j"], "json"),
                                (["show", "--target", "osx"], "osx-arm64 osx-x64")):
            self.assertEqual(run("bash", "-c", script, "-", completions, self.program, *words).strip(), expected)
