// Hidden fields that are easy to misplace or to miss.
using System.Runtime.InteropServices;
public partial struct DefFirstInit { public DefFirstInit(){} public partial int X { get; set; } = 3; public byte a; public partial int X { get => field; set; } public byte b; }
public partial struct ImplFirstInit { public ImplFirstInit(){} public byte a; public partial int X { get => field; set; } public byte b; public partial int X { get; set; } = 3; }
public partial struct ImplFirst { public byte a; public partial int X { get => field; set; } public byte b; public partial int X { get; set; } }
public partial struct DefFirst { public byte a; public partial int X { get; set; } public byte b;  public partial int X { get => field; set; } }
public partial struct InitOnImpl { public InitOnImpl(){} public byte a; public partial int X { get; set; } public byte b;  public partial int X { get => field; set; } = 3; }
public partial struct AttrOnDef { public byte a; [field: MarshalAs(UnmanagedType.U1)] public partial bool X { get; set; } public byte b;  public partial bool X { get => field; set; } }
public partial class InitOnly { public partial int X { get; } = 3; public partial int X { get => field; } }
public class NameofMethod(int x) { int nameof(int a) => a; public int N() => nameof(x); }
public class Discards(int _) { public void M() { System.Func<int,int,int> f = (_, _) => _; } }
public class Disc2(int _) { public void M() { System.Func<int,int> f = _ => _; } }
public class Disc3(int _) { public int M() { var (_, a) = (1, 2); return a; } }
public class Disc4(int _) { public void M() { int.TryParse("", out var _); System.Console.Write(_); } }
public class Outer1 { static int nameof(int a) => a; public class In(int x) { public int N() => nameof(x); } }
public class Plain1(int x) { public string N() => nameof(x); }
public unsafe struct NullTests { const string N = "abc", None = null; public fixed byte a[N != null ? 1 : 2], b[None == null ? 3 : 4], c[None == "" ? 5 : 6]; }
