#include "layout/check/baseline_unpinned.h"

#include <fmt/core.h>

#include <algorithm>

#include "layout/baseline/safe_arrays.h"

namespace clrlayout::check {
namespace {

struct UnknownValue {
  /// The member of an enum, or the field that is a SAFEARRAY.
  std::string_view name;
  SourceLocation location;
};

std::vector<UnknownValue> unknownValuesIn(const baseline::TypeOnPlatform& type) {
  std::vector<UnknownValue> unknown;
  if (type.values) {
    for (const baseline::EnumMember& member : type.values->members) {
      if (member.value.empty()) unknown.push_back({member.name, member.location});
    }
  } else if (type.marshaled) {
    for (const baseline::RecordedField& field : type.marshaled->fields) {
      if (field.facts.safeArraySubType == baseline::kUnknownSubType) unknown.push_back({field.name, field.location});
    }
  }
  return unknown;
}

/// A file of version 1 pins no values at all, and a note says so.
bool pinsValues(const baseline::Baseline& stored) {
  return std::ranges::any_of(stored.types, [](const baseline::RecordedType& type) {
    return std::ranges::any_of(type.variants,
                               [](const baseline::Variant& each) { return each.hasFacts && !each.error; });
  });
}

Diagnostic warningOn(const baseline::RecordedType& type, const std::vector<UnknownValue>& values, bool isKnownNow) {
  const std::string others = values.size() > 1 ? fmt::format(" and {} more", values.size() - 1) : "";
  return {.code = Code::BaselineIncomplete,
          .severity = Severity::Warning,
          .message = fmt::format("the baseline does not pin the {} of {}.{}{}, which {} be evaluated",
                                 type.shape == Shape::Enum ? "value" : "SafeArraySubType", type.name,
                                 values.front().name, others, isKnownNow ? "formerly could not" : "cannot"),
          .location = values.front().location.hasLine() ? values.front().location : type.location,
          .type = type.name,
          .fix = {isKnownNow ? "run 'clrlayout check --update-baseline' and commit the file"
                             : "add what declares the missing constant to the inputs or references, and update the "
                               "baseline"}};
}

std::optional<Diagnostic> findUnpinnedOn(const baseline::RecordedType& type, Platform platform,
                                         const baseline::Baseline* stored) {
  if (const auto unknown = unknownValuesIn(*type.on(platform)); !unknown.empty())
    return warningOn(type, unknown, false);
  if (stored == nullptr) return std::nullopt;
  for (const baseline::RecordedType& old : stored->named(type.name)) {
    const baseline::Variant* before = old.on(platform);
    if (before == nullptr || old.program != type.program) continue;
    if (const auto unknown = unknownValuesIn(*before); !unknown.empty()) return warningOn(type, unknown, true);
  }
  return std::nullopt;
}

}  // namespace

std::vector<Diagnostic> findUnpinnedValues(const baseline::Baseline& current, const baseline::Baseline* stored,
                                           SourceLocation file) {
  std::vector<Diagnostic> findings;
  if (stored != nullptr && !pinsValues(*stored)) return findings;
  for (const baseline::RecordedType& type : current.types) {
    for (const Platform platform : type.platforms()) {
      std::optional<Diagnostic> finding = findUnpinnedOn(type, platform, stored);
      if (!finding) continue;
      finding->platforms = {platform};
      if (finding->location.file == nullptr) finding->location = file;
      findings.push_back(std::move(*finding));
    }
  }
  return findings;
}

}  // namespace clrlayout::check
