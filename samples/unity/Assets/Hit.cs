// Mono keeps this order and needs 24 bytes. .NET moves the reference to the front and needs 16.
public struct Hit
{
    public byte Layer;
    public string Tag;
    public float Distance;
}
