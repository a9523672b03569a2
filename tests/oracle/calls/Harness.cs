// Makes the calls of the generated pairs, and writes a line for each: its outcome, and the slot to blame.
//
//     Calls TABLE ANSWERS FIRST_PAIR
//
// A failing call never returns (see harness.c), so the main thread only watches, and starts the next worker.

using System;
using System.IO;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Runtime.InteropServices.Marshalling;
using System.Threading;

public static unsafe class Harness
{
    public const string Text = "A text of some length";
    const string Library = "pairs";
    const CallingConvention Cdecl = CallingConvention.Cdecl;
    // The helpers stay out of line, so that the JIT has little to do for each pair.
    const MethodImplOptions Apart = MethodImplOptions.NoInlining;
    // Sleeping threads use up the address space of a 32-bit process.
    const int MostWorkers = 400;
    const int PatienceInMilliseconds = 30_000;

    struct Shared
    {
        public int Outcome, Slot;
        public nint Sleep, Allocate, IsAllocated, Heap;
    }

    static Shared* shared;
    static long*[] tables;
    static StreamWriter answers;
    static volatile int current;

    [DllImport(Library, CallingConvention = Cdecl)] static extern long give(int slot);
    [DllImport(Library, CallingConvention = Cdecl)] static extern void see(int slot, long value);
    [DllImport(Library, CallingConvention = Cdecl)] static extern void see_real(int slot, double value);
    [DllImport(Library, CallingConvention = Cdecl)] static extern void excuse(int slot);
    [DllImport(Library, CallingConvention = Cdecl)] static extern void* block(int size);
    [DllImport(Library, CallingConvention = Cdecl)] static extern void begin_pair(long* table, int count);
    [DllImport(Library, CallingConvention = Cdecl)] static extern int next_round();
    [DllImport(Library, CallingConvention = Cdecl)] static extern nint com_object(nint method);
    [DllImport("libc.so.6")] static extern nint signal(int number, nint handler);
    [DllImport("libc.so.6")] static extern void _exit(int status);
    [DllImport("kernel32")] static extern nint AddVectoredExceptionHandler(int first, nint handler);
    [DllImport("kernel32")] static extern nint GetProcessHeap();
    [DllImport("kernel32")] static extern int TerminateProcess(nint process, int status);

    [MethodImpl(Apart)] public static long Give(int slot) => give(slot);
    [MethodImpl(Apart)] public static double GiveReal(int slot) => BitConverter.Int64BitsToDouble(give(slot));
    [MethodImpl(Apart)] public static void See(int slot, long value) => see(slot, value);
    [MethodImpl(Apart)] public static void SeeReal(int slot, double value) => see_real(slot, value);
    [MethodImpl(Apart)] public static void SeeText(int slot, string text) => see(slot, text == Text ? 1 : 0);
    [MethodImpl(Apart)] public static void Excuse(int slot) => excuse(slot);
    [MethodImpl(Apart)] public static void* Block(int size) => block(size);
    [MethodImpl(Apart)] public static bool NextRound() => next_round() != 0;

    // On 32-bit Arm the JIT's own code for a floating-point field is only good at an aligned address.
    [MethodImpl(Apart)]
    public static void Put<T>(ref T to, T value) => Unsafe.WriteUnaligned(ref Unsafe.As<T, byte>(ref to), value);

    [MethodImpl(Apart)]
    public static T Get<T>(in T from) => Unsafe.ReadUnaligned<T>(ref Unsafe.As<T, byte>(ref Unsafe.AsRef(in from)));

    // The constructors refuse a value that does not fit, and these take its low bytes.
    public static CLong AsCLong(long value) => *(CLong*)&value;
    public static CULong AsCULong(long value) => *(CULong*)&value;

    // These wrap a new COM object, whose one working method is the exported function.
    public static object ImportedObject(string function) =>
        Marshal.GetObjectForIUnknown(com_object(Export(Library, function)));

    public static object GeneratedObject(string function) =>
        new StrategyBasedComWrappers().GetOrCreateObjectForComInstance(com_object(Export(Library, function)), 0);

    static nint Export(string library, string name) =>
        NativeLibrary.GetExport(NativeLibrary.Load(library, typeof(Harness).Assembly, null), name);

    static void Connect()
    {
        shared = (Shared*)Export(Library, "shared");
        nint onFault = Export(Library, "on_fault");
        if (OperatingSystem.IsWindows())
        {
            shared->Sleep = Export("kernel32", "Sleep");
            shared->Allocate = Export("ole32", "CoTaskMemAlloc");
            shared->IsAllocated = Export("kernel32", "HeapValidate");
            shared->Heap = GetProcessHeap();
            AddVectoredExceptionHandler(1, onFault);
            return;
        }
        shared->Sleep = Export("libc.so.6", "sleep");
        shared->Allocate = Export("libc.so.6", "malloc");
        const int IllegalInstruction = 4, BusError = 7, SegmentationFault = 11;
        foreach (int number in new[] { IllegalInstruction, BusError, SegmentationFault }) signal(number, onFault);
    }

    // The file has the count of pairs, and then for each its count of slots and two rounds of (sent, expected).
    static void ReadTables(string path)
    {
        long* at = (long*)GCHandle.Alloc(File.ReadAllBytes(path), GCHandleType.Pinned).AddrOfPinnedObject();
        tables = new long*[*at++];
        for (int i = 0; i < tables.Length; i++, at += 1 + 4 * *at) tables[i] = at;
    }

    static void Answer(char outcome, int slot)
    {
        answers.WriteLine(outcome + " " + slot);
        current++;
    }

    static void Work()
    {
        while (current < tables.Length)
        {
            var run = (delegate*<void>)Type.GetType("Run" + current).GetMethod("Run").MethodHandle.GetFunctionPointer();
            begin_pair(tables[current] + 1, (int)*tables[current]);
            char outcome = '.';
            try
            {
                run();
            }
            catch (Exception exception)
            {
                File.AppendAllText("exceptions", current + " " + exception.GetType() + ": " + exception.Message + "\n");
                outcome = 't';
            }
            Answer(outcome, -1);
        }
    }

    // Waits until the worker fails, which gives true, or until it finishes or hangs.
    static bool AwaitFailure()
    {
        int watched = -1;
        long deadline = 0;
        while (Volatile.Read(ref shared->Outcome) == 0)
        {
            if (watched != current) (watched, deadline) = (current, Environment.TickCount64 + PatienceInMilliseconds);
            if (watched == tables.Length || Environment.TickCount64 > deadline) return false;
            Thread.Sleep(2);
        }
        return true;
    }

    static void Main(string[] arguments)
    {
        Connect();
        ReadTables(arguments[0]);
        answers = new StreamWriter(arguments[1]) { AutoFlush = true };
        current = int.Parse(arguments[2]);
        for (int workers = 0; workers < MostWorkers; workers++)
        {
            new Thread(Work, 512 << 10).Start();
            if (!AwaitFailure()) break;
            Answer((char)shared->Outcome, shared->Slot);
            shared->Outcome = 0;
        }
        // An orderly exit would wait for the sleeping threads.
        if (OperatingSystem.IsWindows()) TerminateProcess(-1, 0);
        _exit(0);
    }
}
