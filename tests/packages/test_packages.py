"""Uses each package in build/packages as a new user would. `./dev package` runs it; it needs .NET."""

import os
import shutil
from unittest import mock

from tests.cli.harness import PROGRAM, ROOT, CliTest
from tests.packages.test_install import run

PACKAGES = ROOT / "build/packages"
PROJECT = """<Project Sdk="Microsoft.NET.Sdk">
  <PropertyGroup><TargetFramework>net10.0</TargetFramework></PropertyGroup>
  <ItemGroup><PackageReference Include="clrlayout.Build" Version="*" PrivateAssets="all" /></ItemGroup>
</Project>"""


class Packages(CliTest):
    def setUp(self):
        super().setUp()
        self.write("nuget.config", f'<configuration><packageSources><clear /><add key="local" value="{PACKAGES}" />'
                                   "</packageSources></configuration>")
        self.options = {"cwd": self.folder, "env": {**os.environ, "NUGET_PACKAGES": str(self.folder / ".packages")}}

    def assert_works(self, program):
        self.assertIn("16 bytes", run(program, "size", "Guid", cwd=self.folder))
        run(program, "show", ROOT / "samples/load_failure.cs", status=1)
        run(program, "crosscheck", ROOT / "samples/packet.cs", "--target", "win-x86")

    def test_archive(self):
        run("tar", "xf", next(PACKAGES.glob("*.tar.gz")), "--strip-components=1", cwd=self.folder)
        self.assert_works(self.folder / "bin/clrlayout")

    def test_deb(self):
        package = next(PACKAGES.glob("*.deb"))
        self.assertIn("Inst clrlayout", run("apt-get", "install", "--simulate", "--reinstall", package))
        run("dpkg-deb", "--extract", package, self.folder)
        self.assert_works(self.folder / "usr/bin/clrlayout")

    def test_dotnet_tool(self):
        run("dotnet", "tool", "install", "clrlayout", "--tool-path", "tools", **self.options)
        # The harness hides the machine's .NET, which the tool's launcher needs.
        with mock.patch.dict(os.environ, DOTNET_ROOT=os.path.dirname(os.path.realpath(shutil.which("dotnet")))):
            self.assert_works(self.folder / "tools/clrlayout")

    def test_a_finding_is_a_build_error(self):
        self.write("App/App.csproj", PROJECT)
        self.write("App/Packet.cs", (ROOT / "samples/packet.cs").read_text())
        build = ("dotnet", "build", "App", "--disable-build-servers")
        run(*build, **self.options)
        self.write("App/Slice.cs", (ROOT / "samples/load_failure.cs").read_text())
        self.assertRegex(run(*build, status=1, **self.options), r"Slice\.cs\(10,33\): error CL1001")


class BuildTarget(CliTest):
    """Imports the package's targets from the source tree, so that only the program has to be built."""

    # Where the condition holds, the struct is over its budget.
    SOURCE = """#if {}
struct Packet {{ long A, B; }}
#else
struct Packet {{ int A; }}
#endif
"""

    def prepare(self, properties, condition):
        self.write("it's $x/App.csproj", f"""<Project Sdk="Microsoft.NET.Sdk">
          <PropertyGroup>{properties}<ClrLayoutProgram>{PROGRAM[-1]}</ClrLayoutProgram></PropertyGroup>
          <Import Project="{ROOT}/packaging/nuget/build/clrlayout.Build.targets" /></Project>""")
        self.write("it's $x/a.cs", self.SOURCE.format(condition))
        self.write("it's $x/clrlayout.json", {"expect": [{"type": "Packet", "maxSize": 4}]})

    def build(self, *args, status=0):
        return run("dotnet", "build", "--disable-build-servers", *args, status=status, cwd=self.folder / "it's $x")

    def test_it_checks_the_build_that_it_follows(self):
        self.prepare("""<TargetFramework>net10.0</TargetFramework>
            <DefineConstants>$(Platform);$(RuntimeIdentifier.Replace('-', '_'))</DefineConstants>
            <DefineConstants Condition="'$(Odd)' == 'a &quot;%27%3B%24(b)`c`\\ 100%25=!'"
              >$(DefineConstants);ODD</DefineConstants>""", "RELEASE && x64 && linux_x64 && ODD || ONE && TWO")
        self.build()
        odd = "-p:Odd=a%20%22'%3B$(b)`c`%5C%20100%25=!"
        self.assertIn("error CL2002", self.build("-c", "Release", "-p:Platform=x64", "-r", "linux-x64", odd, status=1))
        self.assertIn("error CL2002", self.build('-p:DefineConstants="ONE;TWO"', status=1))

    def test_one_baseline_serves_all_frameworks_of_a_solution(self):
        self.prepare("<TargetFrameworks>net10.0;net10.0-windows</TargetFrameworks>", "WIDE")
        self.write("it's $x/All.slnx", '<Solution><Project Path="App.csproj" /></Solution>')
        self.write("it's $x/clrlayout.json", {"baseline": "layouts.json"})
        self.run_tool("check", "--update-baseline", cwd=self.folder / "it's $x")
        self.build("All.slnx")
        self.assertIn("error CL2004", self.build("All.slnx", "-p:DefineConstants=WIDE", status=1))
