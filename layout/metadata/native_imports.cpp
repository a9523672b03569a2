// Reads the P/Invokes. `[DllImport]` became a row of the ImplMap table. `[LibraryImport]` stays on the user's method,
// and the generator's own `[DllImport]` behind it, on a local function, is left out.

#include "layout/metadata/assembly_module.h"
#include "layout/metadata/signatures.h"

namespace clrlayout::metadata {
namespace {

void readLibraryImport(Cursor arguments, NativeImport& import) {
  constexpr std::uint8_t kBool = 0x02;
  constexpr std::uint8_t kEnum = 0x55;
  constexpr std::uint32_t kUtf16 = 2;

  import.isLibraryImport = true;
  import.library = readStringArgument(arguments);
  for (int remaining = arguments.u16(); remaining > 0; --remaining) {
    arguments.take(1);
    const std::uint8_t type = arguments.u8();
    if (type == kEnum) readStringArgument(arguments);
    const std::string_view name = readStringArgument(arguments);
    if (type == kBool) {
      arguments.take(1);
    } else if (type == kEnum) {
      if (arguments.u32() == kUtf16 && name == "StringMarshalling") import.charSet = CharSet::Unicode;
    } else if (const std::string_view text = readStringArgument(arguments); name == "EntryPoint" && !text.empty()) {
      import.entryPoint = text;
    }
  }
}

/// False for a call from managed to native code within a mixed-mode file, which names no entry point.
bool readDllImport(const Image& image, Row method, NativeImport& import) {
  constexpr std::uint32_t kCharSetBits = 0x6;
  constexpr std::uint32_t kUnicode = 0x4;

  const Row row = image.rowOf(column::kImportOwner, {Table::Method, method});
  if (row == 0) return false;
  import.entryPoint = image.string(column::kImportName, row);
  if (import.entryPoint.empty()) return false;
  import.library = image.string(column::kModuleRefName, image.number(column::kImportLibrary, row));
  const std::uint32_t charSet = image.number(column::kImportFlags, row) & kCharSetBits;
  if (charSet >= kUnicode) import.charSet = charSet == kUnicode ? CharSet::Unicode : CharSet::Auto;
  return true;
}

bool hasNativeMarshalling(const TypeRef* type) {
  while (type->kind == TypeRef::Kind::ByRef || type->kind == TypeRef::Kind::Array) type = &type->element();
  const auto* home = type->decl == nullptr ? nullptr : dynamic_cast<const AssemblyModule*>(type->decl->module);
  return home != nullptr &&
         hasAttribute(home->image(), {Table::TypeDef, type->decl->index}, Attribute::NativeMarshalling);
}

/// Fills in the result and the parameters of `import`, from a method of its owner.
void readParameters(AssemblyModule& module, Row method, NativeImport& import) {
  const Image& image = module.image();
  const auto parameterOf = [&](const TypeRef* type) {
    return NativeParameter{.type = type,
                           .hasCustomMarshaller = import.isLibraryImport && hasNativeMarshalling(type),
                           .location = import.location};
  };
  SignatureReader reader(module, *import.owner);
  const MethodSignature signature = reader.method(method);
  import.result = parameterOf(signature.result);
  for (const TypeRef* type : signature.parameters) {
    NativeParameter& parameter = import.parameters.emplace_back(parameterOf(type));
    for (const TypeRef* inner : reader.parametersOf(type)) parameter.callback.push_back(parameterOf(inner));
  }

  for (const Row row : image.list(column::kMethodParams, method)) {
    const std::uint32_t position = image.number(column::kParamSequence, row);
    if (position > import.parameters.size()) continue;
    NativeParameter& parameter = position == 0 ? import.result : import.parameters[position - 1];
    parameter.name = image.string(column::kParamName, row);
    parameter.marshalAs = readMarshalAs(image, {Table::Param, row});
    if (import.isLibraryImport && hasAttribute(image, {Table::Param, row}, Attribute::MarshalUsing)) {
      parameter.hasCustomMarshaller = true;
    }
  }
}

/// Adds what native code passes to a parameter that is a delegate of this assembly.
void readDelegateCallback(AssemblyModule& module, NativeParameter& parameter) {
  const TypeDecl* decl = parameter.type->decl;
  if (decl == nullptr || decl->module != &module || decl->kind != TypeKind::Delegate || decl->isGeneric()) return;
  for (const Row method : module.image().list(column::kTypeMethods, decl->index)) {
    if (module.image().string(column::kMethodName, method) != "Invoke") continue;
    NativeImport invoke{.owner = decl, .location = parameter.location};
    readParameters(module, method, invoke);
    parameter.callback = std::move(invoke.parameters);
  }
}

}  // namespace

NativeImports AssemblyModule::nativeImports() {
  const Image& image = *image_;
  std::vector<NativeImport> imports;
  if (image.count(Table::ImplMap) == 0) return {};

  for (Row type = 1; type <= image.count(Table::TypeDef); ++type) {
    for (const Row method : image.list(column::kTypeMethods, type)) {
      const Token token{Table::Method, method};
      const std::uint32_t flags = image.number(column::kMethodFlags, method);
      if ((flags & member_flags::kStatic) == 0) continue;
      const auto libraryImport = findAttribute(image, token, Attribute::LibraryImport);
      if (!libraryImport && (flags & member_flags::kImportedMethod) == 0) continue;

      NativeImport import{.name = std::string(image.string(column::kMethodName, method)), .location = image.location()};
      import.entryPoint = import.name;
      if (libraryImport) {
        readLibraryImport(*libraryImport, import);
      } else if (import.name.find(">g____PInvoke|") != std::string::npos || !readDllImport(image, method, import)) {
        continue;
      }
      import.owner = &declAt(type);
      readParameters(*this, method, import);
      for (NativeParameter& parameter : import.parameters) readDelegateCallback(*this, parameter);
      import.supportedSystems = readSupportedSystems(image, token);
      if (import.supportedSystems.empty()) import.supportedSystems = supportedSystemsOf(image, *import.owner);
      imports.push_back(std::move(import));
    }
  }
  return {std::move(imports)};
}

}  // namespace clrlayout::metadata
