/* The stand-ins declare the types and macros of the system headers, for a target whose real ones are not here.
   They declare few functions, since function bodies are never compiled. */
#pragma once

/* A type that only the real headers can give. Whatever holds one by value is skipped, not compared. */
#define __APPROXIMATE __attribute__((annotate("clrlayout:approximate")))

#ifdef __cplusplus
#define __BEGIN_DECLS extern "C" {
#define __END_DECLS }
#else
#define __BEGIN_DECLS
#define __END_DECLS
#endif
