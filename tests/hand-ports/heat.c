/* Ports of heat_original.c. Packed, a texture is four times as wide, with a lane in each texel. */
#include "port.h"

enum { WIDTH = 32, HEIGHT = 16, TURNS = 10 };

static GLuint new_field(unsigned seed, bool clamped)
{
    static float values[WIDTH * HEIGHT * 4];
    fill_floats(values, WIDTH * 4, HEIGHT, seed);
    const GLuint texture = new_floats(WIDTH, HEIGHT, 4, seed ? values : NULL);
    if (clamped)
        set_wrap(GL_CLAMP_TO_EDGE);
    return texture;
}

int main(int argc, char **argv)
{
    static float result[WIDTH * HEIGHT * 4];
    open_context(argc, argv);
    const GLuint sources = new_field(6, false);
    GLuint from = new_field(5, false);
    /* The first texture is only read, so it need not be one that ES can draw to. */
    const GLuint spare[] = {new_field(0, has("one-clamped")), new_field(0, false)};

    use_new_program("spread");
    glUniform2f(uniform("texel"), 1.0F / WIDTH, 1.0F / HEIGHT);
    glUniform1f(uniform("rate"), has("rate-typo") ? 0.151F : 0.15F);
    bind_sampler("sources", 1, sources);
    const int turns = TURNS - has("turn-too-few") + has("turn-too-many");
    for (int turn = 0; turn < turns; turn++) {
        /* A look at the progress binds a texture on the unit of the sources. */
        if (has("unit-clobbered") && turn == 6)
            bind_sampler("sources", 1, from);
        if (turn == 0 || !has("no-swap"))
            bind_sampler("field", 0, from);
        from = spare[turn % 2];
        draw_into(from, texels_across(WIDTH, 4), HEIGHT);
        if (has("peek") && turn % 4 == 0)
            read_floats(from, WIDTH, HEIGHT, 4, result);
    }
    read_floats(has("reads-other") ? spare[turns % 2] : from, WIDTH, HEIGHT, 4, result);
    write_result(result, sizeof result);
    return 0;
}
