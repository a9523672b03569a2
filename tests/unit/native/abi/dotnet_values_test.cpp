#include "layout/native/abi/dotnet_values.h"

#include <fmt/format.h>

#include "tests/support/case_names.h"
#include "tests/unit/native/abi/abi_test.h"

namespace clrlayout::native::abi {
namespace {

/// The real runtimes called `f(int, S, IntPtr, double)`, and C looked for the last two. "3/1" says that it found the
/// IntPtr as its fourth word and the double as its second double, which tells what S took.
struct MeasuredStruct {
  const char* name;
  const char* source;
  const char* onX64WithNet8;
  const char* onX64WithNet10;
  const char* onArm64;
  const char* onArm;
};

constexpr MeasuredStruct kMeasuredStructs[] = {
    {"OnlyASize", "[StructLayout(LayoutKind.Sequential, Size = 16)] struct S { }", "1/0", "3/0", "3/0", "5/0"},
    {"EmptyField", "struct E { } struct S { E e; double d; }", "1/0", "2/1", "3/0", "6/0"},
    {"SizeAfterFloats", "[StructLayout(LayoutKind.Sequential, Size = 16)] struct S { float a, b; }", "1/2", "1/2",
     "1/4", "1/2"},
    {"SizeAfterAnInteger", "[StructLayout(LayoutKind.Sequential, Size = 16)] struct S { float a; int b; }", "3/0",
     "3/0", "3/0", "5/0"},
    {"SizeAfterOneFloat", "[StructLayout(LayoutKind.Sequential, Size = 16)] struct S { int a; float b; }", "2/1", "2/1",
     "3/0", "5/0"},
    {"GapAtTheStart", "[StructLayout(LayoutKind.Explicit)] struct S { [FieldOffset(8)] double d; }", "2/1", "2/1",
     "3/0", "6/0"},
    {"GapBetweenFloats",
     "[StructLayout(LayoutKind.Explicit)] struct S { [FieldOffset(0)] float a; [FieldOffset(12)] float b; }", "1/2",
     "1/2", "1/4", "1/2"},
    {"LoneFieldRepeats",
     "[StructLayout(LayoutKind.Sequential, Size = 12)] struct L { int a; } struct S { L l; float f; }", "3/0", "3/0",
     "3/0", "5/0"},
    {"FixedBuffer", "unsafe struct S { fixed float f[3]; }", "1/2", "1/2", "1/3", "1/2"},
    {"MarshaledArray", "struct S { [MarshalAs(UnmanagedType.ByValArray, SizeConst = 4)] float[] f; }", "1/2", "1/2",
     "1/4", "1/2"},
    {"PackedLong", "[StructLayout(LayoutKind.Sequential, Pack = 4)] struct S { long a; }", "2/0", "2/0", "2/0", "3/0"},
    {"UnalignedField", "[StructLayout(LayoutKind.Sequential, Pack = 1)] struct S { byte a; int b; }", "1/0", "1/0",
     "2/0", "3/0"},
    {"Union", "[StructLayout(LayoutKind.Explicit)] struct S { [FieldOffset(0)] float a; [FieldOffset(0)] int b; }",
     "2/0", "2/0", "2/0", "2/0"},
    {"MarshaledBool", "struct S { double a; bool b; }", "2/1", "2/1", "3/0", "6/0"},
    {"Vector3", "struct S { System.Numerics.Vector3 v; }", "1/2", "1/2", "1/3", "1/2"},
};

Value valueOfType(test::TestInputs& inputs, const std::string& type, Platform platform) {
  return DotNetValues().valueOf(inputs.layoutOf(type, platform), LayoutView::Marshaled);
}

std::string placesAfter(const Value& value, Target target) {
  using enum Leaf::Kind;
  const Bytes word = infoOf(target).pointerSize;
  const CallPlan plan = planCall(
      {.target = target,
       .parameters = {Value::scalar(Integer, 4), value, Value::scalar(Integer, word), Value::scalar(Float, 8)}});
  if (plan.doubt != Doubt::None) return "unknown";
  const Piece& pointer = plan.parameters[2].pieces.at(0);
  // Only linux-arm runs out of registers here, after four.
  return fmt::format("{}/{}", pointer.position / word + (pointer.bank == Bank::Stack ? 4 : 0),
                     plan.parameters[3].pieces.at(0).position / (2 * word));
}

class MeasuredStructTest : public testing::TestWithParam<MeasuredStruct> {};

TEST_P(MeasuredStructTest, TakesTheRegistersThatItTakesInTheRealRuntime) {
  test::TestInputs inputs(withUsings(GetParam().source));
  const auto on = [&](Target target, Runtime runtime) {
    return placesAfter(valueOfType(inputs, "S", {target, runtime}), target);
  };
  EXPECT_EQ(on(Target::LinuxX64, Runtime::Net8), GetParam().onX64WithNet8);
  EXPECT_EQ(on(Target::LinuxX64, Runtime::Net10), GetParam().onX64WithNet10);
  EXPECT_EQ(on(Target::LinuxArm64, Runtime::Net10), GetParam().onArm64);
  EXPECT_EQ(on(Target::LinuxArm, Runtime::Net8), GetParam().onArm);
}

INSTANTIATE_TEST_SUITE_P(Structs, MeasuredStructTest, testing::ValuesIn(kMeasuredStructs), test::CaseName());

TEST(DotNetValuesTest, NFloatIsAStructToWindowsAndHalfIsAnInteger) {
  test::TestInputs inputs("");
  const auto plan = [&](const std::string& type, Target target) {
    const Value value = valueOfType(inputs, type, {target});
    return spell(planCall({.target = target, .result = value, .parameters = {value}}), target);
  };
  EXPECT_EQ(plan("System.Runtime.InteropServices.NFloat", Target::LinuxX64), "0 xmm0 xmm0");
  EXPECT_EQ(plan("System.Runtime.InteropServices.NFloat", Target::WinX64), "0 rax rcx");
  EXPECT_EQ(plan("System.Runtime.InteropServices.NFloat", Target::WinX86), "0 eax stack+0");
  EXPECT_EQ(plan("System.Half", Target::LinuxArm64), "0 x0 x0");
}

// Mono has this struct in no `xmm` register, unlike C and CoreCLR.
TEST(DotNetValuesTest, MonoIsTrustedOnlyForPlainStructs) {
  test::TestInputs inputs(withUsings(
      "struct S { [MarshalAs(UnmanagedType.ByValArray, SizeConst = 4)] float[] f; } struct P { double a; bool b; }"));
  const Platform mono{Target::LinuxX64, Runtime::Mono};
  EXPECT_EQ(placesAfter(valueOfType(inputs, "S", mono), mono.target), "unknown");
  EXPECT_EQ(placesAfter(valueOfType(inputs, "P", mono), mono.target), "2/1");
}

TEST(DotNetValuesTest, DoubledUnionsAndHugeBuffersStaySmall) {
  std::string source = "struct U0 { float f; } unsafe struct Huge { fixed float f[20000000]; }";
  for (int i = 1; i <= 80; ++i) {
    source += fmt::format("[StructLayout(LayoutKind.Explicit)] struct U{} {{ [FieldOffset(0)] U{} a, b; }}", i, i - 1);
  }
  test::TestInputs inputs(withUsings(source));
  EXPECT_THAT(valueOfType(inputs, "U80", {}).leaves, testing::ElementsAre(Leaf{0, 4, Leaf::Kind::Float}));
  EXPECT_THAT(valueOfType(inputs, "Huge", {}).leaves, testing::IsEmpty());
}

}  // namespace
}  // namespace clrlayout::native::abi
