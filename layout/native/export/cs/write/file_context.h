#pragma once

#include <set>

#include "layout/diagnostics/rules.h"
#include "layout/native/export/cs/plan/file_plan.h"

namespace clrlayout::native::cs {

/// Something that the user is told, beside the comment that says it in the file.
struct Finding {
  Code code = Code::NotExpressible;
  std::string message;
  Place place;
  Group group;
};

/// What the writers of one file share.
class FileContext {
 public:
  explicit FileContext(FilePlan& filePlan);

  FilePlan& plan;
  std::set<std::string_view> usings;
  std::vector<Finding> findings;

  /// Tells whether a type or a field anywhere in the file has this name, and so might hide another of it.
  bool isInUse(const std::string& name) const { return plan.names().has(name) || fieldNames_.has(name); }

  /// Spells a keyword, or a type or an attribute of the framework. That is written in full if something might hide it.
  std::string spellingOf(std::string_view name) const;
  /// Does the same, and adds the `using` that it needs.
  std::string framework(std::string_view name);

 private:
  void noteFieldsOf(const StructPlan& layout);

  Scope fieldNames_;
};

}  // namespace clrlayout::native::cs
