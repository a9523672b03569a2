"""What MSBuild is told and what it sets by itself. The expected symbols are those that `dotnet build` defines."""

from tests.cli.test_projects import NET8, ProjectTest, old_project, project

POINTER = "public struct S { byte A;\n#if X64\nlong B;\n#elif X86\nint B;\n#endif\n}"


def define(symbol, condition="true"):
    return (f'<PropertyGroup Condition="{condition}">'
            f"<DefineConstants>$(DefineConstants);{symbol}</DefineConstants></PropertyGroup>")


BY_PLATFORM = define("X86", "'$(Platform)' == 'x86'") + define("X64", "'$(Platform)' == 'x64'")


class SizesTest(ProjectTest):
    def sizes(self, path, targets="win-x86,win-x64"):
        return [entry["managed"]["size"] for entry in self.run_json("show", path, "--target", targets)["layouts"]]

    def codes(self, *args):
        return [notice["code"] for notice in self.run_json("show", *args)["diagnostics"]]


class PlatformTest(SizesTest):
    def setUp(self):
        super().setUp()
        self.write("lib/a.cs", POINTER)

    def test_each_target_has_the_platform_of_its_architecture(self):
        self.write("lib/Lib.csproj", project(NET8 + "<Platforms>x86;x64</Platforms>", rest=BY_PLATFORM))
        self.assertEqual(self.sizes("lib", "win-x86,win-x64,linux-x64"), [8, 16, 16])
        self.assertEqual(self.codes("lib", "--target", "win-x86,win-x64"), [])
        self.assertEqual(self.codes("lib", "--target", "win-arm64"), ["CL0005"])

    def test_the_old_style_shows_its_platforms_in_conditions(self):
        groups = "".join(f"""<PropertyGroup Condition="'$(Configuration)|$(Platform)' == 'Release|{name}'">
            <DefineConstants>{name.upper()}</DefineConstants><PlatformTarget>{name}</PlatformTarget></PropertyGroup>"""
                         for name in ("x86", "x64"))
        text = old_project('<Compile Include="a.cs"/>').replace("<ItemGroup>", groups + "<ItemGroup>")
        self.write("lib/Lib.csproj", text)
        self.assertEqual(self.sizes("lib", "win-x86,win-x64,win-arm64"), [8, 16, 1])
        self.assertEqual(self.codes("lib", "--target", "win-arm64"), [])
        self.write("lib/Lib.csproj", text.replace("AnyCPU", "x86"))
        self.assertEqual(self.sizes("lib"), [8, 16])
        self.assertEqual(self.codes("lib", "--target", "win-arm64"), ["CL0005"])

    def test_targets_without_a_platform_are_left_out(self):
        for only in ("<Platforms>x86</Platforms>", "<Platform>x86</Platform>"):
            self.write("lib/Lib.csproj", project(NET8 + only, rest=define("X86", "'$(Platform)' == 'x86'")))
            self.assertEqual(self.platforms("lib"), {("win-x86", "net8.0")})

    def test_platforms_of_other_names_leave_their_symbols_unknown(self):
        self.write("lib/Lib.csproj", project(NET8 + "<Platforms>Wide;Narrow</Platforms>",
                                             rest=define("X64;X86", "'$(Platform)' == 'Wide'")))
        self.assertEqual(self.codes("lib"), ["CL0005"])

    def test_a_condition_on_the_runtime_identifier(self):
        self.write("lib/Lib.csproj", project(rest=define("X86", "'$(RuntimeIdentifier)' == 'win10-x86'")
                                             + define("X64", "$(RuntimeIdentifier.EndsWith('-x64'))")))
        self.assertEqual(self.sizes("lib", "win-x86,osx-x64,linux-arm"), [8, 16, 1])
        self.assertEqual(self.codes("lib", "--target", "all"), [])

    def test_an_indirect_reference_follows_the_platform(self):
        for name, field in (("x86", "int"), ("x64", "long")):
            self.write(f"{name}/{name}.csproj", project())
            self.write(f"{name}/a.cs", f"public struct Word {{ {field} A; }}")
        self.write("lib/Lib.csproj", project(NET8 + "<Platforms>x86;x64</Platforms>",
                                             '<ProjectReference Include="../$(Platform)/$(Platform).csproj"/>'))
        self.write("app/App.csproj", project(items='<ProjectReference Include="../lib/Lib.csproj"/>'))
        self.write("app/a.cs", "struct Holder { Word A; }")
        self.assertEqual(self.sizes("app"), [4, 8])
        self.assertEqual(self.notices("app", "--target", "win-x86,win-x64"), [])

    def test_a_symbol_is_off_on_purpose_only_if_the_project_decides_that(self):
        for condition, codes in [("'$(Configuration)' == 'Release'", []), ("'$(TargetFramework)' == 'net472'", []),
                                 ("'$(Own)' == 'true'", []), ("'$(Outside)' == 'true'", ["CL0005"]),
                                 ("'$(PlatformTarget)' == 'x64'", ["CL0005"]), ("Exists('gone')", ["CL0005"])]:
            self.write("lib/Lib.csproj", project(NET8 + "<Own>false</Own>", rest=define("X64;X86", condition)))
            self.assertEqual(self.codes("lib"), codes, condition)


class PropertyTest(SizesTest):
    def setUp(self):
        super().setUp()
        self.watch("A", "B", "DEBUG", "RELEASE")
        self.write("App.csproj", project())

    def test_the_configuration_is_defined_after_directory_build_targets(self):
        self.write("Directory.Build.targets",
                   "<Project><PropertyGroup><DefineConstants>A</DefineConstants></PropertyGroup></Project>")
        self.assertEqual(self.names("."), ["A", "DEBUG"])

    def test_what_the_sdk_sets_before_the_project_and_after_it(self):
        early = "$(Optimize)|$(DebugSymbols)|$(DebugType)|$(MSBuildRuntimeType)|$(ProjectName)|$(LangVersion)"
        self.write("App.csproj", project(rest=define("A", f"'{early}' == 'false|true|portable|Core||'")))
        late = "'$(ProjectName)|$(TargetName)|$(LangVersion)' == 'App|App|12.0' And Exists('$(ProjectDir)symbols.cs')"
        self.write("Directory.Build.targets", f"<Project>{define('B', late)}</Project>")
        self.assertEqual(self.names("."), ["A", "B", "DEBUG"])

    def test_what_is_installed_is_in_doubt(self):
        for name in ("NETCoreSdkVersion", "NETCoreSdkRuntimeIdentifier", "VisualStudioVersion"):
            self.write("App.csproj", project(rest=define("A", f"'$({name})' != ''")))
            self.assertEqual(self.notices("."), [f"cannot evaluate $({name}), which affects DefineConstants"])
        self.write("App.csproj", project(
            NET8 + "<RuntimeIdentifier>$(NETCoreSdkRuntimeIdentifier)</RuntimeIdentifier>",
            rest=r'<Import Project="$(MSBuildExtensionsPath32)\v$(VisualStudioVersion)\Web.targets"/>'))
        self.assertEqual(self.notices("."), [])

    def test_the_user_file(self):
        self.write("App.csproj.user", f"<Project>{define('A')}</Project>")
        self.assertEqual(self.names("."), ["A", "DEBUG"])

    def test_directory_build_rsp_overrides_the_project(self):
        self.write("App.csproj", project(NET8 + "<Mode>0</Mode>", rest=define("A", "'$(Mode)' == '1 2'")))
        self.write("Directory.Build.rsp", '# -p:Mode=3\n-m /p:Mode="1 2",Other=1\n--property:Configuration=Release\n')
        self.assertEqual(self.names("."), ["A", "RELEASE"])

    def test_the_response_file_of_the_compiler(self):
        self.write("App.csproj", project(NET8 + "<CompilerResponseFile>x.rsp</CompilerResponseFile>"))
        self.assertIn("x.rsp does not exist", self.notices(".")[0])
        self.write("x.rsp", "-nowarn:1 -define:A;B\n@more.rsp")
        self.assertEqual(self.names("."), ["A", "B", "DEBUG"])
        self.assertEqual(self.notices("."), ["cannot evaluate @more.rsp, which affects the compilation"])

    def test_items_in_define_constants(self):
        self.write("App.csproj", project(items='<Feature Include="A;B"/>', rest=define("@(Feature)")))
        self.assertEqual(self.names("."), ["A", "B", "DEBUG"])
        self.write("App.csproj", project(rest=define("@(Feature->'HAS_%(Identity)')")))
        self.assertIn("which affects DefineConstants", self.notices(".")[0])


class ReferencePropertyTest(SizesTest):
    def refer(self, name, other, metadata=""):
        reference = f'<ProjectReference Include="../{other}/{other}.csproj" {metadata}/>'
        self.write(f"{name}/{name}.csproj", project(items=reference))

    def test_properties_reach_the_whole_chain_but_not_the_library_itself(self):
        self.write("lib/a.cs", POINTER)
        self.write("lib/lib.csproj", project(rest=define("X64", "'$(Wide)' == 'true'")))
        self.write("app/a.cs", "struct Holder { S A; }")
        self.refer("app", "middle", 'AdditionalProperties="Other=1;Wide=true"')
        self.refer("middle", "lib")
        self.assertEqual(self.sizes(".", "win-x64"), [16, 1])

    def test_set_target_framework(self):
        self.write("lib/a.cs", POINTER.replace("X64", "NETSTANDARD"))
        self.write("lib/lib.csproj", project("<TargetFrameworks>netstandard2.0;net8.0</TargetFrameworks>"))
        self.write("app/a.cs", "struct Holder { S A; }")
        self.refer("app", "lib", 'SetTargetFramework="TargetFramework=netstandard2.0"')
        self.assertEqual(self.sizes("app", "win-x64"), [16])

    def test_properties_that_never_settle(self):
        self.refer("app", "app", 'AdditionalProperties="Depth=$(Depth)x"')
        self.assertIn("over the limit of 64", self.run_tool("show", "app", status=2).stderr)


class NamesTest(SizesTest):
    def test_a_file_named_alone_has_the_implicit_usings_of_its_project(self):
        self.write("app/Data/a.cs", "using Other; struct S { Guid id; }")
        self.write("app/App.csproj", project(NET8))
        self.run_tool("show", "app/Data/a.cs", status=1)
        self.write("app/App.csproj", project(NET8 + "<ImplicitUsings>enable</ImplicitUsings>"))
        self.assertEqual(self.sizes("app/Data/a.cs"), [16, 16])

    def test_an_unrestored_package_may_declare_names_in_its_namespace(self):
        self.write("app/a.cs", "namespace Gpu.Demo; struct S { Semaphore s; }")
        self.write("app/App.csproj", project(NET8 + "<ImplicitUsings>enable</ImplicitUsings>",
                                             rest='<ItemGroup><PackageReference Include="Gpu"/></ItemGroup>'))
        self.assertIn("may come from Gpu", self.run_tool("show", "app", status=1).stderr)

    def test_a_friend_sees_internal_types(self):
        self.write("lib/a.cs", "namespace L; struct Guid { byte b; }")
        self.write("app/a.cs", "using System; namespace L; struct S { Guid id; }")
        self.write("app/App.csproj", project(NET8, rest='<ItemGroup><ProjectReference Include="../lib/Lib.csproj"/>'
                                                        "</ItemGroup>"))
        for name, size in (("App", 1), ("Other", 16)):
            self.write("lib/Lib.csproj",
                       project(NET8, rest=f'<ItemGroup><InternalsVisibleTo Include="{name}"/></ItemGroup>'))
            self.assertEqual(self.sizes("app"), [size, size])
