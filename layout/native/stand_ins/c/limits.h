#pragma once
#if defined(__APPLE__)
#define PATH_MAX 1024
#define NAME_MAX 255
#elif defined(__linux__)
#define PATH_MAX 4096
#define NAME_MAX 255
#endif
