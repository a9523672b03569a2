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
  /// For an attribute's argument or a buffer's length.
  std::int64_t evaluateInt(Span expression, const Context& context);

  /// A constant that `owner` declares.
  Constant valueOf(const TypeDecl& owner, std::string_view name);

  Primitive underlyingTypeOf(const TypeDecl& enumeration);

 private:
  class Expression;

  Constant valueOf(const TypeSymbol& owner, const Part& part, const Member& member);
  Constant compute(const TypeSymbol& owner, const Part& part, const Member& member);
  Constant nextEnumValue(const TypeSymbol& owner, const Part& part, const Member& member);
  Constant convertTo(const TypeRef& type, Constant value, Overflow overflow);

  Binder& binder_;
  /// Empty while the value is being computed.
  std::unordered_map<const Member*, std::optional<Constant>> values_;
  /// For each enum in use, its first member and those that state their values.
  std::unordered_map<const Part*, std::vector<const Member*>> anchors_;
  int constantDepth_ = 0;
  int totalNesting_ = 0;
};

}  // namespace clrlayout::csharp
