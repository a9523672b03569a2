#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "layout/model/type_decl.h"

namespace clrlayout {

/// Makes and owns every TypeRef of a snapshot. It makes each type once, so that comparing pointers compares types.
/// Only one thread may use it.
class TypeTable {
 public:
  TypeTable();
  TypeTable(const TypeTable&) = delete;
  TypeTable& operator=(const TypeTable&) = delete;
  ~TypeTable();

  const TypeRef* primitive(Primitive primitive);

  /// Gives a use of `decl`, as in a field. System.Int32 and its kin come back as primitives.
  const TypeRef* named(const TypeDecl& decl, std::vector<const TypeRef*> arguments = {});

  /// Gives `decl` over its own generic parameters. Even System.Int32 stays Named, so its definition can be laid out.
  const TypeRef* declared(const TypeDecl& decl);

  const TypeRef* parameter(int index, std::string name);
  const TypeRef* pointerTo(const TypeRef* element);
  const TypeRef* byRefTo(const TypeRef* element);
  const TypeRef* arrayOf(const TypeRef* element, int rank = 1);
  /// `parts` are the result and then the parameters, or nothing where only the spelling is known.
  const TypeRef* functionPointer(std::string spelling, CallingConvention convention = {},
                                 std::vector<FunctionPointerPart> parts = {});
  const TypeRef* unresolved(std::string name, std::string hint = {}, bool isKnownReference = false);

  /// Gives the struct that the compiler makes for `fixed element name[length]` in a type with that CharSet. `element`
  /// is a primitive that `fixedBufferElementSize` knows, and `length` is from 1 to INT32_MAX.
  const TypeRef* fixedBuffer(const TypeRef* element, std::int64_t length, CharSet charSet);

  /// Gives `type` with each generic parameter replaced by its argument.
  const TypeRef* substitute(const TypeRef* type, std::span<const TypeRef* const> arguments);

 private:
  const TypeRef* intern(TypeRef type);

  struct Storage;
  std::unique_ptr<Storage> storage_;
};

/// Gives 0 for a type that cannot be the element of a fixed buffer.
Bytes fixedBufferElementSize(const TypeRef& element);

}  // namespace clrlayout
