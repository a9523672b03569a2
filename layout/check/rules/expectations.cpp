// Checks what the configuration expects of single types: budgets, offsets, blittability and padding.

#include <fmt/core.h>

#include <unordered_map>

#include "layout/check/rules/context.h"
#include "layout/diagnostics/rules.h"
#include "layout/engine/inspect/holes.h"
#include "layout/model/layouts/nested_walk.h"
#include "layout/model/type_name.h"
#include "layout/support/lists.h"
#include "layout/support/text.h"

namespace clrlayout::check {
namespace {

/// Describes the first hole at any depth, as in "3 bytes at offset 1 of Header (aligns Count to 4)".
std::optional<std::string> findPadding(const TypeLayout& outer, LayoutView view) {
  std::optional<std::string> found;
  NestedWalk(view).visit(outer, [&](const TypeLayout& type, FieldPath path) {
    const Layout* layout = layoutIn(type, view);
    // A fixed buffer declares only its first element, and the rest is data and not padding.
    const bool isBuffer = type.type->decl != nullptr && type.type->decl->fixedBufferLength > 0;
    if (layout == nullptr || isBuffer) return NestedWalk::Next::SkipInside;
    const std::vector<Hole> holes = holesOf(type, *layout);
    if (holes.empty()) return NestedWalk::Next::Descend;
    std::string place;
    for (const FieldLayout* field : path) place.append(place.empty() ? " of " : ".").append(fieldName(*field));
    found = fmt::format("{} at offset {}{} ({})", counted(holes.front().size, "byte"), holes.front().offset, place,
                        describe(holes.front(), *layout));
    return NestedWalk::Next::Stop;
  });
  return found;
}

bool haveOnePlace(const FieldLayout& a, const FieldLayout& b) {
  return a.offset == b.offset && a.size == b.size && a.decl->name == b.decl->name;
}

/// Tells whether two layouts of a type have the same size and the same places for their fields, to any depth.
bool liesAlike(const TypeLayout& a, const TypeLayout& b, LayoutView view) {
  // The walk goes through `a`. Each type that it is yet to visit has its counterpart in `b` here.
  std::unordered_map<const TypeLayout*, const TypeLayout*> counterparts{{&a, &b}};
  return !NestedWalk(view).visit(a, [&](const TypeLayout& type, FieldPath) {
    if (!counterparts.contains(&type)) return NestedWalk::Next::SkipInside;
    const Layout* first = layoutIn(type, view);
    const Layout* second = layoutIn(*counterparts[&type], view);
    if (first == nullptr || second == nullptr)
      return first == second ? NestedWalk::Next::SkipInside : NestedWalk::Next::Stop;
    if (first->size != second->size || !std::ranges::equal(first->fields, second->fields, haveOnePlace)) {
      return NestedWalk::Next::Stop;
    }
    for (std::size_t i = 0; i < first->fields.size(); ++i) {
      if (const TypeLayout* nested = second->fields[i].nested) counterparts.emplace(first->fields[i].nested, nested);
    }
    return NestedWalk::Next::Descend;
  });
}

/// Holds one type to one expectation, on one platform after another.
class ExpectationCheck {
 public:
  ExpectationCheck(RuleContext& context, const Expectation& expected, const TypeEntry& entry)
      : context_(context), expected_(expected), entry_(entry), view_(expected.view) {}

  void run(const TypeLayout& type) {
    type_ = &type;
    if (type.error) {
      fail(fmt::format(" cannot be checked: {}", type.error->message));
    } else if (const Layout* layout = layoutIn(type, view_)) {
      checkSize(view_ == LayoutView::Marshaled ? layout->size : type.leadingSize());
      for (const auto& [name, offset] : expected_.offsets) checkOffset(*layout, name, offset);
      checkQualities();
    } else {
      const std::optional<Cause>& cause = type.notMarshalable ? type.notMarshalable : type.marshaledUnknown;
      fail(" has no marshaled layout" + (cause ? ": " + toString(*cause) : ""));
    }
  }

 private:
  void fail(const std::string& message, const FieldDecl* field = nullptr) {
    const TypeDecl* decl = type_->type->decl;
    SourceLocation place = decl != nullptr ? decl->location : SourceLocation{};
    if (field != nullptr && field->location.file != nullptr) place = field->location;
    context_.report(
        {.code = Code::ExpectationFailed,
         .message = entry_.title + message,
         .location = place.file != nullptr ? place : expected_.type.location,
         .type = entry_.name,
         .fix = {fmt::format("change the type, or the expectation at {}", toString(expected_.type.location))},
         .platforms = {type_->platform}});
  }

  std::string_view where() const { return view_ == LayoutView::Marshaled ? " when marshaled" : ""; }

  void checkSize(Bytes size) {
    const std::string_view place = view_ == LayoutView::Marshaled || type_->isValueType() ? where() : " on the heap";
    if (expected_.size && size != *expected_.size) {
      fail(fmt::format(" takes {}{}, and must take {}", counted(size, "byte"), place, withThousands(*expected_.size)));
    }
    if (expected_.maxSize && size > *expected_.maxSize) {
      fail(fmt::format(" takes {}{}, over its budget of {}", counted(size, "byte"), place,
                       withThousands(*expected_.maxSize)));
    }
  }

  /// `path` is a field's name, or names through nested structs with dots between them.
  void checkOffset(const Layout& layout, std::string_view path, Bytes wanted) {
    const Layout* holder = &layout;
    const FieldDecl* outermost = nullptr;
    Bytes offset = 0;
    for (const std::string_view name : split(path, ".")) {
      const FieldLayout* field = holder != nullptr ? findField(*holder, name) : nullptr;
      if (field == nullptr) {
        outermost = nullptr;
        break;
      }
      if (outermost == nullptr) outermost = field->decl;
      offset += field->offset;
      holder = field->nested != nullptr ? layoutIn(*field->nested, view_) : nullptr;
    }
    if (outermost == nullptr) {
      fail(fmt::format(" has no field {}, which must be at offset {}", path, wanted));
    } else if (offset != wanted) {
      fail(fmt::format(".{} is at offset {}{}, and must be at {}", path, offset, where(), wanted), outermost);
    }
  }

  /// A derived class's field hides its base's.
  static const FieldLayout* findField(const Layout& layout, std::string_view name) {
    const auto found = std::find_if(layout.fields.rbegin(), layout.fields.rend(), [&](const FieldLayout& field) {
      return field.decl->name == name || fieldName(field) == name;
    });
    return found == layout.fields.rend() ? nullptr : &*found;
  }

  void checkQualities() {
    const std::optional<Cause>& converted = type_->notBlittable;
    if (expected_.blittable == true && converted) {
      fail(" must be blittable, but " + toString(*converted), converted->path.empty() ? nullptr : converted->path[0]);
    }
    if (expected_.blittable == false && !converted) fail(" is blittable, and is expected not to be");
    if (const auto hole = expected_.noPadding ? findPadding(*type_, view_) : std::nullopt) {
      fail(fmt::format(" must have no padding{}, and has {}", where(), *hole));
    }
    if (!expected_.sameOnAllTargets) return;
    const TypeLayout& first = *firstOnRuntime_.try_emplace(type_->platform.runtime, type_).first->second;
    if (!liesAlike(first, *type_, view_)) reportDifferenceFrom(first);
  }

  void reportDifferenceFrom(const TypeLayout& first) {
    const Layout& a = *layoutIn(first, view_);
    const Layout& b = *layoutIn(*type_, view_);
    const auto [x, y] = std::ranges::mismatch(a.fields, b.fields, haveOnePlace);
    const FieldDecl* field = y != b.fields.end() ? y->decl : nullptr;
    fail(fmt::format(" must be the same on all targets{}, and differs from {} in {}", where(),
                     nameOf(first.platform.target),
                     field != nullptr ? fmt::format("its field {}", fieldName(*y))
                                      : std::string(a.size != b.size ? "its size" : "a nested struct")),
         field);
  }

  RuleContext& context_;
  const Expectation& expected_;
  const TypeEntry& entry_;
  LayoutView view_;
  const TypeLayout* type_ = nullptr;
  std::map<Runtime, const TypeLayout*> firstOnRuntime_;
};

bool holdsOn(const Expectation& expected, Platform platform) {
  return (expected.targets.empty() || contains(expected.targets, platform.target)) &&
         (expected.runtimes.empty() || contains(expected.runtimes, platform.runtime));
}

void reportUnmatched(RuleContext& context, const ConfiguredType& pattern, std::string message, std::string fix) {
  context.report({.code = Code::ExpectationUnmatched,
                  .message = std::move(message),
                  .location = pattern.location,
                  .fix = {std::move(fix)}});
}

}  // namespace

std::vector<TypeEntry> typesMatching(RuleContext& context, const ConfiguredType& pattern) {
  TypeSearch search;
  try {
    search = context.snapshot.search(pattern.text, ShortNames::TypesOfTheInputs);
  } catch (const InputError& error) {
    throw InputError(error.what(), pattern.location);
  }
  std::vector<TypeEntry> types = std::move(search.types);
  if (types.empty() && !context.isNarrowed) {
    reportUnmatched(context, pattern, fmt::format("no type matches '{}', so it guards nothing", pattern.text),
                    search.outsideType.empty()
                        ? "correct the name, add the type's file to the inputs, or remove the entry"
                        : fmt::format("{}; correct the name, or write it in full if {} is meant", search.whyNot,
                                      search.outsideType));
  }
  std::erase_if(types, [&](const TypeEntry& entry) { return !context.concerns(*entry.layouts.front()); });
  return types;
}

std::unordered_set<const TypeLayout*> checkExpectations(RuleContext& context, const Configuration& configuration) {
  std::unordered_set<const TypeLayout*> checked;
  for (const Expectation& expected : configuration.expectations) {
    const std::vector<TypeEntry> types = typesMatching(context, expected.type);
    bool applies = false;
    for (const TypeEntry& entry : types) {
      ExpectationCheck check(context, expected, entry);
      for (const TypeLayout* type : entry.layouts) {
        if (!holdsOn(expected, type->platform)) continue;
        check.run(*type);
        checked.insert(type);
        applies = true;
      }
    }
    if (!applies && !types.empty() && !context.narrowsPlatforms) {
      reportUnmatched(context, expected.type,
                      fmt::format("'{}' is checked on none of this expectation's platforms", expected.type.text),
                      "add them to the file's targets and runtimes, or remove the entry");
    }
  }
  return checked;
}

}  // namespace clrlayout::check
