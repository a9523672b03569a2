#pragma once
#include <time.h>

typedef unsigned long pthread_t;
typedef struct __APPROXIMATE { long unknown; } pthread_attr_t;
typedef struct __APPROXIMATE { long unknown; } pthread_mutex_t;
typedef struct __APPROXIMATE { long unknown; } pthread_mutexattr_t;
typedef struct __APPROXIMATE { long unknown; } pthread_cond_t;
typedef struct __APPROXIMATE { long unknown; } pthread_condattr_t;
typedef struct __APPROXIMATE { long unknown; } pthread_rwlock_t;
typedef struct __APPROXIMATE { long unknown; } pthread_once_t;
typedef struct __APPROXIMATE { long unknown; } pthread_key_t;
