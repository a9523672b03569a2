"""Small imitations of Unity projects."""

from tests.cli.test_projects import ProjectTest, old_project, project

GUARDED = "public struct Guarded { int A;\n#if UNITY_EDITOR\nint B;\n#endif\n#if UNITY_EDITOR_OSX\nint C;\n#endif\n}"


class UnityTest(ProjectTest):
    def setUp(self):
        super().setUp()
        self.write("ProjectSettings/ProjectVersion.txt", "m_EditorVersion: 2022.3.1f1\n")
        self.write("Assets/Player.cs", "using UnityEngine;\nstruct Player { Vector3 At;\n#if WIDE\nStats S;\n#endif\n}")
        self.declare("Assets/Stats.cs")
        self.write("Assets/Plugins/Vendor/Vendor.csproj", project())
        self.write("Engine/a.cs", "namespace UnityEngine { public struct Vector3 { public float x, y, z; } }")

    def test_engine_types_are_unresolved_until_they_are_supplied(self):
        player = self.layouts("Assets/", status=1)["Player"]
        self.assertEqual((player["runtime"], player["error"]["kind"]), ("mono", "unresolved"))
        self.assertRegex(self.notices("Assets/", status=1)[0], "Unity has not generated")
        self.assertEqual(self.layouts("Assets/", "--reference", "Engine")["Player"]["managed"]["size"], 12)

    def test_the_generated_project_supplies_symbols_references_and_other_scripts(self):
        self.write("Engine/Engine.csproj", old_project('<Compile Include="a.cs"/>'))
        self.write("Editor/Data/NetStandard/ref/2.1.0/netstandard.dll", "stands for the framework, and is never opened")
        self.write("Assembly-CSharp.csproj", old_project(r"""
            <Compile Include="Assets\Player.cs"/> <Compile Include="Assets\Stats.cs"/>
            <ProjectReference Include="Engine\Engine.csproj"/>
            <Reference Include="netstandard"><HintPath>Editor\Data\NetStandard\ref\2.1.0\netstandard.dll</HintPath>
            </Reference>""", "<DefineConstants>WIDE</DefineConstants>"))
        for path in ("Assets/", "Assets/Player.cs", "Assembly-CSharp.csproj", "."):
            player = self.layouts(path)["Player"]
            self.assertEqual((player["runtime"], player["managed"]["size"]), ("mono", 16), path)


class ScriptsTest(ProjectTest):
    def setUp(self):
        super().setUp()
        self.write("ProjectSettings/ProjectVersion.txt", "m_EditorVersion: 2022.3.10f1\n")

    def sizes(self, *args):
        document = self.run_json("show", *args, "--target", "win-x64")
        self.assertEqual(document["diagnostics"], [])
        return sorted((entry["type"], entry["managed"]["size"]) for entry in document["layouts"])

    def test_the_version_and_settings_give_symbols(self):
        defined = ["UNITY_2022", "UNITY_2022_3_10", "UNITY_5_3_OR_NEWER", "UNITY_2022_3_OR_NEWER", "NETSTANDARD"]
        self.watch(*defined, "UNITY_2023_1_OR_NEWER", "UNITY_2021", "NETFRAMEWORK", path="Assets/symbols.cs")
        self.write("Assets/a.cs", GUARDED.replace("UNITY_EDITOR_OSX", "UNITY_6000_0_OR_NEWER"))
        self.assertEqual(self.names("Assets"), ["Guarded"] + defined)
        self.assertIn(("Guarded", 4), self.sizes("Assets"))
        self.write("ProjectSettings/ProjectSettings.asset", "PlayerSettings:\n  apiCompatibilityLevel: 3\n")
        self.assertNotIn("NETSTANDARD", self.names("Assets"))

    def test_the_nearest_response_file_gives_symbols(self):
        self.write("Assets/csc.rsp", "-r:System.Drawing.dll\n-define:COMMON")
        self.write("Assets/Own/csc.rsp", "-d:OWN")
        for folder, symbol in (("Plain", "COMMON"), ("Shared", "COMMON"), ("Own", "OWN")):
            if folder != "Plain":
                self.write(f"Assets/{folder}/{folder}.asmdef", {"name": folder})
            self.watch("COMMON", "OWN", path=f"Assets/{folder}/symbols.cs")
            self.assertEqual(self.names(f"Assets/{folder}"), [symbol])

    def test_folders_that_unity_ignores(self):
        self.declare("Assets/Library/Kept.cs", "Assets/Samples~/Sample.cs", "Library/Cache/Cached.cs", "Temp/Made.cs")
        self.assertEqual(self.names("."), ["Kept"])
        self.assertEqual(self.names("Assets/Samples~"), ["Sample"])

    def test_each_assembly_is_a_program(self):
        for name, field in (("A", "short"), ("B", "long")):
            self.write(f"Assets/{name}/{name}.asmdef", {"name": name, "autoReferenced": name == "A"})
            self.write(f"Assets/{name}/deep/a.cs", f"public struct Item {{ {field} A; }}")
        self.write("Assets/B/B.asmdef.meta", "fileFormatVersion: 2\nguid: 1b\n")
        self.write("Assets/Added/B.asmref", {"reference": "B"})
        for path in ("Main", "C/InC", "Added/InB"):
            self.write(f"Assets/{path}.cs", f"struct {path.split('/')[-1]} {{ Item A; }}")
        self.write("Assets/C/C.asmdef", {"name": "C", "references": ["GUID:1b"], "autoReferenced": False})
        self.assertEqual(self.sizes("Assets"), [("InB", 8), ("InC", 8), ("Item", 2), ("Item", 8), ("Main", 2)])

    def test_a_definition_that_cannot_be_read(self):
        self.declare("Assets/A/A.cs")
        self.write("Assets/A/A.asmdef", "{")
        self.assertIn("cannot tell how the scripts of this folder are compiled", self.notices("Assets")[0])

    def test_the_answer_is_for_the_player_except_in_code_for_the_editor(self):
        self.write("Assets/a.cs", GUARDED)
        self.write("Assets/Editor/a.cs", "struct Window { Guarded A; }")
        self.write("Assets/Tools/Tools.asmdef", {"name": "Tools", "includePlatforms": ["Editor"]})
        self.write("Assets/Tools/a.cs", GUARDED.replace("Guarded", "Tool"))
        self.assertEqual(self.layouts("Assets")["Window"]["managed"]["size"], 8)
        main = '<ProjectReference Include="Assembly-CSharp.csproj"/>'
        for name, items in (("Assembly-CSharp", '<Compile Include="Assets/a.cs"/>'),
                            ("Assembly-CSharp-Editor", '<Compile Include="Assets/Editor/a.cs"/>' + main),
                            ("Tools", '<Compile Include="Assets/Tools/a.cs"/>')):
            symbols = "<DefineConstants>UNITY_EDITOR;UNITY_EDITOR_OSX</DefineConstants>"
            self.write(f"{name}.csproj", old_project(items, symbols))
        for path in ("Assets", "."):
            self.assertEqual(self.sizes(path), [("Guarded", 4), ("Tool", 12), ("Window", 12)])
            self.assertIn(("Guarded", 12), self.sizes(path, "-D", "UNITY_EDITOR"))
