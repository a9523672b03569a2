#pragma once
#include <sys/types.h>

typedef struct __APPROXIMATE { long unknown; } sem_t;
