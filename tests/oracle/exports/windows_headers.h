// Lets Clang read a library's header as MSVC would, with mingw-w64's system headers. Those need GCC's dialect, so they
// are all included here, before that is switched off. A library can tell the difference: SDL packs SDL_AudioCVT only
// under __GNUC__.

#pragma push_macro("_MSC_VER")
#undef _MSC_VER
#define __MINGW32__ 1
#define __declspec(name) __attribute__((name))
#ifdef _M_IX86
#define _X86_ 1
#endif

#include <limits.h>
#include <process.h>
#include <stdint.h>
#include <sys/types.h>
#include <time.h>
#include <unistd.h>
#include <windows.h>

#undef __GNUC__
#undef __MINGW32__
#pragma pop_macro("_MSC_VER")

// SDL asks MSVC for these. Clang's <intrin.h> would clash with mingw-w64's intrinsics.
#define _Scanf_format_string_impl_
#define __INTRIN_H
