#pragma once

#include <map>
#include <variant>

#include "layout/native/export/cs/plan/bit_storage.h"
#include "layout/native/export/cs/plan/numbers.h"

namespace clrlayout::native::cs {

class FilePlan;

/// Plans one C# struct for what a group of platforms makes of one C struct or union.
class StructPlanner {
 public:
  using Result = std::variant<StructPlan, Obstacle>;

  /// `file` is asked for the types that a struct holds.
  explicit StructPlanner(FilePlan& file) : file_(file) {}

  /// The result lives as long as this object.
  const Result& plan(const std::vector<const Record*>& records, const Setting& setting);

 private:
  class Attempt;

  FilePlan& file_;
  std::map<std::pair<const Record*, Group>, Result> results_;
};

}  // namespace clrlayout::native::cs
