#include "tests/unit/repair/edit_cases.h"

#include <fmt/core.h>

#include <algorithm>

namespace clrlayout::repair {
namespace {

constexpr std::string_view kCasesCSharp = R"(
using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Runtime.InteropServices.Marshalling;
using Microsoft.Win32.SafeHandles;
public struct Point { public int X, Y; }
public struct Big { public long A, B, C; }
struct Hidden { public int A, B, C; }
struct PrefersKeywords { nint a; nuint b; }
public struct Handle { nint value; }
[StructLayout(LayoutKind.Sequential)] public class Box { public int X, Y; }
)";

constexpr std::string_view kCasesC = R"(
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#ifdef _M_IX86
#define STDCALL __stdcall
#else
#define STDCALL
#endif
typedef struct point { int x, y; } point;
typedef struct big { int64_t a, b, c; } big;
typedef struct hidden { int a, b, c; } hidden;
typedef struct other { double a, b; } other;
typedef struct opaque opaque;
#define M(name, ...) int (STDCALL *name)(void *self, ##__VA_ARGS__);
#define INTERFACE(name, methods) \
  struct name##Vtbl { M(QueryInterface, void *, void **) M(AddRef) M(Release) methods }; \
  struct name { struct name##Vtbl *lpVtbl; };
)";

std::string spelledOut(std::string_view pattern, std::string_view name) {
  const std::vector<std::pair<std::string_view, std::string_view>> words{
      {"IMPORT ", R"([DllImport("x", CallingConvention = CallingConvention.Cdecl)] static extern )"},
      {"GENERATED ", R"([LibraryImport("x"), UnmanagedCallConv(CallConvs = [typeof(CallConvCdecl)])] )"},
      {"CDECL ", "[UnmanagedFunctionPointer(CallingConvention.Cdecl)] "},
      {"COM ", "[ComImport, GUID, InterfaceType(ComInterfaceType.InterfaceIsIUnknown)] "},
      {", GUID", R"x(, Guid("5b0c1e52-7d34-4c6a-9a11-3e8f20c4d7b9"))x"},
      {"$", name}};
  std::string text(pattern);
  for (const auto& [word, meaning] : words) {
    for (std::size_t at = text.find(word); at != std::string::npos; at = text.find(word, at + meaning.size()))
      text.replace(at, word.size(), meaning);
  }
  return text;
}

}  // namespace

TEST_P(EditCases, GiveTheseTextsOrReasons) {
  constexpr std::string_view kEnd = " } // end\n";
  std::string source(kCasesCSharp);
  std::string header(kCasesC);
  for (const EditCase& each : GetParam().cases) {
    source += fmt::format("public static unsafe partial class {}Case {{ {}{}", each.name,
                          spelledOut(each.csharp, each.name), kEnd);
    header += spelledOut(each.c, each.name) + '\n';
  }
  request.targets.emplace_back("osx-arm64");
  const std::string text = fixed(source, header);
  for (const EditCase& each : GetParam().cases) {
    const std::string head = fmt::format("class {}Case {{ ", each.name);
    const std::size_t begin = text.find(head) + head.size();
    EXPECT_EQ(text.substr(begin, text.find(kEnd, begin) - begin),
              spelledOut(each.edited.empty() ? each.csharp : each.edited, each.name));
    const std::vector<Repair>& repairs = gate().repairs.subjects;
    const auto left = std::ranges::find_if(repairs, [&](const Repair& repair) {
      return repair.subject.starts_with(each.name + "Case") && repair.status != Repair::Status::Fixed;
    });
    const std::string reason = left != repairs.end() ? left->reason : "";
    EXPECT_EQ(reason.empty(), each.whyLeft.empty()) << each.name << ": " << reason;
    EXPECT_THAT(reason, testing::HasSubstr(spelledOut(each.whyLeft, each.name)));
  }
}

}  // namespace clrlayout::repair
