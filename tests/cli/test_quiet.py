"""What could not be read takes a few lines, after the answer."""

from tests.cli.harness import CliTest

PROJECT = """<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup><TargetFramework>net10.0</TargetFramework></PropertyGroup>
<ItemGroup>%s</ItemGroup></Project>"""


class Quiet(CliTest):
    def test_many_unresolved_types_take_a_few_lines(self):
        self.write("App.csproj", PROJECT % '<PackageReference Include="Engine" Version="1.0.0"/>')
        self.write("a.cs", "".join(f"struct S{i} {{ Engine.Name{i} A; }}\n" for i in range(100)))
        listed = self.run_tool("list", "--top", "2", status=1)
        self.assertEqual(listed.stderr.splitlines(), [
            "clrlayout: error CL1002: cannot resolve 'Engine.Name0', 'Engine.Name1', 'Engine.Name2' and 97 more, "
            "which block 100 types [unresolved]",
            "App.csproj: warning CL0006: packages are not restored: Engine [project-not-evaluated]",
            "    run: dotnet restore App.csproj",
        ])
        self.assertTrue(self.run_tool("check", status=1).stdout.startswith(listed.stderr))
        self.assertEqual(self.run_tool("list", "--verbose", status=1).stderr.count("CL1002"), 100)

    def test_a_project_may_have_nothing_to_lay_out(self):
        self.write("app/App.csproj", PROJECT % "")
        self.write("app/Program.cs", 'System.Console.WriteLine("Hello");')
        self.write("notes/readme.txt", "")
        for command in (["list"], ["check", "--fail-on-warnings"]):
            self.assertEqual(self.run_tool(*command, "app").stderr, "")
            self.run_tool(*command, "notes", status=2)
