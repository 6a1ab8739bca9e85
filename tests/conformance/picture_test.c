/* The rule for pictures passes what GL leaves to a driver, and fails what a viewer would misread.
 */
#include "conformance/tolerance.h"
#include "tests/support/test.h"

#include <math.h>
#include <string.h>

enum { SIDE = 80 };

static const Tolerance sharp = {.absolute = 2, .flips = 3};
/* More than any step asks for. */
static const Tolerance widest = {.absolute = 2, .flips = 8, .coverage = 0.5};

static Array *blank(void)
{
    return array_new(test_arena, ELEMENT_UINT8, (Shape){3, {SIDE, SIDE, 1}}, test_error);
}

/* Rows end in '/'. '#' is white, a digit is that many tenths of it, and '.' is black. */
static Array *drawn(const char *rows)
{
    Array *picture = blank();
    size_t x = 10, y = 10;
    for (const char *at = rows; *at; at++, x++) {
        if (*at == '/') {
            x = 9;
            y++;
        } else if (*at != '.') {
            array_set(picture, y * SIDE + x, *at == '#' ? 250 : 25 * (*at - '0'));
        }
    }
    return picture;
}

// clang-format off
static const struct {
    const char *expected;
    const char *actual;
    bool passes_sharp;
    bool passes_widest;
} pairs[] = {
    {"#####", "######", true, true},                                      /* a line's last pixel */
    {"####/....####", "###/...#####", true, true},                        /* it takes the next row early */
    {"#/##/###/####", "#/###/###/####", true, true},                      /* a triangle's edge */
    {"##/##/##/##", "###/###/###/###", false, true},                      /* a wide line's end */
    {"222222/888888", "444444/666666", false, true},                      /* a smooth line's coverage */
    {"222222/888888", "", false, false},
    {"#########", "888888888", false, false},                                   /* a sharp line's colour */
    {"#.#", "#", false, false},                                           /* a decimal point */
    {"####/#/#/#", ".###/#/#/#", true, true},                             /* a box's corner */
    {"###/...###", "##./...###", false, false},                           /* a cut where a line steps */
    {"#######", "###.###", false, false},                                 /* a cut */
    {"############", "/############", false, false},                      /* a moved line */
    {"############", "############/############", false, false},          /* a wider line */
    {"###/#.#/###/#.#/###", "###/#../###/#.#/###", false, false},         /* 8 and 6, by one pixel */
    {"###/#.#/###/#.#/###", "###/#.#/#.#/#.#/###", false, false},         /* 8 and 0, likewise */
    {".##/#..#/#..#/#..#/.##", ".##/#..#/.##/#..#/.##", false, false},    /* 0 and 8, by two trades */
    {"5678/567#/##22", "5678/56##/##22", true, true},                     /* a sliver on a shaded body */
    {"4444/444#/##22", "4444/44##/##22", false, false},                   /* a stroke on two colours */
    {"######..######", "##############", false, false},                   /* dashes and a solid line */
    {".###/#/#/####/#...#/#...#/.###", ".###/#...#/#...#/.###/#...#/#...#/.###", false, false}, /* 6 and 8 */
};
// clang-format on

TEST_EACH(an_edge_may_move_but_a_stroke_may_not_change, COUNT_OF(pairs))
{
    const Array *one = drawn(pairs[row].expected), *other = drawn(pairs[row].actual);
    ck_assert_int_eq(tolerance_judge(sharp, one, other).within, pairs[row].passes_sharp);
    ck_assert_int_eq(tolerance_judge(sharp, other, one).within, pairs[row].passes_sharp);
    ck_assert_int_eq(tolerance_judge(widest, one, other).within, pairs[row].passes_widest);
    ck_assert_int_eq(tolerance_judge(widest, other, one).within, pairs[row].passes_widest);
}

/* 5 by 7, on a background that turns grey at a row. */
static Array *digit_on_horizon(size_t digit, size_t horizon)
{
    static const char *const digits[] = {
        ".###./#...#/#..##/#.#.#/##..#/#...#/.###.", "..#../.##../..#../..#../..#../..#../.###.",
        ".###./#...#/....#/..##./.#.../#..../#####", "####./....#/....#/.###./....#/....#/####.",
        "...#./..##./.#.#./#..#./#####/...#./...#.", "#####/#..../####./....#/....#/#...#/.###.",
        ".###./#..../#..../####./#...#/#...#/.###.", "#####/....#/...#./..#../.#.../.#.../.#...",
        ".###./#...#/#...#/.###./#...#/#...#/.###.", ".###./#...#/#...#/.####/....#/....#/.###."};
    Array *picture = drawn(digits[digit]);
    for (size_t i = horizon * SIDE; i < (size_t)SIDE * SIDE; i++)
        array_set(picture, i, fmax(array_get(picture, i), 100));
    return picture;
}

TEST(no_digit_passes_for_another_where_it_crosses_a_horizon)
{
    for (size_t horizon = 9; horizon < 19; horizon++) {
        for (size_t pair = 0; pair < 100; pair++) {
            const Verdict verdict = tolerance_judge(sharp, digit_on_horizon(pair / 10, horizon),
                                                    digit_on_horizon(pair % 10, horizon));
            ck_assert_msg(verdict.within == (pair / 10 == pair % 10), "%02zu at row %zu", pair,
                          horizon);
        }
    }
}

/* Three pixels wide and 64 long. */
static Array *needle(double degrees)
{
    Array *picture = blank();
    const double c = cos(degrees * M_PI / 180), s = sin(degrees * M_PI / 180);
    for (size_t y = 0; y < SIDE; y++) {
        for (size_t x = 0; x < SIDE; x++) {
            const double right = (double)x - 4.9, up = (double)y - 4.8;
            const double along = right * c + up * s;
            if (along > 0 && along < 64 && fabs(up * c - right * s) < 1.5)
                array_set(picture, y * SIDE + x, 250);
        }
    }
    return picture;
}

TEST(a_needle_that_is_off_by_one_degree_fails_at_every_angle)
{
    for (int degrees = 0; degrees < 90; degrees++)
        ck_assert_msg(!tolerance_judge(sharp, needle(degrees), needle(degrees + 1)).within, "%d",
                      degrees);
}

TEST(only_wrong_pixels_are_reported)
{
    const Array *expected = drawn("#####////////////#"), *actual = drawn("######");
    const Verdict verdict = tolerance_judge(sharp, expected, actual);
    ck_assert(verdict.wrong == 1 && verdict.first.index == 22 * SIDE + 10);
    const double *errors = tolerance_errors(test_arena, sharp, expected, actual);
    ck_assert(errors[22 * SIDE + 10] == 250 && errors[10 * SIDE + 15] == 0);
}
