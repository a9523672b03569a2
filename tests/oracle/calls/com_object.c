// A COM object whose interface has three methods after IUnknown's. Only the second is meant to be called.

#include "harness.h"

enum { kSlots = 6, kMostObjects = 1 << 14, kNoInterface = (int)0x80004002 };

typedef struct {
  void** vtable;
  void* slots[kSlots];
} Object;

// The runtime keeps a wrapper for each address, so an object is never used again.
static Object objects[kMostObjects];
static int object_count;

// IUnknown's identifier starts with 0, and those of the generated interfaces with 0x12345678.
static int SYSTEM_CALL query_interface(Object* self, const uint32_t* identifier, Object** result) {
  const int is_known = *identifier == 0 || *identifier == 0x12345678;
  *result = is_known ? self : 0;
  return is_known ? 0 : kNoInterface;
}

static int SYSTEM_CALL count_references(Object* self) {
  return 1;
}

static void wrong_method(void) {
  *(volatile int*)0 = 0;
}

void* com_object(void* method) {
  Object* object = &objects[object_count++];
  void* slots[kSlots] = {query_interface, count_references, count_references, wrong_method, method, wrong_method};
  for (int i = 0; i < kSlots; ++i) object->slots[i] = slots[i];
  object->vtable = object->slots;
  return object;
}
