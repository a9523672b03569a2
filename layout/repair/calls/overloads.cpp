// Two overloads may be corrected to the same parameters, which would not compile. With `size_t` in C,
//
//     f(int n)    and    f(long n)
//
// both become `f(nuint n)`. So a method's parameters after all of its fixes are held against those of each other
// overload, as it is and as it will be. Of two that would meet, the first is fixed.

#include "layout/repair/calls/overloads.h"

#include <fmt/core.h>

#include <map>

#include "layout/csharp/bind/name_lookup.h"
#include "layout/model/type_name.h"

namespace clrlayout::repair {
namespace {

using native::SignatureChange;

/// The changes to the parameters of each method, on any platform, by the file and offset of its name.
struct PlannedChanges {
  explicit PlannedChanges(const native::CrosscheckResult& result) {
    for (const native::CallComparison& call : result.functions) {
      for (const native::CallDifference& difference : call.differences) {
        const SignatureChange& change = difference.remedy.change;
        const bool changesTypes = change.kind == SignatureChange::Kind::Parameters ||
                                  (change.kind == SignatureChange::Kind::Retype && change.slot != native::kResultSlot);
        if (changesTypes && change.site.pointers.empty())
          byMethod[{change.site.name.file, change.site.name.offset}].push_back(&change);
      }
    }
  }

  std::map<std::pair<const SourceFile*, std::uint32_t>, std::vector<const SignatureChange*>> byMethod;
};

/// Overloads cannot differ only in `ref`, `in` and `out`, nor in `nint` and `IntPtr`.
std::string overloadKeyOf(native::NewType type) {
  if (type.refKind != RefKind::None) type.refKind = RefKind::Ref;
  const auto primitive = findPrimitiveBySystemName(type.builtIn);
  return native::spellNewType(type, primitive ? std::string(keywordOf(*primitive)) : native::spellPlainly(type));
}

std::vector<std::string> declaredTypesOf(const TypeDecl& owner, const csharp::Part& part,
                                         const csharp::Member& method) {
  std::vector<std::string> types;
  for (const csharp::Parameter& each : csharp::parseParameters(part.source(), method.parameters))
    types.push_back(overloadKeyOf({.refKind = each.refKind, .declared = csharp::bindTypeIn(owner, part, each.type)}));
  return types;
}

std::vector<std::string> afterChanges(std::vector<std::string> types, std::span<const SignatureChange* const> changes,
                                      const Dialect& dialect) {
  for (const SignatureChange* change : changes) {
    if (change->signature.parameters.size() != types.size()) continue;
    if (change->kind == SignatureChange::Kind::Retype) {
      types[change->slot] = overloadKeyOf(inDialect(change->type, dialect));
      continue;
    }
    std::vector<std::string> changed;
    changed.reserve(change->parameters.size());
    for (const native::NewParameter& each : change->parameters)
      changed.push_back(each.kept ? types[*each.kept] : overloadKeyOf(inDialect(each.type, dialect)));
    return changed;
  }
  return types;
}

}  // namespace

void checkOverloads(SignatureEditor& editor) {
  const csharp::Member& own = *editor.root.member;
  if (editor.root.isDelegate() || editor.root.type == nullptr || !editor.signature.member) return;
  const auto planned = [&](const csharp::Part& part, const csharp::Member& method) {
    auto& changes = editor.bench().remembered<PlannedChanges>(editor.bench().result).byMethod;
    return afterChanges(declaredTypesOf(editor.owner(), part, method), changes[{part.source().file, method.nameOffset}],
                        editor.dialect());
  };
  bool isEarlier = true;
  for (const csharp::Part& part : csharp::partsOf(editor.owner())) {
    for (const csharp::Member& other : part.syntax->members) {
      if (other.name != own.name || other.kind != csharp::Member::Kind::Method) continue;
      const bool isOwn = &part == &editor.part() && other.nameOffset == own.nameOffset;
      isEarlier = isEarlier && !isOwn;
      if (isOwn) continue;
      const std::vector<std::string> wanted = planned(editor.part(), own);
      if (wanted == declaredTypesOf(editor.owner(), part, other) || (isEarlier && wanted == planned(part, other))) {
        throw Declined{fmt::format("with C's types it would repeat the overload at {}",
                                   toString(part.source().locate(other.nameOffset))),
                       Declined::Advice::Refuted};
      }
    }
  }
}

}  // namespace clrlayout::repair
