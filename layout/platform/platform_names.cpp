#include "layout/platform/platform_names.h"

#include <fmt/format.h>

#include "layout/support/input_error.h"
#include "layout/support/lists.h"
#include "layout/support/text.h"

namespace clrlayout {
namespace {

struct RefusedName {
  std::string_view glob;
  std::string_view answer;
};

/// Says what to do about the names that people try. Another platform is offered only where its layouts are the same.
/// The first row that matches a name counts.
constexpr auto kRefusedNames = std::to_array<RefusedName>({
    {"net*-android*", "names both halves of a platform; write it like --runtime net10.0 --target android-arm64"},
    {"net*-ios*", "names both halves of a platform; write it like --runtime net10.0 --target ios-arm64"},
    {"net*-browser*", "names both halves of a platform; write it like --runtime net10.0 --target browser-wasm"},
    {"android", "is several targets: android-arm64, android-arm and android-x64"},
    {"ios", "is spelled --target ios-arm64"},
    {"wasm", "is spelled --target browser-wasm"},
    {"browser", "is spelled --target browser-wasm"},
    {"blazor*", "is spelled --target browser-wasm"},
    {"webgl", "is spelled --target browser-wasm --runtime il2cpp"},
    {"unity*", "has two runtimes: --runtime mono and --runtime il2cpp"},
    {"aot", "is spelled with its version, like --runtime nativeaot10.0"},
    {"nativeaot", "is spelled with its version, like --runtime nativeaot10.0"},
    {"netstandard*", "is no runtime; name one that loads the library, like --runtime net10.0"},
    {"iossimulator-arm64", "is not modelled, but lays types out as --target ios-arm64 does"},
    {"tvos-arm64", "is not modelled, but lays types out as --target ios-arm64 does"},
    {"maccatalyst-arm64", "is not modelled, but lays types out as --target ios-arm64 does"},
    {"linux-musl-arm", "is not modelled, but lays managed types out as --target linux-arm does"},
    {"android-x86", "is not modelled"},
    {"linux*-x86", "is not modelled"},
    {"*-riscv64", "is not modelled"},
    {"*-loongarch64", "is not modelled"},
    {"*-s390x", "is not modelled"},
    {"*-ppc64le", "is not modelled"},
    {"*simulator*", "is not modelled"},
    {"*tvos*", "is not modelled"},
    {"*maccatalyst*", "is not modelled"},
    {"freebsd*", "is not modelled"},
    {"wasi*", "is not modelled"},
    {"netcoreapp*", "is not modelled"},
    {"net5*", "is not modelled"},
    {"net3*", "is not modelled"},
    {"net2*", "is not modelled"},
    {"nativeaot*", "is not modelled"},
});

std::vector<std::string> namesIn(std::span<const std::string> values) {
  std::vector<std::string> names;
  for (const std::string& value : values) {
    const std::vector<std::string_view> pieces = split(value, ",");
    if (pieces.empty()) names.emplace_back();
    for (const std::string_view piece : pieces) names.push_back(toLower(piece));
  }
  return names;
}

[[noreturn]] void refuseName(std::string_view what, std::string_view name, std::span<const std::string_view> known) {
  if (what == "target" && findRuntime(name))
    throw InputError(fmt::format("'{0}' is a runtime; use --runtime {0}", name));
  if (what == "runtime" && findTarget(name)) throw InputError(fmt::format("'{0}' is a target; use --target {0}", name));
  for (const RefusedName& row : kRefusedNames) {
    if (matchesGlob(row.glob, name)) {
      throw InputError(fmt::format("'{}' {}\n'clrlayout targets' lists the platforms.", name, row.answer));
    }
  }
  // A name that is close to a version's is another version, and so no slip of the finger.
  const bool isVersion = matchesGlob("net*.?", name);
  throw InputError(fmt::format("unknown {} '{}'{}\nThe {}s are {} and all.", what, name,
                               isVersion ? "" : suggestion(name, known), what, fmt::join(known, ", ")));
}

template <typename Value, std::size_t N, typename Find>
std::vector<Value> parseNames(std::span<const std::string> values, std::string_view what,
                              const std::array<Value, N>& all, Find find) {
  std::vector<Value> chosen;
  for (const std::string& name : namesIn(values)) {
    if (name == "all") {
      for (const Value value : all) {
        if (isUsual(value)) addOnce(chosen, value);
      }
    } else if (const std::optional<Value> value = find(name)) {
      addOnce(chosen, *value);
    } else {
      std::array<std::string_view, N> known;
      std::ranges::transform(all, known.begin(), [](Value each) { return nameOf(each); });
      refuseName(what, name, known);
    }
  }
  return chosen;
}

/// Also accepts what people copy from a project file, such as net472, net8 or net8.0-windows.
std::optional<Runtime> findRuntimeByMoniker(std::string_view name) {
  if (matchesGlob("net4?", name) || matchesGlob("net4??", name)) return Runtime::Net48;
  name = name.substr(0, std::min(name.find("-windows"), name.find("-macos")));
  const std::optional<Runtime> exact = findRuntime(name);
  return exact ? exact : findRuntime(fmt::format("{}.0", name));
}

}  // namespace

std::vector<Target> parseTargets(std::span<const std::string> values) {
  return parseNames(values, "target", kAllTargets, findTarget);
}

std::vector<Runtime> parseRuntimes(std::span<const std::string> values) {
  return parseNames(values, "runtime", kAllRuntimes, findRuntimeByMoniker);
}

std::vector<Target> parseTargetFilter(std::span<const std::string> values) {
  std::vector<Target> targets = parseTargets(values);
  if (namesAll(values)) targets.clear();
  return targets;
}

std::vector<Runtime> parseRuntimeFilter(std::span<const std::string> values) {
  std::vector<Runtime> runtimes = parseRuntimes(values);
  if (namesAll(values)) runtimes.clear();
  return runtimes;
}

bool namesAll(std::span<const std::string> values) {
  return contains(namesIn(values), "all");
}

}  // namespace clrlayout
