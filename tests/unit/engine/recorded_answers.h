#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "layout/model/layouts/type_layout.h"

namespace clrlayout::test {

/// What a real runtime said of one type. tests/oracle/probe.py describes the keys.
using Answer = nlohmann::json;

/// Reads a file of the repository that has one answer on each line.
std::vector<Answer> readAnswers(std::string_view path);

/// Tells whether the runtime refused the type, or crashed while loading it.
bool isRefusal(const Answer& answer);

/// Lists each way in which `type` differs from the answer. If the type's marshaled layout is unknown, that is skipped.
std::vector<std::string> differencesFrom(const Answer& answer, const TypeLayout& type);

/// Gives the paths of the C# files in a folder of the repository, sorted.
std::vector<std::string> sourcesIn(std::string_view folder);

}  // namespace clrlayout::test
