// Chooses the smallest change that makes one value suit its C type on every target. The pointers of the two sides are
// counted first:
//
//     C has       C#            C                 change
//     as many     out int       size_t*           out nuint: only the end changes
//                 bool          _Bool             a MarshalAs, which keeps the type
//                 Mode          uint8_t           the enum's underlying type, which keeps it too
//     more        Point         const point*      in Point
//                 out int       opaque**          out nint: the end is an address
//     fewer       ref Handle    opaque*           Handle
//
// A change may leave a lesser difference behind, as `ref bool` for `_Bool*` does. The next comparison finds that.

#include "layout/native/calls/fixes/value_change.h"

#include <fmt/core.h>

#include "layout/model/type_name.h"
#include "layout/support/lists.h"

namespace clrlayout::native {
namespace {

constexpr std::string_view kConvertText = ", and convert the text yourself";

bool hasElement(const TypeRef& type) {
  using enum TypeRef::Kind;
  return type.kind == ByRef || type.kind == Pointer || type.kind == Array || engine::isSpan(type);
}

class ValueFixer {
 public:
  ValueFixer(CallRemedy& remedy, Natives natives, const ValueFixContext& context)
      : remedy_(remedy),
        change_(remedy.change),
        declared_(remedy.change.value()),
        value_(remedy.value),
        natives_(std::move(natives)),
        context_(context),
        types_(context.types) {}

  void run() && {
    if (isResult() && remedy_.nativeSlot != kResultSlot) {
      // Without PreserveSig, the marshaler adds a pointer of its own.
      natives_ = behindPointers(natives_, 1);
      --value_.indirections;
      if (natives_.empty()) return decline("C's last parameter is no pointer to the result");
    }
    if (remedy_.kind == CallRemedy::Kind::Unborrow) return unborrow();
    const bool isVoid = holdsEverywhere(natives_, [](const CType& type) { return type.form == Form::Void; });
    if (isVoid || declared_.type->is(Primitive::Void)) return retypeWhole(types_.value(natives_), natives_);
    const Natives ends = behindPointers(natives_, value_.indirections);
    if (ends.empty() || isHandleByReference(ends)) return dropPointers();
    if (holdsEverywhere(ends, [](const CType& type) { return type.form == Form::Pointer; })) return addPointer(ends);
    changeEnd(ends);
  }

 private:
  using Kind = engine::PassedValue::Kind;
  using Holder = engine::PassedValue::Holder;
  using Change = SignatureChange::Kind;

  bool isResult() const { return change_.slot == kResultSlot; }
  bool isText() const { return value_.holder == Holder::Text; }
  bool isClass() const { return value_.kind == Kind::Struct && value_.type->shape == Shape::Class; }
  bool isGenerated() const { return change_.signature.marshaling == Marshaling::Generated; }
  bool isMarkedAs(UnmanagedType form) const { return declared_.marshalAs && declared_.marshalAs->type == form; }
  /// Gives the number or address that the value is, or that it merely wraps.
  const engine::PassedValue& scalar() const { return remedy_.wrapped ? *remedy_.wrapped : value_; }

  void decline(std::string why) { remedy_.whyNot = std::move(why); }

  bool isHandleByReference(const Natives& ends) const {
    const bool isAddress = scalar().kind == Kind::Word || scalar().kind == Kind::Interface;
    if (!isAddress || value_.indirections == 0) return false;
    if (!holdsEverywhere(ends, [](const CType& type) { return type.record != nullptr; })) return false;
    // An `out IntPtr` for a struct that C fills in is better off as that struct.
    const bool isVariable = declared_.refKind != RefKind::None && value_.declared->kind == TypeRef::Kind::Primitive;
    return !isVariable || !ends.front().type->record->isComplete || !types_.value(ends).exists();
  }

  /// Tells whether the end of the value has the class and the size of this C type on some target.
  bool isLike(const Natives& natives) const {
    return std::ranges::any_of(natives, [&](const CTypeOnTarget& each) {
      return each.type->size() == scalar().size && (each.type->form == Form::Float) == (scalar().kind == Kind::Float);
    });
  }

  void retype(NewType type) {
    const std::string before =
        spellNewType({.refKind = declared_.refKind, .around = declared_.type}, shortName(*value_.declared));
    if (spellNewType(type, spellPlainly(type)) == before)
      return decline("no other type travels as C's does on all the checked targets");
    change_.kind = Change::Retype;
    change_.type = type;
  }

  /// A handle class does more than hold a number, so it is never given up.
  bool mayGiveUpType() {
    const TypeDecl* decl = value_.declared->decl;
    if (decl == nullptr || isText()) return true;
    const bool isNumber = decl->assembly->isFramework && remedy_.wrapped;
    const bool isHandle = value_.kind == Kind::Word || value_.kind == Kind::Interface || value_.kind == Kind::Callback;
    if (isNumber || (!context_.isWarning && !isHandle)) return true;
    decline(fmt::format("the declaration would lose its {}{}", shortName(*value_.declared),
                        context_.isWarning ? ", and works as it is" : ""));
    return false;
  }

  void retypeWhole(NewType type, const Natives& natives) {
    if (!type.exists()) {
      if (natives.front().type->record != nullptr)
        remedy_.advice = fmt::format("declare it with a struct that matches {}", natives.front().type->spelling);
      return decline(types_.whyNone(natives));
    }
    if (type.builtIn == "void" || mayGiveUpType()) return retype(type);
    remedy_.advice = fmt::format("declare it as {}, and convert it yourself", spellNewType(type, spellPlainly(type)));
  }

  void retypeEnd(NewType type, const Natives& ends) {
    type.around = declared_.type;
    type.refKind = declared_.refKind;
    retypeWhole(type, ends);
  }

  /// The marshaler makes the last pointer of a text or a class, so a word for that pointer takes the type's place.
  void retypeAsAddress(std::string_view sequel) {
    retypeEnd(types_.word(), natives_);
    change_.sequel = sequel;
  }

  void unborrow() {
    NewType address = types_.word();
    if (!isResult()) address.refKind = declared_.refKind;
    if (!isResult() && declared_.refKind == RefKind::None) address.around = declared_.type;
    retype(address);
    change_.sequel = ", and read it with Marshal.PtrToStructure";
    if (!isText()) return;
    const bool isUtf8 = isMarkedAs(UnmanagedType::LPUTF8Str) || (isGenerated() && !declared_.marshalAs);
    change_.sequel = ", and read it with Marshal.PtrToStringUni";
    if (value_.size == 1)
      change_.sequel =
          isUtf8 ? ", and read it with Marshal.PtrToStringUTF8" : ", and read it with Marshal.PtrToStringAnsi";
  }

  void dropPointers() {
    if (isMarkedAs(UnmanagedType::LPStruct) && !isClass()) {
      change_.kind = Change::Unmark;
      return;
    }
    int depth = value_.indirections - 1;
    while (behindPointers(natives_, depth).empty()) --depth;
    const TypeRef* rest = declared_.type;
    int excess = value_.indirections - depth;
    for (; excess > 0 && hasElement(*rest); --excess) rest = &rest->element();
    const bool isOtherNumber = rest->kind == TypeRef::Kind::Primitive && depth == 0 && !isLike(natives_) &&
                               !rest->is(Primitive::Bool) && !rest->is(Primitive::Char);
    if (excess > 0 || isOtherNumber || rest->is(Primitive::Void)) return retypeWhole(types_.value(natives_), natives_);
    retype({.declared = rest});
  }

  void addPointer(const Natives& ends) {
    if (isText()) return decline("it is not clear whether C wants an array of strings or a place for one");
    if (isClass()) return retypeAsAddress("");
    const Natives pointees = behindPointers(ends, 1);
    const bool isOpaque = holdsEverywhere(pointees, [&](const CType& type) {
      return type.form == Form::Pointer || type.signature != nullptr || (type.record && !type.record->isComplete);
    });
    // An integer of 32 bits or more that is unlike what C points to is meant to hold the address.
    const bool holdsAddress = scalar().kind == Kind::Integer && scalar().size >= 4 && !isLike(pointees);
    if (holdsAddress || pointees.empty()) return retypeNumber(types_.word(), ends);
    if (value_.holder == Holder::Pointer)
      return retype({.refKind = declared_.refKind, .declared = &withoutRef(), .pointers = 1});
    if (scalar().kind == Kind::Integer && isOpaque) return retypeNumber(types_.word(), ends);
    if (isOpaque || value_.indirections > 0 || isResult()) return retypeEnd(types_.word(), ends);
    const NewType pointer = types_.pointerTo({.declared = declared_.type}, pointees);
    if (pointer.declared != nullptr || mayGiveUpType()) retype(pointer);
  }

  const TypeRef& withoutRef() const {
    return declared_.refKind == RefKind::None ? *declared_.type : declared_.type->element();
  }

  void changeEnd(const Natives& ends) {
    if (mark(ends)) return;
    if (isText()) return retypeAsAddress(kConvertText);
    if (isClass()) return retypeAsAddress("");
    const bool isRecord = holdsEverywhere(ends, [](const CType& type) { return type.record != nullptr; });
    if (!isRecord) return retypeNumber(types_.number(ends), ends);
    if (value_.kind == Kind::Struct && !remedy_.wrapped)
      return decline("the struct has C's bytes, and no change of this value makes it travel as C's does");
    retypeEnd(types_.value(ends), ends);
  }

  /// Gives the number to the user's enum or wrapper if that can have it, and else to the value.
  void retypeNumber(NewType number, const Natives& ends) {
    const TypeDecl* decl = value_.declared->decl;
    const bool isOwn = number.exists() && context_.mayChangeType && decl != nullptr && !decl->assembly->isFramework;
    const auto primitive = findPrimitiveByKeyword(number.builtIn);
    if (isOwn && decl->kind == TypeKind::Enum && primitive && groupOf(*primitive) == PrimitiveGroup::Integer) {
      change_.kind = Change::EnumBase;
    } else if (isOwn && remedy_.wrapped && wrapsWrongInteger(ends)) {
      change_.kind = Change::RetypeField;
      change_.field = &layoutIn(*value_.type, value_.view)->fields.front();
    } else {
      return retypeEnd(number, ends);
    }
    change_.type = number;
    change_.changedType = value_.declared;
  }

  /// A wrapper of the right number that still goes wrong does so because it is a struct.
  bool wrapsWrongInteger(const Natives& ends) const {
    const TypeRef& field = *layoutIn(*value_.type, value_.view)->fields.front().type;
    if (field.kind != TypeRef::Kind::Primitive || value_.declared->decl->isGeneric()) return false;
    return holdsEverywhere(ends, [](const CType& type) { return type.form != Form::Float; }) &&
           scalar().kind != Kind::Float && ends.front().type->elementSize != scalar().size;
  }

  /// A `bool`, a `char` and a string can keep their types.
  bool mark(const Natives& ends) {
    const Bytes size = ends.front().type->elementSize;
    const bool isSame = holdsEverywhere(
        ends, [&](const CType& type) { return type.form == Form::Integer && type.elementSize == size; });
    const TypeRef& outer = withoutRef();
    const bool isArray = outer.kind == TypeRef::Kind::Array && &outer.element() == value_.declared;
    if (!types_.isMarshaled() || !isSame || (&outer != value_.declared && !isArray)) return false;
    const std::optional<UnmanagedType> form = formFor(size, *ends.front().type);
    if (!form) return false;
    change_.kind = isArray ? Change::MarshalElementsAs : Change::MarshalAs;
    change_.form = *form;
    return true;
  }

  static std::optional<UnmanagedType> formOfBoolean(Bytes size, const CType& theirs) {
    if (size == 1 || size == 4) return size == 1 ? UnmanagedType::U1 : UnmanagedType::Bool;
    // True is -1 in a VARIANT_BOOL, which other 16-bit flags may not expect.
    const bool isVariantBool = std::ranges::count(theirs.typedefs, "VARIANT_BOOL", &Typedef::name) > 0;
    return isVariantBool ? std::optional(UnmanagedType::VariantBool) : std::nullopt;
  }

  std::optional<UnmanagedType> formFor(Bytes size, const CType& theirs) const {
    using enum UnmanagedType;
    if (value_.kind == Kind::Boolean) return formOfBoolean(size, theirs);
    if (value_.kind != Kind::Character || size > 2) return std::nullopt;
    if (isText() && size == 1) return isGenerated() ? LPUTF8Str : LPStr;
    if (isText()) return isMarkedAs(AnsiBStr) ? BStr : LPWStr;
    // Generated code has no conversion to a one-byte character.
    if (size == 1 && isGenerated()) return std::nullopt;
    return size == 1 ? U1 : U2;
  }

  CallRemedy& remedy_;
  SignatureChange& change_;
  const NativeParameter& declared_;
  engine::PassedValue value_;
  Natives natives_;
  const ValueFixContext& context_;
  const TypeChoice& types_;
};

}  // namespace

void settleValue(CallRemedy& remedy, Natives natives, const ValueFixContext& context) {
  ValueFixer(remedy, std::move(natives), context).run();
}

}  // namespace clrlayout::native
