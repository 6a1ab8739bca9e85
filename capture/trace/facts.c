#include "capture/trace/facts.h"

#include "capture/trace/marker.h"
#include "capture/trace/pixels.h"
#include "core/base/file.h"

#include <stdlib.h>
#include <string.h>

/* The library has fewer to tell, so more would be a trace's invention. */
enum { MAX_STAND_INS = 64, MAX_WINDOWS = 256, MAX_SENTENCE = 400, MAX_BINARIES = 4096 };

typedef struct Gatherer {
    Arena *arena;
    RunFacts *facts;
    size_t played_call; /* in a replay with probes; 0 while it is a read-back */
    size_t frame_bytes;
} Gatherer;

static bool take_head(Bytes *marker, const char *head)
{
    const size_t size = strlen(head);
    if (marker->size < size || memcmp(marker->data, head, size) != 0)
        return false;
    *marker = (Bytes){marker->data + size, marker->size - size};
    return true;
}

/* One printable line. */
static const char *sentence_of(Arena *arena, Bytes text)
{
    char *sentence =
        arena_copy(arena, text.data, text.size < MAX_SENTENCE ? text.size : MAX_SENTENCE);
    for (char *c = sentence; *c; c++) {
        if (*c < ' ' || *c > '~')
            *c = ' ';
    }
    return sentence;
}

static WindowFormat parse_window(const char *text)
{
    char *rest = NULL;
    WindowFormat window = {.handle = strtoull(text, &rest, 10)};
    window.red_bits = strtol(rest, &rest, 10);
    window.alpha_bits = strtol(rest, &rest, 10);
    window.samples = strtol(rest, &rest, 10);
    window.is_double = strtol(rest, &rest, 10) != 0;
    /* An older trace ends before these. */
    window.depth_bits = *rest ? strtol(rest, &rest, 10) : 16;
    window.stencil_bits = *rest ? strtol(rest, &rest, 10) : 8;
    return window;
}

BinarySources *facts_binary(const RunFacts *facts, uint64_t hash)
{
    for (size_t i = 0; i < facts->binaries.count; i++) {
        if (facts->binaries.items[i].hash == hash)
            return &facts->binaries.items[i];
    }
    return NULL;
}

/* The hash comes first. Only the marker of a saved binary has zero bytes, and shaders after them.
 */
static void take_binary(Arena *arena, RunFacts *facts, Bytes marker)
{
    const uint64_t hash = strtoull(marker.data, NULL, 10);
    if (!facts_binary(facts, hash) && facts->binaries.count < MAX_BINARIES)
        vec_push(arena, &facts->binaries, (BinarySources){.hash = hash});
    BinarySources *binary = facts_binary(facts, hash);
    const size_t vertex = strlen(marker.data) + 1;
    const size_t fragment =
        vertex < marker.size ? vertex + strlen(marker.data + vertex) + 1 : vertex;
    if (binary && fragment < marker.size) {
        binary->stages[STAGE_VERTEX] = arena_string(arena, marker.data + vertex);
        binary->stages[STAGE_FRAGMENT] = arena_string(arena, marker.data + fragment);
    }
}

void facts_find_sources(Arena *arena, RunFacts *facts, const char *beside)
{
    Strings folders = {0};
    vec_push(arena, &folders, path_folder(arena, beside));
    if (!path_same(folders.items[0], "."))
        vec_push(arena, &folders, ".");
    sources_find(arena, facts->binaries.items, facts->binaries.count, &folders);
}

static void take_probe(const Gatherer *gatherer, Bytes marker)
{
    char *rest = NULL;
    const size_t width = strtoul(marker.data, &rest, 10), height = strtoul(rest, NULL, 10);
    const size_t head = strlen(marker.data) + 1, size = head < marker.size ? marker.size - head : 0;
    if (gatherer->played_call == 0 || width > PIXELS_MAX_SIDE || height > PIXELS_MAX_SIDE ||
        size == 0 || (size != width * height * 4 && size != width * height * 4 * sizeof(float)))
        return;
    const PlayedBuffer probe = {gatherer->played_call,
                                (int)width,
                                (int)height,
                                size > width * height * 4,
                                {arena_copy(gatherer->arena, marker.data + head, size), size}};
    vec_push(gatherer->arena, &gatherer->facts->probes, probe);
}

static void take_frame(Gatherer *gatherer, Bytes marker)
{
    char *rest = NULL;
    const size_t width = strtoul(marker.data, &rest, 10), height = strtoul(rest, NULL, 10);
    const size_t head = strlen(marker.data) + 1, size = head < marker.size ? marker.size - head : 0;
    ShownFrames *frames = &gatherer->facts->frames;
    const size_t shown = gatherer->facts->showing_calls.count;
    ShownFrame frame = {.call = shown > 0 ? gatherer->facts->showing_calls.items[shown - 1] : 0,
                        .played_call = gatherer->played_call};
    if (frame.call == 0 ||
        (frames->count > 0 && frames->items[frames->count - 1].call >= frame.call))
        return;
    if (width <= PIXELS_MAX_SIDE && height <= PIXELS_MAX_SIDE && size > 0 &&
        size == width * height * 3)
        frame =
            (ShownFrame){frame.call, (int)width, (int)height,
                         arena_copy(gatherer->arena, marker.data + head, size), frame.played_call};
    gatherer->frame_bytes += size;
    vec_push(gatherer->arena, frames, frame);
}

/* Before each call, the player writes its number and name as a debug message. */
static void follow_player(Gatherer *gatherer, const TraceCall *call)
{
    const char *message = trace_bytes(trace_item(&call->arguments, 5)).data;
    if (message)
        gatherer->played_call = strstr(message, " glRead") ? 0 : strtoul(message, NULL, 10);
}

static void take_marker(Gatherer *gatherer, const TraceCall *call)
{
    Arena *arena = gatherer->arena;
    RunFacts *facts = gatherer->facts;
    Bytes marker = trace_bytes(trace_item(&call->arguments, 1));
    if (take_head(&marker, MARKER_PIXELS)) {
        const Bytes copy = {arena_copy(arena, marker.data, marker.size), marker.size};
        vec_push(arena, &facts->pixels, copy);
    } else if (take_head(&marker, MARKER_FRAME)) {
        take_frame(gatherer, marker);
    } else if (take_head(&marker, MARKER_ERROR)) {
        /* An error outside any call is from one of apitrace's own queries. */
        if (call->during)
            vec_push(arena, &facts->failures,
                     (FailedCall){call->during->number, sentence_of(arena, marker)});
    } else if (take_head(&marker, MARKER_STAND_IN)) {
        if (facts->stand_ins.count < MAX_STAND_INS)
            strings_add_once(arena, &facts->stand_ins, sentence_of(arena, marker));
    } else if (take_head(&marker, MARKER_SAVED_BINARY) ||
               take_head(&marker, MARKER_LOADED_BINARY)) {
        take_binary(arena, facts, marker);
    } else if (take_head(&marker, MARKER_PROBE)) {
        take_probe(gatherer, marker);
    } else if (take_head(&marker, MARKER_NOTE)) {
        vec_push(arena, &facts->notes, sentence_of(arena, marker));
    } else if (take_head(&marker, MARKER_WINDOW) && facts->windows.count < MAX_WINDOWS) {
        vec_push(arena, &facts->windows, parse_window(marker.data));
    }
}

static bool gather(const TraceCall *call, void *context, Error *error)
{
    Gatherer *gatherer = context;
    RunFacts *facts = gatherer->facts;
    facts->call_count++;
    if (string_equal(call->name, "glStringMarkerGREMEDY"))
        take_marker(gatherer, call);
    if (!call->during &&
        (strstr(call->name, "SwapBuffers") || string_equal(call->name, "glFlush") ||
         string_equal(call->name, "glFinish")))
        vec_push(gatherer->arena, &facts->showing_calls, call->number);
    facts->has_swap = facts->has_swap || strstr(call->name, "SwapBuffers");
    if (string_starts_with(call->name, "glDebugMessageInsert"))
        follow_player(gatherer, call);
    if (string_equal(call->name, "glReadPixels") || string_equal(call->name, "glGetTexImage") ||
        string_starts_with(call->name, "glReadnPixels"))
        facts->read_count++;
    for (size_t i = 2; i < 4 && !call->fake && string_equal(call->name, "glViewport"); i++) {
        const int64_t side = trace_integer(trace_item(&call->arguments, i));
        facts->longest_side = side > facts->longest_side ? side : facts->longest_side;
    }
    if (!facts->has_context && strstr(call->name, "Make") && strstr(call->name, "Current")) {
        facts->has_context = true;
        facts->uses_egl = string_starts_with(call->name, "egl");
    }
    return gatherer->frame_bytes >> 20U <= FRAMES_MAX_MIB ||
           fail(error, ERROR_LIMIT, "frame %zu: more than %d MiB of frames", facts->frames.count,
                FRAMES_MAX_MIB);
}

bool facts_from_trace(Arena *arena, const Trace *trace, RunFacts *facts, Error *error)
{
    *facts = (RunFacts){0};
    return trace_read(trace, gather, &(Gatherer){.arena = arena, .facts = facts}, error);
}
