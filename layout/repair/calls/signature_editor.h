#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "layout/csharp/edit/signature_text.h"
#include "layout/native/calls/fixes/signature_change.h"
#include "layout/repair/source/attribute_edits.h"

namespace clrlayout::repair {

/// An editor for one signature: that of a method, a delegate or a function pointer.
class SignatureEditor : public Editor {
 public:
  /// Declines where the signature is not written out at the site.
  SignatureEditor(Workbench& workbench, Change& proposal, const native::SignatureSite& site);

  /// The member or delegate that the site names, and the signature, which is that or a function pointer inside it.
  csharp::SignatureText root;
  csharp::SignatureText signature;

  const csharp::ValueText& valueIn(native::Slot slot) const;
  /// Gives the parameter's name, "the result" or "parameter 2".
  std::string nameOfValue(native::Slot slot) const;
  /// Gives "Native.count", or a delegate's name.
  std::string nameOfRoot() const;

  std::optional<csharp::AttributeSyntax> attributeOf(const csharp::ValueText& value, std::string_view name) const;
  /// Finds an attribute of the method or delegate itself.
  std::optional<csharp::AttributeSyntax> ownAttribute(std::string_view name) const;
  void addOwnAttribute(std::string_view attribute);
  void removeAttributes(const csharp::ValueText& value, std::span<const std::string_view> names);

  /// Sets an argument to a member of one of the framework's enums, and keeps the way in which that is qualified.
  void setEnumArgument(const csharp::AttributeSyntax& attribute, std::string_view property, std::string_view type,
                       std::string_view member);

  /// Spells the core of a new type. It declines one that is less accessible than the declaration.
  std::string spellCore(const native::NewType& type);
  /// Spells a new parameter with its name.
  std::string spellParameter(const native::NewParameter& parameter);
};

/// Gives the type in the form that a file's frameworks and language have, where it has another.
native::NewType inDialect(native::NewType type, const Dialect& dialect);

/// Puts `@` before a keyword.
std::string asIdentifier(std::string_view name);

}  // namespace clrlayout::repair
