#include "layout/native/waivers/discrepancy.h"

namespace clrlayout::native {

bool Discrepancy::garblesData() const {
  if (kind == Kind::Call) return callDifference->severity == Severity::Error;
  if (kind != Kind::Layout) return kind == Kind::Constant;
  if (difference->kind == Difference::Kind::ExtraField) {
    return difference->field != nullptr && difference->field->offset < comparison->record->size;
  }
  return difference->kind != Difference::Kind::Prefix && difference->kind != Difference::Kind::Size;
}

}  // namespace clrlayout::native
