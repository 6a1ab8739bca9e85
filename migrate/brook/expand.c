#include "migrate/brook/expand.h"

#include "core/base/names.h"
#include "migrate/brook/call.h"
#include "migrate/shared/divide.h"
#include "runtime/brook/shapes.h"
#include "shader/brook/lower.h"

typedef struct KernelVariant {
    Program *program;
    KernelShader shader;
} KernelVariant;

typedef struct KernelExpansion {
    Pipeline *pipeline;
    Arena *arena;
    Map variants; /* by the program's name and the form */
    Snapshots snapshots;
    Commands uploads; /* of iterators */
} KernelExpansion;

/* One pass over the kernel's outputs. */
typedef struct KernelPass {
    const Command *command; /* whose state its draws take */
    const Kernel *kernel;
    CallOperand *operands;
    const CallOperand *output; /* the first */
    const Formula *grouping;
} KernelPass;

static const Formula *size_of(Arena *arena, const CallOperand *operand)
{
    return formula_slice(arena, operand->domain, 2, 2);
}

static bool is_plain(Arena *arena, const KernelPass *pass, const CallOperand *operand)
{
    const KernelRole role = operand->parameter->role;
    if (role_is_written(role))
        return formulas_equal(formula_slice(arena, operand->domain, 0, 2),
                              formula_constant(arena, (const double[]){0, 0}, 2));
    if (role != ROLE_GATHER)
        return role != ROLE_CONSTANT &&
               (pass->kernel->is_reduction ? operand->is_whole
                                           : formulas_equal(operand->domain, pass->output->domain));
    bool clamps = operand->is_whole;
    for (size_t i = 0; i < operand->parts.count; i++) {
        const Wrap *wraps = operand->textures[i]->sampling.wrap;
        clamps &= wraps[0] == WRAP_CLAMP_TO_EDGE && wraps[1] == WRAP_CLAMP_TO_EDGE;
    }
    return clamps;
}

/* The first variant takes the place of the Brook program, and so keeps its name. */
static const KernelVariant *find_variant(KernelExpansion *expansion, const KernelPass *pass,
                                         KernelForm form, Error *error)
{
    Arena *arena = expansion->arena;
    Program *source = pass->command->draw.program;
    bool *plain = arena_alloc(arena, pass->kernel->parameter_count, sizeof *plain);
    Text key = {.arena = arena};
    text_format(&key, "%s/%zu/%zu/", source->name, form.output, form.part);
    for (size_t i = 0; i < pass->kernel->parameter_count; i++) {
        plain[i] = is_plain(arena, pass, &pass->operands[i]);
        text_add_char(&key, plain[i] ? 'p' : 'd');
    }
    KernelVariant *variant = map_get(&expansion->variants, text_string(&key));
    if (variant)
        return variant;
    variant = arena_new(arena, KernelVariant);
    variant->program = source->kernel
                           ? source
                           : pipeline_add_program(expansion->pipeline, source->name, NULL, NULL);
    form.is_plain = plain;
    if (!kernel_lower(arena, pass->kernel, form,
                      arena_format(arena, "%s.frag", variant->program->name), &variant->shader,
                      error))
        return NULL;
    variant->program->shaders[STAGE_FRAGMENT] = variant->shader.fragment;
    variant->program->location = source->location;
    variant->program->made_from = source->made_from;
    source->kernel = NULL;
    map_put(arena, &expansion->variants, text_string(&key), variant);
    return variant;
}

static const Formula *whole_ratio(Arena *arena, const Formula *a, const Formula *b)
{
    return FORMULA(arena, MAX, FORMULA(arena, FLOOR, FORMULA(arena, DIVIDE, a, b)),
                   formula_number(arena, 1));
}

static const Formula *feed_formula(Arena *arena, const KernelPass *pass,
                                   const KernelUniform *uniform)
{
    const CallOperand *operand = &pass->operands[uniform->parameter];
    if (uniform->feed == FEED_CONSTANT)
        return operand->values[uniform->part];
    if (uniform->feed == FEED_PLACE)
        return formula_slice(arena, operand->domain, 0, 2);
    if (uniform->feed == FEED_GROUPING)
        return pass->grouping;
    const Formula *own = size_of(arena, operand);
    const Formula *output = size_of(arena, pass->output);
    return uniform->feed == FEED_EXTENT ? own
                                        : FORMULA(arena, LIST, whole_ratio(arena, own, output),
                                                  whole_ratio(arena, output, own));
}

static void feed_draw(Arena *arena, const KernelPass *pass, const KernelShader *shader, Draw *draw)
{
    for (size_t i = 0; i < draw->uniforms.count; i++)
        formulas_put(arena, &draw->formulas, SITE(UNIFORM, .name = draw->uniforms.items[i].name),
                     NULL);
    draw->uniforms.count = draw->bindings.count = 0;
    for (size_t i = 0; i < shader->uniforms.count; i++) {
        const KernelUniform *uniform = &shader->uniforms.items[i];
        if (uniform->feed == FEED_SAMPLER) {
            const Binding binding = {(unsigned)draw->bindings.count,
                                     pass->operands[uniform->parameter].textures[uniform->part],
                                     .sampler = uniform->name};
            vec_push(arena, &draw->bindings, binding);
        } else {
            draw_set_floats(arena, draw, uniform->name, uniform->lanes, 1, (const float[4]){0});
            draw_put(arena, draw, SITE(UNIFORM, .name = uniform->name),
                     feed_formula(arena, pass, uniform));
        }
    }
}

/* Each part of each output is a draw, and a pass of its own to a diagnosis. */
static bool add_pass(KernelExpansion *expansion, const KernelPass *pass, bool *has_origin,
                     Commands *out, Error *error)
{
    Pipeline *pipeline = expansion->pipeline;
    for (size_t i = 0; i < pass->kernel->parameter_count; i++) {
        const CallOperand *output = &pass->operands[i];
        for (size_t part = 0;
             role_is_written(output->parameter->role) && part < output->parts.count; part++) {
            const KernelVariant *variant =
                find_variant(expansion, pass, (KernelForm){.output = i, .part = part}, error);
            if (!variant)
                return false;
            Command *command = pipeline_derive_command(pipeline, pass->command);
            command->origin = *has_origin ? command->origin : ++pipeline->last_origin;
            *has_origin = false;
            Draw *draw = &command->draw;
            draw->program = variant->program;
            memset(draw->targets, 0, sizeof draw->targets);
            draw->targets[0] = output->textures[part];
            draw->target_count = 1;
            draw_put(expansion->arena, draw, SITE(VIEWPORT), output->domain);
            feed_draw(expansion->arena, pass, &variant->shader, draw);
            vec_push(expansion->arena, out, command);
        }
    }
    return true;
}

/* On both axes, `smaller` must divide `larger`, at all values of the parameters. */
static bool require_multiple(KernelExpansion *expansion, const Command *command,
                             const Formula *larger, const Formula *smaller, const char *reason)
{
    const Formula *rest = FORMULA(expansion->arena, REMAINDER, larger, smaller);
    if (rest->value[0] != 0 || rest->value[1] != 0)
        return false;
    for (size_t axis = 0; axis < 2; axis++)
        pipeline_assume(expansion->pipeline, formula_item(expansion->arena, rest, axis), 0, 0,
                        command->origin, reason);
    return true;
}

static bool check_inputs(KernelExpansion *expansion, const KernelPass *pass, Error *error)
{
    Arena *arena = expansion->arena;
    const Formula *output = size_of(arena, pass->output);
    for (size_t i = 0; i < pass->kernel->parameter_count; i++) {
        const KernelVariable *parameter = pass->operands[i].parameter;
        if (parameter->role != ROLE_INPUT && parameter->role != ROLE_ITERATOR)
            continue;
        const Formula *own = size_of(arena, &pass->operands[i]);
        const bool fits =
            formulas_equal(own, output) ||
            (pass->kernel->is_reduction
                 ? require_multiple(expansion, pass->command, own, output,
                                    "a reduction has whole blocks")
                 : require_multiple(expansion, pass->command, FORMULA(arena, MAX, own, output),
                                    FORMULA(arena, MIN, own, output),
                                    "a stream is resized by a whole ratio"));
        if (!fits)
            return fail_at(error, ERROR_INPUT, pass->command->location,
                           "'%s' has %gx%g elements and the output %gx%g: %s", parameter->name,
                           own->value[0], own->value[1], output->value[0], output->value[1],
                           pass->kernel->is_reduction
                               ? "the input's sizes must be multiples of the output's"
                               : "on each axis one must be a multiple of the other");
    }
    return true;
}

/* The passes that take the longest block that the parameters allow down to one element. */
static size_t count_passes(const Pipeline *pipeline, const Formula *blocks, size_t axis)
{
    size_t passes = 0;
    const double bound = formula_bounds(blocks, axis, &pipeline->parameters).high;
    for (size_t reach = 1; (double)reach < bound && reach < PIPELINE_MAX_TEXTURE_SIZE;
         reach *= BROOK_GROUP_SIZE)
        passes++;
    return passes;
}

static CallOperand partial_result(KernelExpansion *expansion, const CallOperand *result,
                                  const Formula *size)
{
    Arena *arena = expansion->arena;
    CallOperand partial = *result;
    partial.textures = arena_alloc(arena, result->parts.count, sizeof(Texture *));
    for (size_t i = 0; i < result->parts.count; i++) {
        const char *name = arena_format(arena, "%.100s_partial", result->textures[i]->name);
        partial.textures[i] =
            call_add_texture(expansion->pipeline, name, result->parts.items[i].type, size);
    }
    partial.domain = texture_whole(arena, partial.textures[0]);
    return partial;
}

/* Rows come first, so the elements meet in their order. Only the last pass has the draw's state. */
static bool add_reduction(KernelExpansion *expansion, const KernelPass *whole, Commands *out,
                          Error *error)
{
    Arena *arena = expansion->arena;
    CallOperand *input = whole->operands;
    while (input->parameter->role != ROLE_INPUT && input->parameter->role != ROLE_ITERATOR)
        input++;
    CallOperand *output = &whole->operands[whole->output->parameter->index];
    const CallOperand result = *output;
    const Formula *blocks = whole_ratio(arena, size_of(arena, input), size_of(arena, &result));
    const Formula *lengths[2] = {formula_item(arena, blocks, 0), formula_item(arena, blocks, 1)};
    const size_t across = count_passes(expansion->pipeline, blocks, 0);
    const size_t needed = across + count_passes(expansion->pipeline, blocks, 1);
    const size_t count = needed > 0 ? needed : 1;
    Command *bare = command_for(expansion->pipeline, whole->command, COMMAND_DRAW);
    bare->name = whole->command->name;
    bare->draw.program = whole->command->draw.program;
    bare->draw.geometry = whole->command->draw.geometry;
    for (size_t i = 0; i < count; i++) {
        const size_t axis = i >= across;
        const Formula *before = lengths[axis];
        lengths[axis] = FORMULA(
            arena, CEIL, FORMULA(arena, DIVIDE, before, formula_number(arena, BROOK_GROUP_SIZE)));
        bool is_last = i + 1 == count;
        KernelPass pass = *whole;
        pass.command = is_last ? whole->command : bare;
        pass.grouping =
            FORMULA(arena, LIST, formula_constant(arena, (const double[]){axis == 0, axis == 1}, 2),
                    before, lengths[axis]);
        *output = is_last ? result
                          : partial_result(expansion, &result,
                                           FORMULA(arena, MULTIPLY, size_of(arena, &result),
                                                   FORMULA(arena, LIST, lengths[0], lengths[1])));
        if (!add_pass(expansion, &pass, &is_last, out, error))
            return false;
        *input = (CallOperand){input->parameter, input->parts, output->textures, NULL,
                               output->domain,   true};
    }
    return true;
}

static bool expand_command(Command *command, Commands *out, void *context, Error *error)
{
    KernelExpansion *expansion = context;
    if (command->kind != COMMAND_DRAW || !command->draw.program->made_from) {
        vec_push(expansion->arena, out, command);
        return true;
    }
    KernelPass pass = {command, .kernel = command->draw.program->made_from->kernel};
    if (!snapshots_take(&expansion->snapshots, command, out, error))
        return false;
    pass.operands =
        call_match(expansion->pipeline, pass.kernel, command, &expansion->uploads, error);
    if (!pass.operands)
        return false;
    for (pass.output = pass.operands; !role_is_written(pass.output->parameter->role);)
        pass.output++;
    if (rect_is_empty(command->draw.viewport))
        return fail_at(error, ERROR_INPUT, command->location,
                       "a kernel's viewport cannot be empty");
    return check_inputs(expansion, &pass, error) &&
           (pass.kernel->is_reduction ? add_reduction(expansion, &pass, out, error)
                                      : add_pass(expansion, &pass, &(bool){true}, out, error));
}

static bool fail_no_kernel(const KernelFile *file, const Program *program, Error *error)
{
    Strings names = {0};
    for (size_t i = 0; i < file->kernels.count; i++)
        vec_push(file->arena, &names, file->kernels.items[i]->name);
    names_report_unknown(&(Names){"kernel", names.items, names.count}, program->kernel,
                         program->location, error);
    error_hint(error,
               "A program that is not named as its kernel is written {brook: FILE, kernel: NAME}.");
    return false;
}

/* Programs that name one file share its shader, and so its reading. */
static bool read_kernel(Arena *arena, Program *program, Map *files, Error *error)
{
    const Shader *shader = program->shaders[STAGE_FRAGMENT];
    MapEntry *entry = map_enter(arena, files, ADDRESS_KEY(shader));
    const ShaderText text = {.file = shader->file, .bytes = bytes_of_string(shader->source)};
    if (!entry->value)
        entry->value = kernel_file_read(arena, &text, error);
    const KernelFile *file = entry->value;
    if (!file)
        return false;
    const KernelOrigin origin = {file, kernel_find(file, program->kernel)};
    if (!origin.kernel)
        return fail_no_kernel(file, program, error);
    if (origin.kernel->is_refused && !kernel_file_accept(file, error))
        return false;
    program->made_from = arena_copy(arena, &origin, sizeof origin);
    if (kernel_is_entry(origin.kernel, error))
        return true;
    shader_text_quote(&text, (Location){text.file, error->line, error->column}, error);
    return false;
}

bool pipeline_expand_kernels(Pipeline *pipeline, Error *error)
{
    KernelExpansion expansion = {pipeline, pipeline->arena, .snapshots.pipeline = pipeline};
    Map files = {0};
    for (size_t i = 0; i < pipeline->programs.count; i++) {
        Program *program = pipeline->programs.items[i];
        if (program->kernel && !read_kernel(pipeline->arena, program, &files, error))
            return false;
    }
    if (files.count == 0)
        return true;
    if (!rewrite_commands(pipeline, expand_command, &expansion, error))
        return false;
    commands_prepend(pipeline, expansion.uploads);
    pipeline_prune(pipeline);
    return pipeline_validate(pipeline, error);
}

Pipeline *pipeline_open(Arena *arena, const char *path, const Arrays *inputs, Strings settings,
                        Error *error)
{
    Pipeline *pipeline = pipeline_load_at(arena, path, inputs, settings, error);
    return pipeline && pipeline_expand_kernels(pipeline, error) ? pipeline : NULL;
}
