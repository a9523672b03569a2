#include "layout/native/compare/comparison.h"

#include <fmt/core.h>

#include "layout/model/type_name.h"
#include "layout/support/enum_table.h"

namespace clrlayout::native {
namespace {

void addNamedFields(const Record& record, Bytes start, bool isInUnion, std::vector<PlacedField>& found) {
  isInUnion |= record.isUnion;
  for (const CField& field : record.fields) {
    if (field.name.empty() && field.type->record != nullptr && !field.type->isArray) {
      addNamedFields(*field.type->record, start + field.offset, isInUnion, found);
    } else {
      found.push_back({&field, start + field.offset, isInUnion});
    }
  }
}

constexpr std::optional<std::string_view> verdictName(Verdict value) {
  switch (value) {
    case Verdict::Match: return "match";
    case Verdict::Mismatch: return "mismatch";
    case Verdict::Skipped: return "skipped";
  }
  return std::nullopt;
}

constexpr std::optional<std::string_view> differenceName(Difference::Kind value) {
  switch (value) {
    case Difference::Kind::Offset: return "offset";
    case Difference::Kind::FieldSize: return "field-size";
    case Difference::Kind::Representation: return "representation";
    case Difference::Kind::Order: return "order";
    case Difference::Kind::MissingField: return "missing-field";
    case Difference::Kind::ExtraField: return "extra-field";
    case Difference::Kind::Prefix: return "prefix";
    case Difference::Kind::Nested: return "nested";
    case Difference::Kind::Size: return "size";
    case Difference::Kind::Alignment: return "alignment";
  }
  return std::nullopt;
}

}  // namespace

std::string_view nameOf(Verdict verdict) {
  return EnumTable<Verdict, verdictName>::rowOf(verdict);
}

std::string_view nameOf(Difference::Kind kind) {
  return EnumTable<Difference::Kind, differenceName>::rowOf(kind);
}

bool isSamePair(const Comparison& a, const Comparison& b) {
  const auto nativeName = [](const Comparison& each) { return each.record != nullptr ? each.record->name : ""; };
  const auto path = [](const Comparison& each) {
    const TypeDecl* decl = each.type->type->decl;
    return decl != nullptr && decl->location.file != nullptr ? decl->location.file->path : "";
  };
  return nativeName(a) == nativeName(b) &&
         (a.type->type == b.type->type ||
          (reflectionName(*a.type->type) == reflectionName(*b.type->type) && path(a) == path(b)));
}

std::vector<PlacedField> namedFieldsOf(const Record& record) {
  std::vector<PlacedField> found;
  addNamedFields(record, 0, false, found);
  return found;
}

std::string toString(const Place& place) {
  return place.line == 0 ? place.file : fmt::format("{}:{}:{}", place.file, place.line, place.column);
}

}  // namespace clrlayout::native
