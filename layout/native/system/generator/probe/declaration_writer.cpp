#include "layout/native/system/generator/probe/declaration_writer.h"

#include <clang/AST/Attr.h>
#include <clang/AST/TypeLoc.h>
#include <llvm/ADT/StringExtras.h>

namespace clrlayout::probe {
namespace {

constexpr unsigned kBitsInByte = 8;

std::string spaced(const std::string& left, const std::string& right) {
  return left.empty() || right.empty() ? left + right : left + ' ' + right;
}

std::string qualifiersOf(clang::QualType type) {
  return spaced(type.isLocalConstQualified() ? "const" : "", type.isLocalVolatileQualified() ? "volatile" : "");
}

bool isPointerDeclarator(const std::string& inner) {
  return inner.starts_with('*') || inner.starts_with('&') || inner.starts_with('^');
}

std::string attributesOf(const clang::Decl& decl) {
  std::vector<std::string> names;
  if (decl.hasAttr<clang::PackedAttr>()) names.emplace_back("packed");
  if (decl.hasAttr<clang::TransparentUnionAttr>()) names.emplace_back("transparent_union");
  if (const unsigned bits = decl.getMaxAlignment())
    names.push_back("aligned(" + std::to_string(bits / kBitsInByte) + ")");
  return names.empty() ? "" : "__attribute__((" + llvm::join(names, ",") + "))";
}

std::string keywordOf(const clang::TagDecl& decl) {
  if (decl.isEnum()) return "enum";
  return decl.isUnion() ? "union" : "struct";
}

/// The attribute is read, and not the type's convention, so that the text is the same where `__stdcall` is ignored.
std::string conventionOf(const clang::AttributedType& type) {
  switch (type.getAttrKind()) {
    case clang::attr::StdCall: return "__stdcall";
    case clang::attr::FastCall: return "__fastcall";
    case clang::attr::ThisCall: return "__thiscall";
    case clang::attr::VectorCall: return "__vectorcall";
    default: return {};
  }
}

std::string enumBody(const clang::EnumDecl& decl) {
  std::vector<std::string> enumerators;
  llvm::APSInt next = llvm::APSInt::get(0);
  for (const clang::EnumConstantDecl* enumerator : decl.enumerators()) {
    const llvm::APSInt value = enumerator->getInitVal();
    enumerators.push_back(enumerator->getName().str());
    if (!llvm::APSInt::isSameValue(value, next)) enumerators.back() += '=' + llvm::toString(value, 10);
    next = value.extend(value.getBitWidth() + 1);
    ++next;
  }
  const std::string fixed = decl.isFixed() ? ": " + decl.getIntegerType().getCanonicalType().getAsString() : "";
  const std::string head =
      spaced(spaced(decl.isScoped() ? "enum class" : "enum", attributesOf(decl)), decl.getName().str());
  return spaced(head, fixed) + " {" + llvm::join(enumerators, ",") + '}';
}

/// Finds the nameless record that a declaration of this type defines.
const clang::TagDecl* namelessRecordIn(clang::QualType type) {
  const clang::Type* base = type.getTypePtr();
  while (base->isPointerType() || base->isArrayType()) base = base->getPointeeOrArrayElementType();
  const clang::RecordDecl* record = base->getAsRecordDecl();
  return record != nullptr && record->getIdentifier() == nullptr ? record : nullptr;
}

}  // namespace

std::string keyOf(const clang::TagDecl& decl) {
  if (decl.getIdentifier() != nullptr) return keywordOf(decl) + ' ' + decl.getName().str();
  if (const clang::TypedefNameDecl* alias = decl.getTypedefNameForAnonDecl()) return alias->getName().str();
  const auto* asEnum = llvm::dyn_cast<clang::EnumDecl>(&decl);
  return asEnum == nullptr || asEnum->enumerators().empty() ? "" : asEnum->enumerator_begin()->getName().str();
}

std::string DeclarationWriter::write(const clang::NamedDecl& decl) {
  subject_ = &decl;
  if (const auto* alias = llvm::dyn_cast<clang::TypedefNameDecl>(&decl)) return typedefOf(*alias);
  if (const auto* asEnum = llvm::dyn_cast<clang::EnumDecl>(&decl)) return enumBody(*asEnum) + ';';
  if (const auto* record = llvm::dyn_cast<clang::RecordDecl>(&decl))
    return withPacking(record, [&] { return recordBody(*record) + ';'; });
  const clang::TypeSourceInfo& written = *llvm::cast<clang::DeclaratorDecl>(decl).getTypeSourceInfo();
  const std::string text = declare(written.getType(), decl.getName().str(), callOf(written)) + ';';
  return llvm::isa<clang::VarDecl>(decl) ? "extern " + text : text;
}

std::string DeclarationWriter::typedefOf(const clang::TypedefNameDecl& decl) {
  const clang::TagDecl* record = namelessRecordIn(decl.getUnderlyingType());
  const bool definesIt = record != nullptr && (keyOf(*record).empty() || record->getTypedefNameForAnonDecl() == &decl);
  return withPacking(definesIt ? record : nullptr, [&] {
    const std::string text = declare(decl.getUnderlyingType(), decl.getName().str(), callOf(*decl.getTypeSourceInfo()));
    return "typedef " + spaced(text, attributesOf(decl)) + ';';
  });
}

std::string DeclarationWriter::withPacking(const clang::TagDecl* defined, llvm::function_ref<std::string()> write) {
  if (defined == nullptr) return write();
  const auto* limit = defined->getAttr<clang::MaxFieldAlignmentAttr>();
  const unsigned packing = limit != nullptr ? limit->getAlignment() / kBitsInByte : 0;
  if (packing == packing_) return write();
  const unsigned outer = std::exchange(packing_, packing);
  const std::string text = write();
  packing_ = outer;
  return "_Pragma(\"pack(push," + std::to_string(packing) + ")\") " + text + " _Pragma(\"pack(pop)\")";
}

DeclarationWriter::Call DeclarationWriter::callOf(const clang::TypeSourceInfo& written) {
  for (clang::TypeLoc at = written.getTypeLoc(); !at.isNull(); at = at.getNextTypeLoc()) {
    const auto function = at.getAs<clang::FunctionTypeLoc>();
    if (!function) continue;
    Call call;
    for (const clang::ParmVarDecl* parameter : function.getParams())
      call.parameterNames.push_back(parameter != nullptr ? parameter->getName().str() : "");
    return call;
  }
  return {};
}

/// C writes a type around its name, so this goes from the outermost type inwards and wraps `inner` at each step: for a
/// pointer to an array of int, "p" becomes "*p", "(*p)[3]" and "int (*p)[3]".
std::string DeclarationWriter::declare(clang::QualType type, const std::string& inner, Call call) {
  const clang::Type* bare = type.getTypePtr();
  const auto within = [&](clang::QualType next) { return context_.getQualifiedType(next, type.getLocalQualifiers()); };
  if (const auto* attributed = llvm::dyn_cast<clang::AttributedType>(bare)) {
    if (call.convention.empty()) call.convention = conventionOf(*attributed);
    return declare(within(attributed->getModifiedType()), inner, std::move(call));
  }
  if (const auto* adjusted = llvm::dyn_cast<clang::AdjustedType>(bare))
    return declare(adjusted->getOriginalType(), inner);
  if (const auto* function = llvm::dyn_cast<clang::FunctionType>(bare)) return declareFunction(*function, inner, call);
  if (llvm::isa<clang::PointerType, clang::BlockPointerType, clang::LValueReferenceType>(bare)) {
    const char* sign = bare->isBlockPointerType() ? "^" : "&";
    if (bare->isPointerType()) sign = "*";
    return declare(bare->getPointeeType(), sign + spaced(qualifiersOf(type), inner), std::move(call));
  }
  if (const auto* array = llvm::dyn_cast<clang::ArrayType>(bare)) {
    const auto* sized = llvm::dyn_cast<clang::ConstantArrayType>(array);
    needComplete(array->getElementType());
    return declare(within(array->getElementType()),
                   (isPointerDeclarator(inner) ? '(' + inner + ')' : inner) + '[' +
                       (sized != nullptr ? std::to_string(sized->getSize().getZExtValue()) : "") + ']');
  }
  const auto* alias = llvm::dyn_cast<clang::TypedefType>(bare);
  const bool isGlobalTypedef =
      alias != nullptr && alias->getDecl()->getDeclContext()->getRedeclContext()->isTranslationUnit();
  const clang::QualType plainer = bare->getLocallyUnqualifiedSingleStepDesugaredType();
  if (!isGlobalTypedef && plainer.getTypePtr() != bare) return declare(within(plainer), inner, std::move(call));
  return spaced(spaced(qualifiersOf(type), baseName(*bare)), inner);
}

std::string DeclarationWriter::declareFunction(const clang::FunctionType& type, const std::string& inner,
                                               const Call& call) {
  std::vector<std::string> parameters;
  if (const auto* prototype = llvm::dyn_cast<clang::FunctionProtoType>(&type)) {
    for (const clang::QualType parameter : prototype->param_types()) {
      const std::size_t at = parameters.size();
      parameters.push_back(declare(parameter, at < call.parameterNames.size() ? call.parameterNames[at] : ""));
    }
    if (prototype->isVariadic()) parameters.emplace_back("...");
    if (parameters.empty()) parameters.emplace_back("void");
  }
  const std::string name = spaced(call.convention, inner);
  return declare(type.getReturnType(), (isPointerDeclarator(inner) ? '(' + name + ')' : name) + '(' +
                                           llvm::join(parameters, ",") + ')' + (type.isConst() ? " const" : ""));
}

std::string DeclarationWriter::baseName(const clang::Type& type) {
  if (const auto* alias = llvm::dyn_cast<clang::TypedefType>(&type)) {
    return *needs_.insert(alias->getDecl()->getName().str()).first;
  }
  if (const auto* builtin = llvm::dyn_cast<clang::BuiltinType>(&type))
    return builtin->getName(context_.getPrintingPolicy()).str();
  if (const auto* tag = llvm::dyn_cast<clang::TagType>(&type)) return tagName(*tag->getDecl());
  if (const auto* complex = llvm::dyn_cast<clang::ComplexType>(&type))
    return "_Complex " + declare(complex->getElementType().getCanonicalType(), "");
  if (const auto* atomic = llvm::dyn_cast<clang::AtomicType>(&type))
    return "_Atomic(" + declare(atomic->getValueType(), "") + ')';
  if (const auto* vector = llvm::dyn_cast<clang::VectorType>(&type)) {
    return declare(vector->getElementType(),
                   "__attribute__((vector_size(" + std::to_string(context_.getTypeSize(&type) / kBitsInByte) + ")))");
  }
  isWhole_ = false;
  return {};
}

std::string DeclarationWriter::tagName(const clang::TagDecl& decl) {
  if (llvm::isa<clang::ClassTemplateSpecializationDecl>(decl) ||
      !decl.getDeclContext()->getEnclosingNamespaceContext()->isTranslationUnit()) {
    isWhole_ = false;
  }
  const auto* asEnum = llvm::dyn_cast<clang::EnumDecl>(&decl);
  const clang::TypedefNameDecl* alias = decl.getTypedefNameForAnonDecl();
  if (decl.getIdentifier() != nullptr || (alias != nullptr && alias != subject_)) {
    if (asEnum != nullptr || alias != nullptr) needs_.insert(keyOf(decl));
    return keyOf(decl);
  }
  if (asEnum == nullptr) return recordBody(llvm::cast<clang::RecordDecl>(decl));
  // The enumerators of an enum that has no name at all are a fact of their own.
  return alias != nullptr ? enumBody(*asEnum) : declare(asEnum->getIntegerType(), "");
}

std::string DeclarationWriter::recordBody(const clang::RecordDecl& decl) {
  std::string head = spaced(keywordOf(decl), attributesOf(decl));
  if (const auto* uuid = decl.getAttr<clang::UuidAttr>())
    head += " __declspec(uuid(\"" + uuid->getGuid().str() + "\"))";
  head = spaced(head, decl.getName().str());
  std::string members;
  if (const auto* asClass = llvm::dyn_cast<clang::CXXRecordDecl>(&decl)) {
    for (const clang::CXXBaseSpecifier& base : asClass->bases()) {
      needComplete(base.getType());
      head += &base == asClass->bases_begin() ? " : " : ", ";
      head += (base.isVirtual() ? "virtual " : "") + base.getType()->getAsRecordDecl()->getName().str();
    }
    members = virtualMethods(*asClass);
  }
  for (const clang::FieldDecl* each : decl.fields()) members += field(*each);
  return head + " {" + members + '}';
}

std::string DeclarationWriter::virtualMethods(const clang::CXXRecordDecl& decl) {
  std::string text;
  for (const clang::CXXMethodDecl* method : decl.methods()) {
    if (!method->isVirtual() || method->isImplicit()) continue;
    const clang::TypeSourceInfo& written = *method->getTypeSourceInfo();
    const std::string name = method->getNameAsString();
    text += "virtual ";
    text +=
        llvm::isa<clang::CXXDestructorDecl>(method) ? name + "()" : declare(written.getType(), name, callOf(written));
    text += method->isPureVirtual() ? "=0;" : ";";
  }
  return text;
}

std::string DeclarationWriter::field(const clang::FieldDecl& decl) {
  needComplete(decl.getType());
  const clang::TagDecl* record = namelessRecordIn(decl.getType());
  return withPacking(record != nullptr && keyOf(*record).empty() ? record : nullptr, [&] {
    std::string text = declare(decl.getType(), decl.getName().str());
    if (decl.isBitField()) text += ':' + llvm::toString(decl.getBitWidth()->EvaluateKnownConstInt(context_), 10);
    return spaced(text, attributesOf(decl)) + ';';
  });
}

void DeclarationWriter::needComplete(clang::QualType type) {
  if (const clang::TagDecl* tag = type->getBaseElementTypeUnsafe()->getAsTagDecl()) needs_.insert(keyOf(*tag));
  needs_.erase("");
}

}  // namespace clrlayout::probe
