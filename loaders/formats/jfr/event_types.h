/* The events that become samples, and the metrics and labels that each gives. */
#pragma once

#include "loaders/formats/jfr/metadata.h"
#include "model/metric.h"

/* The first that a recording has is its default. */
enum jfr_metric {
    JFR_NO_METRIC,
    JFR_METRIC_CPU,
    JFR_METRIC_SAMPLES,
    JFR_METRIC_WALL,
    JFR_METRIC_ALLOC_BYTES,
    JFR_METRIC_CPU_SAMPLES,
    JFR_METRIC_NATIVE_SAMPLES,
    JFR_METRIC_WALL_SAMPLES,
    JFR_METRIC_ALLOC_SAMPLES,
    JFR_METRIC_LIVE_BYTES,
    JFR_METRIC_MALLOC_BYTES,
    JFR_METRIC_LOCK_COUNT,
    JFR_METRIC_LOCK_TIME,
    JFR_METRIC_PARK_TIME,
    JFR_METRIC_SOCKET_TIME,
    JFR_METRIC_SOCKET_BYTES,
    JFR_METRIC_FILE_TIME,
    JFR_METRIC_FILE_BYTES,
    JFR_METRIC_EXCEPTIONS,
    JFR_METRIC_ERRORS,
    JFR_METRIC_COUNT,
};

struct metric_spec jfr_metric_spec(enum jfr_metric metric);

/* Whether the metric counts true samples or is made from them, and so has a sampling error. */
bool jfr_metric_is_sampled(enum jfr_metric metric);

enum jfr_event_kind {
    JFR_OTHER_EVENT,
    JFR_EXECUTION_SAMPLE,
    JFR_CPU_TIME_SAMPLE,
    JFR_NATIVE_METHOD_SAMPLE,
    JFR_WALL_CLOCK_SAMPLE,
    JFR_ALLOCATION_IN_NEW_TLAB,
    JFR_ALLOCATION_OUTSIDE_TLAB,
    JFR_ALLOCATION_SAMPLE,
    JFR_LIVE_OBJECT,
    JFR_MALLOC,
    JFR_MONITOR_ENTER,
    JFR_THREAD_PARK,
    JFR_SOCKET_READ,
    JFR_SOCKET_WRITE,
    JFR_FILE_READ,
    JFR_FILE_WRITE,
    JFR_FILE_FORCE,
    JFR_EXCEPTION_THROW,
    JFR_ERROR_THROW,

    /* These are about the recording, and become no samples. */
    JFR_ACTIVE_SETTING,
    JFR_DATA_LOSS,
    JFR_CPU_TIME_SAMPLES_LOST,
    JFR_EVENT_KIND_COUNT,
};

struct jfr_event_type {
    const char *name;
    enum jfr_field_name label_field;
    enum jfr_metric count_metric, weight_metric;
    enum jfr_field_name weight_field;
    enum jfr_metric duration_metric;
};

extern const struct jfr_event_type jfr_event_types[JFR_EVENT_KIND_COUNT];

enum jfr_event_kind jfr_event_kind_named(struct span name);

/* Whether a timer caught the thread at this stack, as opposed to the thread reporting itself. */
static inline bool jfr_is_timer_sample(enum jfr_event_kind kind)
{
    return kind >= JFR_EXECUTION_SAMPLE && kind <= JFR_WALL_CLOCK_SAMPLE;
}
