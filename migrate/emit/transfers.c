/* Emits the ports' arrays, and the uploads and reads that move them. */
#include "migrate/emit/emitter.h"

#include "core/base/minmax.h"
#include "core/level/texels.h"
#include "core/pipeline/effects.h"

#include <math.h>

static bool is_transfer_of(const Command *command, const Port *port)
{
    return (command->kind == COMMAND_UPLOAD || command->kind == COMMAND_READ) &&
           command->transfer.port == port;
}

static bool emit_constant(Emitter *emitter, const Port *port, Error *error)
{
    const Array *values = array_convert(emitter->arena, port->data, port->type, error);
    if (values)
        emitter->ports[port->index].storage =
            emit_array(emitter, c_scalar_type(port->type), "constant", port->name, values);
    return values != NULL;
}

static void name_port(Emitter *emitter, const Port *port)
{
    Arena *arena = emitter->arena;
    EmittedPort *emitted = &emitter->ports[port->index];
    const bool is_input = port->kind == PORT_INPUT;
    const char *verb = arena_format(arena, "%s_%s", emitter->name, is_input ? "upload" : "read");
    emitted->function = emit_identifier(emitter, verb, port->name);
    emitted->count = emit_public_constant(emitter, arena_format(arena, "%s count", port->name));
    emitted->storage = emit_identifier(emitter, is_input ? "input" : "output", port->name);
    code_line(&emitter->variables, "static %s %s[%s];", c_scalar_type(port->type), emitted->storage,
              emitted->count);
}

bool emit_ports(Emitter *emitter, Error *error)
{
    const Pipeline *pipeline = emitter->pipeline;
    bool *is_moved = arena_alloc(emitter->arena, pipeline->ports.count, sizeof(bool));
    for (size_t i = 0; i < emitter->commands.count; i++) {
        const Port *port = command_effects(emitter->commands.items[i]).port;
        if (port)
            is_moved[port->index] = true;
    }
    for (size_t i = 0; i < pipeline->ports.count; i++) {
        const Port *port = pipeline->ports.items[i];
        if (port->kind == PORT_CHECKPOINT || (port->kind == PORT_CONSTANT && !is_moved[i]))
            continue;
        if (port->kind == PORT_CONSTANT && port->shape_formula)
            return fail_at(error, ERROR_UNSUPPORTED, port->location,
                           "the shape of the constant '%s' varies; make it an input", port->name);
        const double most =
            formula_bounds(port_scalars(emitter->arena, port), 0, &pipeline->parameters).high;
        const double bytes = most * (double)element_info(port->type)->scalar_size;
        if (!(bytes + (double)emitter->array_bytes <= ldexp(EMIT_MAX_PORT_MIB, 20)))
            return fail_at(error, ERROR_LIMIT, port->location,
                           "with '%s'%s the arrays are past the %d MiB that emitted code can hold",
                           port->name, port->shape_formula ? " at its largest" : "",
                           EMIT_MAX_PORT_MIB);
        emitter->array_bytes += (size_t)bytes;
        emitter->ports[i].capacity = (size_t)most;
        if (port->kind != PORT_CONSTANT)
            name_port(emitter, port);
        else if (!emit_constant(emitter, port, error))
            return false;
    }
    return true;
}

const char *emit_port_size(Emitter *emitter, const Port *port)
{
    Arena *arena = emitter->arena;
    EmittedPort *emitted = &emitter->ports[port->index];
    if (!port->shape_formula)
        return arena_format(arena, "sizeof(%s)", emitted->storage);
    if (!emitted->counter)
        emitted->counter =
            emit_identifier(emitter, arena_format(arena, "%s_count", emitter->name), port->name);
    return arena_format(arena, "%s() * sizeof(%s[0])", emitted->counter, emitted->storage);
}

static bool is_filled_on_change(const Emitter *emitter, const Texture *texture)
{
    return emitter->schedule.textures[texture->index].filling == FILLED_ON_CHANGE;
}

/* ES and SC copy only bytes. */
static bool can_be_lent(const Emitter *emitter, const Texture *texture)
{
    const bool is_bytes = texture->format == FORMAT_RGBA8 || texture->format == FORMAT_RGB8;
    const bool copies_floats = emitter->desktop || (texture->format == FORMAT_RGBA32F &&
                                                    (emitter->needs & ES_EXTENSION(FLOAT_TARGETS)));
    return (texture->target == TARGET_2D || texture->target == TARGET_RECTANGLE) &&
           texture->levels == 1 && texture->format != FORMAT_DEPTH &&
           (is_filled_on_change(emitter, texture) || is_bytes || copies_floats);
}

static size_t plane_number(const EmittedPort *port, const Texture *texture)
{
    size_t plane = 0;
    while (plane < port->planes.count && port->planes.items[plane] != texture)
        plane++;
    return plane;
}

/* A texture of the host's can stand for an array only if each texel is moved once a run, and only
 * if no other array fills the texture that it replaces. */
static bool find_planes(Emitter *emitter, const Port *port, const Commands *transfers)
{
    enum { MOST_TRANSFERS = 16 };
    EmittedPort *emitted = &emitter->ports[port->index];
    Commands own = {0};
    for (size_t i = 0; i < transfers->count; i++) {
        if (is_transfer_of(transfers->items[i], port))
            vec_push(emitter->arena, &own, transfers->items[i]);
    }
    for (size_t i = 0; i < own.count && own.count <= MOST_TRANSFERS; i++) {
        const Transfer *transfer = &own.items[i]->transfer;
        const Texture *texture = transfer->texture, *first = own.items[0]->transfer.texture;
        if (!can_be_lent(emitter, texture) || texture->format != first->format ||
            !rects_equal(texture_rect(texture), texture_rect(first)))
            return false;
        for (size_t j = 0; j < transfers->count; j++) {
            const Command *other = transfers->items[j];
            if (other == own.items[i] || other->transfer.texture != texture)
                continue;
            if (other->transfer.port == port
                    ? !rect_is_empty(rect_intersect(other->transfer.region, transfer->region))
                    : other->kind == COMMAND_UPLOAD && port->kind == PORT_INPUT &&
                          is_filled_on_change(emitter, texture))
                return false;
        }
        if (plane_number(emitted, texture) == emitted->planes.count)
            vec_push(emitter->arena, &emitted->planes, texture);
    }
    return emitted->planes.count > 0;
}

static bool needs_copies(const Emitter *emitter, const Port *port)
{
    const EmittedPort *emitted = &emitter->ports[port->index];
    bool does = port->kind == PORT_OUTPUT;
    for (size_t i = 0; i < emitted->planes.count; i++)
        does = does || !is_filled_on_change(emitter, emitted->planes.items[i]);
    return does;
}

void emit_lending(Emitter *emitter)
{
    Arena *arena = emitter->arena;
    Commands transfers = {0};
    for (size_t i = 0; i < emitter->commands.count; i++) {
        if (command_effects(emitter->commands.items[i]).port)
            vec_push(arena, &transfers, emitter->commands.items[i]);
    }
    for (size_t i = 0; i < emitter->pipeline->ports.count; i++) {
        const Port *port = emitter->pipeline->ports.items[i];
        EmittedPort *emitted = &emitter->ports[i];
        if (!emitted->function || !find_planes(emitter, port, &transfers) ||
            (needs_copies(emitter, port) && !level_has(emitter->level, FEATURE(COPIES)) &&
             !emit_need_copier(emitter)))
            continue;
        emitted->use =
            emit_identifier(emitter, arena_format(arena, "%s_use", emitter->name), port->name);
        emitted->lent = emit_identifier(emitter, "lent", port->name);
        code_line(&emitter->variables, "static GLuint %s[%zu];", emitted->lent,
                  emitted->planes.count);
    }
}

static const char *layout_fields(Emitter *emitter, const Transfer *transfer, Direction direction)
{
    Arena *arena = emitter->arena;
    GlrtLayout layout = transfer_layout(transfer, direction);
    /* ES takes depths as whole numbers. */
    if (transfer->texture->format == FORMAT_DEPTH && !emitter->desktop) {
        const ElementType type = transfer->texture->is_deep ? ELEMENT_UINT32 : ELEMENT_UINT16;
        layout.slot_type = element_scalar(type);
        layout.slot_unit *= element_info(type)->max;
    }
    const ptrdiff_t *lane = layout.lane;
    const bool *is_absent = layout.is_absent;
    bool fills = false;
    for (ptrdiff_t slot = 0; slot < 4; slot++)
        fills |= is_absent[slot] ||
                 (direction == TO_TEXTURE && slot < layout.slots && lane[slot] == GLRT_NO_LANE);
    Text fields = {.arena = arena};
    text_format(&fields,
                ".array_type = %s, .slot_type = %s, .slots = %td, .offset = %td, .x_stride = %td, "
                ".y_stride = %td, .lane = {%td, %td, %td, %td}, .slot_unit = %s, .array_unit = %s",
                c_scalar_tag(layout.array_type), c_scalar_tag(layout.slot_type), layout.slots,
                layout.offset, layout.x_stride, layout.y_stride, lane[0], lane[1], lane[2], lane[3],
                c_double(arena, layout.slot_unit), c_double(arena, layout.array_unit));
    if (fills)
        text_format(&fields, ", .is_absent = {%s, %s, %s, %s}, .fill = {%.1f, %.1f, %.1f, %.1f}",
                    c_bool(is_absent[0]), c_bool(is_absent[1]), c_bool(is_absent[2]),
                    c_bool(is_absent[3]), layout.fill[0], layout.fill[1], layout.fill[2],
                    layout.fill[3]);
    if (layout.stops_at_minus_one)
        text_add(&fields, ", .stops_at_minus_one = true");
    if (layout.is_padded)
        text_format(&fields, ", .is_padded = true, .end = %td", layout.end);
    return text_string(&fields);
}

static const char *emit_layout(Emitter *emitter, const Command *command, Direction direction)
{
    static const char *const fields[] = {"offset", "x_stride", "y_stride"};
    Arena *arena = emitter->arena;
    const Transfer *transfer = &command->transfer;
    const Formula *steps = formulas_find(&command->formulas, SITE(LAYOUT));
    const Formula *end = transfer->is_padded && transfer->port->shape_formula
                             ? port_scalars(arena, transfer->port)
                             : NULL;
    SharedValue shared = {&emitter->numbers,
                          "GlrtLayout",
                          "layout",
                          transfer->port->name,
                          layout_fields(emitter, transfer, direction),
                          .formulas =
                              arena_format(arena, "%s%s%s", emit_formula_key(emitter, steps),
                                           end ? " end" : "", emit_formula_key(emitter, end))};
    const char *name = emit_shared(emitter, &shared);
    for (size_t i = 0; shared.is_new && i < COUNT_OF(fields); i++)
        emit_update(emitter, arena_format(arena, "%s.%s", name, fields[i]), "ptrdiff_t", steps, i);
    if (shared.is_new)
        emit_update(emitter, arena_format(arena, "%s.end", name), "ptrdiff_t", end, 0);
    return name;
}

/* Past this size a transfer goes some rows at a time, which also keeps it in the cache. */
static void reserve_staging(Emitter *emitter, const Command *command, Direction direction)
{
    enum { ENOUGH = 4 << 20 };
    const Transfer *transfer = &command->transfer;
    const Formula *region = formulas_find(&command->formulas, SITE(REGION));
    ptrdiff_t first;
    if (!region && !formulas_find(&command->formulas, SITE(LAYOUT)) && !transfer->is_padded &&
        transfer_is_direct(transfer, direction, &first) &&
        (emitter->desktop || transfer->texture->format != FORMAT_DEPTH))
        return;
    double size[2] = {transfer->region.width, transfer->region.height};
    for (size_t axis = 0; region && axis < 2; axis++)
        size[axis] = fmin(formula_bounds(region, 2 + axis, &emitter->pipeline->parameters).high,
                          PIPELINE_MAX_TEXTURE_SIZE);
    const size_t row = texels_size(transfer->texture, (Rect){0, 0, (int)size[0], 1}, direction);
    emitter->staging_size =
        larger(emitter->staging_size, larger(row, smaller(row * (size_t)size[1], (size_t)ENOUGH)));
}

size_t emit_transfer(Emitter *emitter, TableKind table, const Command *command)
{
    Arena *arena = emitter->arena;
    const Transfer *transfer = &command->transfer;
    EmittedPort *port = &emitter->ports[transfer->port->index];
    const Direction direction = command->kind == COMMAND_READ ? FROM_TEXTURE : TO_TEXTURE;
    const TexturePlan *plan = &emitter->schedule.textures[transfer->texture->index];
    Text row = {.arena = arena};
    text_format(&row, ".texture = &%s, .region = %s, .layout = &%s, .%s = %s",
                emitter->textures[transfer->texture->index], c_rect(arena, transfer->region),
                emit_layout(emitter, command, direction), direction == TO_TEXTURE ? "from" : "to",
                port->storage);
    if (transfer->layer > 0 || transfer->level > 0)
        text_format(&row, ", .layer = %d, .level = %d", transfer->layer, transfer->level);
    if (port->lent)
        text_format(&row, ", .lent = &%s[%zu]", port->lent, plane_number(port, transfer->texture));
    if (plan->filling == FILLED_ON_CHANGE && plan->last_upload == command)
        text_add(&row, ", .is_last = true");
    if (plan->filling == FILLED_ON_CHANGE && direction == TO_TEXTURE)
        strings_add_once(arena, &port->filled, emitter->textures[transfer->texture->index]);
    if (direction == FROM_TEXTURE)
        emit_target_alone(emitter, transfer->texture);
    reserve_staging(emitter, command, direction);
    emit_rect_update(emitter, table,
                     arena_format(arena, "%s.region", emit_next_row(emitter, table)),
                     formulas_find(&command->formulas, SITE(REGION)));
    return emit_row(emitter, table, NULL, text_string(&row));
}
