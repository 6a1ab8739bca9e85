#include "core/array/array_file.h"
#include "core/array/picture.h"
#include "tests/support/test.h"

#include <png.h>

/* "float64 (2,): 1 2" */
static const char *describe(const Array *array)
{
    assert_ok(array);
    Text text = {.arena = test_arena};
    text_format(&text, "%s %s:", element_info(array->type)->name,
                shape_text(test_arena, array->shape));
    for (size_t i = 0; i < array_scalars(array); i++)
        text_format(&text, " %.10g", array_get(array, i));
    return text.data;
}

static Array *parse(const char *text)
{
    return array_parse(test_arena, "f", bytes_of_string(text), test_error);
}

static const char *const one_table[] = {
    "1.5 2\n-3 40\n",
    "1.5\t2\r\n-3\t40\r\n\r\n",
    "1.5,2\r-3,40",
    "\357\273\2771.5, 2,\n-3, 40,\n,,\n",
    "# caf\xe9\n% note\n1.5 2 # first\n\n-3 40\n",
    "Run of 3 May\nre,im\n1.5,2\n-3,40\n",
    "sep=;\na;b\n1,5;2\n-3;40\n",
    "1,5\t2\n-3\t40\n",
    "\"1,5\",\"2\"\n\"-3\",\"40\"\n",
    "\"1.5\";\"2\"\n\"-3\";\"40\"\n",
    "Scope export,\n,\ntime,level\ns,mV\n1.5,2\n-3,40\n,\n",
    "Model,X\nRate,1000\nch 1,ch 2\n1.5,2\n-3,40\n",
    ",a,b\n0,1.5,2\n1,-3,40\n",
    "a    b\n---  ---\n+1.5D0 2.\n\342\210\2223\302\2404E1\n",
};

TEST_EACH(a_table_reads_the_same_however_it_was_saved, COUNT_OF(one_table))
{
    ck_assert_str_eq(describe(parse(one_table[row])), "float64 (2, 2): 1.5 2 -3 40");
}

static const char *const other_text[][2] = {
    {"1\n2\n", "float64 (2,): 1 2"},
    {"1,2,3\n", "float64 (3,): 1 2 3"},
    {"re,im\n1,5\n2,7\n", "float64 (2, 2): 1 5 2 7"},
    {"1,5\n2,-7\n", "float64 (2, 2): 1 5 2 -7"},
    {"1,05\n2,7\n", "float64 (2,): 1.05 2.7"},
    {"1+2j\n (3.0+-4.0j)\n5\n6j\n", "complex128 (4,): 1 2 3 -4 5 0 0 6"},
    {"1 + 2i, 3 - 4i\n", "complex128 (2,): 1 2 3 -4"},
    {"P1 P2\n1 2\n3 4\n", "float64 (2, 2): 1 2 3 4"},
    {"Results\n\nvalue\n---\n1\n2\n", "float64 (2,): 1 2"},
    {"Run of 3 May\nlevel\n1\n#TODO! later\n2\n", "float64 (2,): 1 2"},
    {"sep=,\nlevel\n1\n2\n", "float64 (2,): 1 2"},
    {"inf\n1\n", "float64 (2,): inf 1"},
    {"P2\n# grey\n2 1\n15\n5 15\n", "uint8 (1, 2, 1): 85 255"},
    {"P6 1 1 255\n\n #", "uint8 (1, 1, 3): 10 32 35"},
    {"P5\r\n1 1\r\n65535\r\n\x01\x02", "uint16 (1, 1, 1): 258"},
};

TEST_EACH(text_and_netpbm_give_their_shapes_and_values, COUNT_OF(other_text))
{
    ck_assert_str_eq(describe(parse(other_text[row][0])), other_text[row][1]);
}

static const char *const bad_text[][2] = {
    {"", "no numbers"},
    {"1,5\n2,25\n", "f:1:2: the comma may be a decimal comma, or may part two columns"},
    {"1,234\t5\n", "may group thousands"},
    {"1,5;2.5\n", "one decimal mark"},
    {"1 2\n3\n", "f:2:1: this row has 1 values, and line 1 has 2"},
    {"\2401.5\n2\n", "save the file as UTF-8"},
    {"1 2\n3 x\n", "f:2:3: 'x' is not a number"},
    {"1 x\n3 4\n", "f:1:1: this line mixes numbers and words"},
    {"1.O\n2\n", "'1.O' is not a number"},
    {"gain\nbroken\n2\n", "f:2:1: this line may be the header, or a row"},
    {"Gain (dB)\n3 dB\n2\n", "f:2:1: this line may be the header, or a row"},
    {"Gain (dB)\nroughly 0.5\n2\n", "f:2:1: this line may be the header, or a row"},
    {"a;b\nlow;high\n1;2\n", "f:2:1: this line may be the header, or a row"},
    {"a b\n5V off\n1 2\n", "f:2:1: this line may be the header, or a row"},
    {"a,b\n,\n1.5,2\n", "f:2:1: this row's values are missing"},
    {"1\n\"\"\n2\n", "f:2:1: this row's values are missing"},
    {"1\n---\n2\n", "f:2:1: this row's values are missing"},
    {"gain\n#SPILL!\n2\n", "f:2:"},
    {"NA\n2\n", "'NA' is not a number"},
    {"1\n#N/A\n2\n", "'#N/A' is not a number"},
    {"1.5,,3\n", "f:1:5: a value is missing"},
    {"(1.5)\n", "is not a number"},
    {"1e999\n", "is not a number"},
    {"P6 2 2 255\nabc", "cut short"},
    {"P2 1 1 9\n10\n", "above the maximum"},
    {"\xff\xd8\xff", "JPEG"},
    {"\x89PNG\r\n\x1a\n", "cut short"},
};

TEST_EACH(a_bad_or_ambiguous_file_names_the_cause, COUNT_OF(bad_text))
{
    assert_fails(parse(bad_text[row][0]), ERROR_INPUT, bad_text[row][1]);
}

static Array *parse_npy(const char *type, const char *order, const char *shape, Bytes body)
{
    const char *header = arena_format(
        test_arena, "{'descr': '%s', 'fortran_order': %s, 'shape': %s}\n", type, order, shape);
    Text file = {.arena = test_arena};
    text_format(&file, "\x93NUMPY\x01%c%c%c%s", 0, (int)strlen(header), 0, header);
    text_append(&file, body.data, body.size);
    return array_parse(test_arena, "f", text_bytes(&file), test_error);
}

static const struct {
    const char *type;
    const char *order;
    const char *shape;
    Bytes body;
    const char *expected;
} npy_files[] = {
    {">f4", "False", "(1,)", {"\x3f\xc0\0\0", 4}, "float32 (1,): 1.5"},
    {">c8", "False", "()", {"\x3f\xc0\0\0\xc0\0\0\0", 8}, "complex64 (): 1.5 -2"},
    {"<f2", "False", "(3L,)", {"\0\x3e\0\xfc\x01\0", 6}, "float32 (3,): 1.5 -inf 5.960464478e-08"},
    {"<i8", "False", "(1,)", {"\xfe\xff\xff\xff\xff\xff\xff\xff", 8}, "float64 (1,): -2"},
    {"|b1", "False", "(2,)", {"\1\0", 2}, "uint8 (2,): 1 0"},
    {"|i1", "True", "(2, 3)", {"\1\4\2\5\3\6", 6}, "int8 (2, 3): 1 2 3 4 5 6"},
    {"|u1", "True", "(2, 2, 2)", {"\1\5\3\7\2\6\4\10", 8}, "uint8 (2, 2, 2): 1 2 3 4 5 6 7 8"},
};

TEST_EACH(npy_is_read_in_any_type_and_order, COUNT_OF(npy_files))
{
    ck_assert_str_eq(describe(parse_npy(npy_files[row].type, npy_files[row].order,
                                        npy_files[row].shape, npy_files[row].body)),
                     npy_files[row].expected);
}

TEST(a_bad_npy_is_refused_before_anything_is_allocated)
{
    const Bytes body = {"1234", 4};
    assert_fails(parse_npy("<f4", "False", "(9999999,)", body), ERROR_INPUT, "holds 1 of");
    assert_fails(parse_npy("<f4", "False", "(99999, 99999)", body), ERROR_LIMIT, "limit");
    assert_fails(parse_npy("<f4", "False", "(1, 1, 1, 1, 1)", body), ERROR_LIMIT, "dimensions");
    assert_fails(parse_npy("|O", "False", "(1,)", body), ERROR_INPUT, "not a number type");
    assert_fails(parse("P5 99999 99999 255\n"), ERROR_LIMIT, "limit");
}

static const char *const saved_as[][3] = {
    {"0.1+2j 3\n4 -5e-300j\n", "a.npy", "complex128 (2, 2): 0.1 2 3 0 4 0 0 -5e-300"},
    {"0.1+2j 3\n4 -5e-300j\n", "a.txt", "complex128 (2, 2): 0.1 2 3 0 4 0 0 -5e-300"},
    {"1 2\n3 4\n", "a.csv", "float64 (2, 2): 1 2 3 4"},
    {"0 0.2\n1 7\n", "a.png", "uint8 (2, 2, 1): 0 51 255 255"},
    {"P3 1 1 65535\n1 2 300\n", "a.PNG", "uint16 (1, 1, 3): 1 2 300"},
    {"P3 1 1 65535\n1 2 300\n", "a.ppm", "uint16 (1, 1, 3): 1 2 300"},
    {"P3 1 1 255\n255 0 0\n", "a.pgm", "uint8 (1, 1, 1): 76"},
};

TEST_EACH(what_is_saved_loads_again, COUNT_OF(saved_as))
{
    assert_ok(array_save(parse(saved_as[row][0]), saved_as[row][1], test_error));
    ck_assert_str_eq(describe(array_load(test_arena, saved_as[row][1], test_error)),
                     saved_as[row][2]);
}

TEST(a_paletted_png_keeps_its_colours_and_transparency)
{
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = 2,
                       .height = 1,
                       .format = PNG_FORMAT_RGBA_COLORMAP,
                       .colormap_entries = 2};
    ck_assert(png_image_write_to_file(&image, "p.png", 0, "\1\0", 0, "\1\2\3\4\5\6\7\xff"));
    ck_assert_str_eq(describe(array_load(test_arena, "p.png", test_error)),
                     "uint8 (1, 2, 4): 5 6 7 255 1 2 3 4");
}

TEST(a_grey_picture_becomes_opaque_colour_of_another_depth)
{
    const Array *grey = parse("P2 1 1 65535\n13107\n");
    ck_assert_str_eq(describe(picture_convert(test_arena, grey, ELEMENT_UINT8, 4, test_error)),
                     "uint8 (1, 1, 4): 51 51 51 255");
}
