"""Uses each package in build/packages as a new user would. `./dev package` runs it; it needs .NET."""

import os

from tests.cli.harness import ROOT, CliTest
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
        self.assert_works(self.folder / "tools/clrlayout")

    def test_a_finding_is_a_build_error(self):
        self.write("App/App.csproj", PROJECT)
        self.write("App/Packet.cs", (ROOT / "samples/packet.cs").read_text())
        build = ("dotnet", "build", "App", "--disable-build-servers")
        run(*build, **self.options)
        self.write("App/Slice.cs", (ROOT / "samples/load_failure.cs").read_text())
        self.assertRegex(run(*build, status=1, **self.options), r"Slice\.cs\(10,33\): error CL1001")
