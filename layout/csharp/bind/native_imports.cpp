// Finds the P/Invokes of a program: methods and local functions with `[DllImport]` or `[LibraryImport]`.

#include <fmt/core.h>

#include "layout/csharp/bind/signatures.h"
#include "layout/csharp/syntax/locations.h"
#include "layout/csharp/syntax/member_parser.h"

namespace clrlayout::csharp {
namespace {

class ImportReader {
 public:
  explicit ImportReader(Compilation& compilation) : compilation_(compilation), attributes_(compilation.attributes) {}

  NativeImports found;

  void readMember(const Member& member, const Context& context) {
    try {
      if (member.kind == Member::Kind::Method && member.has(modifier::kExtern | modifier::kPartial)) {
        readMethod(member, context);
      }
      for (const Member& local : localExterns(context.source(), member.body)) readMethod(local, context);
    } catch (const ReadFailure& failure) {
      const DefinitionProblem problem = problemOf(failure);
      found.unreadable.push_back({.code = Code::SyntaxError,
                                  .message = fmt::format("a P/Invoke cannot be read: {}", problem.message),
                                  .location = problem.location,
                                  .fix = {problem.fix}});
    }
  }

 private:
  void readMethod(const Member& method, const Context& context) {
    const std::vector<Attribute> attributes = attributes_.read(method.attributes, context);
    const Attribute* generated = findAttribute(attributes, AttributeKind::LibraryImport);
    const Attribute* attribute = generated != nullptr ? generated : findAttribute(attributes, AttributeKind::DllImport);
    if (attribute == nullptr) return;

    SignatureReader signatures(compilation_, context, generated != nullptr);
    NativeImport import{signatures.read(method, attributes)};
    import.name = method.name;
    import.library = attributes_.text(attribute->firstArgument(), context);
    const auto entryPoint = attribute->property("EntryPoint");
    import.entryPoint = entryPoint ? attributes_.text(*entryPoint, context) : import.name;
    if (generated != nullptr) {
      import.isLibraryImport = true;
      import.hasExactSpelling = true;
      useGeneratedMarshaling(import, signatures.stringMarshallingOf(*generated));
    } else {
      const auto charSet = attribute->property("CharSet");
      import.charSet = charSet ? attributes_.charSet(*charSet, context) : attributes_.defaultCharSet();
    }
    SignatureReader::readOptions(import, [&] {
      applyOptions(*attribute, signatures, import);
      // The runtime looks at [UnmanagedCallConv] only if the import itself states no convention.
      if (import.convention.kind == CallingConvention::Kind::PlatformDefault) {
        import.convention = signatures.unmanagedCallConvIn(attributes).value_or(import.convention);
      }
    });
    import.owner = context.type != nullptr ? &context.type->decl : nullptr;
    const auto systems = attributes_.supportedSystems(attributes);
    import.supportedSystems = systems ? *systems : supportedSystemsOf(compilation_, context.type);
    import.excludedSystems = excludedSystemsOf(compilation_, attributes, context.type);
    import.location = locateName(context.source(), method);
    found.all.push_back(std::move(import));
  }

  void applyOptions(const Attribute& attribute, SignatureReader& signatures, NativeImport& import) {
    import.setsLastError = attributes_.flag(attribute, "SetLastError", false);
    import.hasExactSpelling = attributes_.flag(attribute, "ExactSpelling", import.hasExactSpelling);
    import.preservesSig = attributes_.flag(attribute, "PreserveSig", true);
    if (const auto convention = attribute.property("CallingConvention")) {
      import.convention.kind = signatures.conventionIn(*convention);
    }
  }

  Compilation& compilation_;
  AttributeReader& attributes_;
};

}  // namespace

NativeImports readNativeImports(Compilation& compilation) {
  ImportReader reader(compilation);
  forEachMember(compilation, [&](const Member& member, const Context& context) { reader.readMember(member, context); });
  return std::move(reader.found);
}

}  // namespace clrlayout::csharp
