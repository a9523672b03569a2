// Which members give a field, under which name, and in which order.
using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Members;

public interface IHolder { int Q { get; } event Action Raised; static int Shared { get; set; } }
public interface IOf<T> { T P { get; } }
public interface IPair<A, B> { byte P { get; } }

public struct Properties
{
    byte first;
    public long Auto { get; set; }
    public short GetOnly { get; } = 1;
    public byte Init { get; init; }
    public int Computed => first;
    public int Written { get { return first; } set { first = (byte)value; } }
    public static int Static { get; set; }
    public const int Constant = 4;
    public int this[int i] { get => i; set { } }
    public Properties() { }
}

public struct FieldKeyword
{
    public byte Mixed { get; set => field = value; }
    public short Arrow => field;
    public int InLambda { get { Func<int> f = () => 1; return f() + field; } }
    public long InString { get => $"{field}".Length; }
    public int OnlyText { get => "field".Length + nameof(Other.field).Length; /* field */ }
    public int OfOther => new Other().field;
    public int Escaped { get { int @field = 1; return @field; } }
    public int Named => Other.Take(field: 1);
    public int Initialized => new Other { field = 1 }.GetHashCode();
}

public class Other { public int field; public static int Take(int field) => field; }

public struct Explicit : IHolder, IOf<int>, IOf<List<string>[]>, IOf<(int, byte?)>, IPair<nint, decimal>, IOf<object>
{
    int IHolder.Q { get; }
    int IOf<int>.P { get; }
    List<string>[] IOf<List<string>[]>.P { get; }
    (int, byte?) IOf<(int, byte?)>.P { get; }
    byte IPair<nint, decimal>.P { get; }
    object global::Members.IOf<object>.P { get; }
    event Action IHolder.Raised { add { } remove { } }
}

public abstract partial class Events
{
    public event Action First, Second = null;
    public event EventHandler<int> Custom { add { } remove { } }
    public abstract event Action Abstract;
    public static event Action Static;
    public partial event Action Partial;
    public partial event Action Partial { add { } remove { } }
    public abstract int AbstractProperty { get; set; }
    public virtual byte Virtual { get; set; }
    public extern int Extern { get; }
    public partial Events();
    public partial Events() { }
    ~Events() { }
}

public class Overrides : Events
{
    public override event Action Abstract;
    public override int AbstractProperty { get; set; }
    public required long Required { get; init; }
}

public partial struct PartialProperty
{
    public partial int Kept { get; set; }
    public partial int Computed { get; }
    byte between;
}

public partial struct PartialProperty
{
    short before;
    public partial int Kept { get; set => field = value; }
    public partial int Computed => 1;
}

public record struct Redeclared(byte X, byte Y, byte Z) { byte a; public byte Y { get; } = Y; public byte X = X; }
public readonly record struct Defaults(in long A, int B = 1 << 2, params string[] C);
public record Person(string Name, int Age);
public record class Student(string Name, int Age, long Id) : Person(Name, Age);
public record Graduate(string Name, long Id, byte Year) : Student(Name, 0, Id) { public short Extra { get; init; } }
public abstract record Shape { public abstract int Sides { get; init; } private long Hidden { get; init; } }
public record Square(int Sides, long Hidden) : Shape;
public record Cube(int Sides) : Square(Sides, 0);
public record Empty;

[StructLayout(LayoutKind.Explicit)]
public record struct Placed([field: FieldOffset(4)] int A, [field: FieldOffset(0), MarshalAs(UnmanagedType.U1)] bool B)
{
    [field: FieldOffset(8)] public short C { get; set; }
    [field: FieldOffset(16)] public event Action D;
}

public ref struct Refs { byte a; ref int r; readonly ref readonly long s; Span<byte> span; }

public unsafe struct Buffers
{
    const int Count = 3;
    public fixed byte A[Count], B[Count * 2];
    public delegate* unmanaged[Cdecl]<int, ref int, void> Callback;
    public void** Pointer;
    public volatile int Volatile;
}

[InlineArray(Length)] public struct Inline { const int Length = 5; short element; }

public struct Tuples { (byte, long)? a; (int x, (byte, byte) y) b; (byte, byte, byte, byte, byte, byte, byte, long, short) c; }
public struct Maybe<T> where T : struct { T? value; }
public struct MaybeNot<T> { T? value; }
public struct MaybeUnmanaged<T> where T : unmanaged { public struct Inner { T? value; } }
public struct Nullables { Maybe<int> a; MaybeNot<int> b; MaybeUnmanaged<long>.Inner c; string? d; int?[]? e; dynamic f; nuint g; }
public struct NoFields;

public static class Extensions
{
    extension<T>(List<T> list) where T : struct { public int Twice => list.Count * 2; public static int Zero() => 0; }
    public struct AfterExtension { short a; }
}

public struct Operators
{
    int a;
    public static Operators operator checked +(Operators x, Operators y) => x;
    public static Operators operator +(Operators x, Operators y) => x;
    public static Operators operator >>>(Operators x, int y) => x;
    public void operator +=(int y) { a += y; }
    public static bool operator true(Operators x) => true;
    public static bool operator false(Operators x) => false;
    public static implicit operator (int, int)(Operators x) => (0, 0);
    async System.Threading.Tasks.Task<int> Async<[Marker] T>() where T : class?, new() => await Async<T>();
    ref readonly int Pass(ref int x) => ref x;
    delegate (int, int) Nested<in T>(T x) where T : allows ref struct;
    byte partial, async, record, file, required, where, extension;
}

public class MarkerAttribute : Attribute;
