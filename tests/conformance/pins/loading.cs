// on: net10.0-linux-x64
namespace FailureSpreads
{
    [StructLayout(LayoutKind.Explicit)] struct Bad { [FieldOffset(1)] object o; }
    struct Tag<T> { }
    struct ThroughField { Bad b; }
    class ThroughStatic { static Bad b; }
    struct ThroughArgument { Tag<Bad> t; }
    class NotThroughReference { ThroughStatic r; }
}

// on: net10.0-linux-x64 mono-linux-x64
namespace LoadCycle
{
    struct Tag<T> { }
    struct A { Tag<B> b; }
    struct B { Tag<A> a; }
    struct C { Tag<D> d; }
    class D { C c; }
}

// on: net8.0-linux-x64 net7.0-linux-x64
namespace SelfReference
{
    struct Tag<T> { }
    struct Node { Tag<Node> tag; }
}

// on: net11.0-linux-x64 net10.0-linux-x64 net10.0-win-x64
namespace GenericSelfReference
{
    struct Tag<T> { }
    struct Node<T> { Tag<Node<T>> tag; }
    struct Holder { Node<int> n; }
}

// on: net10.0-linux-x64 net9.0-linux-x64
namespace StaticCycle
{
    struct Optional { static Optional? none; int n; }
    struct Other<T> { static Other<int> ofInt; }
    struct Holder { Other<byte> o; }
}

// on: net10.0-linux-x64
namespace ExpandsForEver
{
    class Base<T> { }
    class Grows<T> : Base<Grows<Grows<T>>> { }
    class Derived : Grows<int> { }
}

// on: net10.0-linux-x64 net6.0-linux-x64 netcoreapp3.1-win-x64
namespace GenericDefinitions
{
    // UsesX fails to load if every instantiation of X does.
    [StructLayout(LayoutKind.Explicit)] struct Outcome<T> { [FieldOffset(0)] int kind; [FieldOffset(8)] T value; }
    class UsesOutcome { Outcome<byte> f; }
    [StructLayout(LayoutKind.Explicit)] struct Fieldless<T> { }
    class UsesFieldless { Fieldless<byte> f; }
    class Pool<T> { [StructLayout(LayoutKind.Explicit)] public struct Cursor { [FieldOffset(64)] int next; } }
    class UsesPool : Pool<byte> { }
    class UsesCursor { Pool<byte>.Cursor f; }
    [StructLayout(LayoutKind.Explicit)] struct Bad { [FieldOffset(1)] object o; }
    struct HoldsBad<T> { T t; Bad b; }
    class UsesHoldsBad { HoldsBad<byte> f; }
    struct HoldsOutcome<T> { Outcome<T> o; }
    class UsesHoldsOutcome { HoldsOutcome<byte> f; }
    class StaticBad<T> { static Bad b; }
    class UsesStaticBad : StaticBad<byte> { }
    class RefersToOutcome<T> { Outcome<T>[] all; }
    class UsesRefersToOutcome : RefersToOutcome<byte> { }
    class Auto { }
    [StructLayout(LayoutKind.Sequential)] class OverAuto<T> : Auto { T t; }
    class UsesOverAuto : OverAuto<byte> { }
    struct Sound<T> where T : struct { T? t; }
    class UsesSound { Sound<byte> f; }
}

// on: net10.0-linux-x64 net9.0-linux-x64 net8.0-linux-x64
namespace GenericInlineArrayLimit
{
    [InlineArray(131072)] struct Small<T> { T e; }
    class UsesSmall { Small<byte> f; }
    [InlineArray(131073)] struct Medium<T> { T e; }
    class UsesMedium { Medium<byte> f; }
    [InlineArray(16777216)] struct Large<T> { T e; }
    class UsesLarge { Large<byte> f; }
}

// on: net10.0-linux-x64 net10.0-win-x86 netcoreapp2.0-win-x64 mono-linux-x64
// also: HeapSizes.Three[0] HeapSizes.Three[3] string(1) string(2) string(5)
namespace HeapSizes
{
    class Empty { }
    class Nine { long a; byte b; }
    struct Three { byte a, b, c; }
}

// on: net10.0-linux-x64 mono-linux-x64
// also: ArrayElementLimit.Largest[1] ArrayElementLimit.TooLarge[1]
namespace ArrayElementLimit
{
    [StructLayout(LayoutKind.Sequential, Size = 65535)] struct Largest { byte b; }
    [StructLayout(LayoutKind.Sequential, Size = 65536)] struct TooLarge { byte b; }
}

// on: net10.0-linux-x64
namespace DefaultEquals
{
    struct Tight { int a, b; }
    struct Padded { byte a; int b; }
    struct WithFloat { float f; }
    struct One { byte v; }
    struct WithOneByteStruct { One o; }
    struct WithWiderStruct { Tight t; }
    [StructLayout(LayoutKind.Explicit, Size = 8)] struct Overlaid { [FieldOffset(0)] int a; [FieldOffset(0)] int b; }
}

// on: net9.0-linux-x64 net8.0-linux-x64
namespace InlineArrayEquals
{
    [InlineArray(1)] struct OfOne { int e; }
    [InlineArray(2)] struct OfTwo { int e; }
}
