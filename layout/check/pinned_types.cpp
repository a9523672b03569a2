#include "layout/check/pinned_types.h"

namespace clrlayout::check {

std::vector<const TypeDecl*> typesPinnedBy(const Configuration& configuration, const Snapshot& snapshot) {
  std::vector<const TypeDecl*> pinned;
  const auto pin = [&](const TypeLayout& type) {
    if (type.type->decl != nullptr) pinned.push_back(type.type->decl);
  };
  for (const Expectation& expected : configuration.expectations) {
    if (!expected.size && expected.offsets.empty()) continue;
    for (const TypeEntry& entry : snapshot.find(expected.type.text)) pin(*entry.layouts.front());
  }
  if (configuration.crosscheck.headers.empty()) return pinned;
  native::CrosscheckOptions options = configuration.crosscheck;
  options.allowsUnusedNames = true;
  const native::CrosscheckResult result = native::crosscheck(snapshot, options);
  for (const native::Comparison& comparison : result.comparisons) pin(*comparison.type);
  return pinned;
}

}  // namespace clrlayout::check
