#pragma once
#include <stdarg.h>
#include <stddef.h>
#include <sys/types.h>

typedef struct __APPROXIMATE __stand_in_FILE { void *unknown; } FILE;
#ifdef __linux__
typedef struct __APPROXIMATE { long unknown[2]; } fpos_t;
#else
typedef long long fpos_t;
#endif
extern FILE *stdin, *stdout, *stderr;

#define EOF (-1)
#define SEEK_SET 0
#define SEEK_CUR 1
#define SEEK_END 2
#if defined(_WIN32)
#define BUFSIZ 512
#define FILENAME_MAX 260
#elif defined(__APPLE__)
#define BUFSIZ 1024
#define FILENAME_MAX 1024
#else
#define BUFSIZ 8192
#define FILENAME_MAX 4096
#endif
