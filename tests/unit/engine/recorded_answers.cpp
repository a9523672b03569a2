#include "tests/unit/engine/recorded_answers.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "layout/engine/inspect/default_equals.h"
#include "layout/support/text.h"
#include "tests/support/test_inputs.h"

namespace clrlayout::test {
namespace {

Answer offsetsAsAnswered(const Layout& layout) {
  Answer fields = Answer::array();
  for (const FieldLayout& field : layout.fields) fields.push_back(Answer::array({field.decl->name, field.offset}));
  return fields;
}

/// Gives the answer that the runtime would give if the engine were right.
Answer predictedAnswer(const TypeLayout& type) {
  Answer answer{{"size", type.managed->size},
                {"heapSize", type.heap ? Answer(type.heap->total) : Answer()},
                {"fields", offsetsAsAnswered(*type.managed)},
                {"blittable", !type.notBlittable},
                {"equalsComparesBits", !whyDefaultEqualsIsSlow(type)}};
  // .NET Framework does not know ref structs, and would box one. C# never asks it to, so the engine gives no heap size.
  if (!type.heap && familyOf(type.platform) == RuntimeFamily::NetFramework) answer.erase("heapSize");
  if (type.marshaled) {
    answer["marshaled"] = {{"size", type.marshaled->size}, {"fields", offsetsAsAnswered(*type.marshaled)}};
  } else if (!type.marshaledUnknown) {
    answer["marshaled"] = nullptr;
  }
  return answer;
}

}  // namespace

std::vector<Answer> readAnswers(std::string_view path) {
  const std::string text = readRepositoryFile(path);
  std::vector<Answer> answers;
  for (const std::string_view line : split(text, "\r\n")) answers.push_back(Answer::parse(line));
  return answers;
}

bool isRefusal(const Answer& answer) {
  return answer.contains("error") || answer.value("crashed", "") == "load";
}

std::vector<std::string> differencesFrom(const Answer& answer, const TypeLayout& type) {
  if (isRefusal(answer)) {
    if (type.error && type.error->kind == LayoutError::Kind::LoadFailure) return {};
    return {"the runtime refuses it, and the engine does not"};
  }
  if (type.error) return {"it loads, and the engine says: " + type.error->message};
  if (answer.value("crashed", "") == "marshal" && type.marshaled) return {"marshaling it crashes the runtime"};
  std::vector<std::string> differences;
  const Answer predicted = predictedAnswer(type);
  for (const auto& part : predicted.items()) {
    if (!answer.contains(part.key()) || answer.at(part.key()) == part.value()) continue;
    differences.push_back(
        fmt::format("{} is {}, and the engine says {}", part.key(), answer.at(part.key()).dump(), part.value().dump()));
  }
  return differences;
}

std::vector<std::string> sourcesIn(std::string_view folder) {
  std::vector<std::string> paths;
  for (const auto& entry : std::filesystem::directory_iterator(repositoryPath(folder))) {
    if (entry.path().extension() == ".cs")
      paths.push_back(fmt::format("{}/{}", folder, entry.path().filename().string()));
  }
  std::ranges::sort(paths);
  return paths;
}

}  // namespace clrlayout::test
