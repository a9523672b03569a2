#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "layout/csharp/lexing/lexer.h"
#include "layout/model/calling_convention.h"

namespace clrlayout::csharp {

struct TypeSyntax;

struct NameSegment {
  std::string_view name;
  std::vector<TypeSyntax> arguments;
};

/// A type as it is written. Trees keep only its span, and this is made when the type is bound.
struct TypeSyntax {
  enum class Kind : std::uint8_t { Keyword, Name, Tuple, FunctionPointer, Pointer, Nullable, Array };

  Kind kind = Kind::Name;
  CallingConvention convention;
  /// For a parameter or the result of a function pointer, the keyword before it.
  RefKind refKind = RefKind::None;
  int rank = 0;
  Span span;
  std::string_view keyword;
  /// For an item of a tuple, the name after it.
  std::string_view elementName;
  /// What stands before `::`.
  std::string_view alias;
  std::vector<NameSegment> segments;
  /// A tuple's items, a function pointer's parameters and then its result, or the type before `*`, `?` or `[]`.
  std::vector<TypeSyntax> elements;
};

enum class TypeDialect : std::uint8_t {
  Source,
  /// `+` may stand for a dot, as in reflection's names.
  Reflection,
};

/// Passes a type, and builds it if `type` is not null. If there is none, returns false and stops at the fault.
bool tryParseType(Lexer& lexer, TypeSyntax* type, TypeDialect dialect = TypeDialect::Source);

/// Passes `<A, B>` if that is what follows. Otherwise returns false and stays where it is.
bool tryParseTypeArguments(Lexer& lexer, std::vector<TypeSyntax>* arguments);

/// Passes any `ref`, `in`, `out` and `readonly`.
RefKind parseRefKind(Lexer& lexer);

/// These throw ReadFailure.
Span skipType(Lexer& lexer);
TypeSyntax parseType(Lexer& lexer, TypeDialect dialect = TypeDialect::Source);

}  // namespace clrlayout::csharp
