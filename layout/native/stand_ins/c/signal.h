#pragma once
#include <sys/types.h>

typedef int sig_atomic_t;
#ifndef _WIN32
typedef struct __APPROXIMATE { int unknown; } sigset_t;
typedef struct __APPROXIMATE { int unknown; } siginfo_t;
struct __APPROXIMATE sigaction { void *unknown; };
#endif
