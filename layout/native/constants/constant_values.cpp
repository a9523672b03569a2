// A C# constant is right if it has the bits of the C value at its own width, and has lost none that matter:
//
//     unchecked((int)0x80004005)   for 0x80004005u    is right: the same 32 bits
//     uint.MaxValue                for -1             is right: -1 fits into 32 bits
//     (int)-1                      for ~0ULL          is right: it widens to that again
//     uint.MaxValue                for ~0ULL          is wrong: it is truncated

#include "layout/native/constants/constant_values.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "layout/support/lists.h"
#include "layout/support/text.h"

namespace clrlayout::native {
namespace {

constexpr int kWidestInteger = 64;

CInteger integerOfType(std::int64_t value, Primitive type, Target target) {
  using enum Primitive;
  const bool isSigned = contains(std::array{SByte, Short, Int, Long, NInt}, type);
  if (contains(std::array{Bool, SByte, Byte}, type)) return {value, 8, isSigned};
  if (contains(std::array{Char, Short, UShort}, type)) return {value, 16, isSigned};
  if (type == NInt || type == NUInt) return {value, static_cast<int>(infoOf(target).pointerSize) * 8, isSigned};
  return {value, type == Int || type == UInt ? 32 : kWidestInteger, isSigned};
}

/// Cuts a value to a width, and extends it again with its sign or with zeros.
std::int64_t wrapped(std::int64_t value, int width, bool isSigned) {
  const int spare = kWidestInteger - width;
  const std::uint64_t high = static_cast<std::uint64_t>(value) << spare;
  return isSigned ? static_cast<std::int64_t>(high) >> spare : static_cast<std::int64_t>(high >> spare);
}

bool isNegative(const CInteger& number) {
  return number.isSigned && number.value < 0;
}

bool isSameNumber(const CInteger& a, const CInteger& b) {
  return a.value == b.value && isNegative(a) == isNegative(b);
}

bool standsFor(const CInteger& ours, const CInteger& theirs) {
  if (wrapped(ours.value ^ theirs.value, ours.width, false) != 0) return false;
  return wrapped(theirs.value, ours.width, isNegative(theirs)) == theirs.value ||
         wrapped(ours.value, theirs.width, theirs.isSigned) == theirs.value;
}

std::string decimalOf(const CInteger& number) {
  return isNegative(number) ? fmt::to_string(number.value) : fmt::to_string(static_cast<std::uint64_t>(number.value));
}

std::string hexadecimalOf(const CInteger& number) {
  return fmt::format("0x{:X}", static_cast<std::uint64_t>(wrapped(number.value, number.width, false)));
}

/// Small numbers are usually counts, and large ones flags or codes.
bool readsBetterInHexadecimal(const CInteger& number) {
  constexpr std::int64_t kLargestCount = 255;
  return isNegative(number) ? number.value < INT16_MIN : static_cast<std::uint64_t>(number.value) > kLargestCount;
}

std::string describeNumber(const CInteger& number) {
  if (!readsBetterInHexadecimal(number)) return decimalOf(number);
  return fmt::format("{} ({})", decimalOf(number), hexadecimalOf(number));
}

std::string digitsOf(std::uint64_t bits, int radix, const NumberStyle& style) {
  if (radix == 2) return fmt::format("0b{:0{}b}", bits, std::max<std::size_t>(style.digits, 1));
  const std::string digits = fmt::format("{:0{}X}", bits, std::max<std::size_t>(style.digits, 1));
  return "0x" + (style.isLowerCase ? toLower(digits) : digits);
}

bool suitsType(std::string_view suffix, Primitive type) {
  const std::string letters = toLower(suffix);
  return type == Primitive::ULong || (type == Primitive::Long && letters == "l") ||
         (type == Primitive::UInt && letters == "u");
}

/// Finds a value of the C# type that stands for the C value on every platform.
std::optional<CInteger> valueThatFitsAll(std::span<const ConstantComparison* const> judged, Primitive type) {
  // A constant of type `nint` or `nuint` has only 32 bits to give.
  CInteger candidate = integerOfType(0, type, Target::WinX86);
  candidate.value = wrapped(judged.front()->nativeInteger.value, candidate.width, candidate.isSigned);
  const auto fits = [&](const ConstantComparison* each) {
    return standsFor(integerOfType(candidate.value, type, each->platform.target), each->nativeInteger);
  };
  if (type == Primitive::Bool && candidate.value > 1) return std::nullopt;
  return std::ranges::all_of(judged, fits) ? std::optional(candidate) : std::nullopt;
}

std::string describeValuesByTarget(std::span<const ConstantComparison* const> judged) {
  std::vector<std::pair<std::string, std::vector<std::string_view>>> values;
  for (const ConstantComparison* each : judged) {
    const CInteger& number = each->nativeInteger;
    const std::string text = readsBetterInHexadecimal(number) ? hexadecimalOf(number) : decimalOf(number);
    auto entry = std::ranges::find_if(values, [&](const auto& value) { return value.first == text; });
    if (entry == values.end()) entry = values.insert(entry, {text, {}});
    addOnce(entry->second, nameOf(each->platform.target));
  }
  std::vector<std::string> parts;
  parts.reserve(values.size());
  for (const auto& [text, targets] : values) parts.push_back(fmt::format("{} on {}", text, fmt::join(targets, ", ")));
  return fmt::to_string(fmt::join(parts, "; "));
}

std::optional<ConstantValue> rightValueOf(std::span<const ConstantComparison* const> judged) {
  const Primitive type = judged.front()->value->type;
  if (const auto value = valueThatFitsAll(judged, type)) return ConstantValue{value->value, type};
  const bool isSigned = std::ranges::any_of(judged, isNegative, &ConstantComparison::nativeInteger);
  for (const Primitive wider :
       isSigned ? std::array{Primitive::Int, Primitive::Long} : std::array{Primitive::UInt, Primitive::ULong}) {
    const bool isWider = integerOfType(0, wider, Target::WinX86).width > integerOfType(0, type, Target::WinX86).width;
    const auto value = isWider || type == Primitive::Bool ? valueThatFitsAll(judged, wider) : std::nullopt;
    if (value) return ConstantValue{value->value, wider};
  }
  return std::nullopt;
}

std::string fixFor(std::span<const ConstantComparison* const> judged, std::optional<ConstantValue> right) {
  if (right) {
    const bool keepsType = right->type == judged.front()->value->type;
    return describeNewValue(literalOf(*right), keepsType ? "" : keywordOf(right->type));
  }
  return fmt::format(
      "no one 'const' fits every target, so choose the value at run time, in a 'static readonly' "
      "field: {}",
      describeValuesByTarget(judged));
}

std::string whyNotJudged(const ConstantDecl& ours, const CConstant& theirs) {
  if (!theirs.restsOn.empty()) return fmt::format("the value of {} rests on {}", theirs.name, theirs.restsOn);
  if (!theirs.value) return fmt::format("{} is not an integer constant in C", theirs.name);
  return ours.value ? "" : "its value is not an integer that can be worked out from the inputs";
}

}  // namespace

std::string literalOf(ConstantValue value, const NumberStyle& style) {
  if (value.type == Primitive::Bool) return value.value != 0 ? "true" : "false";
  const CInteger number = integerOfType(value.value, value.type, Target::WinX86);
  const bool isLarge = readsBetterInHexadecimal(number);
  // A small negative number is no pattern of bits, and a cast to `nint` is no constant.
  const bool needsSign = isNegative(number) && (!isLarge || value.type == Primitive::NInt);
  const int radix = needsSign ? 10 : style.radix.value_or(isLarge ? 16 : 10);
  const std::string_view suffix = suitsType(style.suffix, value.type) ? std::string_view(style.suffix) : "";
  const std::string digits =
      radix == 10 ? decimalOf(number)
                  : digitsOf(static_cast<std::uint64_t>(wrapped(number.value, number.width, false)), radix, style);
  if (value.type == Primitive::Char) return "(char)" + digits;
  if (isNegative(number) && radix != 10) return fmt::format("unchecked(({}){})", keywordOf(value.type), digits);
  return fmt::format("{}{}", digits, suffix);
}

std::string describeNewValue(std::string_view literal, std::string_view newType) {
  return newType.empty() ? fmt::format("set it to {}", literal)
                         : fmt::format("make its type {}, and set it to {}", newType, literal);
}

void judgeConstant(const ConstantDecl& ours, const CConstant& theirs, ConstantComparison& comparison) {
  comparison.value = ours.value;
  if (theirs.value && theirs.restsOn.empty()) {
    comparison.nativeInteger = *theirs.value;
    comparison.nativeValue = {theirs.value->value, theirs.value->isSigned ? Primitive::Long : Primitive::ULong};
  }
  comparison.reason = whyNotJudged(ours, theirs);
  if (!comparison.reason.empty()) {
    comparison.verdict = Verdict::Skipped;
    return;
  }
  const CInteger number = integerOfType(ours.value->value, ours.value->type, comparison.platform.target);
  if (isSameNumber(number, *theirs.value)) return;
  const std::string values =
      fmt::format("it is {}, but {} is {}", describeNumber(number), theirs.name, describeNumber(*theirs.value));
  if (standsFor(number, *theirs.value)) {
    comparison.assumptions.push_back({.rule = Leniency::SameBits, .message = values + ", with the same bits"});
  } else {
    comparison.verdict = Verdict::Mismatch;
    comparison.message = values;
  }
}

void settleConstantFix(std::span<ConstantComparison> comparisons) {
  if (std::ranges::count(comparisons, Verdict::Mismatch, &ConstantComparison::verdict) == 0) return;
  std::vector<const ConstantComparison*> judged;
  for (const ConstantComparison& each : comparisons) {
    if (each.verdict != Verdict::Skipped) judged.push_back(&each);
  }
  const std::optional<ConstantValue> right = rightValueOf(judged);
  const std::string fix = fixFor(judged, right);
  for (ConstantComparison& each : comparisons) {
    if (each.verdict != Verdict::Mismatch) continue;
    each.fix = fix;
    each.rightValue = right;
  }
}

}  // namespace clrlayout::native
