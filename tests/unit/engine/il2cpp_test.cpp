// The expected numbers are Clang's, for each target, of structs that are written as IL2CPP writes them.

#include <gmock/gmock.h>

#include "tests/support/test_inputs.h"

namespace clrlayout {
namespace {

using enum Target;
using test::fieldsOf;

constexpr const char* kIl2CppTypes = R"(
class Base { long a; byte b; }
class Derived : Base { byte c; object d; }
class Ordered { byte a; long b; object c; short d; }
class Small { byte a; }
struct Empty { }
[StructLayout(LayoutKind.Auto)] struct Unsorted { byte a; long b; byte c; }
[StructLayout(LayoutKind.Sequential, Size = 13)] struct Padded { int a; }
[StructLayout(LayoutKind.Sequential, Pack = 1)] struct Packed { byte a; long b; }
[StructLayout(LayoutKind.Sequential, Pack = 1)] struct PackedText { byte a; string b; }
[StructLayout(LayoutKind.Explicit)] struct Union { [FieldOffset(0)] int a; [FieldOffset(1)] long b; }
[StructLayout(LayoutKind.Explicit, Size = 6)] struct Sized { [FieldOffset(0)] int a; }
[StructLayout(LayoutKind.Explicit, Size = 8)] struct SizedWithBool { [FieldOffset(0)] bool b; [FieldOffset(0)] long n; }
struct Holder { byte b; Sized s; }
struct Fitting { int b; Sized s; short c; }
[StructLayout(LayoutKind.Sequential, Pack = 1)] struct PackedHolder { byte b; Sized s; }

[StructLayout(LayoutKind.Sequential)] class Root { long a; byte b; }
[StructLayout(LayoutKind.Sequential)] class Child : Root { byte c; }
[StructLayout(LayoutKind.Sequential)] class Grandchild : Child { byte d; }
[StructLayout(LayoutKind.Sequential)] class Bare { }
[StructLayout(LayoutKind.Sequential)] class First : Bare { long a; byte b; }
[StructLayout(LayoutKind.Sequential)] class Second : First { byte c; }
delegate void Callback(int code);
struct Converted { bool a; char b; string c; [MarshalAs(UnmanagedType.ByValArray, SizeConst = 3)] short[] d; Callback e; }

[StructLayout(LayoutKind.Explicit)] class ExplicitClass { [FieldOffset(0)] int a; }
[StructLayout(LayoutKind.Sequential, Size = 40)] class SizedClass { int a; }
[StructLayout(LayoutKind.Sequential, Pack = 1)] class PackedClass { byte a; int b; }
[StructLayout(LayoutKind.Auto, Pack = 4)] struct PackedAuto { byte a; long b; }
[StructLayout(LayoutKind.Auto, Pack = 8)] struct IdlyPackedAuto { byte a; long b; }
[StructLayout(LayoutKind.Explicit)] struct Misaligned { [FieldOffset(1)] string a; }
struct HoldsTime { DateTime at; }
struct HoldsHolder { HoldsTime inner; }
struct HoldsNullable { int? count; }
struct HoldsClass { Small small; }
struct HoldsBStr { [MarshalAs(UnmanagedType.BStr)] string name; }
struct HoldsObject { object any; })";

class Il2CppTest : public testing::Test {
 protected:
  const TypeLayout& on(Target target, const std::string& type) {
    return inputs_.layoutOf(type, {target, Runtime::Il2Cpp});
  }

  /// Lays a type out in a project of this version of Unity.
  const TypeLayout& in(const std::string& version, const std::string& type) {
    return projects_
        .emplace_back(test::Files{{"ProjectSettings/ProjectVersion.txt", "m_EditorVersion: " + version},
                                  {"Assets/a.cs", kIl2CppTypes}})
        .layoutOf(type, {AndroidArm64, Runtime::Il2Cpp});
  }

  static bool isDeclined(const TypeLayout& type) {
    return type.error && type.error->reason == LayoutError::Reason::UnsettledOnIl2Cpp &&
           type.error->kind == LayoutError::Kind::Unresolved;
  }

 private:
  test::TestInputs inputs_{kIl2CppTypes};
  std::deque<test::TestInputs> projects_;
};

TEST_F(Il2CppTest, EveryTypeKeepsItsDeclaredOrder) {
  EXPECT_EQ(fieldsOf(*on(AndroidArm64, "Ordered").managed), "a@0:1 b@8:8 c@16:8 d@24:2");
  EXPECT_EQ(fieldsOf(*on(LinuxX64, "Unsorted").managed), "a@0:1 b@8:8 c@16:1");
  for (const Target target : {WinX86, AndroidArm, BrowserWasm}) {
    EXPECT_EQ(fieldsOf(*on(target, "Ordered").managed), "a@0:1 b@8:8 c@16:4 d@20:2");
    EXPECT_EQ(on(target, "Ordered").heap->total, 32);
  }
}

TEST_F(Il2CppTest, AClassFillsTheTailOfItsBaseExceptOnWindows) {
  EXPECT_EQ(fieldsOf(*on(IosArm64, "Derived").managed), "a@0:8 b@8:1 c@9:1 d@16:8");
  EXPECT_EQ(on(IosArm64, "Derived").heap->total, 40);
  EXPECT_EQ(fieldsOf(*on(BrowserWasm, "Derived").managed), "a@0:8 b@8:1 c@9:1 d@12:4");
  EXPECT_EQ(fieldsOf(*on(WinX64, "Derived").managed), "a@0:8 b@8:1 c@16:1 d@24:8");
  EXPECT_EQ(on(WinX86, "Derived").heap->total, 32);
}

TEST_F(Il2CppTest, TheHeapSizeIsWhatIsAskedFor) {
  EXPECT_EQ(on(AndroidArm, "Small").heap->total, 12);
  EXPECT_EQ(on(AndroidArm64, "Small").heap->total, 24);
  EXPECT_EQ(on(AndroidArm64, "Packed").heap->total, 16 + 9);
  EXPECT_EQ(on(AndroidArm64, "byte[3]").heap->total, 32 + 3);
  EXPECT_EQ(on(AndroidArm64, "byte[3,1]").heap->total, 32 + 8 + 2 * 16);
  EXPECT_EQ(on(AndroidArm64, "string(2)").heap->total, 24 + 6);
  EXPECT_EQ(on(AndroidArm, "string(2)").heap->total, 12 + 6);
}

TEST_F(Il2CppTest, PackAndSizeAreThoseOfCpp) {
  EXPECT_EQ(on(LinuxX64, "Empty").managed->size, 1);
  EXPECT_EQ(on(LinuxX64, "Padded").managed->size, 16);
  EXPECT_EQ(on(LinuxX64, "Packed").managed->size, 9);
  EXPECT_EQ(on(LinuxX64, "Union").managed->size, 16);
  EXPECT_EQ(fieldsOf(*on(LinuxX64, "PackedText").managed), "a@0:1 b@8:8");
  EXPECT_EQ(fieldsOf(*on(LinuxX64, "PackedText").marshaled), "a@0:1 b@1:8");
}

TEST_F(Il2CppTest, AnExplicitStructWithASizeGoesByTheVersion) {
  EXPECT_EQ(fieldsOf(*in("2020.3.4f1", "Holder").managed), "b@0:1 s@4:8");
  EXPECT_TRUE(isDeclined(in("2021.3.11f1", "Sized")));
  EXPECT_TRUE(isDeclined(in("2023.1.0b15", "SizedWithBool")));
  EXPECT_EQ(fieldsOf(*in("6000.0.1f1", "Holder").managed), "b@0:1 s@4:6");
  EXPECT_EQ(fieldsOf(*on(WinX64, "Holder").managed), "b@0:1 s@4:6");
  EXPECT_EQ(in("2022.3.8f1", "Sized").managed->size, 6);
  EXPECT_EQ(in("2022.3.8f1", "Fitting").managed->size, 12);
  EXPECT_TRUE(isDeclined(in("2022.3.8f1", "Holder")));
  EXPECT_TRUE(isDeclined(in("2022.1.0f1", "Sized")));
  EXPECT_EQ(on(LinuxX64, "PackedHolder").managed->size, 7);
  EXPECT_TRUE(isDeclined(on(WinX64, "PackedHolder")));
}

TEST_F(Il2CppTest, AShapeWithoutEvidenceIsDeclinedWhereItMatters) {
  for (const char* type : {"ExplicitClass", "SizedClass", "PackedClass", "PackedAuto", "Misaligned"}) {
    EXPECT_TRUE(isDeclined(on(LinuxX64, type))) << type;
  }
  EXPECT_EQ(on(LinuxX64, "IdlyPackedAuto").managed->size, 16);
}

TEST_F(Il2CppTest, ATwinConvertsItsFields) {
  EXPECT_EQ(fieldsOf(*on(AndroidArm64, "Converted").marshaled), "a@0:4 b@4:1 c@8:8 d@16:6 e@24:8");
  for (const char* type : {"HoldsTime", "HoldsHolder", "HoldsNullable", "HoldsClass", "Unsorted"}) {
    EXPECT_TRUE(on(AndroidArm64, type).notMarshalable) << type;
  }
  for (const char* type : {"HoldsBStr", "HoldsObject"}) EXPECT_TRUE(on(AndroidArm64, type).marshaledUnknown) << type;
}

TEST_F(Il2CppTest, ATwinFillsTheTailOfABaseThatIsNotPlainOldData) {
  EXPECT_EQ(fieldsOf(*on(AndroidArm64, "Grandchild").marshaled), "a@0:8 b@8:1 c@16:1 d@17:1");
  EXPECT_EQ(fieldsOf(*on(WinX64, "Grandchild").marshaled), "a@0:8 b@8:1 c@16:1 d@24:1");
  EXPECT_EQ(fieldsOf(*on(AndroidArm64, "Second").marshaled), "a@0:8 b@8:1 c@9:1");
  EXPECT_EQ(fieldsOf(*on(IosArm64, "Second").marshaled), "a@0:8 b@8:1 c@16:1");
}

}  // namespace
}  // namespace clrlayout
