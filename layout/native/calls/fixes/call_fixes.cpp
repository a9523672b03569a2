// A comparison sees one target, but its fix changes a declaration that all targets share. So each change is chosen
// from what C has in that place on every target:
//
//     out int    for    size_t*          becomes out nuint, and not the out ulong that linux-x64 alone suggests
//     int        for    long             becomes CLong
//     string     for    const wchar_t*   has no MarshalAs that suits both Windows and Unix
//
// A delegate, an enum and a wrapper struct are shared by their uses as well. One of them changes only if every use asks
// for the same. Otherwise the wrong use gets a copy of the delegate, or a plain number.

#include "layout/native/calls/fixes/call_fixes.h"

#include <fmt/core.h>

#include <algorithm>
#include <climits>
#include <map>
#include <set>

#include "layout/model/type_name.h"
#include "layout/native/calls/call_wording.h"
#include "layout/native/calls/fixes/parameter_change.h"
#include "layout/native/calls/fixes/type_uses.h"
#include "layout/native/calls/fixes/value_change.h"
#include "layout/native/pairing/c_idioms.h"
#include "layout/support/text.h"

namespace clrlayout::native {
namespace {

using Steps = std::span<const CallRemedy::Step>;

const CFunction* callbackIn(const CFunction* function, Slot slot) {
  const Natives natives = function != nullptr ? typesInSlot({{function}}, slot) : Natives();
  return natives.empty() ? nullptr : followPointers(withoutWrappers(*natives.front().type), INT_MAX).first->signature;
}

/// Follows the callbacks of a remedy. It gives null where this target's C has none there.
const CFunction* functionAlong(const CFunction* function, Steps steps) {
  for (const CallRemedy::Step& step : steps) function = step.isField ? function : callbackIn(function, step.theirs);
  return function;
}

SignatureSite siteAlong(const CallComparison& call, Steps steps) {
  SignatureSite site{call.declaringType, call.location};
  for (const CallRemedy::Step& step : steps) {
    const TypeDecl* delegate = step.callback->decl;
    if (delegate != nullptr) site = {delegate, delegate->location};
    if (delegate == nullptr) site.pointers.push_back(step.ours);
  }
  return site;
}

/// Gives the steps up to the last delegate on the way, or none.
Steps stepsToDelegate(Steps steps) {
  while (!steps.empty() && steps.back().callback->decl == nullptr) steps = steps.first(steps.size() - 1);
  return steps;
}

/// Turns `ferry_done_fn` into `FerryDoneFn`.
std::string inPascalCase(std::string_view name) {
  if (name.ends_with("_t")) name.remove_suffix(2);
  std::string joined;
  for (const std::string_view word : split(name, "_:$"))
    joined +=
        toUpper(word.substr(0, 1)) + (toUpper(name) == name ? toLower(word.substr(1)) : std::string(word.substr(1)));
  return joined;
}

/// Stands for what a change does, so that those of different uses and platforms can be compared.
using ChangeKey =
    std::tuple<SignatureChange::Kind, std::vector<Slot>, Slot, std::string, UnmanagedType, CallingConvention::Kind>;

ChangeKey keyOfChange(const SignatureChange& change) {
  const auto spell = [](const NewType& type) { return spellNewType(type, spellPlainly(type)); };
  std::string types = spell(change.type);
  for (const NewParameter& each : change.parameters)
    types += ',' + (each.kept ? std::to_string(*each.kept) : spell(each.type));
  if (change.changedType != nullptr) return {change.kind, {}, kResultSlot, types, change.form, change.convention};
  return {change.kind, change.site.pointers, change.slot, types, change.form, change.convention};
}

CSharpLevel lowestLevelOf(const Snapshot& snapshot) {
  CSharpLevel level{INT32_MAX};
  for (const ProgramView& program : snapshot.programs()) {
    level.lowerTo(csharpLevelOf(program.platform.runtime));
    if (program.oldestDotNet) level.lowerTo({*program.oldestDotNet, *program.oldestDotNet > 0});
  }
  return level;
}

class CallSettler {
 public:
  CallSettler(std::span<CallComparison> comparisons, std::span<const Comparison> types, const Snapshot& snapshot)
      : snapshot_(snapshot), level_(lowestLevelOf(snapshot)), structs_(structsByRecord(types)) {
    for (CallComparison& each : comparisons) {
      Platforms& platforms = subjects_[{each.key(), each.member.empty() ? std::string_view(each.nativeName) : ""}];
      platforms.push_back(&each);
      for (CallDifference& difference : each.differences) cases_.push_back({each, difference, platforms});
    }
    for (const Comparison& each : types) {
      for (const Difference& difference : each.differences) {
        if (difference.field != nullptr)
          wrongFields_.insert(usePlaceOf({.name = difference.field->decl->location}, kResultSlot));
      }
    }
  }

  void run() && {
    for (const Case& each : cases_) settle(each, true);
    // An enum or a wrapper comes first, since a callback changes only where that does not.
    for (const Case& each : cases_) noteDemand(each, typeChangedBy(each), placeOfValue(each));
    for (const Case& each : cases_) {
      if (const TypeDecl* type = typeChangedBy(each); type != nullptr && !usesAgree(*type)) settle(each, false);
    }
    for (const Case& each : cases_) {
      if (const TypeDecl* delegate = delegateChangedBy(each)) noteDemand(each, delegate, placeOfDelegate(each));
    }
    for (const Case& each : cases_) {
      if (const TypeDecl* delegate = delegateChangedBy(each); delegate != nullptr && !usesAgree(*delegate))
        copyDelegate(each);
      word(each);
    }
  }

 private:
  using Platforms = std::vector<const CallComparison*>;
  using Change = SignatureChange::Kind;

  /// One difference on one platform, with the comparisons of its declaration on all of them.
  struct Case {
    const CallComparison& call;
    CallDifference& difference;
    const Platforms& platforms;

    CallRemedy& remedy() const { return difference.remedy; }
  };

  static NativeFunctions functionsOf(const Case& own) {
    const Steps steps = own.remedy().steps;
    NativeFunctions functions{{functionAlong(own.call.function, steps), own.call.platform.target}};
    for (const CallComparison* each : own.platforms) {
      const CFunction* function = functionAlong(each->function, steps);
      if (function != nullptr && function->hasPrototype) functions.push_back({function, each->platform.target});
    }
    return functions;
  }

  static std::vector<std::pair<const CallRemedy*, Target>> siblingsOf(const Case& own) {
    std::vector<std::pair<const CallRemedy*, Target>> siblings;
    const auto slotOf = &CallRemedy::Step::theirs;
    for (const CallComparison* each : own.platforms) {
      for (const CallDifference& other : each->differences) {
        const CallRemedy& remedy = other.remedy;
        if (remedy.kind == own.remedy().kind &&
            std::ranges::equal(remedy.steps, own.remedy().steps, {}, slotOf, slotOf))
          siblings.emplace_back(&remedy, each->platform.target);
      }
    }
    return siblings;
  }

  void settle(const Case& own, bool mayChangeType) const {
    using enum CallRemedy::Kind;
    CallRemedy& remedy = own.remedy();
    SignatureChange& change = remedy.change;
    change.site = siteAlong(own.call, remedy.steps);
    if (!remedy.steps.empty() && change.site.owner != nullptr && change.site.owner->assembly->isFramework) {
      const std::string why = fmt::format("{} is the framework's", change.site.owner->name);
      remedy = {.steps = remedy.steps, .whyNot = why};
      own.difference.fix = "declare a delegate with C's signature";
    }
    const TypeChoice types(change.signature, change.owner, level_, structs_);
    if (remedy.kind == Retype || remedy.kind == Unborrow) {
      change.kind = Change::None;
      change.changedType = nullptr;
      change.field = nullptr;
      const NativeFunctions functions = functionsOf(own);
      if (settleMisplaced(remedy, *functions.front().function)) return;
      Natives natives = typesInSlot(functions, remedy.nativeSlot);
      if (natives.empty()) remedy.whyNot = "C has other parameters on some of the targets";
      if (!natives.empty())
        settleValue(remedy, std::move(natives), {types, own.difference.severity != Severity::Error, mayChangeType});
    } else if (remedy.kind == MatchParameters) {
      std::vector<const CallRemedy*> siblings;
      for (const auto& sibling : siblingsOf(own)) siblings.push_back(sibling.first);
      settleParameters(remedy, functionsOf(own), siblings, types);
    } else if (remedy.kind == MakeUnmanaged) {
      makeUnmanaged(own);
    } else if (remedy.kind == OrderMethods) {
      remedy.whyNot = declareMethods(own, types);
      if (remedy.whyNot.empty()) change.kind = Change::Methods;
    }
  }

  /// Only win-x86 can tell which convention the header means.
  static void makeUnmanaged(const Case& own) {
    SignatureChange& change = own.remedy().change;
    change.kind = Change::Convention;
    change.owner = SignatureOwner::FunctionPointer;
    change.site.pointers.push_back(change.slot);
    change.sequel = ", and mark its target [UnmanagedCallersOnly]";
    for (const auto& [function, target] : functionsOf(own)) {
      const CFunction* callback = callbackIn(function, own.remedy().nativeSlot);
      if (target == Target::WinX86 && callback != nullptr && callback->convention == CConvention::Cdecl)
        change.convention = CallingConvention::Kind::Cdecl;
    }
  }

  static std::string declareMethods(const Case& own, const TypeChoice& types) {
    std::vector<NewMethod>& methods = own.remedy().change.methods;
    const auto siblings = siblingsOf(own);
    for (const auto& [other, target] : siblings) {
      if (!std::ranges::equal(methods, other->change.methods, {}, &NewMethod::name, &NewMethod::name))
        return "C has its methods in another order on some of the targets";
    }
    for (std::size_t i = 0; i < methods.size(); ++i) {
      if (methods[i].kept.file != nullptr) continue;
      NativeFunctions functions{{own.remedy().functions[i], own.call.platform.target}};
      for (const auto& [other, target] : siblings) functions.push_back({other->functions[i], target});
      if (std::string why = declareMethod(methods[i], functions, types); !why.empty()) return why;
    }
    return {};
  }

  static const TypeDecl* typeChangedBy(const Case& own) {
    const TypeRef* type = own.remedy().change.changedType;
    return type != nullptr ? type->decl : nullptr;
  }

  /// It is not clear which of a delegate's parameters to keep. If it has other uses, it may simply be the wrong one.
  static bool needsOtherParameters(const Case& own) {
    const CallRemedy& remedy = own.remedy();
    return remedy.kind == CallRemedy::Kind::MatchParameters && remedy.change.kind == Change::None &&
           remedy.change.owner == SignatureOwner::Delegate;
  }

  static const TypeDecl* delegateChangedBy(const Case& own) {
    const SignatureChange& change = own.remedy().change;
    const bool isElsewhere = change.changedType != nullptr || change.field != nullptr;
    const Steps steps = stepsToDelegate(own.remedy().steps);
    const bool wantsChange = change.kind != Change::None || needsOtherParameters(own);
    return !wantsChange || isElsewhere || steps.empty() ? nullptr : steps.back().callback->decl;
  }

  static UsePlace placeOfValue(const Case& own) {
    return usePlaceOf(own.remedy().change.site, own.remedy().change.slot);
  }

  static UsePlace placeOfDelegate(const Case& own) {
    const Steps steps = stepsToDelegate(own.remedy().steps);
    return usePlaceOf(siteAlong(own.call, steps.first(steps.size() - 1)), steps.back().ours);
  }

  void noteDemand(const Case& own, const TypeDecl* type, const UsePlace& place) {
    if (type != nullptr) demands_[type->fullName][place].insert(keyOfChange(own.remedy().change));
  }

  /// A field that is wrong itself has nothing against a change of its enum.
  bool usesAgree(const TypeDecl& type) {
    const auto [known, isNew] = agreements_.try_emplace(type.fullName);
    if (!isNew) return known->second;
    if (!uses_) uses_.emplace(snapshot_);
    const auto& demands = demands_.at(type.fullName);
    const auto agrees = [&](const auto& use) {
      const auto demand = demands.find(use.first);
      if (demand != demands.end()) return demand->second == demands.begin()->second;
      return type.kind == TypeKind::Enum && wrongFields_.contains(use.first);
    };
    return known->second = std::ranges::all_of(uses_->of(type), agrees);
  }

  /// The copy is named after C's typedef, so that the uses of one C callback share it.
  void copyDelegate(const Case& own) const {
    CallRemedy& remedy = own.remedy();
    const Steps steps = stepsToDelegate(remedy.steps);
    const CallRemedy::Step& step = steps.back();
    const std::vector<Typedef>& typedefs = step.nativeType->typedefs;
    const std::string& old = step.callback->decl->name;
    std::string name = inPascalCase(typedefs.empty() ? "" : typedefs.front().name);
    if (name.empty() || name == old) name = inPascalCase(own.call.member) + inPascalCase(step.name) + "Callback";
    std::vector<NewParameter> parameters;
    const bool isNew = needsOtherParameters(own);
    const TypeChoice types(remedy.change.signature, remedy.change.owner, level_, structs_);
    if (isNew && !declareParameters(parameters, functionsOf(own), 0, types).empty()) return;
    remedy.change = {.kind = isNew ? Change::NewDelegate : Change::CopyDelegate,
                     .site = siteAlong(own.call, steps.first(steps.size() - 1)),
                     .slot = step.ours,
                     .name = std::move(name),
                     .parameters = std::move(parameters),
                     .changedType = step.callback};
  }

  static void word(const Case& own) {
    CallRemedy& remedy = own.remedy();
    SignatureChange& change = remedy.change;
    if (!remedy.steps.empty() && change.kind != Change::CopyDelegate && change.kind != Change::NewDelegate) {
      const TypeRef& callback = *remedy.steps.back().callback;
      const bool isOwnField = remedy.steps.back().isField && callback.decl == nullptr;
      change.lead = fmt::format("in {}, ", callback.decl == nullptr ? "the function pointer" : shortName(callback));
      if (isOwnField) change.lead.clear();
      if (!remedy.subject.empty()) change.lead += fmt::format("for {}, ", remedy.subject);
    }
    std::string& fix = own.difference.fix;
    if (change.kind != Change::None && (change.kind != Change::Methods || fix.empty())) {
      fix = describeChange(change);
    } else if (!remedy.advice.empty()) {
      fix = change.lead + remedy.advice;
    } else if (remedy.kind == CallRemedy::Kind::MatchParameters && change.owner != SignatureOwner::ComMethod &&
               change.signature.preservesSig) {
      fix = fmt::format("{}declare the parameters that C has: {}", change.lead,
                        spellParameters(*functionAlong(own.call.function, remedy.steps)));
    }
  }

  const Snapshot& snapshot_;
  CSharpLevel level_;
  StructsByRecord structs_;
  /// A delegate is compared with each C callback that it stands for, and so is told apart by that one's name too.
  std::map<std::pair<MemberComparison::Key, std::string_view>, Platforms> subjects_;
  std::vector<Case> cases_;
  std::set<UsePlace> wrongFields_;
  std::optional<TypeUses> uses_;
  /// For each shared type, these are the changes that each of its uses asks for, and whether they are all the same.
  std::map<std::string_view, std::map<UsePlace, std::set<ChangeKey>>> demands_;
  std::map<std::string_view, bool> agreements_;
};

}  // namespace

void settleCallFixes(std::span<CallComparison> comparisons, std::span<const Comparison> types,
                     const Snapshot& snapshot) {
  if (std::ranges::all_of(comparisons, [](const CallComparison& each) { return each.differences.empty(); })) return;
  CallSettler(comparisons, types, snapshot).run();
}

}  // namespace clrlayout::native
