/* Contexts, errors, and the way of every call: into a display list, to its handler, or both. */
#include "runtime/legacy/calls.h"
#include <string.h>

/* Calls before bridge_init() go here, and draw nothing. */
static LegacyContext no_context;

LegacyContext *legacy_gl = &no_context;
LegacyHandler *legacy_recorder;

static BridgeCallback *fault_callback;
static void *fault_user;
static unsigned long fault_count;
static bool has_fault; /* in this frame */
static bool is_spoiled;
static bool is_started;
static bool is_handed_over;

void legacy_submit(const LegacyCall *call)
{
    if (legacy_recorder != NULL) {
        legacy_recorder(call);
    }
    if (legacy_recorder == NULL || legacy_gl->list_mode == GL_COMPILE_AND_EXECUTE) {
        const unsigned long faults = fault_count;
        call->run(call);
        legacy_end_drawing(faults);
    }
}

void legacy_ignore(const LegacyCall *call)
{
    (void)call;
}

void legacy_error(GLenum error)
{
    if (legacy_gl->error == GL_NO_ERROR) {
        legacy_gl->error = error;
    }
}

void legacy_fault(GLenum error, const char *what, const char *more)
{
    LegacyText text = {.size = 0};
    legacy_add_text(&text, what);
    legacy_add_text(&text, more);
    legacy_error(error);
    fault_count++;
    has_fault = true;
    if (fault_callback != NULL) {
        fault_callback(error, text.data, fault_user);
    }
}

void legacy_lacks(const char *what)
{
    legacy_fault(GL_INVALID_OPERATION, "the bridge has no ", what);
}

void legacy_lacks_enum(const char *what, GLenum name)
{
    LegacyText text = {.size = 0};
    legacy_add_text(&text, what);
    legacy_add_text(&text, " 0x");
    legacy_add_number(&text, name, 16);
    legacy_fault(GL_INVALID_ENUM, "the bridge has no ", text.data);
}

void legacy_spoil(void)
{
    is_spoiled = true;
}

unsigned long legacy_fault_count(void)
{
    return fault_count;
}

void legacy_end_drawing(unsigned long faults)
{
    if (faults != fault_count && legacy_gl->exists && legacy_gl->draw_framebuffer->id.name != 0U) {
        legacy_spoil();
    }
}

void legacy_keep_pixels(void)
{
    if (has_fault && legacy_gl->read_framebuffer->id.name == 0U) {
        legacy_spoil();
    }
}

/* GL leaves its state undefined after GL_OUT_OF_MEMORY (OpenGL 2.1, section 2.5). */
void legacy_full(const LegacyPool *pool)
{
    legacy_spoil();
    legacy_fault(GL_OUT_OF_MEMORY, pool->limit, " is used up: raise it in bridge_limits.h");
}

void legacy_unbuilt(const char *call)
{
    if (strncmp(call, "glGet", 5) != 0 && strncmp(call, "glIs", 4) != 0) {
        legacy_spoil();
    }
    legacy_fault(GL_INVALID_OPERATION, call, " was not built into the bridge");
}

bool legacy_is_ready(void)
{
    if (!legacy_gl->exists || is_handed_over) {
        legacy_fault(GL_INVALID_OPERATION, "a GL call came ",
                     is_handed_over ? "between bridge_hand_over() and bridge_take_over()"
                                    : "before bridge_init()");
        return false;
    }
    return true;
}

bool legacy_change(void)
{
    legacy_flush();
    if (is_handed_over) {
        legacy_spoil();
    }
    return legacy_is_ready() && legacy_check(!legacy_batch.is_open, GL_INVALID_OPERATION);
}

/* The draws that wait may have errors too. */
GLenum legacy_get_error(void)
{
    legacy_flush();
    const GLenum error = legacy_gl->error;
    legacy_gl->error = GL_NO_ERROR;
    return error;
}

bool legacy_gpu_works(bool asks)
{
    const char *failure = legacy_gpu_failure(asks);
    if (failure != NULL) {
        /* Which call failed is not known. It may have been an upload, or state that stays. */
        if (asks) {
            legacy_spoil();
        }
        legacy_fault(GL_INVALID_OPERATION, "the driver under the bridge failed: ", failure);
    }
    return failure == NULL;
}

void legacy_finish(bool waits)
{
    if (legacy_change()) {
        legacy_gpu_flush(waits);
        (void)legacy_gpu_works(true);
    }
}

void bridge_set_callback(BridgeCallback *callback, void *user)
{
    fault_callback = callback;
    fault_user = user;
}

static void start_state(LegacyState *state)
{
    for (size_t row = 0; legacy_field_row(row) != NULL; row++) {
        const LegacyField *field = legacy_field_row(row);
        const size_t units = (field->kind & FIELD_OF_UNIT) != 0U ? LEGACY_UNITS : 1U;
        for (size_t unit = 0; unit < units && field->count <= 4U; unit++) {
            (void)memcpy(legacy_field_place(state, field, unit), field->initial,
                         field->count * sizeof(float));
        }
    }
    for (unsigned slot = 0; slot < (unsigned)SLOT_COUNT; slot++) {
        slot_initial_value((AttributeSlot)slot, state->current[slot]);
    }
    (void)memcpy(state->raster.values, state->current, sizeof state->raster.values);
    legacy_start_values(state);
}

bool bridge_create_context(unsigned context, unsigned group)
{
    if (context >= legacy_memory.contexts.count) {
        legacy_full(&legacy_memory.contexts);
        return false;
    }
    legacy_flush();
    LegacyContext *gl = legacy_item(&legacy_memory.contexts, context);
    legacy_release_image(&gl->accumulation);
    for (size_t target = 0; target < (size_t)ON_COUNT; target++) {
        legacy_release_image(&gl->default_textures[target].image);
    }
    (void)memset(gl, 0, sizeof *gl);
    gl->exists = true;
    gl->group = group;
    start_state(&gl->state);
    gl->client.pack.alignment = 4;
    gl->client.unpack.alignment = 4;
    gl->draw_framebuffer = &gl->window_buffers;
    gl->read_framebuffer = &gl->window_buffers;
    for (size_t target = 0; target < (size_t)ON_COUNT; target++) {
        legacy_start_texture(&gl->default_textures[target], legacy_targets[target]);
    }
    for (size_t stage = 0; stage < (size_t)LEGACY_STAGES; stage++) {
        gl->assembly[stage] = &gl->default_assembly[stage];
    }
    return true;
}

void bridge_set_window(const BridgeWindow *window)
{
    legacy_flush();
    legacy_gl->window = *window;
    legacy_gpu_set_window(window->framebuffer);
}

bool bridge_use_context(unsigned context, const BridgeWindow *window)
{
    LegacyContext *gl = is_started && context < legacy_memory.contexts.count
                            ? legacy_item(&legacy_memory.contexts, context)
                            : NULL;
    if (gl == NULL || !gl->exists) {
        legacy_lacks("such context, or bridge_init() has not been called");
        return false;
    }
    if (gl != legacy_gl && (legacy_recorder != NULL || legacy_batch.is_open)) {
        legacy_lacks("change of context inside glNewList or glBegin");
        legacy_spoil();
        return false;
    }
    legacy_flush();
    legacy_change_window();
    legacy_gl = gl;
    bridge_set_window(window);
    if (!gl->was_current) {
        const float whole[] = {0, 0, (float)window->width, (float)window->height};
        gl->was_current = true;
        (void)memcpy(gl->state.output.viewport, whole, sizeof whole);
        (void)memcpy(gl->state.output.scissor, whole, sizeof whole);
        gl->window_buffers.draw_buffers[0] = window->is_double ? GL_BACK : GL_FRONT;
        gl->window_buffers.read_buffer = gl->window_buffers.draw_buffers[0];
    }
    return true;
}

bool bridge_init(const BridgeWindow *window)
{
    if (is_started) {
        legacy_fault(GL_INVALID_OPERATION, "bridge_init()", " was called twice");
        return false;
    }
    legacy_gpu_start();
    if (!legacy_gpu_works(true) || !legacy_start_planes()) {
        return false;
    }
    is_started = true;
    legacy_start_batch();
    const LegacyContext *first = legacy_item(&legacy_memory.contexts, 0);
    return (first->exists || bridge_create_context(0, 0)) && bridge_use_context(0, window);
}

/* Draws what is pending, for a call of the bridge's own. False after a fault. */
static bool settle(const char *call)
{
    if (legacy_batch.is_open) {
        legacy_fault(GL_INVALID_OPERATION, call, " came between glBegin and glEnd");
    }
    return legacy_change();
}

bool bridge_end_frame(void)
{
    if (!is_handed_over && settle("bridge_end_frame()")) {
        legacy_show_window();
        (void)legacy_gpu_works(true);
    }
    const bool is_whole = !has_fault && !is_spoiled;
    has_fault = false;
    return is_whole;
}

void bridge_hand_over(void)
{
    if (settle("bridge_hand_over()")) {
        (void)legacy_draw_to_window(GL_BACK, false);
        (void)legacy_gpu_works(true);
        legacy_gpu_hand_over((LegacyRect){0, 0, legacy_gl->window.width, legacy_gl->window.height});
        is_handed_over = true;
    }
}

void bridge_take_over(void)
{
    if (is_started) {
        legacy_gpu_take_over();
    }
    is_handed_over = false;
}
