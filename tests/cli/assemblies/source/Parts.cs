namespace Parts;

public struct Point { public int X; private short y; public struct Tag { public byte Value; } }
public struct Moved { public long Value; public byte Flag; }
public enum Level : sbyte { Low = -3, High = 100 }
public class Handle { }
public class Root { private byte flag; }

public abstract class Members
{
    public const int Negative = -7;
    public const ulong Largest = ulong.MaxValue;
    public const char Letter = '\uFFFE';
    public const string Text = "text";
    private const int Hidden = 1;
    protected int field;
    private int secret;
    public int Plain => 0;
    public abstract int Abstract { get; }
    public int this[int index] => 0;
    public void Method() { }
}
