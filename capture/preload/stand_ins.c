/* Stands in for NV_float_buffer, which only NVIDIA's driver has: its formats become standard ones,
 * and its name joins the list of extensions. On request it widens all 16-bit float formats too.
 * A display gets 8 bits a channel for its other formats. Each substitution is reported. */
#include "capture/preload/preload.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char extension[] = "GL_NV_float_buffer";

static GLenum standard_format(GLenum internal_format)
{
    const StandIn *stand_in = stand_in_for(internal_format);
    const char *widens = getenv(PRELOAD_WIDEN);
    if (!stand_in && widens && widens[0] == '1')
        stand_in = wider_stand_in_for(internal_format);
    if (!stand_in)
        return internal_format;
    report_stand_in(stand_in->report);
    return stand_in->standard;
}

/* Only for an image that comes as bytes, or packed. Any other may need its format's bits. */
static GLint image_format(GLint internal_format, GLenum type, const void *pixels)
{
    const StandIn *plain = plain_stand_in_for((GLenum)internal_format);
    if (!plain || !pixels || type_has_more_bits(type) || !context_has_fixed_functions() ||
        !grant_display_stand_in(plain->report))
        return (GLint)standard_format((GLenum)internal_format);
    return (GLint)plain->standard;
}

void glTexImage1D(GLenum target, GLint level, GLint internalFormat, GLsizei width, GLint border,
                  GLenum format, GLenum type, const GLvoid *pixels)
{
    const GLint standard = image_format(internalFormat, type, pixels);
    NEXT(glTexImage1D)(target, level, standard, width, border, format, type, pixels);
}

void glTexImage2D(GLenum target, GLint level, GLint internalFormat, GLsizei width, GLsizei height,
                  GLint border, GLenum format, GLenum type, const GLvoid *pixels)
{
    const GLint standard = image_format(internalFormat, type, pixels);
    NEXT(glTexImage2D)(target, level, standard, width, height, border, format, type, pixels);
}

void glTexImage3D(GLenum target, GLint level, GLint internalFormat, GLsizei width, GLsizei height,
                  GLsizei depth, GLint border, GLenum format, GLenum type, const GLvoid *pixels)
{
    const GLint standard = image_format(internalFormat, type, pixels);
    NEXT(glTexImage3D)(target, level, standard, width, height, depth, border, format, type, pixels);
}

void glTexStorage2D(GLenum target, GLsizei levels, GLenum internalformat, GLsizei width,
                    GLsizei height)
{
    NEXT(glTexStorage2D)(target, levels, standard_format(internalformat), width, height);
}

void glCopyTexImage2D(GLenum target, GLint level, GLenum internalformat, GLint x, GLint y,
                      GLsizei width, GLsizei height, GLint border)
{
    const GLenum standard = standard_format(internalformat);
    NEXT(glCopyTexImage2D)(target, level, standard, x, y, width, height, border);
}

void glRenderbufferStorage(GLenum target, GLenum internalformat, GLsizei width, GLsizei height)
{
    NEXT(glRenderbufferStorage)(target, standard_format(internalformat), width, height);
}

void glRenderbufferStorageEXT(GLenum target, GLenum internalformat, GLsizei width, GLsizei height)
{
    NEXT(glRenderbufferStorageEXT)(target, standard_format(internalformat), width, height);
}

/* Whether the driver has the standard formats and lacks the extension. */
static bool lacks_extension(void)
{
    const char *version = (const char *)NEXT(glGetString)(GL_VERSION);
    if (!version || strstr(version, "OpenGL ES") || strstr(version, "Core Profile") ||
        strstr(version, "NVIDIA"))
        return false;
    const char *list = (const char *)NEXT(glGetString)(GL_EXTENSIONS);
    return list && strstr(list, "GL_ARB_texture_float") && !strstr(list, extension);
}

static void report_extension(void)
{
    report_stand_in("GL_NV_float_buffer was added to the list of extensions");
}

/* The program may keep the pointer for ever, so `kept` is never freed. */
static const char *with_name(const char *list, const char *name, char **kept)
{
    if (!*kept || strncmp(*kept, list, strlen(list)) != 0) {
        const char *space = list[0] == '\0' || list[strlen(list) - 1] == ' ' ? "" : " ";
        if (asprintf(kept, "%s%s%s ", list, space, name) < 0)
            *kept = NULL;
    }
    return *kept ? *kept : list;
}

const GLubyte *glGetString(GLenum name)
{
    static _Thread_local char *longer;
    const GLubyte *string = NEXT(glGetString)(name);
    if (name != GL_EXTENSIONS || !string || !lacks_extension())
        return string;
    report_extension();
    return (const GLubyte *)with_name((const char *)string, extension, &longer);
}

/* It is reported when a pbuffer is made with it. */
static const char *with_glx_extension(const char *list, char **kept)
{
    static const char name[] = "GLX_NV_float_buffer";
    return list && !strstr(list, name) ? with_name(list, name, kept) : list;
}

const char *glXQueryExtensionsString(Display *dpy, int screen)
{
    static _Thread_local char *longer;
    return with_glx_extension(NEXT(glXQueryExtensionsString)(dpy, screen), &longer);
}

const char *glXGetClientString(Display *dpy, int name)
{
    static _Thread_local char *longer;
    const char *string = NEXT(glXGetClientString)(dpy, name);
    return name == GLX_EXTENSIONS ? with_glx_extension(string, &longer) : string;
}

/* The index that the extension has for glGetStringi, once the program has counted it in. */
static _Thread_local GLint added_index = -1;

void glGetIntegerv(GLenum pname, GLint *params)
{
    const unsigned long errors = error_count();
    const bool is_hidden =
        pname == GL_NUM_PROGRAM_BINARY_FORMATS || pname == GL_PROGRAM_BINARY_FORMATS;
    (is_hidden && context_is_es() ? DRIVER(glGetIntegerv) : NEXT(glGetIntegerv))(pname, params);
    if (pname == GL_NUM_EXTENSIONS && error_count() == errors)
        added_index = lacks_extension() ? (*params)++ : -1;
}

const GLubyte *glGetStringi(GLenum name, GLuint index)
{
    if (name != GL_EXTENSIONS || added_index < 0 || index != (GLuint)added_index)
        return NEXT(glGetStringi)(name, index);
    report_extension();
    return (const GLubyte *)extension;
}
