#pragma once

#include "layout/native/export/cs/write/file_context.h"

namespace clrlayout::native::cs {

struct WrittenFile {
  std::string text;
  std::vector<Finding> findings;
};

/// `nameSpace` is spelt as in C#, and may be empty. `headers` are named in the comment at the top.
WrittenFile writeFile(FilePlan& plan, const std::string& nameSpace, const std::vector<std::string>& headers);

}  // namespace clrlayout::native::cs
