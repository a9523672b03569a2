#pragma once
#include <time.h>

struct __APPROXIMATE stat { long unknown; };
