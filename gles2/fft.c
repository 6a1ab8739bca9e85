/* The FFT in OpenGL ES 2.0: numbers packed in RGBA8 textures, GLSL ES 1.00 with one target, and
 * triangles from vertex buffers. */
#include "core/base/embedded.h"
#include "fft/dialect.h"

extern const EmbeddedFile gles2_shaders[];

static Texture *add_texture(Pipeline *pipeline, const char *name, Contents contents, int width,
                            int height)
{
    Texture *texture = pipeline_add_texture(pipeline, name, TARGET_2D, FORMAT_RGBA8, width, height);
    texture->encoding = contents == CONTENTS_POINTS ? ENCODING_FLOAT32 : ENCODING_UINT32;
    return texture;
}

/* ES links one shader a stage, so the packing functions are joined to each fragment shader. They
 * come last, which leaves its line numbers as they are in its file. */
static const Shader *load_shader(Arena *arena, const char *file, Stage stage)
{
    const char *packing =
        stage == STAGE_FRAGMENT ? embedded_text(gles2_shaders, "packing.glsl") : "";
    return shader_new(arena, arena_format(arena, "gles2/shaders/%s", file), stage, LANGUAGE_ESSL,
                      arena_format(arena, "%s%s", embedded_text(gles2_shaders, file), packing));
}

static Program *add_program(Pipeline *pipeline, const char *kernel)
{
    Arena *arena = pipeline->arena;
    const char *file = arena_format(arena, "%s.frag", kernel);
    return pipeline_add_program(pipeline, kernel, load_shader(arena, "quad.vert", STAGE_VERTEX),
                                load_shader(arena, file, STAGE_FRAGMENT));
}

Pipeline *gles2_fft(Arena *arena, const FftProblem *problem, const Limits *limits, Error *error)
{
    static const FftDialect dialect = {
        .packed = true,
        .normalized = true,
        .add_texture = add_texture,
        .add_program = add_program,
        .add_geometry = fft_add_triangles,
        .finish_draw = fft_set_uniforms,
    };
    return fft_schedule(arena, &dialect, problem, limits, error);
}
