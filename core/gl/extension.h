/* The extensions of OpenGL ES 2.0 and SC 2.0 that a port can use. docs/extensions.md has the rules.
 */
#ifndef GLSTEP_CORE_GL_EXTENSION_H
#define GLSTEP_CORE_GL_EXTENSION_H

#include "core/base/error.h"
#include "core/base/vec.h"

#include <stdint.h>

/* A row stands after those that it requires. Its columns:
 *   - the name in the registry, which is also that of its `#extension`, if it changes GLSL ES
 *   - the APIs for which the registry lists it
 *   - ASKED, or ASSUMED for one that a port uses without being told to
 *   - the extensions that it requires
 *   - the features (core/level/feature.h) that it gives a level. A row with none changes only the
 *     shading language, or nothing that a pipeline can say. Of two rows with the same features,
 *     a port uses the first that it is offered. */
// clang-format off
#define ES_EXTENSIONS(X) \
    X(RGB8_RGBA8, "GL_OES_rgb8_rgba8", ES_AND_SC, ASSUMED, 0, FEATURE(BYTE_TARGETS)) \
    X(DERIVATIVES, "GL_OES_standard_derivatives", ES_AND_SC, ASSUMED, 0, 0) \
    X(TEXTURE_LOD, "GL_EXT_shader_texture_lod", ES_ONLY, ASSUMED, 0, 0) \
    X(TEXTURE_FLOAT, "GL_OES_texture_float", ES_ONLY, ASKED, 0, FEATURE(FLOAT_TEXTURES)) \
    X(FLOAT_LINEAR, "GL_OES_texture_float_linear", ES_ONLY, ASKED, ES_EXTENSION(TEXTURE_FLOAT), \
      FEATURE(FLOAT_FILTERS)) \
    X(FLOAT_TARGETS, "GL_EXT_color_buffer_float", ES_ONLY, ASKED, ES_EXTENSION(TEXTURE_FLOAT), \
      FEATURE(FLOAT_TARGETS)) \
    X(FLOAT_BLEND, "GL_EXT_float_blend", ES_ONLY, ASKED, ES_EXTENSION(FLOAT_TARGETS), \
      FEATURE(FLOAT_BLENDING)) \
    X(DRAW_BUFFERS, "GL_EXT_draw_buffers", ES_ONLY, ASKED, 0, FEATURE(DRAW_BUFFERS)) \
    X(NV_ATTACHMENTS, "GL_NV_fbo_color_attachments", ES_ONLY, ASKED, 0, 0) \
    X(NV_DRAW_BUFFERS, "GL_NV_draw_buffers", ES_ONLY, ASKED, ES_EXTENSION(NV_ATTACHMENTS), \
      FEATURE(DRAW_BUFFERS)) \
    X(TEXTURE_3D, "GL_OES_texture_3D", ES_ONLY, ASKED, 0, FEATURE(3D_TEXTURES)) \
    X(TEXTURE_NPOT, "GL_OES_texture_npot", ES_ONLY, ASKED, 0, \
      FEATURE(ODD_REPEAT) | FEATURE(ODD_MIPMAPS)) \
    X(DEPTH_TEXTURE, "GL_OES_depth_texture", ES_ONLY, ASKED, 0, FEATURE(DEPTH_TEXTURES)) \
    X(SHADOW_SAMPLERS, "GL_EXT_shadow_samplers", ES_ONLY, ASKED, ES_EXTENSION(DEPTH_TEXTURE), \
      FEATURE(SHADOW_LOOKUPS)) \
    X(FRAG_DEPTH, "GL_EXT_frag_depth", ES_ONLY, ASKED, 0, 0) \
    X(INDEX_UINT, "GL_OES_element_index_uint", ES_ONLY, ASKED, 0, FEATURE(WIDE_INDICES)) \
    X(DEPTH24, "GL_OES_depth24", ES_AND_SC, ASSUMED, 0, FEATURE(DEEP_DEPTHS)) \
    X(PACKED_DEPTH_STENCIL, "GL_OES_packed_depth_stencil", ES_ONLY, ASSUMED, 0, FEATURE(STENCILS)) \
    X(BLEND_MINMAX, "GL_EXT_blend_minmax", ES_ONLY, ASKED, 0, FEATURE(BLEND_MINMAX))

typedef enum EsExtension {
#define X(id, ...) ES_EXTENSION_##id,
    ES_EXTENSIONS(X)
#undef X
    ES_EXTENSION_COUNT,
} EsExtension;
// clang-format on

/* A set, written as `ES_EXTENSION(TEXTURE_3D) | ES_EXTENSION(FRAG_DEPTH)`. */
typedef uint32_t EsExtensions;
#define ES_EXTENSION(id) ((EsExtensions)1 << ES_EXTENSION_##id)
#define ES_EXTENSIONS_ALL (((EsExtensions)1 << ES_EXTENSION_COUNT) - 1)

// NOLINTBEGIN(bugprone-macro-parentheses): `extension` is the name of a new variable
#define FOR_EACH_ES_EXTENSION(extension, set)                                                      \
    for (EsExtension extension = 0; extension < ES_EXTENSION_COUNT; extension++)                   \
        if ((set) >> extension & 1U)
// NOLINTEND(bugprone-macro-parentheses)

NEVER_NULL const char *es_extension_name(EsExtension extension);

/* Those that a port uses without being told to. */
EsExtensions es_extensions_assumed(void);
/* The set, with all that its members require. */
EsExtensions es_extensions_complete(EsExtensions set);
/* The set, less each member that requires one outside it. */
EsExtensions es_extensions_usable(EsExtensions set);

/* Adds the extension of this name, which may lack its "GL_". The error gives the nearest name. */
bool es_extensions_add(EsExtensions *set, const char *name, Location location, Error *error);
/* Those in a list such as glGetString(GL_EXTENSIONS) gives, which may be NULL. */
EsExtensions es_extensions_in(const char *list);

Strings es_extensions_names(Arena *arena, EsExtensions set);
/* The names, with `separator` between them. */
NEVER_NULL const char *es_extensions_text(Arena *arena, EsExtensions set, const char *separator);

/* Adds to a refusal that these would serve. */
void es_extensions_hint(Error *error, EsExtensions set);

#endif
