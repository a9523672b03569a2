/* This is in a file so that it becomes a fact, as it is in a real <features.h>. */
#define __GLIBC_MINOR__ 36
