#include "layout/native/waivers/discrepancies.h"

#include <fmt/core.h>

#include <unordered_map>

#include "layout/model/type_name.h"
#include "layout/native/waivers/difference_key.h"
#include "layout/native/waivers/recorded_pairs.h"
#include "layout/support/invariant.h"

namespace clrlayout::native {
namespace {

std::string withPlace(std::string_view name, const Place& place) {
  return place.file.empty() ? std::string(name) : fmt::format("{} ({})", name, toString(place));
}

Discrepancy discrepancyOfType(const Comparison& comparison, const Difference& difference, std::string key) {
  const TypeRef& type = *comparison.type->type;
  const Record& record = *comparison.record;
  Discrepancy found{.owner = displayName(type),
                    .platform = comparison.type->platform,
                    .key = std::move(key),
                    .comparison = &comparison,
                    .difference = &difference};
  if (difference.field != nullptr) found.memberNames.emplace_back(sourceNameOfField(difference.field->decl->name));
  if (difference.nativeField != nullptr) found.memberNames.push_back(difference.nativeField->name);
  std::string fix = difference.fix;
  if (!comparison.noSingleDeclaration.empty()) fix += (fix.empty() ? "" : ". ") + comparison.noSingleDeclaration;
  const std::string theirs =
      withPlace(record.name.empty() ? "its C type" : record.name,
                difference.nativeField != nullptr ? difference.nativeField->place : record.place);
  found.finding = {.code = Code::NativeMismatch,
                   .message = fmt::format("{} does not match {}: {}", found.owner, theirs, difference.message),
                   .location = difference.field != nullptr ? difference.field->decl->location : type.decl->location,
                   .type = reflectionName(type),
                   .fix = {std::move(fix)},
                   .platforms = {found.platform}};
  return found;
}

Code codeOf(const CallComparison& call, const CallDifference& difference) {
  const bool isError = difference.severity == Severity::Error;
  if (difference.kind == CallDifference::Kind::EntryPoint) {
    return isError ? Code::MissingEntryPoint : Code::UndeclaredFunction;
  }
  if (!isError) return Code::FragileCall;
  if (call.kind == CallComparison::Kind::ComMethod) return Code::ComMismatch;
  const bool isCallback =
      call.kind == CallComparison::Kind::Callback || difference.kind == CallDifference::Kind::Callback;
  return isCallback ? Code::CallbackMismatch : Code::CallMismatch;
}

Discrepancy discrepancyOfCall(const CallComparison& call, const CallDifference& difference) {
  const std::string theirs = withPlace(call.nativeName.empty() ? "its C function" : call.nativeName, call.nativePlace);
  const std::string_view verb = difference.severity == Severity::Error ? "does not match" : "differs from";
  const bool lacksPartner = difference.kind == CallDifference::Kind::EntryPoint && call.nativePlace.file.empty();
  return {.kind = Discrepancy::Kind::Call,
          .owner = call.owner,
          .memberNames = {call.member, call.nativeName},
          .platform = call.platform,
          .key = keyOf(call, difference),
          .finding = {.code = codeOf(call, difference),
                      .severity = difference.severity,
                      .message = lacksPartner
                                     ? fmt::format("{}: {}", call.fullName(), difference.message)
                                     : fmt::format("{} {} {}: {}", call.fullName(), verb, theirs, difference.message),
                      .location = difference.location.file != nullptr ? difference.location : call.location,
                      .type = call.owner,
                      .fix = {difference.fix},
                      .platforms = {call.platform}},
          .call = &call,
          .callDifference = &difference};
}

Discrepancy discrepancyOfConstant(const ConstantComparison& constant) {
  return {.kind = Discrepancy::Kind::Constant,
          .owner = constant.owner,
          .memberNames = {constant.member, constant.nativeName},
          .platform = constant.platform,
          .key = keyOf(constant),
          .finding = {.code = Code::ConstantMismatch,
                      .message = fmt::format("{} does not match {}: {}", constant.fullName(),
                                             withPlace(constant.nativeName, constant.nativePlace), constant.message),
                      .location = constant.location,
                      .type = constant.owner,
                      .fix = {constant.fix},
                      .platforms = {constant.platform}},
          .constant = &constant};
}

std::vector<Discrepancy> discrepanciesOfDifferences(const CrosscheckResult& result) {
  std::vector<Discrepancy> found;
  for (const Comparison& comparison : result.comparisons) {
    if (comparison.verdict != Verdict::Mismatch) continue;
    invariant(!comparison.differences.empty(), "a mismatch has a cause");
    std::vector<std::string> keys = keysOf(comparison);
    for (std::size_t i = 0; i < keys.size(); ++i) {
      found.push_back(discrepancyOfType(comparison, comparison.differences[i], std::move(keys[i])));
    }
  }
  for (const CallComparison& call : result.functions) {
    for (const CallDifference& difference : call.differences) {
      if (!difference.isRepeated) found.push_back(discrepancyOfCall(call, difference));
    }
  }
  for (const ConstantComparison& constant : result.constants) {
    if (constant.verdict == Verdict::Mismatch) found.push_back(discrepancyOfConstant(constant));
  }
  return found;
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
            .owner = displayName(*type.type),
            .platform = type.platform,
            .key = std::string(kNotComparedKey),
            .finding = {.code = Code::NotCompared,
                        .message = fmt::format("{} {}: {}", displayName(*type.type), whyItMatters,
                                               isSkipped ? skip->second->reason : "no C type pairs with it"),
                        .location = location,
                        .type = reflectionName(*type.type),
                        .fix = {fmt::format("{}, or accept this with --waive {}", remedy, name)},
                        .platforms = {type.platform}},
            .comparison = isSkipped ? skip->second : nullptr};
  }

 private:
  const std::unordered_set<const TypeLayout*>& paired_;
  std::unordered_map<const TypeLayout*, const Comparison*> skipped_;
};

}  // namespace

std::vector<Discrepancy> findDiscrepancies(const CrosscheckResult& result, const PairedTypes& types,
                                           const Snapshot& snapshot, const CrosscheckOptions& options) {
  std::vector<Discrepancy> found = discrepanciesOfDifferences(result);
  const UncomparedTypes uncompared(result.comparisons, types);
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
