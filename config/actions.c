#include "config/actions.h"

const struct action_info action_table[ACTION_COUNT] = {
#define ACTION(id, name, keys, group, help) {name, keys, group, help},
#include "config/actions.def"
#undef ACTION
};
