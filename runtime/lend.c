#include "lend.h"

static GLuint rt_lent(const GlrtTransfer *transfer)
{
    return (transfer->lent != NULL) ? *transfer->lent : 0U;
}

static void rt_copy_lent(Glrt *rt, const GlrtTransfer *transfer, bool is_read)
{
    GlrtTexture lent = *transfer->texture;
    GlrtTargets attached = {.depth = NULL};
    GlrtCopy copy = {.x = transfer->region.x, .y = transfer->region.y};
    copy.from = is_read ? transfer->texture : &lent;
    copy.to = is_read ? &lent : transfer->texture;
    copy.region = transfer->region;
    lent.label = "the caller's texture";
    lent.name = rt_lent(transfer);
    lent.is_screen = false;
#if GLRT_SC
    attached.colors[0] = copy.to;
#else
    attached.colors[0] = copy.from;
#endif
    glrt_check_targets(rt, &attached, 1U);
    glrt_copy(rt, &copy, 1U);
}

GLRT_API void glrt_take(Glrt *rt, const GlrtTransfer *uploads, size_t count)
{
    for (size_t i = 0U; i < count; i++) {
        if (rt_lent(&uploads[i]) != 0U) {
            rt_copy_lent(rt, &uploads[i], false);
        } else {
            glrt_upload(rt, &uploads[i], 1U);
        }
    }
}

GLRT_API void glrt_give(Glrt *rt, const GlrtTransfer *reads, size_t count)
{
    for (size_t i = 0U; i < count; i++) {
        if (rt_lent(&reads[i]) != 0U) {
            rt_copy_lent(rt, &reads[i], true);
        } else {
            glrt_read(rt, &reads[i], 1U);
        }
    }
}
