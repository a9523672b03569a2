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

/// Only the snapshot knows the symbols of the real build, under which a file with `#if` may have errors of its own.
std::optional<Obstacle> findSyntaxError(const Snapshot& snapshot) {
  std::set<const Module*> seen;
  for (const ProgramView& view : snapshot.programs()) {
    for (Module* module : view.modules) {
      if (!seen.insert(module).second) continue;
      for (const Diagnostic& diagnostic : module->diagnosticsFor({})) {
        if (diagnostic.code != Code::SyntaxError) continue;
        return Obstacle{.reason = Obstacle::Reason::SyntaxError, .where = toString(diagnostic.location)};
      }
    }
  }
  return std::nullopt;
}

}  // namespace

SourceGuards::SourceGuards(const Snapshot& snapshot, const Request& request)
    : missingEvidence_(findSyntaxError(snapshot)), jobs_(request.jobs), table_(readFiles(snapshot, request)) {}

std::future<void> SourceGuards::startSearch() {
  return std::async(jobs_ == 1 ? std::launch::deferred : std::launch::async, [this] { search(); });
}

void SourceGuards::search() {
  using enum Obstacle::Reason;
  for (const Declaration* each : table_.all()) {
    if (each->kind == Declaration::Kind::Alias || each->isInterface) redefinedNames_.insert(each->names.front());
  }
  Nearness nearness(table_);
  // A type keeps the first reason that is found, so those that tell a person most come first.
  nearness.visitTypesNear(Hazard::NativeCode, recorder(NearNativeCode));
  guardOwnAttributes();
  nearness.visitTypesNear(Hazard::RawBytes, recorder(NearRawBytes));
  nearness.visitTypesNear(Hazard::Serializer, recorder(NearSerializer));
  guardUsesByAttributes(nearness);
  guardBaseTypes(nearness);
  guardReflectedTypes(nearness);
  nearness.visitTypesInUnparsedText(recorder(NamedInUnparsedText));
  guardMemberOrder();
}

std::optional<Obstacle> SourceGuards::obstacleTo(const TypeDecl& decl) const {
  const TypeDecl* outermost = &decl;
  while (outermost->enclosing != nullptr) outermost = outermost->enclosing;
  const std::optional<Name> scope = table_.findName(sourceNameOfType(*outermost));
  const std::optional<Name> name = table_.findName(sourceNameOfType(decl));
  const auto found = scope && name ? findings_.find({*scope, *name}) : findings_.end();
  if (found == findings_.end()) return missingEvidence_;
  const auto& [reason, origin, holder] = found->second;
  Obstacle obstacle{reason, std::string(origin.what), toString(origin.location)};
  if (holder != nullptr) obstacle.holder = table_.textOf(holder->names.front());
  return obstacle.concernsLayout() || !missingEvidence_ ? obstacle : missingEvidence_;
}

DeclarationTable SourceGuards::readFiles(const Snapshot& snapshot, const Request& request) {
  const RelatedSources related = findRelatedSources(snapshot, request);
  std::vector<std::shared_ptr<Document>> documents{std::make_shared<Document>(asSourceFile(related.usings))};
  for (const std::string& path : related.paths) documents.push_back(snapshot.store().document(path));
  // For a few files, starting a thread takes longer than it saves.
  constexpr std::size_t kFewFiles = 8;
  if (jobs_ == 0 && documents.size() <= kFewFiles) jobs_ = 1;
  std::vector<std::unique_ptr<FileDeclarations>> files(documents.size());
  std::vector<std::string> failures(documents.size());
  parallelFor(documents.size(), jobs_, [&](std::size_t i) {
    try {
      files[i] = std::make_unique<FileDeclarations>(documents[i]);
    } catch (const InputError& error) {
      failures[i] = error.what();
    }
  });

  const auto noteMissing = [&](Obstacle obstacle) {
    if (!missingEvidence_) missingEvidence_ = std::move(obstacle);
  };
  if (related.failure) noteMissing({Obstacle::Reason::UnreadableFile, *related.failure});
  for (std::size_t i = 0; i < files.size(); ++i) {
    if (!files[i]) {
      noteMissing({Obstacle::Reason::UnreadableFile, failures[i]});
      continue;
    }
    if (files[i]->syntaxError)
      noteMissing({.reason = Obstacle::Reason::SyntaxError, .where = toString(*files[i]->syntaxError)});
  }
  std::erase(files, nullptr);
  return {std::move(files), jobs_};
}

TypeVisitor SourceGuards::recorder(Obstacle::Reason reason) {
  return [this, reason](const Declaration& type, const Origin& origin, const Declaration* holder) {
    findings_.try_emplace({type.outermostType, type.names.front()}, Finding{reason, origin, holder});
  };
}

const PlacedName* SourceGuards::firstUnknown(std::span<const PlacedName> names,
                                             bool (*isHarmless)(std::string_view)) const {
  const auto found = std::ranges::find_if(names, [&](const PlacedName& name) {
    return !isHarmless(table_.textOf(name.name)) || redefinedNames_.contains(name.name);
  });
  return found != names.end() ? &*found : nullptr;
}

Origin SourceGuards::originAt(const Declaration& declaration, const PlacedName& name) const {
  return {table_.textOf(name.name), {declaration.location.file, name.offset}};
}

/// A generator or a library that finds an attribute can do anything with the type that has it.
void SourceGuards::guardOwnAttributes() {
  const TypeVisitor record = recorder(Obstacle::Reason::Attribute);
  for (const Declaration* each : table_.all()) {
    const PlacedName* attribute = firstUnknown(each->attributes, isHarmlessAttribute);
    if (attribute == nullptr) continue;
    record(each->kind == Declaration::Kind::Type ? *each : *each->parent, originAt(*each, *attribute), nullptr);
  }
}

/// It can also get at what that type holds, as with `[MemoryPackable] class Save { List<Cell> cells; }`, and at the
/// types in the head of a member, as with `[ServerRpc] void Send(Cell cell)`.
void SourceGuards::guardUsesByAttributes(Nearness& nearness) {
  std::vector<StartingPoint> holders;
  std::vector<StartingPoint> used;
  for (const Declaration* each : table_.all()) {
    const PlacedName* attribute = firstUnknown(each->attributes, isHarmlessAttribute);
    if (attribute == nullptr) continue;
    const Origin origin = originAt(*each, *attribute);
    if (each->kind == Declaration::Kind::Type) {
      holders.push_back({each, {}, origin});
      continue;
    }
    if (each->parent->isPartOfHolder) holders.push_back({each->parent, {}, origin});
    if (!each->headMentions.empty()) used.push_back({each, each->headMentions, origin});
  }
  nearness.visitTypesAndParts(holders, recorder(Obstacle::Reason::Attribute));
  nearness.visitTypesAndParts(used, recorder(Obstacle::Reason::UsedByAttributedMember));
}

/// Through an interface or a base class, a value reaches code that never names its type. Only a struct is then
/// likely to be copied whole, with the structs in it.
void SourceGuards::guardBaseTypes(Nearness& nearness) {
  const TypeVisitor record = recorder(Obstacle::Reason::BaseType);
  std::vector<StartingPoint> structs;
  for (const Declaration* each : table_.all()) {
    const PlacedName* base = firstUnknown(each->baseTypes, isHarmlessBaseType);
    if (base == nullptr) continue;
    record(*each, originAt(*each, *base), nullptr);
    if (each->isPartOfHolder) structs.push_back({each, {}, originAt(*each, *base)});
  }
  nearness.visitTypesAndParts(structs, record);
}

void SourceGuards::guardReflectedTypes(Nearness& nearness) {
  std::vector<StartingPoint> starts;
  for (const Declaration* each : table_.all()) {
    for (const PlacedName& name : each->reflectedTypes) {
      starts.push_back({each, {&name.name, 1}, {"typeof", {each->location.file, name.offset}}});
    }
  }
  nearness.visitTypesAndParts(starts, recorder(Obstacle::Reason::NearSerializer));
}

/// Moving a field also moves its declaration, which shows in a record's ToString and in any list of properties.
void SourceGuards::guardMemberOrder() {
  struct Properties {
    std::set<Name> names;
    const Declaration* movable = nullptr;
  };
  const TypeVisitor recordRecord = recorder(Obstacle::Reason::Record);
  std::map<TypeKey, Properties> publicProperties;
  for (const Declaration* each : table_.all()) {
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
