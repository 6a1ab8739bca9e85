#include "migrate/shared/stamps.h"

#include "core/pipeline/parameters.h"
#include "migrate/shared/bindings.h"
#include "migrate/shared/edit.h"
#include "migrate/shared/rewrite.h"

/* The set of coordinates that finds a stamp's texels. The others keep the raster position's. */
enum { STAMP_SET = MAX_TEXCOORDS - 1 };

void stamps_to_triangles(Arena *arena, Geometry *geometry, const Rect *texels,
                         const Texture *texture)
{
    static const float corners[6][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
    const size_t count = geometry->stamps.count * COUNT_OF(corners);
    float *positions = arena_alloc(arena, count, 3 * sizeof(float));
    float *coordinates = arena_alloc(arena, count, 2 * sizeof(float));
    for (size_t i = 0; i < count; i++) {
        const Stamp *stamp = &geometry->stamps.items[i / COUNT_OF(corners)];
        const Rect from = texels[i / COUNT_OF(corners)];
        const float right = corners[i % COUNT_OF(corners)][0] * (float)stamp->width;
        const float up = corners[i % COUNT_OF(corners)][1] * (float)stamp->height;
        positions[3 * i] = (float)stamp->x + right * stamp->zoom[0];
        positions[3 * i + 1] = (float)stamp->y + up * stamp->zoom[1];
        positions[3 * i + 2] = stamp->depth;
        coordinates[2 * i] = ((float)from.x + right) / (float)texture->width;
        coordinates[2 * i + 1] = ((float)from.y + up) / (float)texture->height;
    }
    *geometry = (Geometry){geometry->name, geometry->index, geometry->location, GEOMETRY_BUFFERS,
                           .vertex_count = count};
    vec_push(arena, &geometry->arrays, (VertexArray){{.kind = ATTRIBUTE_POSITION}, 3, positions});
    vec_push(arena, &geometry->arrays,
             (VertexArray){{ATTRIBUTE_TEXCOORD, STAMP_SET, NULL}, 2, coordinates});
    vec_push(arena, &geometry->ranges, (Range){PRIMITIVE_TRIANGLES, 0, count});
}

/* No viewport clips a stamp, and its place is in pixels and its depth from 0 to 1. */
static void place_in_window(Arena *arena, Draw *draw)
{
    const Texture *target = draw->target_count > 0 ? draw->targets[0] : draw->depth_target;
    const Formula *size = texture_size(arena, target), *zero = formula_number(arena, 0);
    const Formula *planes = FORMULA(arena, LIST, zero, formula_item(arena, size, 0), zero,
                                    formula_item(arena, size, 1), zero, formula_number(arena, -1));
    const Formula *projection = FORMULA(arena, ORTHO, planes);
    draw_put(arena, draw, SITE(VIEWPORT), texture_whole(arena, target));
    draw_put(arena, draw, state_site(STATE_PROJECTION, 0),
             formula_varies(size) ? projection : formula_constant(arena, projection->value, 16));
}

static bool uses_stamp_set(const Draw *draw)
{
    bool found = false;
    for (size_t i = 0; i < draw->constants.count; i++)
        found |= attribute_equal(draw->constants.items[i].attribute,
                                 (Attribute){ATTRIBUTE_TEXCOORD, STAMP_SET, NULL});
    return found;
}

bool stamps_sample(Variants *variants, Command *command, Texture *texture, const char *sampler,
                   TexelUser *use, Error *error)
{
    Arena *arena = variants->pipeline->arena;
    Draw *draw = &command->draw;
    if (uses_stamp_set(draw))
        return refuse(error, command->location, "Use another set.",
                      "the triangles that replace its pixels need the texture coordinate set %d",
                      STAMP_SET);
    const Parsed *parsed = bindings_settle(variants, command, error)
                               ? variants_read(variants, draw->program, error)
                               : NULL;
    if (!parsed)
        return false;
    const char *name = program_fresh_name(arena, parsed, &(Strings){0}, sampler);
    Program *variant = variants_find(variants, draw->program, sampler);
    if (!variant) {
        Tree *tree = tree_clone(parsed->trees.stage[STAGE_FRAGMENT]);
        Symbol *uniform =
            declare_global(tree, name, type_sampler(TARGET_2D, false), STORAGE_UNIFORM);
        Expr *place = build_swizzle(tree, build_element(tree, "gl_TexCoord", STAMP_SET), "xy");
        use(tree,
            build_builtin(tree, "texture2D", ARGUMENTS(build_variable(tree, uniform), place)));
        variant =
            variants_make(variants, draw->program, sampler, arena_format(arena, "_%s", sampler),
                          (Trees){{[STAGE_FRAGMENT] = tree}}, error);
    }
    draw_bind(arena, draw, name, texture);
    place_in_window(arena, draw);
    command->may_round = true;
    return variant && variants_assign(variants, draw, variant, error);
}
