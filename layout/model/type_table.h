#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "layout/model/type_decl.h"

namespace clrlayout {

/// Makes and owns every TypeRef of a run, each once. Not for several threads.
class TypeTable {
 public:
  TypeTable();
  TypeTable(const TypeTable&) = delete;
  TypeTable& operator=(const TypeTable&) = delete;
  ~TypeTable();

  const TypeRef* primitive(Primitive primitive);

  /// A use of `decl`, as in a field: System.Int32 and its kin come back as primitives.
  const TypeRef* named(const TypeDecl& decl, std::vector<const TypeRef*> arguments = {});

  /// `decl` itself, even if it is System.Int32, to lay out its own definition.
  const TypeRef* declared(const TypeDecl& decl);

  const TypeRef* parameter(int index, std::string name);
  const TypeRef* pointerTo(const TypeRef* element);
  const TypeRef* byRefTo(const TypeRef* element);
  const TypeRef* arrayOf(const TypeRef* element, int rank = 1);
  const TypeRef* functionPointer(std::string spelling);
  const TypeRef* unresolved(std::string name, std::string hint = {}, bool isKnownReference = false);

  /// The struct that the compiler makes for `fixed element name[length]` in a type with that CharSet. `element` is a
  /// primitive that `fixedBufferElementSize` knows, and `length` is from 1 to INT32_MAX.
  const TypeRef* fixedBuffer(const TypeRef* element, std::int64_t length, CharSet charSet);

  /// `type` with each generic parameter replaced by its argument.
  const TypeRef* substitute(const TypeRef* type, std::span<const TypeRef* const> arguments);

 private:
  const TypeRef* intern(TypeRef type);

  struct Storage;
  std::unique_ptr<Storage> storage_;
};

/// 0 for a type that cannot be the element of a fixed buffer.
Bytes fixedBufferElementSize(const TypeRef& element);

}  // namespace clrlayout
