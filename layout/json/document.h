#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "layout/model/source.h"

/// Reads the JSON files that users write. Every failure is an InputError at its line and column.
namespace clrlayout::json {

class Document;

/// One value of a Document, which must outlive it. Asking for the wrong type fails, naming the value's path.
class Node {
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
  std::vector<Node> items() const;
  /// The values of an object, in the file's order. `key` gives the name of each.
  std::vector<Node> members() const;
  /// Empty unless this is a member of an object.
  std::string_view key() const;
  std::optional<Node> find(std::string_view name) const;
  /// A member that has to be there.
  Node at(std::string_view name) const;
  /// Fails on any other key, and suggests the nearest.
  void allowKeys(std::span<const std::string_view> names) const;
  void allowKeys(std::initializer_list<std::string_view> names) const { allowKeys(std::span(names)); }

  SourceLocation location() const;
  /// "$.types[1].fields[0].type"
  std::string path() const;
  /// Throws "PATH: message", located at this value.
  [[noreturn]] void fail(std::string_view message) const;

 private:
  friend class Document;
  Node(const Document& document, std::uint32_t index) : document_(&document), index_(index) {}
  void expect(Kind wanted) const;
  std::vector<Node> children() const;

  const Document* document_;
  std::uint32_t index_;
};

/// Comments are allowed; a key that is repeated, and nesting past the limit, are not.
class Document {
 public:
  /// `file` outlives the document.
  explicit Document(const SourceFile& file);
  Document(const Document&) = delete;
  Document& operator=(const Document&) = delete;

  Node root() const { return {*this, 0}; }

 private:
  friend class Node;
  class Builder;

  /// Values lie in the file's order, each member of an object right after its key.
  struct Value {
    Node::Kind kind = Node::Kind::Null;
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

}  // namespace clrlayout::json
