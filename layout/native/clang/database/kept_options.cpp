#include "layout/native/clang/database/kept_options.h"

#include <algorithm>
#include <array>
#include <optional>
#include <set>

#include "layout/native/clang/database/msvc_options.h"
#include "layout/support/lists.h"
#include "layout/support/paths.h"
#include "layout/support/text.h"

namespace clrlayout::native {
namespace {

/// Globs for the options that are of no consequence although their group is kept, or Clang does not know them. A
/// `-fno-x` counts as `-fx`.
constexpr std::string_view kDropped =
    // These load or run code, write files, or print.
    "-*plugin* -*module* -mllvm -mmlir -mlink-* -migrate -mt-migrate-* -fixit* -fdump-* -ftime-* -fcrash-* "
    "-fproc-stat-* "
    "-fpch-* -frewrite-* -fdirectives-only -fdeps-* -fdepfile-* -fbuild-session-* -fapinotes* -H -C -CC -P "
    // These are about messages.
    "-W* -f*diagnostics* -fanalyzer* -ferror-limit* -fmax-errors* -fmessage-length* -fshow-* -fspell-* -fansi-escape-* "
    "-f*-backtrace-limit* -ftabstop* -ftrack-macro-* "
    // These are about the code that is generated.
    "-g* -fdebug-* -fvar-tracking* -f*-prefix-map* -f*-compilation-dir* -f*profile*-use* -fauto-profile* "
    "-fprofile-abs-path -fcoverage-* -ftest-coverage "
    "-fxray-* -f*lto* -fembed-* -fuse-ld* -f*optimization-record* -fopt-info* -fsanitize*list* -fsanitize-coverage* "
    "-ftree-* -fipa-* -floop-* -fgraphite* -fsched* -fstack-usage -fcallgraph-info* -fgnu-unique -flifetime-dse* "
    // These choose the target, which is BuildMachine's business.
    "-m16 -m32 -m64 -mx32 -miamcu -mbig-endian -mlittle-endian -mwindows -mconsole -mdll";

/// Globs for GCC's options that change layouts or calls, and for files of more options that are not read. CMake's
/// `@x.modmap` has only the names of modules.
bool isUnfollowed(const CommandOption& option) {
  constexpr auto kGlobs =
      std::to_array<std::string_view>({"-fplan9-extensions", "-fsso-struct=big-endian", "-fshort-double",
                                       "-mstructure-size-boundary=*", "-mabi=ms", "-mabi=ilp32", "--config*", "@*"});
  return !option.written.ends_with(".modmap") &&
         std::ranges::any_of(kGlobs, [&](std::string_view glob) { return matchesGlob(glob, option.written); });
}

/// These name a file or folder, which may be relative to the command's.
constexpr auto kPathOptions = std::to_array<std::string_view>(
    {"-I", "-isystem", "-iquote", "-idirafter", "-isystem-after", "-cxx-isystem", "-iframework", "-F", "-iprefix",
     "--embed-dir=", "-ivfsoverlay", "-vfsoverlay", "/imsvc", "-frandomize-layout-seed-file="});

/// The options that give a root for the system's headers, and their names in GCC's mode.
constexpr auto kSystemRoots = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"--sysroot=", "--sysroot="},
    {"-isysroot", "-isysroot"},
    {"/winsysroot", "-Xmicrosoft-windows-sys-root"},
});

/// Build systems define these to say that the target is Windows, as CMake does with `/DWIN32 /D_WINDOWS`.
constexpr auto kWindowsMacros = std::to_array<std::string_view>({"WIN32", "_WIN32", "_WINDOWS", "WIN64", "_WIN64"});

/// The NDK's build systems define these in the same way.
constexpr auto kAndroidMacros = std::to_array<std::string_view>({"ANDROID", "__ANDROID__", "__ANDROID_API__"});

bool isDropped(const CommandOption& option) {
  static const std::vector<std::string_view> globs = split(kDropped, " ");
  std::string name = option.group == OptionGroup::Unknown ? option.written : option.name;
  if (name.starts_with("-fno-")) name.erase(2, 3);
  return std::ranges::any_of(globs, [&](std::string_view glob) { return matchesGlob(glob, name); });
}

/// Most options outside Clang's groups are for the driver or the linker. This gives the scope of the few that are not.
std::optional<Scope> scopeOfUngrouped(const CommandOption& option) {
  const std::string& name = option.name;
  if (contains(
          std::array{"-std=", "-ansi", "-pthread", "-no-pthread", "-undef", "-faligned-new=", "-fno-unsigned-char"},
          name)) {
    return Scope::Language;
  }
  if (name == "-stdlib=" || name == "-m3dnow" || name == "-m3dnowa") return Scope::Machine;
  if (name.starts_with("-Xarch_") || name.starts_with("-traditional") ||
      contains(std::array{"-specs=", "-working-directory", "-ObjC", "-ObjC++"}, name)) {
    return Scope::Nowhere;
  }
  if (!option.isForFrontEnd) return std::nullopt;
  if (name.starts_with("-m") || name.starts_with("-target-")) return Scope::Machine;
  return name.starts_with("-f") || name == "-vtordisp-mode=" ? std::optional(Scope::Language) : std::nullopt;
}

std::optional<Scope> scopeOf(const CommandOption& option) {
  if (option.name == "-I-") return Scope::Nowhere;
  if (option.name.starts_with("-nostd") && option.name.find("inc") != std::string::npos) return Scope::SystemHeaders;
  switch (option.group) {
    case OptionGroup::Unknown: return Scope::Nowhere;
    case OptionGroup::Preprocessor: return Scope::Source;
    case OptionGroup::Feature: return Scope::Language;
    case OptionGroup::Machine: return Scope::Machine;
    case OptionGroup::Other: return scopeOfUngrouped(option);
    case OptionGroup::Source:
    case OptionGroup::Irrelevant:
    case OptionGroup::Msvc: break;
  }
  return std::nullopt;
}

std::vector<std::string> pastTheDriver(const std::vector<std::string>& words) {
  std::vector<std::string> passed;
  for (const std::string& word : words) passed.insert(passed.end(), {"-Xclang", word});
  return passed;
}

class OptionKeeper {
 public:
  OptionKeeper(const CompileCommand& command, const io::FileSystem& files) : command_(command), files_(files) {}

  std::vector<KeptOption> run() && {
    if (command_.isMsvc) kept_ = translateMsvcOptions(command_.options);
    for (const CommandOption& option : command_.options) {
      if (isUnfollowed(option)) {
        kept_.push_back({Scope::Unfollowed, option.written});
      } else if (option.group != OptionGroup::Irrelevant && !isDropped(option) && !keepPath(option)) {
        keepPlain(option);
      }
    }
    return std::move(kept_);
  }

 private:
  void keepPlain(const CommandOption& option) {
    if (option.name == "-municode") return kept_.push_back({Scope::Windows, option.written, {"-DUNICODE"}});
    // Every target aligns doubles already. GCC then does nothing, whereas Clang lowers the alignment of `long double`.
    if (option.name == "-malign-double" && fileNameOf(command_.compiler).find("clang") == std::string_view::npos)
      return;
    std::optional<Scope> scope = scopeOf(option);
    if (!scope) return;
    if (command_.isMsvc && scope == Scope::Language) scope = Scope::Windows;
    if (option.name == "-D" && command_.isMsvc) {
      // cl.exe takes `#` for `=`, which a batch file cannot pass.
      std::string macro = option.values.front();
      const std::size_t end = macro.find_first_of("=#");
      if (end != std::string::npos) macro[end] = '=';
      return kept_.push_back({scopeOfMacro(macro), option.written, {"-D", macro}});
    }
    if (option.name == "-D") scope = scopeOfMacro(option.values.front());
    // Through the driver, these can still be overridden by the user's own arguments.
    const bool isPassedOn = option.isForFrontEnd && !contains(std::array{"-D", "-U", "-std="}, option.name);
    // Nearly every library has -fPIC, and nobody needs to hear that Windows has no such thing.
    const bool isRoutine = contains(std::array{"-fpic", "-fpie"}, toLower(option.name));
    kept_.push_back({*scope, isRoutine ? "" : option.written, isPassedOn ? pastTheDriver(option.words) : option.words});
  }

  static Scope scopeOfMacro(std::string_view definition) {
    const std::string_view name = definition.substr(0, definition.find('='));
    if (contains(kAndroidMacros, name)) return Scope::Android;
    return contains(kWindowsMacros, name) ? Scope::Windows : Scope::Source;
  }

  /// Returns false if the option names no file.
  bool keepPath(const CommandOption& option) {
    const std::string& name = option.name;
    if (option.values.empty()) return false;
    const std::string& value = option.values.front();
    const auto root = std::ranges::find(kSystemRoots, name, [](const auto& entry) { return entry.first; });
    if (root != kSystemRoots.end()) {
      // A database from another machine names a folder that is not here.
      const Scope scope = files_.isFolder(absolute(value)) ? Scope::SystemHeaders : Scope::Nowhere;
      kept_.push_back({scope, option.written, withValue(root->second, absolute(value))});
    } else if (contains(kPathOptions, name)) {
      // These two prefixes stand for the sysroot.
      const bool isInSysroot = value.starts_with('=') || value.starts_with("$SYSROOT");
      kept_.push_back({isInSysroot ? Scope::SystemHeaders : Scope::Source, option.written,
                       withValue(name == "/imsvc" ? "-isystem" : name, isInSysroot ? value : absolute(value))});
    } else if (name == "-include" || name == "-imacros" || name == "/Yu" || name == "/Yc") {
      if (!value.empty()) include(option, name == "-imacros" ? name : "-include", findForced(value));
    } else if (name == "-include-pch") {
      includeSourceOfPrecompiled(option);
    } else {
      return false;
    }
    return true;
  }

  static std::vector<std::string> withValue(std::string_view name, std::string value) {
    if (name.ends_with('=')) return {std::string(name) + value};
    return {std::string(name), std::move(value)};
  }

  std::string absolute(std::string path) const {
    std::ranges::replace(path, '\\', '/');
    return isRooted(path) ? path : childPath(command_.directory, path);
  }

  /// A forced include that is not in the command's folder, or for MSVC beside the source, is on the include path.
  std::string findForced(const std::string& name) const {
    std::string besideSource = resolvePath(parentOf(command_.file), name);
    if (command_.isMsvc && files_.exists(besideSource)) return besideSource;
    return files_.exists(absolute(name)) ? absolute(name) : name;
  }

  /// The driver would look for a precompiled header beside the file, which is for one target and one compiler.
  void include(const CommandOption& option, const std::string& how, const std::string& file) {
    if (included_.insert(resolvePath(command_.directory, file)).second) {
      kept_.push_back({Scope::Source, option.written, pastTheDriver({how, file})});
    }
  }

  /// By custom, `all.h.pch` is made from `all.h`.
  void includeSourceOfPrecompiled(const CommandOption& option) {
    const std::string precompiled = absolute(option.values.front());
    const std::string header = childPath(parentOf(precompiled), stemOf(precompiled));
    if (files_.exists(header) && !files_.isFolder(header)) return include(option, "-include", header);
    kept_.push_back({Scope::Unfollowed, option.written});
  }

  const CompileCommand& command_;
  const io::FileSystem& files_;
  std::vector<KeptOption> kept_;
  std::set<std::string> included_;
};

}  // namespace

std::vector<KeptOption> keptOptionsOf(const CompileCommand& command, const io::FileSystem& files) {
  return OptionKeeper(command, files).run();
}

}  // namespace clrlayout::native
