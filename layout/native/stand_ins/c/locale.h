#pragma once
#include <stddef.h>

struct lconv;
