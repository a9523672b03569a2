// Whether a parameter is captured rests on the grammar of the body, and on how far the scope of each local reaches.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading.Tasks;

namespace Scopes;

public class Foo { public int x; public Foo next; public List<int> list; public static bool F(bool a, bool b) => a; public static int G<A, B>(int a) => a; }

// Values that look like declarations.
public class Tuple(int min, int max) { (bool, bool) M(int v) => (v < min, v > max); }
public class Arguments(int x, int y) { bool M(int a) => Foo.F(a < x, y > a); }
public class Collection(int min, int max) { bool[] M(int a) => [a < min, a > max]; }
public class Branch(int[] cache) { int[] M(bool b) => b ? cache = new int[1] : null; }
public class Products(int w, int h) { int M(int a) { (int p, int q) = (a * w, a * h); return p + q; } }
public class ArrayItem(int x) { object M() => new int[] { x = 1 }; }
public class Swap(int x, int y) { void M() { (x, y) = (1, 2); } }
public class EmptyBranch(int[] x, int[] y) { int[] M(object o) => o is string ? [] : x; int[] N(bool b) => b?[1]:y; }
public class Parentheses(string x, int y) { int M() => (x).Length + (y) - 1; }
public class Guard(bool x, int y) { int M(int[] a) { switch (a) { case [] when (a?[0] > y): return 1; } return a switch { _ when (x) => 1, _ => 0 }; } }

// Declarations that look like values.
public class Generics(int x)
{
    int A(Dictionary<int, Dictionary<int, int>> d) { d.TryGetValue(1, out Dictionary<int, int> x); return x.Count; }
    int B() { (Dictionary<int, int> x, var (y, _)) = (new Dictionary<int, int>(), (1, 2)); return x.Count + y; }
    Func<int, int> C() => x => Foo.G<int, long>(x) + x;
    Func<int, object> D() => x => new Dictionary<int, int> { { x, 1 }, { 2, x } };
    Func<int, int> E() => static int (int x) => x;
    Func<int, Task<int>> F() => async x => await Task.FromResult(x);
    Func<int, int> G() => delegate (int x) { return x; };
    int H() { return x<int>(1); static int x<T>(int a) where T : new() => a; }
    int I((int, int)[] a) { foreach (var (x, _) in a) return x; foreach ((int x, int y) in a) return x; return 0; }
    object J() => new Foo { next = { x = 1 }, list = { 1 } };
    int K(object o) => o is Foo { next: Foo { x: > 0 and < 1 << 4 } x } ? x.x : 0;
}

// Scopes that end.
public class ElseIf(int x) { int M(object o) { if (o == null) { } else if (o is int x) return x; return x; } }
public class Embedded(int x) { int M(string s) { if (s != null) int.TryParse(s, out var x); return x; } }
public class Section(int x) { int M(object o) { switch (o) { case int x: return x; default: return x; } } }
public class DoWhile(int x) { int M(object o) { do { } while (o is int x && x > 0); return x; } }
public class ElseAfterLoop(int x) { void M(int[] a) { if (a != null) foreach (var x in a) Console.Write(x); else x++; } }
public class Finally(int x) { void M() { try { } catch (Exception x) { } finally { x++; } } }
public class LoopSource(int[] x) { void M() { foreach (var x in x) { } } }
public class OtherBranch(Func<int, int> x) { Func<int, int> M(bool b) => b ? x => x : x; }
public class AfterQuery(int x) { object M(int[] a) => (from x in a select x, x); }
public class Continuation(int x) { object M(int[] a) => from x in a select x into y select x + y; }
public class JoinInto(int x) { object M(int[] a) => from y in a join x in a on y equals x into g select x; }

// Scopes that go on.
public class Leaks(int x)
{
    int A(object o) { if (o is not int x) return 0; return x; }
    int B(object o) { if (o == null) return 0; else if (o is not int x) return 1; else if (x > 0) return x; else return -x; }
    int C(int a) { switch (a) { case 0: int x = 1; return x; default: x = 2; return x; } }
    int D(string s) { switch (s) { case "": int.TryParse(s, out var x); return x; default: x = 2; return x; } }
    int E(string s) { switch (int.TryParse(s, out var x)) { default: break; } return x; }
    int F(string s) { lock (int.TryParse(s, out var x) ? s : "") { } return x; }
    object G(int[] a) => from y in a let x = y orderby x descending, y group x by x into x select x.Key;
}

// Words that are keywords only in their place.
public class PatternWords(int not, int and, int or, int when, int var, int _) { int M(object o) => o switch { not null and (1 or 2) when o is var v => 1, _ => 0 }; }
public class QueryWords(int from, int where, int select, int group, int by, int descending) { object M(int[] q) => from a in q where a > 0 orderby a descending group a by a; }
public class WordsAsNames(int from, long group, bool descending, int not, int with) { long M() => descending ? (int)group - from : not + (int)with; }
public class WordsAsLocals(int group, int on) { int M(int[] a) { var group = 1; foreach (var on in a) group += on; return group; } }

// Types and members of the same name.
public class IsType(long Foo) { bool M(object o) => o is Foo; }
public class IsOwnType(Foo Foo) { bool M(object o) => o is Foo; }
public class OnlyType(long Foo) { object M(object o) => o is Foo f || o is Foo[] || o is Foo { } ? (Foo)o : o as Foo ?? (object)new Dictionary<Foo, Foo>(); }
public class OfObject(int ToString, int Equals, int GetType, int MemberwiseClone, int Finalize) { object M() => ToString() + Equals(null) + GetType() + MemberwiseClone() + Finalize; }
public struct OfValueType(int GetHashCode, int ReferenceEquals) { bool M() => ReferenceEquals(GetHashCode(), null); }
public class Outer { long x; public class Inner(long x) : Outer { long M() => x; } public class Apart(long x) { long M() => x; } }
public class Holder { protected enum Kind { A } }
public class NestedInBase(long Kind) : Holder { object M() => Kind.A; }
public record Hiding { private int Y; public record Inside(int Y) : Hiding; }
public class TypeParameter(long T) { int M<T>() where T : System.Numerics.INumber<T> => T.Radix; }

// A call passes over a member that cannot be called.
public class Logs { protected int count; protected Action log; }
public class Called(Func<int> size, Func<int> next) { int size = size(); Func<int> next = next; int M() => size() + next(); }
public class CalledPastBase(Action count, Action log) : Logs { void M() { count(); log(); } }
