// Reads a COM interface's methods in the order in which the compiler emits them, which is that of the vtable. A
// property, indexer or event gives its accessors, in the order in which they are written:
//
//     int Count { set; get; }   gives   void set_Count(int value), int get_Count()

#include <fmt/core.h>

#include "layout/csharp/bind/signatures.h"
#include "layout/csharp/syntax/locations.h"
#include "layout/csharp/syntax/member_parser.h"

namespace clrlayout::csharp {
namespace {

class ComMethodReader {
 public:
  /// `generator` is the interface's `[GeneratedComInterface]`, or null.
  ComMethodReader(Compilation& compilation, const Context& context, const Attribute* generator,
                  std::vector<ComMethod>& methods)
      : compilation_(compilation),
        context_(context),
        generator_(generator),
        signatures_(compilation, context, generator != nullptr),
        methods_(methods) {}

  void read(const Member& member) {
    using enum Member::Kind;
    if (member.has(modifier::kStatic | modifier::kConst) || !member.explicitInterface.empty()) return;
    if (member.kind == Method && member.body.empty()) {
      const std::vector<Attribute> attributes = compilation_.attributes.read(member.attributes, context_);
      add(std::string(member.name), member, signatures_.read(member, attributes), attributes);
    } else if (member.kind == EventField) {
      addSetter("add", member, {});
      addSetter("remove", member, {});
    } else if (member.kind == Property || member.kind == Indexer) {
      for (const Accessor& accessor : parseAccessors(context_.source(), member)) {
        if (!accessor.hasBody) addAccessor(member, accessor);
      }
    }
  }

 private:
  static std::string accessorName(std::string_view prefix, const Member& member) {
    return fmt::format("{}_{}", prefix, member.kind == Member::Kind::Indexer ? "Item" : member.name);
  }

  void addAccessor(const Member& member, const Accessor& accessor) {
    const std::vector<Attribute> attributes = compilation_.attributes.read(accessor.attributes, context_);
    if (accessor.keyword.is("get")) {
      add(accessorName("get", member), member, signatures_.read(member, attributes), attributes);
    } else {
      addSetter("set", member, attributes);
    }
  }

  /// A setter takes the member's type as a last parameter, `value`, and returns nothing.
  void addSetter(std::string_view prefix, const Member& member, const std::vector<Attribute>& attributes) {
    Signature signature = signatures_.read(member, {});
    signature.result.type = compilation_.binder.types().primitive(Primitive::Void);
    const Parameter value{.name = "value", .nameOffset = member.nameOffset, .type = member.type};
    signature.parameters.push_back(signatures_.readParameter(value, attributes, "param"));
    add(accessorName(prefix, member), member, std::move(signature), attributes);
  }

  void add(std::string name, const Member& member, Signature signature, const std::vector<Attribute>& attributes) {
    signature.preservesSig = preservesSig(attributes);
    signature.charSet = CharSet::Unicode;
    // The runtime's own COM returns a struct as a plain function would, so that one can stand for an HRESULT.
    signature.convention.isMemberFunction = generator_ != nullptr;
    if (generator_ != nullptr) {
      signature.convention = signatures_.unmanagedCallConvIn(attributes).value_or(signature.convention);
      useGeneratedMarshaling(signature, signatures_.stringMarshallingOf(*generator_));
    }
    methods_.push_back({std::move(signature), std::move(name), locateName(context_.source(), member)});
  }

  bool preservesSig(const std::vector<Attribute>& attributes) {
    constexpr std::int64_t kPreserveSigOption = 0x80;
    if (findAttribute(attributes, AttributeKind::PreserveSig) != nullptr) return true;
    const Attribute* options = findAttribute(attributes, AttributeKind::MethodImpl);
    if (options == nullptr || options->arguments.empty() || !options->arguments.front().property.empty()) return false;
    return (compilation_.evaluator.evaluateInt(options->firstArgument(), context_) & kPreserveSigOption) != 0;
  }

  Compilation& compilation_;
  Context context_;
  const Attribute* generator_;
  SignatureReader signatures_;
  std::vector<ComMethod>& methods_;
};

ComInterface::Kind statedInterfaceKind(Compilation& compilation, const Attribute& attribute) {
  const std::int64_t kind = compilation.evaluator.evaluateInt(attribute.firstArgument(), attribute.context);
  if (kind >= 0 && kind <= static_cast<int>(ComInterface::Kind::IInspectable)) {
    return static_cast<ComInterface::Kind>(kind);
  }
  throw ReadFailure{fmt::format("{} is not a ComInterfaceType", kind), attribute.location};
}

}  // namespace

std::optional<ComInterface> readComInterface(Compilation& compilation, const TypeSymbol& symbol) {
  const std::vector<Attribute> attributes = attributesOf(compilation, symbol);
  const Attribute* generator = findAttribute(attributes, AttributeKind::GeneratedComInterface);
  const Attribute* kind = findAttribute(attributes, AttributeKind::InterfaceType);
  ComInterface com;
  if (generator != nullptr) {
    com = {.kind = ComInterface::Kind::IUnknown, .isGenerated = true};
  } else if (kind != nullptr) {
    com.kind = statedInterfaceKind(compilation, *kind);
  } else if (findAttribute(attributes, AttributeKind::ComImport) == nullptr) {
    return std::nullopt;
  }
  for (const Part& part : symbol.parts) {
    ComMethodReader reader(compilation, {part.scope, &symbol}, generator, com.methods);
    for (const Member& member : part.syntax->members) reader.read(member);
  }
  return com;
}

}  // namespace clrlayout::csharp
