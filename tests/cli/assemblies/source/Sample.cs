extern alias Facade;

using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Runtime.Versioning;

[assembly: TargetFramework(".NETCoreApp,Version=v10.0")]

namespace Sample;

[StructLayout(LayoutKind.Sequential, Pack = 2, Size = 14)]
public struct Packed { byte a; long b; static int shared; const int Constant = 1; }

[StructLayout(LayoutKind.Explicit)]
public struct Word { [FieldOffset(0)] uint all; [FieldOffset(2)] ushort high; }

[StructLayout(LayoutKind.Explicit)]
public struct Broken { [FieldOffset(0)] object o; [FieldOffset(4)] int i; }

[StructLayout(LayoutKind.Sequential, CharSet = CharSet.Unicode)]
public unsafe struct Marshaled
{
    [MarshalAs(UnmanagedType.U1)] bool ready;
    [MarshalAs(UnmanagedType.ByValTStr, SizeConst = 200)] string name;
    [MarshalAs(UnmanagedType.ByValArray, SizeConst = 3, ArraySubType = UnmanagedType.I1)] bool[] flags;
    char letter;
    fixed char text[5];
}

[InlineArray(5)] public struct Five { short first; }
public ref struct Window { byte a; ref int r; Span<byte> rest; }
public struct Empty { }

public unsafe struct Signatures
{
    volatile byte modified;
    int[,] grid;
    void* pointer;
    delegate* unmanaged<int, string> callback;
    List<Guid> list;
    Pair<byte, long?> pair;
    Pair<int, int>.Inner<DateTime> inner;
}

public struct Pair<A, B> { A a; B b; public struct Inner<C> { B b; C c; } }

public struct Key : IEquatable<Key>
{
    int value;
    public bool Equals(Key other) => true;
    public override int GetHashCode() => 0;
}

public class Failure : Exception { public int Code { get; set; } event Action Changed; Func<int> Closure(int x) => () => x; }

public struct UsesNeighbour { Parts.Point point; Parts.Point.Tag tag; Parts.Level level; }
public struct UsesForwarded { byte a; Facade::Parts.Moved moved; }
public class RefersToNeighbour { Parts.Handle handle; Parts.Point[] points; }
public class Derived : Parts.Root { byte b; }

[SupportedOSPlatform("windows10.0")]
public static partial class Native
{
    [DllImport("user32", EntryPoint = "ShowW", CharSet = CharSet.Unicode)]
    [return: MarshalAs(UnmanagedType.U1)]
    static extern bool Show(ref Word word, [MarshalAs(UnmanagedType.LPStr)] string text);

    [LibraryImport("libc", EntryPoint = "put", SetLastError = true, StringMarshalling = StringMarshalling.Utf16)]
    [SupportedOSPlatform("linux")]
    private static partial int Put(string text);

    [LibraryImport("libc")]
    private static partial int Plain(int value);
}
