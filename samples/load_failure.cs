// This compiles, and loads on 32-bit. On 64-bit the reference is 8 bytes wide and runs into Length.
using System.Runtime.InteropServices;

namespace Demo;

[StructLayout(LayoutKind.Explicit)]
public struct Slice
{
    [FieldOffset(0)] public string Text;
    [FieldOffset(4)] public int Length;
}
