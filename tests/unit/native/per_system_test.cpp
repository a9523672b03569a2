// Code that is meant for some operating systems is checked only on those.
#include <fmt/core.h>

#include "layout/model/type_name.h"
#include "tests/support/case_names.h"
#include "tests/unit/native/clang_test.h"

namespace clrlayout::native {
namespace {

using testing::IsEmpty;
using testing::UnorderedElementsAreArray;

std::vector<std::string> typesAndTargetsOf(const CrosscheckResult& result) {
  std::vector<std::string> lines;
  lines.reserve(result.comparisons.size());
  for (const Comparison& each : result.comparisons) {
    lines.push_back(fmt::format("{} {}", each.type->type->decl->name, nameOf(each.type->platform.target)));
  }
  return lines;
}

constexpr std::string_view kStatsHeader =
    "struct stats { unsigned got;\n#ifdef _WIN32\nunsigned extra;\n#endif\n}; int get(struct stats *);";

struct SystemCase {
  std::string name;
  std::string csharp;
  std::vector<std::string> compared;
};

class PerSystemTest : public ClangTest, public testing::WithParamInterface<SystemCase> {};

TEST_P(PerSystemTest, ComparesATypeOnlyWhereItIsMeant) {
  request.targets = {"win-x64", "linux-x64", "osx-arm64"};
  const CrosscheckResult& result = check("using System.Runtime.Versioning;" + GetParam().csharp, kStatsHeader);
  EXPECT_THAT(typesAndTargetsOf(result), UnorderedElementsAreArray(GetParam().compared));
  EXPECT_THAT(result.unpaired, IsEmpty());
  EXPECT_FALSE(result.fails());
}

std::vector<SystemCase> systemCases() {
  const std::string getUnix = R"([DllImport("x")] static extern int get(ref Unix s);)";
  const std::string getWindows = R"([DllImport("x")] static extern int get(ref Win s);)";
  const std::string forUnix = "struct Unix { uint Got; }";
  const std::string forWindows = "struct Win { uint Got, Extra; }";
  const std::string notWindows = R"([UnsupportedOSPlatform("windows")])";
  const std::string onlyWindows = R"([SupportedOSPlatform("windows7.0")])";
  const std::vector<std::string> each{"Unix linux-x64", "Unix osx-arm64", "Win win-x64"};
  return {
      {"OnTheTypes", notWindows + forUnix + onlyWindows + forWindows + "class N {" + getUnix + getWindows + "}", each},
      {"OnTheMethods", forUnix + forWindows + "class N {" + notWindows + getUnix + onlyWindows + getWindows + "}",
       each},
      {"OnTheClassesAround",
       notWindows + "class U { class Inner {" + forUnix + getUnix + "} }" + onlyWindows + "class W {" + forWindows +
           getWindows + "}",
       each},
      {"OnTheAssemblyAndAType",
       R"([assembly: UnsupportedOSPlatform("windows")] [UnsupportedOSPlatform("OSX")] struct Stats { uint Got; })",
       {"Stats linux-x64"}},
      {"ForASystemThatIsNoTarget",
       R"([SupportedOSPlatform("freebsd")] struct Bsd { long Got; } [SupportedOSPlatform("linux")] struct Stats {
          uint Got; } class N { [DllImport("x")] static extern int get(ref Bsd s); })",
       {"Stats linux-x64"}},
  };
}

INSTANTIATE_TEST_SUITE_P(Attributes, PerSystemTest, testing::ValuesIn(systemCases()), test::CaseName());

using PerSystemWithoutHeaderTest = ClangTest;

TEST_F(PerSystemWithoutHeaderTest, LeavesOutTheSameTypes) {
  request.targets = {"win-x64", "linux-x64"};
  EXPECT_THAT(typesAndTargetsOf(check(R"([System.Runtime.Versioning.UnsupportedOSPlatform("windows")]
                                         struct Unix { uint Got; })",
                                      std::nullopt)),
              testing::ElementsAre("Unix linux-x64"));
}

}  // namespace
}  // namespace clrlayout::native
