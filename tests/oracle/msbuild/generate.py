"""Makes random projects: an application, its libraries, the files that they import, and a solution.

Nearly every element adds a symbol or a file of its own, so the compiler's input shows how each was evaluated.
"""

import random
from dataclasses import dataclass, field
from xml.sax.saxutils import escape, quoteattr

_SOURCES = (
    "a.cs", "B.cs", ".dot.cs", "Upper.CS", "x.g.cs", "with space.cs", "Sub/c.cs", "Sub/Deep/d.cs", "Sub/bin/e.cs",
    ".hidden/f.cs", "bin/g.cs", "out/h.cs", "obj/i.cs", "wwwroot/j.cs", "node_modules/k.cs", "artifacts/l.cs",
)  # fmt: skip
_PATTERNS = (
    "Sub/**", "Sub\\**\\*.cs", "**/*.g.cs", "Sub/*.cs", "*.cs", "a.cs", "./B.cs", "**/Deep/**", "?.cs",
    "Sub/Deep/../c.cs", "with%20space.cs", "out/**", "$(MSBuildProjectDirectory)/Sub/c.cs", "a.cs; B.cs", "**/d*",
    "Sub/**/", "sub/*.cs", "b.cs",
)  # fmt: skip
_INCLUDES = (
    "../shared/**/*.cs", "..\\shared\\*.cs", "../shared/s.cs", "$(MSBuildProjectDirectory)/../shared/More/t.cs",
    ".hidden/*.cs", "@(Extra)", "@(Extra->'%(FullPath)')", "@(Name->'../shared/%(Identity).cs')", "bin/**/*.cs",
    "@(Extra->WithMetadataValue('Kind', 'one'))", "@(Extra->'%(RootDir)%(Directory)%(Filename)%(Extension)')",
)  # fmt: skip
_FRAMEWORKS = (
    "net10.0", "net9.0", "net8.0", "net6.0", "net10.0-windows", "net8.0-windows", "net8.0-windows10.0.19041.0",
    "netstandard2.0", "netstandard2.1", "net48", "net472", "net462", "netcoreapp3.1",
)  # fmt: skip
_VALUES = (
    "true", "false", "True", "on", "!no", "1", "10", "0x10", "-1", "1.5", "1.10", "1.2.3", "1.2", "abc", "ABC", "a;b",
    "a%3Bb", "a.b-c", " abc ", "", "Debug", "x64", "sub/", "$(P0)", "$(P1)x", "$(Configuration)", "$(TargetFramework)",
)  # fmt: skip
# Each of these is compared with one of its likely values.
_PROPERTIES = {
    "Configuration": ("Debug", "Release", "", "Staging"),
    "Platform": ("AnyCPU", "", "x86"),
    "TargetFramework": ("", "net10.0", "net8.0", "netstandard2.0"),
    "TargetFrameworkIdentifier": ("", ".NETCoreApp", ".NETFramework"),
    "TargetFrameworkVersion": ("", "v10.0", "v4.7.2"),
    "TargetPlatformIdentifier": ("", "Windows"),
    "Optimize": ("", "true", "false"),
    "DebugType": ("", "portable"),
    "OutputType": ("", "Library", "Exe"),
    "PlatformTarget": ("", "x86", "AnyCPU"),
    "LangVersion": ("", "14.0", "7.3"),
    "SolutionName": ("", "All", "*Undefined*"),
    "AssemblyName": ("", "App"),
    "TargetExt": ("", ".dll"),
    "EnableDefaultItems": ("", "true"),
    "AllowUnsafeBlocks": ("", "false"),
    "Version": ("", "1.0.0"),
    "OS": ("Unix", "Windows_NT"),
    "Given": ("", "yes"),
}
_TESTS = (
    "Exists('a.cs')", "Exists('A.cs')", "Exists('a.cs;Sub')", "Exists('a.cs;gone')", "Exists('*.cs')",
    "Exists('$(P0)')",
    "Exists('$(MSBuildThisFileDirectory)shared')", "HasTrailingSlash('$(P1)')", "$([MSBuild]::IsOSPlatform('Linux'))",
    "$([MSBuild]::IsOsUnixLike())", "$(DefineConstants.Contains('TRACE'))", "$(TargetFramework.StartsWith('net4'))",
    "$(TargetFramework.EndsWith('-WINDOWS', StringComparison.OrdinalIgnoreCase))",
    "$([System.String]::IsNullOrEmpty('$(P2)'))",
    "$([MSBuild]::IsTargetFrameworkCompatible('$(TargetFramework)', 'net8.0'))",
    "$([MSBuild]::IsTargetFrameworkCompatible('$(TargetFramework)', 'netstandard2.1'))",
    "$([MSBuild]::VersionGreaterThanOrEquals($([MSBuild]::GetTargetFrameworkVersion('$(TargetFramework)')), '8'))",
    "$([System.Text.RegularExpressions.Regex]::IsMatch('$(TargetFramework)', '^net\\d+\\.\\d'))",
)  # fmt: skip
_NUMBERS = ("1", "2", "-3", "0x2", "1.10", "1.9", "1.2", "1.2.0", "2.0.1", "01", "1.0", "$(P0.Length)")
_TEXTS = (
    "$(P0.Length)", "$(P1.ToUpper().Trim())", "$(P2.Replace('.', '_').Replace(';', 'S'))", "$(P0.Split(';')[0])",
    "$(P1.Split('.').Length)", "$(P2.IndexOf('b').ToString().Replace('-', 'M'))", "$(P0.PadLeft(4, '0'))",
    "$(P1.TrimStart('a'))", "$([MSBuild]::Add($(P0.Length), 2))", "$([MSBuild]::ValueOrDefault('$(P2)', 'none'))",
    "$(MSBuildThisFileName.Substring(1, 1))", "$(MSBuildProjectName.Insert(1, 'X').Remove(0, 1))", "$(P0)", "$(P1)",
    "$([MSBuild]::GetTargetFrameworkIdentifier('$(TargetFramework)').TrimStart('.'))",
    "$([MSBuild]::GetTargetFrameworkVersion('$(TargetFramework)', 3).Replace('.', '_'))",
    "$([MSBuild]::GetTargetPlatformVersion('$(TargetFramework)').Replace('.', '_'))",
    "$([MSBuild]::GetTargetPlatformIdentifier('$(TargetFramework)'))", "$([System.Version]::Parse('4.7.2').Minor)",
    "$([System.Text.RegularExpressions.Regex]::Replace('$(TargetFramework)', '[^a-z0-9]+', '_'))",
    "$([System.Text.RegularExpressions.Regex]::Match('$(TargetFramework)', '(\\d+)\\.(\\d+)').Groups[1].Value)",
    "$([System.IO.Path]::GetFileNameWithoutExtension('$(MSBuildThisFileFullPath)').Replace('.', ''))",
    "$([System.IO.Path]::GetFileName($([System.IO.Path]::GetDirectoryName('$(MSBuildProjectFullPath)'))))",
    "$([System.String]::Concat('$(P0)', 'z'))", "$(Configuration)_$(Platform)", "$([MSBuild]::Unescape('$(P2)'))",
)  # fmt: skip
_ITEM_TESTS = ("'@(Extra)' == ''", "@(Name->Count()) > 0", "'@(Extra->AnyHaveMetadataValue('Kind', 'one'))' == 'true'")
# clrlayout cannot know these, and has to allow for either answer.
_UNKNOWN_TESTS = (
    "$([System.DateTime]::Now.Year) > 2000", "$([System.DateTime]::Now.Year) < 2000", "'$(HOME)' != ''",
    "'$(NETCoreSdkVersion)' == ''", "'$(WarningLevel)' == '10'",
)  # fmt: skip
_SETTINGS = (
    "<OutputPath>out</OutputPath>", "<BaseOutputPath>out\\</BaseOutputPath>", "<PublishDir>Sub/Deep/</PublishDir>",
    "<DefaultItemExcludes>$(DefaultItemExcludes);Sub/*.cs</DefaultItemExcludes>", "<Optimize>true</Optimize>",
    "<DisableDiagnosticTracing>true</DisableDiagnosticTracing>",
    "<EnableDefaultCompileItems>False</EnableDefaultCompileItems>",
    "<DisableImplicitConfigurationDefines>true</DisableImplicitConfigurationDefines>",
    "<DefineConstants>ONLY</DefineConstants>",
    "<DisableImplicitFrameworkDefines>true</DisableImplicitFrameworkDefines>",
    "<DefineConstants>$(DefineConstants.Replace('TRACE', 'TRACK'))</DefineConstants>",
)  # fmt: skip
_METADATA = (
    'AdditionalProperties="Given=yes"', 'SetConfiguration="Configuration=Release"', 'ReferenceOutputAssembly="false"',
    'GlobalPropertiesToRemove="Given"', 'AdditionalProperties="Configuration=Staging;P0=passed"',
    'SetPlatform="Platform=x86"',
)  # fmt: skip


@dataclass
class Case:
    files: dict[str, str] = field(default_factory=dict)
    # Each is a project or solution, and its global properties.
    runs: list[tuple[str, dict[str, str]]] = field(default_factory=list)
    # It holds something that cannot be evaluated without running it.
    has_unknowns: bool = False


class _Generator:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.case = Case(has_unknowns=self.random.random() < 0.25)
        self.symbols = 0
        self.has_solution = self.chance(0.35)

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def condition(self, for_item: bool = False, depth: int = 0) -> str:
        pick = self.random.choice
        kind = self.random.randrange(10 if depth < 2 else 8)
        if self.case.has_unknowns and self.chance(0.1):
            return pick(_UNKNOWN_TESTS)
        if for_item and self.chance(0.2):
            return pick(_ITEM_TESTS)
        if kind < 3:
            name = pick(list(_PROPERTIES))
            return f"'$({name})' {pick(('==', '!='))} '{pick(_PROPERTIES[name])}'"
        if kind < 5:
            return pick(_TESTS)
        if kind < 7:
            return f"'$(P{self.random.randrange(3)})' {pick(('==', '!='))} '{pick(_VALUES)}'"
        if kind < 8:
            return f"'{pick(_NUMBERS)}' {pick(('<', '>', '<=', '>=', '=='))} '{pick(_NUMBERS)}'"
        if kind < 9:
            return f"!({self.condition(for_item, depth + 1)})"
        return f"{self.condition(for_item, depth + 1)} {pick(('And', 'or'))} {self.condition(for_item, depth + 1)}"

    def maybe(self, probability: float, for_item: bool = False) -> str:
        return f" Condition={quoteattr(self.condition(for_item))}" if self.chance(probability) else ""

    def define(self, probability: float = 0.8) -> str:
        self.symbols += 1
        symbol = f"S{self.symbols}" + ("_" + self.random.choice(_TEXTS) if self.chance(0.35) else "")
        form = self.random.choice(
            ("$(DefineConstants);{}",) * 6 + ("{};$(DefineConstants)", "\n $(DefineConstants);\n {}\n")
        )
        return f"<DefineConstants{self.maybe(probability)}>{escape(form.format(symbol))}</DefineConstants>"

    def property_group(self) -> str:
        parts = []
        for _ in range(self.random.randint(1, 4)):
            name = f"P{self.random.randrange(3)}"
            value = f"<{name}{self.maybe(0.3)}>{self.random.choice(_VALUES)}</{name}>"
            parts.append(self.random.choices((self.define(), value, self.random.choice(_SETTINGS)), (12, 7, 1))[0])
        return f"<PropertyGroup{self.maybe(0.2)}>{''.join(parts)}</PropertyGroup>"

    def item(self, in_target: bool = False) -> str:
        pick = self.random.choice
        exclude = ""
        if self.chance(0.3):
            exclude = f" Exclude={quoteattr(pick(('../shared/More/**', '**/s.cs', '../**/t.cs')))}"
        forms = (
            f"Compile Remove={quoteattr(pick(_PATTERNS + ('@(Extra)',)))}",
            f"Compile Include={quoteattr(pick(_INCLUDES))}{exclude}",
            f"Extra Include={quoteattr(pick(('../shared/*.cs', 'Sub/**/*.cs')))} "
            f"Kind={quoteattr(pick(('one', 'two')))}",
            'Name Include="s"',
        )
        return f"<{pick(forms)}{self.maybe(0.4, not in_target)}/>"

    def body(self, size: int) -> str:
        parts = []
        for _ in range(size):
            kind = self.random.randrange(10)
            if kind < 5:
                parts.append(self.property_group())
            elif kind < 8:
                parts.append(f"<ItemGroup{self.maybe(0.2, True)}>{self.item()}{self.item()}</ItemGroup>")
            elif kind < 9:
                branches = "".join(f"<When{self.maybe(1)}>{self.property_group()}</When>" for _ in range(2))
                parts.append(f"<Choose>{branches}<Otherwise>{self.property_group()}</Otherwise></Choose>")
            elif self.case.has_unknowns:
                self.symbols += 1
                start = f'<Target Name="T{self.symbols}" BeforeTargets="{self.random.choice(("CoreCompile", "Pack"))}">'
                symbol = f"<PropertyGroup>{self.define(0.2)}</PropertyGroup>"
                parts.append(f"{start}{symbol}<ItemGroup>{self.item(True)}</ItemGroup></Target>")
        return "\n".join(parts)

    def project(self, name: str, frameworks: list[str], references: list[str], extra: str = "") -> None:
        for source in self.random.sample(_SOURCES, 7) + ["a.cs", "Sub/c.cs"]:
            self.case.files[f"{name}/{source}"] = ""
        tag = "TargetFrameworks" if len(frameworks) > 1 else "TargetFramework"
        sdk = "Microsoft.NET.Sdk.Web" if frameworks == ["net10.0"] and self.chance(0.4) else "Microsoft.NET.Sdk"
        items = "".join(
            f'<ProjectReference Include="../{other}/{other}.csproj"{self.maybe(0.2)} '
            f"{self.random.choice(_METADATA) if self.chance(0.3) else ''}/>"
            for other in references
        )
        imported = f'<Import Project="..\\shared\\*.props"{self.maybe(0.3)}/>' if self.chance(0.4) else ""
        self.case.files[f"{name}/{name}.csproj"] = (
            f'<Project Sdk="{sdk}">\n<PropertyGroup><{tag}>{";".join(frameworks)}</{tag}>{extra}</PropertyGroup>\n'
            f"{self.body(3)}{imported}<ItemGroup>{items}</ItemGroup></Project>"
        )

    def library(self, name: str, references: list[str]) -> None:
        frameworks = self.random.sample(_FRAMEWORKS, self.random.randrange(3))
        extra = self.random.choice(
            ("", "<RuntimeIdentifiers>linux-x64</RuntimeIdentifiers>", "<Platforms>AnyCPU;x86</Platforms>")
        )
        # A project that is named, or that a solution lists, gets each target's identifier if it asks for one.
        if self.chance(0.5) and not self.has_solution:
            extra += "<DefineConstants Condition=\"'$(RuntimeIdentifier)' != ''\">"
            extra += "$(DefineConstants);RID</DefineConstants>"
        self.project(name, list(dict.fromkeys([*frameworks, "netstandard2.0"])), references, extra)

    def solution(self, names: list[str]) -> str:
        pairs = [(each, platform) for each in ("Debug", "Release") for platform in ("Any CPU", "x86")]
        mapped = {
            name: [
                (pair, (self.random.choice((pair[0], pair[0], "Release", "Staging")),
                        self.random.choice((pair[1], "Any CPU"))))
                for pair in pairs
            ]
            for name in names
        }
        if self.chance(0.5):
            text = '<Solution><Configurations><Platform Name="Any CPU"/><Platform Name="x86"/></Configurations>'
            for name in names:
                text += f'<Project Path="{name}/{name}.csproj">'
                for pair, (configuration, platform) in self.random.sample(mapped[name], 2):
                    wanted = f'{pair[0]}|{self.random.choice(("*", pair[1]))}'
                    text += f'<BuildType Solution="{wanted}" Project="{configuration}"/>'
                    wanted = f'{self.random.choice(("*", pair[0]))}|{pair[1]}'
                    text += f'<Platform Solution="{wanted}" Project="{platform}"/>'
                text += "</Project>"
            self.case.files["All.slnx"] = text + "</Solution>"
            return "All.slnx"
        ids = {name: f"{{0000000{index}-0000-0000-0000-00000000000A}}" for index, name in enumerate(names)}
        lines = ["Microsoft Visual Studio Solution File, Format Version 12.00"]
        for name in names:
            kind = "{9A19103F-16F7-4668-BE54-9A1E7A4F7556}"
            lines += [f'Project("{kind}") = "{name}", "{name}\\{name}.csproj", "{ids[name]}"', "EndProject"]
        lines += ["Global", "GlobalSection(SolutionConfigurationPlatforms) = preSolution"]
        lines += [f"{'|'.join(pair)} = {'|'.join(pair)}" for pair in pairs]
        lines += ["EndGlobalSection", "GlobalSection(ProjectConfigurationPlatforms) = postSolution"]
        for name in names:
            for pair, own in mapped[name]:
                lines += [f"{ids[name]}.{'|'.join(pair)}.{key} = {'|'.join(own)}" for key in ("ActiveCfg", "Build.0")]
        self.case.files["All.sln"] = "\r\n".join([*lines, "EndGlobalSection", "EndGlobal", ""])
        return "All.sln"

    def generate(self) -> Case:
        files = self.case.files
        files.update(
            {"shared/s.cs": "", "shared/More/t.cs": "", "shared/common.props": f"<Project>{self.body(2)}</Project>"}
        )
        artifacts = "<PropertyGroup><UseArtifactsOutput>true</UseArtifactsOutput></PropertyGroup>" * self.chance(0.1)
        for name, start in (("Directory.Build.props", artifacts), ("Directory.Build.targets", "")):
            if self.chance(0.7):
                files[name] = f"<Project>{start}{self.body(2)}</Project>"
        libraries = ["Lib", "Core"][: self.random.randrange(3)]
        for index, name in enumerate(libraries):
            self.library(name, libraries[index + 1:] if self.chance(0.5) else [])
        own = self.random.choice(
            ("", "", "<OutputType>Exe</OutputType>", "<RuntimeIdentifier>linux-x64</RuntimeIdentifier>")
        )
        self.project("App", self.random.sample(_FRAMEWORKS, self.random.choice((1, 1, 2))), libraries, own)

        choices = [("Configuration", "Release"), ("Given", "yes"), ("Platform", "x86"), ("P1", "1.2")]
        properties = dict(self.random.sample(choices, self.random.randrange(3)))
        if self.has_solution:
            self.case.runs.append((self.solution(["App", *libraries[: self.random.randint(1, 2)]]), properties))
            return self.case
        rarer = [("RuntimeIdentifier", "linux-x64"), ("DefineConstants", "X%3BY"), ("Configuration", "my-own.1")]
        self.case.runs.append(("App/App.csproj", properties | dict(self.random.sample(rarer, self.chance(0.4)))))
        return self.case


def generate(seed: int) -> Case:
    return _Generator(seed).generate()
