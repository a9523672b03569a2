#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "layout/support/source.h"

/// The values of MSBuild's expressions, each with what is uncertain about it.
namespace clrlayout::project {

/// Something in a project that could not be evaluated, such as a call of an unknown property function.
struct UnevaluatedExpression {
  std::string what;
  SourceLocation location;
  /// Says how else than by building the project the user can settle it, if there is a way.
  std::string remedy;
};

/// This travels with every value that rests on such an expression, and is null for a value that is certain. Most
/// projects have a few, in version stamps and the like, so one matters only when it reaches a type.
using Unevaluated = std::shared_ptr<const UnevaluatedExpression>;

/// Stands in a value's text for a piece of which nothing is known. No name of a file or symbol has it.
inline constexpr char kUnknownPiece = '\x01';

/// The value of a property or an expression, in MSBuild's escaped form.
///
/// The text of an uncertain value is what is most likely. Read as a list, it also says how far the doubt reaches:
///
///     <D>A</D>                                     A
///     <D Condition="$(Unknown)">$(D);B</D>         A, and perhaps B
///     <D>$(D);C</D>                                A and C, and perhaps B
///     <D>$(D);$(Unknown)</D>                       A and C, and perhaps anything
struct PropertyValue {
  std::string text;
  Unevaluated unevaluated;
  /// The entries that the list may have or lack, whether or not `text` has them.
  std::map<std::string, Unevaluated, std::less<>> doubtfulEntries;
  /// This is set if the list may have entries that are not known at all.
  Unevaluated unknownEntries;

  /// Takes on the doubts of a value that has become a part of this list.
  void addDoubtsOf(const PropertyValue& part);
  /// Marks every entry as doubtful, and allows for any other.
  void distrust(const Unevaluated& cause);
};

/// Gives a value of which nothing is known.
PropertyValue unknownValue(const Unevaluated& cause);

/// Gives a value that is `likely` or `other`, where `cause` decides which.
PropertyValue eitherOf(PropertyValue likely, const PropertyValue& other, const Unevaluated& cause);

/// The result of a Condition. If it rests on something `unevaluated`, then `holds` is only what is most likely.
struct ConditionResult {
  bool holds = true;
  Unevaluated unevaluated;

  bool isKnownFalse() const { return !holds && !unevaluated; }
};

/// Combines two results as `And` does: one that is known to be false decides, even if the other is unknown.
ConditionResult operator&(const ConditionResult& a, const ConditionResult& b);
ConditionResult operator!(const ConditionResult& result);

/// Turns each %XX into its character.
std::string unescape(std::string_view text);

/// Escapes the characters that would otherwise split a text or be taken for an escape.
std::string escape(std::string_view text);

/// Gives the index after the quoted text or the parentheses that start at `open`, or npos if they never end.
std::size_t skipGroup(std::string_view text, std::size_t open);

/// Splits a list at the semicolons outside `@(...)`, trims the entries, and leaves out the empty ones.
std::vector<std::string_view> splitList(std::string_view text);

/// Splits a list such as "(a, 'b')" into its arguments, without their quotes.
std::vector<std::string_view> splitArguments(std::string_view list);

}  // namespace clrlayout::project
