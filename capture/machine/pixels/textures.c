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
        .sampling = {.min_filter = is_rectangle ? FILTER_LINEAR : FILTER_NEAREST_MIPMAP_LINEAR,
                     .mag_filter = FILTER_LINEAR,
                     .wrap = {wrap, wrap, wrap}},
        .compare = TEST_LEQUAL,
        .max_level = INITIAL_MAX_LEVEL,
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

/* False if a pipeline cannot hold it. */
static bool take_parameter(TextureObject *object, const Call *call)
{
    Sampling *sampling = &object->sampling;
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
        object->compares = value != GL_NONE;
        return true;
    case GL_TEXTURE_COMPARE_FUNC:
        object->compare = test_at(call, 2);
        return true;
    case GL_TEXTURE_MAX_LEVEL:
        object->max_level = value < INITIAL_MAX_LEVEL ? (int)value : INITIAL_MAX_LEVEL;
        return true;
    case GL_GENERATE_MIPMAP:
        object->generates_mipmaps = value != GL_FALSE;
        return true;
    case GL_TEXTURE_BASE_LEVEL:
    case GL_TEXTURE_LOD_BIAS:
        return trace_number(argument(call, 2)) == 0;
    case GL_TEXTURE_MAX_ANISOTROPY:
        return value == 1;
    case GL_DEPTH_TEXTURE_MODE:
        return value == GL_LUMINANCE;
    case GL_TEXTURE_PRIORITY:
        return true;
    default:
        return false;
    }
}

static void set_parameter(Machine *machine, const Call *call)
{
    TextureObject *object = texture_for_target(machine, enum_at(call, 0), NULL);
    if (object && !take_parameter(object, call))
        object->problem = problem_new(machine, call, "a pipeline cannot set %s to %s",
                                      name_at(machine, call, 1), name_at(machine, call, 2));
}

static void spoil_mipmaps(Machine *machine, const Call *call, TextureObject *object)
{
    object->levels = ~0U;
    if (object->image && !object->image->mipmap_problem)
        object->image->mipmap_problem =
            problem_new(machine, call, "a pipeline's mipmaps are uploaded, not made on the GPU");
}

void texture_changed(Machine *machine, const Call *call, TextureObject *object)
{
    if (object->generates_mipmaps)
        spoil_mipmaps(machine, call, object);
}

static void generate_mipmaps(Machine *machine, const Call *call)
{
    TextureObject *object = texture_for_target(machine, enum_at(call, 0), NULL);
    if (object)
        spoil_mipmaps(machine, call, object);
}

bool texture_define_level(Machine *machine, const Call *call, TextureObject *object, int level,
                          ImageSize size)
{
    if (level == 0)
        image_define(machine, call, object, "tex", size);
    if (!object->image || level < 0 || level >= MAX_LEVELS)
        return false;
    object->levels |= 1U << (unsigned)level;
    if (size.border != 0)
        object->image->problem =
            problem_new(machine, call, "a pipeline's textures have no border texels");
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
        object->max_level = int_at(call, 1) > 1 ? int_at(call, 1) - 1 : 0;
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
