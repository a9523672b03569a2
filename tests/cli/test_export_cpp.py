"""`export --to cpp`: real compilers must accept the header, whose static_asserts then prove it."""

import shutil
import subprocess
import unittest

from tests.cli.harness import ROOT, CliTest

CLANG = shutil.which("clang-19")
TRIPLES = {
    "win-x86": "i686-pc-windows-msvc", "win-x64": "x86_64-pc-windows-msvc", "win-arm64": "aarch64-pc-windows-msvc",
    "linux-x64": "x86_64-linux-gnu", "linux-arm": "arm-linux-gnueabihf", "linux-arm64": "aarch64-linux-gnu",
    "osx-x64": "x86_64-apple-macosx", "osx-arm64": "arm64-apple-macosx",
}
OTHER_TRIPLES = {
    "browser-wasm": "wasm32-unknown-emscripten", "android-arm": "armv7a-linux-androideabi24",
    "android-arm64": "aarch64-linux-android24", "android-x64": "x86_64-linux-android24",
    "ios-arm64": "arm64-apple-ios13",
}
AWKWARD = """
using System; using System.Runtime.InteropServices; using System.Runtime.Intrinsics;
namespace Demo.template {
  record struct Names(int Count, int union, int linux, int int32_t, int größe) { int @class; int class_; int __int64; }
  struct Color { byte r; } struct Tinted { Color Color; (byte, long)? pair; Guid id; decimal price; }
  [StructLayout(LayoutKind.Auto)] struct Auto { byte a; long b; Color c; }
  [StructLayout(LayoutKind.Sequential, Size = 6)] struct Sized { int a; } struct AfterSized { Sized s; byte b; }
  [StructLayout(LayoutKind.Explicit)] struct Odd {
    [FieldOffset(1)] int a; [FieldOffset(2)] short b; [FieldOffset(16)] long c; [FieldOffset(20)] Color d; }
  [StructLayout(LayoutKind.Sequential, Pack = 2)] struct Packed { byte a; Vector128<int> v; Odd odd; }
  struct Flag { bool on; char c; } class Node { Flag flag; Node next; double d; } class Leaf : Node { byte b; }
  unsafe struct Buffers { fixed char text[3]; fixed bool flags[3]; fixed int ints[2]; } struct Empty { }
}
"""


class ExportCpp(CliTest):
    def export(self, source, *args, status=0):
        return self.run_tool("export", self.write("a.cs", source).name, "--to", "cpp", *args, status=status).stdout

    def compile(self, header, *command):
        return subprocess.run(
            [*command, "-std=c++17", "-ffreestanding", "-fsyntax-only", "-Wall", "-Wextra", "-pedantic", "-Werror",
             self.write("main.cpp", f'#include "{self.write("a.h", header).name}"\n')], capture_output=True, text=True)

    def assert_compiles(self, header, *command):
        result = self.compile(header, *command)
        self.assertEqual(result.returncode, 0, result.stderr[:3000])

    def test_a_sample_reads_well(self):
        result = self.run_tool("export", "samples/interop", "--to", "cpp", "--target", "win-x86,linux-x64", cwd=ROOT)
        self.assert_golden("export/sensor.h", result.stdout)

    @unittest.skipUnless(CLANG, "needs Clang")
    def test_clang_accepts_it_for_every_target(self):
        for view in ([], ["--as", "managed"]):
            header = self.export(AWKWARD, *view)
            self.assertNotIn("left out", header)
            for triple in TRIPLES.values():
                self.assert_compiles(header, CLANG, f"--target={triple}", "-nostdlibinc")

    @unittest.skipUnless(CLANG, "needs Clang")
    def test_clang_accepts_it_for_phones_and_browsers(self):
        header = self.export(AWKWARD, "--as", "managed", "--target", ",".join(["all", *OTHER_TRIPLES]))
        self.assertNotIn("left out", header)
        for triple in OTHER_TRIPLES.values():
            self.assert_compiles(header, CLANG, f"--target={triple}", "-nostdlibinc")

    @unittest.skipUnless(CLANG, "needs Clang")
    def test_a_phone_does_not_take_the_layouts_of_a_desktop(self):
        header = self.export("struct S { nint p; }")
        for target in ("android-arm64", "ios-arm64"):
            errors = self.compile(header, CLANG, f"--target={OTHER_TRIPLES[target]}", "-nostdlibinc").stderr
            self.assertIn("not exported for this target", errors)

    @unittest.skipUnless(shutil.which("g++"), "needs GCC")
    def test_gcc_accepts_it_for_each_runtime(self):
        header = self.export(AWKWARD, "--runtime", "net6.0,net10.0")
        for choice in ([], ["-DCLRLAYOUT_NET6_0=1"]):
            self.assert_compiles(header, "g++", *choice)

    @unittest.skipUnless(CLANG, "needs Clang")
    def test_the_assertions_can_fail(self):
        header = self.export("struct S { byte a; nint b; }", "--target", "linux-x64")
        self.assertIn("static assertion failed", self.compile(header, CLANG, "--target=" + TRIPLES["win-x86"]).stderr)

    @unittest.skipUnless(CLANG, "needs Clang")
    def test_two_headers_share_the_framework_types(self):
        for name in "AB":
            self.write(f"{name}_layouts.h", self.export("struct %s { System.Guid id; (byte, nint) pair; }" % name))
        self.assert_compiles('#include "A_layouts.h"\n#include "B_layouts.h"\n', CLANG)

    @unittest.skipUnless(CLANG, "needs Clang")
    def test_types_may_nest_in_another_order_on_each_target(self):
        header = self.export("#if WIN\nstruct A { B b; } struct B { byte n; }\n"
                             "#else\nstruct B { A a; } struct A { int n; }\n"
                             "#endif\nstruct Both { A a; B b; }", "-D", "win-*:WIN")
        for target in ("win-x64", "linux-x64"):
            self.assert_compiles(header, CLANG, f"--target={TRIPLES[target]}", "-nostdlibinc")

    def test_an_unresolved_type_fails_but_the_rest_is_written(self):
        self.assertIn("struct Good", self.export("struct Good { int a; } struct Bad { Missing m; }", status=1))
