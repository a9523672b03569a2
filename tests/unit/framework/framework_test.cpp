#include "layout/framework/framework.h"

#include <gtest/gtest.h>

#include "layout/framework/catalog_text.h"

namespace clrlayout::framework {
namespace {

TEST(CatalogTextTest, FindsEveryHeadingAndNoOther) {
  const CatalogText text(
      "A\tx.\n\tis\t6\tone\n\tis\t7\ttwo\nA\ty.\nAB\tx.\n\tis\t6-8\tthree\nA`1\tx.\n\tis\t6\tfour\n");
  const Platform seven{Target::WinX86, Runtime::Net7};
  EXPECT_EQ(text.find("A", "x.").select("is", seven), std::vector<std::string_view>{"two"});
  EXPECT_EQ(text.find("AB", "x.").select("is", seven), std::vector<std::string_view>{"three"});
  EXPECT_EQ(text.find("A`1", "x.").lines, "\tis\t6\tfour\n");
  for (const char* absent : {"", "A1", "B"}) EXPECT_EQ(text.find(absent, "x.").lines, "") << absent;
  EXPECT_EQ(text.startingWith("A").size(), 4U);
  EXPECT_EQ(text.startingWith("A\t").size(), 2U);
}

TEST(CatalogTextTest, ReadsSetsOfPlatforms) {
  constexpr std::string_view kSet = "6-7,mono 9-11:win*,linux-arm";
  EXPECT_TRUE(includes(kSet, {Target::OsxX64, Runtime::Mono}));
  EXPECT_TRUE(includes(kSet, {Target::LinuxArm, Runtime::Net10}));
  EXPECT_FALSE(includes(kSet, {Target::LinuxArm64, Runtime::Net10}));
  EXPECT_FALSE(includes(kSet, {Target::WinX64, Runtime::Net8}));
}

TEST(FrameworkTest, GivesSourceWhatItCanName) {
  TypeTable types;
  const auto catalog = makeFramework(Runtime::Net10, types);
  const auto constant = [&](std::string_view nameSpace, std::string_view type, std::string_view name) {
    return catalog->findConstant(*catalog->findType(nameSpace, type), name).value().value;
  };
  EXPECT_EQ(constant("System", "Int64", "MinValue"), INT64_MIN);
  EXPECT_EQ(constant("System", "UInt64", "MaxValue"), -1);
  EXPECT_EQ(constant("System.Runtime.InteropServices", "UnmanagedType", "ByValArray"), 30);

  const TypeDecl& stream = *catalog->findType("System.IO", "Stream");
  EXPECT_EQ(catalog->findInheritableMember(stream, "Length"), MemberKind::AbstractProperty);
  EXPECT_EQ(catalog->findInheritableMember(stream, "CanTimeout"), MemberKind::FieldOrProperty);
  EXPECT_EQ(catalog->findInheritableMember(stream, "Flush"), MemberKind::Other);
  EXPECT_EQ(catalog->findInheritableMember(stream, "Flus"), MemberKind::None);

  const TypeDecl& dictionary = *catalog->findType("System.Collections.Generic", "Dictionary`2");
  EXPECT_EQ(catalog->findNested(dictionary, "Enumerator")->genericParameters.size(), 2U);
  EXPECT_EQ(catalog->findNested(dictionary, "Entry"), nullptr);
  EXPECT_EQ(catalog->findBySimpleName("ValueTuple").size(), 9U);
  EXPECT_TRUE(catalog->hasNamespace("Microsoft"));
  EXPECT_FALSE(catalog->hasNamespace("System.Guid"));
}

TEST(FrameworkTest, EveryStoredFieldHasAKnownType) {
  for (const Platform platform : {Platform{Target::LinuxArm, Runtime::Net11}, Platform{Target::WinX86, Runtime::Net48},
                                  Platform{Target::OsxArm64, Runtime::Mono}}) {
    TypeTable types;
    const auto catalog = makeFramework(platform.runtime, types);
    const std::vector<const TypeDecl*> all = catalog->types();
    EXPECT_GT(all.size(), 2000U);
    for (const TypeDecl* decl : all) {
      for (const FieldDecl& field : decl->definitionOn(platform.target).fields) {
        const bool isKnown = field.type->kind != TypeRef::Kind::Unresolved || field.type->isKnownReference;
        EXPECT_TRUE(isKnown) << decl->fullName << '.' << field.name << " on " << nameOf(platform);
      }
    }
  }
}

}  // namespace
}  // namespace clrlayout::framework
