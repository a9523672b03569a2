#include "layout/optimize/guards/source_guards.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "layout/optimize/guards/related_sources.h"
#include "layout/support/parallel.h"

namespace clrlayout::optimize {
namespace {

/// Gives the name that the source has for a type. A file-local one is `<File>F0__Name` in metadata.
std::string_view sourceNameOfType(const TypeDecl& decl) {
  const std::string_view name = withoutArity(decl.name);
  return name.starts_with('<') ? name.substr(name.find("__", name.find('>')) + 2) : name;
}

/// Spells the aliases and static imports of projects as C#, so that they are read like any others.
SourceFile asSourceFile(std::span<const csharp::ProjectUsing> usings) {
  SourceFile file{.path = "<Using> items"};
  for (const csharp::ProjectUsing& each : usings) {
    if (each.name.find_first_of("$@;") != std::string::npos) continue;
    if (each.isStatic) file.text += fmt::format("using static {};\n", each.name);
    if (!each.alias.empty()) file.text += fmt::format("using {} = {};\n", each.alias, each.name);
  }
  return file;
}

Origin originAt(const Declaration& declaration, const PlacedName& name) {
  return {name.text, {declaration.location.file, name.offset}};
}

}  // namespace

SourceGuards::SourceGuards(const Snapshot& snapshot, const Request& request) {
  using enum Obstacle::Reason;
  noteSyntaxErrors(snapshot);
  readFiles(snapshot, request);
  for (const Declaration* each : all_) {
    if (each->kind == Declaration::Kind::Alias || each->isInterface) redefinedNames_.insert(each->names.front());
  }
  MemberUses uses(all_);
  // A type keeps the first reason that is found, so those that tell a person most come first.
  visitTypesNear(Hazard::NativeCode, all_, uses, recorder(NearNativeCode));
  guardOwnAttributes();
  visitTypesNear(Hazard::RawBytes, all_, uses, recorder(NearRawBytes));
  visitTypesNear(Hazard::Serializer, all_, uses, recorder(NearSerializer));
  guardUsesByAttributes();
  guardBaseTypes();
  guardReflectedTypes();
  visitTypesInUnparsedText(all_, uses, recorder(NamedInUnparsedText));
  guardMemberOrder();
}

std::optional<Obstacle> SourceGuards::obstacleTo(const TypeDecl& decl) const {
  const TypeDecl* outermost = &decl;
  while (outermost->enclosing != nullptr) outermost = outermost->enclosing;
  const auto found = findings_.find({sourceNameOfType(*outermost), sourceNameOfType(decl)});
  if (found == findings_.end()) return missingEvidence_;
  const auto& [reason, origin, holder] = found->second;
  Obstacle obstacle{reason, std::string(origin.what), toString(origin.location)};
  if (holder != nullptr) obstacle.holder = holder->names.front();
  return obstacle.concernsLayout() || !missingEvidence_ ? obstacle : missingEvidence_;
}

/// Only the snapshot knows the symbols of the real build, under which a file with `#if` may have errors of its own.
void SourceGuards::noteSyntaxErrors(const Snapshot& snapshot) {
  std::set<const Module*> seen;
  for (const ProgramView& view : snapshot.programs()) {
    for (Module* module : view.modules) {
      if (!seen.insert(module).second) continue;
      for (const Diagnostic& diagnostic : module->diagnosticsFor({})) {
        if (diagnostic.code != Code::SyntaxError) continue;
        missingEvidence_ = {.reason = Obstacle::Reason::SyntaxError, .where = toString(diagnostic.location)};
        return;
      }
    }
  }
}

void SourceGuards::readFiles(const Snapshot& snapshot, const Request& request) {
  const RelatedSources related = findRelatedSources(snapshot, request);
  std::vector<std::shared_ptr<Document>> documents{std::make_shared<Document>(asSourceFile(related.usings))};
  for (const std::string& path : related.paths) documents.push_back(snapshot.store().document(path));
  files_.resize(documents.size());
  std::vector<std::string> failures(documents.size());
  parallelFor(documents.size(), request.jobs, [&](std::size_t i) {
    try {
      files_[i] = std::make_unique<FileDeclarations>(documents[i]);
    } catch (const InputError& error) {
      failures[i] = error.what();
    }
  });

  const auto noteMissing = [&](Obstacle obstacle) {
    if (!missingEvidence_) missingEvidence_ = std::move(obstacle);
  };
  if (related.failure) noteMissing({Obstacle::Reason::UnreadableFile, *related.failure});
  for (std::size_t i = 0; i < files_.size(); ++i) {
    if (!files_[i]) {
      noteMissing({Obstacle::Reason::UnreadableFile, failures[i]});
      continue;
    }
    if (files_[i]->syntaxError)
      noteMissing({.reason = Obstacle::Reason::SyntaxError, .where = toString(*files_[i]->syntaxError)});
    for (const Declaration& declaration : files_[i]->all) all_.push_back(&declaration);
  }
}

TypeVisitor SourceGuards::recorder(Obstacle::Reason reason) {
  return [this, reason](const Declaration& type, const Origin& origin, const Declaration* holder) {
    findings_.try_emplace({type.outermostType, type.names.front()}, Finding{reason, origin, holder});
  };
}

const PlacedName* SourceGuards::firstUnknown(std::span<const PlacedName> names,
                                             bool (*isHarmless)(std::string_view)) const {
  const auto found = std::ranges::find_if(
      names, [&](const PlacedName& name) { return !isHarmless(name.text) || redefinedNames_.contains(name.text); });
  return found != names.end() ? &*found : nullptr;
}

/// A generator or a library that finds an attribute can do anything with the type that has it.
void SourceGuards::guardOwnAttributes() {
  const TypeVisitor record = recorder(Obstacle::Reason::Attribute);
  for (const Declaration* each : all_) {
    const PlacedName* attribute = firstUnknown(each->attributes, isHarmlessAttribute);
    if (attribute == nullptr) continue;
    record(each->kind == Declaration::Kind::Type ? *each : *each->parent, originAt(*each, *attribute), nullptr);
  }
}

/// It can also get at what that type holds, as with `[MemoryPackable] class Save { List<Cell> cells; }`, and at the
/// types in the head of a member, as with `[ServerRpc] void Send(Cell cell)`.
void SourceGuards::guardUsesByAttributes() {
  std::vector<StartingType> holders;
  std::vector<StartingType> used;
  for (const Declaration* each : all_) {
    const PlacedName* attribute = firstUnknown(each->attributes, isHarmlessAttribute);
    if (attribute == nullptr) continue;
    const Origin origin = originAt(*each, *attribute);
    if (each->kind == Declaration::Kind::Type) {
      holders.push_back({each, {}, origin});
      continue;
    }
    if (each->parent->isPartOfHolder) holders.push_back({each->parent, {}, origin});
    for (const std::string_view name : each->headMentions) used.push_back({each, name, origin});
  }
  visitTypesAndParts(holders, all_, recorder(Obstacle::Reason::Attribute));
  visitTypesAndParts(used, all_, recorder(Obstacle::Reason::UsedByAttributedMember));
}

/// Through an interface or a base class, a value reaches code that never names its type. Only a struct is then
/// likely to be copied whole, with the structs in it.
void SourceGuards::guardBaseTypes() {
  const TypeVisitor record = recorder(Obstacle::Reason::BaseType);
  std::vector<StartingType> structs;
  for (const Declaration* each : all_) {
    const PlacedName* base = firstUnknown(each->baseTypes, isHarmlessBaseType);
    if (base == nullptr) continue;
    record(*each, originAt(*each, *base), nullptr);
    if (each->isPartOfHolder) structs.push_back({each, {}, originAt(*each, *base)});
  }
  visitTypesAndParts(structs, all_, record);
}

void SourceGuards::guardReflectedTypes() {
  std::vector<StartingType> starts;
  for (const Declaration* each : all_) {
    for (const PlacedName& name : each->reflectedTypes) {
      starts.push_back({each, name.text, {"typeof", {each->location.file, name.offset}}});
    }
  }
  visitTypesAndParts(starts, all_, recorder(Obstacle::Reason::NearSerializer));
}

/// Moving a field also moves its declaration, which shows in a record's ToString and in any list of properties.
void SourceGuards::guardMemberOrder() {
  struct Properties {
    std::set<std::string_view> names;
    const Declaration* movable = nullptr;
  };
  const TypeVisitor recordRecord = recorder(Obstacle::Reason::Record);
  std::map<TypeKey, Properties> publicProperties;
  for (const Declaration* each : all_) {
    if (each->isRecord) recordRecord(*each, {}, nullptr);
    if (!each->isInstanceProperty || !each->isPublic) continue;
    Properties& properties = publicProperties[{each->outermostType, each->parent->names.front()}];
    properties.names.insert(each->names.front());
    if (each->holdsData) properties.movable = each;
  }
  const TypeVisitor recordProperties = recorder(Obstacle::Reason::PublicProperties);
  for (const auto& [type, properties] : publicProperties) {
    if (properties.movable != nullptr && properties.names.size() > 1)
      recordProperties(*properties.movable->parent, {}, nullptr);
  }
}

}  // namespace clrlayout::optimize
