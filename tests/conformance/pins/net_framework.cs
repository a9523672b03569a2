// on: netcoreapp3.1-win-x86 net6.0-win-x86
namespace WordStructs
{
    [StructLayout(LayoutKind.Auto)] struct AutoWord { int n; }
    struct HoldsAutoWord { byte b; AutoWord w; }
    [StructLayout(LayoutKind.Sequential, Pack = 1)] struct PackedWord { int n; }
    struct HoldsPackedWord { byte b; PackedWord w; }
    [StructLayout(LayoutKind.Sequential, Pack = 1)] struct GenericWord<T> { T n; }
    struct HoldsGenericWord { byte b; GenericWord<int> w; }
    struct ConvertsGenericWord { bool b; GenericWord<int> w; }
    [StructLayout(LayoutKind.Sequential, Pack = 1)] struct Real { float f; }
    struct HoldsReal { byte b; Real r; }
}

// on: netcoreapp3.1-win-x64 net6.0-linux-x64
namespace ExplicitOverConvertedBase
{
    [StructLayout(LayoutKind.Sequential)] class Base { bool a, b, c; }
    [StructLayout(LayoutKind.Explicit)] class Derived : Base { [FieldOffset(0)] byte d; }
}

// on: netcoreapp3.1-win-x64 net6.0-linux-x64
namespace BlittableBaseAlignment
{
    [StructLayout(LayoutKind.Sequential)] class Base { long a; }
    [StructLayout(LayoutKind.Sequential)] class Middle : Base { byte b; }
    class Derived : Middle { byte c; }
}

// on: netcoreapp2.0-win-x64 net6.0-linux-x64
namespace SizedEmptyAutoStruct
{
    [StructLayout(LayoutKind.Auto, Size = 12)] struct Opaque { }
}

// on: netcoreapp3.1-win-x64 net6.0-linux-x64
namespace FunctionPointerField
{
    unsafe struct Holder { delegate*<void> f; }
}
