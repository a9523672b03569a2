#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

/// What Clang makes of C or C++ code on one target, as plain data. The Clang part includes nothing else of ours.
namespace clrlayout::native {

struct Place {
  /// This is empty for what the compiler itself declares.
  std::string file;
  /// This is 0 in a system header that is made of facts, whose `file` is such as "<sys/stat.h>".
  int line = 0;
  int column = 0;
};

/// What kind of thing a value is, whatever its size.
enum class Form : std::uint8_t { Void, Integer, Float, Pointer, Record };

/// What decides the size of a number. A fix uses it to choose a C# type that is right on other targets too.
enum class Width : std::uint8_t { Fixed, Bool, Enum, WideChar, Long, Pointer };

/// How a floating-point number is stored. A `long double` that is stored as a `double`, as on Windows, is Double.
enum class FloatFormat : std::uint8_t { None, Half, Single, Double, LongDouble, Other };

/// One of the typedefs through which a header names a type.
struct Typedef {
  std::string name;
  /// Only then does a well-known name, such as `socklen_t`, have its well-known meaning.
  bool isInSystemHeader = false;
};

struct Record;
struct CFunction;
struct CScope;

/// A type without its typedefs. Arrays of any rank, vectors and complex numbers are `count` elements.
struct CType {
  /// The type as the header writes it, with its typedefs.
  std::string spelling;
  Form form = Form::Void;
  Width width = Width::Fixed;
  bool isSigned = false;
  bool isArray = false;
  /// This is 0 for a flexible array member.
  std::int64_t count = 1;
  std::int64_t elementSize = 0;
  std::int64_t alignment = 1;
  /// The struct or union that each element is, if it is one.
  const Record* record = nullptr;
  /// What a pointer or a reference leads to.
  const CType* pointee = nullptr;
  /// Says why the real compiler's layout may be another, as where it rests on a system type that is not known. It is
  /// usually empty.
  std::string whyUncertain;
  /// The typedefs of the type and of its elements, outermost first: "socklen_t", then "__socklen_t".
  std::vector<Typedef> typedefs;
  /// What a function type takes and gives. Such a type is Void in form, and is the pointee of a function pointer.
  const CFunction* signature = nullptr;
  FloatFormat floatFormat = FloatFormat::None;
  /// Each element is a unit of text: a plain `char`, a `wchar_t`, or a `char8_t`, `char16_t` or `char32_t`.
  /// `signed char` and `unsigned char` are numbers.
  bool isCharacter = false;
  bool isConst = false;
  /// The elements are those of a vector or a complex number, or of an array of those.
  bool isVector = false;
  bool isComplex = false;
  /// The Pointer is a C++ reference.
  bool isReference = false;
  /// The Integer is a C++ pointer to a member, whose bits only the compiler knows.
  bool isMemberPointer = false;
  /// It is `va_list`, which is a pointer on some targets and a struct on others.
  bool isVaList = false;
  /// The enum that each element is. It is set only where the request wants constants.
  const CScope* enumeration = nullptr;
  /// The factors of `count`, outermost first: 2 and 3 for `int[2][3]`.
  std::vector<std::int64_t> dimensions;

  std::int64_t size() const { return count * elementSize; }
};

struct CField {
  /// This is empty for an anonymous struct or union, and for a base class.
  std::string name;
  const CType* type = nullptr;
  /// For a bit-field, these two cover the bytes that hold any of its bits.
  std::int64_t offset = 0;
  std::int64_t size = 0;
  /// This is 0 unless the field is a bit-field.
  int bitWidth = 0;
  Place place;
  /// How many bits of the byte at `offset` lie below a bit-field, from 0 to 7.
  int bitOffset = 0;
  /// The comment before or after it, with its markers, if the request wants comments. So it is in the structs below.
  std::string comment;
};

/// A struct, union or class.
struct Record {
  /// The typedef that is declared with it, or else its tag, with namespaces. It is empty if there is neither. A record
  /// of a system header has its public name, such as "FILE" and not "_IO_FILE".
  std::string name;
  bool isUnion = false;
  /// This is false for `struct S;`, whose fields the headers do not give.
  bool isComplete = true;
  std::int64_t size = 0;
  std::int64_t alignment = 1;
  /// What `#pragma pack` or `packed` limits the alignment of its fields to, or 0.
  std::int64_t pack = 0;
  /// These are sorted by offset, and include base classes and the pointers to virtual tables.
  std::vector<CField> fields;
  /// How deep records nest in it.
  int depth = 0;
  /// As in CType. A record takes it over from any of its fields.
  std::string whyUncertain;
  Place place;
  /// The alignment that it would have without an attribute of its own.
  std::int64_t fieldAlignment = 1;
  /// Under Microsoft's ABI, the largest alignment that an attribute on it or inside it demands.
  std::int64_t requiredAlignment = 1;
  /// It has unnamed bit-fields or members without a size, which are not among `fields`.
  bool hasFieldsLeftOut = false;
  /// C++ does not copy it as plain bytes in a call, because of a constructor or a destructor.
  bool isNonTrivial = false;
  /// It has a constructor, a base, a private field or the like, so Windows does not return it in registers.
  bool isNonPod = false;
  /// The slots of the vtable that a C++ class starts with, if the request wants them. Each has `this` as its first
  /// parameter.
  std::vector<const CFunction*> virtualMethods;
  bool isInSystemHeader = false;
  /// It is a C++ class with virtual methods or virtual bases.
  bool isDynamic = false;
  std::string comment;
};

/// A tag or a typedef.
struct CName {
  /// The name has its namespaces and enclosing classes, as in "gfx::Mesh::Part".
  std::string name;
  const CType* type = nullptr;
  bool isInSystemHeader = false;
  Place place;
  bool isTypedef = false;
  std::string comment;
};

/// Cdecl is the target's usual convention. Clang ignores the next three on targets other than x86.
enum class CConvention : std::uint8_t { Cdecl, StdCall, FastCall, ThisCall, Other };

/// Whether and how a library exports a function.
enum class CLinkage : std::uint8_t {
  C,
  /// It is C++ without `extern "C"`.
  Mangled,
  /// It is `inline` in C++, where a library has it only if its own code happens to need it.
  Inline,
  Static,
};

/// A function, or the signature of a function type.
struct CFunction {
  /// This is empty for a function type.
  std::string name;
  const CType* result = nullptr;
  std::vector<const CType*> parameters;
  /// There is one for each parameter, which is empty where the header gives none. A function type has names only where
  /// it is written in a typedef.
  std::vector<std::string> parameterNames;
  bool isVariadic = false;
  CConvention convention = CConvention::Cdecl;
  /// This is false for C's `int f();`, which says nothing of the parameters.
  bool hasPrototype = true;
  /// The first parameter is `this` of a C++ method.
  bool isMethod = false;

  // The rest is not set for a function type.

  CLinkage linkage = CLinkage::C;
  bool isInNamespace = false;
  bool isInSystemHeader = false;
  /// The name that a call from C links to. It is `name` unless an `asm` label gives another.
  std::string symbol;
  Place place;
};

/// A macro that has the name of a wanted function.
struct FunctionMacro {
  std::string name;
  /// This is "FooW" for `#define Foo FooW`, and otherwise empty.
  std::string alias;
  bool isInSystemHeader = false;
  Place place;
  /// An inactive branch of its header may declare a function of this name.
  bool isNamedInSkippedCode = false;
};

/// The value of an integer constant expression.
struct CInteger {
  /// An unsigned number above INT64_MAX keeps its bits, and so is negative here.
  std::int64_t value = 0;
  /// The number of bits of its type.
  int width = 0;
  bool isSigned = false;
};

/// An enumerator, an object-like macro, or a `const` variable whose value is known.
struct CConstant {
  /// The name has no namespaces or classes before it.
  std::string name;
  /// The enum or the C++ class that declares it, if any.
  const CScope* scope = nullptr;
  /// A macro has none if it is anything but an integer constant.
  std::optional<CInteger> value;
  /// Names the unknown thing of the system's that the value depends on. It is usually empty.
  std::string restsOn;
  bool isInSystemHeader = false;
  Place place;
  std::string comment;
};

/// An enum, or a C++ class that declares constants.
struct CScope {
  /// Its tag with namespaces, or else the typedef that is declared with it. It is empty if there is neither.
  std::string name;
  std::vector<const CConstant*> members;
  /// Code must write the scope before the members' names, as for an `enum class`.
  bool hidesNames = false;
  bool isInSystemHeader = false;
  /// The size and the sign of an enum's underlying type. The size is 0 for a class.
  std::int64_t size = 0;
  bool isSigned = false;
  Place place;
  std::string comment;
};

}  // namespace clrlayout::native
