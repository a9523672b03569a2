#include "layout/report/crosscheck/both_sides.h"

#include <fmt/format.h>

#include <algorithm>

#include "layout/model/type_name.h"
#include "layout/native/compare/members.h"

namespace clrlayout::report {

void writeBothSides(Terminal& terminal, const native::Comparison& comparison, const native::Difference& cause) {
  constexpr std::ptrdiff_t kBefore = 2;
  constexpr std::ptrdiff_t kRows = 6;
  const std::vector<native::Member> ours = native::membersOf(*comparison.type, comparison.view);
  const std::vector<native::PlacedField> theirs = native::namedFieldsOf(*comparison.record);
  const auto ourCause = std::ranges::find(ours, cause.field, &native::Member::field);
  const auto theirCause = std::ranges::find(theirs, cause.nativeField, &native::PlacedField::field);
  Bytes offset = INT64_MAX;
  if (ourCause != ours.end()) offset = ourCause->offset;
  if (theirCause != theirs.end()) offset = std::min(offset, theirCause->offset);
  const auto startOf = [&](const auto& fields, auto found) {
    if (found == fields.end())
      found = std::ranges::find_if(fields, [&](const auto& each) { return each.offset >= offset; });
    return std::max<std::ptrdiff_t>(found - fields.begin() - kBefore, 0);
  };
  auto our = ours.begin() + startOf(ours, ourCause);
  auto their = theirs.begin() + startOf(theirs, theirCause);

  Table table("lrrlrrl");
  table.add({"", "offset", "size",
             fmt::format("C#, {} on {}", nameOf(comparison.view), nameOf(comparison.type->platform.target)), "offset",
             "size", "native"},
            Style::Faint);
  for (std::ptrdiff_t row = 0; row < kRows && (our != ours.end() || their != theirs.end()); ++row) {
    std::vector<std::string> cells(7);
    if (our != ours.end()) {
      if (our == ourCause) cells[0] = ">";
      cells[1] = fmt::to_string(our->offset);
      cells[2] = fmt::to_string(our->size());
      cells[3] = fmt::format("{} {}", shortName(*our->field->type), our->name);
      ++our;
    }
    if (their != theirs.end()) {
      const native::CField& field = *their->field;
      if (their == theirCause && ourCause == ours.end()) cells[0] = ">";
      cells[4] = fmt::to_string(their->offset);
      cells[5] = fmt::to_string(field.size);
      cells[6] = fmt::format("{} {}{}", field.type->spelling, field.name,
                             field.bitWidth > 0 ? fmt::format(" : {}", field.bitWidth) : "");
      ++their;
    }
    const Style style = cells[0].empty() ? Style::Plain : Style::Bold;
    table.add(std::move(cells), style);
  }
  table.add({"", "", fmt::to_string(layoutIn(*comparison.type, comparison.view)->size), "in all", "",
             fmt::to_string(comparison.record->size), "in all"},
            Style::Faint);
  table.writeTo(terminal, 4);
}

}  // namespace clrlayout::report
