#include "tests/unit/mutation/declarations.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace clrlayout::mutation {
namespace {

using ScalarKind = Scalar::Kind;
using ScalarUse = Scalar::Use;

constexpr auto kScalars = std::to_array<Scalar>({
    {"uint8_t", "byte", 1},
    {"uint16_t", "ushort", 2},
    {"uint32_t", "uint", 4},
    {"uint64_t", "ulong", 8},
    {"int8_t", "sbyte", 1},
    {"char", "byte", 1},
    {"int16_t", "short", 2},
    {"int32_t", "int", 4},
    {"int64_t", "long", 8},
    {"float", "float", 4, ScalarKind::Float},
    {"double", "double", 8, ScalarKind::Float},
    {"enum color", "Color", 4, ScalarKind::Integer, ScalarUse::Array},
    {"long", "CLong", Scalar::kSizeOfLong, ScalarKind::Integer, ScalarUse::Array},
    {"size_t", "nuint", Scalar::kSizeOfPointer, ScalarKind::Integer, ScalarUse::Array},
    {"void *", "IntPtr", Scalar::kSizeOfPointer, ScalarKind::Pointer, ScalarUse::Array},
    {"int32_t *", "int*", Scalar::kSizeOfPointer, ScalarKind::Pointer, ScalarUse::Field},
    {"notify_fn", "delegate* unmanaged<int, void>", Scalar::kSizeOfPointer, ScalarKind::Pointer, ScalarUse::Field},
    {"bool", "bool", 1, ScalarKind::Integer, ScalarUse::Field, "[MarshalAs(UnmanagedType.U1)] "},
    {"int", "bool", 4, ScalarKind::Integer, ScalarUse::MarshaledField},
    {"const char *", "string", Scalar::kSizeOfPointer, ScalarKind::Pointer, ScalarUse::Reference},
});

/// Lists the aggregates that are in use, each after those that it holds.
void addInOrder(const Declarations& types, std::size_t index, std::vector<std::size_t>& order) {
  if (std::ranges::count(order, index) > 0) return;
  for (const Field& field : types[index].fields) {
    if (field.scalar == nullptr) addInOrder(types, field.nested, order);
  }
  order.push_back(index);
}

std::vector<std::size_t> inOrder(const Declarations& types) {
  std::vector<std::size_t> order;
  addInOrder(types, 0, order);
  return order;
}

std::string_view cKeywordOf(const Aggregate& type) {
  return type.isUnion ? "union" : "struct";
}

std::string cBodyOf(const Declarations& types, std::size_t number, std::size_t index) {
  std::string text = "{ ";
  for (const Field& field : types[index].fields) {
    const Aggregate& nested = types[field.nested];
    if (field.scalar != nullptr) {
      text += field.scalar->c;
    } else {
      text += fmt::format("{} {}", cKeywordOf(nested),
                          nested.isInPlace ? cBodyOf(types, number, field.nested) : cNameOf(number) + nested.suffix);
    }
    if (!field.name.empty()) text.append(" ").append(field.name);
    if (field.length > 0) text += fmt::format("[{}]", field.length);
    if (field.bitWidth > 0) text += fmt::format(" : {}", field.bitWidth);
    text += "; ";
  }
  return text + "}";
}

std::string csharpFieldOf(const Declarations& types, const Field& field, std::size_t number) {
  const std::string_view access = field.isPrivate ? "private" : "public";
  const std::string type =
      field.scalar != nullptr ? std::string(field.scalar->csharp) : csharpNameOf(number) + types[field.nested].suffix;
  if (field.length == 0) {
    return fmt::format("{}{} {} {};", field.scalar != nullptr ? field.scalar->attribute : "", access, type, field.name);
  }
  switch (field.arrayForm) {
    case ArrayForm::FixedBuffer: return fmt::format("{} fixed {} {}[{}];", access, type, field.name, field.length);
    case ArrayForm::InlineArray:
      return fmt::format("{0} {1}Buffer {1}; [InlineArray({2})] public struct {1}Buffer {{ {3} element; }}", access,
                         field.name, field.length, type);
    case ArrayForm::ByValArray:
      return fmt::format("[MarshalAs(UnmanagedType.ByValArray, SizeConst = {})] {} {}[] {};", field.length, access,
                         type, field.name);
    case ArrayForm::Text:
      return fmt::format("[MarshalAs(UnmanagedType.ByValTStr, SizeConst = {})] {} string {};", field.length, access,
                         field.name);
    case ArrayForm::Run: break;
  }
  std::string text = fmt::format("{} {} {}0", access, type, field.name);
  for (int i = 1; i < field.length; ++i) text += fmt::format(", {}{}", field.name, i);
  return text + ";";
}

}  // namespace

const std::string_view kCPrelude =
    "#include <stdbool.h>\n#include <stddef.h>\n#include <stdint.h>\n"
    "enum color { RED, GREEN }; typedef void (*notify_fn)(int);\n";
const std::string_view kCSharpPrelude =
    "using System; using System.Runtime.CompilerServices; using System.Runtime.InteropServices;\n"
    "public enum Color { Red, Green }\n";

Bytes Scalar::sizeOn(Target target) const {
  if (size == kSizeOfLong && infoOf(target).os == OperatingSystem::Windows) return 4;
  return size > 0 ? size : infoOf(target).pointerSize;
}

std::span<const Scalar> allScalars() {
  return kScalars;
}

const Scalar& scalarCalled(std::string_view cName) {
  return *std::ranges::find(kScalars, cName, &Scalar::c);
}

const Scalar& unsignedOfSize(Bytes size) {
  return *std::ranges::find(kScalars, size, &Scalar::size);
}

std::string cNameOf(std::size_t number) {
  return fmt::format("case{}", number);
}

std::string csharpNameOf(std::size_t number) {
  return fmt::format("Case{}", number);
}

std::string cSourceOf(const Declarations& types, std::size_t number) {
  std::string text;
  for (const std::size_t index : inOrder(types)) {
    const Aggregate& type = types[index];
    if (type.isInPlace) continue;
    if (type.pack > 0) text += fmt::format("#pragma pack(push, {})\n", type.pack);
    text += fmt::format("{} {} {};\n", cKeywordOf(type), cNameOf(number) + type.suffix, cBodyOf(types, number, index));
    if (type.pack > 0) text += "#pragma pack(pop)\n";
  }
  return text;
}

std::string csharpSourceOf(const Declarations& types, std::size_t number) {
  std::string text;
  for (const std::size_t index : inOrder(types)) {
    const Aggregate& type = types[index];
    if (type.isExplicit || type.pack > 0) {
      text += fmt::format("[StructLayout(LayoutKind.{}{})] ", type.isExplicit ? "Explicit" : "Sequential",
                          type.pack > 0 ? fmt::format(", Pack = {}", type.pack) : "");
    }
    text += fmt::format("public unsafe struct {} {{ ", csharpNameOf(number) + type.suffix);
    for (const Field& field : type.fields) {
      if (type.isExplicit) text += fmt::format("[FieldOffset({})] ", field.offset);
      text.append(csharpFieldOf(types, field, number)).append(" ");
    }
    text += "}\n";
  }
  return text;
}

}  // namespace clrlayout::mutation
