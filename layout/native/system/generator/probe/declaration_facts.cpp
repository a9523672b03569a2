#include "layout/native/system/generator/probe/declaration_facts.h"

#include <clang/AST/Attr.h>
#include <clang/AST/RecordLayout.h>

#include "layout/native/system/generator/probe/declaration_writer.h"

namespace clrlayout::probe {
namespace {

class DeclarationReader {
 public:
  DeclarationReader(const clang::ASTContext& context, std::vector<Fact>& facts) : context_(context), facts_(facts) {}

  /// What a record declares inside itself is moved out of it, as C does.
  void readScope(const clang::DeclContext& scope) {
    for (const clang::Decl* decl : scope.decls()) {
      if (decl->isInvalidDecl() || decl->isImplicit() || decl->isTemplated()) continue;
      if (const auto* linkage = llvm::dyn_cast<clang::LinkageSpecDecl>(decl)) {
        readScope(*linkage);
      } else if (const auto* tag = llvm::dyn_cast<clang::TagDecl>(decl)) {
        if (!llvm::isa<clang::ClassTemplateSpecializationDecl>(tag)) readTag(*tag);
      } else if (const auto* named = llvm::dyn_cast<clang::NamedDecl>(decl); named != nullptr && !scope.isRecord()) {
        readOrdinary(*named);
      }
    }
  }

 private:
  void readTag(const clang::TagDecl& decl) {
    const std::string key = keyOf(decl);
    if (!decl.isEnum() && decl.getIdentifier() != nullptr) add(decl, {"declare", "tag " + key, key + ';'});
    if (!decl.isThisDeclarationADefinition()) return;
    if (!decl.isEnum()) readScope(decl);
    if (key.empty() || (decl.getIdentifier() == nullptr && decl.getTypedefNameForAnonDecl() != nullptr)) return;
    if (addDeclaration(decl, key) && !decl.isEnum()) addLayout(decl, key, context_.getTagDeclType(&decl));
  }

  void readOrdinary(const clang::NamedDecl& decl) {
    if (decl.getIdentifier() == nullptr) return;
    const std::string key = decl.getName().str();
    if (const auto* alias = llvm::dyn_cast<clang::TypedefNameDecl>(&decl)) {
      const clang::QualType type = context_.getTypedefType(alias);
      const clang::TagDecl* tag = type->getAsTagDecl();
      const bool isMeasured = tag != nullptr ? tag->getTypedefNameForAnonDecl() == alias && !tag->isEnum()
                                             : type->isArithmeticType() || type->isConstantArrayType();
      if (addDeclaration(decl, key) && isMeasured) addLayout(decl, key, type);
      return;
    }
    const auto* function = llvm::dyn_cast<clang::FunctionDecl>(&decl);
    const auto* variable = llvm::dyn_cast<clang::VarDecl>(&decl);
    if ((function != nullptr && function->isExternC()) || (variable != nullptr && variable->hasExternalStorage()))
      addDeclaration(decl, key);
  }

  bool addDeclaration(const clang::NamedDecl& decl, const std::string& key) {
    DeclarationWriter writer(context_);
    std::string text = writer.write(decl);
    // C's `lseek` may be the symbol `lseek64`, and then says nothing of the `lseek` that a P/Invoke finds.
    const auto* label = decl.getMostRecentDecl()->getAttr<clang::AsmLabelAttr>();
    if (label != nullptr && llvm::isa<clang::FunctionDecl>(decl) && text.ends_with(';'))
      text.insert(text.size() - 1, " __asm__(\"" + label->getLabel().str() + "\")");
    return writer.isWhole() &&
           add(decl, {"declare", key, std::move(text), {writer.needs().begin(), writer.needs().end()}});
  }

  void addLayout(const clang::Decl& decl, const std::string& key, clang::QualType type) {
    const clang::TypeInfoChars info = context_.getTypeInfoInChars(type);
    std::string text =
        key + ": " + std::to_string(info.Width.getQuantity()) + ' ' + std::to_string(info.Align.getQuantity());
    if (const clang::RecordDecl* record = type->getAsRecordDecl()) text += offsetsOf(*record);
    add(decl, {"layout", "layout " + key, std::move(text), {key}});
  }

  std::string offsetsOf(const clang::RecordDecl& record) const {
    const clang::ASTRecordLayout& layout = context_.getASTRecordLayout(&record);
    const std::uint64_t bitsInByte = context_.getCharWidth();
    std::string text;
    for (const clang::FieldDecl* field : record.fields()) {
      if (field->isBitField() && field->getIdentifier() == nullptr) continue;
      const std::uint64_t bit = layout.getFieldOffset(field->getFieldIndex());
      text += ' ' + std::to_string(bit / bitsInByte);
      if (bit % bitsInByte != 0) text += '.' + std::to_string(bit % bitsInByte);
      const clang::RecordDecl* nested = field->getType()->getBaseElementTypeUnsafe()->getAsRecordDecl();
      if (nested != nullptr && keyOf(*nested).empty()) text += " (" + offsetsOf(*nested) + " )";
    }
    return text;
  }

  /// Keeps the first declaration of a key that the system's headers have, and the first that the compiler's have.
  bool add(const clang::Decl& decl, Fact fact) {
    fact.file = headerOf(decl.getLocation(), context_.getSourceManager());
    if (fact.file.empty() || !seen_.insert(fact.file == kCompilerFile ? fact.key + '<' : fact.key).second) return false;
    facts_.push_back(std::move(fact));
    return true;
  }

  const clang::ASTContext& context_;
  std::vector<Fact>& facts_;
  llvm::StringSet<> seen_;
};

}  // namespace

void addDeclarationFacts(const clang::ASTContext& context, std::vector<Fact>& facts) {
  DeclarationReader(context, facts).readScope(*context.getTranslationUnitDecl());
}

}  // namespace clrlayout::probe
