/* Follows just enough of GL's state to tell what each read-back looked at. The sizes and the pixel
 * storage come from the queries that the preloaded library makes before each read. */
#include "conformance/verify/reads.h"

#include "core/base/map.h"

#include <string.h>

enum { UNITS = 32, ATTACHMENTS = 8, HALF_FLOAT_OES = 0x8D61 };

/* A source is one of these in its upper half, and GL's name for the object in its lower half. */
typedef enum SourceKind { SOURCE_WINDOW, SOURCE_TEXTURE, SOURCE_RENDERBUFFER } SourceKind;

typedef struct Attachments {
    uint64_t sources[ATTACHMENTS]; /* 0 for none, or for the window */
    bool is_drawn[ATTACHMENTS];
    size_t read;
} Attachments;

typedef VEC(StoredData *) StoredDataList;

typedef struct ReadFollower {
    Arena *arena;
    const RunFacts *facts;
    ProgramReads *reads;
    size_t next_saved;
    Map framebuffers; /* by name */
    Map contents;     /* by source */
    Map buffered;     /* by buffer: the contents that were read into it, and not yet taken out */
    uint64_t pack_buffer;
    uint64_t unpack_buffer;
    Attachments *drawn;
    Attachments *read;
    uint64_t bound[UNITS];
    size_t unit;
    PixelStore store;
    Rect level; /* the last size that was asked of a texture */
    bool blends;
    bool is_es;
    bool has_floats;
} ReadFollower;

static int64_t argument(const TraceCall *call, size_t index)
{
    return trace_integer(trace_item(&call->arguments, index));
}

static uint64_t source_of(SourceKind kind, int64_t name)
{
    return name == 0 ? 0 : (uint64_t)kind << 32U | (uint32_t)name;
}

static MapEntry *entry_of(ReadFollower *follower, Map *map, uint64_t key)
{
    return map_enter(follower->arena, map, (Bytes){(const char *)&key, sizeof key});
}

static StoredData *contents_of(ReadFollower *follower, uint64_t source)
{
    MapEntry *entry = entry_of(follower, &follower->contents, source);
    if (!entry->value)
        entry->value = arena_new(follower->arena, StoredData);
    return entry->value;
}

static void write_to(ReadFollower *follower, uint64_t source, const TraceCall *call)
{
    StoredData *contents = arena_new(follower->arena, StoredData);
    contents->written = call->number;
    entry_of(follower, &follower->contents, source)->value = contents;
}

static Attachments *framebuffer_named(ReadFollower *follower, int64_t name)
{
    MapEntry *entry = entry_of(follower, &follower->framebuffers, (uint64_t)name);
    if (!entry->value)
        entry->value =
            arena_copy(follower->arena, &(Attachments){.is_drawn = {true}}, sizeof(Attachments));
    return entry->value;
}

/* The window's buffers all count as attachment 0. */
static size_t attachment_index(int64_t buffer)
{
    const int64_t index = buffer - GL_COLOR_ATTACHMENT0;
    return index >= 0 && index < ATTACHMENTS ? (size_t)index : 0;
}

static void bind_framebuffer(ReadFollower *follower, const TraceCall *call)
{
    Attachments *framebuffer = framebuffer_named(follower, argument(call, 1));
    if (argument(call, 0) != GL_READ_FRAMEBUFFER)
        follower->drawn = framebuffer;
    if (argument(call, 0) != GL_DRAW_FRAMEBUFFER)
        follower->read = framebuffer;
}

static void attach(ReadFollower *follower, const TraceCall *call)
{
    Attachments *framebuffer =
        argument(call, 0) == GL_READ_FRAMEBUFFER ? follower->read : follower->drawn;
    const size_t index = attachment_index(argument(call, 1));
    const SourceKind kind =
        argument(call, 2) == GL_RENDERBUFFER ? SOURCE_RENDERBUFFER : SOURCE_TEXTURE;
    if (argument(call, 1) == GL_COLOR_ATTACHMENT0 + (int64_t)index)
        framebuffer->sources[index] = source_of(kind, argument(call, 3));
}

static void choose_read_buffer(ReadFollower *follower, const TraceCall *call)
{
    follower->read->read = attachment_index(argument(call, 0));
}

static void choose_draw_buffers(ReadFollower *follower, const TraceCall *call)
{
    const TraceValue *list = trace_item(&call->arguments, 1);
    bool *is_drawn = follower->drawn->is_drawn;
    memset(is_drawn, 0, sizeof follower->drawn->is_drawn);
    if (list->kind != TRACE_LIST)
        is_drawn[attachment_index(argument(call, 0))] = true;
    for (size_t i = 0; list->kind == TRACE_LIST && i < list->count; i++)
        is_drawn[attachment_index(trace_integer(&list->items[i]))] = true;
}

static void choose_unit(ReadFollower *follower, const TraceCall *call)
{
    follower->unit = (size_t)(argument(call, 0) - GL_TEXTURE0) % UNITS;
}

static void bind_texture(ReadFollower *follower, const TraceCall *call)
{
    follower->bound[follower->unit] = source_of(SOURCE_TEXTURE, argument(call, 1));
}

static void bind_buffer(ReadFollower *follower, const TraceCall *call)
{
    if (argument(call, 0) == GL_PIXEL_PACK_BUFFER)
        follower->pack_buffer = (uint64_t)argument(call, 1);
    if (argument(call, 0) == GL_PIXEL_UNPACK_BUFFER)
        follower->unpack_buffer = (uint64_t)argument(call, 1);
}

static StoredDataList *buffered_in(ReadFollower *follower, uint64_t buffer)
{
    MapEntry *entry = entry_of(follower, &follower->buffered, buffer);
    if (!entry->value)
        entry->value = arena_new(follower->arena, StoredDataList);
    return entry->value;
}

/* A read into a buffer and an upload from it are a copy. */
static void take_from_buffer(ReadFollower *follower)
{
    StoredDataList *list = buffered_in(follower, follower->unpack_buffer);
    for (; list->count > 0; list->count--)
        list->items[list->count - 1]->is_used = true;
}

static void switch_blending(ReadFollower *follower, const TraceCall *call)
{
    if (argument(call, 0) == GL_BLEND)
        follower->blends = string_starts_with(call->name, "glEnable");
}

static void clear(ReadFollower *follower, const TraceCall *call)
{
    for (size_t i = 0; i < ATTACHMENTS; i++) {
        if (follower->drawn->is_drawn[i])
            write_to(follower, follower->drawn->sources[i], call);
    }
}

static void draw(ReadFollower *follower, const TraceCall *call)
{
    for (size_t i = 0; i < UNITS; i++) {
        if (follower->bound[i] != 0)
            contents_of(follower, follower->bound[i])->is_used = true;
    }
    for (size_t i = 0; i < ATTACHMENTS && follower->blends; i++) {
        if (follower->drawn->is_drawn[i])
            contents_of(follower, follower->drawn->sources[i])->is_used = true;
    }
    clear(follower, call);
}

static void draw_pixels(ReadFollower *follower, const TraceCall *call)
{
    take_from_buffer(follower);
    draw(follower, call);
}

static void upload(ReadFollower *follower, const TraceCall *call)
{
    take_from_buffer(follower);
    write_to(follower, follower->bound[follower->unit], call);
}

static void define_texture(ReadFollower *follower, const TraceCall *call)
{
    const int64_t type = argument(call, 7), format = argument(call, 2);
    follower->has_floats |= type == GL_FLOAT || type == GL_HALF_FLOAT || type == HALF_FLOAT_OES ||
                            (format >= GL_RGBA32F && format <= GL_LUMINANCE_ALPHA16F_ARB) ||
                            (format >= GL_R16F && format <= GL_RG32F);
    upload(follower, call);
}

static uint64_t read_source(const ReadFollower *follower)
{
    return follower->read->sources[follower->read->read];
}

static void copy(ReadFollower *follower, const TraceCall *call)
{
    contents_of(follower, read_source(follower))->is_used = true;
    write_to(follower, follower->bound[follower->unit], call);
}

static int answer(const TraceCall *call, size_t index)
{
    return (int)trace_integer(trace_item(trace_item(&call->arguments, index), 0));
}

static void ask_integer(ReadFollower *follower, const TraceCall *call)
{
    PixelStore *store = &follower->store;
    const struct {
        GLenum name;
        int *value;
    } settings[] = {{GL_PACK_ALIGNMENT, &store->alignment},
                    {GL_PACK_ROW_LENGTH, &store->row_length},
                    {GL_PACK_SKIP_PIXELS, &store->skip_pixels},
                    {GL_PACK_SKIP_ROWS, &store->skip_rows}};
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        if (argument(call, 0) == settings[i].name)
            *settings[i].value = answer(call, 1);
    }
}

static void ask_level(ReadFollower *follower, const TraceCall *call)
{
    if (argument(call, 2) == GL_TEXTURE_WIDTH)
        follower->level.width = answer(call, 3);
    if (argument(call, 2) == GL_TEXTURE_HEIGHT)
        follower->level.height = answer(call, 3);
}

static void ask_string(ReadFollower *follower, const TraceCall *call)
{
    const Bytes text = trace_bytes(&call->result);
    if (argument(call, 0) == GL_VERSION && text.data)
        follower->is_es = string_starts_with(text.data, "OpenGL ES");
}

static void set_storage(ReadFollower *follower, const TraceCall *call)
{
    if (argument(call, 0) == GL_PACK_SWAP_BYTES)
        follower->store.swap_bytes = trace_number(trace_item(&call->arguments, 1)) != 0;
}

static PixelRead *add_read(ReadFollower *follower, const TraceCall *call, uint64_t source)
{
    ProgramReads *reads = follower->reads;
    const PixelRead read = {.number = reads->all.count + 1,
                            .call = call->number,
                            .source = source,
                            .contents = contents_of(follower, source)};
    vec_push(follower->arena, &reads->all, read);
    if (follower->pack_buffer != 0) {
        StoredDataList *list = buffered_in(follower, follower->pack_buffer);
        vec_push(follower->arena, list, contents_of(follower, source));
    }
    return &reads->all.items[reads->all.count - 1];
}

/* The call has its format at `format_at`, then its type, and last where the pixels go. */
static void add_saved_read(ReadFollower *follower, const TraceCall *call, uint64_t source,
                           Rect region, size_t format_at)
{
    const RunFacts *facts = follower->facts;
    const size_t index = follower->next_saved++;
    PixelRead *read = add_read(follower, call, source);
    read->region = region;
    read->address = (uint64_t)argument(call, call->arguments.count - 1);
    read->block = (PixelBlock){.format = (GLenum)argument(call, format_at),
                               .type = (GLenum)argument(call, format_at + 1),
                               .width = region.width,
                               .height = region.height,
                               .store = follower->store};
    if (facts_have_values(facts) && index < facts->pixels.count &&
        pixel_span(&read->block, &read->span) && facts->pixels.items[index].size >= read->span.end)
        read->bytes = facts->pixels.items[index].data;
    follower->has_floats |= read->bytes && read->block.type == GL_FLOAT;
}

static void read_pixels(ReadFollower *follower, const TraceCall *call)
{
    const Rect region = {(int)argument(call, 0), (int)argument(call, 1), (int)argument(call, 2),
                         (int)argument(call, 3)};
    add_saved_read(follower, call, read_source(follower), region, 4);
}

static void read_texture(ReadFollower *follower, const TraceCall *call)
{
    add_saved_read(follower, call, follower->bound[follower->unit], follower->level, 2);
}

static void read_unsaved(ReadFollower *follower, const TraceCall *call)
{
    add_read(follower, call, 0);
}

typedef void FollowFunction(ReadFollower *follower, const TraceCall *call);

/* The first row that starts a call's name counts. */
static const struct {
    const char *prefix;
    FollowFunction *follow;
} followed[] = {
    {"glBindFramebuffer", bind_framebuffer},
    {"glFramebufferTexture2D", attach},
    {"glFramebufferRenderbuffer", attach},
    {"glReadBuffer", choose_read_buffer},
    {"glDrawBuffer", choose_draw_buffers},
    {"glActiveTexture", choose_unit},
    {"glBindTexture", bind_texture},
    {"glBindBuffer", bind_buffer},
    {"glEnable", switch_blending},
    {"glDisable", switch_blending},
    {"glClearColor", NULL},
    {"glClearDepth", NULL},
    {"glClearStencil", NULL},
    {"glClear", clear},
    {"glDrawPixels", draw_pixels},
    {"glDraw", draw},
    {"glMultiDraw", draw},
    {"glBegin", draw},
    {"glRect", draw},
    {"glCallList", draw},
    {"glBlitFramebuffer", draw},
    {"glTexImage2D", define_texture},
    {"glTexStorage2D", define_texture},
    {"glTexSubImage", upload},
    {"glCopyTex", copy},
    {"glGetIntegerv", ask_integer},
    {"glGetTexLevelParameteriv", ask_level},
    {"glGetString", ask_string},
    {"glPixelStore", set_storage},
    {"glReadPixels", read_pixels},
    {"glReadnPixels", read_pixels},
    {"glGetTexImage", read_texture},
    {"glGetnTexImage", read_unsaved},
    {"glGetTextureImage", read_unsaved},
    {"glGetTextureSubImage", read_unsaved},
};

typedef struct ReadSearch {
    ReadFollower follower;
    bool is_known[TRACE_MAX_SIGNATURES];
    FollowFunction *functions[TRACE_MAX_SIGNATURES];
} ReadSearch;

static bool visit(const TraceCall *call, void *context, Error *error)
{
    (void)error;
    ReadSearch *search = context;
    for (size_t i = 0; !search->is_known[call->function] && i < COUNT_OF(followed); i++) {
        if (string_starts_with(call->name, followed[i].prefix)) {
            search->functions[call->function] = followed[i].follow;
            break;
        }
    }
    search->is_known[call->function] = true;
    if (search->functions[call->function])
        search->functions[call->function](&search->follower, call);
    return true;
}

bool reads_from_trace(Arena *arena, const Trace *trace, const RunFacts *facts, ProgramReads *reads,
                      Error *error)
{
    *reads = (ProgramReads){.frames = facts->frames, .is_cut_short = trace->cut_short};
    ReadSearch *search = arena_new(arena, ReadSearch);
    ReadFollower *follower = &search->follower;
    *follower = (ReadFollower){.arena = arena, .facts = facts, .reads = reads};
    follower->drawn = follower->read = framebuffer_named(follower, 0);
    if (!trace_read(trace, visit, search, error))
        return false;
    reads->uses_es_floats = follower->is_es && follower->has_floats;
    return true;
}
