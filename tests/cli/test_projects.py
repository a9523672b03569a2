"""What folders and projects need a real disk or a process for. tests/unit/project has the rest."""

import os
import unittest

from tests.cli.harness import CliTest

NET8 = "<TargetFramework>net8.0</TargetFramework>"


def project(properties=NET8, items="", rest=""):
    return (f'<Project Sdk="Microsoft.NET.Sdk">\n<PropertyGroup>{properties}</PropertyGroup>\n'
            f"<ItemGroup>{items}</ItemGroup>\n{rest}\n</Project>")


class FolderTest(CliTest):
    @unittest.skipIf(os.environ.get("CLRLAYOUT_RUNNER") or os.name == "nt", "needs symbolic links")
    def test_links_are_followed_but_read_nothing_twice(self):
        for path in ("src/real/A.cs", "outside/B.cs", "C.cs"):
            self.write(path, f"struct {path[-4]} {{ int F; }}")
        for link, target in [("real/loop", ".."), ("up", ".."), ("alias", "real"), ("Same.cs", "real/A.cs"),
                             ("shared", "../outside"), ("dangling.txt", "nowhere"), ("self", "self")]:
            (self.folder / "src" / link).symlink_to(target)
        self.assertEqual(list(self.layouts("src")), ["A", "B"])
        self.assertEqual(list(self.layouts("src", "src/Same.cs", "outside")), ["A", "B"])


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
