#pragma once

#include <memory>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "layout/csharp/generated/generated_code.h"
#include "layout/metadata/built_assembly.h"
#include "layout/workspace/built/build_cache.h"
#include "layout/workspace/linking/input_files.h"
#include "layout/workspace/snapshot.h"

namespace clrlayout::built {

/// How a project is asked for.
struct BuildQuestion {
  const project::Programs& programs;
  const project::Build& build;
  Platform platform;
  /// All the symbols that the evaluation and the user define, and the user's alone.
  csharp::Symbols symbols;
  csharp::Symbols usersSymbols;
  /// The user asks how the project would be on a framework that it is not built for.
  bool isRetargeted = false;
};

/// Decides how much of a project's build can be trusted, and gives the C# reader the files and the answers that follow.
class ProjectBuild final : public csharp::GeneratedCode {
 public:
  using Trees = std::vector<std::shared_ptr<const csharp::SyntaxTree>>;

  ProjectBuild(InputFiles& files, BuildQuestion question);

  /// Gives the user's files and the generated ones that still hold, and puts what the build knows better into
  /// `options`.
  Trees takeTrees(csharp::ProgramOptions& options);

  /// Gives the path of the assembly if the build is up to date, and otherwise an empty one.
  std::string currentAssembly() const;
  /// Makes the module of that assembly, for the types that `source` lacks.
  Module& addAssembly(Module& source, metadata::NeighbourFinder findNeighbour, metadata::Host host, TypeTable& types);

  /// Gives nothing if there is no build.
  std::optional<UsedBuild> use() const;

  bool isGenerated(const SourceFile& file) const override { return generated_.contains(&file); }
  const SourceFile* templateOf(const SourceFile& generated) const override;
  const TypeDefinition* builtDefinitionOf(const TypeDecl& decl) override;
  bool knowsSymbols() const override { return recipe_.isFollowed || (left_ != nullptr && left_->symbols); }
  bool isBeingEdited(const SourceFile& file) const override { return files_.isReplacement(file); }
  std::optional<csharp::PossibleAddition> possibleAdditionTo(const TypeDecl& decl,
                                                             const csharp::TypeOpenness& openness) override;
  bool mayDeclareTypes() override;
  std::string whyBuildIsNeeded() const override { return whyNotCurrent_; }

 private:
  BuildCache& cache() const { return files_.store().builds(); }
  bool isCurrent() const { return whyNotCurrent_.empty(); }
  std::string shown(const std::string& path) const { return shownFor(recipe_, path, files_.fileSystem()); }
  void open();
  /// Gives the words for a change, or nothing.
  std::string findChangeOutsideSource();
  bool takeWholeBuild();
  void takeWhatStillHolds();
  bool isUnchangedTemplate(const GeneratedFile& file, const csharp::SyntaxTree& tree) const;
  void addGenerated(const GeneratedFile& file, std::shared_ptr<const csharp::SyntaxTree> tree);
  const std::vector<Writer>& writers();
  std::string_view compilerOfTemplateFor(const TypeDecl& decl);

  InputFiles& files_;
  BuildQuestion question_;
  const project::BuildRecipe& recipe_;
  std::shared_ptr<const LeftBuild> left_;
  /// Says why the build does not hold as a whole, and what of that has changed since it was made.
  std::string whyNotCurrent_;
  std::string change_;
  /// Nothing but source files and templates has changed.
  bool isProjectUnchanged_ = false;
  bool keepsFilesOfTasks_ = false;
  bool listsBuiltTypes_ = true;

  Trees trees_;
  /// The generated files among `trees_`, and the template of each.
  std::unordered_map<const SourceFile*, const SourceFile*> generated_;
  /// The names of the types whose generated parts may no longer be all.
  std::set<std::string, std::less<>> outdatedNames_;
  std::unique_ptr<metadata::BuiltAssembly> assembly_;
  std::optional<std::vector<Writer>> writers_;
  /// Holds the extension of each template, by the name of its class.
  std::optional<std::map<std::string, std::string, std::less<>>> templateClasses_;
};

}  // namespace clrlayout::built
