#include "layout/repair/fields/field_changes.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "layout/model/type_name.h"
#include "layout/native/compare/explain/wording.h"
#include "layout/repair/fields/field_uses.h"
#include "layout/repair/fields/type_edits.h"

namespace clrlayout::repair {
namespace {

using native::Remedy;

void setFieldOffset(FieldSite& site, Bytes offset) {
  const auto old = site.findOwnAttribute("FieldOffset");
  const std::string number = spellNumberLike(old ? site.editor.source().textOf(old->arguments) : "", offset);
  site.editHeadFor({site.member, site.isParameter() ? 0U : 1U}, [&] { site.setOwnAttribute("FieldOffset", number); });
}

/// Tells whether the explicit offsets only spell out a row of all of C's fields, which sequential layout would give
/// too.
bool isRowOfAllFields(const FieldJob& job) {
  const std::vector<FieldLayout>& fields = job.layout().fields;
  const auto overlap = [](const FieldLayout& a, const FieldLayout& b) { return a.offset >= b.offset; };
  return std::ranges::adjacent_find(fields, overlap) == fields.end() && fields.size() == job.record().fields.size() &&
         !job.record().isUnion;
}

/// Once `i` and `f` share their bytes, `i = 1; f = 0;` loses the 1.
void markRivalAssignments(const FieldJob& job, const FieldSite& site) {
  std::vector<FieldUse> writes = findFieldUses(site);
  const auto isWrite = [](const FieldUse& use) { return use.mention->token(1).is('='); };
  std::erase_if(writes, std::not_fn(isWrite));
  if (writes.empty()) return;
  const std::vector<const Remedy*> siblings = job.siblings();
  for (const FieldLayout& other : job.layout().fields) {
    const auto overlap = [&](Bytes own, Bytes its) { return own < its + other.size && its < own + site.field.size; };
    const auto moved = std::ranges::find_if(
        siblings, [&](const Remedy* each) { return each->kind == Remedy::Kind::SetOffset && each->field == &other; });
    const Bytes offset = moved != siblings.end() ? (*moved)->number : other.offset;
    if (overlap(site.field.offset, other.offset) || !overlap(job.remedy.number, offset)) continue;
    for (const FieldUse& use : findFieldUses(job.siteOf(other))) {
      const auto isBeside = [&](const FieldUse& write) { return write.mention->within == use.mention->within; };
      if (isWrite(use) && std::ranges::any_of(writes, isBeside)) markAffected(job.change, use.mention->location());
    }
  }
}

/// An offset that differs between the targets cannot be written, but the runtime can work it out.
void placeField(const FieldJob& job) {
  if (!job.remedy.breaksOtherTargets || !isRowOfAllFields(job)) {
    FieldSite site = job.siteOf(*job.remedy.field);
    setFieldOffset(site, job.remedy.number);
    markRivalAssignments(job, site);
    return;
  }
  setLayoutArgument(job.bench, job.change, job.type(), "", "LayoutKind.Sequential");
  for (const FieldLayout& field : job.layout().fields) {
    FieldSite site = job.siteOf(field);
    const auto offset = site.findOwnAttribute("FieldOffset");
    if (!offset || site.declarators().size() > 1)
      throw Declined{"its offsets differ between the targets", Declined::Advice::Stands};
    removeAttribute(site.editor, site.attributes, *offset);
  }
  job.change.description =
      "declare it with LayoutKind.Sequential and without offsets, since C's differ between the targets";
}

void moveField(const FieldJob& job) {
  const Remedy& remedy = job.remedy;
  const bool isToEnd = remedy.others.empty();
  FieldSite site = job.siteOf(*remedy.field);
  FieldSite anchor = job.siteOf(isToEnd ? job.layout().fields.back() : *remedy.others.front());
  site.requireMovableTo(anchor);
  if (site.isParameter()) markPositionalUses(site);
  const std::ptrdiff_t distance = &anchor.field - &site.field;
  if (distance == 0) throw Declined{fmt::format("{} is the last field already", site.name)};
  const bool isSwap = remedy.kind == Remedy::Kind::Swap || distance == (isToEnd ? 1 : -1);
  if (isSwap) anchor.requireMovableTo(site);
  if (isSwap && site.swapWith(anchor)) return;
  if (remedy.kind == Remedy::Kind::Swap && distance > 0) {
    // The later field goes first, and the next round moves the other.
    site.putBefore(anchor.take());
  } else {
    isToEnd ? anchor.putAfter(site.take()) : anchor.putBefore(site.take());
  }
  job.change.sharesPlaces = true;
}

void swapFields(const FieldJob& job) {
  const FieldLayout& first = *job.remedy.field;
  const FieldLayout& second = *job.remedy.others.front();
  if (!first.decl->offset || !second.decl->offset) {
    moveField(job);
    return;
  }
  for (const auto& [field, offset] :
       {std::pair(&first, *second.decl->offset), std::pair(&second, *first.decl->offset)}) {
    FieldSite site = job.siteOf(*field);
    setFieldOffset(site, offset);
  }
}

/// Gives each field the offset that it has. The next round then gives those that are wrong C's offsets, which works
/// where these are the same on all targets.
void makeExplicit(const FieldJob& job) {
  const auto isAboutUnion = [](const Remedy* each) { return each->kind == Remedy::Kind::MakeUnion; };
  job.change.description = "declare the type with LayoutKind.Explicit, and give each field C's offset";
  // Explicit offsets could step over a field that is still missing.
  if (!std::ranges::all_of(job.siblings(), isAboutUnion)) return;
  if (job.type().isGeneric() || job.remedy.type->base != nullptr) {
    throw Declined{"explicit offsets do not suit a generic or derived type"};
  }
  setLayoutArgument(job.bench, job.change, job.type(), "", "LayoutKind.Explicit");
  for (const FieldLayout& field : job.layout().fields) {
    FieldSite site = job.siteOf(field);
    if (site.isParameter() || site.member == site.declarators().data()) {
      site.setOwnAttribute("FieldOffset", std::to_string(field.offset));
    } else {
      site.splitBefore(*site.member,
                       fmt::format("[{}({})] {}", site.editor.spell("FieldOffset"), field.offset, site.head()));
    }
  }
}

void editForRemedy(const FieldJob& job) {
  using Kind = Remedy::Kind;
  const Remedy& remedy = job.remedy;
  const auto setLayout = [&](std::string_view property, std::string_view value) {
    setLayoutArgument(job.bench, job.change, job.type(), property, value);
  };
  switch (remedy.kind) {
    case Kind::None:
    case Kind::Add:
    case Kind::AddRest: break;
    case Kind::Retype: retypeField(job); break;
    case Kind::Remove:
      job.change.description = fmt::format("remove {}", sourceNameOfField(remedy.field->decl->name));
      removeFields(job, {&remedy.field, 1});
      break;
    case Kind::Waive:
      throw Declined{fmt::format("{} may be the binding's own", sourceNameOfField(remedy.field->decl->name)),
                     Declined::Advice::Stands};
    case Kind::Move: moveField(job); break;
    case Kind::Swap: swapFields(job); break;
    case Kind::SetOffset: placeField(job); break;
    case Kind::SetPack: setLayout("Pack", remedy.number != 0 ? std::to_string(remedy.number) : ""); break;
    case Kind::SetSize: setLayout("Size", std::to_string(remedy.number)); break;
    case Kind::PadBefore: addPadding(job); break;
    case Kind::MakeSequential:
      if (remedy.type->reordered) throw Declined{"the runtime reorders its fields", Declined::Advice::Stands};
      setLayout("", "LayoutKind.Sequential");
      break;
    case Kind::MakeUnion: makeExplicit(job); break;
    case Kind::CoverBits: coverBitFields(job); break;
  }
}

}  // namespace

const native::Record& FieldJob::record() const {
  const native::Comparison* inner = &comparison;
  for (const native::Difference* each = &difference; each != nullptr && each->inner && inner->type != remedy.type;) {
    inner = each->inner.get();
    const auto next =
        std::ranges::find(inner->differences, remedy.type, [](const auto& one) { return one.remedy.type; });
    each = next != inner->differences.end() ? &*next : nullptr;
  }
  return *inner->record;
}

std::span<const native::Comparison> FieldJob::pair() const {
  const std::vector<native::Comparison>& all = bench.result.comparisons;
  const native::Comparison* first = &comparison;
  const native::Comparison* last = first;
  while (first != &all.front() && isSamePair(first[-1], comparison)) --first;
  while (last != &all.back() && isSamePair(last[1], comparison)) ++last;
  return {first, last + 1};
}

std::vector<const Remedy*> FieldJob::siblings() const {
  std::vector<const Remedy*> found;
  const std::vector<native::Discrepancy>& all = bench.result.discrepancies;
  // The findings of types come first, in the order of their comparisons.
  const auto placeOf = [&](const native::Discrepancy& each) {
    return each.difference != nullptr ? each.comparison - bench.result.comparisons.data()
                                      : std::ssize(bench.result.comparisons);
  };
  for (const native::Discrepancy& each :
       std::ranges::equal_range(all, &comparison - bench.result.comparisons.data(), {}, placeOf)) {
    if (!each.isExcused() && each.difference->remedy.type == remedy.type) found.push_back(&each.difference->remedy);
  }
  return found;
}

FieldChanges::FieldChanges(Workbench& bench) : bench_(bench) {
  for (const native::Discrepancy& each : bench.result.discrepancies) {
    if (each.difference == nullptr) continue;
    if (each.isExcused()) excused_.insert(each.comparison->type);
    if (each.difference->remedy.type == each.comparison->type) ownFindings_.emplace(each.comparison->type, &each);
  }
}

std::vector<Remedy> FieldChanges::restOfPrefix(const FieldJob& job) {
  if (job.remedy.kind != Remedy::Kind::AddRest) return {};
  if (!settler_) settler_.emplace(bench_.result.comparisons, bench_.snapshot);
  return settler_->restAfter(job.remedy, job.comparison, job.pair());
}

/// An outer type sees only the first cause in a struct that is compared by itself, and could therefore choose another
/// edit.
const native::Discrepancy* FieldChanges::innermostOf(const native::Discrepancy& finding) const {
  const Remedy& remedy = finding.difference->remedy;
  if (remedy.type == finding.comparison->type) return &finding;
  for (auto [each, end] = ownFindings_.equal_range(remedy.type); each != end; ++each) {
    const Remedy& own = each->second->difference->remedy;
    if (own.kind == remedy.kind && own.field == remedy.field && own.nativeField == remedy.nativeField)
      return each->second;
  }
  return &finding;
}

Change FieldChanges::changeFor(const native::Discrepancy& finding) {
  using Advice = Declined::Advice;
  const native::Comparison& comparison = *finding.comparison;
  const Remedy& remedy = finding.difference->remedy;
  if (!comparison.noSingleDeclaration.empty()) throw Declined{"no one declaration fits all targets", Advice::Stands};
  if (remedy.kind == Remedy::Kind::None) throw Declined{"no edit is known that removes the difference", Advice::Stands};
  if (finding.standing == native::Discrepancy::Standing::OutgrewWaiver)
    throw Declined{"a waiver names it", Advice::Stands};
  if (remedy.type != comparison.type && excused_.contains(remedy.type)) {
    throw Declined{fmt::format("the differences of {} are waived or ignored", shortName(*remedy.type->type))};
  }
  Change change;
  const native::Discrepancy& inner = *innermostOf(finding);
  const FieldJob job{bench_, change, inner.difference->remedy, *inner.comparison, *inner.difference};
  // This declines a type that has no source.
  static_cast<void>(Editor(bench_, change, job.type(), job.type().location));
  if (remedy.kind == Remedy::Kind::Add || remedy.kind == Remedy::Kind::AddRest) {
    addFields(job, restOfPrefix(job));
  } else {
    editForRemedy(job);
  }
  if (change.description.empty()) {
    Remedy forAll = remedy;
    forAll.breaksOtherTargets = false;
    change.description = native::wordRemedy(forAll, *comparison.type);
  } else if (remedy.type != comparison.type) {
    change.description = native::wordInside(*remedy.type, change.description);
  }
  return change;
}

}  // namespace clrlayout::repair
