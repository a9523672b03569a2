#pragma once

#include <optional>
#include <vector>

#include "layout/csharp/lexing/source_text.h"
#include "layout/model/type_decl.h"

namespace clrlayout::csharp {

/// The text of one declaration that makes instance fields: a field, an auto-property or an event.
struct FieldExtent {
  struct Declarator {
    /// Null for one that `#if` turns off.
    const FieldDecl* field = nullptr;
    /// From its name to the comma or semicolon.
    Span span;
    /// It has an initializer that is more than literals.
    bool runsCode = false;
  };

  /// From its first attribute to its end.
  Span code;
  /// The same, with the comments just above it and those after it on its line.
  Span whole;
  bool hasDocComment = false;
  bool endsInLineComment = false;
  /// A directive stands between it and its documentation comment.
  bool isCutByDirective = false;
  bool isPublic = false;
  std::vector<Declarator> declarators;
};

struct TypeExtents {
  bool isRecord = false;
  /// Some field comes from a parameter of the primary constructor.
  bool isPositional = false;
  /// In source order, with those of every branch of `#if`.
  std::vector<FieldExtent> declarations;
};

/// Finds the part of the type that declares its first field. Absent where that is not C# that can be read.
std::optional<TypeExtents> findFieldExtents(const TypeDecl& decl, const TypeDefinition& definition);

}  // namespace clrlayout::csharp
