#include "layout/native/export/cs/plan/numbers.h"

#include <map>

namespace clrlayout::native::cs {

std::string_view numberFor(const std::vector<const CType*>& types, const Setting& setting) {
  std::vector<CType> elements;
  elements.reserve(types.size());
  std::vector<CTypeOnTarget> natives;
  natives.reserve(types.size());
  for (const CType* type : types) {
    // A fix may take an array of `int8_t` for storage and any enum for signed, but a new declaration follows C.
    if ((type->isArray && type->elementSize == 1) || type->width == Width::Enum) {
      CType& element = elements.emplace_back(*type);
      element.isArray = false;
      element.width = Width::Fixed;
      type = &element;
    }
    natives.push_back({type, setting.targetAt(natives.size())});
  }
  return NumberTypes(natives, setting.level).numberType();
}

std::string_view integerOfSizes(const std::vector<Bytes>& sizes, bool isSigned, const Setting& setting) {
  const std::vector<CType> types = eachOf(
      sizes, [&](Bytes size) { return CType{.form = Form::Integer, .isSigned = isSigned, .elementSize = size}; });
  return numberFor(eachOf(types, [](const CType& type) { return &type; }), setting);
}

MemberPlan privateInteger(MemberPlan::Kind kind, std::vector<Bytes> offsets, const std::vector<Bytes>& sizes,
                          const Setting& setting) {
  return {.kind = kind,
          .element = {.number = integerOfSizes(sizes, false, setting)},
          .offsets = std::move(offsets),
          .extents = eachOf(sizes, [](Bytes size) { return Extent{size, size}; })};
}

bool followWordSizes(const std::vector<Bytes>& values, const Setting& setting) {
  std::map<std::pair<Bytes, Bytes>, Bytes> seen;
  for (std::size_t i = 0; i < values.size(); ++i) {
    const Target target = setting.targetAt(i);
    const std::pair sizes{sizeOfPointer(target), setting.level.hasCLong() ? sizeOfCLong(target) : 0};
    if (seen.try_emplace(sizes, values[i]).first->second != values[i]) return false;
  }
  return true;
}

}  // namespace clrlayout::native::cs
