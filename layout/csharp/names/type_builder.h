#pragma once

#include <functional>
#include <span>
#include <vector>

#include "layout/csharp/syntax/type_syntax.h"
#include "layout/model/module.h"
#include "layout/model/type_table.h"

namespace clrlayout::csharp {

/// Turns written types into TypeRefs. What a name means is left to the subclass.
class TypeBuilder {
 public:
  TypeBuilder(const SourceText& source, Module* framework, TypeTable& types)
      : source_(source), framework_(framework), types_(types) {}
  TypeBuilder(const TypeBuilder&) = delete;
  TypeBuilder& operator=(const TypeBuilder&) = delete;
  virtual ~TypeBuilder() = default;

  const TypeRef* build(const TypeSyntax& syntax);
  void appendAll(std::span<const TypeSyntax> list, std::vector<const TypeRef*>& built);

 protected:
  /// Gives null if nothing has that name.
  virtual const TypeRef* bindName(const TypeSyntax& name) = 0;
  virtual bool isValueTypeParameter(const TypeRef& parameter) = 0;

 private:
  const TypeRef* named(const TypeSyntax& name);
  const TypeRef* nullable(const TypeRef* type);
  const TypeRef* functionPointer(const TypeSyntax& syntax);
  const TypeRef* tuple(std::span<const TypeSyntax> items);
  const TypeRef* systemType(std::string_view name, std::vector<const TypeRef*> arguments);

  const SourceText& source_;
  Module* framework_;
  TypeTable& types_;
};

}  // namespace clrlayout::csharp
