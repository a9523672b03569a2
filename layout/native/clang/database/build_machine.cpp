#include "layout/native/clang/database/build_machine.h"

#include <algorithm>
#include <array>

#include "layout/support/lists.h"
#include "layout/support/paths.h"
#include "layout/support/text.h"

namespace clrlayout::native {
namespace {

/// Knows the names that triples, Apple's `-arch` and the folders of cl.exe use.
std::vector<Architecture> architecturesCalled(std::string_view name) {
  if (name == "x86" || matchesGlob("i?86", name)) return {Architecture::X86};
  if (name == "x64" || name == "amd64" || name.starts_with("x86_64")) return {Architecture::X64};
  if (name == "aarch64" || name == "arm64" || name == "arm64e") return {Architecture::Arm64};
  if (name == "arm" || name.starts_with("armv") || name.starts_with("thumb")) return {Architecture::Arm};
  if (name == "wasm32") return {Architecture::Wasm};
  return {};
}

/// Gives the system of an SDK such as "iPhoneOS17.2.sdk". The simulators and Apple's other systems are no targets.
std::vector<OperatingSystem> systemsOfAppleSdk(std::string_view name) {
  if (name.starts_with("iPhoneOS")) return {OperatingSystem::Ios};
  constexpr auto kOthers = std::to_array<std::string_view>({"iPhoneSimulator", "AppleTV", "Watch", "XR"});
  if (std::ranges::any_of(kOthers, [&](std::string_view other) { return name.starts_with(other); })) return {};
  return {OperatingSystem::MacOS};
}

}  // namespace

BuildMachine::BuildMachine(const CompileCommand& command) {
  // A prefix of one word, as in `musl-gcc`, is no triple.
  if (command.compilerPrefix.find('-') != std::string::npos) readTriple(command.compilerPrefix);
  if (command.compilerPrefix == "musl") isMusl_ = true;
  if (contains(std::array{"emcc", "em++"}, stemOf(command.compiler))) readTriple("wasm32-unknown-emscripten");
  if (command.isMsvc) {
    systems_ = {OperatingSystem::Windows};
    // Visual Studio keeps the compiler for each processor in a folder such as bin/Hostx64/arm64.
    std::vector<Architecture> named = architecturesCalled(toLower(fileNameOf(parentOf(command.compiler))));
    if (!named.empty()) architectures_ = std::move(named);
  }
  // A triple comes first wherever it stands, since the other options modify it.
  std::vector<Architecture> apple;
  for (const CommandOption& option : command.options) {
    if (option.name == "--target=" || option.name == "-triple") readTriple(option.values.front());
    if (option.name != "-arch") continue;
    for (const Architecture each : architecturesCalled(option.values.front())) apple.push_back(each);
  }
  const bool namesAppleProcessor = !apple.empty();
  if (namesAppleProcessor) architectures_ = std::move(apple);
  for (const CommandOption& option : command.options) readOption(option);
  if (namesAppleProcessor && !systems_) systems_ = {OperatingSystem::MacOS};
}

void BuildMachine::readOption(const CommandOption& option) {
  const std::string& name = option.name;
  if (name == "-m32" || name == "-m64") {
    const bool isX86 =
        !architectures_ || contains(*architectures_, Architecture::X86) || contains(*architectures_, Architecture::X64);
    if (isX86) architectures_ = {name == "-m32" ? Architecture::X86 : Architecture::X64};
  } else if (contains(std::array{"-m16", "-mx32", "-miamcu", "-mbig-endian", "/arm64EC"}, name)) {
    architectures_.emplace();
  } else if (option.written.starts_with("-sMEMORY64")) {
    if (!option.written.ends_with("=0")) architectures_.emplace();
  } else if (name == "-isysroot" && option.values.front().ends_with(".sdk")) {
    if (!systems_) systems_ = systemsOfAppleSdk(fileNameOf(option.values.front()));
  } else if (name == "-mmacos-version-min=") {
    if (!systems_) systems_ = {OperatingSystem::MacOS};
  } else if (name == "-mios-version-min=") {
    systems_ = {OperatingSystem::Ios};
  } else if (name.ends_with("-version-min=")) {
    systems_.emplace();
  }
}

void BuildMachine::readTriple(std::string_view triple) {
  const auto has = [&](std::string_view part) { return triple.find(part) != std::string_view::npos; };
  architectures_ = architecturesCalled(triple.substr(0, triple.find('-')));
  isMinGw_ = has("-mingw") || has("-windows-gnu");
  systems_.emplace();
  if (isMinGw_ || has("-windows") || has("-win32")) systems_->push_back(OperatingSystem::Windows);
  if (has("-darwin") || has("-macos")) systems_->push_back(OperatingSystem::MacOS);
  if (has("-linux") && !has("-android")) systems_->push_back(OperatingSystem::Linux);
  if (has("-ios") && !has("-simulator") && !has("-macabi")) systems_->push_back(OperatingSystem::Ios);
  if (has("-emscripten")) systems_->push_back(OperatingSystem::Browser);
  if (has("-android")) {
    systems_->push_back(OperatingSystem::Android);
    androidLevel_ = triple.substr(triple.find_last_not_of("0123456789") + 1);
  }
  isMusl_ = has("-musl");
}

bool BuildMachine::mayBe(Target target) const {
  return (!architectures_ || contains(*architectures_, infoOf(target).architecture)) &&
         (!systems_ || contains(*systems_, infoOf(target).os));
}

bool BuildMachine::sharesHeadersWith(Target target) const {
  const TargetInfo& host = infoOf(hostTarget());
  const TargetInfo& info = infoOf(target);
  // The SDKs of Apple, Google and Microsoft serve all of their processors.
  const bool isForOneProcessor = info.os == OperatingSystem::Linux;
  return mayBe(target) && !isMinGw_ && isMusl_ == info.isMusl && (systems_ || info.os == host.os) &&
         (architectures_ || !isForOneProcessor || info.architecture == host.architecture);
}

}  // namespace clrlayout::native
