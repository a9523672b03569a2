// CoreCLR's auto layout, which classes get by default, as does any Sequential type that holds a reference. It sorts
// fields by size so as to need little padding, and ignores Pack and Size. It has four steps:
//
//  1. If the base class ends in the middle of a word, small fields fill that gap. This is the back-fill.
//  2. The other scalars and references go into buckets of 8, 4, 2 and 1 bytes, largest first. In a bucket, references
//     come first, so that the collector sees them as one run. Otherwise fields keep their declared order.
//  3. Struct fields come last, in their declared order, however small they are.
//  4. A struct is rounded up. A class is not, so a derived class can use its tail.
//
// For example, on a 64-bit target:
//
//     class Base { byte x; }
//     class Derived : Base { Guid g; long l; short s; object o; byte b; int i; int j; }
//
//     inherited    x@0                 The position is 1.
//     back-fill    b@1 s@2 i@4         Each brings the position to a multiple of the next size.
//     buckets      o@8 l@16 j@24       The reference o goes before l, which has the same size.
//     structs      g@28                Guid is aligned to 4. The class has 44 bytes of fields.
//
// Source: HandleAutoLayout in methodtablebuilder.cpp. pin:AutoExample pin:AutoBuckets

#include <algorithm>
#include <array>
#include <bit>

#include "layout/engine/coreclr/coreclr.h"
#include "layout/engine/field_types.h"
#include "layout/support/invariant.h"

namespace clrlayout::engine {
namespace {

/// The offset of a field that has no place yet.
constexpr Bytes kUnplaced = INT64_MIN;

constexpr Bytes kLargestScalar = 8;

/// Rounds up with a bit mask, as the runtime does. That differs from `roundUp` only for an alignment that is not a
/// power of two, which an Auto inline array can have. pin:AutoInlineArrayAlignment
constexpr Bytes maskUp(Bytes value, Bytes alignment) {
  return (value + alignment - 1) & ~(alignment - 1);
}

class AutoLayout {
 public:
  AutoLayout(MethodTable& type, const Quirks& quirks)
      : type_(type),
        quirks_(quirks),
        fields_(type.ownFields()),
        bias_(quirks.alignsEightByteFields && !type.isValueType() ? quirks.pointerSize : 0) {}

  /// Steps 1 to 3. Gives the end of the last field.
  Bytes placeFields() {
    for (FieldLayout& field : fields_) {
      field.offset = kUnplaced;
      if (!autoLayoutKeepsOrderOf(field)) ++bucketOf(field.size).waiting;
    }
    position_ = startAfterBase();
    if (position_ % quirks_.pointerSize != 0) backFill();
    placeBuckets();
    placeStructs();
    return position_ - bias_;
  }

  void run() {
    Layout& layout = *type_.managed;
    layout.algorithm = LayoutKind::Auto;
    layout.size = placeFields();
    layout.alignment = objectAlignment();
    if (type_.isValueType()) roundStruct(layout);
    if (type_.base != nullptr) type_.defect = type_.base->defect;
    if (mistakenStruct_ != nullptr) reportDefect();
  }

 private:
  /// Keeps track of the scalars and references of one size.
  struct Bucket {
    /// How many of them the runtime believes are still to be placed.
    Bytes waiting = 0;
    /// The index of the field at which the back-fill goes on looking for one.
    std::size_t searchFrom = 0;
  };

  Bucket& bucketOf(Bytes size) {
    invariant(std::has_single_bit(static_cast<std::uint64_t>(size)), "a scalar's size is a power of two");
    return buckets_.at(std::countr_zero(static_cast<std::uint64_t>(size)));
  }

  Bytes objectAlignment() const { return type_.info.requiresAlign8 ? 8 : quirks_.pointerSize; }

  Bytes startAfterBase() const {
    const MethodTable* base = type_.parent();
    if (base == nullptr) return bias_;
    // An empty Sequential base has one byte only so that its size is not 0. pin:AutoOverEmptyBase
    const bool isEmpty = quirks_.reusesEmptyBase && base->info.isZeroSized;
    const Bytes position = (isEmpty ? 0 : base->managed->size) + bias_;
    // Precompiled code has its offsets built in, and must survive an update of another assembly that changes the size
    // of the base. So such a class starts at a whole word.
    // Source: NeedsAlignedBaseOffset in methodtablebuilder.cpp. pin:ReadyToRunBase
    const AssemblyInfo& assembly = *type_.decl().assembly;
    const bool baseMayChange = !assembly.isOneUnitWith(*base->decl().assembly) || base->info.dependsOnOtherAssembly;
    const bool isAligned = quirks_.alignsPrecompiledBases && assembly.isReadyToRun && baseMayChange;
    return isAligned ? roundUp(position, objectAlignment()) : position;
  }

  /// Puts `field` at `position`, and moves that on by `size`.
  void place(FieldLayout& field, Bytes& position, Bytes size) const {
    field.offset = position - bias_;
    position += size;
  }

  /// Step 1. At position 2, say, a field of 2 bytes fits without padding, or failing that one of 1 byte. The filling
  /// stops when no such field is left, or no larger one that would gain from it. pin:AutoBackFill
  void backFill() {
    while (position_ % kLargestScalar != 0) {
      const Bytes largestThatFits = Bytes{1} << std::countr_zero(static_cast<std::uint64_t>(position_));
      bool hasLarger = false;
      for (Bytes size = largestThatFits * 2; size <= kLargestScalar; size *= 2) hasLarger |= bucketOf(size).waiting > 0;
      Bytes size = largestThatFits;
      while (size > 0 && bucketOf(size).waiting == 0) size /= 2;
      if (!hasLarger || size == 0) return;

      // On a 32-bit target the 4-byte fields may all be references, which stay together and so cannot fill.
      FieldLayout* filler = nextFiller(size);
      if (filler == nullptr) return;
      place(*filler, position_, size);
      --bucketOf(size).waiting;
    }
  }

  /// Finds the next scalar of this size, in declared order.
  ///
  /// This is where .NET 10 has its defect. While it builds a type, the runtime notes in one slot either the logarithm
  /// of a scalar's size or the plain size of a struct. It knows the first field of each size, but it looks for later
  /// ones by that slot alone. A 1-byte struct has a 1 there, and so passes for a 2-byte scalar. The struct is placed
  /// again in step 3, but the 2-byte bucket has been counted down for it, and is now one field short. Source: the
  /// update of FirstInstanceFieldOfSize in HandleAutoLayout, and InitializeFieldDescs. pin:AutoBackFillDefect
  FieldLayout* nextFiller(Bytes size) {
    std::size_t& index = bucketOf(size).searchFrom;
    const bool isLaterSearch = index != 0;
    const bool canBeMistaken = quirks_.hasBackFillDefect && isLaterSearch && size == 2;
    while (index < fields_.size()) {
      FieldLayout& field = fields_[index++];
      if (field.category == FieldCategory::Scalar && field.size == size) return &field;
      if (canBeMistaken && field.category == FieldCategory::Struct && field.size == 1) {
        mistakenStruct_ = &field;
        return &field;
      }
    }
    return nullptr;
  }

  /// Step 2. Room is reserved for each bucket by its count, and then the fields are put in.
  void placeBuckets() {
    for (Bytes size = kLargestScalar; size >= 1; size /= 2) {
      // pin:AutoLongOnX86
      const bool isFullyAligned = quirks_.autoAlignsToEight || quirks_.alignsEightByteFields;
      const Bytes alignment = isFullyAligned ? size : std::min(size, quirks_.pointerSize);
      if (quirks_.alignsEnumsToWord && size > quirks_.pointerSize) {
        placeEachLong();
      } else if (const Bytes count = bucketOf(size).waiting; count > 0) {
        const Bytes start = roundUp(position_, alignment);
        position_ = start + count * size;
        fillBucket(size, alignment, start);
      } else if (mistakenStruct_ != nullptr) {
        // The defect can leave a field in a bucket that is believed to be empty. Such a bucket starts at 0.
        fillBucket(size, alignment, 0);
      }
    }
  }

  /// NativeAOT's compiler aligns one field at a time. It lays an enum out as the Auto struct that its metadata says it
  /// is, which on x86 is aligned to 4. pin:AotLongEnums
  void placeEachLong() {
    for (FieldLayout& field : fields_) {
      if (autoLayoutKeepsOrderOf(field) || field.size != kLargestScalar) continue;
      field.alignment = &withoutEnum(*field.type) != field.type ? quirks_.pointerSize : kLargestScalar;
      position_ = roundUp(position_, field.alignment);
      place(field, position_, field.size);
    }
  }

  void fillBucket(Bytes size, Bytes alignment, Bytes position) {
    for (const bool wantsReferences : {true, false}) {
      for (FieldLayout& field : fields_) {
        if (field.offset != kUnplaced || autoLayoutKeepsOrderOf(field) || field.size != size) continue;
        if ((field.category == FieldCategory::Reference) != wantsReferences) continue;
        field.alignment = alignment;
        place(field, position, size);
      }
    }
  }

  /// Step 3. Before .NET 7, each struct starts at a whole word and takes a multiple of 4 bytes. pin:AutoStructFields
  void placeStructs() {
    for (FieldLayout& field : fields_) {
      if (!autoLayoutKeepsOrderOf(field)) continue;
      if (!quirks_.packsStructFields) field.alignment = nestedIn(field).info.requiresAlign8 ? 8 : quirks_.pointerSize;
      position_ = maskUp(position_, field.alignment);
      place(field, position_, quirks_.packsStructFields ? field.size : roundUp(field.size, 4));
    }
  }

  /// Step 4. The JIT likes to copy whole words, so a struct that fits in one is rounded up to a power of two: three
  /// bytes take 4. A larger one is usually rounded to whole words: three ints take 16. pin:AutoStructRounding
  void roundStruct(Layout& layout) const {
    const Bytes used = std::max<Bytes>(layout.size, 1);
    if (type_.info.requiresAlign8) {
      layout.alignment = 8;
    } else if (used > quirks_.pointerSize) {
      layout.alignment = alignmentOfLargeStruct();
    } else {
      layout.alignment = static_cast<Bytes>(std::bit_ceil(static_cast<std::uint64_t>(used)));
    }
    layout.size = maskUp(used, layout.alignment);
    // If the alignment is just the size, up to a word, the runtime does not store it, and later derives it from the
    // size again. By then an inline array has been multiplied, so one of three bytes comes out aligned to 3.
    // pin:AutoInlineArrayAlignment
    if (layout.alignment == std::min(used, quirks_.pointerSize)) {
      layout.alignment = std::min(layout.size * layout.repeat, quirks_.pointerSize);
    }
  }

  /// Any scalar asks for a word, however small it is, and a struct field for its own alignment. With references it is
  /// always a word. A struct field that needs 8 bytes on Arm32 is not looked into for references.
  Bytes alignmentOfLargeStruct() const {
    const auto countsAsReference = [](const FieldLayout& field) {
      return holdsReferences(field) && (field.nested == nullptr || !nestedIn(field).info.requiresAlign8);
    };
    if (!quirks_.packsStructFields || std::ranges::any_of(fields_, countsAsReference)) return quirks_.pointerSize;
    Bytes alignment = 1;
    for (const FieldLayout& field : fields_) {
      alignment = std::max(alignment, field.category == FieldCategory::Struct ? field.alignment : quirks_.pointerSize);
    }
    return alignment;
  }

  /// The defect is often harmless, because the field that the bucket has no room for lands in padding. The back-fill
  /// can be mistaken twice at most, so only the last two fields of 2 bytes can land on another.
  void reportDefect() const {
    int suspects = 2;
    for (auto field = fields_.rbegin(); field != fields_.rend() && suspects > 0; ++field) {
      if (field->category != FieldCategory::Scalar || field->size != 2) continue;
      --suspects;
      // On Arm32, position 0 lies before the first byte of data.
      if (field->offset < 0) fail(type_, Failure::FieldLeftUnplaced, nullptr, describeField(*field->decl));
      for (const FieldLayout& other : type_.managed->fields) {
        const bool overlaps = other.offset < field->offset + field->size && field->offset < other.offset + other.size;
        if (!overlaps || &other == &*field) continue;
        type_.defect = errorOf(Failure::BackFillDefect, field->decl, describeField(*field->decl),
                               describeField(*other.decl), field->offset, describeField(*mistakenStruct_->decl));
      }
    }
  }

  MethodTable& type_;
  const Quirks& quirks_;
  std::span<FieldLayout> fields_;
  /// A position is an offset plus this. On Arm32 the collector puts an object's type pointer on a multiple of 8, so
  /// there the positions in a class count from the type pointer, and `class { long a; }` has `a@4`. Elsewhere it is 0.
  /// Source: dwOffsetBias in HandleAutoLayout. pin:EightByteAlignment
  Bytes bias_;
  /// The first free position.
  Bytes position_ = 0;
  /// The buckets for 1, 2, 4 and 8 bytes.
  std::array<Bucket, 4> buckets_{};
  /// The struct field that the back-fill took for a scalar, if it did.
  const FieldLayout* mistakenStruct_ = nullptr;
};

}  // namespace

void layOutAuto(MethodTable& type, const Quirks& quirks) {
  AutoLayout(type, quirks).run();
}

Bytes placeAutoFields(MethodTable& type, const Quirks& quirks) {
  return AutoLayout(type, quirks).placeFields();
}

}  // namespace clrlayout::engine
