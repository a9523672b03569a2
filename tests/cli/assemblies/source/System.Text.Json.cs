// Stands for a package that brings a library of .NET 10 to .NET 8. The struct has another size than in any runtime.
[assembly: System.Reflection.AssemblyVersion("10.0.0.0")]
[assembly: System.Runtime.Versioning.TargetFramework(".NETCoreApp,Version=v8.0")]

namespace System.Text.Json;

public struct JsonDocumentOptions { long a, b, c; }
