// Frames that go over the wire as they lie in memory. clrlayout.json, one folder up, guards their layouts:
//   clrlayout check samples/gate/src
using System.Runtime.InteropServices;

namespace Telemetry;

public enum FrameKind : byte { Ping, Reading }

[StructLayout(LayoutKind.Sequential)]
public struct FrameHeader
{
    public FrameKind Kind;
    public byte Flags;
    public ushort Length;
    public uint Sequence;
}

[StructLayout(LayoutKind.Sequential)]
public struct ReadingFrame
{
    public FrameHeader Header;
    public long Ticks;
    public float Value;
    public int SensorId;
}

// Not on the wire, but there are millions of them.
public sealed class CacheEntry
{
    public string Key = "";
    public long Ticks;
    public float Value;
}
