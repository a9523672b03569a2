// A digest covers a type's own fields, base and layout attributes, or a delegate's signature. Other types count by
// their names, and the type itself as "self". So the first two of these have one digest, and the third has another:
//
//     struct Node { Node* next; int v; }
//     struct Link { Link* next; int v; }
//     struct Link { Link* next; float v; }

#include "layout/baseline/digest.h"

#include <fmt/format.h>

#include <unordered_map>

#include "layout/baseline/safe_arrays.h"
#include "layout/model/signature.h"
#include "layout/model/type_decl.h"
#include "layout/support/fnv.h"

namespace clrlayout::baseline {
namespace {

/// Gives only what the compiler emits for a field, so that source and metadata agree.
std::string marshalingForDigest(const TypeRef& type, const std::optional<MarshalAs>& as) {
  if (!as) return "";
  std::string text(nameOf(as->type));
  if (as->type == UnmanagedType::SafeArray) text += spellSafeArraySubType(type, as);
  if (as->type == UnmanagedType::ByValArray && as->arraySubType) text += nameOf(*as->arraySubType);
  if (as->type == UnmanagedType::ByValArray || as->type == UnmanagedType::ByValTStr) {
    text += std::to_string(as->sizeConst.value_or(1));
  }
  return text;
}

class DeclarationText {
 public:
  explicit DeclarationText(const TypeDecl& self) : self_(self) {}

  std::string ofFields(const TypeDefinition& definition) {
    std::string text = fmt::format("{} {} {} {} {} {}", nameOf(definition.layout), definition.pack, definition.size,
                                   nameOf(definition.charSet), definition.inlineArrayLength.value_or(0),
                                   definition.base != nullptr ? ofType(*definition.base) : "");
    for (const FieldDecl& field : definition.fields) {
      text += fmt::format(";{} {} {} {} {}", field.name, ofType(*field.type), field.offset.value_or(-1),
                          marshalingForDigest(*field.type, field.marshalAs), fmt::join(field.tupleElementNames, ","));
    }
    return text;
  }

  std::string ofSignature(const Signature& signature) {
    std::string text = fmt::format("{} {} {}", static_cast<int>(signature.convention.kind),
                                   signature.convention.isMemberFunction, nameOf(signature.charSet));
    const auto add = [&](const NativeParameter& parameter) {
      text += fmt::format(";{} {} {}", static_cast<int>(parameter.refKind), ofType(*parameter.type),
                          marshalingForDigest(*parameter.type, parameter.marshalAs));
    };
    add(signature.result);
    for (const NativeParameter& parameter : signature.parameters) add(parameter);
    return text;
  }

 private:
  /// Aliases can double a type's name with each level, so each part is digested, and only once.
  std::string ofType(const TypeRef& type) {
    if (const auto known = types_.find(&type); known != types_.end()) return known->second;
    std::string text = headOf(type);
    for (const TypeRef* argument : type.arguments) text.append(" ").append(ofType(*argument));
    return types_.emplace(&type, digestOf(text)).first->second;
  }

  /// Spells a type without its arguments or its element.
  std::string headOf(const TypeRef& type) {
    switch (type.kind) {
      case TypeRef::Kind::Primitive: return std::string(keywordOf(type.primitive));
      case TypeRef::Kind::Named: return headOfDeclared(*type.decl);
      case TypeRef::Kind::Parameter: return fmt::format("!{}", type.number);
      case TypeRef::Kind::Pointer: return "*";
      case TypeRef::Kind::ByRef: return "&";
      case TypeRef::Kind::Array: return fmt::format("[{}]", type.number > 1 ? type.number : 1);
      case TypeRef::Kind::FunctionPointer:
        if (const std::optional<Signature> signature = signatureOf(type)) return ofSignature(*signature);
        break;
      case TypeRef::Kind::Unresolved: break;
    }
    return type.name;
  }

  std::string headOfDeclared(const TypeDecl& decl) const {
    if (&decl == &self_) return "self";
    if (decl.fixedBufferLength == 0 || decl.definition().fields.empty()) return decl.fullName;
    // The name of the struct behind a fixed buffer holds that of the type around it.
    return fmt::format("fixed {} {}", keywordOf(decl.definition().fields.front().type->primitive),
                       decl.fixedBufferLength);
  }

  const TypeDecl& self_;
  std::unordered_map<const TypeRef*, std::string> types_;
};

}  // namespace

/// This is 64-bit FNV-1a, cut to its upper 48 bits. One more round carries the last byte into those.
std::string digestOf(std::string_view text) {
  return fmt::format("{:012x}", (fnv1a(text) * kFnvPrime) >> 16U);
}

std::string digestOfDeclaration(const TypeRef& type) {
  const TypeDecl& decl = *type.decl;
  DeclarationText text(decl);
  if (decl.kind == TypeKind::Interface) return digestOf("");
  if (decl.kind == TypeKind::Delegate) {
    const std::optional<Signature> signature = signatureOf(type);
    return signature && !signature->problem ? digestOf(text.ofSignature(*signature)) : "";
  }
  const TypeDefinition& definition = decl.definition();
  return definition.problem ? "" : digestOf(text.ofFields(definition));
}

}  // namespace clrlayout::baseline
