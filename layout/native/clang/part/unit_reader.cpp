#include "layout/native/clang/part/unit_reader.h"

#include <clang/AST/RecordLayout.h>
#include <clang/AST/TypeLoc.h>
#include <clang/Sema/Sema.h>

#include <algorithm>

#include "layout/native/clang/part/call_facts.h"
#include "layout/native/clang/part/constant_reader.h"
#include "layout/native/clang/part/number_kinds.h"
#include "layout/native/clang/part/places.h"
#include "layout/native/clang/part/unknowns.h"
#include "layout/native/clang/part/virtual_methods.h"

namespace clrlayout::native {
namespace {

constexpr int kBitsInByte = 8;

/// Of a longer chain of typedefs only the two ends are kept, so that a chain of n does not take n * n of memory.
constexpr std::size_t kMostTypedefs = 16;

/// Finds where a typedef writes its function type, which is the only place that has the names of the parameters.
clang::FunctionTypeLoc writtenFunctionType(const clang::TypedefNameDecl& decl) {
  for (clang::TypeLoc at = decl.getTypeSourceInfo()->getTypeLoc(); !at.isNull(); at = at.getNextTypeLoc()) {
    if (const auto function = at.getAs<clang::FunctionTypeLoc>()) return function;
  }
  return {};
}

/// A system's own names for a record begin with an underscore, or on Windows with "tag", and differ between systems.
bool isPublicName(llvm::StringRef name) {
  return !name.empty() && !name.starts_with("_") && !name.starts_with("tag");
}

/// Copies Clang's tree into plain records, in two passes. The first goes through the declarations and makes an empty
/// Record for each struct that they mention. The second fills those in, which may find more.
///
/// For `typedef struct node { struct node *next; } node_t;` the first pass makes one Record, and the names "node" and
/// "node_t" for it. The second adds the field, whose pointee is that same Record. So cycles need no special care.
class UnitReader {
 public:
  UnitReader(clang::Sema& sema, const UnknownCode& unknownCode, const ParseRequest& request, Unit& unit)
      : sema_(sema),
        context_(sema.getASTContext()),
        unknowns_(unknownCode),
        constants_(context_, unknowns_, request, unit),
        request_(request),
        unit_(unit),
        policy_(sema.getPrintingPolicy()) {
    policy_.AnonymousTagLocations = false;
    policy_.SuppressUnwrittenScope = true;
  }

  void read() {
    readScope(*context_.getTranslationUnitDecl(), "");
    readFunctionMacros();
    // The list grows meanwhile, because filling a record finds those that it points to.
    for (std::size_t next = 0; next != found_.size();) fill(*found_[next++]);
  }

 private:
  void readScope(const clang::DeclContext& scope, const std::string& prefix) {
    for (const clang::Decl* decl : scope.decls()) {
      if (decl->isInvalidDecl() || decl->isImplicit() || decl->isTemplated()) continue;
      if (const auto* function = llvm::dyn_cast<clang::FunctionDecl>(decl)) {
        readFunction(*function);
      } else if (const auto* alias = llvm::dyn_cast<clang::TypedefNameDecl>(decl)) {
        readName(*alias, prefix);
      } else if (const auto* record = llvm::dyn_cast<clang::RecordDecl>(decl)) {
        if (llvm::isa<clang::ClassTemplateSpecializationDecl>(record)) continue;
        if (record->getIdentifier() != nullptr) readName(*record, prefix);
        readScope(*record, context_.getLangOpts().CPlusPlus ? within(prefix, *record) : prefix);
      } else if (const auto* space = llvm::dyn_cast<clang::NamespaceDecl>(decl)) {
        if (!space->isStdNamespace()) readScope(*space, space->isInline() ? prefix : within(prefix, *space));
      } else if (const auto* linkage = llvm::dyn_cast<clang::LinkageSpecDecl>(decl)) {
        readScope(*linkage, prefix);
      } else {
        constants_.read(*decl);
      }
    }
  }

  static std::string within(const std::string& prefix, const clang::NamedDecl& scope) {
    return scope.getIdentifier() == nullptr ? prefix : prefix + scope.getName().str() + "::";
  }

  void readName(const clang::TypeDecl& decl, const std::string& prefix) {
    const bool isInSystemHeader = isSystems(decl);
    const clang::QualType type = context_.getTypeDeclType(&decl);
    if (!isInSystemHeader) instantiate(type, decl.getLocation());
    const auto* alias = llvm::dyn_cast<clang::TypedefNameDecl>(&decl);
    unit_.names.push_back({prefix + decl.getName().str(), typeOf(type), isInSystemHeader, placeOf(decl),
                           alias != nullptr, commentOn(decl, request_)});
    const clang::RecordDecl* record = type->getAsRecordDecl();
    if (alias == nullptr || record == nullptr) return;
    Entry& entry = entryOf(*record);
    if (entry.hasTypedef || !givesItsName(*alias, *record)) return;
    entry.hasTypedef = true;
    entry.record->name = unit_.names.back().name;
  }

  bool isSystems(const clang::Decl& decl) const { return isSystems(decl.getLocation()); }

  bool isSystems(clang::SourceLocation location) const {
    return isInSystemHeader(location, context_.getSourceManager(), request_);
  }

  std::string whyUncertain(const clang::Decl& decl) {
    const std::string_view cause = unknowns_.behind(&decl);
    return cause.empty() ? "" : "its layout rests on " + std::string(cause);
  }

  /// `typedef struct node {...} node_t` names its struct, but `typedef struct timeval stamp_t` only uses one.
  bool givesItsName(const clang::TypedefNameDecl& alias, const clang::RecordDecl& record) const {
    if (llvm::isa<clang::ClassTemplateSpecializationDecl>(record)) return true;
    if (isSystems(alias) && !isPublicName(record.getName()) && isPublicName(alias.getName())) return true;
    if (isSystems(alias) && llvm::StringRef(record.getName()).equals_insensitive(alias.getName())) return false;
    const auto* written = llvm::dyn_cast<clang::ElaboratedType>(alias.getUnderlyingType().getTypePtr());
    const bool isDeclaredWithIt = written != nullptr && written->getOwnedTagDecl() != nullptr;
    return isDeclaredWithIt && (!isSystems(alias) || isPublicName(alias.getName()));
  }

  void readFunction(const clang::FunctionDecl& decl) {
    if (decl.getIdentifier() == nullptr || llvm::isa<clang::CXXMethodDecl>(decl)) return;
    CFunction function{decl.getName().str()};
    readExportFacts(decl, function);
    function.isInSystemHeader = isSystems(decl);
    if (!function.isInSystemHeader && function.linkage == CLinkage::C) unit_.ownSymbols.push_back(function.symbol);
    const auto isWanted = [&](const std::string& name) {
      return std::ranges::binary_search(request_.wanted.functions, name);
    };
    if (!isWanted(function.name) && !isWanted(function.symbol)) return;
    readCallingFacts(*decl.getType()->castAs<clang::FunctionType>(), function);
    function.place = placeOf(decl);
    const auto use = [&](clang::QualType type) {
      // glibc takes every kind of socket address through such a union, which C passes as its first member.
      const clang::RecordDecl* record = type->getAsRecordDecl();
      if (record != nullptr && record->hasAttr<clang::TransparentUnionAttr>() && !record->field_empty())
        type = record->field_begin()->getType();
      instantiate(type->getPointeeType().isNull() ? type : type->getPointeeType(), decl.getLocation());
      return typeOf(type);
    };
    function.result = use(decl.getReturnType());
    for (const clang::ParmVarDecl* parameter : decl.parameters()) {
      function.parameters.push_back(use(parameter->getType()));
      function.parameterNames.push_back(parameter->getName().str());
    }
    function.isVariadic = decl.isVariadic();
    // Of C++ overloads, only the one with C linkage is exported under the plain name.
    unit_.functions.insert(decl.isExternC() ? unit_.functions.end() : unit_.functions.begin(), std::move(function));
  }

  void readFunctionMacros() {
    clang::Preprocessor& preprocessor = sema_.getPreprocessor();
    for (const std::string& name : request_.wanted.functions) {
      const clang::MacroInfo* macro = preprocessor.getMacroInfo(preprocessor.getIdentifierInfo(name));
      if (macro == nullptr || !standsForFunction(*macro, preprocessor, context_)) continue;
      const clang::SourceLocation location = macro->getDefinitionLoc();
      unit_.functionMacros.push_back({name, aliasOf(*macro), isSystems(location), placeOf(location),
                                      isNamedInSkippedCode(name, *macro, preprocessor)});
    }
  }

  CFunction* signatureOf(const clang::FunctionType& type) {
    CFunction& signature = unit_.signatures.emplace_back();
    readCallingFacts(type, signature);
    signature.result = typeOf(type.getReturnType());
    if (const auto* prototype = llvm::dyn_cast<clang::FunctionProtoType>(&type)) {
      for (const clang::QualType parameter : prototype->param_types())
        signature.parameters.push_back(typeOf(parameter));
      signature.isVariadic = prototype->isVariadic();
    }
    signature.parameterNames.resize(signature.parameters.size());
    return &signature;
  }

  /// Clang shares one type between all functions of a signature, so a typedef that has parameter names gets a copy.
  void nameParameters(clang::QualType type, CType& result) {
    const CType& function = result.pointee != nullptr ? *result.pointee : result;
    if (function.signature == nullptr) return;
    clang::FunctionTypeLoc written;
    for (const auto* alias = type->getAs<clang::TypedefType>(); alias != nullptr && written.isNull();
         alias = alias->desugar()->getAs<clang::TypedefType>()) {
      written = writtenFunctionType(*alias->getDecl());
    }
    if (written.isNull() || written.getNumParams() != function.signature->parameters.size()) return;
    CFunction& named = unit_.signatures.emplace_back(*function.signature);
    for (unsigned i = 0; i < written.getNumParams(); ++i) {
      if (written.getParam(i) != nullptr) named.parameterNames[i] = written.getParam(i)->getName().str();
    }
    CType& holder = result.pointee != nullptr ? unit_.types.emplace_back(function) : result;
    holder.signature = &named;
    if (result.pointee != nullptr) result.pointee = &holder;
  }

  /// Clang gives a template no layout until something needs it to be complete.
  void instantiate(clang::QualType type, clang::SourceLocation location) {
    if (type->isRecordType()) static_cast<void>(sema_.isCompleteType(location, type));
  }

  Place placeOf(const clang::Decl& decl) const { return placeOf(decl.getLocation()); }

  Place placeOf(clang::SourceLocation location) const { return placeAt(location, context_.getSourceManager()); }

  const CType* typeOf(clang::QualType type) {
    if (const CType* known = types_.lookup(type.getAsOpaquePtr())) return known;
    CType& result = unit_.types.emplace_back();
    types_[type.getAsOpaquePtr()] = &result;
    result.spelling = type.getAsString(policy_);
    const clang::QualType element = elementOf(type, result);
    // Under Microsoft's ABI, a pointer to a member has no size until Clang is asked to complete it.
    if (element->isMemberPointerType()) static_cast<void>(sema_.isCompleteType({}, element));
    classify(element, result);
    readPassingFacts(type, element, context_, result);
    nameParameters(type, result);
    if (result.form != Form::Void && !element->isIncompleteType() && !isBroken(element)) {
      const clang::TypeInfoChars info = context_.getTypeInfoInChars(element);
      result.elementSize = info.Width.getQuantity();
      result.alignment = (type->isIncompleteType() ? info.Align : context_.getTypeAlignInChars(type)).getQuantity();
    }
    return &result;
  }

  static bool isBroken(clang::QualType type) {
    const clang::RecordDecl* record = type->getAsRecordDecl();
    return record != nullptr && record->isInvalidDecl();
  }

  static void addDimension(std::int64_t length, CType& result) {
    result.count *= length;
    result.dimensions.push_back(length);
  }

  /// Strips arrays, vectors and complex numbers off a type, and multiplies their lengths into `result.count`.
  clang::QualType elementOf(clang::QualType type, CType& result) {
    for (;; result.isArray = true) {
      if (const auto* atomic = type->getAs<clang::AtomicType>()) type = atomic->getValueType();
      readTypedefs(type, result);
      if (const clang::ArrayType* array = context_.getAsArrayType(type)) {
        const auto* sized = llvm::dyn_cast<clang::ConstantArrayType>(array);
        addDimension(sized != nullptr ? static_cast<std::int64_t>(sized->getSize().getZExtValue()) : 0, result);
        type = array->getElementType();
      } else if (const auto* vector = type->getAs<clang::VectorType>()) {
        addDimension(vector->getNumElements(), result);
        type = vector->getElementType();
      } else if (const auto* complex = type->getAs<clang::ComplexType>()) {
        addDimension(2, result);
        type = complex->getElementType();
      } else {
        return type;
      }
    }
  }

  void readTypedefs(clang::QualType type, CType& result) {
    for (const auto* alias = type->getAs<clang::TypedefType>(); alias != nullptr;
         alias = alias->desugar()->getAs<clang::TypedefType>()) {
      const clang::TypedefNameDecl& decl = *alias->getDecl();
      if (result.whyUncertain.empty()) result.whyUncertain = whyUncertain(decl);
      if (result.typedefs.size() == kMostTypedefs) result.typedefs.erase(result.typedefs.begin() + kMostTypedefs / 2);
      result.typedefs.push_back({decl.getName().str(), isSystems(decl)});
    }
  }

  void classify(clang::QualType type, CType& result) {
    if (const clang::RecordDecl* record = type->getAsRecordDecl()) {
      result.form = Form::Record;
      result.record = entryOf(*record).record;
    } else if (type->hasPointerRepresentation()) {
      result.form = Form::Pointer;
      result.width = Width::Pointer;
      if (!type->getPointeeType().isNull()) result.pointee = typeOf(type->getPointeeType());
    } else if (type->isRealFloatingType()) {
      result.form = Form::Float;
      result.floatFormat = floatFormatOf(type, context_);
    } else if (type->isIntegralOrEnumerationType() || type->isMemberPointerType()) {
      result.form = Form::Integer;
      result.isSigned = type->isSignedIntegerOrEnumerationType();
      result.width = widthOf(*type, result.typedefs, context_);
      result.enumeration = constants_.enumOf(type);
      result.isCharacter = isCharacter(*type, result.typedefs);
    } else if (const auto* function = type->getAs<clang::FunctionType>()) {
      result.signature = signatureOf(*function);
    }
  }

  struct Entry {
    Record* record = nullptr;
    const clang::RecordDecl* decl = nullptr;
    bool hasTypedef = false;
    bool isFilled = false;
  };

  Entry& entryOf(const clang::RecordDecl& decl) {
    Entry*& entry = entries_[decl.getCanonicalDecl()];
    if (entry == nullptr) {
      entry = found_.emplace_back(std::make_unique<Entry>(Entry{&unit_.records.emplace_back(), &decl})).get();
      clang::PrintingPolicy bare = policy_;
      bare.SuppressTagKeyword = true;
      if (decl.getIdentifier() != nullptr) entry->record->name = context_.getTypeDeclType(&decl).getAsString(bare);
    }
    return *entry;
  }

  void fill(Entry& entry) {
    if (std::exchange(entry.isFilled, true)) return;
    Record& record = *entry.record;
    const clang::RecordDecl* decl = entry.decl->getDefinition();
    record.isUnion = entry.decl->isUnion();
    record.isComplete = decl != nullptr && !decl->isInvalidDecl();
    record.place = placeOf(record.isComplete ? *decl : *entry.decl);
    record.isInSystemHeader = isSystems(record.isComplete ? *decl : *entry.decl);
    record.comment = commentOn(record.isComplete ? *decl : *entry.decl, request_);
    if (!record.isComplete) return;

    const clang::ASTRecordLayout& layout = context_.getASTRecordLayout(decl);
    readPassingFacts(*decl, record);
    record.size = layout.getSize().getQuantity();
    record.alignment = layout.getAlignment().getQuantity();
    record.whyUncertain = whyUncertain(*decl);
    record.pack = decl->hasAttr<clang::PackedAttr>() ? 1 : context_.getLangOpts().PackStruct;
    if (const auto* pack = decl->getAttr<clang::MaxFieldAlignmentAttr>())
      record.pack = pack->getAlignment() / kBitsInByte;
    if (const auto* asClass = llvm::dyn_cast<clang::CXXRecordDecl>(decl)) addHiddenParts(*asClass, layout, record);
    for (const clang::FieldDecl* field : decl->fields()) {
      if (field->isZeroSize(context_) || (field->isBitField() && field->getIdentifier() == nullptr)) continue;
      const auto bit = static_cast<std::int64_t>(layout.getFieldOffset(field->getFieldIndex()));
      CField& added = add(record, field->getName().str(), field->getType(), bit / kBitsInByte);
      added.place = placeOf(*field);
      added.comment = commentOn(*field, request_);
      if (!field->isBitField()) continue;
      added.bitWidth = static_cast<int>(field->getBitWidth()->EvaluateKnownConstInt(context_).getZExtValue());
      added.bitOffset = static_cast<int>(bit % kBitsInByte);
      added.size = (added.bitOffset + added.bitWidth + kBitsInByte - 1) / kBitsInByte;
    }
    std::ranges::stable_sort(record.fields, {}, &CField::offset);
  }

  /// Adds what a C++ class holds beside its fields: the pointers to virtual tables, and its bases.
  void addHiddenParts(const clang::CXXRecordDecl& decl, const clang::ASTRecordLayout& layout, Record& record) {
    record.isDynamic = decl.isDynamicClass();
    if (layout.hasOwnVFPtr()) add(record, "__vfptr", context_.VoidPtrTy, 0);
    if (layout.hasOwnVBPtr()) add(record, "__vbptr", context_.VoidPtrTy, layout.getVBPtrOffset().getQuantity());
    const auto addBase = [&](const clang::CXXBaseSpecifier& specifier) {
      const clang::CXXRecordDecl* base = specifier.getType()->getAsCXXRecordDecl();
      if (base->isEmpty()) return;
      const auto offset = specifier.isVirtual() ? layout.getVBaseClassOffset(base) : layout.getBaseClassOffset(base);
      add(record, "", specifier.getType(), offset.getQuantity()).size =
          context_.getASTRecordLayout(base).getNonVirtualSize().getQuantity();
      if (base->getNumVBases() > 0) record.whyUncertain = "it inherits from a class that has virtual bases";
    };
    for (const clang::CXXBaseSpecifier& base : decl.bases()) {
      if (!base.isVirtual()) addBase(base);
    }
    for (const clang::CXXBaseSpecifier& base : decl.vbases()) addBase(base);
    if (request_.wanted.virtualMethods) addVirtualMethods(decl, record);
  }

  void addVirtualMethods(const clang::CXXRecordDecl& decl, Record& record) {
    for (const clang::CXXMethodDecl* method : virtualMethodsOf(decl)) {
      CFunction& function = *signatureOf(*method->getType()->castAs<clang::FunctionType>());
      function.name = method->getNameAsString();
      function.isMethod = true;
      function.place = placeOf(*method);
      function.parameters.insert(function.parameters.begin(), typeOf(method->getThisType()));
      function.parameterNames = {"this"};
      for (const clang::ParmVarDecl* parameter : method->parameters())
        function.parameterNames.push_back(parameter->getName().str());
      record.virtualMethods.push_back(&function);
    }
  }

  CField& add(Record& record, std::string name, clang::QualType fieldType, std::int64_t offset) {
    const CType* type = typeOf(fieldType);
    if (record.whyUncertain.empty()) record.whyUncertain = type->whyUncertain;
    if (const clang::RecordDecl* nested =
            context_.getBaseElementType(fieldType).getAtomicUnqualifiedType()->getAsRecordDecl()) {
      Entry& inner = entryOf(*nested);
      fill(inner);
      record.depth = std::max(record.depth, inner.record->depth + 1);
      if (record.whyUncertain.empty()) record.whyUncertain = inner.record->whyUncertain;
    }
    return record.fields.emplace_back(CField{std::move(name), type, offset, type->size(), 0, record.place});
  }

  clang::Sema& sema_;
  clang::ASTContext& context_;
  Unknowns unknowns_;
  ConstantReader constants_;
  const ParseRequest& request_;
  Unit& unit_;
  clang::PrintingPolicy policy_;
  llvm::DenseMap<void*, const CType*> types_;
  llvm::DenseMap<const clang::Decl*, Entry*> entries_;
  std::vector<std::unique_ptr<Entry>> found_;
};

}  // namespace

void readUnit(clang::Sema& sema, const UnknownCode& unknownCode, const ParseRequest& request, Unit& unit) {
  UnitReader(sema, unknownCode, request, unit).read();
}

}  // namespace clrlayout::native
