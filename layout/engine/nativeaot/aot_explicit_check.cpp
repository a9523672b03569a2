// NativeAOT's checks of the references in an Explicit type. Like CoreCLR it means to refuse two fields that disagree on
// whether a byte is a reference, a `ref` or plain data. It keeps a sorted list of runs of bytes for that, and adds one
// field after another. This file follows it step by step, because it has defects that decide whether a type loads:
//
//  - Where a run is merged with one that lies inside it, the result ends where the inner one does. The rest is free
//    again, so a reference may go there. From version 9 on that holds even if both start at the same offset.
//  - In version 8, a struct's own references are all taken to be at its start, whatever their offsets are.
//  - Version 9 takes the static fields and constants of a struct that lies two levels deep for instance fields. Where
//    those lie is not modelled, so such a type is left unresolved. pin:AotNestedStatics
//
// Source: ExplicitLayoutValidator.cs, and from version 9 on FieldLayoutIntervalCalculator.cs. What version 10 has
// changed is known by measurement alone. pin:AotExplicitReferences

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "layout/engine/nativeaot/native_aot.h"
#include "layout/model/module.h"
#include "layout/model/type_name.h"

namespace clrlayout::engine {
namespace {

enum class Tag : std::uint8_t { Reference, ByRef, Data };

struct TaggedRun {
  Bytes start;
  Bytes end;
  Tag tag;
  /// The field of the Explicit type that it stems from.
  const FieldLayout* field;
};

bool isStackOnly(const FieldLayout& field) {
  return field.category == FieldCategory::ByRef || (field.nested != nullptr && field.type->decl->isRefStruct);
}

/// The catalog does not list the static fields of the framework's types.
bool mayHaveStatics(const TypeLayout& type) {
  const TypeDecl& decl = *type.type->decl;
  return decl.assembly->isFramework || !type.definition->staticFields.empty() ||
         !decl.module->constantsOf(decl).empty();
}

class ExplicitValidator {
 public:
  ExplicitValidator(MethodTable& type, const AotQuirks& quirks) : type_(type), quirks_(quirks) {}

  void run() {
    for (const FieldLayout& field : type_.ownFields()) {
      if (isLookedInto(field)) {
        addContents(field);
      } else {
        add(runs_, {field.offset, field.offset + field.size, Tag::Data, &field});
      }
    }
  }

 private:
  using Runs = std::vector<TaggedRun>;

  static constexpr std::int64_t kMostSteps = 100'000;

  /// Whatever is not looked into counts as one run of data.
  bool isLookedInto(const FieldLayout& part) {
    if (++steps_ > kMostSteps) fail(type_, Failure::TooManyReferences, nullptr, kMostSteps);
    if (type_.error) return false;
    if (holdsReferences(part) || part.category == FieldCategory::ByRef) return true;
    if (!isStackOnly(part) || part.nested->error) return false;
    const auto holdsRef = [&](const FieldLayout& inner) { return isLookedInto(inner); };
    return !quirks_.takesPlainRefStructsForData || std::ranges::any_of(part.nested->managed->fields, holdsRef);
  }

  void addContents(const FieldLayout& field) {
    if (field.offset % quirks_.pointerSize != 0) refuseMisaligned(field, 0, field);
    Runs contents;
    collectContents(field, 0, field, contents);
    Bytes end = field.offset;
    for (const TaggedRun& run : contents) {
      add(runs_, {end, field.offset + run.start, Tag::Data, &field});
      end = field.offset + run.end;
      add(runs_, {field.offset + run.start, end, run.tag, &field});
    }
    if (!contents.empty()) add(runs_, {end, field.offset + field.size, Tag::Data, &field});
  }

  /// `offset` is where `part` is taken to be in `field`.
  void collectContents(const FieldLayout& part, Bytes offset, const FieldLayout& field, Runs& contents) {
    if (!isLookedInto(part)) {
      if (quirks_.checksEveryNestedField) add(contents, {offset, offset + part.size, Tag::Data, &field});
      return;
    }
    if (quirks_.checksEveryNestedField && offset % quirks_.pointerSize != 0) refuseMisaligned(part, offset, field);
    if (part.nested == nullptr) {
      const Tag tag = part.category == FieldCategory::ByRef ? Tag::ByRef : Tag::Reference;
      add(contents, {offset, offset + part.size, tag, &field});
    } else if (quirks_.takesNestedStaticsForFields && &part != &field && mayHaveStatics(*part.nested)) {
      fail(type_, Failure::StaticsTakenForFields, field.decl, shortName(*part.type), describeField(*field.decl));
    } else if (!part.nested->error) {
      const Layout& layout = *part.nested->managed;
      const std::int64_t elements = quirks_.checksEveryInlineElement ? layout.repeat : 1;
      for (std::int64_t i = 0; i < elements && !type_.error; ++i) {
        const Bytes element = offset + i * (layout.size / layout.repeat);
        for (const FieldLayout& inner : layout.fields) {
          const bool isMisplaced = quirks_.misplacesNestedReferences && inner.nested == nullptr;
          collectContents(inner, element + (isMisplaced ? 0 : inner.offset), field, contents);
        }
      }
    }
  }

  void add(Runs& runs, const TaggedRun& added) {
    if (added.start >= added.end || type_.error) return;
    auto run = std::ranges::lower_bound(runs, added.start, {}, &TaggedRun::start);
    if (run != runs.end() && run->start == added.start) {
      requireSameTag(*run, added);
      run->end = quirks_.shortensRunsOfOneStart ? added.end : std::max(run->end, added.end);
    } else if (run != runs.begin() && joins(*(run - 1), added)) {
      --run;
      merge(*run, added);
    } else {
      run = runs.insert(run, added);
    }
    while (run + 1 != runs.end() && joins(*run, *(run + 1))) {
      merge(*run, *(run + 1));
      run = runs.erase(run + 1) - 1;
    }
  }

  static bool joins(const TaggedRun& first, const TaggedRun& second) {
    return second.start < first.end || (second.start == first.end && second.tag == first.tag);
  }

  void merge(TaggedRun& first, const TaggedRun& second) {
    requireSameTag(first, second);
    first.end = second.end;
    first.field = second.field;
  }

  void requireSameTag(const TaggedRun& first, const TaggedRun& second) {
    if (first.tag == second.tag) return;
    const FieldDecl* later = std::max(first.field, second.field)->decl;
    fail(type_, Failure::OverlappedOnNativeAot, later, describeField(*later), second.start);
  }

  void refuseMisaligned(const FieldLayout& part, Bytes offset, const FieldLayout& field) {
    const Bytes inherited = field.offset - *field.decl->offset;
    const std::string afterBase = inherited != 0 ? fmt::format(" (with the base class's {} bytes)", inherited) : "";
    const char* const what = part.nested == nullptr  ? "is a reference"
                             : holdsReferences(part) ? "holds a reference"
                                                     : "is a ref struct";
    fail(type_, Failure::MisalignedReference, field.decl, describeField(*part.decl), what, field.offset + offset,
         afterBase, quirks_.pointerSize);
  }

  MethodTable& type_;
  const AotQuirks& quirks_;
  Runs runs_;
  std::int64_t steps_ = 0;
};

}  // namespace

void validateExplicitLayout(MethodTable& type, const AotQuirks& quirks) {
  const auto isTracked = [](const FieldLayout& field) { return holdsReferences(field) || isStackOnly(field); };
  if (std::ranges::any_of(type.ownFields(), isTracked)) ExplicitValidator(type, quirks).run();
}

}  // namespace clrlayout::engine
