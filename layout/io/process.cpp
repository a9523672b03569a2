#include "layout/io/process.h"

#ifndef _WIN32
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <system_error>

// POSIX has each program declare this, although some C libraries do so too.
extern "C" char** environ;
#endif

namespace clrlayout::io {

#ifdef _WIN32

ProgramOutput runProgram(std::vector<std::string> /*words*/) {
  return {.error = "this build runs no other programs"};
}

#else

ProgramOutput runProgram(std::vector<std::string> words) {
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0) return {.error = std::generic_category().message(errno)};
  const auto [reading, writing] = ends;
  std::vector<char*> arguments;
  arguments.reserve(words.size() + 1);
  for (std::string& word : words) arguments.push_back(word.data());
  arguments.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addclose(&actions, reading);
  posix_spawn_file_actions_adddup2(&actions, writing, STDOUT_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  pid_t child = 0;
  const int failure = posix_spawnp(&child, arguments.front(), &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  close(writing);

  ProgramOutput output;
  std::array<char, 4096> buffer{};
  for (ssize_t count = 0; (count = read(reading, buffer.data(), buffer.size())) != 0;) {
    if (count < 0 && errno != EINTR) break;
    if (count > 0) output.standardOutput.append(buffer.data(), static_cast<std::size_t>(count));
  }
  close(reading);
  if (failure != 0) return {.error = std::generic_category().message(failure)};

  int status = 0;
  pid_t waited = waitpid(child, &status, 0);
  while (waited < 0 && errno == EINTR) waited = waitpid(child, &status, 0);
  output.succeeded = waited == child && WIFEXITED(status) && WEXITSTATUS(status) == 0;
  return output;
}

#endif

}  // namespace clrlayout::io
