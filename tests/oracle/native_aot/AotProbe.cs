// The fixed part of the probe for NativeAOT, which has no Reflection.Emit. AddQuestions.cs fills in `AskAll`, with a
// method for each step of each type. The compiler replaces a method that needs a type which does not load with one
// that throws. The probe prints a line of JSON for each question, in the terms of probe.py.
using System;
using System.Collections.Generic;
using System.IO;

static unsafe class AotProbe
{
    static readonly StreamWriter Output = new StreamWriter(Console.OpenStandardOutput());
    static readonly List<string> Parts = new List<string>();
    static readonly List<string> Offsets = new List<string>();
    static int? marshaledSize;
    static object keep;

    static void Main()
    {
        AskAll();
        Output.Flush();
    }

    static void AskAll() { }

    static void AskAboutType(delegate*<void> managed, delegate*<void> marshaled, delegate*<void> equals)
    {
        if (Answers(managed))
        {
            Parts.Add(TakeOffsets());
            try
            {
                marshaled();
                if (marshaledSize != null)
                    Parts.Add($"\"marshaled\":{{\"size\":{marshaledSize},{TakeOffsets()}}}");
            }
            catch (Exception)
            {
                Parts.Add("\"marshaled\":null");
            }
            try
            {
                equals();
            }
            catch (NotSupportedException)
            {
                FieldsCompared(0);
            }
            catch (TypeLoadException)
            {
                // Comparing needs the method table of each field's type, which the layout does not.
                FieldsCompared(0);
            }
        }
        EndLine();
    }

    static void AskAboutLength(delegate*<void> allocate)
    {
        // The first allocation warms caches up.
        if (Answers(allocate))
        {
            long before = GC.GetAllocatedBytesForCurrentThread();
            allocate();
            long after = GC.GetAllocatedBytesForCurrentThread();
            Parts.Add($"\"heapSize\":{after - before}");
        }
        EndLine();
    }

    static bool Answers(delegate*<void> step)
    {
        try
        {
            step();
            return true;
        }
        catch (Exception e)
        {
            Parts.Clear();
            Parts.Add($"\"error\":{Quote(e.GetType().Name + ": " + e.Message)}");
            return false;
        }
    }

    static void EndLine()
    {
        Output.Write($"{{{string.Join(",", Parts)}}}\n");
        Parts.Clear();
        Offsets.Clear();
        marshaledSize = null;
    }

    static string TakeOffsets()
    {
        string text = $"\"fields\":[{string.Join(",", Offsets)}]";
        Offsets.Clear();
        return text;
    }

    static string Quote(string text) => $"\"{text.Replace("\\", "\\\\").Replace("\"", "\\\"")}\"";

    // The generated methods call the rest.

    static void Size(int size) => Parts.Add($"\"size\":{size}");

    // The method table holds the figure that the allocator uses.
    static void HeapSize(Type type) =>
        Parts.Add($"\"heapSize\":{(type.IsByRefLike ? "null" : ((int*)type.TypeHandle.Value)[1].ToString())}");

    static void Offset(nint offset, string field) => Offsets.Add($"[{Quote(field)},{offset}]");

    static void MarshaledSize(int size) => marshaledSize = size;

    static void Refuse() => throw new NotSupportedException();

    // ValueType.Equals compares bytes where its helper gives a negative number in place of the number of fields.
    static void FieldsCompared(int count) => Parts.Add($"\"equalsComparesBits\":{(count < 0 ? "true" : "false")}");

    static void Keep(object allocated) => keep = allocated;

    static void KeepString(int length) => keep = new string('x', length);
}

// AddQuestions.cs makes its rulers of these.
struct Mark { }
ref struct RefStruct { }
