#include "layout/check/pinned_types.h"

#include "layout/baseline/baseline_file.h"
#include "layout/native/crosscheck.h"

namespace clrlayout::check {

void addPinnedTypes(optimize::GuardOptions& options, const Configuration& configuration, const Snapshot& snapshot) {
  if (!configuration.baseline.empty()) addBaselineTypes(options, snapshot.store().files(), configuration.baseline);
  const auto pin = [&](const TypeLayout& type) {
    if (type.type->decl != nullptr) options.configuredTypes.push_back(type.type->decl);
  };
  for (const Expectation& expected : configuration.expectations) {
    // A budget such as `maxSize` still holds for a type that shrinks.
    if (!expected.size && expected.offsets.empty()) continue;
    for (const TypeEntry& entry : snapshot.find(expected.type.text)) pin(*entry.layouts.front());
  }
  if (configuration.crosscheck.headers.empty()) return;
  native::CrosscheckOptions crosscheck = configuration.crosscheck;
  crosscheck.allowsUnusedNames = true;
  crosscheck.waivers.clear();
  const native::CrosscheckResult result = native::crosscheck(snapshot, crosscheck);
  for (const native::Comparison& comparison : result.comparisons) pin(*comparison.type);
}

void addBaselineTypes(optimize::GuardOptions& options, const io::FileSystem& files, const std::string& path) {
  baseline::Baseline recorded = baseline::readBaseline(files, path);
  for (baseline::RecordedType& type : recorded.types) options.baselineTypes.push_back(std::move(type.name));
}

}  // namespace clrlayout::check
