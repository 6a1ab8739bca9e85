#include "core/yaml/writer.h"
#include "tests/support/test.h"

#include <math.h>

static const YamlNode *parse(const char *text)
{
    return yaml_parse(test_arena, "f.yaml", bytes_of_string(text), test_error);
}

TEST(a_mistyped_key_gets_its_place_and_a_suggestion)
{
    const YamlNode *root = parse("size: 1\nfromat: 2\n");
    assert_fails(yaml_expect_map(root, YAML_KEYS("size", "format"), test_error), ERROR_INPUT,
                 "f.yaml:2:1: unknown key 'fromat'\n  did you mean 'format'?");
}

static const char *const bad_documents[][2] = {
    {"", "empty"},
    {"a: 1\na: 2\n", "f.yaml:2:1: the key 'a' is given twice"},
    {"a:\n\tb: 1\n", "tabs"},
    {"a: [1, 2\nb: 3\n", "starts on line 1"},
    {"a: &x [*x]\n", "no anchor '&x'"},
    {"a: 1\n---\nb: 2\n", "second document"},
    {"a: \"\\0\"\n", "NUL"},
    {"[1]: 2\n", "a key must be a word"},
};

TEST_EACH(a_bad_document_is_explained, COUNT_OF(bad_documents))
{
    assert_fails(parse(bad_documents[row][0]), ERROR_INPUT, bad_documents[row][1]);
}

TEST(a_long_map_also_refuses_a_key_given_twice)
{
    Text text = {.arena = test_arena};
    for (int i = 0; i <= 100; i++)
        text_format(&text, "k%d: 1\n", i < 100 ? i : 50);
    assert_fails(parse(text.data), ERROR_INPUT, "101:1: the key 'k50' is given twice");
}

static const Bytes saved_forms[] = {
    {"\xef\xbb\xbf"
     "a: 7\r\n",
     9},
    {"# \xe9\x93\na: 7\r", 10},
    {"\xff\xfe"
     "a\0:\0 \0"
     "7\0",
     10},
    {"\xfe\xff\0a\0:\0 \0"
     "7\0 \0#\xd8\0\0x", /* with half a surrogate pair in the comment */
     18},
    {"note: caf\xe9 au lait\na: 7", 23},
    {"b: &b {a: 7}\n<<: *b\n", 20},
    {"b: &b {a: 1}\n<<: *b\na: 7", 24},
};

TEST_EACH(encodings_and_merges_give_the_same_value, COUNT_OF(saved_forms))
{
    const YamlNode *root = yaml_parse(test_arena, "f.yaml", saved_forms[row], test_error);
    int value = 0;
    assert_ok(root && yaml_get_int(yaml_find(root, "a"), 0, 9, &value, test_error));
    ck_assert_int_eq(value, 7);
}

TEST(no_encoding_is_guessed)
{
    assert_fails(parse("a: 7\nname: caf\xe9\n"), ERROR_INPUT,
                 "2:7: 'caf\xef\xbf\xbd' is not UTF-8");
    assert_fails(yaml_parse(test_arena, "f.yaml", (Bytes){"a\0:\0", 4}, test_error), ERROR_INPUT,
                 "save the file as UTF-8");
}

TEST(aliases_nesting_and_size_have_limits)
{
    Text bomb = {.arena = test_arena};
    text_add(&bomb, "a0: &a0 [1, 1]\n");
    for (int i = 1; i < 40; i++)
        text_format(&bomb, "a%d: &a%d [*a%d, *a%d]\n", i, i, i - 1, i - 1);
    assert_fails(parse(bomb.data), ERROR_LIMIT, "aliases");

    Text chain = {.arena = test_arena};
    text_add(&chain, "a0: &a0 1\n");
    for (int i = 1; i < 100; i++)
        text_format(&chain, "a%d: &a%d [*a%d]\n", i, i, i - 1);
    assert_fails(parse(chain.data), ERROR_LIMIT, "nest deeper");

    char *brackets = arena_alloc(test_arena, YAML_MAX_MARKS + 2, 1);
    memset(brackets, '[', 1000);
    assert_fails(parse(brackets), ERROR_LIMIT, "nest deeper");
    memset(brackets, '[', YAML_MAX_MARKS + 1);
    assert_fails(parse(brackets), ERROR_LIMIT, "values");
}

static const char *const awkward_strings[] = {
    "",
    " a",
    "a ",
    "a: b",
    "#x",
    "- x",
    "[x], {y}",
    "*a",
    "\"\\",
    "a\nb\r\tc",
    "\xc2\x85\xe2\x80\xa8 \xc3\xa9",
};

TEST_EACH(any_string_reads_back_as_key_and_value, COUNT_OF(awkward_strings))
{
    const char *string = awkward_strings[row];
    YamlWriter writer = {.text = {.arena = test_arena}};
    yaml_open_list(&writer, string, YAML_INLINE);
    yaml_put_string(&writer, NULL, string);
    yaml_close(&writer);
    const YamlNode *root = parse(yaml_finish(&writer).data);
    assert_ok(root);
    ck_assert_str_eq(root->items[0].key, string);
    ck_assert_str_eq(root->items[0].items[0].text, string);
}

TEST(floats_read_back_with_the_same_bits)
{
    const float values[] = {0.1F,        -0.0F,         1e-45F,   3.4028235e38F,
                            16777217.0F, 7.038531e-26F, -INFINITY};
    YamlWriter writer = {.text = {.arena = test_arena}};
    yaml_put_floats(&writer, "v", values, COUNT_OF(values));
    const YamlNode *list = yaml_find(parse(yaml_finish(&writer).data), "v");
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        double value = 1;
        assert_ok(yaml_get_double(yaml_item(list, i), &value, test_error));
        ck_assert((float)value == values[i] && !signbit(value) == !signbit(values[i]));
    }
}
