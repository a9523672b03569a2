// Holes, a union, and a struct whose marshaled layout is not its managed one.
using System;
using System.Runtime.InteropServices;

namespace Demo;

public struct Packet
{
    public bool Ready;
    public IntPtr Buffer;
    public short Port;
    public Word Checksum;
    public char Kind;
}

[StructLayout(LayoutKind.Explicit)]
public struct Word
{
    [FieldOffset(0)] public uint All;
    [FieldOffset(0)] public ushort Low;
    [FieldOffset(2)] public ushort High;
}
