/* Preloaded into a runner or a port, it writes down each call that moves texels, with all the state
 * that bears on it, as GL itself reports that. So two programs that reach one state by different
 * calls give one log. It passes none of those calls on, which keeps large pipelines quick.
 *
 * Zeroing is left out: a level zeroes every texture once, and a port only those that need it. */
#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <GL/gl.h>
#include <GL/glext.h>
#include <dlfcn.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The driver's own function, also where the SC layer stands between. */
#define REAL(name) ((__typeof__(name) *)eglGetProcAddress(#name))
#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

static struct {
    FILE *log;
    bool is_desktop;
    __typeof__(glGetFloatv) *get_floats;
    __typeof__(glGetIntegerv) *get_integers;
    __typeof__(glActiveTexture) *select_unit;
} spy;

/* The SC layer opens the ES library, and asks EGL for what that lacks. It gets this one. */
void *dlopen(const char *file, int mode)
{
    Dl_info self;
    if (file && strcmp(file, "libGLESv2.so.2") == 0 && dladdr(&spy, &self))
        file = self.dli_fname;
    return ((__typeof__(dlopen) *)dlsym(RTLD_NEXT, "dlopen"))(file, mode);
}

static void start(void)
{
    if (spy.log)
        return;
    const char *path = getenv("SPY_LOG");
    spy.log = path ? fopen(path, "w") : NULL;
    if (!spy.log)
        abort();
    spy.is_desktop = eglQueryAPI() == EGL_OPENGL_API;
    spy.get_floats = REAL(glGetFloatv);
    spy.get_integers = REAL(glGetIntegerv);
    spy.select_unit = REAL(glActiveTexture);
}

/* Its own queries may be beyond the API. */
static void end_line(void)
{
    while (REAL(glGetError)() != GL_NO_ERROR)
        continue;
    fputc('\n', spy.log);
    fflush(spy.log);
}

static GLint integer(GLenum name)
{
    GLint values[16] = {0};
    spy.get_integers(name, values);
    return values[0];
}

static void log_numbers(unsigned name, const float *values, size_t count)
{
    fprintf(spy.log, " %x=", name);
    for (size_t i = 0; i < count; i++)
        fprintf(spy.log, "%.9g,", values[i]);
}

static void log_value(GLenum name, size_t count)
{
    float values[16] = {0};
    spy.get_floats(name, values);
    log_numbers(name, values, count);
}

static uint64_t hash_of(const void *data, size_t size)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < size; i++)
        hash = hash * 1099511628211U + ((const unsigned char *)data)[i];
    return hash;
}

/* Names differ between programs, so each object gets the number of its first appearance. */
typedef enum ObjectKind { OBJECT_TEXTURE, OBJECT_PROGRAM, OBJECT_KINDS } ObjectKind;

static void log_object(ObjectKind kind, GLint name)
{
    static int numbers[OBJECT_KINDS][4096], counts[OBJECT_KINDS];
    if (name > 0 && numbers[kind][name] == 0)
        numbers[kind][name] = ++counts[kind];
    fprintf(spy.log, " %c%d", "tp"[kind], numbers[kind][name]);
}

static void log_targets(void)
{
    const GLenum points[] = {GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1, GL_COLOR_ATTACHMENT2,
                             GL_COLOR_ATTACHMENT3, GL_DEPTH_ATTACHMENT,  GL_STENCIL_ATTACHMENT};
    __typeof__(glGetFramebufferAttachmentParameteriv) *ask =
        REAL(glGetFramebufferAttachmentParameteriv);
    fprintf(spy.log, " %x", REAL(glCheckFramebufferStatus)(GL_FRAMEBUFFER));
    for (size_t i = 0; i < COUNT_OF(points); i++) {
        GLint type = 0, name = 0;
        ask(GL_FRAMEBUFFER, points[i], GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE, &type);
        if (type == GL_TEXTURE)
            ask(GL_FRAMEBUFFER, points[i], GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME, &name);
        fprintf(spy.log, " %x", type);
        log_object(OBJECT_TEXTURE, name);
        if (type != 0 && i < 4)
            log_value(GL_DRAW_BUFFER0 + (GLenum)i, 1);
    }
}

/* A switch, and the values that matter while it is on. 0 is always on. */
typedef struct Group {
    GLenum capability;
    struct {
        GLenum name;
        size_t count;
    } values[10];
} Group;

static void log_groups(const Group *groups, size_t count)
{
    for (const Group *group = groups; group < groups + count; group++) {
        if (group->capability && !integer(group->capability))
            continue;
        fprintf(spy.log, " +%x", group->capability);
        for (size_t i = 0; i < COUNT_OF(group->values) && group->values[i].name; i++)
            log_value(group->values[i].name, group->values[i].count);
    }
}

static void log_output(void)
{
    static const Group groups[] = {
        {0, {{GL_COLOR_WRITEMASK, 4}, {GL_DEPTH_WRITEMASK, 1}}},
        {GL_SCISSOR_TEST, {{GL_SCISSOR_BOX, 4}}},
        {.capability = GL_DITHER},
    };
    log_targets();
    log_groups(groups, COUNT_OF(groups));
    fprintf(spy.log, " %x %x", integer(GL_STENCIL_WRITEMASK) & 255,
            integer(GL_STENCIL_BACK_WRITEMASK) & 255);
}

static const GLenum texture_targets[][2] = {
    {GL_TEXTURE_2D, GL_TEXTURE_BINDING_2D},
    {GL_TEXTURE_3D, GL_TEXTURE_BINDING_3D},
    {GL_TEXTURE_CUBE_MAP, GL_TEXTURE_BINDING_CUBE_MAP},
    {GL_TEXTURE_RECTANGLE, GL_TEXTURE_BINDING_RECTANGLE},
    {GL_TEXTURE_1D, GL_TEXTURE_BINDING_1D},
};

static void log_texture(GLenum target, GLint name)
{
    static const GLenum sampling[] = {
        GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER,   GL_TEXTURE_WRAP_S,      GL_TEXTURE_WRAP_T,
        GL_TEXTURE_WRAP_R,     GL_TEXTURE_COMPARE_MODE, GL_TEXTURE_BORDER_COLOR};
    static const GLenum storage[] = {GL_TEXTURE_WIDTH, GL_TEXTURE_HEIGHT,
                                     GL_TEXTURE_INTERNAL_FORMAT};
    log_object(OBJECT_TEXTURE, name);
    for (size_t i = 0; i < COUNT_OF(sampling) + COUNT_OF(storage); i++) {
        float values[4] = {0};
        if (i < COUNT_OF(sampling))
            REAL(glGetTexParameterfv)(target, sampling[i], values);
        else
            REAL(glGetTexLevelParameterfv)(target, 0, storage[i - COUNT_OF(sampling)], values);
        log_numbers(target, values, 4);
    }
    if (spy.is_desktop && REAL(glIsEnabled)(target)) {
        float values[4] = {0};
        REAL(glGetTexEnvfv)(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, values);
        log_numbers(GL_TEXTURE_ENV_MODE, values, 1);
        REAL(glGetTexEnvfv)(GL_TEXTURE_ENV, GL_TEXTURE_ENV_COLOR, values);
        log_numbers(GL_TEXTURE_ENV_COLOR, values, 4);
    }
}

static void log_units(void)
{
    const GLint active = integer(GL_ACTIVE_TEXTURE);
    for (GLenum unit = 0; unit < 16; unit++) {
        spy.select_unit(GL_TEXTURE0 + unit);
        for (size_t i = 0; i < (spy.is_desktop ? COUNT_OF(texture_targets) : 3); i++) {
            const GLint name = integer(texture_targets[i][1]);
            if (name == 0)
                continue;
            fprintf(spy.log, " unit%u", unit);
            log_texture(texture_targets[i][0], name);
            if (spy.is_desktop && unit < 8)
                log_value(GL_TEXTURE_MATRIX, 16);
        }
    }
    spy.select_unit((GLenum)active);
}

static void log_uniforms(GLuint program)
{
    GLint count = 0;
    REAL(glGetProgramiv)(program, GL_ACTIVE_UNIFORMS, &count);
    for (GLuint i = 0; i < (GLuint)count; i++) {
        char name[256];
        GLint size = 0;
        GLenum type;
        REAL(glGetActiveUniform)(program, i, sizeof name, NULL, &size, &type, name);
        const GLint location = REAL(glGetUniformLocation)(program, name);
        fprintf(spy.log, " %s", name);
        for (GLint element = 0; location >= 0 && element < size; element++) {
            float values[16] = {0};
            REAL(glGetUniformfv)(program, location + element, values);
            fprintf(spy.log, ":%llx", (unsigned long long)hash_of(values, sizeof values));
        }
    }
}

static void log_assembly(GLenum stage)
{
    static char text[1 << 16];
    GLint size = 0;
    REAL(glGetProgramivARB)(stage, GL_PROGRAM_LENGTH_ARB, &size);
    if (!integer(stage) || (size_t)size > sizeof text)
        return;
    REAL(glGetProgramStringARB)(stage, GL_PROGRAM_STRING_ARB, text);
    fprintf(spy.log, " %llx", (unsigned long long)hash_of(text, (size_t)size));
    for (GLuint i = 0; i < 8; i++) {
        float values[8];
        REAL(glGetProgramLocalParameterfvARB)(stage, i, values);
        REAL(glGetProgramEnvParameterfvARB)(stage, i, values + 4);
        log_numbers(i, values, 8);
    }
}

static void log_fixed_stages(void)
{
    static const Group groups[] = {
        {0,
         {{GL_MODELVIEW_MATRIX, 16},
          {GL_PROJECTION_MATRIX, 16},
          {GL_SHADE_MODEL, 1},
          {GL_POLYGON_MODE, 2},
          {GL_POINT_SIZE, 1},
          {GL_POINT_SIZE_MAX, 1}}},
        {GL_ALPHA_TEST, {{GL_ALPHA_TEST_FUNC, 1}, {GL_ALPHA_TEST_REF, 1}}},
        {GL_FOG, {{GL_FOG_MODE, 1}, {GL_FOG_COLOR, 4}, {GL_FOG_DENSITY, 1}, {GL_FOG_END, 1}}},
        {GL_LIGHTING, {{GL_LIGHT_MODEL_AMBIENT, 4}, {GL_LIGHT_MODEL_TWO_SIDE, 1}}},
        {GL_COLOR_MATERIAL, {{GL_COLOR_MATERIAL_FACE, 1}, {GL_COLOR_MATERIAL_PARAMETER, 1}}},
        {GL_LINE_STIPPLE, {{GL_LINE_STIPPLE_PATTERN, 1}, {GL_LINE_STIPPLE_REPEAT, 1}}},
        {GL_COLOR_LOGIC_OP, {{GL_LOGIC_OP_MODE, 1}}},
        {.capability = GL_NORMALIZE},
        {.capability = GL_LINE_SMOOTH},
        {.capability = GL_POINT_SMOOTH},
        {.capability = GL_POLYGON_STIPPLE},
        {.capability = GL_CLIP_PLANE0},
        {.capability = GL_VERTEX_PROGRAM_POINT_SIZE},
    };
    static const GLenum of_lights[] = {GL_AMBIENT, GL_DIFFUSE, GL_SPECULAR, GL_POSITION};
    log_groups(groups, COUNT_OF(groups));
    log_assembly(GL_VERTEX_PROGRAM_ARB);
    log_assembly(GL_FRAGMENT_PROGRAM_ARB);
    for (GLenum i = 0; integer(GL_LIGHTING) && i < 8 * COUNT_OF(of_lights); i++) {
        float values[4];
        REAL(glGetLightfv)(GL_LIGHT0 + i / 4, of_lights[i % 4], values);
        if (integer(GL_LIGHT0 + i / 4))
            log_numbers(GL_LIGHT0 + i / 4, values, 4);
    }
}

static void log_buffer(GLint name)
{
    GLint size = 0;
    if (name == 0)
        return;
    REAL(glBindBuffer)(GL_COPY_READ_BUFFER, (GLuint)name);
    REAL(glGetBufferParameteriv)(GL_COPY_READ_BUFFER, GL_BUFFER_SIZE, &size);
    const void *data = REAL(glMapBufferRange)(GL_COPY_READ_BUFFER, 0, size, GL_MAP_READ_BIT);
    fprintf(spy.log, " buffer:%llx", (unsigned long long)hash_of(data, data ? (size_t)size : 0));
    REAL(glUnmapBuffer)(GL_COPY_READ_BUFFER);
}

static void log_attributes(void)
{
    __typeof__(glGetVertexAttribfv) *ask = REAL(glGetVertexAttribfv);
    for (GLuint i = spy.is_desktop; i < 8; i++) {
        float is_array[4] = {0}, values[4] = {0};
        void *place = NULL;
        ask(i, GL_VERTEX_ATTRIB_ARRAY_ENABLED, is_array);
        ask(i, is_array[0] != 0 ? GL_VERTEX_ATTRIB_ARRAY_SIZE : GL_CURRENT_VERTEX_ATTRIB, values);
        if (is_array[0] != 0)
            REAL(glGetVertexAttribPointerv)(i, GL_VERTEX_ATTRIB_ARRAY_POINTER, &place);
        fprintf(spy.log, " %p", place);
        log_numbers(i, values, 4);
    }
}

static void log_current_values(void)
{
    const GLint active = integer(GL_ACTIVE_TEXTURE);
    log_value(GL_CURRENT_COLOR, 4);
    log_value(GL_CURRENT_NORMAL, 3);
    for (GLenum set = 0; set < 8; set++) {
        spy.select_unit(GL_TEXTURE0 + set);
        log_value(GL_CURRENT_TEXTURE_COORDS, 4);
    }
    spy.select_unit((GLenum)active);
}

static void log_draw(GLenum mode, GLsizei count, size_t first, GLenum type)
{
    static const Group groups[] = {
        {0, {{GL_VIEWPORT, 4}, {GL_DEPTH_RANGE, 2}, {GL_FRONT_FACE, 1}, {GL_LINE_WIDTH, 1}}},
        {GL_BLEND,
         {{GL_BLEND_SRC_RGB, 1},
          {GL_BLEND_DST_RGB, 1},
          {GL_BLEND_SRC_ALPHA, 1},
          {GL_BLEND_DST_ALPHA, 1},
          {GL_BLEND_EQUATION_RGB, 1},
          {GL_BLEND_EQUATION_ALPHA, 1},
          {GL_BLEND_COLOR, 4}}},
        {GL_DEPTH_TEST, {{GL_DEPTH_FUNC, 1}}},
        {GL_STENCIL_TEST,
         {{GL_STENCIL_FUNC, 1},
          {GL_STENCIL_REF, 1},
          {GL_STENCIL_VALUE_MASK, 1},
          {GL_STENCIL_FAIL, 1},
          {GL_STENCIL_PASS_DEPTH_FAIL, 1},
          {GL_STENCIL_PASS_DEPTH_PASS, 1},
          {GL_STENCIL_BACK_FUNC, 1},
          {GL_STENCIL_BACK_PASS_DEPTH_PASS, 1}}},
        {GL_CULL_FACE, {{GL_CULL_FACE_MODE, 1}}},
        {GL_POLYGON_OFFSET_FILL, {{GL_POLYGON_OFFSET_FACTOR, 1}, {GL_POLYGON_OFFSET_UNITS, 1}}},
    };
    start();
    fprintf(spy.log, "draw %x %d %zu %x", mode, count, first, type);
    log_output();
    log_groups(groups, COUNT_OF(groups));
    log_units();
    const GLint program = integer(GL_CURRENT_PROGRAM);
    log_object(OBJECT_PROGRAM, program);
    if (program != 0)
        log_uniforms((GLuint)program);
    if (spy.is_desktop)
        log_fixed_stages();
    if (count > 0) {
        log_buffer(integer(GL_ARRAY_BUFFER_BINDING));
        log_buffer(type ? integer(GL_ELEMENT_ARRAY_BUFFER_BINDING) : 0);
        log_attributes();
    }
    end_line();
}

void glDrawArrays(GLenum mode, GLint first, GLsizei count)
{
    log_draw(mode, count, (size_t)first, 0);
}

void glDrawElements(GLenum mode, GLsizei count, GLenum type, const void *indices)
{
    log_draw(mode, count, (size_t)indices, type);
}

void glDrawRangeElements(GLenum mode, GLuint start, GLuint end, GLsizei count, GLenum type,
                         const void *indices)
{
    if (start > end)
        abort();
    glDrawElements(mode, count, type, indices);
}

void glBegin(GLenum mode)
{
    log_draw(mode, 0, 0, 0);
}

void glEnd(void)
{
}

void glVertex4fv(const GLfloat *v)
{
    fputs("vertex", spy.log);
    log_numbers(0, v, 4);
    log_current_values();
    end_line();
}

void glVertex3fv(const GLfloat *v)
{
    glVertex4fv((const GLfloat[]){v[0], v[1], v[2], 1});
}

void glVertex2fv(const GLfloat *v)
{
    glVertex4fv((const GLfloat[]){v[0], v[1], 0, 1});
}

void glClear(GLbitfield mask)
{
    float values[6] = {0};
    start();
    if (mask & GL_COLOR_BUFFER_BIT)
        spy.get_floats(GL_COLOR_CLEAR_VALUE, values);
    if (mask & GL_DEPTH_BUFFER_BIT)
        spy.get_floats(GL_DEPTH_CLEAR_VALUE, &values[4]);
    if (mask & GL_STENCIL_BUFFER_BIT)
        spy.get_floats(GL_STENCIL_CLEAR_VALUE, &values[5]);
    if (hash_of(values, sizeof values) == 0)
        return;
    fputs("clear", spy.log);
    log_numbers(mask, values, COUNT_OF(values));
    log_output();
    end_line();
}

static GLint bound_texture(GLenum target)
{
    for (size_t i = 0; i < COUNT_OF(texture_targets); i++) {
        if (texture_targets[i][0] == target)
            return integer(texture_targets[i][1]);
    }
    return integer(GL_TEXTURE_BINDING_CUBE_MAP);
}

/* Transfers get a line a row, since a port moves a large one in pieces. */
void glTexSubImage2D(GLenum target, GLint level, GLint xoffset, GLint yoffset, GLsizei width,
                     GLsizei height, GLenum format, GLenum type, const void *pixels)
{
    const size_t channels = format == GL_RGBA              ? 4
                            : format == GL_RGB             ? 3
                            : format == GL_LUMINANCE_ALPHA ? 2
                                                           : 1;
    const size_t scalar = type == GL_UNSIGNED_BYTE ? 1 : type == GL_UNSIGNED_SHORT ? 2 : 4;
    const size_t size = (size_t)width * channels * scalar;
    start();
    for (GLint row = 0; row < height; row++) {
        const uint64_t hash = hash_of((const char *)pixels + (size_t)row * size, size);
        if (hash == 0)
            continue;
        fprintf(spy.log, "upload %x %d %d %d %d %x %x %d %llx", target, level, xoffset,
                yoffset + row, width, format, type, integer(GL_UNPACK_ALIGNMENT),
                (unsigned long long)hash);
        log_object(OBJECT_TEXTURE, bound_texture(target));
        end_line();
    }
}

void glCopyTexSubImage2D(GLenum target, GLint level, GLint xoffset, GLint yoffset, GLint x, GLint y,
                         GLsizei width, GLsizei height)
{
    start();
    fprintf(spy.log, "copy %x %d %d %d %d %d %d %d", target, level, xoffset, yoffset, x, y, width,
            height);
    log_object(OBJECT_TEXTURE, bound_texture(target));
    log_targets();
    end_line();
}

void glReadPixels(GLint x, GLint y, GLsizei width, GLsizei height, GLenum format, GLenum type,
                  void *pixels)
{
    start();
    memset(pixels, 0,
           (size_t)width * (size_t)height * (format == GL_RGBA ? 4 : 1) *
               (type == GL_FLOAT ? 4 : 1));
    for (GLint row = 0; row < height; row++) {
        fprintf(spy.log, "read %d %d %d %x %x", x, y + row, width, format, type);
        log_targets();
        end_line();
    }
}

void glReadnPixels(GLint x, GLint y, GLsizei width, GLsizei height, GLenum format, GLenum type,
                   GLsizei bufSize, void *data)
{
    if (bufSize < width * height * 4)
        abort();
    glReadPixels(x, y, width, height, format, type, data);
}
