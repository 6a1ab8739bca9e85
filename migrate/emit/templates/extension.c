static bool has_extension(const char *name)
{
    const char *list = (const char *)glGetString(GL_EXTENSIONS);
    const size_t length = strlen(name);
    for (const char *at = list; at && (at = strstr(at, name)); at += length) {
        if ((at == list || at[-1] == ' ') && (at[length] == ' ' || at[length] == '\0'))
            return true;
    }
    return fail(name, "the driver lacks this extension");
}
