/* apitrace records no memory for glArrayElement. So the call becomes those that GL defines it as,
 * such as glColor3fv and glVertex3fv. Nothing can be asked of GL between glBegin and glEnd, so the
 * arrays are looked up at glBegin. */
#include "capture/preload/preload.h"

#include <stdio.h>

enum { MAX_SETS = 8, MAX_GENERICS = 16 };

/* The names under which GL tells of one kind of array. 0 for what is fixed. */
typedef struct ArrayQueries {
    const char *function;
    GLenum array;
    GLenum size;
    GLint fixed_size;
    GLenum type;
    GLenum stride;
    GLenum pointer;
    GLenum buffer;
} ArrayQueries;

#define QUERIES(array, size, fixed_size, type)                                                     \
    array, size, fixed_size, type, array##_STRIDE, array##_POINTER, array##_BUFFER_BINDING

static const ArrayQueries coordinates = {
    "glMultiTexCoord",
    QUERIES(GL_TEXTURE_COORD_ARRAY, GL_TEXTURE_COORD_ARRAY_SIZE, 0, GL_TEXTURE_COORD_ARRAY_TYPE)};
/* The position comes last, since it ends the vertex. */
static const ArrayQueries others[] = {
    {"glNormal", QUERIES(GL_NORMAL_ARRAY, 0, 3, GL_NORMAL_ARRAY_TYPE)},
    {"glColor", QUERIES(GL_COLOR_ARRAY, GL_COLOR_ARRAY_SIZE, 0, GL_COLOR_ARRAY_TYPE)},
    {"glSecondaryColor", QUERIES(GL_SECONDARY_COLOR_ARRAY, GL_SECONDARY_COLOR_ARRAY_SIZE, 0,
                                 GL_SECONDARY_COLOR_ARRAY_TYPE)},
    {"glFogCoord", QUERIES(GL_FOG_COORD_ARRAY, 0, 1, GL_FOG_COORD_ARRAY_TYPE)},
    {"glEdgeFlag", QUERIES(GL_EDGE_FLAG_ARRAY, 0, 1, 0)},
    {"glVertex", QUERIES(GL_VERTEX_ARRAY, GL_VERTEX_ARRAY_SIZE, 0, GL_VERTEX_ARRAY_TYPE)},
};

typedef struct EnabledArray {
    Procedure send;
    GLenum unit; /* of texture coordinates; else 0 */
    const char *memory;
    ptrdiff_t stride;
} EnabledArray;

typedef struct EnabledArrays {
    EnabledArray items[MAX_SETS + COUNT_OF(others)];
    size_t count;
    bool are_known; /* all lie in memory, and have a function that sends one element */
} EnabledArrays;

static _Thread_local EnabledArrays arrays;

static void add_array(const ArrayQueries *queries, GLenum unit)
{
    /* From GL_BYTE on. */
    static const struct {
        const char *suffix;
        GLint size;
    } types[] = {{"b", 1}, {"ub", 1}, {"s", 2}, {"us", 2}, {"i", 4}, {"ui", 4},
                 {"f", 4}, {0},       {0},      {0},       {"d", 8}};
    if (!driver_integer(queries->array))
        return;
    const GLint size = queries->size ? driver_integer(queries->size) : queries->fixed_size;
    const size_t type = queries->type ? (size_t)driver_integer(queries->type) - GL_BYTE : 0;
    if (type >= COUNT_OF(types) || !types[type].suffix || size < 1 || size > 4 ||
        driver_integer(queries->buffer) != 0) {
        arrays.are_known = false;
        return;
    }
    char name[32];
    snprintf(name, sizeof name, "%s%.*d%sv", queries->function, queries->fixed_size != 1,
             queries->fixed_size == 1 ? 0 : size, queries->type ? types[type].suffix : "");
    void *memory = NULL;
    DRIVER(glGetPointerv)(queries->pointer, &memory);
    const GLint stride = driver_integer(queries->stride);
    const Procedure send = next_procedure(name);
    arrays.items[arrays.count++] =
        (EnabledArray){send, unit, memory, stride > 0 ? stride : size * types[type].size};
    arrays.are_known &= send && memory;
}

static void find_arrays(void)
{
    arrays = (EnabledArrays){.are_known = true};
    const GLint active = driver_integer(GL_CLIENT_ACTIVE_TEXTURE);
    const GLint sets = driver_integer(GL_MAX_TEXTURE_COORDS);
    for (GLint set = 0; set < sets && set < MAX_SETS; set++) {
        DRIVER(glClientActiveTexture)(GL_TEXTURE0 + (GLenum)set);
        add_array(&coordinates, GL_TEXTURE0 + (GLenum)set);
    }
    DRIVER(glClientActiveTexture)((GLenum)active);
    for (size_t i = 0; i < COUNT_OF(others); i++)
        add_array(&others[i], 0);
    __typeof__(&glGetVertexAttribiv) ask = DRIVER(glGetVertexAttribiv);
    for (GLuint i = 0; i < MAX_GENERICS; i++) {
        GLint is_enabled = 0;
        ask(i, GL_VERTEX_ATTRIB_ARRAY_ENABLED, &is_enabled);
        arrays.are_known &= !is_enabled;
    }
}

void glBegin(GLenum mode)
{
    static _Thread_local __typeof__(&glBegin) begin;
    static _Thread_local bool uses_elements;
    if (!begin) {
        begin = NEXT(glBegin);
        uses_elements = program_names("glArrayElement");
    }
    if (uses_elements)
        find_arrays();
    begin(mode);
}

void glEnd(void)
{
    static _Thread_local __typeof__(&glEnd) end;
    if (!end)
        end = NEXT(glEnd);
    arrays.are_known = false;
    end();
}

void glArrayElement(GLint i)
{
    if (!arrays.are_known || i < 0) {
        NEXT(glArrayElement)(i);
        return;
    }
    for (const EnabledArray *array = arrays.items; array < arrays.items + arrays.count; array++) {
        const void *element = array->memory + i * array->stride;
        if (array->unit)
            ((void (*)(GLenum, const void *))array->send)(array->unit, element);
        else
            ((void (*)(const void *))array->send)(element);
    }
}

void glArrayElementEXT(GLint i)
{
    glArrayElement(i);
}
