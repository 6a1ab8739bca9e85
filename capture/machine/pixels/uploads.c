/* Pixels on their way in: glTexImage, glTexSubImage and glDrawPixels, from memory or a buffer. */
#include "capture/machine/calls.h"

#include <string.h>

static void reverse_elements(char *data, size_t size, size_t element)
{
    for (char *at = data; at < data + size; at += element) {
        for (size_t i = 0; i < element / 2; i++) {
            const char byte = at[i];
            at[i] = at[element - 1 - i];
            at[element - 1 - i] = byte;
        }
    }
}

Array *pixels_new(Machine *machine, const Call *call, ElementType type, Shape shape,
                  bool is_derived)
{
    if (machine->facts->is_dry)
        return arena_copy(machine->arena, &(Array){type, shape, NULL}, sizeof(Array));
    if (is_derived &&
        !machine_afford(machine, call, shape_elements(shape) * element_info(type)->scalar_size))
        return NULL;
    Array *array = array_new(machine->arena, type, shape, machine->error);
    if (!array) {
        error_prefix(machine->error, "call %zu (%s)", call->number, call->entry->name);
        machine->failed = true;
    }
    return array;
}

Array *pixels_unpack(Machine *machine, const Call *call, const PixelBlock *block,
                     const PixelSpan *span, const char *memory)
{
    Shape shape = {0};
    if (block->depth > 0)
        shape.size[shape.rank++] = (size_t)block->depth;
    shape.size[shape.rank++] = (size_t)block->height;
    shape.size[shape.rank++] = (size_t)block->width;
    if (span->components > 1)
        shape.size[shape.rank++] = span->components;
    /* Rows may overlap in memory, and a list or a buffer may be used again and again. */
    const size_t size = shape_elements(shape) * span->element_size;
    const bool is_derived = machine->list_depth > 0 || size > span->end ||
                            machine->context->client.pixels.unpack_buffer;
    Array *array = pixels_new(machine, call, span_element(span), shape, is_derived);
    if (!array || !array->data)
        return array;
    const size_t height = (size_t)block->height;
    const size_t row = (size_t)block->width * span->components * span->element_size;
    for (size_t i = 0; i < size / row; i++)
        memcpy((char *)array->data + i * row,
               memory + span->start + i / height * span->image_stride +
                   i % height * span->row_stride,
               row);
    if (span->swapped)
        reverse_elements(array->data, size, span->element_size);
    return array;
}

/* Where a block of pixels goes. Only what lies in `clip` arrives. */
typedef struct Destination {
    Image *image;
    int level;
    int layer;
    int x;
    int y;
    Rect clip;
} Destination;

static Rect arriving_region(const Destination *to, const PixelBlock *block)
{
    const Rect whole = {to->x, to->y, block->width, block->height};
    if (to->image->is_window)
        image_reaches(to->image, rect_intersect(whole, to->clip));
    return rect_intersect(rect_intersect(whole, to->clip),
                          texture_level_rect(&to->image->texture, to->level));
}

static void add_upload(Machine *machine, const Call *call, const Destination *to,
                       const PixelBlock *block, const PixelSpan *span, Array *data)
{
    const Rect region = arriving_region(to, block);
    const bool is_integer = span->element != GL_FLOAT;
    Layout layout = layout_packed(block->width, (int)span->components);
    layout.offset = (region.x - to->x) * layout.x_stride + (region.y - to->y) * layout.y_stride;
    for (size_t i = 0; i < 4; i++)
        layout.lane[i] = to->image->channels[i] ? span->component[i] : LANE_UNUSED;
    const int layers = texture_level_layers(&to->image->texture, to->level);
    for (int i = 0; !rect_is_empty(region) && i < (block->depth > 0 ? block->depth : 1);
         i++, layout.offset += block->height * layout.y_stride) {
        if (to->layer + i < 0 || to->layer + i >= layers)
            continue;
        Operation *operation = operation_add(machine, call, COMMAND_UPLOAD);
        operation->data = data;
        operation->problem = transfer_problem(machine, true);
        operation->command.transfer = (Transfer){
            .texture = &to->image->texture,
            .region = region,
            .layer = to->layer + i,
            .level = to->level,
            .layout = layout,
            .normalized = is_integer,
            .reciprocal = is_integer && format_info(to->image->texture.format)->is_float};
    }
}

static void upload_converted(Machine *machine, const Call *call, const Destination *to,
                             const PixelBlock *block, const PixelSpan *given, const char *memory)
{
    const ElementType type =
        format_info(to->image->texture.format)->is_float ? ELEMENT_FLOAT32 : ELEMENT_UINT8;
    const PixelSpan span = {GL_RGBA, type == ELEMENT_UINT8 ? GL_UNSIGNED_BYTE : GL_FLOAT,
                            .components = 4, .component = {0, 1, 2, 3}};
    Array *colors = pixels_convert(machine, call, block, given, memory, type);
    if (colors)
        add_upload(machine, call, to, block, &span, colors);
}

/* Whether the pixels come back as they left, so that the trip is a copy. */
static bool is_round_trip(const BufferedRead *earlier, size_t offset, const PixelBlock *block,
                          const PixelSpan *span, const Image *image)
{
    const bool is_exact =
        block->type == GL_FLOAT ||
        (block->type == GL_UNSIGNED_BYTE && !format_info(earlier->copy->texture.format)->is_float);
    bool is_whole = true;
    for (size_t i = 0; i < 4; i++)
        is_whole = is_whole &&
                   (!image->channels[i] || earlier->read->command.transfer.layout.lane[i] >= 0);
    return is_exact && is_whole && earlier->offset + earlier->span.start == offset + span->start &&
           earlier->block.format == block->format && earlier->block.type == block->type &&
           earlier->block.width == block->width && earlier->block.height >= block->height &&
           earlier->span.row_stride == span->row_stride && block->depth == 0 &&
           earlier->span.swapped == span->swapped;
}

static void upload_read_back(Machine *machine, const Call *call, const Destination *to,
                             const PixelBlock *block, BufferedRead *earlier)
{
    const Rect region = arriving_region(to, block);
    const Rect source = {region.x - to->x, region.y - to->y, region.width, region.height};
    copy_add(machine, call, earlier->copy, source, to->image, region.x, region.y);
    earlier->read->is_unseen = !earlier->seen;
}

/* The call's last three arguments are the format, the type and the pixels. */
static void upload(Machine *machine, const Call *call, const Destination *to, PixelBlock block)
{
    const size_t last = call->arguments.count - 1;
    const PixelState *pixels = &machine->context->client.pixels;
    const BufferObject *buffer = pixels->unpack_buffer;
    block.format = enum_at(call, last - 2);
    block.type = enum_at(call, last - 1);
    block.store = pixels->unpack;
    if ((!buffer && argument(call, last)->kind == TRACE_NULL) || block.width <= 0 ||
        block.height <= 0)
        return;
    PixelSpan span;
    const size_t offset = size_at(call, last);
    const Bytes memory = buffer ? buffer_bytes(buffer, offset) : trace_bytes(argument(call, last));
    const char *fault = NULL;
    if (!pixel_given_span(&block, &span))
        fault = arena_format(machine->arena, "a pipeline cannot upload %s as %s",
                             name_at(machine, call, last - 2), name_at(machine, call, last - 1));
    else if (memory.size < span.end && !machine->facts->is_dry)
        fault = "the trace lacks some of the pixels";
    BufferedRead *earlier =
        buffer && !fault ? buffer_find_read(buffer, offset + span.start, span.end - span.start)
                         : NULL;
    if (earlier && (to->level > 0 || !is_round_trip(earlier, offset, &block, &span, to->image)))
        fault = "pixels that were read into a buffer come back in another arrangement";

    if (fault) {
        image_spoil(machine, call, to->image, problem_new(machine, call, "%s", fault));
    } else if (earlier && transfer_problem(machine, false)) {
        image_spoil(machine, call, to->image, transfer_problem(machine, false));
    } else if (earlier) {
        upload_read_back(machine, call, to, &block, earlier);
    } else if (pixels_need_conversion(machine, &span)) {
        upload_converted(machine, call, to, &block, &span, memory.data);
    } else {
        Array *data = pixels_unpack(machine, call, &block, &span, memory.data);
        if (data)
            add_upload(machine, call, to, &block, &span, data);
    }
}

/* The block whose width is argument `at`, with a height and depth if the call has them. */
static PixelBlock block_at(const Call *call, size_t at)
{
    const unsigned rank = call->entry->size;
    return (PixelBlock){.width = int_at(call, at),
                        .height = rank > 1 ? int_at(call, at + 1) : 1,
                        .depth = rank > 2 ? int_at(call, at + 2) : 0};
}

/* OpenGL ES 2.0 has no sized formats: there the type makes a texture a float one. */
static GLenum es_format(GLenum format, GLenum type)
{
    static const GLenum plain[] = {GL_RGBA, GL_RGB, GL_LUMINANCE, GL_LUMINANCE_ALPHA, GL_ALPHA};
    static const GLenum floats[] = {GL_RGBA32F_ARB, GL_RGB32F_ARB, GL_LUMINANCE32F_ARB,
                                    GL_LUMINANCE_ALPHA32F_ARB, GL_ALPHA32F_ARB};
    const int index = enum_index(format, plain, COUNT_OF(plain));
    if (index < 0 || type == GL_UNSIGNED_BYTE)
        return format;
    return type == GL_FLOAT ? floats[index] : type;
}

static void tex_image(Machine *machine, const Call *call)
{
    Destination to = {.level = int_at(call, 1), .clip = everywhere};
    TextureObject *object = texture_for_target(machine, enum_at(call, 0), &to.layer);
    const PixelBlock block = block_at(call, 3);
    const size_t border = 3 + call->entry->size;
    ImageSize size = {
        enum_at(call, 2),    2, block.width, block.height, block.depth > 0 ? block.depth : 1,
        int_at(call, border)};
    if (machine->context->is_es)
        size.format = es_format(size.format, enum_at(call, border + 2));
    if (size.format == enum_at(call, border + 2))
        size.format_argument = border + 2;
    if (!object || !texture_define_level(machine, call, object, to.level, size))
        return;
    to.image = object->image;
    /* The border's texels fall outside. */
    to.x = -size.border;
    to.y = call->entry->size > 1 ? -size.border : 0;
    to.layer -= call->entry->size > 2 ? size.border : 0;
    upload(machine, call, &to, block);
    texture_changed(machine, call, object);
}

static void tex_sub_image(Machine *machine, const Call *call)
{
    const unsigned rank = call->entry->size;
    Destination to = {.level = int_at(call, 1),
                      .x = int_at(call, 2),
                      .y = rank > 1 ? int_at(call, 3) : 0,
                      .clip = everywhere};
    TextureObject *object = texture_for_target(machine, enum_at(call, 0), &to.layer);
    if (!object || !object->image || to.level < 0 || to.level >= MAX_LEVELS)
        return;
    to.image = object->image;
    to.layer += rank > 2 ? int_at(call, 4) : 0;
    upload(machine, call, &to, block_at(call, 2 + rank));
    texture_changed(machine, call, object);
}

void upload_rectangle(Machine *machine, const Call *call, Image *image, Rect at, Rect clip)
{
    upload(machine, call, &(Destination){image, 0, 0, at.x, at.y, clip},
           (PixelBlock){.width = at.width, .height = at.height});
}

bool bitmap_unpack(Text *out, const PixelStore *store, Bytes memory, int width, int height)
{
    PixelSpan span;
    if (!bitmap_span(store, width, height, &span) || span.end > memory.size)
        return false;
    for (int y = 0; y < height; y++) {
        unsigned byte = 0;
        for (int x = 0; x < width; x++) {
            byte |= bitmap_bit(&span, (const unsigned char *)memory.data, (size_t)x, (size_t)y)
                        ? 0x80U >> (unsigned)x % 8
                        : 0;
            if (x % 8 == 7 || x + 1 == width) {
                text_add_char(out, (char)byte);
                byte = 0;
            }
        }
    }
    return true;
}

/* The harmless one counts only for where the driver keeps a texture. */
static void set_other_store(Machine *machine, const Call *call)
{
    enum { PACK_REVERSE_ROW_ORDER_ANGLE = 0x93A4 };
    const GLenum name = enum_at(call, 0);
    const Problem *problem =
        float_at(call, 1) == 0 || name == GL_UNPACK_CLIENT_STORAGE_APPLE
            ? NULL
            : problem_new(machine, call, "a pipeline has no %s", name_at(machine, call, 0));
    if (name == GL_PACK_INVERT_MESA || name == PACK_REVERSE_ROW_ORDER_ANGLE)
        machine->context->client.pixels.inversion_problem = problem;
    else if (problem)
        machine_bar(machine, call, problem);
}

static void set_store(Machine *machine, const Call *call)
{
    PixelState *pixels = &machine->context->client.pixels;
    int *field = pixel_store_field(&pixels->pack, &pixels->unpack, enum_at(call, 0));
    if (field) {
        *field = int_at(call, 1);
        return;
    }
    immediate_flush(machine);
    set_other_store(machine, call);
}

const CallRule upload_rules[] = {
    {"glTexImage[123]D", tex_image, CALL_READS_CLIENT, 0},
    {"glTexSubImage[123]D", tex_sub_image, CALL_READS_CLIENT, 0},
    {"glPixelStore[if]", set_store, CALL_NOT_LISTED | CALL_IN_BATCH, 0},
    {0},
};
