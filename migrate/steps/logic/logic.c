/* Takes logic operations away, because OpenGL ES 2.0 can only blend. Blending gives the same bits
 * if the operation ignores one of its two colours, and mostly if the fragment's channels are all 0
 * or 1, as with a white cursor. Otherwise the shader combines the bits with a copy of the target.
 */
#include "migrate/shared/bindings.h"
#include "migrate/shared/edit.h"
#include "migrate/shared/fixed_fragment.h"
#include "migrate/shared/library.h"
#include "migrate/shared/outputs.h"
#include "migrate/shared/rewrite.h"
#include "migrate/shared/vertices.h"
#include "migrate/steps/apply.h"
#include "shader/glsl/glsl.h"
#include "shader/tree/query.h"

/* The colours for which blending can stand in. */
typedef enum BlendReach { REACHES_NONE, REACHES_PURE, REACHES_ALL } BlendReach;

typedef struct BlendedLogic {
    BlendReach reach;
    float source[2]; /* what is blended in place of a 0 and of a 1 */
    BlendFactor weights[2];
} BlendedLogic;

#define DIFFERING BLEND_ONE_MINUS_DST_COLOR, BLEND_ONE_MINUS_SRC_COLOR

static const BlendedLogic blended[LOGIC_OP_COUNT] = {
    [LOGIC_CLEAR] = {REACHES_ALL, {0, 0}, {BLEND_OFF, BLEND_OFF}},
    [LOGIC_COPY] = {REACHES_ALL, {0, 1}, {BLEND_OFF, BLEND_OFF}},
    [LOGIC_COPY_INVERTED] = {REACHES_ALL, {1, 0}, {BLEND_OFF, BLEND_OFF}},
    [LOGIC_SET] = {REACHES_ALL, {1, 1}, {BLEND_OFF, BLEND_OFF}},
    [LOGIC_NOOP] = {REACHES_ALL, {0, 1}, {BLEND_ZERO, BLEND_ONE}},
    [LOGIC_INVERT] = {REACHES_ALL, {1, 1}, {DIFFERING}},
    [LOGIC_XOR] = {REACHES_PURE, {0, 1}, {DIFFERING}},
    [LOGIC_EQUIV] = {REACHES_PURE, {1, 0}, {DIFFERING}},
    [LOGIC_AND] = {REACHES_PURE, {0, 1}, {BLEND_DST_COLOR, BLEND_ZERO}},
    [LOGIC_AND_INVERTED] = {REACHES_PURE, {1, 0}, {BLEND_DST_COLOR, BLEND_ZERO}},
    [LOGIC_AND_REVERSE] = {REACHES_PURE, {0, 1}, {BLEND_ONE_MINUS_DST_COLOR, BLEND_ZERO}},
    [LOGIC_NOR] = {REACHES_PURE, {1, 0}, {BLEND_ONE_MINUS_DST_COLOR, BLEND_ZERO}},
    [LOGIC_OR] = {REACHES_PURE, {0, 1}, {BLEND_ONE, BLEND_ONE}},
    [LOGIC_OR_INVERTED] = {REACHES_PURE, {1, 0}, {BLEND_ONE, BLEND_ONE}},
};

typedef struct LogicRemoval {
    Variants variants;
    Map copies; /* by target */
    size_t idle;
    size_t blended;
    size_t computed;
} LogicRemoval;

static bool are_pure(const float *values, size_t count)
{
    bool all = true;
    for (size_t i = 0; i < count; i++)
        all = all && (values[i] == 0 || values[i] == 1);
    return all;
}

/* Whether the vertices of each primitive have one colour. */
static bool has_even_colors(const Geometry *geometry, const VertexArray *colors)
{
    SCRATCH_ARENA(scratch);
    bool is_even = true;
    for (size_t r = 0; is_even && r < geometry->ranges.count; r++) {
        VertexNumbers vertices = {0};
        const size_t size = primitive_size(range_separate(
            &scratch, geometry, geometry->ranges.items[r], DIAGONAL_FROM_LAST, &vertices));
        const float *values = array_gather(&scratch, *colors, vertices).values;
        for (size_t i = 0; i < vertices.count * colors->size; i++)
            is_even &= i / colors->size % size == 0 || values[i] == values[i - colors->size];
    }
    return is_even;
}

/* Whether each channel of each fragment is 0 or 1. */
static bool draws_pure_colors(const Draw *draw)
{
    const Attribute color = {.kind = ATTRIBUTE_COLOR};
    const FixedFunction *fixed = &draw->fixed;
    if (draw->program->shaders[STAGE_VERTEX] || draw->program->shaders[STAGE_FRAGMENT] ||
        draw->bindings.count > 0 || draw->pixels || fixed->lighting || fixed->line_smooth ||
        fixed->point_smooth || fixed->polygon_smooth)
        return false;
    const VertexArray *colors = geometry_find_array(draw->geometry, color);
    if (!colors)
        return are_pure(draw_constant(draw, color).value, 4);
    return are_pure(colors->values, draw->geometry->vertex_count * colors->size) &&
           (fixed->flat_shading || has_even_colors(draw->geometry, colors));
}

/* The alpha test must see the colour before the operation does. */
static const Parsed *prepare_shader(Variants *variants, Command *command, Error *error)
{
    if (command->draw.target_count > 1) {
        (void)refuse(error, command->location, "Draw to one target at a time.",
                     "the step cannot apply this logic operation to several targets");
        return NULL;
    }
    return alpha_test_to_shader(variants, command, error) &&
                   bindings_settle(variants, command, error)
               ? variants_read(variants, command->draw.program, error)
               : NULL;
}

static Tree *with_one_color(const Parsed *parsed)
{
    Tree *tree = tree_clone(parsed->trees.stage[STAGE_FRAGMENT]);
    tree_count_uses(tree);
    outputs_keep_one(tree, 0);
    return tree;
}

static Program *end_with_color(Variants *variants, const Draw *draw, const char *key, Tree *tree,
                               Expr *color, Error *error)
{
    Stmt *last = stmt_assign(tree, build_builtin_variable(tree, "gl_FragColor"), color);
    last->comment = "The logic operation.";
    last->spaced = true;
    tree_append_to_main(tree, (Stmts){&last, 1, 1});
    return variants_make(variants, draw->program, key, "_logic", (Trees){{[STAGE_FRAGMENT] = tree}},
                         error);
}

static bool blend_instead(Variants *variants, Command *command, BlendedLogic logic, Error *error)
{
    Draw *draw = &command->draw;
    draw->blend = (Blend){logic.weights[0], logic.weights[1], logic.weights[0], logic.weights[1]};
    if (logic.source[0] == 0 && logic.source[1] == 1)
        return true;
    const Parsed *parsed = prepare_shader(variants, command, error);
    if (!parsed)
        return false;
    const char *key = arena_format(variants->pipeline->arena, "logic source %g %g",
                                   (double)logic.source[0], (double)logic.source[1]);
    Program *variant = variants_find(variants, draw->program, key);
    if (!variant) {
        Tree *tree = with_one_color(parsed);
        Expr *color = glsl_call_helper(tree, library_text("logic.glsl"), "logic_source",
                                       ARGUMENTS(build_builtin_variable(tree, "gl_FragColor"),
                                                 build_vector(tree, logic.source, 2)));
        variant = end_with_color(variants, draw, key, tree, color, error);
    }
    return variant && variants_assign(variants, draw, variant, error);
}

/* A rectangle, so that a fragment's place is its texel's. */
static Texture *copy_for(LogicRemoval *removal, const Texture *target)
{
    Pipeline *pipeline = removal->variants.pipeline;
    MapEntry *entry = map_enter(pipeline->arena, &removal->copies, ADDRESS_KEY(target));
    if (!entry->value) {
        Texture *copy = texture_add_like(
            pipeline, arena_format(pipeline->arena, "%s_before", target->name), target);
        copy->target = TARGET_RECTANGLE;
        copy->levels = 1;
        copy->generates_mipmaps = false;
        copy->sampling = (Sampling){0};
        entry->value = copy;
    }
    return entry->value;
}

static bool compute_instead(LogicRemoval *removal, Command *command, LogicOp op, Commands *out,
                            Error *error)
{
    Variants *variants = &removal->variants;
    Pipeline *pipeline = variants->pipeline;
    Draw *draw = &command->draw;
    const Parsed *parsed = prepare_shader(variants, command, error);
    if (!parsed)
        return false;
    const char *name = program_fresh_name(pipeline->arena, parsed, &(Strings){0}, "destination");
    const char *key = arena_format(pipeline->arena, "logic %d", op);
    Program *variant = variants_find(variants, draw->program, key);
    if (!variant) {
        float table[4];
        for (unsigned i = 0; i < COUNT_OF(table); i++)
            table[i] = (float)((op - LOGIC_CLEAR) >> i & 1U);
        Tree *tree = with_one_color(parsed);
        Symbol *sampler =
            declare_global(tree, name, type_sampler(TARGET_RECTANGLE, false), STORAGE_UNIFORM);
        Expr *place = build_swizzle(tree, build_builtin_variable(tree, "gl_FragCoord"), "xy");
        Expr *old =
            build_builtin(tree, "texture2DRect", ARGUMENTS(build_variable(tree, sampler), place));
        Expr *color = glsl_call_helper(tree, library_text("logic.glsl"), "logic_operation",
                                       ARGUMENTS(build_builtin_variable(tree, "gl_FragColor"), old,
                                                 build_vector(tree, table, 4)));
        variant = end_with_color(variants, draw, key, tree, color, error);
    }
    Texture *target = draw->targets[0], *copy = copy_for(removal, target);
    vec_push(
        pipeline->arena, out,
        command_copy_for(pipeline, command, target, copy, texture_whole(pipeline->arena, target)));
    draw_bind(pipeline->arena, draw, name, copy);
    return variant && variants_assign(variants, draw, variant, error);
}

static void stop_blending(Draw *draw)
{
    const DrawSetting *blend = &draw_settings[SETTING_blend];
    FOR_EACH_SETTING (setting) {
        if (setting == blend || setting->parent == blend)
            draw_drop_setting(draw, setting);
    }
}

static bool remove_logic(Command *command, Commands *out, void *context, Error *error)
{
    LogicRemoval *removal = context;
    Draw *draw = &command->draw;
    const LogicOp op = command->kind == COMMAND_DRAW ? draw->fixed.logic_op : LOGIC_OFF;
    bool ok = true;
    if (op != LOGIC_OFF) {
        draw->fixed.logic_op = LOGIC_OFF;
        stop_blending(draw);
        /* GL applies no logic operation to floats. */
        const bool is_idle =
            draw->target_count == 0 || format_info(draw->targets[0]->format)->is_float;
        const bool blends = blended[op].reach == REACHES_ALL ||
                            (blended[op].reach == REACHES_PURE && draws_pure_colors(draw));
        ++*(is_idle ? &removal->idle : blends ? &removal->blended : &removal->computed);
        ok = is_idle || (blends ? blend_instead(&removal->variants, command, blended[op], error)
                                : compute_instead(removal, command, op, out, error));
    }
    vec_push(removal->variants.pipeline->arena, out, command);
    return ok;
}

bool step_logic(Pipeline *pipeline, const StepOptions *options, StepReport *report, Error *error)
{
    (void)options;
    LogicRemoval removal = {.variants.pipeline = pipeline};
    if (!rewrite_commands(pipeline, remove_logic, &removal, error))
        return false;
    variants_finish(&removal.variants);
    note_change(pipeline, report, removal.idle, "draw",
                "lost a logic operation that had no effect");
    note_change(pipeline, report, removal.blended, "draw", "the logic operation became blending");
    note_change(pipeline, report, removal.computed, "draw",
                "the shader now applies the logic operation, to a copy of the target");
    if (removal.computed > 0) {
        report->condition = "no primitives of one draw overlap under a logic operation";
        note_for_reader(pipeline, "a logic operation in a shader sees the target as its draw found "
                                  "it, so that draw's primitives must not overlap");
    }
    return true;
}
