// The platforms that a project picks by itself, beyond the desktop's.
#include "tests/unit/project/project_test.h"

namespace clrlayout::test {
namespace {

std::string frameworks(const std::string& list) {
  return "<TargetFrameworks>" + list + "</TargetFrameworks>";
}

const std::string kBlazorClient = replacedAll(sdkProject(kNet8, "@"), "Sdk\">", "Sdk.BlazorWebAssembly\">");

class OwnPlatforms : public ProjectTest {
 protected:
  /// Names the platforms on which `check` lays a type out.
  std::string checked(const std::string& type = "A", Request request = {}) {
    request.paths = {"."};
    request.defaultRuntimes = Request::DefaultRuntimes::All;
    Store store(files);
    const Snapshot snapshot(store, std::move(request));
    EXPECT_FALSE(snapshot.hasErrors());
    std::vector<Platform> platforms;
    for (const TypeLayout* layout : entryOf(snapshot, type).layouts) platforms.push_back(layout->platform);
    return describePlatforms(platforms);
  }
};

struct OwnPlatformCase {
  std::string name;
  std::string project;
  std::string platforms;
};

class OwnPlatformTable : public OwnPlatforms, public testing::WithParamInterface<OwnPlatformCase> {};

TEST_P(OwnPlatformTable, AreTheDefault) {
  declare({"A.cs"});
  write("App.csproj", GetParam().project);
  EXPECT_EQ(checked(), GetParam().platforms);
}

const std::string kExe = "<OutputType>Exe</OutputType>";

const std::vector<OwnPlatformCase> kOwnPlatformCases{
    {"Desktop", sdkProject(), "all targets on net8.0"},
    {"BlazorWebAssembly", replacedAll(kBlazorClient, "@", ""), "browser-wasm on net8.0"},
    {"BrowserFramework", sdkProject(frameworks("net9.0-browser")), "browser-wasm on net9.0"},
    {"BrowserIdentifier", sdkProject(kNet8 + "<RuntimeIdentifier>browser-wasm</RuntimeIdentifier>"),
     "browser-wasm on net8.0"},
    {"AndroidLibrary", sdkProject(frameworks("net9.0-android")), "android-arm, android-arm64, android-x64 on net9.0"},
    {"AndroidApplication", sdkProject(frameworks("net9.0-android35.0") + kExe), "android-arm64, android-x64 on net9.0"},
    {"OlderAndroidApplication", sdkProject(frameworks("net8.0-android") + kExe),
     "android-arm, android-arm64, android-x64 on net8.0"},
    {"AndroidIdentifiers",
     sdkProject(frameworks("net9.0-android") + kExe + "<RuntimeIdentifiers>android-arm</RuntimeIdentifiers>"),
     "android-arm on net9.0"},
    {"PhoneAndDesktop", sdkProject(frameworks("net9.0;net8.0-ios")), "ios-arm64 on net8.0; all targets on net9.0"},
    {"Musl", sdkProject(kNet8 + "<RuntimeIdentifiers>win-x64;linux-musl-x64</RuntimeIdentifiers>"),
     "win-x64, linux-musl-x64 on net8.0"},
    {"PublishAot",
     sdkProject(frameworks("net10.0") +
                "<PublishAot>true</PublishAot><RuntimeIdentifier>linux-x64</RuntimeIdentifier>"),
     "linux-x64 on net10.0, nativeaot10.0"},
    {"OnlyCompatibleWithAot", sdkProject(kNet8 + "<IsAotCompatible>true</IsAotCompatible>"), "all targets on net8.0"},
};

INSTANTIATE_TEST_SUITE_P(, OwnPlatformTable, testing::ValuesIn(kOwnPlatformCases), kCaseName);

TEST_F(OwnPlatforms, JoinAllButYieldToWhatTheUserNames) {
  declare({"A.cs"});
  write("App.csproj", replacedAll(kBlazorClient, "@", ""));
  EXPECT_EQ(checked("A", {.targets = {"all"}}), "all targets, browser-wasm on net8.0");
  EXPECT_EQ(checked("A", {.targets = {"win-x64"}}), "win-x64 on net8.0");
  EXPECT_EQ(checked("A", {.runtimes = {"net10.0"}}), "browser-wasm on net10.0");
}

TEST_F(OwnPlatforms, PassToTheLibrariesOfAnApplicationOnly) {
  declare({"Client/A.cs", "Shared/B.cs", "Other/C.cs"});
  write("Client/Client.csproj", replacedAll(kBlazorClient, "@", referenceTo("../Shared/Shared.csproj")));
  write("Shared/Shared.csproj", sdkProject());
  write("Other/Other.csproj", sdkProject());
  EXPECT_EQ(checked("B"), "all targets, browser-wasm on net8.0");
  EXPECT_EQ(checked("C"), "all targets on net8.0");
}

TEST_F(OwnPlatforms, EachPhoneCompilesItsOwnFolderOfAMauiProject) {
  write("App.csproj", sdkProject(frameworks("net10.0-android;net10.0-ios;net10.0-maccatalyst") + kExe +
                                 "<UseMaui>true</UseMaui><SingleProject>true</SingleProject>"));
  write("Platforms/MacCatalyst/Program.cs", "class Program { int n; }");
  write("Platforms/iOS/Program.cs", "class Program { int n; }");
  declare({"Platforms/Android/Activity.cs", "A.cs"});
  EXPECT_EQ(checked("Program"), "ios-arm64 on net10.0");
  EXPECT_EQ(checked("Activity"), "android-arm64, android-x64 on net10.0");
  EXPECT_EQ(checked("A"), "android-arm64, android-x64, ios-arm64 on net10.0");
}

TEST_F(OwnPlatforms, HaveTheSymbolsOfTheirWorkloads) {
  write("App.csproj", sdkProject(frameworks("net9.0-android;net9.0-ios")));
  watch({"ANDROID", "__ANDROID__", "__ANDROID_35__", "__ANDROID_36__", "ANDROID21_0_OR_GREATER", "__MOBILE__", "IOS",
         "__IOS__"});
  EXPECT_THAT(typeNames(show({.targets = {"android-arm64"}})),
              ElementsAre("ANDROID", "__ANDROID__", "__ANDROID_35__", "ANDROID21_0_OR_GREATER", "__MOBILE__"));
  EXPECT_THAT(typeNames(show({.targets = {"ios-arm64"}})), ElementsAre("__MOBILE__", "IOS", "__IOS__"));
}

}  // namespace
}  // namespace clrlayout::test
