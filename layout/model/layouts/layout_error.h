#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "layout/support/bytes.h"
#include "layout/support/source.h"

namespace clrlayout {

struct TypeLayout;
struct TypeRef;

/// Tells why a type has no layout.
struct LayoutError {
  enum class Kind : std::uint8_t {
    /// The runtime would refuse the type.
    LoadFailure,
    /// The type may well load, but clrlayout cannot tell its layout.
    Unresolved,
  };

  /// engine/loader/errors.cpp has the kind and the words for each.
  enum class Reason : std::uint8_t {
    // The inputs do not tell enough.
    TypeNotFound,
    OpenTypeParameter,
    UnreadableDefinition,

    // The type is past one of clrlayout's own limits, or the runtime's answer cannot be predicted.
    TooManyInstantiations,
    NestedTooDeeply,
    ArgumentsNestedTooDeeply,
    TooManyReferences,
    UnsettledOnIl2Cpp,
    StaticsTakenForFields,
    LoadOrderOnMono,
    UnknownBaseSize,
    FieldLeftUnplaced,

    // The declaration is invalid.
    InvalidPack,
    InvalidSize,
    ExplicitGeneric,
    ExtendedLayoutUnsupported,
    ExtendedLayoutMisplaced,
    ExtendedLayoutEmpty,
    ExtendedLayoutContent,
    EmptyUnionOnMono,
    GenericExtendedLayoutOnMono,
    InlineArrayUnsupported,
    InlineArrayMisplaced,
    InlineArrayLength,
    InlineArrayFieldCount,
    InlineArrayLayout,
    InlineArraySize,
    EmptyInlineArrayOnMono,
    MissingFieldOffset,
    InvalidFieldOffset,
    StrayFieldOffset,
    Void,
    VoidField,
    RefFieldUnsupported,
    StackOnlyField,
    InvalidEnum,
    InvalidBase,
    AutoBase,
    BaseOfOtherLayout,

    // The type needs itself.
    ContainsItself,
    ExpandsForEver,
    StaticOfOtherInstantiation,
    LoadCycle,

    // The fields cannot be placed.
    InvalidAlignment,
    MisalignedReference,
    OverlappedReference,
    OverlappedOnNativeAot,
    BackFillDefect,

    // The type is past one of the runtime's limits.
    TooManyFields,
    OffsetTooLarge,
    TooLarge,
    TooLargeForMono,
    GenericInlineArrayTooLong,
    StackOnlyElement,
    ElementTooLarge,
    InvalidLength,
    TooLargeForProcess,
  };

  Kind kind = Kind::Unresolved;
  /// An error that has spread from another type keeps that type's reason.
  Reason reason = Reason::TypeNotFound;
  std::string message;
  /// The field that is to blame, or else the type.
  SourceLocation location;
  std::string fix;
  /// If the error has only spread to this type, this is the type whose own fault it is.
  const TypeLayout* origin = nullptr;
  /// If a name was not found, here or in `origin`, this is that name.
  const TypeRef* missing = nullptr;
  /// Where the build may only add to the type, this is the least that `TypeLayout::leadingSize` can come to.
  std::optional<Bytes> leastSize;
};

/// Gives "load-failure" or "unresolved", as JSON spells them.
inline std::string_view nameOf(LayoutError::Kind kind) {
  return kind == LayoutError::Kind::LoadFailure ? "load-failure" : "unresolved";
}

}  // namespace clrlayout
