/* generate FORMAT SHAPE SIZE [SEED [DRIFT]] writes a synthetic profile to standard output, and the
 * number of samples in it to standard error. A sample is a millisecond. See shapes.h. */
#include <inttypes.h>
#include <stdio.h>

#include "loaders/syntax/pprof_schema.h"
#include "model/totals.h"
#include "tests/bench/shapes.h"
#include "tui/export/protobuf.h"

enum { MODULES = 12, SCRIPTS = 300 };

typedef ARRAY(node_id) node_list;

struct format {
    const char *name;
    void (*write)(void);
    bool shuffled;
    size_t threads;
};

static const struct format *format;
static const struct profile *profile;
static const int64_t *self;

static frame_id frame_of(node_id node)
{
    return profile->stacks.nodes[node].frame;
}

static const char *name_of(frame_id frame)
{
    return frame_name(profile->symbols, frame).data;
}

/* The nodes that have cost: each once, or once for each of its samples. */
static node_list sampled_nodes(bool repeated)
{
    node_list nodes = {0};
    uint64_t random = 1;
    for (node_id node = 1; node < profile->stacks.count; node++) {
        for (int64_t i = repeated ? self[node] : self[node] > 0; i > 0; i--) {
            array_push(&nodes, node);
            size_t other = format->shuffled ? next_random(&random) % nodes.count : nodes.count - 1;
            array_last(&nodes) = nodes.items[other];
            nodes.items[other] = node;
        }
    }
    return nodes;
}

static void write_folded(void)
{
    node_list nodes = sampled_nodes(false), path = {0};
    for (size_t i = 0; i < nodes.count; i++) {
        for (node_id node = nodes.items[i]; node != ROOT_NODE;
             node = profile->stacks.nodes[node].parent)
            array_push(&path, node);
        while (path.count) {
            fputs(name_of(frame_of(path.items[--path.count])), stdout);
            putchar(path.count ? ';' : ' ');
        }
        printf("%" PRId64 "\n", self[nodes.items[i]]);
    }
    array_free(&path);
    array_free(&nodes);
}

/* A leaf is caught at any offset, and a caller at the site of its call. */
static void write_perf(void)
{
    node_list nodes = sampled_nodes(true);
    uint64_t random = 2;
    for (size_t i = 0; i < nodes.count; i++) {
        size_t thread = i % format->threads;
        printf("worker-%zu %zu %zu.%03zu000:    1000000 cpu-clock:pppH: \n", thread, 7000 + thread,
               5000 + i / 1000, i % 1000);
        uint64_t site = next_random(&random);
        for (node_id node = nodes.items[i]; node != ROOT_NODE;
             node = profile->stacks.nodes[node].parent) {
            frame_id frame = frame_of(node);
            printf("\t    7f00%08" PRIx64 " %s+0x%" PRIx64 " (/opt/app/libunit%u.so)\n",
                   (uint64_t)frame * 1024 + site % 1024, name_of(frame), site % 1024,
                   frame % MODULES);
            site = hash_number(frame);
        }
        putchar('\n');
    }
    array_free(&nodes);
}

static void put_message(unsigned field, struct buffer *message)
{
    struct buffer out = {0};
    protobuf_add_message(&out, field, message);
    fwrite(out.data, 1, out.size, stdout);
    buffer_free(&out);
}

static void write_pprof(void)
{
    struct buffer outer = {0}, inner = {0};
    uint64_t frame_count = symbols_frame_count(profile->symbols);
    protobuf_add_number(&outer, PPROF_VALUE_TYPE_TYPE, frame_count);
    protobuf_add_number(&outer, PPROF_VALUE_TYPE_UNIT, frame_count + 1);
    put_message(PPROF_PROFILE_SAMPLE_TYPE, &outer);
    node_list nodes = sampled_nodes(false);
    for (size_t i = 0; i < nodes.count; i++) {
        for (node_id node = nodes.items[i]; node != ROOT_NODE;
             node = profile->stacks.nodes[node].parent)
            protobuf_add_varint(&inner, frame_of(node));
        protobuf_add_message(&outer, PPROF_SAMPLE_LOCATION_ID, &inner);
        protobuf_add_number(&outer, PPROF_SAMPLE_VALUE, (uint64_t)self[nodes.items[i]]);
        put_message(PPROF_PROFILE_SAMPLE, &outer);
    }
    for (frame_id frame = 1; frame < frame_count; frame++) {
        protobuf_add_number(&inner, PPROF_LINE_FUNCTION_ID, frame);
        protobuf_add_number(&outer, PPROF_LOCATION_ID, frame);
        protobuf_add_message(&outer, PPROF_LOCATION_LINE, &inner);
        put_message(PPROF_PROFILE_LOCATION, &outer);
        protobuf_add_number(&outer, PPROF_FUNCTION_ID, frame);
        protobuf_add_number(&outer, PPROF_FUNCTION_NAME, frame);
        put_message(PPROF_PROFILE_FUNCTION, &outer);
    }
    for (frame_id frame = 0; frame < frame_count + 2; frame++) {
        buffer_add_text(&outer, frame == 0             ? ""
                                : frame < frame_count  ? name_of(frame)
                                : frame == frame_count ? "samples"
                                                       : "count");
        put_message(PPROF_PROFILE_STRING_TABLE, &outer);
    }
    array_free(&nodes);
    buffer_free(&inner);
    buffer_free(&outer);
}

static void write_cpuprofile(void)
{
    for (node_id node = 0; node < profile->stacks.count; node++) {
        frame_id frame = frame_of(node);
        printf("%s{\"id\":%u,\"callFrame\":{\"functionName\":\"%s\",\"scriptId\":\"%u\",\"url\":"
               "\"file:///srv/unit%u.js\","
               "\"lineNumber\":%u,\"columnNumber\":2},\"hitCount\":%" PRId64 ",\"children\":[",
               node ? "," : "{\"nodes\":[", node + 1, node ? name_of(frame) : "(root)",
               frame % SCRIPTS, frame % SCRIPTS, frame / SCRIPTS, self[node]);
        for (node_id child = node + 1; child < profile->stacks.ends[node];
             child = profile->stacks.ends[child])
            printf("%s%u", child == node + 1 ? "" : ",", child + 1);
        fputs("]}", stdout);
    }
    node_list nodes = sampled_nodes(true);
    printf("],\"startTime\":0,\"endTime\":%zu000,\"samples\":[", nodes.count + 1);
    for (size_t i = 0; i < nodes.count; i++)
        printf("%s%u", i ? "," : "", nodes.items[i] + 1);
    fputs("],\"timeDeltas\":[", stdout);
    for (size_t i = 0; i < nodes.count; i++)
        fputs(i ? ",1000" : "1000", stdout);
    puts("]}");
    array_free(&nodes);
}

static void write_events(void (*write_event)(frame_id frame, bool enters, int64_t milliseconds))
{
    int64_t clock = 0;
    for (node_id node = 1; node < profile->stacks.count; node++) {
        fputs(node == 1 ? "" : ",\n", stdout);
        write_event(frame_of(node), true, clock);
        clock += self[node];
        for (node_id done = node; done != ROOT_NODE && profile->stacks.ends[done] == node + 1;
             done = profile->stacks.nodes[done].parent) {
            fputs(",\n", stdout);
            write_event(frame_of(done), false, clock);
        }
    }
}

static void write_trace_event(frame_id frame, bool enters, int64_t milliseconds)
{
    printf("{\"name\":\"%s\",\"ph\":\"%c\",\"ts\":%" PRId64 ",\"pid\":7,\"tid\":7}", name_of(frame),
           enters ? 'B' : 'E', milliseconds * 1000);
}

static void write_trace(void)
{
    puts("{\"traceEvents\":[");
    write_events(write_trace_event);
    puts("]}");
}

static void write_speedscope_event(frame_id frame, bool enters, int64_t milliseconds)
{
    printf("{\"type\":\"%c\",\"frame\":%u,\"at\":%" PRId64 "}", enters ? 'O' : 'C', frame,
           milliseconds);
}

static void write_speedscope(void)
{
    fputs("{\"shared\":{\"frames\":[", stdout);
    for (frame_id frame = 0; frame < symbols_frame_count(profile->symbols); frame++)
        printf("%s{\"name\":\"%s\"}", frame ? "," : "", name_of(frame));
    printf("]},\"profiles\":[{\"type\":\"evented\",\"name\":\"main\",\"unit\":\"milliseconds\","
           "\"startValue\":0,"
           "\"endValue\":%" PRId64 ",\"events\":[",
           totals_sum(profile, 0, SIDE_NEW));
    write_events(write_speedscope_event);
    puts("]}]}");
}

/* A block for every call, as Xdebug writes them. */
static void write_callgrind(void)
{
    const int64_t *totals = totals_by_node(profile, 0, SIDE_NEW);
    puts("# callgrind format\nevents: samples\nfl=app.c");
    for (frame_id frame = 1; frame < symbols_frame_count(profile->symbols); frame++)
        if (!frame_is_group(profile->symbols, frame))
            printf("fn=(%u) %s\n", frame, name_of(frame));
    for (node_id node = 1; node < profile->stacks.count; node++) {
        printf("fn=(%u)\n1 %" PRId64 "\n", frame_of(node), self[node]);
        for (node_id child = node + 1; child < profile->stacks.ends[node];
             child = profile->stacks.ends[child])
            printf("cfn=(%u)\ncalls=1 1\n2 %" PRId64 "\n", frame_of(child), totals[child]);
    }
}

static const struct format formats[] = {
    {"folded", write_folded},
    {"folded-shuffled", write_folded, .shuffled = true},
    {"perf", write_perf, .shuffled = true, .threads = 1},
    {"perf-2000-threads", write_perf, .shuffled = true, .threads = 2000},
    {"pprof", write_pprof, .shuffled = true},
    {"cpuprofile", write_cpuprofile, .shuffled = true},
    {"trace-event", write_trace},
    {"speedscope", write_speedscope},
    {"callgrind", write_callgrind},
};

int main(int argc, char **argv)
{
    uint64_t numbers[3] = {0};
    for (int i = 3; i < MIN(argc, 6); i++)
        numbers[i - 3] = strtoull(argv[i], NULL, 10);
    profile = argc > 3 ? shape_grow(argv[2], (uint32_t)numbers[0], numbers[1], numbers[2]) : NULL;
    for (format = formats; profile && format < formats + ARRAY_LEN(formats); format++) {
        if (strcmp(argv[1], format->name) != 0)
            continue;
        self = profile_self(profile, 0, SIDE_NEW);
        format->write();
        fprintf(stderr, "%" PRId64 "\n", profile_metric(profile, 0)->grand_total[SIDE_NEW]);
        return fflush(stdout) ? EXIT_FAILURE : EXIT_SUCCESS;
    }
    fputs("usage: generate FORMAT SHAPE SIZE [SEED [DRIFT]]\n", stderr);
    return EXIT_FAILURE;
}
