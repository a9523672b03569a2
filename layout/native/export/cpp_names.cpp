#include "layout/native/export/cpp_names.h"

#include <fmt/core.h>

#include <algorithm>

#include "layout/support/text.h"

namespace clrlayout::native {
namespace {

constexpr std::string_view kReservedWords =
    "alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t char32_t class "
    "co_await co_return co_yield compl concept const const_cast consteval constexpr constinit continue decltype "
    "default delete do double dynamic_cast else enum explicit export extern false float for friend goto if inline int "
    "long mutable namespace new noexcept not not_eq nullptr operator or or_eq private protected public register "
    "reinterpret_cast requires return short signed sizeof static static_assert static_cast struct switch template this "
    "thread_local throw true try typedef typeid typename typeof union unsigned using virtual void volatile wchar_t "
    "while xor xor_eq _asm _cdecl _declspec _fastcall _inline _int8 _int16 _int32 _int64 _stdcall _thiscall _uuidof "
    "_vectorcall _alignof _forceinline _Alignas _Alignof _Atomic _BitInt _Bool _Complex _Float16 _Generic _Imaginary "
    "_Nonnull _Noreturn _Nullable _Pragma _Static_assert _Thread_local _WIN32 _WIN64 _LP64 _ILP32 "
    "NULL offsetof assert errno stdin stdout stderr linux unix i386 WIN32 WIN64 WINNT std size_t ptrdiff_t "
    "max_align_t nullptr_t rsize_t intptr_t uintptr_t intmax_t uintmax_t";

/// Tells whether <stdint.h> may define the name, or it belongs to the compiler or to the exported header itself.
bool followsReservedPattern(std::string_view name) {
  const auto startsWithAny = [&](std::initializer_list<std::string_view> starts) {
    return std::ranges::any_of(starts, [&](std::string_view start) { return name.starts_with(start); });
  };
  if (name.ends_with("_t")) return startsWithAny({"int", "uint"});
  const bool isLimit =
      name.ends_with("_MAX") || name.ends_with("_MIN") || name.ends_with("_C") || name.ends_with("_WIDTH");
  return (isLimit && startsWithAny({"INT", "UINT", "SIZE_", "PTRDIFF_", "WCHAR_", "WINT_", "SIG_ATOMIC_"})) ||
         startsWithAny({"CLRLAYOUT_", "_M_", "_MSC_"});
}

}  // namespace

std::string cppIdentifier(std::string_view name) {
  static const auto kReserved = [] {
    const auto words = split(kReservedWords, " ");
    return std::unordered_set<std::string_view>(words.begin(), words.end());
  }();
  std::string identifier;
  for (const char c : name) {
    const bool isPlain = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9');
    if (static_cast<unsigned char>(c) >= 0x80) {
      identifier += fmt::format("x{:02x}", static_cast<unsigned char>(c));
    } else if (isPlain || (c == '_' && identifier != "_")) {
      // Two underscores at the start would make it the compiler's.
      identifier += c;
    } else if (c != '>' && c != ')' && !identifier.ends_with('_')) {
      identifier += '_';
    }
  }
  if (identifier.empty() || (identifier[0] >= '0' && identifier[0] <= '9')) identifier.insert(0, "_");
  return kReserved.contains(identifier) || followsReservedPattern(identifier) ? identifier + '_' : identifier;
}

std::string cppComment(std::string_view text) {
  std::string comment(trim(toPrintable(text)));
  // A backslash at the end, or its trigraph, would join the next line to the comment.
  return comment.ends_with('\\') || comment.ends_with("?/") ? comment + '.' : comment;
}

std::string CppScope::claim(std::string_view name) {
  std::string identifier = cppIdentifier(name);
  return taken_.insert(identifier).second ? identifier : claimNumbered(identifier + '_');
}

std::string CppScope::claimNumbered(std::string_view stem) {
  for (;;) {
    std::string identifier = fmt::format("{}{}", stem, ++counter_);
    if (taken_.insert(identifier).second) return identifier;
  }
}

}  // namespace clrlayout::native
