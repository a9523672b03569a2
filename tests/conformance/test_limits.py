"""Inputs that no runtime could be asked about: each gives a clear error, and spares the types beside it."""

import json
import sys
import tempfile
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "oracle"))

import compare  # noqa: E402

EXPLICIT = "[StructLayout(LayoutKind.Explicit)]"
SEQUENTIAL = "[StructLayout(LayoutKind.Sequential)]"


def lay_out(text, name="types.cs", runtime="net10.0"):
    usings = "using System.Runtime.CompilerServices; using System.Runtime.InteropServices;\n"
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, name)
        source.write_text(usings + text + "\nstruct Good { int n; }" if name.endswith(".cs") else text)
        return compare.show([str(source)], runtime, ["win-x64"])["win-x64"]


def lines(template, numbers):
    return "\n".join(template.replace("#", str(n)).replace("@", str(n + 1)) for n in numbers)


class LimitsTest(unittest.TestCase):
    def assert_error(self, entry, kind, words):
        self.assertIsNone(entry["managed"])
        self.assertEqual(kind, entry["error"]["kind"])
        self.assertIn(words, entry["error"]["message"])

    def test_types_without_an_end(self):
        doubling = lines("struct G#<T> { G@<L<T>> a; G@<R<T>> b; }", range(50)) + "struct G50<T> { }"
        cases = [
            ("struct A { A a; }", "load-failure", "contains itself"),
            ("struct A { B b; } struct B { A? a; }", "load-failure", "contains itself"),
            ("struct G<T> { G<G<T>> a; G<G<T>[]> b; } struct A { G<int> g; }", "load-failure", "expands for ever"),
            ("struct L<T> { } struct R<T> { } struct A { G0<int> g; }" + doubling, "unresolved", "instantiations"),
            ("struct A { S0 s; } struct S40 { long n; }" + lines("struct S# { S@ a, b; }", range(40)),
             "load-failure", "the largest that the runtime allows"),
            ("[InlineArray(2000000000)] struct B { long n; } [InlineArray(2000000000)] struct A { B b; }",
             "load-failure", "the most that the runtime allows"),
            ("class A { byte " + ", ".join(f"f{n}" for n in range(65536)) + "; }", "load-failure", "65535"),
        ]
        for text, kind, words in cases:
            with self.subTest(text[:60]):
                entries = lay_out(text)
                self.assert_error(entries["A"], kind, words)
                self.assertEqual(4, entries["Good"]["managed"]["size"])

    def test_the_depth_limit_does_not_depend_on_the_order_of_declarations(self):
        for numbers in (range(5000), reversed(range(5000))):
            entries = lay_out(lines("struct S# { S@ s; }", numbers) + "struct S5000 { int n; }")
            self.assertEqual(4, entries["S4500"]["managed"]["size"])
            self.assert_error(entries["S4499"], "unresolved", "more than 500 deep")

    def test_a_long_chain_of_inlined_classes_keeps_its_managed_layout(self):
        entries = lay_out(lines(SEQUENTIAL + " class C# { C@ c; }", range(5000)) + SEQUENTIAL + " class C5000 { }")
        self.assertEqual(1, entries["C4600"]["marshaled"]["size"])
        self.assertEqual(24, entries["C0"]["managed"]["heapSize"])
        self.assertIn("nest too deeply", entries["C0"]["marshaledUnknown"])

    def test_a_failure_spreads_along_a_long_chain_of_statics(self):
        bad = EXPLICIT + " struct S5000 { [FieldOffset(1)] object o; }"
        entries = lay_out(lines("struct S# { static S@ s; }", range(5000)) + bad)
        self.assert_error(entries["S0"], "load-failure", "S5000")

    def test_an_overlap_names_both_fields(self):
        entries = lay_out(
            "struct Inner { int n; string s; }"
            + EXPLICIT + " struct A { [FieldOffset(0)] Inner inner; [FieldOffset(4)] short half; }")
        words = "field 'inner' (Inner) and field 'half' (short) overlap at offset 4"
        self.assert_error(entries["A"], "load-failure", words)

    def test_declarations_that_no_compiler_accepts(self):
        field = {"name": "n", "type": "int"}
        cases = [
            ({"layout": "explicit", "fields": [field]}, "has no FieldOffset"),
            ({"fields": [{"name": "s", "type": "Span<int>"}]}, "only a ref struct may hold"),
            ({"kind": "class", "base": "Guid"}, "cannot be a base class"),
            ({"kind": "class", "base": "A"}, "contains itself"),
        ]
        for declaration, words in cases:
            with self.subTest(words):
                document = {"types": [{"name": "A", "kind": "struct", **declaration}]}
                self.assert_error(lay_out(json.dumps(document), "types.json")["A"], "load-failure", words)

    def test_features_that_a_runtime_lacks(self):
        entries = lay_out("[InlineArray(2)] struct A { int n; } ref struct B { ref int r; }", runtime="net6.0")
        self.assert_error(entries["A"], "load-failure", "needs .NET 8")
        self.assert_error(entries["B"], "load-failure", "needs .NET 7")

    def test_instantiations_that_share_a_native_layout_and_disagree(self):
        text = "struct G<T> { [MarshalAs(UnmanagedType.LPStr)] T value; } struct A { G<string> g; }"
        self.assertEqual(8, lay_out(text)["A"]["marshaled"]["size"])
        entries = lay_out(text + "struct B { G<object> g; }")
        for name in "AB":
            self.assertIsNone(entries[name]["marshaled"])
            self.assertIn("shares its native layout", entries[name]["marshaledUnknown"])

    def test_a_class_over_a_disputed_base_may_or_may_not_be_marshaled(self):
        sequential = "[StructLayout(LayoutKind.Sequential)] class"
        entries = lay_out(f"{sequential} G<T> {{ T value; }} {sequential} A : G<string> {{ }}"
                          f"{sequential} B : G<System.Action<int>> {{ }}")
        self.assertIn("shares its native layout", entries["B"]["marshaledUnknown"])
