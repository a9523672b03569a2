#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>

#include "layout/io/json_document.h"
#include "layout/support/input_error.h"
#include "layout/support/text.h"

namespace clrlayout::io {
namespace {

std::string_view describeKind(JsonNode::Kind kind) {
  switch (kind) {
    case JsonNode::Kind::Null: return "null";
    case JsonNode::Kind::Boolean: return "true or false";
    case JsonNode::Kind::Integer: return "a whole number";
    case JsonNode::Kind::Real: return "a number";
    case JsonNode::Kind::String: return "a string";
    case JsonNode::Kind::Array: return "an array";
    case JsonNode::Kind::Object: return "an object";
  }
  return {};
}

/// Words the end of a message about an unknown word: it suggests the nearest of `choices`, or else lists them all.
std::string adviceOn(std::string_view word, std::span<const std::string_view> choices) {
  const std::string nearest = suggestion(word, choices);
  return nearest.empty() ? fmt::format("; expected one of: {}", fmt::join(choices, ", ")) : nearest;
}

}  // namespace

JsonNode::Kind JsonNode::kind() const {
  return document_->values_[index_].kind;
}

void JsonNode::expect(Kind wanted) const {
  if (kind() != wanted) fail(fmt::format("expected {}, not {}", describeKind(wanted), describeKind(kind())));
}

bool JsonNode::boolean() const {
  expect(Kind::Boolean);
  return document_->values_[index_].content != 0;
}

std::int64_t JsonNode::integer(std::int64_t lowest, std::int64_t highest) const {
  std::int64_t value = document_->values_[index_].content;
  if (kind() == Kind::Real) {
    // As in JSON Schema, 4.0 is an integer.
    constexpr double kLargestExact = 0x1p53;
    const double real = number();
    if (real > kLargestExact || real < -kLargestExact) fail("the number is too large");
    value = static_cast<std::int64_t>(real);
    if (static_cast<double>(value) != real) fail(fmt::format("expected a whole number, not {}", real));
  } else {
    expect(Kind::Integer);
  }
  if (value < lowest) fail(fmt::format("expected at least {}, not {}", lowest, value));
  if (value > highest) fail(fmt::format("expected at most {}, not {}", highest, value));
  return value;
}

double JsonNode::number() const {
  const std::int64_t content = document_->values_[index_].content;
  if (kind() == Kind::Integer) return static_cast<double>(content);
  expect(Kind::Real);
  return std::bit_cast<double>(content);
}

std::string_view JsonNode::string() const {
  expect(Kind::String);
  const JsonDocument::Value& value = document_->values_[index_];
  return std::string_view(document_->strings_).substr(static_cast<std::size_t>(value.content), value.length);
}

std::size_t JsonNode::oneOf(std::span<const std::string_view> choices) const {
  const std::string_view word = string();
  for (std::size_t i = 0; i < choices.size(); ++i) {
    if (equalsIgnoringCase(word, choices[i])) return i;
  }
  fail(fmt::format("unknown value '{}'{}", word, adviceOn(word, choices)));
}

std::vector<JsonNode> JsonNode::children() const {
  const auto& values = document_->values_;
  const std::uint32_t keys = isObject() ? 1 : 0;
  std::vector<JsonNode> nodes;
  for (std::uint32_t i = index_ + 1; i < values[index_].end; i = values[i + keys].end) {
    nodes.push_back({*document_, i + keys});
  }
  return nodes;
}

std::vector<JsonNode> JsonNode::items() const {
  expect(Kind::Array);
  return children();
}

std::vector<JsonNode> JsonNode::members() const {
  expect(Kind::Object);
  return children();
}

std::string_view JsonNode::key() const {
  return document_->values_[index_].isMember ? JsonNode(*document_, index_ - 1).string() : std::string_view();
}

std::optional<JsonNode> JsonNode::find(std::string_view name) const {
  expect(Kind::Object);
  const auto& values = document_->values_;
  for (std::uint32_t i = index_ + 1; i < values[index_].end; i = values[i + 1].end) {
    if (JsonNode(*document_, i).string() == name) return JsonNode(*document_, i + 1);
  }
  return std::nullopt;
}

JsonNode JsonNode::at(std::string_view name) const {
  const std::optional<JsonNode> member = find(name);
  if (!member) fail(fmt::format("the key '{}' is missing", name));
  return *member;
}

void JsonNode::allowKeys(std::span<const std::string_view> names) const {
  for (const JsonNode& member : members()) {
    const std::string_view name = member.key();
    if (std::ranges::find(names, name) != names.end()) continue;
    throw InputError(fmt::format("{}: unknown key '{}'{}", path(), name, adviceOn(name, names)),
                     JsonNode(*document_, member.index_ - 1).location());
  }
}

SourceLocation JsonNode::location() const {
  return {document_->file_, document_->values_[index_].offset};
}

std::string JsonNode::path() const {
  std::string text = "$";
  // Values do not know their parents. Descend from the root, each time into the last child that starts at or before
  // this value.
  for (JsonNode outer = document_->root(); outer.index_ != index_;) {
    const std::vector<JsonNode> nodes = outer.children();
    const auto inner = std::ranges::upper_bound(nodes, index_, {}, &JsonNode::index_) - 1;
    text += outer.isObject() ? fmt::format(".{}", inner->key()) : fmt::format("[{}]", inner - nodes.begin());
    outer = *inner;
  }
  return text;
}

void JsonNode::fail(std::string_view message) const {
  throw InputError(fmt::format("{}: {}", path(), message), location());
}

}  // namespace clrlayout::io
