// A field that goes from `Meters` to `Metres` is harmless if the type was renamed, and one that goes from `Meters` to
// `Feet` is not, although both keep every byte. It is a rename if all of this holds:
//
//   - The old name is gone from the new code, and the new name was not in the old.
//   - Both name the same kind of type, and are alike inside. Where the insides are not recorded, as behind a pointer,
//     their digests must be equal.
//   - No other type claims either name. Two types that become one were not renamed.
//
// A compound name such as `Pair<Meters>*` is the same if it is made in the same way, of parts that are the same.

#include "layout/baseline/compare/type_identity.h"

#include <fmt/core.h>

#include <algorithm>

#include "layout/model/type_pattern.h"
#include "layout/support/input_error.h"
#include "layout/support/limits.h"

namespace clrlayout::baseline {
namespace {

bool knowsName(const Baseline& baseline, const std::string& name) {
  return baseline.fieldTypes.contains(name) || !baseline.named(name).empty() ||
         (baseline.codeDeclares && baseline.codeDeclares(name));
}

bool isOfKnownKind(const FieldType* type) {
  return type != nullptr && type->kind != FieldType::Kind::Various && type->kind != FieldType::Kind::Unresolved;
}

/// Gives the generic type for one of its instances, and any other type itself.
const FieldType* declarationOf(const Baseline& baseline, const FieldType* type) {
  const bool isInstance = type != nullptr && type->kind == FieldType::Kind::Instance && !type->parts.empty();
  return isInstance ? baseline.fieldType(type->parts.front()) : type;
}

/// Source that lacks a package has `Logger` where the restored source and the assembly have `Serilog.Logger`.
bool mayAbbreviate(const FieldType* type, const std::string& name, const std::string& fullName) {
  if (type == nullptr || type->kind != FieldType::Kind::Unresolved) return false;
  const TypePattern pattern(name);
  return !pattern.isGlob() && pattern.matches(fullName);
}

}  // namespace

bool TypeIdentity::isSame(const std::string& old, const std::string& now) {
  const FieldType* was = before_.fieldType(old);
  const FieldType* is = after_.fieldType(now);
  if (old == now) {
    const FieldType* declaredWas = declarationOf(before_, was);
    const FieldType* declaredIs = declarationOf(after_, is);
    return !isOfKnownKind(declaredWas) || !isOfKnownKind(declaredIs) || declaredWas->kind == declaredIs->kind;
  }
  if (mayAbbreviate(was, old, now) || mayAbbreviate(is, now, old)) return true;
  if (!isOfKnownKind(was) || !isOfKnownKind(is) || was->kind != is->kind) return false;

  // A type that leads back to itself is taken for the same while its other parts are looked at.
  const auto [answer, isNew] = answers_.try_emplace({old, now}, true);
  if (!isNew) return answer->second;
  if (++depth_ > limits::kDependencyDepth) {
    throw InputError(fmt::format("the renamed types in {} nest more than {} deep", now, limits::kDependencyDepth));
  }
  answer->second = decide(old, now);
  --depth_;
  return answer->second;
}

bool TypeIdentity::decide(const std::string& old, const std::string& now) {
  const FieldType& was = *before_.fieldType(old);
  const FieldType& is = *after_.fieldType(now);
  const auto isSamePart = [&](const std::string& a, const std::string& b) { return isSame(a, b); };
  if (!std::ranges::equal(was.parts, is.parts, isSamePart)) return false;
  if (!was.isDeclared()) return areAlike_(old, now).value_or(true);
  return isRename(old, now) && areAlike_(old, now).value_or(!was.digest.empty() && was.digest == is.digest);
}

bool TypeIdentity::isRename(const std::string& old, const std::string& now) {
  if (knowsName(after_, old) || knowsName(before_, now)) return false;
  return newNames_.try_emplace(old, now).first->second == now && oldNames_.try_emplace(now, old).first->second == old;
}

bool isRetypedByName(const RecordedField& old, const RecordedField& now) {
  const auto isBuiltIn = [](std::string_view type) {
    if (type.ends_with('?')) type.remove_suffix(1);
    return findPrimitiveByKeyword(type) || type == "decimal" || type.starts_with("System.") ||
           type.starts_with("fixed ");
  };
  const auto isValue = [](const RecordedField& field) {
    constexpr Bytes kLargestReference = 8;
    const std::optional<Primitive> primitive = findPrimitiveByKeyword(field.type);
    const bool isNumber = primitive && primitive != Primitive::Object && primitive != Primitive::String;
    return isNumber || field.type.starts_with("fixed ") || field.size > kLargestReference;
  };
  return old.type != now.type && isBuiltIn(old.type) && isBuiltIn(now.type) && (isValue(old) || isValue(now));
}

}  // namespace clrlayout::baseline
