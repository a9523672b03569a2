#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace clrlayout::optimize {

/// Why a type is left as it is, although another order is smaller.
struct Obstacle {
  enum class Reason : std::uint8_t {
    // Something may depend on where the fields lie. `--force` overrides these.
    PassedToNativeCode,
    NearNativeCode,
    NearRawBytes,
    NearSerializer,
    StatedLayout,
    Attribute,
    UsedByAttributedMember,
    BaseType,
    Configured,
    InBaseline,
    Public,
    UnreadableFile,
    SyntaxError,
    NamedInUnparsedText,

    // Something may depend on the order of the declarations, but not on the layout. `--force` overrides these too.
    Record,
    PublicProperties,

    // The source cannot be rewritten.
    NotSource,
    Generated,
    Generic,
    Positional,
    Initializers,
    OtherDeclaration,
    UnreadableBody,
    DirectiveAmongFields,
    DirectiveUnderComment,
    SeveralParts,
    PartialMember,
    CommentInDeclaration,
    Overlap,
    Harmful,
  };

  Reason reason = Reason::NotSource;
  /// What was found, where the reason needs it: a word of the source such as "MemoryMarshal", or a type's name.
  std::string what;
  /// Where it was found, as `file:line:column`.
  std::string where;
  /// Where the reason applies to a type that holds this one, that type's name.
  std::string holder;

  /// Tells whether any change of the layout is ruled out, such as `LayoutKind.Auto` or a narrower enum.
  bool concernsLayout() const;
};

/// Gives the stable name for scripts, such as "native" or "raw-bytes". Several reasons may share one.
std::string_view kindOf(const Obstacle& obstacle);

/// Gives a clause such as "it is part of Header, which states its StructLayout".
std::string describe(const Obstacle& obstacle);

}  // namespace clrlayout::optimize
