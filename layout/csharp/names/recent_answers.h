#pragma once

#include <array>
#include <functional>
#include <string_view>

#include "layout/csharp/names/declarations.h"

namespace clrlayout::csharp {

/// Remembers what some pieces of source meant. The same text in the same context means the same, and the members of a
/// type repeat themselves: a class of P/Invokes may have `DllImport`, `Libraries.Kernel32` and `IntPtr` in each.
///
/// Each text has one place among `Size`, where it pushes out whatever was there.
template <typename Answer, std::size_t Size>
class RecentAnswers {
 public:
  /// Calls `work` unless the answer is remembered. `work` may throw, and may use this object.
  template <typename Work>
  Answer get(Span span, const Context& context, const Work& work) {
    const std::string_view text = context.source().textOf(span);
    Entry& entry = entries_[std::hash<std::string_view>{}(text) % Size];
    if (entry.context != context || entry.text != text) entry = {context, text, work()};
    return entry.answer;
  }

 private:
  struct Entry {
    Context context;
    std::string_view text;
    Answer answer{};
  };

  std::array<Entry, Size> entries_;
};

}  // namespace clrlayout::csharp
