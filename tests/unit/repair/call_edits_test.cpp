// The edits of attributes, callbacks and COM interfaces. The C# compiler accepts each result.

#include "tests/unit/repair/edit_cases.h"

namespace clrlayout::repair {
namespace {

std::vector<EditCase> optionEditCases() {
  return {
      {"Convention", R"([DllImport("x")] static extern void $(int a);)", "void $(int);", "IMPORT void $(int a);"},
      {"StatedConvention", "IMPORT void $(int a);", "void STDCALL $(int);",
       R"([DllImport("x", CallingConvention = CallingConvention.StdCall)] static extern void $(int a);)"},
      {"GeneratedConvention", R"([LibraryImport("x")] private static partial void $(int a);)", "void $(int);",
       "[LibraryImport(\"x\")] [UnmanagedCallConv(CallConvs = new[] { typeof(CallConvCdecl) })] private "
       "static partial void $(int a);"},
      {"CallConvs",
       "[LibraryImport(\"x\"), UnmanagedCallConv(CallConvs = [typeof(CallConvSuppressGCTransition)])] "
       "private static partial void $(int a);",
       "void $(int);",
       "[LibraryImport(\"x\"), UnmanagedCallConv($ = [typeof(CallConvCdecl), "
       "typeof(CallConvSuppressGCTransition)])] private static partial void $(int a);"},
      {"LocalFunction", R"(static void $Outer() { [DllImport("x")] static extern void $(int a); $(1); })",
       "void $(int);", "static void $Outer() { IMPORT void $(int a); $(1); }"},
      {"Suffix", "IMPORT void $(string a);", "void $A(const char *), $W(const uint16_t *);",
       "[DllImport(\"x\", CallingConvention = CallingConvention.Cdecl, EntryPoint = \"$A\")] static extern "
       "void $(string a);"},
      {"Alias", "IMPORT void $(int a);",
       "void $_v2(double);\n"
       "#define $ $_v2\n",
       "[DllImport(\"x\", CallingConvention = CallingConvention.Cdecl, EntryPoint = \"$_v2\")] static "
       "extern void $(double a);"},
      {"Inline", "IMPORT int $();", "static inline int $(void) { return 1; }", kUnchanged,
       "its code is in the header, and no edit of the declaration can call that"},
  };
}

std::vector<EditCase> callbackEditCases() {
  return {
      {"Delegate", "delegate void $Fn(int size); IMPORT void $($Fn a, $Fn b);",
       "typedef bool (*$_fn)(size_t size, void *user); void $($_fn, $_fn);",
       "CDECL [return: MarshalAs(UnmanagedType.U1)] delegate bool $Fn(nuint size, nint user); IMPORT void "
       "$($Fn a, $Fn b);"},
      {"SharedDelegate", "CDECL delegate void $Fn(int size); IMPORT void $($Fn a, $Fn b);",
       "typedef void (*$_done_t)(double); void $(void (*)(int), $_done_t);",
       "CDECL delegate void $Fn(int size); CDECL delegate void $Done(double size); IMPORT void $($Fn a, "
       "$Done b);"},
      {"OtherDelegate", "CDECL delegate void $Fn(nint a, nint b); IMPORT void $($Fn a, $Fn b);",
       "typedef void (*$_tick)(void *user); void $(void (*)(void *, void *), $_tick);",
       "CDECL delegate void $Fn(nint a, nint b); CDECL delegate void $Tick(nint user); IMPORT void $($Fn a, "
       "$Tick b);"},
      {"Framework", "IMPORT void $(Action a);", "void $(void (*)(int));", kUnchanged, "Action is the framework's"},
      {"Pointer", "IMPORT void $(delegate* unmanaged<int, Big, void> a);", "void $(void (*)(size_t, const big *));",
       "IMPORT void $(delegate* unmanaged[Cdecl]<nuint, Big*, void> a);"},
      {"PointerCount",
       "IMPORT void $(delegate* unmanaged[Cdecl]<int, int, void> a, delegate* unmanaged[Cdecl]<void> b);",
       "void $(void (*)(int), void (*)(point *));",
       "IMPORT void $(delegate* unmanaged[Cdecl]<int, void> a, delegate* unmanaged[Cdecl]<Point*, void> b);"},
      {"Managed", "IMPORT void $(delegate*<int, void> a);", "void $(void (*)(int));",
       "IMPORT void $(delegate* unmanaged[Cdecl]<int, void> a);"},
      {"Nested", "CDECL delegate void $Fn(delegate* unmanaged[Stdcall]<float, void> f); IMPORT void $($Fn a);",
       "void $(void (*)(void (*)(double)));",
       "CDECL delegate void $Fn(delegate* unmanaged[Cdecl]<double, void> f); IMPORT void $($Fn a);"},
      {"Fields", "delegate void $Fn(int a); struct $ { $Fn done; delegate* unmanaged[Cdecl]<int, void> tick; }",
       "struct $ { void (*done)(int); void (*tick)(double); };",
       "CDECL delegate void $Fn(int a); struct $ { $Fn done; delegate* unmanaged[Cdecl]<double, void> tick; "
       "}"},
  };
}

std::vector<EditCase> callerEditCases() {
  return {
      {"Safe", "IMPORT int $(short a, out int b, int c); static void $Use(short n) { $(n, out _, 0); }",
       "int64_t $(int, size_t *, size_t);",
       "IMPORT long $(int a, out nuint b, nuint c); static void $Use(short n) { $(n, out _, 0); }"},
      {"Broken", "IMPORT void $(out int a); static void $Use() { $(out int n); }", "void $(size_t *);", kUnchanged,
       "the code at a.cs"},
      {"Namesake", "IMPORT void $(out int a); class $Other { void $(int a) { $(a); this.$(a); } }", "void $(size_t *);",
       "IMPORT void $(out nuint a); class $Other { void $(int a) { $(a); this.Namesake(a); } }"},
      {"Lambda", "CDECL delegate void $Fn(int a); IMPORT void $($Fn f); static void $Use() { $((int a) => { }); }",
       "void $(void (*)(double));", kUnchanged, "the code at a.cs"},
  };
}

std::vector<EditCase> comEditCases() {
  return {
      {"ISwapped",
       "COM interface $ {\n"
       "  // Methods\n"
       "\n"
       "  /// <summary>Closes.</summary>\n"
       "  [PreserveSig]\n"
       "  int Close();\n"
       "  void Open(); // first\n"
       "}",
       "INTERFACE($, M(Open) M(Close))",
       "COM interface $ {\n"
       "  // Methods\n"
       "\n"
       "  void Open(); // first\n"
       "  /// <summary>Closes.</summary>\n"
       "  [PreserveSig]\n"
       "  int Close();\n"
       "}"},
      {"IMissing", "[GeneratedComInterface, GUID] internal partial interface $ { void Open(); void Close(); }",
       "INTERFACE($, M(Open) M(Read, void *data, size_t *size) M(Close))",
       "[GeneratedComInterface, GUID] internal partial interface $ { void Open(); [PreserveSig] int "
       "Read(nint arg2, ref nuint arg3); void Close(); }"},
      {"IPlain",
       "[GeneratedComInterface, GUID] internal partial interface $ { [PreserveSig] Point Get(); short Size(int a); }",
       "INTERFACE($, point (STDCALL *Get)(void *); short (STDCALL *Size)(void *, int);)",
       "[GeneratedComInterface, GUID] internal partial interface $ { [PreserveSig] "
       "[UnmanagedCallConv(CallConvs = new[] { typeof(CallConvStdcall) })] Point Get(); "
       "[PreserveSig] short Size(int a); }"},
      {"IStatus", "struct $Code { int value; } COM interface $ { $Code Enter(nint window); }",
       "INTERFACE($, M(Enter, void *))",
       "struct $Code { int value; } COM interface $ { [PreserveSig] $Code Enter(nint window); }"},
      {"IExtra", "COM interface $ { void Lock(int a); void Open(); }", "INTERFACE($, M(Open))", kUnchanged,
       "the interface has a method that C lacks, which may be misnamed or misplaced"},
      {"IDual", "[ComImport, GUID] interface $ { void Open(); }", "INTERFACE($, M(Open))",
       "[ComImport, GUID] [InterfaceType(ComInterfaceType.InterfaceIsIUnknown)] interface $ { void Open(); }"},
      {"IAccessors", "COM interface $ { int Size { get; set; } }", "INTERFACE($, M(put_Size, int) M(get_Size, int *))",
       "COM interface $ { int Size { set; get; } }"},
      {"IPreserved", "COM interface $ { int Count(); bool IsOpen(); bool IsShut(); }",
       "INTERFACE($, M(Count) M(IsOpen, int *) M(IsShut))",
       "COM interface $ { [PreserveSig] int Count(); [return: MarshalAs(UnmanagedType.Bool)] bool IsOpen(); "
       "bool IsShut(); }",
       "with [PreserveSig], its bool would be false for S_OK"},
  };
}

INSTANTIATE_TEST_SUITE_P(Calls, EditCases,
                         testing::Values(EditGroup{"Options", optionEditCases()},
                                         EditGroup{"Callbacks", callbackEditCases()},
                                         EditGroup{"Callers", callerEditCases()}, EditGroup{"Com", comEditCases()}),
                         test::CaseName());

class CallEdits : public RepairTest {};

std::string withImport(std::string_view signature) {
  return "using System; using System.Runtime.InteropServices;\r\nclass N {\r\n"
         "\t[DllImport(\"x\", CallingConvention = CallingConvention.Cdecl)]\r\n\tstatic extern " +
         std::string(signature) + ";\r\n}";
}

TEST_F(CallEdits, KeepLineBreaksAndTabs) {
  EXPECT_EQ(fixed(withImport("void f(\r\n\t\tint a,\r\n\t\tint c)"), "void f(int a, int b, int c);"),
            withImport("void f(\r\n\t\tint a,\r\n\t\tint b,\r\n\t\tint c)"));
}

TEST_F(CallEdits, UseOnlyWhatAnOldFrameworkHas) {
  files["a.csproj"] = projectWith("<TargetFramework>netstandard2.0</TargetFramework>");
  request.targets = {"linux-x64", "linux-arm"};
  EXPECT_EQ(fixed(withImport("int f(out int n)"), "long f(size_t *);"), withImport("IntPtr f(out UIntPtr n)"));
  request.targets = {"linux-x64", "win-x64"};
  EXPECT_EQ(fixed(withImport("int f()"), "long f(void);"), withImport("int f()"));
  EXPECT_THAT(repairOf("N.f").reason, testing::HasSubstr("CLong"));
}

TEST_F(CallEdits, UseAPointerWhereNothingIsMarshaled) {
  files["b.cs"] = "[assembly: System.Runtime.CompilerServices.DisableRuntimeMarshalling]";
  EXPECT_THAT(fixed(withImport("void f(out int n)"), "void f(size_t *);"),
              testing::HasSubstr("extern unsafe void f(nuint* n)"));
}

TEST_F(CallEdits, LeaveASilencedWarningAlone) {
  EXPECT_EQ(fixed(withImport("void f(short n)"), "void f(int);"), withImport("void f(int n)"));
  const std::string silenced = withImport("void f(/* clrlayout-ignore CL3010 */ short n)");
  EXPECT_EQ(fixed(silenced, "void f(int);"), silenced);
}

TEST_F(CallEdits, AreDescribedAsTheyAreWritten) {
  fixed(withImport("void f(IntPtr p, out int n)"), "void f(void *, size_t *);");
  EXPECT_THAT(repairOf("N.f").descriptions, testing::ElementsAre("for parameter n, declare it as out UIntPtr"));
  EXPECT_THAT(repairOf("N.f").changedTypes,
              testing::ElementsAre("N.f: parameter n is now out UIntPtr, and was out int"));
}

}  // namespace
}  // namespace clrlayout::repair
