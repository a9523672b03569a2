#include "layout/native/system/generator/probe/macro_facts.h"

#include <clang/AST/Expr.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>

#include "layout/native/system/generator/probe/macro_expansion.h"

namespace clrlayout::probe {
namespace {

/// The name of the constant for a macro ends in the index of its fact.
constexpr llvm::StringLiteral kConstantPrefix = "__clrlayout_value";

/// Writes an integer so that it keeps its promoted type, and so that `#if` can read it.
std::optional<std::string> literalOf(const clang::Expr& value, const clang::ASTContext& context) {
  clang::QualType type = value.getType().getCanonicalType().getUnqualifiedType();
  clang::Expr::EvalResult result;
  if (value.containsErrors() || !type->isBuiltinType() || !type->isIntegerType() ||
      !value.EvaluateAsInt(result, context))
    return std::nullopt;
  if (context.isPromotableIntegerType(type)) type = context.getPromotedIntegerType(type);
  const clang::QualType signedType = type->isUnsignedIntegerType() ? context.getCorrespondingSignedType(type) : type;
  std::string suffix = type->isUnsignedIntegerType() ? "U" : "";
  if (signedType == context.LongTy) suffix += "L";
  if (signedType == context.LongLongTy) suffix += "LL";
  llvm::APSInt number = result.Val.getInt().extOrTrunc(context.getIntWidth(type));
  if (!number.isNegative()) return llvm::toString(number, 10) + suffix;
  // C has no literal for the least value of a type.
  const bool isLeast = number.isMinSignedValue();
  if (isLeast) ++number;
  return '(' + llvm::toString(number, 10) + suffix + (isLeast ? "-1)" : ")");
}

}  // namespace

class MacroFacts::ClosingPragma final : public clang::PragmaHandler {
 public:
  explicit ClosingPragma(MacroFacts& owner) : PragmaHandler("clrlayout_probe"), owner_(owner) {}

  void HandlePragma(clang::Preprocessor& preprocessor, clang::PragmaIntroducer introducer,
                    clang::Token& /*name*/) override {
    preprocessor.DiscardUntilEndOfDirective();
    // Many macros are no expressions, and that is no error of the headers.
    preprocessor.getDiagnostics().setSuppressAllDiagnostics(true);
    owner_.expandAll(introducer.Loc);
  }

 private:
  MacroFacts& owner_;
};

MacroFacts& MacroFacts::attach(clang::Preprocessor& preprocessor, std::vector<std::string> ignored) {
  std::unique_ptr<MacroFacts> owned(new MacroFacts(preprocessor, std::move(ignored)));
  MacroFacts& facts = *owned;
  preprocessor.addPPCallbacks(std::move(owned));
  preprocessor.AddPragmaHandler(new ClosingPragma(facts));
  return facts;
}

std::string MacroFacts::closingLines() {
  // The parser looks ahead, so two empty declarations make it finish the headers' last one before the pragma.
  return "\n;;\n" + expansionPrelude() + "#pragma clrlayout_probe\n";
}

void MacroFacts::expandAll(clang::SourceLocation location) {
  clang::SourceManager& sources = preprocessor_.getSourceManager();
  Names names;
  for (const auto& entry : preprocessor_.macros()) names.push_back(entry.first);
  std::ranges::sort(names, {}, &clang::IdentifierInfo::getName);
  std::string constants;
  for (const clang::IdentifierInfo* name : names) {
    const clang::MacroInfo* macro = preprocessor_.getMacroInfo(name);
    const auto isIgnored = [&](const std::string& prefix) { return name->getName().starts_with(prefix); };
    if (macro == nullptr || std::ranges::any_of(ignored_, isIgnored)) continue;
    std::string file = headerOf(macro->getDefinitionLoc(), sources);
    if (file.empty()) continue;
    const Expansion expansion = expand(*name, *macro, preprocessor_, location);
    Fact fact{"opaque", '#' + name->getName().str(), name->getName().str() + expansion.parameters, {}, std::move(file)};
    if (expansion.text) {
      fact.kind = defaults_.contains(macro) ? "default" : "define";
      if (!expansion.text->empty()) fact.text += ' ' + *expansion.text;
    }
    if (expansion.text && expansion.mayBeNumber) {
      constants +=
          ("static const __auto_type " + kConstantPrefix + llvm::Twine(facts_.size()) + " = " + name->getName() + ";\n")
              .str();
    }
    facts_.push_back(std::move(fact));
  }
  preprocessor_.EnterSourceFile(sources.createFileID(llvm::MemoryBuffer::getMemBufferCopy(constants)), nullptr,
                                location);
}

void MacroFacts::addFacts(const clang::ASTContext& context, std::vector<Fact>& facts) {
  for (const clang::Decl* decl : context.getTranslationUnitDecl()->decls()) {
    const auto* constant = llvm::dyn_cast<clang::VarDecl>(decl);
    if (constant == nullptr || constant->isInvalidDecl() || constant->getInit() == nullptr) continue;
    llvm::StringRef name = constant->getName();
    std::size_t index = 0;
    if (!name.consume_front(kConstantPrefix) || name.getAsInteger(10, index)) continue;
    if (const auto literal = literalOf(*constant->getInit(), context))
      facts_[index].text = facts_[index].key.substr(1) + ' ' + *literal;
  }
  std::ranges::move(facts_, std::back_inserter(facts));
}

void MacroFacts::InclusionDirective(clang::SourceLocation hash, const clang::Token& /*directive*/, llvm::StringRef name,
                                    bool /*isAngled*/, clang::CharSourceRange /*range*/,
                                    clang::OptionalFileEntryRef file, llvm::StringRef /*searchPath*/,
                                    llvm::StringRef /*relativePath*/, const clang::Module* /*module*/,
                                    bool /*isImported*/, clang::SrcMgr::CharacteristicKind /*kind*/) {
  std::string includer = headerOf(hash, preprocessor_.getSourceManager());
  if (!file || !file->getName().starts_with(CLRLAYOUT_CLANG_RESOURCES) || includer.empty() || includer == kCompilerFile)
    return;
  std::string text = name.str();
  for (const llvm::StringRef part : {"size_t", "ptrdiff_t", "wchar_t", "wint_t", "rsize_t", "NULL", "nullptr_t",
                                     "max_align_t", "offsetof", "__va_list", "va_list"}) {
    const std::string request = "__need_" + part.str();
    if (preprocessor_.isMacroDefined(request)) text += ' ' + request;
  }
  facts_.push_back({"include", "include " + text, text, {}, std::move(includer)});
}

void MacroFacts::MacroDefined(const clang::Token& name, const clang::MacroDirective* directive) {
  const auto asks = [&](const Names& names) { return llvm::is_contained(names, name.getIdentifierInfo()); };
  if (directive->getPrevious() == nullptr && std::ranges::any_of(conditionals_, asks))
    defaults_.insert(directive->getMacroInfo());
}

void MacroFacts::Defined(const clang::Token& name, const clang::MacroDefinition& /*macro*/,
                         clang::SourceRange /*range*/) {
  asked_.push_back(name.getIdentifierInfo());
}

void MacroFacts::If(clang::SourceLocation /*at*/, clang::SourceRange /*condition*/, ConditionValueKind /*value*/) {
  conditionals_.push_back(std::exchange(asked_, {}));
}

void MacroFacts::Ifdef(clang::SourceLocation /*at*/, const clang::Token& name,
                       const clang::MacroDefinition& /*macro*/) {
  conditionals_.push_back({name.getIdentifierInfo()});
}

void MacroFacts::Ifndef(clang::SourceLocation at, const clang::Token& name, const clang::MacroDefinition& macro) {
  Ifdef(at, name, macro);
}

void MacroFacts::Elif(clang::SourceLocation /*at*/, clang::SourceRange /*condition*/, ConditionValueKind /*value*/,
                      clang::SourceLocation /*ifAt*/) {
  llvm::append_range(conditionals_.back(), std::exchange(asked_, {}));
}

void MacroFacts::Endif(clang::SourceLocation /*at*/, clang::SourceLocation /*ifAt*/) {
  conditionals_.pop_back();
}

}  // namespace clrlayout::probe
