#include "loaders/formats/perf_data/tasks.h"

#include <inttypes.h>
#include <stdio.h>

#define LABEL_STATE "state"

enum { ID_ROOM = sizeof ":-2147483648" };

/* All that goes into the labels of a sample. */
struct label_key {
    uint32_t pid, tid, cpu, name, process_name, state;
};

struct address_space **tasks_space(struct tasks *tasks, uint32_t pid)
{
    uint32_t place = key_table_intern(&tasks->pids, pid);
    array_extend(&tasks->spaces, place + 1, NULL);
    return &tasks->spaces.items[place];
}

static void replace_space(struct tasks *tasks, uint32_t pid, struct address_space *space)
{
    struct address_space **place = tasks_space(tasks, pid);
    address_space_release(*place);
    *place = space;
}

static uint32_t *name_of(struct tasks *tasks, uint32_t tid)
{
    uint32_t place = key_table_intern(&tasks->tids, tid);
    array_extend(&tasks->thread_names, place + 1, 0);
    return &tasks->thread_names.items[place];
}

void tasks_rename(struct tasks *tasks, uint16_t misc, struct fields body)
{
    uint32_t pid = fields_u32(&body), tid = fields_u32(&body);
    *name_of(tasks, tid) = string_table_intern(&tasks->names, fields_last_text(&body)) + 1;
    if (misc & MISC_COMM_EXEC)
        replace_space(tasks, pid, NULL);
}

void tasks_fork(struct tasks *tasks, uint16_t misc, struct fields body)
{
    uint32_t pid = fields_u32(&body), parent_pid = fields_u32(&body);
    uint32_t tid = fields_u32(&body), parent_tid = fields_u32(&body);
    uint32_t name = *name_of(tasks, parent_tid);
    *name_of(tasks, tid) = name;
    if (pid == parent_pid || pid != tid)
        return;
    struct address_space *inherited =
        misc & MISC_FORK_SYNTHESIZED ? NULL : address_space_share(*tasks_space(tasks, parent_pid));
    replace_space(tasks, pid, inherited);
}

static struct span id_text(uint32_t id, char room[ID_ROOM])
{
    snprintf(room, ID_ROOM, "%" PRIu32, id);
    return id == NO_ID ? SPAN("") : span_of(room);
}

static struct span name_text(const struct tasks *tasks, uint32_t name, uint32_t tid,
                             char room[ID_ROOM])
{
    if (name && tasks->names.strings.items[name - 1].size)
        return tasks->names.strings.items[name - 1];
    snprintf(room, ID_ROOM, ":%" PRId32, (int32_t)tid);
    return tid ? span_of(room) : SPAN("swapper");
}

static label_set make_labels(const struct tasks *tasks, struct builder *builder,
                             const struct label_key *key)
{
    static const char *const states[] = {
        [THREAD_RUNNING] = "", [THREAD_BLOCKED] = "blocked", [THREAD_PREEMPTED] = "preempted"};
    char rooms[5][ID_ROOM];
    struct thread_spec thread = {
        .name = name_text(tasks, key->name, key->tid, rooms[0]),
        .tid = id_text(key->tid, rooms[1]),
        .process = name_text(tasks, key->process_name, key->pid, rooms[2]),
        .pid = id_text(key->pid, rooms[3]),
        .cpu = id_text(key->cpu, rooms[4]),
    };
    return builder_thread(builder, &thread,
                          &(struct label_spec){SPAN(LABEL_STATE), span_of(states[key->state])}, 1);
}

label_set tasks_labels(struct tasks *tasks, struct builder *builder, const struct stamp *stamp,
                       enum thread_state state)
{
    struct label_key key = {stamp->pid, stamp->tid, stamp->cpu, .state = state};
    key.name = *name_of(tasks, stamp->tid);
    key.process_name = *name_of(tasks, stamp->pid);
    uint32_t place =
        string_table_intern(&tasks->label_keys, (struct span){(const char *)&key, sizeof key});
    if (place == tasks->label_sets.count)
        array_push(&tasks->label_sets, make_labels(tasks, builder, &key));
    return tasks->label_sets.items[place];
}

void tasks_free(struct tasks *tasks)
{
    for (size_t i = 0; i < tasks->spaces.count; i++)
        address_space_release(tasks->spaces.items[i]);
    address_space_release(tasks->kernel_space);
    key_table_free(&tasks->tids);
    key_table_free(&tasks->pids);
    array_free(&tasks->thread_names);
    array_free(&tasks->spaces);
    string_table_free(&tasks->names);
    string_table_free(&tasks->label_keys);
    array_free(&tasks->label_sets);
}
