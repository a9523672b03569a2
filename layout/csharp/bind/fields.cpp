// Gives a type the fields that the compiler would emit, in its order and under its names. A hidden field stands where
// the member that causes it stands, and those of a primary constructor come before the other members of their part:
//
//     record struct Tag(byte Kind) { long id; public int Count { get; set; } event Action Changed; }
//
// gives <Kind>k__BackingField, id, <Count>k__BackingField and Changed.

#include <fmt/core.h>

#include <algorithm>

#include "layout/csharp/bind/compilation.h"
#include "layout/csharp/names/tuple_names.h"
#include "layout/csharp/syntax/interface_name.h"
#include "layout/csharp/syntax/locations.h"
#include "layout/model/type_name.h"

namespace clrlayout::csharp {
namespace {

std::string backingFieldName(std::string_view property) {
  return fmt::format("<{}>k__BackingField", property);
}

class FieldReader {
 public:
  FieldReader(Compilation& compilation, const TypeSymbol& symbol, TypeDefinition& definition)
      : compilation_(compilation), binder_(compilation.binder), symbol_(symbol), definition_(definition) {
    isReadOnlyStruct_ =
        std::ranges::any_of(symbol.parts, [](const Part& part) { return part.syntax->has(modifier::kReadOnly); });
  }

  void read() {
    definition_.fields.reserve(
        static_cast<std::size_t>(std::ranges::count_if(symbol_.syntax().members, mayHoldInstanceField)));
    for (const Part& part : symbol_.parts) {
      part_ = &part;
      context_ = {part.scope, &symbol_};
      if (!part.syntax->parameters.empty()) readPrimaryConstructor();
      for (const Member& member : part.syntax->members) readMember(member);
    }
    rejectDuplicates();
  }

 private:
  SourceLocation locate(const auto& declaration) const { return locateName(part_->source(), declaration); }

  void bindTypeOf(FieldDecl& field, Span written) {
    field.type = binder_.bindStoredType(written, context_);
    field.tupleElementNames = tupleElementNamesOf(binder_, *field.type, written, context_);
  }

  void readPrimaryConstructor() {
    for (const Parameter& parameter : parseParameters(part_->source(), part_->syntax->parameters)) {
      const bool isRecord = part_->syntax->isRecord;
      if (isRecord ? !needsProperty(parameter.name) : !isCaptured(compilation_, symbol_, *part_, parameter)) continue;
      FieldDecl& field = definition_.fields.emplace_back();
      field.name = isRecord ? backingFieldName(parameter.name) : fmt::format("<{}>P", parameter.name);
      bindTypeOf(field, parameter.type);
      field.isReadOnly = isReadOnlyStruct_ || (isRecord && symbol_.decl.kind == TypeKind::Class);
      field.location = locate(parameter);
      if (isRecord) applyAttributes(field, parameter.attributes, context_, true);
    }
  }

  /// A record's parameter gives a property unless the record declares or inherits one of that name, or such a field.
  bool needsProperty(std::string_view name) {
    return symbol_.findMember(name) == nullptr && binder_.findInherited(symbol_, name) != MemberKind::FieldOrProperty;
  }

  void readMember(const Member& member) {
    using namespace modifier;
    const bool isInterfaceSlot = symbol_.decl.kind == TypeKind::Interface && !member.has(kStatic);
    if (member.has(kConst | kAbstract | kExtern) || isInterfaceSlot) return;
    if (member.kind == Member::Kind::Field) {
      FieldDecl& field = add(member, std::string(member.name));
      field.access = accessOf(member.modifiers, Access::Private);
      field.isReadOnly = member.has(kReadOnly);
      if (member.has(kRef)) field.type = binder_.types().byRefTo(field.type);
      if (member.has(kFixed)) field.type = fixedBuffer(member, field.type);
    } else if (member.kind == Member::Kind::EventField && !member.has(kPartial)) {
      FieldDecl& field = add(member, std::string(member.name));
      if (field.type->kind == TypeRef::Kind::Unresolved) {
        field.type = binder_.types().unresolved(field.type->name, field.type->hint, true);
      }
    } else if (member.kind == Member::Kind::Property) {
      readProperty(member);
    }
  }

  void readProperty(const Member& property) {
    const auto [other, otherPart] = otherHalfOf(property);
    if (property.has(modifier::kPartial) && !property.hasWrittenAccessor) {
      // The field goes with the implementation, unless the definition has an initializer.
      if (other == nullptr || !property.hasInitializer) return;
    } else if ((other != nullptr && other->hasInitializer) ||
               (!property.hasAutoAccessor && !usesFieldKeyword(compilation_, symbol_, *part_, property))) {
      return;
    }
    FieldDecl& field = add(property, backingFieldName(propertyName(property)));
    const bool isWritten = property.hasWrittenAccessor || other != nullptr;
    field.isReadOnly = isReadOnlyStruct_ || property.has(modifier::kReadOnly) || (!property.hasSetter && !isWritten);
    // Either declaration of a partial property can carry the field's attributes.
    if (other != nullptr) applyAttributes(field, other->attributes, {otherPart->scope, &symbol_}, true);
  }

  /// Gives the other declaration of a partial property, or null.
  std::pair<const Member*, const Part*> otherHalfOf(const Member& property) const {
    const MemberSite* site = property.has(modifier::kPartial) ? symbol_.findMember(property.name) : nullptr;
    if (site == nullptr || site->otherMember == nullptr) return {};
    return site->member == &property ? std::pair(site->otherMember, site->otherPart)
                                     : std::pair(site->member, site->part);
  }

  /// An explicit implementation has the interface's full name before its own.
  std::string propertyName(const Member& property) {
    if (property.explicitInterface.empty()) return std::string(property.name);
    Lexer lexer(part_->source(), property.explicitInterface);
    const TypeSyntax syntax = parseType(lexer);
    const TypeRef& type = *binder_.bindType(syntax, context_);
    const bool keepsAlias = !syntax.alias.empty() && type.kind != TypeRef::Kind::Unresolved;
    return fmt::format("{}{}.{}", keepsAlias ? fmt::format("{}::", syntax.alias) : "", interfaceNameInMember(type),
                       property.name);
  }

  FieldDecl& add(const Member& member, std::string name) {
    FieldDecl& field = (member.has(modifier::kStatic) ? definition_.staticFields : definition_.fields).emplace_back();
    field.name = std::move(name);
    bindTypeOf(field, member.type);
    field.location = locate(member);
    if (field.type->is(Primitive::Void)) throw ReadFailure{"a field cannot be void", field.location};
    if (!member.has(modifier::kStatic)) {
      applyAttributes(field, member.attributes, context_, member.kind != Member::Kind::Field);
    }
    return field;
  }

  /// `needsTarget` is for hidden fields, which only `[field: ...]` reaches.
  void applyAttributes(FieldDecl& field, Span sections, const Context& context, bool needsTarget) {
    for (const Attribute& attribute : compilation_.attributes.read(sections, context)) {
      if (attribute.target != "field" && (needsTarget || !attribute.target.empty())) continue;
      const bool isOffset = attribute.kind == AttributeKind::FieldOffset;
      if (!isOffset && attribute.kind != AttributeKind::MarshalAs) continue;
      if (isOffset ? field.offset.has_value() : field.marshalAs.has_value()) {
        throw ReadFailure{"this attribute is given twice", attribute.location};
      }
      if (isOffset) {
        field.offset = compilation_.evaluator.evaluateInt(attribute.firstArgument(), context);
      } else {
        field.marshalAs = compilation_.attributes.marshalAs(attribute);
      }
    }
  }

  const TypeRef* fixedBuffer(const Member& member, const TypeRef* element) {
    if (element->kind == TypeRef::Kind::Unresolved) return element;
    const auto reject = [&](std::string_view why) {
      throw ReadFailure{fmt::format("the fixed buffer '{}' {}", member.name, why), locate(member)};
    };
    if (symbol_.decl.kind != TypeKind::Struct) reject("is not in a struct");
    const Bytes elementSize = fixedBufferElementSize(*element);
    if (elementSize == 0) reject("must hold bool, char, float, double or integers of a fixed width");
    const std::int64_t length = compilation_.evaluator.evaluateInt(member.parameters, context_);
    if (length < 1) reject(fmt::format("has the length {}, which must be at least 1", length));
    if (length * elementSize > INT32_MAX) reject("is too large: its size overflows 2,147,483,647 bytes");
    return binder_.types().fixedBuffer(element, length, definition_.charSet);
  }

  void rejectDuplicates() const {
    std::vector<std::pair<std::string_view, const FieldDecl*>> byName;
    byName.reserve(definition_.fields.size() + definition_.staticFields.size());
    for (const auto* fields : {&definition_.fields, &definition_.staticFields}) {
      for (const FieldDecl& field : *fields) {
        // A captured parameter may share its name with a member.
        const bool isBacking = field.name.starts_with('<') && !field.name.ends_with(">P");
        byName.emplace_back(isBacking ? sourceNameOfField(field.name) : field.name, &field);
      }
    }
    // Most names differ in length, which is quicker to compare than their letters.
    std::ranges::sort(byName, [](const auto& a, const auto& b) {
      return a.first.size() != b.first.size() ? a.first.size() < b.first.size() : a < b;
    });
    const auto twin =
        std::ranges::adjacent_find(byName, [](const auto& a, const auto& b) { return a.first == b.first; });
    if (twin == byName.end()) return;
    throw ReadFailure{fmt::format("duplicate field: '{}' is declared twice", twin->first), twin[1].second->location};
  }

  Compilation& compilation_;
  Binder& binder_;
  const TypeSymbol& symbol_;
  TypeDefinition& definition_;
  bool isReadOnlyStruct_ = false;
  const Part* part_ = nullptr;
  Context context_;
};

}  // namespace

void readFields(Compilation& compilation, const TypeSymbol& symbol, TypeDefinition& definition) {
  if (symbol.decl.kind == TypeKind::Enum) {
    const TypeRef* underlying =
        compilation.binder.types().primitive(compilation.evaluator.underlyingTypeOf(symbol.decl));
    definition.fields.push_back(
        {.name = "value__", .type = underlying, .access = Access::Public, .location = symbol.decl.location});
    return;
  }
  FieldReader(compilation, symbol, definition).read();
  const bool hasDefaultLayout = !definition.statesLayout && definition.layout == LayoutKind::Sequential;
  if (definition.fields.empty() && hasDefaultLayout) definition.size = 1;
}

}  // namespace clrlayout::csharp
