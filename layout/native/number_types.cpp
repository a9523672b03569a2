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

#include "layout/native/number_types.h"

#include <array>
#include <bit>

#include "layout/support/lists.h"

namespace clrlayout::native {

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

bool fitsFixedBuffer(std::string_view type) {
  constexpr auto kElements = std::to_array<std::string_view>(
      {"bool", "char", "sbyte", "byte", "short", "ushort", "int", "uint", "long", "ulong", "float", "double"});
  return contains(kElements, type);
}

bool NumberTypes::hasSizes(Bytes (*sizeOn)(Target)) const {
  return std::ranges::all_of(natives_,
                             [&](const CTypeOnTarget& each) { return each.type->elementSize == sizeOn(each.target); });
}

bool NumberTypes::hasFixedSize() const {
  return all([&](const CType& type) { return type.elementSize == first_.elementSize && type.form == first_.form; });
}

bool NumberTypes::isSigned() const {
  // An array of bytes is text or storage, whatever the sign of `char` is here.
  if (first_.elementSize == 1 && (first_.isArray || first_.isCharacter)) return false;
  return !all([](const CType& type) { return !type.isSigned && type.width != Width::Enum; });
}

std::string_view NumberTypes::wordType(bool hasSign) const {
  if (level_.hasNint) return hasSign ? "nint" : "nuint";
  return hasSign ? "IntPtr" : "UIntPtr";
}

std::string_view NumberTypes::fixedIntegerType() const {
  constexpr std::array<std::string_view, 5> kSigned{"sbyte", "short", "int", "long", "Int128"};
  constexpr std::array<std::string_view, 5> kUnsigned{"byte", "ushort", "uint", "ulong", "UInt128"};
  const auto size = static_cast<std::uint64_t>(first_.elementSize);
  if (!hasFixedSize() || !std::has_single_bit(size) || size > (level_.dotNet >= 7 ? 16U : 8U)) return {};
  return (isSigned() ? kSigned : kUnsigned).at(static_cast<std::size_t>(std::countr_zero(size)));
}

std::string_view NumberTypes::floatType() const {
  if (!hasFixedSize()) return hasSizes(sizeOfPointer) && level_.dotNet >= 6 ? "NFloat" : "";
  if (first_.floatFormat == FloatFormat::Half) return level_.dotNet >= 5 ? "Half" : "";
  if (first_.elementSize == 4) return "float";
  return first_.elementSize == 8 ? "double" : "";
}

std::string_view NumberTypes::numberType() const {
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

}  // namespace clrlayout::native
