#pragma once

#include "layout/native/export/cs/plan/declarations.h"

namespace clrlayout::native::cs {

/// Names the members of one C# struct. Those of C keep their names wherever C# allows, and the others give way.
class MemberNames {
 public:
  MemberNames(const StructPlan& layout, const std::string& structName);

  /// Gives the identifier, without `@`, for a member of the struct or of its anonymous members.
  const std::string& of(const MemberPlan& member) const { return names_.at(&member); }

 private:
  std::unordered_map<const MemberPlan*, std::string> names_;
};

/// Lists the members that C code can name on a struct, which include those of its Anonymous members.
std::vector<const MemberPlan*> namedMembersOf(const StructPlan& layout);

}  // namespace clrlayout::native::cs
