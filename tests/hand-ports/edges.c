/* Ports of edges_original.c. */
#include "port.h"

enum { WIDTH = 40, HEIGHT = 24 };

static GLuint new_image(float *values, bool clamped)
{
    const GLuint texture = new_floats(WIDTH, HEIGHT, 1, values);
    if (clamped)
        set_wrap(GL_CLAMP_TO_EDGE);
    return texture;
}

static void write_text(const float *values)
{
    FILE *file = create("result.txt");
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        fprintf(file, "%.9g%c", (double)values[i], (i + 1) % WIDTH ? ' ' : '\n');
    fclose(file);
}

int main(int argc, char **argv)
{
    static float pixels[WIDTH * HEIGHT], weights[WIDTH * HEIGHT], result[WIDTH * HEIGHT];
    fill_floats(pixels, WIDTH, HEIGHT, 1);
    fill_floats(weights, WIDTH, HEIGHT, 2);
    open_context(argc, argv);
    if (has("flipped-mask"))
        flip_rows(weights, WIDTH * sizeof(float), HEIGHT);
    GLuint image, mask, slope, smooth, sum;
    if (has("reordered")) {
        sum = new_image(NULL, true);
        mask = new_image(weights, true);
        smooth = new_image(NULL, true);
        slope = new_image(NULL, !has("slope-repeats"));
        image = new_image(pixels, true);
    } else {
        image = new_image(pixels, !has("no-wrap"));
        mask = new_image(weights, !has("no-wrap"));
        slope = new_image(NULL, !has("no-wrap"));
        smooth = new_image(NULL, !has("no-wrap"));
        sum = has("reuse") ? slope : new_image(NULL, !has("no-wrap"));
    }

    use_new_program("taps");
    glUniform2f(uniform("stride"), 1.0F / WIDTH, 0);
    if (!has("weights-unset"))
        glUniform3f(uniform("weights"), -0.7F, 0.1F, 0.7F);
    bind_sampler("image", 0, image);
    draw_into(slope, WIDTH, HEIGHT);
    if (has("peek"))
        read_floats(slope, WIDTH, HEIGHT, 1, result);

    const bool smoothed = !has("no-smoothing") && !has("fused");
    if (smoothed) {
        glUniform2f(uniform("stride"), 0, 1.0F / (has("half-stride") ? 2 * WIDTH : HEIGHT));
        glUniform3f(uniform("weights"), 0.3F, has("typo") ? 0.401F : 0.4F, 0.3F);
        bind_sampler("image", 0, slope);
        draw_into(smooth, WIDTH, HEIGHT);
    }

    use_new_program("combine");
    bind_sampler("image", 0, has("swapped-samplers") ? mask : image);
    bind_sampler("edge", 1, smoothed ? smooth : slope);
    bind_sampler("mask", 2, has("swapped-samplers") ? image : mask);
    if (has("edge-unbound"))
        bind_sampler("edge", 1, new_image(NULL, true));
    draw_into(sum, WIDTH, HEIGHT);

    read_floats(sum, WIDTH, HEIGHT, 1, result);
    write_result(result, sizeof result);
    if (has("text"))
        write_text(result);
    return 0;
}
