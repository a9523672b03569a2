// Edits what attributes say of a function as a whole: its convention, its entry point and PreserveSig.

#include <fmt/core.h>

#include <array>

#include "layout/repair/calls/signature_edits.h"
#include "layout/support/lists.h"

namespace clrlayout::repair {
namespace {

csharp::AttributeSyntax importAttributeOf(const SignatureEditor& editor) {
  if (const auto generated = editor.ownAttribute("LibraryImport")) return *generated;
  if (const auto plain = editor.ownAttribute("DllImport")) return *plain;
  throw Declined{"its DllImport has an alias"};
}

/// Finds the name of a convention that stands after `prefix`, such as "CallConvStdcall".
std::optional<csharp::Span> findConventionName(const Editor& editor, csharp::Span span, std::string_view prefix) {
  constexpr auto kNames = std::to_array<std::string_view>({"Cdecl", "Stdcall", "Thiscall", "Fastcall"});
  for (csharp::Lexer lexer(editor.source(), span); !lexer.token.isEnd(); lexer.advance()) {
    const std::string_view word = lexer.token.text;
    if (word.starts_with(prefix) && contains(kNames, word.substr(prefix.size()))) return lexer.token.span;
  }
  return std::nullopt;
}

void changePointerConvention(SignatureEditor& editor, std::string_view name) {
  const csharp::Span old = editor.signature.convention;
  if (const auto stated = findConventionName(editor, old, "")) return editor.replace(*stated, std::string(name));
  if (const std::size_t list = editor.source().textOf(old).find('['); list != std::string_view::npos)
    return editor.insert(old.begin + static_cast<std::uint32_t>(list) + 1, fmt::format("{}, ", name));
  editor.replace(old, name.empty() ? " unmanaged" : fmt::format(" unmanaged[{}]", name));
}

void changeCallConvs(SignatureEditor& editor, std::string_view name) {
  const std::string type = fmt::format("CallConv{}", name);
  const auto attribute = editor.ownAttribute("UnmanagedCallConv");
  const csharp::Span arguments = attribute ? attribute->arguments : csharp::Span();
  if (const auto stated = findConventionName(editor, arguments, "CallConv")) return editor.replace(*stated, type);
  const std::string element = fmt::format("typeof({})", editor.spell(type));
  for (csharp::Lexer lexer(editor.source(), arguments); !lexer.token.isEnd(); lexer.advance()) {
    if (lexer.token.is("typeof")) return editor.insert(lexer.token.span.begin, element + ", ");
  }
  const std::string list = fmt::format("new[] {{ {} }}", element);
  if (attribute) return setArgument(editor, *attribute, "CallConvs", list);
  editor.addOwnAttribute(fmt::format("{}(CallConvs = {})", editor.spell("UnmanagedCallConv"), list));
}

}  // namespace

void changeConvention(SignatureEditor& editor, const native::SignatureChange& change) {
  const std::string_view member = native::conventionMemberOf(change.convention);
  const std::string_view modifier = native::conventionModifierOf(change.convention);
  if (change.owner == native::SignatureOwner::FunctionPointer) return changePointerConvention(editor, modifier);
  if (change.signature.marshaling == Marshaling::Generated) return changeCallConvs(editor, modifier);
  if (change.owner == native::SignatureOwner::Import)
    return editor.setEnumArgument(importAttributeOf(editor), "CallingConvention", "CallingConvention", member);
  if (const auto attribute = editor.ownAttribute("UnmanagedFunctionPointer"))
    return editor.setEnumArgument(*attribute, "", "CallingConvention", member);
  editor.addOwnAttribute(
      fmt::format("{}({}.{})", editor.spell("UnmanagedFunctionPointer"), editor.spell("CallingConvention"), member));
}

void changeEntryPoint(SignatureEditor& editor, const native::SignatureChange& change) {
  if (change.name.find_first_of("\"\\\r\n") != std::string::npos) throw Declined{"the symbol is no plain name"};
  setArgument(editor, importAttributeOf(editor), "EntryPoint", fmt::format("\"{}\"", change.name));
}

void preserveSignature(SignatureEditor& editor, const native::SignatureChange& change) {
  if (change.owner == native::SignatureOwner::ComMethod) return editor.addOwnAttribute(editor.spell("PreserveSig"));
  removeArgument(editor, importAttributeOf(editor), "PreserveSig");
}

void deriveFromIUnknown(SignatureEditor& editor) {
  const csharp::Span sections = editor.part().syntax->attributes;
  if (const auto stated = findAttribute(editor.source(), sections, "InterfaceType"))
    return editor.setEnumArgument(*stated, "", "ComInterfaceType", "InterfaceIsIUnknown");
  addAttribute(
      editor, sections,
      fmt::format("{}({}.InterfaceIsIUnknown)", editor.spell("InterfaceType"), editor.spell("ComInterfaceType")),
      AttributePlace::OwnLine);
}

}  // namespace clrlayout::repair
