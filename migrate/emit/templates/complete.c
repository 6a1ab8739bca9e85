static bool is_complete(const char *targets, GLenum status, GLenum complete)
{
    char problem[64];
    snprintf(problem, sizeof problem, "the driver cannot draw there (status 0x%04x)", status);
    return status == complete || fail(targets, problem);
}
