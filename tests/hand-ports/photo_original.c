/* Softens a picture of bytes, blends a stamp into it and applies a tone curve, in OpenGL 1.3. With
 * words, it is a port that has not left that level yet. */
#include "original.h"
#include "photo.h"

static GLuint new_picture(int width, int height, GLenum format, const void *bytes)
{
    const GLuint texture = make_texture(GL_TEXTURE_2D, GL_RGBA8, width, height, GL_CLAMP_TO_EDGE);
    if (bytes)
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, width, height, format, GL_UNSIGNED_BYTE, bytes);
    return texture;
}

int main(int argc, char **argv)
{
    static unsigned char result[WIDTH * HEIGHT * 3];
    make_data();
    open_window(argc, argv);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    const GLuint stamp = new_picture(STAMP, STAMP, GL_RGBA, logo);
    const GLuint curve = new_picture(TONES, 1, GL_RGBA, tones);
    const GLuint soft = new_picture(WIDTH, HEIGHT, GL_RGBA, NULL);
    const GLuint toned = new_picture(WIDTH, HEIGHT, GL_RGBA, NULL);
    new_picture(WIDTH, HEIGHT, has("bgr") ? GL_BGR : GL_RGB, picture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);

    use_assembly("!!ARBfp1.0\n"
                 "TEMP at, a, b;\n"
                 "SUB at, fragment.texcoord[0], program.local[0];\n"
                 "TEX a, at, texture[0], 2D;\n"
                 "ADD at, fragment.texcoord[0], program.local[0];\n"
                 "TEX b, at, texture[0], 2D;\n"
                 "LRP result.color, 0.4, a, b;\n"
                 "END\n");
    glProgramLocalParameter4fARB(GL_FRAGMENT_PROGRAM_ARB, 0, 0.5F / WIDTH, 0.5F / HEIGHT, 0, 0);
    attach_target(0, GL_TEXTURE_2D, soft);
    set_pixel_view(WIDTH, HEIGHT);
    draw_quad(WIDTH, HEIGHT, 1, 1);

    if (has("no-fixed-stage")) {
        use_assembly("!!ARBfp1.0\nTEX result.color, fragment.texcoord[0], texture[0], 2D;\nEND\n");
    } else {
        glDisable(GL_FRAGMENT_PROGRAM_ARB);
        glEnable(GL_TEXTURE_2D);
    }
    glBindTexture(GL_TEXTURE_2D, stamp);
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    glTranslatef(STAMP_X, STAMP_Y, 0);
    draw_quad(STAMP, STAMP, 1, 1);
    glLoadIdentity();
    glDisable(GL_BLEND);

    use_assembly("!!ARBfp1.0\n"
                 "TEMP color, at;\n"
                 "TEX color, fragment.texcoord[0], texture[0], 2D;\n"
                 "MAD at, color, 0.99609375, 0.001953125;\n"
                 "TEX result.color.r, at.r, texture[1], 2D;\n"
                 "TEX result.color.g, at.g, texture[1], 2D;\n"
                 "TEX result.color.b, at.b, texture[1], 2D;\n"
                 "MOV result.color.a, color.a;\n"
                 "END\n");
    bind_unit(0, GL_TEXTURE_2D, soft);
    bind_unit(1, GL_TEXTURE_2D, curve);
    attach_target(0, GL_TEXTURE_2D, toned);
    draw_quad(WIDTH, HEIGHT, 1, 1);

    if (has("get-image")) {
        glBindTexture(GL_TEXTURE_2D, toned);
        glGetTexImage(GL_TEXTURE_2D, 0, GL_RGB, GL_UNSIGNED_BYTE, result);
    } else {
        glReadPixels(0, 0, WIDTH, HEIGHT, GL_RGB, GL_UNSIGNED_BYTE, result);
    }
    write_result(result, sizeof result);
    return 0;
}
