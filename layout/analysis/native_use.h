#pragma once

#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include "layout/engine/calls/passing.h"
#include "layout/workspace/snapshot.h"

namespace clrlayout {

/// One way in which a value reaches native code, traced back to the P/Invoke that it goes through.
struct NativeUse {
  using Passing = engine::Passing;

  /// The struct or class that crosses. It may have an `error`, and may be one of the framework's, such as Guid.
  const TypeLayout* type = nullptr;
  LayoutView view = LayoutView::Marshaled;
  Passing passing = Passing::ByValue;
  /// How many pointers native code follows from the parameter, or from `field`, to reach the type.
  int indirections = 0;
  const NativeImport* import = nullptr;
  /// One of the import's parameters, or its `result`.
  const NativeParameter* parameter = nullptr;
  /// If `parameter` leads to a callback, this is the parameter or result of that callback through which the type
  /// crosses. Of callbacks inside callbacks, it is the innermost's.
  const NativeParameter* inCallback = nullptr;
  /// If a struct's field holds that callback, these are the struct and the field.
  const TypeLayout* callbackHolder = nullptr;
  const FieldLayout* callbackField = nullptr;
  /// The type and field that lead to the type. They are null where the parameter names it.
  const TypeLayout* holder = nullptr;
  const FieldLayout* field = nullptr;
  /// Where `declared()` stands in its call.
  engine::CallPosition position;

  /// Gives the parameter whose type leads to the type.
  const NativeParameter& declared() const { return inCallback != nullptr ? *inCallback : *parameter; }
};

/// Says how a type crosses: "by reference as 'value' of get_status", "in Outer.Inner, through the result of get_outer".
std::string describe(const NativeUse& use);

/// Says only where: "'value' of get_status", "an argument of the callback 'visit' of walk".
std::string describeParameter(const NativeUse& use);

/// Lists what crosses into native code through the P/Invokes of one program on one platform.
class NativeUses {
 public:
  enum class Imports : std::uint8_t {
    /// Leaves out only those whose method or class names other systems that are modelled. The rules then still see
    /// code that is for none of the targets, such as a binding for iOS.
    NotForAnotherTarget,
    /// Leaves out all that `[SupportedOSPlatform]` or `[UnsupportedOSPlatform]` excludes.
    MeantForTheTarget,
  };

  explicit NativeUses(const ProgramView& program, Imports wanted = Imports::NotForAnotherTarget);

  /// The program's P/Invokes that are wanted.
  std::vector<const NativeImport*> imports;
  /// An error for each P/Invoke or callback that could not be read.
  std::vector<Diagnostic> unreadable;
  /// Every parameter and result of the imports and of their callbacks. Only here can a use be without a `type`.
  std::vector<NativeUse> parameters;
  /// The uses of structs and classes: one for each parameter that leads to one, and of those through fields the first
  /// for each type, view and passing. The imports' own parameters come before all fields.
  std::vector<NativeUse> all;

  /// Gives the uses of one type, in the order of `all`. There are none for a type that does not cross.
  std::vector<const NativeUse*> of(const TypeLayout& type) const;
  bool has(const TypeLayout& type) const { return byType_.contains(&type); }

 private:
  class Search;

  std::unordered_map<const TypeLayout*, std::vector<std::size_t>> byType_;
  /// Each callback's signature is read once. An entry is null where it is not known.
  std::unordered_map<const TypeRef*, std::unique_ptr<Signature>> signatures_;
};

}  // namespace clrlayout
