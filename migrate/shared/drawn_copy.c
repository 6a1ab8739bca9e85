/* Copies between 2D textures by drawing, for where glCopyTexSubImage2D cannot. */
#include "migrate/shared/drawn_copy.h"

#include "core/level/feature.h"
#include "migrate/shared/library.h"
#include "migrate/shared/rewrite.h"

static void prepare(DrawnCopies *copies)
{
    static const float corners[] = {0, 0, 1, 0, 0, 1, 1, 1};
    Pipeline *pipeline = copies->pipeline;
    Arena *arena = pipeline->arena;
    /* The shaders are valid in both languages. */
    const bool is_es = copies->is_for_es || pipeline_find_feature(pipeline, FEATURE(ESSL)).feature;
    const Language language = is_es ? LANGUAGE_ESSL : LANGUAGE_GLSL;
    copies->program = pipeline_add_program(
        pipeline, "copy",
        shader_new(arena, "copy.vert", STAGE_VERTEX, language, library_text("copy.vert")),
        shader_new(arena, "copy.frag", STAGE_FRAGMENT, language, library_text("copy.frag")));
    copies->square = pipeline_add_geometry(pipeline, "square", GEOMETRY_BUFFERS);
    copies->square->vertex_count = 4;
    vec_push(arena, &copies->square->arrays,
             (VertexArray){{.kind = ATTRIBUTE_NAMED, .name = "corner"}, 2, corners});
    vec_push(arena, &copies->square->ranges, (Range){PRIMITIVE_TRIANGLE_STRIP, 0, 4});
}

Command *drawn_copy(DrawnCopies *copies, const Command *parent)
{
    const Copy copy = parent->copy;
    if (!copies->program)
        prepare(copies);
    Arena *arena = copies->pipeline->arena;
    Command *command = command_for(copies->pipeline, parent, COMMAND_DRAW);
    command->name = parent->name;
    Draw *draw = &command->draw;
    draw->program = copies->program;
    draw->geometry = copies->square;
    draw->targets[0] = copy.destination;
    draw->target_count = 1;
    const Formula *region = command_get(arena, parent, SITE(REGION));
    draw_put(arena, draw, SITE(VIEWPORT),
             FORMULA(arena, LIST, command_get(arena, parent, SITE(LANDING)),
                     formula_slice(arena, region, 2, 2)));
    vec_push(arena, &draw->bindings, (Binding){.texture = copy.source, .sampler = "source"});

    const Formula *size = texture_size(arena, copy.source);
    draw_set_uniform(arena, draw, "source_rect", 4, 1,
                     FORMULA(arena, DIVIDE, region, FORMULA(arena, LIST, size, size)));
    return command;
}
