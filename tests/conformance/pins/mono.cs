// on: mono-linux-x64
namespace MonoOrder
{
    class Class { byte a; long b; object c; short d; }
    [StructLayout(LayoutKind.Auto)] struct Struct { byte a; long b; object c; short d; }
    class Derived : Class { byte e; }
}

// on: mono-linux-x64
namespace MonoPackAndSize
{
    [StructLayout(LayoutKind.Auto, Pack = 1)] class Packed { byte a; long b; }
    [StructLayout(LayoutKind.Auto, Size = 40)] class Sized { byte a; }
    [StructLayout(LayoutKind.Sequential, Size = 5)] struct Rounded { int a; }
    [StructLayout(LayoutKind.Sequential, Pack = 1)] struct KeepsReferencesAligned { byte a; object o; }
}

// on: mono-linux-x64
namespace MonoExplicit
{
    [StructLayout(LayoutKind.Sequential)] class Base { int a; }
    [StructLayout(LayoutKind.Explicit)] class OverBase : Base { [FieldOffset(0)] int b; }
    [StructLayout(LayoutKind.Explicit)] struct Overlaid { [FieldOffset(0)] long n; [FieldOffset(0)] string s; }
    [StructLayout(LayoutKind.Explicit)] struct Misaligned { [FieldOffset(4)] string s; }
    [StructLayout(LayoutKind.Explicit, Size = 5)] struct Sized { [FieldOffset(0)] int a; }
}

// on: mono-linux-x64
namespace MonoStructLimit
{
    [StructLayout(LayoutKind.Sequential, Size = 1048576)] struct Largest { byte b; }
    [StructLayout(LayoutKind.Sequential, Size = 1048577)] struct TooLarge { byte b; }
}

// on: mono-linux-x64
namespace MonoEmptyStruct
{
    [StructLayout(LayoutKind.Sequential)] struct Empty { }
    struct AsField { Empty e; byte b; }
    struct AsElements { [MarshalAs(UnmanagedType.ByValArray, SizeConst = 4)] Empty[] e; byte b; }
}

// on: mono-linux-x64
namespace MonoMarshaledLayout
{
    [StructLayout(LayoutKind.Sequential)] class Base { long a; }
    [StructLayout(LayoutKind.Sequential)] class Derived : Base { bool b; }
    [StructLayout(LayoutKind.Explicit)] class ExplicitDerived : Base { [FieldOffset(0)] bool b; }
    [StructLayout(LayoutKind.Explicit, Size = 5)] struct SizedExplicit { [FieldOffset(0)] int a; }
    [StructLayout(LayoutKind.Explicit, Size = 5, Pack = 4)] struct PackedExplicit { [FieldOffset(0)] int a; }
    struct Variant { byte b; [MarshalAs(UnmanagedType.Struct)] object o; }
    [StructLayout(LayoutKind.Explicit)] struct CappedAtEight { [FieldOffset(0)] Variant v; [FieldOffset(32)] byte b; }
    [StructLayout(LayoutKind.Explicit, Pack = 16, Size = 5)] struct PackOfSixteen { [FieldOffset(0)] int a; }
}

// on: mono-linux-x64
namespace MonoFields
{
    struct IgnoresMarshalAs { [MarshalAs(UnmanagedType.I8)] int n; }
    struct VariantBool { [MarshalAs(UnmanagedType.VariantBool)] bool b; }
    class Auto { long a, b; }
    struct InlinesAuto { Auto a; (int, int) t; }
    struct HoldsObject { object o; }
    struct HoldsPointers { Action a; SafeHandle h; HandleRef r; int[] array; }
    struct Aborts { [MarshalAs(UnmanagedType.I1)] char c; }
}

// on: mono-linux-x64
namespace MonoElements
{
    struct Bools { [MarshalAs(UnmanagedType.ByValArray, SizeConst = 3, ArraySubType = UnmanagedType.U1)] bool[] a; }
    struct Strings { byte b; [MarshalAs(UnmanagedType.ByValArray, SizeConst = 3)] string[] a; }
    struct Objects { byte b; [MarshalAs(UnmanagedType.ByValArray, SizeConst = 3)] object[] a; }
    unsafe struct Pointers { byte b; [MarshalAs(UnmanagedType.ByValArray, SizeConst = 3)] int*[] a; }
}

// on: mono-linux-x64
namespace MonoGenericCharSet
{
    [StructLayout(LayoutKind.Sequential, CharSet = CharSet.Unicode)] struct Wide<T> { char c; }
    struct Holder { Wide<int> w; }
}

// on: mono-linux-x64
namespace MonoFailureSpreads
{
    [StructLayout(LayoutKind.Explicit)] struct Bad { [FieldOffset(1)] object o; }
    struct Tag<T> { }
    struct ThroughField { Bad b; }
    class ThroughStatic { static Bad b; }
    struct NotThroughArgument { Tag<Bad> t; }
}

// on: mono-linux-x64
namespace MonoGenericDefinitions
{
    [StructLayout(LayoutKind.Explicit)] class Outcome<T> { [FieldOffset(0)] int kind; }
    class UsesOutcome : Outcome<byte> { }
    class Pool<T> { [StructLayout(LayoutKind.Explicit)] public struct Cursor { [FieldOffset(64)] int next; } }
    class UsesPool : Pool<byte> { }
    struct UsesCursor { Pool<byte>.Cursor f; }
    [StructLayout(LayoutKind.Explicit)] struct Fieldless<T> { }
    struct UsesFieldless { Fieldless<byte> f; }
    class Auto { }
    [StructLayout(LayoutKind.Sequential)] class OverAuto<T> : Auto { T t; }
    class UsesOverAuto : OverAuto<byte> { }
}
