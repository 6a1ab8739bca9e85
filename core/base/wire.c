#include "core/base/wire.h"

#include <endian.h>

void wire_put_u32(Text *out, uint32_t value)
{
    text_append(out, &(uint32_t){htole32(value)}, sizeof value);
}

void wire_put_u64(Text *out, uint64_t value)
{
    text_append(out, &(uint64_t){htole64(value)}, sizeof value);
}

void wire_put_bytes(Text *out, Bytes bytes)
{
    wire_put_u64(out, bytes.size);
    text_append(out, bytes.data, bytes.size);
    text_add_char(out, '\0');
}

void wire_put_string(Text *out, const char *string)
{
    wire_put_bytes(out, bytes_of_string(string ? string : ""));
}

static Bytes take(WireReader *reader, uint64_t size)
{
    if (reader->failed || size > reader->rest.size) {
        reader->failed = true;
        return (Bytes){"", 0};
    }
    const Bytes taken = {reader->rest.data, (size_t)size};
    reader->rest = (Bytes){taken.data + taken.size, reader->rest.size - taken.size};
    return taken;
}

static uint64_t take_integer(WireReader *reader, size_t size)
{
    const Bytes bytes = take(reader, size);
    uint64_t value = 0;
    for (size_t i = 0; i < bytes.size; i++)
        value |= (uint64_t)(unsigned char)bytes.data[i] << (8 * i);
    return value;
}

uint32_t wire_u32(WireReader *reader)
{
    return (uint32_t)take_integer(reader, sizeof(uint32_t));
}

uint64_t wire_u64(WireReader *reader)
{
    return take_integer(reader, sizeof(uint64_t));
}

Bytes wire_bytes(WireReader *reader)
{
    const Bytes bytes = take(reader, wire_u64(reader));
    if (take_integer(reader, 1) != 0)
        reader->failed = true;
    return reader->failed ? (Bytes){"", 0} : bytes;
}

const char *wire_string(WireReader *reader)
{
    return wire_bytes(reader).data;
}
