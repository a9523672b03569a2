// The C# type for a C field follows from the sizes that the field has on the checked targets, and not from what the
// header calls it. For an unsigned integer:
//
//     win-x86  win-x64  linux-x64
//        8        8         8        ulong
//        4        8         8        nuint
//        4        4         8        CULong, if all of the project's frameworks have it
//        2        2         4        none
//
// Where several suit, as all do on a single target, one that follows a plain `long` or a `size_t` elsewhere is
// preferred.

#include "layout/native/compare/explain/declarations.h"

#include <algorithm>
#include <array>
#include <bit>

#include "layout/model/type_name.h"
#include "layout/native/compare/members.h"
#include "layout/support/lists.h"

namespace clrlayout::native {
namespace {

/// The C# types that a fixed buffer can hold.
constexpr auto kBufferElements = std::to_array<std::string_view>(
    {"bool", "char", "sbyte", "byte", "short", "ushort", "int", "uint", "long", "ulong", "float", "double"});

class Declarer {
 public:
  Declarer(const Remedy& remedy, std::span<const CTypeOnTarget> natives, CSharpLevel level)
      : remedy_(remedy),
        natives_(natives),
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
    if (const std::string_view number = numberType(); !number.empty()) return shaped(std::string(number));
    if (!hasFixedSize() || first_.record != nullptr) return std::nullopt;
    // C# has no such number, so bytes must do.
    return arrayOf("byte", first_.elementSize * (isArray_ ? std::max<std::int64_t>(first_.count, 1) : 1));
  }

 private:
  bool all(const auto& holds) const {
    return std::ranges::all_of(natives_, [&](const CTypeOnTarget& each) { return holds(*each.type); });
  }

  bool hasSizes(Bytes (*sizeOn)(Target)) const {
    return std::ranges::all_of(
        natives_, [&](const CTypeOnTarget& each) { return each.type->elementSize == sizeOn(each.target); });
  }

  bool hasFixedSize() const {
    return all([&](const CType& type) { return type.elementSize == first_.elementSize && type.form == first_.form; });
  }

  bool isSigned() const {
    // An array of bytes is text or storage, whatever the sign of `char` is here.
    if (first_.elementSize == 1 && (first_.isArray || first_.isCharacter)) return false;
    return !all([](const CType& type) { return !type.isSigned && type.width != Width::Enum; });
  }

  std::string_view wordType(bool hasSign) const {
    if (level_.hasNint) return hasSign ? "nint" : "nuint";
    return hasSign ? "IntPtr" : "UIntPtr";
  }

  std::string_view fixedIntegerType() const {
    constexpr std::array<std::string_view, 5> kSigned{"sbyte", "short", "int", "long", "Int128"};
    constexpr std::array<std::string_view, 5> kUnsigned{"byte", "ushort", "uint", "ulong", "UInt128"};
    const auto size = static_cast<std::uint64_t>(first_.elementSize);
    if (!hasFixedSize() || !std::has_single_bit(size) || size > (level_.dotNet >= 7 ? 16U : 8U)) return {};
    return (isSigned() ? kSigned : kUnsigned).at(static_cast<std::size_t>(std::countr_zero(size)));
  }

  std::string_view floatType() const {
    if (!hasFixedSize()) return hasSizes(sizeOfPointer) && level_.dotNet >= 6 ? "NFloat" : "";
    if (first_.floatFormat == FloatFormat::Half) return level_.dotNet >= 5 ? "Half" : "";
    if (first_.elementSize == 4) return "float";
    return first_.elementSize == 8 ? "double" : "";
  }

  std::string_view numberType() const {
    if (all([](const CType& type) { return type.form == Form::Float; })) return floatType();
    if (!all([](const CType& type) { return type.form == Form::Integer || type.form == Form::Pointer; })) return {};
    const bool isWord = hasSizes(sizeOfPointer);
    if (!all([](const CType& type) { return type.form == Form::Integer; })) return isWord ? wordType(true) : "";
    const bool isLong = hasSizes(sizeOfCLong) && level_.hasCLong();
    const std::string_view fixed = fixedIntegerType();
    const bool prefersLong = isLong && first_.width == Width::Long && first_.typedefs.empty();
    if (!prefersLong && isWord && (fixed.empty() || first_.width == Width::Pointer)) return wordType(isSigned());
    if (prefersLong || (isLong && fixed.empty())) return isSigned() ? "CLong" : "CULong";
    return fixed;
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
      return Declaration{Declaration::Kind::EnumBase, std::string(fixedIntegerType())};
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
    const bool looksLikePointer = first_.form != Form::Pointer && element == wordType(true);
    Declaration one =
        looksLikePointer ? arrayOf(std::move(element), 1) : Declaration{Declaration::Kind::Single, std::move(element)};
    one.isFirstElement = true;
    return one;
  }

  Declaration arrayOf(std::string element, std::int64_t count) const {
    using Kind = Declaration::Kind;
    // The marshaler copies only the first element of a buffer of `bool` or `char`.
    const bool isConverted = isMarshaled() && (element == "bool" || element == "char");
    const bool fitsBuffer = remedy_.type->shape == Shape::Struct && contains(kBufferElements, element) && !isConverted;
    Kind kind = isMarshaled() ? Kind::ByValArray : Kind::Fields;
    if (!member_ || !isMarshaled() || remedy_.field->type->kind != TypeRef::Kind::Array) {
      if (level_.dotNet >= 8 && !element.ends_with('*')) kind = Kind::InlineArray;
      if (fitsBuffer) kind = Kind::FixedBuffer;
    }
    return {kind, std::move(element), count};
  }

  const Remedy& remedy_;
  std::span<const CTypeOnTarget> natives_;
  CSharpLevel level_;
  const CType& first_;
  bool isArray_;
  /// The field as it is now. There is none where one is added.
  std::optional<Member> member_;
};

}  // namespace

CSharpLevel csharpLevelOf(Runtime runtime) {
  // The default language of .NET Framework is C# 7.3, which has no `nint`.
  return {dotNetVersionOf(runtime).value_or(0), infoOf(runtime).library != ClassLibrary::NetFramework};
}

Bytes sizeOfCLong(Target target) {
  return infoOf(target).os == OperatingSystem::Windows ? 4 : infoOf(target).pointerSize;
}

Bytes sizeOfPointer(Target target) {
  return infoOf(target).pointerSize;
}

std::optional<Declaration> declarationFor(const Remedy& remedy, std::span<const CTypeOnTarget> natives,
                                          CSharpLevel level, std::string_view structName) {
  return Declarer(remedy, natives, level).run(structName);
}

}  // namespace clrlayout::native
