// on: net10.0-linux-x64 net10.0-win-x86
namespace SequentialPackAndSize
{
    struct Plain { byte a; long b; short c; }
    [StructLayout(LayoutKind.Sequential, Pack = 2)] struct Packed { byte a; long b; short c; }
    [StructLayout(LayoutKind.Sequential, Size = 5)] struct Larger { int a; }
    [StructLayout(LayoutKind.Sequential, Size = 2)] struct Smaller { long a; byte b; }
}

// on: net10.0-linux-x64
namespace SequentialBase
{
    [StructLayout(LayoutKind.Sequential)] class Padded { long a; byte b; }
    [StructLayout(LayoutKind.Sequential)] class OverPadded : Padded { byte c; }
    [StructLayout(LayoutKind.Sequential, Size = 9)] class SizeAddsToBase : Padded { byte c; }
    [StructLayout(LayoutKind.Sequential)] class Empty { }
    [StructLayout(LayoutKind.Sequential)] class OverEmpty : Empty { int c; }
}

// on: net10.0-linux-x64 net10.0-win-x86
namespace SequentialWithReference
{
    struct Direct { byte a; object o; int i; }
    struct Nested { byte a; Direct d; long l; }
}

// on: net10.0-linux-x64 net9.0-linux-x64
namespace SequentialOverExplicitBase
{
    [StructLayout(LayoutKind.Explicit)] class Base { [FieldOffset(0)] long x; }
    [StructLayout(LayoutKind.Sequential)] class Blittable : Base { byte a; long b; }
    [StructLayout(LayoutKind.Sequential)] class Converted : Base { bool a; long b; }
}

// on: net7.0-linux-x64 net6.0-linux-x64
namespace SequentialNotBlittable
{
    struct Numbers { bool a; long b; }
    struct WithAutoStruct { byte a; DateTime d; int i; }
    unsafe struct WithFunctionPointer { bool a; delegate*<void> f; }
    [StructLayout(LayoutKind.Sequential)] class Class { bool a; long b; }
}

// on: net10.0-linux-x64 net9.0-linux-x64
namespace ReorderedTypeIsStillChecked
{
    [InlineArray(3), StructLayout(LayoutKind.Auto)] struct Three { byte e; }
    struct Reordered { object o; Three t; }
}

// on: net10.0-linux-x64 mono-linux-x64
namespace LayoutOverAutoBase
{
    class Auto { int x; }
    [StructLayout(LayoutKind.Sequential)] class Derived : Auto { int y; }
}

// on: net10.0-linux-x64 net10.0-linux-arm64
namespace VectorAlignment
{
    struct Wide { byte b; Int128 i; }
    struct Of64 { byte b; System.Runtime.Intrinsics.Vector64<int> v; }
    struct Of256 { byte b; System.Runtime.Intrinsics.Vector256<int> v; }
    struct Of512 { byte b; System.Runtime.Intrinsics.Vector512<int> v; }
    struct OfProcessor { byte b; System.Numerics.Vector<int> v; }
}

// on: net8.0-linux-arm
namespace VectorAlignmentOnArm
{
    struct Of128 { byte b; System.Runtime.Intrinsics.Vector128<int> v; }
}

// on: net10.0-linux-x64 net6.0-linux-x64
namespace ExplicitBaseCountsTwice
{
    [StructLayout(LayoutKind.Explicit)] class Base { [FieldOffset(0)] int a; }
    [StructLayout(LayoutKind.Explicit)] class Blittable : Base { [FieldOffset(0)] int b; }
    [StructLayout(LayoutKind.Explicit)] class Converted : Base { [FieldOffset(0)] bool b; }
    [StructLayout(LayoutKind.Explicit)] class WithReference : Base { [FieldOffset(4)] string s; }
}

// on: net7.0-linux-x64 net6.0-linux-x64
namespace ExplicitRounding
{
    [StructLayout(LayoutKind.Explicit)] struct Converted { [FieldOffset(0)] long a; [FieldOffset(8)] bool b; }
    [StructLayout(LayoutKind.Explicit, Size = 20)] struct Sized { [FieldOffset(0)] long a; [FieldOffset(8)] bool b; }
    [StructLayout(LayoutKind.Explicit, Size = 64)] class SizedClass { [FieldOffset(0)] bool b; }
}

// on: net10.0-linux-x64 net10.0-win-x86
namespace ExplicitReferences
{
    [StructLayout(LayoutKind.Explicit)] struct OverData { [FieldOffset(0)] int n; [FieldOffset(0)] string s; }
    [StructLayout(LayoutKind.Explicit)] struct OverReference { [FieldOffset(0)] object o; [FieldOffset(0)] string s; }
    [StructLayout(LayoutKind.Explicit)] struct AtFour { [FieldOffset(4)] string s; }
    struct Inner { int n; string s; }
    [StructLayout(LayoutKind.Explicit)] struct OverInnerData { [FieldOffset(0)] Inner i; [FieldOffset(8)] int n; }
    [StructLayout(LayoutKind.Explicit)] struct OverInnerReference { [FieldOffset(0)] Inner i; [FieldOffset(4)] short n; }
    [StructLayout(LayoutKind.Explicit)] struct Gap { [FieldOffset(8)] string s; }
    [StructLayout(LayoutKind.Explicit)] struct OverInnerGap { [FieldOffset(0)] Gap g; [FieldOffset(0)] string s; }
}

// on: net10.0-linux-x64 net9.0-linux-x64 net7.0-linux-x64 net6.0-linux-x64 netcoreapp2.0-win-x64
namespace ExplicitRefStruct
{
    ref struct Number { int n; }
    [StructLayout(LayoutKind.Explicit)] ref struct AtFour { [FieldOffset(4)] Number n; }
    [StructLayout(LayoutKind.Explicit)] ref struct Gap { [FieldOffset(8)] long l; }
    [StructLayout(LayoutKind.Explicit)] ref struct OverGap { [FieldOffset(0)] Gap g; [FieldOffset(0)] string s; }
}

// on: net10.0-linux-x64 net9.0-linux-x64
namespace OffsetLimit
{
    [StructLayout(LayoutKind.Explicit)] class At720 { [FieldOffset(134217720)] byte b; }
    [StructLayout(LayoutKind.Explicit)] class At721 { [FieldOffset(134217721)] byte b; }
    [StructLayout(LayoutKind.Explicit)] class At722 { [FieldOffset(134217722)] byte b; }
}

// on: net10.0-linux-x64 net9.0-linux-x64 net8.0-linux-x64
namespace InlineArrayLimit
{
    [InlineArray(134217721)] struct Of721 { byte e; }
    [InlineArray(134217722)] struct Of722 { byte e; }
    [InlineArray(131072)] struct OneMebibyte { object e; }
    [InlineArray(131073)] struct OverOneMebibyte { object e; }
}

// on: net10.0-linux-x64 net9.0-linux-x64
namespace InlineArrayWithSize
{
    [InlineArray(2), StructLayout(LayoutKind.Sequential, Size = 6)] struct Sized { int e; }
}

// on: net11.0-linux-x64
namespace ExtendedLayouts
{
    [ExtendedLayout(ExtendedLayoutKind.CStruct)] struct Struct { bool a; long b; char c; }
    [ExtendedLayout(ExtendedLayoutKind.CUnion)] struct Union { byte a; long b; Guid c; }
    [ExtendedLayout(ExtendedLayoutKind.CStruct)] struct Empty { }
    [ExtendedLayout(ExtendedLayoutKind.CStruct)] struct WithReference { object o; }
    [ExtendedLayout(ExtendedLayoutKind.CStruct)] struct WithAutoStruct { DateTime d; }
}
