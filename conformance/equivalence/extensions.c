/* Tells a shader that is wrong from one that needs an extension which the driver lacks. */
#include "conformance/equivalence/probe.h"
#include "shader/tree/builtin.h"
#include "shader/tree/walk.h"

static bool note_extension(Walk *walk, Expr *expr)
{
    const Tree *tree = walk->tree;
    *(unsigned *)walk->context |= 1U << expr_extension(expr, tree->stage, tree->dialect);
    return true;
}

/* Draws with a fragment shader that does nothing but require the extension. */
static bool driver_has(Arena *arena, Runners *runners, const char *version, const char *extension)
{
    static const float corner[4] = {0};
    const char *vertex =
        arena_format(arena, "%svoid main() { gl_Position = vec4(0.0); }\n", version);
    const char *fragment = arena_format(
        arena, "%s#extension %s : require\nvoid main() { gl_FragColor = vec4(0.0); }\n", version,
        extension);
    Pipeline *pipeline = pipeline_new(arena, "extension");
    Texture *target = pipeline_add_texture(pipeline, "target", TARGET_2D, FORMAT_RGBA32F, 1, 1);
    Draw *draw = &pipeline_add_command(pipeline, &pipeline->commands, COMMAND_DRAW)->draw;
    draw->program = pipeline_add_program(
        pipeline, "probe", shader_new(arena, "probe.vert", STAGE_VERTEX, LANGUAGE_GLSL, vertex),
        shader_new(arena, "probe.frag", STAGE_FRAGMENT, LANGUAGE_GLSL, fragment));
    draw->geometry = pipeline_add_geometry(pipeline, "point", GEOMETRY_BUFFERS);
    draw->geometry->vertex_count = 1;
    vec_push(arena, &draw->geometry->arrays,
             (VertexArray){{.kind = ATTRIBUTE_POSITION}, 4, corner});
    vec_push(arena, &draw->geometry->ranges, (Range){PRIMITIVE_POINTS, 0, 1});
    draw->viewport = texture_rect(target);
    draw->targets[draw->target_count++] = target;
    Port *port = pipeline_add_port(pipeline, "seen", PORT_OUTPUT, ELEMENT_FLOAT32, (Shape){1, {4}});
    pipeline_add_command(pipeline, &pipeline->commands, COMMAND_READ)->transfer = (Transfer){
        .port = port, .texture = target, .region = draw->viewport, .layout = layout_packed(1, 4)};
    Error error = {0};
    return runners_run(runners, LEVEL_GL20, pipeline, &(RunRequest){0}, arena, &(RunResult){0},
                       &error) ||
           error.kind != ERROR_DRIVER;
}

const char *probe_missing_extension(Arena *arena, Runners *runners, const Subject *subject)
{
    unsigned needed = 0;
    walk_tree(&(Walk){.tree = subject->tree, .context = &needed, .enter_expr = note_extension});
    for (Extension extension = 0; extension < EXTENSION_COUNT; extension++) {
        const char *name =
            extension_name(tree_extension(subject->tree, extension), subject->tree->dialect);
        if (name && (needed >> extension & 1U) &&
            !driver_has(arena, runners, subject_is_es(subject) ? "#version 100\n" : "", name))
            return name;
    }
    return NULL;
}
