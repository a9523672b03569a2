// Structs that waste room, for `clrlayout optimize`. One of them must keep its order.
using System;
using System.Runtime.InteropServices;

namespace Demo;

enum Phase { Rising, Falling }

struct Particle
{
    /// <summary>False once it has burnt out.</summary>
    public bool Alive;
    public double X;
    public double Y;
    public Phase Phase;
    public short Age; // in frames
}

struct Vertex
{
    public byte Bone;
    public float Weight;
    public byte Material;

    public static Span<byte> Upload(Span<Vertex> mesh) => MemoryMarshal.AsBytes(mesh);
}

record struct Hit(bool Critical, long Tick, short Damage);
