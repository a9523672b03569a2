// Prints the size of every type in the files that it is given, on 32- and 64-bit Windows.
#include <clrlayout/clrlayout.h>

#include <iostream>

int main(int argc, char** argv) {
  clrlayout::api::Query query;
  query.paths.assign(argv + 1, argv + argc);
  query.targets = {"win-x86", "win-x64"};
  try {
    for (const clrlayout::api::Type& type : clrlayout::api::layOut(query).types) {
      std::cout << type.name << ' ' << type.target << ' '
                << (type.managed ? std::to_string(type.managed->size) : type.error) << '\n';
    }
  } catch (const std::runtime_error& error) {
    std::cerr << error.what() << '\n';
    return 2;
  }
}
