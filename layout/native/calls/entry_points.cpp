#include "layout/native/calls/entry_points.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "layout/support/lists.h"
#include "layout/support/text.h"

namespace clrlayout::native {
namespace {

/// What to do about an entry point: an edit, or else advice and the reason why that is all.
struct EntryPointFix {
  std::string symbol;
  std::string_view advice;
  std::string_view whyNot;
};

CallRemedy remedyForEntryPoint(const EntryPointFix& fix) {
  if (!fix.whyNot.empty()) return {.whyNot = std::string(fix.whyNot)};
  return {.kind = CallRemedy::Kind::Ready, .change = {.kind = SignatureChange::Kind::EntryPoint, .name = fix.symbol}};
}

/// Says that the entry point will not be found, or with `isCertain` false that it may not be. `why` is a clause.
EntryPoint notFound(std::string name, Place place, bool isCertain, std::string_view why, const EntryPointFix& fix,
                    std::string facts) {
  CallDifference difference{
      .kind = CallDifference::Kind::EntryPoint,
      .severity = isCertain ? Severity::Error : Severity::Warning,
      .message = fmt::format("{}, so the call {} EntryPointNotFoundException", why, isCertain ? "throws" : "may throw"),
      .fix = std::string(fix.advice),
      .facts = std::move(facts),
      .remedy = remedyForEntryPoint(fix)};
  return {.difference = std::move(difference),
          .whySkipped = isCertain ? "" : "the headers declare no function that it would call",
          .nativeName = std::move(name),
          .place = std::move(place)};
}

EntryPointFix setEntryPointTo(std::string_view symbol) {
  return {std::string(symbol)};
}

EntryPointFix writeItInCSharp() {
  return {.advice = "write it in C#, or export a function that calls it",
          .whyNot = "its code is in the header, and no edit of the declaration can call that"};
}

/// A system's library may export what its headers replace by a macro, as Windows does with RtlMoveMemory. So may
/// one whose header offers a choice between the two, as Xlib's does for XGetPixel.
EntryPoint judgeMacro(const FunctionMacro& macro) {
  const bool isAlias = !macro.alias.empty();
  return notFound(macro.name, macro.place, !macro.isInSystemHeader && !macro.isNamedInSkippedCode,
                  isAlias ? "it is only a macro for another name" : "it is only a macro",
                  isAlias ? setEntryPointTo(macro.alias) : writeItInCSharp(), "macro");
}

/// The header sends C's calls to another symbol. One with the plain name may remain for old programs, with old types.
EntryPoint judgeRenamed(const CFunction& function) {
  EntryPoint found =
      notFound(function.name, function.place, false, "the header gives it another symbol with an asm label",
               setEntryPointTo(function.symbol), "renamed");
  // A system's library keeps those old symbols.
  if (function.isInSystemHeader) found.difference.reset();
  found.whySkipped = "the header describes a function with another symbol";
  return found;
}

/// Gives the name that a compiler for win-x86 exports, unless a .def file says otherwise.
std::string decoratedNameOf(const CFunction& function) {
  if (function.convention != CConvention::StdCall) return function.symbol;
  Bytes size = 0;
  for (const CType* parameter : function.parameters) size += roundUp(parameter->size(), 4);
  return fmt::format("_{}@{}", function.symbol, size);
}

std::optional<CallDifference> judgeDecoration(const NativeImport& import, const CFunction& function, Target target) {
  const bool isX86 = target == Target::WinX86;
  if (!function.hasPrototype || (isX86 && decoratedNameOf(function) == import.entryPoint)) return std::nullopt;
  // A binding may have such imports for x86 beside plain ones, and choose between them as it runs.
  const std::string why = isX86 ? "it is exported as " + decoratedNameOf(function) : "only x86 has decorated names";
  const EntryPointFix fix = isX86 ? setEntryPointTo(function.symbol)
                                  : EntryPointFix{.advice = "call it only on x86, or give EntryPoint the plain name",
                                                  .whyNot = "the import may be meant for x86 alone"};
  return notFound({}, {}, isX86, why, fix, "decorated").difference;
}

/// Ordinals and C++'s mangled names are in no header.
bool isNameOfC(std::string_view entryPoint) {
  return !entryPoint.empty() && !entryPoint.starts_with("_Z") && entryPoint.find_first_of("#?@") == std::string::npos;
}

std::string backwards(std::string_view text) {
  return {text.rbegin(), text.rend()};
}

}  // namespace

EntryPoints::EntryPoints(const NameIndex& names, Platform platform, std::span<const NativeImport* const> imports)
    : names_(names), platform_(platform) {
  const Unit& unit = names.unit();
  for (const FunctionMacro& macro : unit.functionMacros) macros_[macro.name] = &macro;
  for (const CFunction& function : unit.functions) {
    if (function.linkage == CLinkage::C) filesWithC_.insert(function.place.file);
  }
  std::set<std::pair<std::string_view, std::string_view>> counted;
  std::unordered_set<std::string_view> used;
  for (const NativeImport* import : imports) {
    const CFunction* function = names.findFunction(*import, platform);
    if (function != nullptr) used.insert(function->symbol);
    if (import->library.empty() || !counted.emplace(import->library, import->entryPoint).second) continue;
    if (function == nullptr) ++libraries_[import->library].missing;
    if (function != nullptr && !function->isInSystemHeader) ++libraries_[import->library].declared;
  }
  for (const std::string& symbol : unit.ownSymbols) {
    if (used.contains(symbol)) continue;
    unusedByStart_[toLower(symbol)] = symbol;
    unusedByEnd_[backwards(toLower(symbol))] = symbol;
  }
}

EntryPoint EntryPoints::find(const NativeImport& import) const {
  const CFunction* function = names_.findFunction(import, platform_);
  if (import.hasUnknownOptions || import.problem)
    return function != nullptr ? EntryPoint{.function = function, .nativeName = function->name} : EntryPoint{};
  if (function != nullptr) return judgeDeclared(import, *function);
  if (auto found = findWithSuffix(import)) return std::move(*found);
  if (const auto macro = macros_.find(import.entryPoint); macro != macros_.end()) return judgeMacro(*macro->second);
  return judgeMissing(import);
}

/// A C header without `extern "C"` has C++ linkage too if it is read as C++, although its library was built as C.
bool EntryPoints::isCertainlyCpp(const CFunction& function) const {
  return function.isInNamespace || filesWithC_.contains(function.place.file) ||
         std::ranges::any_of(function.parameters, &CType::isReference);
}

EntryPoint EntryPoints::judgeDeclared(const NativeImport& import, const CFunction& function) const {
  const auto declaredAs = [&](std::string_view how, bool isCertain, const EntryPointFix& fix, std::string facts) {
    return notFound(function.name, function.place, isCertain && !function.isInSystemHeader,
                    fmt::format("it is {}", how), fix, std::move(facts));
  };
  if (function.linkage == CLinkage::Static)
    return declaredAs("static in the header, and no library exports it", true, writeItInCSharp(), "static");
  const std::vector<std::string> tried = functionNamesFor(import, platform_);
  if (!contains(tried, function.symbol)) return judgeRenamed(function);

  EntryPoint found{.function = &function, .nativeName = function.name, .place = function.place};
  if (function.linkage == CLinkage::Mangled) {
    const EntryPoint mangled =
        declaredAs("declared in C++ without extern \"C\", which gives it a mangled name", isCertainlyCpp(function),
                   {.advice = "declare it extern \"C\"", .whyNot = "the change belongs in the header"}, "mangled");
    if (mangled.whySkipped.empty()) return mangled;
    found.difference = mangled.difference;
  } else if (function.linkage == CLinkage::Inline) {
    found.difference = declaredAs("inline in C++, and a library has it only if its own code needs a copy", false,
                                  writeItInCSharp(), "inline")
                           .difference;
  } else if (!contains(tried, import.entryPoint)) {
    found.difference = judgeDecoration(import, function, platform_.target);
  }
  return found;
}

/// Finds the `FooA` or `FooW` that the import means, but that the runtime does not try.
std::optional<EntryPoint> EntryPoints::findWithSuffix(const NativeImport& import) const {
  const CFunction* ansi = names_.findFunction(import.entryPoint + 'A');
  const CFunction* wide = names_.findFunction(import.entryPoint + 'W');
  const bool isWindows = infoOf(platform_.target).os == OperatingSystem::Windows;
  // Elsewhere a lone name with such a letter at its end may be chance.
  if (isWindows ? ansi == nullptr && wide == nullptr : ansi == nullptr || wide == nullptr) return std::nullopt;
  // Without a stated encoding, LibraryImport has no strings to go by.
  const bool meansAnsi =
      import.isLibraryImport ? import.stringMarshalling == StringMarshalling::Utf8 : import.charSet == CharSet::Ansi;
  const CFunction& meant = wide == nullptr || (ansi != nullptr && meansAnsi) ? *ansi : *wide;
  std::string_view because = "its CharSet makes the runtime try the other letter";
  if (import.hasExactSpelling) because = "ExactSpelling keeps the runtime from adding the letter";
  if (import.isLibraryImport) because = "LibraryImport adds no letter";
  if (!isWindows) because = "the runtime adds the letter only on Windows";
  return notFound(meant.name, meant.place, true, fmt::format("the entry point lacks its A or W, and {}", because),
                  setEntryPointTo(meant.name), "suffix");
}

/// A misspelt name keeps its start or its end, so only its neighbours in those two orders are measured.
std::string EntryPoints::suggestFor(std::string_view name) const {
  constexpr int kNeighbours = 4;
  std::vector<std::string_view> candidates;
  const auto addNeighbours = [&](const std::map<std::string, std::string_view>& sorted, const std::string& key) {
    auto at = sorted.lower_bound(key);
    for (int i = 0; i < kNeighbours && at != sorted.begin(); ++i) --at;
    for (int i = 0; i < 2 * kNeighbours && at != sorted.end(); ++i, ++at) candidates.push_back(at->second);
  };
  addNeighbours(unusedByStart_, toLower(name));
  addNeighbours(unusedByEnd_, backwards(toLower(name)));
  return suggestion(name, candidates);
}

EntryPoint EntryPoints::judgeMissing(const NativeImport& import) const {
  constexpr std::size_t kFewMissing = 3;
  const auto library = libraries_.find(import.library);
  if (library == libraries_.end() || library->second.declared == 0) return {};
  if (!isNameOfC(import.entryPoint))
    return {.whySkipped = "its entry point is not a C name that the headers could declare",
            .nativeName = import.entryPoint};
  // Where most are missing, the user has named only some of the library's headers.
  if (library->second.missing > std::max(kFewMissing, library->second.declared)) return {};
  EntryPoint found =
      notFound(import.entryPoint, {}, false,
               fmt::format("the headers declare other functions of '{}' but not this one", import.library),
               {.advice = "correct the name, or add the header that declares it",
                .whyNot = "the headers do not show which function is meant"},
               "missing");
  found.difference->message += suggestFor(import.entryPoint);
  return found;
}

void addEntryPoint(const EntryPoint& entryPoint, CallComparison& comparison) {
  comparison.nativeName = entryPoint.nativeName;
  if (entryPoint.function == nullptr) {
    comparison.nativePlace = entryPoint.place;
    comparison.verdict = Verdict::Skipped;
    comparison.reason = entryPoint.whySkipped;
  }
  if (!entryPoint.difference) return;
  comparison.differences.insert(comparison.differences.begin(), *entryPoint.difference);
  if (entryPoint.difference->severity != Severity::Error) return;
  comparison.verdict = Verdict::Mismatch;
  comparison.reason.clear();
}

void excuseFunctionsOfOtherTargets(std::vector<CallComparison>& comparisons) {
  const auto isUndeclared = [](const CallComparison& each) {
    return each.nativePlace.file.empty() && !each.differences.empty() &&
           each.differences.front().kind == CallDifference::Kind::EntryPoint;
  };
  std::unordered_set<std::string> declared;
  for (const CallComparison& each : comparisons) {
    if (each.kind == CallComparison::Kind::Import && !each.nativePlace.file.empty()) declared.insert(each.fullName());
  }
  for (CallComparison& each : comparisons) {
    if (!isUndeclared(each) || !declared.contains(each.fullName())) continue;
    each.differences.clear();
    each.reason = "the headers declare it only for other targets";
  }
}

}  // namespace clrlayout::native
