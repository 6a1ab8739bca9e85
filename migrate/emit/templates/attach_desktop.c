static void attach(GLenum point, GLenum target, GLuint texture)
{
    if (target == GL_TEXTURE_1D)
        glFramebufferTexture1DEXT(GL_FRAMEBUFFER_EXT, point, target, texture, 0);
    else
        glFramebufferTexture2DEXT(GL_FRAMEBUFFER_EXT, point, target, texture, 0);
}

/* Selects the first `count` colour attachments, and detaches what is not wanted. */
static void use_attachments(int count, bool depth, bool stencil)
{
    GLenum buffers[MAX_TARGETS] = {GL_NONE};
    for (int i = 0; i < MAX_TARGETS; i++) {
        if (i < count)
            buffers[i] = GL_COLOR_ATTACHMENT0_EXT + (GLenum)i;
        else
            attach(GL_COLOR_ATTACHMENT0_EXT + (GLenum)i, GL_TEXTURE_2D, 0);
    }
    if (!depth)
        attach(GL_DEPTH_ATTACHMENT_EXT, GL_TEXTURE_2D, 0);
    if (!stencil)
        attach(GL_STENCIL_ATTACHMENT_EXT, GL_TEXTURE_2D, 0);
    glDrawBuffersARB(count > 0 ? count : 1, buffers);
    glReadBuffer(buffers[0]);
}
