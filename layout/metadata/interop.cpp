// Reads the signatures that cross into native code: those of P/Invokes, delegates and COM methods.
//
// The compiler scatters one declaration over several tables. For
//
//     [DllImport("c", SetLastError = true)] static extern int read(int file, [Out] byte[] buffer);
//
// the types are in the method's signature blob, the names and `[Out]` are in rows of Param, any `[MarshalAs]` is in
// FieldMarshal, and the DllImport is a row of ImplMap. `[LibraryImport]` stays an ordinary attribute on the user's
// method. The generator's own `[DllImport]` behind it, on a local function, is left out.

#include "layout/metadata/assembly_module.h"
#include "layout/metadata/signatures.h"
#include "layout/model/supported_systems.h"

namespace clrlayout::metadata {
namespace {

/// C# has no flags for its keywords: `out` is `[Out]` alone, and `in` and `ref readonly` are attributes.
RefKind refKindOf(const Image& image, Token row, const NativeParameter& parameter) {
  if (parameter.type->kind != TypeRef::Kind::ByRef) return RefKind::None;
  if (parameter.isOut && !parameter.isIn) return RefKind::Out;
  const bool isReadOnly =
      hasAttribute(image, row, Attribute::IsReadOnly) || hasAttribute(image, row, Attribute::RequiresLocation);
  return isReadOnly ? RefKind::In : RefKind::Ref;
}

void applyParamRow(const Image& image, Row row, bool isGenerated, NativeParameter& parameter) {
  constexpr std::uint32_t kIn = 0x1;
  constexpr std::uint32_t kOut = 0x2;
  const Token token{Table::Param, row};
  const std::uint32_t flags = image.number(column::kParamFlags, row);
  parameter.name = image.string(column::kParamName, row);
  parameter.isIn = (flags & kIn) != 0;
  parameter.isOut = (flags & kOut) != 0;
  parameter.refKind = refKindOf(image, token, parameter);
  parameter.marshalAs = readMarshalAs(image, token);
  parameter.hasCustomMarshaller = isGenerated && hasAttribute(image, token, Attribute::MarshalUsing);
}

/// Reads the result and the parameters of a method of `owner`. `[MarshalUsing]` counts only if `isGenerated`.
Signature readSignature(AssemblyModule& module, const TypeDecl& owner, Row method, bool isGenerated) {
  const Image& image = module.image();
  const MethodSignature blob = SignatureReader(module, owner).method(method);
  Signature signature{.marshaling = marshalingIn(module.assembly()), .isVarArg = blob.isVarArg};
  signature.parameters.resize(blob.parts.size() - 1);
  const auto at = [&](std::size_t position) -> NativeParameter& {
    return position == 0 ? signature.result : signature.parameters[position - 1];
  };
  for (std::size_t i = 0; i < blob.parts.size(); ++i) {
    at(i) = {.type = blob.parts[i].type, .refKind = blob.parts[i].refKind, .location = image.location()};
  }
  for (const Row row : image.list(column::kMethodParams, method)) {
    const std::uint32_t position = image.number(column::kParamSequence, row);
    if (position < blob.parts.size()) applyParamRow(image, row, isGenerated, at(position));
  }
  return signature;
}

bool hasPreserveSig(const Image& image, Row method) {
  constexpr std::uint32_t kPreserveSig = 0x80;
  return (image.number(column::kMethodImplFlags, method) & kPreserveSig) != 0;
}

CallingConvention::Kind conventionOrDefault(std::uint32_t number) {
  return conventionNumbered(number).value_or(CallingConvention::Kind::PlatformDefault);
}

std::optional<CallingConvention> readUnmanagedCallConv(const Image& image, Row method) {
  std::optional<Cursor> arguments = findAttribute(image, {Table::Method, method}, Attribute::UnmanagedCallConv);
  if (!arguments) return std::nullopt;
  NamedArguments named = readNamedArguments(*arguments);
  if (!named.contains("CallConvs")) return std::nullopt;
  CallingConvention convention;
  // Each type is spelled "System.Runtime.CompilerServices.CallConvCdecl, System.Runtime, Version=...".
  for (std::string_view type : named["CallConvs"].texts) {
    type = type.substr(0, type.find(','));
    convention.addModifierType(type.substr(type.rfind('.') + 1));
  }
  return convention;
}

std::optional<StringMarshalling> stringMarshallingIn(const NamedArguments& named) {
  const auto stated = named.find("StringMarshalling");
  if (stated == named.end() || stated->second.number > static_cast<unsigned>(StringMarshalling::Utf16)) {
    return std::nullopt;
  }
  return static_cast<StringMarshalling>(stated->second.number);
}

void applyLibraryImport(Cursor arguments, NativeImport& import) {
  import.isLibraryImport = true;
  import.hasExactSpelling = true;
  import.library = readStringArgument(arguments);
  NamedArguments named = readNamedArguments(arguments);
  const std::vector<std::string_view>& entryPoint = named["EntryPoint"].texts;
  import.entryPoint = entryPoint.empty() || entryPoint.front().empty() ? import.name : std::string(entryPoint.front());
  import.setsLastError = named["SetLastError"].number != 0;
  useGeneratedMarshaling(import, stringMarshallingIn(named));
}

/// The bits are those of ECMA-335 II.23.1.8.
void applyImplMap(const Image& image, Row row, NativeImport& import) {
  constexpr std::uint32_t kNoMangle = 0x1;
  constexpr std::uint32_t kCharSetBits = 0x6;
  constexpr std::uint32_t kUnicode = 0x4;
  constexpr std::uint32_t kSupportsLastError = 0x40;
  constexpr std::uint32_t kConventionBits = 0x700;

  const std::uint32_t flags = image.number(column::kImportFlags, row);
  import.entryPoint = image.string(column::kImportName, row);
  import.library = image.string(column::kModuleRefName, image.number(column::kImportLibrary, row));
  import.hasExactSpelling = (flags & kNoMangle) != 0;
  import.setsLastError = (flags & kSupportsLastError) != 0;
  import.convention.kind = conventionOrDefault((flags & kConventionBits) >> 8);
  const std::uint32_t charSet = flags & kCharSetBits;
  if (charSet >= kUnicode) import.charSet = charSet == kUnicode ? CharSet::Unicode : CharSet::Auto;
}

/// Finds the ImplMap row of a `[DllImport]` that the user wrote, or gives 0.
Row findImplMap(const Image& image, Row method) {
  if ((image.number(column::kMethodFlags, method) & member_flags::kImportedMethod) == 0) return 0;
  if (image.string(column::kMethodName, method).find(">g____PInvoke|") != std::string_view::npos) return 0;
  const Row row = image.rowOf(column::kImportOwner, {Table::Method, method});
  // A call from managed to native code within a mixed-mode file names no entry point.
  return row == 0 || image.string(column::kImportName, row).empty() ? 0 : row;
}

std::optional<NativeImport> readImport(AssemblyModule& module, Row type, Row method) {
  const Image& image = module.image();
  const Token token{Table::Method, method};
  if ((image.number(column::kMethodFlags, method) & member_flags::kStatic) == 0) return std::nullopt;
  const std::optional<Cursor> libraryImport = findAttribute(image, token, Attribute::LibraryImport);
  const Row implMap = libraryImport ? 0 : findImplMap(image, method);
  if (!libraryImport && implMap == 0) return std::nullopt;

  const TypeDecl& owner = module.declAt(type);
  NativeImport import{readSignature(module, owner, method, libraryImport.has_value())};
  import.name = image.string(column::kMethodName, method);
  if (libraryImport) {
    applyLibraryImport(*libraryImport, import);
  } else {
    applyImplMap(image, implMap, import);
    import.preservesSig = hasPreserveSig(image, method);
  }
  // The runtime looks at [UnmanagedCallConv] only if the import itself states no convention.
  if (import.convention.kind == CallingConvention::Kind::PlatformDefault) {
    import.convention = readUnmanagedCallConv(image, method).value_or(import.convention);
  }
  import.owner = &owner;
  import.supportedSystems = readSupportedSystems({image, token});
  if (import.supportedSystems.empty()) import.supportedSystems = supportedSystemsOf(image, owner);
  import.excludedSystems = systemsExcludedBy(readPlatformAttributes({image, token}), excludedSystemsOf(image, owner));
  import.location = image.location();
  return import;
}

void applyUnmanagedFunctionPointer(Cursor arguments, Signature& signature) {
  // These are the values of the enum CharSet.
  constexpr std::uint32_t kUnicode = 3;
  constexpr std::uint32_t kAuto = 4;
  signature.convention.kind = conventionOrDefault(arguments.u32());
  NamedArguments named = readNamedArguments(arguments);
  signature.setsLastError = named["SetLastError"].number != 0;
  if (named["CharSet"].number == kUnicode) signature.charSet = CharSet::Unicode;
  if (named["CharSet"].number == kAuto) signature.charSet = CharSet::Auto;
}

/// `generator` holds the arguments of the interface's `[GeneratedComInterface]`, if it has one.
ComMethod readComMethod(AssemblyModule& module, const TypeDecl& owner, Row row,
                        const std::optional<NamedArguments>& generator) {
  const Image& image = module.image();
  ComMethod method{readSignature(module, owner, row, generator.has_value()),
                   std::string(image.string(column::kMethodName, row)), image.location()};
  method.preservesSig = hasPreserveSig(image, row);
  method.charSet = CharSet::Unicode;
  method.convention.isMemberFunction = generator.has_value();
  if (generator) {
    method.convention = readUnmanagedCallConv(image, row).value_or(method.convention);
    useGeneratedMarshaling(method, stringMarshallingIn(*generator));
  }
  return method;
}

}  // namespace

NativeImports AssemblyModule::findNativeImports() {
  NativeImports imports;
  if (image_->count(Table::ImplMap) == 0) return imports;
  for (Row type = 1; type <= image_->count(Table::TypeDef); ++type) {
    for (const Row method : image_->list(column::kTypeMethods, type)) {
      if (auto import = readImport(*this, type, method)) imports.all.push_back(std::move(*import));
    }
  }
  return imports;
}

std::optional<Signature> AssemblyModule::delegateSignatureOf(const TypeRef& delegate) {
  const TypeDecl& decl = *delegate.decl;
  for (const Row method : image_->list(column::kTypeMethods, decl.index)) {
    if (image_->string(column::kMethodName, method) != "Invoke") continue;
    Signature signature = readSignature(*this, decl, method, false);
    const auto native = findAttribute(*image_, {Table::TypeDef, decl.index}, Attribute::UnmanagedFunctionPointer);
    if (native) applyUnmanagedFunctionPointer(*native, signature);
    return substitute(std::move(signature), delegate.arguments, types_);
  }
  return std::nullopt;
}

std::optional<ComInterface> AssemblyModule::comInterfaceOf(const TypeDecl& decl) {
  if (decl.kind != TypeKind::Interface) return std::nullopt;
  const Token token{Table::TypeDef, decl.index};
  ComInterface com;
  std::optional<NamedArguments> generator;
  if (auto arguments = findAttribute(*image_, token, Attribute::GeneratedComInterface)) {
    generator = readNamedArguments(*arguments);
    com = {.kind = ComInterface::Kind::IUnknown, .isGenerated = true};
  } else if (auto stated = findAttribute(*image_, token, Attribute::InterfaceType)) {
    // One constructor takes a short and the other an int. Either way the value is in the first two bytes.
    const std::uint16_t kind = stated->u16();
    if (kind > static_cast<int>(ComInterface::Kind::IInspectable)) return std::nullopt;
    com.kind = static_cast<ComInterface::Kind>(kind);
  } else if ((image_->number(column::kTypeFlags, decl.index) & type_flags::kComImport) == 0) {
    return std::nullopt;
  }
  for (const Row row : image_->list(column::kTypeMethods, decl.index)) {
    // The generator repeats the methods of a base interface with bodies, and those take no slot. A gap in the vtable
    // does, though the compiler makes it a plain method.
    const std::uint32_t flags = image_->number(column::kMethodFlags, row);
    const bool isSlot =
        (flags & (member_flags::kAbstractMethod | member_flags::kStatic)) == member_flags::kAbstractMethod;
    if (isSlot || image_->string(column::kMethodName, row).starts_with("_VtblGap")) {
      com.methods.push_back(readComMethod(*this, decl, row, generator));
    }
  }
  return com;
}

}  // namespace clrlayout::metadata
