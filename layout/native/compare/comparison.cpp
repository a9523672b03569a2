#include "layout/native/compare/comparison.h"

#include <fmt/core.h>

#include <array>

#include "layout/model/type_name.h"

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

}  // namespace

std::string_view nameOf(Verdict verdict) {
  constexpr std::array<std::string_view, 3> kNames{"match", "mismatch", "skipped"};
  return kNames.at(static_cast<std::size_t>(verdict));
}

std::string_view nameOf(Difference::Kind kind) {
  constexpr std::array<std::string_view, 10> kNames{"offset",        "field-size",  "representation", "order",
                                                    "missing-field", "extra-field", "prefix",         "nested",
                                                    "size",          "alignment"};
  return kNames.at(static_cast<std::size_t>(kind));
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
  return place.file.empty() ? "" : fmt::format("{}:{}:{}", place.file, place.line, place.column);
}

}  // namespace clrlayout::native
