/* Moves the addressing and filtering of textures into the shaders that read them.
 *
 * The levels of a mipmapped texture are stacked into one image. GLSL ES 1.00 has no derivatives, so
 * the shader learns the level from a small mipmapped "ruler" whose levels hold their own numbers.
 * The layers of a cube map or a 3D texture lie side by side in that image, each with its stack.
 */
#include "migrate/shared/sampling.h"

#include "migrate/shared/bindings.h"
#include "migrate/shared/library.h"
#include "migrate/shared/rewrite.h"
#include "migrate/shared/rounding.h"
#include "migrate/shared/samplers.h"
#include "shader/glsl/glsl.h"
#include "shader/tree/builtin.h"

#include <math.h>
#include <string.h>

/* The ruler's red channel holds 16 times the level. */
enum { RULER_STEP = 16, MAX_RULER_LEVELS = 16 };

typedef struct Moving {
    Variants *variants;
    const SamplingMethod *methods;
    size_t texture_count;                     /* of `methods` */
    Map libraries;                            /* sampling.glsl, by its settings */
    Texture *rulers[MAX_RULER_LEVELS + 1][2]; /* by levels, and whether those are blended */
    Commands uploads;                         /* of the rulers */
    bool filters;
    bool filters_floats;
    bool chooses_layers;
    size_t two_filter_rectangles; /* look-ups of them, by draw */
} Moving;

/* How one texture's look-ups are rewritten. SamplerPlan.data points to it. */
typedef struct Treatment {
    SamplingMethod method;
    const Texture *texture;
} Treatment;

static bool is_linear(Filter filter)
{
    return filter == FILTER_LINEAR || filter == FILTER_LINEAR_MIPMAP_NEAREST ||
           filter == FILTER_LINEAR_MIPMAP_LINEAR;
}

bool sampling_has_mipmaps(const Texture *texture)
{
    return texture->levels > 1 && texture->sampling.min_filter > FILTER_LINEAR;
}

bool sampling_has_layers(const Texture *texture)
{
    return texture->target == TARGET_CUBE || texture->target == TARGET_3D;
}

static bool blends_levels(const Texture *texture)
{
    return sampling_has_mipmaps(texture) &&
           texture->sampling.min_filter >= FILTER_NEAREST_MIPMAP_LINEAR;
}

static bool blends_texels(const Texture *texture)
{
    return is_linear(texture->sampling.min_filter) || is_linear(texture->sampling.mag_filter);
}

bool sampling_interpolates(const Texture *texture)
{
    return blends_texels(texture) || blends_levels(texture);
}

int sampling_axes(const Texture *texture)
{
    return texture->target == TARGET_1D ? 1 : texture->target == TARGET_3D ? 3 : 2;
}

bool sampling_meets_border(const Texture *texture)
{
    for (int axis = 0; axis < sampling_axes(texture); axis++) {
        const Wrap wrap = texture->sampling.wrap[axis];
        if (wrap == WRAP_CLAMP_TO_BORDER || (wrap == WRAP_CLAMP && blends_texels(texture)))
            return true;
    }
    return false;
}

static bool needs_ruler(const Texture *texture)
{
    return sampling_has_mipmaps(texture) ||
           is_linear(texture->sampling.min_filter) != is_linear(texture->sampling.mag_filter);
}

/* Without mipmaps the ruler blends two levels, so the shader can tell minifying from magnifying. */
static bool ruler_is_blended(const Texture *texture)
{
    return blends_levels(texture) || !sampling_has_mipmaps(texture);
}

static int ruler_levels(const Texture *texture)
{
    return sampling_has_mipmaps(texture) ? texture->levels : 2;
}

/* The row at which a level starts in the stack. */
static int stack_row(const Texture *texture, int level)
{
    int row = 0;
    for (int i = 0; i < level; i++)
        row += texture_level_rect(texture, i).height;
    return row;
}

/* How many layers lie in one row of the image, which makes that about square. */
static int layer_columns(const Texture *texture)
{
    const double tallness = (double)stack_row(texture, texture->levels) / texture->width;
    const int columns = (int)fmin(ceil(sqrt(texture->depth * tallness)), texture->depth);
    const int rows = (texture->depth + columns - 1) / columns;
    return (texture->depth + rows - 1) / rows;
}

/* A layer's stack in the image. */
static Rect layer_cell(const Texture *texture, int layer)
{
    const int columns = layer_columns(texture), height = stack_row(texture, texture->levels);
    return (Rect){layer % columns * texture->width, layer / columns * height, texture->width,
                  height};
}

/* The image that holds all levels and layers. */
static Rect whole_image(const Texture *texture)
{
    const Rect last = layer_cell(texture, texture->depth - 1);
    return (Rect){0, 0, layer_columns(texture) * texture->width, last.y + last.height};
}

static bool compares(const Texture *texture)
{
    return texture->format == FORMAT_DEPTH && texture->sampling.compare != TEST_OFF;
}

static const char *settings_text(Arena *arena, const Texture *texture)
{
    static const char *const wraps[WRAP_COUNT] = {"EDGE", "CLAMP", "BORDER", "REPEAT", "MIRROR"};
    static const char *const tests[TEST_COUNT] = {
        [TEST_NEVER] = "false",   [TEST_LESS] = "a < b",    [TEST_EQUAL] = "a == b",
        [TEST_LEQUAL] = "a <= b", [TEST_GREATER] = "a > b", [TEST_NOTEQUAL] = "a != b",
        [TEST_GEQUAL] = "a >= b", [TEST_ALWAYS] = "true"};
    const Sampling *sampling = &texture->sampling;
    const char *layers = texture->target == TARGET_3D
                             ? arena_format(arena, "#define LAYERS SLICES\n#define WRAP_R %s\n",
                                            wraps[sampling->wrap[2]])
                         : texture->target == TARGET_CUBE ? "#define LAYERS FACES\n"
                                                          : "";
    return arena_format(
        arena,
        "%s%s#define RECTANGLE %d\n#define WRAP_S %s\n#define WRAP_T %s\n#define HAS_BORDER %d\n"
        "#define MIN_LINEAR %d\n#define MAG_LINEAR %d\n#define MIPMAPS %d\n#define BLEND_LEVELS "
        "%d\n",
        layers,
        compares(texture)
            ? arena_format(arena, "#define PASSES(a, b) (%s)\n", tests[sampling->compare])
            : "",
        texture->target == TARGET_RECTANGLE, wraps[sampling->wrap[0]],
        wraps[texture->target == TARGET_1D ? WRAP_CLAMP_TO_EDGE : sampling->wrap[1]],
        sampling_meets_border(texture), is_linear(sampling->min_filter),
        is_linear(sampling->mag_filter), sampling_has_mipmaps(texture), ruler_is_blended(texture));
}

static const char *library_for(Moving *moving, const Texture *texture)
{
    Arena *arena = moving->variants->pipeline->arena;
    const char *settings = settings_text(arena, texture);
    char *text = map_get(&moving->libraries, settings);
    if (!text) {
        text = arena_format(arena, "%s%s%s", settings, library_text("sampling.glsl"),
                            sampling_has_layers(texture) ? library_text("layers.glsl") : "");
        map_put(arena, &moving->libraries, settings, text);
    }
    return text;
}

static void add_part(SamplerPlan *plan, const char *suffix, Type type)
{
    plan->parts[plan->part_count++] = (SamplerPart){suffix, type};
}

static SamplerPlan plan_for(Arena *arena, SamplingMethod method, const Texture *texture,
                            bool shadow)
{
    Treatment *treatment = arena_new(arena, Treatment);
    *treatment = (Treatment){method, texture};
    SamplerPlan plan = {.data = treatment};
    plan.key = arena_format(arena, "%d %d %s", method, texture->target,
                            method == SAMPLING_IN_SHADER ? settings_text(arena, texture) : "");
    add_part(&plan, "", type_sampler(TARGET_2D, shadow && method != SAMPLING_IN_SHADER));
    add_part(&plan, "_size", type_float(2));
    if (sampling_has_layers(texture))
        add_part(&plan, "_layers", type_float(4));
    if (method == SAMPLING_IN_SHADER && sampling_meets_border(texture))
        add_part(&plan, "_border", type_float(4));
    if (method == SAMPLING_IN_SHADER && needs_ruler(texture)) {
        add_part(&plan, "_ruler", type_sampler(TARGET_2D, false));
        add_part(&plan, "_levels", type_float(3));
    }
    return plan;
}

/* The look-up's coordinates after any division: a vec2, or a vec3 for a shadow or for layers. */
static Expr *position_of(const Lookup *lookup)
{
    Tree *tree = lookup->tree;
    const Type sampler = lookup->call->operands[0]->type;
    Expr *position = lookup->call->operands[1];
    if (lookup->call->builtin->projective) {
        const char *name = sampler.shadow || sampler.target == TARGET_3D ? "project_3"
                           : sampler.target == TARGET_1D                 ? "project_1"
                                                                         : "project_2";
        position =
            glsl_call_helper(tree, library_text("coordinates.glsl"), name, ARGUMENTS(position));
    }
    if (sampler.target == TARGET_1D && sampler.shadow)
        return glsl_call_helper(tree, library_text("coordinates.glsl"), "in_row",
                                ARGUMENTS(position));
    if (sampler.target == TARGET_1D)
        position =
            build_construct(tree, type_float(2), ARGUMENTS(position, build_float(tree, 0.5F)));
    return position;
}

static Expr *look_up_in_2d(const Lookup *lookup, SamplingMethod method)
{
    Tree *tree = lookup->tree;
    Expr *position =
        glsl_call_helper(tree, library_text("coordinates.glsl"),
                         method == SAMPLING_CENTERED ? "texel_center" : "normalized",
                         ARGUMENTS(position_of(lookup), build_variable(tree, lookup->parts[1])));
    return build_builtin(tree, lookup->parts[0]->type.shadow ? "shadow2D" : "texture2D",
                         ARGUMENTS(build_variable(tree, lookup->parts[0]), position));
}

static Expr *rewrite_lookup(const Lookup *lookup, void *context, Error *error)
{
    Tree *tree = lookup->tree;
    const Treatment *treatment = lookup->plan->data;
    const Expr *call = lookup->call;
    if (treatment->method != SAMPLING_IN_SHADER)
        return look_up_in_2d(lookup, treatment->method);

    if (sampling_has_layers(treatment->texture) && compares(treatment->texture)) {
        (void)refuse(error, call->location, "Compare the depths in the shader.",
                     "the step makes no shadow look-up in the layers of '%s'",
                     treatment->texture->name);
        return NULL;
    }
    if (call->builtin->shadow != compares(treatment->texture)) {
        (void)refuse(error, call->location,
                     "Give a shadow sampler a texture with `compare`, and no other.",
                     "GL leaves this look-up of '%s' undefined", treatment->texture->name);
        return NULL;
    }
    Expr *arguments[MAX_SAMPLER_PARTS + 2];
    size_t count = 0;
    for (; count < lookup->plan->part_count; count++)
        arguments[count] = build_variable(tree, lookup->parts[count]);
    arguments[count++] = position_of(lookup);
    const char *name = "sample_texture";
    if (needs_ruler(treatment->texture)) {
        if (call->builtin->lookup == LOOKUP_GRADIENTS) {
            (void)refuse(error, call->location, "Give the level itself, or use a plain look-up.",
                         "the shader must choose the level of '%s', and cannot from gradients",
                         treatment->texture->name);
            return NULL;
        }
        arguments[count++] = call->count > 2 ? call->operands[2] : build_float(tree, 0);
        if (call->builtin->lookup == LOOKUP_LOD || tree->stage == STAGE_VERTEX)
            name = "sample_at_level";
    }
    return glsl_call_helper(tree, library_for(context, treatment->texture), name,
                            (Operands){arguments, count});
}

/* Uploads the ruler. Each level is one colour, taken from its own row of a small constant. */
static bool fill_ruler(Moving *moving, Texture *ruler, const Command *user, Error *error)
{
    Pipeline *pipeline = moving->variants->pipeline;
    const Shape shape = {2, {(size_t)ruler->levels, 4}};
    Array *colors = array_new(pipeline->arena, ELEMENT_UINT8, shape, error);
    if (!colors)
        return false;
    Port *port = pipeline_add_port(pipeline, ruler->name, PORT_CONSTANT, ELEMENT_UINT8, shape);
    port->data = colors;
    for (int level = 0; level < ruler->levels; level++) {
        array_set(colors, (size_t)level * 4, level * RULER_STEP);
        array_set(colors, (size_t)level * 4 + 1 + (size_t)level % 3, UINT8_MAX);
        Command *upload = command_for(pipeline, user, COMMAND_UPLOAD);
        upload->origin = 0;
        upload->transfer = (Transfer){port, ruler, texture_level_rect(ruler, level), .level = level,
                                      .layout = {(ptrdiff_t)level * 4, 0, 0, {0, 1, 2, 3}}};
        vec_push(pipeline->arena, &moving->uploads, upload);
    }
    return true;
}

static Texture *ruler_for(Moving *moving, const Texture *texture, const Command *user, Error *error)
{
    const int levels = ruler_levels(texture);
    if (levels > MAX_RULER_LEVELS) {
        error_set_at(error, ERROR_LIMIT, texture->location,
                     "'%s' has more than the %d levels that a shader can choose from",
                     texture->name, MAX_RULER_LEVELS);
        return NULL;
    }
    Texture **ruler = &moving->rulers[levels][ruler_is_blended(texture)];
    if (*ruler)
        return *ruler;
    *ruler = pipeline_add_texture(moving->variants->pipeline, "level_ruler", TARGET_2D,
                                  FORMAT_RGBA8, 1 << (levels - 1), 1);
    (*ruler)->levels = levels;
    (*ruler)->sampling.min_filter =
        ruler_is_blended(texture) ? FILTER_NEAREST_MIPMAP_LINEAR : FILTER_NEAREST_MIPMAP_NEAREST;
    return fill_ruler(moving, *ruler, user, error) ? *ruler : NULL;
}

/* The border colour as a look-up gives it: in the format's channels, and clamped unless float. */
static const Formula *border_color(Arena *arena, const Texture *texture)
{
    const FormatInfo *format = format_info(texture->format);
    const Formula *border = texture_border(arena, texture), *channels[4];
    for (size_t c = 0; c < 4; c++) {
        const int channel = format->sampled[c];
        channels[c] = channel >= 0 ? formula_item(arena, border, (size_t)channel)
                                   : formula_number(arena, channel == CHANNEL_ONE);
    }
    const Formula *color = formula_apply(arena, FORMULA_LIST, channels, 4);
    return format->is_float ? color : formula_clamped(arena, color, 0, 1);
}

static bool supply_parts(Moving *moving, Command *command, const SamplerChange *change,
                         Error *error)
{
    Arena *arena = moving->variants->pipeline->arena;
    const Treatment *treatment = change->plan.data;
    const Texture *texture = treatment->texture;
    const char *const *name = &change->names[1];
    draw_set_uniform(arena, &command->draw, *name++, 2, 1, texture_size(arena, texture));
    if (treatment->method != SAMPLING_IN_SHADER)
        return true;
    if (sampling_has_layers(texture)) {
        const Rect image = whole_image(texture);
        const float layers[] = {(float)layer_cell(texture, 0).height, (float)texture->depth,
                                (float)image.width, (float)image.height};
        draw_set_floats(arena, &command->draw, *name++, 4, 1, layers);
    }
    if (sampling_meets_border(texture))
        draw_set_uniform(arena, &command->draw, *name++, 4, 1, border_color(arena, texture));
    if (!needs_ruler(texture))
        return true;
    Texture *ruler = ruler_for(moving, texture, command, error);
    if (!ruler)
        return false;
    draw_bind(arena, &command->draw, *name++, ruler);
    const double levels[] = {ruler->levels - 1, ruler->width};
    const Formula *rows = texture->levels > 1
                              ? formula_number(arena, stack_row(texture, texture->levels))
                              : formula_item(arena, texture_size(arena, texture), 1);
    draw_set_uniform(arena, &command->draw, *name, 3, 1,
                     FORMULA(arena, LIST, formula_constant(arena, levels, 2), rows));
    return true;
}

static SamplingMethod method_of(const Moving *moving, const Texture *texture)
{
    return texture->index < moving->texture_count ? moving->methods[texture->index] : SAMPLING_KEPT;
}

static bool is_shadow(const Parsed *parsed, const char *sampler)
{
    for (size_t i = 0; i < parsed->uniforms.count; i++) {
        if (strcmp(parsed->uniforms.items[i]->name, sampler) == 0)
            return parsed->uniforms.items[i]->type.shadow;
    }
    return false;
}

static bool is_concerned(const Moving *moving, const Draw *draw, const Parsed *parsed)
{
    for (size_t i = 0; i < draw->bindings.count; i++) {
        if (method_of(moving, draw->bindings.items[i].texture) != SAMPLING_KEPT)
            return true;
    }
    for (size_t i = 0; i < parsed->uniforms.count; i++) {
        const Type type = parsed->uniforms.items[i]->type;
        if (type.base == TYPE_SAMPLER && type.target == TARGET_RECTANGLE)
            return true;
    }
    return false;
}

static bool move_in_draw(Moving *moving, Command *command, Error *error)
{
    Variants *variants = moving->variants;
    Arena *arena = variants->pipeline->arena;
    Draw *draw = &command->draw;
    const Parsed *parsed = variants_read(variants, draw->program, error);
    if (!parsed || !is_concerned(moving, draw, parsed))
        return parsed != NULL;
    if (!bindings_settle(variants, command, error))
        return false;
    parsed = variants_read(variants, draw->program, error);
    SamplerChanges changes = {0};
    for (size_t i = 0; parsed && i < draw->bindings.count; i++) {
        const Binding *binding = &draw->bindings.items[i];
        const SamplingMethod method = method_of(moving, binding->texture);
        if (method == SAMPLING_KEPT)
            continue;
        command->may_round |=
            sampling_interpolates(binding->texture) || sampling_has_mipmaps(binding->texture);
        moving->filters |= command->may_round;
        moving->chooses_layers |= sampling_has_layers(binding->texture);
        command->may_round |= sampling_has_layers(binding->texture);
        moving->filters_floats |= sampling_interpolates(binding->texture) &&
                                  format_info(binding->texture->format)->is_float;
        moving->two_filter_rectangles +=
            binding->texture->target == TARGET_RECTANGLE && needs_ruler(binding->texture);
        const SamplerPlan plan =
            plan_for(arena, method, binding->texture, is_shadow(parsed, binding->sampler));
        vec_push(arena, &changes, (SamplerChange){binding->sampler, .plan = plan});
    }
    if (!samplers_replace_in_draw(variants, draw, changes, rewrite_lookup, moving, error))
        return false;
    for (size_t i = 0; i < changes.count; i++) {
        if (!supply_parts(moving, command, &changes.items[i], error))
            return false;
    }
    return variants_assign(variants, draw, draw->program, error);
}

static bool is_stacked(const Moving *moving, const Texture *texture)
{
    return method_of(moving, texture) == SAMPLING_IN_SHADER &&
           (texture->levels > 1 || sampling_has_layers(texture));
}

static void keep_inside(Draw *draw, const Texture *target)
{
    Rect *box = &draw->scissor;
    if (!draw->has_scissor)
        *box = texture_rect(target);
    draw->has_scissor = true;
    if (box->y + box->height > target->height)
        box->height = box->y < target->height ? target->height - box->y : 0;
}

/* Sends a level's texels to its rows of the stack, and keeps draws out of them. */
static bool address_stack(const Moving *moving, Command *command, Error *error)
{
    if (command->kind == COMMAND_UPLOAD && is_stacked(moving, command->transfer.texture)) {
        Transfer *upload = &command->transfer;
        const Rect cell = layer_cell(upload->texture, upload->layer);
        upload->region.x += cell.x;
        upload->region.y += cell.y + stack_row(upload->texture, upload->level);
        upload->level = upload->layer = 0;
    }
    Draw *draw = &command->draw;
    for (size_t i = 0; command->kind == COMMAND_DRAW && i < draw->bindings.count; i++) {
        const Texture *texture = draw->bindings.items[i].texture;
        if (texture->generates_mipmaps && texture->levels > 1 && is_stacked(moving, texture))
            return refuse(
                error, command->location,
                "Give it 8-bit texels, sides that are powers of two and no border, or upload its "
                "levels.",
                "the shader must filter '%s' by itself, so the driver cannot generate its mipmaps",
                texture->name);
    }
    for (size_t i = 0; command->kind == COMMAND_DRAW && i < draw->target_count; i++) {
        if (!is_stacked(moving, draw->targets[i]))
            continue;
        if (draw->depth_target || draw->target_count > 1)
            return refuse(error, command->location,
                          "Draw into a texture with no mipmaps, and copy that into this one.",
                          "'%s' must hold its mipmaps in one larger image, so it cannot share a "
                          "draw with other targets",
                          draw->targets[i]->name);
        keep_inside(draw, draw->targets[i]);
    }
    return true;
}

void sampling_reset(Texture *texture)
{
    texture->sampling = (Sampling){0};
    texture->border_formula = NULL;
}

static void simplify_texture(const Moving *moving, Texture *texture)
{
    const SamplingMethod method = method_of(moving, texture);
    if (method == SAMPLING_KEPT)
        return;
    if (is_stacked(moving, texture)) {
        const bool is_own_origin = texture->origins.count == 0;
        for (int c = 0; is_own_origin && c < encoding_lanes(texture->encoding); c++)
            vec_push(moving->variants->pipeline->arena, &texture->origins,
                     (TextureOrigin){texture->name, c, c, 0, 0});
        const Rect image = whole_image(texture);
        texture->width = image.width;
        texture->height = image.height;
        texture->levels = texture->depth = 1;
        texture->generates_mipmaps = false;
    }
    texture->target = TARGET_2D;
    if (method == SAMPLING_IN_SHADER)
        sampling_reset(texture);
}

bool sampling_move(Variants *variants, const SamplingMethod *methods, StepReport *report,
                   Error *error)
{
    Pipeline *pipeline = variants->pipeline;
    Moving moving = {variants, methods, .texture_count = pipeline->textures.count};
    const Commands commands = pipeline_list_commands(pipeline->arena, pipeline);
    for (size_t i = 0; i < commands.count; i++) {
        Command *command = commands.items[i];
        if (!address_stack(&moving, command, error) ||
            (command->kind == COMMAND_DRAW && !move_in_draw(&moving, command, error)))
            return false;
    }
    for (size_t i = 0; i < moving.texture_count; i++)
        simplify_texture(&moving, pipeline->textures.items[i]);
    commands_prepend(pipeline, moving.uploads);
    note_change(
        pipeline, report, moving.two_filter_rectangles, "rectangle",
        "two filters, of which Mesa always takes the first; if results differ, give it one");
    /* A driver's weights may have only 8 bits, along each of two axes. That errs by up to 2^-8 of
     * the difference between texels, which in noise is up to 16 times their typical size. */
    if (moving.filters)
        note_rounding(pipeline, report,
                      (Rounding){.levels = 2,
                                 .typical = moving.filters_floats ? 0x1p-4 : 0,
                                 .relative = 0x1p-7},
                      "GL leaves the weights of linear filters and mipmaps to the driver");
    if (moving.chooses_layers)
        note_rounding(pipeline, report, (Rounding){.flips = 2},
                      "a look-up on the edge between two texels or faces can go to either");
    return true;
}
