/* Emits what init checks before it relies on the driver: extensions, and each framebuffer. */
#include "migrate/emit/emitter.h"

/* A library of ES need not export an extension's functions, so EGL finds them. */
static const struct {
    EsExtensions extension;
    const char *type;
    const char *variable;
    const char *function;
} entry_points[] = {
    {ES_EXTENSION(TEXTURE_3D), "PFNGLTEXIMAGE3DOESPROC", "tex_image_3d", "glTexImage3DOES"},
    {ES_EXTENSION(TEXTURE_3D), "PFNGLTEXSUBIMAGE3DOESPROC", "tex_sub_image_3d",
     "glTexSubImage3DOES"},
    {ES_EXTENSION(DRAW_BUFFERS), "PFNGLDRAWBUFFERSEXTPROC", "draw_buffers", "glDrawBuffersEXT"},
    {ES_EXTENSION(NV_DRAW_BUFFERS), "PFNGLDRAWBUFFERSNVPROC", "draw_buffers", "glDrawBuffersNV"},
};

bool emit_needs_egl(const Emitter *emitter)
{
    for (size_t i = 0; i < COUNT_OF(entry_points); i++) {
        if (emitter->needs & entry_points[i].extension)
            return true;
    }
    return false;
}

void emit_extension_checks(Emitter *emitter, Code *init)
{
    FOR_EACH_ES_EXTENSION (extension, emitter->needs) {
        emitter->helpers[HELPER_EXTENSION] = true;
        code_line(init, "if (!has_extension(\"%s\"))", es_extension_name(extension));
        code_line(init, "    return false;");
    }
    const EsExtensions used = extensions_for(extension_features(emitter->needs), emitter->needs);
    for (size_t i = 0; i < COUNT_OF(entry_points); i++) {
        if (!(used & entry_points[i].extension))
            continue;
        code_line(&emitter->variables, "static %s %s;", entry_points[i].type,
                  entry_points[i].variable);
        code_line(init, "%s = (%s)eglGetProcAddress(\"%s\");", entry_points[i].variable,
                  entry_points[i].type, entry_points[i].function);
    }
}

void emit_note_framebuffer(Emitter *emitter, const Code *attachments, const Texture *first)
{
    const char *key =
        arena_format(emitter->arena, "framebuffer %s", text_string(&attachments->text));
    if (map_get(&emitter->made, key))
        return;
    map_put(emitter->arena, &emitter->made, key, (void *)key);
    Code *code = &emitter->check_framebuffers;
    const char *suffix = emitter->desktop ? "_EXT" : "";
    emitter->helpers[HELPER_COMPLETE] = true;
    code_append(code, attachments);
    code_line(code,
              "if (!is_complete(%s, glCheckFramebufferStatus%s(GL_FRAMEBUFFER%s), "
              "GL_FRAMEBUFFER_COMPLETE%s))",
              c_string(emitter->arena, first->name), emitter->desktop ? "EXT" : "", suffix, suffix);
    code_line(code, "    return false;");
}

void emit_framebuffer_checks(Emitter *emitter)
{
    Code *code = &emitter->functions;
    code_blank(code);
    code_line(code, "static bool can_draw_to_targets(void)");
    code_line(code, "{");
    code_append(code, &emitter->check_framebuffers);
    code_line(code, "return true;");
    code_line(code, "}");
}

const char *emit_needs_text(const Emitter *emitter)
{
    if (!emitter->needs)
        return "";
    return arena_format(emitter->arena, "The driver must have %s, which %s_init() checks.",
                        es_extensions_text(emitter->arena, emitter->needs, ", "), emitter->name);
}
