#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <utility>

#include "layout/baseline/baseline.h"

namespace clrlayout::baseline {

/// Decides whether a name in the old baseline and one in the new mean the same type, which may have been renamed.
class TypeIdentity {
 public:
  /// Tells whether two types are alike inside. It gives nothing unless both baselines have their layouts or values.
  using AreAlike = std::function<std::optional<bool>(const std::string& old, const std::string& now)>;

  TypeIdentity(const Baseline& before, const Baseline& after, AreAlike areAlike)
      : before_(before), after_(after), areAlike_(std::move(areAlike)) {}

  bool isSame(const std::string& old, const std::string& now);

 private:
  bool decide(const std::string& old, const std::string& now);
  bool isRename(const std::string& old, const std::string& now);

  const Baseline& before_;
  const Baseline& after_;
  AreAlike areAlike_;
  std::map<std::pair<std::string, std::string>, bool> answers_;
  /// The renames that have been accepted, in both directions.
  std::map<std::string, std::string> newNames_;
  std::map<std::string, std::string> oldNames_;
  int depth_ = 0;
};

/// Makes the best of a baseline of version 1, which has only the names of the fields' types. It tells whether one
/// built-in value type has replaced another. Any other difference in the names may be a mere rename.
bool isRetypedByName(const RecordedField& old, const RecordedField& now);

}  // namespace clrlayout::baseline
