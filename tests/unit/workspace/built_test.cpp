// The projects of tests/cli/assemblies/built, before and after `dotnet build`. The sizes are those that the runtime
// gives the built assemblies on linux-x64.

#include <filesystem>

#include "tests/unit/project/project_test.h"

namespace clrlayout::test {
namespace {

using testing::Contains;
using testing::IsSupersetOf;
using testing::Pair;

class BuiltProjects : public ProjectTest {
 protected:
  static constexpr const char* kFolder = "tests/cli/assemblies/built/";
  static constexpr const char* kGameAssembly = "Game/obj/Debug/net10.0/Game.dll";

  BuiltProjects() { copy("", false); }

  /// Each project is built after those that it needs.
  void build() {
    for (const char* name : {"Limits/", "Stamper/", "Linter/", "Game/", "Site/"}) copy(name, true);
  }
  void edit(const std::string& path, std::string_view from, std::string_view to) {
    const std::string text = files.readText(path).text;
    ASSERT_THAT(text, HasSubstr(from));
    write(path, replacedAll(text, from, to));
  }

  const Snapshot& project(const std::string& name, Request request = {}) {
    request.paths = {name};
    return read(std::move(request));
  }

  /// Gives what each type takes, which for a class is on the heap.
  static Sizes leadingSizes(const Snapshot& snapshot) {
    Sizes sizes;
    for (const TypeEntry& entry : snapshot.types()) {
      const TypeLayout& type = *entry.layouts.front();
      sizes[entry.name] = type.error ? kNoLayout : type.leadingSize();
    }
    return sizes;
  }

  static std::string changeOf(const Snapshot& snapshot, std::string_view assembly = kGameAssembly) {
    const auto build = std::ranges::find(snapshot.usedBuilds(), assembly, &UsedBuild::assembly);
    return build != snapshot.usedBuilds().end() ? build->change : "there is no such build";
  }

 private:
  void copy(std::string_view folder, bool isOutput) {
    const std::filesystem::path top = repositoryPath(kFolder);
    for (const auto& entry : std::filesystem::recursive_directory_iterator(top)) {
      const std::string path = entry.path().lexically_relative(top).generic_string();
      if (entry.is_regular_file() && path.starts_with(folder) &&
          (path.find("/obj/") != std::string::npos) == isOutput) {
        write(path, readRepositoryFile(kFolder + path));
      }
    }
  }
};

TEST_F(BuiltProjects, WhatTheSdksGeneratorsMayAddToWaitsForABuild) {
  const Snapshot& site = project("Site");
  EXPECT_EQ(leadingSizes(site), (Sizes{{"Site.Panel", kNoLayout},
                                       {"Site.Meter", kNoLayout},
                                       {"Site.SiteJson", kNoLayout},
                                       {"Site.Plain", 24},
                                       {"Site.Order", 32},
                                       {"Site.Untouched", 4}}));
  EXPECT_EQ(firstLayoutOf(site, "Site.Panel").error.value().leastSize, 24);
  for (const Diagnostic& each : site.diagnostics()) EXPECT_EQ(each.fix.command, "dotnet build Site/Site.csproj");
  EXPECT_THAT(idsOf(site.diagnostics()), Contains("CL0007"));
}

TEST_F(BuiltProjects, ABuildAnswersThemAndTheTypesThatOnlyItHas) {
  build();
  const Snapshot& site = show({.paths = {"Site"}});
  EXPECT_THAT(leadingSizes(site), IsSupersetOf({Pair("Site.Panel", 56), Pair("Site.Meter", 32),
                                                Pair("Site.SiteJson", 56), Pair("Site.Banner", 24)}));
  EXPECT_THAT(site.diagnostics(), IsEmpty());
  EXPECT_THAT(site.platformNotes(), Contains("Build: Site/obj/Debug/net10.0/Site.dll."));
}

TEST_F(BuiltProjects, PlacesAreInTheUsersOwnFiles) {
  build();
  const Snapshot& site = show({.paths = {"Site"}});
  Names places;
  for (const FieldDecl& field : firstLayoutOf(site, "Site.Panel").definition->fields) {
    places.push_back(field.name + " " + toString(field.location));
  }
  EXPECT_THAT(places, IsSupersetOf({"clicks Site/Panel.razor.cs:3:42", "a Site/Panel.razor:3:22"}));
  EXPECT_EQ(firstLayoutOf(site, "Site.Banner").type->decl->location.file->path, "Site/Banner.razor");
}

TEST_F(BuiltProjects, AGeneratorOfTheirOwnMayAddToAnyPartialType) {
  const Snapshot& game = project("Game");
  EXPECT_EQ(leadingSizes(game), (Sizes{{"Unit", kNoLayout},
                                       {"Squad", kNoLayout},
                                       {"Dated", kNoLayout},
                                       {"Handle", kNoLayout},
                                       {"Label", 5},
                                       {"Traced", 8}}));
  EXPECT_EQ(firstLayoutOf(game, "Squad").error.value().leastSize, 5);
  build();
  EXPECT_EQ(
      leadingSizes(show({.paths = {"Game"}})),
      (Sizes{{"Unit", 16}, {"Squad", 24}, {"Dated", 8}, {"Stamp", 8}, {"Handle", 8}, {"Label", 5}, {"Traced", 8}}));
}

TEST_F(BuiltProjects, AnAnalyzerIsNoGenerator) {
  build();
  write("App/a.cs", "partial struct Open { int A; }");
  const auto sizeWith = [&](const std::string& item) {
    write("App/App.csproj", sdkProject(kNet8, item));
    return leadingSizes(project("App")).at("Open");
  };
  const std::string asAnalyzer = "OutputItemType='Analyzer' ReferenceOutputAssembly='false'";
  EXPECT_EQ(sizeWith(referenceTo("../Linter/Linter.csproj", asAnalyzer)), 4);
  EXPECT_EQ(sizeWith("<Analyzer Include='../Linter/obj/Debug/net10.0/Linter.dll'/>"), 4);
  EXPECT_EQ(sizeWith(referenceTo("../Stamper/Stamper.csproj", asAnalyzer)), kNoLayout);
  EXPECT_EQ(sizeWith("<Analyzer Include='../Stamper/obj/Debug/net10.0/Stamper.dll'/>"), kNoLayout);
  EXPECT_EQ(sizeWith("<Analyzer Include='Absent.dll'/>"), kNoLayout);
  EXPECT_EQ(sizeWith("<PackageReference Include='Not.Restored' Version='1.0.0'/>"), kNoLayout);
}

TEST_F(BuiltProjects, AWeaverMayChangeEvenATypeThatIsNotPartial) {
  write("App/a.cs", "class Model { int A; }");
  write("App/App.csproj", sdkProject(kNet8, "<PackageReference Include='PropertyChanged.Fody' Version='4.1.0'/>"));
  const TypeLayout& model = firstLayoutOf(project("App"), "Model");
  EXPECT_THAT(model.error.value().message, HasSubstr("the weaver Fody"));
  EXPECT_FALSE(model.error.value().leastSize);
}

TEST_F(BuiltProjects, SourceOnlyLeavesTheBuildAside) {
  build();
  const Snapshot& game = project("Game", {.isSourceOnly = true});
  EXPECT_EQ(leadingSizes(game).at("Unit"), kNoLayout);
  EXPECT_THAT(game.usedBuilds(), IsEmpty());
}

TEST_F(BuiltProjects, ABuildServesOnlyItsOwnConfigurationSymbolsAndFramework) {
  build();
  const Sizes release = leadingSizes(project("Game", {.properties = {{"configuration", "Release"}}}));
  EXPECT_EQ(release.at("Traced"), 4);
  EXPECT_EQ(release.at("Unit"), kNoLayout);
  EXPECT_EQ(leadingSizes(project("Game", {.symbols = {"OTHER"}})).at("Unit"), kNoLayout);
  EXPECT_EQ(leadingSizes(project("Game", {.runtimes = {"net8.0"}})).at("Unit"), kNoLayout);
  EXPECT_EQ(leadingSizes(project("Game", {.runtimes = {"nativeaot10.0"}})).at("Unit"), 16);
}

TEST_F(BuiltProjects, AnEditedTypeIsReadFromItsSource) {
  build();
  edit("Game/Plain.cs", "int Id", "long Id");
  const Snapshot& game = project("Game");
  EXPECT_EQ(leadingSizes(game).at("Traced"), 16);
  EXPECT_EQ(leadingSizes(game).at("Unit"), kNoLayout);
  EXPECT_EQ(changeOf(game), "Game/Plain.cs has changed");
}

TEST_F(BuiltProjects, OtherLineEndsOrAByteOrderMarkAreNoEdit) {
  build();
  edit("Game/Plain.cs", "\n", "\r\n");
  write("Game/Unit.cs", "\xEF\xBB\xBF" + files.readText("Game/Unit.cs").text);
  EXPECT_EQ(changeOf(show({.paths = {"Game"}})), "");
}

TEST_F(BuiltProjects, WhateverWentIntoABuildCanOutdateIt) {
  const std::vector<std::tuple<std::string, std::string, std::string>> edits{
      {"Limits/Limits.cs", "5", "7"}, {"Stamper/Stamper.cs", "long", "int"}, {"Game/Game.csproj", "WIDE", "SLIM"}};
  for (const auto& [path, from, to] : edits) {
    build();
    edit(path, from, to);
    EXPECT_EQ(changeOf(project("Game")), path + " has changed");
    EXPECT_EQ(leadingSizes(project("Game")).at("Label"), to == "7" ? 7 : 5);
    edit(path, to, from);
  }
  build();
  write("Game/More.cs", "public partial struct Unit { public long More; }");
  EXPECT_EQ(changeOf(project("Game")), "Game/More.cs has changed");
  files.remove("Game/More.cs");
  files.remove("Game/Plain.cs");
  EXPECT_EQ(changeOf(project("Game")), "Game/Plain.cs has been removed");
  EXPECT_FALSE(leadingSizes(project("Game")).contains("Traced"));
}

TEST_F(BuiltProjects, WhatAnEditCannotReachIsStillAnswered) {
  build();
  edit("Site/Orders.cs", "int Id", "long Id");
  EXPECT_THAT(leadingSizes(project("Site")), IsSupersetOf({Pair("Site.Panel", 56), Pair("Site.Order", 32)}));
  EXPECT_EQ(leadingSizes(project("Site")).at("Site.SiteJson"), kNoLayout);
  edit("Site/Panel.razor", "a, b, c", "a");
  EXPECT_EQ(leadingSizes(project("Site")).at("Site.Panel"), kNoLayout);
  EXPECT_EQ(leadingSizes(project("Site")).at("Site.Banner"), 24);
}

TEST_F(BuiltProjects, ABuildThatIsBrokenCountsAsNone) {
  for (const std::string extension : {".dll", ".pdb"}) {
    build();
    const std::string path = "Game/obj/Debug/net10.0/Game" + extension;
    write(path, files.readBytes(path, SIZE_MAX).substr(0, 600));
    const Sizes sizes = leadingSizes(project("Game"));
    EXPECT_EQ(sizes.at("Unit"), kNoLayout) << extension;
    EXPECT_EQ(sizes.at("Label"), 5) << extension;
  }
}

TEST_F(BuiltProjects, WithoutAPdbTheAssemblyServesUntilAFileIsNewer) {
  build();
  files.remove("Game/obj/Debug/net10.0/Game.pdb");
  EXPECT_EQ(leadingSizes(project("Game")).at("Unit"), 16);
  edit("Game/Unit.cs", "byte Kind", "decimal Kind");
  EXPECT_EQ(leadingSizes(project("Game")).at("Unit"), kNoLayout);
}

TEST_F(BuiltProjects, TheBuildTargetNamesTheCompilationThatItFollows) {
  build();
  edit("Game/Game.csproj", "<Target", " <Target");
  EXPECT_EQ(leadingSizes(project("Game")).at("Unit"), kNoLayout);
  const Snapshot& game =
      project("Game", {.properties = {{project::kBuiltProject, "/home/user/Game/Game.csproj"},
                                      {project::kBuiltAssembly, std::string("/home/user/") + kGameAssembly},
                                      {project::kBuiltFramework, "net10.0"}}});
  EXPECT_EQ(changeOf(game), "");
  EXPECT_EQ(leadingSizes(game).at("Unit"), 16);
}

}  // namespace
}  // namespace clrlayout::test
