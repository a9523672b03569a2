"""An input that cannot be read must end the run. MSBuild likewise takes a broken link for a file, and fails on it."""

import os
import subprocess
import unittest

from tests.cli.harness import PROGRAM, CliTest

PROJECT = '<Project Sdk="Microsoft.NET.Sdk">{}</Project>'
UNITY = {"ProjectSettings/ProjectVersion.txt": "m_EditorVersion: 2022.3.1f1\n", "Assets/a.cs": "struct S {}"}


def with_project(rest="", items=""):
    return {"app/a.cs": "struct S {}", "app/App.csproj": PROJECT.format(f"{rest}<ItemGroup>{items}</ItemGroup>")}


# The input that is spoilt, the other files, and the arguments of `check`.
INPUTS = [
    ("src/deep/b.cs", {"src/a.cs": "struct S {}"}, ["src"]),
    ("lib/b.cs", {"a.cs": "struct S {}"}, ["a.cs", "--reference", "lib"]),
    ("lib/b.dll", {"a.cs": "struct S {}"}, ["a.cs", "--reference", "lib"]),
    ("app/b.cs", with_project(), ["app"]),
    ("other/Other.csproj", with_project(), ["."]),
    ("shared/b.cs", with_project(items='<Compile Include="../shared/b.cs"/>'), ["app"]),
    ("shared/b.cs", with_project(items='<Compile Include="../shared/*.cs"/>'), ["app"]),
    ("lib/Lib.csproj", with_project(items='<ProjectReference Include="../lib/Lib.csproj"/>'), ["app"]),
    ("lib/Lib.dll", with_project(items='<Reference Include="../lib/Lib.dll"/>'), ["app"]),
    ("lib/Lib.csproj", {"All.slnx": '<Solution><Project Path="lib/Lib.csproj"/></Solution>'}, ["All.slnx"]),
    ("app/x.props", with_project('<Import Project="x.props"/>'), ["app"]),
    ("app/x.props", with_project('<Import Project="*.props"/>'), ["app"]),
    ("app/x.props", with_project("""<Import Project="x.props" Condition="Exists('x.props')"/>"""), ["app"]),
    ("app/x.rsp", with_project("<PropertyGroup><CompilerResponseFile>x.rsp</CompilerResponseFile></PropertyGroup>"),
     ["app"]),
    *((name, with_project(), ["app"]) for name in (
        "Directory.Build.props", "Directory.Build.targets", "Directory.Build.rsp", "app/App.csproj.user",
        "app/obj/project.assets.json")),
    *((name, UNITY, ["Assets"]) for name in ("Assets/b.cs", "Assets/A.asmdef", "Assets/A.asmref", "Assets/csc.rsp")),
]

NOT_INPUTS = [
    *((name, {"src/a.cs": "struct S {}"}, ["src"]) for name in ("src/b.txt", "src/b", "src/b.dll", "src/obj/b.cs")),
    ("app/b.cs", with_project(items='<Compile Remove="b.cs"/>'), ["app"]),
    ("app/bin/b.cs", with_project(), ["app"]),
    ("scripts/b.cs", with_project(), ["."]),
    ("Directory.Build.props", {**with_project(), "app/Directory.Build.props": "<Project/>"}, ["app"]),
    ("Assets/.#a.cs", UNITY, ["Assets"]),
    ("Assets/Samples~/b.cs", UNITY, ["Assets"]),
]


def forbid(path):
    path.write_text("")
    path.chmod(0)


@unittest.skipIf(os.environ.get("CLRLAYOUT_RUNNER") or os.name == "nt", "needs links, pipes and permissions")
class UnreadableInputTest(CliTest):
    def check(self, spoilt, files, args, spoil):
        self.setUp()
        for name, text in files.items():
            self.write(name, text)
        (self.folder / spoilt).parent.mkdir(parents=True, exist_ok=True)
        spoil(self.folder / spoilt)
        # Permissions do not stop root while it has its capabilities.
        runner = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] if os.geteuid() == 0 else []
        if spoil is not forbid and spoil != self.forbid_folder:
            runner = []
        elif runner and subprocess.run([*runner, "true"], capture_output=True).returncode != 0:
            self.skipTest("root cannot give up its capabilities here")
        return subprocess.run([*runner, *PROGRAM, "check", *args, "--fail-on-warnings"], cwd=self.folder,
                              capture_output=True, text=True, timeout=60)

    def forbid_folder(self, path):
        path.write_text("")
        path.parent.chmod(0)
        self.addCleanup(path.parent.chmod, 0o700)

    def assert_refused(self, spoil, cause, inputs=INPUTS):
        for spoilt, files, args in inputs:
            with self.subTest(spoilt, files=files):
                result = self.check(spoilt, files, args, spoil)
                self.assertEqual(result.returncode, 2, result.stdout + result.stderr)
                self.assertRegex(result.stderr, cause.format(spoilt))

    def test_a_broken_link(self):
        self.assert_refused(lambda path: path.symlink_to("nowhere"), "{}: it is a symbolic link that leads nowhere")

    def test_a_link_to_itself(self):
        self.assert_refused(lambda path: path.symlink_to(path.name), "{}: it is a symbolic link that leads nowhere")

    def test_a_pipe(self):
        self.assert_refused(os.mkfifo, "{}: it is not a regular file")

    def test_a_file_that_may_not_be_read(self):
        self.assert_refused(forbid, "{}: Permission denied")

    def test_a_folder_that_may_not_be_entered(self):
        inputs = [each for each in INPUTS if each[0].startswith(("src/deep/", "shared/", "lib/Lib.csproj"))]
        self.assert_refused(self.forbid_folder, r"cannot read .*(deep|shared|lib)\b.*: Permission denied", inputs)

    def test_a_folder_in_place_of_a_named_file(self):
        self.assert_refused(os.mkdir, "{}: it is a folder", [
            ("app/b.cs", with_project(items='<Compile Include="b.cs"/>'), ["app"]),
            ("app/x.props", with_project('<Import Project="x.props"/>'), ["app"])])

    def test_what_is_no_input_is_ignored(self):
        for spoilt, files, args in NOT_INPUTS:
            for spoil in (lambda path: path.symlink_to("nowhere"), os.mkfifo):
                with self.subTest(spoilt):
                    result = self.check(spoilt, files, args, spoil)
                    self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
                    self.assertNotIn(spoilt, result.stdout + result.stderr)
