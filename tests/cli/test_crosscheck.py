"""`crosscheck` as a command: verdicts, pairing, options, Clang's inputs and the reports."""

import json
import shutil
import subprocess
import unittest
from pathlib import Path

from tests.cli import c_compatible
from tests.cli.harness import PROGRAM, ROOT, CliTest, validate

CASES = ROOT / "tests/cli/interop"
PART = Path(PROGRAM[-1]).resolve().parents[1] / "lib/clrlayout"
HAS_CLANG = len(PROGRAM) == 1 and any(PART.glob("clrlayout-clang.*"))
USING = ("using System; using System.Numerics; using System.Runtime.CompilerServices;"
         "using System.Runtime.InteropServices;\n")


def imports(*signatures):
    return "unsafe static class N { %s }" % " ".join(f'[DllImport("x")] static extern {each};' for each in signatures)


@unittest.skipUnless(HAS_CLANG, "this build has no Clang part")
class CrosscheckTest(CliTest):
    def check(self, cs, header, *args, target="linux-x64", status=0, name="a.h"):
        """The JSON for this C# and this header."""
        self.write("a.cs", USING + cs)
        given = ["--header", self.write(name, header).name] if header is not None else []
        result = self.run_tool("crosscheck", "a.cs", *given, "--target", target, "--format", "json", *args,
                               status=status)
        return json.loads(result.stdout)

    def verdicts(self, *args, **options):
        return {(each["type"], each["native"]): each["verdict"] for each in self.check(*args, **options)["comparisons"]}


class Cases(CrosscheckTest):
    def test_each_case_gives_its_verdicts(self):
        for file in sorted(CASES.glob("*.json")):
            case = json.loads(file.read_text())
            targets = case["mismatch"] + case["match"]
            for suffix, matching in ((".cs", case["match"]), (".fixed.cs", case["fixed_match"])):
                with self.subTest(file.stem + suffix):
                    document = self.run_json(
                        "crosscheck", file.stem + suffix, "--header", file.stem + ".h", "--target", ",".join(targets),
                        cwd=CASES, status=int(len(matching) < len(targets)))
                    validate(document, "crosscheck")
                    found = {each["target"]: each for each in document["comparisons"]
                             if each["type"].endswith(case["type"])}
                    self.assertEqual({target: each["verdict"] for target, each in found.items()},
                                     {target: "match" if target in matching else "mismatch" for target in targets})
                    for target in case["mismatch"] if suffix == ".cs" else []:
                        self.assertEqual(found[target]["differences"][0]["field"], case["field"])
                        self.assertEqual("noSingleDeclaration" in found[target], file.stem == "pack_per_os")

    def test_text_leads_with_the_cause(self):
        result = self.run_tool("crosscheck", "samples/interop", "--header", "samples/interop/sensor.h", cwd=ROOT,
                               status=1)
        self.assert_golden("crosscheck/sensor.txt", result.stdout[:result.stdout.index("System headers")])

    def test_engine_and_clang_agree_on_random_types(self):
        cs, header = c_compatible.generate(seed=1, count=150)
        for given in (header, None):
            comparisons = self.check(cs, given, target="all")["comparisons"]
            self.assertEqual(len([each for each in comparisons if each["type"].startswith("T")]), 150 * 8)
            self.assertEqual([each for each in comparisons if each["verdict"] != "match" or each["differences"]], [])


class Pairing(CrosscheckTest):
    def test_by_name(self):
        document = self.check(
            "struct JobInfo { int a; } struct Node { int a; } namespace Gfx { struct Mesh { long a; } }"
            "struct Size { int w, h; } class Service { int a; }",
            "#include <stddef.h>\ntypedef struct x { int a; } job_info_t; struct _NODE { int a; };"
            "namespace audio { struct Mesh { char a; }; } namespace gfx { struct Mesh { long a; }; }")
        self.assertEqual([(each["native"], each["verdict"]) for each in document["comparisons"]],
                         [("job_info_t", "match"), ("_NODE", "match"), ("gfx::Mesh", "match")])
        self.assertEqual(document["unpaired"], ["Size"])

    def test_by_parameter_field_and_pointer(self):
        self.assertEqual(
            self.verdicts(
                "unsafe struct A { B b; C* c; } struct B { int x; } struct C { short x; }"
                'static class N { [DllImport("x", EntryPoint = "go")] static extern void Go(int i, ref A a); }',
                "struct q { int x; }; struct r { int x; }; struct p { struct q b; struct r *c; };"
                "void go(int, struct p *);",
                status=1),
            {("A", "p"): "match", ("B", "q"): "match", ("C", "r"): "mismatch"})

    def test_a_struct_passed_for_another(self):
        header = ("struct addr { short kind; }; struct addr_in { short kind; int host; }; void bind(struct addr *);"
                  "struct rect { int x; }; struct frect { float x; }; void draw(struct frect *);")
        cs = "struct AddrIn { short kind; int host; } struct Rect { int x; }"
        self.assertEqual(self.verdicts(cs + imports("void bind(ref AddrIn a)", "void draw(ref Rect r)"), header,
                                       status=1),
                         {("AddrIn", "addr_in"): "match", ("Rect", "frect"): "mismatch"})

    def test_a_struct_is_not_passed_for_a_larger_one(self):
        header = "struct Small { int a; }; struct Big { struct Small a; int b[20]; }; void big(struct Big *);"
        cs = "struct Small { int a; }" + imports("void big(out Small s)")
        self.assertEqual(self.verdicts(cs, header, status=1), {("Small", "Big"): "mismatch"})

    def test_a_parameter_at_another_depth_pairs_nothing(self):
        header = ("struct S { int a; }; struct item { char c; }; void f(struct S); void g(struct S **);"
                  "struct S *h(void); void sum(struct item *, long); void post(long);")
        cs = "struct S { int a; } struct Slice { nint items, count; } struct Note { int a, b; }"
        document = self.check(cs + imports("void f(ref S s)", "void g(out S s)", "S h()", "void sum(Slice s)",
                                           "void post(ref Note n)"), header, status=1)
        self.assertEqual([(each["type"], each["native"]) for each in document["comparisons"]], [("S", "S")])
        self.assertEqual({each["type"] for each in document["diagnostics"]}, {"Slice", "Note"})

    def test_a_smaller_struct_passed_with_its_length(self):
        header = ("typedef unsigned socklen_t; struct addr { short family; char data[14]; };"
                  "struct addr_nl { short family; char data[10]; }; int bind(int, struct addr *, socklen_t);")
        cs = "unsafe struct addr_nl { short family; fixed byte data[10]; }"
        [found] = self.check(cs + imports("int bind(int fd, ref addr_nl a, uint n)"), header)["comparisons"]
        self.assertEqual((found["native"], found["verdict"]), ("addr_nl", "match"))

    def test_types_that_only_seem_to_bind_a_c_type(self):
        cs = ("struct POINT { int x; } struct Point { float x; } struct RawInfo { nint name; }"
              "struct Info { string[] name; } struct Address { short kind; }")
        header = ("typedef struct { int x; } POINT; struct info { char **name; }; struct address { short kind; };"
                  "typedef union { struct address *any; int *other; } __attribute__((transparent_union)) argument;"
                  "struct id { char bytes[16]; }; void go(struct info *, argument, struct id);")
        self.assertEqual(self.verdicts(cs + imports("void go(ref RawInfo a, Address* b, Guid c)"), header), {
            ("POINT", "POINT"): "match", ("RawInfo", "info"): "match", ("Address", "address"): "match",
            ("System.Guid", "id"): "match"})

    def test_the_charset_chooses_between_windows_twins(self):
        header = "typedef struct { char c[4]; } INFOA; typedef struct { short c[4]; } INFOW; typedef INFOA INFO;"
        cs = ("[StructLayout(LayoutKind.Sequential, CharSet = CharSet.Unicode)] struct INFO {"
              "[MarshalAs(UnmanagedType.ByValTStr, SizeConst = 4)] string c; }")
        self.assertEqual(self.verdicts(cs, header, target="win-x64"), {("INFO", "INFOW"): "match"})

    def test_a_used_type_must_be_compared_or_waived(self):
        cs = "struct A { int x; } struct B { int x; }" + imports("void go(ref B b)")
        header = "struct A { int x; }; struct other { int x; }; void go(void *);"
        self.assertEqual([each["type"] for each in self.check(cs, header, status=1)["diagnostics"]], ["B"])
        self.check(cs, header, "--waive", "B")
        self.assertEqual(self.verdicts(cs, header, "--map", "B=other")["B", "other"], "match")
        for wrong in (["--map", "B=absent"], ["--map", "Absent=other"], ["--map", "B"], ["--waive", "Absent"]):
            self.run_tool("crosscheck", "a.cs", "--header", "a.h", "--target", "linux-x64", *wrong, status=2)

    def test_the_configuration_file_gives_defaults(self):
        self.write("a.cs", "struct A { int x; } struct B { int x; } struct C { int x; }")
        self.write("inc/a.h", "struct p { WIDTH x; }; struct q { int x; }; struct C { char x; };")
        self.write("clrlayout.json", {"inputs": ["a.cs"], "targets": ["linux-x64"], "crosscheck": {
            "headers": ["a.h"], "clangArguments": ["-Iinc", "-DWIDTH=int"], "map": {"A": "p", "B": "p"},
            "waive": ["C"]}})
        found = self.run_json("crosscheck", "--map", "B=q", cwd=self.folder / "inc")["comparisons"]
        self.assertEqual([(each["native"], each["verdict"]) for each in found],
                         [("p", "match"), ("q", "match"), ("C", "mismatch")])

    def test_a_type_with_a_custom_marshaller_is_not_compared(self):
        cs = ("using System.Runtime.InteropServices.Marshalling;"
              "[NativeMarshalling(typeof(M))] struct S { bool a; } static class M { struct Raw { byte a; } }"
              'partial class N { [LibraryImport("x")] static partial void go(ref S s); }')
        header = "struct S { _Bool a; }; void go(struct S *);"
        self.assertEqual(self.verdicts(cs, header, status=1), {("S", None): "skipped"})
        self.assertEqual(self.verdicts(cs, header, "--map", "Raw=S", "--waive", "S")["M+Raw", "S"], "match")

    def test_comparing_nothing_fails(self):
        document = self.check("struct A { int x; }", "struct b { int x; };", status=1)
        self.assertIn("nothing was compared", document["diagnostics"][0]["message"])

    def test_the_layout_that_crosses_is_compared(self):
        cs, header = "struct S { bool a, b; }", "struct S { _Bool a, b; }; void go(struct S *);"
        generated = 'partial class N { [LibraryImport("x")] static partial void go(ref S s); }'
        for extra, args, layout in (
            ("", [], "marshaled"), (imports("void go(ref S s)"), [], "marshaled"),
            (imports("void go(S* s)"), [], "managed"),
            (imports("void go(delegate* unmanaged<int, S*, void> cb)"), [], "managed"),
            (imports("void go(Cb cb)") + "unsafe delegate void Cb(S* s);", [], "managed"),
            (generated, [], "managed"), (imports("void go(ref S s)"), ["--as", "managed"], "managed"),
            (imports("void go(S* s)", "void go(S[] s)"), [], "marshaled"),
        ):
            with self.subTest(extra):
                [found] = self.check(cs + extra, header, *args, status=int(layout == "marshaled"))["comparisons"]
                self.assertEqual(found["layout"], layout)
        self.check("[assembly: DisableRuntimeMarshalling]" + cs + imports("void go(ref S s)"), header)


class SeveralTargets(CrosscheckTest):
    def mismatches(self, cs, header, *args, target="all"):
        found = self.check(cs, header, *args, target=target, status=1, name="a.hpp")["comparisons"]
        return [each for each in found if each["type"] == "S" and each["verdict"] == "mismatch"]

    def test_it_says_when_no_single_declaration_fits(self):
        for cs, header, args, words in (
            ("long n;", "struct S { long n; };", ["--runtime", "mono"], "mono has no CLong"),
            ("long n;", "struct S { long n; };", [], None),
            ("nint vt; int a, b;", "struct B { virtual ~B(); int a; }; struct S : B { int b; };", [], "padding"),
            ("int a;", "struct B { void *p; int a; B(); }; struct S : B { void *q; };", [], None),
            ("uint bits;", "struct S { char a : 1; int b : 1; };", [], "padding"),
            ("byte a;", "struct S { short a; char reserved[sizeof(void *) - 2]; void *p; };", [], None),
            ("byte a;", "struct S { void *p; int a : 1; int b; char c; alignas(4) char d; void *q; };", [], None),
            ("int c;", "struct S { struct { wchar_t c; } text; };", [], "in 'text', the size of 'c'"),
        ):
            with self.subTest(header=header, args=args):
                for found in self.mismatches("struct S { %s }" % cs, header, *args):
                    if words is None:
                        self.assertNotIn("noSingleDeclaration", found)
                    else:
                        self.assertIn(words, found["noSingleDeclaration"])

    def test_the_fix_suits_the_targets_that_match(self):
        [found] = self.mismatches("struct S { long n; }", "struct S { long n; };", "--runtime", "mono",
                                  target="linux-x64,linux-arm")
        self.assertEqual(found["differences"][0]["fix"], "declare it as 'nint n'")
        self.assertNotIn("noSingleDeclaration", found)


class Headers(CrosscheckTest):
    def test_standard_headers_work_for_every_target(self):
        names = "assert errno inttypes limits math signal stdarg stdbool stdio stdlib string sys/types time wchar"
        header = "".join(f"#include <{name}.h>\n" for name in names.split())
        header += "struct S { FILE *file; size_t n; uint64_t id; time_t when; };"
        found = self.check("struct S { nint file; nuint n; ulong id; long when; }", header, target="all", status=1)
        self.assertEqual([each["target"] for each in found["comparisons"] if each["verdict"] != "match"], ["linux-arm"])

    def test_every_stand_in_compiles(self):
        for target, folders in (("win-x86", "c windows cpp"), ("linux-arm", "c posix cpp"),
                                ("osx-arm64", "c posix cpp")):
            roots = [PART / "stand_ins" / folder for folder in folders.split()]
            for language, used in (("c", roots[:2]), ("c++", roots)):
                header = "".join(f"#include <{file.relative_to(root)}>\n"
                                 for root in used for file in sorted(root.rglob("*")) if file.is_file())
                self.check("struct S { int a; }", header + "struct S { int32_t a; };", "--", "-x", language,
                           "-nostdlibinc", *[f"-idirafter{root}" for root in roots], target=target)

    def test_a_type_that_rests_on_a_stand_in_is_skipped(self):
        document = self.check("struct S { long info; }" + imports("void go(ref S s)"),
                              "#include <sys/stat.h>\nstruct S { struct stat info; }; void go(struct S *);",
                              target="osx-x64", status=1)
        self.assertEqual(document["comparisons"][0]["verdict"], "skipped")
        self.assertIn("stand-in for stat", document["comparisons"][0]["reason"])

    def test_the_c_library_of_the_host_is_not_used_for_another_target(self):
        self.check("struct S { int a; }", "#if __has_include(<features.h>)\n#error\n#endif\nstruct S { int a; };",
                   "--", "-I/usr/include", target="win-x64,osx-x64")

    def test_windows_targets_see_microsofts_compiler(self):
        self.check("struct S { byte a; int b; }",
                   "#include <windows.h>\n#ifdef _MSC_VER\n#include <intrin.h>\n"
                   "struct S { BYTE a : 1; DWORD b : 1; };\n#endif", target="win-x86")

    def test_a_sysroot_for_each_target(self):
        self.write("roots/linux-arm/usr/include/kind.h", "typedef int kind;")
        self.check("struct S { int a; }", "#include <kind.h>\nstruct S { kind a; };", "--", "--sysroot=roots/{target}",
                   target="linux-arm")

    def test_arguments_and_compile_databases(self):
        self.write("inc/width.h", "typedef WIDTH width;")
        cs, header = "struct S { short a; }", "#include <width.h>\nstruct S { width a; };"
        self.check(cs, header, "--", "-I", "inc", "-DWIDTH=short")
        for command in ("cc -m64 -I ../inc -DWIDTH=short -std=c11 -o a.o -c ../a.c",
                        "cl.exe /I../inc /D WIDTH=short /c ../a.c"):
            self.write("build/compile_commands.json",
                       [{"directory": str(self.folder / "build"), "file": "../a.c", "command": command}])
            self.check(cs, header, "-p", "build", target="win-x86")
        self.assertIn("compile database",
                      self.run_tool("crosscheck", "a.cs", "--header", "a.h", "-p", "inc", status=2).stderr)

    def test_what_cannot_be_compiled_is_not_done(self):
        self.write("a.cs", "struct S { int a; }")
        self.write("bad.h", "struct S {\n  widget a;\n};")
        self.write("class.h", "class S { int a; };")
        for args, expected in (
            (["bad.h"], "bad.h:2:3: error: unknown type name 'widget'"), (["absent.h"], "'absent.h' file not found"),
            (["class.h", "--", "-x", "c"], "unknown type name 'class'"), (["class.h", "--", "-m32"], "another target"),
            (["class.h", "--", "--no-such-option"], "--no-such-option"), (["class.h", "-o", "class.h"], "is an input"),
        ):
            self.assertIn(expected, self.run_tool("crosscheck", "a.cs", "--target", "linux-x64", "--header", *args,
                                                  status=2).stderr)

    def test_without_the_clang_part(self):
        program = shutil.copy(PROGRAM[-1], self.write("bin/clrlayout", ""))
        self.write("a.cs", "struct S { int a; }")
        result = subprocess.run([program, "crosscheck", "a.cs"], cwd=self.folder, capture_output=True, text=True)
        self.assertEqual(result.returncode, 2)
        self.assertIn("apt-get install libclang-cpp19", result.stderr)


class WithoutHeaders(CrosscheckTest):
    TYPES = ("[StructLayout(LayoutKind.Auto)] struct Auto { byte a; long b; byte c; }"
             "[StructLayout(LayoutKind.Sequential, Size = 6)] struct Sized { int a; }"
             "struct Outer { Sized s; byte after; } class Node { byte a; Node next; }"
             "[StructLayout(LayoutKind.Explicit)] struct Odd { [FieldOffset(1)] int a; [FieldOffset(2)] short b; }")

    def test_departures_by_design_are_shown_and_pass(self):
        document = self.check(self.TYPES, None)
        validate(document, "crosscheck")
        causes = {each["type"]: each["differences"][0]["message"] for each in document["comparisons"]
                  if each["differences"]}
        self.assertEqual(set(causes), {"Auto", "Sized", "Outer", "Node"})
        self.assertIn("auto layout", causes["Auto"])
        self.assertIn("in Sized, with Size = 6", causes["Outer"])

    def test_a_departure_that_crosses_is_a_mismatch(self):
        found = self.verdicts(self.TYPES + imports("void go(Auto* a, ref Outer b, Odd c)"), None, status=1)
        self.assertEqual({name for (name, _), verdict in found.items() if verdict == "mismatch"},
                         {"Auto", "Sized", "Outer"})
