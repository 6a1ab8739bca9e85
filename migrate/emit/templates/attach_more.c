/* Attaches the colour targets after the first, and detaches the rest. */
static void attach_more(int count, const GLuint *colors)
{
    GLenum buffers[MAX_TARGETS] = {GL_COLOR_ATTACHMENT0};
    for (int i = 1; i < MAX_TARGETS; i++) {
        buffers[i] = GL_COLOR_ATTACHMENT0 + (GLenum)i;
        glFramebufferTexture2D(GL_FRAMEBUFFER, buffers[i], GL_TEXTURE_2D,
                               i <= count ? colors[i - 1] : 0, 0);
    }
    draw_buffers(1 + count, buffers);
}
