// Asks the runtime that it runs on how it lays out the types of an assembly.
//
//     probe ASSEMBLY QUESTIONS ANSWERS FIRST_STEP
//
// ASSEMBLY is a path, or the name of a framework assembly. Each line of QUESTIONS is a TypeDef token, a token and an
// array length, or "string" and a length. Every question is answered in three steps, each one line of JSON that is
// flushed at once: when a step crashes the runtime, the caller starts the probe again at the step after it.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Reflection.Emit;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Runtime.Serialization;
using System.Threading;

static unsafe class Probe
{
    const BindingFlags Declared =
        BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;
    const BindingFlags Hidden = BindingFlags.Static | BindingFlags.Instance | BindingFlags.NonPublic;
    static readonly bool IsMono = Type.GetType("Mono.RuntimeStructs") != null;
    static readonly bool IsBrowser = RuntimeInformation.IsOSPlatform(OSPlatform.Create("BROWSER"));
    static readonly bool IsArm32 = RuntimeInformation.ProcessArchitecture == Architecture.Arm;
    static readonly IntPtr Zeros = AllocateZeros(1 << 20);
    // Null on .NET Core 2.0.
    static readonly MethodInfo EmitUnmanagedCall = typeof(ILGenerator).GetMethod(
        "EmitCalli", new[] { typeof(OpCode), typeof(CallingConvention), typeof(Type), typeof(Type[]) });
    // The runtime finds a marshaling stub by the address of its signature, which a collected method would free.
    static readonly List<CallWith> Calls = new List<CallWith>();
    static readonly Func<Type, string>[] Steps = { ManagedLayout, MarshaledLayout, Behaviour };
#if BROWSER
    static readonly ModuleBuilder Imports = AssemblyBuilder
        .DefineDynamicAssembly(new AssemblyName("Imports"), AssemblyBuilderAccess.Run).DefineDynamicModule("Imports");
#endif
    static object keep;
    static IntPtr* handlerList;
    static IntPtr outermostHandler;
    static volatile int step;

    delegate void Measure(IntPtr instance, long* results);
    delegate IntPtr CallWith(IntPtr value, IntPtr function);
    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    delegate IntPtr Identity(IntPtr value);
    static readonly Identity Same = value => value;

    static void Main(string[] args)
    {
        Module module = (args[0].EndsWith(".dll") || args[0].EndsWith(".exe")
            ? Assembly.LoadFrom(args[0]) : Assembly.Load(args[0])).ManifestModule;
        string[] questions = File.ReadAllLines(args[1]);
        using var output = new StreamWriter(args[2], append: true) { AutoFlush = true, NewLine = "\n" };
        var self = Path.DirectorySeparatorChar == '\\' ? System.Diagnostics.Process.GetCurrentProcess() : null;
        int end = questions.Length * Steps.Length;
        step = int.Parse(args[3]);
        if (IsBrowser)
        {
            // A browser has one thread.
            AnswerUpTo(end, module, questions, output);
            return;
        }
        // Under Wine a crash can end the thread alone.
        var worker = new Thread(() => AnswerUpTo(end, module, questions, output), 16 << 20);
        worker.Start();
        worker.Join();
        if (step < end)
            self.Kill();
    }

    [DllImport("ntdll")]
    static extern int NtQueryInformationThread(IntPtr thread, int kind, IntPtr* result, int size, IntPtr written);

    // 64-bit Wine keeps a list of exception handlers in the thread's TEB. Recent .NET resumes after a catch in a
    // way that leaves it dangling, and the next exception would follow it.
    static void ForgetWineHandlers()
    {
        if (Path.DirectorySeparatorChar != '\\' || IntPtr.Size != 8)
            return;
        if (handlerList == null)
        {
            IntPtr* information = stackalloc IntPtr[6];
            NtQueryInformationThread((IntPtr)(-2), 0, information, 48, IntPtr.Zero);
            handlerList = (IntPtr*)information[1];
            outermostHandler = *handlerList;
        }
        *handlerList = outermostHandler;
    }

    static void AnswerUpTo(int end, Module module, string[] questions, StreamWriter output)
    {
        Type type = null;
        for (int first = step; step < end; step++)
        {
            ForgetWineHandlers();
            string[] words = questions[step / Steps.Length].Split(' ');
            string answer = "";
            if (step == first || step % Steps.Length == 0)
            {
                type = null;
                try
                {
                    Type named = words[0] == "string" ? typeof(string) : module.ResolveType(int.Parse(words[0]));
                    answer = words.Length == 1 ? ManagedLayout(named) : HeapSizeWithLength(named, int.Parse(words[1]));
                    type = words.Length == 1 ? named : null;
                }
                catch (Exception e)
                {
                    answer = $"\"error\":{Quote(e.GetType().Name + ": " + e.Message)}";
                }
            }
            if (step % Steps.Length != 0)
                answer = type == null ? "" : Steps[step % Steps.Length](type);
            output.WriteLine("{" + answer.TrimEnd(',') + "}");
        }
    }

    static List<FieldInfo> FieldsOf(Type type)
    {
        var fields = new List<FieldInfo>();
        for (; type != null; type = type.BaseType)
            fields.InsertRange(0, type.GetFields(Declared).OrderBy(field => field.MetadataToken));
        return fields;
    }

    static string ManagedLayout(Type type)
    {
        List<FieldInfo> fields = FieldsOf(type);
        long[] figures = null;
        // Mono's `ldflda` on a MarshalByRefObject looks at the instance, in case it is a proxy.
        if (!(IsMono && type.IsMarshalByRef))
        {
            try
            {
                figures = SizeAndOffsets(type, fields);
            }
            catch (Exception e) when (e is TypeLoadException || e is FileNotFoundException || e is InvalidProgramException)
            {
                // The JIT loads the class of each field, which the type itself does not need.
            }
        }
        ForgetWineHandlers();
        figures ??= SizeAndOffsets(type, new List<FieldInfo>()).Concat(fields.Select(StoredOffset)).ToArray();

        string size = type.IsValueType ? $"\"size\":{figures[0]}," : "";
        string offsets = string.Join(",", fields.Select((field, i) => $"[{Quote(field.Name)},{figures[i + 1]}]"));
        return $"{size}{(figures[0] > 1 << 24 ? "" : HeapSize(type))}\"fields\":[{offsets}]";
    }

    // `ldflda` on a made-up address needs no instance, so this serves abstract classes and ref structs too.
    static long[] SizeAndOffsets(Type type, List<FieldInfo> fields)
    {
        var parameters = new[] { typeof(IntPtr), typeof(long*) };
        var method = new DynamicMethod("Measure", typeof(void), parameters, typeof(Probe).Module, true);
        ILGenerator il = method.GetILGenerator();
        for (int i = 0; i <= fields.Count; i++)
        {
            il.Emit(OpCodes.Ldarg_1);
            il.Emit(OpCodes.Ldc_I4, 8 * i);
            il.Emit(OpCodes.Add);
            if (i == 0)
                il.Emit(OpCodes.Sizeof, type.IsValueType ? type : typeof(IntPtr));
            else
            {
                il.Emit(OpCodes.Ldarg_0);
                il.Emit(OpCodes.Ldflda, fields[i - 1]);
                il.Emit(OpCodes.Conv_U);
                il.Emit(OpCodes.Ldarg_0);
                il.Emit(OpCodes.Sub);
                il.Emit(OpCodes.Ldc_I4, type.IsValueType ? 0 : IntPtr.Size * (IsMono ? 2 : 1));
                il.Emit(OpCodes.Sub);
            }
            il.Emit(OpCodes.Conv_I8);
            il.Emit(OpCodes.Stind_I8);
        }
        il.Emit(OpCodes.Ret);
        var figures = new long[fields.Count + 1];
        fixed (long* pointer = figures)
            ((Measure)method.CreateDelegate(typeof(Measure)))(Zeros, pointer);
        return figures;
    }

    // The offset in the runtime's own record of the field.
    static long StoredOffset(FieldInfo field) => IsMono
        ? (int)typeof(FieldInfo).GetMethod("GetFieldOffset", Hidden).Invoke(field, null)
        : Marshal.ReadInt32(field.FieldHandle.Value, IntPtr.Size + 4) & 0x7FFFFFF;

    static bool IsRefStruct(Type type) => (bool?)typeof(Type).GetProperty("IsByRefLike")?.GetValue(type) ?? false;

    static string HeapSize(Type type)
    {
        if (IsRefStruct(type))
            return "\"heapSize\":null,";
        if (type == typeof(string) || type == typeof(void))
            return "";
        // Allocating would run a static constructor, which is the measured program's code. CoreCLR's method table
        // holds the figure that its allocator would use.
        bool mayAllocate = !type.IsAbstract && !typeof(Delegate).IsAssignableFrom(type) && !type.IsCOMObject;
        for (Type level = type; level != null; level = level.BaseType)
            mayAllocate &= level.TypeInitializer == null;
        if (!mayAllocate)
            return IsMono ? "" : $"\"heapSize\":{Marshal.ReadInt32(type.TypeHandle.Value, 4)},";
        return Allocated(() => FormatterServices.GetUninitializedObject(type));
    }

    static string HeapSizeWithLength(Type type, int length)
    {
        if (type == typeof(string))
            return Allocated(() => new string('x', length));
        var method = new DynamicMethod("Allocate", typeof(object), Type.EmptyTypes, typeof(Probe).Module, true);
        ILGenerator il = method.GetILGenerator();
        il.Emit(OpCodes.Ldc_I4, length);
        il.Emit(OpCodes.Newarr, type);
        il.Emit(OpCodes.Ret);
        return Allocated((Func<object>)method.CreateDelegate(typeof(Func<object>)));
    }

    // The least of several tries: the first one warms caches up, and on Arm32 the collector may put a filler beside
    // an object. The small object between tries moves the next one to the other half of an 8-byte word. A large
    // object there always gets the filler, so it goes unmeasured.
    static string Allocated(Func<object> allocate)
    {
        long least = long.MaxValue;
        for (int i = 0; i < (IsArm32 ? 16 : 3); i++)
        {
            if (i % 2 == 0)
                keep = new object();
            long before = GC.GetAllocatedBytesForCurrentThread();
            keep = allocate();
            least = Math.Min(least, GC.GetAllocatedBytesForCurrentThread() - before);
            GC.SuppressFinalize(keep);
        }
        return IsArm32 && !IsMono && least > 2000 ? "" : $"\"heapSize\":{least},";
    }

    static string MarshaledLayout(Type type)
    {
        try
        {
            int size = Marshal.SizeOf(type);
            // On Mono a base class may be Auto, and is then refused if it is asked about by itself.
            IEnumerable<string> offsets = FieldsOf(type).Select(field =>
                $"[{Quote(field.Name)},{(long)Marshal.OffsetOf(field.DeclaringType.IsAutoLayout ? type : field.DeclaringType, field.Name)}]");
            return $"\"marshaled\":{{\"size\":{size},\"fields\":[{string.Join(",", offsets)}]}}";
        }
        catch (Exception)
        {
            return "\"marshaled\":null";
        }
    }

    static string Behaviour(Type type)
    {
        if (!type.IsValueType || IsRefStruct(type) || type == typeof(void))
            return "";
        if (IsMono)
            return IsBrowser ? BlittableInBrowser(type) : "";
        // These two answers are the same on all 64-bit processors, and would double the time under emulation.
        if (RuntimeInformation.ProcessArchitecture == Architecture.Arm64)
            return "";
        if (Marshal.ReadInt32(type.TypeHandle.Value, 4) > 4096)
            return "";
        var answers = new List<string>();
        if (EmitUnmanagedCall != null)
            answers.Add("\"blittable\":" + (IsPassedInPlace(type) ? "true" : "false"));
        ForgetWineHandlers();
        if (type.TypeInitializer == null)
            answers.Add("\"equalsComparesBits\":" + (EqualsComparesBits(type) ? "true" : "false"));
        return string.Join(",", answers);
    }

    // Native code sees a `ref` to a blittable struct at its own address, and any other struct as a copy.
    static bool IsPassedInPlace(Type type)
    {
        if (type.IsAutoLayout || HasReferences(type))
            return false;
        var parameters = new[] { typeof(IntPtr), typeof(IntPtr) };
        var method = new DynamicMethod("Call", typeof(IntPtr), parameters, typeof(Probe).Module, true);
        ILGenerator il = method.GetILGenerator();
        il.Emit(OpCodes.Ldarg_0);
        il.Emit(OpCodes.Ldarg_1);
        var byRef = new[] { type.MakeByRefType() };
        EmitUnmanagedCall.Invoke(il, new object[] { OpCodes.Calli, CallingConvention.Cdecl, typeof(IntPtr), byRef });
        il.Emit(OpCodes.Ret);
        try
        {
            var call = (CallWith)method.CreateDelegate(typeof(CallWith));
            Calls.Add(call);
            return call(Zeros, Marshal.GetFunctionPointerForDelegate(Same)) == Zeros;
        }
        catch (Exception)
        {
            return false;
        }
    }

#if BROWSER
    static bool HoldsResizedStruct(Type type) => FieldsOf(type).Select(field => field.FieldType)
        .Where(held => held.IsValueType && !held.IsPrimitive && !held.IsEnum && Nullable.GetUnderlyingType(held) == null)
        .Any(held => HoldsResizedStruct(held) || !held.IsAutoLayout && SizeAndOffsets(held, new List<FieldInfo>())[0] != MarshaledSizeOf(held));

    // Unlike the overload that takes a type, this one accepts a generic struct.
    static int MarshaledSizeOf(Type type) => Marshal.SizeOf(RuntimeHelpers.GetUninitializedObject(type));
#endif

    // A browser has only the native functions that were linked in. One of them stores its argument in errno, which is as
    // wide as a pointer there. Mono passes an Explicit struct in place whatever it holds, so that tells nothing.
    static string BlittableInBrowser(Type type)
    {
#if BROWSER
        if (type.IsExplicitLayout || type.IsAutoLayout)
            return "";
        // Converting references can end the process, and each new one takes a second.
        MethodInfo holdsReferences = typeof(RuntimeHelpers).GetMethod("IsReferenceOrContainsReferences");
        if ((bool)holdsReferences.MakeGenericMethod(type).Invoke(null, null) || SizeAndOffsets(type, new())[0] > 4096)
            return "";
        TypeBuilder owner = Imports.DefineType("Import" + step);
        owner.DefinePInvokeMethod("Store", "libSystem.Native", "SystemNative_SetErrNo",
            MethodAttributes.Public | MethodAttributes.Static | MethodAttributes.PinvokeImpl,
            CallingConventions.Standard, typeof(void),
            new[] { type.MakeByRefType() }, CallingConvention.Cdecl, CharSet.Ansi)
            .SetImplementationFlags(MethodImplAttributes.PreserveSig);
        var method = new DynamicMethod("Call", typeof(IntPtr), new[] { typeof(IntPtr) }, typeof(Probe).Module, true);
        ILGenerator il = method.GetILGenerator();
        il.Emit(OpCodes.Ldarg_0);
        il.Emit(OpCodes.Call, owner.CreateType().GetMethod("Store"));
        il.Emit(OpCodes.Call, typeof(Marshal).GetMethod("GetLastSystemError"));
        il.Emit(OpCodes.Conv_I);
        il.Emit(OpCodes.Ret);
        try
        {
            if (method.CreateDelegate<Identity>()(Zeros) != Zeros)
                return "\"blittable\":false";
            // Such a type is passed in place only if it was loaded before the struct was first marshaled.
            return HoldsResizedStruct(type) ? "" : "\"blittable\":true";
        }
        catch (Exception)
        {
            return "\"blittable\":false";
        }
#else
        return "";
#endif
    }

    // The method table's ContainsGCPointers flag. It spares the probe from marshaling what cannot be blittable.
    static bool HasReferences(Type type) => (Marshal.ReadInt32(type.TypeHandle.Value) & 0x01000000) != 0;

    // Asks the same private method that ValueType.Equals asks; .NET 9 renamed it.
    static bool EqualsComparesBits(Type type)
    {
        MethodInfo ask = typeof(ValueType).GetMethod("CanCompareBits", Hidden)
            ?? typeof(ValueType).GetMethod("CanCompareBitsOrUseFastGetHashCode", Hidden);
        Type parameter = ask.GetParameters()[0].ParameterType;
        object argument = parameter.IsPointer
            ? Pointer.Box((void*)type.TypeHandle.Value, parameter) : FormatterServices.GetUninitializedObject(type);
        try
        {
            return (bool)ask.Invoke(null, new[] { argument });
        }
        catch (TargetInvocationException)
        {
            return false;
        }
    }

    static IntPtr AllocateZeros(int size)
    {
        IntPtr memory = Marshal.AllocHGlobal(size);
        Marshal.Copy(new byte[size], 0, memory, size);
        return memory;
    }

    static string Quote(string text) =>
        "\"" + string.Concat(text.Select(c => c < ' ' || c > '~' || c == '"' || c == '\\' ? $"\\u{(int)c:x4}" : $"{c}")) + "\"";
}
