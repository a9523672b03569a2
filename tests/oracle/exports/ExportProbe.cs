// Describes every value type of an assembly as the runtime sees it, with a line of JSON for each.
//
//     ExportProbe ASSEMBLY ANSWERS
//
// It knows nothing of the C side. A field has its offset. A property that gives a reference, a span or a pointer has the
// offset that it points to. Any other property is taken for a bit-field, and has what it does to the struct's bytes.

using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Reflection.Emit;
using System.Runtime.InteropServices;

public static unsafe class ExportProbe
{
    const BindingFlags Instance = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;
    // The struct lies between two guards, so that a write beside it shows.
    const int Guard = 16;

    // Does one step on the struct at `self`, with its operand or its result at `value`.
    delegate void Access(byte* self, int step, void* value);

    struct AfterByte<T>
    {
        public byte First;
        public T Second;
    }

    static readonly Dictionary<Type, int> Ids = new();
    static readonly List<Type> Types = new();

    static int IdOf(Type type)
    {
        if (Ids.TryAdd(type, Types.Count)) Types.Add(type);
        return Ids[type];
    }

    static string List(IEnumerable<string> items) => "[" + string.Join(",", items) + "]";
    static string Flag(bool value) => value ? "true" : "false";

    // Gives the type of a member. That of a function pointer comes with its convention.
    static string TypeOf(MemberInfo member, Type type)
    {
        string text = $"\"type\":{IdOf(type)}";
#if NET8_0_OR_GREATER
        if (!type.IsFunctionPointer) return text;
        Type modified = member is FieldInfo field
            ? field.GetModifiedFieldType()
            : ((PropertyInfo)member).GetModifiedPropertyType().GetElementType();
        var conventions = modified.GetFunctionPointerCallingConventions();
        text += ",\"conventions\":" + List(conventions.Select(each => $"\"{each.Name["CallConv".Length..]}\""));
#endif
        return text;
    }

    static bool IsSpan(Type type) => type.IsByRefLike && type.IsGenericType;
    static bool IsAddress(Type type) => type.IsByRef || type.IsPointer || IsSpan(type);

    // The steps are: the size, the alignment, the address of each field, and each property's getter and setter.
    static Access Compile(Type type, FieldInfo[] fields, PropertyInfo[] properties)
    {
        var parameters = new[] { typeof(byte*), typeof(int), typeof(void*) };
        var method = new DynamicMethod("Access", typeof(void), parameters, typeof(ExportProbe).Module, true);
        ILGenerator il = method.GetILGenerator();
        Label[] steps = new Label[2 + fields.Length + 2 * properties.Length];
        for (int i = 0; i < steps.Length; i++) steps[i] = il.DefineLabel();
        il.Emit(OpCodes.Ldarg_1);
        il.Emit(OpCodes.Switch, steps);
        int next = 0;
        void Begin(params OpCode[] loads)
        {
            il.Emit(OpCodes.Ret);
            il.MarkLabel(steps[next++]);
            foreach (OpCode load in loads) il.Emit(load);
        }
        void StoreAddress()
        {
            il.Emit(OpCodes.Conv_U);
            il.Emit(OpCodes.Stind_I);
        }

        Begin(OpCodes.Ldarg_2);
        il.Emit(OpCodes.Sizeof, type);
        StoreAddress();
        foreach (FieldInfo field in fields.Prepend(typeof(AfterByte<>).MakeGenericType(type).GetField("Second")))
        {
            Begin(OpCodes.Ldarg_2, OpCodes.Ldarg_0);
            il.Emit(OpCodes.Ldflda, field);
            StoreAddress();
        }
        foreach (PropertyInfo property in properties)
        {
            Type result = property.PropertyType;
            Begin(OpCodes.Ldarg_2, OpCodes.Ldarg_0);
            il.Emit(OpCodes.Call, property.GetMethod);
            if (result.IsByRef || result.IsPointer) StoreAddress();
            else il.Emit(OpCodes.Stobj, result);
            Begin();
            if (property.SetMethod == null || IsAddress(result)) continue;
            il.Emit(OpCodes.Ldarg_0);
            il.Emit(OpCodes.Ldarg_2);
            il.Emit(OpCodes.Ldobj, result);
            il.Emit(OpCodes.Call, property.SetMethod);
        }
        il.Emit(OpCodes.Ret);
        return method.CreateDelegate<Access>();
    }

    sealed class Specimen(Access access, int size) : IDisposable
    {
        readonly byte* memory = (byte*)NativeMemory.AlignedAlloc((nuint)(size + 2 * Guard), 16);
        Span<byte> Bytes => new(memory, size + 2 * Guard);

        public void Dispose() => NativeMemory.AlignedFree(memory);

        public long Do(int step, long operand = 0)
        {
            long* value = stackalloc long[] { operand, 0, 0, 0 };
            access(memory + Guard, step, value);
            return *value;
        }

        public long Offset(int step) => (nint)Do(step) - (nint)(memory + Guard);

        // Fills the struct, sets the property and reads it back. Gives the value read, and each byte that changed.
        public string Trial(int getter, byte fill, long value)
        {
            Bytes.Fill(fill);
            Do(getter + 1, value);
            var changes = new List<string>();
            for (int i = 0; i < Bytes.Length; i++)
            {
                if (memory[i] != fill) changes.Add($"[{i - Guard},{memory[i] ^ fill}]");
            }
            return $"{{\"read\":{(ulong)Do(getter)},\"flipped\":{List(changes)}}}";
        }
    }

    static string DescribeProperty(PropertyInfo property, Specimen specimen, int getter)
    {
        Type type = property.PropertyType;
        string start = $"{{\"name\":\"{property.Name}\",\"isPublic\":true";
        if (IsAddress(type))
        {
            Type target = IsSpan(type) ? type.GetGenericArguments()[0] : type.GetElementType();
            return $"{start},\"isAddress\":true,{TypeOf(property, target)},\"offset\":{specimen.Offset(getter)}}}";
        }
        bool isBool = type == typeof(bool);
        string[] trials =
        {
            specimen.Trial(getter, 0, isBool ? 1 : -1),
            specimen.Trial(getter, 0xFF, 0),
            specimen.Trial(getter, 0, isBool ? 1 : 0x1D2C3B4A59687793),
        };
        return $"{start},\"type\":{IdOf(type)},\"trials\":{List(trials)}}}";
    }

    static string DescribeStruct(Type type)
    {
        FieldInfo[] fields = type.GetFields(Instance);
        PropertyInfo[] properties = type.GetProperties(BindingFlags.Instance | BindingFlags.Public)
            .Where(property => property.GetIndexParameters().Length == 0).ToArray();
        Access access = Compile(type, fields, properties);
        nint size;
        access(null, 0, &size);
        using var specimen = new Specimen(access, (int)size);
        var members = fields.Select((field, i) => $"{{\"name\":\"{field.Name}\",\"isPublic\":{Flag(field.IsPublic)}," +
                                                  $"{TypeOf(field, field.FieldType)},\"offset\":{specimen.Offset(2 + i)}}}")
            .Concat(properties.Select((property, i) => DescribeProperty(property, specimen, 2 + fields.Length + 2 * i)));
        string marshaled = type.IsGenericType ? "null" : Marshal.SizeOf(type).ToString();
        PropertyInfo indexer = type.GetProperties().FirstOrDefault(property => property.GetIndexParameters().Length == 1);
        Type element = indexer?.PropertyType is { IsByRef: true } byRef ? byRef.GetElementType() : indexer?.PropertyType;
        string indexed = element == null ? "" : $"\"indexed\":{IdOf(element)},";
        return $"\"kind\":\"record\",{indexed}\"size\":{size},\"marshaledSize\":{marshaled}," +
               $"\"alignment\":{specimen.Offset(1)},\"members\":{List(members)}";
    }

    static string DescribeNumber(Type type)
    {
        string[] signed = { "SByte", "Int16", "Int32", "Int64", "IntPtr", "CLong" };
        string kind = type.Name is "Single" or "Double" ? "real" : "integer";
        int size = type == typeof(bool) ? 1 : type == typeof(char) ? 2 : Marshal.SizeOf(type);
        return $"\"kind\":\"{kind}\",\"size\":{size},\"isSigned\":{Flag(signed.Contains(type.Name))}";
    }

    static string Describe(Type type)
    {
#if NET8_0_OR_GREATER
        if (type.IsFunctionPointer)
        {
            var signature = type.GetFunctionPointerParameterTypes().Prepend(type.GetFunctionPointerReturnType());
            return $"\"kind\":\"function\",\"size\":{IntPtr.Size},\"isUnmanaged\":{Flag(type.IsUnmanagedFunctionPointer)}," +
                   $"\"signature\":{List(signature.Select(part => IdOf(part).ToString()))}";
        }
#endif
        if (type == typeof(void)) return "\"kind\":\"void\",\"size\":0";
        if (type.IsPointer) return $"\"kind\":\"pointer\",\"size\":{IntPtr.Size},\"element\":{IdOf(type.GetElementType())}";
        if (type.IsPrimitive || type == typeof(CLong) || type == typeof(CULong)) return DescribeNumber(type);
        if (!type.IsEnum) return type.IsValueType ? DescribeStruct(type) : "\"kind\":\"reference\",\"size\":0";
        var values = type.GetFields(BindingFlags.Static | BindingFlags.Public)
            .Select(field => $"\"{field.Name}\":{field.GetRawConstantValue()}");
        return $"{DescribeNumber(Enum.GetUnderlyingType(type))},\"values\":{{{string.Join(",", values)}}}";
    }

    static void Main(string[] arguments)
    {
        foreach (Type type in Assembly.LoadFrom(arguments[0]).GetTypes())
        {
            if (type.IsValueType && !type.ContainsGenericParameters) IdOf(type);
        }
        using var answers = new StreamWriter(arguments[1]);
        // Describing a type adds those of its members.
        for (int i = 0; i < Types.Count; i++)
        {
            string description;
            try
            {
                description = Describe(Types[i]);
            }
            catch (Exception exception)
            {
                description = $"\"kind\":\"{exception.GetType().Name}\",\"size\":0";
            }
            answers.WriteLine($"{{\"name\":\"{Types[i]}\",{description}}}");
        }
    }
}
