#include "layout/native/system/abi.h"

namespace clrlayout::native {
namespace {

/// Each runtime pack names its own in native/src/emcc-version.txt.
std::string_view emscriptenOfDotNet(int version) {
  if (version <= 8) return "3.1.34";
  return version <= 10 ? "3.1.56" : "6.0.3";
}

/// Unity 2023.2 went from Emscripten 3.1.8 to 3.1.38, and so to a `time_t` of 64 bits (Unity's manual, "Web native
/// plug-ins for Emscripten").
Abi browserAbiOfUnity(int timeBits) {
  return {Target::BrowserWasm, timeBits, timeBits == 64 ? "3.1.38" : "3.1.8"};
}

}  // namespace

Abi abiOf(Platform platform, std::optional<int> timeBits) {
  const std::optional<int> dotNet = dotNetVersionOf(platform.runtime);
  if (platform.target == Target::BrowserWasm)
    return dotNet ? Abi{platform.target, 0, emscriptenOfDotNet(*dotNet)} : browserAbiOfUnity(timeBits.value_or(64));
  if (platform.target != Target::LinuxArm) return {platform.target};
  // On 32-bit Arm Linux, .NET 9 and later run only where `time_t` has 64 bits, and earlier versions only where it has
  // 32 (dotnet/core, "Add Y2038 statements").
  return {platform.target, timeBits.value_or(dotNet.value_or(0) >= 9 ? 64 : 32)};
}

Abi withOtherTimeBits(Abi abi) {
  const int other = abi.timeBits == 64 ? 32 : 64;
  return abi.target == Target::BrowserWasm ? browserAbiOfUnity(other) : Abi{abi.target, other};
}

std::string_view whoNeedsTimeBits(Abi abi) {
  if (abi.target == Target::BrowserWasm)
    return abi.timeBits == 64 ? "as Unity 2023.2 and later need" : "as versions before Unity 2023.2 need";
  return abi.timeBits == 64 ? "as .NET 9 and later need" : "as runtimes before .NET 9 need";
}

}  // namespace clrlayout::native
