// Bindings with a known kind of bug, each beside its fix. What they marshal to on each target decides the verdict.
using System;
using System.Runtime.InteropServices;

// Two C bit-fields share one 32-bit unit, so a whole uint for each makes the struct 4 bytes too long.
namespace Cases.BitFields
{
    [StructLayout(LayoutKind.Sequential)]
    public struct TileInstance
    {
        public float scale;
        public uint atlas_index;
        public uint palette;
        public uint tint;
    }
}

// One uint stores both bit-fields, and properties unpack them.
namespace Cases.BitFields.Fixed
{
    [StructLayout(LayoutKind.Sequential)]
    public struct TileInstance
    {
        public float scale;
        private uint _bits;
        public uint tint;

        public uint atlas_index
        {
            get => _bits & 0xFFFFFu;
            set => _bits = (_bits & ~0xFFFFFu) | (value & 0xFFFFFu);
        }

        public uint palette
        {
            get => _bits >> 20;
            set => _bits = (_bits & 0xFFFFFu) | (value << 20);
        }
    }
}

// A C bool is 1 byte, but a C# bool field marshals as 4.
namespace Cases.BoolWidth
{
    [StructLayout(LayoutKind.Sequential)]
    public struct PrinterStatus
    {
        public uint JobCount;
        public bool Online;
        public bool Jammed;
        public ushort TonerLevel;
        public IntPtr Queue;
    }
}

// UnmanagedType.U1 marshals each bool as 1 byte.
namespace Cases.BoolWidth.Fixed
{
    [StructLayout(LayoutKind.Sequential)]
    public struct PrinterStatus
    {
        public uint JobCount;
        [MarshalAs(UnmanagedType.U1)] public bool Online;
        [MarshalAs(UnmanagedType.U1)] public bool Jammed;
        public ushort TonerLevel;
        public IntPtr Queue;
    }
}

// C unsigned long is 8 bytes only on 64-bit Unix, but C# ulong is 8 everywhere.
namespace Cases.CLong
{
    [StructLayout(LayoutKind.Sequential)]
    public struct ArchiveCursor
    {
        public IntPtr window;
        public int window_bits;
        public ulong digest;
        public int at_end;
    }
}

#if NET6_0_OR_GREATER
// CULong has the width of C unsigned long on every target.
namespace Cases.CLong.Fixed
{
    [StructLayout(LayoutKind.Sequential)]
    public struct ArchiveCursor
    {
        public IntPtr window;
        public int window_bits;
        public CULong digest;
        public int at_end;
    }
}
#endif

// A missing field shifts the later ones, while tail padding keeps the total size equal on 64-bit targets.
namespace Cases.MissingField
{
    [StructLayout(LayoutKind.Sequential)]
    public struct SonarEcho
    {
        public IntPtr Target;
        public float Range;
        public uint Beam;
        public uint Sweep;
    }
}

// Every C field has a C# field.
namespace Cases.MissingField.Fixed
{
    [StructLayout(LayoutKind.Sequential)]
    public struct SonarEcho
    {
        public IntPtr Target;
        public float Range;
        public float Strength;
        public uint Beam;
        public uint Sweep;
    }
}

// The header packs to 8 on Windows and to 4 elsewhere, so Pack = 8 is wrong on Linux.
namespace Cases.PackPerOs
{
    [StructLayout(LayoutKind.Sequential, Pack = 8)]
    public struct LobbyJoined
    {
        public int Outcome;
        public ulong LobbyId;
        public uint Seats;
    }
}

// Pack = 4 is right on Linux only; no single declaration also fits Windows.
namespace Cases.PackPerOs.Fixed
{
    [StructLayout(LayoutKind.Sequential, Pack = 4)]
    public struct LobbyJoined
    {
        public int Outcome;
        public ulong LobbyId;
        public uint Seats;
    }
}

// A union that holds a pointer starts at offset 8 on 64-bit targets, so a hard-coded 4 is right only on 32-bit ones.
namespace Cases.UnionOffset
{
    [StructLayout(LayoutKind.Sequential)]
    public struct PenStroke
    {
        public int X;
        public int Y;
        public IntPtr Device;
    }

    [StructLayout(LayoutKind.Explicit)]
    public struct TabletPayload
    {
        [FieldOffset(0)] public PenStroke Stroke;
        [FieldOffset(0)] public ushort Button;
    }

    [StructLayout(LayoutKind.Explicit)]
    public struct TabletEvent
    {
        [FieldOffset(0)] public uint Kind;
        [FieldOffset(4)] public TabletPayload Payload;
    }
}

// A Sequential outer struct lets the union take its natural alignment.
namespace Cases.UnionOffset.Fixed
{
    [StructLayout(LayoutKind.Sequential)]
    public struct PenStroke
    {
        public int X;
        public int Y;
        public IntPtr Device;
    }

    [StructLayout(LayoutKind.Explicit)]
    public struct TabletPayload
    {
        [FieldOffset(0)] public PenStroke Stroke;
        [FieldOffset(0)] public ushort Button;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct TabletEvent
    {
        public uint Kind;
        public TabletPayload Payload;
    }
}
