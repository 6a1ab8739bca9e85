/* SC has depth and stencil only as separate renderbuffers, and most ES drivers draw to both only
 * when they are packed into one. So when a program pairs them, the stencil values move into the
 * depth buffer, and the driver attaches that at both points. They stay there until either of the
 * two gets another partner. A depth buffer keeps its 16 bits until it is first paired. */
#include "glsc2/layer/layer.h"

#include <stdint.h>

/* ES 3's names. */
enum {
    ES_DEPTH_COMPONENT = 0x1902,
    ES_DEPTH_STENCIL = 0x84F9,
    ES_UNSIGNED_INT_24_8 = 0x84FA,
    ES_DEPTH24_STENCIL8 = 0x88F0,
    ES_READ_FRAMEBUFFER = 0x8CA8,
    ES_DRAW_FRAMEBUFFER = 0x8CA9,
};

static void allocate(const ScObject *renderbuffer)
{
    const EsDriver *es = sc_es();
    const GLuint bound = (GLuint)sc_integer(GL_RENDERBUFFER_BINDING);
    es->BindRenderbuffer(GL_RENDERBUFFER, renderbuffer->name);
    es->RenderbufferStorage(GL_RENDERBUFFER,
                            renderbuffer->is_packed ? ES_DEPTH24_STENCIL8
                                                    : renderbuffer->format->internal,
                            renderbuffer->width, renderbuffer->height);
    es->BindRenderbuffer(GL_RENDERBUFFER, bound);
}

void sc_allocate_renderbuffer(ScObject *renderbuffer)
{
    renderbuffer->is_packed =
        ONE_OF(renderbuffer->format->internal, GL_DEPTH_COMPONENT24_OES, GL_STENCIL_INDEX8) &&
        sc_offers("GL_OES_packed_depth_stencil");
    renderbuffer->is_written = false;
    allocate(renderbuffer);
}

/* The program's state, while two framebuffers of the layer's own are bound for a copy. */
typedef struct ScCopy {
    GLuint own[2];
    GLuint bound;
    bool was_scissored;
} ScCopy;

static ScCopy begin_copy(void)
{
    const EsDriver *es = sc_es();
    ScCopy copy = {.bound = (GLuint)sc_integer(GL_FRAMEBUFFER_BINDING),
                   .was_scissored = es->IsEnabled(GL_SCISSOR_TEST)};
    es->GenFramebuffers(2, copy.own);
    es->BindFramebuffer(ES_READ_FRAMEBUFFER, copy.own[0]);
    es->BindFramebuffer(ES_DRAW_FRAMEBUFFER, copy.own[1]);
    es->Disable(GL_SCISSOR_TEST);
    return copy;
}

/* Copies one plane of the read framebuffer into `to`, and gives the program its state back. */
static void finish_copy(const ScCopy *copy, const ScObject *to, GLenum attachment, GLbitfield plane)
{
    const EsDriver *es = sc_es();
    es->FramebufferRenderbuffer(ES_DRAW_FRAMEBUFFER, attachment, GL_RENDERBUFFER, to->name);
    es->BlitFramebuffer(0, 0, to->width, to->height, 0, 0, to->width, to->height, plane,
                        GL_NEAREST);
    es->BindFramebuffer(GL_FRAMEBUFFER, copy->bound);
    es->DeleteFramebuffers(2, copy->own);
    if (copy->was_scissored)
        es->Enable(GL_SCISSOR_TEST);
}

static const ScObject *home_of(const ScObject *stencil)
{
    return stencil->partner ? stencil->partner : stencil;
}

/* Moves the stencil values into `depth`, or with NULL back into their own buffer. */
static bool move_stencil(ScObject *stencil, ScObject *depth)
{
    if (stencil->is_written) {
        if (!sc_driver_is_es3())
            return false;
        const ScCopy copy = begin_copy();
        sc_es()->FramebufferRenderbuffer(ES_READ_FRAMEBUFFER, GL_STENCIL_ATTACHMENT,
                                         GL_RENDERBUFFER, home_of(stencil)->name);
        finish_copy(&copy, depth ? depth : stencil, GL_STENCIL_ATTACHMENT, GL_STENCIL_BUFFER_BIT);
    }
    if (stencil->partner)
        stencil->partner->partner = NULL;
    stencil->partner = depth;
    if (depth)
        depth->partner = stencil;
    return true;
}

/* Reads the read framebuffer's 16-bit depths into a new packed texture. */
static GLuint widen_depths(GLsizei width, GLsizei height, uint16_t *narrow, uint32_t *wide)
{
    const EsDriver *es = sc_es();
    const GLint pack = sc_integer(GL_PACK_ALIGNMENT), unpack = sc_integer(GL_UNPACK_ALIGNMENT);
    const GLuint bound = (GLuint)sc_integer(GL_TEXTURE_BINDING_2D);
    es->PixelStorei(GL_PACK_ALIGNMENT, 1);
    es->PixelStorei(GL_UNPACK_ALIGNMENT, 1);
    es->ReadPixels(0, 0, width, height, ES_DEPTH_COMPONENT, GL_UNSIGNED_SHORT, narrow);
    for (size_t i = 0; i < (size_t)width * (size_t)height; i++)
        wide[i] = narrow[i] * 0x10001U; /* repeating the bits keeps the fraction */
    GLuint texture = 0;
    es->GenTextures(1, &texture);
    es->BindTexture(GL_TEXTURE_2D, texture);
    es->TexImage2D(GL_TEXTURE_2D, 0, ES_DEPTH24_STENCIL8, width, height, 0, ES_DEPTH_STENCIL,
                   ES_UNSIGNED_INT_24_8, wide);
    es->BindTexture(GL_TEXTURE_2D, bound);
    es->PixelStorei(GL_PACK_ALIGNMENT, pack);
    es->PixelStorei(GL_UNPACK_ALIGNMENT, unpack);
    return texture;
}

/* A blit cannot change the format, so the depths go through memory. */
static bool pack_written_depth(ScObject *depth)
{
    SCRATCH_ARENA(scratch);
    const size_t count = (size_t)depth->width * (size_t)depth->height;
    uint16_t *narrow = arena_try_alloc(&scratch, count, sizeof *narrow);
    uint32_t *wide = arena_try_alloc(&scratch, count, sizeof *wide);
    if (!narrow || !wide || !sc_driver_is_es3() || !sc_driver_has("GL_NV_read_depth"))
        return false;
    const EsDriver *es = sc_es();
    const ScCopy copy = begin_copy();
    es->FramebufferRenderbuffer(ES_READ_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER,
                                depth->name);
    const GLuint texture = widen_depths(depth->width, depth->height, narrow, wide);
    es->FramebufferTexture2D(ES_READ_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, texture, 0);
    depth->is_packed = true;
    allocate(depth);
    finish_copy(&copy, depth, GL_DEPTH_ATTACHMENT, GL_DEPTH_BUFFER_BIT);
    es->DeleteTextures(1, &texture);
    return true;
}

static bool pack_depth(ScObject *depth)
{
    if (depth->is_packed)
        return true;
    if (depth->is_written)
        return pack_written_depth(depth);
    depth->is_packed = true;
    allocate(depth);
    return true;
}

bool sc_join_depth_and_stencil(const ScObject *framebuffer)
{
    ScObject *depth = framebuffer->attached[POINT_DEPTH];
    ScObject *stencil = framebuffer->attached[POINT_STENCIL];
    if (!stencil || !stencil->is_packed || stencil->width == 0 || stencil->height == 0)
        return true;
    const bool is_new_pair =
        depth && depth->width > 0 && depth->height > 0 && depth != stencil->partner;
    if (is_new_pair &&
        (!pack_depth(depth) || (depth->partner && !move_stencil(depth->partner, NULL)) ||
         !move_stencil(stencil, depth)))
        return false;
    GLint attached = 0;
    sc_es()->GetFramebufferAttachmentParameteriv(GL_FRAMEBUFFER, GL_STENCIL_ATTACHMENT,
                                                 GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME, &attached);
    if ((GLuint)attached != home_of(stencil)->name)
        sc_es()->FramebufferRenderbuffer(GL_FRAMEBUFFER, GL_STENCIL_ATTACHMENT, GL_RENDERBUFFER,
                                         home_of(stencil)->name);
    return true;
}
