// A .NET tool must start with managed code. This starts the native program that the package holds.
using System;
using System.Diagnostics;
using System.IO;
using System.Runtime.InteropServices;

// Windows on Arm runs x64 programs.
string target = OperatingSystem.IsWindows()
    ? "win-x64"
    : $"{(OperatingSystem.IsMacOS() ? "osx" : "linux")}-{RuntimeInformation.OSArchitecture.ToString().ToLowerInvariant()}";
string name = OperatingSystem.IsWindows() ? "clrlayout.exe" : "clrlayout";
string program = Path.Combine(AppContext.BaseDirectory, "native", target, "bin", name);
if (!File.Exists(program))
{
    Console.Error.WriteLine($"clrlayout: error: this package has no program for {target}; build it from source");
    return 2;
}

// A NuGet package does not keep file modes.
if (!OperatingSystem.IsWindows() && !File.GetUnixFileMode(program).HasFlag(UnixFileMode.UserExecute))
{
    File.SetUnixFileMode(program, File.GetUnixFileMode(program) | UnixFileMode.UserExecute);
}

using Process child = Process.Start(program, args);
child.WaitForExit();
return child.ExitCode;
