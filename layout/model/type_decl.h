#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "layout/diagnostics/remedy.h"
#include "layout/model/marshal_as.h"
#include "layout/model/type_ref.h"
#include "layout/platform/platform.h"
#include "layout/support/bytes.h"
#include "layout/support/source.h"

namespace clrlayout {

class Module;

enum class TypeKind : std::uint8_t { Struct, Class, Enum, Interface, Delegate };

/// CStruct and CUnion are the kinds of `[ExtendedLayout]`.
enum class LayoutKind : std::uint8_t { Auto, Sequential, Explicit, CStruct, CUnion };

enum class Access : std::uint8_t { Private, PrivateProtected, Internal, Protected, ProtectedInternal, Public };

/// These give the names in lower case, as JSON spells them.
std::string_view nameOf(TypeKind kind);
std::string_view nameOf(LayoutKind kind);
std::string_view nameOf(CharSet charSet);

/// The operating systems that `[SupportedOSPlatform]` names. Empty means that nothing is ruled out.
using SupportedSystems = std::vector<OperatingSystem>;

/// One `[SupportedOSPlatform]` or `[UnsupportedOSPlatform]`.
struct PlatformAttribute {
  /// The argument, such as "windows10.0.19041".
  std::string platform;
  bool isSupported = true;
};

struct AssemblyInfo {
  std::string name;
  /// The assembly is one of the runtime's own libraries, so the runtime knows some of its types by name.
  bool isFramework = false;
  /// For the framework of a Unity project, this is the editor's version, such as 2022.3.
  std::optional<RuntimeVersion> unityVersion;
  bool isReadyToRun = false;
  bool disablesRuntimeMarshalling = false;
  SupportedSystems supportedSystems;
  std::vector<PlatformAttribute> platformAttributes;
  /// The file that holds its precompiled code along with that of other assemblies, if any.
  std::string compositeImage;
  /// What `InternalsVisibleTo` names, as written: "Tests" or "Tests, PublicKey=...".
  std::vector<std::string> internalsVisibleTo;

  /// To ReadyToRun code, the assemblies of a composite image are one.
  bool isOneUnitWith(const AssemblyInfo& other) const {
    return this == &other || (!compositeImage.empty() && compositeImage == other.compositeImage);
  }
};

struct FieldDecl {
  /// The name in metadata, such as `<Count>k__BackingField`.
  std::string name;
  const TypeRef* type = nullptr;
  std::optional<Bytes> offset;
  std::optional<MarshalAs> marshalAs;
  Access access = Access::Private;
  bool isReadOnly = false;
  /// The field's name in the source. For a hidden field, it is the name of the property or parameter behind it.
  SourceLocation location;
  /// The element names of every tuple in `type`, as TupleElementNamesAttribute lists them: each tuple's own names
  /// come before those inside its elements, and an unnamed element has an empty name. The list is empty if no element
  /// has a name. `(int X, (int, int Y) Z)` gives X, Z, "", Y.
  std::vector<std::string> tupleElementNames;
};

/// Why a reader cannot vouch for a type's fields. Such a type is unresolved, never laid out.
struct DefinitionProblem {
  std::string message;
  SourceLocation location;
  std::string fix;
  /// The input is over one of clrlayout's own limits, and may be perfectly valid.
  bool isOverLimit = false;
  Remedy remedy = Remedy::Other;
  /// The definition lists fields that the type has for certain, so its size has a lower bound.
  bool listsCertainFields = false;
};

/// Which members a struct has that replace the default, slow equality.
struct EqualityMembers {
  bool overridesEquals = false;
  bool overridesGetHashCode = false;
  bool implementsIEquatable = false;
  bool hasOperators = false;
};

/// What a type holds, as the compiler would emit it. Values are as written: the engine judges them.
struct TypeDefinition {
  LayoutKind layout = LayoutKind::Auto;
  /// `[StructLayout]` is written. Metadata cannot tell, and counts any departure from C#'s defaults.
  bool statesLayout = false;
  /// The declaration names a CharSet, even if that is the default, Ansi. Metadata can tell this only for the others.
  bool statesCharSet = false;
  /// `[NativeMarshalling]` names user code that converts the type for generated marshaling.
  bool hasNativeMarshalling = false;
  /// These are 0 when not given. A struct without fields or `[StructLayout]` has the compiler's `size` of 1.
  Bytes pack = 0;
  Bytes size = 0;
  CharSet charSet = CharSet::Ansi;
  std::optional<std::int64_t> inlineArrayLength;
  /// A class's base class. It is null where that is `object`, and for every other kind of type.
  const TypeRef* base = nullptr;
  /// The instance fields in metadata order. An enum has the one field `value__`.
  std::vector<FieldDecl> fields;
  /// The static fields, without constants. They take no room in an instance, but a type fails to load if the struct
  /// in one of them does.
  std::vector<FieldDecl> staticFields;
  EqualityMembers equality;
  /// The systems that the type names, or else those of the nearest enclosing type.
  SupportedSystems supportedSystems;
  /// The systems that the type is not meant for, by either attribute on it, on a type around it or on its assembly.
  std::vector<OperatingSystem> excludedSystems;
  std::optional<DefinitionProblem> problem;
};

/// Tells whether two readings of a type, as for two platforms, have the same fields, base and layout attributes.
bool declareTheSameLayout(const TypeDefinition& a, const TypeDefinition& b);

/// A declared type. This part is cheap to make; the definition is read when it is first needed.
struct TypeDecl {
  /// The name as reflection gives it: "Demo.Outer`1+Inner".
  std::string fullName;
  /// The name in metadata: "Outer`1".
  std::string name;
  /// A nested type has the namespace of the outermost type around it.
  std::string nameSpace;
  const TypeDecl* enclosing = nullptr;
  /// The parameters of enclosing types come first, as in metadata.
  std::vector<std::string> genericParameters;
  TypeKind kind = TypeKind::Struct;
  Access access = Access::Internal;
  bool isStatic = false;
  bool isRefStruct = false;
  bool isCompilerGenerated = false;
  /// This is positive for the struct behind `fixed T name[N]`, whose only field is the first element.
  std::int64_t fixedBufferLength = 0;
  /// The type's name, in its first part if it is partial.
  SourceLocation location;
  /// This is never null.
  const AssemblyInfo* assembly = nullptr;
  /// The module that reads the definition, and the number by which that module knows this type.
  Module* module = nullptr;
  std::uint32_t index = 0;

  /// Gives the definition to lay out. Only the framework has types whose fields differ by target.
  const TypeDefinition& definitionOn(Target target) const;
  /// Gives a definition for asking what does not depend on the target, such as the base class.
  const TypeDefinition& definition() const { return definitionOn(Target::WinX64); }

  bool isValueType() const { return kind == TypeKind::Struct || kind == TypeKind::Enum; }
  bool isGeneric() const { return !genericParameters.empty(); }
  bool isFrameworkType(std::string_view wanted) const { return assembly->isFramework && fullName == wanted; }
};

/// Gives reflection's `FullName` for a type with these `name`, `nameSpace` and `enclosing`.
std::string makeFullName(const TypeDecl& decl);

/// Turns "List`1" into "List".
std::string_view withoutArity(std::string_view metadataName);

/// Turns "List" and 1 into "List`1".
std::string withArity(std::string_view name, std::size_t arity);

}  // namespace clrlayout
