/* The matrix stacks. Their tops are among the values. Products are in single precision, as drivers
 * have them, because a matrix that is off by one bit can move an interpolated value. */
#include "runtime/legacy/calls.h"
#include <string.h>

const float legacy_identity[16] = {[0] = 1, [5] = 1, [10] = 1, [15] = 1};

/* The stacks are numbered as their values follow each other. */
static size_t current_stack(void)
{
    const GLenum mode = (GLenum)legacy_gl->state.matrix_mode;
    return mode == GL_PROJECTION    ? 1U
           : mode == GL_TEXTURE     ? 2U + legacy_active_unit() % TEXCOORD_SLOTS
           : mode >= GL_MATRIX0_ARB ? 2U + TEXCOORD_SLOTS + (mode - GL_MATRIX0_ARB)
                                    : 0U;
}

static float *top(void)
{
    return &legacy_value(&legacy_gl->state, STATE_MODELVIEW, 0)[16U * current_stack()];
}

static void load(const float matrix[16])
{
    if (legacy_gl->state.matrix_mode == (float)GL_TEXTURE &&
        !legacy_check(legacy_active_unit() < TEXCOORD_SLOTS, GL_INVALID_OPERATION)) {
        return;
    }
    /* Bitmaps have their places already, so a line of text can go on under another matrix. */
    if (legacy_batch.shape == SHAPE_BITMAPS && legacy_batch.block_count > 0U &&
        legacy_gl->state.matrix_mode < (float)GL_MATRIX0_ARB) {
        (void)memcpy(top(), matrix, 16U * sizeof *matrix);
    } else {
        legacy_store(top(), matrix, 16);
    }
}

static void multiply(const float right[16])
{
    float product[16];
    glrt_matrix_product(top(), right, product);
    load(product);
}

/* With no data it is the identity. */
void legacy_load_matrix(const LegacyCall *call)
{
    const float *given = call->size > 0U ? call->data : legacy_identity;
    if (call->i[0] != 0) {
        multiply(given);
    } else {
        load(given);
    }
}

void legacy_give_matrix(bool multiplies, bool is_transposed, GLenum type, const void *numbers)
{
    float given[16];
    for (size_t i = 0; i < 16U; i++) {
        given[is_transposed ? i % 4U * 4U + i / 4U : i] =
            (float)number_in_memory(&((const char *)numbers)[i * number_size(type)], type);
    }
    const LegacyCall call = {.run = legacy_load_matrix,
                             .i = {[0] = multiplies ? 1 : 0},
                             .data = given,
                             .size = sizeof given};
    legacy_submit(&call);
}

void legacy_build_matrix(const LegacyCall *call)
{
    const GlrtMatrixCall kind = (GlrtMatrixCall)call->i[0];
    const float *f = call->f;
    const bool is_flat = f[0] == f[1] || f[2] == f[3] || f[4] == f[5];
    const bool is_behind = kind == GLRT_CALL_FRUSTUM && (f[4] <= 0.0F || f[5] <= 0.0F);
    if (legacy_check(kind < GLRT_CALL_ORTHO || !(is_flat || is_behind), GL_INVALID_VALUE)) {
        float right[16];
        glrt_matrix_of_call(kind, f, right);
        multiply(right);
    }
}

void legacy_push_matrix(const LegacyCall *call)
{
    const size_t stack = current_stack();
    size_t *count = &legacy_gl->matrix_counts[stack];
    (void)call;
    if (legacy_check(!legacy_batch.is_open, GL_INVALID_OPERATION) &&
        legacy_check(*count + 1U < LEGACY_MATRIX_DEPTH, GL_STACK_OVERFLOW)) {
        (void)memcpy(legacy_gl->matrices[stack][*count], top(), 16U * sizeof(float));
        (*count)++;
    }
}

void legacy_pop_matrix(const LegacyCall *call)
{
    const size_t stack = current_stack();
    size_t *count = &legacy_gl->matrix_counts[stack];
    (void)call;
    if (legacy_check(!legacy_batch.is_open, GL_INVALID_OPERATION) &&
        legacy_check(*count > 0U, GL_STACK_UNDERFLOW)) {
        (*count)--;
        load(legacy_gl->matrices[stack][*count]);
    }
}
