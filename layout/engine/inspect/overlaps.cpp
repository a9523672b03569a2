#include "layout/engine/inspect/overlaps.h"

#include <algorithm>

namespace clrlayout {

std::vector<const FieldLayout*> fieldsByOffset(const Layout& layout) {
  std::vector<const FieldLayout*> fields;
  fields.reserve(layout.fields.size());
  for (const FieldLayout& field : layout.fields) fields.push_back(&field);
  std::ranges::sort(fields, {}, [](const FieldLayout* field) { return std::pair(field->offset, field); });
  return fields;
}

std::vector<Overlap> overlapsOf(const Layout& layout) {
  std::vector<Overlap> overlaps;
  Overlap run;
  const auto close = [&] {
    if (run.fields.size() > 1) overlaps.push_back(run);
    run.fields.clear();
  };
  for (const FieldLayout* field : fieldsByOffset(layout)) {
    if (field->size == 0) continue;
    if (run.fields.empty() || field->offset >= run.offset + run.size) {
      close();
      run.offset = field->offset;
      run.size = 0;
    }
    run.size = std::max(run.size, field->offset + field->size - run.offset);
    run.fields.push_back(field);
  }
  close();
  return overlaps;
}

}  // namespace clrlayout
