// The sequential algorithm, which is that of a C compiler. Each field goes to the next multiple of its alignment, the
// type is aligned like its most aligned field, and its size is rounded up to that. Pack caps every alignment.
//
//     struct { byte a; long b; short c; }      a@0 b@8 c@16    ends at 18, size 24, alignment 8
//     the same with Pack = 2                   a@0 b@2 c@10    ends at 12, size 12, alignment 2
//
// The runtime uses this calculation for Explicit types too, with offsets that come from FieldOffset, and runs it a
// second time over native sizes to get the marshaled layout.
//
// Source: CalculateOffsetsForSequentialLayout and ReadOffsetsForExplicitLayout in CoreCLR's classlayoutinfo.cpp.
// pin:SequentialPackAndSize pin:SequentialBase

#include "layout/engine/loader/c_style_layout.h"

#include "layout/support/invariant.h"

namespace clrlayout::engine {

CStyleExtent placeCStyle(std::span<FieldLayout> fields, const CStyleRequest& request) {
  Bytes alignment = request.packed(request.baseAlignment);
  Bytes end = request.start;
  for (FieldLayout& field : fields) {
    field.alignment = request.packed(field.alignment);
    alignment = std::max(alignment, field.alignment);
    if (request.kind == LayoutKind::Explicit) {
      invariant(field.decl->offset.has_value(), "an Explicit type that lacks a FieldOffset has failed by now");
      field.offset = request.start + *field.decl->offset;
    } else {
      field.offset = request.kind == LayoutKind::CUnion ? request.start : roundUp(end, field.alignment);
    }
    end = std::max(end, field.offset + field.size);
  }
  return {cStyleRounding(request, alignment).sizeFor(end), alignment};
}

// A declared Size counts from the end of the base class. It turns the rounding off even if it is too small to matter,
// so `[Size = 2] struct { long a; byte b; }` takes 9 bytes.
// Source: CalculateSizeWithMetadataSize and AlignSize in classlayoutinfo.cpp. pin:SequentialPackAndSize
SizeRounding cStyleRounding(const CStyleRequest& request, Bytes alignment) {
  if (request.declaredSize != 0) return {.least = request.start + request.declaredSize};
  return {.multiple = alignment};
}

}  // namespace clrlayout::engine
