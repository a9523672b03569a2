// A build is in one of three states.
//
// It is up to date if the same files, symbols and references would go into it again. Its generated text then joins the
// source, and its assembly has the last word on every type.
//
// It is partly out of date if anything has changed. The assembly is then of no use, and each generated file is kept
// only if the change cannot have reached it:
//
//     written from a Razor or XAML file       while that file and the _Imports.razor are the same
//     written by a task                       while only C# files have changed, unless some task reads those
//     written by one of the SDK's generators  while it mentions nothing that is edited, however indirectly
//     written by any other generator          never, since such a generator may read anything
//
// Or there is none. In both of these cases, a type is unresolved if something may add to it that is not among the
// files.

#include "layout/workspace/built/project_build.h"

#include <fmt/core.h>

#include <algorithm>

#include "layout/csharp/syntax/syntax.h"
#include "layout/support/lists.h"
#include "layout/support/parallel.h"
#include "layout/support/paths.h"
#include "layout/support/text.h"
#include "layout/workspace/built/changed_references.h"
#include "layout/workspace/built/reach_of_edits.h"

namespace clrlayout::built {
namespace {

/// Takes the build's word for each symbol that the evaluation has left open.
csharp::Symbols settleSymbols(const BuildQuestion& question, const csharp::Symbols& built) {
  const project::Build& build = question.build;
  const auto isOpen = [&](const std::string& symbol) {
    if (question.usersSymbols.contains(symbol)) return false;
    // clrlayout.Build follows this very compilation, unless the project has another for some targets.
    return (build.recipe->isFollowed && build.variantFor.empty()) ||
           std::ranges::any_of(build.options.unevaluated, [&](const csharp::Alternative& each) {
             return each.mayDefineAnySymbol || each.symbols.contains(symbol);
           });
  };
  csharp::Symbols symbols = question.symbols;
  std::erase_if(symbols, isOpen);
  std::ranges::copy_if(built, std::inserter(symbols, symbols.end()), isOpen);
  return symbols;
}

/// Gives a symbol that a file tests, and that has another value than it had in the build.
std::string findChangedSymbol(const csharp::SyntaxTree& tree, const std::optional<csharp::Symbols>& built) {
  for (const auto& [symbol, isDefined] : tree.testedSymbols) {
    if (built && built->contains(symbol) != isDefined) return symbol;
  }
  return {};
}

ProjectBuild::Trees parseGenerated(const std::vector<const GeneratedFile*>& files, const csharp::Symbols& symbols,
                                   unsigned jobs) {
  ProjectBuild::Trees trees(files.size());
  parallelFor(files.size(), jobs, [&](std::size_t i) { trees[i] = files[i]->document->syntaxUnder(symbols); });
  return trees;
}

/// The stubs of P/Invokes and COM interfaces are left out, or they would be taken for further declarations of the
/// user's.
std::vector<const GeneratedFile*> filesThatMatter(const LeftBuild& left) {
  std::vector<const GeneratedFile*> files;
  for (const GeneratedFile& file : left.generated) {
    // Where a weaver has dropped files from the PDB, the rest may lack a part of a type. The assembly has them all.
    const bool isWhole = left.listsEveryFile || file.source != nullptr;
    if (isWhole && !addsNothingToLayouts(file.generator)) files.push_back(&file);
  }
  return files;
}

std::string namespaceOfFirstType(const csharp::SyntaxTree& tree) {
  std::string name;
  if (tree.types.empty()) return name;
  for (const std::string_view part : tree.scopes[tree.types.front().scope].name) name.append(".").append(part);
  return name;
}

}  // namespace

ProjectBuild::ProjectBuild(InputFiles& files, BuildQuestion question)
    : files_(files), question_(std::move(question)), recipe_(*question_.build.recipe) {
  open();
  if (left_ != nullptr && takeWholeBuild()) return;
  trees_ = files_.parse(question_.build.sourceFiles, question_.symbols);
  if (left_ == nullptr) return;
  whyNotCurrent_ = fmt::format("{} is out of date: {}", shown(left_->assembly), change_);
  takeWhatStillHolds();
}

void ProjectBuild::open() {
  const std::string project = shown(recipe_.project);
  if (files_.isSourceOnly()) {
    whyNotCurrent_ = "--source-only rules that out";
    return;
  }
  const std::string& assembly = cache().assemblyFor(question_.build, question_.platform.target);
  if (question_.isRetargeted) {
    whyNotCurrent_ = fmt::format("{} does not name that framework", project);
  } else if (assembly.empty()) {
    const auto isBuiltFor = [&](Target target) { return !cache().assemblyFor(question_.build, target).empty(); };
    whyNotCurrent_ = fmt::format("{} has not been built{}", project,
                                 std::ranges::any_of(kAllTargets, isBuiltFor) ? " for that target" : "");
  } else {
    try {
      left_ = cache().leftBuild(question_.build, assembly, files_.jobs());
    } catch (const InputError& error) {
      // A build that was interrupted must not keep the source from being read.
      whyNotCurrent_ = error.what();
    }
  }
}

std::string ProjectBuild::findChangeOutsideSource() {
  if (!left_->changeOfProject.empty()) return left_->changeOfProject;
  // A generator can ask for the symbols, whether or not any file does.
  for (const std::string& symbol : question_.usersSymbols) {
    const bool isBuiltWithIt = left_->symbols && left_->symbols->contains(symbol);
    if (!isBuiltWithIt && !writers().empty()) return fmt::format("it was built without the symbol {}", symbol);
  }
  if (recipe_.isFollowed) return {};
  return findChangedReference(files_, question_.programs, question_.build, question_.platform, *left_);
}

bool ProjectBuild::takeWholeBuild() {
  change_ = findChangeOutsideSource();
  isProjectUnchanged_ = change_.empty();
  if (change_.empty()) change_ = left_->lossOfFile;
  if (change_.empty() && !left_->changedSources.empty()) change_ = left_->changedSources.front() + " has changed";
  if (change_.empty() && !left_->changedTemplates.empty())
    change_ = shown(left_->changedTemplates.front()) + " has changed";
  if (!change_.empty()) return false;

  std::vector<std::string> sources = question_.build.sourceFiles;
  std::erase_if(sources, [&](const std::string& path) { return left_->uncompiledSources.contains(path); });
  const csharp::Symbols symbols = left_->symbols ? settleSymbols(question_, *left_->symbols) : question_.symbols;
  Trees trees = files_.parse(sources, symbols);
  const std::vector<const GeneratedFile*> files = filesThatMatter(*left_);
  // Generated text often tests symbols that a package defines, such as Godot's TOOLS.
  csharp::Symbols builtSymbols = left_->symbols.value_or(symbols);
  Trees generated = parseGenerated(files, builtSymbols, files_.jobs());
  for (const auto& tree : trees) {
    const std::string symbol = findChangedSymbol(*tree, left_->symbols);
    if (symbol.empty()) continue;
    change_ = fmt::format("it was built {} the symbol {}", builtSymbols.contains(symbol) ? "with" : "without", symbol);
    return false;
  }
  for (std::size_t i = 0; i < files.size(); ++i) {
    for (const auto& tested : generated[i]->testedSymbols) {
      if (tested.second || !question_.usersSymbols.contains(tested.first)) continue;
      change_ = fmt::format("it was built without the symbol {}", tested.first);
      isProjectUnchanged_ = false;
      return false;
    }
  }
  trees_ = std::move(trees);
  for (std::size_t i = 0; i < files.size(); ++i) addGenerated(*files[i], std::move(generated[i]));
  return true;
}

void ProjectBuild::takeWhatStillHolds() {
  if (!left_->listsEveryFile) return;
  const std::vector<const GeneratedFile*> files = filesThatMatter(*left_);
  Trees generated = parseGenerated(files, left_->symbols.value_or(question_.symbols), files_.jobs());
  std::vector<const csharp::SyntaxTree*> all;
  std::vector<const csharp::SyntaxTree*> edited;
  const std::set<std::string_view> changed(left_->changedSources.begin(), left_->changedSources.end());
  for (const auto& tree : trees_) {
    all.push_back(tree.get());
    if (changed.contains(tree->source.file->path) || !findChangedSymbol(*tree, left_->symbols).empty()) {
      edited.push_back(tree.get());
    }
  }
  const auto isFromTemplate = [](const GeneratedFile& file) {
    return file.document->text().text.starts_with("#pragma checksum");
  };
  for (std::size_t i = 0; i < files.size(); ++i) {
    all.push_back(generated[i].get());
    if (isFromTemplate(*files[i]) && files[i]->source == nullptr) edited.push_back(generated[i].get());
  }

  const bool hasOnlyEdits = isProjectUnchanged_ && left_->lossOfFile.empty();
  const auto readsSource = [](const Writer& writer) { return writer.readsSource; };
  const bool isPredictable =
      std::ranges::none_of(writers(), readsSource) && question_.build.options.unevaluated.empty();
  keepsFilesOfTasks_ = hasOnlyEdits && isPredictable;
  const auto reached = keepsFilesOfTasks_ ? reachOfEdits(all, edited) : std::unordered_set<const csharp::SyntaxTree*>();
  for (std::size_t i = 0; i < files.size(); ++i) {
    const GeneratedFile& file = *files[i];
    const bool holds = isFromTemplate(file)
                           ? isUnchangedTemplate(file, *generated[i])
                           : keepsFilesOfTasks_ && (file.generator.empty() || !reached.contains(generated[i].get()));
    if (holds) {
      addGenerated(file, generated[i]);
    } else {
      edited.push_back(generated[i].get());
    }
  }
  for (const csharp::SyntaxTree* tree : edited) {
    for (const csharp::TypeDeclaration& type : tree->types) outdatedNames_.emplace(type.name);
  }
  for (const std::string& path : left_->changedTemplates) outdatedNames_.insert(classOfTemplate(files_.store(), path));
}

bool ProjectBuild::isUnchangedTemplate(const GeneratedFile& file, const csharp::SyntaxTree& tree) const {
  if (file.source == nullptr) return false;
  const SourceFile& source = file.source->text();
  const std::string extension = extensionOf(source.path);
  // A view has a field for each tag helper that it uses, and any class may become one.
  if (extension != ".razor") return extension == ".xaml" && isProjectUnchanged_;
  const auto isImports = [](std::string_view path) { return equalsIgnoringCase(fileNameOf(path), "_Imports.razor"); };
  if (std::ranges::any_of(left_->changedTemplates, isImports) || left_->hasLostTemplate) return false;
  if (isProjectUnchanged_) return true;
  // Of all that a project can say, only the root namespace goes into a component's class.
  const std::string folder(parentOf(resolvePath(files_.fileSystem().currentFolder(), source.path)));
  const std::string path = recipe_.rootNamespace + '/' + relativePath(folder, parentOf(recipe_.project));
  std::string expected;
  for (const std::string_view part : split(path, "./")) expected.append(".").append(razorIdentifier(part));
  return namespaceOfFirstType(tree) == expected;
}

void ProjectBuild::addGenerated(const GeneratedFile& file, std::shared_ptr<const csharp::SyntaxTree> tree) {
  generated_[tree->source.file] = file.source != nullptr ? &file.source->text() : nullptr;
  trees_.push_back(std::move(tree));
}

ProjectBuild::Trees ProjectBuild::takeTrees(csharp::ProgramOptions& options) {
  options.generatedCode = this;
  listsBuiltTypes_ = options.namedFiles.empty();
  if (isCurrent() && knowsSymbols()) {
    options.unevaluated.clear();
    options.languageVersion = left_->languageVersion.value_or(options.languageVersion);
    // The real build has shown that these symbols are off.
    for (const auto& tree : trees_) {
      for (const auto& tested : tree->testedSymbols) options.knownSymbols.insert(tested.first);
    }
  }
  return std::move(trees_);
}

std::string ProjectBuild::currentAssembly() const {
  return isCurrent() ? shown(left_->imagePath) : "";
}

Module& ProjectBuild::addAssembly(Module& source, metadata::NeighbourFinder findNeighbour, metadata::Host host,
                                  TypeTable& types) {
  files_.adopt(currentAssembly(), left_->image);
  assembly_ = metadata::makeBuiltAssembly(left_->image, std::move(findNeighbour), std::move(host), source,
                                          listsBuiltTypes_, types);
  return assembly_->module();
}

std::optional<UsedBuild> ProjectBuild::use() const {
  if (left_ == nullptr) return std::nullopt;
  return UsedBuild{shown(recipe_.project), shown(left_->assembly), change_};
}

const SourceFile* ProjectBuild::templateOf(const SourceFile& generated) const {
  const auto found = generated_.find(&generated);
  return found != generated_.end() ? found->second : nullptr;
}

const TypeDefinition* ProjectBuild::builtDefinitionOf(const TypeDecl& decl) {
  return assembly_ != nullptr ? assembly_->definitionOf(decl) : nullptr;
}

const std::vector<Writer>& ProjectBuild::writers() {
  if (writers_) return *writers_;
  writers_ = cache().writersOf(recipe_, true);
  // A restore lists the packages of referenced projects too, whose generators run on this one.
  for (const std::size_t index :
       question_.build.awaitsRestore ? question_.build.references : std::vector<std::size_t>()) {
    const project::Build& other = project::buildFor(question_.programs.programs[index], question_.platform);
    if (other.recipe) std::ranges::move(cache().writersOf(*other.recipe, false), std::back_inserter(*writers_));
  }
  return *writers_;
}

std::string_view ProjectBuild::compilerOfTemplateFor(const TypeDecl& decl) {
  if (!templateClasses_) {
    templateClasses_.emplace();
    for (const std::string& path : recipe_.templates) {
      templateClasses_->emplace(classOfTemplate(files_.store(), shown(path)), extensionOf(path));
    }
  }
  const auto found = templateClasses_->find(withoutArity(decl.name));
  if (found == templateClasses_->end() || decl.kind != TypeKind::Class) return {};
  return found->second == ".razor" ? "the Razor compiler" : "the XAML compiler";
}

std::optional<csharp::PossibleAddition> ProjectBuild::possibleAdditionTo(const TypeDecl& decl,
                                                                         const csharp::TypeOpenness& openness) {
  if (!recipe_.weaver.empty()) return {{fmt::format("the weaver {}", recipe_.weaver), true}};
  if (!openness.isPartial || (isCurrent() && left_->listsEveryFile)) return std::nullopt;
  const TypeDecl* outermost = &decl;
  while (outermost->enclosing != nullptr) outermost = outermost->enclosing;
  const bool hasItsParts = openness.hasGeneratedPart && !outdatedNames_.contains(withoutArity(decl.name));
  if (const std::string_view compiler = compilerOfTemplateFor(*outermost); !compiler.empty() && !hasItsParts) {
    return {{std::string(compiler)}};
  }
  if (!openness.calledGenerator.empty() && !(hasItsParts && keepsFilesOfTasks_)) {
    return {{std::string(openness.calledGenerator)}};
  }
  if (writers().empty() || keepsFilesOfTasks_) return std::nullopt;
  return {{writers().front().name}};
}

bool ProjectBuild::mayDeclareTypes() {
  // While packages are missing, they are the likelier home of a name.
  return !isCurrent() && recipe_.unreadPackages.empty() && (!recipe_.templates.empty() || !writers().empty());
}

}  // namespace clrlayout::built
