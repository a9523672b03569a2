#include "layout/io/json_document.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <nlohmann/json.hpp>
#include <utility>

#include "layout/support/input_error.h"
#include "layout/support/limits.h"
#include "layout/support/text.h"

namespace clrlayout::io {

/// Builds the list of values from the parser's events. These carry no positions, so a cursor follows them through the
/// text, one token for each event.
class JsonDocument::Builder final : public nlohmann::json::json_sax_t {
 public:
  explicit Builder(JsonDocument& document) : document_(document), text_(document.file_->text) {}

  bool null() override { return add({.kind = JsonNode::Kind::Null}); }
  bool boolean(bool value) override { return add({.kind = JsonNode::Kind::Boolean, .content = value ? 1 : 0}); }
  bool number_integer(std::int64_t value) override { return add({.kind = JsonNode::Kind::Integer, .content = value}); }

  bool number_unsigned(std::uint64_t value) override {
    if (value > INT64_MAX) return number_float(static_cast<double>(value), {});
    return number_integer(static_cast<std::int64_t>(value));
  }

  bool number_float(double value, const std::string& /*text*/) override {
    return add({.kind = JsonNode::Kind::Real, .content = std::bit_cast<std::int64_t>(value)});
  }

  bool string(std::string& value) override {
    const auto start = static_cast<std::int64_t>(document_.strings_.size());
    document_.strings_ += value;
    return add({.kind = JsonNode::Kind::String, .length = static_cast<std::uint32_t>(value.size()), .content = start});
  }

  bool key(std::string& name) override {
    string(name);
    afterKey_ = true;
    return true;
  }

  bool binary(binary_t& /*value*/) override { return false; }
  bool start_object(std::size_t /*size*/) override { return open(JsonNode::Kind::Object); }
  bool start_array(std::size_t /*size*/) override { return open(JsonNode::Kind::Array); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }

  bool parse_error(std::size_t read, const std::string& token, const nlohmann::json::exception& error) override {
    const std::size_t offset = std::min(std::max<std::size_t>(read, 1) - 1, text_.size());
    // The library's message is "[its code] where - cause; last read: 'all the text since the last string'".
    std::string cause = error.what();
    if (const std::size_t dash = cause.find(" - "); dash != std::string::npos) cause.erase(0, dash + 3);
    if (cause.starts_with('[')) cause.erase(0, cause.find(']') + 2);
    const std::string echo = fmt::format("; last read: '{}'", token);
    if (const std::size_t start = cause.find(echo); start != std::string::npos) cause.erase(start, echo.size());
    if (trim(text_.substr(0, offset)).ends_with(',') && text_.find_first_of("]}", offset) == offset) {
      cause = "a comma may not follow the last item";
    }
    fail("not valid JSON: " + cause, offset);
  }

  /// The parser would take a NUL for the end of the text, or of a comment.
  void refuseNul() const {
    const std::size_t at = text_.find('\0');
    if (at != std::string_view::npos) fail("not valid JSON: it holds a NUL (UTF-16 needs a byte order mark)", at);
  }

 private:
  template <typename Error = InputError>
  [[noreturn]] void fail(const std::string& message, std::size_t offset) const {
    throw Error(message, {document_.file_, static_cast<std::uint32_t>(offset)});
  }

  /// Moves over one token that the parser has accepted, and gives its start.
  std::size_t nextToken() {
    for (;;) {
      cursor_ = std::min(text_.find_first_not_of(" \t\r\n,:\xEF\xBB\xBF", cursor_), text_.size());
      if (cursor_ == text_.size()) return cursor_;
      if (text_[cursor_] != '/') break;
      const bool isLineComment = text_[cursor_ + 1] == '/';
      cursor_ = isLineComment ? text_.find_first_of("\r\n", cursor_) : text_.find("*/", cursor_ + 2) + 2;
    }
    const std::size_t start = cursor_++;
    if (text_[start] == '"') {
      while (text_[cursor_] != '"') cursor_ += text_[cursor_] == '\\' ? 2 : 1;
      ++cursor_;
    } else if (std::string_view("[]{}").find(text_[start]) == std::string_view::npos) {
      cursor_ = text_.find_first_of(" \t\r\n,/]}", cursor_);
    }
    return start;
  }

  bool add(Value value) {
    value.offset = static_cast<std::uint32_t>(nextToken());
    value.end = static_cast<std::uint32_t>(document_.values_.size() + 1);
    value.isMember = std::exchange(afterKey_, false);
    if (value.end > limits::kJsonValues) {
      fail<JsonLimitError>(fmt::format("over the limit of {} JSON values", withThousands(limits::kJsonValues)),
                           value.offset);
    }
    document_.values_.push_back(value);
    return true;
  }

  bool open(JsonNode::Kind kind) {
    open_.push_back(static_cast<std::uint32_t>(document_.values_.size()));
    add({.kind = kind});
    if (open_.size() > limits::kSyntaxDepth) {
      fail<JsonLimitError>(fmt::format("JSON is nested over the limit of {} levels", limits::kSyntaxDepth),
                           cursor_ - 1);
    }
    return true;
  }

  bool close() {
    nextToken();
    const JsonNode node(document_, open_.back());
    open_.pop_back();
    document_.values_[node.index_].end = static_cast<std::uint32_t>(document_.values_.size());
    if (node.isObject()) refuseRepeatedKeys(node);
    return true;
  }

  void refuseRepeatedKeys(const JsonNode& object) const {
    std::vector<std::pair<std::string_view, std::uint32_t>> keys;
    for (const JsonNode& member : object.members()) keys.emplace_back(member.key(), member.index_ - 1);
    std::sort(keys.begin(), keys.end());
    for (std::size_t i = 1; i < keys.size(); ++i) {
      if (keys[i].first != keys[i - 1].first) continue;
      fail(fmt::format("the key '{}' is given twice", keys[i].first), document_.values_[keys[i].second].offset);
    }
  }

  JsonDocument& document_;
  std::string_view text_;
  std::size_t cursor_ = 0;
  /// The indexes of the arrays and objects that have not ended yet.
  std::vector<std::uint32_t> open_;
  bool afterKey_ = false;
};

JsonDocument::JsonDocument(const SourceFile& file) : file_(&file) {
  Builder builder(*this);
  builder.refuseNul();
  nlohmann::json::sax_parse(file.text, &builder, nlohmann::json::input_format_t::json, /*strict=*/true,
                            /*ignore_comments=*/true);
}

}  // namespace clrlayout::io
