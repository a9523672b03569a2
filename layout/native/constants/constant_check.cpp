#include "layout/native/constants/constant_check.h"

#include <fmt/core.h>

#include <algorithm>

#include "layout/native/compare/field_names.h"
#include "layout/native/constants/constant_names.h"
#include "layout/native/constants/constant_pairing.h"
#include "layout/native/constants/constant_values.h"
#include "layout/native/pairing/name_words.h"
#include "layout/native/target_comments.h"
#include "layout/native/type_selection.h"

namespace clrlayout::native {
namespace {

/// A string or a floating-point number is no business of this check, even if both sides have it.
bool isWorthReporting(const ConstantPair& pair) {
  return pair.ours->value || pair.theirs == nullptr || pair.theirs->value;
}

/// Windows defines `LVM_GETITEM` as `LVM_GETITEMA` or `LVM_GETITEMW`, as UNICODE chooses. A binding may have either.
void excuseOtherCharacterSet(const ConstantPair& pair, const ConstantIndex& index, ConstantComparison& comparison) {
  if (comparison.verdict != Verdict::Mismatch || infoOf(comparison.platform.target).os != OperatingSystem::Windows)
    return;
  const CConstant* narrow = index.find(pair.theirs->name + 'A');
  const CConstant* wide = index.find(pair.theirs->name + 'W');
  if (narrow == nullptr || wide == nullptr || !narrow->value || !wide->value) return;
  const std::int64_t chosen = pair.theirs->value->value;
  if (chosen != narrow->value->value && chosen != wide->value->value) return;
  const CConstant& other = chosen == narrow->value->value ? *wide : *narrow;
  ConstantComparison withOther{{.platform = comparison.platform}};
  judgeConstant(*pair.ours, other, withOther);
  if (withOther.verdict != Verdict::Match) return;
  comparison.verdict = Verdict::Skipped;
  comparison.message.clear();
  comparison.reason =
      fmt::format("it has the value that the macro has {} UNICODE", &other == wide ? "with" : "without");
}

ConstantComparison compareConstant(const TypeDecl& owner, const ConstantPair& pair, const ConstantIndex& index,
                                   Platform platform) {
  ConstantComparison comparison{
      {.owner = owner.fullName, .member = pair.ours->name, .location = pair.ours->location, .platform = platform}};
  comparison.declaringType = &owner;
  if (pair.theirs == nullptr) {
    comparison.nativeName = pair.missingName;
    comparison.verdict = Verdict::Skipped;
    comparison.reason = fmt::format("the headers do not declare '{}' here", pair.missingName);
    comparison.value = pair.ours->value;
    return comparison;
  }
  const CScope* scope = pair.theirs->scope;
  const bool isQualified = scope != nullptr && scope->hidesNames && !scope->name.empty();
  comparison.nativeName = isQualified ? scope->name + "::" + pair.theirs->name : pair.theirs->name;
  comparison.nativePlace = pair.theirs->place;
  judgeConstant(*pair.ours, *pair.theirs, comparison);
  excuseOtherCharacterSet(pair, index, comparison);
  return comparison;
}

}  // namespace

ConstantCheck::ConstantCheck(const std::vector<ProgramTypes>& programs, const CrosscheckOptions& options)
    : options_(options) {
  for (const ProgramTypes& program : programs) {
    for (Module* module : program.program->modules) {
      const auto [entry, isNew] = owners_.try_emplace(module);
      if (!isNew) continue;
      entry->second = constantOwnersOf(*module);
      for (const ConstantOwner& owner : entry->second) learnNames(owner);
    }
  }
}

void ConstantCheck::learnNames(const ConstantOwner& owner) {
  const DeclarationMap map(options_.map, std::nullopt);
  if (owner.decl->kind == TypeKind::Enum) {
    for (const DeclarationMap::Answer& answer : map.find(*owner.decl)) meantMappings_.insert(answer.mapping);
  }
  const std::vector<std::string> words = wordsOfName(owner.decl->name);
  const std::vector<std::string> initials = initialsOf(*owner.decl);
  for (const ConstantDecl& constant : owner.constants) {
    plainNames_.insert(plainName(constant.name));
    for (const std::string& letters : initials) plainNames_.insert(letters + plainName(constant.name));
    // Such a macro makes a pair doubtful: `KeyPressMask` for `EventMask.KeyPress`.
    if (!words.empty() && shapeOfName(constant.name) >= NameShape::Compound)
      plainNames_.insert(plainName(constant.name) + words.back());
    for (const DeclarationMap::Answer& answer : map.find(*owner.decl, constant.name)) {
      meantMappings_.insert(answer.mapping);
      plainNames_.insert(plainName(answer.nativeName));
    }
  }
}

std::function<bool(std::string_view)> ConstantCheck::wantedMacros() const {
  if (plainNames_.empty()) return {};
  return [this](std::string_view name) {
    const bool isForOneCharacterSet = name.ends_with('A') || name.ends_with('W');
    if (isForOneCharacterSet && plainNames_.contains(plainName(name.substr(0, name.size() - 1)))) return true;
    return std::ranges::any_of(wordStartsOf(name),
                               [&](std::size_t start) { return plainNames_.contains(plainName(name.substr(start))); });
  };
}

std::vector<const ConstantOwner*> ConstantCheck::ownersIn(const ProgramTypes& program) const {
  std::vector<const ConstantOwner*> owners;
  for (const Module* module : program.program->modules) {
    for (const ConstantOwner& owner : owners_.at(module)) owners.push_back(&owner);
  }
  return owners;
}

void ConstantCheck::add(const ProgramTypes& program, const Unit& unit, const NameIndex& names,
                        std::span<const Comparison> structs) {
  const std::vector<const ConstantOwner*> owners = ownersIn(program);
  if (owners.empty()) return;
  const Platform platform = program.program->platform;
  const BindingEvidence evidence(program, names, structs);
  const DeclarationMap map(options_.map, platform.target);
  ConstantPairing pairing{indexes_.try_emplace(&unit, unit).first->second, evidence, map, platform.target,
                          usedMappings_};
  // The types that are surely part of the binding choose first.
  std::vector<std::vector<ConstantPair>> pairs(owners.size());
  for (const bool isPartOfBinding : {true, false}) {
    for (std::size_t i = 0; i < owners.size(); ++i) {
      if (isExcludedByComment(*owners[i]->decl, platform)) continue;
      if (evidence.isPartOfBinding(*owners[i]->decl) == isPartOfBinding) pairs[i] = pairConstants(*owners[i], pairing);
    }
  }
  const TypeSelection selection(program, options_);
  for (std::size_t i = 0; i < owners.size(); ++i) {
    if (!selection.has(*owners[i]->decl)) continue;
    for (const ConstantPair& pair : pairs[i]) {
      if (isWorthReporting(pair)) keep(compareConstant(*owners[i]->decl, pair, pairing.index, platform));
    }
  }
}

/// A constant that several programs share is kept once, as a mismatch if it is one in any of them.
void ConstantCheck::keep(ConstantComparison comparison) {
  const auto [rank, isNew] = ranks_.try_emplace(comparison.fullName(), comparisons_.size());
  std::vector<ConstantComparison>& kept = isNew ? comparisons_.emplace_back() : comparisons_[rank->second];
  const auto same = std::ranges::find(kept, comparison.platform, &ConstantComparison::platform);
  if (same == kept.end()) {
    kept.push_back(std::move(comparison));
  } else if (comparison.verdict == Verdict::Mismatch) {
    *same = std::move(comparison);
  }
}

std::vector<ConstantComparison> ConstantCheck::finish() {
  std::vector<ConstantComparison> all;
  for (std::vector<ConstantComparison>& ofConstant : comparisons_) {
    std::ranges::sort(ofConstant, {}, [](const ConstantComparison& each) {
      return std::pair(each.platform.runtime, each.platform.target);
    });
    settleConstantFix(ofConstant);
    std::ranges::move(ofConstant, std::back_inserter(all));
  }
  return all;
}

}  // namespace clrlayout::native
