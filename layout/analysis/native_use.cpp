#include "layout/analysis/native_use.h"

#include <fmt/core.h>

#include <set>
#include <tuple>
#include <utility>

#include "layout/engine/field_types.h"
#include "layout/engine/native_field.h"
#include "layout/model/type_name.h"
#include "layout/support/lists.h"

namespace clrlayout {
namespace {

using Passing = NativeUse::Passing;

bool isSpanType(const TypeRef& type) {
  return engine::isFramework(type, "System.Span`1") || engine::isFramework(type, "System.ReadOnlySpan`1");
}

/// False for the types that the marshaler replaces with something else.
bool hasOwnNativeLayout(const TypeRef& type, LayoutView view) {
  if (type.kind == TypeRef::Kind::Unresolved) return !type.isKnownReference;
  if (type.kind != TypeRef::Kind::Named || type.isOpen) return false;
  if (type.decl->kind == TypeKind::Class) {
    return view == LayoutView::Marshaled && !type.decl->isFrameworkType("System.Text.StringBuilder") &&
           engine::roleOf(type) == engine::ClassRole::Ordinary;
  }
  constexpr std::array<std::string_view, 4> kConverted{"System.DateTime", "System.ArgIterator",
                                                       "System.Runtime.InteropServices.HandleRef",
                                                       "System.Runtime.InteropServices.ArrayWithOffset"};
  const bool isConverted = type.decl->assembly->isFramework && contains(kConverted, type.decl->fullName);
  return type.decl->kind == TypeKind::Struct && (view == LayoutView::Managed || !isConverted);
}

/// Follows references, arrays and pointers to the type at their end. `use.type` stays null if that does not count.
NativeUse followToLayout(NativeUse use, const TypeRef* type, Engine& engine) {
  for (;; type = &type->element(), ++use.indirections) {
    if (type->kind == TypeRef::Kind::Pointer) {
      use.passing = Passing::ByPointer;
      use.view = LayoutView::Managed;
    } else if (type->kind == TypeRef::Kind::ByRef) {
      use.passing = Passing::ByReference;
    } else if (type->kind == TypeRef::Kind::Array || isSpanType(*type)) {
      use.passing = Passing::InArray;
    } else {
      break;
    }
  }
  if (!hasOwnNativeLayout(*type, use.view)) return use;
  use.type = &engine.layoutOf(type);
  if (type->decl != nullptr && type->decl->kind == TypeKind::Class) {
    ++use.indirections;
    if (use.passing == Passing::ByValue) use.passing = Passing::ByReference;
  }
  return use;
}

NativeUse useByParameter(NativeUse use, Engine& engine) {
  const NativeParameter& parameter = use.declared();
  const auto isMarshaledAs = [&](UnmanagedType form) {
    return parameter.marshalAs && parameter.marshalAs->type == form;
  };
  using enum UnmanagedType;
  if (parameter.type == nullptr || parameter.hasCustomMarshaller ||
      std::ranges::any_of(std::array{CustomMarshaler, Interface, IUnknown, IDispatch, Currency}, isMarshaledAs)) {
    return use;
  }
  use = followToLayout(use, parameter.type, engine);
  if (isMarshaledAs(LPStruct) && engine::isFramework(*parameter.type, "System.Guid")) {
    use.passing = Passing::ByReference;
    ++use.indirections;
  }
  return use;
}

NativeUse useByField(NativeUse use, const FieldLayout& field, Engine& engine) {
  use.holder = std::exchange(use.type, field.nested);
  use.field = &field;
  use.passing = Passing::Nested;
  use.indirections = 0;
  if (field.type->kind == TypeRef::Kind::Pointer) return followToLayout(use, field.type, engine);
  if (field.type->decl != nullptr && field.type->decl->fixedBufferLength > 0) use.type = nullptr;
  return use;
}

}  // namespace

std::string describe(const NativeUse& use) {
  std::string place = use.parameter == &use.import->result
                          ? fmt::format("the result of {}", use.import->name)
                          : fmt::format("'{}' of {}", use.parameter->name, use.import->name);
  if (use.inCallback != nullptr) place.insert(0, "an argument of the callback ");
  if (use.field != nullptr) {
    return fmt::format("{} {}.{}, through {}", use.passing == Passing::Nested ? "in" : "by pointer in",
                       shortName(*use.holder->type), sourceNameOfField(use.field->decl->name), place);
  }
  constexpr std::array<std::string_view, 4> kWays{"by value", "by reference", "by pointer", "in an array"};
  return fmt::format("{} as {}", kWays.at(static_cast<std::size_t>(use.passing)), place);
}

NativeUses::NativeUses(const ProgramView& program) {
  for (Module* module : program.modules) {
    NativeImports declared = module->nativeImports();
    std::ranges::move(declared.unreadable, std::back_inserter(unreadable));
    for (NativeImport& found : declared.all) {
      const SupportedSystems& systems = found.supportedSystems;
      if (!systems.empty() && !contains(systems, infoOf(program.platform.target).os)) continue;
      const NativeImport& import = *imports.emplace_back(std::make_unique<NativeImport>(std::move(found)));
      const bool isRaw = import.isLibraryImport || module->assembly().disablesRuntimeMarshalling;
      for (std::size_t i = 0; i <= import.parameters.size(); ++i) {
        NativeUse use{.view = isRaw ? LayoutView::Managed : LayoutView::Marshaled,
                      .import = &import,
                      .parameter = i < import.parameters.size() ? &import.parameters[i] : &import.result};
        add(useByParameter(use, *program.engine));
        // The runtime marshals a callback's arguments even for a LibraryImport.
        if (!module->assembly().disablesRuntimeMarshalling) use.view = LayoutView::Marshaled;
        if (i == import.parameters.size()) continue;
        std::optional<Signature> callback = signatureOf(*use.parameter->type);
        if (!callback || callback->problem || !use.parameter->type->arguments.empty()) continue;
        for (const NativeParameter& inner :
             callbacks_.emplace_back(std::make_unique<Signature>(std::move(*callback)))->parameters) {
          use.inCallback = &inner;
          add(useByParameter(use, *program.engine));
        }
      }
    }
  }
  addUsesThroughFields(*program.engine);
}

void NativeUses::add(const NativeUse& use) {
  if (use.type == nullptr) return;
  byType_[use.type].push_back(all.size());
  all.push_back(use);
}

void NativeUses::addUsesThroughFields(Engine& engine) {
  std::set<std::pair<const TypeLayout*, LayoutView>> opened;
  std::set<std::tuple<const TypeLayout*, LayoutView, Passing>> reached;
  // `all` grows as it is read.
  for (std::size_t next = 0; next != all.size();) {
    const NativeUse outer = all[next++];
    const Layout* layout = layoutIn(*outer.type, outer.view);
    if (layout == nullptr || !opened.emplace(outer.type, outer.view).second) continue;
    for (const FieldLayout& field : layout->fields) {
      const NativeUse use = useByField(outer, field, engine);
      if (use.type != nullptr && reached.emplace(use.type, use.view, use.passing).second) add(use);
    }
  }
}

std::vector<const NativeUse*> NativeUses::of(const TypeLayout& type) const {
  std::vector<const NativeUse*> uses;
  if (const auto found = byType_.find(&type); found != byType_.end()) {
    for (const std::size_t index : found->second) uses.push_back(&all[index]);
  }
  return uses;
}

}  // namespace clrlayout
