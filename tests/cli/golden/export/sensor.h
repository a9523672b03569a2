// The layouts of C# types, written by clrlayout for win-x86, linux-x64 on net10.0. C++17.
#pragma once

#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && (defined(_M_IX86) || defined(__i386__))
#define CLRLAYOUT_WIN_X86 1
#elif defined(__linux__) && !defined(__ANDROID__) && (defined(_M_X64) || defined(__x86_64__))
#define CLRLAYOUT_LINUX_X64 1
#else
#error "These layouts were not exported for this target."
#endif

namespace Sensors {

// Sensors.SensorHandle, marshaled
struct SensorHandle {
  intptr_t Value;
};
#if CLRLAYOUT_WIN_X86
static_assert(sizeof(SensorHandle) == 4);
static_assert(offsetof(SensorHandle, Value) == 0);
#elif CLRLAYOUT_LINUX_X64
static_assert(sizeof(SensorHandle) == 8);
static_assert(offsetof(SensorHandle, Value) == 0);
#endif

}  // namespace Sensors

namespace System::Numerics {

#ifndef CLRLAYOUT_HAS_System_Numerics_Vector3
#define CLRLAYOUT_HAS_System_Numerics_Vector3
// System.Numerics.Vector3, marshaled
struct Vector3 {
  float X;
  float Y;
  float Z;
};
#endif
static_assert(sizeof(Vector3) == 12);
static_assert(offsetof(Vector3, X) == 0);
static_assert(offsetof(Vector3, Y) == 4);
static_assert(offsetof(Vector3, Z) == 8);

}  // namespace System::Numerics

namespace Sensors {

// Sensors.SensorReading, marshaled
struct SensorReading {
  uint32_t Id;
  uint32_t UptimeMs;
  ::System::Numerics::Vector3 Acceleration;
  int32_t Calibrated;  // bool
  uint8_t Battery;
};
static_assert(sizeof(SensorReading) == 28);
static_assert(offsetof(SensorReading, Id) == 0);
static_assert(offsetof(SensorReading, UptimeMs) == 4);
static_assert(offsetof(SensorReading, Acceleration) == 8);
static_assert(offsetof(SensorReading, Calibrated) == 20);
static_assert(offsetof(SensorReading, Battery) == 24);

}  // namespace Sensors
