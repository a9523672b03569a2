// A parameter of a primary constructor gets a field only if a member's body uses it.
using System;
using System.Collections.Generic;
using System.Linq;

namespace Captures;

public class Thing { public int x; public Thing next; public static int Take(int x) => x; public void Deconstruct(out int a, out int b) => a = b = 0; }
public class Base(int seed) { protected int inherited; private int secret; }
public enum Color { Red }
public class Tool { public static int Shared; public int Own; }

public struct Order(byte a, long unused, short c) { int written; int M() => c + a; }
public class Initializers(int x, int y, int z) : Base(z) { int f = x; Func<int> g = () => y; int P { get; } = x; }
public class NameOf(int x, int y) { string M() => nameof(x) + $"{nameof(x)} x {y:x}"; }
public class Hidden(int x, int inherited, int secret) : Base(0) { int x; int M() => x + inherited + secret; }
public class Parameter(int x) { int M(int x) => x; int this[int x] => x; }
public class Local(int x) { int M() { int x = 1; return x; } int N() { int a = 1, x = 2; return a + x; } }
public class InnerBlock(int x) { int M() { { int x = 1; } return x; } }
public class Loop(int x) { void M() { for (int x = 0; x < 1; x++) Thing.Take(x); foreach (var x in new int[0]) { Thing.Take(x); } } }
public class AfterLoop(int x) { int M() { for (int x = 0; x < 1; x++) if (x > 0) { } else Thing.Take(x); return x; } }
public class LoopStep(int x) { void M() { for (int i = 0; i < 1; i++, x = 2) { } } }
public class Lambda(int x) { object M() => new int[0].Select(x => x + 1).Select((x, i) => x).Select((int x) => { return x; }); }
public class AfterLambda(int x) { object M() => new int[0].Aggregate(0, (a, x) => x, x => x) + x; }
public class InLambda(int x) { Func<int> M() => () => x; }
public class LocalFunction(int x) { int M() { int F(int x) { return x; } int G(int x) => x; return F(1) + G(1); } }
public class MemberAccess(int x) { int? M(Thing t) => t.x + t?.x + Thing.Take(x: 1) + new Thing { x = 1 }.x + (x: 1, y: 2).y; }
public class InitializerValue(int x) { object M() => new Thing { x = x }; }
public class Anonymous(int x, int y) { object M() => new { x = 1, y }; }
public class Assigned(int x) { void M() { x = 1; } }
public class Patterns(int x)
{
    bool A(object o) => o is int x && x > 0;
    bool B(Thing t) => t is { x: 1, next.x: 2 } || t is { } x && x != null;
    bool C(int[] t) => t is [_, var x] && x > 0;
    int D(object o) => o switch { int x when x > 0 => x, Thing { x: 1 } x => x.x, _ => 0 };
    int E(object o) { if (!(o is int x)) return 0; return x; }
    int F(string s) { int.TryParse(s, out var x); return x; }
    int G(Thing t) { var (x, _) = t; return x; }
    int H(Thing t) { (int x, int y) = t; return x; }
    int I() { List<int> x = []; return x.Count; }
    int J() { int? x = null; return x ?? 0; }
    int K() { (int, int) x = (1, 2); return x.Item1; }
    int L() { try { return 0; } catch (Exception x) when (x != null) { return x.HResult; } }
    unsafe int N(int[] a) { fixed (int* x = a) return *x; }
    object O(int[] a) => from x in a where x > 0 orderby x, x descending select x;
    int P(object o) { switch (o) { case int x: return x; } return 0; }
}
public class OtherArm(int x) { int M(object o) => o switch { int x => x, _ => x }; }
public class WhenClause(bool x) { int M(object o) => o switch { int when x => 1, _ => 0 }; }
public class Conditional(int x) { int M(bool b) => b ? x : 0; }
public class Product(int x) { int M(int a) { return a * x; } }
public class Comparison(int x) { bool M(int a) => a > x; }
public class Cast(int x) { long M() => (long)x; }
public class AfterIf(int x) { void M(bool b) { if (b) x = 1; } }
public class AfterBlock(int x) { void M(bool b) { if (b) { } x++; } }
public class RangeEnd(int x) { Range M() => 1..x; }
public class TupleItemName(int x) { int M() { (int x, int y) p = (1, 2); return x; } }
public class Setter(int value) { int P { set => Thing.Take(value); } event Action E { add { value(); } remove { } } }
public class Getter(int value) { int P { get => value; set { } } }
public class AccessorWords(int get, int set) { int P { get => 0; set { } } }
public class Verbatim(int @class, int y) { string M() => $@"{@class}" + $$"""{y} {{1}}"""; }
public class RawHole(int y) { string M() => $$"""{{y}}"""; }
public class Query(int x, int[] y) { object M() => from a in y select a + x; }
public class SameAsType(Color Color, Tool Tool) { int M() => (int)Color.Red + Tool.Shared; Tool N() { Tool t = new Tool(); return t; } }
public class SameAsTypeUsed(Tool Tool) { int M() => Tool.Own; }
public class Label(int x) { void M() { goto x; x: return; } }
public class NestedType(int x) { class Inner { int x; int M() => x; } }
public partial class Split(byte a, byte b) { byte own; }
public partial class Split { int M() => b; }
public class Finalizer(int x) { ~Finalizer() { Thing.Take(x); } }
public class GenericCast(object x) { object M() { return (Dictionary<int, int>)x; } }
public class AfterGenericCall(int x) { void M() { if (Tuple.Create<int, int>(1, 2) != null) x = 1; } }
public unsafe class Indirection(int* x) { void M() { *x = 1; } }
public class ProductInInitializer(int x) { int[] M(int a) { return new[] { a * x }; } }
public class ProductInCondition(int x) { void M(int a) { while (a * x > 0) { } for (; a * x > 0;) { } } }
public unsafe class PointerLocal(int x) { void M() { Guid* x; x = null; } void N() { Guid** x = null; x++; } }
public class Shifts(int x) { int M(int a, int b) => a << b >> x; }
public class QuerySource(int[] x) { object M() => from x in x select x; }
