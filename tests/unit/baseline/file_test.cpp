// The baseline as a file: what it holds, and what becomes of one that is damaged.
#include "tests/unit/baseline/repository.h"

namespace clrlayout::test {
namespace {

constexpr const char* kPacket = "struct Packet { public int A; public int B; public IntPtr P; }\n";

TEST(BaselineFileTest, DependsOnLayoutsOnlyAndStoresEqualPlatformsOnce) {
  const std::string others = "class Node { bool on; } struct Flag { bool on; (byte, long) pair; }";
  Repository first;
  first.setSource(kPacket + others);
  first.update({.runtimes = {"net8.0", "net10.0"}});
  EXPECT_THAT(first.baselineText(), testing::HasSubstr("\n            [4, 4, \"B\", \"int\"],\n"));
  EXPECT_THAT(first.baselineText(), testing::HasSubstr(R"("on": ["win-x86", "linux-arm"])"));
  const baseline::Baseline stored = first.baseline();
  const std::vector<baseline::Variant>& variants = stored.named("Packet").front().variants;
  ASSERT_EQ(variants.size(), 2);
  EXPECT_EQ(variants[0].managed->size, 12);
  EXPECT_EQ(variants[1].managed->size, 16);
  EXPECT_THAT(first.check(), passes());

  Repository second;
  second.setSource("\n\n" + others + kPacket);
  second.update({.runtimes = {"net10.0", "net8.0"}});
  EXPECT_EQ(second.baselineText(), first.baselineText());
}

TEST(BaselineFileTest, MayHaveAByteOrderMarkAndWindowsLineEnds) {
  Repository repository;
  repository.setSource(kPacket);
  repository.update();
  std::string text = "\xEF\xBB\xBF";
  for (const char c : repository.baselineText()) text += c == '\n' ? "\r\n" : std::string(1, c);
  repository.files.write("b.json", text);
  EXPECT_THAT(repository.check(), passes());
}

TEST(BaselineFileTest, HoldsEachFactOnALineOfItsOwn) {
  Repository repository;
  repository.setSource(R"(
      enum Kind : ulong { Last = ulong.MaxValue, None = 0, Unknown = Missing.Value }
      [InlineArray(4)] struct Four { Kind first; }
      class Point { (int X, int Y) at; }
      unsafe struct Name { [MarshalAs(UnmanagedType.LPWStr)] string text; Kind* kinds; })");
  repository.update({.targets = {"win-x64"}});
  for (const char* line : {R"("None": 0,)", R"("Last": "18446744073709551615",)", R"("Unknown": null)",
                           R"("length": 4,)", R"x([0, 8, "at", "(int, int)", {"names": ["X", "Y"]}])x",
                           R"([0, 8, "text", "string", {"as": "LPWStr"}],)", R"("Kind*": ["pointer", "Kind"])"}) {
    EXPECT_THAT(repository.baselineText(), testing::HasSubstr(std::string(line) + "\n"));
  }
  io::Sink again;
  baseline::writeBaseline(again, repository.baseline());
  EXPECT_EQ(again.buffer, repository.baselineText());
}

TEST(BaselineFileTest, IsTheSameFromSourceAndFromItsAssembly) {
  const auto textFor = [](const std::string& name, const std::string& path) {
    Repository repository(Files{{name, readRepositoryFile(path)}});
    repository.update({.paths = {name}, .runtimes = {"net10.0"}});
    return repository.baselineText();
  };
  EXPECT_EQ(textFor("Parts.cs", "tests/cli/assemblies/source/Parts.cs"),
            textFor("Parts.dll", "tests/cli/assemblies/il/Parts.dll"));
  EXPECT_EQ(textFor("Shapes.cs", "tests/unit/baseline/version1/Shapes.cs"),
            textFor("Shapes.dll", "tests/unit/baseline/version1/Shapes.dll"));
  EXPECT_EQ(textFor("Interop.cs", "tests/unit/baseline/interop/Interop.cs"),
            textFor("Interop.dll", "tests/unit/baseline/interop/Interop.dll"));
}

struct DamageCase {
  std::string name;
  std::string (*damage)(const std::string& good);
  /// The platforms and the names of the types can still be read, so an update loses nothing.
  bool isRepairable = false;
};

class DamagedFileTest : public testing::TestWithParam<DamageCase> {};

TEST_P(DamagedFileTest, FailsTheCheckAndIsNeverReset) {
  Repository repository;
  repository.setSource(kPacket);
  repository.update({.runtimes = {"net8.0"}});
  const std::string good = repository.baselineText();
  const std::string damaged = GetParam().damage(good);
  repository.files.write("b.json", damaged);
  EXPECT_THAT(repository.check(), stopsWith("b.json"));

  const CheckResult update = repository.update();
  EXPECT_EQ(repository.baselineText(), GetParam().isRepairable ? good : damaged);
  if (!GetParam().isRepairable) {
    EXPECT_THAT(update, stopsWith("elete it"));
  }
}

using Text = const std::string&;

INSTANTIATE_TEST_SUITE_P(
    Files, DamagedFileTest,
    testing::ValuesIn(std::vector<DamageCase>{
        {"CutShort", [](Text good) { return good.substr(0, 200); }},
        {"EmptyObject", [](Text) { return std::string("{}"); }},
        {"Array", [](Text) { return std::string("[]"); }},
        {"HalfAConflict", [](Text good) { return "<<<<<<< HEAD\n" + good; }},
        {"LaterVersion", [](Text good) { return replaced(good, "\"schemaVersion\": ", "\"schemaVersion\": 9"); }},
        {"UnknownRuntime", [](Text good) { return replaced(good, "net8.0", "net80.0"); }},
        {"NoTypes", [](Text good) { return good.substr(0, good.find("\"types\"")) + "\"types\": []}"; }, true},
        {"MisspeltKey", [](Text good) { return replaced(good, "\"size\"", "\"seize\""); }, true},
        {"ShortRow", [](Text good) { return replaced(good, "\"B\", ", ""); }, true}}),
    CaseName());

TEST(BaselineFileTest, AnEmptyOrMissingOneFailsUntilItIsWritten) {
  Repository repository;
  repository.setSource(kPacket);
  EXPECT_THAT(repository.check(), stopsWith("does not exist"));
  repository.files.write("b.json", "");
  EXPECT_THAT(repository.check(), stopsWith("b.json"));
  repository.update();
  EXPECT_THAT(repository.check(), passes());
}

}  // namespace
}  // namespace clrlayout::test
