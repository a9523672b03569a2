#include "layout/engine/rules.h"

#include <algorithm>

#include "layout/engine/marshaler_traits.h"

namespace clrlayout::engine {
namespace {

// Each runtime is described by how it differs from the next one.

constexpr Rules kNet10Rules;

constexpr Rules kNet11Rules = [] {
  Rules rules = kNet10Rules;
  rules.hasExtendedLayout = true;
  rules.selfReference = SelfReference::AllStructs;
  return rules;
}();

constexpr Rules kNet9Rules = [] {
  Rules rules = kNet10Rules;
  rules.sequential = SequentialRule::BlittableOrSequentialBases;
  rules.hasBackFillDefect = false;
  rules.alignsWholeRefStructs = true;
  rules.refusesSizedInlineArrays = false;
  rules.lastOffset = rules.largestInlineArray = rules.largestAutoInlineArray = 134'217'721;
  rules.alwaysRunsCStyle = true;
  rules.loadsStaticsEarly = true;
  rules.blittableSizeIsManaged = false;
  return rules;
}();

constexpr Rules kNet8Rules = [] {
  Rules rules = kNet9Rules;
  rules.equalsRefusesInlineArrays = false;
  rules.largestInlineArray = INT32_MAX;
  rules.largestAutoInlineArray = 1 << 20;
  return rules;
}();

constexpr Rules kNet7Rules = [] {
  Rules rules = kNet8Rules;
  rules.hasInlineArrays = false;
  rules.selfReference = SelfReference::None;
  return rules;
}();

constexpr Rules kNet6Rules = [] {
  Rules rules = kNet7Rules;
  rules.hasRefFields = false;
  rules.sequential = SequentialRule::BlittableOrPlainStruct;
  rules.packsStructFields = false;
  rules.autoAlignsToEight = false;
  rules.reusesEmptyBase = false;
  rules.blittableExplicitIsNative = true;
  rules.roundsExplicitStructs = false;
  return rules;
}();

constexpr Rules kNet48Rules = [] {
  Rules rules = kNet6Rules;
  rules.largestVectorAlignment = 0;
  rules.alignsWholeRefStructs = false;
  rules.defaultPack = 8;
  rules.sizesEmptyAutoStructs = true;
  rules.hasEarlyMarshaler = true;
  rules.unwrapsWordStructs = true;
  rules.equalsChecksFields = false;
  rules.stringPadding = 4;
  return rules;
}();

constexpr Rules kMonoRules{
    .isMono = true, .largestVectorAlignment = 0, .vectorWidth = 16, .hasRefFields = false, .hasInlineArrays = false};

constexpr std::optional<Rules> rulesOfRuntime(Runtime runtime) {
  switch (runtime) {
    case Runtime::Net6: return kNet6Rules;
    case Runtime::Net7: return kNet7Rules;
    case Runtime::Net8: return kNet8Rules;
    case Runtime::Net9: return kNet9Rules;
    case Runtime::Net10: return kNet10Rules;
    case Runtime::Net11: return kNet11Rules;
    case Runtime::Net48: return kNet48Rules;
    case Runtime::Mono: return kMonoRules;
  }
  return std::nullopt;
}

struct ArchitectureRules {
  Bytes largestVectorAlignment;
  Bytes vectorWidth;
  bool alignsEightByteFields;
};

/// In the order of `Architecture`. x86 and x64 are taken to have AVX2.
constexpr std::array<ArchitectureRules, 4> kArchitectureRules{
    {{64, 32, false}, {64, 32, false}, {8, 16, true}, {16, 16, false}}};

}  // namespace

Rules rulesFor(Platform platform) {
  const TargetInfo& target = infoOf(platform.target);
  const ArchitectureRules& architecture = kArchitectureRules.at(static_cast<std::size_t>(target.architecture));
  Rules rules = EnumTable<Runtime, rulesOfRuntime>::rowOf(platform.runtime);
  rules.pointerSize = target.pointerSize;
  rules.hasCom = target.os == OperatingSystem::Windows;
  rules.autoCharSize = target.os == OperatingSystem::Windows ? 2 : 1;
  rules.alignsEightByteFields = architecture.alignsEightByteFields;
  rules.largestVectorAlignment = std::min(rules.largestVectorAlignment, architecture.largestVectorAlignment);
  rules.vectorWidth = std::min(rules.vectorWidth, architecture.vectorWidth);
  // The padding is that of a C++ struct which ends in a pointer-aligned word.
  if (target.pointerSize == 4) rules.stringPadding = 0;
  if (target.pointerSize == 8) rules.unwrapsWordStructs = false;
  // A generic struct that mentions itself crashes these runtimes on Unix x64 only.
  const bool isSystemV = target.architecture == Architecture::X64 && target.os != OperatingSystem::Windows;
  if (!isSystemV && rules.selfReference == SelfReference::NonGenericStructs) {
    rules.selfReference = SelfReference::AllStructs;
  }
  return rules;
}

}  // namespace clrlayout::engine

clrlayout::MarshalerTraits clrlayout::marshalerTraitsOf(Platform platform) {
  const engine::Rules rules = engine::rulesFor(platform);
  MarshalerTraits traits{.hasCom = rules.hasCom, .autoCharSize = rules.autoCharSize};
  traits.refusesHardwareVectors = rules.largestVectorAlignment > 0;
  if (rules.hasEarlyMarshaler) traits.generics = GenericsInCalls::None;
  if (rules.isMono) {
    traits.generics = GenericsInCalls::All;
    traits.refusesWideNumbersByValue = traits.checksMarshalAsOfStructs = traits.needsComForAutoClasses = false;
  }
  return traits;
}
