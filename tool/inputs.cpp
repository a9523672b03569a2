#include "tool/inputs.h"

namespace clrlayout::tool {

void Inputs::declare(Arguments& arguments) {
  arguments.rest("PATH", given_.paths,
                 "C#, JSON, an assembly, a project, a solution, a folder, or - for standard input");
  declareWithoutPaths(arguments);
}

void Inputs::declareWithoutPaths(Arguments& arguments) {
  constexpr std::int64_t kMostThreads = 256;
  arguments.repeatable("--target", "RID", given_.targets,
                       "win-x86, linux-x64... or all; 'clrlayout targets' lists them");
  arguments.repeatable("--runtime", "NAME", given_.runtimes, "net6.0 to net11.0, net48, mono or all");
  arguments.repeatable("--type", "TYPE", given_.types,
                       "Only this type, written as in C#, or those that a glob matches");
  arguments.repeatable("-D,--define", "SYMBOL", given_.symbols, "An #if symbol; 'win-*:SYMBOL' for some targets only");
  arguments.repeatable("--reference", "PATH", given_.references, "More inputs, to resolve names but not to report");
  arguments.number("--vector-width", given_.vectorWidth, "The size of Vector<T> in bytes: 16, 32 or 64");
  arguments.number("-j,--jobs", jobs_, "How many threads to use (default: one for each core)", kMostThreads);
}

Request Inputs::request(Request::DefaultTargets targets, Request::DefaultRuntimes runtimes) const {
  Request request = given_;
  request.jobs = static_cast<unsigned>(jobs_.value_or(0));
  request.defaultTargets = targets;
  request.defaultRuntimes = runtimes;
  return request;
}

}  // namespace clrlayout::tool
