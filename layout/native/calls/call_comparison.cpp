#include "layout/native/calls/call_comparison.h"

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
    case Slot: return "slot";
  }
  return std::nullopt;
}

}  // namespace

std::string_view nameOf(CallDifference::Kind kind) {
  return EnumTable<CallDifference::Kind, wordForCallDifference>::rowOf(kind);
}

}  // namespace clrlayout::native
