/* Lets mingw-w64's headers compile for Microsoft's ABI, which is the one that .NET meets on Windows. */
#define __MINGW32__ 1
#ifdef _WIN64
#define __MINGW64__ 1
#endif
#if defined(__i386__) && !defined(_X86_)
#define _X86_ 1
#endif
#define __MSVCRT__ 1
#define _UCRT 1
