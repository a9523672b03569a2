#include "tool/protected_files.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "layout/baseline/baseline_file.h"
#include "layout/config/configuration.h"
#include "layout/io/file_handle.h"
#include "layout/io/file_transaction.h"
#include "layout/io/json_document.h"
#include "layout/support/lists.h"
#include "layout/support/paths.h"
#include "layout/support/text.h"

namespace clrlayout::tool {
namespace {

/// The file that `-o` names, under any of its names.
class Destination {
 public:
  explicit Destination(const std::string& path)
      : path_(path), exists_(io::disk().exists(path)), place_(placeOf(path)) {}

  bool isAmong(std::span<const std::string> paths) const {
    return std::ranges::any_of(paths, [&](const std::string& other) { return is(other); });
  }

  bool is(const std::string& other) const {
    std::error_code absent;
    if (exists_) return std::filesystem::equivalent(io::toPath(path_), io::toPath(other), absent);
    // A baseline that this very run is about to write does not exist yet.
    return !other.empty() && !io::disk().exists(other) && placeOf(other) == place_;
  }

 private:
  static std::filesystem::path placeOf(const std::string& path) {
    std::error_code unknown;
    const std::filesystem::path whole = std::filesystem::absolute(io::toPath(io::followLinks(path).back()), unknown);
    return std::filesystem::weakly_canonical(whole, unknown);
  }

  std::string path_;
  bool exists_;
  std::filesystem::path place_;
};

/// A file that cannot be read in the way that `question` needs is not of that kind.
template <typename Question>
bool holdsIfReadable(Question question) {
  try {
    return question();
  } catch (const InputError&) {
    return false;
  }
}

bool isConfiguration(const std::string& path) {
  const auto hasItsName = [](const std::string& step) {
    return equalsIgnoringCase(fileNameOf(step), kConfigurationName);
  };
  if (std::ranges::any_of(io::followLinks(path), hasItsName)) return true;
  // `--config` takes any name. No report has a configuration's keys, and none need be parsed to see that it is larger.
  constexpr std::uint64_t kLargestConfiguration = std::uint64_t{1} << 20;
  return io::disk().isFile(path) && io::disk().sizeOf(path) < kLargestConfiguration && holdsIfReadable([&] {
           const Configuration configuration = readConfiguration(io::disk(), path);
           return !io::JsonDocument(*configuration.file).root().members().empty();
         });
}

/// Gives the configuration in or above the file's folder, which is empty if there is none or it cannot be read.
Configuration configurationAbove(const std::string& path) {
  try {
    const std::string nearest = findConfiguration(io::disk(), {&path, 1});
    return nearest.empty() ? Configuration{} : readConfiguration(io::disk(), nearest);
  } catch (const InputError&) {
    return {};
  }
}

/// No report is one of these, so an existing one is the user's work even if this run does not read it.
bool isCodeOrProject(const std::string& path) {
  constexpr std::array<std::string_view, 8> kExtensions{".cs",    ".csproj",  ".sln", ".slnx",
                                                        ".props", ".targets", ".dll", ".exe"};
  return contains(kExtensions, extensionOf(io::followLinks(path).back()));
}

/// Git may have changed the line ends, and an editor may have added a BOM. An empty file has nothing to lose.
bool isGenerated(const std::string& path, std::string_view signature) {
  return !signature.empty() && holdsIfReadable([&] {
    const std::string text = io::disk().readText(path).text;
    return text.empty() || text.starts_with(signature);
  });
}

bool isBaseline(const std::string& path) {
  return io::disk().isFile(path) && holdsIfReadable([&] { return baseline::isBaseline(io::disk(), path); });
}

}  // namespace

void refuseToOverwrite(const std::string& file, std::span<const std::string> inputs,
                       std::span<const std::string> configured, std::string_view signature) {
  // A terminal or a pipe may well be both read and written.
  if (io::disk().status(file).kind == io::FileKind::Stream) return;
  const auto refuse = [&](std::string_view what) {
    throw InputError(fmt::format("{} is {}, so -o will not overwrite it", file, what));
  };
  const Destination destination(file);
  if (isConfiguration(file)) refuse("a configuration");
  // A baseline that is damaged or not yet written is known by the configuration that names it.
  const Configuration nearest = configurationAbove(file);
  if (isBaseline(file) || destination.isAmong(configured) || destination.is(nearest.baseline)) refuse("a baseline");
  if (!io::disk().exists(file)) return;
  if (destination.isAmong(inputs) || destination.isAmong(nearest.request.paths) ||
      destination.isAmong(nearest.request.references)) {
    refuse("an input");
  }
  if (isCodeOrProject(file) && !isGenerated(file, signature)) refuse("code or a project");
}

}  // namespace clrlayout::tool
