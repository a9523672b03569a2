// The edits of types and parameters. The C# compiler accepts each result.

#include "tests/unit/repair/edit_cases.h"

namespace clrlayout::repair {
namespace {

std::vector<EditCase> valueEditCases() {
  return {
      {"Widths", "IMPORT int $(int /* a */ n, out int size);", "long $(size_t, size_t *);",
       "IMPORT CLong $(nuint /* a */ n, out nuint size);"},
      {"Elements",
       "IMPORT void $([In, Out] [MarshalAs(UnmanagedType.LPArray, ArraySubType = UnmanagedType.I8)] long[] "
       "a, System.Int64* b);",
       "void $(int *, int *);", "IMPORT void $([In, Out] [MarshalAs(UnmanagedType.LPArray)] int[] a, int* b);"},
      {"Span", "GENERATED private static partial void $(ReadOnlySpan<long> a);", "void $(const int *);",
       "GENERATED private static partial void $(ReadOnlySpan<int> a);"},
      {"StaleMarshalAs", "IMPORT void $([In, MarshalAs(UnmanagedType.I4)] int a);", "void $(int64_t);",
       "IMPORT void $(long a);"},
      {"Bool", "IMPORT bool $([In] bool a, [MarshalAs(UnmanagedType.Bool)] out bool b, bool[] c);",
       "bool $(bool, bool *, bool *);",
       "[DllImport(\"x\", CallingConvention = CallingConvention.Cdecl)] [return: "
       "MarshalAs(UnmanagedType.U1)] static extern bool $([In] [MarshalAs(UnmanagedType.U1)] bool a, "
       "[MarshalAs(UnmanagedType.U1)] out bool b, [MarshalAs(UnmanagedType.LPArray, ArraySubType = "
       "UnmanagedType.U1)] bool[] c);"},
      {"GeneratedText",
       "GENERATED static partial void $([MarshalAs(UnmanagedType.LPWStr)] string a, "
       "[MarshalAs(UnmanagedType.U2)] char b);",
       "void $(const char *, char);",
       "GENERATED private static partial void $([MarshalAs(UnmanagedType.LPUTF8Str)] string a, byte b);"},
      {"WideText", "IMPORT void $(string a, string[] b);", "void $(const uint16_t *, const uint16_t **);",
       "IMPORT void $([MarshalAs(UnmanagedType.LPWStr)] string a, [MarshalAs(UnmanagedType.LPArray, "
       "ArraySubType = UnmanagedType.LPWStr)] string[] b);"},
      {"WideChar", "IMPORT void $([MarshalAs(UnmanagedType.LPWStr)] string? a = null);", "void $(const wchar_t *);",
       "IMPORT void $(nint a = default(nint));"},
      {"Borrowed", "[return: MarshalAs(UnmanagedType.LPStr)] IMPORT string $(out string a);",
       "const char *$(const char **);", "IMPORT nint $(out nint a);"},
      {"MissingRef", "IMPORT void $(Big a, long b, bool c, int* d, out Point e);",
       "void $(const big *, int64_t *, bool *, int **, point **);",
       "IMPORT void $(in Big a, ref long b, [MarshalAs(UnmanagedType.U1)] ref bool c, int** d, out nint e);"},
      {"Direction", "IMPORT void $([In] Big a, [Out] Big b);", "void $(big *, big *);",
       "IMPORT void $([In] ref Big a, ref Big b);"},
      {"NeedlessRef", "IMPORT void $([In, Out] ref Handle a, ref IntPtr b, ref Box c, in Big d, ref string e);",
       "void $(opaque *, opaque *, point *, big, const char *);",
       "IMPORT void $(Handle a, IntPtr b, Box c, Big d, string e);"},
      {"NeedlessLPStruct", "IMPORT void $([MarshalAs(UnmanagedType.LPStruct)] ref Guid a);",
       "typedef struct { uint32_t a; uint16_t b, c; uint8_t d[8]; } GUID; void $(GUID *);",
       "IMPORT void $(ref Guid a);"},
      {"StructToFill", "IMPORT void $(out IntPtr a);", "void $(point *);", "IMPORT void $(out Point a);"},
      {"NewBool", "IMPORT void $();", "bool $(void);",
       "[DllImport(\"x\", CallingConvention = CallingConvention.Cdecl)] [return: "
       "MarshalAs(UnmanagedType.U1)] static extern bool $();"},
      {"BorrowedField", "struct $S { [MarshalAs(UnmanagedType.LPStr)] string name; int id; } IMPORT void $(out $S a);",
       "typedef struct { const char *name; int id; } $S; void $($S *);",
       "struct $S { nint name; int id; } IMPORT void $(out $S a);"},
      {"IntegerForAddress", "IMPORT int $(int a, out int b);", "opaque *$(void *, opaque **);",
       "IMPORT nint $(nint a, out nint b);"},
      {"Results", "IMPORT void $();IMPORT int $2();", "big $(void); void $2(void);",
       "IMPORT Big $();IMPORT void $2();"},
      {"Defaults", "IMPORT void $(short a = 3, int b = 0);", "void $(int, long);",
       "IMPORT void $(int a = 3, CLong b = default(CLong));"},
      {"DefaultThatDoesNotFit", "IMPORT void $(int a = -1);", "void $(size_t);", kUnchanged,
       "its default value, -1, may not suit the new type"},
      {"DefaultBeforeRef", "IMPORT void $(long a = 0);", "void $(int64_t *);", kUnchanged,
       "a parameter with a default value cannot be ref"},
      {"Length",
       "GENERATED private static partial void $(int n, [MarshalAs(UnmanagedType.LPArray, SizeParamIndex = 0)] "
       "out int[] a);",
       "void $(long, int **);", kUnchanged, "n gives the length of an array"},
      {"Params", "IMPORT void $(params long[] a);", "void $(const int *);", "IMPORT void $(params int[] a);"},
      {"Enum", "enum $Mode { Slow = 1, Fast = Slow << 1 } IMPORT void $(out $Mode a);", "void $(uint8_t *);",
       "enum $Mode : byte { Slow = 1, Fast = Slow << 1 } IMPORT void $(out $Mode a);"},
      {"EnumTooLarge", "enum $Mode { Slow = 256 } IMPORT void $(out $Mode a);", "void $(uint8_t *);", kUnchanged,
       "the members of $Mode would not compile with the type byte"},
      {"SharedEnum", "enum $Mode { Slow } IMPORT void $(out $Mode a, $Mode b, out $Mode c);",
       "void $(uint8_t *, uint8_t, int *);", "enum $Mode { Slow } IMPORT void $(out byte a, $Mode b, out $Mode c);"},
      {"Wrapper", "struct $Id { int value; } IMPORT $Id $($Id a);", "opaque *$(opaque *);",
       "struct $Id { nint value; } IMPORT $Id $($Id a);"},
      {"WrappedDouble", "struct $Degrees { double value; } IMPORT $Degrees $($Degrees a);", "double $(double);",
       "struct $Degrees { double value; } IMPORT double $(double a);"},
      {"SafeHandle", "IMPORT SafeFileHandle $();", "int $(void);", kUnchanged,
       "the declaration would lose its SafeFileHandle"},
      {"PackedBytes", "IMPORT void $(byte[] a);", "void $(short *);", kUnchanged,
       "the code may pack the bytes on purpose"},
      {"NoStruct", "IMPORT void $();", "other $(void);", kUnchanged, "the binding has no struct for other"},
      {"LessAccessible",
       "[DllImport(\"x\", CallingConvention = CallingConvention.Cdecl)] public static extern void $(out int "
       "a);",
       "void $(hidden *);", kUnchanged, "it needs Hidden, which is less accessible"},
      {"Overloads", "IMPORT void $(int a);IMPORT void $(long a);", "void $(size_t);",
       "IMPORT void $(nuint a);IMPORT void $(long a);", "with C's types it would repeat the overload at a.cs"},
      {"Wrapped", "IMPORT void $(int a); static void $(double b) { }", "void $(double);", kUnchanged,
       "with C's types it would repeat the overload at a.cs"},
      {"Variadic", "IMPORT void $(string a, int b);", "void $(const char *, ...);", kUnchanged,
       "no C# declaration calls this variadic function rightly on every target"},
      {"Padding", "struct $S { float gain; int padding; double level; } IMPORT void $($S a);",
       "typedef struct { float gain; double level; } $S; void $($S);",
       "struct $S { float gain; double level; } IMPORT void $($S a);"},
  };
}

std::vector<EditCase> parameterEditCases() {
  return {
      {"Missing", "IMPORT void $(int reel, out nint data);",
       "void $(int reel, int frame_index, uint8_t **data, size_t *length, const char *in);",
       "IMPORT void $(int reel, int frameIndex, out nint data, ref nuint length, nint @in);"},
      {"First", "IMPORT void $();", "void $(int, point);", "IMPORT void $(int arg1, Point arg2);"},
      {"Extra", "IMPORT void $(int a, /* b */ int b, double c, int d);", "void $(int b, double);",
       "IMPORT void $(/* b */ int b, double c);"},
      {"AndAWidth", "IMPORT void $(out int size);", "void $(double, size_t *size);",
       "IMPORT void $(double arg1, out nuint size);"},
      {"Unclear", "IMPORT void $(int a);", "void $(int, int);", kUnchanged,
       "neither names nor types tell which parameter is missing"},
      {"Reordered", "IMPORT void $(int size, int flags, double x);", "void $(int flags, int size, double x, double y);",
       kUnchanged, "its parameters are also in another order than C's"},
      {"Swapped", "IMPORT void $(nint h, int count, [In] ref double level);",
       "void $(void *p, double *level, size_t count);", "IMPORT void $(nint h, [In] ref double level, nuint count);"},
      {"Shifted", "IMPORT void $(int flags, double level);", "void $(double level, int mode);", kUnchanged,
       "C has level in another place, and the names do not tell the order of the rest"},
      {"OwnLines",
       "\n"
       "/// <summary>F</summary>\n"
       "/// <param name=\"a\">A</param>\n"
       "IMPORT void $(\n"
       "  int a // first\n"
       ");",
       "void $(int a, int b);",
       "\n"
       "/// <summary>F</summary>\n"
       "/// <param name=\"a\">A</param>\n"
       "/// <param name=\"b\"></param>\n"
       "IMPORT void $(\n"
       "  int a, // first\n"
       "  int b\n"
       ");"},
      {"Documented",
       "\n"
       "/// <param name=\"a\">A</param>\n"
       "/// <param name=\"b\">B,\n"
       "/// and more</param>\n"
       "IMPORT void $(\n"
       "  int a,\n"
       "  int b);",
       "void $(int a);",
       "\n"
       "/// <param name=\"a\">A</param>\n"
       "IMPORT void $(\n"
       "  int a);"},
      {"SizeParamIndex", "IMPORT void $([MarshalAs(UnmanagedType.LPArray, SizeParamIndex = 1)] int[] a, int n);",
       "void $(double x, int *a, int n);",
       "IMPORT void $(double x, [MarshalAs(UnmanagedType.LPArray, $ = 2)] int[] a, int n);"},
      {"Counted",
       "GENERATED private static partial void $([MarshalUsing(CountElementName = nameof(n))] out int[] a, "
       "int n);",
       "void $(int **a);", kUnchanged, "an attribute refers to n, which C does not have"},
      {"AfterOptional", "IMPORT void $(int a = 0);", "void $(int a, int b);", kUnchanged,
       "it would follow a, which is optional"},
      {"NoHResult",
       "[DllImport(\"x\", PreserveSig = false, CallingConvention = CallingConvention.Cdecl)] static extern "
       "double $(int a);",
       "double $(int a);", "IMPORT double $(int a);"},
      {"HResult",
       "[DllImport(\"x\", PreserveSig = false, CallingConvention = CallingConvention.Cdecl)] static extern "
       "double $(int a);",
       "int $(int a, int b, double *result);",
       "[DllImport(\"x\", PreserveSig = false, CallingConvention = CallingConvention.Cdecl)] static extern "
       "double $(int a, int b);"},
  };
}

INSTANTIATE_TEST_SUITE_P(Signatures, EditCases,
                         testing::Values(EditGroup{"Values", valueEditCases()},
                                         EditGroup{"Parameters", parameterEditCases()}),
                         test::CaseName());

}  // namespace
}  // namespace clrlayout::repair
