#pragma once

#include <optional>

#include "layout/native/export/cs/write/file_context.h"

namespace clrlayout::native::cs {

/// What a function pointer takes and gives, in C#.
struct CallbackSpelling {
  /// "Cdecl", "StdCall" or "ThisCall", as the enum CallingConvention has them.
  std::string_view convention;
  std::vector<std::string> parameters;
  std::string result;
};

/// Spells types for the declaration of one variant. Each function takes a C type as each of its platforms has it.
class TypeSpelling {
 public:
  using Types = std::vector<const CType*>;

  TypeSpelling(FileContext& file, const Variant& variant) : file_(file), variant_(variant) {}

  std::string nameOf(const Variant& other) const;

  /// Gives `void*` where C# cannot name what is pointed to.
  std::string pointer(const Types& types) { return pointerAt(types, 0); }

  /// Gives nothing for a pointer to anything but a function that C# can call.
  std::optional<CallbackSpelling> callback(const Types& types) { return callbackAt(types, 0); }

  /// This is set whenever a spelling says less than C does.
  bool hasLostDetail = false;

 private:
  std::string pointerAt(const Types& types, int depth);
  std::optional<CallbackSpelling> callbackAt(const Types& types, int depth);
  /// These give nothing where no C# type suits.
  std::string value(const Types& types, int depth);
  std::string argument(const Types& types, int depth);

  FileContext& file_;
  const Variant& variant_;
};

/// Tells whether a type is a pointer to a function, or an array of those.
bool pointsToFunction(const CType& type);

}  // namespace clrlayout::native::cs
