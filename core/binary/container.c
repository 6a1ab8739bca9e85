#include "core/binary/container.h"

#include "core/base/hash.h"
#include "core/base/minmax.h"
#include "core/base/unicode.h"
#include "core/base/wire.h"

#include <inttypes.h>

/* As in PNG, the line ends show a transfer that took the file for text. */
static const char magic[8] = {'G', 'L', 'S', 'B', '\r', '\n', 0x1a, '\n'};

enum { HEADER_SIZE = 16, CHECKSUM_SIZE = 8 };

const char *driver_identity(Arena *arena, const DriverInfo *driver)
{
    /* The SC layer names the ES driver under it, which is the one that makes the binaries. */
    const char *under = strstr(driver->version, " over ");
    return arena_format(arena, "%s, %s, %s", driver->vendor, driver->renderer,
                        under ? under + strlen(" over ") : driver->version);
}

/* Version 1 hashes a byte that is not UTF-8 as the character of that number (docs/binaries.md). */
static uint64_t hash_source(uint64_t hash, const char *source)
{
    for (Bytes rest = {source, strlen(source) + 1}; rest.size > 0;) {
        const unsigned byte = (unsigned char)rest.data[0];
        const size_t length = byte < 0x80 ? 1 : utf8_length(rest);
        const char character[] = {(char)(0xc0U | byte >> 6U), (char)(0x80U | (byte & 0x3fU))};
        hash = hash_add(hash, length > 0 ? (Bytes){rest.data, length} : (Bytes){character, 2});
        rest = (Bytes){rest.data + larger(length, 1), rest.size - larger(length, 1)};
    }
    return hash;
}

uint64_t program_source_hash(const Program *program)
{
    uint64_t hash = HASH_START;
    for (Stage stage = 0; stage < STAGE_COUNT; stage++)
        hash = hash_source(hash, program->shaders[stage] ? program->shaders[stage]->source : "");
    return hash;
}

const char *binary_file_name(Arena *arena, const Program *program)
{
    return arena_format(arena, "%016" PRIx64 ".glsb", program_source_hash(program));
}

Bytes container_write(Arena *arena, const Container *container)
{
    Text body = {.arena = arena};
    wire_put_u64(&body, container->source_hash);
    wire_put_string(&body, container->driver);
    wire_put_u32(&body, container->binary.format);
    wire_put_bytes(&body, container->binary.data);

    Text out = {.arena = arena};
    text_append(&out, magic, sizeof magic);
    wire_put_u32(&out, CONTAINER_VERSION);
    wire_put_u32(&out, (uint32_t)(HEADER_SIZE + body.size + CHECKSUM_SIZE));
    text_append(&out, body.data, body.size);
    wire_put_u64(&out, hash_add(HASH_START, text_bytes(&out)));
    return text_bytes(&out);
}

static bool check_header(Bytes bytes, Error *error)
{
    if (bytes.size == 0)
        return fail(error, ERROR_BINARY, "the binary is truncated: it is empty");
    if (memcmp(bytes.data, magic, bytes.size < sizeof magic ? bytes.size : sizeof magic) != 0)
        return fail(error, ERROR_BINARY,
                    "the binary is corrupt, or no glstep container: its first bytes are wrong");
    if (bytes.size < HEADER_SIZE + CHECKSUM_SIZE)
        return fail(error, ERROR_BINARY, "the binary is truncated: it has only %zu bytes",
                    bytes.size);
    WireReader header = {.rest = {bytes.data + sizeof magic, HEADER_SIZE - sizeof magic}};
    const unsigned version = wire_u32(&header);
    const size_t size = wire_u32(&header);
    if (version != CONTAINER_VERSION)
        return fail(error, ERROR_BINARY,
                    "the binary is in container version %u, and this glstep reads version %d",
                    version, CONTAINER_VERSION);
    if (size != bytes.size)
        return fail(error, ERROR_BINARY, "the binary is %s: it has %zu bytes, and should have %zu",
                    bytes.size < size ? "truncated" : "corrupt", bytes.size, size);
    return true;
}

bool container_parse(Bytes bytes, Container *container, Error *error)
{
    if (!check_header(bytes, error))
        return false;
    const Bytes covered = {bytes.data, bytes.size - CHECKSUM_SIZE};
    WireReader checksum = {.rest = {covered.data + covered.size, CHECKSUM_SIZE}};
    if (wire_u64(&checksum) != hash_add(HASH_START, covered))
        return fail(error, ERROR_BINARY, "the binary is corrupt: its checksum is wrong");
    WireReader body = {.rest = {covered.data + HEADER_SIZE, covered.size - HEADER_SIZE}};
    container->source_hash = wire_u64(&body);
    container->driver = wire_string(&body);
    container->binary.format = wire_u32(&body);
    container->binary.data = wire_bytes(&body);
    if (body.failed || body.rest.size > 0)
        return fail(error, ERROR_BINARY, "the binary is corrupt: its parts do not add up");
    return true;
}

bool container_matches(const Container *container, const Program *program, const char *driver,
                       Error *error)
{
    if (program && container->source_hash != program_source_hash(program))
        return fail(error, ERROR_BINARY,
                    "the binary is stale: the shaders have changed since it was compiled");
    if (driver && *container->driver && !string_equal(container->driver, driver))
        return fail(error, ERROR_BINARY, "the binary is foreign: it is for '%s', and this is '%s'",
                    container->driver, driver);
    return true;
}
