// Watches one call at a time, for both languages.
//
// Each value of a call has a slot in a table. Its sender takes it from `give`, and its receiver hands it to `see`,
// which knows what should have arrived. A call that goes wrong may have wrecked its stack, and a new process costs
// seconds under an emulator. So the thread says what happened and sleeps for good, and Harness.cs goes on with another
// one.

#include "harness.h"

#include <stddef.h>

enum { kRounds = 2, kGuard = 160, kPoison = 0xA5, kMostBlocks = 256, kMostSlots = 4096 };

typedef struct {
  union {
    int64_t integer;
    double real;
  } sent, expected;
} Slot;

// Harness.cs has the same struct.
struct {
  volatile int32_t outcome, slot;
  void(SYSTEM_CALL* sleep)(unsigned);
  void*(SYSTEM_CALL* allocate)(size_t);
  int(SYSTEM_CALL* is_allocated)(void* heap, unsigned flags, const void* block);
  void* heap;
} shared;

static const char kText[] = "A text of some length";
static const Slot* slots;
static int slot_count, rounds_begun, block_count, borrowed_unit;
static char was_seen[kMostSlots];
static _Alignas(16) unsigned char arena[1 << 17];
static unsigned char *arena_end, *guards[kMostBlocks];
static void *stack_mark, *borrowed;

#ifdef _WIN32
int _fltused;

void* memset(void* to, int byte, size_t size) {
  for (volatile char* at = to; size > 0; --size) *at++ = (char)byte;
  return to;
}

void* memcpy(void* to, const void* from, size_t size) {
  for (size_t i = 0; i < size; ++i) ((volatile char*)to)[i] = ((const char*)from)[i];
  return to;
}
#endif

static void fail(char outcome, int slot) {
  shared.slot = slot;
  __atomic_store_n(&shared.outcome, outcome, __ATOMIC_SEQ_CST);
  for (;;) shared.sleep(1000000);
}

#ifdef _WIN32
// A vectored exception handler. Faults have codes from 0x80000000 to 0xCFFFFFFF, and managed exceptions higher ones.
int SYSTEM_CALL on_fault(uint32_t** exception) {
  if (**exception >= 0x80000000 && **exception < 0xD0000000) fail('c', -1);
  return 0;
}
#else
void on_fault(int signal) {
  fail('c', -1);
}
#endif

int64_t give(int slot) {
  return slots[slot].sent.integer;
}
double give_real(int slot) {
  return slots[slot].sent.real;
}

void see(int slot, int64_t value) {
  if (value != slots[slot].expected.integer) fail('v', slot);
  was_seen[slot] = 1;
}

void see_real(int slot, double value) {
  if (value != slots[slot].expected.real) fail('v', slot);
  was_seen[slot] = 1;
}

// The receiver does not declare this value, and so does not miss it.
void excuse(int slot) {
  was_seen[slot] = 1;
}

// Gives poisoned memory, with a guard after it.
void* block(int size) {
  unsigned char* start = arena_end;
  guards[block_count++] = start + size;
  arena_end += (size + kGuard + 15) & ~15;
  __builtin_memset(start, kPoison, arena_end - start);
  return start;
}

// Both rounds call from one place, so the stack is equally deep each time unless arguments were popped twice or never.
void note_stack(void) {
  if (stack_mark != NULL && stack_mark != __builtin_frame_address(0)) fail('s', -1);
  stack_mark = __builtin_frame_address(0);
}

static unsigned char byte_of_text(size_t index, int unit) {
  return index % unit == 0 ? kText[index / unit] : 0;
}

int is_text(const void* text, int unit) {
  for (size_t i = 0; i < sizeof kText * unit; ++i) {
    if (((const unsigned char*)text)[i] != byte_of_text(i, unit)) return 0;
  }
  return 1;
}

void* write_text(void* text, int unit) {
  for (size_t i = 0; i < sizeof kText * unit; ++i) ((unsigned char*)text)[i] = byte_of_text(i, unit);
  return text;
}

// Even a borrowed text comes from the marshaler's own heap, where freeing it does no harm and leaves a trace.
void* heap_text(int unit, int is_borrowed) {
  void* text = write_text(shared.allocate(sizeof kText * unit), unit);
  borrowed = is_borrowed ? text : NULL;
  borrowed_unit = unit;
  return text;
}

static void check_round(void) {
  for (int i = 0; i < block_count * kGuard; ++i) {
    if (guards[i / kGuard][i % kGuard] != kPoison) fail('m', -1);
  }
  for (int i = 0; i < slot_count; ++i) {
    if (!was_seen[i]) fail('v', i);
  }
  if (borrowed == NULL) return;
  // glibc writes its links over a freed block, and Windows can be asked.
  if (!is_text(borrowed, borrowed_unit) || (shared.heap && !shared.is_allocated(shared.heap, 0, borrowed)))
    fail('f', -1);
}

void begin_pair(const Slot* table, int count) {
  slots = table;
  slot_count = count;
  rounds_begun = 0;
  stack_mark = NULL;
}

int next_round(void) {
  if (rounds_begun > 0) {
    check_round();
    slots += slot_count;
  }
  __builtin_memset(was_seen, 0, slot_count);
  arena_end = arena;
  block_count = 0;
  borrowed = NULL;
  return rounds_begun++ < kRounds;
}
