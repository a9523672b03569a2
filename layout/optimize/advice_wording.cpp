#include <optional>

#include "layout/optimize/plan.h"
#include "layout/support/enum_table.h"
#include "layout/support/invariant.h"

namespace clrlayout::optimize {
namespace {

constexpr std::optional<std::string_view> verdictNameOf(Advice::Verdict verdict) {
  switch (verdict) {
    case Advice::Verdict::Reordered: return "reordered";
    case Advice::Verdict::LeftAlone: return "left-alone";
    case Advice::Verdict::Follows: return "follows";
    case Advice::Verdict::Unchanged: return "unchanged";
  }
  return std::nullopt;
}

constexpr std::optional<std::string_view> noGainWordingOf(NoGain reason) {
  switch (reason) {
    case NoGain::NotLaidOut: return "it cannot be laid out on every platform";
    case NoGain::TooFewFields: return "it has no two fields to exchange";
    case NoGain::RuntimeReorders: return "the runtime already reorders its fields";
    case NoGain::NoPadding: return "it has no padding";
    case NoGain::StatedLayout: return "it states its layout";
    case NoGain::FieldsDifferByPlatform: return "#if gives it different fields on different platforms";
    case NoGain::AlreadySmallest: return "its order is already the smallest";
    case NoGain::OnlyOn32BitTargets:
      return "another order is smaller only on 32-bit targets, and none is named (--target names them)";
    case NoGain::NestsTooDeeply: return "it nests too deeply for one run; run again";
  }
  return std::nullopt;
}

}  // namespace

std::string_view nameOf(Advice::Verdict verdict) {
  return EnumTable<Advice::Verdict, verdictNameOf>::rowOf(verdict);
}

std::string describeNoGain(const Advice& advice) {
  invariant(advice.noGain.has_value(), "a type that is unchanged has a reason");
  std::string text(EnumTable<NoGain, noGainWordingOf>::rowOf(*advice.noGain));
  const std::optional<Cause>& cause = advice.entry->layouts.front()->reordered;
  if (advice.noGain == NoGain::RuntimeReorders && cause) text += ", since " + toString(*cause);
  return text;
}

}  // namespace clrlayout::optimize
