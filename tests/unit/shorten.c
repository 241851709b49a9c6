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

TEST(parameters_go_first_and_the_first_template_argument_last)
{
    const char *name = "std::vector<app::Row, std::allocator<app::Row> >::insert(app::Row const&)";
    assert_shortened(name, strlen(name), name);
    assert_shortened(name, 60, "std::vector<app::Row, std::allocator<app::Row>>::insert(…)");
    assert_shortened(name, 55, "…vector<app::Row, std::allocator<app::Row>>::insert(…)");
    assert_shortened(name, 45, "std::vector<app::Row,…>::insert(…)");
    assert_shortened(name, 30, "…vector<app::Row,…>::insert(…)");
    assert_shortened(name, 26, "…vector<Row,…>::insert(…)");
    assert_shortened(name, 9, "insert(…)");
}

TEST(instances_that_differ_in_a_later_or_inner_argument_stay_apart)
{
    assert_shortened(
        "std::map<int, Foo, std::less<int>, std::allocator<std::pair<int const, Foo> > >"
        "::find(int const&)",
        26, "…map<int, Foo,…>::find(…)");
    assert_shortened("std::vector<std::vector<Foo, std::allocator<Foo> >, "
                     "std::allocator<std::vector<Foo, std::allocator<Foo> > > >::clear()",
                     34, "…vector<vector<Foo,…>,…>::clear()");
}

TEST(operators_are_not_brackets)
{
    assert_shortened("Log::operator<<(char const*, int)", 20, "Log::operator<<(…)");
    assert_shortened("Less::operator()(Row const&, Row const&)", 20, "Less::operator()(…)");
    assert_shortened("Ptr::operator->(unused parameters)", 20, "Ptr::operator->(…)");
}

TEST(other_languages_lose_their_outer_scopes)
{
    assert_shortened("github.com/acme/shop/store.(*Cart).Add", 20, "…store.(*Cart).Add");
    assert_shortened("org.example.shop.Cart.add", 15, "…shop.Cart.add");
    assert_shortened("org/example/Cart:.add_[j]", 15, "…Cart:.add_[j]");
    assert_shortened("Acme\\Shop\\Model\\Cart::add", 15, "…Cart::add");
    assert_shortened("parse_everything.cold", 8, "parse_e…");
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
