#pragma once

#include <optional>
#include <string>
#include <vector>

#include "layout/csharp/constants/evaluator.h"
#include "layout/csharp/syntax/fragments.h"

namespace clrlayout::csharp {

/// The attributes that bear on layout or on P/Invoke.
enum class AttributeKind : std::uint8_t {
  StructLayout,
  ExtendedLayout,
  InlineArray,
  FieldOffset,
  MarshalAs,
  DefaultCharSet,
  DisableRuntimeMarshalling,
  InternalsVisibleTo,
  SupportedOSPlatform,
  DllImport,
  LibraryImport,
  MarshalUsing,
  NativeMarshalling,
  In,
  Out,
  UnmanagedFunctionPointer,
  UnmanagedCallConv,
  PreserveSig,
  MethodImpl,
  ComImport,
  InterfaceType,
  GeneratedComInterface,
};

/// By the last part of its name alone, with or without "Attribute".
std::optional<AttributeKind> attributeNamed(std::string_view name);

struct Attribute {
  AttributeKind kind = AttributeKind::StructLayout;
  std::string_view target;
  std::vector<AttributeArgument> arguments;
  Context context;
  SourceLocation location;

  /// Throws ReadFailure if there is none.
  Span firstArgument() const;
  /// The value given as `name = value`.
  std::optional<Span> property(std::string_view name) const;
};

/// Finds the first attribute of a kind, or gives null.
const Attribute* findAttribute(const std::vector<Attribute>& attributes, AttributeKind kind);

/// Binds attributes and reads their arguments. Everything here throws ReadFailure.
class AttributeReader {
 public:
  AttributeReader(Binder& binder, Evaluator& evaluator) : binder_(binder), evaluator_(evaluator) {}

  /// Those of the known kinds. A type of the right full name counts wherever it is declared, as for the compiler.
  std::vector<Attribute> read(Span sections, const Context& context);

  MarshalAs marshalAs(const Attribute& attribute);
  CharSet charSet(Span expression, const Context& context);
  /// Gives the value of a bool property, or `unstated`.
  bool flag(const Attribute& attribute, std::string_view property, bool unstated);
  /// Empty where the value cannot be worked out.
  std::string text(Span expression, const Context& context);

  /// What `[SupportedOSPlatform]` names among `attributes`, if it is among them.
  std::optional<SupportedSystems> supportedSystems(const std::vector<Attribute>& attributes);
  /// From `[module: DefaultCharSet]`.
  CharSet defaultCharSet();

 private:
  std::optional<AttributeKind> identify(const AttributeSyntax& attribute, const Context& context);

  Binder& binder_;
  Evaluator& evaluator_;
  std::optional<CharSet> defaultCharSet_;
};

/// Adds what `[assembly: ...]` says. This is needed before any name can be bound, so it goes by spelling.
void readAssemblyAttributes(const SyntaxTree& tree, AssemblyInfo& assembly);

}  // namespace clrlayout::csharp
