/* Ports of photo_original.c. They read RGBA, as ES must, and drop the alpha. */
#include "photo.h"
#include "port.h"

static GLuint new_picture(int width, int height, GLenum format, const void *bytes, bool filtered)
{
    const GLuint texture = new_bytes(width, height, format, bytes);
    if (filtered)
        set_filter(GL_NEAREST);
    set_wrap(GL_CLAMP_TO_EDGE);
    return texture;
}

static GLuint upload_picture(void)
{
    static unsigned char wide[WIDTH * HEIGHT * 4];
    if (has("flipped"))
        flip_rows(picture, WIDTH * 3, HEIGHT);
    if (has("rgba")) {
        for (int i = 0; i < WIDTH * HEIGHT * 4; i++)
            wide[i] = i % 4 == 3 ? 255 : picture[i / 4 * 3 + i % 4];
        return new_picture(WIDTH, HEIGHT, GL_RGBA, wide, true);
    }
    if (!has("no-alignment"))
        glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    return new_picture(WIDTH, HEIGHT, GL_RGB, picture, true);
}

/* A picture file has its top row first. */
static void write_picture(unsigned char *rgb)
{
    FILE *file = create("result.ppm");
    flip_rows(rgb, WIDTH * 3, HEIGHT);
    fprintf(file, "P6\n%d %d\n255\n", WIDTH, HEIGHT);
    fwrite(rgb, 3, WIDTH * HEIGHT, file);
    fclose(file);
}

int main(int argc, char **argv)
{
    static unsigned char texels[WIDTH * HEIGHT * 4], result[WIDTH * HEIGHT * 3];
    make_data();
    open_context(argc, argv);
    const GLuint source = upload_picture();
    if (!has("nearest"))
        set_filter(GL_LINEAR);
    const GLuint soft = new_picture(WIDTH, HEIGHT, GL_RGBA, NULL, true);
    const GLuint stamp = new_picture(STAMP, STAMP, GL_RGBA, logo, true);
    const GLuint toned = new_picture(WIDTH, HEIGHT, GL_RGBA, NULL, true);
    const GLuint curve = new_picture(TONES, 1, GL_RGBA, tones, !has("no-filter"));
    attach(toned);
    glClear(GL_COLOR_BUFFER_BIT);

    use_new_program("soften");
    glUniform2f(uniform("reach"), 0.5F / WIDTH, (has("y-down") ? -0.5F : 0.5F) / HEIGHT);
    bind_sampler("image", 0, source);
    draw_into(soft, WIDTH, HEIGHT);

    use_new_program("copy");
    bind_sampler("image", 0, stamp);
    if (!has("no-blending"))
        glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    glViewport(STAMP_X, has("stamp-from-top") ? HEIGHT - STAMP - STAMP_Y : STAMP_Y, STAMP, STAMP);
    if (!has("no-stamp"))
        cover_viewport();
    if (!has("blending-left-on"))
        glDisable(GL_BLEND);

    use_new_program("tone");
    bind_sampler("image", 0, soft);
    bind_sampler("curve", 1, curve);
    draw_into(toned, WIDTH, HEIGHT);

    read_texels(toned, WIDTH, HEIGHT, GL_UNSIGNED_BYTE, texels);
    for (int i = 0; i < WIDTH * HEIGHT * 3; i++)
        result[i] = texels[i / 3 * 4 + i % 3];
    write_result(result, sizeof result);
    if (has("picture"))
        write_picture(result);
    return 0;
}
