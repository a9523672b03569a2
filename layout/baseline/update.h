#pragma once

#include <functional>
#include <string>
#include <vector>

#include "layout/baseline/baseline.h"

namespace clrlayout::baseline {

/// Says which part of a stored baseline a run speaks for. What the run lacks is gone if it lies in that part, and is
/// kept if it does not.
struct Coverage {
  /// This is asked only about a pinned type, and only where the run lacks it.
  std::function<bool(const RecordedType&, Platform)> coversType;
  /// This decides about a platform on which the baseline pins nothing.
  std::function<bool(Platform)> coversPlatform;
};

struct TypeAndPlatforms {
  std::string title;
  std::vector<Platform> platforms;
};

/// A new baseline, and what a person has to know about it. Types are given by their titles.
struct Update {
  Baseline baseline;

  /// The result must not be written unless these two are empty. The first are types whose known layout would become
  /// unknown, and the second those with a damaged entry that the run does not replace.
  std::vector<std::string> unknownTypes;
  std::vector<std::string> damagedTypes;

  std::vector<std::string> droppedTypes;
  std::vector<Platform> droppedPlatforms;
  /// These types stay, but not on all the platforms that they had and that the baseline still has.
  std::vector<TypeAndPlatforms> narrowedTypes;

  /// These are absent from the run and stay all the same.
  std::vector<std::string> keptTypes;
  std::vector<Platform> keptPlatforms;
  /// These have changed because they lie inside types that were asked for, although the kept part has them too.
  std::vector<std::string> changedInside;

  bool dropsAnything() const { return !droppedTypes.empty() || !droppedPlatforms.empty() || !narrowedTypes.empty(); }
};

/// Lays what a run has recorded over a stored baseline.
Update updateBaseline(const Baseline& stored, const Baseline& current, const Coverage& coverage);

}  // namespace clrlayout::baseline
