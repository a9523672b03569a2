#pragma once
#include <sys/time.h>
#include <sys/uio.h>

#ifdef __APPLE__
typedef uint8_t sa_family_t;
#define __FAMILY(prefix) uint8_t prefix##_len; sa_family_t prefix##_family
#else
typedef uint16_t sa_family_t;
#define __FAMILY(prefix) sa_family_t prefix##_family
#endif

struct sockaddr { __FAMILY(sa); char sa_data[14]; };
struct __APPROXIMATE sockaddr_storage { long unknown; };
struct __APPROXIMATE msghdr { long unknown; };
