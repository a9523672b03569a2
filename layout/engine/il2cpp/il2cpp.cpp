#include "layout/engine/il2cpp/il2cpp.h"

#include "layout/engine/loader/stages.h"

namespace clrlayout::engine {
namespace {

RuntimeTraits traitsOfIl2Cpp(Target target) {
  RuntimeTraits traits;
  applyTarget(traits, target);
  // `traits.allocation` rounds nothing. The Boehm collector's size classes depend on what was allocated before, so the
  // heap size is what IL2CPP asks it for.

  // A C++ struct needs only its base and its fields to be complete.
  traits.loadsTypeArguments = false;
  traits.selfReference = SelfReference::AllStructs;
  traits.refusesFieldlessExplicitGenerics = false;
  traits.convertsDecimals = false;
  // Source: PlatformInvoke::MarshalCSharpStringToCppString in vm/PlatformInvoke.cpp.
  traits.ansiIsUtf8 = true;

  // Which calls IL2CPP refuses is not known, so none is reported as refused on these grounds.
  MarshalerTraits& marshaler = traits.marshaler;
  marshaler.generics = GenericsInCalls::All;
  marshaler.refusesHardwareVectors = false;
  marshaler.refusesWideNumbersByValue = false;
  marshaler.checksMarshalAs = false;
  marshaler.refusesComFormsWithoutCom = false;
  marshaler.restrictsHandles = false;
  marshaler.passesAnyPointerArray = true;
  return traits;
}

}  // namespace

Il2Cpp::Il2Cpp(Target target) : RuntimeModel(traitsOfIl2Cpp(target)) {}

// Source: Il2CppArraySize and Il2CppString in il2cpp-object-internals.h, Array::NewFull in vm/Array.cpp, and
// String::NewSize in vm/String.cpp.
HeapLayout Il2Cpp::heapOf(const TypeLayout& type, Bytes data) const {
  const Bytes word = traits.pointerSize;
  // A string is asked for as sizeof(Il2CppString) and its characters, though those begin in that struct's padding.
  if (type.shape == Shape::String) return allocate(traits, kLengthSize, data, word - kLengthSize);
  if (type.shape != Shape::Array) return allocate(traits, 0, data);
  // Two words come before the elements: a pointer to the bounds, and the length. The bounds follow the elements, and
  // take two words for each dimension.
  const Bytes bounds = type.type->number > 1 ? 2 * word * type.type->number : 0;
  return allocate(traits, 2 * word + bounds, data, bounds != 0 ? roundUp(data, word) - data : 0);
}

// Source: ValueType::InternalEquals in icalls/mscorlib/System/ValueType.cpp.
std::optional<Cause> Il2Cpp::whyEqualsComparesFields(const TypeLayout& /*type*/) const {
  return Cause{Cause::Reason::Il2CppComparesFields, {}};
}

}  // namespace clrlayout::engine
