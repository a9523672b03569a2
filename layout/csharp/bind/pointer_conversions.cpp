// Binds the names in the traces of bodies/pointer_traces.h, and keeps those that lead from a P/Invoke to a type.

#include <algorithm>
#include <map>

#include "layout/csharp/bind/compilation.h"
#include "layout/csharp/bodies/pointer_traces.h"

namespace clrlayout::csharp {
namespace {

/// Tells whether a parameter is a pointer that does not say what it points to, or with `isOut`, the address of one.
bool isUntypedPointer(const TypeRef* type, bool isOut) {
  if (isOut) {
    if (type->kind != TypeRef::Kind::ByRef && type->kind != TypeRef::Kind::Pointer) return false;
    type = &type->element();
  }
  if (type->kind != TypeRef::Kind::Pointer) return type->is(Primitive::NInt) || type->is(Primitive::NUInt);
  return type->element().is(Primitive::Void) || type->element().is(Primitive::Byte);
}

class ConversionReader {
 public:
  ConversionReader(Compilation& compilation, std::span<const NativeImport> imports) : binder_(compilation.binder) {
    for (const NativeImport& import : imports) imports_[{import.name, import.parameters.size()}].push_back(&import);
  }

  std::vector<PointerConversion> found;

  void readMember(const Member& member, const Context& context) {
    if (member.body.empty()) return;
    try {
      for (const PointerTrace& trace : tracePointers(context.source(), member)) readTrace(trace, context);
    } catch (const ReadFailure&) {
      // Conversions only help to pair types, so a body that cannot be read costs no more than that help.
      return;
    }
  }

 private:
  void readTrace(const PointerTrace& trace, const Context& context) {
    std::vector<PointerConversion> places;
    for (const PointerTrace::Call& call : trace.calls) {
      const NativeImport* import = importCalledBy(call, context);
      if (import == nullptr) continue;
      const NativeParameter& parameter = call.argument ? import->parameters[*call.argument] : import->result;
      if (!isUntypedPointer(parameter.type, call.isOut)) continue;
      places.push_back({.import = import, .parameter = &parameter, .indirections = call.isOut ? 2 : 1});
    }
    if (places.empty()) return;
    // A pointer that is taken for two types may point to a header or a union, and so says nothing about either.
    const TypeRef* only = nullptr;
    bool isMarshaled = false;
    for (const PointerTrace::Pointee& pointee : trace.pointees) {
      const TypeRef* type = binder_.bindType(pointee.type, context);
      if (type->kind != TypeRef::Kind::Named || type->isOpen) continue;
      if (only != nullptr && type != only) return;
      only = type;
      isMarshaled |= pointee.isMarshaled;
    }
    if (only == nullptr) return;
    for (PointerConversion& place : places) {
      place.type = only;
      place.isMarshaled = isMarshaled;
      found.push_back(place);
    }
  }

  /// Overloads are not resolved, so those with as many parameters must all be for one function.
  const NativeImport* importCalledBy(const PointerTrace::Call& call, const Context& context) {
    const auto named = imports_.find({call.name, call.argumentCount});
    if (named == imports_.end()) return nullptr;
    const TypeDecl* owner = nullptr;
    if (!call.qualifier.empty()) {
      owner = binder_.bindType(call.qualifier, context)->decl;
      if (owner == nullptr) return nullptr;
    }
    for (const TypeSymbol* type = context.type; type != nullptr && owner == nullptr; type = type->enclosing) {
      if (type->findMember(call.name) != nullptr) owner = &type->decl;
    }
    // Without an owner, the method is a local function, is inherited, or comes from `using static`.
    const NativeImport* called = nullptr;
    for (const NativeImport* import : named->second) {
      if (owner != nullptr && import->owner != owner) continue;
      if (called != nullptr && called->entryPoint != import->entryPoint) return nullptr;
      if (called == nullptr) called = import;
    }
    return called;
  }

  Binder& binder_;
  /// The imports by their name and their number of parameters.
  std::map<std::pair<std::string_view, std::size_t>, std::vector<const NativeImport*>> imports_;
};

}  // namespace

std::vector<PointerConversion> readPointerConversions(Compilation& compilation, std::span<const NativeImport> imports) {
  if (imports.empty()) return {};
  ConversionReader reader(compilation, imports);
  forEachMember(compilation, [&](const Member& member, const Context& context) { reader.readMember(member, context); });
  return std::move(reader.found);
}

}  // namespace clrlayout::csharp
