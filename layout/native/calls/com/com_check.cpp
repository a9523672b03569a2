// An interface is paired with the C type of its name, or by the map. Each method's slot is checked first
// (slot_order.cpp), and then its signature against the function in that slot, whatever C calls it.

#include "layout/native/calls/com/com_check.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_set>

#include "layout/csharp/named_files.h"
#include "layout/native/calls/com/slot_order.h"
#include "layout/native/calls/signature_comparer.h"
#include "layout/native/type_selection.h"
#include "layout/support/lists.h"

namespace clrlayout::native {
namespace {

/// Compares the methods of one interface with one vtable.
class InterfaceComparer {
 public:
  InterfaceComparer(const TypeDecl& decl, std::span<const VtableSlot> ours, const Record& record,
                    SignatureComparer& signatures, Target target)
      : decl_(decl),
        ours_(ours),
        record_(record),
        theirs_(nativeVtableOf(record)),
        placements_(placeMethods(decl, ours, theirs_)),
        signatures_(signatures),
        isOnWindows_(infoOf(target).os == OperatingSystem::Windows) {
    for (std::size_t i = 0; i < ours.size(); ++i) omissions_ += parametersLeftOutBy(i) > 0 ? 1 : 0;
  }

  bool sharesAName() const {
    return std::ranges::any_of(placements_, [](const SlotPlacement& each) { return each.namesake.has_value(); });
  }

  /// Leaves the platform to the caller.
  CallComparison compare(std::size_t method) const {
    CallComparison comparison = judge(method);
    const std::size_t slot = placements_[method].namesake.value_or(slotOf(method));
    comparison.kind = CallComparison::Kind::ComMethod;
    comparison.owner = decl_.fullName;
    comparison.declaringType = ours_[method].owner;
    comparison.member = ours_[method].method.name;
    comparison.location = ours_[method].method.location;
    comparison.nativeName = slot < theirs_.size() ? record_.name + "::" + theirs_[slot].name : record_.name;
    comparison.nativePlace = slot < theirs_.size() ? theirs_[slot].place : record_.place;
    return comparison;
  }

 private:
  static CallComparison skipped(std::string reason) {
    return {{.verdict = Verdict::Skipped, .reason = std::move(reason)}};
  }

  std::size_t slotOf(std::size_t method) const { return static_cast<std::size_t>(ours_[method].index); }

  const CFunction* functionOf(std::size_t method) const {
    return slotOf(method) < theirs_.size() ? theirs_[slotOf(method)].function : nullptr;
  }

  /// Tells whether a method neither takes anything nor has a result that would be a parameter in C.
  bool isBare(std::size_t method) const {
    const ComMethod& ours = ours_[method].method;
    return !ours.problem && ours.parameters.empty() && (ours.preservesSig || ours.result.type->is(Primitive::Void));
  }

  std::size_t parametersLeftOutBy(std::size_t method) const {
    const CFunction* theirs = functionOf(method);
    return isBare(method) && theirs != nullptr && !theirs->parameters.empty() ? theirs->parameters.size() - 1 : 0;
  }

  /// Bindings write `void Unused();` or `void Seek();` for what they never call. With C's own name, a single missing
  /// parameter is more likely a mistake, unless the interface has the habit.
  bool mayOnlyHoldSlot(std::size_t method) const {
    if (!placements_[method].namesake) return isBare(method);
    return parametersLeftOutBy(method) > 1 || (parametersLeftOutBy(method) == 1 && omissions_ > 1);
  }

  /// MIDL writes a method that returns a struct as `T *Get(This, T *result)` for C, to imitate the C++ convention.
  static bool spellsOutResultPointer(const ComMethod& ours, const CFunction& theirs) {
    const auto recordBehind = [](const CType* type) {
      return type->pointee != nullptr ? type->pointee->record : nullptr;
    };
    return !ours.problem && ours.preservesSig && ours.convention.isMemberFunction &&
           ours.result.type->decl != nullptr && ours.result.type->decl->kind == TypeKind::Struct &&
           theirs.parameters.size() == ours.parameters.size() + 2 && recordBehind(theirs.result) != nullptr &&
           recordBehind(theirs.result) == recordBehind(theirs.parameters[1]);
  }

  /// A binding may do the same for a C++ method, whose result Windows always returns through such a pointer.
  bool takesResultPointer(const ComMethod& ours, const CFunction& theirs) const {
    if (!isOnWindows_ || ours.problem || !ours.preservesSig || !theirs.isMethod || theirs.result->record == nullptr)
      return false;
    return !ours.parameters.empty() && ours.parameters.size() == theirs.parameters.size();
  }

  CallComparison judge(std::size_t method) const {
    const SlotPlacement& placement = placements_[method];
    const ComMethod& ours = ours_[method].method;
    if (placement.difference)
      return {{.verdict = Verdict::Mismatch}, CallComparison::Kind::ComMethod, {*placement.difference}};
    if (placement.isAdrift) return skipped("C has no method of its name, and the methods beside it are out of place");
    const CFunction* theirs = functionOf(method);
    if (theirs == nullptr) return skipped("C gives its slot no signature");
    if (theirs->parameters.empty()) return skipped("the function in its slot takes no interface pointer");
    if (spellsOutResultPointer(ours, *theirs))
      return skipped("the C vtable spells out the hidden pointer to its result; '-x c++' after '--' compares it");
    if (takesResultPointer(ours, *theirs))
      return skipped("it spells out the hidden pointer to the result of a C++ method");
    CallComparison comparison = signatures_.compare(ours, *theirs, {.isComMethod = true, .assembly = decl_.assembly});
    const bool isPlaceholder = !comparison.differences.empty() && mayOnlyHoldSlot(method);
    return isPlaceholder ? skipped("it has no parameters, and is taken only to hold its slot") : comparison;
  }

  const TypeDecl& decl_;
  std::span<const VtableSlot> ours_;
  const Record& record_;
  std::vector<NativeSlot> theirs_;
  std::vector<SlotPlacement> placements_;
  SignatureComparer& signatures_;
  bool isOnWindows_;
  /// How many methods have no parameters where C has some.
  int omissions_ = 0;
};

CallComparison skipInterface(const TypeDecl& decl, std::string nativeName, std::string reason) {
  return {{.owner = decl.fullName,
           .location = decl.location,
           .nativeName = std::move(nativeName),
           .verdict = Verdict::Skipped,
           .reason = std::move(reason)},
          CallComparison::Kind::ComMethod};
}

/// The runtime's own COM exists only on Windows.
bool existsOn(const TypeDecl& decl, bool isGenerated, Target target) {
  const OperatingSystem system = infoOf(target).os;
  return (isGenerated || system == OperatingSystem::Windows) && !contains(decl.definition().excludedSystems, system);
}

}  // namespace

ComCheck::ComCheck(const std::vector<ProgramTypes>& programs, const CrosscheckOptions& options) : options_(options) {
  const DeclarationMap map(options.map, std::nullopt);
  std::unordered_set<const Module*> seen;
  for (const ProgramTypes& program : programs) {
    for (Module* module : program.program->modules) {
      for (const TypeDecl* decl :
           seen.insert(module).second ? csharp::reportedTypesOf(*module) : std::vector<const TypeDecl*>()) {
        const auto com = decl->kind == TypeKind::Interface ? module->comInterfaceOf(*decl) : std::nullopt;
        if (!com) continue;
        interfaces_[module].push_back({decl, com->isGenerated, vtableOf(*decl)});
        for (const DeclarationMap::Answer& answer : map.find(*decl)) meantMappings_.insert(answer.mapping);
      }
    }
  }
}

ComCheck::Partner ComCheck::partnerOf(const TypeDecl& decl, const DeclarationMap& map, const NameIndex& names) {
  const auto withVtable = [&](std::string_view name) {
    const CName* found = names.findType(name);
    const Record* record = found != nullptr ? found->type->record : nullptr;
    return record != nullptr && !nativeVtableOf(*record).empty() ? record : nullptr;
  };
  for (const DeclarationMap::Answer& answer : map.find(decl)) {
    const Record* record = withVtable(answer.nativeName);
    if (record != nullptr) usedMappings_.insert(answer.mapping);
    if (record != nullptr || answer.isSpelledOut) return {record, answer.nativeName, true};
  }
  return {withVtable(decl.name), decl.name};
}

std::vector<CallComparison> ComCheck::compare(const ProgramTypes& program, const NameIndex& names,
                                              std::span<const Comparison> structs) {
  if (!hasInterfaces()) return {};
  const Platform platform = program.program->platform;
  const DeclarationMap map(options_.map, platform.target);
  const TypeSelection selection(program, options_);
  SignatureComparer signatures(*program.program->engine, structs);
  std::vector<CallComparison> comparisons;
  const auto add = [&](const Interface& com) {
    const TypeDecl& decl = *com.decl;
    const auto [record, name, isMapped] = partnerOf(decl, map, names);
    if (!selection.has(decl) || !existsOn(decl, com.isGenerated, platform.target)) return;
    if (record == nullptr && isMapped)
      comparisons.push_back(skipInterface(decl, name, fmt::format("the headers give '{}' no vtable here", name)));
    if (record == nullptr) return;
    if (!com.slots) return comparisons.push_back(skipInterface(decl, name, "a base of it is not in the inputs"));
    const InterfaceComparer comparer(decl, *com.slots, *record, signatures, platform.target);
    // Without one name in common, the two may share their own by chance.
    if (!isMapped && !com.slots->empty() && !comparer.sharesAName() && names.findType(name)->isInSystemHeader) return;
    for (std::size_t i = 0; i < com.slots->size(); ++i) {
      const TypeDecl& owner = *(*com.slots)[i].owner;
      const bool isReportedWithBase = &owner != &decl && selection.has(owner) && owner.module == decl.module &&
                                      partnerOf(owner, map, names).record != nullptr;
      if (!isReportedWithBase) comparisons.push_back(comparer.compare(i));
    }
  };
  for (const Module* module : program.program->modules) {
    if (const auto found = interfaces_.find(module); found != interfaces_.end())
      std::ranges::for_each(found->second, add);
  }
  for (CallComparison& each : comparisons) each.platform = platform;
  return comparisons;
}

}  // namespace clrlayout::native
