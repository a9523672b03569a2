#pragma once
#define assert(condition) ((void)0)
#if !defined(__cplusplus) && __STDC_VERSION__ < 202311L
#define static_assert _Static_assert
#endif
