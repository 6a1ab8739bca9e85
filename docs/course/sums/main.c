/* Running sums along the rows of the course's input, in one dispatch of a compute shader. */
#include <GLES3/gl31.h>

#include "course.h"

static void use_shader(const char *path)
{
    static File file;
    read_file(path, &file);
    const char *source = file.bytes;
    const GLuint program = glCreateShaderProgramv(GL_COMPUTE_SHADER, 1, &source);
    if (!program)
        die("GL", "no compute shaders");
    GLint linked = GL_FALSE;
    char log[1024] = "";
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    if (!linked)
        die(path, log);
    glUseProgram(program);
}

/* Sums of sixteenths are exact, in whatever order they are added. */
static int count_wrong(const float *input, const float *sums)
{
    int wrong = 0;
    float sum = 0;
    for (int i = 0; i < COUNT; i++) {
        sum = input[i] + (i % WIDTH > 0 ? sum : 0);
        wrong += sums[i] != sum;
    }
    return wrong;
}

int main(int argc, char **argv)
{
    float input[COUNT];
    start(argc, argv, input);
    open_context(EGL_OPENGL_ES_API);
    use_shader("sums.comp");

    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, buffer);
    glBufferData(GL_SHADER_STORAGE_BUFFER, sizeof input, input, GL_DYNAMIC_READ);
    glDispatchCompute(HEIGHT, 1, 1);
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    const float *sums =
        glMapBufferRange(GL_SHADER_STORAGE_BUFFER, 0, sizeof input, GL_MAP_READ_BIT);
    if (!sums)
        die("GL", "the buffer cannot be read");

    const int wrong = count_wrong(input, sums);
    printf("%d of %d sums are wrong\n", wrong, COUNT);
    return wrong > 0;
}
