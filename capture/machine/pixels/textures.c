/* Texture objects, their parameters and the units that they are bound to. */
#include "capture/machine/calls.h"

enum { INITIAL_MAX_LEVEL = 1000, CUBE_FACES = 6 };

TextureObject texture_object(GLuint name, TextureTarget target)
{
    const bool is_rectangle = target == TARGET_RECTANGLE;
    const Wrap wrap = is_rectangle ? WRAP_CLAMP_TO_EDGE : WRAP_REPEAT;
    return (TextureObject){
        .name = name,
        .target = target,
        .parameters = {.sampling = {.min_filter =
                                        is_rectangle ? FILTER_LINEAR : FILTER_NEAREST_MIPMAP_LINEAR,
                                    .mag_filter = FILTER_LINEAR,
                                    .wrap = {wrap, wrap, wrap}},
                       .compare = TEST_LEQUAL,
                       .max_level = INITIAL_MAX_LEVEL},
    };
}

static Unit *active_unit(Machine *machine)
{
    ServerState *state = &machine->context->state;
    return &state->texture.units[state->texture.active];
}

TextureObject *texture_for_target(Machine *machine, GLenum target, int *layer)
{
    const bool is_face = target - GL_TEXTURE_CUBE_MAP_POSITIVE_X < CUBE_FACES;
    const int index = is_face ? TARGET_CUBE : gl_enum_index(target, gl_targets, TARGET_COUNT);
    if (layer)
        *layer = is_face ? (int)(target - GL_TEXTURE_CUBE_MAP_POSITIVE_X) : 0;
    return index < 0 ? NULL : active_unit(machine)->bound[index];
}

static void set_active_unit(Machine *machine, const Call *call)
{
    const unsigned unit = enum_at(call, 0) - GL_TEXTURE0;
    if (unit < MAX_UNITS)
        machine->context->state.texture.active = unit;
    else
        machine_bar(machine, call,
                    problem_new(machine, call, "a pipeline has %d texture units", MAX_UNITS));
}

static void bind_texture(Machine *machine, const Call *call)
{
    const int target = gl_enum_index(enum_at(call, 0), gl_targets, TARGET_COUNT);
    const GLuint name = enum_at(call, 1);
    if (target < 0)
        return;
    TextureObject *object = name ? object_find(machine, OBJECT_TEXTURE, name)
                                 : &machine->context->default_textures[target];
    if (!object) {
        object = arena_new(machine->arena, TextureObject);
        *object = texture_object(name, (TextureTarget)target);
        object_store(machine, OBJECT_TEXTURE, name, object);
    }
    if (object->target == (TextureTarget)target)
        active_unit(machine)->bound[target] = object;
}

static void delete_textures(Machine *machine, const Call *call)
{
    Context *context = machine->context;
    const TraceValue *names = argument(call, 1);
    for (size_t i = 0; names->kind == TRACE_LIST && i < names->count; i++) {
        const int64_t name = trace_integer(&names->items[i]);
        const TextureObject *object = object_find(machine, OBJECT_TEXTURE, name);
        if (!object)
            continue;
        for (size_t unit = 0; unit < MAX_UNITS; unit++) {
            TextureObject **bound = &context->state.texture.units[unit].bound[object->target];
            if (*bound == object)
                *bound = &context->default_textures[object->target];
        }
        framebuffers_detach(machine, object);
        object_store(machine, OBJECT_TEXTURE, name, NULL);
    }
}

static bool set_filter(Filter *filter, GLenum value)
{
    const int index = gl_enum_index(value, gl_filters, FILTER_COUNT);
    if (index >= 0)
        *filter = (Filter)index;
    return index >= 0;
}

static bool set_wrap(Wrap *wrap, GLenum value)
{
    const int index = gl_enum_index(value, gl_wraps, WRAP_COUNT);
    if (index >= 0)
        *wrap = (Wrap)index;
    return index >= 0;
}

static void set_border(Sampling *sampling, const Call *call)
{
    floats_at(call, 2, sampling->border, 4);
    for (size_t i = 0; i < 4; i++)
        sampling->border[i] = normalize_number(sampling->border[i], call->entry->type);
}

/* Whether a parameter that no pipeline has is given the value of a new texture. */
static bool is_initial(const Call *call)
{
    static const struct {
        GLenum name;
        float value;
    } initials[] = {
        {GL_TEXTURE_BASE_LEVEL, 0},
        {GL_TEXTURE_MIN_LOD, -1000},
        {GL_TEXTURE_MAX_LOD, 1000},
        {GL_TEXTURE_MAX_ANISOTROPY, 1},
        {GL_DEPTH_TEXTURE_MODE, GL_LUMINANCE},
        {GL_TEXTURE_SWIZZLE_R, GL_RED},
        {GL_TEXTURE_SWIZZLE_G, GL_GREEN},
        {GL_TEXTURE_SWIZZLE_B, GL_BLUE},
        {GL_TEXTURE_SWIZZLE_A, GL_ALPHA},
        {GL_TEXTURE_COMPARE_FAIL_VALUE_ARB, 0},
        {GL_TEXTURE_SRGB_DECODE_EXT, GL_DECODE_EXT},
    };
    bool found = false;
    for (size_t i = 0; i < COUNT_OF(initials); i++)
        found |= initials[i].name == enum_at(call, 1) && initials[i].value == float_at(call, 2);
    return found;
}

/* False if a pipeline cannot hold it. */
static bool take_parameter(TextureObject *object, const Call *call)
{
    Sampling *sampling = &object->parameters.sampling;
    const GLenum value = enum_at(call, 2);
    switch (enum_at(call, 1)) {
    case GL_TEXTURE_MIN_FILTER:
        return set_filter(&sampling->min_filter, value);
    case GL_TEXTURE_MAG_FILTER:
        return set_filter(&sampling->mag_filter, value);
    case GL_TEXTURE_WRAP_S:
        return set_wrap(&sampling->wrap[0], value);
    case GL_TEXTURE_WRAP_T:
        return set_wrap(&sampling->wrap[1], value);
    case GL_TEXTURE_WRAP_R:
        return set_wrap(&sampling->wrap[2], value);
    case GL_TEXTURE_BORDER_COLOR:
        set_border(sampling, call);
        return true;
    case GL_TEXTURE_COMPARE_MODE:
        object->parameters.compares = value != GL_NONE;
        return true;
    case GL_TEXTURE_COMPARE_FUNC:
        object->parameters.compare = test_at(call, 2);
        return true;
    case GL_TEXTURE_MAX_LEVEL:
        object->parameters.max_level = value < INITIAL_MAX_LEVEL ? (int)value : INITIAL_MAX_LEVEL;
        return true;
    case GL_GENERATE_MIPMAP:
        object->parameters.generates_mipmaps = value != GL_FALSE;
        return true;
    case GL_TEXTURE_LOD_BIAS:
        object->parameters.lod_bias = float_at(call, 2);
        return true;
    case GL_TEXTURE_PRIORITY:
        return true;
    default:
        return is_initial(call);
    }
}

/* An odd value stops being a problem when the parameter is set again. */
static void set_parameter(Machine *machine, const Call *call)
{
    TextureObject *object = texture_for_target(machine, enum_at(call, 0), NULL);
    if (!object)
        return;
    const Problem **slot = &object->problem;
    for (size_t i = 0; i < MAX_ODD_PARAMETERS; i++) {
        OddParameter *odd = &object->parameters.odd[i];
        if (odd->name == enum_at(call, 1))
            odd->problem = NULL;
        if (!odd->problem && slot == &object->problem) {
            odd->name = enum_at(call, 1);
            slot = &odd->problem;
        }
    }
    if (!take_parameter(object, call))
        *slot = problem_new(machine, call, "a pipeline cannot set %s to %s",
                            name_at(machine, call, 1), name_at(machine, call, 2));
}

static void make_mipmaps(Machine *machine, const Call *call, TextureObject *object)
{
    Image *image = object->image;
    object->levels = ~0U;
    if (!image)
        return;
    if (image->texture.levels > 1 && !image->texture.generates_mipmaps)
        image->mipmap_problem = problem_new(machine, call,
                                            "the texture was sampled with uploaded mipmaps, and a "
                                            "pipeline's are all uploaded or all generated");
    image->texture.generates_mipmaps = true;
    image->mipmaps_made = machine->recording->operations.count;
}

void texture_changed(Machine *machine, const Call *call, TextureObject *object)
{
    if (object->parameters.generates_mipmaps)
        make_mipmaps(machine, call, object);
}

static void generate_mipmaps(Machine *machine, const Call *call)
{
    TextureObject *object = texture_for_target(machine, enum_at(call, 0), NULL);
    if (object)
        make_mipmaps(machine, call, object);
}

bool texture_define_level(Machine *machine, const Call *call, TextureObject *object, int level,
                          ImageSize size)
{
    if (size.border != 0) {
        size.width -= 2 * size.border;
        size.height -= object->target == TARGET_1D ? 0 : 2 * size.border;
        size.depth -= object->target == TARGET_3D ? 2 * size.border : 0;
        machine_note(machine, "A texture has lost its border texels, as it does on Mesa. A driver "
                              "that keeps them differs where a linear filter reaches them.");
    }
    if (level == 0)
        image_define(machine, call, object, "tex", size);
    else if (!object->image)
        object->early_level_problem =
            problem_new(machine, call, "glstep follows mipmaps only if level 0 is given first");
    if (!object->image || level < 0 || level >= MAX_LEVELS)
        return false;
    /* A level of another size leaves the texture incomplete. */
    const Rect fitting = texture_level_rect(&object->image->texture, level);
    if (size.width != fitting.width || size.height != fitting.height) {
        object->levels &= ~(1U << (unsigned)level);
        return false;
    }
    object->levels |= 1U << (unsigned)level;
    return true;
}

static void define_storage(Machine *machine, const Call *call)
{
    TextureObject *object = texture_for_target(machine, enum_at(call, 0), NULL);
    const unsigned rank = call->entry->size;
    const ImageSize size = {enum_at(call, 2),
                            2,
                            int_at(call, 3),
                            rank > 1 ? int_at(call, 4) : 1,
                            rank > 2 ? int_at(call, 5) : 1,
                            0};
    if (object && texture_define_level(machine, call, object, 0, size)) {
        object->levels = ~0U;
        object->parameters.max_level = int_at(call, 1) > 1 ? int_at(call, 1) - 1 : 0;
    }
}

static void upload_compressed(Machine *machine, const Call *call)
{
    TextureObject *object = texture_for_target(machine, enum_at(call, 0), NULL);
    if (object)
        object->problem = problem_new(machine, call, "a pipeline has no compressed textures");
}

const CallRule texture_rules[] = {
    {"glActiveTexture", set_active_unit, 0, 0},
    {"glBindTexture", bind_texture, 0, 0},
    {"glDeleteTextures", delete_textures, CALL_NOT_LISTED | CALL_HARMLESS, 0},
    {"glTexParameter[if]*", set_parameter, 0, 0},
    {"glGenerateMipmap", generate_mipmaps, CALL_NOT_LISTED, 0},
    {"glTexStorage[123]D", define_storage, CALL_NOT_LISTED, 0},
    {"glCompressedTex*Image[123]D", upload_compressed, 0, 0},
    {0},
};
