// Names and types that `export --to json` has trouble to spell. Some fail to load or resolve, on purpose.
struct Global { public short A; }
namespace Shadow { struct Guid { byte B; } struct System { byte C; } struct Global { long D; }
    struct User { Guid Own; global::System.Guid Real; global::Global Far; Global Near; } }
namespace @event { struct @int { byte B; } struct @nint { byte C; } struct @ref { @int A; int B; @nint C; } }
namespace Demo {
    enum Small : byte { A }
    interface IShape {}
    delegate void Callback(int value);
    struct Empty {}
    [StructLayout(LayoutKind.Sequential)] struct StatedEmpty {}
    [InlineArray(3)] struct Three<T> { T Item; }
    class Outer<T> { public struct Inner<U> { T A; U B; Leaf C; } public struct Leaf { T[] D; } public enum Mode {} }
    struct Same<T> { public struct Again<T> { T A; } }
    [StructLayout(LayoutKind.Sequential, CharSet = CharSet.Unicode, Pack = 2)]
    class Base { char Letter; [MarshalAs(UnmanagedType.ByValTStr, SizeConst = 5)] string Name; }
    [StructLayout(LayoutKind.Sequential)]
    class Derived : Base {
        [MarshalAs(UnmanagedType.ByValArray, SizeConst = 3, ArraySubType = UnmanagedType.U1)] bool[] Flags;
        Callback Call;
    }
    unsafe struct Everything {
        Small? Maybe; (byte, long, Small) Tuple; decimal Money; int[][,] Jagged; Everything* Next; IShape Shape;
        delegate* unmanaged[Cdecl]<ref int, void> Function; fixed char Text[3]; Three<short> Shorts;
        Outer<byte>.Inner<long> Nested; Outer<int>.Mode Mode; Same<byte>.Again<long> Twice; Empty E; StatedEmpty S;
        public int Count { get; set; } static Everything Default;
    }
    ref struct View { ref int First; Span<byte> Rest; }
    record Person(string Name, int Age);
    file struct Hidden { long A; }
    file struct Holder { byte A; Hidden B; }
    [StructLayout(LayoutKind.Explicit)] struct Broken { [FieldOffset(0)] object A; [FieldOffset(0)] int B; }
    struct HoldsBroken { static Broken B; }
    struct Lacks { Missing A; }
    unsafe struct PointsAtMissing { Missing* A; List<Missing> B; Missing[] C; }
}
