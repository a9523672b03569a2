#ifndef SENSOR_H
#define SENSOR_H

#include <stdbool.h>
#include <stdint.h>

typedef struct sensor sensor_t;

typedef struct {
    float x, y, z;
} sensor_vec3_t;

typedef struct {
    uint32_t id;
    unsigned long uptime_ms;
    sensor_vec3_t acceleration;
    bool calibrated;
    uint8_t battery;
} sensor_reading_t;

sensor_t *sensor_open(const char *name);
int sensor_read(sensor_t *sensor, sensor_reading_t *reading);

#endif
