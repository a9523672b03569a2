#pragma once

#include <optional>
#include <vector>

#include "layout/csharp/lexing/source_text.h"
#include "layout/model/type_decl.h"

namespace clrlayout::csharp {

/// The text of one declaration that makes instance fields: a field, an auto-property or an event.
///
///     // About both.                    `whole` begins here
///     [Tag] public int a = 1, b;  // x  `code` runs from `[` to `;`, and `whole` to the end of the line
///                      '---'  '         the spans of the two declarators
struct FieldExtent {
  struct Declarator {
    /// This is null for a declarator that `#if` turns off.
    const FieldDecl* field = nullptr;
    Span span;
    /// Its initializer may call a method, a constructor or a conversion, so it matters when it runs.
    bool runsCode = false;
  };

  Span code;
  Span whole;
  bool hasDocComment = false;
  bool endsInLineComment = false;
  /// A directive stands between it and its documentation comment.
  bool isCutByDirective = false;
  std::vector<Declarator> declarators;
};

struct TypeExtents {
  /// Some field comes from a parameter of the primary constructor. No declarations are listed then.
  bool isPositional = false;
  /// These are in source order, and include those of every branch of `#if`.
  std::vector<FieldExtent> declarations;
};

/// Reads the part of the type that declares its first field. Gives nothing where that part is not C#, or is malformed
/// when every branch of `#if` is read at once.
std::optional<TypeExtents> findFieldExtents(const TypeDecl& decl, const TypeDefinition& definition);

}  // namespace clrlayout::csharp
