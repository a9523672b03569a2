#include "layout/metadata/assembly.h"

#include <gtest/gtest.h>

#include <random>

#include "layout/framework/framework.h"
#include "layout/io/file_handle.h"
#include "layout/io/sink.h"
#include "layout/metadata/image/file_bytes.h"
#include "layout/model/type_name.h"
#include "layout/support/limits.h"
#include "tests/support/memory_file_system.h"

namespace clrlayout::metadata {
namespace {

std::string pathOfFixture(const std::string& name) {
  return CLRLAYOUT_SOURCE_DIR "/tests/cli/assemblies/" + name;
}

class AssemblyTest : public testing::Test {
 protected:
  Module& load(std::shared_ptr<const Image> image) {
    module = makeAssembly(std::move(image), nullptr, types);
    module->link({}, *catalog);
    return *module;
  }
  Module& load(const std::string& name) { return load(openImage(io::disk(), pathOfFixture(name))); }

  /// Everything that a caller can ask.
  void readAll(std::string bytes) {
    load(readImage("a.dll", std::move(bytes)));
    for (const TypeDecl* decl : module->types()) {
      decl->definition();
      module->findNested(*decl, "Inner`1");
      module->findConstant(*decl, "Constant");
      module->findInheritableMember(*decl, "Code");
    }
    module->hasNamespace("Sample");
    module->nativeImports();
  }

  TypeTable types;
  std::unique_ptr<Module> catalog = framework::makeFramework(Runtime::Net10, types);
  std::unique_ptr<Module> module;
};

TEST_F(AssemblyTest, SaysWhereItRuns) {
  const auto traitsOfFixture = [](const std::string& name) {
    return traitsOf(*openImage(io::disk(), pathOfFixture(name)));
  };
  const ImageTraits sample = traitsOfFixture("il/Sample.dll");
  EXPECT_EQ(sample.assembly.name, "Sample");
  EXPECT_EQ(sample.targetFramework, ".NETCoreApp,Version=v10.0");
  EXPECT_FALSE(sample.architecture || sample.assembly.isFramework || sample.assembly.isReadyToRun);
  // This one has no TargetFrameworkAttribute.
  EXPECT_EQ(traitsOfFixture("x64/Derived.dll").targetFramework, ".NETCoreApp,Version=v10.0");
  EXPECT_EQ(traitsOfFixture("x64/Derived.dll").architecture, Architecture::X64);
  EXPECT_TRUE(traitsOfFixture("readytorun/Derived.dll").assembly.isReadyToRun);
  EXPECT_FALSE(traitsOfFixture("readytorun/Derived.dll").architecture);
}

TEST_F(AssemblyTest, SpellsEveryKindOfSignature) {
  std::vector<std::string> spellings;
  for (const FieldDecl& field : load("il/Sample.dll").findType("Sample", "Signatures")->definition().fields) {
    spellings.push_back(shortName(*field.type));
  }
  const std::vector<std::string> expected{"byte",
                                          "int[,]",
                                          "void*",
                                          "delegate* unmanaged<int, string>",
                                          "List<Guid>",
                                          "Pair<byte, long?>",
                                          "Pair<int, int>.Inner<DateTime>"};
  EXPECT_EQ(spellings, expected);
}

TEST_F(AssemblyTest, ReadsWhatTakesNoRoom) {
  Module& sample = load("il/Sample.dll");
  const TypeDefinition& packed = sample.findType("Sample", "Packed")->definition();
  ASSERT_EQ(packed.staticFields.size(), 1U);
  EXPECT_EQ(packed.staticFields[0].name, "shared");
  EXPECT_TRUE(packed.statesLayout);
  EXPECT_FALSE(sample.findType("Sample", "Empty")->definition().statesLayout);
  EXPECT_EQ(sample.findType("Sample", "Marshaled")->definition().fields.back().type,
            types.fixedBuffer(types.primitive(Primitive::Char), 5, CharSet::Unicode));

  const EqualityMembers key = sample.findType("Sample", "Key")->definition().equality;
  EXPECT_TRUE(key.implementsIEquatable && key.overridesGetHashCode);
  EXPECT_FALSE(key.overridesEquals || key.hasOperators);
}

TEST_F(AssemblyTest, GivesConstantsAndMembersToSource) {
  Module& parts = load("il/Parts.dll");
  const TypeDecl& members = *parts.findType("Parts", "Members");
  EXPECT_EQ(parts.findConstant(members, "Negative").value().value, -7);
  EXPECT_EQ(parts.findConstant(members, "Largest").value().type, Primitive::ULong);
  EXPECT_EQ(parts.findConstant(members, "Letter").value().value, 0xFFFE);
  EXPECT_EQ(parts.findConstant(*parts.findType("Parts", "Level"), "Low").value().value, -3);
  EXPECT_FALSE(parts.findConstant(members, "Text") || parts.findConstant(members, "Hidden"));

  using enum MemberKind;
  const std::vector<std::pair<std::string, MemberKind>> kinds{
      {"field", FieldOrProperty}, {"Plain", FieldOrProperty}, {"Abstract", AbstractProperty},
      {"Method", Other},          {"secret", None},           {"Item", None},
      {"get_Plain", None}};
  for (const auto& [name, kind] : kinds) EXPECT_EQ(parts.findInheritableMember(members, name), kind) << name;
  EXPECT_TRUE(parts.hasNamespace("Parts"));
  EXPECT_FALSE(parts.hasNamespace("Part"));
}

TEST_F(AssemblyTest, ReadsPInvokesWithoutTheGeneratedOnes) {
  const std::vector<NativeImport> imports = load("il/Sample.dll").nativeImports().all;
  std::vector<std::string> summaries;
  summaries.reserve(imports.size());
  for (const NativeImport& import : imports) {
    summaries.push_back(import.name + ' ' + import.library + '!' + import.entryPoint + ' ' +
                        std::string(nameOf(import.charSet)) + (import.isLibraryImport ? " generated" : ""));
  }
  const std::vector<std::string> expected{"Show user32!ShowW unicode", "Put libc!put unicode generated",
                                          "Plain libc!Plain ansi generated"};
  ASSERT_EQ(summaries, expected);

  const NativeImport& show = imports[0];
  EXPECT_EQ(show.result.marshalAs.value().type, UnmanagedType::U1);
  EXPECT_EQ(shortName(*show.parameters.at(0).type), "ref Word");
  EXPECT_EQ(show.parameters.at(1).name, "text");
  EXPECT_EQ(show.parameters.at(1).marshalAs.value().type, UnmanagedType::LPStr);
  EXPECT_EQ(show.supportedSystems, SupportedSystems{OperatingSystem::Windows});
  EXPECT_EQ(imports[1].supportedSystems, SupportedSystems{OperatingSystem::Linux});
}

TEST_F(AssemblyTest, DamageGivesAnInputErrorOrAResult) {
  const std::string whole = io::disk().readBytes(pathOfFixture("il/Sample.dll"), limits::kAssemblyBytes);
  const std::size_t start = whole.find("BSJB");
  std::mt19937 random(1);
  int refused = 0;
  for (int round = 0; round < 400; ++round) {
    std::string bytes = whole;
    for (int i = 0; i < 4; ++i) bytes[start + (random() % 2000)] = static_cast<char>(random());
    try {
      readAll(std::move(bytes));
    } catch (const InputError& error) {
      EXPECT_NE(std::string_view(error.what()).find("at offset 0x"), std::string_view::npos) << error.what();
      ++refused;
    }
  }
  EXPECT_GT(refused, 100);
  for (std::size_t size = 0; size < start + 2000; size += 37) EXPECT_THROW(readAll(whole.substr(0, size)), InputError);
}

TEST(FileBytesTest, ReadsALargeFileInPieces) {
  std::string bytes(200'000, '\0');
  for (std::size_t i = 0; i < bytes.size(); ++i) bytes[i] = static_cast<char>(i % 251);
  test::MemoryFileSystem files({{"a.dll", bytes}});

  const FileBytes file(files, "a.dll");
  EXPECT_EQ(file.view({32'000, 40'000}), std::string_view(bytes).substr(32'000, 40'000));
  EXPECT_EQ(file.view({199'990, 10}), std::string_view(bytes).substr(199'990));
  EXPECT_THROW(file.view({199'990, 11}), InputError);
  files.write("a.dll", bytes);
  EXPECT_THROW(file.view({150'000, 1}), InputError);
}

}  // namespace
}  // namespace clrlayout::metadata
