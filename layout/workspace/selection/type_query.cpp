#include "layout/workspace/selection/type_query.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "layout/csharp/csharp.h"
#include "layout/engine/field_types.h"
#include "layout/model/type_name.h"
#include "layout/model/type_pattern.h"
#include "layout/support/lists.h"
#include "layout/support/text.h"

namespace clrlayout {
namespace {

/// Looks a name up as the end of a full name: in the program, then in its references, then in the framework.
class NameSearch {
 public:
  NameSearch(std::span<Module* const> own, Module& framework, TypeTable& types) : types_(types) {
    levels_[0].assign(own.begin(), own.end());
    if (!own.empty()) {
      std::ranges::copy_if(own.front()->references(), std::back_inserter(levels_[1]),
                           [&](Module* module) { return module != &framework && !contains(own, module); });
    }
    levels_[2] = {&framework};
  }

  TypeQuery::Origin origin = TypeQuery::Origin::Framework;
  TypeQuery::Absence absence;
  std::vector<const TypeDecl*> abbreviated;

  const TypeDecl* find(std::span<const csharp::NamePart> parts, bool isGlobal) {
    std::string wanted;
    for (const csharp::NamePart& part : parts) wanted += (wanted.empty() ? "" : ".") + withArity(part.name, part.arity);
    for (std::size_t level = 0; level < levels_.size(); ++level) {
      const std::vector<const TypeDecl*> found = findIn(levels_[level], parts.back().name, wanted, isGlobal);
      if (found.empty()) continue;
      if (found.size() > 1) failAsAmbiguous(parts.back().name, spell(found));
      origin = std::min(origin, static_cast<TypeQuery::Origin>(level));
      if (!TypePattern(wanted).isWholeNameOf(found.front()->fullName)) abbreviated.push_back(found.front());
      return found.front();
    }
    if (absence.name.empty()) absence = explainAbsence(parts);
    return nullptr;
  }

 private:
  static std::vector<const TypeDecl*> findIn(std::span<Module* const> modules, std::string_view simpleName,
                                             const std::string& wanted, bool isGlobal) {
    const TypePattern pattern(wanted);
    std::vector<const TypeDecl*> found;
    for (Module* module : modules) {
      for (const TypeDecl* decl : module->findBySimpleName(simpleName)) {
        if (pattern.isWholeNameOf(decl->fullName)) return {decl};
        if (!isGlobal && pattern.matches(decl->fullName)) found.push_back(decl);
      }
    }
    // `Guid` means System.Guid, and not a type of that name that is nested in something else.
    const TypePattern inSystem("System." + wanted);
    const auto isInSystem = [&](const TypeDecl* decl) { return inSystem.isWholeNameOf(decl->fullName); };
    if (std::ranges::any_of(found, isInSystem)) std::erase_if(found, std::not_fn(isInSystem));
    return found;
  }

  std::vector<std::string> spell(std::span<const TypeDecl* const> decls) {
    std::vector<std::string> names;
    names.reserve(decls.size());
    for (const TypeDecl* decl : decls) names.push_back(qualifiedName(*types_.declared(*decl)));
    return names;
  }

  TypeQuery::Absence explainAbsence(std::span<const csharp::NamePart> parts) {
    std::string written;
    for (const csharp::NamePart& part : parts) written.append(written.empty() ? "" : ".").append(part.name);
    for (const std::vector<Module*>& level : levels_) {
      for (Module* module : level) {
        const std::vector<const TypeDecl*> sameNamed = module->findBySimpleName(parts.back().name);
        if (sameNamed.empty()) continue;
        return {written, fmt::format("; did you mean '{}'{}?", spell(sameNamed).front(),
                                     sameNamed.front()->isGeneric() ? ", with its type arguments" : "")};
      }
    }
    std::vector<std::string_view> ownNames;
    for (Module* module : levels_[0]) {
      for (const TypeDecl* decl : module->types()) ownNames.push_back(withoutArity(decl->name));
    }
    return {written, suggestion(parts.back().name, ownNames)};
  }

  TypeTable& types_;
  std::array<std::vector<Module*>, 3> levels_;
};

const TypeRef* findUnresolvedPart(const TypeRef& type) {
  if (type.kind == TypeRef::Kind::Unresolved) return &type;
  for (const TypeRef* argument : type.arguments) {
    if (const TypeRef* part = findUnresolvedPart(*argument)) return part;
  }
  return nullptr;
}

/// Finds type arguments that no compiler would let through, such as `List<int*>`. A generic type's own `where`
/// constraints are not read.
bool hasImpossibleArgument(const TypeRef& type) {
  const bool isNullable = engine::isFramework(type, "System.Nullable`1");
  return std::ranges::any_of(type.arguments, [&](const TypeRef* argument) {
    const bool isAddress = argument->kind == TypeRef::Kind::Pointer || argument->kind == TypeRef::Kind::FunctionPointer;
    return (isAddress && type.kind == TypeRef::Kind::Named) ||
           (argument->is(Primitive::Void) && type.kind != TypeRef::Kind::Pointer) ||
           (isNullable && (engine::categoryOf(*argument) == FieldCategory::Reference || argument->decl == type.decl)) ||
           hasImpossibleArgument(*argument);
  });
}

}  // namespace

TypeQuery::TypeQuery(std::string text) : text_(std::move(text)), typeText_(trim(text_)) {
  // A star makes a glob unless it is a pointer's, as in `int*` or `List<Node*[]>`.
  const std::size_t star = typeText_.find('*');
  isGlob_ = star != std::string::npos && typeText_.find_first_of("<([") == std::string::npos &&
            !findPrimitiveByKeyword(std::string_view(typeText_).substr(0, star));
  if (!isGlob_ && typeText_.find('`') != std::string::npos && typeText_.find('[') != std::string::npos) {
    throw InputError(fmt::format("{}: write type arguments as C# does, as in 'List<int>'", text_));
  }
  if (!isGlob_) takeLengths();
}

void TypeQuery::takeLengths() {
  const bool isString = matchesGlob("string(*)", toLower(typeText_)) || matchesGlob("System.String(*)", typeText_);
  // The outermost rank is the first pair of brackets after any type arguments.
  const std::size_t open = isString ? typeText_.find('(') : typeText_.find('[', typeText_.find_last_of(">)") + 1);
  const std::size_t close = typeText_.find(isString ? ')' : ']', open);
  if (close == std::string::npos) return;
  const std::string inside = typeText_.substr(open + 1, close - open - 1);
  for (const std::string_view piece : split(inside, ",")) {
    const std::optional<std::int64_t> length = parseCount(piece);
    if (!length || *length > INT32_MAX) {
      throw InputError(fmt::format("{}: a length is a whole number from 0 to {}", text_, withThousands(INT32_MAX)));
    }
    lengths_.push_back(*length);
  }
  const auto commas = static_cast<std::size_t>(std::ranges::count(inside, ','));
  if (!lengths_.empty() && lengths_.size() != (isString ? 1 : commas + 1)) {
    throw InputError(fmt::format("{}: give one length for each dimension", text_));
  }
  typeText_ = isString ? "string" : typeText_.replace(open + 1, inside.size(), commas, ',');
}

TypeQuery::Answer TypeQuery::resolve(std::span<Module* const> own, Module& framework, TypeTable& types) const {
  NameSearch search(own, framework, types);
  const auto find = [&](std::span<const csharp::NamePart> name, bool isGlobal) { return search.find(name, isGlobal); };
  const TypeRef* type = csharp::parseTypeName(typeText_, {}, find, framework, types);
  if (const TypeRef* missing = findUnresolvedPart(*type)) {
    return {.absence = search.absence.name.empty() ? Absence{missing->name} : search.absence};
  }
  if (type->is(Primitive::Void) || type->kind == TypeRef::Kind::ByRef) {
    throw InputError(fmt::format("'{}' has no layout of its own", text_));
  }
  if (hasImpossibleArgument(*type)) throw InputError(fmt::format("'{}' has a type argument that cannot be one", text_));
  // `int` is shown as the struct System.Int32, which has a field.
  if (type->kind == TypeRef::Kind::Primitive && !type->is(Primitive::String)) {
    if (const TypeDecl* decl = framework.findType("System", systemNameOf(type->primitive)))
      type = types.declared(*decl);
  }
  return {.type = type, .origin = search.origin, .abbreviated = std::move(search.abbreviated)};
}

std::string TypeQuery::titleOf(const TypeRef& type) const {
  if (lengths_.empty()) return displayName(type);
  if (type.is(Primitive::String)) return fmt::format("string({})", lengths_.front());
  std::string title = qualifiedName(type);
  const std::size_t open = title.find('[', title.find_last_of(">)") + 1);
  return title.replace(open + 1, title.find(']', open) - open - 1, fmt::to_string(fmt::join(lengths_, ",")));
}

void failAsAmbiguous(std::string_view name, std::span<const std::string> candidates) {
  throw InputError(fmt::format("'{}' is ambiguous; it could be:\n{}", name, fmt::join(candidates, "\n")));
}

}  // namespace clrlayout
