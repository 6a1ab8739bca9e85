/* Asks GL for all its state: at first, after most of it has been set, and after each group of it
 * has been popped. A line of the report has the stage, the call, the name and the answer. */
#define GL_GLEXT_PROTOTYPES
#include "tests/bridge/pixels.h"

#include <stdbool.h>
#include <string.h>

enum { ROOM = 256, UNSET = -77 };

static char stage[32];
static GLfloat floats[ROOM];
static GLint wholes[ROOM];

static void forget_answers(void)
{
    for (size_t i = 0; i < ROOM; i++) {
        floats[i] = UNSET;
        wholes[i] = UNSET;
    }
}

/* Mesa rounds whole numbers in its own ways, but for those of glGetIntegerv. So the report tells of
 * the others only whether they are scaled, as colours are. It also scales a matrix. */
static void put_answer(const char *call, size_t index)
{
    const bool is_plain = strcmp(call, "glGet") == 0 || floats[index] == UNSET;
    if (floats[15] != UNSET)
        fprintf(report, " %.4g", (double)floats[index] + 0.0);
    else if (wholes[index] > 1 << 25 || wholes[index] < -(1 << 25))
        fprintf(report, " %.4g scaled", (double)floats[index]);
    else
        fprintf(report, " %.4g/%d", (double)floats[index] + 0.0, is_plain ? wholes[index] : 0);
}

static bool put_answers(const char *call, GLenum name)
{
    const bool is_answered = glGetError() == GL_NO_ERROR;
    if (is_answered) {
        fprintf(report, "%s:%s:%04X", stage, call, name);
        for (size_t i = 0; floats[i] != UNSET || wholes[i] != UNSET; i++)
            put_answer(call, i);
        fputc('\n', report);
    }
    if (floats[0] != UNSET || wholes[0] != UNSET)
        forget_answers();
    return is_answered;
}

#define ASK(name, call, ...)                                                                       \
    (call##fv(__VA_ARGS__, floats), call##iv(__VA_ARGS__, wholes), put_answers(#call, name))

static void ask_objects(GLenum name)
{
    ASK(name, glGetLight, GL_LIGHT3, name);
    ASK(name, glGetMaterial, GL_BACK, name);
    ASK(name, glGetTexEnv, GL_TEXTURE_ENV, name);
    ASK(name, glGetTexGen, GL_T, name);
    ASK(name, glGetTexParameter, GL_TEXTURE_2D, name);
    ASK(name, glGetTexLevelParameter, GL_TEXTURE_2D, 0, name);
    ASK(name, glGetVertexAttrib, 3, name);
    ASK(name, glGetMap, GL_MAP2_NORMAL, name);
    glGetPixelMapfv(name, floats);
    glGetPixelMapuiv(name, (GLuint *)wholes);
    put_answers("glGetPixelMap", name);
    glGetRenderbufferParameteriv(GL_RENDERBUFFER, name, wholes);
    put_answers("glGetRenderbufferParameter", name);
    glGetFramebufferAttachmentParameteriv(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, name, wholes);
    put_answers("glGetFramebufferAttachmentParameter", name);
}

static bool is_known[0x9000], is_switch[0x9000];

static void ask_all(const char *name_of_stage, bool is_thorough)
{
    snprintf(stage, sizeof stage, "%s", name_of_stage);
    while (glGetError() != GL_NO_ERROR)
        fprintf(report, "%s:error\n", stage);
    forget_answers();
    for (GLenum name = 0x0A00; name < sizeof is_known; name += name == 0x4100 ? 0x3F00 : 1) {
        if (is_thorough || is_known[name]) {
            glGetFloatv(name, floats);
            glGetIntegerv(name, wholes);
            is_known[name] = put_answers("glGet", name);
        }
        if (is_thorough) {
            wholes[0] = glIsEnabled(name);
            is_switch[name] = put_answers("glIsEnabled", name);
            ask_objects(name);
        }
    }
}

static const GLfloat *some_numbers(void)
{
    static GLfloat numbers[16];
    for (size_t i = 0; i < 16; i++)
        numbers[i] = (float)(1 + next_number(63)) / 64;
    return numbers;
}

static float some(void)
{
    return some_numbers()[0];
}

static void set_fragment_state(void)
{
    const GLfloat *v = some_numbers();
    glAlphaFunc(GL_GREATER, 1 + v[0]);
    glBlendColor(v[1], v[2], v[3], v[4]);
    glBlendFuncSeparate(GL_DST_COLOR, GL_SRC_ALPHA, GL_CONSTANT_COLOR, GL_ONE);
    glBlendEquationSeparate(GL_FUNC_SUBTRACT, GL_MAX);
    glClearColor(v[5], v[6], v[7], v[8]);
    glClearAccum(v[9], -v[10], 2, v[11]);
    glClearDepth(v[12]);
    glClearStencil(9);
    glColorMask(2, GL_FALSE, GL_TRUE, GL_FALSE);
    glDepthFunc(GL_GEQUAL);
    glDepthMask(GL_FALSE);
    glDepthRange(v[13], v[14]);
    glLogicOp(GL_XOR);
    glScissor(1, 2, 3, 4);
    glStencilFuncSeparate(GL_BACK, GL_LESS, 5, 0x3C);
    glStencilFuncSeparate(GL_FRONT, GL_EQUAL, 6, 0x0F);
    glStencilOpSeparate(GL_BACK, GL_INCR, GL_DECR_WRAP, GL_INVERT);
    glStencilMask(0x71);
    glFogi(GL_FOG_MODE, GL_EXP2);
    glFogf(GL_FOG_END, v[15]);
    glFogfv(GL_FOG_COLOR, some_numbers());
    glHint(GL_FOG_HINT, GL_NICEST);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_BACK_LEFT);
}

static void set_vertex_state(void)
{
    glViewport(-3, 4, 50, 60);
    glTranslatef(0.25F, 0.125F, 0);
    glPushMatrix();
    glScalef(0.5F, 0.25F, 0.5F);
    glColor4fv(some_numbers());
    glSecondaryColor3fv(some_numbers());
    glNormal3fv(some_numbers());
    glFogCoordf(some());
    glEdgeFlag(GL_FALSE);
    glTexCoord4fv(some_numbers());
    glMultiTexCoord4fv(GL_TEXTURE2, some_numbers());
    glVertexAttrib4fv(3, some_numbers());
    glRasterPos3fv(some_numbers());
    for (GLenum name = GL_AMBIENT; name <= GL_QUADRATIC_ATTENUATION; name++)
        glLightfv(GL_LIGHT3, name, some_numbers());
    glMaterialfv(GL_BACK, GL_SPECULAR, some_numbers());
    glMaterialf(GL_BACK, GL_SHININESS, 17.75F);
    glLightModelfv(GL_LIGHT_MODEL_AMBIENT, some_numbers());
    glLightModeli(GL_LIGHT_MODEL_TWO_SIDE, 7);
    glColorMaterial(GL_BACK, GL_EMISSION);
    glShadeModel(GL_FLAT);
    glCullFace(GL_FRONT);
    glFrontFace(GL_CW);
    glPolygonMode(GL_BACK, GL_LINE);
    glPolygonOffset(1.25F, -3);
    glLineWidth(2.75F);
    glLineStipple(3, 0xF0F1);
    glPointSize(3.25F);
    glPointParameterf(GL_POINT_SIZE_MAX, 30);
    glPointParameterfv(GL_POINT_DISTANCE_ATTENUATION, some_numbers());
    glMapGrid2f(3, 0.5F, 2, 4, -1, 3);
    glMap2f(GL_MAP2_NORMAL, 1, 2, 6, 2, 3, 5, 3, 2, some_numbers());
    glListBase(5);
}

static void set_texture_state(void)
{
    glActiveTexture(GL_TEXTURE2);
    glBindTexture(GL_TEXTURE_2D, (1U << 24U) + 1);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_LUMINANCE8_ALPHA8, 4, 2, 0, GL_RED, GL_FLOAT, some_numbers());
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP);
    glTexParameterfv(GL_TEXTURE_2D, GL_TEXTURE_BORDER_COLOR, some_numbers());
    glTexParameterf(GL_TEXTURE_2D, GL_TEXTURE_PRIORITY, some());
    glTexEnvi(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, GL_COMBINE);
    glTexEnvi(GL_TEXTURE_ENV, GL_ALPHA_SCALE, 4);
    glTexEnvfv(GL_TEXTURE_ENV, GL_TEXTURE_ENV_COLOR, some_numbers());
    glTexGeni(GL_T, GL_TEXTURE_GEN_MODE, GL_SPHERE_MAP);
    glTexGenfv(GL_T, GL_EYE_PLANE, some_numbers());
    glMatrixMode(GL_TEXTURE);
    glPushMatrix();
    glLoadMatrixf(some_numbers());
    glPixelZoom(2, some());
    glPixelTransferf(GL_ALPHA_SCALE, some());
    glPixelTransferi(GL_MAP_STENCIL, 3);
    glPixelMapfv(GL_PIXEL_MAP_G_TO_G, 5, some_numbers());
    glPixelStorei(GL_PACK_LSB_FIRST, -4);
    glPixelStoref(GL_UNPACK_ROW_LENGTH, 6.75F);
}

static void set_arrays(void)
{
    glBindBuffer(GL_ARRAY_BUFFER, 8);
    glClientActiveTexture(GL_TEXTURE1);
    glTexCoordPointer(3, GL_SHORT, 12, NULL);
    glEnableClientState(GL_TEXTURE_COORD_ARRAY);
    glNormalPointer(GL_BYTE, 0, NULL);
    glVertexAttribPointer(3, 2, GL_UNSIGNED_BYTE, GL_TRUE, 4, NULL);
}

static void set_switches(void)
{
    for (GLenum name = 0; name < sizeof is_switch; name++) {
        const bool is_of_gl2 = name < GL_VERTEX_ARRAY || name == GL_COLOR_SUM ||
                               name == GL_TEXTURE_CUBE_MAP || name == GL_POINT_SPRITE;
        if (is_switch[name] && is_of_gl2 && name != GL_COLOR_MATERIAL)
            glEnable(name);
    }
}

static void ask_names(void)
{
    GLuint names[4];
    GLubyte stipple[128];
    glGenBuffers(1, &names[0]);
    glGenFramebuffers(1, &names[1]);
    glGenRenderbuffers(1, &names[2]);
    glGenQueries(1, &names[3]);
    fprintf(report, "generated:glIs:0 %d%d%d%d\n", glIsBuffer(names[0]), glIsFramebuffer(names[1]),
            glIsRenderbuffer(names[2]), glIsQuery(names[3]));
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, names[0]);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, 0);
    glBindFramebuffer(GL_FRAMEBUFFER, names[1]);
    glBindRenderbuffer(GL_RENDERBUFFER, names[2]);
    fprintf(report, "bound:glIs:0 %d%d%d\n", glIsBuffer(names[0]), glIsFramebuffer(names[1]),
            glIsRenderbuffer(names[2]));
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA32F, 5, 3);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, names[2]);
    for (size_t i = 0; i < sizeof stipple; i++)
        stipple[i] = (GLubyte)next_number(256);
    glPolygonStipple(stipple);
    glGetPolygonStipple(stipple);
    fprintf(report, "bound:glGetPolygonStipple:0 %d %d\n", stipple[2], stipple[7]);
}

static void set_all(void)
{
    set_vertex_state();
    set_fragment_state();
    set_texture_state();
    set_arrays();
    set_switches();
}

/* Mesa 22.3 forgets what has changed when it pops nested groups, so these are pushed in turn. */
void report_state(void)
{
    ask_all("first", true);
    glPushAttrib(GL_ALL_ATTRIB_BITS);
    glPushClientAttrib(GL_CLIENT_ALL_ATTRIB_BITS);
    set_all();
    ask_all("set", true);
    glPopClientAttrib();
    glPopAttrib();
    ask_all("popped", false);
    glPushAttrib(0x55555);
    set_all();
    glPopAttrib();
    ask_all("half", false);
    ask_names();
    ask_all("framebuffer", true);
}
