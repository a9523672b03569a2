#include "layout/csharp/syntax/type_syntax.h"

#include "layout/csharp/syntax/failures.h"
#include "layout/support/limits.h"

namespace clrlayout::csharp {
namespace {

/// Parses a type by recursive descent. The first reading of a file only passes over types, so every function takes a
/// null result for that, and then allocates nothing.
class TypeParser {
 public:
  TypeParser(Lexer& lexer, TypeDialect dialect) : lexer_(lexer), dialect_(dialect) {}

  bool type(TypeSyntax* result, int depth) {
    if (isTooDeep(depth)) return false;
    const std::uint32_t begin = lexer_.token.span.begin;
    if (!withoutSuffixes(result, depth)) return false;
    if (result != nullptr) result->span = lexer_.since(begin);
    return suffixes(result, depth);
  }

  bool typeArguments(std::vector<TypeSyntax>* arguments, int depth) {
    do {
      lexer_.advance();
      if (!type(next(arguments), depth + 1)) return false;
    } while (lexer_.token.is(','));
    return lexer_.accept('>');
  }

  void require(TypeSyntax* result) {
    if (type(result, 0)) return;
    if (wasTooDeep_) {
      throw overLimit("a type is nested", limits::kSyntaxDepth, lexer_.source().locate(lexer_.token.span.begin));
    }
    lexer_.failExpecting("a type");
  }

 private:
  template <typename Item>
  static Item* next(std::vector<Item>* list) {
    return list != nullptr ? &list->emplace_back() : nullptr;
  }

  static void wrap(TypeSyntax* inner, TypeSyntax::Kind kind, int rank = 0) {
    if (inner == nullptr) return;
    TypeSyntax outer{.kind = kind, .rank = rank, .span = inner->span};
    outer.elements.push_back(std::move(*inner));
    *inner = std::move(outer);
  }

  bool isTooDeep(int depth) {
    wasTooDeep_ = depth > limits::kSyntaxDepth;
    return wasTooDeep_;
  }

  bool withoutSuffixes(TypeSyntax* result, int depth) {
    using enum TypeSyntax::Kind;
    if (lexer_.token.isIdentifier()) return name(result, depth);
    if (lexer_.token.isTypeKeyword()) {
      if (result != nullptr) *result = {.kind = Keyword, .keyword = lexer_.token.text};
      lexer_.advance();
      return true;
    }
    if (result != nullptr) result->kind = lexer_.token.is('(') ? Tuple : FunctionPointer;
    if (lexer_.token.is('(')) return tuple(result != nullptr ? &result->elements : nullptr, depth);
    return lexer_.accept("delegate") && lexer_.accept('*') && functionPointer(result, depth);
  }

  bool name(TypeSyntax* result, int depth) {
    std::string_view text = lexer_.take().text;
    if (lexer_.accept("::")) {
      if (!lexer_.token.isIdentifier()) return false;
      if (result != nullptr) result->alias = text;
      text = lexer_.take().text;
    }
    for (int count = 1; !isTooDeep(count); ++count) {
      NameSegment* segment = next(result != nullptr ? &result->segments : nullptr);
      if (segment != nullptr) segment->name = text;
      if (lexer_.token.is('<') && !typeArguments(segment != nullptr ? &segment->arguments : nullptr, depth)) break;
      if (!lexer_.accept('.') && (dialect_ == TypeDialect::Source || !lexer_.accept('+'))) return true;
      if (!lexer_.token.isIdentifier()) break;
      text = lexer_.take().text;
    }
    return false;
  }

  bool tuple(std::vector<TypeSyntax>* items, int depth) {
    // Each seven items nest one deeper, in `Rest`.
    constexpr int kItemsPerLevel = 7;
    int count = 0;
    do {
      lexer_.advance();
      if (!type(next(items), depth + 1 + (count++ / kItemsPerLevel))) return false;
      if (!lexer_.token.isIdentifier()) continue;
      if (items != nullptr) items->back().elementName = lexer_.token.text;
      lexer_.advance();
    } while (lexer_.token.is(','));
    return count > 1 && lexer_.accept(')');
  }

  /// Reads what follows `delegate*`, such as `unmanaged[Cdecl]<ref int, void>`.
  bool functionPointer(TypeSyntax* result, int depth) {
    CallingConvention convention;
    if (!lexer_.token.is("unmanaged")) convention.kind = CallingConvention::Kind::Managed;
    if (lexer_.token.isIdentifier()) lexer_.advance();
    if (lexer_.accept('[')) {
      while (lexer_.token.isIdentifier() || lexer_.token.is(',')) convention.addModifier(lexer_.take().text);
      if (!lexer_.accept(']')) return false;
    }
    if (!lexer_.token.is('<')) return false;
    if (result != nullptr) {
      constexpr std::size_t kUsualParts = 6;
      result->convention = convention;
      result->elements.reserve(kUsualParts);
    }
    do {
      lexer_.advance();
      const RefKind refKind = parseRefKind(lexer_);
      TypeSyntax* part = next(result != nullptr ? &result->elements : nullptr);
      if (!type(part, depth + 1)) return false;
      if (part != nullptr) part->refKind = refKind;
    } while (lexer_.token.is(','));
    return lexer_.accept('>');
  }

  bool suffixes(TypeSyntax* result, int depth) {
    for (; !isTooDeep(depth); ++depth) {
      if (lexer_.accept('*')) {
        wrap(result, TypeSyntax::Kind::Pointer);
      } else if (lexer_.accept('?')) {
        wrap(result, TypeSyntax::Kind::Nullable);
      } else if (!isAtRank()) {
        return true;
      } else if (!ranks(result, depth)) {
        break;
      }
    }
    return false;
  }

  bool isAtRank() const { return lexer_.token.is('[') && lexer_.peek().isAnyOf({"]", ","}); }

  /// Reads ranks such as `[][,]`. The first is the outermost array, so the later ones are applied to the type first.
  bool ranks(TypeSyntax* result, int& depth) {
    int rank = 1;
    for (lexer_.advance(); lexer_.accept(',');) ++rank;
    if (!lexer_.accept(']')) return false;
    ++depth;
    if (isAtRank() && (isTooDeep(depth) || !ranks(result, depth))) return false;
    wrap(result, TypeSyntax::Kind::Array, rank);
    return true;
  }

  Lexer& lexer_;
  TypeDialect dialect_;
  bool wasTooDeep_ = false;
};

}  // namespace

RefKind parseRefKind(Lexer& lexer) {
  RefKind kind = RefKind::None;
  for (; lexer.token.isAnyOf({"ref", "in", "out", "readonly"}); lexer.advance()) {
    kind = lexer.token.is("out") ? RefKind::Out : RefKind::In;
    if (lexer.token.is("ref")) kind = RefKind::Ref;
  }
  return kind;
}

bool tryParseType(Lexer& lexer, TypeSyntax* type, TypeDialect dialect) {
  return TypeParser(lexer, dialect).type(type, 0);
}

bool tryParseTypeArguments(Lexer& lexer, std::vector<TypeSyntax>* arguments) {
  if (!lexer.token.is('<')) return false;
  Lexer ahead = lexer;
  if (!TypeParser(ahead, TypeDialect::Source).typeArguments(arguments, 0)) return false;
  lexer = ahead;
  return true;
}

Span skipType(Lexer& lexer) {
  const std::uint32_t begin = lexer.token.span.begin;
  TypeParser(lexer, TypeDialect::Source).require(nullptr);
  return lexer.since(begin);
}

TypeSyntax parseType(Lexer& lexer, TypeDialect dialect) {
  TypeSyntax type;
  TypeParser(lexer, dialect).require(&type);
  return type;
}

}  // namespace clrlayout::csharp
