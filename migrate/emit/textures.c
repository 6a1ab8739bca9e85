/* Emits textures, and the commands that move texels. */
#include "migrate/emit/emitter.h"

#include "core/level/texels.h"

const char *emit_target(const Emitter *emitter, const Texture *texture)
{
    const bool is_extension = !emitter->desktop && texture->target == TARGET_3D;
    return is_extension ? "GL_TEXTURE_3D_OES" : gl_targets[texture->target].name;
}

static const char *image_target(Emitter *emitter, const Texture *texture, int layer)
{
    if (texture->target == TARGET_CUBE)
        return arena_format(emitter->arena, "GL_TEXTURE_CUBE_MAP_POSITIVE_X + %d", layer);
    return emit_target(emitter, texture);
}

static void emit_sampling(Emitter *emitter, Code *code, const Texture *texture)
{
    const Sampling *sampling = &texture->sampling;
    const char *target = emit_target(emitter, texture);
    code_line(code, "glTexParameteri(%s, GL_TEXTURE_MIN_FILTER, %s);", target,
              gl_filters[sampling->min_filter].name);
    code_line(code, "glTexParameteri(%s, GL_TEXTURE_MAG_FILTER, %s);", target,
              gl_filters[sampling->mag_filter].name);
    bool has_border = false;
    for (int axis = 0; axis < (texture->target == TARGET_3D ? 3 : 2); axis++) {
        const Wrap wrap = sampling->wrap[axis];
        code_line(code, "glTexParameteri(%s, GL_TEXTURE_WRAP_%c%s, %s);", target, "STR"[axis],
                  axis == 2 && !emitter->desktop ? "_OES" : "", gl_wraps[wrap].name);
        has_border |= wrap == WRAP_CLAMP || wrap == WRAP_CLAMP_TO_BORDER;
    }
    if (has_border)
        code_line(code, "glTexParameterfv(%s, GL_TEXTURE_BORDER_COLOR, (const GLfloat[]){%s});",
                  target, c_floats(emitter->arena, sampling->border, 4));
    if (emitter->desktop && sampling->min_filter > FILTER_LINEAR)
        code_line(code, "glTexParameteri(%s, GL_TEXTURE_MAX_LEVEL, %d);", target,
                  texture->levels - 1);
    if (sampling->compare != TEST_OFF && (emitter->desktop || texture->format == FORMAT_DEPTH)) {
        const char *suffix = emitter->desktop ? "ARB" : "EXT";
        code_line(code,
                  "glTexParameteri(%s, GL_TEXTURE_COMPARE_MODE_%s, GL_COMPARE_%s_TO_TEXTURE_%s);",
                  target, suffix, emitter->desktop ? "R" : "REF", suffix);
        code_line(code, "glTexParameteri(%s, GL_TEXTURE_COMPARE_FUNC_%s, %s);", target, suffix,
                  gl_tests[sampling->compare].name);
    }
}

static EsTexelFormat texel_format(const Emitter *emitter, const Texture *texture)
{
    if (!emitter->desktop)
        return es_texel_format(texture, emitter->needs & ES_EXTENSION(FLOAT_TARGETS));
    return (EsTexelFormat){gl_internal_format(texture), gl_external_formats[texture->format],
                           gl_texel_type(texture)};
}

static void emit_level(Emitter *emitter, Code *code, const Texture *texture, int level)
{
    const Rect size = texture_level_rect(texture, level);
    const int layers = texture_level_layers(texture, level);
    const EsTexelFormat format = texel_format(emitter, texture);
    const char *internal = format.internal.name;
    const char *rest =
        arena_format(emitter->arena, "0, %s, %s, NULL", format.external.name, format.type.name);
    if (texture->target == TARGET_1D) {
        code_line(code, "glTexImage1D(GL_TEXTURE_1D, %d, %s, %d, %s);", level, internal, size.width,
                  rest);
    } else if (texture->target == TARGET_3D) {
        code_line(code, "%s(%s, %d, %s, %d, %d, %d, %s);",
                  emitter->desktop ? "glTexImage3D" : "tex_image_3d", emit_target(emitter, texture),
                  level, internal, size.width, size.height, layers, rest);
    } else {
        for (int layer = 0; layer < layers; layer++)
            code_line(code, "glTexImage2D(%s, %d, %s, %d, %d, %s);",
                      image_target(emitter, texture, layer), level, internal, size.width,
                      size.height, rest);
    }
}

static void emit_renderbuffer(Emitter *emitter, const char *name, const char *format,
                              const Texture *texture)
{
    Code *code = &emitter->create_textures;
    code_line(code, "glGenRenderbuffers(1, &%s);", name);
    code_line(code, "glBindRenderbuffer(GL_RENDERBUFFER, %s);", name);
    code_line(code, "glRenderbufferStorage(GL_RENDERBUFFER, %s, %d, %d);", format, texture->width,
              texture->height);
    code_line(&emitter->destroy, "glDeleteRenderbuffers(1, &%s);", name);
}

/* In ES one buffer holds depth and stencil. SC has no format for both. */
static void emit_depth_buffer(Emitter *emitter, const Texture *texture)
{
    const char *name = emitter->textures[texture->index];
    const char **stencil = &emitter->stencils[texture->index];
    if (texture->has_stencil && level_has(emitter->level, FEATURE(MUTABLE_STORAGE))) {
        emit_renderbuffer(emitter, name, "GL_DEPTH24_STENCIL8_OES", texture);
        *stencil = name;
        return;
    }
    emit_renderbuffer(emitter, name,
                      texture->is_deep ? "GL_DEPTH_COMPONENT24_OES" : "GL_DEPTH_COMPONENT16",
                      texture);
    if (texture->has_stencil) {
        *stencil = emit_identifier(emitter, "stencil", texture->name);
        code_line(&emitter->variables, "static GLuint %s;", *stencil);
        emit_renderbuffer(emitter, *stencil, "GL_STENCIL_INDEX8", texture);
    }
}

void emit_texture(Emitter *emitter, const Texture *texture)
{
    const char *name = emit_identifier(emitter, "texture", texture->name);
    const char *target = emit_target(emitter, texture);
    Code *code = &emitter->create_textures;
    emitter->textures[texture->index] = name;
    code_line(&emitter->variables, "static GLuint %s;", name);
    code_blank(code);
    if (texture->format == FORMAT_DEPTH && !emitter->desktop) {
        if (!(emitter->needs & ES_EXTENSION(DEPTH_TEXTURE))) {
            emit_depth_buffer(emitter, texture);
            return;
        }
        emitter->stencils[texture->index] = texture->has_stencil ? name : NULL;
    }
    code_line(code, "glGenTextures(1, &%s);", name);
    code_line(code, "glBindTexture(%s, %s);", target, name);
    emit_sampling(emitter, code, texture);
    if (texture->immutable)
        code_line(code, "glTexStorage2D(%s, %d, %s, %d, %d);", target, texture->levels,
                  gl_internal_format(texture).name, texture->width, texture->height);
    for (int level = 0; !texture->immutable && level < texture->levels; level++)
        emit_level(emitter, code, texture, level);
    code_line(&emitter->destroy, "glDeleteTextures(1, &%s);", name);
}

static void attach_in_es(Emitter *emitter, Code *code, Texture *const *colors, size_t count,
                         const Texture *depth)
{
    const char *const *names = emitter->textures;
    const bool has_depth_textures = emitter->needs & ES_EXTENSION(DEPTH_TEXTURE);
    emitter->helpers[has_depth_textures ? HELPER_ATTACH_DEPTH_TEXTURE : HELPER_ATTACH_ES] = true;
    code_line(code, "attach(%s, %s, %s);", count > 0 ? names[colors[0]->index] : "0",
              depth ? names[depth->index] : "0",
              depth && depth->has_stencil ? emitter->stencils[depth->index] : "0");
    if (!(extension_features(emitter->needs) & FEATURE(DRAW_BUFFERS)))
        return;
    emitter->helpers[HELPER_ATTACH_MORE] = true;
    Text others = {.arena = emitter->arena};
    for (size_t i = 1; i < count; i++)
        text_format(&others, "%s%s", i > 1 ? ", " : "", names[colors[i]->index]);
    if (count > 1)
        code_line(code, "attach_more(%zu, (const GLuint[]){%s});", count - 1, text_string(&others));
    else
        code_line(code, "attach_more(0, NULL);");
}

static void attach_on_desktop(Emitter *emitter, Code *code, Texture *const *colors, size_t count,
                              const Texture *depth)
{
    const char *const *names = emitter->textures;
    const bool has_stencil = depth && depth->has_stencil;
    emitter->helpers[HELPER_ATTACH_DESKTOP] = true;
    for (size_t i = 0; i < count; i++)
        code_line(code, "attach(GL_COLOR_ATTACHMENT%zu_EXT, %s, %s);", i,
                  gl_targets[colors[i]->target].name, names[colors[i]->index]);
    if (depth)
        code_line(code, "attach(GL_DEPTH_ATTACHMENT_EXT, %s, %s);", gl_targets[depth->target].name,
                  names[depth->index]);
    if (has_stencil)
        code_line(code, "attach(GL_STENCIL_ATTACHMENT_EXT, %s, %s);",
                  gl_targets[depth->target].name, names[depth->index]);
    code_line(code, "use_attachments(%zu, %s, %s);", count, depth ? "true" : "false",
              has_stencil ? "true" : "false");
}

void emit_attach(Emitter *emitter, Code *code, Texture *const *colors, size_t count,
                 const Texture *depth)
{
    __typeof__(attach_in_es) *const attach = emitter->desktop ? attach_on_desktop : attach_in_es;
    Code at_init = code_new(emitter->arena, 1);
    attach(emitter, code, colors, count, depth);
    attach(emitter, &at_init, colors, count, depth);
    emit_note_framebuffer(emitter, &at_init, count > 0 ? colors[0] : depth);
    if (count > emitter->most_targets)
        emitter->most_targets = count;
}

static void attach_alone(Emitter *emitter, Code *code, Texture *texture)
{
    const bool is_depth = texture->format == FORMAT_DEPTH;
    emit_attach(emitter, code, &texture, !is_depth, is_depth ? texture : NULL);
}

void emit_mipmaps(const Emitter *emitter, Code *code, const Texture *texture)
{
    code_line(code, "glGenerateMipmap%s(%s);", emitter->desktop ? "EXT" : "",
              emit_target(emitter, texture));
}

static void emit_depth_clear(Emitter *emitter, Code *code, const Clear *clear)
{
    if (clears_depth(clear)) {
        code_line(code, "glClearDepth%s(%s);", emitter->desktop ? "" : "f",
                  c_floats(emitter->arena, clear->value, 1));
        code_line(code, "glClear(GL_DEPTH_BUFFER_BIT);");
    }
    if (clears_stencil(clear)) {
        code_line(code, "glClearStencil(%d);", (int)clear->value[1]);
        if (clear->stencil_kept != 0)
            code_line(code, "glStencilMask(0x%XU);", STENCIL_MAX & ~(unsigned)clear->stencil_kept);
        code_line(code, "glClear(GL_STENCIL_BUFFER_BIT);");
        if (clear->stencil_kept != 0)
            code_line(code, "glStencilMask(0x%XU);", STENCIL_MAX);
    }
}

void emit_clear(Emitter *emitter, Code *code, const Clear *clear)
{
    const Rect region = clear->region;
    const bool *mask = clear->mask;
    const bool partial =
        region.width < clear->texture->width || region.height < clear->texture->height;
    const bool masked =
        clear->texture->format != FORMAT_DEPTH && !(mask[0] && mask[1] && mask[2] && mask[3]);
    attach_alone(emitter, code, clear->texture);
    if (partial) {
        code_line(code, "glEnable(GL_SCISSOR_TEST);");
        code_line(code, "glScissor(%d, %d, %d, %d);", region.x, region.y, region.width,
                  region.height);
    }
    if (masked)
        code_line(code, "glColorMask(%d, %d, %d, %d);", mask[0], mask[1], mask[2], mask[3]);
    if (clear->texture->format == FORMAT_DEPTH) {
        emit_depth_clear(emitter, code, clear);
    } else {
        code_line(code, "glClearColor(%s);", c_floats(emitter->arena, clear->value, 4));
        code_line(code, "glClear(GL_COLOR_BUFFER_BIT);");
    }
    if (masked)
        code_line(code, "glColorMask(1, 1, 1, 1);");
    if (partial)
        code_line(code, "glDisable(GL_SCISSOR_TEST);");
}

static void reserve_staging(Emitter *emitter, size_t size)
{
    if (size > emitter->staging_size)
        emitter->staging_size = size;
}

static void emit_sub_image(Emitter *emitter, Code *code, const Transfer *transfer,
                           const char *texels)
{
    const Texture *texture = transfer->texture;
    const Rect region = transfer->region;
    if (texture->format == FORMAT_DEPTH && !emitter->desktop) {
        emitter->helpers[HELPER_DEPTHS] = true;
        reserve_staging(emitter, texels_size(texture, region, TO_TEXTURE));
        code_line(code, "to_depths(%s, %d, %d);", texels, region.width * region.height,
                  texture->is_deep ? 4 : 2);
        texels = "&staging";
    }
    const EsTexelFormat format = texel_format(emitter, texture);
    const char *rest =
        arena_format(emitter->arena, "%s, %s, %s", format.external.name, format.type.name, texels);
    code_line(code, "glBindTexture(%s, %s);", emit_target(emitter, texture),
              emitter->textures[texture->index]);
    if (texture->target == TARGET_1D)
        code_line(code, "glTexSubImage1D(GL_TEXTURE_1D, %d, %d, %d, %s);", transfer->level,
                  region.x, region.width, rest);
    else if (texture->target == TARGET_3D)
        code_line(code, "%s(%s, %d, %d, %d, %d, %d, %d, 1, %s);",
                  emitter->desktop ? "glTexSubImage3D" : "tex_sub_image_3d",
                  emit_target(emitter, texture), transfer->level, region.x, region.y,
                  transfer->layer, region.width, region.height, rest);
    else
        code_line(code, "glTexSubImage2D(%s, %d, %d, %d, %d, %d, %s);",
                  image_target(emitter, texture, transfer->layer), transfer->level, region.x,
                  region.y, region.width, region.height, rest);
}

void emit_zeroing(Emitter *emitter, Code *code, Texture *texture)
{
    const Format format = texture->format;
    const bool is_plane = texture->target == TARGET_2D || texture->target == TARGET_RECTANGLE;
    const EsExtensions needs = emitter->desktop ? ES_EXTENSIONS_ALL : emitter->needs;
    const bool can_clear = format == FORMAT_DEPTH ||
                           (format == FORMAT_RGBA8 && (needs & ES_EXTENSION(RGB8_RGBA8))) ||
                           (format == FORMAT_RGBA32F && (needs & ES_EXTENSION(FLOAT_TARGETS)));
    if (is_plane && texture->levels == 1 && can_clear) {
        emit_clear(emitter, code,
                   &(Clear){texture, texture_rect(texture), .mask = {true, true, true, true}});
        return;
    }
    const size_t size = texels_size(texture, texture_rect(texture), TO_TEXTURE);
    reserve_staging(emitter, size);
    code_line(code, "memset(&staging, 0, %zu);", size);
    Transfer whole = {.texture = texture};
    for (whole.level = 0; whole.level < texture->levels; whole.level++) {
        whole.region = texture_level_rect(texture, whole.level);
        for (whole.layer = 0; whole.layer < texture_level_layers(texture, whole.level);
             whole.layer++)
            emit_sub_image(emitter, code, &whole, "&staging");
    }
}

/* Adds the transfer's Layout to the tables, and returns its name. */
static const char *emit_layout(Emitter *emitter, const Transfer *transfer, Direction direction)
{
    const TexelForm form = texel_form(transfer->texture, direction);
    const Layout *layout = &transfer->layout;
    const Ratio ratio = transfer_ratio(transfer);
    ptrdiff_t lane[4];
    unsigned absent = 0;
    for (size_t slot = 0; slot < 4; slot++) {
        lane[slot] = layout->lane[slot < form.count ? form.lane[slot] : (int)slot];
        absent |= (unsigned)(lane[slot] != LANE_UNUSED && !form.stored[slot]) << slot;
    }
    const char *name = emit_identifier(emitter, "layout", transfer->port->name);
    Code *code = &emitter->tables;
    code_blank(code);
    code_line(code, "static const Layout %s = {", name);
    code_line(code, ".width = %d, .height = %d, .array_type = %s, .slot_type = %s, .slots = %zu,",
              transfer->region.width, transfer->region.height, c_scalar_tag(transfer->port->type),
              c_scalar_tag(form.type), form.count);
    code_line(
        code, ".offset = %td, .x_stride = %td, .y_stride = %td, .lane = {%td, %td, %td, %td},",
        layout->offset, layout->x_stride, layout->y_stride, lane[0], lane[1], lane[2], lane[3]);
    code_line(code, ".slot_unit = %s, .array_unit = %s, .absent = %u, .fill = {%d, %d, %d, %d},",
              c_double(emitter->arena, ratio.slot), c_double(emitter->arena, ratio.array), absent,
              (int)form.fill[0], (int)form.fill[1], (int)form.fill[2], (int)form.fill[3]);
    if (transfer_multiplies(transfer))
        code_line(code, ".stops_at_minus_one = 1,");
    code_line(code, "};");
    reserve_staging(emitter, texels_size(transfer->texture, transfer->region, direction));
    return name;
}

/* Returns the texels' place inside the port's array, or NULL if they must be rearranged. */
static const char *direct_texels(Emitter *emitter, const Transfer *transfer, Direction direction)
{
    const char *storage = emitter->ports[transfer->port->index].storage;
    ptrdiff_t first;
    if (!transfer_is_direct(transfer, direction, &first))
        return NULL;
    first += transfer->layout.offset;
    return first == 0 ? storage : arena_format(emitter->arena, "%s + %td", storage, first);
}

void emit_upload(Emitter *emitter, Code *code, const Transfer *transfer)
{
    const char *texels = direct_texels(emitter, transfer, TO_TEXTURE);
    if (!texels)
        code_line(code, "to_texels(&%s, %s, &staging);", emit_layout(emitter, transfer, TO_TEXTURE),
                  emitter->ports[transfer->port->index].storage);
    emit_sub_image(emitter, code, transfer, texels ? texels : "&staging");
    if (transfer->texture->generates_mipmaps && emitter->is_constant[transfer->texture->index])
        emit_mipmaps(emitter, code, transfer->texture);
}

void emit_read(Emitter *emitter, Code *code, const Transfer *transfer)
{
    const Texture *texture = transfer->texture;
    const Rect region = transfer->region;
    const char *direct = direct_texels(emitter, transfer, FROM_TEXTURE);
    const char *texels = direct ? direct : "&staging";
    const char *what = arena_format(
        emitter->arena, "%d, %d, %d, %d, %s, %s", region.x, region.y, region.width, region.height,
        texture->format == FORMAT_DEPTH ? "GL_DEPTH_COMPONENT" : "GL_RGBA",
        gl_texel_type(texture).name);
    attach_alone(emitter, code, transfer->texture);
    if (level_has(emitter->level, FEATURE(BOUNDED_CALLS)))
        code_line(code, "glReadnPixels(%s, %zu, %s);", what,
                  texels_size(texture, region, FROM_TEXTURE), texels);
    else
        code_line(code, "glReadPixels(%s, %s);", what, texels);
    if (!direct)
        code_line(code, "from_texels(&%s, &staging, %s);",
                  emit_layout(emitter, transfer, FROM_TEXTURE),
                  emitter->ports[transfer->port->index].storage);
}

void emit_copy(Emitter *emitter, Code *code, const Copy *copy)
{
    const char *target = gl_targets[copy->destination->target].name;
    const Rect region = copy->region;
    attach_alone(emitter, code, copy->source);
    code_line(code, "glBindTexture(%s, %s);", target, emitter->textures[copy->destination->index]);
    if (copy->destination->target == TARGET_1D)
        code_line(code, "glCopyTexSubImage1D(%s, 0, %d, %d, %d, %d);", target, copy->x, region.x,
                  region.y, region.width);
    else
        code_line(code, "glCopyTexSubImage2D(%s, 0, %d, %d, %d, %d, %d, %d);", target, copy->x,
                  copy->y, region.x, region.y, region.width, region.height);
}
