public unsafe struct Label { public fixed byte Text[Limits.Length]; }

public struct Handle
{
#if WIDE
    public long Value;
#else
    public int Value;
#endif
}

public struct Traced
{
    public int Id;
#if DEBUG
    public int Line;
#endif
}
