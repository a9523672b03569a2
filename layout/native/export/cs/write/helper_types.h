#pragma once

#include <span>

#include "layout/native/export/cs/write/code_text.h"
#include "layout/native/export/cs/write/type_spelling.h"

namespace clrlayout::native::cs {

/// The types that one exported struct declares inside itself, for its arrays, its unnamed structs and its callbacks.
class HelperTypes {
 public:
  explicit HelperTypes(FileContext& file) : file_(file) {}

  /// Gives a name such as "corners_Array", which hides nothing.
  std::string claim(std::string_view field, std::string_view kind);
  void add(Lines declaration) { declarations_.push_back(std::move(declaration)); }

  /// These declare a type for a field, and give its name.
  std::string arrayOf(std::string element, std::span<const std::int64_t> dimensions, std::string_view field);
  std::string delegateFor(const CallbackSpelling& call, const CFunction& function, std::string_view field);

  std::vector<Lines> take() { return std::move(declarations_); }

 private:
  std::string rowOf(const std::string& element, std::int64_t length, std::string_view field, std::string_view kind);
  Lines fieldsFor(const std::string& element, std::int64_t length, std::string_view field);

  std::string unsignedTwinOf(const std::string& element);

  FileContext& file_;
  Scope names_;
  std::vector<Lines> declarations_;
};

}  // namespace clrlayout::native::cs
