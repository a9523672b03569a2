#include "tool/protected_files.h"

#include <fmt/core.h>

#include <algorithm>

#include "layout/baseline/baseline_file.h"
#include "layout/config/configuration.h"
#include "layout/io/file_handle.h"
#include "layout/io/file_transaction.h"
#include "layout/io/json_document.h"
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

bool isBaseline(const std::string& path, const Destination& destination) {
  if (io::disk().isFile(path) && holdsIfReadable([&] { return baseline::isBaseline(io::disk(), path); })) return true;
  // One that is damaged or not yet written is known by the configuration that names it.
  return holdsIfReadable([&] {
    const std::string nearest = findConfiguration(io::disk(), {&path, 1});
    return !nearest.empty() && destination.is(readConfiguration(io::disk(), nearest).baseline);
  });
}

}  // namespace

void refuseToOverwrite(const std::string& file, std::span<const std::string> inputs,
                       std::span<const std::string> configured) {
  // A terminal or a pipe may well be both read and written.
  if (io::disk().status(file).kind == io::FileKind::Stream) return;
  const auto refuse = [&](std::string_view what) {
    throw InputError(fmt::format("{} is {}, so -o will not overwrite it", file, what));
  };
  const Destination destination(file);
  if (isConfiguration(file)) refuse("a configuration");
  if (isBaseline(file, destination) || destination.isAmong(configured)) refuse("a baseline");
  if (io::disk().exists(file) && destination.isAmong(inputs)) refuse("an input");
}

}  // namespace clrlayout::tool
