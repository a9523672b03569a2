#pragma once

#include <optional>
#include <string>
#include <vector>

#include "layout/csharp/constants/evaluator.h"
#include "layout/csharp/syntax/fragments.h"

namespace clrlayout::csharp {

/// The attributes that bear on layout or on P/Invoke, or that call on one of the SDK's source generators.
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
  UnsupportedOSPlatform,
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
  GeneratedRegex,
  JsonSerializable,
  LoggerMessage,
};

/// Recognizes an attribute by the last part of its name alone, with or without "Attribute".
std::optional<AttributeKind> attributeNamed(std::string_view name);

/// One use of a known attribute. Its arguments are still spans, which are evaluated in `context`.
struct Attribute {
  AttributeKind kind = AttributeKind::StructLayout;
  std::string_view target;
  std::vector<AttributeArgument> arguments;
  Context context;
  SourceLocation location;

  /// Gives the first positional argument. Throws ReadFailure if there is none.
  Span firstArgument() const;
  /// Finds the value that is given as `name = value`.
  std::optional<Span> property(std::string_view name) const;
};

/// Finds the first attribute of a kind, or gives null.
const Attribute* findAttribute(const std::vector<Attribute>& attributes, AttributeKind kind);

/// Binds attributes and reads their arguments. Everything here throws ReadFailure.
class AttributeReader {
 public:
  AttributeReader(Binder& binder, Evaluator& evaluator) : binder_(binder), evaluator_(evaluator) {}

  /// Reads the attributes of the known kinds. A type of the right full name counts wherever it is declared, as it does
  /// for the compiler.
  std::vector<Attribute> read(Span sections, const Context& context);

  /// Gives the name of the first attribute that is not the framework's, or nothing.
  std::string_view firstForeign(Span sections, const Context& context);

  MarshalAs marshalAs(const Attribute& attribute);
  CharSet charSet(Span expression, const Context& context);
  /// Gives the value of a bool property, or `unstated`.
  bool flag(const Attribute& attribute, std::string_view property, bool unstated);
  /// Evaluates a string, and gives an empty one where the value cannot be worked out.
  std::string text(Span expression, const Context& context);

  /// Gives the systems that `[SupportedOSPlatform]` names, if that is among `attributes`.
  std::optional<SupportedSystems> supportedSystems(const std::vector<Attribute>& attributes);
  /// Picks out `[SupportedOSPlatform]` and `[UnsupportedOSPlatform]`.
  std::vector<PlatformAttribute> platformAttributes(const std::vector<Attribute>& attributes);
  /// Gives the CharSet of `[module: DefaultCharSet]`, or else Ansi.
  CharSet defaultCharSet();

 private:
  const TypeRef* typeOf(const AttributeSyntax& attribute, const Context& context);
  std::optional<AttributeKind> identify(const AttributeSyntax& attribute, const Context& context);

  Binder& binder_;
  Evaluator& evaluator_;
  std::optional<CharSet> defaultCharSet_;
  RecentAnswers<std::optional<AttributeKind>, 16> recentKinds_;
  RecentAnswers<std::string, 4> recentTexts_;
};

/// Adds what `[assembly: ...]` says. This is needed before any name can be bound, so it goes by spelling.
void readAssemblyAttributes(const SyntaxTree& tree, AssemblyInfo& assembly);

}  // namespace clrlayout::csharp
