#include "loaders/formats/jfr/event_types.h"

static const struct {
    const char *name;
    enum unit unit;
    bool is_sampled;
} metrics[JFR_METRIC_COUNT] = {
    [JFR_METRIC_CPU] = {"cpu", UNIT_NANOSECONDS, .is_sampled = true},
    [JFR_METRIC_SAMPLES] = {"samples", UNIT_COUNT, .is_sampled = true},
    [JFR_METRIC_WALL] = {"wall", UNIT_NANOSECONDS, .is_sampled = true},
    [JFR_METRIC_ALLOC_BYTES] = {"alloc-bytes", UNIT_BYTES},
    [JFR_METRIC_CPU_SAMPLES] = {"cpu-samples", UNIT_COUNT, .is_sampled = true},
    [JFR_METRIC_NATIVE_SAMPLES] = {"native-samples", UNIT_COUNT, .is_sampled = true},
    [JFR_METRIC_WALL_SAMPLES] = {"wall-samples", UNIT_COUNT, .is_sampled = true},
    [JFR_METRIC_ALLOC_SAMPLES] = {"alloc-samples", UNIT_COUNT, .is_sampled = true},
    [JFR_METRIC_LIVE_BYTES] = {"live-bytes", UNIT_BYTES},
    [JFR_METRIC_MALLOC_BYTES] = {"malloc-bytes", UNIT_BYTES},
    [JFR_METRIC_LOCK_COUNT] = {"lock-count", UNIT_COUNT},
    [JFR_METRIC_LOCK_TIME] = {"lock-time", UNIT_NANOSECONDS},
    [JFR_METRIC_PARK_TIME] = {"park-time", UNIT_NANOSECONDS},
    [JFR_METRIC_SOCKET_TIME] = {"socket-time", UNIT_NANOSECONDS},
    [JFR_METRIC_SOCKET_BYTES] = {"socket-bytes", UNIT_BYTES},
    [JFR_METRIC_FILE_TIME] = {"file-time", UNIT_NANOSECONDS},
    [JFR_METRIC_FILE_BYTES] = {"file-bytes", UNIT_BYTES},
    [JFR_METRIC_EXCEPTIONS] = {"exceptions", UNIT_COUNT},
    [JFR_METRIC_ERRORS] = {"errors", UNIT_COUNT},
};

struct metric_spec jfr_metric_spec(enum jfr_metric metric)
{
    return (struct metric_spec){span_of(metrics[metric].name), metrics[metric].unit,
                                .is_count = metrics[metric].unit == UNIT_COUNT,
                                .is_off_cpu = metrics[metric].unit == UNIT_NANOSECONDS &&
                                              !metrics[metric].is_sampled};
}

bool jfr_metric_is_sampled(enum jfr_metric metric)
{
    return metrics[metric].is_sampled;
}

const struct jfr_event_type jfr_event_types[JFR_EVENT_KIND_COUNT] = {
    [JFR_EXECUTION_SAMPLE] = {"jdk.ExecutionSample", JFR_STATE, JFR_METRIC_SAMPLES, JFR_METRIC_CPU},
    [JFR_CPU_TIME_SAMPLE] = {"jdk.CPUTimeSample", .count_metric = JFR_METRIC_CPU_SAMPLES,
                             JFR_METRIC_CPU, JFR_SAMPLING_PERIOD},
    [JFR_NATIVE_METHOD_SAMPLE] = {"jdk.NativeMethodSample", JFR_STATE, JFR_METRIC_NATIVE_SAMPLES},
    [JFR_WALL_CLOCK_SAMPLE] = {"profiler.WallClockSample", JFR_STATE, JFR_METRIC_WALL_SAMPLES,
                               JFR_METRIC_WALL},
    [JFR_ALLOCATION_IN_NEW_TLAB] = {"jdk.ObjectAllocationInNewTLAB", JFR_OBJECT_CLASS,
                                    JFR_METRIC_ALLOC_SAMPLES, JFR_METRIC_ALLOC_BYTES,
                                    JFR_TLAB_SIZE},
    [JFR_ALLOCATION_OUTSIDE_TLAB] = {"jdk.ObjectAllocationOutsideTLAB", JFR_OBJECT_CLASS,
                                     JFR_METRIC_ALLOC_SAMPLES, JFR_METRIC_ALLOC_BYTES,
                                     JFR_ALLOCATION_SIZE},
    [JFR_ALLOCATION_SAMPLE] = {"jdk.ObjectAllocationSample", JFR_OBJECT_CLASS,
                               JFR_METRIC_ALLOC_SAMPLES, JFR_METRIC_ALLOC_BYTES, JFR_WEIGHT},
    [JFR_LIVE_OBJECT] = {"profiler.LiveObject", JFR_OBJECT_CLASS,
                         .weight_metric = JFR_METRIC_LIVE_BYTES, JFR_ALLOCATION_SIZE},
    [JFR_MALLOC] = {"profiler.Malloc", .weight_metric = JFR_METRIC_MALLOC_BYTES, JFR_SIZE},
    [JFR_MONITOR_ENTER] = {"jdk.JavaMonitorEnter", JFR_MONITOR_CLASS, JFR_METRIC_LOCK_COUNT,
                           .duration_metric = JFR_METRIC_LOCK_TIME},
    [JFR_THREAD_PARK] = {"jdk.ThreadPark", JFR_PARKED_CLASS,
                         .duration_metric = JFR_METRIC_PARK_TIME},
    [JFR_SOCKET_READ] = {"jdk.SocketRead", JFR_HOST, .weight_metric = JFR_METRIC_SOCKET_BYTES,
                         JFR_BYTES_READ, JFR_METRIC_SOCKET_TIME},
    [JFR_SOCKET_WRITE] = {"jdk.SocketWrite", JFR_HOST, .weight_metric = JFR_METRIC_SOCKET_BYTES,
                          JFR_BYTES_WRITTEN, JFR_METRIC_SOCKET_TIME},
    [JFR_FILE_READ] = {"jdk.FileRead", JFR_PATH, .weight_metric = JFR_METRIC_FILE_BYTES,
                       JFR_BYTES_READ, JFR_METRIC_FILE_TIME},
    [JFR_FILE_WRITE] = {"jdk.FileWrite", JFR_PATH, .weight_metric = JFR_METRIC_FILE_BYTES,
                        JFR_BYTES_WRITTEN, JFR_METRIC_FILE_TIME},
    [JFR_FILE_FORCE] = {"jdk.FileForce", JFR_PATH, .duration_metric = JFR_METRIC_FILE_TIME},
    [JFR_EXCEPTION_THROW] = {"jdk.JavaExceptionThrow", JFR_THROWN_CLASS, JFR_METRIC_EXCEPTIONS},
    [JFR_ERROR_THROW] = {"jdk.JavaErrorThrow", JFR_THROWN_CLASS, JFR_METRIC_ERRORS},
    [JFR_ACTIVE_SETTING] = {"jdk.ActiveSetting"},
    [JFR_DATA_LOSS] = {"jdk.DataLoss"},
    [JFR_CPU_TIME_SAMPLES_LOST] = {"jdk.CPUTimeSamplesLost"},
};

enum jfr_event_kind jfr_event_kind_named(struct span name)
{
    for (enum jfr_event_kind kind = JFR_OTHER_EVENT + 1; kind < JFR_EVENT_KIND_COUNT; kind++)
        if (span_equal(name, span_of(jfr_event_types[kind].name)))
            return kind;
    return JFR_OTHER_EVENT;
}
