// The sizes here are those of the real runtimes. `./dev oracle framework` compares all the types of the catalog.

#include <gmock/gmock.h>

#include "tests/support/case_names.h"
#include "tests/support/test_inputs.h"

namespace clrlayout {
namespace {

struct FrameworkSize {
  std::string name;
  std::string type;
  Bytes size;
  Target target = Target::LinuxX64;
};

class FrameworkSizeTest : public testing::TestWithParam<FrameworkSize> {};

TEST_P(FrameworkSizeTest, IsKnownWithoutAnyInput) {
  test::MemoryFileSystem files;
  Store store(files);
  const Snapshot snapshot(store, {.targets = {std::string(nameOf(GetParam().target))}, .types = {GetParam().type}});
  EXPECT_EQ(snapshot.types().at(0).layouts.at(0)->managed.value().size, GetParam().size);
}

INSTANTIATE_TEST_SUITE_P(Catalog, FrameworkSizeTest,
                         testing::ValuesIn(std::vector<FrameworkSize>{
                             {"Guid", "Guid", 16},
                             {"Decimal", "decimal", 16},
                             {"ValueTask", "ValueTask<int>", 16},
                             {"CancellationToken", "CancellationToken", 8},
                             {"Span", "Span<byte>", 16},
                             {"Matrix", "Matrix4x4", 64},
                             {"List", "List<int>", 16},
                             {"StringBuilder", "StringBuilder", 28},
                             {"CLongOnWinX86", "CLong", 4, Target::WinX86},
                             {"CLongOnWinX64", "CLong", 4, Target::WinX64},
                             {"CLongOnLinuxX64", "CLong", 8},
                             {"CLongOnLinuxArm", "CLong", 4, Target::LinuxArm},
                             {"NFloatOnWinX86", "NFloat", 4, Target::WinX86},
                             {"NFloatOnWinX64", "NFloat", 8, Target::WinX64},
                             {"NFloatOnLinuxX64", "NFloat", 8},
                             {"NFloatOnLinuxArm", "NFloat", 4, Target::LinuxArm}}),
                         test::CaseName());

TEST(FrameworkTypesTest, ABaseClassDiffersByRuntime) {
  test::TestInputs inputs("class Failure : Exception { long code; }");
  EXPECT_THAT(test::fieldsOf(inputs.layoutOf("Failure", {.runtime = Runtime::Net8}).managed.value()),
              testing::EndsWith(" code@112:8"));
  EXPECT_THAT(test::fieldsOf(inputs.layoutOf("Failure").managed.value()), testing::EndsWith(" code@104:8"));
}

TEST(FrameworkTypesTest, ATypeExistsFromItsVersionOn) {
  test::TestInputs inputs("struct S { Int128 value; }");
  EXPECT_EQ(inputs.layoutOf("S", {.runtime = Runtime::Net7}).managed.value().size, 16);
  EXPECT_EQ(inputs.layoutOf("S", {.runtime = Runtime::Net6}).error.value().reason, LayoutError::Reason::TypeNotFound);
}

TEST(FrameworkTypesTest, NetFrameworkHasItsOwnFields) {
  test::TestInputs inputs("struct S { }");
  EXPECT_EQ(test::fieldsOf(inputs.layoutOf("decimal", {Target::WinX64, Runtime::Net48}).managed.value()),
            "flags@0:4 hi@4:4 lo@8:4 mid@12:4");
  EXPECT_EQ(test::fieldsOf(inputs.layoutOf("MarshalByRefObject", {Target::WinX86, Runtime::Net48}).managed.value()),
            "__identity@0:4");
}

TEST(FrameworkTypesTest, MonoDoesNotMarshalHandlesByTheirFields) {
  test::TestInputs inputs("struct S { }");
  for (const char* name : {"HandleRef", "SafeHandle", "Delegate", "TypedReference"}) {
    const TypeLayout& type = inputs.layoutOf(name, {.runtime = Runtime::Mono});
    EXPECT_FALSE(type.marshaled) << name;
    EXPECT_TRUE(type.marshaledUnknown) << name;
  }
}

TEST(FrameworkTypesTest, UnknownFieldsGiveNoNumber) {
  constexpr Platform kFramework{Target::WinX64, Runtime::Net48};
  test::TestInputs inputs("class Holds { System.Xml.XmlDocument d; } class Extends : System.Xml.XmlDocument { }");
  EXPECT_EQ(inputs.layoutOf("Holds", kFramework).managed.value().size, 8);
  const LayoutError& error = inputs.layoutOf("Extends", kFramework).error.value();
  EXPECT_EQ(error.kind, LayoutError::Kind::Unresolved);
  EXPECT_THAT(error.message, testing::HasSubstr("not in the catalog"));

  // Only .NET 8 has assemblies for linux-arm, and there this type is like that of no other target.
  EXPECT_EQ(inputs.layoutOf("System.Net.Quic.QuicConnection", {Target::LinuxArm}).error.value().kind,
            LayoutError::Kind::Unresolved);
}

}  // namespace
}  // namespace clrlayout
