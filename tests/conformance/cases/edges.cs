// Shapes that random types do not reach: limits, types that mention themselves, and how a failure spreads.
// Those that .NET Framework's kin are not asked about are known gaps of net48; docs/platforms.md names them.
using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Edges.SelfReference
{
    struct Tag<T> { int id; }
    struct Items<T> { T[] items; }
    struct Box<T> { T value; }
    class Node<T> { T value; }

    struct TaggedWithItself { Tag<TaggedWithItself> tag; byte b; }
    struct HoldsItsOwnItems { Items<HoldsItsOwnItems> children; int n; }
    struct HoldsItsOwnSegment { ArraySegment<HoldsItsOwnSegment> children; }
    struct TaggedTwice { Tag<Tag<TaggedTwice>> tag; }
    struct TaggedWithBox { Tag<Box<TaggedWithBox>> tag; }
    struct Half<A, B> { A first; }
    struct InUnusedHalf { Half<int, InUnusedHalf> half; }
    struct BesideReference { Half<string, BesideReference> half; }
    struct Wraps<T> { Tag<T> tag; }
    struct InWrapper { Wraps<InWrapper> wraps; }
    struct BoxesTag { Box<Tag<BoxesTag>> box; }
#if !NETFRAMEWORK || MONO
    struct TaggedWithArray { Tag<TaggedWithArray[]> tag; }
    struct TaggedWithList { Tag<List<TaggedWithList>> tag; }
#endif
    struct Ping { Tag<Pong> other; }
    struct Pong { Tag<Ping> other; }
    struct Outer { Inner inner; }
    struct Inner { Tag<Outer> owner; }
    struct UsesTagged { TaggedWithItself tagged; }
    class TaggedClass { Tag<TaggedClass> tag; }
#if !NETFRAMEWORK || MONO
    class HoldsTagOfStruct { Tag<Owner> tag; }
    struct Owner { HoldsTagOfStruct held; }
#endif
    struct Linked { Node<Linked> next; }
    struct Generic<T> { Tag<Generic<T>> tag; }
    struct UsesGeneric { Generic<int> generic; }

    struct StaticItself { static StaticItself empty; int n; }
    struct StaticNullable { static StaticNullable? none; int n; }
    struct StaticTag { static Tag<StaticTag> tag; int n; }
    struct StaticItems { static Items<StaticItems> all; int n; }
    struct StaticA { static StaticB b; int n; }
    struct StaticB { static StaticA a; int n; }
#if !MONO // It crashes on one of the two.
    struct StaticOuter { StaticInner inner; }
    struct StaticInner { static StaticOuter outer; int n; }
#endif
    struct StaticGeneric<T> { static StaticGeneric<int> ints; T value; }
    struct UsesStaticGeneric { StaticGeneric<long> longs; }

    class Curious : Node<Curious> { int n; }
#if !NETFRAMEWORK || MONO
    class NestedArgument : Node<NestedArgument.Entry> { public struct Entry { NestedArgument owner; byte b; } }
#endif
#if !NATIVEAOT // Its compiler expands these without end.
    class Grows<T> { Grows<Grows<T>> next; }
    class UsesGrows : Grows<int> { }
    class GrowingBase<T> : Node<GrowingBase<GrowingBase<T>>> { }
    class UsesGrowingBase : GrowingBase<int> { }
    struct GrowingTag<T> { Tag<GrowingTag<GrowingTag<T>>> tag; }
    struct UsesGrowingTag { GrowingTag<int> tag; }
#endif

    [StructLayout(LayoutKind.Sequential)] class InlinesItself { int n; InlinesItself next; }
    [StructLayout(LayoutKind.Sequential)] class InlinesOther { InlinedStruct s; }
    struct InlinedStruct { InlinesOther c; }
#if !NATIVEAOT // Its compiler crashes.
    struct InlinesOwnArray { [MarshalAs(UnmanagedType.ByValArray, SizeConst = 2)] InlinesOwnArray[] items; }
#endif
    [StructLayout(LayoutKind.Sequential)] class InlinesDerived { Derived d; }
    [StructLayout(LayoutKind.Sequential)] class Derived : InlinesDerived { int n; }
}

namespace Edges.Spreading
{
    using SelfReference;

    [StructLayout(LayoutKind.Explicit)] struct Bad { [FieldOffset(1)] object o; }
    [StructLayout(LayoutKind.Explicit)] class BadClass { [FieldOffset(1)] object o; }

    struct Field { Bad bad; }
    struct Tagged { Tag<Bad> tag; }
    struct TaggedClass { Tag<BadClass> tag; }
    struct TaggedArray { Tag<Bad[]> tag; }
    struct TaggedList { Tag<List<Bad>> tag; }
    struct List { List<Bad> items; }
#if !NETFRAMEWORK || MONO
    unsafe struct Pointer { Bad* bad; }
#endif
    class Base : BadClass { }
#if !MONO // There these fail only if the bad type was loaded before them.
    struct Array { Bad[] items; }
    struct Reference { BadClass bad; }
    class BaseArgument : List<Bad> { }
    class BaseClassArgument : List<BadClass> { }
    class BaseArrayArgument : List<Bad[]> { }
#endif
    [StructLayout(LayoutKind.Explicit)] struct BadOuter { [FieldOffset(1)] object o; public struct Nested { int n; } }
    class GenericOuter<T> { [StructLayout(LayoutKind.Explicit)] public struct Union { [FieldOffset(0)] int n; } }
    struct UsesNestedUnion { GenericOuter<int>.Union union; }
#if !NATIVEAOT // Its compiler fails on these when it writes debug information.
    struct Static { static Bad bad; }
    struct ThreadStatic { [ThreadStatic] static Bad bad; }
    struct StaticTagged { static Tag<Bad> tag; }
    struct StaticTaggedClass { static Tag<BadClass> tag; }
    struct OfStatic { Static field; }
    struct StaticOfStatic { static Static field; }
    class ClassStatic { static Bad bad; }
    class BaseStatic : ClassStatic { }
#endif
}

namespace Edges.Limits
{
    [StructLayout(LayoutKind.Sequential, Size = 65520)] struct Marshalable { byte b; }
    [StructLayout(LayoutKind.Sequential, Size = 65521)] struct Unmarshalable { byte b; }
    struct HoldsMarshalable { Marshalable big; bool flag; }
    struct HoldsUnmarshalable { Unmarshalable big; bool flag; }
    struct HoldsBlittable { Unmarshalable big; int n; }
    struct ArrayOfBig { [MarshalAs(UnmanagedType.ByValArray, SizeConst = 2)] Unmarshalable[] big; }
    [StructLayout(LayoutKind.Sequential, Size = 65535)] struct LargestElement { byte b; }
    [StructLayout(LayoutKind.Sequential, Size = 65536)] struct NoElement { byte b; }
    struct ArrayOfNoElement { [MarshalAs(UnmanagedType.ByValArray, SizeConst = 2)] NoElement[] big; }
    struct HoldsArrayOfNoElement { NoElement[] big; }

    [StructLayout(LayoutKind.Sequential, Size = 1048576)] struct Mebibyte { byte b; }
    struct OverMebibyte { Mebibyte m; byte b; }
    class ClassOverMebibyte { Mebibyte a, b; }

    [StructLayout(LayoutKind.Sequential, Size = 134217720)] struct Largest { byte b; }
    [StructLayout(LayoutKind.Sequential, Size = 134217721)] struct Larger { byte b; }
    struct AtLastOffset { Largest a; byte b; }
    struct PastLastOffset { Larger a; byte b; }
#if !NATIVEAOT || NET10_0_OR_GREATER // The older compilers fail on these.
    [StructLayout(LayoutKind.Sequential, Size = 2000000000)] struct Huge { byte b; }
    struct EndsPastLastOffset { byte b; Huge a; }
#endif
#if !MONO || !NET8_0_OR_GREATER || NET10_0_OR_GREATER // The other Monos load these with every field at 0.
    abstract class AutoLargest { Largest a; }
    abstract class AutoLarger { Larger a; }
#if !NATIVEAOT || NET10_0_OR_GREATER
    abstract class AutoHuge { Huge a; }
#endif
#endif
    [StructLayout(LayoutKind.Explicit)] struct LastOffset { [FieldOffset(134217720)] byte b; }
    [StructLayout(LayoutKind.Explicit)] struct Offset1 { [FieldOffset(134217721)] byte b; }
    [StructLayout(LayoutKind.Explicit)] struct Offset7 { [FieldOffset(134217727)] byte b; }
    [StructLayout(LayoutKind.Explicit)] struct Offset8 { [FieldOffset(134217728)] byte b; }
    struct HugeArray { [MarshalAs(UnmanagedType.ByValArray, SizeConst = 268435453)] long[] items; }
#if !NETFRAMEWORK || MONO
    struct TooHugeArray { [MarshalAs(UnmanagedType.ByValArray, SizeConst = 268435454)] long[] items; }
#endif
#if NATIVEAOT // Its compiler makes a field for each element, so these have few.
    [StructLayout(LayoutKind.Sequential, Size = 524288)] struct HalfMebibyte { byte b; }
    [StructLayout(LayoutKind.Sequential, Size = 67108861)] struct OverHalfLargest { byte b; }
    [StructLayout(LayoutKind.Sequential, Size = 12201611)] struct EleventhOfLarger { byte b; }
    [InlineArray(2)] struct MebibyteInline { HalfMebibyte h; }
    [InlineArray(1)] struct OverMebibyteInline { OverMebibyte m; }
    [InlineArray(1)] struct LargestInline { Largest a; }
    [InlineArray(11)] struct LargerInline { EleventhOfLarger e; }
    [InlineArray(2)] struct StillLargerInline { OverHalfLargest h; }
    struct TwiceOverHalf { OverHalfLargest a, b; }
    [InlineArray(1)] struct OneTooLargeInline { TwiceOverHalf t; }
#elif NET8_0_OR_GREATER
    [InlineArray(134217720)] struct LongestInline { byte b; }
    [InlineArray(134217721)] struct LongerInline { byte b; }
    [InlineArray(1000000)] struct ManyReferences { object o; }
    [StructLayout(LayoutKind.Explicit)] struct OverManyReferences { [FieldOffset(0)] ManyReferences a; [FieldOffset(800)] string s; }
#endif
#if NET9_0_OR_GREATER
    [InlineArray(2000000000)] struct OverflowingInline { long n; }
#endif
}

namespace Edges.BackFill
{
    struct One { byte v; }
    class Short { short x; }
    class Overlaid : Short { short a; One s; short b; long l; }
    class Shifted : Short { short a; One s; short b; short c; short d; long l; }
    class Unharmed : Short { short a; short b; One s; long l; }
}

// .NET Core 2.0, like .NET Framework, does not know ref structs, and 3.1 does.
#if !NETFRAMEWORK || MONO
namespace Edges.RefStructs
{
    [StructLayout(LayoutKind.Explicit)] ref struct Gap { [FieldOffset(8)] long a; }
    [StructLayout(LayoutKind.Explicit)] ref struct GapAndReference { [FieldOffset(8)] object a; }
    [StructLayout(LayoutKind.Explicit)] ref struct InGap { [FieldOffset(0)] Gap a; [FieldOffset(0)] object b; }
    [StructLayout(LayoutKind.Explicit)] ref struct InGapBeforeReference { [FieldOffset(0)] GapAndReference a; [FieldOffset(0)] object b; }
    [StructLayout(LayoutKind.Explicit)] ref struct Misaligned { [FieldOffset(1)] Gap a; }
}
#endif

// Framework types that the runtime knows by name.
namespace Edges.KnownByName
{
#if NET6_0_OR_GREATER
    struct HoldsColor { byte b; System.Drawing.Color color; }
    struct HoldsColors { [MarshalAs(UnmanagedType.ByValArray, SizeConst = 2)] System.Drawing.Color[] colors; }
#endif
#if NET11_0_OR_GREATER
    struct HoldsDecimal128 { byte b; System.Numerics.Decimal128 number; }
    struct HoldsDecimal64 { byte b; System.Numerics.Decimal64 number; }
#endif
}
