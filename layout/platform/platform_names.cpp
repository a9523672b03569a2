#include "layout/platform/platform_names.h"

#include <fmt/format.h>

#include "layout/support/input_error.h"
#include "layout/support/lists.h"
#include "layout/support/text.h"

namespace clrlayout {
namespace {

struct Unmodelled {
  std::string_view glob;
  std::string_view nearest;
};

/// Lists the platforms that people ask for and that are not modelled. The first row that matches a name counts.
constexpr auto kUnmodelled = std::to_array<Unmodelled>({
    {"*il2cpp*", "--runtime mono"},
    {"*android*x86", "--runtime mono --target win-x86"},
    {"*android*x64", "--runtime mono --target linux-x64"},
    {"*android*arm", "--runtime mono --target linux-arm"},
    {"*android*", "--runtime mono --target linux-arm64"},
    {"*ios*", "--runtime mono --target osx-arm64"},
    {"*tvos*", "--runtime mono --target osx-arm64"},
    {"*maccatalyst*", "--runtime mono --target osx-arm64"},
    {"*wasm*", "--runtime mono --target linux-arm"},
    {"*browser*", "--runtime mono --target linux-arm"},
    {"*webgl*", "--runtime mono --target linux-arm"},
    {"unity*", "--runtime mono"},
    {"*aot*", "--runtime net10.0"},
    {"netcoreapp*", "--runtime net6.0"},
    {"net5*", "--runtime net6.0"},
    {"netstandard*", "--runtime net10.0"},
    {"linux-x86", "--target win-x86"},
    {"linux-musl-arm", "--target linux-arm"},
    {"linux-musl-arm64", "--target linux-arm64"},
    {"linux-musl-x64", "--target linux-x64"},
    {"linux-riscv64", "--target linux-arm64"},
    {"linux-loongarch64", "--target linux-arm64"},
    {"freebsd-x64", "--target linux-x64"},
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
  for (const Unmodelled& row : kUnmodelled) {
    if (matchesGlob(row.glob, name)) {
      throw InputError(fmt::format("'{}' is not modelled; the nearest platform that is: {}", name, row.nearest));
    }
  }
  throw InputError(fmt::format("unknown {} '{}'{}\nThe {}s are {} and all.", what, name, suggestion(name, known), what,
                               fmt::join(known, ", ")));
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

/// Also accepts what people copy from a project file, such as net472 or net8.0-windows.
std::optional<Runtime> findRuntimeByMoniker(std::string_view name) {
  if (matchesGlob("net4?", name) || matchesGlob("net4??", name)) return Runtime::Net48;
  return findRuntime(name.substr(0, name.find("-windows")));
}

}  // namespace

std::vector<Target> parseTargets(std::span<const std::string> values) {
  return parseNames(values, "target", kAllTargets, findTarget);
}

std::vector<Runtime> parseRuntimes(std::span<const std::string> values) {
  return parseNames(values, "runtime", kAllRuntimes, findRuntimeByMoniker);
}

bool namesAll(std::span<const std::string> values) {
  return contains(namesIn(values), "all");
}

}  // namespace clrlayout
