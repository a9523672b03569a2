// Sample.dll is compiled against the version that declares the type, and runs with the one that forwards it.
#if FORWARDS
[assembly: System.Runtime.CompilerServices.TypeForwardedTo(typeof(Parts.Moved))]
#else
namespace Parts { public struct Moved { } }
#endif
