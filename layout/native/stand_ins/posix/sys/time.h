#pragma once
#include <time.h>

struct timeval { time_t tv_sec; suseconds_t tv_usec; };
typedef struct __APPROXIMATE { long unknown; } fd_set;
