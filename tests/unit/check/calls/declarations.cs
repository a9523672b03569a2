// The types that the recorded calls pass. record.py compiles this file, and the tests read it as an input.
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

public struct Plain { public int A; }
public struct WithBool { [MarshalAs(UnmanagedType.U1)] public bool A; }
public struct WithString { public string A; }
[StructLayout(LayoutKind.Auto)] public struct Auto { public int A; public byte B; }
public struct HoldsAuto { public Auto A; }
public struct HoldsAutoDeeply { public HoldsAuto A; }
public struct WithList { public List<int> A; }
public struct HoldsBad { public WithList A; public int B; }
public struct WithDate { public DateTime A; }
public struct WithNullable { public int? A; }
public struct WithTuple { public (int, int) A; }
public struct WithObject { public object A; }
public struct WithCallback { public Notify A; }
public struct WithGenericCallback { public Handler<int> A; }
public struct Box<T> { public T A; }
public enum Level : byte { Low }
public delegate void Notify(int code);
public delegate void Handler<T>(T value);
public class Outer<T> { public delegate void Inner(); public enum Kind { None } }
public interface IShape { }
[StructLayout(LayoutKind.Sequential)] public class Sequential { public int A; }
[StructLayout(LayoutKind.Sequential)] public class SequentialWithList { public List<int> A; }
[StructLayout(LayoutKind.Sequential)] public class GenericClass<T> { public int A; }
public class AutoClass { public int A; }
public class Handle : SafeHandle
{
    public Handle() : base(IntPtr.Zero, false) { }
    public override bool IsInvalid => false;
    protected override bool ReleaseHandle() => true;
}
public class Critical : CriticalHandle
{
    public Critical() : base(IntPtr.Zero) { }
    public override bool IsInvalid => false;
    protected override bool ReleaseHandle() => true;
}
#if NET7_0_OR_GREATER
public struct WithInt128 { public Int128 A; }
#endif
