#include "layout/native/compare/explain/wording.h"

#include <fmt/format.h>

#include "layout/csharp/lexing/keywords.h"
#include "layout/model/type_name.h"
#include "layout/support/text.h"

namespace clrlayout::native {
namespace {

/// Names a C field for a message, as in "'online' (bool)".
std::string wordNativeField(const CField* field) {
  if (field == nullptr) return "C's data";
  if (field->name.empty()) {
    const Record* record = field->type->record;
    if (record == nullptr || !record->name.empty()) return fmt::format("'{}'", field->type->spelling);
    return record->isUnion ? "the anonymous union" : "the anonymous struct";
  }
  const std::string bits = field->bitWidth > 0 ? fmt::format(" : {}", field->bitWidth) : "";
  return fmt::format("'{}' ({}{})", field->name, field->type->spelling, bits);
}

std::string wordRecord(const Record& record) {
  return record.name.empty() ? "the C type" : record.name;
}

bool isConvertedByMarshaler(const Member& member) {
  return member.field->marshaledAs && member.form != Form::Record &&
         (member.field->decl->marshalAs || member.element->is(Primitive::Bool) || member.element->is(Primitive::Char) ||
          member.field->category == FieldCategory::Reference);
}

/// Says how two values of one size differ. It gives a format for the names of the two fields.
std::string_view wordClashOfValues(const ByteType& ours, const ByteType& theirs) {
  if (ours.isGroup() || theirs.isGroup()) return "{} has the size of {}, but not its parts";
  if (ours.isFloat() != theirs.isFloat()) {
    return ours.isFloat() ? "{} is floating-point, but {} is not" : "{} is not floating-point, but {} is";
  }
  if (ours.isFloat()) return "{} and {} have different floating-point formats";
  return theirs.meaning == Meaning::Pointer ? "{} is no pointer, but {} is"
                                            : "{} has the size of {}, but not its parts";
}

std::string wordPointee(const Pointee& pointee) {
  const std::string size = counted(pointee.size, "byte");
  switch (pointee.kind) {
    case Pointee::Kind::Integers: return "elements of " + size;
    case Pointee::Kind::Floats: return "floating-point numbers of " + size;
    case Pointee::Kind::Characters:
    case Pointee::Kind::ConvertedText: return "characters of " + size;
    case Pointee::Kind::Record: return "a struct";
    case Pointee::Kind::Function: return "a function";
    case Pointee::Kind::Unknown: break;
  }
  return "anything";
}

std::string wordTypeFault(const Subjects& subjects, const ByteField& native) {
  const Member& member = *subjects.member;
  const ByteField own = unwrap(*subjects.ours).value_or(*subjects.ours);
  const std::string ours = fmt::format("{} ({})", member.name, shortName(*member.field->type));
  const bool isElement = !native.isArray && subjects.nativeField->type->isArray;
  const std::string theirs = (isElement ? "an element of " : "") + wordNativeField(subjects.nativeField);
  if (own.type->mayBePointer() && !own.isArray && native.isArray) {
    return fmt::format("{} is a pointer, but {} is stored inline", ours, theirs);
  }
  if (own.isArray && !native.isArray && native.type->meaning == Meaning::Pointer) {
    return fmt::format("{} is stored inline, but {} is a pointer", ours, theirs);
  }
  const bool hasOtherElements = !own.type->isGroup() && !native.type->isGroup() && own.type->size != native.type->size;
  if (native.count == 0 || (own.size == native.size && hasOtherElements && own.isArray && native.isArray)) {
    if (own.type->size != native.type->size) {
      return fmt::format("{} has {} of {}, but {} has elements of {}", ours, isText(member) ? "characters" : "elements",
                         counted(own.type->size, "byte"), theirs, native.type->size);
    }
  } else if (own.size != native.size) {
    return fmt::format("{} {} {}, but {} is {}", ours, isConvertedByMarshaler(member) ? "is marshaled as" : "is",
                       counted(own.size, "byte"), theirs, withThousands(native.size));
  }
  if (own.type->pointee.kind != Pointee::Kind::Unknown && native.type->pointee.kind != Pointee::Kind::Unknown) {
    return fmt::format("{} points to {}, but {} to {}", ours, wordPointee(own.type->pointee), theirs,
                       wordPointee(native.type->pointee));
  }
  if (hasOtherElements && own.type->isFloat() == native.type->isFloat()) {
    return fmt::format("{} has the size of {}, but not its parts", ours, theirs);
  }
  return fmt::format(fmt::runtime(wordClashOfValues(*own.type, *native.type)), ours, theirs);
}

std::string_view sourceNameOf(const FieldLayout* field) {
  return sourceNameOfField(field->decl->name);
}

/// Spells a new declaration, which is one of the kinds that have an element.
std::string wordDeclaration(const Remedy& remedy, std::string_view plain) {
  const Declaration& made = remedy.declaration;
  const bool isKeyword = !plain.empty() && csharp::classifyWord(plain).kind != csharp::WordKind::Identifier;
  const std::string name = fmt::format("{}{}", isKeyword ? "@" : "", plain);
  if (made.element.empty()) {
    const std::string type = fmt::format("a new struct that matches {}", wordRecord(*remedy.nativeField->type->record));
    return made.kind == Declaration::Kind::Single ? type : fmt::format("{} inline elements of {}", made.count, type);
  }
  switch (made.kind) {
    case Declaration::Kind::FixedBuffer: return fmt::format("'fixed {} {}[{}]'", made.element, name, made.count);
    case Declaration::Kind::InlineArray:
      return fmt::format("an [InlineArray({})] struct of {}", made.count, made.element);
    case Declaration::Kind::ByValArray:
      return fmt::format("'[MarshalAs(UnmanagedType.ByValArray, SizeConst = {})] {}[] {}'", made.count, made.element,
                         name);
    case Declaration::Kind::Fields:
      return fmt::format("a struct with {} of type {}", counted(made.count, "field"), made.element);
    default: return fmt::format("'{} {}'", made.element, name);
  }
}

std::string wordRetyping(const Remedy& remedy) {
  const Declaration& made = remedy.declaration;
  const std::string_view name = sourceNameOf(remedy.field);
  switch (made.kind) {
    case Declaration::Kind::MarshalAs:
      return fmt::format("mark {} [MarshalAs(UnmanagedType.{})]", name, nameOf(made.marshalAs));
    case Declaration::Kind::InlineText:
      return fmt::format("mark {} [MarshalAs(UnmanagedType.ByValTStr, SizeConst = {})]", name, made.count);
    case Declaration::Kind::SizeConst: return fmt::format("set SizeConst = {}", made.count);
    case Declaration::Kind::CharSet:
      return fmt::format("set CharSet = CharSet.{} in [StructLayout]{}",
                         made.charSet == CharSet::Ansi ? "Ansi" : "Unicode",
                         made.count > 0 ? fmt::format(", and SizeConst = {}", made.count) : "");
    case Declaration::Kind::EnumBase:
      return fmt::format("declare its type as 'enum {} : {}'", remedy.field->type->decl->name, made.element);
    default: break;
  }
  std::string text = "declare it as " + wordDeclaration(remedy, name);
  if (made.isFirstElement) text += ", which is the first element, and reach the others through its address";
  if (remedy.others.empty()) return text;
  const std::string rest = remedy.others.size() > 1 ? fmt::format(" to {}", sourceNameOf(remedy.others.back())) : "";
  return fmt::format("{}, which also takes the place of {}{}", text, sourceNameOf(remedy.others.front()), rest);
}

std::string wordAddition(const Remedy& remedy) {
  if (remedy.nativeField->bitWidth > 0)
    return fmt::format("an integer for the bit-fields from '{}' on", remedy.nativeField->name);
  return wordDeclaration(remedy, remedy.name);
}

std::string wordPosition(const FieldLayout* before) {
  return before != nullptr ? fmt::format("before {}", sourceNameOf(before)) : "at the end";
}

std::string wordChange(const Remedy& remedy) {
  using Kind = Remedy::Kind;
  const std::string_view name = remedy.field != nullptr ? sourceNameOf(remedy.field) : "";
  const FieldLayout* other = remedy.others.empty() ? nullptr : remedy.others.front();
  switch (remedy.kind) {
    case Kind::None: break;
    case Kind::Retype: return wordRetyping(remedy);
    case Kind::Add:
      return fmt::format(
          "add {} {}{}", wordAddition(remedy), wordPosition(remedy.field),
          remedy.type->definition->layout == LayoutKind::Explicit ? ", and give each field C's offset" : "");
    case Kind::AddRest:
      return fmt::format(
          "add the other fields, starting with {}. A prefix is safe only behind a pointer to memory that native code "
          "allocates; waive the type if that is its only use",
          wordAddition(remedy));
    case Kind::Remove: return fmt::format("remove {}, unless the binding is for another version of the header", name);
    case Kind::Waive:
      return fmt::format(
          "{0} may be the binding's own, which is safe if native code never allocates, copies or indexes the struct; "
          "--waive {1}.{0} accepts this one field",
          name, shortName(*remedy.type->type));
    case Kind::Move: return fmt::format("declare {} {}", name, wordPosition(other));
    case Kind::Swap:
      return fmt::format("swap {}{} and {}", remedy.field->decl->offset ? "the offsets of " : "", name,
                         sourceNameOf(other));
    case Kind::SetOffset: return fmt::format("give {} [FieldOffset({})]", name, remedy.number);
    case Kind::SetPack:
      return remedy.number != 0 ? fmt::format("set Pack = {} in [StructLayout]", remedy.number)
                                : fmt::format("remove Pack = {}", remedy.type->definition->pack);
    case Kind::SetSize: return fmt::format("set Size = {} in [StructLayout]", remedy.number);
    case Kind::PadBefore: return fmt::format("add {} of padding before {}", counted(remedy.number, "byte"), name);
    case Kind::MakeSequential:
      if (!remedy.type->reordered) return "declare it [StructLayout(LayoutKind.Sequential)]";
      return fmt::format("the runtime reorders the fields because {}; let it marshal the type instead",
                         toString(*remedy.type->reordered));
    case Kind::MakeUnion:
      return "it is in a union: declare that as a struct with LayoutKind.Explicit and [FieldOffset(0)] on each field";
    case Kind::CoverBits:
      return "declare one integer for all the bit-fields that share their storage, and unpack it with properties";
  }
  return {};
}

}  // namespace

std::string wordFault(const Fault& fault, const Subjects& subjects) {
  using Kind = Fault::Kind;
  const std::string_view name = subjects.member != nullptr ? subjects.member->name : "";
  const std::string theirs = wordNativeField(subjects.nativeField);
  switch (fault.kind) {
    case Kind::Type:
    case Kind::Nested: return wordTypeFault(subjects, fault.theirs->field);
    case Kind::BitField:
      return fmt::format("{} ({}) does not cover just the storage of the bit-field {}", name,
                         shortName(*subjects.member->field->type), theirs);
    case Kind::Packing:
    case Kind::Padding:
    case Kind::InUnion:
    case Kind::AutoLayout:
    case Kind::StatedOffset:
      return fmt::format("{} is at offset {}, but {} is at {}", name, subjects.member->offset, theirs,
                         fault.theirs->field.offset);
    case Kind::Swap: return fmt::format("{} and {} are swapped", name, subjects.other->name);
    case Kind::Order:
      return fmt::format("{} is out of order: C has {} {}", name, theirs,
                         wordPosition(subjects.other != nullptr ? subjects.other->field : nullptr));
    case Kind::Missing:
      return fmt::format("{}{} is missing from the binding",
                         fault.position > fault.theirs->field.offset ? "part of " : "", theirs);
    case Kind::Prefix:
      return fmt::format("the binding declares only a prefix: it ends {} {}",
                         fault.position > fault.theirs->field.offset ? "inside" : "before", theirs);
    case Kind::Extra: return fmt::format("{} has no counterpart in {}", name, wordRecord(*subjects.record));
    case Kind::AfterEnd: return fmt::format("{} comes after the last field of {}", name, wordRecord(*subjects.record));
    case Kind::Size:
      return fmt::format("it is {}, but {} is {}", counted(subjects.size, "byte"), wordRecord(*subjects.record),
                         withThousands(subjects.nativeSize));
  }
  return {};
}

std::string wordNested(const Difference::Origin& origin) {
  return fmt::format("in {} ({}), {}", origin.path, origin.type, origin.message);
}

std::string wordAssumption(Leniency rule, const Subjects& subjects) {
  const std::string_view name = subjects.member != nullptr ? subjects.member->name : "";
  const std::string theirs = wordNativeField(subjects.nativeField);
  switch (rule) {
    case Leniency::Filler:
      return name.empty() ? fmt::format("the filler {} is left out", theirs)
                          : fmt::format("{} lies on {}, and one of them is a filler", name, theirs);
    case Leniency::FieldInPadding: return fmt::format("{} lies in padding", name);
    case Leniency::BitFields: return fmt::format("{} covers bit-fields, such as {}", name, theirs);
    case Leniency::SplitInteger: return fmt::format("{} is one of several pieces of {}", name, theirs);
    case Leniency::MergedIntegers: return fmt::format("{} takes the integers of {} as one", name, theirs);
    case Leniency::PointerAsInteger:
      return fmt::format("of {} and {}, one is a pointer and one an integer", name, theirs);
    case Leniency::CharacterPointer:
      return fmt::format("{} (char*) must be cast, since {} does not point to UTF-16", name, theirs);
    case Leniency::RunOfFields: return fmt::format("{} and the fields after it make up {}", name, theirs);
    case Leniency::RawBytes: return fmt::format("{} and {} are compared only as bytes", name, theirs);
    case Leniency::PartOfUnion: return fmt::format("it leaves out {}, which is in a union", theirs);
    case Leniency::SteppedOverFields: return fmt::format("its offsets step over {}", theirs);
    case Leniency::StatedSize: return fmt::format("a stated Size stands for {}", theirs);
    case Leniency::FlexibleArray: return fmt::format("the length of {} is left open", theirs);
    case Leniency::GenericAddress:
      return fmt::format(
          "it is passed with its length for the generic {}, so only the first {} were compared; --map names its own C "
          "type",
          wordRecord(*subjects.record), counted(subjects.nativeSize, "byte"));
    case Leniency::SameBits:
    case Leniency::Cast:
    case Leniency::FirstElement:
    case Leniency::AddressOfCopy:
    case Leniency::FreedByMarshaler: return std::string(Leniencies::rowOf(rule).summary);
    case Leniency::Opaque: return "it is opaque to C#";
    case Leniency::Handle: return "it is a handle";
  }
  return {};
}

std::string wordInside(const TypeLayout& type, std::string_view text) {
  return fmt::format("in {}, {}", shortName(*type.type), text);
}

std::string wordRemedy(const Remedy& remedy, const TypeLayout& compared) {
  std::string text = wordChange(remedy);
  if (text.empty()) return text;
  if (remedy.type != &compared) text = wordInside(*remedy.type, text);
  return remedy.breaksOtherTargets ? "in a declaration for these targets only, " + text : text;
}

std::string wordNoSingleDeclaration(std::string_view reason) {
  return fmt::format(
      "No single declaration fits all targets: {}. Declare one type for each group, and choose at run time or with #if",
      reason);
}

}  // namespace clrlayout::native
