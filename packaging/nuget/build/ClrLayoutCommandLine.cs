// MSBuild compiles this task when clrlayout.Build.targets first uses it. Visual Studio's MSBuild runs on .NET Framework,
// so it keeps to C# 7.3 and .NET Standard 2.0.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text.RegularExpressions;
using Microsoft.Build.Framework;
using Microsoft.Build.Utilities;

/// <summary>Spells the arguments with which clrlayout evaluates a project as the running build did.</summary>
public sealed class ClrLayoutCommandLine : Task
{
    // A solution or an IDE fills these with XML about every project, which would not fit on a command line of cmd.
    private static readonly string[] Oversized = { "CurrentSolutionConfigurationContents", "VSIDEResolvedNonMSBuildProjectOutputs" };

    private static readonly bool IsWindows = Path.DirectorySeparatorChar == '\\';

    [Required]
    public string Program { get; set; }

    [Required]
    public string Input { get; set; }

    /// <summary>Properties to pass beside the global ones, each with the metadata Value.</summary>
    [Required]
    public ITaskItem[] Properties { get; set; }

    public string[] TargetFrameworks { get; set; } = new string[0];

    [Output]
    public string QuotedProgram { get; set; }

    [Output]
    public string Arguments { get; set; }

    public override bool Execute()
    {
        // The values are kept in MSBuild's escaped form, which is how the engine gives them and clrlayout takes them.
        var all = new SortedDictionary<string, string>(StringComparer.OrdinalIgnoreCase);
        foreach (var property in BuildEngine6.GetGlobalProperties()) all[property.Key] = property.Value;
        foreach (string name in Oversized) all.Remove(name);
        KeepOtherPlatforms(all);
        foreach (ITaskItem item in Properties)
        {
            string value = item.GetMetadata("Value");
            if (value != "") all[item.ItemSpec] = value.Replace("%", "%25");
        }

        QuotedProgram = Quote(Program);
        // A backslash before the closing quote would escape it on Windows.
        Arguments = Quote(Input.Replace('\\', '/'))
            + string.Concat(all.Select(property => " --property " + Quote(property.Key + "=" + Escape(property.Value))));
        return true;
    }

    // A baseline and expectations speak of all of a project's runtimes and targets, and these three properties would
    // rule most of them out. Their ClrLayout counterparts hold only for the runtime or targets that they stand for.
    private void KeepOtherPlatforms(IDictionary<string, string> all)
    {
        all.Remove("Platform");
        if (all.TryGetValue("RuntimeIdentifier", out string identifier)) all["ClrLayoutRuntimeIdentifier"] = identifier;
        all.Remove("RuntimeIdentifier");
        if (all.TryGetValue("TargetFramework", out string framework) && TargetFrameworks.Contains(framework, StringComparer.OrdinalIgnoreCase))
        {
            all.Remove("TargetFramework");
        }
    }

    // Turns into %XX what no quoting protects: from cmd, from the parser of Windows command lines, or from --property,
    // which reads "A=1;B=2" as two properties.
    private static string Escape(string value)
    {
        return Regex.Replace(value, @"[\x00-\x1F""\\!=]", match => "%" + ((int)match.Value[0]).ToString("X2"));
    }

    // Exec writes its command to a batch file or an sh script.
    private static string Quote(string argument)
    {
        return IsWindows ? "\"" + argument.Replace("%", "%%") + "\"" : "'" + argument.Replace("'", "'\"'\"'") + "'";
    }
}
