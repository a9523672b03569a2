#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "layout/support/input_error.h"
#include "layout/support/source.h"

/// Reads the JSON files that users write. Every failure is an InputError at its line and column.
namespace clrlayout::io {

class JsonDocument;

/// A document is over one of the limits. Even a caller that can do without a malformed file lets this end the run.
class JsonLimitError : public InputError {
 public:
  using InputError::InputError;
};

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
  /// The result lives as long as the document.
  std::string_view string() const;
  /// Gives the index of this string among `choices`, ignoring case. Fails on any other, and suggests the nearest.
  std::size_t oneOf(std::span<const std::string_view> choices) const;
  std::size_t oneOf(std::initializer_list<std::string_view> choices) const { return oneOf(std::span(choices)); }

  /// Lists the elements of an array.
  std::vector<JsonNode> items() const;
  /// Lists the values of an object, in the file's order. `key` gives the name of each.
  std::vector<JsonNode> members() const;
  /// Gives the name under which an object holds this value. It is empty for any other value.
  std::string_view key() const;
  std::optional<JsonNode> find(std::string_view name) const;
  /// Gives a member, and fails if it is missing.
  JsonNode at(std::string_view name) const;
  /// Fails if the object has a key that is not among `names`, and suggests the nearest.
  void allowKeys(std::span<const std::string_view> names) const;
  void allowKeys(std::initializer_list<std::string_view> names) const { allowKeys(std::span(names)); }

  SourceLocation location() const;
  /// Spells the way to this value from the root, as in "$.types[1].fields[0].type".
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

/// A parsed JSON file. It may have comments, but may neither repeat a key nor nest past the limit.
///
/// nlohmann_json does the parsing. Its own tree keeps no positions for messages, so the values are kept in one flat
/// list, in the file's order, where each member of an object follows its key. For {"a": [1, 2], "b": true}:
///
///     index   0       1    2      3  4  5    6
///     value   object  "a"  array  1  2  "b"  true
///     end     7       2    5      4  5  6    7
///
/// A value's `end` is thus the index of its next sibling, or of that sibling's key.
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

  struct Value {
    JsonNode::Kind kind = JsonNode::Kind::Null;
    bool isMember = false;
    /// Where the value starts in the file.
    std::uint32_t offset = 0;
    /// The index after this value and all that it holds.
    std::uint32_t end = 0;
    std::uint32_t length = 0;
    /// A number's bits, or the position in `strings_` of a string that has `length` bytes.
    std::int64_t content = 0;
  };

  const SourceFile* file_;
  std::vector<Value> values_;
  std::string strings_;
};

}  // namespace clrlayout::io
