// The rules about what P/Invokes pass. The engine says what the marshaler refuses, and this file decides how to report
// it: as an error (CL2001), or as a warning (CL2103) if the same call works on Windows and Windows is being checked.
// It also finds pointers to structs that the marshaler would have converted (CL2105).

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <ranges>
#include <set>
#include <utility>

#include "layout/check/rules/context.h"
#include "layout/check/rules/refusals.h"
#include "layout/diagnostics/rules.h"
#include "layout/model/layouts/nested_walk.h"
#include "layout/model/type_name.h"
#include "layout/support/text.h"

namespace clrlayout::check {
namespace {

bool isWindowsPlatform(Platform platform) {
  return infoOf(platform.target).os == OperatingSystem::Windows;
}

/// Finds the first of a type's own fields that the marshaler would put elsewhere or give another size.
std::optional<Cause> firstMovedField(const TypeLayout& type, const Layout& native) {
  for (std::size_t i = 0; i < std::min(native.fields.size(), type.managed->fields.size()); ++i) {
    const FieldLayout& field = type.managed->fields[i];
    if (field.size != native.fields[i].size) return Cause{Cause::Reason::OtherMarshaledSize, {field.decl}};
    if (field.offset != native.fields[i].offset) return Cause{Cause::Reason::OtherMarshaledOffset, {field.decl}};
  }
  return {};
}

/// Finds the first field at any depth that the marshaler would move. A nested struct that changes is explained by
/// the field inside it that changes, so for `struct A { B b; } struct B { int i; bool on; }` the path is b, on.
std::optional<Cause> firstConvertedField(const TypeLayout& root) {
  std::optional<Cause> found;
  // A struct in a later field than the one found cannot be its cause. One type's FieldDecls lie in one array.
  const auto comesFirst = [&](FieldPath path) {
    for (std::size_t i = 0; found && i < std::min(path.size(), found->path.size()); ++i) {
      if (path[i]->decl != found->path[i]) return path[i]->decl < found->path[i];
    }
    return true;
  };
  NestedWalk(LayoutView::Managed).visit(root, [&](const TypeLayout& type, FieldPath path) {
    if (!comesFirst(path)) return NestedWalk::Next::Stop;
    const Layout* native = type.nativeLayout();
    if (native == nullptr || !type.notBlittable || type.type->decl->fixedBufferLength > 0) {
      return NestedWalk::Next::SkipInside;
    }
    if (std::optional<Cause> own = firstMovedField(type, *native)) {
      for (const FieldLayout* outer : std::views::reverse(path)) own = through(*outer->decl, *own);
      found = std::move(own);
    }
    return NestedWalk::Next::Descend;
  });
  return found;
}

/// Targets that are named are checked even where an attribute rules them out.
bool saysItIsForWindows(const TypeRef& type, const NativeImport* import) {
  const SupportedSystems windows{OperatingSystem::Windows};
  if (import != nullptr && import->owner != nullptr && import->owner->assembly->supportedSystems == windows)
    return true;
  return type.decl != nullptr &&
         (type.decl->definition().supportedSystems == windows || type.decl->assembly->supportedSystems == windows);
}

/// Blames the field that is at fault if that has a place in source, and otherwise the P/Invoke's parameter.
SourceLocation placeToBlame(const Cause& cause, const NativeUse& use) {
  const bool isAtField = !cause.path.empty() && cause.path.front()->location.hasLine();
  return isAtField ? cause.path.front()->location : use.parameter->location;
}

class NativeCallRules {
 public:
  explicit NativeCallRules(RuleContext& context)
      : context_(context), checksWindows_(std::ranges::any_of(context.snapshot.platforms(), isWindowsPlatform)) {}

  void run() {
    for (std::size_t i = 0; i < context_.nativeUses.size(); ++i) {
      checkProgram(context_.nativeUses[i], *context_.snapshot.programs()[i].engine);
    }
    for (const TypeEntry& entry : context_.snapshot.types()) {
      for (const TypeLayout* type : entry.layouts) checkUncalled(*type);
    }
    reportWindowsOnly();
  }

 private:
  /// The calls of one program that fail for one type and reason.
  struct FailingCalls {
    const NativeUse* first;
    engine::Refusal refusal;
    std::int64_t count = 0;
  };

  struct WindowsOnly {
    engine::Refusal refusal;
    SourceLocation place;
    Platform platform;
  };

  void checkProgram(const NativeUses& uses, Engine& engine) {
    const Platform platform = engine.platform();
    warnedOf_.clear();
    for (const NativeUse& use : uses.parameters) {
      if (context_.isNarrowed && (use.type == nullptr || !context_.concerns(*use.type))) continue;
      if (const auto refusal = engine::refusalOf(use.declared(), use.position, engine)) note(use, *refusal, platform);
    }
    for (const NativeUse& use : uses.all) {
      if (!isDeclaredAndLaidOut(*use.type) || !context_.concerns(*use.type)) continue;
      if (use.passing == NativeUse::Passing::ByPointer) checkPointer(use);
      if (use.field == nullptr || use.view != LayoutView::Marshaled) continue;
      if (const auto refusal = engine::refusalOfFields(*use.type)) note(use, *refusal, platform);
    }
    for (const auto& [key, calls] : std::exchange(failing_, {})) reportFailing(calls, platform);
  }

  bool worksOnWindows(const NativeUse& use, Platform platform) {
    if (isWindowsPlatform(platform)) return false;
    if (use.field != nullptr) return !engine::refusalOfFields(context_.onTarget(Target::WinX64, *use.type));
    return !engine::refusalOf(use.declared(), use.position, context_.engineFor({Target::WinX64, platform.runtime}));
  }

  void note(const NativeUse& use, const engine::Refusal& refusal, Platform platform) {
    if (checksWindows_ && worksOnWindows(use, platform)) {
      if (saysItIsForWindows(*refusal.type, use.import)) return;
      // One warning is enough for all the parameters of a type such as `object`.
      if (use.type == nullptr && !warnedOf_.insert(refusal.type).second) return;
      windowsOnly_.push_back({refusal, placeToBlame(refusal.cause, use), platform});
    } else if (use.type != nullptr && refusal.type == use.type->type) {
      // A struct or class is reported once, however many calls pass it.
      failing_.try_emplace({refusal.type, refusal.cause.reason}, FailingCalls{&use, refusal}).first->second.count++;
    } else {
      reportFailing({&use, refusal, 1}, platform);
    }
  }

  void reportFailing(const FailingCalls& calls, Platform platform) {
    const NativeUse& use = *calls.first;
    const auto& [type, cause] = calls.refusal;
    const std::string how =
        use.type != nullptr && type == use.type->type ? describe(use) : "as " + describeParameter(use);
    const bool hasOthers = calls.count > 1 && cause.path.empty();
    context_.report({.code = Code::NotMarshalable,
                     .message = fmt::format("{} cannot be passed {}{}: {}", nameInFinding(*type), how,
                                            hasOthers ? ", nor in " + counted(calls.count - 1, "other place") : "",
                                            toString(cause)),
                     .location = placeToBlame(cause, use),
                     .type = reflectionName(*type),
                     .fix = {std::string(adviceFor(calls.refusal))},
                     .platforms = {platform}});
  }

  static std::string nameInFinding(const TypeRef& type) {
    return type.kind == TypeRef::Kind::Primitive ? shortName(type) : displayName(type);
  }

  /// A type with `[MarshalAs]` that no P/Invoke mentions reaches the marshaler some other way.
  void checkUncalled(const TypeLayout& type) {
    if (!isDeclaredAndLaidOut(type) || context_.crosses(type) || !context_.isForMarshaler(type)) return;
    const std::optional<engine::Refusal> refusal = engine::refusalOfFields(type);
    if (!refusal || isWindowsPlatform(type.platform) || saysItIsForWindows(*type.type, nullptr)) return;
    if (!context_.onTarget(Target::WinX64, type).marshaled) return;
    windowsOnly_.push_back({*refusal, refusal->cause.path.front()->location, type.platform});
  }

  void checkPointer(const NativeUse& use) {
    const TypeLayout& type = *use.type;
    const TypeDecl* owner = use.import->owner;
    if (owner != nullptr && owner->assembly->disablesRuntimeMarshalling) return;
    if (type.type->decl->assembly->isFramework || !pointedTo_.insert(&type).second) return;
    const std::optional<Cause> cause = firstConvertedField(type);
    if (!cause) return;
    context_.report(
        Code::PointerToConverted, type, placeToBlame(*cause, use),
        fmt::format(" is passed {}, so native code sees its managed layout, and {}", describe(use), toString(*cause)),
        "declare the field as the integer type that native code has, so that both layouts are the same");
  }

  /// A library that is plainly for Windows needs one attribute, and so gets one warning.
  void reportWindowsOnly() {
    constexpr std::size_t kMostOneByOne = 5;
    std::set<std::string> names;
    for (const WindowsOnly& each : windowsOnly_) names.insert(reflectionName(*each.refusal.type));
    const bool isMany = names.size() > kMostOneByOne;
    for (const WindowsOnly& each : windowsOnly_) {
      const WindowsOnly& shown = isMany ? windowsOnly_.front() : each;
      context_.report(
          {.code = Code::WindowsOnly,
           .message = fmt::format("{}{} can be marshaled on Windows only: {}", nameInFinding(*shown.refusal.type),
                                  isMany ? fmt::format(", like {},", counted(std::ssize(names) - 1, "other type")) : "",
                                  toString(shown.refusal.cause)),
           .location = shown.place,
           .type = reflectionName(*shown.refusal.type),
           .fix = {isMany
                       ? "say that the code is for Windows: [assembly: SupportedOSPlatform(\"windows\")], or --target"
                       : "use a portable form, or mark the type or its P/Invokes [SupportedOSPlatform(\"windows\")]"},
           .platforms = {each.platform}});
    }
  }

  RuleContext& context_;
  bool checksWindows_;
  std::map<std::pair<const TypeRef*, Cause::Reason>, FailingCalls> failing_;
  std::unordered_set<const TypeLayout*> pointedTo_;
  std::unordered_set<const TypeRef*> warnedOf_;
  std::vector<WindowsOnly> windowsOnly_;
};

}  // namespace

void checkNativeCalls(RuleContext& context) {
  NativeCallRules(context).run();
}

}  // namespace clrlayout::check
