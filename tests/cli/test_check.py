"""The rules of `check` beyond their examples, and suppression."""

import shutil

from tests.cli.harness import ROOT, CliTest

USINGS = "using System; using System.Runtime.InteropServices; using System.Runtime.Versioning;\n"
RAW = "[assembly: System.Runtime.CompilerServices.DisableRuntimeMarshalling]\n"
UNSTATED = """struct Status {
    public bool Online;
    public bool Busy;
}
static class Native { [DllImport("x")] static extern void f(ref Status s); }
"""


class CheckTest(CliTest):
    def findings(self, source, *args, status=0):
        self.write("a.cs", USINGS + source)
        return self.run_json("check", "a.cs", *args, status=status)["diagnostics"]

    def codes(self, source, *args, status=0):
        return [finding["code"] for finding in self.findings(source, *args, status=status)]


class NativeCallTest(CheckTest):
    TYPES = """
        struct Plain { int a; }
        struct WithBool { [MarshalAs(UnmanagedType.U1)] bool a; }
        struct WithString { string a; }
        [StructLayout(LayoutKind.Auto)] struct Auto { int a; byte b; }
        struct HoldsAuto { Auto a; }
        struct WithList { System.Collections.Generic.List<int> a; }
        struct HoldsBad { WithList a; int b; }
        struct WithDate { DateTime a; }
        struct WithNullable { int? a; }
        struct WithTuple { (int, int) a; }
        struct Box<T> { T a; }
        struct WithInt128 { Int128 a; }
        delegate void TakesPlain(ref Plain a);
        delegate void TakesBad(ref WithList a);
        [StructLayout(LayoutKind.Sequential)] class Sequential { int a; }
    """

    def refused(self, parameters, prefix=""):
        """Those of `parameters` that are an error, each in a program of its own."""
        refused = []
        for parameter in parameters:
            self.write("a.cs", USINGS + prefix + self.TYPES
                       + f'static class N {{ [DllImport("x")] static extern void f({parameter} x); }}')
            result = self.run_tool("check", "a.cs", "--target", "linux-x64", "--rule", "CL2001=note")
            if "CL2001" in result.stdout:
                refused.append(parameter)
        return refused

    # In these two tests, each list is what a call did on .NET 10.0.12 for linux-x64.
    def test_what_the_marshaler_refuses(self):
        works = ["Plain", "ref WithBool", "WithString[]", "WithDate", "WithNullable", "Box<int>", "DateTime",
                 "decimal", "ref Guid", "Sequential", "ref Int128", "RuntimeTypeHandle", "ref WithInt128",
                 "TakesPlain", "[MarshalAs(UnmanagedType.Struct)] Plain", "[MarshalAs(UnmanagedType.LPStruct)] Guid"]
        throws = ["Auto", "HoldsAuto", "ref HoldsBad", "WithList[]", "WithTuple", "Box<bool>", "int?", "(int, int)",
                  "DateTimeOffset", "Sequential[]", "Span<byte>", "Int128", "System.Runtime.Intrinsics.Vector128<int>",
                  "WithInt128", "TakesBad", "[MarshalAs(UnmanagedType.LPStruct)] Plain"]
        self.assertEqual(self.refused(works + throws), throws)

    def test_what_is_refused_without_the_marshaler(self):
        works = ["Plain", "WithBool", "WithNullable", "Box<bool>", "decimal"]
        throws = ["ref Plain", "Plain[]", "WithString", "Auto", "HoldsAuto", "WithDate", "DateTime"]
        self.assertEqual(self.refused(works + throws, RAW), throws)

    def test_the_decimals_of_net11_cross_by_reference_only(self):
        source = ("struct S { System.Numerics.Decimal128 a; }"
                  'static class N { [DllImport("x")] static extern void f(%s s); }')
        self.assertEqual(self.codes(source % "ref S", "--runtime", "net11.0"), [])
        self.assertEqual(self.codes(source % "S", "--runtime", "net11.0", status=1), ["CL2001"])

    def test_an_array_cannot_be_returned(self):
        source = 'struct S { int a; } static class N { [DllImport("x")] static extern S[] f(); }'
        self.assertEqual(self.codes(source, status=1), ["CL2001"])

    def test_a_type_is_reported_once_at_the_field_to_blame(self):
        [finding] = self.findings("struct S {\n int a;\n  Action<int> b; }\n static class N {"
                                  '[DllImport("x")] static extern void f(S a, ref S b); }', status=1)
        self.assertEqual((finding["code"], finding["line"], finding["column"]), ("CL2001", 4, 15))

    def test_windows_only(self):
        source = 'struct S { object o; } static class N { %s [DllImport("x")] static extern void f(S s); }'
        [finding] = self.findings(source % "")
        self.assertEqual(finding["code"], "CL2103")
        self.assertFalse([each for each in finding["platforms"] if each["target"].startswith("win")])
        self.assertEqual(self.codes(source % '[SupportedOSPlatform("windows")]'), [])
        self.assertEqual(self.codes('[assembly: SupportedOSPlatform("windows")]' + source % ""), [])
        self.assertEqual(self.codes(source % "", "--target", "win-x64"), [])
        self.assertEqual(self.codes(source % "", "--target", "linux-x64", status=1), ["CL2001"])

    def test_many_windows_only_types_are_one_warning(self):
        source = "".join(f"struct S{i} {{ [MarshalAs(UnmanagedType.VariantBool)] bool b; }}" for i in range(9))
        [finding] = self.findings(source)
        self.assertIn("like 8 other types", finding["message"])

    def test_widths(self):
        source = '%s unsafe struct S { %s } static class N { [DllImport("x")] static extern void f(S s); }'
        ansi = "[StructLayout(LayoutKind.Sequential, CharSet = CharSet.Ansi)]"
        for attribute, field, expected in [
                ("", "char c;", ["CL2106"]), (ansi, "char c;", []), (ansi, "fixed char c[4];", ["CL2106"]),
                (ansi.replace("Ansi", "Unicode"), "fixed char c[4];", []),
                ("", "[MarshalAs(UnmanagedType.ByValArray, SizeConst = 2)] bool[] b;", ["CL2106"])]:
            with self.subTest(attribute + field):
                self.assertEqual(self.codes(source % (attribute, field)), expected)
        self.assertEqual(self.codes(RAW + source % ("", "bool b;")), [])


class QuietTest(CheckTest):
    def test_correct_code_has_no_findings(self):
        self.assertEqual(self.codes("""
            struct Ordinary { bool a; string b; char c; object d; int[] e; }
            [StructLayout(LayoutKind.Sequential)] struct Info {
                int size; [MarshalAs(UnmanagedType.LPStr)] string name; }
            [StructLayout(LayoutKind.Explicit)] struct Halves {
                [FieldOffset(0)] IntPtr all; [FieldOffset(0)] int low; [FieldOffset(4)] int high; }
            [StructLayout(LayoutKind.Explicit, Size = 1)] struct Flag { [FieldOffset(0)] bool on; }
            class Node { Node next; byte a; long b;
            #if TRACING
                int hits;
            #endif
            }""", "--runtime", "net8.0,net10.0"), [])

    def test_a_size_that_does_not_pad(self):
        source = "[StructLayout(LayoutKind.Explicit, Size = 128)] %s Padded { [FieldOffset(64)] long value; }"
        [finding] = self.findings(source % "class")
        self.assertIn("Size = 128 is ignored in managed memory, where it holds 72", finding["message"])
        self.assertEqual(self.codes(source % "struct"), [])

    def test_unresolved_classes_count_only_when_asked_about(self):
        source = "class A : Missing { } class B { Other o; } struct Fine { int a; }"
        [finding] = self.findings(source)
        self.assertIn("2 classes", finding["message"])
        self.assertEqual(self.codes(source, "--type", "B", status=1), ["CL1002"])
        self.assertEqual(self.codes(source, "--type", "Fine"), [])

    def test_a_flood_of_unresolved_structs_is_counted(self):
        found = self.findings("".join(f"struct S{i} {{ M{i} m; }}\n" for i in range(25)), status=1)
        self.assertEqual(len(found), 20)
        self.assertIn("and 5 more", found[-1]["message"])

    def test_advice_is_off_until_asked_for(self):
        source = "struct S { public byte a; public long b; public byte c; } readonly struct T { readonly int a; }"
        self.assertEqual(self.codes(source), [])
        advice = {(each["code"], each["type"]): each["message"] for each in self.findings(source, "--advice")}
        self.assertEqual({code for code, _ in advice}, {"CL2201", "CL2203", "CL2204", "CL2206"})
        self.assertIn("8 bytes smaller", advice["CL2201", "S"])
        self.assertIn("reflection and boxes each field, because it has padding before b", advice["CL2206", "S"])
        self.assertIn("compares the bits", advice["CL2206", "T"])
        native = source + 'static class N { [DllImport("x")] static extern void f(S s, T t); }'
        self.assertEqual(self.codes(native, "--advice"), [])

    def test_warnings_fail_on_request(self):
        self.assertEqual(self.codes(UNSTATED), ["CL2106"] * 2)
        self.findings(UNSTATED, "--fail-on-warnings", status=1)
        self.findings(UNSTATED, "--rule", "unstated-width=error", status=1)
        self.assertEqual(self.codes(UNSTATED, "--fail-on-warnings", "--rule", "CL2106=off"), [])

    def test_nothing_to_check_fails(self):
        self.write("a.cs", "enum E { }")
        self.run_tool("check", status=2)


class SuppressionTest(CheckTest):
    def test_a_comment_silences_one_finding(self):
        for field in ["public bool Online; // clrlayout-ignore CL2106",
                      "// clrlayout-ignore CL2108, unstated-width: a BOOL; see the header\r\n"
                      "/// <summary>{on;}</summary>\n[Obsolete(\";\")]\npublic bool Online;",
                      "/* clrlayout-ignore CL2106 */ public bool Online;"]:
            with self.subTest(field):
                [left] = self.findings(UNSTATED.replace("public bool Online;", field))
                self.assertIn("Busy", left["message"])

    def test_other_comments_and_strings_do_not(self):
        self.assertEqual(len(self.findings(UNSTATED.replace("Online;", "Online; // clrlayout-ignore CL2108"))), 2)
        text = 'Online; const string S = "// clrlayout-ignore CL2106";'
        self.assertEqual(len(self.findings(UNSTATED.replace("Online;", text))), 2)

    def test_an_unknown_rule_is_refused(self):
        self.write("a.cs", "struct S {\n int a; // clrlayout-ignore unstated-widht\n}")
        self.assertRegex(self.run_tool("check", status=2).stderr, r"a.cs:2:12: .*did you mean 'unstated-width'")


class SampleTest(CliTest):
    def test_the_gate_on_the_samples(self):
        self.assertIn("no findings", self.run_tool("check", cwd=ROOT / "samples/gate").stdout)
        for sample, status in [("packet.cs", 0), ("heap.cs", 0), ("declarations.json", 0), ("load_failure.cs", 1)]:
            self.run_tool("check", ROOT / "samples" / sample, status=status)

    def test_the_sample_baseline_is_current_and_catches_a_change(self):
        shutil.copytree(ROOT / "samples/gate", self.folder, dirs_exist_ok=True)
        self.run_tool("check", "--update-baseline")
        self.assertEqual((self.folder / "layouts.json").read_text(), (ROOT / "samples/gate/layouts.json").read_text())
        source = self.folder / "src/Protocol.cs"
        source.write_text(source.read_text().replace("ushort Length", "uint Length"))
        self.assertEqual({each["code"] for each in self.run_json("check", status=1)["diagnostics"]},
                         {"CL2002", "CL2004"})
