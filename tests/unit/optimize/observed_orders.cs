// Programs whose output changes when the fields of S are reordered. The guards must leave S alone in each.
//
// A line `// case: NAME OBSTACLE` begins a program. guards_test.cpp gives each to `optimize` on its own, after the
// using directives below, and so without the library at the end. `./dev oracle optimize` reorders them all with
// `--force`, and confirms on the real runtime that each prints something else.
using System;
using System.Collections.Generic;
using System.IO;
using System.IO.MemoryMappedFiles;
using System.Linq;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Text.Json;

// case: SpanOverMappedFile raw-bytes
namespace SpanOverMappedFile {
struct S { public byte A; public long B; public byte C; }
static unsafe class P
{
    public static string Run()
    {
        using var file = MemoryMappedFile.CreateNew(null, 64);
        using var view = file.CreateViewAccessor();
        view.Write(0, (byte)7);
        byte* p = null;
        view.SafeMemoryMappedViewHandle.AcquirePointer(ref p);
        return "" + new ReadOnlySpan<S>(p, 1)[0].A;
    }
}
}

// case: AccessorDeclaredBelowItsUse raw-bytes
namespace AccessorDeclaredBelowItsUse {
struct S { public byte A; public long B; public byte C; }
class Db
{
    public string Go() { var v = new S { A = 1, B = 2, C = 3 }; view.Write(0, ref v); return "" + view.ReadByte(0); }
    readonly MemoryMappedViewAccessor view = MemoryMappedFile.CreateNew(null, 64).CreateViewAccessor();
}
static class P
{
    public static string Run()
    {
        return new Db().Go();
    }
}
}

// case: AccessorFromAnotherClass raw-bytes
namespace AccessorFromAnotherClass {
struct S { public byte A; public long B; public byte C; }
class Map { public UnmanagedMemoryAccessor Open() => MemoryMappedFile.CreateNew(null, 64).CreateViewAccessor(); }
static class P
{
    public static string Run()
    {
        var view = new Map().Open();
        var v = new S { A = 1, B = 2, C = 3 };
        view.Write(0, ref v);
        return "" + view.ReadByte(0);
    }
}
}

// case: StackallocIntoVar raw-bytes
namespace StackallocIntoVar {
struct S { public byte A; public long B; public byte C; }
static unsafe class P
{
    public static string Run()
    {
        var p = stackalloc S[1];
        p[0].A = 1;
        return Convert.ToHexString(new ReadOnlySpan<byte>(p, 1));
    }
}
}

// case: FieldByRefToExtern native
namespace FieldByRefToExtern {
struct S { public byte A; public long B; public byte C; }
static class C { [DllImport("libc.so.6")] public static extern nint memcpy(byte[] to, ref byte from, nint n); }
static class P
{
    public static string Run()
    {
        var all = new[] { new S { A = 1, B = 2, C = 3 }, default };
        var b = new byte[9];
        C.memcpy(b, ref all[0].A, 9);
        return "" + b[8];
    }
}
}

// case: FieldByRefThroughAWrapper native
namespace FieldByRefThroughAWrapper {
struct S { public byte A; public long B; public byte C; }
static class C
{
    [DllImport("libc.so.6")] public static extern nint memcpy(byte[] to, ref byte from, nint n);
    public static byte Ninth(ref byte first) { var b = new byte[9]; memcpy(b, ref first, 9); return b[8]; }
}
static class P
{
    public static string Run()
    {
        var all = new[] { new S { A = 1, B = 2, C = 3 }, default };
        return "" + C.Ninth(ref all[0].A);
    }
}
}

// case: RefReturnToExtern native
namespace RefReturnToExtern {
struct S { public byte A; public long B; public byte C; }
static class C { [DllImport("libc.so.6")] public static extern nint memcpy(byte[] to, ref byte from, nint n); }
class Pool { S[] all = { new S { A = 1, B = 2, C = 3 }, default }; public ref byte First() { return ref all[0].A; } }
static class P
{
    public static string Run()
    {
        var b = new byte[9];
        C.memcpy(b, ref new Pool().First(), 9);
        return "" + b[8];
    }
}
}

// case: FixedOverAnArray raw-bytes
namespace FixedOverAnArray {
struct S { public byte A; public long B; public byte C; }
static unsafe class P
{
    static S[] all = { new S { A = 1, B = 2, C = 3 } };
    public static string Run()
    {
        fixed (void* p = all) return "" + ((byte*)p)[0];
    }
}
}

// case: AddressOfALocal raw-bytes
namespace AddressOfALocal {
struct S { public byte A; public long B; public byte C; }
static unsafe class P
{
    public static string Run()
    {
        var v = new S { A = 1, B = 2, C = 3 };
        return "" + Lib.ByteAt((nint)(&v));
    }
}
}

// case: AddressCastWithoutParentheses raw-bytes
namespace AddressCastWithoutParentheses {
struct S { public byte A; public long B; public byte C; }
static unsafe class P
{
    public static string Run()
    {
        var v = new S { A = 1, B = 2, C = 3 };
        return "" + Lib.ByteAt((nint)(long)&v);
    }
}
}

// case: PointerThatIsNeverSpelt raw-bytes
namespace PointerThatIsNeverSpelt {
struct S { public byte A; public long B; public byte C; }
static unsafe class P
{
    public static string Run()
    {
        return "" + new Span<S>(Lib.Counting(), 1)[0].A;
    }
}
}

// case: TargetTypedSpanOverAPointer raw-bytes
namespace TargetTypedSpanOverAPointer {
struct S { public byte A; public long B; public byte C; }
static unsafe class P
{
    public static string Run()
    {
        Span<S> all = new(Lib.Counting(), 1);
        return "" + all[0].A;
    }
}
}

// case: UnsafeBlock raw-bytes
namespace UnsafeBlock {
struct S { public byte A; public long B; public byte C; }
static class P
{
    public static string Run()
    {
        unsafe { return "" + new Span<S>(Lib.Counting(), 1)[0].A; }
    }
}
}

// case: Sizeof raw-bytes
namespace Sizeof {
struct S { public byte A; public long B; public byte C; }
static unsafe class P
{
    public static string Run()
    {
        return $"{sizeof(S)}";
    }
}
}

// case: SpanCastFromALibrary raw-bytes
namespace SpanCastFromALibrary {
struct S { public byte A; public long B; public byte C; }
static class P
{
    public static string Run()
    {
        return "" + new[] { new S { A = 1, B = 2, C = 3 } }.AsSpan().Cast<S, byte>()[0];
    }
}
}

// case: UnsafeAs raw-bytes
namespace UnsafeAs {
struct S { public byte A; public long B; public byte C; }
static class P
{
    public static string Run()
    {
        var v = new S { A = 1, B = 2, C = 3 };
        return "" + Unsafe.As<S, byte>(ref v);
    }
}
}

// case: OffsetOf raw-bytes
namespace OffsetOf {
struct S { public byte A; public long B; public byte C; }
static class P
{
    public static string Run()
    {
        return "" + Marshal.OffsetOf<S>("A");
    }
}
}

// case: PinnedHolderClass raw-bytes
namespace PinnedHolderClass {
struct S { public byte A; public long B; public byte C; }
class Box { public S Value = new S { A = 1, B = 2, C = 3 }; }
static class P
{
    public static string Run()
    {
        return "" + Lib.ByteAt(GCHandle.Alloc(new Box(), GCHandleType.Pinned).AddrOfPinnedObject());
    }
}
}

// case: HolderStruct raw-bytes
namespace HolderStruct {
struct S { public byte A; public long B; public byte C; }
struct Mid { public S? Value; }
struct Top { public (int, Mid) Pair; }
static class P
{
    public static string Run()
    {
        return "" + Unsafe.SizeOf<Top>();
    }
}
}

// case: ChainOfMembers raw-bytes
namespace ChainOfMembers {
struct S { public byte A; public long B; public byte C; }
class Chunk { public S[] Cells = { new S { A = 1, B = 2, C = 3 } }; }
class World { public List<Chunk> Chunks { get; } = new() { new() }; }
static class Game { public static World Load() => new(); }
static class P
{
    public static string Run()
    {
        return "" + MemoryMarshal.AsBytes(Game.Load().Chunks[0].Cells.AsSpan())[0];
    }
}
}

// case: Indexer raw-bytes
namespace Indexer {
struct S { public byte A; public long B; public byte C; }
class Grid { public S[] this[int row] => new[] { new S { A = 1, B = 2, C = 3 } }; }
static class P
{
    public static string Run()
    {
        return "" + MemoryMarshal.AsBytes(new Grid()[0].AsSpan())[0];
    }
}
}

// case: Foreach raw-bytes
namespace Foreach {
struct S { public byte A; public long B; public byte C; }
class Bag { public IEnumerator<S> GetEnumerator() { yield return new S { A = 1, B = 2, C = 3 }; } }
static class P
{
    public static string Run()
    {
        foreach (var each in new Bag()) return "" + Marshal.SizeOf(each);
        return "";
    }
}
}

// case: InheritedField raw-bytes
namespace InheritedField {
struct S { public byte A; public long B; public byte C; }
class Base { protected List<S> all = new() { new S { A = 1, B = 2, C = 3 } }; }
class Derived : Base { public int Size() => Marshal.SizeOf(all[0]); }
static class P
{
    public static string Run()
    {
        return "" + new Derived().Size();
    }
}
}

// case: LambdaParameter raw-bytes
namespace LambdaParameter {
struct S { public byte A; public long B; public byte C; }
class Scene { public int Visit(Func<S, int> visit) => visit(default); }
static class P
{
    public static string Run()
    {
        return "" + new Scene().Visit(each => Marshal.SizeOf(each));
    }
}
}

// case: GenericMethod raw-bytes
namespace GenericMethod {
struct S { public byte A; public long B; public byte C; }
static class Disk { public static int Put<T>(T value) => Unsafe.SizeOf<T>(); }
static class P
{
    public static string Run()
    {
        return "" + Disk.Put(new S());
    }
}
}

// case: TwoGenericMethods raw-bytes
namespace TwoGenericMethods {
struct S { public byte A; public long B; public byte C; }
static class Disk { public static int Put<T>(T value) => Unsafe.SizeOf<T>(); }
class Saver { public int Save<T>(T value) => Disk.Put(value); }
static class P
{
    public static string Run()
    {
        return "" + new Saver().Save(new S());
    }
}
}

// case: ExtensionMethod raw-bytes
namespace ExtensionMethod {
struct S { public byte A; public long B; public byte C; }
static class More { public static int Width<T>(this T value) => Unsafe.SizeOf<T>(); }
static class P
{
    public static string Run()
    {
        return "" + new S().Width();
    }
}
}

// case: ExtensionBlock raw-bytes
namespace ExtensionBlock {
struct S { public byte A; public long B; public byte C; }
static class More { extension<T>(T value) { public int Width => Unsafe.SizeOf<T>(); } }
static class P
{
    public static string Run()
    {
        return "" + new S().Width;
    }
}
}

// case: GenericClass raw-bytes
namespace GenericClass {
struct S { public byte A; public long B; public byte C; }
class Disk<T> { public int Width => Unsafe.SizeOf<T>(); }
class Cache<T> { public Disk<T> Disk = new(); }
static class P
{
    public static string Run()
    {
        return "" + new Cache<S>().Disk.Width;
    }
}
}

// case: GenericBaseClass raw-bytes
namespace GenericBaseClass {
struct S { public byte A; public long B; public byte C; }
class Disk<T> { public int Width => Unsafe.SizeOf<T>(); }
class Cells : Disk<S> { }
static class P
{
    public static string Run()
    {
        return "" + new Cells().Width;
    }
}
}

// case: ThroughAnInterface raw-bytes
namespace ThroughAnInterface {
struct S { public byte A; public long B; public byte C; }
interface ISink { int Put<T>(T value); }
class Disk : ISink { int ISink.Put<T>(T value) => Unsafe.SizeOf<T>(); }
static class Sinks { public static ISink Open() => new Disk(); }
static class P
{
    public static string Run()
    {
        return "" + Sinks.Open().Put(new S());
    }
}
}

// case: ObjectParameter raw-bytes
namespace ObjectParameter {
struct S { public byte A; public long B; public byte C; }
static class Disk { public static int Put(object value) => Marshal.SizeOf(value); }
static class P
{
    public static string Run()
    {
        return "" + Disk.Put(new S());
    }
}
}

// case: ObjectField raw-bytes
namespace ObjectField {
struct S { public byte A; public long B; public byte C; }
class Slot { public object State; public int Size() => Marshal.SizeOf(State); }
static class P
{
    public static string Run()
    {
        return "" + new Slot { State = new S() }.Size();
    }
}
}

// case: ObjectResult raw-bytes
namespace ObjectResult {
struct S { public byte A; public long B; public byte C; }
static class Maker { public static object Make() { return new S(); } }
static class P
{
    public static string Run()
    {
        return "" + Marshal.SizeOf(Maker.Make());
    }
}
}

// case: ObjectInAConstructor raw-bytes
namespace ObjectInAConstructor {
struct S { public byte A; public long B; public byte C; }
class Blob { public int Size; public Blob(object value) { Size = Marshal.SizeOf(value); } }
static class P
{
    public static string Run()
    {
        return "" + new Blob(new S()).Size;
    }
}
}

// case: AliasOfTheType raw-bytes
namespace AliasOfTheType {
using Cells = System.Collections.Generic.List<S>;
struct S { public byte A; public long B; public byte C; }
static class P
{
    public static string Run()
    {
        return "" + MemoryMarshal.AsBytes(CollectionsMarshal.AsSpan(new Cells { default })).Length;
    }
}
}

// case: AliasOfMemoryMarshal raw-bytes
namespace AliasOfMemoryMarshal {
using M = System.Runtime.InteropServices.MemoryMarshal;
struct S { public byte A; public long B; public byte C; }
static class P
{
    public static string Run()
    {
        return "" + M.Read<S>(Lib.CountingBytes()).A;
    }
}
}

// case: StaticImport raw-bytes
namespace StaticImport {
using static System.Runtime.InteropServices.MemoryMarshal;
struct S { public byte A; public long B; public byte C; }
static class P
{
    public static string Run()
    {
        return "" + Read<S>(Lib.CountingBytes()).A;
    }
}
}

// case: OwnBytes raw-bytes
namespace OwnBytes {
struct S
{
    public byte A; public long B; public byte C;
    public byte First() => MemoryMarshal.AsBytes(MemoryMarshal.CreateSpan(ref this, 1))[0];
}
static class P
{
    public static string Run()
    {
        return "" + new S { A = 1, B = 2, C = 3 }.First();
    }
}
}

// case: Union stated-layout
namespace Union {
struct S { public byte A; public long B; public byte C; }
[StructLayout(LayoutKind.Explicit)] struct U { [FieldOffset(0)] public S Value; [FieldOffset(0)] public byte First; }
static class P
{
    public static string Run()
    {
        return "" + new U { Value = new S { A = 1, B = 2, C = 3 } }.First;
    }
}
}

// case: SerializerGivenAVariable serialized
namespace SerializerGivenAVariable {
struct S { public byte A; public long B; public byte C; }
static class P
{
    static S value = new S { A = 1, B = 2, C = 3 };
    public static string Run()
    {
        return "" + MemoryPackSerializer.Serialize(value)[0];
    }
}
}

// case: SerializerGivenAHolder serialized
namespace SerializerGivenAHolder {
struct S { public byte A; public long B; public byte C; }
class Level { public List<S> Cells = new() { new S { A = 1, B = 2, C = 3 } }; }
class Save { public Level Level = new(); }
static class P
{
    public static string Run()
    {
        return JsonSerializer.Serialize(new Save(), new JsonSerializerOptions { IncludeFields = true });
    }
}
}

// case: SerializerGivenABaseClass serialized
namespace SerializerGivenABaseClass {
struct S { public byte A; public long B; public byte C; }
class Entity { }
class Player : Entity { public S Stats = new S { A = 1, B = 2, C = 3 }; }
static class Disk
{
    public static string Put(Entity e) => JsonSerializer.Serialize(e, e.GetType(), new JsonSerializerOptions { IncludeFields = true });
}
static class P
{
    public static string Run()
    {
        return Disk.Put(new Player());
    }
}
}

// case: JsonProperties serialized
namespace JsonProperties {
struct S { public byte A { get; set; } public long B { get; set; } public byte C { get; set; } }
static class P
{
    public static string Run()
    {
        return JsonSerializer.Serialize(new S { A = 1, B = 2, C = 3 });
    }
}
}

// case: PropertiesInALibrary properties
namespace PropertiesInALibrary {
struct S { public byte A { get; set; } public long B { get; set; } public byte C { get; set; } }
static class P
{
    public static string Run()
    {
        return Lib.Names(new S());
    }
}
}

// case: PropertyBesideComputedOnes properties
namespace PropertyBesideComputedOnes {
struct S { public byte A { get; set; } public int X => 1; long b; public int Y => 1; byte c; }
static class P
{
    public static string Run()
    {
        return Lib.Names(new S());
    }
}
}

// case: Reflection serialized
namespace Reflection {
struct S { public byte A; public long B; public byte C; }
static class P
{
    public static string Run()
    {
        return new S().GetType().GetFields()[0].Name;
    }
}
}

// case: TypeofGivenToALibrary serialized
namespace TypeofGivenToALibrary {
struct S { public byte A; public long B; public byte C; }
static class P
{
    public static string Run()
    {
        return Lib.NamesIn(typeof(S));
    }
}
}

// case: Serializable attribute
namespace Serializable {
[Serializable]
struct S { public byte A; public long B; public byte C; }
static class P
{
    public static string Run()
    {
        return Lib.Names(new S());
    }
}
}

// case: AttributeOnAField attribute
namespace AttributeOnAField {
struct S { [Lib.Tag] public byte A; public long B; public byte C; }
static class P
{
    public static string Run()
    {
        return Lib.Names(new S());
    }
}
}

// case: AttributeOnAHolder attribute
namespace AttributeOnAHolder {
struct S { public byte A; public long B; public byte C; }
[Lib.Tag] class Save { public List<S> Cells = new() { default }; }
static class P
{
    public static string Run()
    {
        return Lib.Names(new Save().Cells[0]);
    }
}
}

// case: AttributeOnAMethod attribute
namespace AttributeOnAMethod {
struct S { public byte A; public long B; public byte C; }
static class P
{
    [Lib.Tag] static string Send(S cell) => Lib.Names(cell);
    public static string Run()
    {
        return Send(default);
    }
}
}

// case: Interface interface
namespace Interface {
struct S : Lib.IComponent { public byte A; public long B; public byte C; }
static class P
{
    public static string Run()
    {
        return Lib.Names(new S());
    }
}
}

// case: RecordWithComputedProperties record
namespace RecordWithComputedProperties {
record struct S { public byte A; public int X => 1; long b; public int Y => 1; byte c; }
static class P
{
    public static string Run()
    {
        return new S().ToString();
    }
}
}

// library: This stands for packages, whose source the guards cannot see.
static unsafe class Lib
{
    public class TagAttribute : Attribute { }
    public interface IComponent { }

    public static byte ByteAt(nint address) => *(byte*)address;
    public static byte[] CountingBytes() => Enumerable.Range(0, 64).Select(i => (byte)i).ToArray();
    public static void* Counting() => (void*)GCHandle.Alloc(CountingBytes(), GCHandleType.Pinned).AddrOfPinnedObject();
    public static Span<B> Cast<A, B>(this Span<A> span) where A : struct where B : struct => MemoryMarshal.Cast<A, B>(span);
    public static string Names(object value) => NamesIn(value.GetType());
    public static string NamesIn(Type type) =>
        string.Join(",", type.GetFields().Select(f => f.Name).Concat(type.GetProperties().Select(p => p.Name)));

    static void Main()
    {
        foreach (Type type in typeof(Lib).Assembly.GetTypes().Where(each => each.Name == "P"))
            Console.WriteLine($"{type.Namespace} {type.GetMethod("Run").Invoke(null, null)}");
    }
}

static class MemoryPackSerializer
{
    public static byte[] Serialize<T>(T value) where T : struct => MemoryMarshal.AsBytes(new[] { value }.AsSpan()).ToArray();
}
