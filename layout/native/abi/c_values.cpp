#include "layout/native/abi/c_values.h"

#include <algorithm>

namespace clrlayout::native::abi {
namespace {

/// Records are reduced by recursion.
constexpr int kDeepestRecord = 200;

Value withDoubt(Value value, Doubt doubt) {
  if (value.doubt == Doubt::None) value.doubt = doubt;
  return value;
}

Value numberOf(const CType& type, Target target) {
  using enum Leaf::Kind;
  if (type.elementSize <= 0) return withDoubt({}, Doubt::UnknownLayout);
  const Value integer = Value::scalar(Integer, type.elementSize);
  // One that is wider than a word is a struct in all but name.
  if (type.isMemberPointer && integer.size > infoOf(target).pointerSize) return withDoubt(integer, Doubt::RareNumber);
  switch (type.floatFormat) {
    case FloatFormat::None: return isRegisterSize(integer.size) ? integer : withDoubt(integer, Doubt::RareNumber);
    case FloatFormat::Single:
    case FloatFormat::Double: return Value::scalar(Float, type.elementSize);
    case FloatFormat::LongDouble:
      // Android gives x64 the 128-bit format of Arm64, and WebAssembly passes that as two integers.
      if (target == Target::BrowserWasm) break;
      return Value::scalar(isSystemV(target) && target != Target::AndroidX64 ? X87 : Float, type.elementSize);
    default: break;
  }
  return withDoubt(integer, Doubt::RareNumber);
}

/// A lone bit-field counts as the whole of its type. Source: isSingleElementStruct in Clang's ABIInfoImpl.cpp.
bool fillsAlone(const CField& field, const Value& element, const Record& record) {
  return record.fields.size() == 1 && field.type->size() == record.size && element.size == record.size &&
         (!element.isAggregate || element.wrapsOneNumber);
}

/// Finds the structs on which GCC, Clang and Microsoft's compiler are known to differ, or may.
bool compilersMayDiffer(const Record& record, const Value& value, Target target) {
  const bool hasFloats = value.hasLeaf(Leaf::Kind::Float) || value.hasLeaf(Leaf::Kind::Vector);
  if (target == Target::WinX86) return record.requiredAlignment > 4;
  if (target == Target::WinX64) return false;
  // Clang looks past an unnamed bit-field, and what WebAssembly's description says of one is open.
  if (target == Target::BrowserWasm) return record.hasFieldsLeftOut && record.fields.size() == 1;
  if (!isSystemV(target)) {
    const bool isMicrosoftClass = target == Target::WinArm64 && record.isNonPod;
    return (record.hasFieldsLeftOut || isMicrosoftClass) && value.homogeneousLeaf();
  }
  if (record.size > 16) return false;
  if (value.hasLeaf(Leaf::Kind::X87) && value.leaves.size() > 1) return true;
  // GCC takes an unnamed bit-field for an integer, and Clang for padding.
  const bool hasEmptyHalf =
      value.leaves.empty() || value.leaves.front().offset > 0 || (record.size > 8 && value.leaves.back().offset < 8);
  if (record.hasFieldsLeftOut && (hasFloats || hasEmptyHalf)) return true;
  // Clang asks whether a struct inside a packed one is aligned, and GCC whether its numbers are.
  return !value.hasUnalignedLeaf() && std::ranges::any_of(record.fields, [&](const CField& field) {
    return field.type->record != nullptr && field.type->alignment > record.alignment;
  });
}

Convention conventionOf(CConvention convention) {
  switch (convention) {
    case CConvention::Cdecl: return Convention::Cdecl;
    case CConvention::StdCall: return Convention::StdCall;
    case CConvention::FastCall: return Convention::FastCall;
    case CConvention::ThisCall: return Convention::ThisCall;
    case CConvention::Other: break;
  }
  return Convention::Other;
}

}  // namespace

Value CValues::valueOf(const CType& type) {
  if (type.form == Form::Void) return {};
  Value value = elementOf(type);
  return type.whyUncertain.empty() || type.form == Form::Pointer ? value : withDoubt(value, Doubt::UnknownLayout);
}

/// Gives the value of a type that is no array, or of each element of one that is.
Value CValues::elementOf(const CType& type) {
  if (type.record != nullptr) return valueOf(*type.record);
  if (type.isVector) {
    // Only a lone vector of 16 bytes is modelled. An array of smaller ones has less than its size for an alignment.
    const bool isModelled = type.size() == 16 && type.alignment == 16 && infoOf(target_).pointerSize == 8;
    return withDoubt(Value::scalar(Leaf::Kind::Vector, std::max<Bytes>(type.size(), 1)),
                     isModelled ? Doubt::None : Doubt::RareNumber);
  }
  Value number = numberOf(type, target_);
  if (!type.isComplex) return number;
  Value pair{.size = 2 * number.size, .alignment = number.alignment, .isAggregate = true};
  pair.addField(number, 0, 2);
  return withDoubt(pair, number.hasLeaf(Leaf::Kind::Float) ? Doubt::None : Doubt::RareNumber);
}

void CValues::addField(const CField& field, Value& value) {
  if (field.bitWidth > 0) {
    value.addField(Value::scalar(Leaf::Kind::Integer, 1), field.offset, field.size);
    return;
  }
  const Value element = elementOf(*field.type);
  if (field.size == 0 && value.doubt == Doubt::None) value.doubt = Doubt::RareStruct;
  // A base class may be smaller than its type, which has padding at its end.
  value.addField(element, field.offset, element.size == 0 ? 1 : roundUp(field.size, element.size) / element.size);
  if (!isRegisterSize(field.size)) value.hasOddField = true;
}

const Value& CValues::valueOf(const Record& record) {
  if (const auto known = records_.find(&record); known != records_.end()) return known->second;
  // The Arm standards ignore an attribute that aligns the struct as a whole. Apple and Microsoft heed it.
  const TargetInfo& target = infoOf(target_);
  const bool isArmStandard = (target.architecture == Architecture::Arm || target.architecture == Architecture::Arm64) &&
                             !target.isApple() && target.os != OperatingSystem::Windows;
  Value value{.size = record.size,
              .alignment = isArmStandard ? record.fieldAlignment : record.alignment,
              .isAggregate = true,
              .isNonTrivial = record.isNonTrivial,
              .isNonPod = record.isNonPod};
  if (!record.isComplete || !record.whyUncertain.empty() || record.depth > kDeepestRecord) {
    value.doubt = Doubt::UnknownLayout;
  } else if (record.size <= kLargestInspected) {
    if (record.fields.empty()) value.doubt = Doubt::EmptyStruct;
    for (const CField& field : record.fields) addField(field, value);
    const CField* first = record.fields.empty() ? nullptr : &record.fields.front();
    value.wrapsOneNumber = first != nullptr && fillsAlone(*first, elementOf(*first->type), record);
  }
  if (value.doubt == Doubt::None && compilersMayDiffer(record, value, target_)) value.doubt = Doubt::RareStruct;
  return records_[&record] = std::move(value);
}

Call CValues::callOf(const CFunction& function) {
  Call call{.target = target_,
            .convention = conventionOf(function.convention),
            .isMemberFunction = function.isMethod,
            .result = valueOf(*function.result)};
  for (const CType* parameter : function.parameters) call.parameters.push_back(valueOf(*parameter));
  // Windows makes a method return every struct through a pointer, but a complex number is no struct there.
  if (function.isMethod && function.result->isComplex) call.result.doubt = Doubt::RareNumber;
  if (function.isVariadic) call.fixedCount = function.parameters.size();
  return call;
}

}  // namespace clrlayout::native::abi
