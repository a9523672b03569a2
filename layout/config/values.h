#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "layout/io/json_document.h"
#include "layout/platform/platform.h"
#include "layout/support/input_error.h"

/// Reads the kinds of value that several sections of the configuration have.
namespace clrlayout {

/// Reads a list, for which a lone string may stand.
std::vector<io::JsonNode> listAt(const io::JsonNode& object, std::string_view key);

std::string textOf(const io::JsonNode& node);

/// `validate` throws InputError for a wrong word, which is then reported at its place.
template <typename Validate>
std::vector<std::string> wordsAt(const io::JsonNode& object, std::string_view key, Validate validate) {
  std::vector<std::string> words;
  for (const io::JsonNode& item : listAt(object, key)) {
    words.push_back(textOf(item));
    try {
      static_cast<void>(validate(std::span<const std::string>(&words.back(), 1)));
    } catch (const InputError& error) {
      item.fail(error.what());
    }
  }
  return words;
}

std::vector<std::string> wordsAt(const io::JsonNode& object, std::string_view key);

/// Reads `targets`, and gives none where the key is absent.
std::vector<Target> targetsAt(const io::JsonNode& object);

/// Makes a path that starts from the configuration's folder start from the current one.
std::string pathFrom(std::string_view folder, std::string_view path);

}  // namespace clrlayout
