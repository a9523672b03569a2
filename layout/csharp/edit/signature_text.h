#pragma once

#include <optional>
#include <vector>

#include "layout/csharp/syntax/fragments.h"

/// The way from a declaration back to the text of its parts.
namespace clrlayout::csharp {

/// The text of a parameter or a result.
///
///     [In] this ref Point* p = null
///     '--'          '----'     '--'    attributes, type and defaultValue
///               '--'                   keywords, which leave out `this`
struct ValueText {
  Span whole;
  /// For a result, these are all the attributes of the method, of which those with `return:` are its own.
  Span attributes;
  Span keywords;
  Span type;
  Span defaultValue;
  std::string_view name;
  RefKind refKind = RefKind::None;
  bool isResult = false;
  bool isThis = false;
  bool isParams = false;
};

/// The text of a method, a delegate or a function pointer. A field or a property has only a result, which is its type.
struct SignatureText {
  const SourceText* source = nullptr;
  /// The type whose member it is, or the delegate itself. It is null outside types.
  const TypeDeclaration* type = nullptr;
  /// This is absent for a function pointer.
  std::optional<Member> member;
  /// A member's text from its first attribute to its end, and where its modifiers begin.
  Span code;
  std::uint32_t afterAttributes = 0;
  /// The end of the code before the member. Comments lie between the two.
  std::uint32_t previousEnd = 0;
  /// What stands between a function pointer's `*` and `<`.
  Span convention;
  ValueText result;
  std::vector<ValueText> parameters;

  bool isDelegate() const { return member && type != nullptr && type->kind == TypeKind::Delegate; }
};

/// Reads the member, local function or delegate whose name is at `offset`. These functions throw ReadFailure.
std::optional<SignatureText> findSignatureText(const SyntaxTree& tree, std::uint32_t offset);

/// Reads the function pointer that a type is or leads to. There is none where the type is the name of an alias.
std::optional<SignatureText> functionPointerIn(const SourceText& source, Span type);

/// Gives what lies inside so many of a type's pointers, arrays and spans, or inside all of them. For `int*[]`, that is
/// `int*` inside one, and `int` inside all.
Span partOfType(const SourceText& source, Span type, int layers = INT32_MAX);

}  // namespace clrlayout::csharp
