#include "layout/native/export/cpp_types.h"

#include <fmt/format.h>

#include <algorithm>

#include "layout/engine/field_types.h"
#include "layout/model/type_name.h"
#include "layout/support/text.h"

namespace clrlayout::native {
namespace {

/// The most that `#pragma pack` takes.
constexpr Bytes kLargestPack = 16;

std::string cppScalarOf(const Member& member) {
  using enum Primitive;
  const TypeRef& type = *member.element;
  if (member.form == Form::Float) return member.elementSize == 4 ? "float" : "double";
  if (member.form == Form::Pointer) return type.is(NInt) ? "intptr_t" : type.is(NUInt) ? "uintptr_t" : "void*";
  if (type.is(Char) || type.is(String)) return member.elementSize == 1 ? "char" : "char16_t";
  if (type.is(Bool) && member.elementSize == 1) return "bool";
  const bool isUnsigned = type.is(Byte) || type.is(UShort) || type.is(UInt) || type.is(ULong);
  return fmt::format("{}int{}_t", isUnsigned ? "u" : "", 8 * member.elementSize);
}

bool isHeapObject(const CppStruct& made) {
  return made.view == LayoutView::Managed && made.type->shape == Shape::Class && made.type->heap;
}

/// Turns each struct with an `alignas` above `pack` into bytes, since GCC and MSVC would place it differently.
void replaceOverAligned(std::vector<CppMember>& members, Bytes pack) {
  for (CppMember& member : members) {
    if (!member.isOverAligned || pack >= member.alignment) continue;
    member = {"uint8_t", member.name, member.size, member.offset, member.size, 1, false, member.type, member.field};
  }
}

/// Tries the members in their own order first, since that reads best.
CppBody exactBody(CppStruct& made, Bytes pack, CppScope& scope) {
  replaceOverAligned(made.members, pack != 0 ? pack : INT64_MAX);
  bool keepsOffsets = false;
  CppBody body = bodyInOrder(made.members, pack, keepsOffsets);
  if (keepsOffsets && made.size % body.alignment == 0) return body;

  // A C++ size is a multiple of the alignment, so a size such as 6 needs a pack that lowers the alignment.
  if (made.size % body.alignment != 0) pack = std::min(made.size & -made.size, kLargestPack);
  const bool isMisaligned = std::ranges::any_of(made.members, [&](const CppMember& member) {
    return member.offset % (pack != 0 ? std::min(pack, member.alignment) : member.alignment) != 0;
  });
  if (isMisaligned || pack != 0) replaceOverAligned(made.members, isMisaligned ? 1 : pack);
  return bodyAtOffsets(made.members, pack, scope);
}

std::string describeOrigin(const CppStruct& made) {
  return cppComment(fmt::format("{}, {}{}", displayName(*made.type->type),
                                made.view == LayoutView::Marshaled ? "marshaled" : "as in managed memory",
                                isHeapObject(made) ? "; a reference points at type_pointer" : ""));
}

}  // namespace

std::string cppPreamble(bool hasAnonymousStructs) {
  std::string includes = "#include <stddef.h>\n#include <stdint.h>\n";
  if (!hasAnonymousStructs) return includes;
  return fmt::format(
      "{0}\n// Anonymous structs are an extension of every compiler.\n"
      "#if defined(__GNUC__) || defined(__clang__)\n#define {1} __extension__\n#else\n#define {1}\n#endif\n",
      includes, kExtensionMacro);
}

const CppStruct& CppTypes::structOf(const TypeLayout& type, LayoutView view) {
  if (const auto known = made_.find({&type, view}); known != made_.end()) return *known->second;
  CppStruct made{&type, view};
  if (layoutIn(type, view) == nullptr || type.definition == nullptr) {
    made.whyImpossible = whyNoLayout(type, view);
    if (made.whyImpossible.empty()) made.whyImpossible = "it has no fields to declare";
  } else {
    build(made);
  }
  return *(made_[{&type, view}] = &all.emplace_back(std::move(made)));
}

CppMember CppTypes::memberFor(const Member& member, CppStruct& made) {
  CppMember result{.count = member.isArray ? member.count : 0,
                   .offset = member.offset,
                   .size = member.size(),
                   .alignment = member.elementSize,
                   .field = member.field};
  if (member.size() == 0) made.whyImpossible = fmt::format("{} takes no bytes, as no C++ member can", member.name);
  if (member.nested != nullptr) {
    const CppStruct& inner = structOf(*member.nested, made.view);
    if (!inner.whyImpossible.empty()) made.whyImpossible = inner.whyImpossible;
    made.dependencies.push_back(&inner);
    result.type = "::" + inner.qualifiedName();
    result.alignment = inner.alignment;
    result.isOverAligned = inner.isOverAligned;
    return result;
  }
  const TypeRef& declared = *member.field->type;
  // A comment gives the C# type wherever the C++ type does not make it plain.
  const bool isPlainFromCppType = member.element == &declared && member.form != Form::Record &&
                                  declared.kind == TypeRef::Kind::Primitive &&
                                  groupOf(declared.primitive) != PrimitiveGroup::Reference &&
                                  (!declared.is(Primitive::Bool) || member.elementSize == 1);
  if (!isPlainFromCppType && (declared.decl == nullptr || declared.decl->fixedBufferLength == 0))
    result.comment = shortName(declared);
  if (member.form == Form::Record) {
    result.alignment = std::min<Bytes>({member.field->alignment, 8, member.size() & -member.size()});
    result.count = member.size() / std::max<Bytes>(result.alignment, 1);
    result.type = fmt::format("uint{}_t", 8 * result.alignment);
  } else {
    result.type = cppScalarOf(member);
  }
  return result;
}

void CppTypes::addMembers(CppStruct& made, CppScope& scope) {
  const TypeLayout& type = *made.type;
  const Layout* inherited = type.base != nullptr && style_ == CppStyle::Natural && !isHeapObject(made)
                                ? layoutIn(*type.base, made.view)
                                : nullptr;
  const std::vector<Member> members = membersOf(type, made.view);
  for (const Member& member : std::span(members).subspan(inherited != nullptr ? inherited->fields.size() : 0)) {
    made.members.push_back(memberFor(member, made));
    made.members.back().name = scope.claim(member.name);
  }
  if (inherited != nullptr && (!inherited->fields.empty() || inherited->size > 1)) {
    const CppStruct& base = structOf(*type.base, made.view);
    made.dependencies.push_back(&base);
    if (!base.whyImpossible.empty()) made.whyImpossible = base.whyImpossible;
    made.members.insert(made.members.begin(), {"::" + base.qualifiedName(), scope.claim("base"), 0, 0, base.size,
                                               base.alignment, base.isOverAligned});
  }
  if (!isHeapObject(made)) return;
  const Bytes word = infoOf(type.platform.target).pointerSize;
  made.headerSize = 2 * word;
  for (CppMember& member : made.members) member.offset += made.headerSize;
  made.members.insert(made.members.begin(), {{"uintptr_t", scope.claim("object_header"), 0, 0, word, word},
                                             {"void*", scope.claim("type_pointer"), 0, word, word, word}});
}

void CppTypes::build(CppStruct& made) {
  const TypeLayout& type = *made.type;
  const Layout& layout = *layoutIn(type, made.view);
  made.size = isHeapObject(made) ? type.heap->total : layout.size;
  CppScope scope;
  // No member may have the name of its struct.
  scope.claim(shortName(*type.type));
  addMembers(made, scope);
  if (made.size == 0) made.whyImpossible = "it takes no bytes, as no C++ struct can";
  for (const CppMember& member : made.members) {
    if (member.offset + member.size > made.size)
      made.whyImpossible = fmt::format("the runtime puts {} past its end", member.name);
  }
  if (!made.whyImpossible.empty()) return;

  const bool isAuto = layout.algorithm == LayoutKind::Auto;
  const Bytes pack = isAuto || type.definition->pack > kLargestPack ? 0 : type.definition->pack;
  const bool isFramework = type.type->decl->assembly->isFramework;
  CppBody body;
  if (style_ == CppStyle::Exact) {
    body = exactBody(made, pack, scope);
  } else if (layout.algorithm == LayoutKind::Explicit || layout.algorithm == LayoutKind::CUnion) {
    body = bodyAtOffsets(made.members, pack, scope);
  } else {
    bool keepsOffsets = false;
    body = bodyInOrder(made.members, pack, keepsOffsets);
  }
  if (style_ == CppStyle::Exact || engine::isProcessorVector(*type.type)) {
    padBody(body, made.size, scope);
  } else if (!isAuto && !isHeapObject(made)) {
    const bool hasBase = !made.members.empty() && made.members.front().field == nullptr;
    if (type.definition->size > 0)
      padBody(body, type.definition->size + (hasBase ? made.members.front().size : 0), scope);
  }

  // The runtime knows Vector128 and its kin by name, and aligns them beyond their fields.
  const bool isForced = isFramework && layout.alignment > body.alignment && made.size % layout.alignment == 0;
  made.alignment = isForced ? layout.alignment : body.alignment;
  made.hasAnonymousStructs = body.hasAnonymousStructs;
  made.isOverAligned = isForced || body.isOverAligned;
  giveName(made, fmt::format("{} {} {}", body.pack, made.alignment, body.text));
  made.definition = fmt::format("struct {}{} {{{}{}}};\n", isForced ? fmt::format("alignas({}) ", made.alignment) : "",
                                made.name, body.text.empty() ? "" : "\n", body.text);
  if (body.pack != 0)
    made.definition = fmt::format("#pragma pack(push, {})\n{}#pragma pack(pop)\n", body.pack, made.definition);
  made.definition.insert(0, fmt::format("// {}\n", describeOrigin(made)));
}

/// The two views of a type share a struct where their bodies are equal. Otherwise the second gets a suffix, as in
/// `Flag_managed`. The same goes for two programs that declare one name.
void CppTypes::giveName(CppStruct& made, const std::string& body) {
  const TypeRef& type = *made.type->type;
  for (const std::string_view part : split(type.decl->nameSpace, ".")) {
    const std::string outer = made.nameSpace;
    made.nameSpace += (outer.empty() ? "" : "::") + cppIdentifier(part);
    if (scopes_.try_emplace(made.nameSpace).second) scopes_[outer].claim(part);
  }
  std::vector<std::string>& names = names_[qualifiedName(type)];
  const Platform platform = made.type->platform;
  for (std::size_t i = 0;; ++i) {
    if (i == names.size()) {
      const std::string suffix = i == 0 ? "" : fmt::format("_{}", nameOf(made.view));
      names.push_back(scopes_[made.nameSpace].claim(shortName(type) + suffix));
    }
    made.name = names[i];
    if (bodies_.try_emplace({platform.target, platform.runtime, made.qualifiedName()}, body).first->second == body)
      return;
  }
}

}  // namespace clrlayout::native
