// The tests read this file as source and as the assembly built from it, and expect the same of both.
using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Runtime.InteropServices.Marshalling;
using System.Runtime.Versioning;
using Point = (int X, int Y);
using Points = System.Collections.Generic.List<(int X, int Y)>;
using Holder = Interop.Outer<(int A, int B)>;

[assembly: UnsupportedOSPlatform("browser")]

namespace Interop;

public enum Color : short { Red, Green = -4, Blue, Mask = Green & 0xFF }

public static class Limits
{
    public const int Count = (int)Color.Blue * 2;
    private const ulong Top = ulong.MaxValue;
    internal const char Letter = 'q';
    public const bool Yes = Count < 0;
    public const string Text = "text";
    public const double Half = 0.5;
    public const decimal Price = 1.5m;
    public const Color Favourite = Color.Green;
    public static readonly int NotConstant = 1;
}

public class Outer<T> { public class Inner<U> { } }

public unsafe struct Tuples
{
    (int X, int Y) flat;
    (int, int) unnamed;
    (int X, (byte, byte Low) Code) nested;
    (int A, int B)?[] inArray;
    Dictionary<(int, int), List<(long Id, string)>>? inGeneric;
    ValueTuple<int, (int A, int B)> spelledOut;
    KeyValuePair<ValueTuple<int>, (int A, int B)> afterSingle;
    (int A, (int P, int Q) B, int C, int D, int E, int F, int G, (int R, int S) H, int I) beyondSeven;
    Point alias;
    (Point From, Points More) aliasInside;
    Outer<(int A, int B)>.Inner<(int C, int D)> inEnclosing;
    Holder.Inner<(int, int D)> aliasAsEnclosing;
    (int A, int B)* pointer;
    delegate*<(int A, int B), ref (int C, int D), (int E, int F)> function;
    static (int A, int B) shared;
    (int @int, int B) Property { get; set; }
}

public record struct Segment((int X, int Y) From, Point To);
public class Captures((int X, int Y) origin) { public int X => origin.X; }

[StructLayout(LayoutKind.Auto)] public struct Unordered { public int A; public byte B; }
[NativeMarshalling(typeof(WrappedMarshaller))] public struct Wrapped { public string Text; }

[CustomMarshaller(typeof(Wrapped), MarshalMode.Default, typeof(WrappedMarshaller))]
public static class WrappedMarshaller
{
    public static int ConvertToUnmanaged(Wrapped value) => 0;
    public static Wrapped ConvertToManaged(int value) => default;
}

public delegate void Visit(Unordered item);
public delegate TResult Convert<T, TResult>(T value, ref T[] others);
public delegate ref readonly int Peek(in int a, ref readonly int b, out int c, [In, Out] ref int d);

[UnmanagedFunctionPointer(CallingConvention.Cdecl, CharSet = CharSet.Unicode, SetLastError = true)]
[return: MarshalAs(UnmanagedType.U1)]
public delegate bool Log([MarshalAs(UnmanagedType.LPStr)] string text, Visit next);

public unsafe struct Callbacks<T>
{
    delegate*<int, void> managed;
    delegate* unmanaged<T, T*> generic;
    delegate* unmanaged[Stdcall]<in int, out long, ref byte, ref readonly short, ref readonly int> references;
    delegate* unmanaged[Cdecl, MemberFunction, SuppressGCTransition]<delegate* unmanaged[Thiscall]<void>, void> member;
}

public static unsafe partial class Native
{
    const string Library = "lib";

    [DllImport(Library), UnsupportedOSPlatform("linux", "It has no such call.")]
    static extern void Plain();

    [DllImport(Library, EntryPoint = "everything", CallingConvention = CallingConvention.StdCall, CharSet = CharSet.Auto,
        ExactSpelling = true, SetLastError = true, PreserveSig = false)]
    static extern Guid Everything(in Guid id, out int count, [In] ref long seed, [In, Out] byte[] buffer);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    static extern int Print(string format, __arglist);

    [DllImport(Library)]
    static extern void Arrays(
        int length,
        [MarshalAs(UnmanagedType.LPArray)] int[] plain,
        [MarshalAs(UnmanagedType.LPArray, SizeParamIndex = 0)] int[] counted,
        [MarshalAs(UnmanagedType.LPArray, SizeConst = 4, ArraySubType = UnmanagedType.U1)] bool[] four,
        [MarshalAs(UnmanagedType.LPArray, SizeConst = 1, SizeParamIndex = 0)] int[] oneMore);

    [DllImport(Library), UnmanagedCallConv(CallConvs = new[] { typeof(CallConvFastcall) })]
    static extern void IgnoresMarshallers(Wrapped value, Convert<int, long> convert);

    [LibraryImport(Library, SetLastError = true, StringMarshalling = StringMarshalling.Utf8)]
    [UnmanagedCallConv(CallConvs = [typeof(CallConvCdecl), typeof(CallConvSuppressGCTransition)])]
    private static partial int Generated(string text, ref Wrapped value, Span<byte> bytes);

    [LibraryImport(Library, EntryPoint = "wide", StringMarshalling = StringMarshalling.Utf16)]
    [return: MarshalUsing(typeof(Utf8StringMarshaller))]
    private static partial string Wide(char letter);

    [LibraryImport(Library)]
    private static partial void Forwarded(delegate* unmanaged<int, void> callback);
}

[ComImport, Guid("00000000-0000-0000-0000-000000000001"), InterfaceType(ComInterfaceType.InterfaceIsIUnknown)]
public interface IStream
{
    void Read([Out] byte[] buffer, out int count);
    [PreserveSig] int Seek(long offset);
    void _VtblGap1_2();
    string Name { [param: MarshalAs(UnmanagedType.LPWStr)] set; [return: MarshalAs(UnmanagedType.LPWStr)] get; }
    int this[int index] { [MethodImpl(MethodImplOptions.PreserveSig)] get; set; }
    event Action Closed;
}

[ComImport, Guid("00000000-0000-0000-0000-000000000002")]
public interface IDual : IStream { void Show(); }

[InterfaceType(2)]
public interface IEvents { void Fired(); }

[GeneratedComInterface(StringMarshalling = StringMarshalling.Utf16), Guid("00000000-0000-0000-0000-000000000003")]
public partial interface IShape { void Draw(string label); [PreserveSig] int Area(Wrapped unit); }

[GeneratedComInterface(StringMarshalling = StringMarshalling.Utf16), Guid("00000000-0000-0000-0000-000000000004")]
public partial interface ICircle : IShape { void Grow(int by); }

[GeneratedComInterface(StringMarshalling = StringMarshalling.Utf16), Guid("00000000-0000-0000-0000-000000000005")]
public partial interface IRing : ICircle { void Hollow(); }

public interface IManaged { void Run(); }

[UnsupportedOSPlatform("windows"), UnsupportedOSPlatform("linux5.0")]
public static class NotWindows { [UnsupportedOSPlatform("OSX")] public static class NorMacOS { } }
[UnsupportedOSPlatform("windows"), SupportedOSPlatform("windows10.0")] public static class NotOldWindows { }
[SupportedOSPlatform("android")] public static class OnlyAndroid { }
