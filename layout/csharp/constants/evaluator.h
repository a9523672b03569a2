#pragma once

#include <optional>
#include <unordered_map>

#include "layout/csharp/constants/constant.h"
#include "layout/csharp/names/binder.h"

namespace clrlayout::csharp {

/// Works out constant expressions, and the constants that they name. Everything here throws ReadFailure.
class Evaluator {
 public:
  explicit Evaluator(Binder& binder) : binder_(binder) {}

  Constant evaluate(Span expression, const Context& context);
  /// Evaluates what must fit an int, such as an attribute's argument or a buffer's length.
  std::int64_t evaluateInt(Span expression, const Context& context);

  /// Gives the value of a constant that `owner` declares, in this program or another module.
  Constant valueOf(const TypeDecl& owner, std::string_view name);

  Primitive underlyingTypeOf(const TypeDecl& enumeration);

 private:
  class Expression;

  Constant valueOf(const TypeSymbol& owner, const Part& part, const Member& member);
  Constant compute(const TypeSymbol& owner, const Part& part, const Member& member);
  Constant nextEnumValue(const TypeSymbol& owner, const Part& part, const Member& member);
  Constant convertTo(const TypeRef& type, Constant value, Overflow overflow);

  Binder& binder_;
  /// An entry is empty while its value is being computed, which is how a cycle is noticed.
  std::unordered_map<const Member*, std::optional<Constant>> values_;
  /// Holds, for each enum in use, its first member and those that state their values. The others count on from these.
  std::unordered_map<const Part*, std::vector<const Member*>> anchors_;
  int constantDepth_ = 0;
  int totalNesting_ = 0;
};

}  // namespace clrlayout::csharp
