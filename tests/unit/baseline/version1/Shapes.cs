// clrlayout 0.1.0 wrote layouts.json from this file, in version 1 of the format. Neither is to be changed:
//
//     clrlayout check Shapes.cs --baseline layouts.json --update-baseline --runtime net6.0,net8.0,net10.0,net48,mono \
//         --type '*' --type 'Pair<long>' --type 'Shapes.Kind' --type 'int[10]'
//
// Shapes.dll is this file as the C# compiler builds it for .NET 10, with unsafe code allowed.
using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Shapes;

public enum Kind : byte { None, Text = 2, Data }

[Flags]
public enum Rights : ulong { Read = 1 << 0, Write = 1 << 1, Both = Read | Write, All = ulong.MaxValue }

public struct Pair<T> { public T First, Second; }

public struct Meters { public float Value; }

public struct Message
{
    public Kind Kind;
    public int Length;
    public Guid Id;
    public Pair<Rights> Rights;
    public Meters Distance;
    public Kind? Reply;
    public nint Context;
}

public struct Tuples
{
    public (int X, int Y) At;
    public Pair<(byte Low, (short, long Wide) High)> Nested;
    public (int Row, int Column) Cell { get; set; }
    public List<(string Name, Kind Kind)> Named;
}

[StructLayout(LayoutKind.Explicit, Size = 16)]
public struct Union
{
    [FieldOffset(0)] public long Whole;
    [FieldOffset(0)] public int Low;
    [FieldOffset(4)] public int High;
}

[UnmanagedFunctionPointer(CallingConvention.Cdecl)]
public delegate int Callback(ref Meters distance, [MarshalAs(UnmanagedType.LPWStr)] string text, out Kind kind);

[StructLayout(LayoutKind.Sequential, CharSet = CharSet.Unicode, Pack = 4)]
public struct Native
{
    [MarshalAs(UnmanagedType.U1)] public bool Enabled;
    [MarshalAs(UnmanagedType.LPStr)] public string Path;
    [MarshalAs(UnmanagedType.ByValTStr, SizeConst = 16)] public string Name;
    [MarshalAs(UnmanagedType.ByValArray, SizeConst = 3)] public Meters[] Distances;
    [MarshalAs(UnmanagedType.ByValArray, SizeConst = 2)] public Pair<int>[] Pairs;
    public Callback Done;
    public DateTime When;
    public decimal Price;
}

public unsafe struct Addresses
{
    public Message* Next;
    public void** Table;
    public fixed int Codes[4];
    public fixed char Letters[8];
    public delegate* unmanaged[Cdecl]<Shapes.Meters*, IntPtr, ref Kind, int> Visit;
    public delegate*<in int, void>* Handlers;
}

#if NET8_0_OR_GREATER
[InlineArray(4)]
public struct FourKinds { private Kind first; }
#endif

public class Entity
{
    public long Key;
    public Rights Rights;
}

public class Player : Entity
{
    public struct Score { public ushort Points; }

    public string Name;
    public Entity Target;
    public Score Best;
    public Score[] History;
    public Score[,] Grid;
    public Dictionary<string, Entity> Friends;
    public event Action<Player> Moved;
}

public record struct Sample(DateTime Time, (double Low, double High) Range);
