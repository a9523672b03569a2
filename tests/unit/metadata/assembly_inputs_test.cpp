// Assemblies as inputs. tests/cli/assemblies/build.py made the files, and recorded the real runtime's answers for them.

#include <fmt/core.h>

#include "layout/io/json_document.h"
#include "layout/support/text.h"
#include "tests/support/input_test.h"

namespace clrlayout::test {
namespace {

using testing::HasSubstr;
using Offsets = std::vector<std::pair<std::string, Bytes>>;

std::string fixtureBytes(const std::string& name) {
  return readRepositoryFile("tests/cli/assemblies/" + name);
}

std::string withNumber(std::string bytes, std::size_t offset, std::uint32_t number) {
  for (std::size_t i = 0; i < 4; ++i) bytes.at(offset + i) = static_cast<char>(number >> (8 * i));
  return bytes;
}

Offsets offsetsOf(const Layout& layout) {
  Offsets offsets;
  for (const FieldLayout& field : layout.fields) offsets.emplace_back(field.decl->name, field.offset);
  return offsets;
}

Offsets offsetsOf(const io::JsonNode& answer) {
  Offsets offsets;
  for (const io::JsonNode& field : answer.at("fields").items()) {
    offsets.emplace_back(field.items().at(0).string(), field.items().at(1).integer());
  }
  return offsets;
}

void expectAsMeasured(const TypeLayout& type, const io::JsonNode& answer) {
  if (answer.find("error")) {
    EXPECT_EQ(type.error.value().kind, LayoutError::Kind::LoadFailure);
    return;
  }
  EXPECT_EQ(offsetsOf(type.managed.value()), offsetsOf(answer));
  const io::JsonNode heapSize = answer.at("heapSize");
  EXPECT_EQ(type.heap ? type.heap->total : 0, heapSize.isNull() ? 0 : heapSize.integer());
  if (type.isValueType()) {
    EXPECT_EQ(type.managed->size, answer.at("size").integer());
  }
  const io::JsonNode marshaled = answer.at("marshaled");
  ASSERT_EQ(type.marshaled.has_value(), !marshaled.isNull());
  if (!type.marshaled) return;
  EXPECT_EQ(type.marshaled->size, marshaled.at("size").integer());
  EXPECT_EQ(offsetsOf(*type.marshaled), offsetsOf(marshaled));
}

class AssemblyInputs : public InputTest {
 protected:
  /// Puts fixtures into one folder, which is the current one unless `folder` ends in a slash.
  void copy(const Names& names, const std::string& folder = "") {
    for (const std::string& name : names) write(folder + name.substr(name.find('/') + 1), fixtureBytes(name));
  }
};

struct MeasuredAssembly {
  std::string name;
  std::string file;
  Names neighbours;
};

class MeasuredAssemblies : public AssemblyInputs, public testing::WithParamInterface<MeasuredAssembly> {};

INSTANTIATE_TEST_SUITE_P(, MeasuredAssemblies,
                         testing::Values(MeasuredAssembly{"Il", "il/Sample.dll", {"il/Parts.dll", "il/Facade.dll"}},
                                         MeasuredAssembly{"ReadyToRun", "readytorun/Derived.dll", {"il/Parts.dll"}},
                                         MeasuredAssembly{
                                             "Composite", "composite/Derived.dll", {"composite/Parts.dll"}}),
                         kCaseName);

TEST_P(MeasuredAssemblies, HaveTheLayoutsOfTheRuntime) {
  const std::string& file = GetParam().file;
  copy(GetParam().neighbours);
  copy({file});
  const Snapshot& snapshot = read({.paths = {file.substr(file.find('/') + 1)}});
  const std::string recording = fixtureBytes("measured.jsonl");
  std::size_t measured = 0;
  for (const std::string_view line : split(recording, "\n")) {
    const SourceFile text{.text = std::string(line)};
    const io::JsonDocument document(text);
    if (document.root().at("assembly").string() != file) continue;
    SCOPED_TRACE(line);
    expectAsMeasured(firstLayoutOf(snapshot, document.root().at("type").string()), document.root());
    ++measured;
  }
  EXPECT_EQ(snapshot.types().size(), measured) << "the compiler's own types are left out";
}

TEST_F(AssemblyInputs, AMissingNeighbourBlocksOnlyWhatStoresItsTypes) {
  copy({"il/Sample.dll"});
  Names unresolved;
  for (const TypeEntry& entry : showWithErrors({.paths = {"Sample.dll"}}).types()) {
    const auto& error = entry.layouts.front()->error;
    if (error && error->kind == LayoutError::Kind::Unresolved) unresolved.push_back(entry.name);
  }
  EXPECT_THAT(unresolved,
              testing::UnorderedElementsAre("Sample.UsesNeighbour", "Sample.UsesForwarded", "Sample.Derived"));
  const Snapshot& one = showWithErrors({.paths = {"Sample.dll"}, .types = {"UsesNeighbour"}});
  EXPECT_THAT(one.diagnostics().at(0).fix.description, HasSubstr("Parts.dll"));
}

TEST_F(AssemblyInputs, AReferenceStandsInForANeighbour) {
  copy({"il/Sample.dll"});
  copy({"il/Parts.dll", "il/Facade.dll"}, "lib/");
  const Snapshot& snapshot =
      show({.paths = {"Sample.dll"}, .references = {"lib/Parts.dll", "lib/Facade.dll"}, .types = {"UsesForwarded"}});
  EXPECT_EQ(sizesByName(snapshot).at("Sample.UsesForwarded"), 24);
}

TEST_F(AssemblyInputs, SourceCanUseAnAssembly) {
  copy({"il/Parts.dll"});
  write("a.cs", "unsafe struct S { Parts.Point p; fixed byte b[-Parts.Members.Negative]; }");
  EXPECT_EQ(fieldsOf(*firstLayoutOf(show({.paths = {"a.cs"}, .references = {"Parts.dll"}}), "S").managed),
            "p@0:8 b@8:7");
}

TEST_F(AssemblyInputs, AReferenceAssemblyGivesNoNumbers) {
  copy({"il/Sample.dll", "reference/Parts.dll"});
  const Snapshot& snapshot = showWithErrors({.paths = {"Sample.dll"}});
  for (const char* name : {"Sample.UsesNeighbour", "Sample.Derived"}) {
    const LayoutError& error = firstLayoutOf(snapshot, name).error.value();
    EXPECT_EQ(error.kind, LayoutError::Kind::Unresolved);
    EXPECT_THAT(error.message, HasSubstr("reference assembly"));
  }
  EXPECT_TRUE(firstLayoutOf(snapshot, "Sample.RefersToNeighbour").managed);
}

TEST_F(AssemblyInputs, TheFileRulesOutTargets) {
  const auto targetsOf = [&](const std::string& path, const Names& types) {
    const Request request{.paths = {path}, .types = types, .defaultTargets = Request::DefaultTargets::HostAndWinX86};
    Names targets;
    for (const Platform platform : show(request).platforms()) targets.emplace_back(nameOf(platform.target));
    return targets;
  };
  copy({"x64/Derived.dll", "il/Parts.dll"});
  EXPECT_THAT(targetsOf("Derived.dll", {}),
              testing::AllOf(testing::Not(testing::IsEmpty()), testing::Each(testing::EndsWith("-x64"))));

  // Without the flag that says "IL only", it is a mixed-mode file for 32-bit Windows.
  const std::string sample = fixtureBytes("il/Sample.dll");
  const std::size_t cliHeader = sample.find(std::string_view("\x48\0\0\0\2\0\5\0", 8));
  write("Mixed.dll", withNumber(sample, cliHeader + 16, 0));
  EXPECT_EQ(targetsOf("Mixed.dll", {"Word"}), Names{"win-x86"});
}

std::size_t peHeaderOf(const std::string& bytes) {
  constexpr std::size_t kPointerInDosHeader = 0x3C;
  return static_cast<unsigned char>(bytes.at(kPointerInDosHeader));
}

std::string withoutCliHeader(const std::string& bytes) {
  constexpr std::size_t kCliDirectory = 24 + 96 + (14 * 8);
  return withNumber(bytes, peHeaderOf(bytes) + kCliDirectory, 0);
}

std::string asLauncher(const std::string& bytes) {
  constexpr std::size_t kCharacteristics = 22;
  return withoutCliHeader(bytes).replace(peHeaderOf(bytes) + kCharacteristics, 2, std::string_view("\2\0", 2));
}

struct OtherFile {
  std::string name;
  std::string path;
  /// Makes the file's bytes from those of Sample.dll.
  std::function<std::string(const std::string&)> make;
  std::string message;
};

using OtherFiles = InputTable<OtherFile>;

INSTANTIATE_TEST_SUITE_P(
    , OtherFiles,
    testing::ValuesIn(std::vector<OtherFile>{
        {"NativeDll", "native.dll", withoutCliHeader, "a native Windows DLL"},
        {"Launcher", "App.exe", asLauncher, "the types are in App.dll"},
        {"Elf", "elf.dll", [](const std::string&) { return "\177ELF" + std::string(60, '\0'); },
         "a native Linux program or library"},
        {"GitLfs", "lfs.dll", [](const std::string&) { return "version https://git-lfs.github.com/spec/v1\n"; },
         "git lfs pull"},
        {"Empty", "empty.dll", [](const std::string&) { return ""; }, "it is empty"},
        {"Truncated", "cut.dll", [](const std::string& bytes) { return bytes.substr(0, 3000); },
         "truncated or corrupt: the metadata is cut off, at offset 0xbb8"},
        {"NoSignature", "bad.dll", [](const std::string& bytes) { return replacedAll(bytes, "BSJB", "XXXX"); },
         "the metadata root lacks its signature"},
    }),
    kCaseName);

TEST_P(OtherFiles, AreCalledWhatTheyAre) {
  write(GetParam().path, GetParam().make(fixtureBytes("il/Sample.dll")));
  EXPECT_THAT(refusal({.paths = {GetParam().path}}), HasSubstr(GetParam().message));
}

TEST_F(AssemblyInputs, ASignatureOverTheLimitEndsTheCommand) {
  copy({"il/Deep.dll"});
  EXPECT_THAT(refusal({.paths = {"Deep.dll"}}), HasSubstr("a field's signature nests deeper than the limit of 200"));
  EXPECT_EQ(sizesByName(show({.paths = {"Deep.dll"}, .types = {"Shallow"}})).at("Shallow"), 8);
}

}  // namespace
}  // namespace clrlayout::test
