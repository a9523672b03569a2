#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

#include "layout/model/source.h"

/// All reading and writing of files. Each function throws InputError, naming the file and the cause.
namespace clrlayout::io {

/// Paths are UTF-8 strings everywhere else, on Windows too.
std::filesystem::path toPath(std::string_view utf8);
/// With forward slashes.
std::string toUtf8(const std::filesystem::path& path);

/// With its dot, in lower case: ".cs".
std::string extensionOf(std::string_view path);

std::string readBytes(const std::string& path, std::size_t limit);

/// Text is UTF-8 unless a BOM declares UTF-16.
SourceFile decodeText(std::string path, std::string bytes);
SourceFile readText(const std::string& path);
SourceFile readStandardInput();

/// The bytes that `decodeText` would turn into `text`.
std::string encodeText(std::string_view text, Encoding encoding);

}  // namespace clrlayout::io
