// The rules about what P/Invokes pass. Unlike Marshal.SizeOf, a call fails for a bad field at any depth, takes a
// blittable generic struct, and on Windows passes a class without layout as a COM object.

#include <fmt/core.h>

#include <set>

#include "layout/check/rules.h"
#include "layout/check/survey.h"
#include "layout/engine/field_types.h"
#include "layout/io/text.h"
#include "layout/model/type_name.h"
#include "layout/workspace/lists.h"

namespace clrlayout::check {
namespace {

using Passing = NativeUse::Passing;

/// Why a call throws, or passes bytes that native code cannot know.
struct Refusal {
  Cause cause;
  std::string_view fix;
  bool worksOnWindows = false;
};

constexpr std::string_view kStateSequential = "give it [StructLayout(LayoutKind.Sequential)]";
constexpr std::string_view kPassPointer = "pass a pointer, or a struct of plain fields";
constexpr std::string_view kUseNativeForm =
    "give the field a form that C has: a number, a pointer, or an array with [MarshalAs(UnmanagedType.ByValArray)]";

bool isWindows(Platform platform) {
  return infoOf(platform.target).os == OperatingSystem::Windows;
}

bool hasAutoLayout(const TypeLayout& type) {
  return type.definition != nullptr && type.definition->layout == LayoutKind::Auto;
}

Refusal refusalOfAuto(const TypeLayout& type) {
  return {{"it has Auto layout", {}}, type.type->decl->assembly->isFramework ? kPassPointer : kStateSequential};
}

/// With DisableRuntimeMarshalling or LibraryImport, the managed bytes cross as they are.
std::optional<Refusal> refusalOfRawUse(const NativeUse& use) {
  const TypeLayout& type = *use.type;
  const bool isParameter = use.field == nullptr;
  if (use.passing == Passing::ByPointer || use.parameter->type->kind == TypeRef::Kind::Pointer) return {};
  if (use.import->isLibraryImport) {
    // The generator refuses the rest while compiling.
    return isParameter && hasAutoLayout(type) && !type.hasReferences ? std::optional(refusalOfAuto(type))
                                                                     : std::nullopt;
  }
  if (!isParameter) return {};
  if (use.passing != Passing::ByValue) {
    return Refusal{{"DisableRuntimeMarshalling allows no ref, in, out or array", {}}, "pass a pointer"};
  }
  if (hasAutoLayout(type)) return refusalOfAuto(type);
  for (const FieldLayout& field : type.managed->fields) {
    const bool isAuto = field.nested != nullptr && hasAutoLayout(*field.nested);
    if (isAuto || field.category == FieldCategory::Reference ||
        (field.nested != nullptr && field.nested->hasReferences)) {
      return Refusal{{isAuto ? "has Auto layout, which DisableRuntimeMarshalling does not allow"
                             : "is or holds a reference, which DisableRuntimeMarshalling does not allow",
                      {field.decl}},
                     "make the field a number or a pointer"};
    }
  }
  return {};
}

std::optional<Refusal> refusalOfParameter(const NativeUse& use) {
  const TypeLayout& type = *use.type;
  const engine::Rules rules = engine::rulesFor(type.platform);
  const bool isGeneric = !type.type->arguments.empty();
  const bool isVector = engine::forcedAlignment(*type.type, rules) > 0;
  if (isGeneric && (type.notBlittable || type.shape == Shape::Class) && !rules.isMono) {
    return Refusal{{"it is generic and not a blittable struct", {}}, kPassPointer};
  }
  if (isGeneric && rules.hasEarlyMarshaler) return Refusal{{"it is generic", {}}, kPassPointer};
  if (isVector && (isGeneric ? use.passing != Passing::InArray : use.passing == Passing::ByValue)) {
    return Refusal{{"the runtime does not pass vectors and 128-bit integers", {}}, kPassPointer};
  }
  if (type.shape != Shape::Class) return hasAutoLayout(type) ? std::optional(refusalOfAuto(type)) : std::nullopt;
  // A class with fields of the user's was meant as a C struct, so even Windows passes the wrong thing.
  if (hasAutoLayout(type) && !type.type->decl->assembly->isFramework && !type.managed->fields.empty()) {
    return refusalOfAuto(type);
  }
  if (isWindows(type.platform) || rules.isMono || (!hasAutoLayout(type) && use.passing != Passing::InArray)) return {};
  return Refusal{{"it would be a COM interface pointer", {}}, kPassPointer, true};
}

/// The first field that the marshaler would put elsewhere or give another size, through nested structs.
std::optional<Cause> firstConvertedField(const TypeLayout& type, std::unordered_set<const TypeLayout*>& seen) {
  const Layout* native = type.nativeLayout();
  if (native == nullptr || !type.notBlittable || !seen.insert(&type).second) return {};
  for (std::size_t i = 0; i < std::min(native->fields.size(), type.managed->fields.size()); ++i) {
    const FieldLayout& field = type.managed->fields[i];
    const bool isStruct = field.nested != nullptr && field.type->decl->fixedBufferLength == 0;
    if (std::optional<Cause> inner = isStruct ? firstConvertedField(*field.nested, seen) : std::nullopt) {
      inner->path.insert(inner->path.begin(), field.decl);
      return inner;
    }
    if (field.size != native->fields[i].size) return Cause{"has another size when marshaled", {field.decl}};
    if (field.offset != native->fields[i].offset) return Cause{"has another offset when marshaled", {field.decl}};
  }
  return {};
}

class NativeCallRules {
 public:
  explicit NativeCallRules(Survey& survey)
      : survey_(survey), checksWindows_(std::ranges::any_of(survey.workspace.platforms, isWindows)) {}

  void run() {
    for (const NativeUses& uses : survey_.nativeUses) {
      for (const NativeUse& use : uses.all) {
        if (!isDeclaredAndLaidOut(*use.type) || !survey_.concerns(*use.type)) continue;
        if (const std::optional<Refusal> refusal = refusalOf(use)) reportRefusal(use, *refusal);
        if (use.passing == Passing::ByPointer) checkPointer(use);
      }
    }
    for (std::size_t i = 0; i < survey_.nativeUses.size() && !survey_.isNarrowed; ++i) {
      for (const auto& import : survey_.nativeUses[i].imports) checkSpans(*import, survey_.workspace.programs[i]);
    }
    for (const TypeEntry& entry : survey_.workspace.types) {
      for (const TypeLayout* type : entry.layouts) checkUncalled(*type);
    }
    reportWindowsOnly();
  }

 private:
  std::optional<Refusal> refusalOfFields(const TypeLayout& type) {
    if (!type.notMarshalable || type.notMarshalable->path.empty() || type.type->decl->assembly->isFramework) return {};
    const bool worksOnWindows = !isWindows(type.platform) && survey_.onTarget(Target::WinX64, type).marshaled;
    return Refusal{*type.notMarshalable, kUseNativeForm, worksOnWindows};
  }

  std::optional<Refusal> refusalOf(const NativeUse& use) {
    if (use.view == NativeView::Managed) return refusalOfRawUse(use);
    if (use.field == nullptr) {
      if (auto refusal = refusalOfParameter(use)) return refusal;
      if (use.type->shape == Shape::Class && use.passing == Passing::InArray) return {};
    }
    return refusalOfFields(*use.type);
  }

  /// A field to blame is reported once, at that field, however many calls pass it.
  static SourceLocation placeToBlame(const Cause& cause, const NativeUse& use) {
    const bool isAtField = !cause.path.empty() && cause.path.front()->location.hasLine();
    return isAtField ? cause.path.front()->location : use.parameter->location;
  }

  void reportRefusal(const NativeUse& use, const Refusal& refusal) {
    const TypeLayout& type = *use.type;
    const SourceLocation place = placeToBlame(refusal.cause, use);
    if (refusal.worksOnWindows && checksWindows_) {
      if (!saysItIsForWindows(type, use.import)) windowsOnly_.push_back({&type, refusal.cause, place});
    } else if (refusal.cause.path.empty() || blamed_.emplace(&type, codes::kNotMarshalable.id).second) {
      survey_.report(codes::kNotMarshalable, type, place,
                     fmt::format(" cannot be passed {}: {}", describe(use), toString(refusal.cause)),
                     std::string(refusal.fix));
    }
  }

  /// Targets that are named are checked even where an attribute rules them out.
  static bool saysItIsForWindows(const TypeLayout& type, const NativeImport* import) {
    const SupportedSystems windows{OperatingSystem::Windows};
    return type.definition->supportedSystems == windows || type.type->decl->assembly->supportedSystems == windows ||
           (import != nullptr && import->owner != nullptr && import->owner->assembly->supportedSystems == windows);
  }

  /// A type with `[MarshalAs]` that no P/Invoke mentions reaches the marshaler some other way.
  void checkUncalled(const TypeLayout& type) {
    if (!isDeclaredAndLaidOut(type) || survey_.crosses(type) || !survey_.isForMarshaler(type)) return;
    const std::optional<Refusal> refusal = refusalOfFields(type);
    if (!refusal || !refusal->worksOnWindows || saysItIsForWindows(type, nullptr)) return;
    windowsOnly_.push_back({&type, refusal->cause, refusal->cause.path.front()->location});
  }

  void checkSpans(const NativeImport& import, const ProgramView& program) {
    if (import.isLibraryImport || program.platform.runtime == Runtime::Mono) return;
    for (const NativeParameter& parameter : import.parameters) {
      const TypeRef* type = parameter.type;
      if (type == nullptr || type->isOpen || parameter.marshalAs) continue;
      if (!engine::isFramework(*type, "System.Span`1") && !engine::isFramework(*type, "System.ReadOnlySpan`1"))
        continue;
      survey_.report(
          codes::kNotMarshalable, program.engine->layoutOf(type), parameter.location,
          fmt::format(" cannot be passed as '{}' of {}: DllImport takes no span", parameter.name, import.name),
          "use [LibraryImport], or pass a ref to the first element");
    }
  }

  void checkPointer(const NativeUse& use) {
    const TypeLayout& type = *use.type;
    const TypeDecl* owner = use.import->owner;
    if (owner != nullptr && owner->assembly->disablesRuntimeMarshalling) return;
    if (type.type->decl->assembly->isFramework || !blamed_.emplace(&type, codes::kPointerToConverted.id).second) return;
    std::unordered_set<const TypeLayout*> seen;
    const std::optional<Cause> cause = firstConvertedField(type, seen);
    if (!cause) return;
    survey_.report(
        codes::kPointerToConverted, type, placeToBlame(*cause, use),
        fmt::format(" is passed {}, so native code sees its managed layout, and {}", describe(use), toString(*cause)),
        "declare the field as the integer type that native code has, so that both layouts are the same");
  }

  /// A library that is plainly for Windows needs one attribute, and so gets one warning.
  void reportWindowsOnly() {
    constexpr std::size_t kMostOneByOne = 5;
    std::set<std::string_view> names;
    for (const WindowsOnly& each : windowsOnly_) names.insert(each.type->type->decl->fullName);
    const bool isMany = names.size() > kMostOneByOne;
    for (const WindowsOnly& each : windowsOnly_) {
      const WindowsOnly& shown = isMany ? windowsOnly_.front() : each;
      survey_.report(
          {.code = codes::kWindowsOnly,
           .message = fmt::format("{}{} can be marshaled on Windows only: {}", displayName(*shown.type->type),
                                  isMany ? fmt::format(", like {},", counted(std::ssize(names) - 1, "other type")) : "",
                                  toString(shown.cause)),
           .location = shown.place,
           .type = reflectionName(*shown.type->type),
           .fix = isMany ? "say that the code is for Windows: [assembly: SupportedOSPlatform(\"windows\")], or --target"
                         : "use a portable form, or mark the type or its P/Invokes [SupportedOSPlatform(\"windows\")]",
           .platforms = {each.type->platform}});
    }
  }

  struct WindowsOnly {
    const TypeLayout* type;
    Cause cause;
    SourceLocation place;
  };

  Survey& survey_;
  bool checksWindows_;
  std::set<std::pair<const TypeLayout*, std::string_view>> blamed_;
  std::vector<WindowsOnly> windowsOnly_;
};

}  // namespace

void checkNativeCalls(Survey& survey) {
  NativeCallRules(survey).run();
}

}  // namespace clrlayout::check
