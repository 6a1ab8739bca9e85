/* The FFT in OpenGL 2.0: 2D float textures, GLSL 1.10 with up to four targets, and triangles from
 * vertex buffers. */
#include "core/base/embedded.h"
#include "fft/dialect.h"

extern const EmbeddedFile gl20_shaders[];

static Texture *add_texture(Pipeline *pipeline, const char *name, Contents contents, int width,
                            int height)
{
    (void)contents;
    return pipeline_add_texture(pipeline, name, TARGET_2D, FORMAT_RGBA32F, width, height);
}

static const Shader *load_shader(Arena *arena, const char *file, Stage stage)
{
    return shader_new(arena, arena_format(arena, "gl20/shaders/%s", file), stage, LANGUAGE_GLSL,
                      embedded_text(gl20_shaders, file));
}

static Program *add_program(Pipeline *pipeline, const char *kernel)
{
    Arena *arena = pipeline->arena;
    const char *file = arena_format(arena, "%s.frag", kernel);
    return pipeline_add_program(pipeline, kernel, load_shader(arena, "quad.vert", STAGE_VERTEX),
                                load_shader(arena, file, STAGE_FRAGMENT));
}

Pipeline *gl20_fft(Arena *arena, const FftProblem *problem, const Limits *limits, Error *error)
{
    static const FftDialect dialect = {
        .packed = false,
        .normalized = true,
        .add_texture = add_texture,
        .add_program = add_program,
        .add_geometry = fft_add_triangles,
        .finish_draw = fft_set_uniforms,
    };
    return fft_schedule(arena, &dialect, problem, limits, error);
}
