/* The three passes, in calls that OpenGL 2.0, ES 2.0 and SC 2.0 all have. Include the level's GL
 * header first. */
#ifndef BY_HAND_PASSES_H
#define BY_HAND_PASSES_H

#include "host.h"

/* Leaves the texture bound, with no storage yet. */
static inline GLuint new_texture(void)
{
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    return texture;
}

static inline void draw(GLuint program, GLuint first, GLuint second, GLuint target)
{
    const GLuint corner = (GLuint)glGetAttribLocation(program, "corner");
    glVertexAttribPointer(corner, 2, GL_FLOAT, GL_FALSE, 0, NULL);
    glEnableVertexAttribArray(corner);
    glActiveTexture(GL_TEXTURE1);
    glBindTexture(GL_TEXTURE_2D, second);
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, first);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target, 0);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

/* Leaves the result attached to the framebuffer. */
static inline void run_passes(GLuint blur, GLuint sharpen, GLuint make_texture(const float *))
{
    static const float corners[] = {0, 0, 1, 0, 0, 1, 1, 1};
    GLuint buffer, framebuffer;
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, sizeof corners, corners, GL_STATIC_DRAW);
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glViewport(0, 0, width, height);

    const GLuint source = make_texture(image);
    const GLuint rows = make_texture(NULL);
    const GLuint blurred = make_texture(NULL);
    const GLuint sharpened = make_texture(NULL);

    glUseProgram(blur);
    glUniform2f(glGetUniformLocation(blur, "stride"), 1.0F / (float)width, 0);
    draw(blur, source, 0, rows);
    glUniform2f(glGetUniformLocation(blur, "stride"), 0, 1.0F / (float)height);
    draw(blur, rows, 0, blurred);
    glUseProgram(sharpen);
    glUniform1f(glGetUniformLocation(sharpen, "amount"), AMOUNT);
    glUniform1i(glGetUniformLocation(sharpen, "blurred"), 1);
    draw(sharpen, source, blurred, sharpened);
}

#endif
