#include "layout/project/files/file_based_app.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <sstream>

#include "layout/platform/platform.h"
#include "layout/support/input_error.h"
#include "layout/support/lists.h"
#include "layout/support/paths.h"
#include "layout/support/text.h"

namespace clrlayout::project {
namespace {

/// Lists the `#!` and `#:` lines that precede a file's first token, and tells whether the text reaches that token.
bool readDirectiveLines(std::string_view text, std::vector<std::string_view>& lines) {
  for (text = trim(text); text.size() > 1; text = trim(text)) {
    const bool isBlock = text.starts_with("/*");
    if (!isBlock && !text.starts_with("//") && !text.starts_with('#')) return true;
    const std::size_t end = isBlock ? text.find("*/", 2) : text.find_first_of("\r\n");
    if (text.starts_with("#:") || text.starts_with("#!")) lines.push_back(text.substr(0, end));
    if (end == std::string_view::npos) break;
    text.remove_prefix(end + (isBlock ? 2 : 1));
  }
  return false;
}

std::pair<std::string, std::string> splitAtFirst(std::string_view text, std::string_view separators) {
  const std::size_t at = std::min(text.find_first_of(separators), text.size());
  return {std::string(trim(text.substr(0, at))), std::string(trim(text.substr(std::min(at + 1, text.size()))))};
}

void appendProperty(pugi::xml_node group, const std::string& name, const std::string& value) {
  group.append_child(name.c_str()).text() = value.c_str();
}

/// Turns directives into the elements that stand between Sdk.props and Sdk.targets.
class AppProject {
 public:
  AppProject(ProjectFiles& files, pugi::xml_node root)
      : files_(files),
        root_(root),
        properties_(root.append_child("PropertyGroup")),
        items_(root.append_child("ItemGroup")) {}

  /// The SDKs in order, each with its version.
  std::vector<std::pair<std::string, std::string>> sdks;

  void read(const std::string& path) {
    sources_ = {path};
    addItem("Compile", "Include", path);
    // A directive can add to the sources while they are read.
    for (std::size_t next = 0; next < sources_.size();) {
      const std::string current = sources_[next++];
      const SourceFile& file = files_.read(current);
      std::vector<std::string_view> lines;
      readDirectiveLines(file.text, lines);
      for (const std::string_view line : lines) {
        const SourceLocation location{&file, static_cast<std::uint32_t>(line.data() - file.text.data())};
        if (line.starts_with("#:")) apply(line.substr(2), parentOf(current), location);
      }
    }
  }

 private:
  pugi::xml_node addItem(const char* type, const char* verb, const std::string& name) {
    pugi::xml_node item = items_.append_child(type);
    item.append_attribute(verb) = name.c_str();
    return item;
  }

  void apply(std::string_view directive, std::string_view folder, SourceLocation location) {
    const auto [kind, argument] = splitAtFirst(trim(directive), " \t");
    const auto [name, value] = splitAtFirst(argument, kind == "property" ? "=" : "@");
    const std::string path = argument.starts_with("$(") ? argument : resolvePath(folder, argument);
    if (kind == "property") {
      const auto isNameCharacter = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_' || c == '-'; };
      if (name.empty() || !contains(argument, '=') || !std::ranges::all_of(name, isNameCharacter) ||
          (std::isalpha(static_cast<unsigned char>(name.front())) == 0 && name.front() != '_')) {
        throw InputError("#:property takes NAME=VALUE", location);
      }
      appendProperty(properties_, name, value);
    } else if (kind == "sdk") {
      sdks.emplace_back(name, value);
    } else if (kind == "package") {
      pugi::xml_node item = addItem("PackageReference", "Include", name);
      if (!value.empty()) item.append_attribute("Version") = value.c_str();
    } else if (kind == "project") {
      addItem("ProjectReference", "Include", projectAt(path));
    } else if (kind == "include" || kind == "exclude") {
      if (extensionOf(path) != ".cs") return;
      addItem("Compile", kind == "include" ? "Include" : "Remove", path);
      if (kind == "include" && files_.tree.isFile(path)) addOnce(sources_, path);
    } else {
      // It may do anything, as an SDK may that cannot be found.
      pugi::xml_node element = root_.append_child("Import");
      element.append_attribute("Project") = "Directive.props";
      element.append_attribute("Sdk") = ("directive #:" + kind).c_str();
    }
  }

  /// `#:project` names a project, or the folder that it is in.
  std::string projectAt(const std::string& path) {
    if (!files_.tree.isFolder(path)) return path;
    const std::vector<std::string> found = files_.tree.walk(
        path, [](std::string_view /*folder*/) { return false; },
        [](std::string_view file) { return extensionOf(file).ends_with("proj"); });
    return found.size() == 1 ? found.front() : path;
  }

  ProjectFiles& files_;
  pugi::xml_node root_;
  pugi::xml_node properties_;
  pugi::xml_node items_;
  std::vector<std::string> sources_;
};

}  // namespace

bool isFileBasedApp(const io::FileSystem& files, const std::string& path) {
  std::array<char, 2048> room{};
  const std::span<char> head(room.data(),
                             static_cast<std::size_t>(std::min<std::uint64_t>(files.sizeOf(path), room.size())));
  if (head.empty()) return false;
  files.readPart(path, 0, head);
  std::string_view text(head.data(), head.size());
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  std::vector<std::string_view> lines;
  // Only a long comment at the top, or an encoding with zero bytes, makes it necessary to read the whole file.
  if (readDirectiveLines(text, lines) && !contains(text, '\0')) return !lines.empty();
  const SourceFile whole = files.readText(path);
  lines.clear();
  readDirectiveLines(whole.text, lines);
  return !lines.empty();
}

std::string projectOfApp(ProjectFiles& files, const std::string& path) {
  pugi::xml_document document;
  pugi::xml_node root = document.append_child("Project");
  const pugi::xml_node defaults = root.append_child("PropertyGroup");
  // The real artifacts are in a temporary folder, which is of no use here.
  appendProperty(defaults, "ArtifactsPath", path + ".artifacts");
  appendProperty(defaults, "AssemblyName", std::string(stemOf(path)));
  appendProperty(defaults, "TargetFramework", std::string(nameOf(kDefaultRuntime)));
  for (const auto& [name, value] :
       {std::pair("FileBasedProgram", "true"), std::pair("EnableDefaultCompileItems", "false"),
        std::pair("OutputType", "Exe"), std::pair("ImplicitUsings", "enable"), std::pair("Nullable", "enable"),
        std::pair("PublishAot", "true")}) {
    appendProperty(defaults, name, value);
  }
  AppProject project(files, root);
  project.read(path);
  if (project.sdks.empty()) project.sdks.emplace_back("Microsoft.NET.Sdk", "");
  const pugi::xml_node body = defaults.next_sibling();
  for (const auto& [name, version] : project.sdks) {
    for (auto [element, file] : {std::pair(root.insert_child_before("Import", body), "Sdk.props"),
                                 std::pair(root.append_child("Import"), "Sdk.targets")}) {
      element.append_attribute("Project") = file;
      element.append_attribute("Sdk") = name.c_str();
      element.append_attribute("Version") = version.c_str();
    }
  }
  std::ostringstream text;
  document.save(text, "", pugi::format_raw | pugi::format_no_declaration);
  return text.str();
}

}  // namespace clrlayout::project
