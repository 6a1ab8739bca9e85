/* Turns a pipeline's GLSL into GLSL ES 1.00, and changes the draws and textures that must follow:
 * names, first values of uniforms, matrix sizes, 1D textures and the viewport. */
#include "migrate/shared/bindings.h"
#include "migrate/shared/edit.h"
#include "migrate/shared/rewrite.h"
#include "migrate/shared/variants.h"
#include "migrate/steps/apply.h"
#include "migrate/steps/essl/passes.h"
#include "shader/glsl/precision.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The largest window in which a mediump float still holds the centre of every pixel. */
enum { MEDIUMP_WINDOW = 1024 };

/* What a draw asks of its program's conversion. */
typedef struct EsslForm {
    bool carries_frag_coord;
    bool drops_depth;
    size_t targets;
} EsslForm;

/* What a converted program asks of its draws. */
typedef struct EsslProgram {
    const char *viewport; /* the name of the uniform, or NULL */
    size_t first_limit;   /* its loops in Essl.limited */
    size_t end_limit;
} EsslProgram;

typedef struct EsslConversion {
    Essl essl;
    Variants variants;
    Map made; /* an EsslProgram, by the name of the new program */
    size_t programs;
} EsslConversion;

/* Whether the viewport ends within that window. Where it varies, the answer becomes a condition. */
static bool assume_window(Pipeline *pipeline, const Command *command)
{
    Arena *arena = pipeline->arena;
    const Formula *viewport = command_get(arena, command, SITE(VIEWPORT));
    const Formula *ends = FORMULA(arena, ADD, formula_slice(arena, viewport, 0, 2),
                                  formula_slice(arena, viewport, 2, 2));
    const Formula *reach =
        FORMULA(arena, MAX, formula_item(arena, ends, 0), formula_item(arena, ends, 1));
    const bool is_small = reach->value[0] <= MEDIUMP_WINDOW;
    pipeline_assume(pipeline, reach, is_small ? -(double)INFINITY : MEDIUMP_WINDOW + 1,
                    is_small ? MEDIUMP_WINDOW : (double)INFINITY, command->origin,
                    is_small ? "gl_FragCoord tells all pixels apart in mediump"
                             : "a varying must stand in for gl_FragCoord");
    return is_small;
}

/* A varying can stand in for gl_FragCoord, but not along a line or across a wide point, where it
 * does not follow the pixels. Nor can it hold a depth that the rasterizer shifts. */
static bool choose_form(Pipeline *pipeline, const Essl *essl, const Command *command,
                        const Trees *trees, EsslForm *form)
{
    const Draw *draw = &command->draw;
    const bool has_points = geometry_draws(draw->geometry, PRIMITIVE_POINTS, PRIMITIVE_POINTS);
    const bool has_lines = geometry_draws(draw->geometry, PRIMITIVE_LINES, PRIMITIVE_LINE_STRIP);
    const bool sees_shifted_depth =
        draw_has_trait(draw, SHIFTS_DEPTH) && essl_reads_window_depth(trees->stage[STAGE_FRAGMENT]);
    *form = (EsslForm){
        .carries_frag_coord =
            used_builtin(trees->stage[STAGE_FRAGMENT], "gl_FragCoord") &&
            !essl->options->no_highp &&
            !((has_points || has_lines || sees_shifted_depth) && assume_window(pipeline, command)),
        .drops_depth = used_builtin(trees->stage[STAGE_FRAGMENT], "gl_FragDepth") &&
                       (!draw->depth_target || draw->depth_test == TEST_OFF),
        .targets = draw->target_count > 1 ? draw->target_count : 1,
    };
    if (form->carries_frag_coord && sees_shifted_depth)
        return refuse(
            essl->error, command->location,
            "Read only the x and y of gl_FragCoord, and pass the depth in a varying of your own.",
            "beyond %d pixels a varying stands in for gl_FragCoord, and its z would lack this "
            "draw's depth offset",
            MEDIUMP_WINDOW);
    return !form->carries_frag_coord || !has_lines ||
           refuse(essl->error, command->location,
                  "Draw triangles, or pass the position in a varying of your own.",
                  "gl_FragCoord is mediump in GLSL ES, too coarse for lines beyond %d pixels",
                  MEDIUMP_WINDOW);
}

void essl_match_invariance(Tree *vertex, Tree *fragment)
{
    Map received = {0};
    const Stmts *globals = &fragment->globals;
    for (size_t i = 0; i < globals->count; i++)
        if (globals->items[i]->symbol)
            map_put(vertex->arena, &received, globals->items[i]->symbol->name,
                    globals->items[i]->symbol);
    for (size_t i = 0; i < vertex->globals.count; i++) {
        Symbol *symbol = vertex->globals.items[i]->symbol;
        Symbol *twin = symbol ? map_get(&received, symbol->name) : NULL;
        if (twin && symbol->storage == STORAGE_VARYING && twin->storage == STORAGE_VARYING)
            symbol->invariant = twin->invariant = symbol->invariant || twin->invariant;
    }
}

static Program *convert_program(EsslConversion *conversion, const Program *program,
                                const Parsed *parsed, EsslForm form)
{
    Essl *essl = &conversion->essl;
    Arena *arena = conversion->variants.pipeline->arena;
    const char *key = arena_format(arena, "essl %d%d %zu", form.carries_frag_coord,
                                   form.drops_depth, form.targets);
    Program *variant = variants_find(&conversion->variants, program, key);
    if (variant)
        return variant;
    const Trees trees = {{tree_clone(parsed->trees.stage[STAGE_VERTEX]),
                          tree_clone(parsed->trees.stage[STAGE_FRAGMENT])}};
    essl->targets = form.targets;
    EsslProgram *made = arena_new(arena, EsslProgram);
    made->first_limit = essl->limited.count;
    if (form.drops_depth)
        essl_drop_depth(trees.stage[STAGE_FRAGMENT]);
    essl->counts[ESSL_FRAG_DEPTH] += form.drops_depth;
    if (!essl_convert(essl, trees.stage[STAGE_VERTEX]) ||
        !essl_convert(essl, trees.stage[STAGE_FRAGMENT]))
        return NULL;
    made->end_limit = essl->limited.count;
    if (form.carries_frag_coord)
        made->viewport =
            essl_carry_frag_coord(essl, trees.stage[STAGE_VERTEX], trees.stage[STAGE_FRAGMENT]);
    else
        essl_copy_frag_coord(essl);
    essl_match_invariance(trees.stage[STAGE_VERTEX], trees.stage[STAGE_FRAGMENT]);
    if (essl->options->no_highp)
        trees_share_mediump(trees.stage[STAGE_VERTEX], trees.stage[STAGE_FRAGMENT]);
    variant = variants_make(&conversion->variants, program, key, "", trees, essl->error);
    if (variant)
        map_put(arena, &conversion->made, variant->name, made);
    conversion->programs++;
    return variant;
}

static bool is_set(const Draw *draw, const char *name)
{
    const size_t length = strlen(name);
    for (size_t i = 0; i < draw->uniforms.count; i++) {
        const Uniform *uniform = &draw->uniforms.items[i];
        if (strcmp(uniform->name, name) == 0)
            return true;
        /* `name` may be one of the elements that a longer uniform covers. */
        const char *bracket = name[length - 1] == ']' ? strrchr(name, '[') : NULL;
        const size_t stem = bracket ? (size_t)(bracket - name) : 0;
        if (!bracket || strncmp(uniform->name, name, stem) != 0 ||
            (uniform->name[stem] != '[' && uniform->name[stem] != '\0'))
            continue;
        const size_t first = uniform->name[stem] ? strtoul(uniform->name + stem + 1, NULL, 10) : 0;
        const size_t element = strtoul(bracket + 1, NULL, 10);
        if (element >= first && element < first + uniform->count)
            return true;
    }
    return false;
}

/* Sets each part of a uniform that the draw leaves to its initialiser. */
static void add_first_value(Arena *arena, const Draw *given, Draw *draw, const char *name,
                            Type type, const double *scalars)
{
    for (unsigned i = 0; i < type.length; i++)
        add_first_value(arena, given, draw, arena_format(arena, "%s[%u]", name, i),
                        type_element(type), scalars + i * type_components(type_element(type)));
    for (size_t i = 0; type.length == 0 && type.structure && i < type.structure->fields.count;
         i++) {
        const Field *field = &type.structure->fields.items[i];
        add_first_value(arena, given, draw, arena_format(arena, "%s.%s", name, field->name),
                        field->type, scalars);
        scalars += type_components(field->type);
    }
    if (!type_is_numeric(type) || is_set(given, name))
        return;
    float *values = arena_alloc(arena, type_components(type), sizeof *values);
    for (size_t i = 0; i < type_components(type); i++)
        values[i] = (float)scalars[i];
    const UniformType kind = type.base != TYPE_FLOAT ? UNIFORM_INT
                             : type_is_matrix(type)  ? UNIFORM_MATRIX
                                                     : UNIFORM_FLOAT;
    vec_push(arena, &draw->uniforms, ((Uniform){name, kind, type.rows, type.columns, 1, values}));
}

static void add_first_values(Arena *arena, Draw *draw, const Trees *trees)
{
    for (Stage stage = 0; stage < STAGE_COUNT; stage++) {
        const Draw given = *draw;
        const Stmts *globals = &trees->stage[stage]->globals;
        for (size_t i = 0; i < globals->count; i++) {
            const Symbol *symbol = globals->items[i]->symbol;
            if (symbol && symbol->storage == STORAGE_UNIFORM && symbol->value.count > 0)
                add_first_value(arena, &given, draw, symbol->name, symbol->type,
                                symbol->value.scalars);
        }
    }
}

static void pad_matrix(Arena *arena, Draw *draw, Uniform *uniform)
{
    const Site site = SITE(UNIFORM, .name = uniform->name);
    const Formula *given = draw_get(arena, draw, site), *zero = formula_number(arena, 0);
    const size_t size = uniform->rows > uniform->columns ? uniform->rows : uniform->columns;
    const size_t count = uniform->count * size * size;
    const Formula **numbers = arena_alloc(arena, count, sizeof(const Formula *));
    for (size_t i = 0, next = 0; i < count; i++) {
        const bool is_given = i % size < uniform->rows && i / size % size < uniform->columns;
        numbers[i] = is_given ? formula_item(arena, given, next++) : zero;
    }
    uniform->rows = uniform->columns = (unsigned)size;
    draw_put(arena, draw, site, formula_apply(arena, FORMULA_LIST, numbers, count));
}

/* Follows the shaders' new names in one such as "lights[1].flat". */
static void rename_path(EsslConversion *conversion, const char **path)
{
    Arena *arena = conversion->variants.pipeline->arena;
    if (!*path || conversion->essl.renames.count == 0)
        return;
    Text text = {.arena = arena};
    for (const char *part = *path; *part;) {
        const size_t length = strcspn(part, "[].");
        const MapEntry *entry = map_find(&conversion->essl.renames, (Bytes){part, length});
        text_add(&text, entry ? entry->value : arena_copy(arena, part, length));
        part += length;
        if (*part)
            text_add_char(&text, *part++);
    }
    *path = text_string(&text);
}

static void adapt_draw(EsslConversion *conversion, Draw *draw, const Trees *trees,
                       const char *viewport)
{
    Arena *arena = conversion->variants.pipeline->arena;
    add_first_values(arena, draw, trees);
    for (size_t i = 0; i < draw->formulas.count; i++)
        rename_path(conversion, &draw->formulas.items[i].site.name);
    for (size_t i = 0; i < draw->uniforms.count; i++) {
        Uniform *uniform = &draw->uniforms.items[i];
        rename_path(conversion, &uniform->name);
        if (uniform->type == UNIFORM_MATRIX && uniform->rows != uniform->columns)
            pad_matrix(arena, draw, uniform);
    }
    for (size_t i = 0; i < draw->bindings.count; i++)
        rename_path(conversion, &draw->bindings.items[i].sampler);
    for (size_t i = 0; i < draw->constants.count; i++)
        rename_path(conversion, &draw->constants.items[i].attribute.name);
    for (size_t i = 0; i < draw->geometry->arrays.count; i++)
        rename_path(conversion, &draw->geometry->arrays.items[i].attribute.name);
    if (viewport)
        draw_set_uniform(arena, draw, viewport, 4, 1, draw_get(arena, draw, SITE(VIEWPORT)));
}

static bool is_desktop(const Program *program)
{
    const Shader *shader = program->shaders[STAGE_FRAGMENT];
    return !shader || shader->language != LANGUAGE_ESSL;
}

/* Whether a sampler is 1D, which may share a unit with a 2D one, or is in an array or struct. */
static bool has_tangled_samplers(const Parsed *parsed)
{
    for (size_t i = 0; i < parsed->uniforms.count; i++) {
        const Type type = parsed->uniforms.items[i]->type;
        if (type_has_sampler(type) &&
            (type.length > 0 || type.structure || type.target == TARGET_1D))
            return true;
    }
    return false;
}

static bool prepare_draw(EsslConversion *conversion, Command *command)
{
    Error *error = conversion->essl.error;
    const Program *program = command->draw.program;
    if (!program->shaders[STAGE_VERTEX] || !program->shaders[STAGE_FRAGMENT])
        return refuse(error, program->location, "Apply the step 'builtins' first.",
                      "the program '%s' uses a fixed stage", program->name);
    const Parsed *parsed = variants_read(&conversion->variants, program, error);
    if (!parsed)
        return false;
    for (Stage stage = 0; stage < STAGE_COUNT; stage++)
        tree_take_names(conversion->essl.names, parsed->trees.stage[stage]);
    return !has_tangled_samplers(parsed) || bindings_settle(&conversion->variants, command, error);
}

/* Where a parameter says how far a loop goes, the limit becomes a condition on it. */
static bool assume_loop_limits(EsslConversion *conversion, const Command *command,
                               const EsslProgram *made)
{
    Pipeline *pipeline = conversion->variants.pipeline;
    for (size_t i = made->first_limit; i < made->end_limit; i++) {
        const LoopLimit *limit = &conversion->essl.limited.items[i];
        const Formula *whole =
            formulas_find(&command->draw.formulas, SITE(UNIFORM, .name = limit->uniform));
        const Formula *end = whole && limit->lane < whole->size
                                 ? formula_item(pipeline->arena, whole, limit->lane)
                                 : NULL;
        if (!formula_varies(end))
            continue;
        if (end->value[0] > limit->most)
            return refuse(conversion->essl.error, limit->location, "Raise --loop-limit.",
                          "the loop is whole only while %s, and a parameter makes that %.9g",
                          limit->condition, end->value[0]);
        pipeline_assume(pipeline, end, -INFINITY, limit->most, command->origin,
                        "no loop in a shader is cut short");
    }
    return true;
}

static bool convert_draw(EsslConversion *conversion, Command *command)
{
    Draw *draw = &command->draw;
    Error *error = conversion->essl.error;
    const Parsed *parsed = variants_read(&conversion->variants, draw->program, error);
    EsslForm form;
    if (!parsed || !choose_form(conversion->variants.pipeline, &conversion->essl, command,
                                &parsed->trees, &form))
        return false;
    Program *program = convert_program(conversion, draw->program, parsed, form);
    if (!program)
        return false;
    const EsslProgram *made = map_get(&conversion->made, program->name);
    adapt_draw(conversion, draw, &parsed->trees, made->viewport);
    return assume_loop_limits(conversion, command, made) &&
           variants_assign(&conversion->variants, draw, program, error);
}

static size_t widen_1d_textures(Pipeline *pipeline)
{
    size_t count = 0;
    for (size_t i = 0; i < pipeline->textures.count; i++) {
        Texture *texture = pipeline->textures.items[i];
        if (texture->target != TARGET_1D)
            continue;
        texture->target = TARGET_2D;
        texture->sampling.wrap[1] = WRAP_CLAMP_TO_EDGE;
        count++;
    }
    return count;
}

static void add_notes(Pipeline *pipeline, const Essl *essl)
{
    if (essl->counts[ESSL_LOOP_LIMITED] > 0)
        note_for_reader(pipeline, arena_format(pipeline->arena,
                                               "Loops with no constant bound stop after %u trips.",
                                               essl->options->loop_limit));
}

bool step_essl(Pipeline *pipeline, const StepOptions *options, StepReport *report, Error *error)
{
    EsslConversion conversion = {
        .essl = {.options = options,
                 .error = error,
                 .names = tree_new(pipeline->arena, "", STAGE_VERTEX, DIALECT_110)},
        .variants = {.pipeline = pipeline},
    };
    const Commands draws = list_draws(pipeline);
    for (size_t i = 0; i < draws.count; i++)
        if (is_desktop(draws.items[i]->draw.program) && !prepare_draw(&conversion, draws.items[i]))
            return false;
    for (size_t i = 0; i < draws.count; i++)
        if (is_desktop(draws.items[i]->draw.program) && !convert_draw(&conversion, draws.items[i]))
            return false;
    variants_finish(&conversion.variants);
    note_change(pipeline, report, conversion.programs, "program",
                options->no_highp ? "now GLSL ES 1.00, with mediump fragment shaders"
                                  : "now GLSL ES 1.00, in highp");
    note_change(pipeline, report, widen_1d_textures(pipeline), "texture",
                "1D became 2D, one row high");
    essl_list_changes(&conversion.essl, pipeline->arena, report);
    add_notes(pipeline, &conversion.essl);
    pipeline->extensions |= es_extensions_complete(conversion.essl.used);
    return true;
}
