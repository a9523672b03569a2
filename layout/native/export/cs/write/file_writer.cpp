#include "layout/native/export/cs/write/file_writer.h"

#include <fmt/format.h>

#include "layout/native/export/cs/csharp_export.h"
#include "layout/native/export/cs/write/enum_writer.h"
#include "layout/native/export/cs/write/struct_writer.h"
#include "layout/native/export/cs/write/wording.h"
#include "layout/native/target_comments.h"
#include "layout/support/lists.h"
#include "layout/support/paths.h"
#include "layout/support/text.h"

namespace clrlayout::native::cs {
namespace {

constexpr std::size_t kMostHeadersNamed = 5;

std::string_view platformNameOf(OperatingSystem os) {
  switch (os) {
    case OperatingSystem::Windows: return "windows";
    case OperatingSystem::Linux: return "linux";
    case OperatingSystem::Browser: return "browser";
    case OperatingSystem::Android: return "android";
    case OperatingSystem::Ios: return "ios";
    case OperatingSystem::MacOS: break;
  }
  return "macos";
}

std::vector<OperatingSystem> systemsOf(const std::vector<Platform>& platforms) {
  std::vector<OperatingSystem> systems;
  for (const Platform platform : platforms) addOnce(systems, infoOf(platform.target).os);
  return systems;
}

/// Puts an empty line between any two declarations.
Lines spaced(std::vector<Lines> declarations) {
  Lines lines;
  for (Lines& declaration : declarations) {
    if (!lines.empty()) lines.emplace_back();
    append(lines, std::move(declaration));
  }
  return lines;
}

class FileWriter {
 public:
  explicit FileWriter(FilePlan& plan) : file_(plan), platforms_(plan.platforms()) {
    constantsClass_ = "Constants";
    while (plan.names().has(constantsClass_)) constantsClass_ += '_';
  }

  WrittenFile run(const std::string& nameSpace, const std::vector<std::string>& headers) && {
    for (const HeaderType* type : file_.plan.types().all()) add(*type);
    Lines body = contentsOf(spaces_[""]);
    std::vector<Lines> parts;
    if (nameSpace.empty()) {
      parts.push_back(std::move(body));
    } else {
      appendBlock(parts.emplace_back(), "namespace " + nameSpace, std::move(body));
    }
    for (auto& [name, space] : spaces_) {
      if (name.empty()) continue;
      appendBlock(parts.emplace_back(), fmt::format("namespace {}{}{}", nameSpace, nameSpace.empty() ? "" : ".", name),
                  contentsOf(space));
    }
    parts.insert(parts.begin(), preamble(headers));
    std::erase(parts, Lines());
    return {fmt::format("{}\n", fmt::join(spaced(std::move(parts)), "\n")), std::move(file_.findings)};
  }

 private:
  /// The file's namespace, or that of a group.
  struct Space {
    Group group;
    std::vector<Lines> declarations;
    std::vector<Lines> constants;
    Scope constantNames;
  };

  Lines preamble(const std::vector<std::string>& headers) const {
    std::vector<std::string> names =
        eachOf(headers, [](const std::string& path) { return toPrintable(fileNameOf(path)); });
    if (names.size() > kMostHeadersNamed)
      names = {names.front() + " and " + counted(std::ssize(names) - 1, "other header")};
    Lines lines{
        std::string(kExportedCSharpSignature),
        fmt::format("// The types of {}, checked for {}.", fmt::join(names, ", "), describePlatforms(platforms_.all())),
        "", "// C's names may be all in lower case, and not every member has a comment.",
        "#pragma warning disable CS8981, CS1591"};
    if (!file_.usings.empty()) lines.emplace_back();
    for (const std::string_view space : file_.usings) lines.push_back(fmt::format("using {};", space));
    return lines;
  }

  Lines contentsOf(Space& space) {
    if (!space.constants.empty()) {
      Lines& lines =
          space.declarations.emplace_back(Lines{"/// <summary>The members of the enums that have no name.</summary>"});
      if (!space.group.empty()) append(lines, restrictionTo(space.group));
      appendBlock(lines, "public static class " + constantsClass_, spaced(std::move(space.constants)));
    }
    return spaced(std::move(space.declarations));
  }

  /// Tells `crosscheck`, and as far as it can the compiler's analyzer, where a type may be used.
  Lines restrictionTo(const Group& group) {
    if (group.size() == platforms_.size()) return {};
    Lines lines{targetCommentFor(platforms_.of(group), platforms_.all())};
    const std::vector<OperatingSystem> systems = systemsOf(platforms_.of(group));
    if (file_.plan.level().dotNet == 0 || systems.size() == systemsOf(platforms_.all()).size()) return lines;
    const std::vector<std::string> attributes = eachOf(systems, [&](OperatingSystem os) {
      return fmt::format("{}(\"{}\")", file_.framework("SupportedOSPlatform"), platformNameOf(os));
    });
    lines.push_back(fmt::format("[{}]", fmt::join(attributes, ", ")));
    return lines;
  }

  void add(const HeaderType& type) {
    const TypePlan& plan = file_.plan.planOf(type);
    const std::string reason = plan.obstacle ? describeObstacle(*plan.obstacle, type.group, platforms_) : "";
    if (plan.obstacle) addSplit(type, plan, reason);
    for (const Variant& variant : plan.variants) {
      if (!variant.isWritten()) {
        addLeftOut(variant);
        continue;
      }
      Space& space = spaces_[variant.nameSpace];
      if (!variant.nameSpace.empty()) space.group = variant.group;
      if (type.kind == HeaderType::Kind::Constants) {
        space.constantNames.take(constantsClass_);
        space.constants.push_back(writeConstants(variant, space.constantNames, file_));
      } else {
        space.declarations.push_back(documented(variant, reason));
      }
    }
  }

  /// Leaves a comment in the place of the type. Only the cause is reported, and not each type that holds it.
  void addSplit(const HeaderType& type, const TypePlan& plan, const std::string& reason) {
    std::vector<std::string> spaces;
    for (const Variant& variant : plan.variants) {
      if (variant.isWritten()) spaces.push_back(variant.nameSpace);
    }
    if (spaces.empty()) return;
    const std::string message = fmt::format("`{}` is declared in {}{}{}, because {}", type.cName,
                                            fmt::join(spaces.begin(), spaces.end() - 1, ", "),
                                            spaces.size() > 1 ? " and " : "", spaces.back(), reason);
    spaces_[""].declarations.push_back(commentOf(message + '.'));
    if (plan.obstacle->kind != Obstacle::Kind::HeldType)
      file_.findings.push_back({Code::SplitDeclaration, message, type.first().place(), type.group});
  }

  void addLeftOut(const Variant& variant) {
    const bool isEverywhere = variant.group.size() == platforms_.size();
    const std::string message =
        fmt::format("`{}` is left out{}, because {}", variant.type->cName,
                    isEverywhere ? "" : " on " + platforms_.describe(variant.group), variant.whyLeftOut);
    spaces_[""].declarations.push_back(commentOf(message + '.'));
    file_.findings.push_back({variant.state == Variant::State::Unproven ? Code::ExportUnproven : Code::NotExported,
                              message, variant.type->on[variant.group.front()]->place(), variant.group});
  }

  static std::string_view commentOn(const SelectedType& type) {
    const std::string& own = type.record != nullptr ? type.record->comment : type.enumeration->comment;
    return own.empty() && type.alias != nullptr ? type.alias->comment : own;
  }

  Lines documented(const Variant& variant, const std::string& reason) {
    Documentation documentation(commentOn(*variant.type->on[variant.group.front()]));
    if (variant.group.size() < platforms_.size()) {
      documentation.addRemark(fmt::format("This declaration is only for {}{}.", platforms_.describe(variant.group),
                                          reason.empty() ? "" : ". The others differ, because " + reason));
    }
    Lines code;
    if (variant.state == Variant::State::Opaque) {
      documentation.addRemark("The headers do not give its fields, so use it only behind a pointer.");
      code = {fmt::format("public struct {} {{ }}", escapedType(variant.type->name))};
    } else {
      code = variant.layout != nullptr ? writeStruct(variant, documentation, file_)
                                       : writeEnum(variant, documentation, file_);
    }
    Lines lines = documentation.lines();
    append(lines, restrictionTo(variant.group));
    append(lines, std::move(code));
    return lines;
  }

  FileContext file_;
  const ChosenPlatforms& platforms_;
  std::string constantsClass_;
  std::map<std::string, Space> spaces_;
};

}  // namespace

WrittenFile writeFile(FilePlan& plan, const std::string& nameSpace, const std::vector<std::string>& headers) {
  return FileWriter(plan).run(nameSpace, headers);
}

}  // namespace clrlayout::native::cs
