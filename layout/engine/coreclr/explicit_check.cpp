// CoreCLR's checks of the references in an Explicit type. The collector must know of every byte whether it belongs to a
// reference, to a `ref` or to plain data. So two fields may share a byte only if they agree on that, and references
// must be at whole words. With `struct Inner { int n; string s; }`, which is laid out as `s@0 n@8`:
//
//     [FieldOffset(0)] Inner i;      gives the runs [0, 8) reference and [8, 16) data
//     [FieldOffset(8)] int n;        adds [8, 12) data, which agrees
//     [FieldOffset(4)] short h;      adds [4, 6) data, which clashes with the reference, so the type fails to load
//
// Source: ValidateExplicitLayout and CheckValueClassLayout in methodtablebuilder.cpp. pin:ExplicitReferences

#include <fmt/core.h>

#include <algorithm>

#include "layout/engine/coreclr/coreclr.h"
#include "layout/engine/loader/content_runs.h"

namespace clrlayout::engine {
namespace {

bool isRefStructField(const FieldLayout& field) {
  return field.category == FieldCategory::Struct && field.type->decl->isRefStruct;
}

/// A struct deep inside may have failed stage 2 already, and lost its layout. This type will then fail stage 2 too.
bool hasFailed(const FieldLayout& field) {
  return field.nested != nullptr && field.nested->error;
}

/// Tells whether a field that holds references is one reference, or an inline array of them.
bool isAllReferences(const FieldLayout& field) {
  if (field.category == FieldCategory::Reference) return true;
  const Layout& layout = *field.nested->managed;
  return layout.repeat > 1 && layout.fields.front().category == FieldCategory::Reference;
}

class ExplicitCheck {
 public:
  ExplicitCheck(MethodTable& type, const Quirks& quirks) : type_(type), quirks_(quirks) {}

  void run() {
    for (const FieldLayout& field : type_.ownFields()) {
      current_ = &field;
      if (isRefStructField(field) && quirks_.alignsWholeRefStructs) requireAligned(field.offset);
      addField(field, field.offset);
    }
    runs_.refuseClashes(type_);
  }

 private:
  /// Each pair is the start and the end of some references.
  using Slots = std::vector<std::pair<Bytes, Bytes>>;

  void add(Bytes offset, Bytes end, Content content) { runs_.add(offset, end, content, *current_); }

  /// Since .NET 7, a ref struct is taken field by field, and claims nothing for its padding.
  /// Source: CheckByRefLikeValueClassLayout, which CheckValueClassLayout calls. pin:ExplicitRefStruct
  void addField(const FieldLayout& field, Bytes offset) {
    if (!runs_.takeStep() || hasFailed(field)) return;
    if (isRefStructField(field) && quirks_.hasRefFields) {
      for (const FieldLayout& inner : field.nested->managed->fields) addField(inner, offset + inner.offset);
    } else if (field.category == FieldCategory::ByRef) {
      requirePointerAligned(field, offset);
      add(offset, offset + field.size, Content::ByRef);
    } else if (holdsReferences(field)) {
      requirePointerAligned(field, offset);
      addReferencesAndData(field, offset);
    } else {
      add(offset, offset + field.size, Content::Data);
    }
  }

  /// Any other struct is data wherever it has no reference, even in its padding.
  void addReferencesAndData(const FieldLayout& field, Bytes offset) {
    Slots slots;
    collectSlots(field, offset, slots);
    std::ranges::sort(slots);
    Bytes end = offset;
    for (const auto& [first, last] : slots) {
      add(end, first, Content::Data);
      add(first, last, Content::Reference);
      end = std::max(end, last);
    }
    add(end, offset + field.size, Content::Data);
  }

  void collectSlots(const FieldLayout& field, Bytes offset, Slots& slots) {
    if (!holdsReferences(field) || hasFailed(field) || !runs_.takeStep()) return;
    if (isAllReferences(field)) {
      slots.emplace_back(offset, offset + field.size);
      return;
    }
    const Layout& layout = *field.nested->managed;
    for (std::int64_t i = 0; i < layout.repeat && runs_.hasStepsLeft(); ++i) {
      const Bytes element = offset + i * layout.stride();
      for (const FieldLayout& inner : layout.fields) collectSlots(inner, element + inner.offset, slots);
    }
  }

  /// Where a ref struct has been checked as a whole, its fields are not checked again.
  void requirePointerAligned(const FieldLayout& field, Bytes offset) {
    if (&field == current_ || !quirks_.alignsWholeRefStructs) requireAligned(offset);
  }

  void requireAligned(Bytes offset) {
    if (offset % quirks_.pointerSize == 0 || type_.error) return;
    std::string_view what = current_->category == FieldCategory::Struct ? "holds a reference" : "is a reference";
    if (isRefStructField(*current_) && quirks_.alignsWholeRefStructs) what = "is a ref struct";
    const Bytes inherited = current_->offset - *current_->decl->offset;
    const std::string afterBase = inherited != 0 ? fmt::format(" (with the base class's {} bytes)", inherited) : "";
    LayoutError error = errorOf(Failure::MisalignedReference, current_->decl, describeField(*current_->decl), what,
                                offset, afterBase, quirks_.pointerSize);
    error.fix = "move it to a multiple of 8, which suits every target";
    fail(type_, std::move(error));
  }

  MethodTable& type_;
  const Quirks& quirks_;
  /// The field of the Explicit type whose runs are being added.
  const FieldLayout* current_ = nullptr;
  ContentRuns runs_;
};

}  // namespace

void checkExplicitReferences(MethodTable& type, const Quirks& quirks) {
  const auto isTracked = [](const FieldLayout& field) {
    return holdsReferences(field) || field.category == FieldCategory::ByRef || isRefStructField(field);
  };
  if (std::ranges::any_of(type.ownFields(), isTracked)) ExplicitCheck(type, quirks).run();
}

}  // namespace clrlayout::engine
