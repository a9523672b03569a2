// Properties, conditions and imports. The expected symbols are those that `dotnet build` defines.

#include "tests/unit/project/project_test.h"

namespace clrlayout::test {
namespace {

struct ConditionCase {
  std::string name;
  std::string condition;
  bool holds;
};

using Conditions = ProjectTable<ConditionCase>;

TEST_P(Conditions, AreEvaluatedAsByMsBuild) {
  watch({"HOLDS"});
  write("App.csproj", sdkProject(kNet8 + "<Name>value</Name><Flag>true</Flag><Escaped>a%20b</Escaped>", "",
                                 define("HOLDS", GetParam().condition)));
  const Snapshot& snapshot = show();
  EXPECT_EQ(!typeNames(snapshot).empty(), GetParam().holds);
  EXPECT_THAT(notices(snapshot), IsEmpty());
}

const std::vector<ConditionCase> kConditionCases{
    {"CaseIsIgnored", "'$(Name)' == 'VALUE'", true},
    {"UnsetIsEmpty", "'$(Nothing)' != ''", false},
    {"Boolean", "$(Flag)", true},
    {"Negation", "!$(Flag)", false},
    {"OnIsTrue", "'$(Flag)' == 'on'", true},
    {"AndBindsTighter", "true Or false and false", true},
    {"Parentheses", "(true or false) AND false", false},
    {"Exists", "Exists('symbols.cs')", true},
    {"EmptyPathDoesNotExist", "Exists('$(Nothing)')", false},
    {"TrailingSlash", "HasTrailingSlash('a\\')", true},
    {"Numbers", "10 &gt; 9", true},
    {"OneDotMakesADecimal", "'4.10' &lt; '4.9'", true},
    {"TwoDotsMakeAVersion", "'4.10.0' &gt;= '4.9.0'", true},
    {"StartsWith", "$(TargetFramework.StartsWith('net8'))", true},
    {"ChainedCalls", "'$(Name.Replace('lu', ',').ToUpper())' == 'VA,E'", true},
    {"Substring", "$(Name.Substring(1, 2).Length) == 2", true},
    {"Backticks", "$(MSBuildProjectName.Contains(`pp`))", true},
    {"MethodsSeeUnescapedText", "$(Escaped.Contains(' '))", true},
    {"CompatibleFramework", "$([MSBuild]::IsTargetFrameworkCompatible('$(TargetFramework)', 'netstandard2.1'))", true},
    {"IncompatibleFramework", "$([MSBuild]::IsTargetFrameworkCompatible('net472', 'netstandard2.1'))", false},
    {"NestedCalls", "$([MSBuild]::VersionLessThan($([MSBuild]::GetTargetFrameworkVersion($(TargetFramework))), 10.0))",
     true},
    {"IsNullOrEmpty", "$([System.String]::IsNullOrEmpty($(Nothing)))", true},
    {"FalseAndUnknown", "false And $([Unknown]::Call())", false},
};

INSTANTIATE_TEST_SUITE_P(, Conditions, testing::ValuesIn(kConditionCases), kCaseName);

class Evaluations : public ProjectTest {
 protected:
  Evaluations() {
    watch({"A", "B", "DEBUG", "RELEASE"});
    write("App.csproj", sdkProject());
  }
};

TEST_F(Evaluations, ChooseTakesTheFirstBranchThatHolds) {
  write("App.csproj", sdkProject(kNet8, "",
                                 "<Choose><When Condition='false'>" + define("B") + "</When><When Condition='true'>" +
                                     define("A") + "</When><Otherwise>" + define("B") + "</Otherwise></Choose>"));
  EXPECT_THAT(names(), ElementsAre("A", "DEBUG"));
}

TEST_F(Evaluations, DirectoryBuildFilesSurroundTheProject) {
  watch({"OUTER", "INNER", "OWN", "LATE", "DEBUG", "TRACE", "RELEASE"}, "src/app/symbols.cs");
  write("Directory.Build.props", "<Project>" + define("OUTER") + "</Project>");
  const std::string importOuter = R"xml(<Import Project="$([MSBuild]::GetPathOfFileAbove(
      'Directory.Build.props', '$(MSBuildThisFileDirectory)../'))"/>)xml";
  write("src/Directory.Build.props", "<Project>" + importOuter + define("INNER") + "</Project>");
  write("Directory.Build.targets",
        "<Project>" + define("LATE", "'$(TargetFrameworkIdentifier)' == '.NETCoreApp'") + "</Project>");
  write("src/app/App.csproj", sdkProject(kNet8, "", define("OWN")));
  EXPECT_THAT(names({"src/app"}), ElementsAre("OUTER", "INNER", "OWN", "LATE", "DEBUG", "TRACE"));
}

TEST_F(Evaluations, TheConfigurationIsDefinedAfterDirectoryBuildTargets) {
  write("Directory.Build.targets",
        "<Project><PropertyGroup><DefineConstants>A</DefineConstants></PropertyGroup></Project>");
  EXPECT_THAT(names(), ElementsAre("A", "DEBUG"));
}

TEST_F(Evaluations, TheSdkSetsSomePropertiesBeforeTheProjectAndOthersAfterIt) {
  const std::string early =
      "'$(Optimize)|$(DebugSymbols)|$(DebugType)|$(MSBuildRuntimeType)|$(ProjectName)|$(LangVersion)' == "
      "'false|true|portable|Core||'";
  const std::string late =
      "'$(ProjectName)|$(TargetName)|$(LangVersion)' == 'App|App|12.0' And Exists('$(ProjectDir)symbols.cs')";
  write("App.csproj", sdkProject(kNet8, "", define("A", early)));
  write("Directory.Build.targets", "<Project>" + define("B", late) + "</Project>");
  EXPECT_THAT(names(), ElementsAre("A", "B", "DEBUG"));
}

TEST_F(Evaluations, TheUserFileIsImported) {
  write("App.csproj.user", "<Project>" + define("A") + "</Project>");
  EXPECT_THAT(names(), ElementsAre("A", "DEBUG"));
}

TEST_F(Evaluations, DirectoryBuildRspOverridesTheProjectButNotTheCommandLine) {
  write("App.csproj", sdkProject(kNet8 + "<Mode>0</Mode>", "", define("A", "'$(Mode)' == '1 2'")));
  write("Directory.Build.rsp", "# -p:Mode=3\n-m /p:Mode=\"1 2\",Other=1\n--property:Configuration=Release\n");
  EXPECT_THAT(names(), ElementsAre("A", "RELEASE"));
  EXPECT_THAT(typeNames(show({.properties = {{"configuration", "Debug"}}})), ElementsAre("A", "DEBUG"));
}

TEST_F(Evaluations, TheResponseFileOfTheCompilerGivesSymbols) {
  write("App.csproj", sdkProject(kNet8 + "<CompilerResponseFile>x.rsp</CompilerResponseFile>"));
  EXPECT_THAT(notices(show()), ElementsAre(HasSubstr("x.rsp does not exist")));
  write("x.rsp", "-nowarn:1 -define:A;B");
  EXPECT_THAT(names(), ElementsAre("A", "B", "DEBUG"));
}

TEST_F(Evaluations, DefineConstantsMayHoldItems) {
  write("App.csproj", sdkProject(kNet8, "<Feature Include='A;B'/>", define("@(Feature)")));
  EXPECT_THAT(names(), ElementsAre("A", "B", "DEBUG"));
}

struct GlobalPropertyCase {
  std::string name;
  std::map<std::string, std::string> properties;
  Names symbols;
};

using GivenProperties = ProjectTable<GlobalPropertyCase>;

TEST_P(GivenProperties, DecideTheSymbols) {
  watch({"A", "B", "TRACE", "OWN", "OPTIMIZED", "DEBUG", "RELEASE", "MY_CONF_X", "NET8_0"});
  write("App.csproj", sdkProject(kNet8, "", define("OWN") + define("OPTIMIZED", "'$(Optimize)' == 'true'")));
  EXPECT_EQ(typeNames(show({.properties = GetParam().properties})), GetParam().symbols);
}

const std::vector<GlobalPropertyCase> kGlobalPropertyCases{
    {"None", {}, {"TRACE", "OWN", "DEBUG", "NET8_0"}},
    {"Release", {{"configuration", "Release"}}, {"TRACE", "OWN", "OPTIMIZED", "RELEASE", "NET8_0"}},
    {"OwnConfiguration", {{"configuration", "my-conf.x"}}, {"TRACE", "OWN", "MY_CONF_X", "NET8_0"}},
    {"DefineConstantsLeavesOnlyTheFrameworks", {{"defineconstants", "A%3BB"}}, {"A", "B", "NET8_0"}},
    {"EmptyDefineConstants", {{"configuration", "release"}, {"defineconstants", ""}}, {"NET8_0"}},
    {"AnotherFramework", {{"targetframework", "net6.0"}}, {"TRACE", "OWN", "DEBUG"}},
};

INSTANTIATE_TEST_SUITE_P(, GivenProperties, testing::ValuesIn(kGlobalPropertyCases), kCaseName);

}  // namespace
}  // namespace clrlayout::test
