// Numbers the methods of a COM interface. The vtable starts with the methods of IUnknown (3), IInspectable (6) or
// IDispatch (7), and the declared methods follow in order:
//
//     [GeneratedComInterface] interface IShape          { void Draw(); }   // Draw is 3
//     [GeneratedComInterface] interface ICircle : IShape { void Grow(); }   // Draw is 3, and Grow is 4
//     [ComImport]             interface ISheet { void _VtblGap1_2(); void Print(); }   // Dual, so Print is 7 + 2

#include "layout/model/com_interface.h"

#include <algorithm>

#include "layout/model/module.h"
#include "layout/support/limits.h"
#include "layout/support/text.h"

namespace clrlayout {
namespace {

std::int64_t countInheritedSlots(ComInterface::Kind kind) {
  if (kind == ComInterface::Kind::IUnknown) return 3;
  return kind == ComInterface::Kind::IInspectable ? 6 : 7;
}

/// To the runtime, a method named `_VtblGap<n>_<count>` stands for so many methods that were left out, or for one if
/// it gives no count (MethodTableBuilder::EnumerateClassMethods).
std::optional<std::int64_t> sizeOfGap(std::string_view name) {
  constexpr std::string_view kGap = "_VtblGap";
  if (!name.starts_with(kGap)) return std::nullopt;
  const std::size_t count = name.find('_', kGap.size());
  if (count == std::string_view::npos) return 1;
  return std::min<std::int64_t>(parseCount(name.substr(count + 1)).value_or(1), UINT16_MAX);
}

struct DeclaredInterface {
  const TypeDecl* decl;
  ComInterface com;
};

/// Gives a generated interface and all its generated bases, each before those that derive from it. Metadata lists the
/// indirect bases too, so the direct one is recognized by having the longest chain.
std::optional<std::vector<DeclaredInterface>> generatedChainOf(const TypeDecl& decl, int depth) {
  std::optional<ComInterface> com = decl.module->comInterfaceOf(decl);
  std::vector<DeclaredInterface> chain;
  if (!com || !com->isGenerated) return chain;
  if (depth > limits::kDependencyDepth) return std::nullopt;
  for (const TypeRef* base : decl.module->baseInterfaces(decl)) {
    if (base->decl == nullptr) return std::nullopt;
    if (std::ranges::count(chain, base->decl, &DeclaredInterface::decl) > 0) continue;
    auto ofBase = generatedChainOf(*base->decl, depth + 1);
    if (!ofBase) return std::nullopt;
    if (ofBase->size() > chain.size()) chain = std::move(*ofBase);
  }
  chain.push_back({&decl, std::move(*com)});
  return chain;
}

}  // namespace

std::optional<std::vector<VtableSlot>> vtableOf(const TypeDecl& decl) {
  std::optional<ComInterface> com = decl.module->comInterfaceOf(decl);
  if (!com) return std::nullopt;
  std::vector<VtableSlot> slots;
  // The methods of a pure dispatch interface are called by name, through IDispatch::Invoke.
  if (com->kind == ComInterface::Kind::IDispatch) return slots;
  std::int64_t next = countInheritedSlots(com->kind);
  auto chain = com->isGenerated ? generatedChainOf(decl, 0) : std::vector<DeclaredInterface>{{&decl, std::move(*com)}};
  if (!chain) return std::nullopt;
  for (auto& [owner, declared] : *chain) {
    for (ComMethod& method : declared.methods) {
      const std::optional<std::int64_t> gap = declared.isGenerated ? std::nullopt : sizeOfGap(method.name);
      if (!gap) slots.push_back({next, owner, std::move(method)});
      next += gap.value_or(1);
    }
  }
  return slots;
}

}  // namespace clrlayout
