// CoreCLR's checks of an Explicit type. Each byte is a reference, a `ref` or data, and two fields may share a byte only
// if they agree on which. A struct field is data wherever it has no reference, padding included; where there are ref
// fields, a ref struct claims only the bytes of its fields.

#include <fmt/core.h>

#include <algorithm>

#include "layout/engine/stages.h"
#include "layout/model/type_name.h"

namespace clrlayout::engine {
namespace {

enum class Content : std::uint8_t { Reference, ByRef, Data };

std::string_view describeContent(Content content) {
  constexpr std::array kNames{"a reference", "a ref", "plain data"};
  return kNames.at(static_cast<std::size_t>(content));
}

struct ContentRun {
  Bytes offset;
  Bytes end;
  Content content;
  /// The field of the Explicit type that it belongs to.
  const FieldLayout* field;
};

bool isRefStructField(const FieldLayout& field) {
  return field.category == FieldCategory::Struct && field.type->decl->isRefStruct;
}

/// A struct deep inside may have failed stage 2 already, which this type will then fail too.
bool hasFailed(const FieldLayout& field) {
  return field.nested != nullptr && field.nested->error;
}

/// A reference, or an inline array of them.
bool isAllReferences(const FieldLayout& field) {
  if (field.category == FieldCategory::Reference) return true;
  const Layout& layout = *field.nested->managed;
  return layout.repeat > 1 && layout.fields.front().category == FieldCategory::Reference;
}

class ExplicitCheck {
 public:
  ExplicitCheck(Subject& subject, const Rules& rules) : subject_(subject), rules_(rules) {}

  void run() {
    for (const FieldLayout& field : subject_.ownFields()) {
      current_ = &field;
      if (isRefStructField(field) && rules_.alignsWholeRefStructs) requireAligned(field.offset);
      addField(field, field.offset);
    }
    if (steps_ > kMostSteps) fail(subject_, Failure::TooManyReferences, nullptr, kMostSteps);
    if (!subject_.error) findClash();
  }

 private:
  /// Where references begin and end.
  using Slots = std::vector<std::pair<Bytes, Bytes>>;

  static constexpr std::int64_t kMostSteps = 4'000'000;

  void add(Bytes offset, Bytes end, Content content) {
    if (offset < end) runs_.push_back({offset, end, content, current_});
  }

  void addField(const FieldLayout& field, Bytes offset) {
    if (++steps_ > kMostSteps || hasFailed(field)) return;
    if (isRefStructField(field) && rules_.hasRefFields) {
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
    if (!holdsReferences(field) || hasFailed(field) || ++steps_ > kMostSteps) return;
    if (isAllReferences(field)) {
      slots.emplace_back(offset, offset + field.size);
      return;
    }
    const Layout& layout = *field.nested->managed;
    for (std::int64_t i = 0; i < layout.repeat && steps_ <= kMostSteps; ++i) {
      const Bytes element = offset + i * (layout.size / layout.repeat);
      for (const FieldLayout& inner : layout.fields) collectSlots(inner, element + inner.offset, slots);
    }
  }

  void requirePointerAligned(const FieldLayout& field, Bytes offset) {
    if (&field == current_ || !rules_.alignsWholeRefStructs) requireAligned(offset);
  }

  void requireAligned(Bytes offset) {
    if (offset % rules_.pointerSize == 0 || subject_.error) return;
    std::string_view what = current_->category == FieldCategory::Struct ? "holds a reference" : "is a reference";
    if (isRefStructField(*current_) && rules_.alignsWholeRefStructs) what = "is a ref struct";
    const Bytes inherited = current_->offset - *current_->decl->offset;
    const std::string afterBase = inherited != 0 ? fmt::format(" (with the base class's {} bytes)", inherited) : "";
    LayoutError error = errorOf(Failure::MisalignedReference, current_->decl, describeField(*current_->decl), what,
                                offset, afterBase, rules_.pointerSize);
    error.fix = "move it to a multiple of 8, which suits every target";
    fail(subject_, std::move(error));
  }

  void findClash() {
    std::ranges::stable_sort(runs_, {}, &ContentRun::offset);
    std::array<const ContentRun*, 3> furthest{};
    for (const ContentRun& run : runs_) {
      for (const ContentRun* other : furthest) {
        if (other != nullptr && other->content != run.content && other->end > run.offset) {
          refuseClash(*other, run);
          return;
        }
      }
      const ContentRun*& same = furthest.at(static_cast<std::size_t>(run.content));
      if (same == nullptr || same->end < run.end) same = &run;
    }
  }

  void refuseClash(const ContentRun& first, const ContentRun& second) {
    const auto describeRun = [](const ContentRun& run) {
      return fmt::format("{} ({})", describeField(*run.field->decl), shortName(*run.field->type));
    };
    fail(subject_, Failure::OverlappedReference, std::max(first.field, second.field)->decl, describeRun(first),
         describeRun(second), second.offset, describeContent(first.content), describeContent(second.content));
  }

  Subject& subject_;
  const Rules& rules_;
  const FieldLayout* current_ = nullptr;
  std::vector<ContentRun> runs_;
  std::int64_t steps_ = 0;
};

}  // namespace

void checkExplicitReferences(Subject& subject, const Rules& rules) {
  const auto isTracked = [](const FieldLayout& field) {
    return holdsReferences(field) || field.category == FieldCategory::ByRef || isRefStructField(field);
  };
  if (std::ranges::any_of(subject.ownFields(), isTracked)) ExplicitCheck(subject, rules).run();
}

}  // namespace clrlayout::engine
