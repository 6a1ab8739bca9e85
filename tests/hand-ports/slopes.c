/* Ports of slopes_original.c, whose first pass has become two. */
#include "port.h"

enum { WIDTH = 24, HEIGHT = 20 };

static GLuint new_map(int width, int height, float *values)
{
    const GLuint texture = new_floats(width, height, 1, values);
    set_wrap(GL_CLAMP_TO_EDGE);
    return texture;
}

static void draw_slope(GLuint target, float x, float y)
{
    glUniform2f(uniform("stride"), x, y);
    draw_into(target, WIDTH, HEIGHT);
}

int main(int argc, char **argv)
{
    static float heights[WIDTH * HEIGHT], slope[WIDTH * HEIGHT], roughness[WIDTH * HEIGHT / 4];
    fill_floats(heights, WIDTH, HEIGHT, 7);
    open_context(argc, argv);
    const GLuint terrain = new_map(WIDTH, HEIGHT, heights);
    const GLuint east = new_map(WIDTH, HEIGHT, NULL), north = new_map(WIDTH, HEIGHT, NULL);
    const GLuint rough = new_map(WIDTH, HEIGHT, NULL);
    const GLuint small = new_map(WIDTH / 2, HEIGHT / 2, NULL);

    use_new_program("taps");
    glUniform3f(uniform("weights"), -0.5F, 0, 0.5F);
    bind_sampler("image", 0, terrain);
    const float up = has("stride-in-texels") ? 1 : 1.0F / HEIGHT;
    if (has("north-first"))
        draw_slope(north, 0, up);
    draw_slope(east, (has("westward") ? -1.0F : 1.0F) / WIDTH, 0);
    if (!has("north-first") && !has("no-north"))
        draw_slope(north, 0, up);

    use_new_program("roughness");
    bind_sampler("east", 0, east);
    bind_sampler("north", 1, north);
    if (has("sampler-unset"))
        glUniform1i(uniform("north"), 0);
    draw_into(rough, has("sides-swapped") ? HEIGHT : WIDTH, has("sides-swapped") ? WIDTH : HEIGHT);

    use_new_program("halve");
    if (!has("reach-unset"))
        glUniform2f(uniform("reach"), 0.5F / WIDTH, 0.5F / HEIGHT);
    bind_sampler("image", 0, rough);
    const int shrink = has("viewport-kept") ? 1 : 2;
    draw_into(small, WIDTH / shrink, HEIGHT / shrink);

    if (has("small-first"))
        read_floats(small, WIDTH / 2, HEIGHT / 2, 1, roughness);
    if (!has("slope-unread"))
        read_floats(east, WIDTH, HEIGHT, 1, slope);
    if (!has("small-first"))
        read_floats(small, WIDTH / 2, HEIGHT / 2, 1, roughness);
    write_result(slope, sizeof slope);
    write_result(roughness, sizeof roughness);
    return 0;
}
