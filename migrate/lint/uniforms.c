/* GLSL ES links two stages only if the uniforms that they share agree in precision. Lint does not
 * see which shaders a program links, so it goes by their files. */
#include "migrate/lint/source.h"

#include "core/base/file.h"

#include <string.h>

typedef struct LintedUniform {
    const char *name;
    Precision precision;
    Location place;
} LintedUniform;

struct LintedShader {
    const char *file;
    Stage stage;
    VEC(LintedUniform) uniforms;
};

void uniforms_open_shader(LintSource *source, Stage stage)
{
    LintedShader *shader = arena_new(source->lint->arena, LintedShader);
    *shader = (LintedShader){.file = arena_string(source->lint->arena, source->text.file),
                             .stage = stage};
    vec_push(source->lint->arena, &source->lint->shaders, shader);
}

void uniforms_add(LintSource *source, const char *name, Precision precision, Location where)
{
    Lint *lint = source->lint;
    LintedShader *shader = lint->shaders.items[lint->shaders.count - 1];
    vec_push(
        lint->arena, &shader->uniforms,
        (LintedUniform){arena_string(lint->arena, name), precision, source_place(source, where)});
}

/* How near two shaders' files are. A fragment shader goes with the nearest vertex shaders. */
typedef enum Nearness { SAME_STEM, SAME_FOLDER, ANYWHERE, NEARNESS_COUNT } Nearness;

/* The vertex shaders of one stem or folder. */
typedef struct VertexGroup {
    size_t count;
    Map uniforms; /* the first of each name */
} VertexGroup;

static VertexGroup *group_of(Arena *arena, Map groups[NEARNESS_COUNT], const char *file,
                             Nearness nearness)
{
    const size_t lengths[NEARNESS_COUNT] = {
        [SAME_STEM] = strlen(file) - strlen(path_extension(file)),
        [SAME_FOLDER] = strlen(file) - strlen(path_base(file)),
    };
    MapEntry *entry = map_enter(arena, &groups[nearness], (Bytes){file, lengths[nearness]});
    if (!entry->value)
        entry->value = arena_new(arena, VertexGroup);
    return entry->value;
}

static void compare(Lint *lint, const LintedShader *fragment, const VertexGroup *vertices)
{
    static const char *const words[] = {"", "lowp", "mediump", "highp"};
    for (size_t i = 0; i < fragment->uniforms.count; i++) {
        const LintedUniform *own = &fragment->uniforms.items[i];
        const LintedUniform *twin = map_get(&vertices->uniforms, own->name);
        if (!twin || twin->precision == own->precision)
            continue;
        const char *feature = arena_format(
            lint->arena, "the uniform '%s' is %s here, and %s at %s:%u", own->name,
            words[own->precision], words[twin->precision], twin->place.file, twin->place.line);
        vec_push(lint->arena, &lint->findings,
                 (LintFinding){own->place, feature,
                               "the two stages will not link: give it one precision in both",
                               REMEDY_MANUAL});
    }
}

void uniforms_compare(Lint *lint)
{
    SCRATCH_ARENA(scratch);
    Map groups[NEARNESS_COUNT] = {0};
    for (size_t i = 0; i < lint->shaders.count; i++) {
        const LintedShader *shader = lint->shaders.items[i];
        for (Nearness near = 0; shader->stage == STAGE_VERTEX && near < NEARNESS_COUNT; near++) {
            VertexGroup *group = group_of(&scratch, groups, shader->file, near);
            group->count++;
            for (size_t j = shader->uniforms.count; j-- > 0;) {
                LintedUniform *uniform = &shader->uniforms.items[j];
                if (!map_get(&group->uniforms, uniform->name))
                    map_put(&scratch, &group->uniforms, uniform->name, uniform);
            }
        }
    }
    for (size_t i = 0; i < lint->shaders.count; i++) {
        const LintedShader *shader = lint->shaders.items[i];
        for (Nearness near = 0; shader->stage == STAGE_FRAGMENT && near < NEARNESS_COUNT; near++) {
            const VertexGroup *group = group_of(&scratch, groups, shader->file, near);
            if (group->count == 0 || (near == ANYWHERE && group->count > 1))
                continue;
            compare(lint, shader, group);
            break;
        }
    }
}
