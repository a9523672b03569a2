// on: nativeaot8.0-linux-x64 nativeaot10.0-linux-x64
namespace AotDerivedClasses
{
    [StructLayout(LayoutKind.Sequential)] class Base { long a; byte b; }
    [StructLayout(LayoutKind.Sequential)] class Derived : Base { byte c; }
    [StructLayout(LayoutKind.Explicit)] class ExplicitBase { [FieldOffset(0)] long a; [FieldOffset(8)] byte b; }
    [StructLayout(LayoutKind.Explicit)] class Next : ExplicitBase { [FieldOffset(0)] int n; }
}

// on: nativeaot8.0-linux-x64 nativeaot9.0-linux-x64
namespace AotMixedBases
{
    class Auto { int a; }
    [StructLayout(LayoutKind.Sequential)] class Sequential { int a; }
    [StructLayout(LayoutKind.Explicit)] class Explicit { [FieldOffset(0)] int a; }
    [StructLayout(LayoutKind.Sequential)] class OverAuto : Auto { int b; }
    [StructLayout(LayoutKind.Sequential)] class OverExplicit : Explicit { int b; }
    [StructLayout(LayoutKind.Explicit)] class OverSequential : Sequential { [FieldOffset(0)] int b; }
}

// on: nativeaot8.0-linux-x64 nativeaot9.0-linux-x64
namespace AotSizes
{
    [StructLayout(LayoutKind.Sequential, Size = 5)] struct NotRounded { int a; }
    [StructLayout(LayoutKind.Sequential, Size = 41)] class SequentialClass { int a; }
    [StructLayout(LayoutKind.Explicit, Size = 41)] class ExplicitClass { [FieldOffset(0)] int a; }
    [StructLayout(LayoutKind.Explicit, Size = 11)] struct WithReference { [FieldOffset(0)] string s; }
}

// on: nativeaot10.0-linux-x64
namespace AotAuto
{
    [StructLayout(LayoutKind.Auto)] struct ThreeBytes { byte a, b, c; }
    [StructLayout(LayoutKind.Auto)] struct ThreeInts { int a, b, c; }
    [StructLayout(LayoutKind.Auto)] struct OfStructs { ThreeBytes a, b, c; }
    class Class { byte a; long b; ThreeBytes c; object d; short e; }
}

// on: nativeaot10.0-win-x86
namespace AotLongEnums
{
    enum Wide : long { }
    class Base { int a; }
    class EnumFirst : Base { Wide e; long n; }
    class LongFirst : Base { long n; Wide e; }
}

// on: nativeaot8.0-linux-x64 nativeaot10.0-linux-x64
namespace AotInlineArrays
{
    [InlineArray(3)] struct Shorts { short e; }
    [InlineArray(3)] struct Bools { bool e; }
    [InlineArray(2)] struct Strings { string e; }
    struct Holder { byte b; Bools flags; }
    [InlineArray(3), StructLayout(LayoutKind.Sequential, Size = 5)] struct Sized { bool e; }
}

// on: nativeaot8.0-linux-x64 nativeaot10.0-linux-x64
namespace AotLimits
{
    [StructLayout(LayoutKind.Sequential, Size = 12201611)] struct Eleventh { byte b; }
    [InlineArray(11)] struct Longest { Eleventh e; }
    [InlineArray(12)] struct Longer { Eleventh e; }
    struct HugeArray { [MarshalAs(UnmanagedType.ByValArray, SizeConst = 268435454)] long[] items; }
}

// on: nativeaot11.0-linux-x64
namespace AotExtendedLayouts
{
    struct Point { short x, y; }
    struct BadFlag { [MarshalAs(UnmanagedType.SysUInt)] bool b; }
    [ExtendedLayout(ExtendedLayoutKind.CStruct)] struct OfBlittable { byte b; Point p; }
    [ExtendedLayout(ExtendedLayoutKind.CUnion)] struct OfBadFlag { BadFlag f; double d; }
}

// on: nativeaot10.0-linux-x64
namespace AotVectors
{
    struct Processor { byte b; System.Numerics.Vector<int> v; }
    struct Wide { byte b; System.Runtime.Intrinsics.Vector256<int> v; }
    struct Number { byte b; Int128 n; }
}

// on: nativeaot10.0-linux-x64 nativeaot10.0-linux-arm
namespace AotHeapSizes
{
    class Empty { }
    class OneLong { long a; }
    class LongAndInts { long a; int b, c; }
    struct Boxed { long a; int b; }
}

// on: nativeaot10.0-linux-x64
namespace AotLoading
{
    [StructLayout(LayoutKind.Explicit)] struct Bad { [FieldOffset(0)] long n; [FieldOffset(0)] string s; }
    struct Tag<T> { int id; }
    class Generic<T> { int id; }
    struct HoldsTag { Tag<Bad> tag; }
    struct HoldsBad { Bad bad; }
    class Derived : Generic<Bad> { }
    class WithStatic { static Bad bad; }
    struct Cycle { Tag<Cycle> tag; }
}

// on: nativeaot8.0-linux-x64 nativeaot9.0-linux-x64 nativeaot10.0-linux-x64
namespace AotExplicitReferences
{
    struct Twelve { int a, b, c; }
    [StructLayout(LayoutKind.Explicit)] struct SecondIsReference { [FieldOffset(0)] long n; [FieldOffset(8)] string s; }
    [InlineArray(2)] struct Strings { string e; }
    ref struct Plain { long n; }

    [StructLayout(LayoutKind.Explicit)] struct Overlaid { [FieldOffset(0)] long n; [FieldOffset(0)] string s; }
    [StructLayout(LayoutKind.Explicit)] struct Misaligned { [FieldOffset(4)] string s; }
    [StructLayout(LayoutKind.Explicit)]
    struct CutByInner { [FieldOffset(0)] Twelve t; [FieldOffset(1)] byte b; [FieldOffset(8)] string s; }
    [StructLayout(LayoutKind.Explicit)]
    struct CutAtStart { [FieldOffset(0)] Twelve t; [FieldOffset(0)] byte b; [FieldOffset(8)] string s; }
    [StructLayout(LayoutKind.Explicit)]
    struct OnNestedReference { [FieldOffset(0)] SecondIsReference r; [FieldOffset(8)] string s; }
    [StructLayout(LayoutKind.Explicit)] struct OnSecondElement { [FieldOffset(0)] Strings r; [FieldOffset(8)] string s; }
    [StructLayout(LayoutKind.Explicit)] ref struct MisalignedRefStruct { [FieldOffset(4)] Plain p; }
    ref struct Small { int n; }
    ref struct SmallAtFour { int n; Small s; }
    [StructLayout(LayoutKind.Explicit)] ref struct MisalignedInside { [FieldOffset(0)] SmallAtFour s; }
    [StructLayout(LayoutKind.Explicit)] ref struct OnRefStruct { [FieldOffset(0)] Plain p; [FieldOffset(0)] string s; }
}

// on: nativeaot9.0-linux-x64 nativeaot10.0-linux-x64
namespace AotNestedStatics
{
    struct WithStatic { string s; static long count; }
    struct Without { string s; }
    struct HoldsStatic { WithStatic inner; }
    struct HoldsNone { Without inner; }

    [StructLayout(LayoutKind.Explicit)] struct OneLevel { [FieldOffset(0)] WithStatic held; }
    [StructLayout(LayoutKind.Explicit)] struct TwoLevels { [FieldOffset(0)] HoldsStatic held; }
    [StructLayout(LayoutKind.Explicit)] struct TwoLevelsWithout { [FieldOffset(0)] HoldsNone held; }
}

// on: nativeaot10.0-linux-x64 nativeaot11.0-linux-x64
namespace AotEquals
{
    struct Point { int x, y; }
    struct Line { Point from, to; }
    struct Gapped { byte a; int b; }
    struct PaddedAtEnd { int a; byte b; }
    struct HoldsPadded { PaddedAtEnd p; }
    struct WithFloat { float f; }
    [StructLayout(LayoutKind.Explicit)] struct Union { [FieldOffset(0)] int a; [FieldOffset(0)] uint b; }
}

// on: nativeaot10.0-linux-x64
namespace AotInheritedFields
{
    [StructLayout(LayoutKind.Sequential)] class Base { long a; }
    [StructLayout(LayoutKind.Sequential)] class Derived : Base { int b; }
    struct Holder { byte b; Derived d; }
}

// on: nativeaot10.0-linux-x64
namespace AotNestedBadField
{
    struct Inner { object o; }
    struct Middle { Inner inner; }
    struct Outer { Middle middle; int n; }
}

// on: nativeaot10.0-linux-x64
namespace AotScalars
{
    enum Small : byte { }
    [StructLayout(LayoutKind.Sequential, CharSet = CharSet.Auto)] struct AutoChar { char c; byte b; }
    struct AnsiChar { char c; byte b; }
    struct Bools { bool four; [MarshalAs(UnmanagedType.U1)] bool one; }
    struct MisfitEnum { [MarshalAs(UnmanagedType.I4)] Small e; }
    struct Error { [MarshalAs(UnmanagedType.Error)] int n; }
    struct Date { byte b; DateTime when; }
}

// on: nativeaot10.0-linux-x64
namespace AotReferences
{
    struct Text { byte b; string s; }
    struct InlineText { [MarshalAs(UnmanagedType.ByValTStr, SizeConst = 5)] string s; }
    struct Builder { System.Text.StringBuilder s; }
    struct Handle { Microsoft.Win32.SafeHandles.SafeFileHandle h; }
    struct Reference { HandleRef h; }
    struct References { [MarshalAs(UnmanagedType.ByValArray, SizeConst = 2)] HandleRef[] h; }
    struct Callback { Action a; }
    struct Interface { IDisposable d; }
}

// on: nativeaot10.0-linux-x64
namespace AotArrays
{
    struct Plain { int[] a; }
    struct Inline { [MarshalAs(UnmanagedType.ByValArray, SizeConst = 3)] short[] a; }
    unsafe struct Pointers { [MarshalAs(UnmanagedType.ByValArray, SizeConst = 3)] short*[] a; }
    struct Rectangular { [MarshalAs(UnmanagedType.ByValArray, SizeConst = 4)] int[,] a; }
    struct Misfit { [MarshalAs(UnmanagedType.ByValArray, SizeConst = 2, ArraySubType = UnmanagedType.I8)] int[] a; }
}
