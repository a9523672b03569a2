// Changes the type or the MarshalAs of one parameter or result, and with it whatever would no longer compile:
//
//     [MarshalAs(UnmanagedType.LPStr)] string name = null     becomes     nint name = default(nint)

#include <fmt/core.h>

#include "layout/repair/calls/signature_edits.h"
#include "layout/support/text.h"

namespace clrlayout::repair {
namespace {

/// Counts the pointers and arrays of `outer` that lie around `inner`, if `inner` is a part of it. A `ref` is none.
std::optional<int> layersAround(const TypeRef& outer, const TypeRef* inner) {
  if (&outer == inner) return 0;
  if (outer.arguments.size() != 1) return std::nullopt;
  const std::optional<int> rest = layersAround(outer.element(), inner);
  return rest && outer.kind != TypeRef::Kind::ByRef ? std::optional(*rest + 1) : rest;
}

void followWithDefault(SignatureEditor& editor, const csharp::ValueText& value, const native::NewType& type,
                       const std::string& core) {
  if (value.defaultValue.empty() || (type.around != nullptr && type.around->arguments.size() == 1)) return;
  const std::string old = csharp::spell(editor.source(), value.defaultValue);
  if (type.refKind == RefKind::Ref) throw Declined{"a parameter with a default value cannot be ref"};
  if (old == "default" || type.refKind == RefKind::In) return;
  const auto primitive = findPrimitiveByKeyword(type.builtIn);
  const bool takesLiterals = type.pointers == 0 && primitive && primitive != Primitive::Bool &&
                             (core == type.builtIn || groupOf(*primitive) != PrimitiveGroup::NativeInteger);
  const bool isSigned = takesLiterals && !type.builtIn.starts_with('u') && !type.builtIn.starts_with("nu") &&
                        *primitive != Primitive::Byte;
  const auto number = parseCount(isSigned && old.starts_with('-') ? old.substr(1) : old);
  if (takesLiterals && number && *number <= INT8_MAX) return;
  if (number != 0 && old != "null" && old != "false" && !old.starts_with("default("))
    throw Declined{fmt::format("its default value, {}, may not suit the new type", old)};
  editor.replace(value.defaultValue, type.pointers > 0 ? "null" : fmt::format("default({})", core));
}

/// The elements of an array change, so what its MarshalAs says of the array itself still holds.
bool keepsArray(SignatureEditor& editor, const csharp::ValueText& value, const NativeParameter& declared) {
  if (!declared.marshalAs || declared.marshalAs->type != UnmanagedType::LPArray) return false;
  if (const auto attribute = editor.attributeOf(value, "MarshalAs")) removeArgument(editor, *attribute, "ArraySubType");
  return true;
}

void removeStaleAttributes(SignatureEditor& editor, const native::SignatureChange& change) {
  const csharp::ValueText& value = editor.valueIn(change.slot);
  const NativeParameter& declared = change.value();
  const native::NewType& type = change.type;
  const bool keepsShape = type.around != nullptr && type.around->arguments.size() == 1;
  const bool keepsType =
      type.declared != nullptr && type.pointers == 0 && layersAround(*declared.type, type.declared) == 0;
  std::vector<std::string_view> stale;
  // The runtime heeds `[In]` and `[In, Out]` on a `ref` too.
  const bool keepsDirection =
      type.refKind == RefKind::Ref && change.signature.marshaling == Marshaling::Runtime && declared.isIn;
  if (!keepsShape) stale.emplace_back("Optional");
  if (!keepsShape && !keepsDirection) stale.insert(stale.end(), {"In", "Out"});
  if (!keepsType && !(keepsShape && keepsArray(editor, value, declared))) {
    if (declared.marshalAs && !editor.attributeOf(value, "MarshalAs")) throw Declined{"its MarshalAs has an alias"};
    stale.emplace_back("MarshalAs");
  }
  if (editor.attributeOf(value, "DefaultParameterValue")) throw Declined{"its default value may not suit the new type"};
  editor.removeAttributes(value, stale);
}

/// Generated code takes the length of an array only from a plain integer.
void checkCounts(const SignatureEditor& editor, const native::SignatureChange& change) {
  const auto primitive = findPrimitiveByKeyword(change.type.builtIn);
  const bool isInteger = primitive && isAnyOf(*primitive, {PrimitiveGroup::Integer, PrimitiveGroup::NativeInteger});
  if (isInteger || change.signature.marshaling != Marshaling::Generated || change.slot == native::kResultSlot) return;
  const std::string_view name = editor.valueIn(change.slot).name;
  const auto isCountedByIt = [&](const NativeParameter& other, const csharp::ValueText& text) {
    const std::string attributes = csharp::spell(editor.source(), text.attributes);
    return (other.marshalAs && other.marshalAs->sizeParamIndex == change.slot) ||
           attributes.find(fmt::format("CountElementName=nameof({})", name)) != std::string::npos ||
           attributes.find(fmt::format("CountElementName=\"{}\"", name)) != std::string::npos;
  };
  bool counts = isCountedByIt(change.signature.result, editor.signature.result);
  for (native::Slot i = 0; i < change.signature.parameters.size(); ++i)
    counts = counts || isCountedByIt(change.signature.parameters[i], editor.valueIn(i));
  if (!counts) return;
  throw Declined{fmt::format("{} gives the length of an array, which generated code cannot take from a {}", name,
                             native::spellPlainly(change.type)),
                 Declined::Advice::Refuted};
}

}  // namespace

std::string retypeValue(SignatureEditor& editor, const native::SignatureChange& change) {
  const csharp::ValueText& value = editor.valueIn(change.slot);
  const native::NewType& type = change.type;
  if (value.isResult && value.refKind != RefKind::None) throw Declined{"it returns a ref"};
  if (value.isThis && type.around == nullptr) throw Declined{"it is the receiver of an extension method"};
  checkCounts(editor, change);
  if (type.pointers > 0) editor.needUnsafe(&*editor.root.member);
  removeStaleAttributes(editor, change);
  // What stays of the old type stays as it is written.
  const std::optional<int> layers =
      type.around == nullptr ? layersAround(*change.value().type, type.declared) : std::nullopt;
  std::string core = layers
                         ? std::string(editor.source().textOf(csharp::partOfType(editor.source(), value.type, *layers)))
                         : editor.spellCore(type);
  if (type.around != nullptr) {
    // A `?` after a string or a class goes with it.
    csharp::Span end = csharp::partOfType(editor.source(), value.type);
    if (const csharp::Token next = csharp::Lexer(editor.source(), {end.end, value.type.end}).token; next.is('?'))
      end.end = next.span.end;
    editor.replace(end, core);
  } else {
    editor.replace({value.keywords.begin, value.type.end}, native::spellNewType(type, core));
  }
  followWithDefault(editor, value, type, core);
  return core;
}

void markValue(SignatureEditor& editor, const native::SignatureChange& change) {
  using Kind = native::SignatureChange::Kind;
  const csharp::ValueText& value = editor.valueIn(change.slot);
  const auto attribute = editor.attributeOf(value, "MarshalAs");
  if (change.value().marshalAs && !attribute) throw Declined{"its MarshalAs has an alias"};
  if (change.kind == Kind::Unmark) return removeAttribute(editor, value.attributes, *attribute);
  const bool isForElements = change.kind == Kind::MarshalElementsAs;
  if (attribute)
    return editor.setEnumArgument(*attribute, isForElements ? "ArraySubType" : "", "UnmanagedType",
                                  nameOf(change.form));
  const std::string forms = editor.spell("UnmanagedType");
  const std::string text =
      fmt::format("{}({}{}.{})", editor.spell("MarshalAs"), isForElements ? forms + ".LPArray, ArraySubType = " : "",
                  forms, nameOf(change.form));
  if (value.isResult) return editor.addOwnAttribute("return: " + text);
  addAttribute(editor, value.attributes, text, AttributePlace::SameLine);
}

}  // namespace clrlayout::repair
