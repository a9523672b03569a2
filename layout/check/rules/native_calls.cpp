// The rules about what P/Invokes pass.

#include <fmt/core.h>

#include <set>

#include "layout/check/rules/context.h"
#include "layout/check/rules/refusals.h"
#include "layout/diagnostics/rules.h"
#include "layout/engine/field_types.h"
#include "layout/engine/marshaler_traits.h"
#include "layout/model/type_name.h"
#include "layout/support/lists.h"
#include "layout/support/text.h"

namespace clrlayout::check {
namespace {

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
    if (field.size != native->fields[i].size) return Cause{Cause::Reason::OtherMarshaledSize, {field.decl}};
    if (field.offset != native->fields[i].offset) return Cause{Cause::Reason::OtherMarshaledOffset, {field.decl}};
  }
  return {};
}

class NativeCallRules {
 public:
  explicit NativeCallRules(RuleContext& context)
      : context_(context), checksWindows_(std::ranges::any_of(context.snapshot.platforms(), isWindows)) {}

  void run() {
    for (const NativeUses& uses : context_.nativeUses) {
      for (const NativeUse& use : uses.all) {
        if (!isDeclaredAndLaidOut(*use.type) || !context_.concerns(*use.type)) continue;
        if (const std::optional<Refusal> refusal = refusalOf(use, context_)) reportRefusal(use, *refusal);
        if (use.passing == NativeUse::Passing::ByPointer) checkPointer(use);
      }
      reportFailingCalls();
    }
    for (std::size_t i = 0; i < context_.nativeUses.size() && !context_.isNarrowed; ++i) {
      for (const auto& import : context_.nativeUses[i].imports) checkSpans(*import, context_.snapshot.programs()[i]);
    }
    for (const TypeEntry& entry : context_.snapshot.types()) {
      for (const TypeLayout* type : entry.layouts) checkUncalled(*type);
    }
    reportWindowsOnly();
  }

 private:
  static SourceLocation placeToBlame(const Cause& cause, const NativeUse& use) {
    const bool isAtField = !cause.path.empty() && cause.path.front()->location.hasLine();
    return isAtField ? cause.path.front()->location : use.parameter->location;
  }

  void reportRefusal(const NativeUse& use, const Refusal& refusal) {
    const TypeLayout& type = *use.type;
    const SourceLocation place = placeToBlame(refusal.cause, use);
    if (refusal.worksOnWindows && checksWindows_) {
      if (!saysItIsForWindows(type, use.import)) windowsOnly_.push_back({&type, refusal.cause, place});
    } else {
      failing_.try_emplace({&type, refusal.cause.reason}, Failing{&use, refusal}).first->second.uses++;
    }
  }

  /// A type is reported once, however many calls pass it.
  void reportFailingCalls() {
    for (const auto& [key, each] : std::exchange(failing_, {})) {
      const bool hasOthers = each.uses > 1 && each.refusal.cause.path.empty();
      context_.report(Code::NotMarshalable, *key.first, placeToBlame(each.refusal.cause, *each.first),
                      fmt::format(" cannot be passed {}{}: {}", describe(*each.first),
                                  hasOthers ? ", nor in " + counted(each.uses - 1, "other place") : "",
                                  toString(each.refusal.cause)),
                      std::string(each.refusal.fix));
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
    if (!isDeclaredAndLaidOut(type) || context_.crosses(type) || !context_.isForMarshaler(type)) return;
    const std::optional<Refusal> refusal = refusalOfFields(type, context_);
    if (!refusal || !refusal->worksOnWindows || saysItIsForWindows(type, nullptr)) return;
    windowsOnly_.push_back({&type, refusal->cause, refusal->cause.path.front()->location});
  }

  void checkSpans(const NativeImport& import, const ProgramView& program) {
    if (import.isLibraryImport || marshalerTraitsOf(program.platform).generics == GenericsInCalls::All) return;
    for (const NativeParameter& parameter : import.parameters) {
      const TypeRef* type = parameter.type;
      if (type == nullptr || type->isOpen || parameter.marshalAs) continue;
      if (!engine::isFramework(*type, "System.Span`1") && !engine::isFramework(*type, "System.ReadOnlySpan`1"))
        continue;
      context_.report(
          Code::NotMarshalable, program.engine->layoutOf(type), parameter.location,
          fmt::format(" cannot be passed as '{}' of {}: DllImport takes no span", parameter.name, import.name),
          "use [LibraryImport], or pass a ref to the first element");
    }
  }

  void checkPointer(const NativeUse& use) {
    const TypeLayout& type = *use.type;
    const TypeDecl* owner = use.import->owner;
    if (owner != nullptr && owner->assembly->disablesRuntimeMarshalling) return;
    if (type.type->decl->assembly->isFramework || !pointedTo_.insert(&type).second) return;
    std::unordered_set<const TypeLayout*> seen;
    const std::optional<Cause> cause = firstConvertedField(type, seen);
    if (!cause) return;
    context_.report(
        Code::PointerToConverted, type, placeToBlame(*cause, use),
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
      context_.report(
          {.code = Code::WindowsOnly,
           .message = fmt::format("{}{} can be marshaled on Windows only: {}", displayName(*shown.type->type),
                                  isMany ? fmt::format(", like {},", counted(std::ssize(names) - 1, "other type")) : "",
                                  toString(shown.cause)),
           .location = shown.place,
           .type = reflectionName(*shown.type->type),
           .fix = {isMany
                       ? "say that the code is for Windows: [assembly: SupportedOSPlatform(\"windows\")], or --target"
                       : "use a portable form, or mark the type or its P/Invokes [SupportedOSPlatform(\"windows\")]"},
           .platforms = {each.type->platform}});
    }
  }

  struct Failing {
    const NativeUse* first;
    Refusal refusal;
    std::int64_t uses = 0;
  };

  struct WindowsOnly {
    const TypeLayout* type;
    Cause cause;
    SourceLocation place;
  };

  RuleContext& context_;
  bool checksWindows_;
  std::map<std::pair<const TypeLayout*, Cause::Reason>, Failing> failing_;
  std::unordered_set<const TypeLayout*> pointedTo_;
  std::vector<WindowsOnly> windowsOnly_;
};

}  // namespace

void checkNativeCalls(RuleContext& context) {
  NativeCallRules(context).run();
}

}  // namespace clrlayout::check
