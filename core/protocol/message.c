#include "core/protocol/message.h"

#include "core/base/wire.h"

#include <math.h>
#include <string.h>

static const char magic[4] = {'G', 'L', 'S', 'F'};

/* Elements start at a multiple of this in their payload, so they can be used where they lie. */
enum { ELEMENT_ALIGNMENT = 8, COUNT_SIZE = 8 };

static const size_t limit_fields[] = {
    offsetof(Limits, texture_size),
    offsetof(Limits, texture_units),
    offsetof(Limits, vertex_texture_units),
    offsetof(Limits, draw_buffers),
    offsetof(Limits, attributes),
    offsetof(Limits, varying_vectors),
    offsetof(Limits, vertex_uniform_vectors),
    offsetof(Limits, fragment_uniform_vectors),
    offsetof(Limits, fragment_precision_bits),
    offsetof(Limits, binary_formats),
};

bool frame_header_parse(const char bytes[FRAME_HEADER_SIZE], FrameHeader *header, Error *error)
{
    WireReader reader = {.rest = {bytes + sizeof magic, FRAME_HEADER_SIZE - sizeof magic}};
    const uint32_t kind = wire_u32(&reader);
    const uint32_t size = wire_u32(&reader);
    if (memcmp(bytes, magic, sizeof magic) != 0)
        return fail(error, ERROR_PROTOCOL, "what came is no frame of the protocol");
    if (kind < MESSAGE_ERROR || kind > MESSAGE_TRANSFORM || size > FRAME_MAX_SIZE)
        return fail(error, ERROR_PROTOCOL, "no frame has kind %u and size %u", kind, size);
    *header = (FrameHeader){(MessageKind)kind, size};
    return true;
}

static Text begin_frame(Arena *arena, MessageKind kind)
{
    Text out = {.arena = arena};
    text_append(&out, magic, sizeof magic);
    wire_put_u32(&out, kind);
    wire_put_u32(&out, 0);
    return out;
}

static Bytes end_frame(Text *out)
{
    const size_t size = out->size - FRAME_HEADER_SIZE;
    if (size > FRAME_MAX_SIZE) {
        Error error;
        error_set(&error, ERROR_LIMIT, "a message of %zu bytes is past the limit of %d", size,
                  FRAME_MAX_SIZE);
        return message_error(out->arena, &error);
    }
    Text count = {.arena = out->arena};
    wire_put_u32(&count, (uint32_t)size);
    memcpy(out->data + FRAME_HEADER_SIZE - count.size, count.data, count.size);
    return text_bytes(out);
}

static bool end_payload(const WireReader *reader, const char *what, Error *error)
{
    return (!reader->failed && reader->rest.size == 0) ||
           fail(error, ERROR_PROTOCOL, "a %s message is malformed", what);
}

static void put_array(Text *out, const Array *array)
{
    static const char zeros[ELEMENT_ALIGNMENT];
    wire_put_u32(out, array->type);
    wire_put_u32(out, (uint32_t)array->shape.rank);
    for (size_t i = 0; i < array->shape.rank; i++)
        wire_put_u32(out, (uint32_t)array->shape.size[i]);
    const size_t start = out->size - FRAME_HEADER_SIZE + COUNT_SIZE + 1 + COUNT_SIZE;
    wire_put_bytes(out, (Bytes){zeros, -start % ELEMENT_ALIGNMENT});
    wire_put_bytes(out, (Bytes){array->data, array_bytes(array)});
}

static Array *get_array(Arena *arena, WireReader *reader)
{
    Array *array = arena_new(arena, Array);
    const uint32_t type = wire_u32(reader);
    const uint32_t rank = wire_u32(reader);
    if (type >= ELEMENT_TYPE_COUNT || rank > ARRAY_MAX_RANK) {
        reader->failed = true;
        return array;
    }
    *array = (Array){.type = (ElementType)type, .shape.rank = rank};
    for (size_t i = 0; i < rank; i++)
        array->shape.size[i] = wire_u32(reader);
    wire_bytes(reader);
    const Bytes elements = wire_bytes(reader);
    if (shape_elements(array->shape) > ARRAY_MAX_SCALARS || elements.size != array_bytes(array))
        reader->failed = true;
    const bool aligned = (uintptr_t)elements.data % ELEMENT_ALIGNMENT == 0;
    array->data = aligned ? (void *)elements.data : arena_copy(arena, elements.data, elements.size);
    return array;
}

static void put_arrays(Text *out, const Arrays *arrays)
{
    wire_put_u32(out, (uint32_t)arrays->count);
    for (size_t i = 0; i < arrays->count; i++) {
        wire_put_string(out, arrays->items[i].name);
        put_array(out, arrays->items[i].array);
    }
}

static Arrays get_arrays(Arena *arena, WireReader *reader)
{
    Arrays arrays = {0};
    for (uint32_t left = wire_u32(reader); left > 0 && !reader->failed; left--) {
        const char *name = wire_string(reader);
        vec_push(arena, &arrays, (NamedArray){name, get_array(arena, reader)});
    }
    return arrays;
}

Bytes message_error(Arena *arena, const Error *error)
{
    Text out = begin_frame(arena, MESSAGE_ERROR);
    wire_put_u32(&out, error->kind);
    wire_put_string(&out, error->message);
    return end_frame(&out);
}

void parse_error(Bytes payload, Error *error)
{
    WireReader reader = {.rest = payload};
    const uint32_t kind = wire_u32(&reader);
    const char *message = wire_string(&reader);
    reader.failed |= kind == ERROR_NONE || kind > ERROR_PROTOCOL;
    if (end_payload(&reader, "failure", error))
        error_set(error, (ErrorKind)kind, "%s", message);
}

void compute_limits_put(Text *out, ComputeLimits limits)
{
    wire_put_u32(out, (uint32_t)limits.shared_bytes);
    wire_put_u32(out, (uint32_t)limits.threads);
    wire_put_u32(out, (uint32_t)limits.buffer_bytes);
}

ComputeLimits compute_limits_get(WireReader *reader)
{
    const uint32_t shared_bytes = wire_u32(reader);
    const uint32_t threads = wire_u32(reader);
    const uint32_t buffer_bytes = wire_u32(reader);
    reader->failed |= (shared_bytes | threads | buffer_bytes) > INT32_MAX;
    return reader->failed ? (ComputeLimits){0}
                          : (ComputeLimits){(int)shared_bytes, (int)threads, (int)buffer_bytes};
}

Bytes message_driver(Arena *arena, const DriverInfo *driver)
{
    Text out = begin_frame(arena, MESSAGE_DRIVER);
    wire_put_string(&out, driver->vendor);
    wire_put_string(&out, driver->renderer);
    wire_put_string(&out, driver->version);
    for (size_t i = 0; i < COUNT_OF(limit_fields); i++) {
        int value;
        memcpy(&value, (const char *)&driver->limits + limit_fields[i], sizeof value);
        wire_put_u32(&out, (uint32_t)value);
    }
    wire_put_string(&out, es_extensions_text(arena, driver->extensions, " "));
    if (driver->limits.compute.threads > 0)
        compute_limits_put(&out, driver->limits.compute);
    return end_frame(&out);
}

bool parse_driver(Bytes payload, DriverInfo *driver, Error *error)
{
    WireReader reader = {.rest = payload};
    driver->vendor = wire_string(&reader);
    driver->renderer = wire_string(&reader);
    driver->version = wire_string(&reader);
    for (size_t i = 0; i < COUNT_OF(limit_fields); i++) {
        const uint32_t value = wire_u32(&reader);
        reader.failed |= value > INT32_MAX;
        memcpy((char *)&driver->limits + limit_fields[i], &value, sizeof value);
    }
    /* A runner of release 0.1.0 ends here. */
    driver->extensions = reader.rest.size > 0 ? es_extensions_in(wire_string(&reader)) : 0;
    driver->limits.compute =
        reader.rest.size > 0 ? compute_limits_get(&reader) : (ComputeLimits){0};
    return end_payload(&reader, "driver", error);
}

static void put_run(Text *out, const Bundle *files, const RunRequest *request)
{
    wire_put_u32(out, request->checkpoints);
    wire_put_u64(out, request->first_snapshot);
    wire_put_u64(out, request->snapshot_count);
    wire_put_u64(out, request->timed_runs);
    wire_put_u32(out, request->time_transfers);
    wire_put_u32(out, (uint32_t)files->count);
    for (size_t i = 0; i < files->count; i++) {
        wire_put_string(out, files->items[i].name);
        wire_put_bytes(out, files->items[i].contents);
    }
    put_arrays(out, &request->inputs);
    for (size_t i = 0; i < request->point_sizers.count; i++)
        wire_put_string(out, request->point_sizers.items[i]);
}

Bytes message_run(Arena *arena, const Bundle *pipeline, const RunRequest *request)
{
    Text out = begin_frame(arena, MESSAGE_RUN);
    put_run(&out, pipeline, request);
    return end_frame(&out);
}

bool parse_run(Arena *arena, Bytes payload, Bundle *pipeline, RunRequest *request, Error *error)
{
    WireReader reader = {.rest = payload};
    *pipeline = (Bundle){0};
    request->checkpoints = wire_u32(&reader) != 0;
    request->first_snapshot = (size_t)wire_u64(&reader);
    request->snapshot_count = (size_t)wire_u64(&reader);
    request->timed_runs = (size_t)wire_u64(&reader);
    request->time_transfers = wire_u32(&reader) != 0;
    reader.failed |= request->timed_runs > PROTOCOL_MAX_TIMED_RUNS;
    for (uint32_t left = wire_u32(&reader); left > 0 && !reader.failed; left--) {
        const char *name = wire_string(&reader);
        vec_push(arena, pipeline, (BundleFile){name, wire_bytes(&reader)});
    }
    request->inputs = get_arrays(arena, &reader);
    request->point_sizers = (Strings){0};
    while (reader.rest.size > 0 && !reader.failed)
        vec_push(arena, &request->point_sizers, wire_string(&reader));
    return end_payload(&reader, "run", error);
}

Bytes message_transform(Arena *arena, Bytes job, const Bundle *shaders, const RunRequest *request)
{
    Text out = begin_frame(arena, MESSAGE_TRANSFORM);
    wire_put_bytes(&out, job);
    put_run(&out, shaders, request);
    return end_frame(&out);
}

bool parse_transform(Arena *arena, Bytes payload, Bytes *job, Bundle *shaders, RunRequest *request,
                     Error *error)
{
    WireReader reader = {.rest = payload};
    *job = wire_bytes(&reader);
    if (reader.failed)
        return end_payload(&reader, "transform", error);
    return parse_run(arena, reader.rest, shaders, request, error);
}

Bytes message_result(Arena *arena, const RunResult *result)
{
    Text out = begin_frame(arena, MESSAGE_RESULT);
    put_arrays(&out, &result->outputs);
    put_arrays(&out, &result->checkpoints);
    wire_put_u32(&out, (uint32_t)result->snapshots.count);
    for (size_t i = 0; i < result->snapshots.count; i++) {
        wire_put_u64(&out, result->snapshots.items[i].position);
        wire_put_string(&out, result->snapshots.items[i].texture);
        put_array(&out, result->snapshots.items[i].texels);
    }
    wire_put_u32(&out, (uint32_t)result->seconds.count);
    for (size_t i = 0; i < result->seconds.count; i++)
        wire_put_u64(&out, (uint64_t)fmin(fmax(result->seconds.items[i] * 1e9, 0), 0x1p63));
    wire_put_u32(&out, (uint32_t)result->notes.count);
    for (size_t i = 0; i < result->notes.count; i++)
        wire_put_string(&out, result->notes.items[i]);
    return end_frame(&out);
}

bool parse_result(Arena *arena, Bytes payload, RunResult *result, Error *error)
{
    WireReader reader = {.rest = payload};
    *result = (RunResult){.outputs = get_arrays(arena, &reader)};
    result->checkpoints = get_arrays(arena, &reader);
    for (uint32_t left = wire_u32(&reader); left > 0 && !reader.failed; left--) {
        Snapshot snapshot = {.position = (size_t)wire_u64(&reader)};
        snapshot.texture = wire_string(&reader);
        snapshot.texels = get_array(arena, &reader);
        vec_push(arena, &result->snapshots, snapshot);
    }
    for (uint32_t left = wire_u32(&reader); left > 0 && !reader.failed; left--)
        vec_push(arena, &result->seconds, (double)wire_u64(&reader) * 1e-9);
    for (uint32_t left = wire_u32(&reader); left > 0 && !reader.failed; left--)
        vec_push(arena, &result->notes, wire_string(&reader));
    return end_payload(&reader, "result", error);
}

Bytes message_compile(Arena *arena, const Program *program)
{
    Text out = begin_frame(arena, MESSAGE_COMPILE);
    wire_put_string(&out, program->name);
    for (Stage stage = 0; stage < STAGE_COUNT; stage++) {
        wire_put_string(&out, program->shaders[stage]->file);
        wire_put_string(&out, program->shaders[stage]->source);
    }
    wire_put_bytes(&out, program->binary);
    return end_frame(&out);
}

bool parse_compile(Arena *arena, Bytes payload, Program *program, Error *error)
{
    WireReader reader = {.rest = payload};
    *program = (Program){.name = wire_string(&reader)};
    for (Stage stage = 0; stage < STAGE_COUNT; stage++) {
        const char *file = wire_string(&reader);
        program->shaders[stage] =
            shader_new(arena, file, stage, LANGUAGE_ESSL, wire_string(&reader));
    }
    program->binary = wire_bytes(&reader);
    return end_payload(&reader, "compile", error);
}

Bytes message_binary(Arena *arena, Bytes container)
{
    Text out = begin_frame(arena, MESSAGE_BINARY);
    text_append(&out, container.data, container.size);
    return end_frame(&out);
}
