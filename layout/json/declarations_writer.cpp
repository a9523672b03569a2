#include <algorithm>

#include "layout/io/json_writer.h"
#include "layout/json/declarations.h"
#include "layout/json/export_plan.h"
#include "layout/json/vocabulary.h"

namespace clrlayout::json {
namespace {

/// Writes the types of an export plan, and leaves out every key that has its default.
class DeclarationsWriter {
 public:
  DeclarationsWriter(const ExportPlan& plan, Target target, io::Sink& sink)
      : plan_(plan), target_(target), out_(sink) {}

  void write() {
    out_.beginObject().key("schemaVersion").number(kDeclarationsVersion);
    writeAssemblies();
    out_.key("types").beginArray();
    for (const TypeDecl* decl : plan_.types) writeType(*decl);
    out_.end();
    writeUnresolved();
    out_.end();
  }

 private:
  static constexpr auto kOneLine = io::JsonWriter::Lines::One;

  void flag(std::string_view key, bool value) {
    if (value) out_.key(key).boolean(true);
  }

  void text(std::string_view key, std::string_view value) {
    if (!value.empty()) out_.key(key).string(value);
  }

  void number(std::string_view key, std::optional<std::int64_t> value) {
    if (value) out_.key(key).number(*value);
  }

  template <typename Words>
  void list(std::string_view key, const Words& words) {
    if (words.empty()) return;
    out_.key(key).beginArray(kOneLine);
    for (const auto& word : words) out_.string(word);
    out_.end();
  }

  void writeAccess(Access access) {
    if (access != Access::Public) text("access", kAccessWords.at(static_cast<std::size_t>(access)));
  }

  void writeSystems(const SupportedSystems& systems) {
    std::vector<std::string_view> words;
    for (const OperatingSystem system : systems) words.push_back(kSystemWords.at(static_cast<std::size_t>(system)));
    list("supportedOSPlatforms", words);
  }

  void writeAssemblies() {
    const auto saysSomething = [](const AssemblyInfo* info) {
      return !info->name.empty() || info->disablesRuntimeMarshalling || !info->supportedSystems.empty();
    };
    if (plan_.assemblies.size() < 2 && std::ranges::none_of(plan_.assemblies, saysSomething)) return;
    out_.key("assemblies").beginArray();
    for (const AssemblyInfo* info : plan_.assemblies) {
      out_.beginObject(kOneLine).key("name").string(plan_.nameOf(info));
      flag("disableRuntimeMarshalling", info->disablesRuntimeMarshalling);
      flag("readyToRun", info->isReadyToRun);
      text("compositeImage", info->compositeImage);
      flag("framework", info->isFramework);
      writeSystems(info->supportedSystems);
      out_.end();
    }
    out_.end();
  }

  void writeUnresolved() {
    if (plan_.unresolved.empty()) return;
    out_.key("unresolved").beginArray();
    for (const TypeRef* type : plan_.unresolved) {
      out_.beginObject(kOneLine).key("id").string(plan_.idOf(type)).key("name").string(type->name);
      flag("isReference", type->isKnownReference);
      text("hint", type->hint);
      out_.end();
    }
    out_.end();
  }

  void writeType(const TypeDecl& decl) {
    const TypeDefinition& definition = decl.definitionOn(target_);
    const bool hasContents = decl.kind == TypeKind::Struct || decl.kind == TypeKind::Class;
    out_.beginObject(hasContents ? io::JsonWriter::Lines::Many : kOneLine);
    out_.key("name").string(decl.fullName).key("kind").string(nameOf(decl.kind));
    text("id", plan_.idOf(&decl));
    const std::vector<std::string> parameters = plan_.parametersOf(decl);
    list("typeParameters",
         std::span(parameters).subspan(decl.enclosing != nullptr ? plan_.parametersOf(*decl.enclosing).size() : 0));
    if (decl.assembly != plan_.assemblies.front()) out_.key("assembly").string(plan_.nameOf(decl.assembly));
    writeAccess(decl.access);
    flag("static", decl.isStatic && decl.kind == TypeKind::Class);
    flag("ref", decl.isRefStruct && decl.kind == TypeKind::Struct);
    flag("compilerGenerated", decl.isCompilerGenerated);
    if (!plan_.isReported(decl)) out_.key("reported").boolean(false);
    writeSystems(definition.supportedSystems);
    if (definition.problem) {
      out_.key("problem").string(definition.problem->message);
      text("fix", definition.problem->fix);
    }
    if (decl.kind == TypeKind::Enum && !definition.fields.empty()) {
      text("underlying", plan_.spell(*definition.fields.front().type, decl));
    }
    if (hasContents) writeContents(decl, definition);
    out_.end();
  }

  void writeContents(const TypeDecl& decl, const TypeDefinition& definition) {
    const bool isStruct = decl.kind == TypeKind::Struct;
    if (definition.base != nullptr && !isStruct) text("base", plan_.spell(*definition.base, decl));
    // The compiler gives an empty struct the size 1, and so does the reader.
    const Bytes impliedSize = isStruct && definition.fields.empty() ? 1 : 0;
    if (definition.statesLayout || definition.layout != (isStruct ? LayoutKind::Sequential : LayoutKind::Auto) ||
        definition.pack != 0 || definition.size != impliedSize || definition.charSet != CharSet::Ansi) {
      text("layout", nameOf(definition.layout));
      if (definition.pack != 0) number("pack", definition.pack);
      if (definition.size != 0) number("size", definition.size);
      if (definition.charSet != CharSet::Ansi) text("charSet", nameOf(definition.charSet));
    }
    number("inlineArray", definition.inlineArrayLength);
    std::vector<std::string_view> equality;
    for (std::size_t i = 0; i < kEqualityWords.size(); ++i) {
      if (definition.equality.*kEqualityMembers.at(i)) equality.push_back(kEqualityWords.at(i));
    }
    list("equality", equality);

    if (definition.fields.empty() && definition.staticFields.empty()) return;
    out_.key("fields").beginArray();
    for (const FieldDecl& field : definition.fields) {
      beginField(field, decl);
      // A stray offset is an error in source, and means nothing in an assembly.
      if (definition.layout == LayoutKind::Explicit || field.location.hasLine()) number("offset", field.offset);
      out_.end();
    }
    for (const FieldDecl& field : definition.staticFields) {
      beginField(field, decl);
      out_.key("static").boolean(true).end();
    }
    out_.end();
  }

  void beginField(const FieldDecl& field, const TypeDecl& owner) {
    const TypeRef* element = plan_.fixedElementOf(field, owner);
    out_.beginObject(kOneLine).key("name").string(field.name);
    text("type", plan_.spell(element != nullptr ? *element : *field.type, owner));
    if (element != nullptr) number("fixedLength", field.type->decl->fixedBufferLength);
    if (field.marshalAs) {
      out_.key("marshalAs").beginObject();
      writeUnmanagedType("type", field.marshalAs->type);
      number("sizeConst", field.marshalAs->sizeConst);
      if (field.marshalAs->arraySubType) writeUnmanagedType("arraySubType", *field.marshalAs->arraySubType);
      out_.end();
    }
    writeAccess(field.access);
    flag("readonly", field.isReadOnly);
  }

  void writeUnmanagedType(std::string_view key, UnmanagedType type) {
    text(key, nameOf(type));
    if (nameOf(type).empty()) number(key, static_cast<std::int64_t>(type));
  }

  const ExportPlan& plan_;
  Target target_;
  io::JsonWriter out_;
};

}  // namespace

void writeDeclarations(std::span<const TypeDecl* const> types, Target target, io::Sink& sink) {
  DeclarationsWriter(ExportPlan(types, target), target, sink).write();
}

}  // namespace clrlayout::json
