#include "layout/native/export/cs/write/helper_types.h"

#include <fmt/format.h>

namespace clrlayout::native::cs {
namespace {

/// A longer array is made of blocks of so many fields, since a type can have only 65,535 and few would read those.
constexpr std::int64_t kMostElementFields = 64;
constexpr std::int64_t kFieldsOnLine = 16;

bool isPointer(std::string_view type) {
  return type.find('*') != std::string_view::npos;
}

}  // namespace

std::string HelperTypes::claim(std::string_view field, std::string_view kind) {
  const std::string stem = fmt::format("{}_{}", field, kind);
  std::string name = stem;
  for (int number = 2; file_.isInUse(name) || !names_.take(name); ++number) name = stem + std::to_string(number);
  return name;
}

std::string HelperTypes::arrayOf(std::string element, std::span<const std::int64_t> dimensions,
                                 std::string_view field) {
  for (std::size_t i = dimensions.size(); i-- > 0;)
    element = rowOf(element, dimensions[i], field, i == 0 ? "Array" : "Row");
  return element;
}

/// An inline array cannot be indexed if its elements are pointers, so those get fields as on older runtimes.
std::string HelperTypes::rowOf(const std::string& element, std::int64_t length, std::string_view field,
                               std::string_view kind) {
  std::string name = claim(field, kind);
  if (file_.plan.level().dotNet >= 8 && !isPointer(element)) {
    add({fmt::format("[{}({})] public struct {} {{ private {} _element; }}", file_.framework("InlineArray"), length,
                     name, element)});
    return name;
  }
  Lines getter;
  appendBlock(getter, "get",
              {fmt::format("if (index < 0 || index >= {}) throw new {}();", length,
                           file_.framework("IndexOutOfRangeException")),
               fmt::format("fixed ({}* self = &this) return ref (({}*)self)[index];", name, element)});
  Lines body = fieldsFor(element, length, field);
  body.emplace_back();
  appendBlock(body, fmt::format("public ref {} this[int index]", element), std::move(getter));
  Lines lines{fmt::format("[{}({}.Sequential)]", file_.framework("StructLayout"), file_.framework("LayoutKind"))};
  appendBlock(lines, "public struct " + name, std::move(body));
  add(std::move(lines));
  return name;
}

Lines HelperTypes::fieldsFor(const std::string& element, std::int64_t length, std::string_view field) {
  if (fitsFixedBuffer(element)) return {fmt::format("private fixed {} _elements[{}];", element, length)};
  if (length == 1) return {fmt::format("private {} _e0;", unsignedTwinOf(element))};
  Lines lines;
  std::int64_t first = 0;
  if (length > kMostElementFields) {
    const std::string block = rowOf(element, kMostElementFields, field, "Block");
    lines.push_back(fmt::format("private {} _blocks;", rowOf(block, length / kMostElementFields, field, "Blocks")));
    first = length - length % kMostElementFields;
  }
  for (; first < length; first += kFieldsOnLine) {
    std::vector<std::string> names;
    for (std::int64_t i = first; i < std::min(length, first + kFieldsOnLine); ++i)
      names.push_back(fmt::format("_e{}", i));
    lines.push_back(fmt::format("private {} {};", element, fmt::join(names, ", ")));
  }
  return lines;
}

/// A struct around one signed word is how bindings write a pointer, and `crosscheck` would take it for one.
std::string HelperTypes::unsignedTwinOf(const std::string& element) {
  for (const auto& [word, twin] :
       {std::pair("nint", "nuint"), std::pair("IntPtr", "UIntPtr"), std::pair("CLong", "CULong")}) {
    if (element == file_.spellingOf(word)) return file_.framework(twin);
  }
  return element;
}

std::string HelperTypes::delegateFor(const CallbackSpelling& call, const CFunction& function, std::string_view field) {
  Scope names;
  std::vector<std::string> parameters;
  parameters.reserve(call.parameters.size());
  for (std::size_t i = 0; i < call.parameters.size(); ++i) {
    const std::string& given = function.parameterNames[i];
    const std::string name = names.claim(given.empty() ? fmt::format("arg{}", i + 1) : identifierFor(given));
    parameters.push_back(fmt::format("{} {}", call.parameters[i], escapedMember(name)));
  }
  std::string name = claim(field, "Delegate");
  add({fmt::format("[{}({}.{})]", file_.framework("UnmanagedFunctionPointer"), file_.framework("CallingConvention"),
                   call.convention),
       fmt::format("public delegate {} {}({});", call.result, name, fmt::join(parameters, ", "))});
  return name;
}

}  // namespace clrlayout::native::cs
