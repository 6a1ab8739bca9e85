/* Emits the table of textures, and the commands that need no more than textures. */
#include "migrate/emit/emitter.h"

#include "core/base/minmax.h"
#include "core/level/texels.h"

#include <math.h>

static bool is_renderbuffer(const Emitter *emitter, const Texture *texture)
{
    return texture->format == FORMAT_DEPTH && !emitter->desktop &&
           !(emitter->needs & ES_EXTENSION(DEPTH_TEXTURE));
}

/* In ES one buffer holds depth and stencil. SC has no format for both. */
static const char *renderbuffer_fields(const Emitter *emitter, const Texture *texture)
{
    const bool is_packed =
        texture->has_stencil && level_has(emitter->level, FEATURE(MUTABLE_STORAGE));
    const char *depths = texture->is_deep ? "GL_DEPTH_COMPONENT24_OES" : "GL_DEPTH_COMPONENT16";
    return arena_format(emitter->arena, ".target = GL_RENDERBUFFER, .storage = %s",
                        is_packed ? "GL_DEPTH24_STENCIL8_OES" : depths);
}

static const char *image_fields(const Emitter *emitter, const Texture *texture)
{
    const bool is_extension = !emitter->desktop && texture->target == TARGET_3D;
    EsTexelFormat format = {gl_internal_format(texture), gl_external_formats[texture->format],
                            gl_texel_type(texture)};
    if (!emitter->desktop && !texture->immutable)
        format = es_texel_format(texture, emitter->needs & ES_EXTENSION(FLOAT_TARGETS));
    return arena_format(emitter->arena, ".target = %s, .storage = %s, .format = %s, .type = %s",
                        is_extension ? "GL_TEXTURE_3D_OES" : gl_targets[texture->target].name,
                        format.internal.name, format.external.name, format.type.name);
}

static void add_sampling(Text *row, const Emitter *emitter, const Texture *texture)
{
    const Sampling *sampling = &texture->sampling;
    const Wrap *wrap = sampling->wrap;
    const float *border = sampling->border;
    Text fields = {.arena = emitter->arena};
    if (sampling->min_filter != FILTER_NEAREST || sampling->mag_filter != FILTER_NEAREST)
        text_format(&fields, ", .min_filter = %s, .mag_filter = %s",
                    gl_filters[sampling->min_filter].name, gl_filters[sampling->mag_filter].name);
    if (wrap[0] != WRAP_CLAMP_TO_EDGE || wrap[1] != WRAP_CLAMP_TO_EDGE ||
        (wrap[2] != WRAP_CLAMP_TO_EDGE && texture->target == TARGET_3D))
        text_format(&fields, ", .wrap = {%s, %s, %s}", gl_wraps[wrap[0]].name,
                    gl_wraps[wrap[1]].name,
                    gl_wraps[texture->target == TARGET_3D ? wrap[2] : WRAP_CLAMP_TO_EDGE].name);
    if (sampling->compare != TEST_OFF && (emitter->desktop || texture->format == FORMAT_DEPTH))
        text_format(&fields, ", .compare = %s", gl_tests[sampling->compare].name);
    if (emitter->desktop && (border[0] != 0 || border[1] != 0 || border[2] != 0 || border[3] != 0))
        text_format(&fields, ", .border = {%s}", c_floats(emitter->arena, border, 4));
    if (fields.size > 0)
        text_format(row, ", .sampling = {%s}", text_string(&fields) + 2);
}

static bool is_target(const Emitter *emitter, const Texture *texture)
{
    return emitter->schedule.textures[texture->index].is_attached ||
           (texture->format == FORMAT_DEPTH && texture->target != TARGET_CUBE);
}

static void add_flag(Text *row, const char *field, bool is_set)
{
    if (is_set)
        text_format(row, ", .%s = true", field);
}

static void emit_texture(Emitter *emitter, const Texture *texture)
{
    Arena *arena = emitter->arena;
    Text row = {.arena = arena};
    const bool has_image = !is_renderbuffer(emitter, texture);
    text_format(&row, ".label = %s, %s, .width = %d, .height = %d, .levels = %d",
                c_string(arena, texture->name),
                has_image ? image_fields(emitter, texture) : renderbuffer_fields(emitter, texture),
                texture->width, texture->height, texture->levels);
    if (texture->target == TARGET_3D)
        text_format(&row, ", .layers = %d", texture->depth);
    if (has_image)
        add_sampling(&row, emitter, texture);
    add_flag(&row, "is_depth", texture->format == FORMAT_DEPTH);
    add_flag(&row, "has_stencil", texture->has_stencil);
    add_flag(&row, "is_target", is_target(emitter, texture));
    add_flag(&row, "is_screen", emitter->schedule.textures[texture->index].is_screen);
    add_flag(&row, "generates_mipmaps", texture->generates_mipmaps);
    const size_t number = emit_row(emitter, TABLE_TEXTURES, NULL, text_string(&row));
    const char *place = arena_format(arena, "textures[%s]",
                                     emit_row_name(emitter, TABLE_TEXTURES, number, texture->name));
    emitter->textures[texture->index] = place;
    for (size_t axis = 0; axis < 2; axis++)
        emit_update(emitter, arena_format(arena, "%s.%s", place, axis ? "height" : "width"),
                    "GLsizei", texture->size_formula, axis);
    for (size_t i = 0; emitter->desktop && i < 4; i++)
        emit_update(emitter, arena_format(arena, "%s.sampling.border[%zu]", place, i), "GLfloat",
                    texture->border_formula, i);
}

void emit_textures(Emitter *emitter)
{
    for (size_t i = 0; i < emitter->pipeline->textures.count; i++)
        emit_texture(emitter, emitter->pipeline->textures.items[i]);
}

const char *emit_targets(Emitter *emitter, Texture *const *colors, size_t count,
                         const Texture *depth)
{
    Arena *arena = emitter->arena;
    const Texture *first = count > 0 ? colors[0] : depth;
    Text row = {.arena = arena};
    for (size_t i = 0; i < count; i++)
        text_format(&row, "%s[%zu] = &%s%s", i == 0 ? ".colors = {" : ", ", i,
                    emitter->textures[colors[i]->index], i + 1 == count ? "}" : "");
    if (depth)
        text_format(&row, "%s.depth = &%s", count > 0 ? ", " : "", emitter->textures[depth->index]);
    const char *address = map_get(&emitter->made, text_string(&row));
    if (address)
        return address;
    const size_t number = emit_row(emitter, TABLE_TARGETS, NULL, text_string(&row));
    address = arena_format(arena, "&targets[%s]",
                           emit_row_name(emitter, TABLE_TARGETS, number, first->name));
    map_put(arena, &emitter->made, text_string(&row), (void *)address);
    if (emitter->schedule.textures[first->index].is_screen)
        vec_push(arena, &emitter->screen_targets, address);
    return address;
}

void emit_target_alone(Emitter *emitter, Texture *texture)
{
    const bool is_depth = texture->format == FORMAT_DEPTH;
    emit_targets(emitter, &texture, !is_depth, is_depth ? texture : NULL);
}

/* Zeros are uploaded through the staging memory, some rows at a time. */
static void reserve_for_zeros(Emitter *emitter, const Texture *texture)
{
    enum { LARGEST_TEXEL = 16, ROWS = 16 };
    double width = texture->width;
    if (texture->size_formula)
        width = fmin(formula_bounds(texture->size_formula, 0, &emitter->pipeline->parameters).high,
                     (double)PIPELINE_MAX_TEXTURE_SIZE);
    const size_t size = (size_t)width * LARGEST_TEXEL * (size_t)smaller(texture->height, (int)ROWS);
    emitter->staging_size = larger(emitter->staging_size, size);
}

void emit_zeroing(Emitter *emitter, Code *code, Zeroing when)
{
    Text list = {.arena = emitter->arena};
    size_t count = 0;
    for (size_t i = 0; i < emitter->pipeline->textures.count; i++) {
        Texture *texture = emitter->pipeline->textures.items[i];
        if (emitter->schedule.textures[i].zeroing != when)
            continue;
        text_format(&list, "%s[%zu] = &%s", count > 0 ? ", " : "", count, emitter->textures[i]);
        count++;
        if (is_target(emitter, texture) && texture->levels == 1)
            emit_target_alone(emitter, texture);
        else
            reserve_for_zeros(emitter, texture);
    }
    if (count == 0)
        return;
    const char *name = when == ZEROED_AT_INIT ? "zeroed_at_init" : "zeroed_each_run";
    code_line(&emitter->lists, "static GlrtTexture *const %s[%zu] = {%s};", name, count,
              text_string(&list));
    code_line(code, "glrt_zero(&rt, %s, %zuU);", name, count);
}

size_t emit_clear(Emitter *emitter, const Command *command)
{
    Arena *arena = emitter->arena;
    const Clear *clear = &command->clear;
    const char *row = emit_next_row(emitter, TABLE_CLEARS);
    const Formula *color = formulas_find(&command->formulas, SITE(COLOR));
    emit_target_alone(emitter, clear->texture);
    emit_rect_update(emitter, TABLE_CLEARS, arena_format(arena, "%s.region", row),
                     formulas_find(&command->formulas, SITE(REGION)));
    for (size_t i = 0; i < 4; i++)
        emit_update(emitter, arena_format(arena, "%s.value[%zu]", row, i), "GLfloat", color, i);
    emitter->tables[TABLE_CLEARS].varies |= color != NULL;
    return emit_row(emitter, TABLE_CLEARS, NULL,
                    arena_format(arena, "&%s, %s, {%s}, {%s, %s, %s, %s}, 0x%XU",
                                 emitter->textures[clear->texture->index],
                                 c_rect(arena, clear->region), c_floats(arena, clear->value, 4),
                                 c_bool(clear->mask[0]), c_bool(clear->mask[1]),
                                 c_bool(clear->mask[2]), c_bool(clear->mask[3]),
                                 (unsigned)clear->stencil_kept));
}

size_t emit_copy(Emitter *emitter, const Command *command)
{
    Arena *arena = emitter->arena;
    const Copy *copy = &command->copy;
    const char *row = emit_next_row(emitter, TABLE_COPIES);
    ship_runtime(&emitter->shipment, "copy");
    emit_target_alone(emitter, copy->source);
    emit_rect_update(emitter, TABLE_COPIES, arena_format(arena, "%s.region", row),
                     formulas_find(&command->formulas, SITE(REGION)));
    emit_rect_update(emitter, TABLE_COPIES, row, formulas_find(&command->formulas, SITE(LANDING)));
    return emit_row(emitter, TABLE_COPIES, NULL,
                    arena_format(arena, "&%s, %s, &%s, %d, %d",
                                 emitter->textures[copy->source->index],
                                 c_rect(arena, copy->region),
                                 emitter->textures[copy->destination->index], copy->x, copy->y));
}

size_t emit_swap(Emitter *emitter, const Command *command)
{
    return emit_row(emitter, TABLE_SWAPS, NULL,
                    arena_format(emitter->arena, "&%s, &%s",
                                 emitter->textures[command->swap.first->index],
                                 emitter->textures[command->swap.second->index]));
}
