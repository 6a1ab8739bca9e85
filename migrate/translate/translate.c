/* Translates single shaders. For OpenGL ES they are wrapped in a pipeline of one draw, which goes
 * through the steps that change shaders and keep their interface. */
#include "migrate/translate/translate.h"

#include "core/base/file.h"
#include "migrate/shared/rewrite.h"
#include "migrate/steps/essl/essl.h"
#include "migrate/steps/glsl/glsl.h"
#include "migrate/translate/link.h"
#include "migrate/translate/renaming.h"
#include "migrate/translate/unset.h"
#include "shader/arb/lower.h"
#include "shader/glsl/precision.h"
#include "shader/tree/builtin.h"
#include "shader/tree/print.h"
#include "shader/tree/walk.h"

#include <string.h>

typedef struct Translator {
    Arena *arena;
    bool is_for_es;
    const StepOptions *options;
    const Profile *profile;
    Translations *out;
    Error *error;
} Translator;

/* A vertex and a fragment shader, or just one. */
typedef struct StagePair {
    const Subject *originals[STAGE_COUNT];

    const Shader *shaders[STAGE_COUNT];
    const char *zeroed[STAGE_COUNT];
} StagePair;

static bool is_taken(const Translations *translations, const char *name)
{
    for (size_t i = 0; i < translations->count; i++) {
        if (strcmp(translations->items[i].shader->file, name) == 0)
            return true;
    }
    return false;
}

static void add_translation(const Translator *translator, Translation translation,
                            const char *source, Language language)
{
    Arena *arena = translator->arena;
    const Stage stage = translation.original->stage;
    const char *stem = translation.original->name;
    if (translation.is_part)
        stem = arena_format(arena, "%s_target%zu", stem, translation.target);
    const char *name = arena_format(arena, "%s%s", stem, glsl_extension(stage));
    for (size_t number = 2; is_taken(translator->out, name); number++)
        name = arena_format(arena, "%s_%zu%s", stem, number, glsl_extension(stage));
    if (translation.original->tree && !translation.original->tree->main)
        vec_push(arena, &translation.notes,
                 "it has no main(), so it must be linked with a shader that has");
    if (translation.partner && stage == STAGE_FRAGMENT && translation.target == 0)
        link_note_unwritten(translation.partner, translation.original, &translation.notes);
    translation.shader = shader_new(arena, name, stage, language, source);
    vec_push(arena, translator->out, translation);
}

static bool lower_pair(const Translator *translator, StagePair *pair)
{
    for (Stage stage = 0; stage < STAGE_COUNT; stage++) {
        const Subject *subject = pair->originals[stage];
        const Subject *other =
            pair->originals[stage == STAGE_VERTEX ? STAGE_FRAGMENT : STAGE_VERTEX];
        if (!subject)
            continue;
        if (translator->is_for_es && !subject_is_whole(subject, translator->error))
            return false;
        const ArbPartner partner = {.program = other ? other->program : NULL};
        Tree *tree = subject->tree ? tree_clone(subject->tree)
                                   : arb_lower(translator->arena, subject->program, partner).tree;
        if (tree->dialect == DIALECT_ES100 && !translator->is_for_es)
            tree->dialect = DIALECT_120;
        /* What has to be renamed must get the same new name in both. */
        if (subject->tree && other && other->tree)
            tree_take_names(tree, other->tree);
        if (translator->is_for_es && subject->tree && !subject_is_es(subject))
            pair->zeroed[stage] = tree_zero_unset(tree);
        tree->travels = translator->is_for_es;
        pair->shaders[stage] = tree_to_shader(translator->arena, tree, NULL, translator->error);
        if (!pair->shaders[stage])
            return false;
    }
    return true;
}

static void bind_textures(Pipeline *pipeline, Draw *draw, const Subject *subject)
{
    for (size_t i = 0; i < subject->slots.count; i++) {
        const Slot *slot = subject->slots.items[i];
        if (slot->kind != SLOT_SAMPLER)
            continue;
        const TextureTarget target = slot->type.target;
        Texture *texture = pipeline_add_texture(
            pipeline, "sampled", target, slot->type.shadow ? FORMAT_DEPTH : FORMAT_RGBA8, 1, 1);
        texture->sampling.compare = slot->type.shadow ? TEST_LEQUAL : TEST_OFF;
        vec_push(pipeline->arena, &draw->bindings,
                 (Binding){.unit = (unsigned)draw->bindings.count,
                           .texture = texture,
                           .sampler = slot->symbol ? slot->name : slot->key});
    }
}

static size_t count_targets(const Subject *fragment)
{
    size_t count = 1;
    for (size_t i = 0; fragment && i < fragment->slots.count; i++) {
        size_t target = 0;
        if (slot_target(fragment->slots.items[i], &target) && target >= count)
            count = target + 1;
    }
    return count;
}

/* The targets are its first textures, in their order. */
static Pipeline *wrap_pair(Arena *arena, const StagePair *pair)
{
    static const float corners[] = {0, 0, 1, 0, 0, 1};
    Pipeline *pipeline = pipeline_new(arena, "translation");
    Draw *draw = &pipeline_add_command(pipeline, &pipeline->commands, COMMAND_DRAW)->draw;
    /* The fixed stage would have a lone vertex shader supply it with a colour. */
    const Shader *fragment = pair->shaders[STAGE_FRAGMENT];
    if (!fragment)
        fragment = shader_new(arena, "plain.frag", STAGE_FRAGMENT, LANGUAGE_GLSL,
                              "void main() { gl_FragColor = vec4(0.0); }");
    draw->program = pipeline_add_program(pipeline, "shader", pair->shaders[STAGE_VERTEX], fragment);
    draw->geometry = pipeline_add_geometry(pipeline, "triangle", GEOMETRY_BUFFERS);
    draw->geometry->vertex_count = 3;
    vec_push(arena, &draw->geometry->arrays,
             (VertexArray){{.kind = ATTRIBUTE_POSITION}, 2, corners});
    vec_push(arena, &draw->geometry->ranges, (Range){PRIMITIVE_TRIANGLES, 0, 3});
    draw->viewport = (Rect){0, 0, 1, 1};
    draw->target_count = count_targets(pair->originals[STAGE_FRAGMENT]);
    for (size_t i = 0; i < draw->target_count; i++)
        draw->targets[i] =
            pipeline_add_texture(pipeline, "target", TARGET_2D, FORMAT_RGBA32F, 1, 1);
    for (Stage stage = 0; stage < STAGE_COUNT; stage++) {
        if (pair->originals[stage])
            bind_textures(pipeline, draw, pair->originals[stage]);
    }
    return pipeline;
}

/* A shader that is GLSL ES already is still held to Appendix A, but keeps its own precisions. */
static bool convert_tree(const Translator *translator, Tree *tree, Strings *notes)
{
    const bool was_es = tree->dialect == DIALECT_ES100;
    const Stmt *own_first = NULL;
    for (size_t i = tree->globals.count; was_es && i-- > 0;)
        own_first =
            tree->globals.items[i]->kind == STMT_PRECISION ? tree->globals.items[i] : own_first;
    tree->dialect = was_es ? DIALECT_120 : tree->dialect;
    StepReport report = {0};
    if (!essl_convert_tree(tree, translator->options, &report, translator->error))
        return false;
    *notes = report.changes;
    if (was_es && translator->options->no_highp && tree->stage == STAGE_FRAGMENT)
        tree_lower_to_mediump(tree);
    Stmts *globals = &tree->globals;
    while (was_es && globals->items[0]->kind == STMT_PRECISION && globals->items[0] != own_first)
        *globals = (Stmts){globals->items + 1, globals->count - 1, globals->capacity - 1};
    return true;
}

static bool writes_back_color(const Subject *subject)
{
    for (size_t i = 0; i < subject->slots.count; i++) {
        if (slot_is_back_color(subject->slots.items[i]))
            return true;
    }
    return false;
}

static bool has_centroid(const Subject *subject)
{
    for (size_t i = 0; i < subject->slots.count; i++) {
        if (subject->slots.items[i]->symbol && subject->slots.items[i]->symbol->centroid)
            return true;
    }
    return false;
}

static bool list_cut_loop(Walk *walk, Stmt *stmt)
{
    LoopLimits *limits = walk->context;
    if (stmt->cut_off)
        vec_push(walk->tree->arena, &limits->loops, stmt->location);
    return true;
}

/* The step essl uses some extensions unasked, and a GPU may lack those too. */
static bool check_extension(Walk *walk, Expr *expr)
{
    const Translator *translator = walk->context;
    const EsExtensions missing =
        extension_in_es(expr_extension(expr, walk->tree->stage, DIALECT_ES100)) &
        ~profile_extensions(translator->profile);
    if (missing)
        walk->stop = !refuse(translator->error, expr->location,
                             "Do without it, or add it to the profile if your driver has it.",
                             "this needs %s, which %s lacks",
                             es_extensions_text(translator->arena, missing, " and "),
                             translator->profile->name);
    return true;
}

/* What is past a limit of the GPU is refused. What it would still run gets a note. */
static bool hold_to_profile(const Translator *translator, Tree *tree, Strings *notes)
{
    Translator context = *translator;
    if (!walk_tree(&(Walk){.tree = tree, .context = &context, .enter_expr = check_extension}))
        return false;
    const ProfileFindings findings = profile_inspect(translator->profile, tree);
    for (size_t i = 0; i < findings.count; i++) {
        const ProfileFinding *finding = &findings.items[i];
        if (finding->rule == PROFILE_RULE_COUNT || finding->rule == PROFILE_RULE_APPENDIX_A)
            return refuse(translator->error, finding->location, finding->advice, "%s",
                          finding->message);
        Error line;
        error_set_at(&line, ERROR_NONE, finding->location, "%s", finding->message);
        error_hint(&line, "%s", finding->advice);
        vec_push(translator->arena, notes, arena_string(translator->arena, line.message));
    }
    return true;
}

/* `tree` is converted. */
static bool add_essl(const Translator *translator, Translation translation, Tree *tree)
{
    if (translator->profile && !hold_to_profile(translator, tree, &translation.notes))
        return false;
    translation.limits.turns = translator->options->loop_limit;
    walk_tree(&(Walk){.tree = tree, .context = &translation.limits, .enter_stmt = list_cut_loop});
    if (translation.zeroed)
        vec_push(translator->arena, &translation.notes,
                 arena_format(translator->arena,
                              "what is read before it is set now starts at 0, as on most desktop "
                              "drivers: %s",
                              translation.zeroed));
    if (writes_back_color(translation.original))
        vec_push(translator->arena, &translation.notes,
                 "the back colours are dropped, since OpenGL ES has no two-sided colour");
    if (subject_find_key(translation.original, SLOT_OUTPUT, "gl_ClipVertex"))
        vec_push(translator->arena, &translation.notes,
                 "gl_ClipVertex is dropped, since OpenGL ES has no clip planes; to keep a plane, "
                 "pass its distance as a varying, and discard");
    if (has_centroid(translation.original))
        vec_push(translator->arena, &translation.notes,
                 "`centroid` is dropped, since GLSL ES lacks it; only multisampled edges change");
    if (!subject_is_es(translation.original) &&
        subject_find_key(translation.original, SLOT_OUTPUT, KEY_POINT_SIZE))
        vec_push(translator->arena, &translation.notes,
                 "gl_PointSize is mediump in OpenGL ES, and may keep only 11 bits");
    if (translation.is_part && translation.target == 0 &&
        subject_computes_target(translation.original))
        vec_push(translator->arena, &translation.notes,
                 "gl_FragData has a computed index, so every target gets a shader; use those that "
                 "it writes");
    if (!translation.partner &&
        subject_find_key(translation.original, SLOT_OUTPUT, KEY_POINT_SIZE) &&
        !subject_find_key(translation.original, SLOT_OUTPUT, "gl_TexCoord[0]"))
        vec_push(translator->arena, &translation.notes,
                 "a fragment shader that reads gl_TexCoord links with it only if both are "
                 "translated in one call");
    renaming_add_notes(tree, &translation.notes);
    translation.origins = tree->origins;
    tree->travels = false;
    const Shader *converted = tree_to_shader(translator->arena, tree, NULL, translator->error);
    if (converted)
        add_translation(translator, translation, converted->source, LANGUAGE_ESSL);
    return converted != NULL;
}

/* Each still has its shader in desktop GLSL. A vertex shader comes first. */
static bool convert_parts(const Translator *translator, Translations parts)
{
    for (size_t i = 0; i < parts.count; i++) {
        Tree *tree = parts.items[i].shader->tree;
        if (!convert_tree(translator, tree, &parts.items[i].notes))
            return false;
        if (i == 0 || !parts.items[i].partner)
            continue;
        Tree *vertex = parts.items[0].shader->tree;
        essl_match_invariance(vertex, tree);
        if (translator->options->no_highp)
            trees_share_mediump(vertex, tree);
        if (!link_check(vertex, tree, translator->error))
            return false;
    }
    for (size_t i = 0; i < parts.count; i++) {
        if (!add_essl(translator, parts.items[i], parts.items[i].shader->tree))
            return false;
    }
    return true;
}

static bool pair_to_es(const Translator *translator, const StagePair *pair)
{
    /* With `split` last, the others work once, and the one vertex shader suits every part. */
    static const Step steps[] = {STEP_NORMALIZE, STEP_BUILTINS, STEP_SPLIT};
    const Pipeline *wrapped = wrap_pair(translator->arena, pair), *pipeline = wrapped;
    const bool splits =
        !(extension_features(translator->options->extensions) & FEATURE(DRAW_BUFFERS));
    /* A lone shader does not say how its depths are compared, so `normalize` must leave that. */
    StepOptions options = *translator->options;
    options.extensions = 0;
    for (size_t i = 0; i < COUNT_OF(steps) - !splits; i++) {
        pipeline = step_apply(translator->arena, steps[i], pipeline, &options, &(StepReport){0},
                              translator->error);
        if (!pipeline)
            return false;
    }
    const Commands draws = list_draws(pipeline);
    const Subject *vertex = pair->originals[STAGE_VERTEX];
    const Subject *fragment = pair->originals[STAGE_FRAGMENT];
    Translations parts = {0};
    if (vertex)
        vec_push(translator->arena, &parts,
                 ((Translation){vertex, fragment,
                                draws.items[0]->draw.program->shaders[STAGE_VERTEX], .target = 0}));
    for (size_t i = 0; fragment && i < draws.count; i++) {
        const Draw *draw = &draws.items[i]->draw;
        vec_push(translator->arena, &parts,
                 ((Translation){
                     fragment, vertex, draw->program->shaders[STAGE_FRAGMENT],
                     .is_part = splits && count_targets(fragment) > 1,
                     .target = pipeline_find_texture(wrapped, draw->targets[0]->name)->index}));
    }
    for (size_t i = 0; i < parts.count; i++)
        parts.items[i].zeroed = pair->zeroed[parts.items[i].original->stage];
    return convert_parts(translator, parts);
}

static bool translate_pair(const Translator *translator, StagePair *pair)
{
    const Subject *vertex = pair->originals[STAGE_VERTEX];
    const Subject *fragment = pair->originals[STAGE_FRAGMENT];
    const bool is_glsl_pair = vertex && fragment && vertex->tree && fragment->tree;
    if ((is_glsl_pair && vertex->tree->main &&
         !link_check(vertex->tree, fragment->tree, translator->error)) ||
        !lower_pair(translator, pair))
        return false;
    if (translator->is_for_es)
        return pair_to_es(translator, pair);
    for (Stage stage = 0; stage < STAGE_COUNT; stage++) {
        const Translation translation = {.original = pair->originals[stage],
                                         .partner = stage == STAGE_VERTEX ? fragment : vertex};
        if (pair->shaders[stage])
            add_translation(translator, translation, pair->shaders[stage]->source, LANGUAGE_GLSL);
    }
    return true;
}

static bool go_together(const Subjects *subjects, const Subject *a, const Subject *b)
{
    return a->stage != b->stage &&
           (subjects->count == STAGE_COUNT ||
            (string_equal(a->name, b->name) &&
             string_equal(path_folder(a->arena, a->file), path_folder(b->arena, b->file))));
}

bool translate_subjects(Arena *arena, const Subjects *subjects, const TranslateOptions *options,
                        Translations *translations, Error *error)
{
    const Translator translator = {arena,           level_has(options->level, FEATURE(ESSL)),
                                   &options->steps, options->profile,
                                   translations,    error};
    bool *is_done = arena_alloc(arena, subjects->count + 1, sizeof *is_done);
    for (size_t i = 0; i < subjects->count; i++) {
        const Subject *subject = subjects->items[i];
        if (is_done[i])
            continue;
        StagePair pair = {0};
        pair.originals[subject->stage] = subject;
        size_t other = i + 1;
        while (other < subjects->count &&
               (is_done[other] || !go_together(subjects, subject, subjects->items[other])))
            other++;
        is_done[other] = true;
        if (other < subjects->count)
            pair.originals[subjects->items[other]->stage] = subjects->items[other];
        if (!translate_pair(&translator, &pair))
            return false;
    }
    return true;
}
