// Compares a build with the project as it is now. The PDB has the path and the hash of each file that was compiled:
//
//     /ci/App/Panel.razor.cs                                    a source file, which is paired by name and hash
//     /ci/App/obj/Debug/net10.0/App.GlobalUsings.g.cs           written by a task, and read from the disk
//     /ci/App/obj/Debug/net10.0/Razor/Razor.Gen/Panel.g.cs      written by a source generator, and embedded
//     /ci/App/Panel.razor                                       named by a #pragma checksum in that text
//
// Those paths are of the machine that built it, or whatever PathMap made of them. The files that are paired show how
// they map to ours: here, /ci/App is the project's folder. What has no hash, such as the project itself, is judged by
// its time, as MSBuild judges it.

#include "layout/workspace/built/left_build.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

#include "layout/io/encoding.h"
#include "layout/metadata/debug/portable_pdb.h"
#include "layout/project/sdk/target_framework.h"
#include "layout/support/lists.h"
#include "layout/support/parallel.h"
#include "layout/support/paths.h"
#include "layout/support/text.h"

namespace clrlayout::built {
namespace {

using metadata::PdbDocument;

/// Takes the names that two paths end in off both: "/ci/App/a.cs" and "/home/App/a.cs" give "/ci" and "/home".
std::pair<std::string_view, std::string_view> withoutCommonEnd(std::string_view a, std::string_view b) {
  while (!a.empty() && b.find('/') != std::string_view::npos) {
    const std::size_t inA = a.rfind('/') + 1;
    const std::size_t inB = b.rfind('/') + 1;
    if (!equalsIgnoringCase(a.substr(inA), b.substr(inB))) break;
    a = a.substr(0, inA > 0 ? inA - 1 : 0);
    b = b.substr(0, inB - 1);
  }
  return {a, b};
}

class BuildReader {
 public:
  BuildReader(Store& store, const project::Build& build, unsigned jobs, LeftBuild& left)
      : store_(store),
        files_(store.files()),
        here_(files_.currentFolder()),
        build_(build),
        recipe_(*build.recipe),
        folder_(parentOf(left.assembly)),
        jobs_(jobs),
        left_(left) {}

  void read() {
    left_.time = files_.versionOf(left_.assembly);
    left_.imagePath = left_.assembly;
    left_.image = store_.image(shown(left_.assembly));
    readPdb();
    chooseCopy();
    compareInputs();
    compareVisibleProperties();
    const std::vector<bool> isSourcePaired = pair(build_.sourceFiles);
    const std::vector<bool> isTemplatePaired = pair(shownTemplates());
    findRoots();
    for (std::size_t i = 0; i < isSourcePaired.size(); ++i) {
      if (!isSourcePaired[i]) judgeUnpairedSource(build_.sourceFiles[i]);
    }
    for (std::size_t i = 0; i < isTemplatePaired.size(); ++i) {
      // A template that declares no class, such as a dictionary of resources, has no document.
      const std::string& path = recipe_.templates[i];
      if (!isTemplatePaired[i] && (takeDocumentAt(path) || isNewer(path))) left_.changedTemplates.push_back(path);
    }
    for (std::size_t i = 0; i < pdb_.documents.size(); ++i) {
      if (!isTaken_[i]) judgeOtherDocument(pdb_.documents[i]);
    }
    if (!left_.listsEveryFile) lookForDeletions();
  }

 private:
  std::string shown(const std::string& path) const { return shownFor(recipe_, path, files_); }

  std::vector<std::string> shownTemplates() const {
    std::vector<std::string> paths;
    paths.reserve(recipe_.templates.size());
    for (const std::string& path : recipe_.templates) paths.push_back(shown(path));
    return paths;
  }

  bool isNewer(const std::string& path) const {
    return !recipe_.isFollowed && files_.exists(path) && files_.versionOf(path) > left_.time;
  }

  void readPdb() {
    const std::string path = childPath(folder_, std::string(stemOf(left_.assembly)) + ".pdb");
    std::optional<metadata::PortablePdb> pdb = metadata::readPdbOf(*left_.image, files_, shown(path));
    if (!pdb) return;
    pdb_ = std::move(*pdb);
    isTaken_.resize(pdb_.documents.size());
    left_.referenceIds = pdb_.references;
    if (pdb_.options.empty()) return;
    left_.symbols.emplace();
    for (const std::string_view symbol : split(pdb_.options["define"], ",")) left_.symbols->emplace(symbol);
    if (const auto version = project::parseVersion(pdb_.options["language-version"])) {
      left_.languageVersion = version->front();
    }
    const auto isSource = [](const PdbDocument& document) {
      return extensionOf(document.path) == ".cs" && !document.checksum.bytes.empty();
    };
    left_.listsEveryFile = std::ranges::count_if(pdb_.documents, isSource) >=
                           parseCount(pdb_.options["source-file-count"]).value_or(INT64_MAX);
  }

  /// A weaver may work on the copy alone. Several configurations may share bin/, so the copy must be of this
  /// compilation.
  void chooseCopy() {
    if (!files_.isFile(recipe_.copiedAssembly)) return;
    try {
      auto copy = store_.image(shown(recipe_.copiedAssembly));
      if (metadata::moduleVersionIdOf(*copy) != metadata::moduleVersionIdOf(*left_.image)) return;
      left_.image = std::move(copy);
      left_.imagePath = recipe_.copiedAssembly;
    } catch (const InputError&) {
      // The assembly in obj/ serves as well.
      return;
    }
  }

  void compareInputs() {
    const auto isTemplate = [&](const std::string& path) {
      return std::ranges::binary_search(recipe_.templates, path);
    };
    for (const std::string& path : recipe_.inputs) {
      if (isNewer(path) && !isTemplate(path)) left_.changeOfProject = shown(path) + " has changed";
    }
  }

  /// The SDK hands properties to generators in a file of lines such as "build_property.Flavor = large".
  void compareVisibleProperties() {
    constexpr std::string_view kPrefix = "build_property.";
    const std::string path =
        childPath(folder_, std::string(stemOf(recipe_.project)) + ".GeneratedMSBuildEditorConfig.editorconfig");
    if (recipe_.visibleProperties.empty() || recipe_.isFollowed || !files_.isFile(path)) return;
    if (isNewer(path)) left_.changeOfProject = "the properties that generators see have changed";
    const SourceFile file = files_.readText(path);
    for (const std::string_view line : split(file.text, "\r\n")) {
      const std::size_t equals = line.find('=');
      if (!line.starts_with(kPrefix) || equals == std::string_view::npos) continue;
      const std::string_view name = trim(line.substr(kPrefix.size(), equals - kPrefix.size()));
      const auto property = recipe_.visibleProperties.find(toLower(name));
      if (property != recipe_.visibleProperties.end() && trim(property->second) != trim(line.substr(equals + 1))) {
        left_.changeOfProject = fmt::format("the property {} has changed", name);
      }
    }
  }

  /// Takes, for each file, a document with its name and hash. Of several, it is the one whose path is most alike.
  std::vector<bool> pair(const std::vector<std::string>& paths) {
    std::unordered_map<std::string, std::vector<std::size_t>> byName;
    for (std::size_t i = 0; i < pdb_.documents.size(); ++i) {
      byName[toLower(fileNameOf(pdb_.documents[i].path))].push_back(i);
    }
    std::vector<std::shared_ptr<Document>> documents;
    documents.reserve(paths.size());
    for (const std::string& path : paths) documents.push_back(store_.document(path));
    std::vector<std::optional<std::size_t>> partners(paths.size());
    parallelFor(paths.size(), jobs_, [&](std::size_t i) {
      const auto named = byName.find(toLower(fileNameOf(paths[i])));
      if (named == byName.end()) return;
      const std::string path = resolvePath(here_, paths[i]);
      const std::size_t nearest = *std::ranges::min_element(named->second, {}, [&](std::size_t index) {
        return withoutCommonEnd(pdb_.documents[index].path, path).second.size();
      });
      if (pdb_.documents[nearest].checksum.isOf(documents[i]->text())) partners[i] = nearest;
    });

    std::vector<bool> isPaired(paths.size());
    for (std::size_t i = 0; i < paths.size(); ++i) {
      if (!partners[i] || isTaken_[*partners[i]]) continue;
      isPaired[i] = isTaken_[*partners[i]] = true;
      const std::string& builtPath = pdb_.documents[*partners[i]].path;
      if (extensionOf(builtPath) != ".cs") templates_[builtPath] = documents[i];
      const std::string path = resolvePath(here_, paths[i]);
      const auto [theirs, ours] = withoutCommonEnd(builtPath, path);
      ++rootVotes_[{std::string(theirs), std::string(ours)}];
    }
    return isPaired;
  }

  void findRoots() {
    // Where no source is left as it was, the files that the SDK writes beside the assembly still show the way.
    for (const PdbDocument& document : pdb_.documents) {
      const std::string path = childPath(folder_, fileNameOf(document.path));
      if (!rootVotes_.empty() || !files_.isFile(path)) continue;
      const auto [theirs, ours] = withoutCommonEnd(document.path, path);
      ++rootVotes_[{std::string(theirs), std::string(ours)}];
    }
    if (rootVotes_.empty()) return;
    roots_ = std::ranges::max_element(rootVotes_, {}, [](const auto& votes) { return votes.second; })->first;
    for (std::size_t i = 0; i < pdb_.documents.size(); ++i) {
      if (!isTaken_[i]) untakenByPath_[toLower(localPathOf(pdb_.documents[i]).value_or(""))] = i;
    }
  }

  /// Gives nothing for a document outside the checkout, such as a package's file under another PathMap.
  std::optional<std::string> localPathOf(const PdbDocument& document) const {
    const auto& [theirs, ours] = roots_;
    if (theirs.empty() && ours.empty())
      return isRooted(document.path) ? std::optional(resolvePath("", document.path)) : std::nullopt;
    if (!theirs.empty() && !document.path.starts_with(theirs + '/')) return std::nullopt;
    return resolvePath("/", ours + '/' + document.path.substr(theirs.size()));
  }

  bool takeDocumentAt(const std::string& path) {
    const auto found = untakenByPath_.find(toLower(path));
    if (found != untakenByPath_.end()) isTaken_[found->second] = true;
    return found != untakenByPath_.end();
  }

  void judgeUnpairedSource(const std::string& path) {
    const auto isOptional = [&](const csharp::Alternative& each) { return contains(each.files, path); };
    const bool isEdited = takeDocumentAt(resolvePath(here_, path)) || (!left_.listsEveryFile && isNewer(path));
    if (!isEdited && !left_.listsEveryFile) return;
    if (!isEdited && (recipe_.isFollowed || std::ranges::any_of(build_.options.unevaluated, isOptional))) {
      left_.uncompiledSources.insert(path);
    } else {
      left_.changedSources.push_back(path);
    }
  }

  /// Judges a document that is neither one of the project's sources nor one of its templates.
  void judgeOtherDocument(const PdbDocument& document) {
    const std::optional<std::string> local = localPathOf(document);
    const std::string path = local.value_or(document.path);
    const std::string extension = extensionOf(path);
    const bool isOnDisk = isRooted(path) && files_.isFile(path);
    if (extension != ".cs" || document.checksum.bytes.empty()) {
      const bool isTemplate =
          extension == ".razor" || extension == ".cshtml" || extension == ".xaml" || extension == ".axaml";
      const bool isExcluded = isOnDisk && extension == ".razor" && isWithin(path, parentOf(recipe_.project));
      if (isTemplate && local && !document.checksum.bytes.empty() && (!isOnDisk || isExcluded)) {
        left_.lossOfFile = shown(path) + " has been removed";
        left_.hasLostTemplate = true;
      }
      return;
    }
    const bool isWritten =
        isWithin(path, folder_) || (!recipe_.generatedFolder.empty() && isWithin(path, recipe_.generatedFolder));
    if (document.embeddedText && (isWritten || !local)) {
      const std::string name = local ? shown(path) : childPath(shown(folder_), resolvePath("/", path).substr(1));
      addGenerated(std::make_shared<Document>(io::decodeText(name, pdb_.bytesOf(document))),
                   generatorOf(path, isOnDisk));
    } else if (isOnDisk && (isWritten || mayBeAddedByBuild(path)) &&
               document.checksum.isOf(store_.document(shown(path))->text())) {
      addGenerated(store_.document(shown(path)), "");
    } else if (isWritten && !isOnDisk && !left_.listsEveryFile) {
      // A weaver that rewrites the PDB may drop the text too. The assembly still has what it declared.
      return;
    } else {
      left_.lossOfFile = (local ? shown(path) : path) + (isOnDisk && isWritten ? " has changed" : " has been removed");
    }
  }

  /// A file in the project's folder that the evaluation does not list was compiled under other properties, unless there
  /// is something that we do not evaluate.
  bool mayBeAddedByBuild(const std::string& path) const {
    return recipe_.isFollowed || !build_.options.unevaluated.empty() || !isWithin(path, parentOf(recipe_.project)) ||
           path.find("/obj/") != std::string::npos;
  }

  /// The compiler says that a generator's file is at ASSEMBLY/CLASS/NAME below the folder of generated files.
  std::string generatorOf(const std::string& path, bool isOnDisk) const {
    for (const std::string& root :
         {recipe_.generatedFolder, childPath(folder_, "generated"), isOnDisk ? "" : folder_}) {
      if (root.empty() || !isWithin(path, root)) continue;
      const std::string inside = relativePath(path, root);
      if (std::ranges::count(inside, '/') >= 2) return inside.substr(0, inside.find('/'));
    }
    return isRooted(path) ? "" : path.substr(0, path.find('/'));
  }

  /// Text that is written from a template opens with `#pragma checksum "path" ...`.
  void addGenerated(std::shared_ptr<Document> document, std::string generator) {
    constexpr std::string_view kPragma = "#pragma checksum \"";
    GeneratedFile& file =
        left_.generated.emplace_back(GeneratedFile{std::move(document), std::move(generator), nullptr});
    const std::string_view text = file.document->text().text;
    if (!text.starts_with(kPragma)) return;
    const std::string named =
        resolvePath("/", text.substr(kPragma.size(), text.find('"', kPragma.size()) - kPragma.size()));
    const auto [first, end] = templatesByName().equal_range(toLower(fileNameOf(named)));
    const auto nearest = std::min_element(first, end, [&](const auto& a, const auto& b) {
      return withoutCommonEnd(a.second.first, named).second.size() <
             withoutCommonEnd(b.second.first, named).second.size();
    });
    if (nearest != end) file.source = nearest->second.second;
  }

  /// Holds each of the project's templates, and its text if that is unchanged.
  using Templates = std::multimap<std::string, std::pair<std::string, std::shared_ptr<Document>>>;

  const Templates& templatesByName() {
    if (!templatesByName_.empty()) return templatesByName_;
    for (const PdbDocument& document : pdb_.documents) {
      if (extensionOf(document.path) == ".cs") continue;
      const auto unchanged = templates_.find(document.path);
      templatesByName_.emplace(toLower(fileNameOf(document.path)),
                               std::pair(document.path, unchanged != templates_.end() ? unchanged->second : nullptr));
    }
    return templatesByName_;
  }

  /// Without a full list of the files, only the time of a folder shows that one has gone. A new file sets that time
  /// too.
  void lookForDeletions() {
    const std::string_view top = parentOf(recipe_.project);
    std::set<std::string> folders{std::string(top)};
    for (const std::string& source : build_.sourceFiles) {
      std::string folder(parentOf(resolvePath(here_, source)));
      while (folders.insert(folder).second && isWithin(folder, top)) folder = parentOf(folder);
    }
    for (const std::string& folder : folders) {
      const auto explainsIt = [&](const io::FolderEntry& entry) {
        return entry.kind == io::FileKind::File &&
               files_.versionOf(childPath(folder, entry.name)) >= files_.versionOf(folder);
      };
      if (isNewer(folder) && std::ranges::none_of(files_.list(folder).entries, explainsIt)) {
        left_.lossOfFile =
            fmt::format("a file may have been removed from {}, which a build with --no-incremental settles",
                        shown(folder).empty() ? "." : shown(folder));
      }
    }
  }

  Store& store_;
  const io::FileSystem& files_;
  std::string here_;
  const project::Build& build_;
  const project::BuildRecipe& recipe_;
  /// The folder of the assembly in obj/.
  std::string folder_;
  unsigned jobs_;
  LeftBuild& left_;

  metadata::PortablePdb pdb_;
  /// Says of each document whether one of the project's files has been found for it.
  std::vector<bool> isTaken_;
  std::unordered_map<std::string, std::size_t> untakenByPath_;
  /// The unchanged templates, by their paths in the PDB.
  std::map<std::string, std::shared_ptr<Document>> templates_;
  Templates templatesByName_;
  /// A folder as the PDB spells it, and the same folder here. Both are empty if the checkout has not moved.
  std::pair<std::string, std::string> roots_;
  std::map<std::pair<std::string, std::string>, int> rootVotes_;
};

}  // namespace

LeftBuild readLeftBuild(Store& store, const project::Build& build, const std::string& assembly, unsigned jobs) {
  LeftBuild left{.assembly = assembly};
  BuildReader(store, build, jobs, left).read();
  return left;
}

std::string shownFor(const project::BuildRecipe& recipe, const std::string& path, const io::FileSystem& files) {
  return recipe.showsRelativePaths ? relativePath(path, files.currentFolder()) : path;
}

}  // namespace clrlayout::built
