// Text that must be passed over without losing count of braces. Each struct ends in a field that shows that it was.
#define ON
#undef OFF
using System;
using System.Collections.Generic;
using System.Linq;

struct Strings
{
    string Plain() => "}\"\\" + '}' + '\'' + '"' + '\\' + "/*";
    string Verbatim() { return @"}""\" + @"
#if NEVER
// }"; }
    string Interpolated(int x) { return $"{{{x}}}{(x > 0 ? "}" : $"{"{"}")}{x:#0'}{(global::System.Math.PI),5:0//}"; }
    string Both(int x) { return $@"\{x}""{{" + @$"{new[] { x }[0] /* } */
        }"; }
    string Raw() { return """ "" } \""" + """"
        """ } {
        """"; }
    string RawInterpolated(int x) { return $$"""{ {{{x}}} {{"""}"""}} """; }
    ReadOnlySpan<byte> Utf8 => "}"u8;
    string Empty() { return "" + @"" + $"" + @""""; }
    int last;
}

struct Comments
{
    /* } */ byte a; // }
    /*/ int no; */ /**/ /** } **/
    void M() { /* " */ int x = 4 / 2; // '
    }
    #region it's a "region {
    int last;
    #endregion
}

class Initializers
{
    Dictionary<int, List<int>> a = new Dictionary<int, List<int>>(), b, c = new() { [1] = [2, 3] };
    bool d = 1 < 2, e = 3 > 2;
    Func<int, int, int> f = (x, y) => { return x; }, g = static delegate (int x, int y) { return y; };
    object h = from x in new int[0] orderby x, -x select x, i;
    bool j = new object() is int n and > 0, k;
    object l = Tuple.Create<int, int, int>(1, 2, 3), m = (long)Math.PI, o = 1 switch { _ => 2 };
    Func<System.Threading.Tasks.Task> p = async () => await System.Threading.Tasks.Task.Yield();
    int last;
}

#if ON && !OFF
struct Directives
#else
class Directives : Exception
#endif
{
#if OFF
    unbalanced { " '
  #if ON
    int no;
  #else
    int no;
  #endif
#elif (ON == true) != false || OFF // a comment
    byte a;
#else
    int no;
#endif
    void M()
#if NET8_0_OR_GREATER
    {
        if (true) {
#else
    { {{
#endif
        }
    }
    public
#if !NETFRAMEWORK
    long
#else
    byte
#endif
    b;
#pragma warning disable CS0169 // {
    int last;
}

struct Identifiers { int größe, 長さ, @int, \u0061b; }
