// The source of Friendly.dll: csc -target:library -deterministic -out:Friendly.dll friendly.cs, against .NET 10.
[assembly: System.Runtime.CompilerServices.InternalsVisibleTo("App")]

namespace L;

struct Guid { byte b; }
public class B { internal int x; }
