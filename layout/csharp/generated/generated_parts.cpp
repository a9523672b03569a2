// Source generators add parts to partial types, and weavers change any type once it is compiled. So
//
//     public partial class Panel { int clicks; }        // Panel.razor.cs
//
// has 24 bytes as it stands, and 104 once the Razor compiler has added a base class and the fields of Panel.razor.
// After a build, that generated part is among the program's files, and the definition is then held to the assembly.
// Before one, Panel is unresolved, and lists `clicks` as the field that it has for certain.

#include "layout/csharp/generated/generated_parts.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <unordered_map>

#include "layout/csharp/generated/template_places.h"
#include "layout/csharp/syntax/failures.h"
#include "layout/csharp/syntax/locations.h"
#include "layout/model/type_name.h"

namespace clrlayout::csharp {
namespace {

constexpr std::string_view kRunBuild = "run `dotnet build`";
constexpr std::string_view kBuildAndNameProject = "run `dotnet build`, and name the project";

bool isOpenToOtherFiles(const TypeSymbol& symbol) {
  for (const TypeSymbol* type = &symbol; type != nullptr; type = type->enclosing) {
    if (!type->syntax().has(modifier::kPartial) || type->syntax().has(modifier::kFile)) return false;
  }
  return true;
}

bool isMarkedWith(Compilation& compilation, Span sections, const Context& context, AttributeKind kind) {
  return findAttribute(compilation.attributes.read(sections, context), kind) != nullptr;
}

/// Of the generators that come with the SDK, two add instance fields for an attribute. A JSON context gets one for each
/// type that it serializes. A logging method may use a parameter of the primary constructor, which is then captured.
/// Those for regular expressions, options, P/Invoke, COM and JavaScript add only methods, statics and types.
std::string_view generatorCalledBy(Compilation& compilation, const TypeSymbol& symbol) {
  const bool hasParameters =
      std::ranges::any_of(symbol.parts, [](const Part& part) { return !part.syntax->parameters.empty(); });
  for (const Part& part : symbol.parts) {
    const Context context{part.scope, &symbol};
    if (isMarkedWith(compilation, part.syntax->attributes, context, AttributeKind::JsonSerializable)) {
      return "the System.Text.Json generator";
    }
    const auto logs = [&](const Member& member) {
      return member.has(modifier::kPartial) && !member.has(modifier::kStatic) &&
             isMarkedWith(compilation, member.attributes, context, AttributeKind::LoggerMessage);
    };
    if (hasParameters && std::ranges::any_of(part.syntax->members, logs)) return "the LoggerMessage generator";
  }
  return {};
}

/// Finds a partial property or constructor that no part implements. Its implementation may bring a field.
std::string_view findUnimplementedProperty(Compilation& compilation, const TypeSymbol& symbol) {
  for (const Part& part : symbol.parts) {
    for (const Member& member : part.syntax->members) {
      if (member.kind != Member::Kind::Property || !member.has(modifier::kPartial) || member.hasWrittenAccessor ||
          member.has(modifier::kStatic | modifier::kExtern)) {
        continue;
      }
      const MemberSite* site = symbol.findMember(member.name);
      if (site != nullptr && site->otherMember == nullptr &&
          !isMarkedWith(compilation, member.attributes, {part.scope, &symbol}, AttributeKind::GeneratedRegex)) {
        return member.name;
      }
    }
  }
  return {};
}

/// Loose files do not say which generators run, but `[TypeDef(typeof(long))] partial struct Id {}` asks for one.
std::string_view findAttributeOfStub(Compilation& compilation, const TypeSymbol& symbol,
                                     const TypeDefinition& definition) {
  // The compiler gives an empty struct a Size of 1.
  if (symbol.decl.kind != TypeKind::Struct || !definition.fields.empty() || definition.size > 1) return {};
  for (const Part& part : symbol.parts) {
    const std::string_view name = compilation.attributes.firstForeign(part.syntax->attributes, {part.scope, &symbol});
    if (!name.empty()) return name;
  }
  return {};
}

bool isPartlyUnresolved(const TypeRef& type) {
  return type.kind == TypeRef::Kind::Unresolved ||
         std::ranges::any_of(type.arguments, [](const TypeRef* argument) { return isPartlyUnresolved(*argument); });
}

bool lacksName(const TypeDecl* decl) {
  const TypeDefinition& definition = decl->definition();
  const auto isMissing = [](const TypeRef* type) { return type != nullptr && isPartlyUnresolved(*type); };
  return isMissing(definition.base) || std::ranges::any_of(definition.fields, isMissing, &FieldDecl::type);
}

/// Where the two readers mean one type, that of the source is kept, since it has the user's own spelling.
const TypeRef* typeToKeep(const TypeRef* inSource, const TypeRef* built) {
  if (inSource == built || inSource == nullptr || built == nullptr || isPartlyUnresolved(*inSource)) return built;
  const bool isAddress = built->kind == TypeRef::Kind::FunctionPointer || built->kind == TypeRef::Kind::Pointer;
  const bool isSame = (isAddress && built->kind == inSource->kind) || qualifiedName(*inSource) == qualifiedName(*built);
  return isSame ? inSource : built;
}

/// Gives the assembly's fields, with the places of those that the source has.
std::vector<FieldDecl> builtFieldsWithPlaces(const std::vector<FieldDecl>& inSource, std::vector<FieldDecl> built) {
  std::unordered_map<std::string_view, const FieldDecl*> byName;
  for (std::size_t i = 0; i < built.size(); ++i) {
    FieldDecl& field = built[i];
    const FieldDecl* written = i < inSource.size() && inSource[i].name == field.name ? &inSource[i] : nullptr;
    if (written == nullptr) {
      for (std::size_t next = byName.size(); next < inSource.size() && byName.size() == next; ++next) {
        byName.emplace(inSource[next].name, &inSource[next]);
      }
      written = byName.contains(field.name) ? byName.at(field.name) : nullptr;
    }
    if (written == nullptr) continue;
    field.type = typeToKeep(written->type, field.type);
    field.location = written->location;
    // Metadata keeps only those arguments of MarshalAs that apply.
    if (field.marshalAs && written->marshalAs && field.marshalAs->type == written->marshalAs->type) {
      field.marshalAs = written->marshalAs;
    }
  }
  return built;
}

}  // namespace

GeneratedParts::GeneratedParts(Compilation& compilation)
    : compilation_(compilation), code_(compilation.options.generatedCode) {
  if (code_ == nullptr) return;
  for (TypeSymbol& symbol : compilation.declarations.types) moveToTemplate(symbol.decl.location);
}

void GeneratedParts::moveToTemplate(SourceLocation& location) const {
  const SourceFile* source = location.hasLine() ? code_->templateOf(*location.file) : nullptr;
  if (source != nullptr) location = placeInTemplate(location, *source);
}

void GeneratedParts::settle(const TypeSymbol& symbol, TypeDefinition& definition) {
  if (symbol.decl.kind != TypeKind::Struct && symbol.decl.kind != TypeKind::Class) return;
  if (code_ == nullptr || !takeFromBuild(symbol, definition)) declineIfOpen(symbol, definition);
  if (code_ == nullptr) return;
  for (FieldDecl& field : definition.fields) moveToTemplate(field.location);
}

bool GeneratedParts::takeFromBuild(const TypeSymbol& symbol, TypeDefinition& definition) {
  const TypeDefinition* built = code_->builtDefinitionOf(symbol.decl);
  if (built == nullptr || built->problem) return false;
  const auto isEdited = [&](const Part& part) { return code_->isBeingEdited(*part.source().file); };
  if (std::ranges::any_of(symbol.parts, isEdited)) {
    // The edited source stands if it accounts for every field. Otherwise a generator or weaver may have had a hand in
    // it.
    return std::ranges::all_of(built->fields, [&](const FieldDecl& field) {
      return std::ranges::count(definition.fields, field.name, &FieldDecl::name) > 0;
    });
  }
  const auto testsSymbols = [](const Part& part) { return !part.scope->tree->testedSymbols.empty(); };
  if (!code_->knowsSymbols() && std::ranges::any_of(symbol.parts, testsSymbols)) return false;

  TypeDefinition settled = *built;
  settled.base = typeToKeep(definition.base, built->base);
  settled.fields = builtFieldsWithPlaces(definition.fields, std::move(settled.fields));
  settled.staticFields = builtFieldsWithPlaces(definition.staticFields, std::move(settled.staticFields));
  // Metadata cannot tell a default that is written from one that is not.
  settled.statesLayout |= definition.statesLayout;
  settled.statesCharSet |= definition.statesCharSet;
  definition = std::move(settled);
  return true;
}

void GeneratedParts::declineIfOpen(const TypeSymbol& symbol, TypeDefinition& definition) {
  if (definition.problem || symbol.decl.isStatic) return;
  TypeOpenness openness{.isPartial = isOpenToOtherFiles(symbol)};
  std::optional<PossibleAddition> addition;
  try {
    if (openness.isPartial) {
      openness.hasGeneratedPart =
          std::ranges::any_of(symbol.parts, [&](const Part& part) { return isGenerated(part.source().file); });
      openness.calledGenerator = generatorCalledBy(compilation_, symbol);
    }
    if (code_ != nullptr) {
      addition = code_->possibleAdditionTo(symbol.decl, openness);
    } else if (!openness.calledGenerator.empty()) {
      addition = {std::string(openness.calledGenerator)};
    }
    if (!addition && openness.isPartial) {
      if (const std::string_view name = findUnimplementedProperty(compilation_, symbol); !name.empty()) {
        addition = {fmt::format("the generator that implements the partial property '{}'", name)};
      } else if (code_ == nullptr && !findAttributeOfStub(compilation_, symbol, definition).empty()) {
        addition = {fmt::format("a source generator for [{}]", findAttributeOfStub(compilation_, symbol, definition))};
      }
    }
  } catch (const ReadFailure& failure) {
    definition.fields.clear();
    definition.problem = problemOf(failure);
  }
  if (addition) decline(symbol, definition, *addition);
}

void GeneratedParts::decline(const TypeSymbol& symbol, TypeDefinition& definition, const PossibleAddition& addition) {
  // A generated member of a parameter's name would take the place of the field that the parameter causes.
  std::erase_if(definition.fields, [&](const FieldDecl& field) {
    return std::ranges::any_of(symbol.parts, [&](const Part& part) {
      return part.source().file == field.location.file &&
             part.syntax->parameters.contains({field.location.offset, field.location.offset});
    });
  });
  definition.problem = {.message = addition.isWeaver
                                       ? fmt::format("{} may change its fields once it is compiled", addition.writer)
                                       : fmt::format("it is partial, and {} may add fields to it", addition.writer),
                        .location = symbol.decl.location,
                        .fix = std::string(code_ != nullptr ? kRunBuild : kBuildAndNameProject),
                        .remedy = Remedy::Build,
                        .listsCertainFields = !addition.isWeaver};
  declined_.insert(&symbol.decl);
}

void GeneratedParts::warn(std::span<const TypeDecl* const> types, std::vector<Diagnostic>& diagnostics) const {
  if (code_ == nullptr) return;
  std::vector<const TypeDecl*> waiting;
  std::ranges::copy_if(types, std::back_inserter(waiting),
                       [&](const TypeDecl* decl) { return declined_.contains(decl); });
  const bool isDeclined = !waiting.empty();
  if (!isDeclined) std::ranges::copy_if(types, std::back_inserter(waiting), lacksName);
  if (waiting.empty() || (!isDeclined && !code_->mayDeclareTypes())) return;
  const TypeDecl& first = **std::ranges::min_element(waiting, {}, &TypeDecl::index);
  const std::string subject =
      fmt::format("'{}'{}", first.fullName, waiting.size() > 1 ? fmt::format(" and {} more", waiting.size() - 1) : "");
  diagnostics.push_back({.code = Code::GeneratedFields,
                         .severity = Severity::Warning,
                         .message = fmt::format("{} {}, and {}",
                                                isDeclined ? "only a build can tell the fields of"
                                                           : "a build may generate the types that are missing for",
                                                subject, code_->whyBuildIsNeeded()),
                         .location = first.location,
                         .fix = {.description = std::string(kRunBuild), .remedy = Remedy::Build}});
}

}  // namespace clrlayout::csharp
