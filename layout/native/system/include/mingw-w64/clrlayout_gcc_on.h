/* mingw-w64's headers are written for GCC, and are told that this is it. clrlayout_gcc_off.h takes that back. */
#include "clrlayout_annotations.h"
#pragma push_macro("__GNUC__")
#pragma push_macro("__GNUC_MINOR__")
#pragma push_macro("__MINGW32__")
#pragma push_macro("__MINGW64__")
#define __GNUC__ 12
#define __GNUC_MINOR__ 2
#define __MINGW32__ 1
#ifdef _WIN64
#define __MINGW64__ 1
#endif

/* These choose Microsoft's Universal C Runtime, with its 64-bit time_t, and the processor. */
#define __MSVCRT__ 1
#define _UCRT
#if defined(__i386__) && !defined(_X86_)
#define _X86_ 1
#elif defined(__aarch64__) && !defined(_ARM64_)
#define _ARM64_ 1
#endif
