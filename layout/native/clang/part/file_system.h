#pragma once

#include <llvm/Support/VirtualFileSystem.h>

#include "layout/native/clang/interface.h"

namespace clrlayout::native {

/// Gives the files as Clang is to see them: the disk without the request's hidden paths, and its folder in memory.
llvm::IntrusiveRefCntPtr<llvm::vfs::OverlayFileSystem> fileSystemFor(const ParseRequest& request);

/// Gives the rest of a path below MemoryFolder::kPath, and nothing for any other path.
std::optional<llvm::StringRef> pathInMemory(llvm::StringRef path);

}  // namespace clrlayout::native
