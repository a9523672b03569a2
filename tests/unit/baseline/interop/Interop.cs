// Interop.dll is this file, compiled by the C# compiler of the .NET 10 SDK with -target:library -unsafe -optimize.
using System;
using System.Runtime.InteropServices;

[assembly: System.Runtime.CompilerServices.DisableRuntimeMarshalling]

public struct Arrays
{
    [MarshalAs(UnmanagedType.SafeArray)] public int[] Unstated;
    [MarshalAs(UnmanagedType.SafeArray, SafeArraySubType = VarEnum.VT_VARIANT)] public string[] Variants;
    [MarshalAs(UnmanagedType.SafeArray, SafeArraySubType = VarEnum.VT_I4 | VarEnum.VT_BYREF)] public int[] Wide;
    [MarshalAs(UnmanagedType.SafeArray, SafeArraySubType = VarEnum.VT_RECORD, SafeArrayUserDefinedSubType = typeof(Empty))]
    public Empty[] Records;
    public Visit Callback;
}

public delegate ref int Visit([MarshalAs(UnmanagedType.SafeArray, SafeArraySubType = VarEnum.VT_UI4)] ref int[] a, in long b);
public delegate T Make<T>(out T made);
public interface IThing { void Run(); }
public struct Empty { }
public enum Kind : byte { A }
public record Person(string Name, (int X, int) At);
public class Derived<T>(T seed) : Exception { public T Seed => seed; public event Action Changed; public T[,] Grid { get; } }

[StructLayout(LayoutKind.Explicit, Pack = 2, Size = 64, CharSet = CharSet.Unicode)]
public unsafe struct Node
{
    [FieldOffset(0)] public Node* Next;
    [FieldOffset(8)] public fixed char Name[4];
    [FieldOffset(16)] public delegate* unmanaged[Cdecl]<ref int, void> Call;
    [FieldOffset(24)] public volatile int Count;
    [FieldOffset(32)] public IntPtr Handle;
}

public unsafe class Holder
{
    public Node* Node;
    public Arrays[] Arrays;
    public Make<int> Make;
    public IThing Thing;
    public Kind Kind;
    public Person Person;
    public Derived<int> Derived;
}
