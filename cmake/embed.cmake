# Writes INPUT to OUTPUT as a C++ function. An array, since compilers limit the length of a string literal.
file(READ "${INPUT}" hex HEX)
string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
file(WRITE "${OUTPUT}" "#include <string_view>
namespace clrlayout::embedded {
std::string_view ${FUNCTION}() {
  static const unsigned char kBytes[] = {${bytes}0};
  return {reinterpret_cast<const char*>(kBytes), sizeof kBytes - 1};
}
}
")
