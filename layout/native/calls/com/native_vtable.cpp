#include "layout/native/calls/com/native_vtable.h"

#include <algorithm>

namespace clrlayout::native {
namespace {

/// No real interface comes near this, and an array of reserved slots could be of any length.
constexpr std::size_t kMostSlots = 65'536;

/// A vtable may begin with that of its base, as a nested struct. Returns false at anything but pointers.
bool addSlots(const Record& table, std::vector<NativeSlot>& slots) {
  if (table.isUnion) return false;
  for (const CField& field : table.fields) {
    const CType& type = *field.type;
    const bool isNested = type.record != nullptr && !type.isArray;
    if (isNested ? !addSlots(*type.record, slots) : type.form != Form::Pointer) return false;
    if (isNested) continue;
    const auto count = static_cast<std::size_t>(type.count);
    if (slots.size() + count > kMostSlots) return false;
    slots.insert(slots.end(), count,
                 {field.name, type.pointee != nullptr ? type.pointee->signature : nullptr, field.place});
  }
  return true;
}

}  // namespace

std::vector<NativeSlot> nativeVtableOf(const Record& record) {
  std::vector<NativeSlot> slots;
  slots.reserve(record.virtualMethods.size());
  for (const CFunction* method : record.virtualMethods) slots.push_back({method->name, method, method->place});
  if (!slots.empty() || record.fields.empty()) return slots;
  const CType* table = record.fields.front().type->pointee;
  const auto isFunction = [](const NativeSlot& slot) { return slot.function != nullptr; };
  if (table == nullptr || table->record == nullptr || !addSlots(*table->record, slots) ||
      std::ranges::none_of(slots, isFunction)) {
    slots.clear();
  }
  return slots;
}

}  // namespace clrlayout::native
