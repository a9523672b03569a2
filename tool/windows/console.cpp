#include "tool/windows/console.h"

#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <cstdlib>
#include <filesystem>

namespace clrlayout::tool::windows {

void prepareStandardStreams() {
  for (std::FILE* stream : {stdin, stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
  // Unbuffered, as a console's streams are, the C library writes byte by byte, which splits UTF-8 characters.
  for (std::FILE* stream : {stdout, stderr}) std::setvbuf(stream, nullptr, _IOFBF, std::size_t{1} << 20);
  static const UINT usersCodePage = GetConsoleOutputCP();
  if (SetConsoleOutputCP(CP_UTF8) != 0) std::atexit([] { SetConsoleOutputCP(usersCodePage); });
}

bool isColourConsole(std::FILE* stream) {
  HANDLE console = GetStdHandle(stream == stderr ? STD_ERROR_HANDLE : STD_OUTPUT_HANDLE);
  DWORD mode = 0;
  return GetConsoleMode(console, &mode) != 0 && SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
}

std::vector<std::string> toUtf8(std::span<wchar_t* const> arguments) {
  std::vector<std::string> words;
  for (const wchar_t* argument : arguments) {
    const std::u8string word = std::filesystem::path(argument).u8string();
    words.emplace_back(word.begin(), word.end());
  }
  return words;
}

}  // namespace clrlayout::tool::windows
