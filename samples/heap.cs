// The same two numbers as a struct and as a class, and a class that fills its base's tail.
namespace Demo;

public record struct Point2D(int X, int Y);

public class PointObject
{
    public int X { get; set; }
    public int Y { get; set; }
}

public class Entity
{
    public static int Count;
    public byte Flags;
}

public class Player : Entity
{
    public string Name;
    public long Score;
    public short Level;
}
