#pragma once

#include <vector>

#include "layout/repair/fields/field_site.h"

namespace clrlayout::repair {

/// A mention of a field's name that means, or may mean, that field.
struct FieldUse {
  const Mention* mention = nullptr;
  /// The declarations in sight show that it does. Expressions are not bound, so often they do not.
  bool isCertain = false;
};

/// Finds the uses of a field in the inputs, each once. Its own declaration is not among them.
std::vector<FieldUse> findFieldUses(const FieldSite& site);

/// Adds a place to the change's `affectedUses`.
void markAffected(Change& change, SourceLocation place);

/// Marks the code that is not read and may use the field, which is what `#if` turns off on every platform.
/// `isConverted` says that some uses have got casts for a new type.
void markUnreadUses(const FieldSite& site, bool isConverted);

/// Marks the code that may pass or take a record's parameters by position.
void markPositionalUses(const FieldSite& site);

/// Marks all that may use a field which is to go, and tells callers of it.
void noteRemovalOf(const FieldSite& site);

/// Gives the distance from a mention to the bracket that pairs with the one at `distance`, or nothing.
std::optional<std::ptrdiff_t> partnerOfBracket(const Mention& mention, std::ptrdiff_t distance);

/// Gives the distance to the opening bracket around the token at `distance`, or to an End token.
std::ptrdiff_t bracketAround(const Mention& mention, std::ptrdiff_t distance);

/// Tells whether the identifier at `distance` names a parameter or a local variable of the member that it is in.
bool isLocalName(const Mention& mention, std::ptrdiff_t distance);

}  // namespace clrlayout::repair
