// on: net9.0-browser-wasm net10.0-browser-wasm
namespace MonoRefFields
{
    ref struct ToNumber { byte b; ref int n; }
    [StructLayout(LayoutKind.Sequential, Pack = 1)] ref struct PackedToNumber { byte b; ref int n; }
    [StructLayout(LayoutKind.Sequential, Pack = 1)] ref struct PackedToString { byte b; ref string s; }
    [StructLayout(LayoutKind.Explicit)] ref struct Misaligned { [FieldOffset(2)] ToNumber inner; }
}

// on: net8.0-browser-wasm net9.0-browser-wasm
namespace MonoInlineArrays
{
    [StructLayout(LayoutKind.Explicit, Size = 5)] struct Five { [FieldOffset(0)] int n; }
    [InlineArray(3)] struct Shorts { short e; }
    [InlineArray(3)] struct Bools { bool e; }
    [InlineArray(3)] struct Fives { Five e; }
}

// on: net9.0-browser-wasm net10.0-browser-wasm
namespace MonoInlineArrayLimits
{
    [InlineArray(2), StructLayout(LayoutKind.Sequential, Size = 32)] struct Sized { int e; }
    [InlineArray(1048576)] struct Largest { byte e; }
    [InlineArray(1048577)] struct TooLarge { byte e; }
    [StructLayout(LayoutKind.Sequential)] struct Empty { }
    [InlineArray(2)] struct OfEmpty { Empty e; }
    struct InStruct { OfEmpty a; int n; }
    class InAutoClass { OfEmpty a; int n; }
}

// on: net10.0-browser-wasm
namespace MonoVectors
{
    struct Processor { byte b; System.Numerics.Vector<int> v; }
    struct Wide { byte b; System.Runtime.Intrinsics.Vector256<int> v; }
    struct Number { byte b; Int128 n; }
}

// on: mono-linux-x64 net8.0-browser-wasm
namespace MonoPackAligns
{
    [StructLayout(LayoutKind.Sequential, Pack = 4)] struct Four { byte b; }
    [StructLayout(LayoutKind.Sequential, Pack = 16)] struct Sixteen { byte b; }
    struct Holder { byte b; Four four; Sixteen sixteen; }
}

// on: net10.0-browser-wasm
namespace MonoOverlaps
{
    struct Gap { byte a; long b; }
    unsafe struct Text { fixed byte b[8]; }
    [StructLayout(LayoutKind.Explicit)] struct Overlaid { [FieldOffset(0)] long n; [FieldOffset(0)] string s; }
    [StructLayout(LayoutKind.Explicit)] struct InPadding { [FieldOffset(0)] Gap g; [FieldOffset(4)] string s; }
    [StructLayout(LayoutKind.Explicit)] struct InBuffer { [FieldOffset(0)] Text t; [FieldOffset(4)] string s; }
}

// on: net10.0-browser-wasm
namespace MonoWithoutCom
{
    struct Unknown { [MarshalAs(UnmanagedType.IUnknown)] object o; }
    struct Variant { byte b; [MarshalAs(UnmanagedType.Struct)] object o; }
    struct Interface { [MarshalAs(UnmanagedType.Interface)] IDisposable d; }
}

// on: net10.0-browser-wasm
namespace MonoCustomMarshalers
{
    struct OfString { byte b; [MarshalAs(UnmanagedType.CustomMarshaler, MarshalType = "Any")] string s; }
    struct OfObject { byte b; [MarshalAs(UnmanagedType.CustomMarshaler, MarshalType = "Any")] object o; }
}

// on: net8.0-browser-wasm net9.0-browser-wasm
namespace MonoExactSize
{
    [StructLayout(LayoutKind.Sequential, Size = 5)] struct Numbers { int a; }
    [StructLayout(LayoutKind.Sequential, Size = 5)] struct Converted { bool a; }
    [StructLayout(LayoutKind.Sequential)] class Base { long a; }
    [StructLayout(LayoutKind.Sequential, Size = 21)] class Derived : Base { int b; }
}

// on: net11.0-browser-wasm
namespace MonoExtendedLayouts
{
    [ExtendedLayout(ExtendedLayoutKind.CStruct)] struct Struct { byte a; long b; }
    [ExtendedLayout(ExtendedLayoutKind.CUnion)] struct Union { byte a; long b; }
    [ExtendedLayout(ExtendedLayoutKind.CStruct)] struct WithReference { string s; }
    [ExtendedLayout(ExtendedLayoutKind.CStruct)] struct WithTuple { (byte, int) pair; }
    [ExtendedLayout(ExtendedLayoutKind.CStruct)] struct OnlyStatic { static int n; }
    [StructLayout(LayoutKind.Sequential)] struct Empty { }
    [ExtendedLayout(ExtendedLayoutKind.CUnion)] struct UnionOfEmpty { Empty e; }
}

// on: net10.0-browser-wasm
namespace MonoBlittable
{
    struct Numbers { int a; double b; }
    struct WithBool { bool b; }
    struct WithChar { char c; }
    [StructLayout(LayoutKind.Sequential, CharSet = CharSet.Unicode)] struct WithWideChar { char c; }
    struct WithDecimal { decimal d; }
    struct WithMarshalAs { [MarshalAs(UnmanagedType.I4)] int n; }
    [StructLayout(LayoutKind.Auto)] struct Auto { int n; }
}
