/* Splits a draw that writes several render targets into one draw a target, because OpenGL ES 2.0
 * has a single colour output. Each part keeps only the code that its output, a discard or the depth
 * depends on. */
#include "core/pipeline/effects.h"
#include "migrate/shared/divide.h"
#include "migrate/shared/edit.h"
#include "migrate/shared/fixed_fragment.h"
#include "migrate/shared/outputs.h"
#include "migrate/steps/apply.h"

typedef struct Splitting {
    Variants variants;
    Snapshots snapshots;
    size_t draws;
    size_t parts;
    size_t unwritten; /* targets */
} Splitting;

static Program *keep_one_output(Variants *variants, Program *program, const Tree *fragment,
                                size_t index, Error *error)
{
    if (!fragment || !used_builtin(fragment, "gl_FragData"))
        return program;
    const char *suffix = arena_format(variants->pipeline->arena, "_%zu", index);
    Program *variant = variants_find(variants, program, suffix);
    if (variant)
        return variant;
    Tree *tree = tree_clone(fragment);
    outputs_keep_one(tree, index);
    const Slice *slice = outputs_slice(tree, ALL_LANES, error);
    if (!slice)
        return NULL;
    slice_cut(slice);
    return variants_make(variants, program, suffix, suffix, (Trees){{[STAGE_FRAGMENT] = tree}},
                         error);
}

/* An index past the targets gives a part that writes only depth. */
static bool add_part(Splitting *splitting, const Command *command, const Tree *fragment,
                     size_t index, Commands *out, Error *error)
{
    Variants *variants = &splitting->variants;
    const Draw *whole = &command->draw;
    const bool has_color = index < whole->target_count;
    Program *program =
        keep_one_output(variants, whole->program, fragment, has_color ? index : 0, error);
    if (!program)
        return false;
    Command *part = pipeline_derive_command(variants->pipeline, command);
    part->draw.targets[0] = has_color ? whole->targets[index] : NULL;
    part->draw.target_count = has_color;
    vec_push(variants->pipeline->arena, out, part);
    splitting->parts++;
    return program == whole->program || variants_assign(variants, &part->draw, program, error);
}

static bool split_draw(Splitting *splitting, Command *command, Commands *out, Error *error)
{
    const Draw *draw = &command->draw;
    /* The alpha test looks at the first output, which the other parts would lack. */
    if (!alpha_test_to_shader(&splitting->variants, command, error) ||
        !snapshots_take(&splitting->snapshots, command, out, error))
        return false;
    const Parsed *parsed = variants_read(&splitting->variants, draw->program, error);
    if (!parsed)
        return false;
    const Tree *fragment = parsed->trees.stage[STAGE_FRAGMENT];
    const size_t known = splitting->parts;
    for (size_t i = 0; i < draw->target_count; i++) {
        if ((!fragment || outputs_include(fragment, i)) &&
            !add_part(splitting, command, fragment, i, out, error))
            return false;
    }
    splitting->draws++;
    splitting->unwritten += draw->target_count - (splitting->parts - known);
    return splitting->parts > known || !draw_writes_depth(draw) ||
           add_part(splitting, command, fragment, MAX_TARGETS, out, error);
}

static bool split_command(Command *command, Commands *out, void *context, Error *error)
{
    Splitting *splitting = context;
    if (command->kind == COMMAND_DRAW) {
        const Parsed *parsed = variants_read(&splitting->variants, command->draw.program, error);
        if (!parsed)
            return false;
        const Tree *fragment = parsed->trees.stage[STAGE_FRAGMENT];
        if (command->draw.target_count > 1 || (fragment && outputs_are_several(fragment)))
            return split_draw(splitting, command, out, error);
    }
    vec_push(splitting->variants.pipeline->arena, out, command);
    return true;
}

bool step_split(Pipeline *pipeline, const StepOptions *options, StepReport *report, Error *error)
{
    (void)options;
    Splitting splitting = {.variants.pipeline = pipeline, .snapshots.pipeline = pipeline};
    if (!divide_commands(pipeline, split_command, &splitting, report, error))
        return false;
    variants_finish(&splitting.variants);
    note_change(pipeline, report, splitting.draws, "draw",
                arena_format(pipeline->arena, "several outputs became one a draw, %zu in all",
                             splitting.parts));
    note_change(pipeline, report, splitting.unwritten, "target",
                "left alone, since the shader does not write it and GL defines no value then");
    snapshots_note(&splitting.snapshots, report);
    return true;
}
