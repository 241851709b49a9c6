#include "loaders/symbols/kernel.h"
#include "tests/unit/support.h"

static const char *name_at(const struct symbol_table *table, uint64_t address)
{
    const struct symbol *symbol = symbol_table_find(table, address);
    return symbol ? symbol->name.data : "";
}

TEST(a_symbol_ends_at_its_size_or_without_one_at_the_next)
{
    struct symbol_table table = {0};
    symbol_table_add(&table, (struct symbol){SPAN("last"), 50, 60, .is_unsized = true});
    symbol_table_add(&table, (struct symbol){SPAN("label"), 30, 60, .is_unsized = true});
    symbol_table_add(&table, (struct symbol){SPAN("alias"), 10, 25, .rank = 1});
    symbol_table_add(&table, (struct symbol){SPAN("sized"), 10, 20, .rank = 2});
    symbol_table_add(&table, (struct symbol){SPAN("later"), 10, 28, .rank = 2});
    symbol_table_add(&table, (struct symbol){SPAN("short"), 40, 42});
    symbol_table_seal(&table);
    const struct {
        uint64_t address;
        const char *name;
    } cases[] = {{9, ""},       {10, "sized"}, {19, "sized"}, {20, ""}, {39, "label"},
                 {41, "short"}, {42, ""},      {59, "last"},  {60, ""}};
    for (size_t i = 0; i < ARRAY_LEN(cases); i++)
        ck_assert_str_eq(name_at(&table, cases[i].address), cases[i].name);
    symbol_table_free(&table);
}

static void assert_kernel_name(struct module_spec module, uint64_t address, struct span expected)
{
    struct search_options options = {.symfs = TEST_DATA "/perf-data/kernel",
                                     .kernel_build_id = SPAN("abcdef")};
    struct kernel_symbols kernel = {0};
    struct kernel_match match = kernel_symbols_find(&kernel, &module, &options);
    ck_assert_ptr_nonnull(match.symbols);
    ck_assert(span_equal(symbol_table_find(match.symbols, address + match.shift)->name, expected));
    kernel_symbols_free(&kernel);
}

TEST(the_kernel_and_its_modules_are_named_wherever_they_were_loaded)
{
    struct module_spec kernel = {
        .kind = MODULE_KERNEL, .symbol = SPAN("_text"), .symbol_address = 0xffffffff90000000};
    assert_kernel_name(kernel, 0xffffffff90000108, SPAN("last_alias"));
    assert_kernel_name(kernel, 0xffffffff90000200, SPAN("schedule"));
    struct module_spec sound = {SPAN("/lib/modules/snd-pcm.ko.xz"),
                                .kind = MODULE_KERNEL_EXTENSION};
    assert_kernel_name(sound, 0x7f, SPAN("pcm_open"));
    assert_kernel_name(sound, 0x80, SPAN("pcm_close"));
}
