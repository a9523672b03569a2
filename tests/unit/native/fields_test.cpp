// What `crosscheck` accepts and rejects, field by field. Each case has a C# type and a C++ type called S.
#include "tests/support/case_names.h"
#include "tests/unit/native/clang_test.h"

namespace clrlayout::native {
namespace {

struct FieldsCase {
  std::string name;
  std::string csharp;
  std::string header;
  /// The one difference of a wrong binding: its kind, its field on each side, and words of its fix.
  std::string kind;
  std::string field;
  std::string nativeField;
  std::string fix;
};

class FieldsTest : public ClangTest, public testing::WithParamInterface<FieldsCase> {
 protected:
  const CrosscheckResult& checkTheCase() {
    headerName = "a.hpp";
    return check(GetParam().csharp, "#include <stddef.h>\n#include <stdint.h>\n" + GetParam().header);
  }
};

using CorrectBindingTest = FieldsTest;
using WrongBindingTest = FieldsTest;
using DisguisedBindingTest = FieldsTest;

TEST_P(CorrectBindingTest, Matches) {
  const CrosscheckResult& result = checkTheCase();
  EXPECT_FALSE(result.fails());
  const Comparison& comparison = result.comparisons.at(0);
  ASSERT_EQ(comparison.type->type->decl->name, "S");
  EXPECT_EQ(nameOf(comparison.verdict), "match");
  EXPECT_TRUE(comparison.differences.empty()) << comparison.differences.front().message;
}

TEST_P(WrongBindingTest, NamesItsCause) {
  const CrosscheckResult& result = checkTheCase();
  EXPECT_TRUE(result.fails());
  const Comparison& comparison = result.comparisons.at(0);
  ASSERT_EQ(comparison.type->type->decl->name, "S");
  EXPECT_EQ(nameOf(comparison.verdict), "mismatch");
  ASSERT_EQ(comparison.differences.size(), 1);
  const Difference& cause = comparison.differences.front();
  EXPECT_EQ(nameOf(cause.kind), GetParam().kind);
  EXPECT_EQ(cause.field != nullptr ? cause.field->decl->name : "", GetParam().field);
  EXPECT_EQ(cause.nativeField != nullptr ? cause.nativeField->name : "", GetParam().nativeField);
  EXPECT_NE(cause.fix, "");
  EXPECT_THAT(cause.fix, testing::HasSubstr(GetParam().fix));
}

TEST_P(DisguisedBindingTest, IsAMismatch) {
  const Comparison& comparison = checkTheCase().comparisons.at(0);
  ASSERT_EQ(comparison.type->type->decl->name, "S");
  EXPECT_EQ(nameOf(comparison.verdict), "mismatch");
  EXPECT_EQ(layoutIn(*comparison.type, comparison.view)->size, comparison.record->size);
}

std::vector<FieldsCase> correctBindings() {
  return {
      {"IntegersOverBitFields", "struct S { uint bits; byte more; }",
       "struct S { unsigned a : 3, b : 29; uint8_t c : 1, d : 2; };"},
      {"IntegerNamedAfterABitField", "struct S { uint a; }", "struct S { unsigned a : 3, b : 4; };"},
      {"ExplicitOffsetsForAnAnonymousUnion",
       "[StructLayout(LayoutKind.Explicit)] struct S { [FieldOffset(0)] int k; [FieldOffset(4)] int i; "
       "[FieldOffset(4)] float f; }",
       "struct S { int k; union { int i; float f; }; };"},
      {"ExplicitOffsetsForANamedUnion",
       "[StructLayout(LayoutKind.Explicit)] struct S { [FieldOffset(0)] int k; [FieldOffset(4)] int i; "
       "[FieldOffset(4)] float f; }",
       "struct S { int k; union { int i; float f; } u; };"},
      {"NestedTypeForAnAnonymousUnion",
       "struct S { int k; U Anonymous; [StructLayout(LayoutKind.Explicit)] struct U { [FieldOffset(0)] int i; "
       "[FieldOffset(0)] float f; } }",
       "struct S { int k; union { int i; float f; }; };"},
      {"OneMemberForAUnion", "struct S { int k; int u; }", "struct S { int k; union { int i; float f; } u; };"},
      {"InnerFieldWithTheNameOfAnOuter", "struct S { ushort mode, divider; }",
       "struct S { union { struct { unsigned mode : 16, divider : 6, reserved : 10; } parts; unsigned mode; }; };"},
      {"AnonymousStructInPlace", "struct S { int x, y, z; }", "struct S { struct { int x, y; }; int z; };"},
      {"NamedStructInPlace", "struct S { int x, y, z; }", "struct P { int a, b; }; struct S { struct P at; int z; };"},
      {"FixedBuffer", "unsafe struct S { fixed int v[3]; }", "struct S { int v[3]; };"},
      {"InlineArrayForTwoDimensions", "struct S { V v; [InlineArray(6)] struct V { float e; } }",
       "struct S { float v[2][3]; };"},
      {"RunOfFieldsForAnArray", "struct S { float v0, v1, v2; int n; }", "struct S { float v[3]; int n; };"},
      {"RunThatStartsWithTheArraysName", "struct S { float v, v2; int n; }", "struct S { float v[2]; int n; };"},
      {"RunOfStructsForAnArray", "struct S { P p0, p1; struct P { int x; byte y; } }",
       "struct P { int x; char y; }; struct S { struct P p[2]; };"},
      {"InlineText", "struct S { [MarshalAs(UnmanagedType.ByValTStr, SizeConst = 8)] string name; }",
       "struct S { char name[8]; };"},
      {"GuidForAStruct", "struct S { Guid id; }",
       "struct G { uint32_t Data1; uint16_t Data2, Data3; uint8_t Data4[8]; }; struct S { struct G id; };"},
      {"GuidForBytes", "struct S { Guid id; }", "struct S { uint8_t id[16]; };"},
      {"VectorForOtherNames", "struct S { Vector4 c; }", "struct Q { float x, y, w, h; }; struct S { struct Q c; };"},
      {"VectorsForAnArrayAndLooseFields", "struct S { Vector4 c; Vector2 a; }",
       "struct S { float c[4]; float u, v; };"},
      {"HandleForAPointer", "struct S { H window; struct H { nint value; } }", "struct S { struct opaque *window; };"},
      {"HandleForATypedef", "struct S { nint value; }", "typedef struct opaque *S;"},
      {"PaddingOnlyInCSharp", "struct S { byte a; byte pad1; short pad2; int b; }", "struct S { char a; int b; };"},
      {"PaddingOnlyInC", "struct S { byte a; int b; }", "struct S { char a; char padding[3]; int b; };"},
      {"FlexibleArrayLeftOut", "struct S { int n; }", "struct S { int n; char data[]; };"},
      {"FlexibleArrayAsABuffer", "unsafe struct S { int n; fixed byte data[1]; }", "struct S { int n; char data[]; };"},
      {"FlexibleArrayAsItsFirstElement", "struct S { int n; int first; }", "struct S { int n; int data[]; };"},
      {"IntegersForBytes", "struct S { ulong low, high; }", "struct S { uint8_t id[16]; };"},
      {"IntegersForStructsOfBytes", "unsafe struct S { fixed uint colors[2]; }",
       "struct C { char r, g, b, a; }; struct S { struct C colors[2]; };"},
      {"FieldInReservedBytes", "unsafe struct S { byte a, added; fixed byte unused[2]; }",
       "struct S { char a, reserved[3]; };"},
      {"StructAroundTheFirstElement", "struct S { W items; struct W { P e0; } struct P { int x, y; } }",
       "struct P { int x, y; }; struct S { struct P items[1]; };"},
      {"BytesAndAnAligningField",
       "[StructLayout(LayoutKind.Explicit)] unsafe struct S { [FieldOffset(0)] long __align; [FieldOffset(0)] "
       "fixed byte size[16]; }",
       "struct S { char data[8]; int64_t __pad; };"},
      {"BytesForANumber", "struct S { byte r, g, b, a; }", "typedef uint32_t S;"},
      {"ClassForAPointerTypedef", "[StructLayout(LayoutKind.Sequential)] class S { int x, y; }",
       "struct P { int x, y; }; typedef struct P *S;"},
      {"EmptyForAnIncompleteStruct", "struct S { }", "struct S;"},
      {"EmptyForAnOpaqueStruct", "struct S { }", "struct S { int secret[9]; };"},
      {"SizeForTheLastFields", "[StructLayout(LayoutKind.Sequential, Size = 16)] struct S { long a; }",
       "struct S { int64_t a; void *b; };"},
      {"IntegerForAStructOfIntegers", "struct S { long time; }",
       "struct T { uint32_t lo, hi; }; struct S { alignas(8) struct T time; };"},
      {"BaseAndVirtualTableInPlace", "struct S { nint vtable; int id; int extra; }",
       "struct B { virtual ~B(); int id; }; struct S : B { int extra; };"},
      {"BaseAsAField", "struct S { B Base; int y; struct B { int x; } }",
       "struct E {}; struct B { int x; }; struct S : E, B { int y; };"},
      {"Template", "struct S { float x, y; }", "template <class T> struct V { T x, y; }; using S = V<float>;"},
      {"IntegersForTextAndAPointer", "struct S { long text, p; }", "struct S { char text[8]; void *p; };"},
      {"PointersForAUnionAndAnArray", "unsafe struct S { void* u; void* a, a2; }",
       "struct S { union { char bytes[8]; void *p; } u; void *a[2]; };"},
      {"PointersToBytesAndStorage", "unsafe struct S { byte* a; uint* b; float* c; void** d; Action e; }",
       "struct V { float x, y; }; struct S { double *a; uint8_t *b; V *c, *d; void *e; };"},
      {"TextInAUnion", "struct S { [MarshalAs(UnmanagedType.ByValTStr, SizeConst = 8)] string label; }",
       "struct S { union { char a[8]; int64_t n; } u; };"},
      {"WideCharacterInAUnion",
       "[StructLayout(LayoutKind.Sequential, CharSet = CharSet.Unicode)] struct S { char wide; short n; }",
       "struct S { union { char16_t wide; char narrow; } u; short n; };"},
      {"NarrowCharacterInAUnion", "struct S { char narrow; short n; }",
       "struct S { union { char16_t wide; char narrow; } u; short n; };"},
      {"InnerNameBeforeTheSameOuterName", "struct S { int x, y, x2; }",
       "struct P { int x, y; }; struct S { struct P origin; int x; };"},
      {"RepeatedInnerNames", "struct S { int x, y, x2, y2; }",
       "struct P { int x, y; }; struct S { struct P min, max; };"},
      {"InnerNamesWithTheirParents", "struct S { int MinX, MinY, MaxX, MaxY; }",
       "struct P { int x, y; }; struct S { struct P min, max; };"},
      {"InnerNameByCoincidence", "struct S { int left, top, x; }",
       "struct P { int x, y; }; struct S { struct P origin; int scroll; };"},
      {"OwnVectorBesideRenamedCoordinates", "struct S { V uv; float PosX, PosY; struct V { float X, Y; } }",
       "struct S { float u, v, x, y; };"},
      {"NameInAStructThatHasItsTwin", "struct S { R bounds; int wide; struct R { int left, width; } }",
       "struct R { int x, w; }; struct S { struct R area; int width; };"},
      {"NameInAHandle", "struct S { H h; nint count; struct H { nint Value; } }",
       "struct S { void *p; size_t value; };"},
      {"NameFromAMemberThatIsLeftOut", "struct S { int type; int n; }",
       "struct S { int kind; union { int n; struct { short type, code; } key; }; };"},
      {"NameInTwoMembersOfAUnion",
       "[StructLayout(LayoutKind.Explicit)] struct S { [FieldOffset(0)] short other; [FieldOffset(0)] P renamed; "
       "struct P { long n, m; } }",
       "struct P { int64_t n, m; }; union S { short n; struct P p; };"},
      {"UnionInAUnionWithOtherNames",
       "[StructLayout(LayoutKind.Explicit)] struct S { [FieldOffset(0)] long n; [FieldOffset(0)] U u; "
       "[StructLayout(LayoutKind.Explicit)] struct U { [FieldOffset(0)] float p; [FieldOffset(0)] int q; } }",
       "union S { int64_t n; union { float a; int b; }; };"},
      {"FillerForTheRestOfAUnion", "unsafe struct S { long id; nint run; fixed byte _pad[8]; }",
       "struct S { int64_t id; union { int _pad[4]; void *run; } u; };"},
      {"FillerThatGivesTheAlignment",
       "[StructLayout(LayoutKind.Explicit)] struct S { [FieldOffset(0)] short n; [FieldOffset(2)] int m; "
       "[FieldOffset(0)] uint _align; }",
       "struct __attribute__((packed, aligned(4))) S { short n; int m; };"},
      {"BitFieldsBesideAnArrayInAUnion",
       "[StructLayout(LayoutKind.Explicit)] unsafe struct S { [FieldOffset(0)] ushort bits; [FieldOffset(0)] fixed int "
       "c[7]; }",
       "union S { char a : 5; short b : 9; int c[7]; };"},
      {"WrappedIntegerForBitFieldsInAUnion",
       "[StructLayout(LayoutKind.Explicit)] struct S { [FieldOffset(0)] double d; [FieldOffset(0)] CULong bits; }",
       "union S { double d; long b : 32; };"},
      {"FillerOverTheStartOfAFlexibleArray", "unsafe struct S { int n; fixed byte _pad[12]; }",
       "struct S { alignas(16) int n; struct { int a, b; } items[0]; };"},
      {"OuterNameWithoutItsPrefixBeforeAnInnerOne", "struct S { long Count; }",
       "union S { int64_t dwCount; struct { char count, other; } parts; };"},
      {"NumberedNameThatLooksLikeAPath",
       "struct S { U renamed; [StructLayout(LayoutKind.Explicit)] struct U { [FieldOffset(0)] double x2; } }",
       "struct S { union { struct { int64_t item2; } x; double x2; } u; };"},
      {"BytesThatGiveTheSize",
       "[StructLayout(LayoutKind.Explicit)] unsafe struct S { [FieldOffset(0)] fixed byte size[24]; "
       "[FieldOffset(0)] short family; }",
       "struct S { short family; char rest[10]; void *p; };"},
      {"StructForLooseFields", "struct S { P at; struct P { int x, y; } }", "struct S { int x, y; };"},
      {"HalvesOfAnInteger", "struct S { uint Low, High; }", "struct S { uint64_t value; };"},
      {"PiecesOfSeveralIntegers", "struct S { uint sizeLow, sizeHigh; byte r, g; short b; int n; }",
       "struct S { uint64_t size; int color, n; };"},
      {"OverlappingHalves",
       "[StructLayout(LayoutKind.Explicit)] struct S { [FieldOffset(0)] long value; [FieldOffset(4)] int hi; "
       "[FieldOffset(0)] int lo; }",
       "struct S { int64_t value; };"},
  };
}

std::vector<FieldsCase> wrongBindings() {
  return {
      {"Swapped", "struct S { int h, w; }", "struct S { int w, h; };", "order", "h", "h", "declare w before h"},
      {"SwappedWithoutPrefixes", "struct S { int Height, Width; }", "struct S { int st_width, st_height; };", "order",
       "Height", "st_height", ""},
      {"NarrowMemberOfAUnion", "struct S { ushort mode; }", "struct S { union { float other; unsigned mode; }; };",
       "field-size", "mode", "mode", "uint mode"},
      {"IntegerForAFloat", "struct S { int a; }", "struct S { float a; };", "representation", "a", "a", "float a"},
      {"FloatForAnIntegerOfAnotherName", "struct S { float other; }", "struct S { uint32_t a; };", "representation",
       "other", "a", "uint other"},
      {"Bool", "struct S { bool on; }", "struct S { bool on; };", "field-size", "on", "on", "UnmanagedType.U1"},
      {"CLong", "struct S { uint n; }", "struct S { unsigned long n; };", "field-size", "n", "n", "CULong"},
      {"SizeT", "unsafe struct S { void* p; int n; }", "struct S { void *p; size_t n; };", "field-size", "n", "n",
       "nuint"},
      {"NarrowInteger", "struct S { int a; int n; }", "struct S { int a; int64_t n; };", "field-size", "n", "n",
       "'long n'"},
      {"WideCharacter", "struct S { char c; }", "struct S { char16_t c; };", "field-size", "c", "c", "CharSet.Unicode"},
      {"StringForAnArray", "struct S { string name; }", "struct S { char name[32]; };", "field-size", "name", "name",
       "ByValTStr, SizeConst = 32"},
      {"ShortBuffer", "unsafe struct S { fixed byte name[8]; int id; }", "struct S { char name[16]; int id; };",
       "field-size", "name", "name", "[16]"},
      {"MissingInTheMiddle", "struct S { int a, c; }", "struct S { int a, b, c; };", "missing-field", "", "b",
       "'int b' before c"},
      {"MissingInPadding", "struct S { byte a; int c; }", "struct S { char a, b; int c; };", "missing-field", "", "b",
       "before c"},
      {"MissingAtTheEnd", "struct S { long a; int b; }", "struct S { int64_t a; int b, c; };", "missing-field", "", "c",
       "at the end"},
      {"MissingAmongOtherNames", "struct S { int p; double r; }", "struct S { int a; char b[9]; double c; };",
       "missing-field", "", "b", ""},
      {"MissingVirtualTable", "struct S { int id; }", "struct S { virtual void f(); int id; };", "missing-field", "",
       "__vfptr", "nint"},
      {"ExtraInTheMiddle", "struct S { int a, x, b; }", "struct S { int a, b; };", "extra-field", "x", "", "remove x"},
      {"ExtraInPadding", "struct S { long a; int b; public int x; }", "struct S { int64_t a; int b; };", "extra-field",
       "x", "", "--waive S.x"},
      {"Prefix", "struct S { int a; }", "struct S { int a, b, c; };", "prefix", "", "b", "behind a pointer"},
      {"PackedInC", "struct S { byte a; int b; }", "struct __attribute__((packed)) S { char a; int b; };", "offset",
       "b", "b", "Pack = 1"},
      {"PackedInCSharp", "[StructLayout(LayoutKind.Sequential, Pack = 1)] struct S { int a; byte b; }",
       "struct S { int a; char b; };", "size", "", "", "remove Pack"},
      {"UnionAsAStruct", "struct S { int i; float f; }", "struct S { union { int i; float f; }; };", "offset", "f", "f",
       "union"},
      {"FieldForEachBitField", "unsafe struct S { uint a, b; void* p; }",
       "struct S { unsigned a : 1, b : 1; void *p; };", "offset", "b", "b", "one integer"},
      {"SwappedInANestedStruct", "struct S { P at; struct P { int y, x; } }",
       "struct P { int x, y; }; struct S { struct P at; };", "nested", "at", "at", "in S.P"},
      {"FloatsForIntegers", "struct S { Vector3 v; }", "struct S { int v[3]; };", "representation", "v", "v", ""},
      {"MisplacedUnderBytesForTheWhole",
       "[StructLayout(LayoutKind.Explicit)] unsafe struct S { [FieldOffset(0)] fixed byte all[16]; [FieldOffset(0)] "
       "long n; }",
       "struct S { char text[8]; int64_t n; };", "offset", "n", "n", "FieldOffset(8)"},
      {"UnionTooSmall", "[StructLayout(LayoutKind.Explicit)] struct S { [FieldOffset(0)] int i; }",
       "union S { int i; double d; };", "size", "", "", "Size = 8"},
      {"PointerToTextForAnArrayOfItsSize", "struct S { string text; }", "struct S { char text[8]; };", "representation",
       "text", "text", "SizeConst = 8"},
      {"PointerForAnArray", "unsafe struct S { int* other; }", "struct S { int vals[2]; };", "representation", "other",
       "vals", "fixed int"},
      {"PointerForAnArrayOfOne", "unsafe struct S { long* vals; }", "struct S { int64_t vals[1]; };", "representation",
       "vals", "vals", "fixed long"},
      {"PointerForAFlexibleArray", "unsafe struct S { long n; byte* data; }", "struct S { int64_t n; char data[]; };",
       "field-size", "data", "data", ""},
      {"DelegateForAnArray", "struct S { Action run; }", "struct S { char run[8]; };", "representation", "run", "run",
       ""},
      {"DelegateForAPointerToData", "struct S { Action run; }", "struct S { int *run; };", "representation", "run",
       "run", ""},
      {"StringForAFunction", "struct S { string run; }", "struct S { void (*run)(); };", "representation", "run", "run",
       ""},
      {"StringForAStruct", "struct S { string p; }", "struct P { int x; }; struct S { P *p; };", "representation", "p",
       "p", ""},
      {"PointerToFloatsForDoubles", "unsafe struct S { float* v; }", "struct S { double *v; };", "representation", "v",
       "v", ""},
      {"PointerToNarrowIntegers", "unsafe struct S { int* n; }", "struct S { size_t *n; };", "representation", "n", "n",
       ""},
      {"InlineTextForAPointer", "struct S { [MarshalAs(UnmanagedType.ByValTStr, SizeConst = 8)] string text; }",
       "struct S { char *text; };", "representation", "text", "text", "UnmanagedType.LPStr"},
      {"BufferForAPointer", "unsafe struct S { fixed byte name[8]; }", "struct S { char *name; };", "representation",
       "name", "name", "nint"},
      {"InlineArrayForAPointer", "struct S { B name; [InlineArray(8)] struct B { byte e; } }",
       "struct S { char *name; };", "representation", "name", "name", "nint"},
      {"NarrowTextForWide", "struct S { [MarshalAs(UnmanagedType.ByValTStr, SizeConst = 8)] string name; }",
       "struct S { uint16_t name[4]; };", "representation", "name", "name",
       "CharSet.Unicode in [StructLayout], and SizeConst = 4"},
      {"NarrowTextOfAnotherName", "struct S { [MarshalAs(UnmanagedType.ByValTStr, SizeConst = 8)] string other; }",
       "struct S { char16_t name[4]; };", "representation", "other", "name", "CharSet.Unicode"},
      {"NarrowCharacterForTheWideMember", "struct S { char wide; short n; }",
       "struct S { union { char16_t wide; char narrow; } u; short n; };", "field-size", "wide", "wide",
       "CharSet.Unicode"},
      {"SwappedInnerFields", "struct S { int y, x; }", "struct P { int x, y; }; struct S { struct P at; };", "order",
       "y", "y", "declare x before y"},
      {"InnerFieldsOfTwoStructsMixed", "struct S { int MinX, MaxX, MinY, MaxY; }",
       "struct P { int x, y; }; struct S { struct P min, max; };", "order", "MaxX", "x", "declare MinY before MaxX"},
      {"SwappedInnerFieldsWithoutPrefixes", "struct S { long nsec, sec; }",
       "struct T { int64_t tv_sec, tv_nsec; }; struct S { struct T at; };", "order", "nsec", "tv_nsec", ""},
      {"MissingInnerField", "struct S { int y; }", "struct P { int x, y; }; struct S { struct P at; };",
       "missing-field", "", "x", "before y"},
      {"OuterFieldBeforeItsStruct", "struct S { int x; P origin; struct P { int a, b; } }",
       "struct P { int x, y; }; struct S { struct P origin; int x; };", "order", "x", "x", "declare origin before x"},
      {"SwappedInAStructForLooseFields", "struct S { P at; struct P { int y, x; } }", "struct S { int x, y; };",
       "nested", "at", "y", "x before y"},
      {"HalvesInTheWrongOrder", "struct S { uint High, Low; }", "struct S { uint64_t value; };", "field-size", "High",
       "value", ""},
      {"NarrowIntegerAndAnotherField", "struct S { uint length, flags; }", "struct S { uint64_t length; };",
       "field-size", "length", "length", "ulong"},
      {"NarrowIntegerAndPadding", "struct S { uint n, pad; }", "struct S { uint64_t length; };", "field-size", "n",
       "length", "ulong"},
      {"HalvesOfADouble", "struct S { uint Low, High; }", "struct S { double value; };", "field-size", "Low", "value",
       "double"},
  };
}

/// Each of these has every byte in a place where a leniency, or a field of another name, could excuse it.
std::vector<FieldsCase> disguisedBindings() {
  return {
      {"NameInARenamedStruct", "struct S { G g; byte c, other; struct G { byte first, d; } }",
       "struct S { uint8_t a, b, c, d; };"},
      {"RenamedUnionSwappedWithAnInteger",
       "struct S { U u; long other; [StructLayout(LayoutKind.Explicit)] struct U { [FieldOffset(0)] nint p; } }",
       "struct S { int64_t n; union { void *p; char *q; }; };"},
      {"RenamedStructOnBitFields", "struct S { uint bits; P p; struct P { short other, b; } }",
       "struct S { struct { short a, b; }; unsigned x : 20, y : 12; };"},
      {"PrivateStructThatEndsInPadding", "struct S { P p; long n; struct P { float size, origin; } }",
       "struct P { float origin; }; struct S { struct P kind; int64_t n; };"},
      {"FillerInARenamedUnion",
       "struct S { long n; U u; [StructLayout(LayoutKind.Explicit)] struct U { [FieldOffset(0)] byte a; "
       "[FieldOffset(0)] byte reserved; } }",
       "struct S { int64_t n; union { char a; short reserved; }; };"},
      {"MemberOfAUnionOutsideIt", "struct S { nint text; long other; }",
       "struct S { int64_t id; union { char *text; void *p; } u; };"},
      {"ElementsOfARenamedArrayInAUnion",
       "struct S { A other; [InlineArray(2)] struct A { E e; } struct E { uint size; } }",
       "struct E { float size; }; union S { uint32_t raw[2]; struct E items[2]; };"},
      {"RunForTheArrayOfAnotherStruct", "struct S { P first; short MinV0, MinV1; struct P { short p, q; } }",
       "struct P { short v[2]; }; struct S { struct P min, max; };"},
      {"NumberedNameBesideALongerOne", "struct S { G g; struct G { float a, b, X2; } }",
       "struct S { float n, x2, min_x; };"},
      {"NamedFieldInPadding", "struct S { W w; int length; long n; struct W { int other; } }",
       "struct P { int length; }; struct S { struct P p; int64_t n; };"},
      {"FewerAndLargerElements", "struct S { A v; [InlineArray(2)] struct A { E e; } struct E { int a, b, _pad; } }",
       "struct E { int a, b; }; struct S { struct E v[3]; };"},
      {"RenamedStructSwappedWithAnArray", "unsafe struct S { fixed int other[2]; P p; struct P { int x, second; } }",
       "struct S { struct { int x, y; }; int ids[2]; };"},
      {"BytesThatRunIntoPadding", "unsafe struct S { long n; public fixed byte other[5]; }",
       "struct S { int64_t n; uint8_t reserved; };"},
      {"BytesThatStartInPadding", "unsafe struct S { int a; fixed byte other[12]; }",
       "struct S { int a; struct { void *p; }; };"},
      {"BytesInsideAPointer",
       "[StructLayout(LayoutKind.Explicit)] unsafe struct S { [FieldOffset(0)] nint p; [FieldOffset(4)] fixed byte "
       "b[3]; }",
       "union S { void *p; int n; };"},
      {"PointerForAnArrayThatIsSteppedOver",
       "[StructLayout(LayoutKind.Explicit)] struct S { [FieldOffset(0)] nint other; [FieldOffset(32)] long n; }",
       "struct S { int64_t values[4]; int64_t n; };"},
      {"PieceWithoutTheOthers",
       "[StructLayout(LayoutKind.Explicit)] struct S { [FieldOffset(0)] nint p; [FieldOffset(0)] byte other; }",
       "union S { void *p; int n; };"},
  };
}

INSTANTIATE_TEST_SUITE_P(Fields, DisguisedBindingTest, testing::ValuesIn(disguisedBindings()), test::CaseName());
INSTANTIATE_TEST_SUITE_P(Fields, CorrectBindingTest, testing::ValuesIn(correctBindings()), test::CaseName());
INSTANTIATE_TEST_SUITE_P(Fields, WrongBindingTest, testing::ValuesIn(wrongBindings()), test::CaseName());

}  // namespace
}  // namespace clrlayout::native
