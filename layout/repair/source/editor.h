#pragma once

#include <string>
#include <string_view>

#include "layout/csharp/bind/declaration_syntax.h"
#include "layout/repair/change.h"
#include "layout/repair/source/workbench.h"

namespace clrlayout::repair {

/// Adds edits inside one declaration of a type to a change, and spells names as the code there does.
///
///     Editor editor(bench, change, owner, field.location);
///     editor.replace(member.type, editor.spell("CULong"));    // This also adds the using directive.
///
/// Whatever cannot be done throws Declined.
class Editor {
 public:
  /// Chooses the part of `owner` that holds `place`. Declines if the type does not come from C# source.
  Editor(Workbench& bench, Change& change, const TypeDecl& owner, SourceLocation place);

  Workbench& bench() const { return bench_; }
  Change& change() const { return change_; }
  const TypeDecl& owner() const { return owner_; }
  const csharp::Part& part() const { return *part_; }
  const csharp::SourceText& source() const { return part_->source(); }
  std::string_view text() const { return source().file->text; }
  const Dialect& dialect() const { return bench_.dialects.of(*source().file); }
  const FileStyle& style() const { return bench_.style(*part_->scope->tree); }

  /// These decline where a directive such as `#if` stands inside the span.
  void replace(csharp::Span span, std::string newText);
  void insert(std::uint32_t offset, std::string newText) { replace({offset, offset}, std::move(newText)); }
  /// Also takes away the line or the blanks that would be left over.
  void remove(csharp::Span span) { replace(withItsSpace(text(), span), ""); }

  /// Gives what stands between the code at `offset` and new code before it: a line break with the indentation if that
  /// code begins its line, and otherwise a space.
  std::string separatorAt(std::uint32_t offset) const;

  /// Spells a keyword such as `int` or `nint`, or one of the framework's interop types, attributes or enums by its
  /// simple name, such as `CLong`, `MarshalAs` or `UnmanagedType`. Any `*` or `[]` after it is kept, and so is a name
  /// of any other kind. Declines what the dialect lacks.
  std::string spell(std::string_view type);
  /// Spells a type so that it is found from here, with as few qualifiers as will do.
  std::string spell(const TypeRef& type);

  /// Makes `member` an unsafe context unless it is one. The modifier goes on the type where `member` is null, and for
  /// a field or delegate.
  void needUnsafe(const csharp::Member* member);

 private:
  std::string spellFrameworkType(std::string_view nameSpace, std::string_view name, std::string_view suffix);
  std::string spellNamed(const TypeRef& type);
  bool isInUnsafeContext(const csharp::Member* member) const;

  Workbench& bench_;
  Change& change_;
  const TypeDecl& owner_;
  const csharp::Part* part_ = nullptr;
};

}  // namespace clrlayout::repair
