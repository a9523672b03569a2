// The rule about a layout that changes between the chosen runtimes, where somebody may rely on it. On each target,
// the later runtimes are compared with the first.

#include <fmt/core.h>

#include "layout/check/rules/context.h"
#include "layout/diagnostics/rules.h"

namespace clrlayout::check {
namespace {

/// Only the runtime can read the bytes of an Auto type, or of one with references, unless it states their offsets.
bool promisesManagedLayout(const TypeLayout& type) {
  const LayoutKind declared = type.definition->layout;
  return declared != LayoutKind::Auto && (declared == LayoutKind::Explicit || !type.hasReferences);
}

/// One difference between two layouts, in words, and the field that it is about, if any.
struct Departure {
  std::string text;
  const FieldLayout* field = nullptr;
};

/// Finds the first difference. There is none where `#if` gives the runtimes different fields, since that is meant.
std::optional<Departure> findDeparture(const Layout& a, const Layout& b, Runtime first, Runtime second) {
  const auto placeOf = [](const FieldLayout& field) { return std::tie(field.decl->name, field.decl->location); };
  if (!std::ranges::equal(a.fields, b.fields, {}, placeOf, placeOf)) return {};
  const auto both = [&](Bytes x, Bytes y) {
    return fmt::format("{} on {} and {} on {}", x, nameOf(first), y, nameOf(second));
  };
  for (std::size_t i = 0; i < a.fields.size(); ++i) {
    const FieldLayout& x = a.fields[i];
    const FieldLayout& y = b.fields[i];
    if (x.offset != y.offset)
      return Departure{fmt::format("the offset of {} is {}", fieldName(x), both(x.offset, y.offset)), &x};
    if (x.size != y.size) return Departure{fmt::format("the size of {} is {}", fieldName(x), both(x.size, y.size)), &x};
  }
  return a.size == b.size ? std::nullopt : std::optional(Departure{"its size is " + both(a.size, b.size)});
}

std::optional<Departure> findDeparture(const RuleContext& context, const TypeLayout& a, const TypeLayout& b) {
  const Runtime first = a.platform.runtime;
  const Runtime second = b.platform.runtime;
  if (context.isForMarshaler(a) || (context.looksLikeBinding(a) && !context.isNarrowed)) {
    if (!a.marshaled || !b.marshaled) return {};
    std::optional<Departure> departure = findDeparture(*a.marshaled, *b.marshaled, first, second);
    if (departure) departure->text = "when marshaled, " + departure->text;
    return departure;
  }
  const bool matters = context.isNarrowed || promisesManagedLayout(a);
  return matters ? findDeparture(*a.managed, *b.managed, first, second) : std::nullopt;
}

void compareRuntimes(RuleContext& context, const TypeEntry& entry) {
  std::map<Target, const TypeLayout*> firstOnTarget;
  std::optional<Diagnostic> finding;
  for (const TypeLayout* type : entry.layouts) {
    if (!isDeclaredAndLaidOut(*type)) continue;
    const auto [first, isFirst] = firstOnTarget.try_emplace(type->platform.target, type);
    const std::optional<Departure> departure = isFirst ? std::nullopt : findDeparture(context, *first->second, *type);
    if (!departure) continue;
    if (!finding) {
      const bool isOwnField = departure->field != nullptr && departure->field->owner == type->type->decl;
      finding = {.code = Code::RuntimeDependent,
                 .message = fmt::format("{} changes between runtimes: for {}, {}", entry.title,
                                        nameOf(type->platform.target), departure->text),
                 .location = isOwnField ? departure->field->decl->location : type->type->decl->location,
                 .type = entry.name,
                 .fix = {"if its bytes are stored or shared, state the offsets, or use fields of plain numbers"}};
    }
    finding->platforms.push_back(first->second->platform);
    finding->platforms.push_back(type->platform);
  }
  if (!finding) return;
  for (const Platform platform : std::exchange(finding->platforms, {})) {
    finding->platforms = {platform};
    context.report(*finding);
  }
}

}  // namespace

void checkAcrossRuntimes(RuleContext& context) {
  for (const TypeEntry& entry : context.snapshot.types()) compareRuntimes(context, entry);
}

}  // namespace clrlayout::check
