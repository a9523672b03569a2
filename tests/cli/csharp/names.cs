// Name binding. Types of one name have different sizes, so that a wrong choice shows.
global using Big = System.Int64;
global using static Names.Library.Holder;
using System;
using System.Runtime.InteropServices;
using Interop = System.Runtime.InteropServices;
using LaidOutAttribute = System.Runtime.InteropServices.StructLayoutAttribute;
using At = System.Runtime.InteropServices.FieldOffsetAttribute;
using Pair = (byte A, long B);
using Bytes = byte[];
using unsafe Address = int*;
using static System.Runtime.InteropServices.LayoutKind;

[module: DefaultCharSet(CharSet.Unicode)]

public struct Item { byte a; }

namespace Names.Library
{
    public struct Item { short a; }
    public struct OnlyHere { int a; }
    public static class Holder { public struct Held { long a, b, c; } public const int Imported = 6; }
}

namespace Names
{
    public struct Guid { byte a; }
    public struct Item<T> { T a, b; }
    public struct Shadowing { Guid own; System.Guid theirs; Item global; Item<int> generic; Library.Item qualified; }
    public unsafe struct Aliases { Big a; Pair b; Bytes c; Address d; Held e; Interop::GCHandle f; global::Item g; }

    namespace Inner.Deeper
    {
        using Library;
        using Guid = System.Guid;

        public struct Usings { Item item; OnlyHere here; Guid guid; }
    }

    public class Outer<T> { public struct Node { T value; } private struct Item { long a, b; } protected struct Kept<U> { T a; U b; } }
    public class Middle<T> : Outer<(T, T)>;
    public class Derived : Middle<int> { Node node; Item item; Kept<byte> kept; public struct Within { Node node; } }
    public struct ThroughDerived { Derived.Node a; Outer<byte>.Node b; }
    public interface IBase { struct Shared { int a; } }
    public interface IDerived : IBase { struct User { Shared a; } }
    public class NotFromInterface : IHasItem { Item item; }
    public interface IHasItem { struct Item { long a; } }
    public class Sibling { public long a; }
    public class OwnNestedIsNoBase : Sibling { public new class Sibling { byte b; } }
    public struct ParameterHides<Item> { Item a; }
    public struct UsesParameter { ParameterHides<long> a; }

    [LaidOut(Explicit)] public struct AliasedAttributes { [At(2)] byte a; [Interop.FieldOffsetAttribute(offset: 5)] byte b; }
    public struct ModuleCharSet { char a; }
    [StructLayout(Sequential, CharSet = CharSet.None)] public struct NoCharSet { char a; public CharSet CharSet { get; } }
    [StructLayout(2, Pack = 1)] public struct ShortOverload { byte a; int b; }
    [StructLayout((LayoutKind)2)] public struct CastKind { [FieldOffset(3)] byte a; }
}

namespace Names.Lookalike
{
    public class StructLayoutAttribute(LayoutKind kind) : Attribute { public int Pack; }
    [StructLayout(LayoutKind.Sequential, Pack = 1)] public struct NotPacked { byte a; int b; }
    public struct nint { byte a; }
    public struct OwnNint { nint a; }
}

namespace Names.Constants
{
    public enum Small : byte { A = 1, B, C = A | 4, D, All = unchecked((byte)~0) }
    public enum Wide : ulong { Top = 1UL << 63, Next }
    public class Limits { public const int Base = 3; protected const short Inherited = Base * Later.Two; }
    public static class Later { public const int Two = 0b1_0; public const Small Kind = Small.D; public const double Half = .5e0; }

    public class Scope : Limits
    {
        public unsafe struct Lengths
        {
            fixed byte a[Inherited];
            fixed byte b[(int)Small.D + (int)Later.Kind];
            fixed byte c[sizeof(long) + sizeof(Small) + sizeof(decimal) - sizeof(char)];
            fixed byte d[1 + 2 * 3 - 8 / 3 % 2 << 1];
            fixed byte e[Later.Two > 1 && !false ? 0x1F & ~2 : 1];
            fixed byte f['b' - '\x61' + (int)(9 * Later.Half)];
            fixed byte g[unchecked((byte)0x105) + (int)((ulong)Wide.Next >> 62) + (-8 >>> 28)];
            fixed byte h[int.MaxValue - 2147483640 + Imported + (Base) - 1];
            fixed byte i[(int)~Small.All + (int)(uint.MaxValue / 0x4000_0000) + (int)(-7L % 4) + default(int) + 5];
            fixed byte j[unchecked(int.MinValue - 1) == Int32.MaxValue ? 1 << 33 : 9];
            byte end;
        }
    }

    public struct Marshaled
    {
        [MarshalAs(UnmanagedType.ByValTStr, SizeConst = Limits.Base + 1)] string a;
        [MarshalAs(UnmanagedType.ByValArray, ArraySubType = UnmanagedType.U1, SizeConst = (int)Small.C)] bool[] b;
        [MarshalAs((short)4)] bool c;
    }
}
