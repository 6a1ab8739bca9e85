static char last_error[1024];

static bool fail(const char *subject, const char *problem)
{
    snprintf(last_error, sizeof last_error, "%.200s: %.800s", subject, problem);
    return false;
}

static bool no_gl_error(const char *subject)
{
    const GLenum code = glGetError();
    char problem[32];
    /* GL may hold several errors, and gives one a call. A lost context never runs out of them. */
    for (int i = 0; code != GL_NO_ERROR && i < 16 && glGetError() != GL_NO_ERROR;)
        i++;
    snprintf(problem, sizeof problem, "GL error 0x%04x", code);
    return code == GL_NO_ERROR || fail(subject, problem);
}
