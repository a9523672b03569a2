#include "layout/native/compare/explain/declarations.h"

#include <algorithm>
#include <array>

#include "layout/model/type_name.h"
#include "layout/native/compare/members.h"
#include "layout/support/lists.h"

namespace clrlayout::native {
namespace {

class Declarer {
 public:
  Declarer(const Remedy& remedy, std::span<const CTypeOnTarget> natives, CSharpLevel level)
      : remedy_(remedy),
        natives_(natives),
        numbers_(natives, level),
        level_(level),
        first_(*natives.front().type),
        isArray_(first_.isArray && !remedy.isElement) {
    if (remedy.kind == Remedy::Kind::Retype) member_ = memberOf(*remedy.field, *remedy.type, remedy.view);
  }

  std::optional<Declaration> run(std::string_view structName) const {
    if (!all([&](const CType& type) {
          return remedy_.isElement || (type.isArray == isArray_ && type.count == first_.count);
        })) {
      return std::nullopt;
    }
    if (auto kept = member_ && remedy_.others.empty() ? keepingType() : std::nullopt) return kept;
    if (member_ && remedy_.keepsElement && !isText(*member_) && (hasFixedSize() || first_.form != Form::Integer)) {
      return shaped(declaredElement());
    }
    if (all([](const CType& type) { return type.record != nullptr; })) return shaped(std::string(structName));
    if (std::string pointer = typedPointer(); !pointer.empty()) return shaped(std::move(pointer));
    if (const std::string_view number = numbers_.numberType(); !number.empty()) return shaped(std::string(number));
    if (!hasFixedSize() || first_.record != nullptr) return std::nullopt;
    // C# has no such number, so bytes must do.
    return arrayOf("byte", first_.elementSize * (isArray_ ? std::max<std::int64_t>(first_.count, 1) : 1));
  }

 private:
  bool all(const auto& holds) const { return numbers_.all(holds); }
  bool hasFixedSize() const { return numbers_.hasFixedSize(); }

  /// A field that is a pointer stays one, if C's points to numbers.
  std::string typedPointer() const {
    if (!member_ || isArray_ || remedy_.field->type->kind != TypeRef::Kind::Pointer) return {};
    std::vector<CTypeOnTarget> pointees;
    for (const auto& [type, target] : natives_) {
      if (type->pointee == nullptr) return {};
      pointees.push_back({type->pointee, target});
    }
    const std::string_view number = NumberTypes(pointees, level_).numberType();
    return number.empty() ? "" : std::string(number) + '*';
  }

  /// Gives the type of the field's elements as the user wrote it, which may be an enum.
  std::string declaredElement() const {
    const TypeRef& type = *remedy_.field->type;
    if (type.kind == TypeRef::Kind::Array) return shortName(type.element());
    const TypeLayout* inside = member_->nested;
    if (inside != nullptr && inside->definition != nullptr && inside->definition->inlineArrayLength) {
      return shortName(*inside->managed->fields.front().type);
    }
    return shortName(member_->isArray ? *member_->element : type);
  }

  bool isMarshaled() const { return remedy_.view == LayoutView::Marshaled; }

  bool isByValue() const {
    const std::optional<MarshalAs>& as = remedy_.field->decl->marshalAs;
    return isMarshaled() && as && (as->type == UnmanagedType::ByValArray || as->type == UnmanagedType::ByValTStr);
  }

  /// Looks for a change to the attributes or to the enum, which lets the code that uses the field stay as it is.
  std::optional<Declaration> keepingType() const {
    const TypeRef& declared = *remedy_.field->type;
    if (first_.form == Form::Pointer && !isArray_) return declared.is(Primitive::String) ? textPointer() : std::nullopt;
    if (isArray_ && first_.count == 0) return std::nullopt;
    if (isArray_ && isByValue() && remedy_.keepsElement && (hasFixedSize() || first_.form != Form::Integer)) {
      return Declaration{.kind = Declaration::Kind::SizeConst, .count = first_.count};
    }
    if (first_.form != Form::Integer || !hasFixedSize()) return std::nullopt;
    const bool isOwnEnum =
        declared.decl != nullptr && declared.decl->kind == TypeKind::Enum && !declared.decl->assembly->isFramework;
    if (isOwnEnum && remedy_.mayChangeEnum && !isArray_ && first_.elementSize <= 8) {
      return Declaration{Declaration::Kind::EnumBase, std::string(numbers_.fixedIntegerType())};
    }
    if (!isMarshaled()) return std::nullopt;
    if (declared.is(Primitive::Bool) && !isArray_ && (first_.elementSize == 1 || first_.elementSize == 4)) {
      return Declaration{.kind = Declaration::Kind::MarshalAs,
                         .marshalAs = first_.elementSize == 1 ? UnmanagedType::U1 : UnmanagedType::Bool};
    }
    return first_.elementSize <= 2 ? inlineText() : std::nullopt;
  }

  std::optional<Declaration> textPointer() const {
    for (const Bytes size : {1, 2}) {
      const auto pointsToSuch = [&](const CType& type) {
        return type.pointee != nullptr && type.pointee->form == Form::Integer && type.pointee->elementSize == size;
      };
      if (!isMarshaled() || !all(pointsToSuch)) continue;
      return Declaration{.kind = Declaration::Kind::MarshalAs,
                         .marshalAs = size == 1 ? UnmanagedType::LPStr : UnmanagedType::LPWStr};
    }
    return std::nullopt;
  }

  std::optional<Declaration> inlineText() const {
    const TypeRef& declared = *remedy_.field->type;
    const CharSet wanted = first_.elementSize == 1 ? CharSet::Ansi : CharSet::Unicode;
    if (declared.is(Primitive::String) && isArray_ && !isByValue()) {
      if (remedy_.type->definition->charSet != wanted) return std::nullopt;
      return Declaration{.kind = Declaration::Kind::InlineText, .count = first_.count};
    }
    const bool isCharacter = declared.is(Primitive::Char) && !isArray_;
    if (!isCharacter && !(isText(*member_) && isByValue() && isArray_)) return std::nullopt;
    if (remedy_.mayChangeCharSet) {
      return Declaration{.kind = Declaration::Kind::CharSet,
                         .count = isArray_ && member_->count != first_.count ? first_.count : 0,
                         .charSet = wanted};
    }
    if (!isCharacter) return std::nullopt;
    return Declaration{.kind = Declaration::Kind::MarshalAs,
                       .marshalAs = first_.elementSize == 1 ? UnmanagedType::U1 : UnmanagedType::U2};
  }

  Declaration shaped(std::string element) const {
    if (!isArray_) return {Declaration::Kind::Single, std::move(element)};
    if (first_.count > 0) return arrayOf(std::move(element), first_.count);
    // No C# array has no elements. A bare `nint` for integers would be taken for a pointer to them, so that is an array
    // of one.
    const bool looksLikePointer = first_.form != Form::Pointer && element == numbers_.wordType(true);
    Declaration one =
        looksLikePointer ? arrayOf(std::move(element), 1) : Declaration{Declaration::Kind::Single, std::move(element)};
    one.isFirstElement = true;
    return one;
  }

  Declaration arrayOf(std::string element, std::int64_t count) const {
    using Kind = Declaration::Kind;
    // The marshaler copies only the first element of a buffer of `bool` or `char`.
    const bool isConverted = isMarshaled() && (element == "bool" || element == "char");
    const bool fitsBuffer = remedy_.type->shape == Shape::Struct && fitsFixedBuffer(element) && !isConverted;
    Kind kind = isMarshaled() ? Kind::ByValArray : Kind::Fields;
    if (!member_ || !isMarshaled() || remedy_.field->type->kind != TypeRef::Kind::Array) {
      if (level_.dotNet >= 8 && !element.ends_with('*')) kind = Kind::InlineArray;
      if (fitsBuffer) kind = Kind::FixedBuffer;
    }
    return {kind, std::move(element), count};
  }

  const Remedy& remedy_;
  std::span<const CTypeOnTarget> natives_;
  NumberTypes numbers_;
  CSharpLevel level_;
  const CType& first_;
  bool isArray_;
  /// The field as it is now. There is none where one is added.
  std::optional<Member> member_;
};

}  // namespace

std::optional<Declaration> declarationFor(const Remedy& remedy, std::span<const CTypeOnTarget> natives,
                                          CSharpLevel level, std::string_view structName) {
  return Declarer(remedy, natives, level).run(structName);
}

}  // namespace clrlayout::native
