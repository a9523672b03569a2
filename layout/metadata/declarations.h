#pragma once

#include <deque>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "layout/metadata/image/attributes.h"
#include "layout/metadata/image/image.h"
#include "layout/model/module.h"

namespace clrlayout::metadata {

/// Throws the InputError for types that are declared inside one another past the limit.
[[noreturn]] void failAsNestedTooDeeply(const Image& image, Column column, Row row);

/// Tells who may use a field or method that has these flags.
Access accessOfMember(std::uint32_t flags);

/// The TypeDef table, by row and by name. A TypeDecl is made when it is first asked for; its `index` is its row.
class Declarations {
 public:
  Declarations(const Image& image, Module& module);

  const TypeDecl& at(Row row) { return declare(row, 0); }

  /// Finds a type by name, or gives null. `enclosing` is 0 for a top-level type.
  const TypeDecl* find(Row enclosing, TypeName name);
  std::vector<const TypeDecl*> findBySimpleName(std::string_view name);
  std::vector<const TypeDecl*> all();
  bool hasNamespace(std::string_view nameSpace);

  /// Lists the types that are declared directly in `outer`.
  std::vector<Row> nestedIn(Row outer);

 private:
  /// The first row is the pseudo-class `<Module>`.
  static constexpr Row kFirstType = 2;

  const TypeDecl& declare(Row row, int depth);
  Row enclosingOf(Row row) const { return enclosing_[row]; }
  TypeKind kindOf(Row row, const TypeDecl& decl) const;
  TypeName keyOf(Row row) const;
  Row& slotOf(Row enclosing, TypeName name);

  const Image& image_;
  Module& module_;
  std::deque<TypeDecl> storage_;
  /// These two are indexed by row.
  std::vector<const TypeDecl*> decls_;
  std::vector<Row> enclosing_;
  /// A hash table of rows with open addressing, in which 0 is a free slot. A standard map would allocate for each type,
  /// which takes longer than laying out the one type that was asked for.
  std::vector<Row> slots_;
  std::unordered_set<std::string_view> namespaces_;
  /// Holds the rows of each enclosing and nested type, sorted by the first.
  std::vector<std::pair<Row, Row>> nesting_;
};

}  // namespace clrlayout::metadata
