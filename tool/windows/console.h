#pragma once

#include <cstdio>
#include <span>
#include <string>
#include <vector>

/// What Windows needs in order to speak UTF-8 and show colour. Apart, so that <windows.h> reaches no other file.
namespace clrlayout::tool::windows {

/// Bytes pass unchanged, and the console takes them as UTF-8 until the program ends.
void prepareStandardStreams();

/// Turns escape sequences on where it can.
bool isColourConsole(std::FILE* stream);

std::vector<std::string> toUtf8(std::span<wchar_t* const> arguments);

}  // namespace clrlayout::tool::windows
