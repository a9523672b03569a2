// CoreCLR's auto layout. Scalars and references go into buckets of 8, 4, 2 and 1 bytes. A few small ones fill the
// tail of the base class; the rest follow, largest bucket first, references ahead of the scalars of their size.
// Struct fields come last, in declaration order. A struct is rounded up; a class is not.

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "layout/engine/stages.h"

namespace clrlayout::engine {
namespace {

constexpr Bytes kUnplaced = INT64_MIN;

/// As the runtime rounds. It differs from `roundUp` for the odd alignments that an Auto inline array can have.
constexpr Bytes maskUp(Bytes value, Bytes alignment) {
  return (value + alignment - 1) & ~(alignment - 1);
}

class AutoLayout {
 public:
  AutoLayout(Subject& subject, const Rules& rules)
      : subject_(subject),
        rules_(rules),
        fields_(subject.ownFields()),
        // Arm32 aligns fields relative to the type pointer, which the collector can put on a multiple of 8.
        bias_(rules.alignsEightByteFields && !subject.isValueType() ? rules.pointerSize : 0) {}

  void run() {
    for (FieldLayout& field : fields_) {
      field.offset = kUnplaced;
      if (field.category != FieldCategory::Struct) ++waiting(field.size);
    }
    position_ = start();
    if (position_ % rules_.pointerSize != 0) backFill();
    placeBuckets();
    placeStructs();

    Layout& layout = *subject_.managed;
    layout.algorithm = LayoutKind::Auto;
    layout.size = position_ - bias_;
    layout.alignment = subject_.needsEightByteAlignment ? 8 : rules_.pointerSize;
    if (subject_.isValueType()) roundStruct(layout);
    if (subject_.base != nullptr) subject_.defect = subject_.base->defect;
    if (mistaken_ != nullptr) reportDefect();
  }

 private:
  Bytes& waiting(Bytes size) { return waiting_.at(std::countr_zero(static_cast<std::uint64_t>(size))); }

  Bytes start() const {
    const Subject* base = subject_.baseSubject();
    if (base == nullptr) return bias_;
    const bool isFree = rules_.reusesEmptyBase && base->isEmptyLayout;
    const Bytes position = (isFree ? 0 : base->managed->size) + bias_;
    // Precompiled code must survive a change in the size of a base that is serviced apart from it.
    const AssemblyInfo* assembly = subject_.decl().assembly;
    if (assembly->isReadyToRun && (!assembly->isOneUnitWith(*base->decl().assembly) || base->dependsOnOtherAssembly)) {
      return roundUp(position, subject_.needsEightByteAlignment ? 8 : rules_.pointerSize);
    }
    return position;
  }

  void place(FieldLayout& field, Bytes& position, Bytes size) const {
    field.offset = position - bias_;
    position += size;
  }

  void backFill() {
    std::array<std::size_t, 3> cursors{};
    while (position_ % 8 != 0) {
      const Bytes gap = position_ & -position_;
      bool hasLarger = false;
      for (Bytes size = gap * 2; size <= 8; size *= 2) hasLarger = hasLarger || waiting(size) > 0;
      Bytes size = gap;
      while (size > 0 && waiting(size) == 0) size /= 2;
      if (!hasLarger || size == 0) return;

      FieldLayout* field = nextFiller(size, cursors.at(static_cast<std::size_t>(size / 2)));
      if (field == nullptr) return;
      place(*field, position_, size);
      --waiting(size);
    }
  }

  FieldLayout* nextFiller(Bytes size, std::size_t& cursor) {
    const bool isFirst = cursor == 0;
    while (cursor < fields_.size()) {
      FieldLayout& field = fields_[cursor++];
      if (field.category == FieldCategory::Scalar && field.size == size) return &field;
      // The runtime keeps the logarithm of a scalar's size in the slot where it keeps a struct's size.
      if (rules_.hasBackFillDefect && !isFirst && field.category == FieldCategory::Struct && field.size == size / 2) {
        mistaken_ = &field;
        return &field;
      }
    }
    return nullptr;
  }

  void placeBuckets() {
    for (Bytes size = 8; size >= 1; size /= 2) {
      // A bucket for which no room is reserved starts at 0. Only the defect leaves fields in such a one.
      Bytes next = 0;
      const Bytes alignment =
          rules_.autoAlignsToEight || rules_.alignsEightByteFields ? size : std::min(size, rules_.pointerSize);
      if (waiting(size) > 0) {
        next = roundUp(position_, alignment);
        position_ = next + waiting(size) * size;
      } else if (mistaken_ == nullptr) {
        continue;
      }
      for (const bool references : {true, false}) {
        for (FieldLayout& field : fields_) {
          if (field.offset != kUnplaced || field.category == FieldCategory::Struct || field.size != size) continue;
          if ((field.category == FieldCategory::Reference) != references) continue;
          field.alignment = alignment;
          place(field, next, size);
        }
      }
    }
  }

  void placeStructs() {
    for (FieldLayout& field : fields_) {
      if (field.category != FieldCategory::Struct) continue;
      if (!rules_.packsStructFields) field.alignment = nestedIn(field).needsEightByteAlignment ? 8 : rules_.pointerSize;
      position_ = maskUp(position_, field.alignment);
      place(field, position_, rules_.packsStructFields ? field.size : roundUp(field.size, 4));
    }
  }

  /// For a struct that is larger than a pointer.
  Bytes wideAlignment() const {
    const auto isReference = [](const FieldLayout& field) {
      return holdsReferences(field) && (field.nested == nullptr || !nestedIn(field).needsEightByteAlignment);
    };
    if (!rules_.packsStructFields || std::ranges::any_of(fields_, isReference)) return rules_.pointerSize;
    Bytes alignment = 1;
    for (const FieldLayout& field : fields_) {
      alignment = std::max(alignment, field.category == FieldCategory::Struct ? field.alignment : rules_.pointerSize);
    }
    return alignment;
  }

  void roundStruct(Layout& layout) const {
    const Bytes used = std::max<Bytes>(layout.size, 1);
    if (subject_.needsEightByteAlignment) {
      layout.alignment = 8;
    } else if (used > rules_.pointerSize) {
      layout.alignment = wideAlignment();
    } else {
      layout.alignment = static_cast<Bytes>(std::bit_ceil(static_cast<std::uint64_t>(used)));
    }
    layout.size = maskUp(used, layout.alignment);
    // The runtime stores no alignment where the size implies it, so an inline array's is implied by its whole size.
    if (layout.alignment == std::min(used, rules_.pointerSize)) {
      layout.alignment = std::min(layout.size * layout.repeat, rules_.pointerSize);
    }
  }

  /// The defect often costs nothing but room. The fields that can land on others are the last two of 2 bytes.
  void reportDefect() const {
    int suspects = 2;
    for (auto field = fields_.rbegin(); field != fields_.rend() && suspects > 0; ++field) {
      if (field->category != FieldCategory::Scalar || field->size != 2) continue;
      --suspects;
      if (field->offset < 0) fail(subject_, Failure::FieldLeftUnplaced, nullptr, describeField(*field->decl));
      for (const FieldLayout& other : subject_.managed->fields) {
        const bool overlaps = other.offset < field->offset + field->size && field->offset < other.offset + other.size;
        if (overlaps && &other != &*field) subject_.defect = describeDefect(*field, other);
      }
    }
  }

  LayoutError describeDefect(const FieldLayout& victim, const FieldLayout& other) const {
    return errorOf(Failure::BackFillDefect, victim.decl, describeField(*victim.decl), describeField(*other.decl),
                   victim.offset, describeField(*mistaken_->decl));
  }

  Subject& subject_;
  const Rules& rules_;
  std::span<FieldLayout> fields_;
  Bytes bias_;
  Bytes position_ = 0;
  /// How many fields of 1, 2, 4 and 8 bytes the runtime thinks are still to be placed.
  std::array<Bytes, 4> waiting_{};
  const FieldLayout* mistaken_ = nullptr;
};

}  // namespace

void layOutAuto(Subject& subject, const Rules& rules) {
  AutoLayout(subject, rules).run();
}

}  // namespace clrlayout::engine
