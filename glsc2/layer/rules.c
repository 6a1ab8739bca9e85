/* What each rule says, which error it gives, and where the specification has it. */
#include "glsc2/layer/rules.h"

#include <stdio.h>

/* SC 2.0 is written as a revision of ES 2.0. These are the numbers and titles of ES 2.0.25. */
static const struct {
    const char *number;
    const char *title;
} sections[SECTION_COUNT] = {
    [SECTION_ERRORS] = {"2.5", "GL Errors"},
    [SECTION_CURRENT_VERTEX] = {"2.7", "Current Vertex State"},
    [SECTION_VERTEX_ARRAYS] = {"2.8", "Vertex Arrays"},
    [SECTION_BUFFERS] = {"2.9", "Buffer Objects"},
    [SECTION_PROGRAMS] = {"2.10.3", "Program Objects"},
    [SECTION_SHADER_VARIABLES] = {"2.10.4", "Shader Variables"},
    [SECTION_VIEWPORT] = {"2.12.1", "Controlling the Viewport"},
    [SECTION_LINES] = {"3.4", "Line Segments"},
    [SECTION_POLYGONS] = {"3.5", "Polygons"},
    [SECTION_PIXEL_STORAGE] = {"3.6.1", "Pixel Storage Modes"},
    [SECTION_TEXTURING] = {"3.7", "Texturing"},
    [SECTION_TEXTURE_IMAGES] = {"3.7.1", "Texture Image Specification"},
    [SECTION_TEXTURE_UPDATES] = {"3.7.2", "Alternate Texture Image Specification Commands"},
    [SECTION_COMPRESSED] = {"3.7.3", "Compressed Texture Images"},
    [SECTION_TEXTURE_PARAMETERS] = {"3.7.4", "Texture Parameters"},
    [SECTION_MIPMAPS] = {"3.7.11", "Mipmap Generation"},
    [SECTION_TEXTURE_OBJECTS] = {"3.7.13", "Texture Objects"},
    [SECTION_FRAGMENT_OPERATIONS] = {"4.1", "Per-Fragment Operations"},
    [SECTION_WHOLE_FRAMEBUFFER] = {"4.2", "Whole Framebuffer Operations"},
    [SECTION_READING] = {"4.3.1", "Reading Pixels"},
    [SECTION_FRAMEBUFFERS] = {"4.4.1", "Binding and Managing Framebuffer Objects"},
    [SECTION_ATTACHING] = {"4.4.2", "Attaching Images to Framebuffer Objects"},
    [SECTION_RENDERBUFFERS] = {"4.4.3", "Renderbuffer Objects"},
    [SECTION_COMPLETENESS] = {"4.4.5", "Framebuffer Completeness"},
    [SECTION_FLUSH] = {"5.1", "Flush and Finish"},
    [SECTION_HINTS] = {"5.2", "Hints"},
    [SECTION_QUERIES] = {"6.1", "Querying GL State"},
    [SECTION_PROGRAM_QUERIES] = {"6.1.8", "Shader and Program Queries"},
};

static const ScRuleInfo rules[RULE_COUNT] = {
    [RULE_MEMORY] = {GL_OUT_OF_MEMORY, SECTION_ERRORS,
                     "the layer needs memory to keep track of each object"},
    [RULE_NAME_COUNT] = {GL_INVALID_VALUE, SECTION_ERRORS,
                         "the number of names cannot be negative"},
    [RULE_ATTRIBUTE_INDEX] = {GL_INVALID_VALUE, SECTION_CURRENT_VERTEX,
                              "an attribute's index is below GL_MAX_VERTEX_ATTRIBS"},
    [RULE_ATTRIBUTE_TYPE] = {GL_INVALID_ENUM, SECTION_VERTEX_ARRAYS,
                             "attributes are bytes, shorts or floats"},
    [RULE_ATTRIBUTE_SIZE] = {GL_INVALID_VALUE, SECTION_VERTEX_ARRAYS,
                             "an attribute has 1 to 4 components and no negative stride"},
    [RULE_ATTRIBUTE_QUERY] = {GL_INVALID_ENUM, SECTION_PROGRAM_QUERIES,
                              "attributes have no such property"},
    [RULE_DRAW_MODE] = {GL_INVALID_ENUM, SECTION_VERTEX_ARRAYS,
                        "primitives are points, lines or triangles"},
    [RULE_DRAW_COUNT] = {GL_INVALID_VALUE, SECTION_VERTEX_ARRAYS,
                         "the first vertex and the count cannot be negative"},
    [RULE_INDEX_TYPE] = {GL_INVALID_ENUM, SECTION_VERTEX_ARRAYS, "indices are GL_UNSIGNED_SHORT"},
    [RULE_INDEX_RANGE] = {GL_INVALID_VALUE, SECTION_VERTEX_ARRAYS,
                          "the index range cannot end before it starts"},
    [RULE_BUFFER_TARGET] = {GL_INVALID_ENUM, SECTION_BUFFERS, "a buffer holds vertices or indices"},
    [RULE_BUFFER_NAME] = {GL_INVALID_OPERATION, SECTION_BUFFERS,
                          "a buffer's name comes from glGenBuffers"},
    [RULE_BUFFER_BOUND] = {GL_INVALID_OPERATION, SECTION_BUFFERS, "a buffer must be bound"},
    [RULE_BUFFER_USAGE] = {GL_INVALID_ENUM, SECTION_BUFFERS,
                           "a buffer's usage is static, dynamic or stream draw"},
    [RULE_BUFFER_SIZE] = {GL_INVALID_VALUE, SECTION_BUFFERS, "a buffer's size cannot be negative"},
    [RULE_BUFFER_IMMUTABLE] = {GL_INVALID_OPERATION, SECTION_BUFFERS,
                               "a buffer's size and usage never change"},
    [RULE_BUFFER_RANGE] = {GL_INVALID_VALUE, SECTION_BUFFERS, "an update lies inside the buffer"},
    [RULE_BUFFER_QUERY] = {GL_INVALID_ENUM, SECTION_QUERIES,
                           "buffers have a size and a usage, and no other property"},
    [RULE_PROGRAM_NAME] = {GL_INVALID_VALUE, SECTION_PROGRAMS,
                           "a program's name comes from glCreateProgram"},
    [RULE_PROGRAM_FORMAT] = {GL_INVALID_ENUM, SECTION_PROGRAMS,
                             "a binary's format is among GL_PROGRAM_BINARY_FORMATS"},
    [RULE_PROGRAM_LENGTH] = {GL_INVALID_VALUE, SECTION_PROGRAMS,
                             "a binary's length cannot be negative"},
    [RULE_PROGRAM_IMMUTABLE] = {GL_INVALID_OPERATION, SECTION_PROGRAMS,
                                "a program is given a binary once"},
    [RULE_PROGRAM_LINKED] = {GL_INVALID_OPERATION, SECTION_PROGRAMS,
                             "the program must hold a binary that has loaded: see GL_LINK_STATUS"},
    [RULE_PROGRAM_QUERY] = {GL_INVALID_ENUM, SECTION_PROGRAM_QUERIES,
                            "a program's only property is GL_LINK_STATUS"},
    [RULE_UNIFORM_COUNT] = {GL_INVALID_VALUE, SECTION_SHADER_VARIABLES,
                            "the number of elements cannot be negative"},
    [RULE_UNIFORM_TRANSPOSE] = {GL_INVALID_VALUE, SECTION_SHADER_VARIABLES,
                                "matrices cannot be transposed as they are loaded"},
    [RULE_UNIFORM_ROOM] = {GL_INVALID_OPERATION, SECTION_PROGRAM_QUERIES,
                           "the uniform's value must fit in bufSize bytes"},
    [RULE_VIEWPORT_SIZE] = {GL_INVALID_VALUE, SECTION_VIEWPORT,
                            "the viewport's size cannot be negative"},
    [RULE_LINE_WIDTH] = {GL_INVALID_VALUE, SECTION_LINES, "a line's width is positive"},
    [RULE_CULL_FACE] = {GL_INVALID_ENUM, SECTION_POLYGONS,
                        "the culled faces are the front, the back or both"},
    [RULE_FRONT_FACE] = {GL_INVALID_ENUM, SECTION_POLYGONS, "the front is GL_CW or GL_CCW"},
    [RULE_PIXEL_STORE] = {GL_INVALID_ENUM, SECTION_PIXEL_STORAGE,
                          "the only storage modes are the two alignments"},
    [RULE_ALIGNMENT] = {GL_INVALID_VALUE, SECTION_PIXEL_STORAGE, "an alignment is 1, 2, 4 or 8"},
    [RULE_TEXTURE_UNIT] = {GL_INVALID_ENUM, SECTION_TEXTURING,
                           "a unit is below GL_MAX_COMBINED_TEXTURE_IMAGE_UNITS"},
    [RULE_TEXTURE_TARGET] = {GL_INVALID_ENUM, SECTION_TEXTURING,
                             "the only texture target is GL_TEXTURE_2D"},
    [RULE_TEXTURE_NAME] = {GL_INVALID_OPERATION, SECTION_TEXTURE_OBJECTS,
                           "a texture's name comes from glGenTextures"},
    [RULE_TEXTURE_BOUND] = {GL_INVALID_OPERATION, SECTION_TEXTURE_IMAGES,
                            "the default texture cannot have storage"},
    [RULE_TEXTURE_FORMAT] = {GL_INVALID_ENUM, SECTION_TEXTURE_IMAGES,
                             "storage is R8, RG8, RGB8, RGBA8, RGBA4, RGB5_A1 or RGB565"},
    [RULE_TEXTURE_SIZE] = {GL_INVALID_VALUE, SECTION_TEXTURE_IMAGES,
                           "storage has a level or more, and sides of 1 to GL_MAX_TEXTURE_SIZE"},
    [RULE_TEXTURE_LEVELS] = {GL_INVALID_OPERATION, SECTION_TEXTURE_IMAGES,
                             "the levels end at a size of one texel"},
    [RULE_TEXTURE_POWER_OF_TWO] = {GL_INVALID_OPERATION, SECTION_TEXTURE_IMAGES,
                                   "storage that is no power of two has one level"},
    [RULE_TEXTURE_IMMUTABLE] = {GL_INVALID_OPERATION, SECTION_TEXTURE_IMAGES,
                                "a texture is given storage once"},
    [RULE_PIXEL_FORMAT] = {GL_INVALID_ENUM, SECTION_TEXTURE_UPDATES,
                           "pixels are red, RG, RGB or RGBA, in bytes or packed shorts"},
    [RULE_TEXTURE_STORAGE] = {GL_INVALID_OPERATION, SECTION_TEXTURE_UPDATES,
                              "glTexStorage2D must have made that level"},
    [RULE_TEXTURE_MATCH] = {GL_INVALID_OPERATION, SECTION_TEXTURE_UPDATES,
                            "the format and type are those of the texture's storage"},
    [RULE_TEXTURE_REGION] = {GL_INVALID_VALUE, SECTION_TEXTURE_UPDATES,
                             "an update lies inside the level"},
    [RULE_COMPRESSED_FORMAT] = {GL_INVALID_ENUM, SECTION_COMPRESSED,
                                "the core API has no compressed format"},
    [RULE_TEXTURE_PARAMETER] = {GL_INVALID_ENUM, SECTION_TEXTURE_PARAMETERS,
                                "textures have two filters and two wrap modes, and no border"},
    [RULE_MIPMAP_STORAGE] = {GL_INVALID_OPERATION, SECTION_MIPMAPS,
                             "mipmaps need storage that is a power of two"},
    [RULE_CAPABILITY] = {GL_INVALID_ENUM, SECTION_FRAGMENT_OPERATIONS,
                         "there is no such capability"},
    [RULE_SCISSOR_SIZE] = {GL_INVALID_VALUE, SECTION_FRAGMENT_OPERATIONS,
                           "the scissor box's size cannot be negative"},
    [RULE_COMPARISON] = {GL_INVALID_ENUM, SECTION_FRAGMENT_OPERATIONS,
                         "there is no such comparison"},
    [RULE_STENCIL_FACE] = {GL_INVALID_ENUM, SECTION_FRAGMENT_OPERATIONS,
                           "stencil state is for the front, the back or both"},
    [RULE_STENCIL_ACTION] = {GL_INVALID_ENUM, SECTION_FRAGMENT_OPERATIONS,
                             "there is no such stencil action"},
    [RULE_BLEND_EQUATION] = {GL_INVALID_ENUM, SECTION_FRAGMENT_OPERATIONS,
                             "blending adds or subtracts"},
    [RULE_BLEND_FACTOR] = {GL_INVALID_ENUM, SECTION_FRAGMENT_OPERATIONS,
                           "there is no such factor for that side"},
    [RULE_CLEAR_MASK] = {GL_INVALID_VALUE, SECTION_WHOLE_FRAMEBUFFER,
                         "the buffers to clear are colour, depth and stencil"},
    [RULE_READ_ENUM] = {GL_INVALID_ENUM, SECTION_READING, "there is no such pixel format or type"},
    [RULE_READ_FORMAT] = {GL_INVALID_OPERATION, SECTION_READING,
                          "pixels are read as GL_RGBA and GL_UNSIGNED_BYTE"},
    [RULE_READ_SIZE] = {GL_INVALID_VALUE, SECTION_READING, "the region's size cannot be negative"},
    [RULE_READ_ROOM] = {GL_INVALID_OPERATION, SECTION_READING,
                        "the pixels must fit in bufSize bytes"},
    [RULE_FRAMEBUFFER_TARGET] = {GL_INVALID_ENUM, SECTION_FRAMEBUFFERS,
                                 "the only framebuffer target is GL_FRAMEBUFFER"},
    [RULE_FRAMEBUFFER_NAME] = {GL_INVALID_OPERATION, SECTION_FRAMEBUFFERS,
                               "a framebuffer's name comes from glGenFramebuffers"},
    [RULE_FRAMEBUFFER_BOUND] = {GL_INVALID_OPERATION, SECTION_ATTACHING,
                                "the default framebuffer has no attachments"},
    [RULE_ATTACHMENT] = {GL_INVALID_ENUM, SECTION_ATTACHING,
                         "a framebuffer has one colour, one depth and one stencil attachment"},
    [RULE_ATTACHMENT_LEVEL] = {GL_INVALID_VALUE, SECTION_ATTACHING,
                               "only level 0 of a texture can be attached"},
    [RULE_ATTACHMENT_QUERY] = {GL_INVALID_ENUM, SECTION_QUERIES,
                               "attachments have no such property"},
    [RULE_FRAMEBUFFER_DIMENSIONS] = {GL_INVALID_FRAMEBUFFER_OPERATION, SECTION_COMPLETENESS,
                                     "all attachments have the same size"},
    [RULE_RENDERBUFFER_TARGET] = {GL_INVALID_ENUM, SECTION_RENDERBUFFERS,
                                  "the only renderbuffer target is GL_RENDERBUFFER"},
    [RULE_RENDERBUFFER_NAME] = {GL_INVALID_OPERATION, SECTION_RENDERBUFFERS,
                                "a renderbuffer's name comes from glGenRenderbuffers"},
    [RULE_RENDERBUFFER_BOUND] = {GL_INVALID_OPERATION, SECTION_RENDERBUFFERS,
                                 "a renderbuffer must be bound"},
    [RULE_RENDERBUFFER_FORMAT] =
        {GL_INVALID_ENUM, SECTION_RENDERBUFFERS,
         "storage is a texture format, DEPTH_COMPONENT16 or STENCIL_INDEX8"},
    [RULE_RENDERBUFFER_SIZE] = {GL_INVALID_VALUE, SECTION_RENDERBUFFERS,
                                "the sides are 0 to GL_MAX_RENDERBUFFER_SIZE"},
    [RULE_RENDERBUFFER_IMMUTABLE] = {GL_INVALID_OPERATION, SECTION_RENDERBUFFERS,
                                     "a renderbuffer's size and format never change"},
    [RULE_RENDERBUFFER_QUERY] = {GL_INVALID_ENUM, SECTION_QUERIES,
                                 "renderbuffers have no such property"},
    [RULE_HINT] = {GL_INVALID_ENUM, SECTION_HINTS,
                   "the only hint is for mipmaps: fastest, nicest or don't care"},
    [RULE_STATE_QUERY] = {GL_INVALID_ENUM, SECTION_QUERIES, "there is no such state"},
};

const ScRuleInfo *sc_rule(ScRule rule)
{
    return &rules[rule];
}

static const char *error_name(GLenum error)
{
    switch (error) {
    case GL_INVALID_ENUM:
        return "GL_INVALID_ENUM";
    case GL_INVALID_VALUE:
        return "GL_INVALID_VALUE";
    case GL_INVALID_OPERATION:
        return "GL_INVALID_OPERATION";
    case GL_INVALID_FRAMEBUFFER_OPERATION:
        return "GL_INVALID_FRAMEBUFFER_OPERATION";
    case GL_OUT_OF_MEMORY:
        return "GL_OUT_OF_MEMORY";
    default:
        return "GL_CONTEXT_LOST";
    }
}

void sc_explain(const char *call, const ScRuleInfo *rule)
{
    fprintf(stderr, "OpenGL SC 2.0: %s: %s: %s (\"%s\", section %s in ES 2.0's numbering)\n", call,
            error_name(rule->error), rule->text, sections[rule->section].title,
            sections[rule->section].number);
}
