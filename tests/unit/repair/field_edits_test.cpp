// Each expected text is what a person would write, and is accepted by the C# compiler.
#include "tests/support/case_names.h"
#include "tests/unit/repair/repair_test.h"

namespace clrlayout::repair {
namespace {

struct FieldEditCase {
  std::string name;
  std::string header;
  std::string before;
  std::string after;
};

constexpr std::string_view kInteropUsing = "using System.Runtime.InteropServices;\n";

const std::vector<FieldEditCase> kFieldEditCases{
    {"ATypeFollowsAllTargets", "struct S { size_t a; long b; };", "struct S { public int a; public int b; }",
     "struct S { public nuint a; public CLong b; }"},
    {"ABoolIsMarshaled", "struct S { _Bool a; char b; };", "struct S { public bool a; public byte b; }",
     "struct S { [MarshalAs(UnmanagedType.U1)] public bool a; public byte b; }"},
    {"APropertyKeepsItsAccessors", "struct S { _Bool a; int16_t b; };",
     "struct S { public bool A { get; set; } public int B { get; init; } }",
     "struct S { [field: MarshalAs(UnmanagedType.U1)] public bool A { get; set; } public short B { get; init; } }"},
    {"ARecordKeepsItsParameters", "struct S { int a; int64_t b; int c; };", "record struct S(int A, int B);",
     "record struct S(int A, long B, int C);"},
    {"DeclaratorsSplitOnlyWhereTheyMust", "struct S { int a; int64_t b, c; int d; };",
     "struct S { public int a, b, c, d; }", "struct S { public int a; public long b, c; public int d; }"},
    {"AWiderFieldReplacesItsPieces", "struct S { double a; int b; };", "struct S { public int a, pad, b; }",
     "struct S { public double a; public int b; }"},
    {"AStaleMarshalAsGoes", "struct S { int64_t a; };", "struct S { [MarshalAs(UnmanagedType.I4)] public int a; }",
     "struct S { public long a; }"},
    {"ATypedPointerStaysOne", "struct S { double *a; };", "unsafe struct S { public float* a; }",
     "unsafe struct S { public double* a; }"},
    {"AFixedBufferMakesItsStructUnsafe", "struct S { char a[16]; };", "public partial struct S { public nint a; }",
     "public unsafe partial struct S { public fixed byte a[16]; }"},
    {"AFixedBufferGetsItsLength", "struct S { char a[32]; };", "unsafe struct S { public fixed byte a[0x10]; }",
     "unsafe struct S { public fixed byte a[0x20]; }"},
    {"TextGetsItsCharSetAndLength", "struct S { uint16_t a[8]; };",
     "struct S { [MarshalAs(UnmanagedType.ByValTStr, SizeConst = 4)] public string a; }",
     "[StructLayout(LayoutKind.Sequential, CharSet = CharSet.Unicode)]\n"
     "struct S { [MarshalAs(UnmanagedType.ByValTStr, SizeConst = 8)] public string a; }"},
    {"AnEnumKeepsItsPlace", "struct S { uint8_t a, b; };", "enum E { X, Y } struct S { public E a; public byte b; }",
     "enum E : byte { X, Y } struct S { public E a; public byte b; }"},
    {"AnEnumTakesTheSignOfItsMembers", "struct S { uint8_t a, b; };",
     "enum E { X = -1 } struct S { public E a; public byte b; }",
     "enum E : sbyte { X = -1 } struct S { public E a; public byte b; }"},
    {"AnEnumThatCannotShrinkStays", "struct S { uint8_t a, b; };",
     "enum E { X = 999 } struct S { public E a; public byte b; }",
     "enum E { X = 999 } struct S { public byte a; public byte b; }"},
    {"AWrapperKeepsItsPlace", "struct S { void *a; };", "struct Handle { int value; } struct S { public Handle a; }",
     "struct Handle { nint value; } struct S { public Handle a; }"},
    {"AWrapperThatIsRightElsewhereStays", "struct S { int64_t a; int b; };",
     "struct Id { int value; } struct S { public Id a; public Id b; }",
     "struct Id { int value; } struct S { public long a; public Id b; }"},
    {"AStructIsNamedSoThatItIsFound", "struct In { int x, y, z; }; struct S { struct In a; };",
     "namespace N { struct In { public int x, y, z; } } struct S { public nint a; }",
     "namespace N { struct In { public int x, y, z; } } struct S { public N.In a; }"},
    {"NewFieldsFollowTheNaming", "struct S { int item_size; float max_load; void *user_data; };",
     "struct S { public int ItemSize; }",
     "struct S { public int ItemSize; public float MaxLoad; public nint UserData; }"},
    {"ANewFieldMayBeAKeyword", "struct S { int a; double object; int b; };",
     "readonly struct S { public readonly int a, b; }",
     "readonly struct S { public readonly int a; public readonly double @object; public readonly int b; }"},
    {"AnExtraFieldGoes", "struct S { int a; float b; };", "struct S { public int a; public double x; public float b; }",
     "struct S { public int a; public float b; }"},
    {"CommentsMoveWithTheirField", "struct S { int a; float b; int16_t c; };",
     "struct S\n{\n\t/// <summary>C.</summary>\n\tshort c; // last\n\tint a;\n\tfloat b;\n}\n",
     "struct S\n{\n\tint a;\n\tfloat b;\n\t/// <summary>C.</summary>\n\tshort c; // last\n}\n"},
    {"PackIsAdded", "#pragma pack(1)\nstruct S { char a; int b; };",
     "[StructLayout(LayoutKind.Sequential)] struct S { byte a; int b; }",
     "[StructLayout(LayoutKind.Sequential, Pack = 1)] struct S { byte a; int b; }"},
    {"PackIsRemoved", "struct S { char a; int b; };",
     "[StructLayout(LayoutKind.Sequential, Pack = 1)] struct S { byte a; int b; }",
     "[StructLayout(LayoutKind.Sequential)] struct S { byte a; int b; }"},
    {"AUnionGetsOffsets", "union S { int a; float b; };", "struct S { int a; float b; }",
     "[StructLayout(LayoutKind.Explicit)]\nstruct S { [FieldOffset(0)] int a; [FieldOffset(0)] float b; }"},
    {"OffsetsThatDifferByTargetGo", "struct S { int a; void *b; };",
     "[StructLayout(LayoutKind.Explicit)] struct S { [FieldOffset(0)] int a; [FieldOffset(4)] nint b; }",
     "[StructLayout(LayoutKind.Sequential)] struct S { int a; nint b; }"},
    {"BitFieldsBecomeProperties", "struct S { unsigned a : 4, b : 28; };", "struct S { public uint a, b; }",
     "struct S { private uint _bitfield; "
     "public uint a { get => _bitfield & 0xFu; set => _bitfield = (_bitfield & ~0xFu) | (value & 0xFu); } "
     "public uint b { get => (_bitfield >> 4) & 0xFFFFFFFu; "
     "set => _bitfield = (_bitfield & ~0xFFFFFFF0u) | ((value & 0xFFFFFFFu) << 4); } }"},
    {"UsesAreConverted", "struct S { size_t a; };",
     "struct S { public int a; S(int a) { this.a = a; } static int F(S s, T t) => s.a + t.a; } class T { public int a; "
     "}",
     "struct S { public nuint a; S(int a) { this.a = (nuint)a; } static int F(S s, T t) => checked((int)s.a) + t.a; } "
     "class T { public int a; }"},
    {"ACastOfAMemberIsChecked", "struct S { int16_t a; };",
     "struct S { int a; static int n; void F() { a = n; a = 300; } }",
     "struct S { short a; static int n; void F() { a = checked((short)n); a = (short)300; } }"},
    {"AVariableThatIsAssignedWholeMayGrow", "struct S { int a, b; };",
     "struct S { int a; static void F(out S s) { S t; F(out t); F(out S u); s = t; s.a = t.a + u.a; } }",
     "struct S { int a; int b; static void F(out S s) { S t; F(out t); F(out S u); s = t; s.a = t.a + u.a; } }"},
    {"CastsNestInOneAnother", "struct S { size_t a; long b; };",
     "struct S { int a, b; void F(S o) { a = 1 + a; b = a * b; a = 1 + o.b; } }",
     "struct S { nuint a; CLong b; void F(S o) { a = (nuint)(1 + checked((int)a)); "
     "b = new CLong(checked((int)a) * checked((int)b.Value)); a = (nuint)(1 + checked((int)o.b.Value)); } }"},
    {"InitializersAreConverted", "struct S { long a; int16_t b; };",
     "struct S { public int a, b; static S F(int n) => new S { a = n, b = n + 1 }; }",
     "struct S { public CLong a; public short b; "
     "static S F(int n) => new S { a = new CLong(n), b = checked((short)(n + 1)) }; }"},
};

class FieldEdits : public RepairTest, public testing::WithParamInterface<FieldEditCase> {};

TEST_P(FieldEdits, GiveWhatAPersonWouldWrite) {
  const std::string prelude(kInteropUsing);
  EXPECT_EQ(fixed(prelude + GetParam().before, GetParam().header), prelude + GetParam().after);
  EXPECT_EQ(repairOf("S").status, Repair::Status::Fixed);
}

INSTANTIATE_TEST_SUITE_P(, FieldEdits, testing::ValuesIn(kFieldEditCases), test::CaseName());

using FileStyles = RepairTest;

TEST_F(FileStyles, LineEndsIndentationAndTypeNamesAreKept) {
  EXPECT_EQ(fixed("using System;\r\nusing System.Text;\r\n\r\nstruct S\r\n{\r\n\tIntPtr a;\r\n\tInt32 c, d;\r\n}",
                  "struct S { void *a; size_t b; long c; uint16_t d; };"),
            "using System;\r\nusing System.Runtime.InteropServices;\r\nusing System.Text;\r\n\r\nstruct S\r\n{\r\n"
            "\tIntPtr a;\r\n\tUIntPtr b;\r\n\tCLong c;\r\n\tUInt16 d;\r\n}");
}

TEST_F(FileStyles, AUsingGoesAfterTheHeadingAndOutsideConditions) {
  request.symbols = {"A"};
  EXPECT_EQ(fixed("// Licence.\n\n#if A\nusing System;\n#endif\n/// <summary/>\nstruct S { int a; }",
                  "struct S { long a; };"),
            "// Licence.\n\nusing System.Runtime.InteropServices;\n#if A\nusing System;\n#endif\n"
            "/// <summary/>\nstruct S { CLong a; }");
}

TEST_F(FileStyles, AHiddenNameIsQualified) {
  EXPECT_EQ(fixed("class CLong {} struct S { int a; }", "struct S { long a; };"),
            "class CLong {} struct S { global::System.Runtime.InteropServices.CLong a; }");
}

TEST_F(FileStyles, EachBranchGetsItsOwnFix) {
  request.symbols = {"win-*:WINDOWS"};
  EXPECT_EQ(fixed("struct S {\n#if WINDOWS\n  byte a;\n#else\n  short a;\n#endif\n}", "struct S { int a; };"),
            "struct S {\n#if WINDOWS\n  int a;\n#else\n  int a;\n#endif\n}");
}

TEST_F(FileStyles, AnotherPartMakesAStructReadOnly) {
  EXPECT_THAT(
      fixed("readonly partial struct S {} partial struct S { readonly int a; }", "struct S { int a; char b[4]; };"),
      testing::HasSubstr("readonly int a; readonly BBuffer b;"));
}

using ProjectLimits = RepairTest;

TEST_F(ProjectLimits, AnOldFrameworkGetsIntPtrAndAssignsAllFields) {
  files["a.csproj"] = projectWith("<TargetFrameworks>net8.0;netstandard2.0</TargetFrameworks>");
  EXPECT_EQ(fixed("struct S { int a; S(int n) { a = n; } }", "struct S { int a; void *b; };"),
            "using System;\nstruct S { int a; IntPtr b; S(int n) : this() { a = n; } }");
}

TEST_F(ProjectLimits, WithoutUnsafeCodeAnArrayIsInline) {
  files["a.csproj"] = projectWith("<TargetFramework>net8.0</TargetFramework>");
  EXPECT_EQ(fixed("struct S\n{\n  public nint name;\n}\n", "struct S { char name[16]; };"),
            "using System.Runtime.CompilerServices;\nstruct S\n{\n  public NameBuffer name;\n\n  [InlineArray(16)]\n"
            "  public struct NameBuffer\n  {\n    private byte _element;\n  }\n}\n");
}

TEST_F(ProjectLimits, ALooseFileHeedsTheProjectAroundIt) {
  files["a.csproj"] = projectWith("<TargetFramework>netstandard2.0</TargetFramework>");
  request.paths = {"a.cs"};
  EXPECT_EQ(fixed("struct S { int a; }", "struct S { long a; };"), "struct S { int a; }");
  EXPECT_THAT(gate().outcome.findings.at(0).fix.description,
              testing::HasSubstr("one of the project's frameworks has no CLong"));
}

}  // namespace
}  // namespace clrlayout::repair
