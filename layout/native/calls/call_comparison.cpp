#include "layout/native/calls/call_comparison.h"

#include <algorithm>

#include "layout/support/enum_table.h"

namespace clrlayout::native {
namespace {

constexpr std::optional<std::string_view> wordForCallDifference(CallDifference::Kind kind) {
  using enum CallDifference::Kind;
  switch (kind) {
    case ParameterCount: return "parameter-count";
    case Width: return "width";
    case Representation: return "representation";
    case PointerDepth: return "pointer-depth";
    case Pointee: return "pointee";
    case Encoding: return "encoding";
    case Placement: return "placement";
    case Convention: return "convention";
    case Variadic: return "variadic";
    case Ownership: return "ownership";
    case Callback: return "callback";
    case EntryPoint: return "entry-point";
    case Struct: return "struct";
    case MethodOrder: return "slot";
    case Refused: return "refused";
  }
  return std::nullopt;
}

}  // namespace

void CallComparison::settleVerdict() {
  if (std::ranges::count(differences, Severity::Error, &CallDifference::severity) > 0) {
    verdict = Verdict::Mismatch;
    reason.clear();
  } else {
    verdict = reason.empty() ? Verdict::Match : Verdict::Skipped;
  }
  if (verdict != Verdict::Match) assumptions.clear();
}

std::string_view nameOf(CallDifference::Kind kind) {
  return EnumTable<CallDifference::Kind, wordForCallDifference>::rowOf(kind);
}

}  // namespace clrlayout::native
