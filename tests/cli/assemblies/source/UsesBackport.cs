extern alias Package;

[assembly: System.Runtime.Versioning.TargetFramework(".NETCoreApp,Version=v8.0")]

public struct Settings { Package::System.Text.Json.JsonDocumentOptions options; }
