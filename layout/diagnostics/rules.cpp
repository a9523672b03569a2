#include "layout/diagnostics/rules.h"

#include <fmt/core.h>

#include <optional>
#include <vector>

#include "layout/support/enum_table.h"
#include "layout/support/input_error.h"
#include "layout/support/text.h"

namespace clrlayout {
namespace {

constexpr std::optional<Rule> describeRule(Code code) {
  using enum RuleLevel;
  switch (code) {
    case Code::SyntaxError: return Rule{code, "CL0002", "syntax-error", Error, "The C# cannot be read at this place."};
    case Code::PartialFieldOrder:
      return Rule{code, "CL0004", "partial-field-order", Warning,
                  "A partial type has fields in two files, so their order depends on the build."};
    case Code::UndefinedSymbol:
      return Rule{code, "CL0005", "undefined-symbol", Warning,
                  "A type's fields depend on an `#if` symbol that nothing defines."};
    case Code::ProjectNotEvaluated:
      return Rule{code, "CL0006", "project-not-evaluated", Warning,
                  "Part of a project could not be worked out without MSBuild."};
    case Code::GeneratedFields:
      return Rule{code, "CL0007", "generated-fields", Warning, "A source generator may add fields to a partial type."};
    case Code::LoadFailure:
      return Rule{code, "CL1001", "load-failure", Error, "The runtime refuses the type with a TypeLoadException."};
    case Code::Unresolved:
      return Rule{code, "CL1002", "unresolved", Error, "The layout depends on something that is not in the inputs."};
    case Code::RuntimeDefect:
      return Rule{code, "CL1003", "runtime-defect", Error,
                  "A known defect of the runtime puts one field on top of another."};
    case Code::NotMarshalable:
      return Rule{code, "CL2001", "not-marshalable", Error,
                  "A P/Invoke takes a type that cannot be marshaled, or that has Auto layout."};
    case Code::ExpectationFailed:
      return Rule{code, "CL2002", "expectation-failed", Error,
                  "A type is over its budget, or breaks another expectation in the configuration."};
    case Code::ExpectationUnmatched:
      return Rule{code, "CL2003", "expectation-unmatched", Error,
                  "An expectation, or an entry in the baseline's `types`, applies to nothing."};
    case Code::BaselineChanged:
      return Rule{code, "CL2004", "baseline-changed", Error, "A layout in the baseline has changed or gone."};
    case Code::UnresolvedClasses:
      return Rule{code, "CL2101", "unresolved-classes", Warning,
                  "Some classes depend on types that are not in the inputs, and were not checked."};
    case Code::BaselineIncomplete:
      return Rule{code, "CL2102", "baseline-incomplete", Warning,
                  "The baseline does not cover a type or a platform, so a change there would pass."};
    case Code::WindowsOnly:
      return Rule{code, "CL2103", "windows-only-marshalling", Warning,
                  "A type can be marshaled on Windows only, in code that does not say it is for Windows."};
    case Code::LayoutIgnored:
      return Rule{code, "CL2104", "layout-ignored", Warning,
                  "The Sequential layout, the Pack or the Size that a type states is ignored."};
    case Code::PointerToConverted:
      return Rule{code, "CL2105", "pointer-layout-differs", Warning,
                  "A type is passed by pointer, and its managed and marshaled layouts differ."};
    case Code::UnstatedWidth:
      return Rule{code, "CL2106", "unstated-width", Warning,
                  "A bool or char in a marshaled struct does not state its width."};
    case Code::PointerOverlap:
      return Rule{code, "CL2107", "pointer-overlap", Warning,
                  "A pointer-sized field in an Explicit layout overlaps its neighbour on 64-bit targets only."};
    case Code::SizeTooSmall:
      return Rule{code, "CL2108", "size-too-small", Warning,
                  "The Size that a type states is smaller than its fields, and so is ignored."};
    case Code::RuntimeDependent:
      return Rule{code, "CL2109", "runtime-dependent", Warning,
                  "A layout changes between the runtimes that are checked."};
    case Code::FieldRetyped:
      return Rule{code, "CL2110", "field-retyped", Warning,
                  "A field in the baseline keeps its place and size, but holds another type."};
    case Code::WastedPadding:
      return Rule{code, "CL2201", "wasted-padding", Advice,
                  "Another field order, or `LayoutKind.Auto`, would make the type smaller."};
    case Code::MisalignedField:
      return Rule{code, "CL2202", "misaligned-field", Advice, "A field is not at a multiple of its natural alignment."};
    case Code::LargeStruct: return Rule{code, "CL2203", "large-struct", Advice, "A struct takes more than 16 bytes."};
    case Code::MutableStruct:
      return Rule{code, "CL2204", "mutable-struct", Advice, "A struct has a field that is not readonly."};
    case Code::HiddenOverlap:
      return Rule{code, "CL2205", "hidden-overlap", Advice, "Fields overlap, and not all of them are public."};
    case Code::DefaultEquality:
      return Rule{code, "CL2206", "default-equality", Advice,
                  "A struct lacks `Equals`, `GetHashCode`, `IEquatable<T>`, or `==` and `!=`."};
    case Code::NativeMismatch:
      return Rule{code, "CL3001", "native-mismatch", Error,
                  "A type does not match its counterpart in the C or C++ headers."};
    case Code::NotCompared:
      return Rule{code, "CL3002", "not-compared", Error, "A type that should be compared with the headers was not."};
    case Code::StaleWaiver: return Rule{code, "CL3003", "stale-waiver", Warning, "A waiver accepts nothing."};
    case Code::UnpinnedWaiver:
      return Rule{code, "CL3004", "unpinned-waiver", Warning, "A waiver would also accept any later difference."};
    case Code::CallMismatch:
      return Rule{code, "CL3005", "call-mismatch", Error, "A P/Invoke does not match its C function."};
    case Code::CallbackMismatch:
      return Rule{code, "CL3006", "callback-mismatch", Error,
                  "A delegate or function pointer does not match the C function type."};
    case Code::ComMismatch:
      return Rule{code, "CL3007", "com-mismatch", Error,
                  "A method of a COM interface is in another slot than in C, or has another signature."};
    case Code::ConstantMismatch:
      return Rule{code, "CL3008", "constant-mismatch", Error,
                  "An enum member or a constant has another value than in the headers."};
    case Code::MissingEntryPoint:
      return Rule{code, "CL3009", "missing-entry-point", Error, "A P/Invoke names a function that no library exports."};
    case Code::FragileCall:
      return Rule{code, "CL3010", "fragile-call", Warning,
                  "A signature differs from C, and works only by the grace of the target's ABI."};
    case Code::UndeclaredFunction:
      return Rule{code, "CL3011", "undeclared-function", Warning,
                  "The headers declare other functions of a library, but not this one."};
    case Code::NotExpressible:
      return Rule{code, "CL3101", "not-expressible", Warning, "An exported type has something that C# cannot express."};
    case Code::NotExported:
      return Rule{code, "CL3102", "not-exported", Warning, "A type or a target is left out of the exported C#."};
    case Code::SplitDeclaration:
      return Rule{code, "CL3103", "split-declaration", Warning,
                  "No one C# declaration of a C type suits all the targets."};
    case Code::ExportUnproven:
      return Rule{code, "CL3104", "export-unproven", Error,
                  "The C# for a type did not pass its check, and is left out."};
  }
  return std::nullopt;
}

using RuleTable = EnumTable<Code, describeRule>;

}  // namespace

std::string_view nameOf(Severity severity) {
  if (severity == Severity::Error) return "error";
  return severity == Severity::Warning ? "warning" : "note";
}

std::string_view nameOf(RuleLevel level) {
  if (level == RuleLevel::Error) return "error";
  return level == RuleLevel::Warning ? "warning" : "advice";
}

Severity Rule::severity() const {
  if (level == RuleLevel::Error) return Severity::Error;
  return level == RuleLevel::Warning ? Severity::Warning : Severity::Note;
}

const Rule& ruleOf(Code code) {
  return RuleTable::rowOf(code);
}

std::span<const Rule> allRules() {
  return RuleTable::kRows;
}

const Rule& findRule(std::string_view word, SourceLocation place) {
  std::vector<std::string_view> names;
  for (const Rule& rule : allRules()) {
    if (equalsIgnoringCase(word, rule.id) || equalsIgnoringCase(word, rule.name)) return rule;
    names.push_back(rule.name);
  }
  throw InputError(
      fmt::format("unknown rule '{}'{}\n'clrlayout explain' lists the rules.", word, suggestion(word, names)), place);
}

Code adjustableRule(std::string_view word, SourceLocation place) {
  const Rule& rule = findRule(word, place);
  // An expectation that guards nothing would otherwise look like one that holds.
  if (rule.code == Code::ExpectationUnmatched) {
    throw InputError(fmt::format("{} is always an error; correct or remove the expectation", rule.name), place);
  }
  return rule.code;
}

}  // namespace clrlayout
