/* Parses apitrace's events. Functions are named for the rules of its docs/FORMAT.markdown. Version
 * 6 adds properties to the header and flags to a call. */
#include "capture/trace/chunks.h"
#include "capture/trace/trace_enum.h"
#include "core/base/map.h"

#include <inttypes.h>
#include <limits.h>
#include <string.h>

enum { OLDEST_VERSION = 4, NEWEST_VERSION = 6, FIRST_WITH_PROPERTIES = 6 };
enum { EVENT_ENTER, EVENT_LEAVE };
enum { DETAIL_END, DETAIL_ARGUMENT, DETAIL_RESULT, DETAIL_BACKTRACE = 4, DETAIL_FLAGS };
enum { FRAME_END, FRAME_MODULE, FRAME_FUNCTION, FRAME_FILE, FRAME_LINE, FRAME_OFFSET };
enum { FLAG_FAKE = 1 };

typedef enum Tag {
    TAG_NULL,
    TAG_FALSE,
    TAG_TRUE,
    TAG_NEGATIVE,
    TAG_POSITIVE,
    TAG_FLOAT,
    TAG_DOUBLE,
    TAG_STRING,
    TAG_BLOB,
    TAG_ENUM,
    TAG_BITMASK,
    TAG_ARRAY,
    TAG_STRUCT,
    TAG_POINTER,
    TAG_REPRESENTATION,
    TAG_WIDE_STRING,
} Tag;

typedef enum SignatureKind {
    SIGNATURE_FUNCTION,
    SIGNATURE_ENUM,
    SIGNATURE_BITMASK,
    SIGNATURE_STRUCT,
    SIGNATURE_KIND_COUNT,
} SignatureKind;

/* A trace spells a signature out once, and from then on gives only its id. */
typedef struct TraceSignature {
    size_t id;
    const char *name;
    size_t count; /* of arguments or members */
    TraceEnum names;
} TraceSignature;

/* Freeing after every call would cost more than reading it. */
enum { VALUES_FREED_AT = 48 * 1024 };

typedef struct TraceReader {
    Chunks chunks;
    Error *error;
    Arena names;
    Arena values;
    size_t values_size; /* bytes since they were last freed */
    size_t event_values;
    TraceSignature *signatures[SIGNATURE_KIND_COUNT][TRACE_MAX_SIGNATURES];
    Map frames; /* by id */
    TraceCall open[TRACE_MAX_OPEN_CALLS];
    size_t open_count;
    size_t next_number;
} TraceReader;

static bool corrupt(const TraceReader *reader, const char *what)
{
    return fail(reader->error, ERROR_INPUT, "%s: the trace is corrupt near call %zu: %s",
                reader->chunks.name, reader->next_number, what);
}

static bool read_byte(TraceReader *reader, unsigned char *byte)
{
    if (reader->chunks.next == reader->chunks.end)
        return chunks_read(&reader->chunks, byte, 1, reader->error);
    *byte = (unsigned char)*reader->chunks.next++;
    return true;
}

static bool read_uint(TraceReader *reader, uint64_t *number)
{
    *number = 0;
    for (unsigned shift = 0; shift < 64; shift += 7) {
        unsigned char byte = 0;
        if (!read_byte(reader, &byte))
            return false;
        *number |= (uint64_t)(byte & 0x7fU) << shift;
        if (byte < 0x80)
            return true;
    }
    return corrupt(reader, "a number has no end");
}

static bool past_limit(const TraceReader *reader, const char *what, size_t limit)
{
    return fail(reader->error, ERROR_LIMIT,
                "%s: the trace is corrupt or too large near call %zu: more than %zu %s",
                reader->chunks.name, reader->next_number, limit, what);
}

/* Reads how many things follow, each of at least a byte. */
static bool read_count(TraceReader *reader, size_t limit, const char *what, size_t *count)
{
    uint64_t number = 0;
    if (!read_uint(reader, &number))
        return false;
    if (number > limit)
        return past_limit(reader, what, limit);
    *count = (size_t)number;
    return chunks_may_hold(&reader->chunks, *count, reader->error);
}

static void *allocate(TraceReader *reader, size_t count, size_t size)
{
    void *memory = arena_try_alloc(&reader->values, count, size);
    if (!memory)
        error_set(reader->error, ERROR_LIMIT, "%s: out of memory near call %zu",
                  reader->chunks.name, reader->next_number);
    reader->values_size += count * size;
    return memory;
}

static bool read_string(TraceReader *reader, Bytes *string)
{
    if (!read_count(reader, TRACE_MAX_BLOB_SIZE, "bytes in one value", &string->size))
        return false;
    char *data = allocate(reader, string->size + 1, 1);
    string->data = data;
    return data && chunks_read(&reader->chunks, data, string->size, reader->error);
}

static bool read_name(TraceReader *reader, const char **name)
{
    char text[TRACE_MAX_NAME_SIZE];
    size_t size = 0;
    if (!read_count(reader, sizeof text, "bytes in a name", &size) ||
        !chunks_read(&reader->chunks, text, size, reader->error))
        return false;
    for (size_t i = 0; i < size; i++) {
        if (text[i] < ' ' || text[i] > '~')
            return corrupt(reader, "a name is not text");
    }
    *name = arena_copy(&reader->names, text, size);
    return true;
}

/* A function and its arguments, or a struct and its members. */
static bool read_members(TraceReader *reader, TraceSignature *signature)
{
    if (!read_name(reader, &signature->name) ||
        !read_count(reader, TRACE_MAX_ARGUMENTS, "arguments", &signature->count))
        return false;
    for (size_t i = 0; i < signature->count; i++) {
        const char *member = NULL;
        if (!read_name(reader, &member))
            return false;
    }
    return true;
}

static bool read_integer(TraceReader *reader, unsigned char tag, int64_t *integer)
{
    uint64_t number = 0;
    if (tag != TAG_POSITIVE && tag != TAG_NEGATIVE)
        return corrupt(reader, "an enum is no integer");
    if (!read_uint(reader, &number))
        return false;
    *integer = (int64_t)(tag == TAG_NEGATIVE ? 0 - number : number);
    return true;
}

/* An enum's values have a tag, and a bitmask's have none. */
static bool read_named_values(TraceReader *reader, bool tagged, TraceEnum *names)
{
    if (!read_count(reader, TRACE_MAX_SIGNATURES, "names in an enum", &names->count))
        return false;
    names->items = arena_alloc(&reader->names, names->count, sizeof *names->items);
    for (size_t i = 0; i < names->count; i++) {
        unsigned char tag = TAG_POSITIVE;
        if (!read_name(reader, &names->items[i].name) || (tagged && !read_byte(reader, &tag)) ||
            !read_integer(reader, tag, &names->items[i].value))
            return false;
    }
    return true;
}

static const TraceSignature *read_signature(TraceReader *reader, SignatureKind kind)
{
    uint64_t id = 0;
    if (!read_uint(reader, &id))
        return NULL;
    if (id >= TRACE_MAX_SIGNATURES) {
        past_limit(reader, "signatures", TRACE_MAX_SIGNATURES);
        return NULL;
    }
    if (reader->signatures[kind][id])
        return reader->signatures[kind][id];
    TraceSignature *signature = arena_new(&reader->names, TraceSignature);
    signature->id = (size_t)id;
    reader->signatures[kind][id] = signature;
    if (kind == SIGNATURE_FUNCTION || kind == SIGNATURE_STRUCT)
        return read_members(reader, signature) ? signature : NULL;
    return read_named_values(reader, kind == SIGNATURE_ENUM, &signature->names) ? signature : NULL;
}

static bool read_value(TraceReader *reader, unsigned depth, TraceValue *value);

static bool make_list(TraceReader *reader, size_t count, TraceValue *list)
{
    reader->event_values += count;
    if (reader->event_values > TRACE_MAX_VALUES)
        return past_limit(reader, "values in one call", TRACE_MAX_VALUES);
    *list = (TraceValue){.kind = TRACE_LIST};
    list->items = allocate(reader, count, sizeof(TraceValue));
    list->count = count;
    return list->items;
}

static bool read_list(TraceReader *reader, unsigned depth, size_t count, TraceValue *list)
{
    if (!make_list(reader, count, list))
        return false;
    for (size_t i = 0; i < count; i++) {
        if (!read_value(reader, depth + 1, &list->items[i]))
            return false;
    }
    return true;
}

static bool read_real(TraceReader *reader, unsigned char tag, TraceValue *value)
{
    value->kind = TRACE_REAL;
    if (tag == TAG_DOUBLE)
        return chunks_read(&reader->chunks, &value->real, sizeof value->real, reader->error);
    float single = 0;
    const bool ok = chunks_read(&reader->chunks, &single, sizeof single, reader->error);
    value->real = single;
    return ok;
}

static bool read_enum(TraceReader *reader, TraceValue *value)
{
    const TraceSignature *signature = read_signature(reader, SIGNATURE_ENUM);
    unsigned char tag = 0;
    value->names = signature ? &signature->names : NULL;
    return signature && read_byte(reader, &tag) && read_integer(reader, tag, &value->integer);
}

/* No GL call takes one. */
static bool skip_wide_string(TraceReader *reader)
{
    size_t count = 0;
    bool ok = read_count(reader, TRACE_MAX_VALUES, "characters in a string", &count);
    for (uint64_t character = 0; ok && count > 0; count--)
        ok = read_uint(reader, &character);
    return ok;
}

static bool read_value(TraceReader *reader, unsigned depth, TraceValue *value)
{
    unsigned char tag = 0;
    size_t count = 0;
    const TraceSignature *signature = NULL;
    if (depth > TRACE_MAX_NESTING)
        return past_limit(reader, "levels of nesting", TRACE_MAX_NESTING);
    if (!read_byte(reader, &tag))
        return false;
    *value = (TraceValue){.kind = TRACE_INTEGER};
    switch (tag) {
    case TAG_NULL:
        value->kind = TRACE_NULL;
        return true;
    case TAG_FALSE:
    case TAG_TRUE:
        value->integer = tag == TAG_TRUE;
        return true;
    case TAG_NEGATIVE:
    case TAG_POSITIVE:
        return read_integer(reader, tag, &value->integer);
    case TAG_FLOAT:
    case TAG_DOUBLE:
        return read_real(reader, tag, value);
    case TAG_STRING:
    case TAG_BLOB:
        value->kind = TRACE_BYTES;
        return read_string(reader, &value->bytes);
    case TAG_ENUM:
        return read_enum(reader, value);
    case TAG_BITMASK:
        return read_signature(reader, SIGNATURE_BITMASK) &&
               read_integer(reader, TAG_POSITIVE, &value->integer);
    case TAG_ARRAY:
        return read_count(reader, TRACE_MAX_VALUES, "values in one call", &count) &&
               read_list(reader, depth, count, value);
    case TAG_STRUCT:
        signature = read_signature(reader, SIGNATURE_STRUCT);
        return signature && read_list(reader, depth, signature->count, value);
    case TAG_POINTER:
        value->kind = TRACE_POINTER;
        return read_integer(reader, TAG_POSITIVE, &value->integer);
    case TAG_REPRESENTATION: /* one value for people, then the real one */
        return read_value(reader, depth + 1, &(TraceValue){0}) &&
               read_value(reader, depth + 1, value);
    case TAG_WIDE_STRING:
        return skip_wide_string(reader);
    default:
        return corrupt(reader, "a value has an unknown type");
    }
}

/* NULL for what cannot be printed as a path on one line. */
static const char *keep_path(TraceReader *reader, Bytes path)
{
    bool is_text = path.size < PATH_MAX;
    for (size_t i = 0; is_text && i < path.size; i++)
        is_text = (unsigned char)path.data[i] >= ' ';
    return is_text ? arena_copy(&reader->names, path.data, path.size) : NULL;
}

static bool read_frame_details(TraceReader *reader, TraceFrame *frame)
{
    for (unsigned char detail = 0; read_byte(reader, &detail);) {
        Bytes string = {0};
        uint64_t number = 0;
        if (detail == FRAME_END)
            return true;
        if (detail > FRAME_OFFSET)
            return corrupt(reader, "a backtrace has an unknown part");
        if (detail < FRAME_LINE ? !read_string(reader, &string) : !read_uint(reader, &number))
            return false;
        if (detail == FRAME_MODULE)
            frame->module = keep_path(reader, string);
        else if (detail == FRAME_FILE)
            frame->file = keep_path(reader, string);
        else if (detail == FRAME_LINE)
            frame->line = (unsigned)number;
    }
    return false;
}

static const TraceFrame *read_frame(TraceReader *reader)
{
    uint64_t id = 0;
    if (!read_uint(reader, &id))
        return NULL;
    MapEntry *entry =
        map_enter(&reader->names, &reader->frames, (Bytes){(const char *)&id, sizeof id});
    if (entry->value)
        return entry->value;
    entry->value = arena_new(&reader->names, TraceFrame);
    const bool fits = reader->frames.count <= TRACE_MAX_FRAMES ||
                      past_limit(reader, "frames of backtraces", TRACE_MAX_FRAMES);
    return fits && read_frame_details(reader, entry->value) ? entry->value : NULL;
}

static bool read_backtrace(TraceReader *reader, TraceCall *call)
{
    size_t count = 0;
    if (!read_count(reader, TRACE_MAX_SIGNATURES, "frames in a backtrace", &count))
        return false;
    call->frames = (const TraceFrame **)allocate(reader, count + 1, sizeof(TraceFrame *));
    for (call->frame_count = 0; call->frames && call->frame_count < count; call->frame_count++) {
        call->frames[call->frame_count] = read_frame(reader);
        if (!call->frames[call->frame_count])
            return false;
    }
    return call->frames != NULL;
}

static bool read_detail(TraceReader *reader, unsigned char detail, TraceCall *call)
{
    uint64_t number = 0;
    switch (detail) {
    case DETAIL_ARGUMENT:
        if (!read_uint(reader, &number))
            return false;
        if (number >= call->arguments.count)
            return corrupt(reader, "a call has too many arguments");
        return read_value(reader, 0, &call->arguments.items[number]);
    case DETAIL_RESULT:
        return read_value(reader, 0, &call->result);
    case DETAIL_BACKTRACE:
        return read_backtrace(reader, call);
    case DETAIL_FLAGS:
        if (!read_uint(reader, &number))
            return false;
        call->fake = number & FLAG_FAKE;
        return true;
    default:
        return corrupt(reader, "a call has an unknown part");
    }
}

static bool read_details(TraceReader *reader, TraceCall *call)
{
    for (unsigned char detail = 0; read_byte(reader, &detail);) {
        if (detail == DETAIL_END)
            return true;
        if (!read_detail(reader, detail, call))
            return false;
    }
    return false;
}

static bool read_enter(TraceReader *reader)
{
    TraceCall call = {.number = reader->next_number};
    if (reader->open_count == TRACE_MAX_OPEN_CALLS)
        return past_limit(reader, "calls that have not ended", TRACE_MAX_OPEN_CALLS);
    const TraceSignature *function =
        read_uint(reader, &call.thread) ? read_signature(reader, SIGNATURE_FUNCTION) : NULL;
    if (!function || !make_list(reader, function->count, &call.arguments) ||
        !read_details(reader, &call))
        return false;
    call.name = function->name;
    call.function = function->id;
    reader->open[reader->open_count++] = call;
    reader->next_number++;
    return true;
}

static bool read_leave(TraceReader *reader, TraceCall *call)
{
    uint64_t number = 0;
    if (!read_uint(reader, &number))
        return false;
    size_t at = 0;
    while (at < reader->open_count && reader->open[at].number != number)
        at++;
    if (at == reader->open_count)
        return corrupt(reader, "a call ends that never began");
    *call = reader->open[at];
    reader->open_count--;
    memmove(&reader->open[at], &reader->open[at + 1], (reader->open_count - at) * sizeof *call);
    for (size_t i = 0; i < at; i++) {
        if (reader->open[i].thread == call->thread)
            call->during = &reader->open[i];
    }
    return read_details(reader, call);
}

static bool read_event(TraceReader *reader, TraceVisitor *visit, void *context)
{
    if (reader->open_count == 0 && reader->values_size > VALUES_FREED_AT) {
        arena_free(&reader->values);
        reader->values_size = 0;
    }
    reader->event_values = 0;
    unsigned char event = 0;
    if (!read_byte(reader, &event))
        return false;
    if (event == EVENT_ENTER)
        return read_enter(reader);
    if (event != EVENT_LEAVE)
        return corrupt(reader, "an event is of an unknown kind");
    TraceCall call;
    return read_leave(reader, &call) && visit(&call, context, reader->error);
}

static bool read_header(TraceReader *reader)
{
    uint64_t version = 0;
    if (!read_uint(reader, &version))
        return false;
    if (version < OLDEST_VERSION || version > NEWEST_VERSION)
        return fail(reader->error, ERROR_INPUT,
                    "%s: the trace has format version %" PRIu64 ", and glstep reads %d to %d",
                    reader->chunks.name, version, OLDEST_VERSION, NEWEST_VERSION);
    if (version < FIRST_WITH_PROPERTIES)
        return true;
    uint64_t semantic_version = 0;
    if (!read_uint(reader, &semantic_version))
        return false;
    for (Bytes name, value; read_string(reader, &name);) {
        if (name.size == 0)
            return true;
        if (!read_string(reader, &value))
            break;
    }
    return false;
}

static bool read_events(TraceReader *reader, TraceVisitor *visit, void *context)
{
    for (bool at_end = false; chunks_at_end(&reader->chunks, &at_end, reader->error);) {
        if (at_end && reader->open_count == 0)
            return true;
        if (at_end) {
            const TraceCall *last = &reader->open[reader->open_count - 1];
            reader->chunks.truncated = true;
            return fail(reader->error, ERROR_INPUT,
                        "%s: the trace is truncated: it ends inside call %zu (%s)",
                        reader->chunks.name, last->number, last->name);
        }
        if (!read_event(reader, visit, context))
            break;
    }
    return false;
}

bool trace_read(const Trace *trace, TraceVisitor *visit, void *context, Error *error)
{
    SCRATCH_ARENA(arena);
    TraceReader *reader = arena_new(&arena, TraceReader);
    reader->error = error;
    bool ok = chunks_open(&reader->chunks, trace->file, trace->name, error) &&
              read_header(reader) && read_events(reader, visit, context);
    if (!ok && reader->chunks.truncated && trace->cut_short) {
        *error = (Error){0};
        ok = true;
    }
    chunks_close(&reader->chunks);
    arena_free(&reader->names);
    arena_free(&reader->values);
    return ok;
}
