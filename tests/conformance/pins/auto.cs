// on: net10.0-linux-x64
namespace AutoExample
{
    class Base { byte x; }
    class Derived : Base { Guid g; long l; short s; object o; byte b; int i; int j; }
}

// on: net10.0-linux-x64 net10.0-win-x86
namespace AutoBuckets
{
    class Mixed { byte a; long b; object c; short d; Guid g; int e; }
    [StructLayout(LayoutKind.Auto, Pack = 1, Size = 64)] class IgnoresPackAndSize { byte a; long b; }
}

// on: net10.0-linux-x64 net10.0-win-x86
namespace AutoBackFill
{
    class Base { byte x; }
    class FillsEveryGap : Base { long l; int i; short s; byte b; }
    class FillsWithBytes : Base { long l; byte a, b, c; }
    class HasNothingLarger : Base { byte a, b; }
    class HasNothingSmallEnough : Base { long l; short s; }
    class MovesNoReference : Base { long l; object o; short s; byte b; }
}

// on: net11.0-linux-x64 net10.0-linux-x64 net9.0-linux-x64
namespace AutoBackFillDefect
{
    struct One { byte v; }
    class Base { short x; }
    class Overlaid : Base { short a; One s; short b; long l; }
    class StructComesLast : Base { short a, b; One s; long l; }
}

// on: net10.0-linux-x64 net6.0-linux-x64
namespace AutoStructRounding
{
    struct Five { byte a, b, c, d, e; }
    [StructLayout(LayoutKind.Auto)] struct ThreeBytes { byte a, b, c; }
    [StructLayout(LayoutKind.Auto)] struct ThreeInts { int a, b, c; }
    [StructLayout(LayoutKind.Auto)] struct OnlyStructs { Five a, b; }
    [StructLayout(LayoutKind.Auto)] struct WithReference { object o; byte b; }
}

// on: net7.0-linux-x64 net6.0-linux-x64
namespace AutoStructFields
{
    struct One { byte v; }
    class Holder { byte b; One first, second; }
}

// on: net10.0-win-x86 net6.0-win-x86
namespace AutoLongOnX86
{
    class Base { int x; }
    class Derived : Base { long l; }
}

// on: net7.0-linux-x64 net6.0-linux-x64
namespace AutoOverEmptyBase
{
    [StructLayout(LayoutKind.Sequential)] class Empty { }
    class Derived : Empty { long l; }
}

// on: net10.0-linux-x64
namespace AutoInlineArrayAlignment
{
    [InlineArray(3), StructLayout(LayoutKind.Auto)] struct Three { byte e; }
    class AutoHolder { byte b; Three first, second; }
    struct SequentialHolder { byte b; Three t; }
}

// on: net10.0-linux-x64
namespace ReadyToRunBase
{
    // SocketException is precompiled, and its base, which is in another assembly, ends in the middle of a word.
    class Derived : System.Net.Sockets.SocketException { byte b; }
}

// on: net8.0-linux-arm net10.0-win-x86
namespace EightByteAlignment
{
    class Auto { long a; int b; }
    struct WithReference { object o; long l; int i, j; }
    struct Holder { byte b; WithReference w; }
    [StructLayout(LayoutKind.Sequential, Pack = 4)] struct Packed { long l; }
    struct HoldsPacked { byte b; Packed p; }
}
