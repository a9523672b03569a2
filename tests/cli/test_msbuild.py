"""The command that clrlayout.Build runs. tests/packages/test_packages.py tries the package itself, which needs .NET."""

import re
import xml.etree.ElementTree as ElementTree

from tests.cli.harness import ROOT, CliTest

TARGET = ElementTree.parse(ROOT / "packaging/nuget/build/clrlayout.Build.targets").find("Target")

# With the symbol, the runtime refuses the struct.
FAULTY_WITH = """struct Pinned {{ int A; }}
#if {}
[System.Runtime.InteropServices.StructLayout(0, Pack = 3)] struct Faulty {{ int A; }}
#endif
"""


class BuildTargetTest(CliTest):
    def project(self, properties="<TargetFramework>net10.0</TargetFramework>"):
        self.write("App.csproj",
                   f'<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup>{properties}</PropertyGroup></Project>')

    def check_after(self, status=0, **properties):
        """Runs `check` with what the target passes after a build that has these properties."""
        build = {"Configuration": "Debug", "Platform": "AnyCPU", "TargetFramework": "net10.0", **properties}
        build["MSBuildProjectFullPath"] = str(self.folder / "App.csproj")
        passed = []
        for item in TARGET.iter("_ClrLayoutProperty"):
            value = re.sub(r"\$\((\w+)\)", lambda name: build[name[1]], item.get("Value"))
            passed += ["--property", f"{item.get('Include')}={value}"]
        return self.run_tool("check", "App.csproj", *passed, "--format", "msbuild", status=status).stdout

    def test_the_command_has_the_properties(self):
        task = TARGET.find("ClrLayoutCommandLine")
        self.assertEqual(task.get("Properties"), "@(_ClrLayoutProperty)")
        arguments = task.find("Output[@TaskParameter='Arguments']").get("PropertyName")
        self.assertIn(f" check $({arguments}) ", TARGET.findall("Exec")[-1].get("Command"))

    def test_it_checks_the_configuration_that_was_built(self):
        self.project()
        self.write("a.cs", FAULTY_WITH.format("!DEBUG"))
        self.check_after()
        self.assertIn("error CL1001", self.check_after(Configuration="Release", status=1))

    def test_it_checks_the_platform_that_was_built(self):
        self.project("<TargetFramework>net10.0</TargetFramework><DefineConstants>$(Platform)</DefineConstants>")
        self.write("a.cs", FAULTY_WITH.format("x86"))
        self.check_after()
        self.assertIn("error CL1001", self.check_after(Platform="x86", status=1))

    def test_it_checks_the_framework_that_was_built(self):
        self.project("<TargetFrameworks>net10.0;net10.0-windows</TargetFrameworks>")
        self.write("a.cs", FAULTY_WITH.format("WINDOWS"))
        self.check_after()
        self.assertIn("error CL1001", self.check_after(TargetFramework="net10.0-windows", status=1))

    def test_a_baseline_and_expectations_for_all_frameworks_hold_after_each_build(self):
        frameworks = ["net48", "net10.0", "net10.0-windows"]
        self.project(f"<TargetFrameworks>{';'.join(frameworks)}</TargetFrameworks>")
        source = "struct S { int A; }\n#if NET48\nstruct Old { int A; }\n#elif WINDOWS\nstruct Win { int A; }\n#endif\n"
        self.write("a.cs", source)
        self.write("clrlayout.json", {"baseline": "layouts.json", "failOnWarnings": True, "expect": [
            {"type": "Old", "size": 4}, {"type": "S", "size": 4, "targets": ["linux-arm64"]}]})
        self.run_tool("check", "App.csproj", "--update-baseline")
        for framework in frameworks:
            self.check_after(TargetFramework=framework, Platform="x64")
        self.write("a.cs", source.replace("Old { int", "Old { long"))
        self.assertRegex(self.check_after(TargetFramework="net48", status=1), "(?s)CL2002.*CL2004|CL2004.*CL2002")
