// on: net10.0-linux-x64
namespace Blittable
{
    struct Point { int x, y; }
    struct Line { Point from, to; }
    struct Flagged { Point at; bool isSet; }
    struct HoldsFlagged { Flagged f; }
    struct AnsiChar { char c; }
    [StructLayout(LayoutKind.Sequential, CharSet = CharSet.Unicode)] struct WideChar { char c; }
    struct Money { decimal d; }
    struct Date { DateTime d; }
    struct Optional { int? n; }
}

// on: net10.0-linux-x64 net10.0-win-x64
namespace MarshaledScalars
{
    struct Flags { bool wide; [MarshalAs(UnmanagedType.U1)] bool narrow; char c; }
    struct Variant { [MarshalAs(UnmanagedType.VariantBool)] bool b; }
    [StructLayout(LayoutKind.Sequential, CharSet = CharSet.Auto)] struct AutoChar { char c; }
    struct SameWidth { [MarshalAs(UnmanagedType.U4)] int n; }
    struct OtherWidth { [MarshalAs(UnmanagedType.I8)] int n; }
}

// on: net10.0-linux-x64
namespace MarshaledOrder
{
    struct Entry { bool isSet; string name; [MarshalAs(UnmanagedType.ByValArray, SizeConst = 3)] short[] codes; }
    [StructLayout(LayoutKind.Sequential)] class Base { bool a; long b; bool c; }
    [StructLayout(LayoutKind.Explicit)] class Derived : Base { [FieldOffset(0)] bool d; }
}

// on: net10.0-win-x64 netcoreapp2.0-win-x64
namespace MarshaledStrings
{
    struct Inline { [MarshalAs(UnmanagedType.ByValTStr, SizeConst = 5)] string s; }
    [StructLayout(LayoutKind.Sequential, CharSet = CharSet.Unicode)]
    struct WideInline { [MarshalAs(UnmanagedType.ByValTStr, SizeConst = 5)] string s; }
    struct NoRoom { [MarshalAs(UnmanagedType.ByValTStr, SizeConst = 0)] string s; }
    struct AnsiBasic { [MarshalAs(UnmanagedType.AnsiBStr)] string s; }
    struct WinRt { [MarshalAs(UnmanagedType.HString)] string s; }
    struct AsInterface { [MarshalAs(UnmanagedType.Interface)] string s; }
}

// on: net10.0-linux-x64 net10.0-win-x64 netcoreapp3.1-win-x64
namespace MarshaledKnownStructs
{
    struct Money { byte b; decimal d; }
    struct Currency { [MarshalAs(UnmanagedType.Currency)] decimal d; }
    struct Date { byte b; DateTime d; }
    struct DateWithOffset { DateTimeOffset d; }
    struct Tuple { (int, int) t; }
    struct Handle { bool b; HandleRef h; }
}

// on: net10.0-linux-x64 net10.0-win-x64
namespace MarshaledColor
{
    struct Holder { System.Drawing.Color c; }
}

// on: net10.0-linux-x64 netcoreapp3.1-win-x64
namespace NestedStructLimit
{
    [StructLayout(LayoutKind.Sequential, Size = 65520)] struct Largest { byte b; }
    [StructLayout(LayoutKind.Sequential, Size = 65521)] struct TooLarge { byte b; }
    struct ConvertsLargest { bool b; Largest l; }
    struct ConvertsTooLarge { bool b; TooLarge l; }
    struct CopiesTooLarge { byte b; TooLarge l; }
}

// on: net10.0-win-x64 netcoreapp3.1-win-x64
namespace NestedBadField
{
    struct Bad { int n; (int, int) t; }
    struct HoldsBad { Bad b; }
    [StructLayout(LayoutKind.Sequential)] class BadClass { int n; (int, int) t; long l; }
    struct HoldsBadClass { BadClass c; }
    [StructLayout(LayoutKind.Sequential)] class OverBadClass : BadClass { }
}

// on: net10.0-linux-x64 net10.0-win-x64 net6.0-win-x86 netcoreapp2.0-win-x64
namespace MarshaledClasses
{
    [StructLayout(LayoutKind.Sequential)] class Inline { long a, b; }
    struct HoldsInline { Inline i; }
    class Auto { }
    struct HoldsAuto { Auto a; }
    struct HoldsObject { object o; }
    struct HoldsVariant { [MarshalAs(UnmanagedType.Struct)] object o; }
    struct HoldsInterface { IDisposable d; }
    struct HoldsInterfaceAsUnknown { [MarshalAs(UnmanagedType.IUnknown)] IDisposable d; }
    struct HoldsDelegate { Action a; }
    struct HoldsDelegateAsDispatch { [MarshalAs(UnmanagedType.IDispatch)] Action a; }
    struct HoldsGenericDelegate { Action<int> a; }
    struct HoldsHandle { SafeHandle h; }
    struct HoldsBuilder { System.Text.StringBuilder b; }
    struct HoldsAnyArray { Array a; }
    struct HoldsAnyArrayInline { [MarshalAs(UnmanagedType.ByValArray, SizeConst = 2)] Array a; }
}

// on: net10.0-linux-x64 net10.0-win-x64
namespace MarshaledArrays
{
    struct Safe { int[] a; }
    struct Bools { [MarshalAs(UnmanagedType.ByValArray, SizeConst = 3)] bool[] a; }
    struct Bytes { [MarshalAs(UnmanagedType.ByValArray, SizeConst = 3, ArraySubType = UnmanagedType.U1)] bool[] a; }
    struct Ignored { [MarshalAs(UnmanagedType.ByValArray, SizeConst = 3, ArraySubType = UnmanagedType.U1)] int[] a; }
    struct Unfit { [MarshalAs(UnmanagedType.ByValArray, SizeConst = 3, ArraySubType = UnmanagedType.U1)] string[] a; }
    struct Objects { [MarshalAs(UnmanagedType.ByValArray, SizeConst = 3)] object[] a; }
    struct Dates { [MarshalAs(UnmanagedType.ByValArray, SizeConst = 3)] DateTime[] a; }
    struct Delegates { [MarshalAs(UnmanagedType.ByValArray, SizeConst = 3)] Action[] a; }
}

// on: net10.0-linux-x64
namespace PointerElements
{
    unsafe struct ToShorts { [MarshalAs(UnmanagedType.ByValArray, SizeConst = 3)] short*[] a; }
    unsafe struct ToStructs { [MarshalAs(UnmanagedType.ByValArray, SizeConst = 3)] Guid*[] a; }
}

// on: net10.0-linux-x64
namespace MarshaledSizeLimits
{
    struct Largest { [MarshalAs(UnmanagedType.ByValArray, SizeConst = 0x1FFFFFFB)] int[] a; }
    struct TooLarge { [MarshalAs(UnmanagedType.ByValArray, SizeConst = 0x1FFFFFFC)] int[] a; }
    [StructLayout(LayoutKind.Sequential, Size = 65536)] struct Element { byte b; }
    struct LargeElements { [MarshalAs(UnmanagedType.ByValArray, SizeConst = 1)] Element[] a; }
}

// on: net10.0-win-x64 netcoreapp3.1-win-x64
namespace MarshaledGenerics
{
    struct Box<T> { T value; }
    struct HoldsNumber { Box<int> b; }
    struct HoldsText { int n; Box<string> b; }
    struct ConvertedElements { [MarshalAs(UnmanagedType.ByValArray, SizeConst = 2)] Box<bool>[] a; }
    struct GenericClassElements { [MarshalAs(UnmanagedType.ByValArray, SizeConst = 2)] Action<int>[] a; }
    struct Row<T> { [MarshalAs(UnmanagedType.ByValArray, SizeConst = 2)] T[] a; }
    struct HoldsRow { Row<int[]> r; }
}

// on: net10.0-linux-x64
namespace InlinedCycle
{
    [StructLayout(LayoutKind.Sequential)] class Node { Node next; }
    struct Holder { Node first; }
}

// on: net10.0-linux-x64 net9.0-linux-x64
namespace BlittableClassSize
{
    [StructLayout(LayoutKind.Explicit, Size = 32)] class Sized { [FieldOffset(0)] int a; }
    [StructLayout(LayoutKind.Explicit)] class Derived : Sized { [FieldOffset(0)] int b; }
}

// on: net10.0-linux-x64 net9.0-linux-x64
namespace MarshaledInlineArray
{
    [InlineArray(3)] struct Plain { bool e; }
    [InlineArray(3), StructLayout(LayoutKind.Sequential, Pack = 1)] struct Packed { bool e; }
}

// on: net10.0-linux-x64
namespace SharedNativeLayout
{
    // Both come out the same size, that of whichever the probe asks about first.
    [StructLayout(LayoutKind.Sequential)] class Inline { long a, b; }
    struct Box<T> { T value; }
    struct OfString { Box<string> b; }
    struct OfInline { Box<Inline> b; }
}

// on: net10.0-linux-x64
namespace ReorderedBlittableClass
{
    [StructLayout(LayoutKind.Explicit)] class Base { [FieldOffset(0)] long x; }
    [StructLayout(LayoutKind.Sequential)] class Reordered : Base { byte a; long b; }
    struct Holder { byte b; Reordered r; }
}
