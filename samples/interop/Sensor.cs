// A binding of sensor.h with two bugs. Find them with:
//   clrlayout crosscheck samples/interop --header samples/interop/sensor.h
using System.Numerics;
using System.Runtime.InteropServices;

namespace Sensors;

public struct SensorHandle
{
    public nint Value;
}

public struct SensorReading
{
    public uint Id;
    public uint UptimeMs;
    public Vector3 Acceleration;
    public bool Calibrated;
    public byte Battery;
}

public static class Native
{
    [DllImport("sensor", CallingConvention = CallingConvention.Cdecl)]
    public static extern SensorHandle sensor_open(string name);

    [DllImport("sensor", CallingConvention = CallingConvention.Cdecl)]
    public static extern int sensor_read(SensorHandle sensor, out SensorReading reading);
}
