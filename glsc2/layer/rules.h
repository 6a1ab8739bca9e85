/* Every rule that the layer enforces has a name in this list, and a test that breaks it. */
#ifndef GLSTEP_GLSC2_LAYER_RULES_H
#define GLSTEP_GLSC2_LAYER_RULES_H

#include <GLSC2/glsc2.h>
#include <GLSC2/glsc2ext.h>

// clang-format off
/* The numbers and titles of the OpenGL SC 2.0.1 specification. */
#define SC_SECTIONS(ROW) \
    ROW(SECTION_ERRORS, "2.5", "GL Errors") \
    ROW(SECTION_CURRENT_VERTEX, "2.8", "Current Vertex State") \
    ROW(SECTION_VERTEX_ARRAYS, "2.9", "Vertex Arrays") \
    ROW(SECTION_BUFFERS, "2.10", "Buffer Objects") \
    ROW(SECTION_PROGRAMS, "2.11.1", "Program Objects") \
    ROW(SECTION_SHADER_VARIABLES, "2.11.2", "Shader Variables") \
    ROW(SECTION_VERTEX_EXECUTION, "2.11.3", "Shader Execution") \
    ROW(SECTION_VIEWPORT, "2.13.1", "Controlling the Viewport") \
    ROW(SECTION_LINES, "3.4", "Line Segments") \
    ROW(SECTION_POLYGONS, "3.5", "Polygons") \
    ROW(SECTION_PIXEL_STORAGE, "3.6.1", "Pixel Storage Modes") \
    ROW(SECTION_TEXTURING, "3.7", "Texturing") \
    ROW(SECTION_TEXTURE_IMAGES, "3.7.1", "Texture Image Specification") \
    ROW(SECTION_TEXTURE_UPDATES, "3.7.2", "Texture Image Specification Commands") \
    ROW(SECTION_COMPRESSED, "3.7.3", "Compressed Texture Images") \
    ROW(SECTION_TEXTURE_PARAMETERS, "3.7.4", "Texture Parameters") \
    ROW(SECTION_MIPMAPS, "3.7.10", "Mipmap Generation") \
    ROW(SECTION_TEXTURE_OBJECTS, "3.7.12", "Texture Objects") \
    ROW(SECTION_FRAGMENT_EXECUTION, "3.8.2", "Shader Execution") \
    ROW(SECTION_FRAGMENT_OPERATIONS, "4.1", "Per-Fragment Operations") \
    ROW(SECTION_WHOLE_FRAMEBUFFER, "4.2", "Whole Framebuffer Operations") \
    ROW(SECTION_READING, "4.3.1", "Reading Pixels") \
    ROW(SECTION_FRAMEBUFFERS, "4.4.1", "Binding and Managing Framebuffer Objects") \
    ROW(SECTION_RENDERBUFFERS, "4.4.3", "Renderbuffer Objects") \
    ROW(SECTION_FEEDBACK, "4.4.4", "Feedback Loops Between Textures and the Framebuffer") \
    ROW(SECTION_COMPLETENESS, "4.4.5", "Framebuffer Completeness") \
    ROW(SECTION_FLUSH, "5.1", "Flush and Finish") \
    ROW(SECTION_HINTS, "5.2", "Hints") \
    ROW(SECTION_QUERIES, "6.1", "Querying GL State") \
    ROW(SECTION_CONVERSIONS, "6.1.2", "Data Conversions") \
    ROW(SECTION_ENUMERATED_QUERIES, "6.1.3", "Enumerated Queries") \
    ROW(SECTION_PROGRAM_QUERIES, "6.1.5", "Program Queries")

/* Which error each rule gives, where the specification has it, and what it says. A rule with
 * GL_NO_ERROR spoils the result in silence, and shows only in an explanation. */
#define SC_RULES(ROW) \
    ROW(RULE_MEMORY, GL_OUT_OF_MEMORY, SECTION_ERRORS, \
        "the layer needs memory to keep track of each object") \
    ROW(RULE_NAME_COUNT, GL_INVALID_VALUE, SECTION_ERRORS, \
        "the number of names cannot be negative") \
    ROW(RULE_ROOM_SIZE, GL_INVALID_VALUE, SECTION_ERRORS, \
        "bufSize cannot be negative") \
    ROW(RULE_ATTRIBUTE_INDEX, GL_INVALID_VALUE, SECTION_CURRENT_VERTEX, \
        "an attribute's index is below GL_MAX_VERTEX_ATTRIBS") \
    ROW(RULE_ATTRIBUTE_TYPE, GL_INVALID_ENUM, SECTION_VERTEX_ARRAYS, \
        "attributes are bytes, shorts or floats") \
    ROW(RULE_ATTRIBUTE_SIZE, GL_INVALID_VALUE, SECTION_VERTEX_ARRAYS, \
        "an attribute has 1 to 4 components and no negative stride") \
    ROW(RULE_ATTRIBUTE_QUERY, GL_INVALID_ENUM, SECTION_PROGRAM_QUERIES, \
        "attributes have no such property") \
    ROW(RULE_DRAW_MODE, GL_INVALID_ENUM, SECTION_VERTEX_ARRAYS, \
        "primitives are points, lines or triangles") \
    ROW(RULE_DRAW_COUNT, GL_INVALID_VALUE, SECTION_VERTEX_ARRAYS, \
        "the first vertex and the count cannot be negative") \
    ROW(RULE_INDEX_TYPE, GL_INVALID_ENUM, SECTION_VERTEX_ARRAYS, "indices are GL_UNSIGNED_SHORT") \
    ROW(RULE_INDEX_RANGE, GL_NO_ERROR, SECTION_VERTEX_ARRAYS, \
        "the index range should not end before it starts") \
    ROW(RULE_INDEX_BOUNDS, GL_INVALID_OPERATION, SECTION_VERTEX_EXECUTION, \
        "the indices lie inside their buffer") \
    ROW(RULE_BUFFER_TARGET, GL_INVALID_ENUM, SECTION_BUFFERS, \
        "a buffer holds vertices or indices") \
    ROW(RULE_BUFFER_NAME, GL_INVALID_OPERATION, SECTION_BUFFERS, \
        "a buffer's name comes from glGenBuffers") \
    ROW(RULE_BUFFER_BOUND, GL_INVALID_OPERATION, SECTION_BUFFERS, "a buffer must be bound") \
    ROW(RULE_BUFFER_USAGE, GL_INVALID_ENUM, SECTION_BUFFERS, \
        "a buffer's usage is static, dynamic or stream draw") \
    ROW(RULE_BUFFER_SIZE, GL_INVALID_VALUE, SECTION_BUFFERS, "a buffer's size cannot be negative") \
    ROW(RULE_BUFFER_IMMUTABLE, GL_INVALID_OPERATION, SECTION_BUFFERS, \
        "a buffer's size and usage never change") \
    ROW(RULE_BUFFER_RANGE, GL_INVALID_VALUE, SECTION_BUFFERS, "an update lies inside the buffer") \
    ROW(RULE_BUFFER_OFFSET, GL_NO_ERROR, SECTION_BUFFERS, \
        "offsets and strides in a buffer are multiples of the type's size") \
    ROW(RULE_BUFFER_QUERY, GL_INVALID_ENUM, SECTION_ENUMERATED_QUERIES, \
        "buffers have a size and a usage, and no other property") \
    ROW(RULE_PROGRAM_NAME, GL_INVALID_VALUE, SECTION_PROGRAM_QUERIES, \
        "a program's name comes from glCreateProgram") \
    ROW(RULE_PROGRAM_FORMAT, GL_INVALID_ENUM, SECTION_PROGRAMS, \
        "a binary's format is among GL_PROGRAM_BINARY_FORMATS") \
    ROW(RULE_PROGRAM_LENGTH, GL_INVALID_VALUE, SECTION_PROGRAMS, \
        "a binary's length cannot be negative") \
    ROW(RULE_PROGRAM_IMMUTABLE, GL_INVALID_OPERATION, SECTION_PROGRAMS, \
        "a binary that has loaded cannot be replaced") \
    ROW(RULE_PROGRAM_LINKED, GL_INVALID_OPERATION, SECTION_PROGRAMS, \
        "the program must hold a binary that has loaded: see GL_LINK_STATUS") \
    ROW(RULE_PROGRAM_QUERY, GL_INVALID_ENUM, SECTION_PROGRAM_QUERIES, \
        "a program's only property is GL_LINK_STATUS") \
    ROW(RULE_UNIFORM_COUNT, GL_INVALID_VALUE, SECTION_SHADER_VARIABLES, \
        "the number of elements cannot be negative") \
    ROW(RULE_UNIFORM_TRANSPOSE, GL_INVALID_VALUE, SECTION_SHADER_VARIABLES, \
        "matrices cannot be transposed as they are loaded") \
    ROW(RULE_UNIFORM_ROOM, GL_INVALID_OPERATION, SECTION_PROGRAM_QUERIES, \
        "the uniform's value must fit in bufSize bytes") \
    ROW(RULE_VIEWPORT_SIZE, GL_INVALID_VALUE, SECTION_VIEWPORT, \
        "the viewport's size cannot be negative") \
    ROW(RULE_LINE_WIDTH, GL_INVALID_VALUE, SECTION_LINES, "a line's width is positive") \
    ROW(RULE_CULL_FACE, GL_INVALID_ENUM, SECTION_POLYGONS, \
        "the culled faces are the front, the back or both") \
    ROW(RULE_FRONT_FACE, GL_INVALID_ENUM, SECTION_POLYGONS, "the front is GL_CW or GL_CCW") \
    ROW(RULE_PIXEL_STORE, GL_INVALID_ENUM, SECTION_PIXEL_STORAGE, \
        "the only storage modes are the two alignments") \
    ROW(RULE_ALIGNMENT, GL_INVALID_VALUE, SECTION_PIXEL_STORAGE, "an alignment is 1, 2, 4 or 8") \
    ROW(RULE_TEXTURE_UNIT, GL_INVALID_ENUM, SECTION_TEXTURING, \
        "a unit is below GL_MAX_COMBINED_TEXTURE_IMAGE_UNITS") \
    ROW(RULE_TEXTURE_TARGET, GL_INVALID_ENUM, SECTION_TEXTURING, \
        "the only texture target is GL_TEXTURE_2D") \
    ROW(RULE_TEXTURE_NAME, GL_INVALID_OPERATION, SECTION_TEXTURE_OBJECTS, \
        "a texture's name comes from glGenTextures") \
    ROW(RULE_TEXTURE_BOUND, GL_INVALID_OPERATION, SECTION_TEXTURE_IMAGES, \
        "the default texture cannot have storage") \
    ROW(RULE_TEXTURE_FORMAT, GL_INVALID_ENUM, SECTION_TEXTURE_IMAGES, \
        "storage is R8, RG8, RGB8, RGBA8, RGBA4, RGB5_A1 or RGB565") \
    ROW(RULE_TEXTURE_SIZE, GL_INVALID_VALUE, SECTION_TEXTURE_IMAGES, \
        "storage has a level or more, and sides of 1 to GL_MAX_TEXTURE_SIZE") \
    ROW(RULE_TEXTURE_LEVELS, GL_INVALID_OPERATION, SECTION_TEXTURE_IMAGES, \
        "the levels end at a size of one texel") \
    ROW(RULE_TEXTURE_POWER_OF_TWO, GL_INVALID_OPERATION, SECTION_TEXTURE_IMAGES, \
        "storage that is no power of two has one level") \
    ROW(RULE_TEXTURE_IMMUTABLE, GL_INVALID_OPERATION, SECTION_TEXTURE_IMAGES, \
        "a texture is given storage once") \
    ROW(RULE_PIXEL_FORMAT, GL_INVALID_ENUM, SECTION_TEXTURE_UPDATES, \
        "pixels are red, RG, RGB or RGBA, in bytes or packed shorts") \
    ROW(RULE_TEXTURE_STORAGE, GL_INVALID_OPERATION, SECTION_TEXTURE_UPDATES, \
        "the texture must have storage from glTexStorage2D") \
    ROW(RULE_TEXTURE_LEVEL, GL_INVALID_VALUE, SECTION_TEXTURE_UPDATES, \
        "the level is one that glTexStorage2D made") \
    ROW(RULE_TEXTURE_MATCH, GL_INVALID_OPERATION, SECTION_TEXTURE_UPDATES, \
        "the format and type are those of the texture's storage") \
    ROW(RULE_TEXTURE_REGION, GL_INVALID_VALUE, SECTION_TEXTURE_UPDATES, \
        "an update lies inside the level") \
    ROW(RULE_COMPRESSED_FORMAT, GL_INVALID_ENUM, SECTION_COMPRESSED, \
        "the core API has no compressed format") \
    ROW(RULE_TEXTURE_PARAMETER, GL_INVALID_ENUM, SECTION_TEXTURE_PARAMETERS, \
        "textures have two filters and two wrap modes, and no border") \
    ROW(RULE_MIPMAP_STORAGE, GL_INVALID_OPERATION, SECTION_MIPMAPS, \
        "mipmaps need storage that is a power of two") \
    ROW(RULE_SAMPLED_MIPMAPS, GL_NO_ERROR, SECTION_FRAGMENT_EXECUTION, \
        "look-ups give (0, 0, 0, 1): a mipmap filter needs levels down to 1 by 1") \
    ROW(RULE_SAMPLED_ODD_SIZE, GL_NO_ERROR, SECTION_FRAGMENT_EXECUTION, \
        "look-ups give (0, 0, 0, 1): a size that is no power of two needs GL_CLAMP_TO_EDGE, " \
        "and no mipmap filter") \
    ROW(RULE_FEEDBACK, GL_NO_ERROR, SECTION_FEEDBACK, \
        "the result is up to the driver, since the program samples its own target") \
    ROW(RULE_CAPABILITY, GL_INVALID_ENUM, SECTION_FRAGMENT_OPERATIONS, \
        "there is no such capability") \
    ROW(RULE_SCISSOR_SIZE, GL_INVALID_VALUE, SECTION_FRAGMENT_OPERATIONS, \
        "the scissor box's size cannot be negative") \
    ROW(RULE_COMPARISON, GL_INVALID_ENUM, SECTION_FRAGMENT_OPERATIONS, \
        "there is no such comparison") \
    ROW(RULE_STENCIL_FACE, GL_INVALID_ENUM, SECTION_FRAGMENT_OPERATIONS, \
        "stencil state is for the front, the back or both") \
    ROW(RULE_STENCIL_ACTION, GL_INVALID_ENUM, SECTION_FRAGMENT_OPERATIONS, \
        "there is no such stencil action") \
    ROW(RULE_BLEND_EQUATION, GL_INVALID_ENUM, SECTION_FRAGMENT_OPERATIONS, \
        "blending adds or subtracts") \
    ROW(RULE_BLEND_FACTOR, GL_INVALID_ENUM, SECTION_FRAGMENT_OPERATIONS, \
        "there is no such factor for that side") \
    ROW(RULE_CLEAR_MASK, GL_INVALID_VALUE, SECTION_WHOLE_FRAMEBUFFER, \
        "the buffers to clear are colour, depth and stencil") \
    ROW(RULE_READ_ENUM, GL_INVALID_ENUM, SECTION_READING, "there is no such pixel format or type") \
    ROW(RULE_READ_FORMAT, GL_INVALID_OPERATION, SECTION_READING, \
        "pixels are read as GL_RGBA and GL_UNSIGNED_BYTE") \
    ROW(RULE_READ_SIZE, GL_INVALID_VALUE, SECTION_READING, "the region's size cannot be negative") \
    ROW(RULE_READ_ROOM, GL_INVALID_OPERATION, SECTION_READING, \
        "the pixels must fit in bufSize bytes") \
    ROW(RULE_FRAMEBUFFER_TARGET, GL_INVALID_ENUM, SECTION_FRAMEBUFFERS, \
        "the only framebuffer target is GL_FRAMEBUFFER") \
    ROW(RULE_FRAMEBUFFER_NAME, GL_INVALID_OPERATION, SECTION_FRAMEBUFFERS, \
        "a framebuffer's name comes from glGenFramebuffers") \
    ROW(RULE_FRAMEBUFFER_BOUND, GL_INVALID_OPERATION, SECTION_RENDERBUFFERS, \
        "the default framebuffer has no attachments") \
    ROW(RULE_ATTACHMENT, GL_INVALID_ENUM, SECTION_RENDERBUFFERS, \
        "a framebuffer has one colour, one depth and one stencil attachment") \
    ROW(RULE_ATTACHMENT_EXISTS, GL_INVALID_OPERATION, SECTION_RENDERBUFFERS, \
        "an object exists, and can be attached, only once it has been bound") \
    ROW(RULE_ATTACHMENT_LEVEL, GL_INVALID_VALUE, SECTION_RENDERBUFFERS, \
        "only level 0 of a texture can be attached") \
    ROW(RULE_ATTACHMENT_QUERY, GL_INVALID_ENUM, SECTION_ENUMERATED_QUERIES, \
        "attachments have no such property") \
    ROW(RULE_FRAMEBUFFER_FORMATS, GL_INVALID_FRAMEBUFFER_OPERATION, SECTION_COMPLETENESS, \
        "an attached image has the format of its attachment point, and never R8 or RG8") \
    ROW(RULE_FRAMEBUFFER_DIMENSIONS, GL_INVALID_FRAMEBUFFER_OPERATION, SECTION_COMPLETENESS, \
        "all attachments have the same size") \
    ROW(RULE_FRAMEBUFFER_PAIR, GL_INVALID_FRAMEBUFFER_OPERATION, SECTION_COMPLETENESS, \
        "this driver cannot pair a depth and a stencil buffer that were drawn to apart") \
    ROW(RULE_RENDERBUFFER_TARGET, GL_INVALID_ENUM, SECTION_RENDERBUFFERS, \
        "the only renderbuffer target is GL_RENDERBUFFER") \
    ROW(RULE_RENDERBUFFER_NAME, GL_INVALID_OPERATION, SECTION_RENDERBUFFERS, \
        "a renderbuffer's name comes from glGenRenderbuffers") \
    ROW(RULE_RENDERBUFFER_BOUND, GL_INVALID_OPERATION, SECTION_RENDERBUFFERS, \
        "a renderbuffer must be bound") \
    ROW(RULE_RENDERBUFFER_FORMAT, GL_INVALID_ENUM, SECTION_RENDERBUFFERS, \
        "storage is RGBA4, RGB5_A1, RGB565, DEPTH_COMPONENT16, STENCIL_INDEX8 or an extension's") \
    ROW(RULE_RENDERBUFFER_SIZE, GL_INVALID_VALUE, SECTION_RENDERBUFFERS, \
        "the sides are 0 to GL_MAX_RENDERBUFFER_SIZE") \
    ROW(RULE_RENDERBUFFER_IMMUTABLE, GL_INVALID_OPERATION, SECTION_RENDERBUFFERS, \
        "a renderbuffer's size and format never change") \
    ROW(RULE_RENDERBUFFER_QUERY, GL_INVALID_ENUM, SECTION_ENUMERATED_QUERIES, \
        "renderbuffers have no such property") \
    ROW(RULE_HINT, GL_INVALID_ENUM, SECTION_HINTS, \
        "hints are for mipmaps and derivatives: fastest, nicest or don't care") \
    ROW(RULE_STATE_TYPE, GL_INVALID_ENUM, SECTION_CONVERSIONS, \
        "each state is read by the one glGet call of its own type") \
    ROW(RULE_STATE_QUERY, GL_INVALID_ENUM, SECTION_QUERIES, "there is no such state")
// clang-format on

#define AS_SC_NAME(name, ...) name,
typedef enum ScSection { SC_SECTIONS(AS_SC_NAME) SECTION_COUNT } ScSection;
typedef enum ScRule { SC_RULES(AS_SC_NAME) RULE_COUNT } ScRule;

typedef struct ScRuleInfo {
    GLenum error;
    ScSection section;
    const char *text;
} ScRuleInfo;

const ScRuleInfo *sc_rule(ScRule rule);

/* Prints one line on stderr: the call, the error, the rule and its section. `subject` says what a
 * rule with no error is about, and may be NULL. */
void sc_explain(const char *call, const ScRuleInfo *rule, const char *subject);

#endif
