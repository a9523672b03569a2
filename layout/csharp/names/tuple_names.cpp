// The names of a tuple's elements are no part of its type. The compiler records them beside a field, in one flat list
// that follows the type from the outside in: a tuple gives one entry for each of its elements, and then the type
// arguments give theirs.
//
//     List<(int Id, (byte, byte Low) Code)>   gives   Id, Code, "", Low
//
// The bound type says where the tuples are, and the syntax says what their elements are called, so the two are walked
// together. Where the syntax is an alias, the walk goes on in the alias's own directive. Where the type has a part
// that is not written, such as the `Rest` of a long tuple, its entries are empty.

#include "layout/csharp/names/tuple_names.h"

#include <algorithm>
#include <deque>

#include "layout/model/type_name.h"

namespace clrlayout::csharp {
namespace {

/// The syntax of one type, if there is any, and where it stands.
struct WrittenType {
  const TypeSyntax* syntax = nullptr;
  Context context;

  bool is(TypeSyntax::Kind kind) const { return syntax != nullptr && syntax->kind == kind; }
  WrittenType element(std::size_t index) const { return {&syntax->elements[index], context}; }
};

class TupleNameCollector {
 public:
  /// Without a binder, no name is an alias.
  explicit TupleNameCollector(Binder* binder) : binder_(binder) {}

  std::vector<std::string> collect(const TypeRef& type, WrittenType written) {
    visit(type, written);
    if (steps_ > kMostSteps || std::ranges::all_of(names_, &std::string::empty)) return {};
    return std::move(names_);
  }

  WrittenType parse(Span span, const Context& context) {
    Lexer lexer(context.source(), span);
    return {&parsed_.emplace_back(parseType(lexer)), context};
  }

 private:
  /// Each alias of an alias can double a type. No compiler could emit the names of one that takes this many steps.
  static constexpr int kMostSteps = 100'000;

  void visit(const TypeRef& type, WrittenType written) {
    if (type.depth == 0 || ++steps_ > kMostSteps) return;
    written = withoutSugar(type, written);
    const std::size_t count = tupleItems(type).size();
    if (written.is(TypeSyntax::Kind::Tuple) && written.syntax->elements.size() == count) {
      for (const TypeSyntax& item : written.syntax->elements) names_.emplace_back(item.elementName);
      visitItems(type, written, 0);
      return;
    }
    names_.resize(names_.size() + count);
    const std::vector<WrittenType> inner = writtenPartsOf(type, written);
    for (std::size_t i = 0; i < inner.size(); ++i) {
      visit(type.parts.empty() ? *type.arguments[i] : *withoutRef(type.parts[i].type), inner[i]);
    }
  }

  /// After seven items a tuple continues in another, `Rest`, whose own entries are empty.
  void visitItems(const TypeRef& tuple, const WrittenType& written, std::size_t first) {
    constexpr std::size_t kBeforeRest = 7;
    for (std::size_t i = 0; i < std::min(tuple.arguments.size(), kBeforeRest); ++i) {
      visit(*tuple.arguments[i], written.element(first + i));
    }
    if (tuple.arguments.size() <= kBeforeRest) return;
    names_.resize(names_.size() + written.syntax->elements.size() - first - kBeforeRest);
    visitItems(*tuple.arguments.back(), written, first + kBeforeRest);
  }

  static const TypeRef* withoutRef(const TypeRef* type) {
    return type->kind == TypeRef::Kind::ByRef ? &type->element() : type;
  }

  /// Looks through aliases, and through a `?` that only annotates a reference type.
  WrittenType withoutSugar(const TypeRef& type, WrittenType written) {
    const bool isNullable = type.decl != nullptr && type.decl->isFrameworkType("System.Nullable`1");
    if (written.is(TypeSyntax::Kind::Nullable) && !isNullable) return withoutSugar(type, written.element(0));
    if (!written.is(TypeSyntax::Kind::Name) || written.syntax->segments.size() > 1) return written;
    const WrittenType target = aliasAtStartOf(written);
    return target.syntax != nullptr ? withoutSugar(type, target) : written;
  }

  WrittenType aliasAtStartOf(const WrittenType& name) {
    const NameSegment& first = name.syntax->segments.front();
    if (binder_ == nullptr || !first.arguments.empty() || !name.syntax->alias.empty()) return {};
    const auto alias = binder_->findAlias(first.name, name.context);
    return alias ? parse(alias->type, alias->context) : WrittenType{};
  }

  /// Gives the syntax of each of the type's arguments or, for a function pointer, of its parts.
  std::vector<WrittenType> writtenPartsOf(const TypeRef& type, const WrittenType& written) {
    std::vector<WrittenType> inner(type.arguments.size() + type.parts.size());
    if (written.is(TypeSyntax::Kind::Name) && type.parts.empty()) {
      // The arguments of enclosing types need not be written, so the written ones are matched from the end.
      const std::vector<WrittenType> arguments = typeArgumentsIn(written);
      for (std::size_t back = 1; back <= std::min(arguments.size(), inner.size()); ++back) {
        inner[inner.size() - back] = arguments[arguments.size() - back];
      }
    } else if (written.syntax != nullptr && written.syntax->elements.size() == inner.size()) {
      // A function pointer's result is written last and comes first. The other forms have one element.
      for (std::size_t i = 0; i < inner.size(); ++i) inner[(i + 1) % inner.size()] = written.element(i);
    }
    return inner;
  }

  std::vector<WrittenType> typeArgumentsIn(const WrittenType& name) {
    const WrittenType alias = aliasAtStartOf(name);
    std::vector<WrittenType> arguments;
    if (alias.is(TypeSyntax::Kind::Name)) arguments = typeArgumentsIn(alias);
    for (const NameSegment& segment : name.syntax->segments) {
      for (const TypeSyntax& argument : segment.arguments) arguments.push_back({&argument, name.context});
    }
    return arguments;
  }

  Binder* binder_;
  std::deque<TypeSyntax> parsed_;
  std::vector<std::string> names_;
  int steps_ = 0;
};

/// Tells whether a tuple may be in the type. It looks only a few levels down, since it merely saves work.
bool mayHoldTuple(const TypeRef& type) {
  constexpr int kDeepest = 4;
  if (type.depth == 0) return false;
  if (type.depth > kDeepest || (type.decl != nullptr && withoutArity(type.decl->name) == "ValueTuple")) return true;
  return std::ranges::any_of(type.arguments, [](const TypeRef* inner) { return mayHoldTuple(*inner); }) ||
         std::ranges::any_of(type.parts, [](const FunctionPointerPart& part) { return mayHoldTuple(*part.type); });
}

}  // namespace

std::vector<std::string> tupleElementNamesOf(Binder& binder, const TypeRef& type, Span written,
                                             const Context& context) {
  if (!mayHoldTuple(type)) return {};
  TupleNameCollector collector(&binder);
  return collector.collect(type, collector.parse(written, context));
}

std::vector<std::string> tupleElementNamesIn(std::string_view text, const TypeRef& type) {
  if (!mayHoldTuple(type)) return {};
  const SourceFile file{.text = std::string(text)};
  const SourceText source(file);
  Lexer lexer(source, {0, source.size()});
  const bool isByRef = parseRefKind(lexer) != RefKind::None;
  const TypeSyntax syntax = parseType(lexer, TypeDialect::Reflection);
  return TupleNameCollector(nullptr).collect(isByRef ? type.element() : type, {&syntax});
}

}  // namespace clrlayout::csharp
