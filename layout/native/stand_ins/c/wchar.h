#pragma once
#include <stand_in.h>
#include <stdarg.h>
#include <stddef.h>

typedef __WINT_TYPE__ wint_t;
typedef struct __APPROXIMATE { int unknown[2]; } mbstate_t;
#define WCHAR_MAX __WCHAR_MAX__
