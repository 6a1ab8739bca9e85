#include "stream.h"

#include <string.h>

/* A shader's float holds every whole number up to here. */
#define BROOK_MAX_WHOLE 16777216L
#define BROOK_MAX_SCOPES 4096U
#define BROOK_RAMP_CHUNK 256

static GLfloat brook_staging[4 * BROOK_MAX_EDGE];
static GlrtTexture brook_planes[BROOK_POOL_PLANES];
static GlrtPool brook_pool = {brook_planes, BROOK_POOL_PLANES};
static Glrt brook_rt;
static bool brook_has_told;
static uint32_t brook_serials[BROOK_MAX_SCOPES]; /* of the open scopes */
static uint32_t brook_depth;

static void brook_tell(void)
{
    if (!glrt_is_ok(&brook_rt) && !brook_has_told) {
        brook_has_told = true;
        brook_failed(brook_rt.status, brook_rt.message);
    }
}

static void brook_refuse(const BrookStorage *storage, const char *problem)
{
    glrt_fail(&brook_rt, GLRT_OUT_OF_RANGE, storage->name, problem);
}

void brook_forget(void)
{
    glrt_forget(&brook_rt);
    brook_has_told = false;
}

Glrt *brook_begin(void)
{
    if (!brook_rt.is_open && glrt_is_ok(&brook_rt)) {
        brook_rt.staging = brook_staging;
        brook_rt.staging_size = sizeof(brook_staging);
        brook_rt.units = brook_library.units;
        brook_rt.copier = brook_library.copier;
        brook_need_context();
        glrt_open(&brook_rt);
    }
    const bool has_begun = glrt_begin(&brook_rt);
    if (has_begun) {
        GlrtProgram *programs = brook_library.programs;
        glrt_load_programs(&brook_rt, programs, brook_library.program_count);
        glrt_load_programs(&brook_rt, brook_rt.copier, (brook_rt.copier != NULL) ? 1U : 0U);
    } else {
        brook_tell();
    }
    return has_begun ? &brook_rt : NULL;
}

void brook_end(const char *subject)
{
    (void)glrt_end(&brook_rt, subject);
    brook_tell();
}

void brook_open(void)
{
    if (brook_begin() != NULL) {
        brook_end("init");
    }
}

static bool brook_is_alive(const BrookStream *stream)
{
    return (stream->storage != NULL) &&
           ((stream->serial == 0U) ||
            ((stream->depth < brook_depth) && (brook_serials[stream->depth] == stream->serial)));
}

BrookStream brook_checked(BrookStream stream, const char *subject)
{
    static const BrookPart part = {BROOK_FLOAT, 1U, 0U};
    static const BrookElement element = {4U, &part, 1U};
    static BrookStorage stand_in = {.name = "a stream", .element = &element, .dimensions = 1U};
    BrookStream checked = stream;
    if (!brook_is_alive(&stream)) {
        const BrookStream nothing = {.storage = &stand_in};
        glrt_fail(&brook_rt, GLRT_OUT_OF_RANGE, subject,
                  (stream.storage == NULL) ? "no stream was assigned to this one"
                                           : "the block that declared the stream has ended");
        brook_tell();
        checked = nothing;
    }
    return checked;
}

void brook_check_wholes(const char *subject, const BrookElement *element, const void *elements,
                        size_t count)
{
    const uint8_t *bytes = elements;
    bool fits = true;
    for (size_t i = 0U; i < element->part_count; i++) {
        const BrookPart *part = &element->parts[i];
        const bool is_whole = (part->scalar == BROOK_INT) || (part->scalar == BROOK_UINT);
        for (size_t j = 0U; is_whole && (j < (count * part->lanes)); j++) {
            int32_t whole = 0;
            const size_t at =
                ((j / part->lanes) * element->size) + part->offset + (4U * (j % part->lanes));
            (void)memcpy((void *)&whole, (const void *)&bytes[at], 4U);
            fits = fits && (whole < BROOK_MAX_WHOLE) &&
                   (whole > ((part->scalar == BROOK_INT) ? -BROOK_MAX_WHOLE : -1));
        }
    }
    if (!fits) {
        glrt_fail(&brook_rt, GLRT_OUT_OF_RANGE, subject,
                  "an int has more than the 24 bits that kernels keep");
    }
}

static BrookSize brook_declared_size(const BrookStorage *storage)
{
    const bool is_flat = storage->dimensions == 1U;
    const BrookSize size = {storage->sizes[is_flat ? 0 : 1], is_flat ? 1 : storage->sizes[0]};
    return size;
}

BrookSize brook_size(BrookStream stream)
{
    const BrookSize domain = {stream.domain.width, stream.domain.height};
    return (domain.width > 0) ? domain
                              : brook_declared_size(brook_checked(stream, "streamSize").storage);
}

static long brook_power_of_two(long least)
{
    long power = 1;
    while (power < least) {
        power *= 2;
    }
    return power;
}

static bool brook_is_picture(const BrookElement *element)
{
    return (element->part_count == 1U) && (element->parts[0].scalar == BROOK_FIXED);
}

/* Sizes go up to powers of two, so that streams of many sizes share few textures. A picture keeps
 * its own, for a display. */
static BrookSize brook_plane_size(const BrookStorage *storage)
{
    const BrookSize size = brook_declared_size(storage);
    BrookSize plane = {1, 1};
    long edge = BROOK_MAX_EDGE;
    while (edge > brook_rt.texture_size) {
        edge /= 2;
    }
    if ((size.width < 1) || (size.height < 1)) {
        brook_refuse(storage, "a stream's size must be at least 1");
    } else if ((size.height > edge) || (size.width > BROOK_MAX_WHOLE) ||
               (size.width > ((size.height == 1) ? (edge * edge) : edge))) {
        glrt_fail(&brook_rt, GLRT_UNSUPPORTED, storage->name, "it is too large for this driver");
    } else if (size.width > edge) {
        plane.width = edge;
        plane.height = brook_power_of_two(((size.width + edge) - 1) / edge);
    } else if (brook_is_picture(storage->element)) {
        plane = size;
    } else {
        plane.width = brook_power_of_two(size.width);
        plane.height = brook_power_of_two(size.height);
    }
    return plane;
}

static void brook_return_planes(BrookStorage *storage)
{
    for (size_t i = 0U; i < storage->element->part_count; i++) {
        glrt_surface_return(&storage->surfaces[i]);
    }
    storage->has_planes = false;
    storage->is_shown = false;
}

static GlrtSurface brook_surface(const BrookStorage *storage, size_t part, BrookSize size)
{
    static const GlrtPacking packings[6] = {GLRT_PACK_UNIT,  GLRT_PACK_UNIT,   GLRT_PACK_UNIT,
                                            GLRT_PACK_INT32, GLRT_PACK_UINT32, GLRT_PACK_FLOAT32};
    const GlrtSurface surface = {.label = storage->name,
                                 .packing = packings[storage->element->parts[part].scalar],
                                 .channels = storage->element->parts[part].lanes,
                                 .width = (GLsizei)size.width,
                                 .height = (GLsizei)size.height};
    return surface;
}

GlrtTexture *brook_take_like(const GlrtTexture *plane)
{
    return glrt_pool_take(&brook_rt, &brook_pool, plane, false);
}

BrookPieces brook_pieces(const BrookWindow *window)
{
    const GLsizei edge = window->storage->surfaces[0].width;
    BrookPieces pieces = {.count = 1U, .texels = {window->domain}};
    pieces.is_folded = brook_declared_size(window->storage).width > edge;
    if (pieces.is_folded) {
        GLsizei done = 0;
        pieces.count = 0U;
        while (done < window->domain.width) {
            const GLint at = window->domain.x + done;
            const GLsizei left = window->domain.width - done;
            GlrtRect texels = {at % edge, at / edge, edge - (at % edge), 1};
            if (left < texels.width) {
                texels.width = left;
            }
            if (texels.width == edge) {
                texels.height = left / edge;
            }
            pieces.texels[pieces.count] = texels;
            pieces.first[pieces.count] = done;
            pieces.count++;
            done += texels.width * texels.height;
        }
    }
    return pieces;
}

static GlrtView brook_view(const BrookElement *element, size_t index, long first, GLsizei width)
{
    static const GlrtScalar types[6] = {GLRT_UINT8, GLRT_UINT8,  GLRT_UINT8,
                                        GLRT_INT32, GLRT_UINT32, GLRT_FLOAT32};
    const BrookPart *part = &element->parts[index];
    const ptrdiff_t unit = (ptrdiff_t)glrt_scalar_size(types[part->scalar]);
    GlrtView view = glrt_packed_view(types[part->scalar], width, (ptrdiff_t)part->lanes);
    view.x_stride = (ptrdiff_t)element->size / unit;
    view.y_stride = view.x_stride * width;
    view.offset = ((ptrdiff_t)part->offset / unit) + (first * view.x_stride);
    return view;
}

/* One of `from` and `to` is NULL. */
static void brook_move(const BrookWindow *window, const void *from, void *to)
{
    const BrookElement *element = window->storage->element;
    const BrookPieces pieces = brook_pieces(window);
    for (size_t part = 0U; part < element->part_count; part++) {
        const GlrtSurface *surface = &window->storage->surfaces[part];
        for (size_t i = 0U; i < pieces.count; i++) {
            const GlrtView view =
                brook_view(element, part, pieces.first[i], pieces.texels[i].width);
            if (from != NULL) {
                glrt_surface_upload(&brook_rt, surface, &pieces.texels[i], &view, from);
            } else {
                glrt_surface_read(&brook_rt, surface, &pieces.texels[i], &view, to);
            }
        }
    }
}

void brook_read_window(const BrookWindow *window, void *elements)
{
    const size_t count = (size_t)window->domain.width * (size_t)window->domain.height;
    brook_move(window, NULL, elements);
    if (glrt_is_ok(&brook_rt)) {
        brook_check_wholes(window->storage->name, window->storage->element, elements, count);
    }
}

/* In two dimensions, the first lane goes along a row and the second down a column. */
static void brook_fill_ramp(BrookStorage *storage, const GlrtRect *chunk)
{
    const BrookSize size = brook_declared_size(storage);
    const size_t lanes = storage->element->parts[0].lanes;
    const GLfloat *ends = storage->ends;
    const BrookWindow window = {storage, *chunk};
    GLfloat values[4 * BROOK_RAMP_CHUNK];
    for (size_t i = 0U; i < ((size_t)chunk->width * lanes); i++) {
        const size_t lane = i % lanes;
        const size_t element = i / lanes;
        const long column = chunk->x + (long)element;
        const GLfloat from = ends[lane];
        if ((storage->dimensions == 1U) || (lane == 0U)) {
            values[i] = brook_ramp(from, ends[lanes + lane], column, size.width);
        } else {
            values[i] =
                brook_ramp(from, ends[lanes + lane], (lane == 1U) ? chunk->y : 0, size.height);
        }
    }
    brook_move(&window, values, NULL);
}

static void brook_take_planes(BrookStorage *storage)
{
    const BrookSize size = brook_declared_size(storage);
    const BrookSize plane = brook_plane_size(storage);
    for (size_t i = 0U; i < storage->element->part_count; i++) {
        storage->surfaces[i] = brook_surface(storage, i, plane);
        glrt_surface_take(&brook_rt, &brook_pool, &storage->surfaces[i], false);
    }
    storage->has_planes = true;
    for (long y = 0; (storage->ends != NULL) && (y < size.height) && glrt_is_ok(&brook_rt); y++) {
        for (long x = 0; x < size.width; x += BROOK_RAMP_CHUNK) {
            const long width =
                ((size.width - x) < BROOK_RAMP_CHUNK) ? (size.width - x) : BROOK_RAMP_CHUNK;
            const GlrtRect chunk = {(GLint)x, (GLint)y, (GLsizei)width, 1};
            brook_fill_ramp(storage, &chunk);
        }
    }
    if (!glrt_is_ok(&brook_rt)) {
        brook_return_planes(storage);
    }
}

BrookWindow brook_prepare(BrookStream stream)
{
    const BrookSize size = brook_size(stream);
    const BrookSize whole = brook_declared_size(stream.storage);
    const BrookWindow window = {
        stream.storage,
        {stream.domain.x, stream.domain.y, (GLsizei)size.width, (GLsizei)size.height}};
    if (((stream.domain.x + size.width) > whole.width) ||
        ((stream.domain.y + size.height) > whole.height)) {
        brook_refuse(stream.storage, "the domain was taken before a swap made the stream smaller");
    }
    if (!stream.storage->has_planes && glrt_is_ok(&brook_rt)) {
        brook_take_planes(stream.storage);
    }
    if (stream.storage->is_shown && glrt_is_ok(&brook_rt)) {
        glrt_send_sampling(&brook_rt, stream.storage->surfaces[0].planes[0]);
    }
    return window;
}

void brook_reserve(BrookStream stream, size_t count)
{
    const BrookStream like = brook_checked(stream, "brook_reserve");
    if (brook_begin() != NULL) {
        const BrookSize size = brook_plane_size(like.storage);
        size_t planes = 0U;
        for (size_t i = 0U; i < like.storage->element->part_count; i++) {
            const GlrtSurface surface = brook_surface(like.storage, i, size);
            planes += count * glrt_surface_planes(&surface);
        }
        for (size_t i = 0U; (i < brook_pool.count) && (planes > 0U) && glrt_is_ok(&brook_rt); i++) {
            if (brook_planes[i].target == 0U) {
                brook_planes[i] = glrt_plane("the pool", (GLsizei)size.width, (GLsizei)size.height);
                glrt_make_textures(&brook_rt, &brook_planes[i], 1U);
                planes--;
            }
        }
        if (planes > 0U) {
            glrt_fail(&brook_rt, GLRT_NO_MEMORY, like.storage->name, "the pool is full");
        }
        brook_end(like.storage->name);
    }
}

void brook_seal(void)
{
    brook_pool.count = 0U;
    while ((brook_pool.count < BROOK_POOL_PLANES) &&
           (brook_planes[brook_pool.count].target != 0U)) {
        brook_pool.count++;
    }
}

static void brook_transfer(BrookStream stream, const void *from, void *to, size_t room)
{
    if (brook_begin() != NULL) {
        if ((from == NULL) && (to == NULL)) {
            brook_refuse(stream.storage, "the host's memory is a null pointer");
        }
        const BrookWindow window = brook_prepare(stream);
        const size_t count = (size_t)window.domain.width * (size_t)window.domain.height;
        if (!glrt_is_ok(&brook_rt)) {
            /* brook_end() tells of it. */
        } else if (count > (room / stream.storage->element->size)) {
            brook_refuse(stream.storage, "the host's memory is smaller than the stream");
        } else if (from != NULL) {
            brook_check_wholes(stream.storage->name, stream.storage->element, from, count);
            brook_move(&window, from, NULL);
        } else {
            brook_read_window(&window, to);
        }
        brook_end(stream.storage->name);
    }
}

void brook_upload(BrookStream stream, const void *elements, size_t room)
{
    brook_transfer(brook_checked(stream, "streamRead"), elements, NULL, room);
}

void brook_download(BrookStream stream, void *elements, size_t room)
{
    brook_transfer(brook_checked(stream, "streamWrite"), NULL, elements, room);
}

BrookStream brook_window(BrookStream stream, BrookCorner from, BrookCorner to)
{
    BrookStream window = brook_checked(stream, "domain");
    const BrookSize size = brook_size(window);
    const long first_row = from.has_row ? from.row : 0;
    const long end_row = to.has_row ? to.row : 1;
    if ((size.height > 1) && (!from.has_row || !to.has_row)) {
        brook_refuse(window.storage, "the corners of a 2D stream's domain must be int2");
    } else if ((from.column < 0) || (from.column >= to.column) || (to.column > size.width) ||
               (first_row < 0) || (first_row >= end_row) || (end_row > size.height)) {
        brook_refuse(window.storage, "the domain is empty, or is not inside the stream");
    } else {
        window.domain.x += (GLint)from.column;
        window.domain.y += (GLint)first_row;
        window.domain.width = (GLsizei)(to.column - from.column);
        window.domain.height = (GLsizei)(end_row - first_row);
    }
    brook_tell();
    return window;
}

void brook_swap(BrookStream first, BrookStream second)
{
    BrookStorage *a = brook_checked(first, "streamSwap").storage;
    BrookStorage *b = brook_checked(second, "streamSwap").storage;
    if ((first.domain.width > 0) || (second.domain.width > 0) || (a->ends != NULL) ||
        (b->ends != NULL)) {
        brook_refuse(a, "a domain or an iterator cannot be swapped");
    }
    if (glrt_is_ok(&brook_rt)) {
        const BrookStorage old = *a;
        const char *second_name = b->name;
        *a = *b;
        *b = old;
        a->name = old.name;
        b->name = second_name;
    }
    brook_tell();
}

GLuint brook_texture(BrookStream stream)
{
    GLuint name = 0U;
    (void)brook_checked(stream, "brook_texture");
    if (brook_begin() != NULL) {
        const BrookWindow window = brook_prepare(stream);
        if (glrt_is_ok(&brook_rt) &&
            ((stream.domain.width > 0) || brook_pieces(&window).is_folded ||
             !brook_is_picture(stream.storage->element))) {
            brook_refuse(stream.storage, "only a whole stream of fixed to fixed4 is a picture");
        }
        if (glrt_is_ok(&brook_rt)) {
            name = stream.storage->surfaces[0].planes[0]->name;
            stream.storage->is_shown = true;
        }
        brook_end(stream.storage->name);
    }
    return name;
}

void brook_release(const BrookStream *stream)
{
    if (brook_is_alive(stream)) {
        BrookStorage *storage = stream->storage;
        brook_return_planes(storage);
    }
}

void brook_declare(BrookStream *streams, BrookStorage *storages, size_t count,
                   const BrookStorage *like)
{
    for (size_t i = 0U; i < count; i++) {
        const BrookStream stream = {.storage = &storages[i]};
        storages[i] = *like;
        streams[i] = stream;
    }
}

BrookScope brook_enter(BrookStream *streams, BrookStorage *storages, size_t count,
                       const BrookStorage *like)
{
    static uint32_t serial = 0U;
    BrookScope scope = {.count = count};
    serial = (serial % UINT32_MAX) + 1U;
    brook_declare(streams, storages, count, like);
    for (size_t i = 0U; i < count; i++) {
        streams[i].depth = brook_depth;
        streams[i].serial = serial;
        scope.first = streams[0];
    }
    if (brook_depth < BROOK_MAX_SCOPES) {
        brook_serials[brook_depth] = serial;
        brook_depth += (count > 0U) ? 1U : 0U;
    } else {
        glrt_fail(&brook_rt, GLRT_NO_MEMORY, like->name, "too many streams are declared at once");
        brook_tell();
    }
    return scope;
}

void brook_leave(const BrookScope *scope)
{
    if ((scope->first.serial != 0U) && brook_is_alive(&scope->first)) {
        BrookStorage *storages = scope->first.storage;
        for (size_t i = 0U; i < scope->count; i++) {
            brook_return_planes(&storages[i]);
        }
        brook_depth = scope->first.depth;
    }
}
