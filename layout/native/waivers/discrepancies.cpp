#include "layout/native/waivers/discrepancies.h"

#include <fmt/core.h>

#include <unordered_map>

#include "layout/model/type_name.h"
#include "layout/native/waivers/difference_key.h"
#include "layout/native/waivers/recorded_pairs.h"
#include "layout/support/invariant.h"

namespace clrlayout::native {
namespace {

Diagnostic findingOf(const Comparison& comparison, const Difference& difference) {
  const TypeRef& type = *comparison.type->type;
  const std::string place = toString(difference.nativeField ? difference.nativeField->place : comparison.record->place);
  std::string fix = difference.fix;
  if (!comparison.noSingleDeclaration.empty()) fix += (fix.empty() ? "" : ". ") + comparison.noSingleDeclaration;
  return {.code = Code::NativeMismatch,
          .message = fmt::format("{} does not match {}{}: {}", displayName(type),
                                 comparison.record->name.empty() ? "its C type" : comparison.record->name,
                                 place.empty() ? "" : " (" + place + ")", difference.message),
          .location = difference.field != nullptr ? difference.field->decl->location : type.decl->location,
          .type = reflectionName(type),
          .fix = {std::move(fix)},
          .platforms = {comparison.type->platform}};
}

class UncomparedTypes {
 public:
  UncomparedTypes(std::span<const Comparison> comparisons, const PairedTypes& types) : paired_(types.paired) {
    for (const Comparison& comparison : comparisons) {
      if (comparison.verdict == Verdict::Skipped) skipped_[comparison.type] = &comparison;
    }
  }

  bool isUncompared(const TypeLayout& type) const {
    const TypeDecl* decl = type.type->decl;
    return skipped_.contains(&type) || (!paired_.contains(&type) && (decl == nullptr || !decl->assembly->isFramework));
  }

  /// `whyItMatters` follows the type's name, and leads up to the cause.
  Discrepancy discrepancyOf(Discrepancy::Kind kind, const TypeLayout& type, std::string_view whyItMatters,
                            SourceLocation location) const {
    const auto skip = skipped_.find(&type);
    const bool isSkipped = skip != skipped_.end();
    const std::string name = shortName(*type.type);
    const std::string remedy =
        isSkipped ? "remove that cause" : fmt::format("name its C type with --map {}=C_TYPE", name);
    return {.kind = kind,
            .type = &type,
            .comparison = isSkipped ? skip->second : nullptr,
            .key = std::string(kNotComparedKey),
            .finding = {.code = Code::NotCompared,
                        .message = fmt::format("{} {}: {}", displayName(*type.type), whyItMatters,
                                               isSkipped ? skip->second->reason : "no C type pairs with it"),
                        .location = location,
                        .type = reflectionName(*type.type),
                        .fix = {fmt::format("{}, or accept this with --waive {}", remedy, name)},
                        .platforms = {type.platform}}};
  }

 private:
  const std::unordered_set<const TypeLayout*>& paired_;
  std::unordered_map<const TypeLayout*, const Comparison*> skipped_;
};

}  // namespace

bool garblesAField(const Comparison& comparison, const Difference& difference) {
  if (difference.kind == Difference::Kind::ExtraField) {
    return difference.field != nullptr && difference.field->offset < comparison.record->size;
  }
  return difference.kind != Difference::Kind::Prefix && difference.kind != Difference::Kind::Size;
}

std::vector<Discrepancy> findDiscrepancies(std::span<const Comparison> comparisons, const PairedTypes& types,
                                           const Snapshot& snapshot, const CrosscheckOptions& options) {
  std::vector<Discrepancy> found;
  for (const Comparison& comparison : comparisons) {
    if (comparison.verdict != Verdict::Mismatch) continue;
    invariant(!comparison.differences.empty(), "a mismatch has a cause");
    std::vector<std::string> keys = keysOf(comparison);
    for (std::size_t i = 0; i < keys.size(); ++i) {
      const Difference& difference = comparison.differences[i];
      found.push_back({Discrepancy::Kind::Difference, comparison.type, &comparison, &difference, std::move(keys[i]),
                       findingOf(comparison, difference)});
    }
  }

  const UncomparedTypes uncompared(comparisons, types);
  std::unordered_set<const TypeLayout*> reported;
  for (const NativeUse& use : types.declaredUses) {
    if (!uncompared.isUncompared(*use.type)) continue;
    reported.insert(use.type);
    found.push_back(uncompared.discrepancyOf(Discrepancy::Kind::UncomparedUse, *use.type,
                                             fmt::format("crosses {}, but was not compared", describe(use)),
                                             use.parameter->location));
  }
  // Part of the inputs may lack the very function that pairs a type.
  if (options.recorded == nullptr || options.isRecording || options.lacksInputs || options.namedTypesOnly) return found;
  for (const TypeEntry& entry : snapshot.types()) {
    for (const TypeLayout* type : entry.layouts) {
      if (reported.contains(type) || !uncompared.isUncompared(*type)) continue;
      const std::string* partner = recordedPartnerOf(*type, *options.recorded);
      if (partner == nullptr) continue;
      found.push_back(
          uncompared.discrepancyOf(Discrepancy::Kind::LostPartner, *type,
                                   fmt::format("was compared with {} when the baseline was written, but no longer is",
                                               partner->empty() ? "a C type" : *partner),
                                   type->type->decl->location));
      found.back().finding.fix.description += "; if it is meant, run 'clrlayout check --update-baseline'";
    }
  }
  return found;
}

}  // namespace clrlayout::native
