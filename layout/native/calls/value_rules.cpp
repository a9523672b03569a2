// Judges one value against its C type. The two sides' pointers are followed together, and the rules apply where one
// side has no more of them. On a 64-bit target:
//
//     C#            C              after the pointers    verdict
//     out nuint     size_t*        8 bytes, 8 bytes      right
//     out int       size_t*        4 bytes, 8 bytes      C writes past the variable
//     IntPtr        size_t*        a word, a pointer     right, since a word may be any address
//     ref Point     point**        a struct, a pointer   one pointer too few
//     byte[]        void*          a byte, anything      right
//
// Structs and callbacks are handed back to the caller, which knows how each compares. No rule sees a name, and that of
// a length can do no more than make a warning of an error.

#include "layout/native/calls/value_rules.h"

#include <algorithm>

#include "layout/native/pairing/c_idioms.h"

namespace clrlayout::native {
namespace {

using engine::PassedValue;

/// Gives the number or pointer that a type begins with.
const CType& firstValueOf(const CType& type) {
  const CType* first = &type;
  while (first->record != nullptr && !first->record->fields.empty()) first = first->record->fields.front().type;
  return *first;
}

bool isUntyped(const CType& type) {
  return type.form == Form::Void && type.signature == nullptr;
}

bool isCByte(const CType& type) {
  return type.form == Form::Integer && type.elementSize == 1 && type.width != Width::Bool;
}

bool isCNumber(const CType& type) {
  return type.form == Form::Integer || type.form == Form::Float;
}

/// Tells whether this is an enum that has enumerators, which all fit into `size` bytes, which are fewer than 8.
bool fitsEnumerators(const CType& type, Bytes size) {
  const auto fits = [&](const CConstant* each) { return each->value && each->value->value >> (8 * size) == 0; };
  return type.enumeration != nullptr && !type.enumeration->members.empty() && size < 8 &&
         std::ranges::all_of(type.enumeration->members, fits);
}

class ValueJudge {
 public:
  ValueJudge(const PassedValue& ours, const std::optional<PassedValue>& wrapped, const ValueContext& context)
      : ours_(ours), wrapped_(wrapped), context_(context) {}

  ValueVerdict run(const CType& theirs) && {
    for (verdict_.reached = &theirs;; ++verdict_.depth) {
      const CType& type = *verdict_.reached;
      if (verdict_.depth > 0 && (isUntyped(type) || isAt(Kind::Void))) break;
      if (!type.whyUncertain.empty()) {
        verdict_.next = Next::SkipUncertain;
        break;
      }
      if (verdict_.depth == ours_.indirections) {
        judgeEnd(type);
        break;
      }
      const auto [pointee, followed] = followPointers(withoutWrappers(type), 1);
      if (followed == 0) {
        judgePointerFor(type);
        break;
      }
      verdict_.reached = pointee;
    }
    return verdict_;
  }

 private:
  using Kind = PassedValue::Kind;
  using Holder = PassedValue::Holder;
  using Next = ValueVerdict::Next;

  void blame(Flaw flaw) { verdict_.flaw = flaw; }
  void allow(Leniency leniency) { verdict_.leniency = leniency; }

  bool isAt(Kind kind) const { return verdict_.depth == ours_.indirections && ours_.kind == kind; }
  bool isByValue() const { return verdict_.depth == 0; }
  bool isOneVariable() const { return ours_.holder == Holder::Reference || ours_.holder == Holder::OutReference; }
  bool isBytes() const { return ours_.kind == Kind::Integer && ours_.size == 1; }

  /// C# has one more pointer, and C has none.
  void judgePointerFor(const CType& declared) {
    const CType& theirs = withoutWrappers(declared);
    const bool isLast = verdict_.depth + 1 == ours_.indirections;
    const bool isEmptyStruct = ours_.kind == Kind::Struct && layoutIn(*ours_.type, ours_.view)->fields.empty();
    if (isLast && (ours_.kind == Kind::Void || isEmptyStruct)) {
      ours_ = {.kind = Kind::Word, .size = context_.pointerSize, .holder = Holder::Pointer};
      return judgeScalar(declared);
    }
    if (isByValue() && declared.record != nullptr && context_.arrival == abi::Arrival::AsAddress && isLast) {
      if (ours_.kind == Kind::Struct) verdict_.next = Next::CompareStruct;
      return blame(Flaw::PointerForCopy);
    }
    if (theirs.form != Form::Integer || theirs.elementSize != context_.pointerSize || isSizeType(theirs)) {
      return blame(Flaw::PointerForValue);
    }
    // `uintptr_t` and LPARAM are meant for addresses. Another unsigned integer may be, unless `ref` is a slip.
    if (theirs.width == Width::Pointer) return;
    const bool mayBeSlip = isLast && ours_.size == theirs.elementSize;
    return theirs.isSigned || mayBeSlip || ours_.holder == Holder::Text ? blame(Flaw::PointerForValue)
                                                                        : allow(Leniency::PointerAsInteger);
  }

  void judgeEnd(const CType& theirs) {
    if (ours_.kind == Kind::Struct) return judgeStruct(theirs);
    if (ours_.kind != Kind::Variant) return judgeScalar(theirs);
    const auto isVariant = [&](const CType& type) { return type.record != nullptr && type.elementSize == ours_.size; };
    if (isVariant(theirs)) return;
    if (theirs.form != Form::Pointer) return blame(otherMeaning());
    const bool mayBeMeant = theirs.pointee != nullptr && (isVariant(*theirs.pointee) || isUntyped(*theirs.pointee));
    blame(mayBeMeant ? flawOfCopyFor(theirs) : Flaw::ValueForPointer);
  }

  /// C# passes a struct or a VARIANT itself, and C wants a pointer. Some ABIs make one, which leads to a copy.
  Flaw flawOfCopyFor(const CType& pointer) const {
    const CType* pointee = pointer.pointee;
    const bool isAddress = isByValue() && context_.arrival == abi::Arrival::AsAddress;
    if (!isAddress || (pointee != nullptr && pointee->form == Form::Pointer)) return Flaw::ValueForPointer;
    return pointee != nullptr && pointee->isConst ? Flaw::CopyForPointer : Flaw::CopyForWrittenPointer;
  }

  Flaw otherMeaning() const { return isByValue() ? Flaw::OtherMeaning : Flaw::OtherPointee; }

  void judgeStruct(const CType& theirs) {
    const bool isHandleForOpaque = wrapped_ && wrapped_->kind == Kind::Word && theirs.record != nullptr &&
                                   !theirs.record->isComplete && isOneVariable();
    if (isHandleForOpaque) return blame(Flaw::PointerForValue);
    if (theirs.record != nullptr) {
      verdict_.next = Next::CompareStruct;
      return;
    }
    if (!isByValue() && isCByte(theirs) && !wrapped_) {
      allow(Leniency::RawBytes);
    } else if (wrapped_) {
      ours_ = *wrapped_;
      judgeScalar(theirs);
    } else if (theirs.form == Form::Pointer) {
      judgeStructForPointer(theirs);
    } else if (!isCNumber(theirs) || (isByValue() && theirs.size() != ours_.size)) {
      blame(otherMeaning());
    } else {
      verdict_.next = Next::CompareStruct;
    }
  }

  void judgeStructForPointer(const CType& theirs) {
    blame(flawOfCopyFor(theirs));
    if (verdict_.flaw == Flaw::ValueForPointer || theirs.pointee == nullptr || theirs.pointee->record == nullptr)
      return;
    verdict_.reached = theirs.pointee;
    verdict_.next = Next::CompareStruct;
  }

  void judgeScalar(const CType& declared) {
    const CType& theirs = ours_.holder == Holder::Text ? declared : withoutWrappers(declared);
    if (theirs.record != nullptr && followPointers(theirs, 1).second == 0) {
      return isByValue() ? judgeScalarForRecord(theirs) : judgePointeeForRecord(theirs);
    }
    if (theirs.form == Form::Pointer || theirs.record != nullptr) return judgeScalarForPointer(theirs);
    if (theirs.signature != nullptr) return isBytes() ? allow(Leniency::RawBytes) : blame(Flaw::OtherPointee);
    if (!isByValue()) return judgePointee(theirs);
    if (theirs.isArray || (ours_.kind == Kind::Float) != (theirs.form == Form::Float)) return blame(Flaw::OtherMeaning);
    if (ours_.size != theirs.elementSize) judgeWidth(theirs);
  }

  void judgeScalarForRecord(const CType& theirs) {
    if (context_.arrival == abi::Arrival::AsAddress && ours_.kind == Kind::Word) return allow(Leniency::AddressOfCopy);
    const bool isFloat = firstValueOf(theirs).form == Form::Float;
    const bool meansTheSame = ours_.kind == Kind::Float ? theirs.record->isUnion : theirs.record->isUnion || !isFloat;
    return meansTheSame && ours_.size == theirs.size() ? allow(Leniency::MergedIntegers) : blame(Flaw::OtherMeaning);
  }

  /// Numbers may be the storage for a struct, or its first field. One `out` variable is all that C gets to fill.
  void judgePointeeForRecord(const CType& theirs) {
    const bool isAddress = ours_.kind == Kind::Word || ours_.kind == Kind::Interface || ours_.kind == Kind::Callback;
    if (ours_.holder == Holder::Text) return blame(Flaw::OtherPointee);
    if (isBytes() && ours_.holder != Holder::OutReference) return allow(Leniency::RawBytes);
    if (!theirs.record->isComplete) {
      return isAddress && ours_.holder != Holder::Pointer ? blame(Flaw::PointerForValue) : allow(Leniency::RawBytes);
    }
    const CType& first = firstValueOf(theirs);
    if (!theirs.record->isUnion && (ours_.kind == Kind::Float) != (first.form == Form::Float)) {
      return blame(Flaw::OtherPointee);
    }
    if (ours_.size == theirs.elementSize) return allow(Leniency::MergedIntegers);
    if (!isOneVariable()) return allow(Leniency::FirstElement);
    if (isAddress) return blame(Flaw::PointerForValue);
    if (ours_.size > theirs.elementSize) return blame(Flaw::LargePointee);
    const bool isFirst = ours_.holder == Holder::Reference && ours_.size == first.elementSize;
    return isFirst ? allow(Leniency::FirstElement) : blame(Flaw::SmallPointee);
  }

  void judgeScalarForPointer(const CType& theirs) {
    const CType& pointee = *followPointers(theirs, 1).first;
    if (ours_.kind == Kind::Word) return;
    if (ours_.kind == Kind::Callback) return judgeCallbackFor(pointee);
    if (ours_.kind == Kind::Interface) {
      if (pointee.form == Form::Pointer) blame(Flaw::ValueForPointer);
      return;
    }
    // A number of the very kind that C points to has lost its `ref`.
    const bool lacksPointer = pointee.form != Form::Void && pointee.form != Form::Pointer &&
                              pointee.elementSize == ours_.size && (isCNumber(pointee) || wrapped_);
    if (ours_.kind != Kind::Integer || lacksPointer || ours_.size < 4) return blame(Flaw::ValueForPointer);
    if (ours_.size == context_.pointerSize) return allow(Leniency::PointerAsInteger);
    if (ours_.size < context_.pointerSize) return blame(isByValue() ? Flaw::AddressTruncated : Flaw::SmallPointee);
    return isByValue() ? judgeWidth(theirs) : blame(Flaw::LargePointee);
  }

  void judgeCallbackFor(const CType& pointee) {
    if (isUntyped(pointee)) return;
    if (pointee.signature == nullptr)
      return blame(pointee.form == Form::Pointer ? Flaw::ValueForPointer : otherMeaning());
    const bool isManaged = ours_.declared->kind == TypeRef::Kind::FunctionPointer &&
                           ours_.declared->convention.kind == CallingConvention::Kind::Managed;
    if (isManaged) return blame(Flaw::ManagedFunction);
    verdict_.next = Next::CompareCallback;
  }

  /// Both sides point to numbers.
  void judgePointee(const CType& theirs) {
    const bool isSameClass = (ours_.kind == Kind::Float) == (theirs.form == Form::Float);
    if (isSameClass && ours_.size == theirs.elementSize) return;
    const bool isText = ours_.kind == Kind::Character;
    if (isCByte(theirs) && context_.length != Length::None && verdict_.depth == 1 && !(isText && theirs.isCharacter)) {
      // One variable may as well be meant for one byte, and the number after it for an index.
      const bool isBuffer = context_.length == Length::ByType && !isOneVariable();
      return isBuffer ? allow(Leniency::RawBytes) : blame(Flaw::NumbersForBytes);
    }
    if (isText) return blame(isSameClass ? Flaw::Encoding : Flaw::OtherPointee);
    if (isBytes() && !isOneVariable()) return blame(Flaw::BytesForNumbers);
    if (!isSameClass) return blame(Flaw::OtherPointee);
    if (ours_.size < theirs.elementSize) return blame(Flaw::SmallPointee);
    // All targets are little-endian, so one integer starts with its narrower self.
    const bool isOnlyRead = theirs.isConst && context_.isSentByManaged && verdict_.depth == 1;
    const bool isZeroedBoolean = ours_.kind == Kind::Boolean && ours_.isInitializedCopy && context_.isSentByManaged;
    const bool works = isOneVariable() && ours_.kind != Kind::Float && (isOnlyRead || isZeroedBoolean);
    blame(works ? Flaw::WidePointeeButLowBytesRead : Flaw::LargePointee);
  }

  /// Both sides have numbers of one class, with different sizes.
  void judgeWidth(const CType& theirs) {
    const bool isOursWider = ours_.size > theirs.elementSize;
    if (ours_.kind == Kind::Float) {
      return blame(context_.arrival == abi::Arrival::Extended ? Flaw::FloatConvertedByX87 : Flaw::OtherMeaning);
    }
    // A one-byte `char` has been converted to ANSI, which suits an `int` as `putchar` takes it, but no wide character.
    const bool takesCharacter = isOursWider || theirs.isCharacter || theirs.elementSize == 2;
    if (ours_.kind == Kind::Character && takesCharacter && std::min(ours_.size, theirs.elementSize) == 1) {
      return blame(Flaw::Encoding);
    }
    const bool isAddress = ours_.kind == Kind::Callback || ours_.kind == Kind::Interface;
    if (isAddress && isOursWider) return blame(Flaw::AddressTruncated);
    if (context_.arrival == abi::Arrival::Elsewhere) return blame(Flaw::ShiftsOthers);
    if (isOursWider == context_.isSentByManaged) {
      // Managed code has no reason to send what C cannot take, but C may send any value of its type.
      const bool fits = ours_.kind == Kind::Boolean ? theirs.width == Width::Enum : fitsEnumerators(theirs, ours_.size);
      return blame(context_.isSentByManaged || fits ? Flaw::WideButLowBytesRead : Flaw::Truncated);
    }
    if (context_.arrival == abi::Arrival::Extended) return blame(Flaw::NarrowButExtended);
    // A write to the lower half of a 64-bit register clears the upper half. Only a cast that drops bits can keep it.
    const bool isCleared =
        context_.isSentByManaged && context_.isInRegister && theirs.elementSize <= context_.pointerSize;
    if (!isCleared) return blame(Flaw::UpperBitsUnset);
    blame(ours_.isSigned && theirs.isSigned ? Flaw::SignLost : Flaw::NarrowInRegister);
  }

  /// A wrapper gives way to what it wraps, where C has no struct.
  PassedValue ours_;
  const std::optional<PassedValue>& wrapped_;
  const ValueContext& context_;
  ValueVerdict verdict_;
};

}  // namespace

const CType& withoutWrappers(const CType& type) {
  const CType* inner = &type;
  while (!inner->isArray && inner->record != nullptr && inner->record->fields.size() == 1) {
    const CField& field = inner->record->fields.front();
    if (field.size != inner->record->size || field.type->isArray) break;
    inner = field.type;
  }
  return *inner;
}

ValueVerdict judgeValue(const PassedValue& ours, const std::optional<PassedValue>& wrapped, const CType& theirs,
                        const ValueContext& context) {
  return ValueJudge(ours, wrapped, context).run(theirs);
}

bool freesBorrowedMemory(const PassedValue& ours, const CType& theirs) {
  const auto [freed, depth] = followPointers(theirs, ours.freedDepth);
  return ours.freedDepth > 0 && depth == ours.freedDepth && freed->isConst;
}

const FieldLayout* findBorrowedString(const TypeLayout& ours, const Record& theirs) {
  if (!ours.marshaled || !ours.hasReferences) return nullptr;
  const std::vector<PlacedField> natives = namedFieldsOf(theirs);
  for (const FieldLayout& field : ours.marshaled->fields) {
    const auto native = std::ranges::find(natives, field.offset, &PlacedField::offset);
    if (native == natives.end() || native->isInUnion) continue;
    const CType& type = *native->field->type;
    const bool isString = field.type->is(Primitive::String) && field.nativeForm == NativeForm::Pointer;
    if (isString && type.pointee != nullptr && type.pointee->isConst) return &field;
    const bool isNested = field.nested != nullptr && type.record != nullptr;
    if (const FieldLayout* inner = isNested ? findBorrowedString(*field.nested, *type.record) : nullptr) return inner;
  }
  return nullptr;
}

}  // namespace clrlayout::native
