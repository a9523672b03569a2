#pragma once
#include <stand_in.h>

typedef __APPROXIMATE long jmp_buf[16];
typedef jmp_buf sigjmp_buf;
