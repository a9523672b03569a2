// What the generated functions use. harness.c explains it.
#include <stdint.h>

#if defined(_WIN32) && defined(_M_IX86)
#define SYSTEM_CALL __stdcall
#else
#define SYSTEM_CALL
#endif

int64_t give(int slot);
double give_real(int slot);
void see(int slot, int64_t value);
void see_real(int slot, double value);
void excuse(int slot);
void* block(int size);
void note_stack(void);
int is_text(const void* text, int unit);
void* write_text(void* text, int unit);
void* heap_text(int unit, int is_borrowed);
