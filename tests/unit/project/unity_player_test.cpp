// What a Unity project's settings and version decide: its platforms, its symbols and its libraries.

#include "tests/unit/project/project_test.h"

namespace clrlayout::test {
namespace {

class UnityPlayers : public ProjectTest {
 protected:
  UnityPlayers() {
    useVersion("2022.3.10f1");
    write("Assets/Hit.cs", "public struct Hit { public byte Layer; public string Tag; public float Distance; }");
  }

  void useVersion(const std::string& version) {
    write("ProjectSettings/ProjectVersion.txt", "m_EditorVersion: " + version + "\n");
  }

  void useSettings(const std::string& lines) {
    write("ProjectSettings/ProjectSettings.asset", "%YAML 1.1\n--- !u!129 &1\nPlayerSettings:\n" + lines);
  }

  std::string platforms(Names targets = {"all"}, const std::string& path = "Assets") {
    return describePlatforms(show({.paths = {path}, .targets = std::move(targets)}).platforms());
  }

  const TypeLayout& layoutOn(const std::string& target, const std::string& runtime, const std::string& type) {
    const Request request{.paths = {"Assets"}, .targets = {target}, .runtimes = {runtime}, .types = {type}};
    return *read(request).types().front().layouts.front();
  }

  Names symbolsOn(const std::string& target, const std::string& runtime) {
    Names defined;
    for (const TypeEntry& entry : show({.paths = {"Assets"}, .targets = {target}, .runtimes = {runtime}}).types()) {
      if (entry.name != "Hit" && entry.name != "Any") defined.push_back(entry.name);
    }
    return defined;
  }
};

const std::string kEditorsPlatforms = "all targets on mono";
const std::string kDesktopPlayers = "win-x86, win-x64, win-arm64, linux-x64, linux-arm64, osx-x64, osx-arm64";

TEST_F(UnityPlayers, TheBackEndsAddPlatformsToTheEditors) {
  EXPECT_EQ(platforms(), kEditorsPlatforms);
  useSettings("  scriptingBackend:\n    Android: 1\n    Standalone: 1\n");
  EXPECT_EQ(platforms(), kEditorsPlatforms + "; " + kDesktopPlayers + ", android-arm, android-arm64 on il2cpp");
  useSettings(
      "  AndroidTargetArchitectures: 10\r\n  scriptingBackend:\r\n    Android: 1\r\n  other:\r\n    WebGL: 1\r\n");
  EXPECT_EQ(platforms(), kEditorsPlatforms + "; android-arm64, android-x64 on il2cpp");
  useSettings("  AndroidTargetArchitectures: 1\n  scriptingBackend:\n    Android: 0\n    WebGL: 1\n");
  EXPECT_EQ(platforms(), "all targets, android-arm on mono; browser-wasm on il2cpp");
}

TEST_F(UnityPlayers, AnIdentifierOfItsOwnShowsThatAProjectIsForAPhone) {
  useSettings("  applicationIdentifier:\n    iPhone: com.Unity-Technologies.com.unity.template.urp-blank\n");
  EXPECT_EQ(platforms(), kEditorsPlatforms);
  useSettings(
      "  applicationIdentifier:\n    Android: a.b\n    iPhone: a.b\n  AndroidTargetArchitectures: 2\n"
      "  scriptingBackend: {}\n");
  EXPECT_EQ(platforms(), kEditorsPlatforms + "; android-arm64, ios-arm64 on il2cpp");
}

TEST_F(UnityPlayers, ANamedTargetGetsTheBackEndThatRunsOnIt) {
  EXPECT_EQ(platforms({"win-x64,ios-arm64"}), "win-x64 on mono; ios-arm64 on il2cpp");
}

TEST_F(UnityPlayers, CodeForTheEditorGoesIntoNoPlayer) {
  useSettings("  scriptingBackend:\n    Standalone: 1\n");
  declare({"Assets/Editor/Window.cs"});
  EXPECT_EQ(platforms({"all"}, "Assets/Editor"), kEditorsPlatforms);
}

TEST_F(UnityPlayers, SymbolsGoWithTheTargetAndTheBackEnd) {
  useSettings("  scriptingDefineSymbols:\n    7: ADS;\n      CLOUD\n    Standalone: STEAM\n  other: 1\n");
  watch({"ENABLE_MONO", "ENABLE_IL2CPP", "UNITY_STANDALONE_WIN", "UNITY_STANDALONE", "UNITY_ANDROID", "UNITY_IOS",
         "UNITY_WEBGL", "UNITY_64", "ADS", "CLOUD", "STEAM", "NETFRAMEWORK"},
        "Assets/symbols.cs");
  EXPECT_THAT(symbolsOn("win-x86", "mono"),
              ElementsAre("ENABLE_MONO", "UNITY_STANDALONE_WIN", "UNITY_STANDALONE", "STEAM"));
  EXPECT_THAT(symbolsOn("osx-arm64", "il2cpp"), ElementsAre("ENABLE_IL2CPP", "UNITY_STANDALONE", "UNITY_64", "STEAM"));
  EXPECT_THAT(symbolsOn("android-arm", "il2cpp"), ElementsAre("ENABLE_IL2CPP", "UNITY_ANDROID", "ADS", "CLOUD"));
  EXPECT_THAT(symbolsOn("ios-arm64", "il2cpp"), ElementsAre("ENABLE_IL2CPP", "UNITY_IOS"));
  EXPECT_THAT(symbolsOn("browser-wasm", "il2cpp"), ElementsAre("ENABLE_IL2CPP", "UNITY_WEBGL"));
}

TEST_F(UnityPlayers, AGeneratedProjectNamesItsTargetAndKeepsItsSymbolsToThat) {
  useSettings("  scriptingDefineSymbols:\n    WebGL: WEB_ONLY\n");
  watch({"ENABLE_MONO", "UNITY_WEBGL", "WEB_ONLY", "FROM_A_PACKAGE"}, "Assets/symbols.cs");
  write("Assembly-CSharp.csproj",
        oldProject("<Compile Include='Assets/*.cs'/>",
                   "<DefineConstants>UNITY_EDITOR;ENABLE_MONO;UNITY_WEBGL;WEB_ONLY;FROM_A_PACKAGE</DefineConstants>"));
  for (const char* path : {"Assets", "."}) {
    EXPECT_EQ(platforms({"all"}, path), kEditorsPlatforms + "; browser-wasm on il2cpp");
  }
  EXPECT_THAT(symbolsOn("browser-wasm", "il2cpp"), ElementsAre("UNITY_WEBGL", "WEB_ONLY", "FROM_A_PACKAGE"));
  EXPECT_THAT(symbolsOn("win-x64", "mono"), ElementsAre("ENABLE_MONO", "FROM_A_PACKAGE"));
}

TEST_F(UnityPlayers, CommonValueTypesNeedNoEditor) {
  write("Assets/a.cs", R"(using UnityEngine; using Unity.Mathematics;
      struct Spawn { Vector3 at; Color32 tint; quaternion turn; float4x4 pose; Transform parent; }
      class Enemy : MonoBehaviour { })");
  EXPECT_EQ(fieldsOf(*layoutOn("win-x64", "mono", "Spawn").managed),
            "at@0:12 tint@12:4 turn@16:16 pose@32:64 parent@96:8");
  EXPECT_EQ(layoutOn("win-x64", "mono", "Enemy").error->reason, LayoutError::Reason::TypeNotFound);
  EXPECT_EQ(layoutOn("win-x64", "mono", "UnityEngine.Transform").error->kind, LayoutError::Kind::Unresolved);
}

TEST_F(UnityPlayers, TheProjectsOwnTypesWinOverTheBuiltInOnesEvenIfTheyAreNotNamed) {
  write("Assets/Flight/Hangar.cs", "using UnityEngine; using Unity.Mathematics; struct Hangar { Plane p; float3 f; }");
  write("Assets/Plane.cs", "struct Plane { byte seats; }");
  write("Packages/math/Math.asmdef", R"({"name": "Unity.Mathematics"})");
  write("Packages/math/float3.cs", "namespace Unity.Mathematics { public struct float3 { short x; } }");
  for (const char* path : {"Assets/Flight/Hangar.cs", "Assets", "."}) {
    EXPECT_EQ(sizesByName(show({.paths = {path}})).at("Hangar"), 4) << path;
  }
}

TEST_F(UnityPlayers, TheClassLibraryGoesByTheVersion) {
  EXPECT_EQ(fieldsOf(*layoutOn("win-x64", "mono", "int?").managed), "hasValue@0:1 value@4:4");
  EXPECT_EQ(layoutOn("win-x64", "mono", "System.Runtime.InteropServices.GCHandle").managed->size, 8);
  EXPECT_EQ(layoutOn("win-x64", "il2cpp", "System.AppDomain").error->kind, LayoutError::Kind::Unresolved);
  useVersion("2020.3.16f1");
  EXPECT_EQ(fieldsOf(*layoutOn("win-x64", "il2cpp", "int?").managed), "value@0:4 has_value@4:1");
  EXPECT_EQ(layoutOn("win-x64", "mono", "System.Runtime.InteropServices.GCHandle").managed->size, 4);
}

TEST_F(UnityPlayers, UnitysMonoKeepsAListInItsDeclaredOrder) {
  EXPECT_EQ(fieldsOf(*layoutOn("linux-x64", "mono", "List<int>").managed),
            "_items@0:8 _size@8:4 _version@12:4 _syncRoot@16:8");
  TestInputs elsewhere("struct S { }");
  EXPECT_EQ(fieldsOf(*elsewhere.layoutOf("List<int>", {Target::LinuxX64, Runtime::Mono}).managed),
            "_items@0:8 _size@16:4 _version@20:4 _syncRoot@8:8");
}

}  // namespace
}  // namespace clrlayout::test
