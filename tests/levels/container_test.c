/* A container gives back what was put in, and no damage to it goes unseen. */
#include "core/base/hash.h"
#include "core/binary/container.h"
#include "tests/support/test.h"

static Bytes sample(void)
{
    return container_write(test_arena, &(Container){{0x8c0a, {"a\0b", 3}}, "driver", 42});
}

TEST(a_container_round_trips)
{
    Container container;
    assert_ok(container_parse(sample(), &container, test_error));
    ck_assert_uint_eq(container.binary.format, 0x8c0a);
    ck_assert_uint_eq(container.binary.data.size, 3);
    ck_assert_mem_eq(container.binary.data.data, "a\0b", 3);
    ck_assert_uint_eq(container.source_hash, 42);
    assert_ok(container_matches(&container, NULL, "driver", test_error));
    assert_fails(container_matches(&container, NULL, "other", test_error), ERROR_BINARY, "foreign");
    assert_fails(container_matches(&container, &(Program){0}, NULL, test_error), ERROR_BINARY,
                 "stale");
}

TEST(a_stored_hash_still_fits_a_source_that_is_not_utf8)
{
    const Program raw = {.shaders = {&(Shader){.source = "// caf\xe9"}}};
    ck_assert_uint_eq(program_source_hash(&raw),
                      hash_add(HASH_START, (Bytes){"// caf\xc3\xa9\0", 10}));
}

TEST(every_shorter_file_is_truncated)
{
    const Bytes whole = sample();
    Container container;
    for (size_t size = 0; size < whole.size; size++)
        assert_fails(container_parse((Bytes){whole.data, size}, &container, test_error),
                     ERROR_BINARY, "truncated");
}

TEST(every_flipped_bit_is_refused)
{
    const Bytes whole = sample();
    Container container;
    for (size_t bit = 0; bit < whole.size * 8; bit++) {
        unsigned char *copy = arena_copy(test_arena, whole.data, whole.size);
        copy[bit / 8] ^= (unsigned char)(1U << bit % 8);
        assert_fails(container_parse((Bytes){(char *)copy, whole.size}, &container, test_error),
                     ERROR_BINARY, "the binary is");
    }
}
