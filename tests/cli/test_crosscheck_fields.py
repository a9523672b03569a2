"""What `crosscheck` accepts and rejects, field by field. Each row is a C# type and a C type called S."""

from tests.cli import test_crosscheck

EXPLICIT = "[StructLayout(LayoutKind.Explicit)] struct S"
UNION = "[StructLayout(LayoutKind.Explicit)] struct U { [FieldOffset(0)] int i; [FieldOffset(0)] float f; }"
TEXT = "[MarshalAs(UnmanagedType.ByValTStr, SizeConst = 8)]"
KEY = "struct S { union { char16_t wide; char narrow; } u; short n; };"
POINT = "struct P { int x, y; }; "

CORRECT = [
    ("struct S { uint bits; byte more; }", "struct S { unsigned a : 3, b : 29; uint8_t c : 1, d : 2; };"),
    ("struct S { uint a; }", "struct S { unsigned a : 3, b : 4; };"),
    (EXPLICIT + " { [FieldOffset(0)] int k; [FieldOffset(4)] int i; [FieldOffset(4)] float f; }",
     "struct S { int k; union { int i; float f; }; };"),
    (EXPLICIT + " { [FieldOffset(0)] int k; [FieldOffset(4)] int i; [FieldOffset(4)] float f; }",
     "struct S { int k; union { int i; float f; } u; };"),
    ("struct S { int k; U Anonymous; " + UNION + " }", "struct S { int k; union { int i; float f; }; };"),
    ("struct S { int k; int u; }", "struct S { int k; union { int i; float f; } u; };"),
    ("struct S { ushort mode, divider; }",
     "struct S { union { struct { unsigned mode : 16, divider : 6, reserved : 10; } parts; unsigned mode; }; };"),
    ("struct S { int x, y, z; }", "struct S { struct { int x, y; }; int z; };"),
    ("struct S { int x, y, z; }", "struct P { int a, b; }; struct S { struct P at; int z; };"),
    ("unsafe struct S { fixed int v[3]; }", "struct S { int v[3]; };"),
    ("struct S { V v; [InlineArray(6)] struct V { float e; } }", "struct S { float v[2][3]; };"),
    ("struct S { float v0, v1, v2; int n; }", "struct S { float v[3]; int n; };"),
    ("struct S { float v, v2; int n; }", "struct S { float v[2]; int n; };"),
    ("struct S { P p0, p1; struct P { int x; byte y; } }", "struct P { int x; char y; }; struct S { struct P p[2]; };"),
    ("struct S { [MarshalAs(UnmanagedType.ByValTStr, SizeConst = 8)] string name; }", "struct S { char name[8]; };"),
    ("struct S { Guid id; }",
     "struct G { uint32_t Data1; uint16_t Data2, Data3; uint8_t Data4[8]; }; struct S { struct G id; };"),
    ("struct S { Guid id; }", "struct S { uint8_t id[16]; };"),
    ("struct S { Vector4 c; }", "struct Q { float w, z, y, x; }; struct S { struct Q c; };"),
    ("struct S { Vector4 c; Vector2 a; }", "struct S { float c[4]; float y, x; };"),
    ("struct S { H window; struct H { nint value; } }", "struct S { struct opaque *window; };"),
    ("struct S { nint value; }", "typedef struct opaque *S;"),
    ("struct S { byte a; byte pad1; short pad2; int b; }", "struct S { char a; int b; };"),
    ("struct S { byte a; int b; }", "struct S { char a; char padding[3]; int b; };"),
    ("struct S { int n; }", "struct S { int n; char data[]; };"),
    ("unsafe struct S { int n; fixed byte data[1]; }", "struct S { int n; char data[]; };"),
    ("struct S { int n; int first; }", "struct S { int n; int data[]; };"),
    ("struct S { ulong low, high; }", "struct S { uint8_t id[16]; };"),
    ("struct S { fixed uint colors[2]; }", "struct C { char r, g, b, a; }; struct S { struct C colors[2]; };"),
    ("struct S { byte a, added; fixed byte reserved[2]; }", "struct S { char a, reserved[3]; };"),
    ("struct S { W items; struct W { P e0; } struct P { int x, y; } }",
     "struct P { int x, y; }; struct S { struct P items[1]; };"),
    (EXPLICIT + " { [FieldOffset(0)] long __align; [FieldOffset(0)] fixed byte size[16]; }",
     "struct S { char data[8]; int64_t __align; };"),
    ("struct S { byte r, g, b, a; }", "typedef uint32_t S;"),
    ("[StructLayout(LayoutKind.Sequential)] class S { int x, y; }", "struct P { int x, y; }; typedef struct P *S;"),
    ("struct S { }", "struct S;"),
    ("struct S { }", "struct S { int secret[9]; };"),
    ("[StructLayout(LayoutKind.Sequential, Size = 16)] struct S { long a; }", "struct S { int64_t a; void *b; };"),
    ("struct S { long time; }", "struct T { uint32_t lo, hi; }; struct S { alignas(8) struct T time; };"),
    ("struct S { nint vtable; int id; int extra; }",
     "struct B { virtual ~B(); int id; }; struct S : B { int extra; };"),
    ("struct S { B Base; int y; struct B { int x; } }",
     "struct E {}; struct B { int x; }; struct S : E, B { int y; };"),
    ("struct S { float x, y; }", "template <class T> struct V { T x, y; }; using S = V<float>;"),
    ("struct S { nint text; long p; }", "struct S { char text[8]; void *p; };"),
    ("struct S { void* p; fixed byte storage[8]; }", "struct S { char reserved[8]; void *impl; };"),
    ("struct S { fixed byte opaque[8]; }", "struct S { void *opaque; };"),
    ("struct S { void* u; void* a, a2; }", "struct S { union { char bytes[8]; void *p; } u; void *a[2]; };"),
    ("struct S { " + TEXT + " string label; }", "struct S { union { char a[8]; int64_t n; } u; };"),
    ("[StructLayout(LayoutKind.Sequential, CharSet = CharSet.Unicode)] struct S { char wide; short n; }", KEY),
    ("struct S { char narrow; short n; }", KEY),
    ("struct S { int x, y, x2; }", POINT + "struct S { struct P origin; int x; };"),
    ("struct S { int x, y, x2, y2; }", POINT + "struct S { struct P min, max; };"),
    ("struct S { int MinX, MinY, MaxX, MaxY; }", POINT + "struct S { struct P min, max; };"),
    ("struct S { int left, top, x; }", POINT + "struct S { struct P origin; int scroll; };"),
    ("struct S { P at; struct P { int x, y; } }", "struct S { int x, y; };"),
    ("struct S { uint Low, High; }", "struct S { uint64_t value; };"),
    ("struct S { uint size, sizeHigh; byte r, g; short b; int n; }", "struct S { uint64_t size; int color, n; };"),
    (EXPLICIT + " { [FieldOffset(0)] long value; [FieldOffset(4)] int hi; [FieldOffset(0)] int lo; }",
     "struct S { int64_t value; };"),
]

# The C#, the C, and the cause: its kind, field, native field, and words of its fix.
WRONG = [
    ("struct S { int h, w; }", "struct S { int w, h; };", "order", "h", "h", "declare w before h"),
    ("struct S { int Height, Width; }", "struct S { int st_width, st_height; };", "order", "Height", "st_height", ""),
    ("struct S { ushort mode; }", "struct S { union { float other; unsigned mode; }; };", "field-size", "mode", "mode",
     "uint mode"),
    ("struct S { int a; }", "struct S { float a; };", "representation", "a", "a", "float a"),
    ("struct S { float other; }", "struct S { uint32_t a; };", "representation", "other", "a", "uint other"),
    ("struct S { bool on; }", "struct S { bool on; };", "field-size", "on", "on", "UnmanagedType.U1"),
    ("struct S { uint n; }", "struct S { unsigned long n; };", "field-size", "n", "n", "CULong"),
    ("struct S { void* p; int n; }", "struct S { void *p; size_t n; };", "field-size", "n", "n", "nuint"),
    ("struct S { int a; int n; }", "struct S { int a; int64_t n; };", "field-size", "n", "n", "'long n'"),
    ("struct S { char c; }", "struct S { char16_t c; };", "field-size", "c", "c", "CharSet.Unicode"),
    ("struct S { string name; }", "struct S { char name[32]; };", "field-size", "name", "name",
     "ByValTStr, SizeConst = 32"),
    ("struct S { fixed byte name[8]; int id; }", "struct S { char name[16]; int id; };", "field-size", "name", "name",
     "[16]"),
    ("struct S { int a, c; }", "struct S { int a, b, c; };", "missing-field", None, "b", "'int b' before c"),
    ("struct S { byte a; int c; }", "struct S { char a, b; int c; };", "missing-field", None, "b", "before c"),
    ("struct S { long a; int b; }", "struct S { int64_t a; int b, c; };", "missing-field", None, "c", "at the end"),
    ("struct S { int p; double r; }", "struct S { int a; char b[9]; double c; };", "missing-field", None, "b", ""),
    ("struct S { int id; }", "struct S { virtual void f(); int id; };", "missing-field", None, "__vfptr", "nint"),
    ("struct S { int a, x, b; }", "struct S { int a, b; };", "extra-field", "x", None, "remove x"),
    ("struct S { long a; int b; public int x; }", "struct S { int64_t a; int b; };", "extra-field", "x", None,
     "remove x"),
    ("struct S { int a; }", "struct S { int a, b, c; };", "prefix", None, "b", "behind a pointer"),
    ("struct S { byte a; int b; }", "struct __attribute__((packed)) S { char a; int b; };", "offset", "b", "b",
     "Pack = 1"),
    ("[StructLayout(LayoutKind.Sequential, Pack = 1)] struct S { int a; byte b; }", "struct S { int a; char b; };",
     "size", None, None, "remove Pack"),
    ("struct S { int i; float f; }", "struct S { union { int i; float f; }; };", "offset", "f", "f", "union"),
    ("struct S { uint a, b; void* p; }", "struct S { unsigned a : 1, b : 1; void *p; };", "offset", "b", "b",
     "one integer"),
    ("struct S { P at; struct P { int y, x; } }", "struct P { int x, y; }; struct S { struct P at; };", "nested", "at",
     "at", "in S.P"),
    ("struct S { Vector3 v; }", "struct S { int v[3]; };", "representation", "v", "v", ""),
    (EXPLICIT + " { [FieldOffset(0)] int i; }", "union S { int i; double d; };", "size", None, None, "Size = 8"),
    ("struct S { string text; }", "struct S { char text[8]; };", "representation", "text", "text", "SizeConst = 8"),
    ("struct S { int* other; }", "struct S { int vals[2]; };", "representation", "other", "vals", "fixed int"),
    ("struct S { long* vals; }", "struct S { int64_t vals[1]; };", "representation", "vals", "vals", "fixed long"),
    ("struct S { long n; byte* data; }", "struct S { int64_t n; char data[]; };", "field-size", "data", "data", ""),
    ("struct S { Action run; }", "struct S { char run[8]; };", "representation", "run", "run", ""),
    ("struct S { " + TEXT + " string text; }", "struct S { char *text; };", "representation", "text", "text", "nint"),
    ("struct S { fixed byte name[8]; }", "struct S { char *name; };", "representation", "name", "name", "nint"),
    ("struct S { B name; [InlineArray(8)] struct B { byte e; } }", "struct S { char *name; };", "representation",
     "name", "name", "nint"),
    ("struct S { " + TEXT + " string name; }", "struct S { uint16_t name[4]; };", "representation", "name", "name",
     "CharSet.Unicode in [StructLayout], and SizeConst = 4"),
    ("struct S { " + TEXT + " string other; }", "struct S { char16_t name[4]; };", "representation", "other", "name",
     "CharSet.Unicode"),
    ("struct S { char wide; short n; }", KEY, "field-size", "wide", "wide", "CharSet.Unicode"),
    ("struct S { int y, x; }", POINT + "struct S { struct P at; };", "order", "y", "y", "declare x before y"),
    ("struct S { int MinX, MaxX, MinY, MaxY; }", POINT + "struct S { struct P min, max; };", "order", "MaxX", "x",
     "declare MinY before MaxX"),
    ("struct S { long nsec, sec; }", "struct T { int64_t tv_sec, tv_nsec; }; struct S { struct T at; };", "order",
     "nsec", "tv_nsec", ""),
    ("struct S { int y, z; }", POINT + "struct S { struct P at; };", "missing-field", None, "x", "before y"),
    ("struct S { int x; P start; struct P { int a, b; } }", POINT + "struct S { struct P origin; int x; };",
     "missing-field", None, "origin", "before x"),
    ("struct S { P at; struct P { int y, x; } }", "struct S { int x, y; };", "nested", "at", "y", "x before y"),
    ("struct S { uint High, Low; }", "struct S { uint64_t value; };", "field-size", "High", "value", ""),
    ("struct S { uint length, flags; }", "struct S { uint64_t length; };", "field-size", "length", "length", "ulong"),
    ("struct S { uint n, pad; }", "struct S { uint64_t length; };", "field-size", "n", "length", "ulong"),
    ("struct S { uint Low, High; }", "struct S { double value; };", "field-size", "Low", "value", "double"),
]


class Fields(test_crosscheck.CrosscheckTest):
    def compare_rows(self, rows, status):
        """All rows in one run, each in a namespace of its own."""
        cs = "".join(f"namespace R{i} {{ {row[0].replace('unsafe ', '').replace('struct S', 'unsafe struct S')} }}\n"
                     for i, row in enumerate(rows))
        header = "#include <stddef.h>\n#include <stdint.h>\n"
        header += "".join(f"namespace r{i} {{ {row[1]} }}\n" for i, row in enumerate(rows))
        found = {each["type"]: each for each in self.check(cs, header, name="a.hpp", status=status)["comparisons"]}
        return [(row, found[f"R{i}.S"]) for i, row in enumerate(rows)]

    def test_correct_bindings_match(self):
        for row, comparison in self.compare_rows(CORRECT, status=0):
            with self.subTest(row):
                self.assertEqual((comparison["verdict"], comparison["differences"]), ("match", []))

    def test_wrong_bindings_name_their_cause(self):
        for row, comparison in self.compare_rows(WRONG, status=1):
            with self.subTest(row):
                self.assertEqual(comparison["verdict"], "mismatch")
                [cause] = comparison["differences"]
                self.assertEqual((cause["kind"], cause["field"], cause["nativeField"]), row[2:5])
                self.assertIn(row[5], cause["fix"])
