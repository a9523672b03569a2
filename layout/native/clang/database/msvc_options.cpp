#include "layout/native/clang/database/msvc_options.h"

#include <algorithm>
#include <array>
#include <map>

#include "layout/support/text.h"

namespace clrlayout::native {
namespace {

/// Of the options for one setting, the last counts.
enum class MsvcSetting : std::uint8_t {
  Library,
  DebugLibrary,
  Exceptions,
  TypeInformation,
  Processor,
  Standard,
  Optimization,
  WideChar,
  Convention,
  MemberPointers,
  Inheritance,
  Conformance,
  Predefined,
};

struct Translation {
  /// A glob for the option with its value. The first row that matches counts.
  std::string_view option;
  MsvcSetting setting;
  std::string_view words;
  Scope scope = Scope::Windows;
};

constexpr auto kTranslations = [] {
  using enum MsvcSetting;
  return std::to_array<Translation>({
      {"/MT", Library, "-D_MT"},
      {"/MTd", Library, "-D_MT -D_DEBUG"},
      {"/MD", Library, "-D_MT -D_DLL"},
      {"/MDd", Library, "-D_MT -D_DLL -D_DEBUG"},
      {"/LDd", DebugLibrary, "-D_DEBUG"},
      {"/EH*s-*", Exceptions, "-fno-exceptions"},
      {"/EH*a-*", Exceptions, "-fno-exceptions"},
      {"/EH*s*", Exceptions, "-fexceptions"},
      {"/EH*a*", Exceptions, "-fexceptions"},
      {"/GX", Exceptions, "-fexceptions"},
      {"/GX-", Exceptions, "-fno-exceptions"},
      {"/GR", TypeInformation, ""},
      {"/GR-", TypeInformation, "-Xclang -fno-rtti-data"},
      {"/arch:IA32", Processor, "-march=i386", Scope::Machine},
      {"/arch:SSE", Processor, "-march=pentium3", Scope::Machine},
      {"/arch:SSE2", Processor, "-march=pentium4", Scope::Machine},
      {"/arch:AVX", Processor, "-march=sandybridge", Scope::Machine},
      {"/arch:AVX2", Processor, "-march=haswell", Scope::Machine},
      {"/arch:AVX512F", Processor, "-march=knl", Scope::Machine},
      {"/arch:AVX512", Processor, "-march=skylake-avx512", Scope::Machine},
      {"/std:c11", Standard, "-std=c11", Scope::Language},
      {"/std:c17", Standard, "-std=c17", Scope::Language},
      {"/std:clatest", Standard, "-std=c23", Scope::Language},
      {"/std:c++14", Standard, "-std=c++14", Scope::Language},
      {"/std:c++17", Standard, "-std=c++17", Scope::Language},
      {"/std:c++20", Standard, "-std=c++20", Scope::Language},
      {"/std:c++23*", Standard, "-std=c++23", Scope::Language},
      {"/std:c++latest", Standard, "-std=c++26", Scope::Language},
      {"/Od", Optimization, ""},
      {"/O1*", Optimization, "-Os"},
      {"/Os", Optimization, "-Os"},
      {"/O2*", Optimization, "-O2"},
      {"/Ox*", Optimization, "-O2"},
      {"/Ot", Optimization, "-O2"},
      {"/Zc:wchar_t", WideChar, ""},
      {"/Zc:wchar_t-", WideChar, "-Xclang -fno-wchar"},
      {"/Gd", Convention, ""},
      {"/Gr", Convention, "-Xclang -fdefault-calling-conv=fastcall"},
      {"/Gz", Convention, "-Xclang -fdefault-calling-conv=stdcall"},
      {"/Gv", Convention, "-Xclang -fdefault-calling-conv=vectorcall"},
      {"/vmb", MemberPointers, ""},
      {"/vmg", MemberPointers, "-Xclang -fms-memptr-rep=virtual"},
      {"/vms", Inheritance, "-Xclang -fms-memptr-rep=single"},
      {"/vmm", Inheritance, "-Xclang -fms-memptr-rep=multiple"},
      {"/vmv", Inheritance, "-Xclang -fms-memptr-rep=virtual"},
      {"/permissive", Conformance, "-fno-operator-names"},
      {"/permissive-", Conformance, "-foperator-names -fno-delayed-template-parsing"},
      {"/u", Predefined, "-undef"},
  });
}();

/// Globs for the options that change no layout and no macro, or that are read elsewhere.
constexpr std::string_view kNeedsNoTranslation =
    "/F* /G1 /G2 /Ge /GH /Gh /GL* /Gm* /GS* /GT /GZ /guard:* /O* /o* /EH* /EP /P /H* /LD /link* /MP* /Q* /Bt* /W* /w* "
    "/T* /Y* /ZI /show* /sourceDependencies* /diagnostics:* /doc /d2* /favor* /homeparams /constexpr:* /imsvc* "
    "/external:anglebrackets /external:templates* /experimental:external* /experimental:deterministic "
    "/Zc:preprocessor* /Zc:lambda* /Zc:referenceBinding* /Zc:throwingNew* /Zc:externConstexpr* /Zc:inline* "
    "/Zc:dllexportInlines* /Zc:implicitNoexcept* /Zc:hiddenFriend* /Zc:templateScope* /Zc:tlsGuards*";

KeptOption translated(const Translation& row, std::string written) {
  const std::vector<std::string_view> words = split(row.words, " ");
  return {row.scope, std::move(written), {words.begin(), words.end()}};
}

}  // namespace

std::vector<KeptOption> translateMsvcOptions(const std::vector<CommandOption>& options) {
  std::map<MsvcSetting, KeptOption> settings{
      {MsvcSetting::Library, {Scope::Windows, "", {"-D_MT"}}},
      {MsvcSetting::Exceptions, {Scope::Windows, "", {"-fno-exceptions"}}},
  };
  std::vector<KeptOption> kept;
  for (const CommandOption& option : options) {
    if (option.group != OptionGroup::Msvc) continue;
    const std::string whole = option.name + (option.values.empty() ? "" : option.values.front());
    const auto matches = [&](std::string_view glob) { return matchesGlob(glob, whole); };
    if (const auto row = std::ranges::find_if(kTranslations, matches, &Translation::option);
        row != kTranslations.end()) {
      settings[row->setting] = translated(*row, option.written);
    } else if (std::ranges::none_of(split(kNeedsNoTranslation, " "), matches)) {
      kept.push_back({Scope::Nowhere, option.written});
    }
  }
  // /vms, /vmm and /vmv only say more exactly what /vmg means.
  if (settings[MsvcSetting::MemberPointers].words.empty()) settings.erase(MsvcSetting::Inheritance);
  for (auto& [setting, option] : settings) {
    if (!option.words.empty()) kept.push_back(std::move(option));
  }
  return kept;
}

}  // namespace clrlayout::native
