#pragma once
#include <stand_in.h>
#include <stddef.h>

/* 32-bit Linux widens time_t and off_t on request. */
#if defined(_WIN32) && defined(_USE_32BIT_TIME_T)
typedef long time_t;
#elif defined(_WIN32) || (defined(__arm__) && _TIME_BITS == 64)
typedef long long time_t;
#else
typedef long time_t;
#endif
#if defined(__APPLE__) || (defined(__arm__) && _FILE_OFFSET_BITS == 64)
typedef long long off_t;
#else
typedef long off_t;
#endif
typedef long clock_t;

#ifdef _WIN32
typedef unsigned dev_t;
typedef unsigned short ino_t;
#else
#include <stdint.h>
typedef __PTRDIFF_TYPE__ ssize_t;
typedef int pid_t, key_t, clockid_t;
typedef unsigned uid_t, gid_t, id_t, useconds_t, socklen_t;
typedef unsigned char u_char;
typedef unsigned short u_short;
typedef unsigned u_int;
typedef unsigned long u_long;
typedef uint8_t u_int8_t;
typedef uint16_t u_int16_t;
typedef uint32_t u_int32_t;
typedef uint64_t u_int64_t;
typedef __APPROXIMATE unsigned long nlink_t, blksize_t, blkcnt_t;
#ifdef __APPLE__
typedef int dev_t, suseconds_t;
typedef unsigned short mode_t;
typedef uint64_t ino_t;
#else
typedef uint64_t dev_t;
typedef time_t suseconds_t;
typedef unsigned mode_t;
typedef off_t ino_t;
#endif
#endif
