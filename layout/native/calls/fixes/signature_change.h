#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "layout/model/layouts/type_layout.h"
#include "layout/model/signature.h"

namespace clrlayout::native {

/// A parameter by its index, or the result.
using Slot = std::size_t;
inline constexpr Slot kResultSlot = SIZE_MAX;

/// What holds a signature. It decides how a calling convention is written.
enum class SignatureOwner : std::uint8_t { Import, ComMethod, Delegate, FunctionPointer };

/// Where a signature is written: at a method or delegate, or in a function pointer inside one or inside a field.
struct SignatureSite {
  const TypeDecl* owner = nullptr;
  SourceLocation name;
  /// The declared parameters that lead from there to the function pointer. A field's type counts as its result.
  std::vector<Slot> pointers;
};

/// A C# type that a fix writes.
struct NewType {
  RefKind refKind = RefKind::None;
  /// The type is one of these two: a keyword or a number type of the framework, or a type that the binding has.
  std::string_view builtIn;
  const TypeRef* declared = nullptr;
  /// How many `*` follow it.
  int pointers = 0;
  /// If this is set, the new type takes the place of what this one's pointers and arrays lead to.
  const TypeRef* around = nullptr;
  /// This may stand in for a `builtIn` that came with .NET 6, as `nint` may for `CLong` outside Windows.
  std::string_view older;

  bool exists() const { return !builtIn.empty() || declared != nullptr; }
};

struct NewParameter {
  /// The declared parameter that stays. Otherwise this is a new one.
  std::optional<Slot> kept;
  std::string name;
  NewType type;
};

struct NewMethod {
  /// The name of the declared method that stays. Otherwise this is a new one, which preserves C's signature.
  SourceLocation kept;
  std::string name;
  NewType result;
  std::vector<NewParameter> parameters;
};

/// An edit that removes one difference of a call on all the checked targets. Both the words of the fix and the new
/// source are made from it.
struct SignatureChange {
  enum class Kind : std::uint8_t {
    None,
    /// The value in `slot` gets `type`.
    Retype,
    /// It, or each of its elements, is marked with `form`, or it loses its MarshalAs.
    MarshalAs,
    MarshalElementsAs,
    Unmark,
    /// The enum `changedType` gets `type` as its underlying type.
    EnumBase,
    /// `field` gets `type`. Where it is all that a wrapper holds, `changedType` is that wrapper.
    RetypeField,
    /// `field` is removed from its struct.
    RemoveField,
    /// The parameters become `parameters`.
    Parameters,
    Convention,
    /// The entry point becomes `name`.
    EntryPoint,
    PreserveSig,
    /// The interface's own methods become `methods`.
    Methods,
    /// The interface derives from IUnknown, and not from IDispatch.
    InterfaceType,
    /// The value in `slot` gets a copy of the delegate `changedType`, called `name`, which can then be changed alone.
    CopyDelegate,
    /// The same, but the copy has `parameters`, all of them new, in place of the delegate's own.
    NewDelegate,
  };

  Kind kind = Kind::None;
  SignatureSite site;
  SignatureOwner owner = SignatureOwner::Import;
  /// The signature as it is now, and the declared parameter in it.
  Signature signature;
  Slot slot = kResultSlot;

  NewType type;
  UnmanagedType form = UnmanagedType::U1;
  CallingConvention::Kind convention = CallingConvention::Kind::PlatformDefault;
  std::string name;
  std::vector<NewParameter> parameters;
  std::vector<NewMethod> methods;
  const TypeRef* changedType = nullptr;
  const FieldLayout* field = nullptr;

  /// Says where the edit is if that is inside a callback, as in "in Visit, for parameter depth, ".
  std::string lead;
  /// Says what the marshaler no longer does, as in ", and convert the text yourself".
  std::string_view sequel;

  const NativeParameter& value() const { return slot == kResultSlot ? signature.result : signature.parameters[slot]; }
};

/// Spells the `builtIn` or `declared` of a new type.
using TypeSpeller = std::function<std::string(const NewType&)>;

/// Does that with keywords and short names.
std::string spellPlainly(const NewType& type);

/// Spells a new type with its keyword, pointers and arrays, given the spelling of its core.
std::string spellNewType(const NewType& type, const std::string& core);

std::string_view spellRefKind(RefKind refKind);

/// These give "StdCall", as the enum CallingConvention has it, and "Stdcall", as `unmanaged[...]` has it.
std::string_view conventionMemberOf(CallingConvention::Kind convention);
std::string_view conventionModifierOf(CallingConvention::Kind convention);

/// Words a change as the fix of a finding.
std::string describeChange(const SignatureChange& change, const TypeSpeller& spell = spellPlainly);

}  // namespace clrlayout::native
