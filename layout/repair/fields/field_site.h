#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>

#include "layout/csharp/edit/field_extents.h"
#include "layout/repair/source/attribute_edits.h"

namespace clrlayout::repair {

/// The text that declares one field: a declarator, an auto-property, or a parameter of a primary constructor. It knows
/// how to take the field out of `int a, b, c;` and how to put another before it. Whatever cannot be done throws
/// Declined.
class FieldSite {
 public:
  FieldSite(Workbench& bench, Change& change, const FieldLayout& laidOut);

  const FieldLayout& field;
  /// The name as the user wrote it, without any `@`.
  std::string_view name;
  Editor editor;
  /// This is null for a parameter.
  const csharp::Member* member = nullptr;
  csharp::Span attributes;
  csharp::Span type;
  csharp::Span nameSpan;

  bool isParameter() const { return member == nullptr; }
  bool isPlainField() const { return member != nullptr && member->kind == csharp::Member::Kind::Field; }
  bool isFixedBuffer() const { return isPlainField() && member->has(csharp::modifier::kFixed); }

  /// Finds an attribute of the field, or adds it with these arguments, or gives it these.
  std::optional<csharp::AttributeSyntax> findOwnAttribute(std::string_view attribute) const;
  void setOwnAttribute(std::string_view attribute, std::string_view arguments);

  /// The declarators that share the field's attributes, modifiers and type, this one among them.
  std::span<const csharp::Member> declarators() const;

  /// Calls `edit`, which changes those shared words, and confines its effect to a run of the declarators. The others
  /// get declarations of their own.
  void editHeadFor(std::span<const csharp::Member> run, const std::function<void()>& edit);

  /// Ends the declaration before `declarator`, and begins a new one with `head`. `between` is put between the two.
  void splitBefore(const csharp::Member& declarator, std::string_view head, std::string_view between = {});
  std::string_view head() const;

  /// Removes the field with its comments, and gives its text as a declaration of its own.
  std::string take();
  /// Removes the fields from this one to `last`, which are declarators of one declaration.
  void removeThrough(const FieldSite& last);
  /// The declaration is a parameter if this field is one.
  void putBefore(std::string_view declaration);
  /// Puts a declaration after this field, which is the last.
  void putAfter(std::string_view declaration);
  /// Returns false if the two cannot simply change places.
  bool swapWith(FieldSite& other);

  /// Declines unless the field may move to `other` without leaving its part of the type or its branch of `#if`.
  void requireMovableTo(const FieldSite& other) const;

 private:
  const csharp::FieldExtent& extent() const;
  csharp::Span declaratorSpan() const;
  std::vector<csharp::Span> parameterSpans() const;
  std::string followedBySeparator(std::string_view declaration, std::uint32_t place) const;

  mutable std::optional<csharp::FieldExtent> extent_;
};

}  // namespace clrlayout::repair
