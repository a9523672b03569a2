#include "layout/csharp/bind/attributes.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "layout/model/supported_systems.h"
#include "layout/platform/var_enum.h"
#include "layout/support/enum_table.h"
#include "layout/support/text.h"

namespace clrlayout::csharp {
namespace {

struct KnownAttribute {
  std::string_view nameSpace;
  std::string_view name;
};

constexpr std::string_view kInterop = "System.Runtime.InteropServices";
constexpr std::string_view kCompilerServices = "System.Runtime.CompilerServices";
constexpr std::string_view kMarshalling = "System.Runtime.InteropServices.Marshalling";

constexpr std::optional<KnownAttribute> describeAttribute(AttributeKind kind) {
  using enum AttributeKind;
  using Known = KnownAttribute;
  switch (kind) {
    case StructLayout: return Known{kInterop, "StructLayout"};
    case ExtendedLayout: return Known{kInterop, "ExtendedLayout"};
    case InlineArray: return Known{kCompilerServices, "InlineArray"};
    case FieldOffset: return Known{kInterop, "FieldOffset"};
    case MarshalAs: return Known{kInterop, "MarshalAs"};
    case DefaultCharSet: return Known{kInterop, "DefaultCharSet"};
    case DisableRuntimeMarshalling: return Known{kCompilerServices, "DisableRuntimeMarshalling"};
    case InternalsVisibleTo: return Known{kCompilerServices, "InternalsVisibleTo"};
    case SupportedOSPlatform: return Known{"System.Runtime.Versioning", "SupportedOSPlatform"};
    case UnsupportedOSPlatform: return Known{"System.Runtime.Versioning", "UnsupportedOSPlatform"};
    case DllImport: return Known{kInterop, "DllImport"};
    case LibraryImport: return Known{kInterop, "LibraryImport"};
    case MarshalUsing: return Known{kMarshalling, "MarshalUsing"};
    case NativeMarshalling: return Known{kMarshalling, "NativeMarshalling"};
    case In: return Known{kInterop, "In"};
    case Out: return Known{kInterop, "Out"};
    case UnmanagedFunctionPointer: return Known{kInterop, "UnmanagedFunctionPointer"};
    case UnmanagedCallConv: return Known{kInterop, "UnmanagedCallConv"};
    case PreserveSig: return Known{kInterop, "PreserveSig"};
    case MethodImpl: return Known{kCompilerServices, "MethodImpl"};
    case ComImport: return Known{kInterop, "ComImport"};
    case InterfaceType: return Known{kInterop, "InterfaceType"};
    case GeneratedComInterface: return Known{kMarshalling, "GeneratedComInterface"};
    case GeneratedRegex: return Known{"System.Text.RegularExpressions", "GeneratedRegex"};
    case JsonSerializable: return Known{"System.Text.Json.Serialization", "JsonSerializable"};
    case LoggerMessage: return Known{"Microsoft.Extensions.Logging", "LoggerMessage"};
  }
  return std::nullopt;
}

using KnownAttributes = EnumTable<AttributeKind, describeAttribute>;

constexpr auto kMarshalAsProperties = std::to_array<std::string_view>(
    {"ArraySubType", "IidParameterIndex", "MarshalCookie", "MarshalType", "MarshalTypeRef", "SafeArraySubType",
     "SafeArrayUserDefinedSubType", "SizeConst", "SizeParamIndex"});

/// Reads the argument of InternalsVisibleTo. No name can be bound this early, so only literals count. What follows the
/// comma, which is often a constant for the public key, is not needed.
void readFriend(Lexer lexer, AssemblyInfo& assembly) {
  if (lexer.accept("assemblyName")) lexer.accept(':');
  std::string name;
  while (name.find(',') == std::string::npos) {
    if (lexer.token.kind != TokenKind::String) return;
    for (const std::string_view piece : split(lexer.take().text, "$@\"")) name += piece;
    if (!lexer.accept('+')) break;
  }
  assembly.internalsVisibleTo.push_back(std::move(name));
}

void readAssemblyAttribute(const SourceText& source, const AttributeSyntax& attribute, AssemblyInfo& assembly) {
  if (attribute.target != "assembly") return;
  const auto kind = attributeNamed(attribute.simpleName);
  if (kind == AttributeKind::DisableRuntimeMarshalling) assembly.disablesRuntimeMarshalling = true;
  if (kind == AttributeKind::InternalsVisibleTo) readFriend(Lexer(source, attribute.arguments), assembly);
  const Token argument = Lexer(source, attribute.arguments).token;
  const bool isSupported = kind == AttributeKind::SupportedOSPlatform;
  if ((isSupported || kind == AttributeKind::UnsupportedOSPlatform) && argument.kind == TokenKind::String) {
    for (const std::string_view platform : split(argument.text, "@\"")) {
      if (isSupported) addSupportedSystem(platform, assembly.supportedSystems);
      assembly.platformAttributes.push_back({std::string(platform), isSupported});
    }
  }
}

/// Global attributes are read for the whole program, where no type could take the blame for a failure. A malformed
/// section therefore counts as empty.
std::vector<AttributeSyntax> parseGlobalAttributes(const SourceText& source, Span section) {
  try {
    return parseAttributes(source, section);
  } catch (const ReadFailure&) {
    return {};
  }
}

}  // namespace

std::optional<AttributeKind> attributeNamed(std::string_view name) {
  if (name.ends_with(kAttributeSuffix)) name.remove_suffix(kAttributeSuffix.size());
  for (const AttributeKind kind : KnownAttributes::kKeys) {
    if (KnownAttributes::rowOf(kind).name == name) return kind;
  }
  return std::nullopt;
}

const Attribute* findAttribute(const std::vector<Attribute>& attributes, AttributeKind kind) {
  const auto found = std::ranges::find(attributes, kind, &Attribute::kind);
  return found != attributes.end() ? &*found : nullptr;
}

Span Attribute::firstArgument() const {
  if (arguments.empty() || !arguments.front().property.empty()) {
    throw ReadFailure{"this attribute needs an argument", location};
  }
  return arguments.front().value;
}

std::optional<Span> Attribute::property(std::string_view name) const {
  const auto found = std::ranges::find(arguments, name, &AttributeArgument::property);
  return found != arguments.end() ? std::optional(found->value) : std::nullopt;
}

/// `[StructLayout]` means StructLayoutAttribute, or else a type called StructLayout, and an alias can give either
/// another name. Binding is slow, so an attribute is bound only if its spelling is a known one or that of an alias.
const TypeRef* AttributeReader::typeOf(const AttributeSyntax& attribute, const Context& context) {
  const std::string_view written = attribute.simpleName;
  const TypeRef* type = nullptr;
  if (!written.ends_with(kAttributeSuffix)) {
    Lexer lexer(context.source(), attribute.name);
    TypeSyntax longName = parseType(lexer);
    longName.segments.back().name = context.source().keep(std::string(written).append(kAttributeSuffix));
    type = binder_.bindType(longName, context);
  }
  return type != nullptr && type->decl != nullptr ? type : binder_.bindType(attribute.name, context);
}

std::string_view AttributeReader::firstForeign(Span sections, const Context& context) {
  if (sections.empty()) return {};
  for (const AttributeSyntax& attribute : parseAttributes(context.source(), sections)) {
    // ClangSharp's attributes only record what the header said.
    const bool isRecord = attribute.simpleName == "NativeTypeName" || attribute.simpleName == "NativeInheritance";
    if (isRecord || attributeNamed(attribute.simpleName)) continue;
    const TypeDecl* decl = typeOf(attribute, context)->decl;
    if (decl == nullptr || !decl->assembly->isFramework) return attribute.simpleName;
  }
  return {};
}

std::optional<AttributeKind> AttributeReader::identify(const AttributeSyntax& attribute, const Context& context) {
  const std::string_view written = attribute.simpleName;
  const auto bySpelling = attributeNamed(written);
  if (!bySpelling && !binder_.mayBeAlias(written)) return std::nullopt;

  const TypeRef* type = typeOf(attribute, context);
  // A name that binds to nothing still counts, since the runtime that is asked about may be older than the attribute.
  if (type->decl == nullptr) return attributeNamed(std::string_view(type->name).substr(type->name.rfind('.') + 1));
  if (!type->decl->name.ends_with(kAttributeSuffix)) return bySpelling;
  const auto kind = attributeNamed(type->decl->name);
  const bool isKnown =
      kind && type->decl->enclosing == nullptr && type->decl->nameSpace == KnownAttributes::rowOf(*kind).nameSpace;
  return isKnown ? kind : std::nullopt;
}

std::vector<Attribute> AttributeReader::read(Span sections, const Context& context) {
  std::vector<Attribute> attributes;
  if (sections.empty()) return attributes;
  const SourceText& source = context.source();
  for (const AttributeSyntax& syntax : parseAttributes(source, sections)) {
    if (const auto kind = recentKinds_.get(syntax.name, context, [&] { return identify(syntax, context); })) {
      attributes.push_back(
          {*kind, syntax.target, parseArguments(source, syntax.arguments), context, source.locate(syntax.name.begin)});
    }
  }
  return attributes;
}

MarshalAs AttributeReader::marshalAs(const Attribute& attribute) {
  const auto unmanagedType = [&](Span expression) {
    const std::int64_t value = evaluator_.evaluateInt(expression, attribute.context);
    if (value < 0 || value > UINT8_MAX) {
      throw ReadFailure{fmt::format("{} is not an UnmanagedType", value), attribute.location};
    }
    return static_cast<UnmanagedType>(value);
  };
  MarshalAs result{.type = unmanagedType(attribute.firstArgument())};
  for (const AttributeArgument& argument : std::span(attribute.arguments).subspan(1)) {
    if (std::ranges::count(kMarshalAsProperties, argument.property) > 0) continue;
    throw ReadFailure{argument.property.empty()
                          ? "after the UnmanagedType, MarshalAs takes only named arguments, such as SizeConst = 8"
                          : fmt::format("MarshalAs has no argument '{}'{}", argument.property,
                                        suggestion(argument.property, kMarshalAsProperties)),
                      attribute.context.source().locate(argument.value.begin)};
  }
  if (const auto size = attribute.property("SizeConst"))
    result.sizeConst = evaluator_.evaluateInt(*size, attribute.context);
  if (const auto subtype = attribute.property("ArraySubType")) result.arraySubType = unmanagedType(*subtype);
  // No layout depends on the last two arguments, so the rest of the attribute still counts if they are not known.
  const auto numberIfKnown = [&](Span expression) -> std::optional<std::uint16_t> {
    try {
      return static_cast<std::uint16_t>(evaluator_.evaluateInt(expression, attribute.context));
    } catch (const ReadFailure&) {
      return std::nullopt;
    }
  };
  if (const auto index = attribute.property("SizeParamIndex")) result.sizeParamIndex = numberIfKnown(*index);
  // The compiler emits this for a SAFEARRAY only.
  if (const auto elements = attribute.property("SafeArraySubType");
      elements && result.type == UnmanagedType::SafeArray) {
    result.safeArraySubType = numberIfKnown(*elements).value_or(kUnknownVarEnum);
  }
  return result;
}

CharSet AttributeReader::charSet(Span expression, const Context& context) {
  // None, Ansi, Unicode and Auto are 1 to 4.
  constexpr std::array kCharSets{CharSet::Ansi, CharSet::Ansi, CharSet::Unicode, CharSet::Auto};
  const std::int64_t value = evaluator_.evaluateInt(expression, context);
  if (value >= 1 && value <= std::ssize(kCharSets)) return kCharSets.at(static_cast<std::size_t>(value - 1));
  throw ReadFailure{fmt::format("{} is not a CharSet", value), context.source().locate(expression.begin)};
}

bool AttributeReader::flag(const Attribute& attribute, std::string_view property, bool unstated) {
  const std::optional<Span> value = attribute.property(property);
  return value ? evaluator_.evaluate(*value, attribute.context).bits != 0 : unstated;
}

std::string AttributeReader::text(Span expression, const Context& context) {
  return recentTexts_.get(expression, context, [&]() -> std::string {
    try {
      return evaluator_.evaluate(expression, context).text;
    } catch (const ReadFailure&) {
      return {};
    }
  });
}

std::optional<SupportedSystems> AttributeReader::supportedSystems(const std::vector<Attribute>& attributes) {
  std::optional<SupportedSystems> systems;
  for (const Attribute& attribute : attributes) {
    if (attribute.kind != AttributeKind::SupportedOSPlatform) continue;
    if (!systems) systems.emplace();
    addSupportedSystem(text(attribute.firstArgument(), attribute.context), *systems);
  }
  return systems;
}

std::vector<PlatformAttribute> AttributeReader::platformAttributes(const std::vector<Attribute>& attributes) {
  std::vector<PlatformAttribute> found;
  for (const Attribute& attribute : attributes) {
    const bool isSupported = attribute.kind == AttributeKind::SupportedOSPlatform;
    if (!isSupported && attribute.kind != AttributeKind::UnsupportedOSPlatform) continue;
    found.push_back({text(attribute.firstArgument(), attribute.context), isSupported});
  }
  return found;
}

CharSet AttributeReader::defaultCharSet() {
  if (defaultCharSet_) return *defaultCharSet_;
  CharSet found = CharSet::Ansi;
  for (const Scope* file : binder_.declarations().files) {
    for (const Span section : file->tree->globalAttributes) {
      if (!Lexer(file->tree->source, section).peek().is("module")) continue;
      for (const Attribute& attribute : read(section, {file})) {
        if (attribute.kind == AttributeKind::DefaultCharSet) found = charSet(attribute.firstArgument(), {file});
      }
    }
  }
  return defaultCharSet_.emplace(found);
}

void readAssemblyAttributes(const SyntaxTree& tree, AssemblyInfo& assembly) {
  for (const Span section : tree.globalAttributes) {
    for (const AttributeSyntax& attribute : parseGlobalAttributes(tree.source, section)) {
      readAssemblyAttribute(tree.source, attribute, assembly);
    }
  }
}

}  // namespace clrlayout::csharp
