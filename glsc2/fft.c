/* The FFT in OpenGL SC 2.0: as in ES, but storage is immutable and programs are binaries made
 * beforehand. It has its own shaders, so that tuning the ES version never changes those binaries.
 */
#include "core/base/embedded.h"
#include "fft/dialect.h"

extern const EmbeddedFile glsc2_shaders[];

static Texture *add_texture(Pipeline *pipeline, const char *name, Contents contents, int width,
                            int height)
{
    Texture *texture = pipeline_add_texture(pipeline, name, TARGET_2D, FORMAT_RGBA8, width, height);
    texture->encoding = contents == CONTENTS_POINTS ? ENCODING_FLOAT32 : ENCODING_UINT32;
    texture->immutable = true;
    return texture;
}

/* SC links one shader a stage, so the packing functions are joined to each fragment shader. They
 * come last, which leaves its line numbers as they are in its file. */
static const Shader *load_shader(Arena *arena, const char *file, Stage stage)
{
    const char *packing =
        stage == STAGE_FRAGMENT ? embedded_text(glsc2_shaders, "packing.glsl") : "";
    return shader_new(arena, arena_format(arena, "glsc2/shaders/%s", file), stage, LANGUAGE_ESSL,
                      arena_format(arena, "%s%s", embedded_text(glsc2_shaders, file), packing));
}

static Program *add_program(Pipeline *pipeline, const char *kernel)
{
    Arena *arena = pipeline->arena;
    const char *file = arena_format(arena, "%s.frag", kernel);
    Program *program =
        pipeline_add_program(pipeline, kernel, load_shader(arena, "quad.vert", STAGE_VERTEX),
                             load_shader(arena, file, STAGE_FRAGMENT));
    program->offline = true;
    return program;
}

Pipeline *glsc2_fft(Arena *arena, const FftProblem *problem, const Limits *limits, Error *error)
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
