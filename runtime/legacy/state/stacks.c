/* glPushAttrib, glPushClientAttrib and their pops. */
#include "runtime/legacy/calls.h"
#include <string.h>

void legacy_push_attributes(const LegacyCall *call)
{
    LegacyContext *gl = legacy_gl;
    if (!legacy_change() ||
        !legacy_check(gl->saved_count < LEGACY_ATTRIB_DEPTH, GL_STACK_OVERFLOW)) {
        return;
    }
    LegacySaved *saved = &gl->saved[gl->saved_count];
    gl->saved_count++;
    legacy_take_color(gl->state.current[SLOT_COLOR]);
    saved->groups = (GLbitfield)call->i[0];
    saved->state = gl->state;
    saved->buffers = *gl->draw_framebuffer;
    saved->buffers.read_buffer = gl->read_framebuffer->read_buffer;
    for (size_t unit = 0; (saved->groups & GL_TEXTURE_BIT) != 0U && unit < (size_t)LEGACY_UNITS;
         unit++) {
        for (size_t target = 0; target < (size_t)ON_COUNT; target++) {
            saved->samplings[unit][target] =
                legacy_bound_texture(unit, (LegacyTarget)target)->sampling;
        }
    }
}

static void restore_fields(LegacySaved *saved)
{
    for (size_t row = 0; legacy_field_row(row) != NULL; row++) {
        const LegacyField *field = legacy_field_row(row);
        const GLbitfield groups =
            field->group | ((field->kind & FIELD_SWITCH) != 0U ? GL_ENABLE_BIT : 0U);
        const size_t units = (field->kind & FIELD_OF_UNIT) != 0U ? LEGACY_UNITS : 1U;
        for (size_t unit = 0; (groups & saved->groups) != 0U && unit < units; unit++) {
            (void)memcpy(legacy_field_place(&legacy_gl->state, field, unit),
                         legacy_field_place(&saved->state, field, unit),
                         field->count * sizeof(float));
        }
    }
    for (unsigned i = 0; i < (unsigned)STATE_KEY_COUNT; i++) {
        const StateKey key = (StateKey)i;
        if ((state_group(key) & saved->groups) != 0U) {
            (void)memcpy(legacy_value(&legacy_gl->state, key, 0),
                         legacy_value(&saved->state, key, 0),
                         state_info(key)->count * state_info(key)->size * sizeof(float));
        }
    }
}

/* A texture that has been deleted since gives way to the default one. */
static void restore_unit(const LegacySaved *saved, size_t unit)
{
    for (size_t target = 0; target < (size_t)ON_COUNT; target++) {
        const GLuint name = saved->state.units[unit].bound[target];
        const LegacyTexture *texture = legacy_find(&legacy_memory.textures, name);
        const bool lives =
            name == 0U || (texture != NULL && texture->target == legacy_targets[target]);
        legacy_gl->state.units[unit].bound[target] = lives ? name : 0U;
        if (lives) {
            legacy_bound_texture(unit, (LegacyTarget)target)->sampling =
                saved->samplings[unit][target];
        }
    }
}

/* A window's buffers have other names than a framebuffer object's. */
static bool names_fit(GLenum buffer, const LegacyFramebuffer *framebuffer)
{
    return buffer == GL_NONE || (buffer < GL_COLOR_ATTACHMENT0) == (framebuffer->id.name == 0U);
}

void legacy_pop_attributes(const LegacyCall *call)
{
    LegacyContext *gl = legacy_gl;
    (void)call;
    if (!legacy_change() || !legacy_check(gl->saved_count > 0U, GL_STACK_UNDERFLOW)) {
        return;
    }
    gl->saved_count--;
    LegacySaved *saved = &gl->saved[gl->saved_count];
    legacy_take_color(gl->state.current[SLOT_COLOR]);
    restore_fields(saved);
    if ((saved->groups & GL_CURRENT_BIT) != 0U) {
        (void)memcpy(gl->state.current, saved->state.current, sizeof gl->state.current);
        gl->state.raster = saved->state.raster;
    }
    for (size_t unit = 0; (saved->groups & GL_TEXTURE_BIT) != 0U && unit < (size_t)LEGACY_UNITS;
         unit++) {
        restore_unit(saved, unit);
    }
    if ((saved->groups & GL_COLOR_BUFFER_BIT) != 0U &&
        names_fit(saved->buffers.draw_buffers[0], gl->draw_framebuffer)) {
        (void)memcpy(gl->draw_framebuffer->draw_buffers, saved->buffers.draw_buffers,
                     sizeof saved->buffers.draw_buffers);
    }
    if ((saved->groups & GL_PIXEL_MODE_BIT) != 0U &&
        names_fit(saved->buffers.read_buffer, gl->read_framebuffer)) {
        gl->read_framebuffer->read_buffer = saved->buffers.read_buffer;
    }
}

void legacy_push_client(GLbitfield groups)
{
    LegacyContext *gl = legacy_gl;
    if (legacy_check(gl->saved_client_count < LEGACY_ATTRIB_DEPTH, GL_STACK_OVERFLOW)) {
        gl->client.groups = groups;
        gl->saved_clients[gl->saved_client_count] = gl->client;
        gl->saved_client_count++;
    }
}

void legacy_pop_client(void)
{
    LegacyContext *gl = legacy_gl;
    if (!legacy_check(gl->saved_client_count > 0U, GL_STACK_UNDERFLOW)) {
        return;
    }
    gl->saved_client_count--;
    const LegacyClient *saved = &gl->saved_clients[gl->saved_client_count];
    if ((saved->groups & GL_CLIENT_PIXEL_STORE_BIT) != 0U) {
        gl->client.pack = saved->pack;
        gl->client.unpack = saved->unpack;
        gl->client.pack_buffer = saved->pack_buffer;
        gl->client.unpack_buffer = saved->unpack_buffer;
    }
    const GLuint object = saved->arrays.id.name;
    if ((saved->groups & GL_CLIENT_VERTEX_ARRAY_BIT) != 0U &&
        (object == 0U || legacy_is(&legacy_memory.vertex_arrays, object) != 0U)) {
        legacy_bind_vertex_array(object);
        gl->client.array_buffer = saved->array_buffer;
        gl->client.active_set = saved->active_set;
        gl->client.arrays = saved->arrays;
    }
}
