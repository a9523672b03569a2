#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "layout/support/source.h"

namespace clrlayout {

enum class Severity : std::uint8_t { Note, Warning, Error };

std::string_view nameOf(Severity severity);

/// What kind of thing a diagnostic reports. Each has a row in rules.cpp and a section in docs/rules.md.
enum class Code : std::uint8_t {
  // CL0xxx is about reading the inputs.
  SyntaxError,
  PartialFieldOrder,
  UndefinedSymbol,
  ProjectNotEvaluated,
  GeneratedFields,

  // CL1xxx is about laying types out.
  LoadFailure,
  Unresolved,
  RuntimeDefect,

  // CL20xx are the errors of `check`.
  NotMarshalable,
  ExpectationFailed,
  ExpectationUnmatched,
  BaselineChanged,

  // CL21xx are its warnings.
  UnresolvedClasses,
  BaselineIncomplete,
  WindowsOnly,
  LayoutIgnored,
  PointerToConverted,
  UnstatedWidth,
  PointerOverlap,
  SizeTooSmall,
  RuntimeDependent,
  FieldRetyped,

  // CL22xx are its advice.
  WastedPadding,
  MisalignedField,
  LargeStruct,
  MutableStruct,
  HiddenOverlap,
  DefaultEquality,

  // CL3xxx is about C and C++ headers.
  NativeMismatch,
  NotCompared,
  StaleWaiver,
  UnpinnedWaiver,
  CallMismatch,
  CallbackMismatch,
  ComMismatch,
  ConstantMismatch,
  MissingEntryPoint,
  FragileCall,
  UndeclaredFunction,

  // CL31xx is about the C# that `export` makes from headers.
  NotExpressible,
  NotExported,
  SplitDeclaration,
  ExportUnproven,
};

/// How much a rule weighs unless the user says otherwise. Advice is a note that is off until it is asked for.
enum class RuleLevel : std::uint8_t { Advice, Warning, Error };

std::string_view nameOf(RuleLevel level);

struct Rule {
  Code code = Code::SyntaxError;
  /// Users write both of these in comments and configuration, so they never change: "CL1001" and "load-failure".
  std::string_view id;
  std::string_view name;
  RuleLevel level = RuleLevel::Error;
  /// One sentence, with which the rule's section of the manual also begins.
  std::string_view summary;

  Severity severity() const;
};

const Rule& ruleOf(Code code);

/// Lists the rules in the order of their ids.
std::span<const Rule> allRules();

/// Finds a rule by its id or name, in any case. Throws InputError, at `place`, if there is none.
const Rule& findRule(std::string_view word, SourceLocation place = {});

/// Finds a rule that the user silences or gives another severity. Throws InputError also if the rule forbids that.
Code adjustableRule(std::string_view word, SourceLocation place);

}  // namespace clrlayout
