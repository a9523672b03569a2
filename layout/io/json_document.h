#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "layout/support/source.h"

/// Reads the JSON files that users write. Every failure is an InputError at its line and column.
namespace clrlayout::io {

class JsonDocument;

/// One value of a JsonDocument, which must outlive it. Asking for the wrong type fails, naming the value's path.
class JsonNode {
 public:
  enum class Kind : std::uint8_t { Null, Boolean, Integer, Real, String, Array, Object };

  Kind kind() const;
  bool isNull() const { return kind() == Kind::Null; }
  bool isString() const { return kind() == Kind::String; }
  bool isArray() const { return kind() == Kind::Array; }
  bool isObject() const { return kind() == Kind::Object; }

  bool boolean() const;
  std::int64_t integer(std::int64_t lowest = INT64_MIN, std::int64_t highest = INT64_MAX) const;
  double number() const;
  /// Lives as long as the document.
  std::string_view string() const;
  /// The index of a string among `choices`, whatever its case.
  std::size_t oneOf(std::span<const std::string_view> choices) const;
  std::size_t oneOf(std::initializer_list<std::string_view> choices) const { return oneOf(std::span(choices)); }

  /// The elements of an array.
  std::vector<JsonNode> items() const;
  /// The values of an object, in the file's order. `key` gives the name of each.
  std::vector<JsonNode> members() const;
  /// Empty unless this is a member of an object.
  std::string_view key() const;
  std::optional<JsonNode> find(std::string_view name) const;
  /// A member that has to be there.
  JsonNode at(std::string_view name) const;
  /// Fails on any other key, and suggests the nearest.
  void allowKeys(std::span<const std::string_view> names) const;
  void allowKeys(std::initializer_list<std::string_view> names) const { allowKeys(std::span(names)); }

  SourceLocation location() const;
  /// "$.types[1].fields[0].type"
  std::string path() const;
  /// Throws "PATH: message", located at this value.
  [[noreturn]] void fail(std::string_view message) const;

 private:
  friend class JsonDocument;
  JsonNode(const JsonDocument& document, std::uint32_t index) : document_(&document), index_(index) {}
  void expect(Kind wanted) const;
  std::vector<JsonNode> children() const;

  const JsonDocument* document_;
  std::uint32_t index_;
};

/// Comments are allowed; a key that is repeated, and nesting past the limit, are not.
class JsonDocument {
 public:
  /// `file` outlives the document.
  explicit JsonDocument(const SourceFile& file);
  JsonDocument(const JsonDocument&) = delete;
  JsonDocument& operator=(const JsonDocument&) = delete;

  JsonNode root() const { return {*this, 0}; }

 private:
  friend class JsonNode;
  class Builder;

  /// Values lie in the file's order, each member of an object right after its key.
  struct Value {
    JsonNode::Kind kind = JsonNode::Kind::Null;
    bool isMember = false;
    std::uint32_t offset = 0;
    /// The index after this value and all that it holds.
    std::uint32_t end = 0;
    std::uint32_t length = 0;
    /// A number's bits, or where a string of `length` starts in `strings_`.
    std::int64_t content = 0;
  };

  const SourceFile* file_;
  std::vector<Value> values_;
  std::string strings_;
};

}  // namespace clrlayout::io
