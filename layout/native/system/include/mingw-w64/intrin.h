/* In place of Clang's <intrin.h>, whose functions conflict with mingw-w64's. Only the vector types matter here. */
#pragma once
#if defined(__i386__) || defined(__x86_64__)
#include <x86intrin.h>
#endif
