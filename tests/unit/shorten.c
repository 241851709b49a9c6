#include "tui/table/shorten.h"

#include "model/base/text.h"
#include "tests/unit/support.h"

static void assert_shortened(const char *name, size_t width, const char *expected)
{
    struct buffer out = {0};
    shorten_name(&out, span_of(name), width, "…");
    ck_assert_str_eq(buffer_text(&out), expected);
    buffer_free(&out);
}

TEST(parameters_go_first_and_the_class_last)
{
    const char *name = "std::vector<app::Row, std::allocator<app::Row> >::insert(app::Row const&)";
    assert_shortened(name, strlen(name), name);
    assert_shortened(name, 60, "std::vector<app::Row,…>::insert(…)");
    assert_shortened(name, 30, "std::vector<Row,…>::insert(…)");
    assert_shortened(name, 26, "vector<Row,…>::insert(…)");
    assert_shortened(name, 20, "vector::insert");
    assert_shortened(name, 9, "insert");
}

TEST(a_template_loses_its_return_type)
{
    assert_shortened("std::result<F>::type std::invoke<F>(F&&)", 30, "std::invoke<F>(…)");
    assert_shortened("unsigned long (anonymous namespace)::hash<int>(int)", 9, "hash");
    assert_shortened("Log& operator<< <int>(Log&, int)", 22, "operator<< <int>(…)");
    assert_shortened("virtual thunk to Shape<int>::area(long unit)", 40,
                     "virtual thunk to Shape<int>::area(…)");
}

TEST(operators_are_not_brackets)
{
    assert_shortened("Log::operator<<(char const*, int)", 20, "Log::operator<<(…)");
    assert_shortened("Less::operator()(Row const&, Row const&)", 20, "Less::operator()(…)");
    assert_shortened("long cxx::operator-<int*, vector<int> >(A, B)", 15, "cxx::operator-");
    assert_shortened("Row::operator<=(Row const&, Row const&)", 20, "Row::operator<=(…)");
    assert_shortened("Ptr::operator->(unused parameters)", 20, "Ptr::operator->(…)");
}

TEST(other_languages_lose_their_outer_scopes)
{
    assert_shortened("github.com/acme/shop/store.(*Cart).Add", 20, "(*Cart).Add");
    assert_shortened("github.com/acme/shop/store.Open.func1", 20, "store.Open.func1");
    assert_shortened("org.example.shop.Cart.<init>", 15, "Cart.<init>");
    assert_shortened("com/sun/JCTree$JCExpressionStatement.accept", 30,
                     "JCExpressionStatement.accept");
    assert_shortened("org/example/Cart:.add_[j]", 15, "Cart:.add_[j]");
    assert_shortened("<alloc::vec::Vec<T> as core::ops::Drop>::drop", 12, "Vec::drop");
    assert_shortened("app::db::load::{{closure}}", 22, "db::load::{{closure}}");
    assert_shortened("Acme\\Shop\\Model\\Cart::add", 15, "Cart::add");
    assert_shortened("/usr/lib/x86_64/libc.so.6", 12, "libc.so.6");
    assert_shortened("allocate(unsigned long) (new_allocator.h)", 30,
                     "allocate(…) (new_allocator.h)");
    assert_shortened("Renderer: CrRendererMain (406/406)", 14, "CrRendererMain");
    assert_shortened("parse_everything", 8, "parse_e…");
}

static void assert_together(const char *first, const char *second, size_t width,
                            const char *expected)
{
    struct short_name names[] = {{span_of(first), width}, {span_of(second), width}};
    shorten_names(names, ARRAY_LEN(names), "…");
    buffer_printf(&names[0].text, "|%s", buffer_text(&names[1].text));
    ck_assert_str_eq(buffer_text(&names[0].text), expected);
    buffer_free(&names[0].text);
    buffer_free(&names[1].text);
}

TEST(neighbours_are_shortened_by_one_rule_and_stay_apart)
{
    assert_together("a.b.Short.f", "org.example.shop.Cart.add", 15, "Short.f|Cart.add");
    assert_together("std::map<std::string, shop::Order>::find(int)",
                    "std::map<std::string, shop::Price>::find(int)", 20,
                    "map::find …Order|map::find …Price");
}

TEST(any_name_fits_any_width)
{
    static const char *const pieces[] = {"<", ">",   "(",        ")",  "::", ".", "/",  ",",
                                         " ", "abc", "operator", "日", "é",  "x", "->", "\xcc\x81"};
    uint64_t seed = 1;
    struct buffer name = {0}, out = {0};
    for (int round = 0; round < 20000; round++) {
        name.size = out.size = 0;
        for (uint32_t count = random_below(&seed, 30); count--;)
            buffer_add_text(&name, pieces[random_below(&seed, ARRAY_LEN(pieces))]);
        size_t width = random_below(&seed, 40);
        shorten_name(&out, buffer_span(&name), width, round % 2 ? "…" : "...");
        if (text_width(buffer_span(&out)) > width)
            ck_abort_msg("'%s' in %zu cells gave '%s'", buffer_text(&name), width,
                         buffer_text(&out));
    }
    buffer_free(&name);
    buffer_free(&out);
}
