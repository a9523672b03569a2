// A binding that has a whole field for each bit-field gets one integer for their storage. Its fields become properties,
// so the code that uses them stays as it is:
//
//     unsigned index : 20;      public uint index;      private uint _bitfield;
//     unsigned palette : 12;    public uint palette;    public uint index { get => _bitfield & 0xFFFFFu; set => ...; }
//                                                       public uint palette { get => (_bitfield >> 20) & 0xFFFu; ... }
//
// The comparison does not look at bits, so their positions are taken from Clang and must be the same on every target.

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "layout/model/type_name.h"
#include "layout/native/compare/field_names.h"
#include "layout/repair/fields/field_job.h"
#include "layout/repair/fields/field_uses.h"
#include "layout/repair/fields/new_names.h"
#include "layout/repair/fields/type_edits.h"
#include "layout/repair/fields/use_casts.h"
#include "layout/support/name_list.h"

namespace clrlayout::repair {
namespace {

using native::PlacedField;

constexpr int kBitsInByte = 8;

struct PackedBits {
  std::string name;
  /// The storage unit that holds it, counted from the first, and its lowest bit there.
  Bytes unit = 0;
  Bytes shift = 0;
  int width = 0;
  bool isSigned = false;

  bool isPlacedAs(const PackedBits& other) const {
    return std::tie(name, unit, shift, width) == std::tie(other.name, other.unit, other.shift, other.width);
  }
};

/// Bit-fields that follow one another, in units of one size that hold nothing else.
struct BitFieldRun {
  Bytes unitSize = 0;
  std::vector<PackedBits> fields;
};

std::optional<BitFieldRun> findBitFieldRun(const native::Record& record, std::string_view name) {
  const std::vector<PlacedField> all = native::namedFieldsOf(record);
  const auto isBits = [](const PlacedField& each) { return each.field->bitWidth > 0 && !each.isInUnion; };
  const auto own = std::ranges::find(all, name, [](const PlacedField& each) { return each.field->name; });
  if (own == all.end() || !isBits(*own)) return std::nullopt;
  const auto first = std::find_if_not(std::make_reverse_iterator(own), all.rend(), isBits).base();
  const auto end = std::find_if_not(own, all.end(), isBits);
  BitFieldRun run{own->field->type->elementSize};
  const Bytes unitBits = run.unitSize * kBitsInByte;
  const Bytes start = first->offset - (first->offset % run.unitSize);
  for (auto each = first; each != end; ++each) {
    const native::CField& field = *each->field;
    const Bytes bit = ((each->offset - start) * kBitsInByte) + field.bitOffset;
    if (field.type->elementSize != run.unitSize || (bit % unitBits) + field.bitWidth > unitBits) return std::nullopt;
    run.fields.push_back({field.name, bit / unitBits, bit % unitBits, field.bitWidth,
                          field.type->isSigned && field.type->width != native::Width::Enum});
  }
  const Bytes after = start + ((run.fields.back().unit + 1) * run.unitSize);
  const bool sharesStorage = (first != all.begin() && first[-1].offset + first[-1].field->size > start) ||
                             (end != all.end() && end->offset < after);
  return sharesStorage || run.unitSize > 8 ? std::nullopt : std::optional(std::move(run));
}

BitFieldRun runOnEveryTarget(const FieldJob& job) {
  const std::string& name = job.remedy.nativeField->name;
  const std::optional<BitFieldRun> run = findBitFieldRun(job.record(), name);
  if (!run || job.remedy.type != job.comparison.type) {
    throw Declined{"its bit-fields have no integers of one size to themselves", Declined::Advice::Stands};
  }
  for (const native::Comparison& each : job.pair()) {
    if (each.verdict == native::Verdict::Skipped) continue;
    const std::optional<BitFieldRun> other = findBitFieldRun(*each.record, name);
    if (!other || other->unitSize != run->unitSize ||
        !std::ranges::equal(other->fields, run->fields, &PackedBits::isPlacedAs)) {
      throw Declined{fmt::format("the targets place the bit-fields around '{}' differently", name),
                     Declined::Advice::Stands};
    }
  }
  return *run;
}

std::string_view unsignedOfSize(Bytes size) {
  if (size == 1) return "byte";
  if (size == 2) return "ushort";
  return size == 4 ? "uint" : "ulong";
}

/// Spells `{ get => ...; set => ...; }` for a bit-field in `storage`.
std::string accessorsFor(const FieldSite& site, const PackedBits& bits, Bytes unitSize, const std::string& storage) {
  const TypeRef& type = *site.field.type;
  const std::string written = csharp::spell(site.editor.source(), site.type);
  const bool isLong = unitSize == 8;
  const std::string_view word = isLong ? "ulong" : "uint";
  const int wordBits = isLong ? 64 : 32;
  const std::uint64_t ones = bits.width == 64 ? UINT64_MAX : (std::uint64_t{1} << bits.width) - 1;
  const std::string mask = fmt::format("0x{:X}{}", ones, isLong ? "UL" : "u");
  const bool isWord = type.is(isLong ? Primitive::ULong : Primitive::UInt);
  const std::string wide = unitSize < 4 ? "(uint)" + storage : storage;

  std::string get = fmt::format("{} & {}", bits.shift > 0 ? fmt::format("({} >> {})", wide, bits.shift) : wide, mask);
  std::string value = isWord ? "value" : fmt::format("unchecked(({})value)", word);
  if (type.is(Primitive::Bool)) {
    get = fmt::format("({}) != 0", get);
    value = isLong ? "(value ? 1UL : 0UL)" : "(value ? 1u : 0u)";
  } else if (bits.isSigned && type.kind == TypeRef::Kind::Primitive && !keywordOf(type.primitive).starts_with('u') &&
             !type.is(Primitive::Byte)) {
    get = fmt::format("({})({} << {}) >> {}", isLong ? "long" : "int", wide, wordBits - bits.shift - bits.width,
                      wordBits - bits.width);
    if (!type.is(isLong ? Primitive::Long : Primitive::Int)) get = fmt::format("({})({})", written, get);
    get = fmt::format("unchecked({})", get);
  } else if (!isWord) {
    get = fmt::format("unchecked(({})({}))", written, get);
  }
  const std::string inPlace = bits.shift > 0 ? fmt::format("(({} & {}) << {})", value, mask, bits.shift)
                                             : fmt::format("({} & {})", value, mask);
  std::string set = fmt::format("({} & ~0x{:X}{}) | {}", wide, ones << bits.shift, isLong ? "UL" : "u", inPlace);
  if (unitSize < 4) set = fmt::format("({})({})", unsignedOfSize(unitSize), set);

  const std::string line = site.editor.separatorAt(site.attributes.begin);
  const std::string inner = line == " " ? line : line + site.editor.style().indent;
  return fmt::format("{0}{{{1}get => {2};{1}set => {3} = {4};{5}}}", site.editor.style().breaksBeforeBrace ? line : " ",
                     inner, get, storage, set, line);
}

void requireConvertibleToProperty(FieldSite& site) {
  const TypeRef& type = *site.field.type;
  const bool isInteger = (type.decl != nullptr && type.decl->kind == TypeKind::Enum) ||
                         (type.kind == TypeRef::Kind::Primitive &&
                          isAnyOf(type.primitive, {PrimitiveGroup::Integer, PrimitiveGroup::Bool}));
  if (!site.isPlainField() || !isInteger || site.field.decl->isReadOnly || !site.attributes.empty() ||
      !site.member->body.empty() || site.head().find("volatile") != std::string_view::npos) {
    throw Declined{fmt::format("{} is no plain field that could become a property", site.name),
                   Declined::Advice::Stands};
  }
  for (const FieldUse& use : findFieldUses(site)) {
    if (isUsedByReference(*use.mention)) markAffected(site.editor.change(), use.mention->location());
  }
  site.editor.change().changedTypes.push_back(
      fmt::format("{}.{} is now a property", site.field.owner->name, site.name));
}

/// Replaces the comma or semicolon after each field by its accessors.
void makeProperties(const FieldJob& job, const BitFieldRun& run,
                    const std::map<const FieldLayout*, const PackedBits*>& bound) {
  FieldSite first = job.siteOf(*bound.begin()->first);
  NewNames names(*job.remedy.type, job.record());
  std::vector<std::string> units;
  std::vector<std::string> declarations;
  for (Bytes i = 0; i <= run.fields.back().unit; ++i) {
    units.push_back(names.unused(i == 0 ? "_bitfield" : fmt::format("_bitfield{}", i + 1)));
    declarations.push_back(
        fmt::format("private {} {};", first.editor.spell(unsignedOfSize(run.unitSize)), units.back()));
  }
  std::vector<std::string> converted;
  for (const auto& [field, bits] : bound) {
    FieldSite site = job.siteOf(*field);
    requireConvertibleToProperty(site);
    converted.emplace_back(site.name);
    csharp::Lexer lexer(site.editor.source(), {site.nameSpan.end, site.editor.source().size()});
    const csharp::Token end = lexer.take();
    std::string text = accessorsFor(site, *bits, run.unitSize, units[static_cast<std::size_t>(bits->unit)]);
    if (end.is(',')) text += fmt::format("{}{} ", site.editor.separatorAt(site.attributes.begin), site.head());
    const std::uint32_t replacedEnd = end.is(',') ? lexer.token.span.begin : end.span.end;
    if (site.editor.source().textOf({site.nameSpan.end, replacedEnd}).find('/') != std::string_view::npos) {
      throw Declined{fmt::format("a comment stands in the list that declares {}", site.name)};
    }
    site.editor.replace({site.nameSpan.end, replacedEnd}, std::move(text));
  }
  first.putBefore(fmt::to_string(fmt::join(declarations, first.editor.separatorAt(first.attributes.begin))));
  letConstructorsSkipFields(job.bench, job.change, job.type());
  job.change.description = fmt::format("store {} in '{} {}', and make them properties", listFirst(converted, 3),
                                       unsignedOfSize(run.unitSize), fmt::join(units, ", "));
}

}  // namespace

void coverBitFields(const FieldJob& job) {
  const BitFieldRun run = runOnEveryTarget(job);
  std::map<const FieldLayout*, const PackedBits*> bound;
  for (const FieldLayout& field : job.layout().fields) {
    const std::string name = native::plainFieldName(sourceNameOfField(field.decl->name));
    const auto bits =
        std::ranges::find(run.fields, name, [](const PackedBits& each) { return native::plainFieldName(each.name); });
    if (bits != run.fields.end()) bound[&field] = &*bits;
  }
  if (bound.empty()) {
    // The field has a name of its own, such as `flags`, and so is meant to be the storage.
    native::Remedy storage = job.remedy;
    storage.kind = native::Remedy::Kind::Retype;
    storage.declaration = {native::Declaration::Kind::Single, std::string(unsignedOfSize(run.unitSize))};
    retypeField({job.bench, job.change, storage, job.comparison, job.difference});
    return;
  }
  const bool areTogether = bound.rbegin()->first - bound.begin()->first + 1 == std::ssize(bound);
  if (!areTogether || !bound.contains(job.remedy.field) ||
      job.remedy.type->definition->layout == LayoutKind::Explicit) {
    throw Declined{"it is unclear which fields stand for the bit-fields", Declined::Advice::Stands};
  }
  makeProperties(job, run, bound);
}

}  // namespace clrlayout::repair
