// What the compiler needs for records on the older runtimes.
#if !NET6_0_OR_GREATER
namespace System.Runtime.CompilerServices
{
    static class IsExternalInit { }
}
#endif
