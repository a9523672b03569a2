#pragma once
#include <sys/types.h>

typedef struct __stand_in_DIR DIR;
struct __APPROXIMATE dirent { long unknown; };
