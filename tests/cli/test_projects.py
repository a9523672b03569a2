"""Folders, projects, solutions and Unity. What a project compiles shows in the names of the types that are reported."""

import os
import shutil
import unittest

from tests.cli.harness import ROOT, CliTest

NET8 = "<TargetFramework>net8.0</TargetFramework>"


def project(properties=NET8, items="", rest=""):
    return (f'<Project Sdk="Microsoft.NET.Sdk">\n<PropertyGroup>{properties}</PropertyGroup>\n'
            f"<ItemGroup>{items}</ItemGroup>\n{rest}\n</Project>")


def old_project(items, properties=""):
    return f"""<?xml version="1.0" encoding="utf-8"?>
<Project ToolsVersion="15.0" xmlns="http://schemas.microsoft.com/developer/msbuild/2003">
  <Import Project="$(MSBuildExtensionsPath)\\$(MSBuildToolsVersion)\\Microsoft.Common.props"/>
  <PropertyGroup>
    <Configuration Condition=" '$(Configuration)' == '' ">Release</Configuration>
    <Platform Condition=" '$(Platform)' == '' ">AnyCPU</Platform>
    <TargetFrameworkVersion>v4.7.2</TargetFrameworkVersion>{properties}
  </PropertyGroup>
  <PropertyGroup Condition=" '$(Configuration)|$(Platform)' == 'Release|AnyCPU' ">
    <DefineConstants>$(DefineConstants);OPTIMIZED</DefineConstants>
  </PropertyGroup>
  <ItemGroup><Reference Include="System.Core"/>{items}</ItemGroup>
  <Import Project="$(MSBuildToolsPath)\\Microsoft.CSharp.targets"/>
</Project>"""


class ProjectTest(CliTest):
    def declare(self, *paths):
        """Each file declares a struct named after it."""
        for path in paths:
            self.write(path, f"public struct {os.path.splitext(os.path.basename(path))[0]} {{ int A; }}")

    def watch(self, *symbols, path="symbols.cs"):
        """Each symbol that is defined declares a struct of its name."""
        self.write(path, "struct Any {}\n" + "".join(f"#if {name}\nstruct {name} {{}}\n#endif\n" for name in symbols))

    def names(self, *args, **options):
        return [name for name in self.layouts(*args, **options) if name != "Any"]

    def notices(self, *args, **options):
        found = self.run_json("show", *args, **options)["diagnostics"]
        return [notice["message"] for notice in found if notice["code"] in ("CL0006", "CL0007")]

    def platforms(self, *args):
        return {(entry["target"], entry["runtime"]) for entry in self.run_json("show", *args)["layouts"]}


class FolderTest(ProjectTest):
    def test_a_folder_is_its_sources_in_path_order(self):
        self.declare("src/b/Late.cs", "src/a é/Upper.CS", "src/a.b/Dotted.cs", "src/bin/X.cs", "src/b/obj/Y.cs",
                     "src/.git/Z.cs")
        self.write("src/settings.json", "not declarations")
        self.assertEqual(self.names("src/"), ["Upper", "Dotted", "Late"])

    @unittest.skipIf(os.environ.get("CLRLAYOUT_RUNNER") or os.name == "nt", "needs symbolic links")
    def test_links_are_followed_but_read_nothing_twice(self):
        self.declare("src/real/A.cs", "outside/B.cs", "C.cs")
        for link, target in [("real/loop", ".."), ("up", ".."), ("alias", "real"), ("Same.cs", "real/A.cs"),
                             ("shared", "../outside"), ("dangling.txt", "nowhere"), ("self", "self")]:
            (self.folder / "src" / link).symlink_to(target)
        self.assertEqual(self.names("src"), ["A", "B"])
        self.assertEqual(self.names("src", "src/Same.cs", "outside"), ["A", "B"])

    def test_a_file_named_twice_is_read_once(self):
        self.declare("src/A.cs")
        self.assertEqual(self.names("src", "src/A.cs", "./src/../src/A.cs", "--reference", "src"), ["A"])

    def test_loose_inputs_are_one_program(self):
        self.declare("A.cs", "more/B.cs")
        self.assertEqual(self.layouts("A.cs", "-", "more", stdin="struct C { A a; B b; }")["C"]["managed"]["size"], 8)

    def test_a_folder_with_projects_means_those_and_owns_up_to_the_rest(self):
        for name in "AB":
            self.write(f"src/{name}/{name}.csproj", project())
            self.declare(f"src/{name}/Twin.cs")
        self.declare("scripts/Stray.cs")
        self.assertEqual([entry["type"] for entry in self.run_json("show", ".", "--target", "win-x64")["layouts"]],
                         ["Twin", "Twin"])
        self.assertEqual(self.notices("."), ["left out 1 C# file that no project compiles, such as scripts/Stray.cs"])

    def test_a_folder_of_assemblies_asks_for_one(self):
        for name in ("Another.dll", "App.dll", "App.deps.json"):
            self.write(f"out/{name}", "")
        self.assertIn("Name the assembly to read, such as out/App.dll", self.run_tool("list", "out", status=2).stderr)

    def test_bad_paths(self):
        self.write("notes.txt", "")
        self.assertIn("cannot read gone.cs", self.run_tool("show", "gone.cs", status=2).stderr)
        self.assertIn("expected a .cs, .json", self.run_tool("show", "notes.txt", status=2).stderr)


class SourcesTest(ProjectTest):
    def test_default_and_explicit_items(self):
        self.declare("app/b.cs", "app/C.cs", "app/Old/D.cs", "app/obj/E.cs", "app/x/bin/F.cs", "app/.vs/G.cs",
                     "shared/H.cs", "shared/deep/I.cs", "shared/deep/Skip.cs", "Other Files/J.cs", "lists/K.cs")
        self.write("app/App.CSPROJ", project(items=r"""
            <Compile Remove="old\**"/> <Compile Include="..\shared\**\*.cs" Exclude="..\shared\**\Skip.cs"/>
            <Compile Include="..\other%20files\j.cs; C.cs"/> <Listed Include="../lists/*.cs"/>
            <Compile Include="@(Listed)"/>"""))
        self.assertEqual(self.names("app/App.CSPROJ"), ["b", "C", "F", "I", "H", "J", "K"])

    def test_the_old_style_compiles_only_what_it_lists(self):
        self.declare("Sub/A.cs", "B.cs", "Shared/C.cs")
        self.watch("OPTIMIZED", "NETFRAMEWORK", "DEBUG")
        self.write("Shared/Shared.projitems",
                   '<Project><ItemGroup><Compile Include="$(MSBuildThisFileDirectory)C.cs"/></ItemGroup></Project>')
        text = old_project(r'<Compile Include="Sub\A.cs"/><Compile Include="symbols.cs"/>')
        text = text.replace("</Project>", r'<Import Project="Shared\Shared.projitems" Label="Shared"/></Project>')
        self.write("App.csproj", text.encode("utf-16"))
        self.assertEqual(self.names("App.csproj", target="win-x64"), ["A", "OPTIMIZED", "C"])
        self.assertEqual({runtime for _, runtime in self.platforms("App.csproj")}, {"net48"})
        self.assertEqual(self.notices("App.csproj"), [])

    def test_directory_build_files_surround_the_project(self):
        self.watch("OUTER", "INNER", "OWN", "LATE", "DEBUG", "TRACE", "RELEASE", path="src/app/symbols.cs")
        define = "<PropertyGroup {}><DefineConstants>$(DefineConstants);{}</DefineConstants></PropertyGroup>".format
        self.write("Directory.Build.props", f"<Project>{define('', 'OUTER')}</Project>")
        self.write("src/Directory.Build.props", f"""<Project><Import Project="$([MSBuild]::GetPathOfFileAbove(
            'Directory.Build.props', '$(MSBuildThisFileDirectory)../'))"/>{define('', 'INNER')}</Project>""")
        late = define("Condition=\"'$(TargetFrameworkIdentifier)' == '.NETCoreApp'\"", "LATE")
        self.write("Directory.Build.targets", f"<Project>{late}</Project>")
        self.write("src/app/App.csproj", project(rest=define("", "OWN")))
        self.assertEqual(self.names("src/app"), ["OUTER", "INNER", "OWN", "LATE", "DEBUG", "TRACE"])

    def test_conditions(self):
        conditions = {
            "'$(Name)' == 'VALUE'": True, "'$(Nothing)' != ''": False, "$(Flag)": True, "!$(Flag)": False,
            "'$(Flag)' == 'on'": True, "true Or false and false": True, "(true or false) AND false": False,
            "Exists('symbols.cs')": True, "Exists('$(Nothing)')": False, "HasTrailingSlash('a\\')": True,
            "10 &gt; 9": True, "'4.10' &lt; '4.9'": True, "'4.10.0' &gt;= '4.9.0'": True,
            "$(TargetFramework.StartsWith('net8'))": True, "'$(Name.Replace('lu', ',').ToUpper())' == 'VA,E'": True,
            "$(Name.Substring(1, 2).Length) == 2": True, "$(MSBuildProjectName.Contains(`pp`))": True,
            "$([MSBuild]::IsTargetFrameworkCompatible('$(TargetFramework)', 'netstandard2.1'))": True,
            "$([MSBuild]::IsTargetFrameworkCompatible('net472', 'netstandard2.1'))": False,
            "$([MSBuild]::VersionLessThan($([MSBuild]::GetTargetFrameworkVersion($(TargetFramework))), 10.0))": True,
            "$([System.String]::IsNullOrEmpty($(Nothing)))": True, "false And $([Unknown]::Call())": False,
        }
        self.watch(*(f"C{i}" for i in range(len(conditions))), "CHOSEN")
        defines = "".join(f'<DefineConstants Condition="{condition}">$(DefineConstants);C{i}</DefineConstants>'
                          for i, condition in enumerate(conditions))
        branch = """<{0} {1}>
            <PropertyGroup><DefineConstants>$(DefineConstants){2}</DefineConstants></PropertyGroup></{0}>"""
        choice = (branch.format("When", 'Condition="false"', ";X") + branch.format("When", 'Condition="true"', ";CHO")
                  + branch.format("Otherwise", "", ";Y"))
        self.write("App.csproj", project(
            f"{NET8}<Name>value</Name><Flag>true</Flag>{defines}", rest=f"<Choose>{choice}</Choose>"
            "<PropertyGroup><DefineConstants>$(DefineConstants)SEN</DefineConstants></PropertyGroup>"))
        names = self.names("App.csproj")
        self.assertEqual({condition: f"C{i}" in names for i, condition in enumerate(conditions)}, conditions)
        self.assertIn("CHOSEN", names)
        self.assertEqual(self.notices("App.csproj"), [])

    def test_each_target_is_built_on_its_own_system(self):
        self.watch("ON_WINDOWS", "ON_LINUX")
        self.write("App.csproj", project(NET8 + """
            <DefineConstants Condition="'$(OS)' == 'Windows_NT'">ON_WINDOWS</DefineConstants>
            <DefineConstants Condition="$([MSBuild]::IsOSPlatform('Linux'))">ON_LINUX</DefineConstants>"""))
        layouts = self.run_json("show", ".", "--target", "win-x86,linux-x64,osx-arm64")["layouts"]
        self.assertEqual({entry["target"]: entry["type"] for entry in layouts if entry["type"] != "Any"},
                         {"win-x86": "ON_WINDOWS", "linux-x64": "ON_LINUX"})

    def test_a_designer_class_is_left_out_as_it_is_from_the_assembly(self):
        self.write("a.cs", """[global::System.Runtime.CompilerServices.CompilerGeneratedAttribute()] class Resources {}
            [Obsolete("CompilerGenerated")] class Own {}""")
        self.assertEqual(self.names("a.cs"), ["Own"])

    def test_usings(self):
        self.write("a.cs", "struct S { Guid A; Handle B; Vector2 C; Nested D; } class Host { public enum Nested {} }")
        items = '<Using Include="System.Int64" Alias="Handle"/><Using Include="System.Numerics"/>' \
                '<Using Include="Host"><Static>true</Static></Using>'
        self.write("App.csproj", project(NET8 + "<ImplicitUsings>enable</ImplicitUsings>", items))
        self.assertEqual(self.layouts(".")["S"]["managed"]["size"], 40)
        self.write("App.csproj", project(items=items))
        self.assertEqual(self.layouts(".", status=1)["S"]["error"]["kind"], "unresolved")


class FrameworkTest(ProjectTest):
    def test_the_runtime_and_symbols_follow_the_framework(self):
        self.watch("NET", "NET8_0", "NET472", "NET48", "NETSTANDARD2_0", "WINDOWS")
        for frameworks, options, runtime, symbols in [
            ("net472;net8.0;net6.0;net5.0", [], "net8.0", ["NET", "NET8_0"]),
            ("net462;net472;net8.0", ["--runtime", "net48"], "net48", ["NET472"]),
            ("netstandard2.0", [], "net10.0", ["NETSTANDARD2_0"]),
            ("net8.0-windows10.0.19041.0;net8.0-android", [], "net8.0", ["NET", "NET8_0", "WINDOWS"]),
            ("net6.0", ["--runtime", "net8.0"], "net8.0", ["NET", "NET8_0"]),
        ]:
            with self.subTest(frameworks):
                self.write("App.csproj", project(f"<TargetFrameworks>{frameworks}</TargetFrameworks>"))
                self.assertEqual(self.names(".", *options, target="win-x64"), symbols)
                self.assertEqual({name for _, name in self.platforms(".", *options)}, {runtime})

    def test_the_language_version_decides_what_field_means(self):
        self.write("a.cs", "struct S { int field; int Twice => field * 2; }")
        for properties, size in [(NET8, 4), (NET8 + "<LangVersion>latest</LangVersion>", 8),
                                 (NET8.replace("8", "10"), 8), ("<LangVersion>13.0</LangVersion>", 4)]:
            self.write("App.csproj", project(properties))
            self.assertEqual(self.layouts(".")["S"]["managed"]["size"], size, properties)

    def test_targets_that_the_project_rules_out(self):
        self.declare("A.cs")
        for properties, target in [
            ("<TargetFramework>net8.0-windows</TargetFramework>", "win-x86"),
            (NET8 + "<RuntimeIdentifiers>linux-musl-arm64</RuntimeIdentifiers>", "linux-arm64"),
            (NET8 + "<RuntimeIdentifier>win10</RuntimeIdentifier><PlatformTarget>ARM64</PlatformTarget>", "win-arm64"),
        ]:
            self.write("App.csproj", project(properties))
            self.assertEqual(self.platforms("."), {(target, "net8.0")})

    def test_a_library_keeps_the_symbols_of_its_own_framework(self):
        self.write("lib/a.cs", "public struct L { int A;\n#if NET8_0_OR_GREATER\nint B;\n#endif\n}")
        self.write("lib/Lib.csproj", project("<TargetFramework>net6.0</TargetFramework>"))
        self.write("app/a.cs", "struct S { L A; }")
        self.write("app/App.csproj", project(items='<ProjectReference Include="../lib/Lib.csproj"/>'))
        self.assertEqual(self.layouts("app")["S"]["managed"]["size"], 4)
        self.assertEqual(self.layouts(".")["S"]["managed"]["size"], 4)


class ReferenceTest(ProjectTest):
    def test_project_references_are_transitive_and_unreported(self):
        for name, other in ("AB", "BC", "CB"):
            reference = f'<ProjectReference Include="..\\{other}\\{other}.csproj"/>'
            self.write(f"{name}/{name}.csproj", project(items=reference))
        self.declare("B/Near.cs", "C/Far.cs")
        self.write("A/a.cs", "struct S { Near A; Far B; }")
        self.assertEqual({name: entry["managed"]["size"] for name, entry in self.layouts("A").items()}, {"S": 8})

    def test_solutions(self):
        for name in "ABC":
            self.write(f"src/{name}/{name}.csproj", project())
            self.declare(f"src/{name}/{name}.cs")
        self.write("All.sln", "\ufeff\r\nMicrosoft Visual Studio Solution File, Format Version 12.00\r\n" + "".join(
            f'Project("{{FAE04EC0}}") = "N", "{path}", "{{1}}"\r\nEndProject\r\n'
            for path in ("src", r"src\B\B.csproj", r"SRC\A\A.csproj", "F.fsproj")))
        self.write("All.slnx", '<Solution><Folder Name="/x/"><Project Path="src/C/C.csproj"/></Folder></Solution>')
        self.assertEqual(self.names("All.sln", "src/A/A.csproj"), ["B", "A"])
        self.assertEqual(self.notices("All.sln"), ["F.fsproj is not a C# project, and is left out"])
        self.assertEqual(self.names("All.slnx"), ["C"])

    def copy_assembly(self, fixture, path):
        (self.folder / path).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / "tests/cli/assemblies" / fixture, self.folder / path)

    def test_a_hint_path_and_a_folder_of_assemblies(self):
        self.copy_assembly("il/Parts.dll", "libs/Parts.DLL")
        self.write("libs/native.dll", "MZ")
        self.write("app/a.cs", "struct S { Parts.Point A; }")
        self.assertEqual(self.layouts("app", "--reference", "libs")["S"]["managed"]["size"], 8)
        hint = r'<Reference Include="Parts, Version=1.0"><HintPath>..\Libs\Parts.dll</HintPath></Reference>'
        self.write("app/App.csproj", project(items=hint))
        self.assertEqual(self.layouts("app")["S"]["managed"]["size"], 8)

    def test_a_package_gives_each_target_the_assembly_that_runs_there(self):
        self.copy_assembly("reference/Parts.dll", "cache/parts/1.0/ref/net6.0/Parts.dll")
        self.copy_assembly("il/Parts.dll", "cache/parts/1.0/lib/net6.0/Parts.dll")
        self.copy_assembly("reference/Parts.dll", "cache/parts/1.0/runtimes/osx/lib/net6.0/Parts.dll")
        self.write("app/a.cs", "struct S { Parts.Point A; }")
        self.write("app/App.csproj", project(items='<PackageReference Include="Parts" Version="1.0"/>'))
        self.write("app/obj/project.assets.json", {
            "targets": {"net6.0": {}, "net8.0": {"Parts/1.0": {
                "type": "package", "compile": {"ref/net6.0/Parts.dll": {}}, "runtime": {"lib/net6.0/Parts.dll": {}},
                "runtimeTargets": {"runtimes/osx/lib/net6.0/Parts.dll": {"assetType": "runtime", "rid": "osx"}}}}},
            "libraries": {"Parts/1.0": {"type": "package", "path": "parts/1.0"}},
            "packageFolders": {str(self.folder / "empty"): {}, str(self.folder / "cache"): {}}})
        layouts = self.run_json("show", "app", "--target", "win-x64,osx-x64", status=1)["layouts"]
        self.assertEqual({entry["target"]: entry["managed"] and entry["managed"]["size"] for entry in layouts},
                         {"win-x64": 8, "osx-x64": None})

    def test_what_is_missing_is_named_once_a_type_needs_it(self):
        self.write("App.csproj", project(items=r"""<PackageReference Include="Silk.NET" Version="2.0.0"/>
            <Reference Include="Lib"><HintPath>libs\Lib.dll</HintPath></Reference>"""))
        self.declare("A.cs")
        self.assertEqual(self.notices("."), [])
        self.write("b.cs", "struct S { Vector2D A; }")
        self.assertCountEqual(self.notices(".", status=1), [
            "packages are not restored: Silk.NET", "referenced assemblies do not exist: libs/Lib.dll"])


class DoubtTest(ProjectTest):
    def test_only_what_affects_the_inputs_is_reported(self):
        self.declare("A.cs")
        stamp = NET8 + "<Stamp>$([System.DateTime]::Now.Year)</Stamp><Late Condition='$(Stamp) > 2000'>x</Late>"
        for text, expected in [
            (project(stamp, '<None Include="$(Stamp)"/>', '<Target Name="T"><Exec Command="x"/></Target>'), None),
            (project(stamp + "<DefineConstants>$(Late)</DefineConstants>"),
             "cannot evaluate $([System.DateTime]::Now.Year), which affects DefineConstants"),
            (project(stamp, '<Compile Remove="A.cs" Condition="$(Stamp) == 1"/>'), "which affects the Compile items"),
            (project(items='<Compile Include="@(Protos->\'%(Filename).cs\')"/>'), "cannot evaluate @(Protos->"),
            (project(items='<Compile Include="$(Unset)/**/*.cs"/>'), "a search of the whole disk"),
            (project(rest='<Target Name="Gen"><ItemGroup><Compile Include="g.cs"/></ItemGroup></Target>'),
             "cannot evaluate the target Gen"),
            (project(rest='<Import Project="gone.props"/>'), "the imported file gone.props does not exist"),
            (project(items='<Compile Include="gone.cs"/>'), "the source file gone.cs does not exist"),
            (project("<TargetFramework>netcoreapp3.1</TargetFramework>"), "netcoreapp3.1 is not modelled"),
        ]:
            with self.subTest(expected):
                self.write("App.csproj", text)
                notices = self.notices(".")
                self.assertEqual([expected in notice for notice in notices], [True] if expected else [], notices)

    def test_a_generator_puts_partial_types_in_doubt(self):
        self.write("App.csproj", project(items='<PackageReference Include="CommunityToolkit.Mvvm"/>'))
        self.declare("Whole.cs")
        self.assertEqual(self.notices("."), [])
        self.write("a.cs", "partial class Model : System.EventArgs { int A; }")
        self.assertEqual(self.notices("."), [
            "source generators (CommunityToolkit.Mvvm) may add fields to the partial type 'Model'"])
        self.write("a.cs", "[AutoHandle] partial struct Handle {} struct Holder { Handle A; }")
        self.write("b.cs", "partial class SafeHeap { int Flags; }")
        self.assertEqual([name for name, entry in self.layouts(".", status=1).items() if entry["managed"]], ["Whole"])

    def test_malformed_and_oversized_files_are_refused(self):
        self.declare("A.cs")
        for name, text, message in [
            ("a.csproj", "<Project>\n  <ItemGroup>\n</Project>", "a.csproj:3:3"),
            ("a.csproj", "<Solution/>", "expected <Project>, not <Solution>"),
            ("a.csproj", project("<A>12345678</A>" + "<A>$(A)$(A)</A>" * 60), "over the limit of 64 MiB"),
            ("a.csproj", project(items='<Using Include="A"/>' + '<Using Include="@(Using)"/>' * 60), "over the limit"),
            ("a.csproj", project(f'<A Condition="{"(" * 50000}"/>'), "nested over the limit"),
            ("a.csproj", project(f'<A>{"$(A.Trim(" * 5000}{"))" * 5000}</A>'), "nested over the limit"),
            ("a.csproj", project(rest="<ImportGroup>" * 50000 + "</ImportGroup>" * 50000), "nested over the limit"),
            ("a.sln", "hello", "not a solution"),
            ("a.slnx", '<Solution><Project Path="gone.csproj"/></Solution>', "the project gone.csproj does not exist"),
        ]:
            with self.subTest(message):
                self.write(name, text)
                self.assertIn(message, self.run_tool("show", name, status=2).stderr)


class LimitTest(CliTest):
    def test_an_input_over_a_limit_ends_the_run_and_names_the_limit(self):
        self.write("unity/ProjectSettings/ProjectVersion.txt", "")
        deep_json, deep_xml, depth = "[" * 201 + "]" * 201, "<a>" * 200 + "</a>" * 200, "limit of 200"
        for i in range(201):
            self.write(f"imports/{i}.props", f'<Project><Import Project="{i + 1}.props"/></Project>')
        deep_type = {"name": "A", "type": "Nullable<" * 201 + "int" + ">" * 201}
        for name, text, path, limit in [
            ("json/a.json", deep_json, "json/a.json", depth),
            ("json/b.json", {"types": [{"name": "S", "kind": "struct", "fields": [deep_type]}]}, "json/b.json", depth),
            ("xml/a.csproj", project(rest=deep_xml), "xml", depth),
            ("props/Directory.Build.props", f"<Project>{deep_xml}</Project>", "props", depth),
            ("sln/a.slnx", f"<Solution>{deep_xml}</Solution>", "sln/a.slnx", depth),
            ("assets/obj/project.assets.json", deep_json, "assets", depth),
            ("imports/a.csproj", project(rest='<Import Project="0.props"/>'), "imports", depth),
            ("unity/Assets/A/A.asmdef", deep_json, "unity/Assets/A", depth),
            ("unity/Assets/B/B.asmref", deep_json, "unity/Assets/B", depth),
            ("condition/a.csproj", project(f'<A Condition="{"!" * 201}true"/>'), "condition", depth),
            ("doubling/a.csproj", project("<A>12345678</A>" + "<A>$(A)$(A)</A>" * 60), "doubling", "limit of 64 MiB"),
        ]:
            with self.subTest(name):
                self.write(f"{path.removesuffix('/' + name.split('/')[-1])}/a.cs", "struct S {}")
                if path in ("props", "assets"):
                    self.write(f"{path}/a.csproj", project())
                self.write(name, text)
                self.assertIn(limit, self.run_tool("check", path, status=2).stderr)
