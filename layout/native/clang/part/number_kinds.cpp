#include "layout/native/clang/part/number_kinds.h"

#include <clang/Basic/TargetInfo.h>
#include <llvm/ADT/StringSwitch.h>

#include <algorithm>
#include <optional>

namespace clrlayout::native {
namespace {

std::optional<Width> standardWidthOf(const Typedef& alias) {
  if (!alias.isInSystemHeader) return std::nullopt;
  return llvm::StringSwitch<std::optional<Width>>(llvm::StringRef(alias.name).ltrim('_'))
      .Cases("size_t", "ssize_t", "ptrdiff_t", "intptr_t", "uintptr_t", Width::Pointer)
      .Cases("INT_PTR", "UINT_PTR", "LONG_PTR", "ULONG_PTR", Width::Pointer)
      .Cases("int64_t", "uint64_t", "u_int64_t", "int_least64_t", "uint_least64_t", Width::Fixed)
      .Cases("int_fast64_t", "uint_fast64_t", "intmax_t", "uintmax_t", "s64", "u64", Width::Fixed)
      .Cases("off64_t", "ino64_t", "blkcnt64_t", "loff_t", "rlim64_t", "WCHAR", Width::Fixed)
      .Case("wchar_t", Width::WideChar)
      .Default(std::nullopt);
}

}  // namespace

Width widthOf(const clang::Type& integer, std::span<const Typedef> typedefs, const clang::ASTContext& context) {
  // The outermost typedef decides, since `WCHAR` stands for `wchar_t`.
  for (const Typedef& alias : typedefs) {
    if (const std::optional<Width> width = standardWidthOf(alias)) return *width;
  }
  if (integer.isBooleanType()) return Width::Bool;
  if (integer.isEnumeralType()) return Width::Enum;
  if (integer.isWideCharType()) return Width::WideChar;
  const bool isLong = integer.isSpecificBuiltinType(clang::BuiltinType::Long) ||
                      integer.isSpecificBuiltinType(clang::BuiltinType::ULong);
  // The `long` behind one of Windows's own types, such as DWORD, has 32 bits wherever that type exists.
  const bool isWindowsType =
      context.getTargetInfo().getTriple().isOSWindows() && std::ranges::any_of(typedefs, &Typedef::isInSystemHeader);
  return isLong && !isWindowsType ? Width::Long : Width::Fixed;
}

bool isCharacter(const clang::Type& integer, std::span<const Typedef> typedefs) {
  // In C, only `char` is a type of its own.
  const auto isCharacterTypedef = [](const Typedef& alias) {
    return alias.isInSystemHeader && llvm::is_contained({"wchar_t", "char8_t", "char16_t", "char32_t"}, alias.name);
  };
  return integer.isSpecificBuiltinType(clang::BuiltinType::Char_S) ||
         integer.isSpecificBuiltinType(clang::BuiltinType::Char_U) || integer.isWideCharType() ||
         integer.isChar8Type() || integer.isChar16Type() || integer.isChar32Type() ||
         std::ranges::any_of(typedefs, isCharacterTypedef);
}

FloatFormat floatFormatOf(clang::QualType real, const clang::ASTContext& context) {
  switch (llvm::APFloat::SemanticsToEnum(context.getFloatTypeSemantics(real))) {
    case llvm::APFloat::S_IEEEhalf: return FloatFormat::Half;
    case llvm::APFloat::S_IEEEsingle: return FloatFormat::Single;
    case llvm::APFloat::S_IEEEdouble: return FloatFormat::Double;
    default:
      return real->isSpecificBuiltinType(clang::BuiltinType::LongDouble) ? FloatFormat::LongDouble : FloatFormat::Other;
  }
}

}  // namespace clrlayout::native
