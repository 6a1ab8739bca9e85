#include "migrate/steps/polygons/stipple.h"

#include "core/pipeline/raster.h"
#include "migrate/shared/fixed_fragment.h"
#include "migrate/shared/raster/shaders.h"
#include "migrate/shared/rewrite.h"

#include <string.h>

static Texture *upload_pattern(Pipeline *pipeline, StippleTextures *textures, const Command *parent,
                               PolygonStipple pattern)
{
    Texture *texture = pipeline_add_texture(pipeline, "stipple", TARGET_2D, FORMAT_RGBA8,
                                            STIPPLE_SIZE, STIPPLE_SIZE);
    texture->location = parent->location;
    const Shape shape = {3, {STIPPLE_SIZE, STIPPLE_SIZE, 4}};
    uint8_t *texels = arena_alloc(pipeline->arena, STIPPLE_SIZE * STIPPLE_SIZE, 4);
    for (size_t i = 0; i < STIPPLE_SIZE * STIPPLE_SIZE; i++)
        memset(&texels[4 * i], pattern.bytes[i / 8] << i % 8 & 0x80 ? UINT8_MAX : 0, 4);
    Port *port = pipeline_add_port(pipeline, texture->name, PORT_CONSTANT, ELEMENT_UINT8, shape);
    port->data = arena_copy(pipeline->arena, &(Array){ELEMENT_UINT8, shape, texels}, sizeof(Array));
    Command *upload = command_for(pipeline, parent, COMMAND_UPLOAD);
    upload->may_round = false;
    upload->origin = 0;
    upload->transfer = (Transfer){port,
                                  texture,
                                  {0, 0, STIPPLE_SIZE, STIPPLE_SIZE},
                                  .layout = layout_packed(STIPPLE_SIZE, 4),
                                  .normalized = true};
    vec_push(pipeline->arena, &textures->uploads, upload);
    return texture;
}

static Texture *texture_for(Pipeline *pipeline, StippleTextures *textures, const Command *command)
{
    const PolygonStipple pattern = state_polygon_stipple(&command->draw.state);
    MapEntry *entry = map_enter(pipeline->arena, &textures->by_pattern,
                                (Bytes){(const char *)pattern.bytes, sizeof pattern.bytes});
    if (!entry->value)
        entry->value = upload_pattern(pipeline, textures, command, pattern);
    return entry->value;
}

/* A sampler that no binding names reads unit 0, so that one is free only if there is no sampler. */
static unsigned free_unit(const Draw *draw, const Parsed *parsed)
{
    uint64_t taken = 0;
    for (size_t i = 0; i < parsed->uniforms.count; i++)
        taken |= type_has_sampler(parsed->uniforms.items[i]->type);
    for (size_t i = 0; i < draw->bindings.count; i++)
        taken |= (uint64_t)1 << draw->bindings.items[i].unit;
    return (unsigned)__builtin_ctzll(~taken);
}

static void append_stipple_test(Tree *tree, const char *name)
{
    Symbol *sampler = declare_global(tree, name, type_sampler(TARGET_2D, false), STORAGE_UNIFORM);
    Expr *pixel = build_swizzle(tree, build_builtin_variable(tree, "gl_FragCoord"), "xy");
    Expr *is_in =
        raster_call(tree, "is_stippled_in", ARGUMENTS(build_variable(tree, sampler), pixel));
    Stmt *test = stmt_if(tree, build_unary(tree, OP_NOT, is_in), stmt_new(tree, STMT_DISCARD));
    append_with_comment(tree, "The polygon stipple.", (Stmts){&test, 1, 1});
}

bool stipple_to_shader(Variants *variants, StippleTextures *textures, Command *command,
                       Error *error)
{
    Arena *arena = variants->pipeline->arena;
    Draw *draw = &command->draw;
    const Parsed *parsed = fixed_fragment_to_shader(variants, command, error)
                               ? variants_read(variants, draw->program, error)
                               : NULL;
    if (!parsed)
        return false;
    const Binding binding = {free_unit(draw, parsed),
                             texture_for(variants->pipeline, textures, command),
                             .sampler = raster_name(arena, parsed, "u_PolygonStipple")};
    if (binding.unit >= MAX_UNITS)
        return refuse(error, command->location, "Divide the work among draws.",
                      "no texture unit is free for the polygon stipple");
    vec_push(arena, &draw->bindings, binding);
    Program *variant = variants_find(variants, draw->program, "stipple");
    if (!variant) {
        Tree *tree = tree_clone(parsed->trees.stage[STAGE_FRAGMENT]);
        append_stipple_test(tree, binding.sampler);
        variant = variants_make(variants, draw->program, "stipple", "_stippled",
                                (Trees){{[STAGE_FRAGMENT] = tree}}, error);
    }
    return variant && variants_assign(variants, draw, variant, error);
}
