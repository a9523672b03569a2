// Edits that leave every recorded offset and size alone, and still change what native code gets.
#include "tests/unit/baseline/repository.h"

namespace clrlayout::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr const char* kDisabled = "[assembly: System.Runtime.CompilerServices.DisableRuntimeMarshalling] ";
constexpr const char* kFlagged = "public struct S { [MarshalAs(UnmanagedType.Bool)] public bool a; public byte b; }";
constexpr const char* kImport = " class N { [DllImport(\"x\")] static extern void F(S s); }";

CheckResult checkOnWindows(const std::string& old, const std::string& now) {
  const Request request{.targets = {"win-x64"}};
  Repository repository;
  repository.setSource(old);
  repository.update(request);
  repository.setSource(now);
  return repository.check(request);
}

TEST(RuntimeMarshallingTest, IsSeenComingAndGoing) {
  const std::string source = std::string(kFlagged) + kImport;
  EXPECT_THAT(checkOnWindows(source, kDisabled + source),
              failsWith("CL2004 S changed: calls now pass its managed layout in place of the marshaled one"));
  EXPECT_THAT(checkOnWindows(kDisabled + source, source), failsWith("S changed: calls now pass its marshaled layout"));
}

TEST(RuntimeMarshallingTest, IsSeenWhereOnlyTheRepresentationDiffers) {
  const std::string source = "struct S { DateTime at; }";
  EXPECT_THAT(checkOnWindows(source, kDisabled + source), failsWith("S changed: calls now pass its managed layout"));
}

TEST(RuntimeMarshallingTest, LeavesBlittableTypesAndPlainClassesAlone) {
  const std::string source = std::string("struct S { int a; byte b; } class C { bool on; }") + kImport;
  EXPECT_THAT(checkOnWindows(source, kDisabled + source), passes());
}

TEST(RuntimeMarshallingTest, IsSeenInAnotherProjectThatPassesTheType) {
  const std::string app =
      replaced(projectFor("net8.0"), "</Project>",
               R"(<ItemGroup><ProjectReference Include="../Lib/Lib.csproj"/></ItemGroup></Project>)");
  Repository repository(Files{{"clrlayout.json", R"({"inputs": ["App", "Lib"]})"},
                              {"Lib/Lib.csproj", projectFor("net8.0")},
                              {"Lib/s.cs", std::string(kUsings) + kFlagged},
                              {"App/App.csproj", app},
                              {"App/n.cs", std::string(kUsings) + kImport}});
  repository.update();
  const std::string whole = repository.baselineText();
  EXPECT_THAT(repository.check({.paths = {"Lib"}}), passes());
  repository.update({.paths = {"Lib"}});
  EXPECT_EQ(repository.baselineText(), whole);
  repository.files.write("App/info.cs", kDisabled);
  EXPECT_THAT(repository.check(), failsWith("S changed: calls from App now pass its managed layout"));
}

std::string safeArrayOf(const std::string& element, const std::string& subType) {
  return "struct S { [MarshalAs(UnmanagedType.SafeArray, SafeArraySubType = " + subType + ")] " + element + "[] s; }";
}

TEST(SafeArrayTest, PinsTheSubType) {
  EXPECT_THAT(checkOnWindows(safeArrayOf("string", "VarEnum.VT_BSTR"), safeArrayOf("string", "VarEnum.VT_VARIANT")),
              failsWith("s went from SafeArray of VT_BSTR to SafeArray of VT_VARIANT"));
  EXPECT_THAT(checkOnWindows("struct S { int[] s; }", safeArrayOf("int", "VarEnum.VT_UI4")),
              failsWith("s went from SafeArray of VT_I4 to SafeArray of VT_UI4"));
}

TEST(UnpinnedValuesTest, IncludeASubTypeThatCannotBeEvaluated) {
  EXPECT_THAT(checkOnWindows(safeArrayOf("int", "Ext.A"), safeArrayOf("int", "Ext.B")),
              failsWith("CL2102 the baseline does not pin the SafeArraySubType of S.s, which cannot be evaluated"));
}

TEST(UnpinnedValuesTest, AreReportedUntilAnUpdateKnowsThem) {
  const std::string source = "enum E { A = Ext.X, B } struct S { E e; }";
  const std::string warning = "CL2102 the baseline does not pin the value of E.A and 1 more, which cannot be evaluated";
  Repository repository;
  repository.setSource(source);
  EXPECT_THAT(repository.update().findings, ElementsAre(warning));
  EXPECT_THAT(repository.check().findings, ElementsAre(warning));
  repository.setSource(replaced(source, "A = Ext.X, B", "B = Ext.X, A"));
  EXPECT_THAT(repository.check(), failsWith(warning));
  repository.setSource(source + " static class Ext { public const int X = 3; }");
  EXPECT_THAT(repository.check().findings, ElementsAre(HasSubstr("which formerly could not be evaluated")));
  EXPECT_THAT(repository.update().findings, testing::IsEmpty());
  EXPECT_THAT(repository.check(), passes());
}

TEST(UnpinnedValuesTest, DoNotFailAFileOfVersion1) {
  Repository repository(Files{{"b.json", R"({"format": "clrlayout-baseline", "schemaVersion": 1,
      "platforms": {"net10.0": ["win-x64"]}, "types": [{"name": "S", "kind": "struct", "layouts": [
      {"size": 4, "alignment": 4, "fields": [[0, 4, "e", "E"]], "marshaled": "same"}]}]})"}});
  repository.setSource("enum E { A = Ext.X, B } struct S { E e; }");
  EXPECT_THAT(repository.check({.targets = {"win-x64"}}), passes());
}

}  // namespace
}  // namespace clrlayout::test
