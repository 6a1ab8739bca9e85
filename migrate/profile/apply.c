/* Holds a pipeline against a profile, and lowers its shaders to what the GPU would run. */
#include "migrate/profile/profile.h"

#include "core/level/extensions.h"
#include "core/pipeline/names.h"
#include "migrate/shared/rewrite.h"
#include "shader/glsl/glsl.h"
#include "shader/glsl/precision.h"
#include "shader/tree/print.h"

/* A float carries 32 bits through a texture only with all of its own mantissa. */
enum { SINGLE_BITS = 23 };

static bool check_encoding(const Profile *profile, const Texture *texture, Error *error)
{
    const bool wide = texture->encoding == ENCODING_FLOAT32 ||
                      texture->encoding == ENCODING_UINT32 || texture->encoding == ENCODING_INT32;
    const int bits = profile->limits.fragment_precision_bits;
    return !wide || bits >= SINGLE_BITS ||
           refuse(error, texture->location,
                  "Keep the numbers in 16-bit fixed point or in bytes: 'glstep migrate --pack "
                  "fixed16:SCALE'.",
                  "texture '%s' holds %s, but fragment shaders on %s have %s%d bits of mantissa, "
                  "not %d",
                  texture->name, encoding_names.items[texture->encoding], profile->name,
                  profile_lacks_highp(profile) ? "no highp: " : "", bits, SINGLE_BITS);
}

static bool check_textures(const Profile *profile, const Pipeline *pipeline, Error *error)
{
    const int size = profile->limits.texture_size;
    for (size_t i = 0; i < pipeline->textures.count; i++)
        if (!check_encoding(profile, pipeline->textures.items[i], error))
            return false;
    for (size_t i = 0; i < pipeline->textures.count; i++) {
        const Texture *texture = pipeline->textures.items[i];
        if (texture->width > size || texture->height > size)
            return refuse(error, texture->location,
                          "Lay the data out in more rows, or in several textures.",
                          "texture '%s' is %d by %d, and %s allows %d by %d", texture->name,
                          texture->width, texture->height, profile->name, size, size);
    }
    return true;
}

static bool check_extensions(const Profile *profile, const Pipeline *pipeline, Error *error)
{
    const EsExtensions missing = pipeline_needs(pipeline, LEVEL_GLES2) & ~profile->extensions;
    SCRATCH_ARENA(scratch);
    return !missing ||
           refuse(error, (Location){0},
                  "Port it without that, or add it to the profile if your driver has it.",
                  "'%s' needs %s, which %s lacks", pipeline->name,
                  es_extensions_text(&scratch, missing, " and "), profile->name);
}

static bool check_units(const Profile *profile, const Command *command, Error *error)
{
    const int units = profile->limits.texture_units;
    for (size_t i = 0; i < command->draw.bindings.count; i++) {
        const unsigned unit = command->draw.bindings.items[i].unit;
        if (unit >= (unsigned)units)
            return refuse(error, command->location,
                          "Use lower units, join textures, or divide the pass.",
                          "pass '%s' uses texture unit %u, and %s has units 0 to %d",
                          command_label(command), unit, profile->name, units - 1);
    }
    return true;
}

static void add_note(Arena *arena, Strings *notes, const ProfileFinding *finding)
{
    Error line;
    error_set_at(&line, ERROR_NONE, finding->location, "%s%s", finding->message,
                 finding->rule == PROFILE_RULE_HIGHP ? "; here it runs in mediump" : "");
    error_hint(&line, "%s", finding->advice);
    if (!strings_contain(notes, line.message))
        vec_push(arena, notes, arena_string(arena, line.message));
}

static Tree *inspect_shader(Arena *arena, const Profile *profile, const Shader *shader,
                            Strings *notes, Error *error)
{
    enum { MAX_NOTES = 100 };
    const GlslOptions options = {
        .es = true, .no_highp = profile_lacks_highp(profile), .absent = ~profile->extensions};
    Tree *tree = glsl_parse(arena, shader->file, bytes_of_string(shader->source), shader->stage,
                            options, error);
    const ProfileFindings findings = tree ? profile_inspect(profile, tree) : (ProfileFindings){0};
    for (size_t i = 0; i < findings.count; i++) {
        const ProfileFinding *finding = &findings.items[i];
        if (finding->rule == PROFILE_RULE_COUNT || finding->rule == PROFILE_RULE_APPENDIX_A) {
            (void)refuse(error, finding->location, finding->advice, "%s", finding->message);
            return NULL;
        }
        if (notes->count < MAX_NOTES)
            add_note(arena, notes, finding);
    }
    return tree;
}

/* The driver at hand has highp, and would take the other branch of an #ifdef. */
static bool may_use_highp(const Program *program)
{
    const char *fragment = program->shaders[STAGE_FRAGMENT]->source;
    return glsl_has_word(fragment, "highp") ||
           glsl_has_word(fragment, "GL_FRAGMENT_PRECISION_HIGH") ||
           glsl_has_word(program->shaders[STAGE_VERTEX]->source, "GL_FRAGMENT_PRECISION_HIGH");
}

static bool apply_to_program(Arena *arena, const Profile *profile, Program *program, Strings *notes,
                             Error *error)
{
    Tree *trees[STAGE_COUNT];
    for (Stage stage = 0; stage < STAGE_COUNT; stage++) {
        const Shader *shader = program->shaders[stage];
        if (!shader || shader->language != LANGUAGE_ESSL)
            return refuse(
                error, program->location,
                "Take the pipeline there first, with 'glstep migrate --to gles2 --profile P'.",
                "program '%s' is not in GLSL ES, and %s runs only gles2 and glsc2", program->name,
                profile->name);
        trees[stage] = inspect_shader(arena, profile, shader, notes, error);
        if (!trees[stage])
            return false;
    }
    if (!profile_lacks_highp(profile) || !may_use_highp(program))
        return true;
    tree_lower_to_mediump(trees[STAGE_FRAGMENT]);
    trees_share_mediump(trees[STAGE_VERTEX], trees[STAGE_FRAGMENT]);
    program->binary = (Bytes){0};
    for (Stage stage = 0; stage < STAGE_COUNT; stage++) {
        program->shaders[stage] = tree_to_shader(arena, trees[stage], NULL, error);
        if (!program->shaders[stage])
            return false;
    }
    return true;
}

const Pipeline *profile_apply(Arena *arena, const Profile *profile, const Pipeline *pipeline,
                              Strings *notes, Error *error)
{
    if (!check_textures(profile, pipeline, error))
        return NULL;
    Pipeline *copy = pipeline_clone(arena, pipeline);
    bool lowered = false;
    for (size_t i = 0; i < copy->programs.count; i++) {
        if (!apply_to_program(arena, profile, copy->programs.items[i], notes, error))
            return NULL;
        lowered |= copy->programs.items[i]->shaders[STAGE_FRAGMENT] !=
                   pipeline->programs.items[i]->shaders[STAGE_FRAGMENT];
    }
    if (!check_extensions(profile, pipeline, error))
        return NULL;
    const Commands draws = list_draws(copy);
    for (size_t i = 0; i < draws.count; i++)
        if (!check_units(profile, draws.items[i], error))
            return NULL;
    return lowered ? copy : pipeline;
}
