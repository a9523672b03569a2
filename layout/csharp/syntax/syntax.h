#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "layout/csharp/lexing/keywords.h"
#include "layout/csharp/lexing/preprocessor.h"
#include "layout/csharp/lexing/source_text.h"
#include "layout/model/type_decl.h"

/// What is kept of a file. Types, attributes, expressions and bodies are only spans, read again when they are needed.
namespace clrlayout::csharp {

inline constexpr std::uint32_t kNoIndex = UINT32_MAX;

struct Member {
  enum class Kind : std::uint8_t {
    /// This includes constants and fixed buffers.
    Field,
    EnumMember,
    Property,
    Indexer,
    /// An event without accessors.
    EventField,
    Event,
    /// This includes finalizers and extension blocks.
    Method,
    Operator,
    Constructor,
  };

  std::string_view name;
  std::uint32_t nameOffset = 0;
  Modifiers modifiers = 0;
  Span attributes;
  Span type;
  Span explicitInterface;
  /// The parameters without their brackets. For a fixed buffer, this is its length.
  Span parameters;
  /// A field's initializer, or else the block, accessor list or `=> expression;`.
  Span body;
  Kind kind = Kind::Field;
  bool hasAutoAccessor = false;
  bool hasWrittenAccessor = false;
  /// There is a `set` accessor. An `init` accessor does not count.
  bool hasSetter = false;
  /// A property has `= value;` after its accessors.
  bool hasInitializer = false;
  bool isRefReadOnly = false;

  bool has(Modifiers any) const { return (modifiers & any) != 0; }
};

/// Tells whether a member gives an instance field, as far as that can be told without reading bodies.
inline bool mayHoldInstanceField(const Member& member) {
  if (member.has(modifier::kStatic | modifier::kConst | modifier::kAbstract | modifier::kExtern)) return false;
  return member.kind == Member::Kind::Field || member.kind == Member::Kind::EventField || member.hasAutoAccessor;
}

struct TypeParameter {
  std::string_view name;
  /// It is constrained to `struct` or `unmanaged`, which makes `T?` a Nullable.
  bool isValueType = false;
};

/// One declaration of a type: all of it, or one part of a partial type.
struct TypeDeclaration {
  std::string_view name;
  std::uint32_t nameOffset = 0;
  TypeKind kind = TypeKind::Struct;
  bool isRecord = false;
  Modifiers modifiers = 0;
  /// These are indexes into the tree's `scopes` and `types`.
  std::uint32_t scope = 0;
  std::uint32_t enclosing = kNoIndex;
  /// The text from its first attribute to its end.
  Span span;
  Span attributes;
  std::vector<TypeParameter> typeParameters;
  /// The parameters of the primary constructor, without the brackets.
  Span parameters;
  std::vector<Span> bases;
  /// A delegate has one member, the method Invoke, which holds its result and parameters.
  std::vector<Member> members;
  /// If a syntax error makes the type untrustworthy, this is its index in the source's `errors`.
  std::uint32_t error = kNoIndex;

  bool has(Modifiers any) const { return (modifiers & any) != 0; }
};

struct UsingDirective {
  std::string_view alias;
  Span target;
  bool isStatic = false;
  bool isGlobal = false;
};

/// The file as a whole, or a namespace declaration.
struct ScopeDeclaration {
  std::uint32_t parent = kNoIndex;
  /// The parts of the dotted name.
  std::vector<std::string_view> name;
  std::vector<UsingDirective> usings;
  std::vector<std::string_view> externAliases;
};

struct SyntaxTree {
  explicit SyntaxTree(const SourceFile& file) : source(file) {}

  SourceText source;
  TestedSymbols testedSymbols;
  /// Both lists are in source order, so that each entry comes after the one that holds it.
  std::vector<ScopeDeclaration> scopes;
  std::vector<TypeDeclaration> types;
  /// `[assembly: ...]` and `[module: ...]`.
  std::vector<Span> globalAttributes;
  /// The text from the first top-level statement to the last.
  Span statements;
};

}  // namespace clrlayout::csharp
