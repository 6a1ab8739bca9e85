#include "kernel.h"

#include "../watch.h"

#include <string.h>

/* The call at hand. */
typedef struct BrookCall {
    Glrt *rt;
    const BrookKernel *kernel;
    const BrookArgument *arguments;
    BrookWindow windows[BROOK_MAX_PARAMETERS];
    size_t output; /* the first */
    BrookGrouping grouping;
    BrookPieces pieces; /* of the pass's target */
    size_t piece;

    GlrtUniform uniforms[BROOK_MAX_UNIFORMS];
    GLfloat values[BROOK_MAX_UNIFORMS][4];
    GlrtBinding bindings[GLRT_MAX_UNITS];
    GlrtTexture *spares[BROOK_POOL_PLANES]; /* drawn to in place of planes that are read too */
    BrookStorage partial[2];                /* a reduction's results so far */
} BrookCall;

static BrookCall brook_this_call;

static const GLfloat brook_corners[8] = {0.0f, 0.0f, 1.0f, 0.0f, 0.0f, 1.0f, 1.0f, 1.0f};

static BrookSize brook_window_size(const BrookWindow *window)
{
    const BrookSize size = {window->domain.width, window->domain.height};
    return size;
}

static bool brook_sizes_equal(BrookSize a, BrookSize b)
{
    return (a.width == b.width) && (a.height == b.height);
}

static GlrtTexture **brook_plane(const BrookCall *call, const BrookPlane *of)
{
    return &call->windows[of->parameter].storage->surfaces[of->part].planes[of->plane];
}

GLfloat brook_lane_value(const BrookPart *part, const uint8_t *element, size_t lane)
{
    const uint8_t *bytes = &element[part->offset];
    GLfloat value = 0.0f;
    int32_t whole = 0;
    uint32_t natural = 0U;
    if (part->scalar == BROOK_FLOAT) {
        (void)memcpy((void *)&value, (const void *)&bytes[4U * lane], 4U);
    } else if (part->scalar == BROOK_INT) {
        (void)memcpy((void *)&whole, (const void *)&bytes[4U * lane], 4U);
        value = (GLfloat)whole;
    } else if (part->scalar == BROOK_UINT) {
        (void)memcpy((void *)&natural, (const void *)&bytes[4U * lane], 4U);
        value = (GLfloat)natural;
    } else if (part->scalar == BROOK_FIXED) {
        value = (GLfloat)bytes[lane] / 255.0f;
    } else {
        const bool is_negative = (part->scalar == BROOK_CHAR) && (bytes[lane] > 127U);
        value = (GLfloat)bytes[lane] - (is_negative ? 256.0f : 0.0f);
    }
    return value;
}

static void brook_set_pair(GLfloat *values, long x, long y)
{
    values[0] = (GLfloat)x;
    values[1] = (GLfloat)y;
}

static GlrtUniformType brook_feed(const BrookCall *call, const BrookUniform *uniform,
                                  GLfloat *values)
{
    static const GlrtUniformType vectors[4] = {GLRT_FLOAT, GLRT_VEC2, GLRT_VEC3, GLRT_VEC4};
    const size_t parameter = uniform->of.parameter;
    const BrookWindow *window = &call->windows[parameter];
    const BrookPart *part = &call->kernel->parameters[parameter].element->parts[uniform->of.part];
    const GlrtRect *viewport = &call->pieces.texels[call->piece];
    uint32_t lanes = 4U;
    switch (uniform->feed) {
    case BROOK_VALUE:
        lanes = part->lanes;
        for (size_t lane = 0U; lane < lanes; lane++) {
            values[lane] = brook_lane_value(part, call->arguments[parameter].value, lane);
        }
        break;
    case BROOK_PLACE:
        brook_set_pair(values, window->domain.x, window->domain.y);
        brook_set_pair(&values[2], window->storage->surfaces[0].width,
                       window->storage->surfaces[0].height);
        break;
    case BROOK_EXTENT:
        lanes = 2U;
        brook_set_pair(values, window->domain.width, window->domain.height);
        break;
    case BROOK_RESIZE:
        brook_resize_values(brook_window_size(window),
                            brook_window_size(&call->windows[call->output]), values);
        break;
    case BROOK_GROUPING:
        brook_grouping_values(&call->grouping, values);
        break;
    case BROOK_PLACEMENT:
        brook_set_pair(values, call->pieces.first[call->piece], 0);
        brook_set_pair(&values[2], call->pieces.is_folded ? viewport->width : 0,
                       call->pieces.is_folded ? 0 : 1);
        break;
    default:
        lanes = 2U;
        brook_set_pair(values, viewport->width, viewport->height);
        break;
    }
    return vectors[(lanes - 1U) % 4U];
}

#if GLRT_DESKTOP
static GLuint brook_corner_location;

static void brook_give_corners(void)
{
    glVertexAttribPointer(brook_corner_location, 2, GL_FLOAT, GL_FALSE, 0, brook_corners);
    glEnableVertexAttribArray(brook_corner_location);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    glDisableVertexAttribArray(brook_corner_location);
}

#endif
static bool brook_is_on_llvmpipe(void)
{
    const char *renderer = (const char *)glGetString(GL_RENDERER);
    return (renderer != NULL) && (strstr(renderer, "llvmpipe") != NULL);
}

static void brook_check_loops(Glrt *rt, const GlrtPass *pass, const BrookWatch *watch)
{
    static const GlrtRect one_texel = {0, 0, 1, 1};
    static uint8_t row[4 * BROOK_MAX_EDGE];
    const GlrtTexture least = glrt_plane(pass->label, 1, 1);
    GlrtTexture *witness = brook_take_like(watch->is_steady ? &least : pass->targets->colors[0]);
    if (witness != NULL) {
        GlrtTargets targets = {.depth = NULL};
        GlrtPass check = *pass;
        targets.colors[0] = witness;
        check.targets = &targets;
        check.viewport = watch->is_steady ? one_texel : pass->viewport;
#if GLRT_DESKTOP
        brook_corner_location = (GLuint)watch->checker->attributes[0].location;
#endif
        glrt_check_loops(rt, &check, watch->checker, witness, row);
        glrt_pool_return(witness);
    }
}

static void brook_draw_piece(BrookCall *call, const BrookPass *source, GlrtTexture *target)
{
    const GlrtTargets targets = {.colors = {target}};
    GlrtPass pass = {.label = call->kernel->name,
                     .program = source->program,
                     .targets = &targets,
                     .viewport = call->pieces.texels[call->piece],
                     .bindings = call->bindings,
                     .uniforms = call->uniforms};
#if GLRT_DESKTOP
    pass.draw = brook_give_corners;
#else
    static const GlrtRange strip = {GL_TRIANGLE_STRIP, 0, 4};
    static const GlrtMesh mesh = {
        .vertices = brook_corners, .vertex_count = 4U, .ranges = &strip, .range_count = 1U};
    static const GlrtArray corner = {.size = 2};
    pass.mesh = &mesh;
    pass.arrays = &corner;
    pass.array_count = 1U;
#endif
    for (size_t slot = 0U; slot < source->program->uniform_count; slot++) {
        const BrookUniform *uniform = &source->uniforms[slot];
        if (uniform->feed == BROOK_SAMPLER) {
            const GlrtBinding binding = {(uint32_t)pass.binding_count,
                                         *brook_plane(call, &uniform->of), slot};
            call->bindings[pass.binding_count] = binding;
            pass.binding_count++;
        } else {
            const GlrtUniformType type = brook_feed(call, uniform, call->values[slot]);
            const GlrtUniform sent = {slot, type, 1, call->values[slot], NULL};
            call->uniforms[pass.uniform_count] = sent;
            pass.uniform_count++;
        }
    }
    if ((source->watch.checker != NULL) && (source->watch.has_limit || brook_is_on_llvmpipe())) {
        brook_check_loops(call->rt, &pass, &source->watch);
    }
#if GLRT_DESKTOP
    brook_corner_location = (GLuint)source->program->attributes[0].location;
#endif
    glrt_draw(call->rt, &pass, 1U);
}

static bool brook_is_read_too(const BrookCall *call, size_t output)
{
    bool is_read = false;
    for (size_t i = 0U; i < call->kernel->parameter_count; i++) {
        const BrookRole role = call->kernel->parameters[i].role;
        is_read = is_read || (((role == BROOK_INPUT) || (role == BROOK_GATHER)) &&
                              (call->windows[i].storage == call->windows[output].storage));
    }
    return is_read;
}

/* The spare takes the plane's place. After a domain, its new texels go back to the plane. */
static void brook_keep_spare(BrookCall *call, const BrookPlane *target, GlrtTexture *spare)
{
    const BrookWindow *window = &call->windows[target->parameter];
    const BrookStream whole = {.storage = window->storage};
    const BrookPieces pieces = brook_pieces(window);
    GlrtTexture **plane = brook_plane(call, target);
    if (glrt_is_ok(call->rt) && brook_sizes_equal(brook_window_size(window), brook_size(whole))) {
        glrt_pool_return(*plane);
        *plane = spare;
    } else {
        for (size_t i = 0U; i < pieces.count; i++) {
            const GlrtCopy copy = {spare, pieces.texels[i], *plane, pieces.texels[i].x,
                                   pieces.texels[i].y};
            glrt_copy(call->rt, &copy, 1U);
        }
        glrt_pool_return(spare);
    }
}

static void brook_run_passes(BrookCall *call)
{
    const BrookKernel *kernel = call->kernel;
    size_t spares = 0U;
    for (size_t i = 0U; (i < kernel->pass_count) && glrt_is_ok(call->rt); i++) {
        const BrookPass *pass = &kernel->passes[i];
        GlrtTexture *target = *brook_plane(call, &pass->target);
        if (brook_is_read_too(call, pass->target.parameter)) {
            target = brook_take_like(target);
            call->spares[spares] = target;
            spares += (target != NULL) ? 1U : 0U;
        }
        call->pieces = brook_pieces(&call->windows[pass->target.parameter]);
        for (size_t piece = 0U; (piece < call->pieces.count) && (target != NULL); piece++) {
            call->piece = piece;
            brook_draw_piece(call, pass, target);
        }
    }
    size_t kept = 0U;
    for (size_t i = 0U; i < kernel->pass_count; i++) {
        if ((kept < spares) && brook_is_read_too(call, kernel->passes[i].target.parameter)) {
            brook_keep_spare(call, &kernel->passes[i].target, call->spares[kept]);
            kept++;
        }
    }
}

static void brook_map(BrookCall *call)
{
    const BrookSize size = brook_window_size(&call->windows[call->output]);
    for (size_t i = 0U; i < call->kernel->parameter_count; i++) {
        const BrookParameter *parameter = &call->kernel->parameters[i];
        const BrookSize own = brook_window_size(&call->windows[i]);
        if ((parameter->role == BROOK_OUTPUT) && !brook_sizes_equal(own, size)) {
            glrt_fail(call->rt, GLRT_OUT_OF_RANGE, parameter->label,
                      "the outputs of one call must have one size");
        }
        if ((parameter->role == BROOK_INPUT) && !brook_can_resize(own, size)) {
            glrt_fail(call->rt, GLRT_OUT_OF_RANGE, parameter->label,
                      "its size is no multiple of the output's, and does not divide it");
        }
    }
    brook_run_passes(call);
}

static BrookWindow brook_partial_result(const BrookCall *call, BrookStorage *storage,
                                        BrookSize size)
{
    const BrookStream stream = {.storage = storage};
    if (storage->has_planes) {
        brook_release(&stream);
    }
    storage->name = call->kernel->name;
    storage->element = call->kernel->parameters[call->output].element;
    storage->dimensions = 2U;
    storage->sizes[0] = size.height;
    storage->sizes[1] = size.width;
    return brook_prepare(stream);
}

static void brook_reduce(BrookCall *call)
{
    static const BrookSize one = {1, 1};
    BrookWindow *output = &call->windows[call->output];
    const BrookWindow result = *output;
    const BrookSize wanted = (result.storage != NULL) ? brook_window_size(&result) : one;
    size_t input = 0U;
    size_t turn = 0U;
    bool is_done = false;
    while (call->kernel->parameters[input].role != BROOK_INPUT) {
        input++;
    }
    if (!brook_can_reduce(brook_window_size(&call->windows[input]), wanted)) {
        glrt_fail(call->rt, GLRT_OUT_OF_RANGE, call->kernel->parameters[call->output].label,
                  "its size does not divide the input's");
    }
    while (!is_done && glrt_is_ok(call->rt)) {
        call->grouping = brook_next_grouping(brook_window_size(&call->windows[input]), wanted);
        is_done = brook_sizes_equal(call->grouping.size, wanted);
        *output = (is_done && (result.storage != NULL))
                      ? result
                      : brook_partial_result(call, &call->partial[turn % 2U], call->grouping.size);
        brook_run_passes(call);
        call->windows[input] = *output;
        turn++;
    }
    if ((result.storage == NULL) && glrt_is_ok(call->rt)) {
        const BrookStream into = *call->arguments[call->output].stream;
        void *variable = into.variable;
        brook_read_window(output, variable);
    }
    for (size_t i = 0U; i < 2U; i++) {
        const BrookStream stream = {.storage = &call->partial[i]};
        if (call->partial[i].has_planes) {
            brook_release(&stream);
        }
    }
}

static bool brook_elements_alike(const BrookElement *a, const BrookElement *b)
{
    bool are_alike = a->part_count == b->part_count;
    for (size_t i = 0U; are_alike && (i < a->part_count); i++) {
        are_alike =
            (a->parts[i].scalar == b->parts[i].scalar) && (a->parts[i].lanes == b->parts[i].lanes);
    }
    return are_alike;
}

static BrookWindow brook_take_argument(BrookCall *call, size_t index)
{
    const BrookParameter *parameter = &call->kernel->parameters[index];
    const BrookStream *given = call->arguments[index].stream;
    BrookWindow window = {.storage = NULL};
    if (given == NULL) {
        brook_check_wholes(parameter->label, parameter->element, call->arguments[index].value, 1U);
    } else if (given->variable == NULL) {
        const BrookStream stream = brook_checked(*given, parameter->label);
        if (!brook_elements_alike(stream.storage->element, parameter->element)) {
            glrt_fail(call->rt, GLRT_OUT_OF_RANGE, parameter->label,
                      "the stream's elements are of another type");
        } else if ((parameter->role >= BROOK_OUTPUT) && (stream.storage->ends != NULL)) {
            glrt_fail(call->rt, GLRT_OUT_OF_RANGE, parameter->label,
                      "an iterator cannot be written");
        } else {
            window = brook_prepare(stream);
        }
    } else {
        /* It is the variable that a reduction ends in. */
    }
    return window;
}

void brook_call(const BrookKernel *kernel, const BrookArgument *arguments)
{
    BrookCall *call = &brook_this_call;
    call->rt = brook_begin();
    if (call->rt != NULL) {
        call->kernel = kernel;
        call->arguments = arguments;
        call->output = kernel->passes[0].target.parameter;
        for (size_t i = 0U; i < kernel->parameter_count; i++) {
            call->windows[i] = brook_take_argument(call, i);
        }
        if (!glrt_is_ok(call->rt)) {
            /* brook_end() tells of it. */
        } else if (kernel->parameters[call->output].role == BROOK_ACCUMULATOR) {
            brook_reduce(call);
        } else {
            brook_map(call);
        }
        brook_end(kernel->name);
    }
}
