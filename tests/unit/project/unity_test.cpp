// Small imitations of Unity projects.

#include "tests/unit/project/project_test.h"

namespace clrlayout::test {
namespace {

using testing::Contains;
using testing::Pair;

class UnityEngine : public ProjectTest {
 protected:
  UnityEngine() {
    write("ProjectSettings/ProjectVersion.txt", "m_EditorVersion: 2022.3.1f1\n");
    write("Assets/Player.cs", "using UnityEngine;\nstruct Player { Hit At;\n#if WIDE\nStats S;\n#endif\n}");
    declare({"Assets/Stats.cs"});
    write("Assets/Plugins/Vendor/Vendor.csproj", sdkProject());
    write("Engine/a.cs", "namespace UnityEngine { public struct Hit { public float x, y, z; } }");
  }
};

TEST_F(UnityEngine, TypesAreUnresolvedUntilTheyAreSupplied) {
  const Snapshot& snapshot = showWithErrors({.paths = {"Assets/"}});
  const TypeLayout& player = firstLayoutOf(snapshot, "Player");
  EXPECT_EQ(nameOf(player.platform.runtime), "mono");
  EXPECT_EQ(player.error.value().kind, LayoutError::Kind::Unresolved);
  EXPECT_THAT(notices(snapshot), ElementsAre(HasSubstr("Unity has not generated")));
  EXPECT_EQ(sizesByName(show({.paths = {"Assets/"}, .references = {"Engine"}})).at("Player"), 12);
}

TEST_F(UnityEngine, TheGeneratedProjectSuppliesSymbolsReferencesAndOtherScripts) {
  write("Engine/Engine.csproj", oldProject("<Compile Include='a.cs'/>"));
  write("Editor/Data/NetStandard/ref/2.1.0/netstandard.dll", "stands for the framework, and is never opened");
  const std::string items = R"(<Compile Include="Assets\Player.cs"/> <Compile Include="Assets\Stats.cs"/>
      <ProjectReference Include="Engine\Engine.csproj"/>
      <Reference Include="netstandard"><HintPath>Editor\Data\NetStandard\ref\2.1.0\netstandard.dll</HintPath></Reference>)";
  write("Assembly-CSharp.csproj", oldProject(items, "<DefineConstants>WIDE</DefineConstants>"));
  for (const char* path : {"Assets/", "Assets/Player.cs", "Assembly-CSharp.csproj", "."}) {
    const TypeLayout& player = firstLayoutOf(show({.paths = {path}}), "Player");
    EXPECT_EQ(nameOf(player.platform.runtime), "mono") << path;
    EXPECT_EQ(managedSizeOf(player), 16) << path;
  }
}

const std::string kGuarded =
    "public struct Guarded { int A;\n#if UNITY_EDITOR\nint B;\n#endif\n#if UNITY_EDITOR_OSX\nint C;\n#endif\n}";

class UnityScripts : public ProjectTest {
 protected:
  UnityScripts() { write("ProjectSettings/ProjectVersion.txt", "m_EditorVersion: 2022.3.10f1\n"); }

  /// Gives the size of each type, and expects no diagnostic.
  std::multimap<std::string, Bytes> cleanSizes(const std::string& path, Names symbols = {}) {
    const Snapshot& snapshot = show({.paths = {path}, .targets = {"win-x64"}, .symbols = std::move(symbols)});
    EXPECT_THAT(idsOf(snapshot.diagnostics()), IsEmpty());
    std::multimap<std::string, Bytes> all;
    for (const TypeEntry& entry : snapshot.types()) all.emplace(entry.name, managedSizeOf(*entry.layouts.front()));
    return all;
  }
};

TEST_F(UnityScripts, TheVersionAndSettingsGiveSymbols) {
  watch({"UNITY_2022", "UNITY_2022_3_10", "UNITY_5_3_OR_NEWER", "UNITY_2022_3_OR_NEWER", "NETSTANDARD",
         "UNITY_2023_1_OR_NEWER", "UNITY_2021", "NETFRAMEWORK"},
        "Assets/symbols.cs");
  write("Assets/a.cs", replacedAll(kGuarded, "UNITY_EDITOR_OSX", "UNITY_6000_0_OR_NEWER"));
  EXPECT_THAT(names({"Assets"}), ElementsAre("Guarded", "UNITY_2022", "UNITY_2022_3_10", "UNITY_5_3_OR_NEWER",
                                             "UNITY_2022_3_OR_NEWER", "NETSTANDARD"));
  EXPECT_THAT(cleanSizes("Assets"), Contains(Pair("Guarded", 4)));
  write("ProjectSettings/ProjectSettings.asset", "PlayerSettings:\n  apiCompatibilityLevel: 3\n");
  EXPECT_THAT(names({"Assets"}), testing::Not(Contains("NETSTANDARD")));
}

TEST_F(UnityScripts, TheNearestResponseFileGivesSymbols) {
  write("Assets/csc.rsp", "-r:System.Drawing.dll\n-define:COMMON");
  write("Assets/Own/csc.rsp", "-d:OWN");
  write("Assets/Own/Own.asmdef", R"({"name": "Own"})");
  write("Assets/Shared/Shared.asmdef", R"({"name": "Shared"})");
  for (const char* path : {"Assets/Plain/a.cs", "Assets/Shared/a.cs", "Assets/Own/a.cs"})
    watch({"COMMON", "OWN"}, path);
  EXPECT_THAT(names({"Assets/Plain"}), ElementsAre("COMMON"));
  EXPECT_THAT(names({"Assets/Shared"}), ElementsAre("COMMON"));
  EXPECT_THAT(names({"Assets/Own"}), ElementsAre("OWN"));
}

TEST_F(UnityScripts, WhatUnityIgnoresIsLeftOutUnlessItIsNamed) {
  declare({"Assets/Library/Kept.cs", "Assets/Samples~/Sample.cs", "Library/Cache/Cached.cs", "Temp/Made.cs"});
  write("Assets/.hidden.cs", "struct Hidden {}");
  EXPECT_THAT(names(), ElementsAre("Kept"));
  EXPECT_THAT(names({"Assets/Samples~"}), ElementsAre("Sample"));
}

TEST_F(UnityScripts, EachAssemblyIsAProgram) {
  write("Assets/A/A.asmdef", R"({"name": "A", "autoReferenced": true})");
  write("Assets/A/deep/a.cs", "public struct Item { short A; }");
  write("Assets/B/B.asmdef", R"({"name": "B", "autoReferenced": false})");
  write("Assets/B/B.asmdef.meta", "fileFormatVersion: 2\nguid: 1b\n");
  write("Assets/B/deep/a.cs", "public struct Item { long A; }");
  write("Assets/Added/B.asmref", R"({"reference": "B"})");
  write("Assets/Added/InB.cs", "struct InB { Item A; }");
  write("Assets/C/C.asmdef", R"({"name": "C", "references": ["GUID:1b"], "autoReferenced": false})");
  write("Assets/C/InC.cs", "struct InC { Item A; }");
  write("Assets/Main.cs", "struct Main { Item A; }");
  EXPECT_THAT(cleanSizes("Assets"),
              UnorderedElementsAre(Pair("InB", 8), Pair("InC", 8), Pair("Item", 2), Pair("Item", 8), Pair("Main", 2)));
}

TEST_F(UnityScripts, AMalformedDefinitionGivesAWarning) {
  declare({"Assets/A/A.cs"});
  write("Assets/A/A.asmdef", "{");
  EXPECT_THAT(notices(show({.paths = {"Assets"}})),
              ElementsAre(HasSubstr("cannot tell how the scripts of this folder are compiled")));
}

TEST_F(UnityScripts, TheAnswerIsForThePlayerExceptInCodeForTheEditor) {
  write("Assets/a.cs", kGuarded);
  write("Assets/Editor/a.cs", "struct Window { Guarded A; }");
  write("Assets/Tools/Tools.asmdef", R"({"name": "Tools", "includePlatforms": ["Editor"]})");
  write("Assets/Tools/a.cs", replacedAll(kGuarded, "Guarded", "Tool"));
  EXPECT_EQ(sizesByName(show({.paths = {"Assets"}})).at("Window"), 8);

  const std::string symbols = "<DefineConstants>UNITY_EDITOR;UNITY_EDITOR_OSX</DefineConstants>";
  write("Assembly-CSharp.csproj", oldProject("<Compile Include='Assets/a.cs'/>", symbols));
  write("Assembly-CSharp-Editor.csproj",
        oldProject("<Compile Include='Assets/Editor/a.cs'/>" + referenceTo("Assembly-CSharp.csproj"), symbols));
  write("Tools.csproj", oldProject("<Compile Include='Assets/Tools/a.cs'/>", symbols));
  for (const char* path : {"Assets", "."}) {
    EXPECT_THAT(cleanSizes(path), ElementsAre(Pair("Guarded", 4), Pair("Tool", 12), Pair("Window", 12))) << path;
    EXPECT_THAT(cleanSizes(path, {"UNITY_EDITOR"}), Contains(Pair("Guarded", 12))) << path;
  }
}

}  // namespace
}  // namespace clrlayout::test
