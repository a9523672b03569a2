#include "layout/engine/sequential_layout.h"

#include <algorithm>

namespace clrlayout::engine {

CStyleExtent placeCStyle(std::span<FieldLayout> fields, const CStyleRequest& request) {
  Bytes alignment = std::min(request.baseAlignment, request.pack);
  Bytes end = request.start;
  for (FieldLayout& field : fields) {
    field.alignment = std::min(field.alignment, request.pack);
    alignment = std::max(alignment, field.alignment);
    switch (request.kind) {
      case LayoutKind::Explicit: field.offset = request.start + *field.decl->offset; break;
      case LayoutKind::CUnion: field.offset = request.start; break;
      default: field.offset = roundUp(end, field.alignment);
    }
    end = std::max(end, field.offset + field.size);
  }
  if (request.declaredSize != 0) return {std::max(request.start + request.declaredSize, end), alignment};
  return {roundUp(end, alignment), alignment};
}

}  // namespace clrlayout::engine
