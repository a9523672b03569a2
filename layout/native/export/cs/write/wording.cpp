#include "layout/native/export/cs/write/wording.h"

#include <fmt/core.h>

namespace clrlayout::native::cs {
namespace {

std::string whyOnlyBytes(const CType& type) {
  if (type.record != nullptr) return fmt::format("`{}` is left out", type.spelling);
  if (type.floatFormat == FloatFormat::LongDouble) return "C# has no `long double`";
  if (type.form != Form::Integer && type.form != Form::Float) return fmt::format("C# has no `{}`", type.spelling);
  return fmt::format("C# has no such {} of {} bytes here",
                     type.form == Form::Float ? "floating-point number" : "integer", type.elementSize);
}

std::string_view whyNoFunctionPointer(const CFunction& function) {
  if (function.isVariadic) return "is variadic";
  if (!function.hasPrototype) return "has no prototype";
  if (function.convention == CConvention::FastCall || function.convention == CConvention::Other)
    return "has a convention that .NET lacks";
  return "takes or returns a type that C# cannot pass as C does on all of these targets";
}

}  // namespace

std::string describeObstacle(const Obstacle& obstacle, const Group& group, const ChosenPlatforms& platforms) {
  const std::string values = obstacle.values.empty() ? "" : platforms.describeValues(group, obstacle.values);
  const std::string subject = obstacle.subject.empty() ? "an anonymous member" : fmt::format("`{}`", obstacle.subject);
  using enum Obstacle::Kind;
  switch (obstacle.kind) {
    case Availability: return "it is " + values;
    case MissingField:
    case EnumValue:
    case BitSign: return fmt::format("{} is {}", subject, values);
    case FieldOrder: return "its fields are in different orders or groups";
    case FieldSize: return fmt::format("the size of {} is {}", subject, values);
    case FieldType: return fmt::format("the type of {} is {}", subject, values);
    case Length: return fmt::format("the length of {} is {}", subject, values);
    case HeldType: return fmt::format("it holds {}, which has several", subject);
    case Bits: return fmt::format("the bit-field {} is stored in different ways ({})", subject, values);
    case EnumSize: return "its size is " + values;
    case Placement: break;
  }
  return "no one layout puts the fields where C does" + (values.empty() ? "" : fmt::format(" ({})", values));
}

std::string limitOfType(const Variant& variant, const ChosenPlatforms& platforms) {
  const StructPlan& layout = *variant.layout;
  if (layout.records.front()->size == 0) return "it has no size in C, but a C# struct takes at least one byte";
  Group affected;
  std::vector<std::string> inC;
  std::vector<std::string> inCSharp;
  for (std::size_t i = 0; i < variant.group.size(); ++i) {
    // An attribute on the typedef aligns it further than the struct itself.
    const CName* alias = variant.type->on[variant.group[i]]->alias;
    const Bytes wanted = std::max(layout.records[i]->alignment, alias != nullptr ? alias->type->alignment : 1);
    if (wanted <= layout.alignments[i]) continue;
    affected.push_back(variant.group[i]);
    inC.push_back(std::to_string(wanted));
    inCSharp.push_back(std::to_string(layout.alignments[i]));
  }
  if (affected.empty()) return {};
  const bool needsPlace = affected.size() < variant.group.size() && agree(inC);
  return fmt::format("C aligns it to {}{}, but C# only to {}, so memory for it must be aligned by hand",
                     platforms.describeValues(affected, inC), needsPlace ? " on " + platforms.describe(affected) : "",
                     platforms.describeValues(affected, inCSharp));
}

std::string limitOfCallback(const CField& field) {
  return fmt::format("`{}` is a bare address, since `{}` {}", field.name, field.type->spelling,
                     whyNoFunctionPointer(*field.type->pointee->signature));
}

std::string limitOfMember(const MemberPlan& member) {
  const CField& field = *member.fields.front();
  const CType& type = *field.type;
  if (type.isMemberPointer)
    return fmt::format("`{}` is only its bits, since C# has no pointer to a member such as `{}`", field.name,
                       type.spelling);
  if (member.element.kind == Element::Kind::RawBytes) {
    if (member.kind == MemberPlan::Kind::BitField)
      return fmt::format("`{}` has no property, since no integer of C# has its {} bits", field.name, field.bitWidth);
    return fmt::format("`{}` is only its bytes, since {}", field.name, whyOnlyBytes(type));
  }
  if (type.isVector)
    return fmt::format("`{}` is an array, since it cannot be a vector as `{}` is", field.name, type.spelling);
  return {};
}

}  // namespace clrlayout::native::cs
