#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tests/support/case_names.h"
#include "tests/unit/repair/repair_test.h"

namespace clrlayout::repair {

inline constexpr std::string_view kUnchanged;

/// Some members of a class before and after their fixes. `$` stands for the case's name, and edit_cases.cpp says what
/// the words in capitals stand for.
struct EditCase {
  std::string name;
  std::string_view csharp;
  std::string_view c;
  std::string_view edited;
  /// A part of the reason for the first declaration that is not fixed, if there is one.
  std::string_view whyLeft;
};

/// The cases of a group share one run.
struct EditGroup {
  std::string name;
  std::vector<EditCase> cases;
};

class EditCases : public RepairTest, public testing::WithParamInterface<EditGroup> {};

}  // namespace clrlayout::repair
