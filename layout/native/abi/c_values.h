#pragma once

#include <unordered_map>

#include "layout/native/abi/call_plan.h"
#include "layout/native/clang/records.h"

namespace clrlayout::native::abi {

/// Reduces the C types of one target to values. It remembers each record, so keep it while the unit lives.
class CValues {
 public:
  explicit CValues(Target target) : target_(target) {}

  Value valueOf(const CType& type);

  /// Gives the call with the declared parameters. For a variadic function, append the arguments that follow them.
  Call callOf(const CFunction& function);

 private:
  Value elementOf(const CType& type);
  const Value& valueOf(const Record& record);
  void addField(const CField& field, Value& value);

  Target target_;
  std::unordered_map<const Record*, Value> records_;
};

}  // namespace clrlayout::native::abi
