// A comparison sees one target, but its fix changes a declaration that all targets share. So the new type is chosen
// from what C has in that place on every target, by the rule that serves fields too (compare/explain/declarations.cpp):
//
//     out int    for    size_t*          becomes out nuint, and not the out ulong that linux-x64 alone suggests
//     int        for    long             becomes CLong
//     string     for    const wchar_t*   has no MarshalAs that suits both Windows and Unix

#include "layout/native/calls/call_fixes.h"

#include <fmt/core.h>

#include <algorithm>
#include <climits>
#include <map>

#include "layout/model/type_name.h"
#include "layout/native/calls/call_wording.h"
#include "layout/native/compare/explain/declarations.h"
#include "layout/native/pairing/c_idioms.h"

namespace clrlayout::native {
namespace {

using Natives = std::vector<CTypeOnTarget>;

const CType* typeInSlot(const CFunction& function, Slot slot) {
  if (slot == kResultSlot) return function.result;
  return slot < function.parameters.size() ? function.parameters[slot] : nullptr;
}

/// Follows the callbacks of a route. It gives null where this target's C has none there.
const CFunction* functionAlong(const CFunction* function, std::span<const Slot> route) {
  for (const Slot slot : route) {
    const CType* type = function != nullptr ? typeInSlot(*function, slot) : nullptr;
    function = type != nullptr ? followPointers(withoutWrappers(*type), INT_MAX).first->signature : nullptr;
  }
  return function;
}

bool holdsEverywhere(const Natives& natives, const auto& holds) {
  return !natives.empty() && std::ranges::all_of(natives, [&](const CTypeOnTarget& each) { return holds(*each.type); });
}

/// Gives nothing unless every target has so many pointers.
Natives behindPointers(Natives natives, int count) {
  for (CTypeOnTarget& each : natives) {
    const auto [reached, depth] = followPointers(*each.type, count);
    if (depth != count) return {};
    each.type = reached;
  }
  return natives;
}

/// Spells `type` with `end` in place of what its pointers and arrays lead to.
std::string spellWithEnd(const TypeRef& type, RefKind refKind, const std::string& end) {
  switch (type.kind) {
    case TypeRef::Kind::ByRef:
      return fmt::format("{} {}", spellRefKind(refKind), spellWithEnd(type.element(), refKind, end));
    case TypeRef::Kind::Pointer: return spellWithEnd(type.element(), refKind, end) + '*';
    case TypeRef::Kind::Array: return spellWithEnd(type.element(), refKind, end) + "[]";
    default: return engine::isSpan(type) ? fmt::format("{}<{}>", withoutArity(type.decl->name), end) : end;
  }
}

/// Words one remedy, given the C type in its place on each target.
class CallFixer {
 public:
  CallFixer(const CallRemedy& remedy, CSharpLevel level) : remedy_(remedy), value_(remedy.value), level_(level) {}

  std::string run(const Natives& natives) const {
    const bool hasSameDepth = holdsEverywhere(behindPointers(natives, value_.indirections), [&](const CType& type) {
      return type.form != Form::Pointer || value_.kind == Kind::Integer;
    });
    const bool keepsPointers = remedy_.kind == CallRemedy::Kind::RetypeEnd || value_.indirections == 0;
    if (hasSameDepth && keepsPointers) {
      const Natives ends = behindPointers(natives, value_.indirections);
      if (std::string attribute = marshalAsFor(ends); !attribute.empty()) return attribute;
      if (remedy_.kind == CallRemedy::Kind::RetypeEnd && value_.holder != Holder::Text && !isClass()) {
        const std::string end = numberFor(ends);
        if (!end.empty()) return "declare it as " + spellWithEnd(*remedy_.type, remedy_.refKind, end);
      }
    }
    const bool isMovedResult = remedy_.isResult && remedy_.route.back() != kResultSlot;
    const std::string type = isMovedResult ? "" : typeFor(natives);
    if (type.empty() || type == spellParameterType(*remedy_.type, remedy_.refKind)) return {};
    const bool isText = value_.holder == Holder::Text && hasSameDepth;
    return fmt::format("declare it as {}{}", type, isText ? ", and convert the text yourself" : "");
  }

 private:
  using Kind = engine::PassedValue::Kind;
  using Holder = engine::PassedValue::Holder;

  bool isClass() const { return value_.kind == Kind::Struct && value_.type->shape == Shape::Class; }

  /// A `bool`, a `char` and a string can keep their types.
  std::string marshalAsFor(const Natives& ends) const {
    const bool isConverted = value_.kind == Kind::Boolean || value_.kind == Kind::Character;
    const TypeRef& outer = remedy_.type->kind == TypeRef::Kind::ByRef ? remedy_.type->element() : *remedy_.type;
    if (!remedy_.isMarshaled || !isConverted || &outer != value_.declared) return {};
    const Bytes size = ends.front().type->elementSize;
    if (!holdsEverywhere(ends,
                         [&](const CType& type) { return type.form == Form::Integer && type.elementSize == size; })) {
      return {};
    }
    std::string_view form;
    if (size == 1) form = value_.holder == Holder::Text ? "LPStr" : "U1";
    if (size == 2 && value_.kind == Kind::Character) form = value_.holder == Holder::Text ? "LPWStr" : "U2";
    if (size == 4 && value_.kind == Kind::Boolean) form = "Bool";
    if (form.empty()) return {};
    return fmt::format("mark it [{}MarshalAs(UnmanagedType.{})]", remedy_.isResult ? "return: " : "", form);
  }

  std::string numberFor(const Natives& natives) const {
    const bool isPlain = holdsEverywhere(natives, [](const CType& type) {
      const Bytes least = type.form == Form::Float ? 4 : 1;
      return type.record == nullptr && !type.isArray && type.elementSize >= least && type.elementSize <= 8;
    });
    const auto made = isPlain ? declarationFor({.kind = Remedy::Kind::Add}, natives, level_, {}) : std::nullopt;
    return made ? made->element : "";
  }

  /// Gives the C# type for a C number or struct.
  std::string valueFor(const Natives& natives) const {
    if (!holdsEverywhere(natives, [](const CType& type) { return type.record != nullptr; })) return numberFor(natives);
    const bool fits = holdsEverywhere(natives, [](const CType& type) { return type.record->isComplete; });
    return value_.kind == Kind::Struct && fits && !isClass() ? shortName(*value_.declared) : "";
  }

  std::string typeFor(const Natives& natives) const {
    if (holdsEverywhere(natives, [](const CType& type) { return type.form == Form::Void; })) return "void";
    const Natives pointees = behindPointers(natives, 1);
    if (pointees.empty()) return valueFor(natives);
    const bool isText = holdsEverywhere(pointees, [](const CType& type) { return type.isCharacter; });
    const std::string pointee = isText || remedy_.isResult ? "" : valueFor(pointees);
    if (pointee.empty()) return numberFor(natives);
    if (!remedy_.isMarshaled) return pointee + '*';
    return (holdsEverywhere(pointees, [](const CType& type) { return type.isConst; }) ? "in " : "ref ") + pointee;
  }

  const CallRemedy& remedy_;
  const engine::PassedValue& value_;
  CSharpLevel level_;
};

std::string parametersFixFor(const CallRemedy& remedy, const CallComparison& own,
                             std::span<CallComparison* const> platforms) {
  const CFunction& function = *functionAlong(own.function, remedy.route);
  const bool isSameEverywhere = std::ranges::all_of(platforms, [&](const CallComparison* each) {
    const CFunction* other = functionAlong(each->function, remedy.route);
    return other == nullptr || other->parameters.size() == function.parameters.size();
  });
  return isSameEverywhere ? "declare the parameters that C has: " + spellParameters(function) : "";
}

std::string fixFor(const CallRemedy& remedy, const CallComparison& own, std::span<CallComparison* const> platforms,
                   CSharpLevel level) {
  if (remedy.kind == CallRemedy::Kind::MatchParameters) return parametersFixFor(remedy, own, platforms);
  Natives natives;
  for (const CallComparison* each : platforms) {
    if (each->function == nullptr) continue;
    const CFunction* function = functionAlong(each->function, std::span(remedy.route).first(remedy.route.size() - 1));
    const CType* type = function != nullptr ? typeInSlot(*function, remedy.route.back()) : nullptr;
    if (type == nullptr) return {};
    natives.push_back({type, each->platform.target});
  }
  return CallFixer(remedy, level).run(natives);
}

/// A delegate may serve several C callbacks, and be right for the others.
std::string inCallback(const TypeRef& callback, const CallDifference& difference) {
  const std::string where = callback.decl == nullptr
                                ? "in the function pointer"
                                : fmt::format("in {}, or in a copy of it if it has other uses", shortName(callback));
  const std::string& subject = difference.remedy.subject;
  return fmt::format("{}, {}{}", where, subject.empty() ? "" : fmt::format("for {}, ", subject), difference.fix);
}

CSharpLevel lowestLevelOf(const Snapshot& snapshot) {
  CSharpLevel level{INT32_MAX};
  for (const ProgramView& program : snapshot.programs()) {
    level.lowerTo(csharpLevelOf(program.platform.runtime));
    if (program.oldestDotNet) level.lowerTo({*program.oldestDotNet, *program.oldestDotNet > 0});
  }
  return level;
}

}  // namespace

void settleCallFixes(std::span<CallComparison> comparisons, const Snapshot& snapshot) {
  // Overloads that bind one function may share a subject, since only C's types count.
  using Subject = std::tuple<std::string_view, std::string_view, std::string_view>;
  std::map<Subject, std::vector<CallComparison*>> subjects;
  for (CallComparison& each : comparisons) {
    subjects[{each.owner, each.member, each.nativeName}].push_back(&each);
  }
  const CSharpLevel level = lowestLevelOf(snapshot);
  for (const auto& [subject, platforms] : subjects) {
    for (CallComparison* each : platforms) {
      for (CallDifference& difference : each->differences) {
        const CallRemedy& remedy = difference.remedy;
        if (remedy.kind != CallRemedy::Kind::None) difference.fix = fixFor(remedy, *each, platforms, level);
        if (remedy.callback != nullptr && !difference.fix.empty())
          difference.fix = inCallback(*remedy.callback, difference);
      }
    }
  }
}

}  // namespace clrlayout::native
