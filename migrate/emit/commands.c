/* Emits the order of the commands. Each becomes a row of a table, and neighbours of one kind become
 * one call. So the code grows with the pipeline's structure, and not with its length. */
#include "migrate/emit/emitter.h"

#include "core/pipeline/effects.h"

/* A call of the run time, for some rows of a table. */
typedef struct RowCall {
    const char *function; /* NULL for a loop, and for showing a frame */
    const char *guard;    /* the condition under which it is made, or NULL */
    TableKind table;
    size_t first;
    size_t count;
    const Command *command; /* of the first row */
} RowCall;
typedef VEC(RowCall) RowCalls;

/* Calls that repeat with the next rows of their tables. */
typedef struct CallPattern {
    size_t length;
    size_t turns;
} CallPattern;

static RowCall upload_call(Emitter *emitter, const Command *command)
{
    const Transfer *transfer = &command->transfer;
    const Filling filling = emitter->schedule.textures[transfer->texture->index].filling;
    const TableKind table = filling == FILLED_AT_INIT ? TABLE_CONSTANT_UPLOADS : TABLE_UPLOADS;
    const bool is_taken =
        filling == FILLED_BY_COMMANDS && emitter->ports[transfer->port->index].lent;
    if (is_taken)
        ship_runtime(&emitter->shipment, "lend");
    return (RowCall){filling == FILLED_ON_CHANGE ? "glrt_fill"
                     : is_taken                  ? "glrt_take"
                                                 : "glrt_upload",
                     .table = table, .first = emit_transfer(emitter, table, command)};
}

static RowCall read_call(Emitter *emitter, const Command *command)
{
    const bool is_given = emitter->ports[command->transfer.port->index].lent != NULL;
    if (is_given)
        ship_runtime(&emitter->shipment, "lend");
    return (RowCall){is_given ? "glrt_give" : "glrt_read",
                     emitter->schedule.frames > 0 ? "!rt.is_showing" : NULL, TABLE_READS,
                     .first = emit_transfer(emitter, TABLE_READS, command)};
}

static RowCall call_for(Emitter *emitter, const Command *command)
{
    switch (command->kind) {
    case COMMAND_UPLOAD:
        return upload_call(emitter, command);
    case COMMAND_READ:
        return read_call(emitter, command);
    case COMMAND_CLEAR:
        return (RowCall){"glrt_clear", .table = TABLE_CLEARS,
                         .first = emit_clear(emitter, command)};
    case COMMAND_DRAW:
        return (RowCall){emitter->has_checkers ? "draw_passes" : "glrt_draw", .table = TABLE_PASSES,
                         .first = emit_pass(emitter, command)};
    case COMMAND_COPY:
        return (RowCall){"glrt_copy", .table = TABLE_COPIES, .first = emit_copy(emitter, command)};
    case COMMAND_SWAP:
        return (RowCall){"glrt_swap", .table = TABLE_SWAPS, .first = emit_swap(emitter, command)};
    case COMMAND_REPEAT:
        break;
    }
    return (RowCall){0};
}

static bool are_alike(const RowCall *a, const RowCall *b)
{
    return a->function && string_equal(a->function, b->function) &&
           string_equal(a->guard, b->guard);
}

/* An input keeps its own call, so that a step can upload it alone. */
static void add_call(Arena *arena, RowCalls *calls, RowCall call)
{
    RowCall *last = calls->count > 0 ? &calls->items[calls->count - 1] : NULL;
    if (last && are_alike(last, &call) && last->first + last->count == call.first &&
        (call.table != TABLE_UPLOADS || string_equal(call.function, "glrt_fill") ||
         last->command->transfer.port == call.command->transfer.port))
        last->count++;
    else
        vec_push(arena, calls, call);
}

/* The calls from `start` on, up to the next loop. Its body's rows must come before those after it.
 */
static RowCalls straight_calls(Emitter *emitter, const Commands *commands, size_t *start)
{
    RowCalls calls = {0};
    for (; *start < commands->count && commands->items[*start]->kind != COMMAND_REPEAT; ++*start) {
        const Command *command = commands->items[*start];
        if (command->kind == COMMAND_READ && command->transfer.port->kind == PORT_CHECKPOINT)
            continue;
        RowCall call = call_for(emitter, command);
        call.count = 1;
        call.command = command;
        if (call.table != TABLE_CONSTANT_UPLOADS)
            add_call(emitter->arena, &calls, call);
        if (emitter->shows_by_copy && command_shows(command))
            vec_push(emitter->arena, &calls,
                     (RowCall){NULL, "rt.is_showing", call.table, call.first, 1, command});
    }
    return calls;
}

static size_t turns_with_length(const RowCall *calls, size_t count, size_t length)
{
    size_t end = length;
    while (end < count && are_alike(&calls[end], &calls[end - length]) &&
           calls[end].count == calls[end - length].count &&
           (end < 2 * length || calls[end].first - calls[end - length].first ==
                                    calls[end - length].first - calls[end - 2 * length].first))
        end++;
    return end / length;
}

static CallPattern find_pattern(const RowCall *calls, size_t count)
{
    enum { LONGEST = 32, FEWEST_TURNS = 3 };
    CallPattern best = {1, 1};
    for (size_t length = 2; length <= LONGEST && length <= count; length++) {
        const size_t turns = turns_with_length(calls, count, length);
        if (turns >= FEWEST_TURNS && turns * length > best.turns * best.length)
            best = (CallPattern){length, turns};
    }
    return best;
}

static const char *name_of_row(Emitter *emitter, const RowCall *call)
{
    Arena *arena = emitter->arena;
    const Command *command = call->command;
    const char *key = arena_format(arena, "row %d %zu", call->table, call->first);
    const char *name = map_get(&emitter->made, key);
    if (name)
        return name;
    const Effects effects = command_effects(command);
    name = command->kind == COMMAND_DRAW ? emit_command_name(arena, command)
           : effects.port                ? effects.port->name
                                         : effects.items[0].texture->name;
    name = emit_row_name(emitter, call->table, call->first, name);
    map_put(arena, &emitter->made, key, (void *)name);
    return name;
}

/* `further` is added to the number of its first row. */
static void write_call(Emitter *emitter, Code *code, const RowCall *call, const char *further)
{
    const char *row = arena_format(emitter->arena, "%s[%s%s]", table_name(call->table),
                                   name_of_row(emitter, call), further);
    if (call->guard)
        code_line(code, "if (%s) {", call->guard);
    if (call->function)
        code_line(code, "%s(&rt, &%s, %zuU);", call->function, row, call->count);
    else
        code_line(code, "glrt_show(&rt, &%s, &%s.region, %s);",
                  emitter->textures[call->command->transfer.texture->index], row,
                  c_bool(picture_is_upside_down(call->command)));
    if (call->guard)
        code_line(code, "}");
}

static void write_calls(Emitter *emitter, Code *code, const RowCalls *calls)
{
    for (size_t i = 0; i < calls->count;) {
        const RowCall *first = &calls->items[i];
        const CallPattern pattern = find_pattern(first, calls->count - i);
        i += pattern.length * pattern.turns;
        if (pattern.turns == 1) {
            write_call(emitter, code, first, "");
            continue;
        }
        code_line(code, "for (int32_t next = 0; next < %zu; next++) {", pattern.turns);
        for (const RowCall *call = first; call < first + pattern.length; call++)
            write_call(emitter, code, call,
                       arena_format(emitter->arena, " + (%zu * next)",
                                    call[pattern.length].first - call->first));
        code_line(code, "}");
    }
}

static void write_commands(Emitter *emitter, Code *code, const Commands *commands, RowCalls *all);

static void write_loop(Emitter *emitter, Code *code, const Command *command, RowCalls *all)
{
    Arena *arena = emitter->arena;
    const char *counter = code->depth == 1 ? "turn" : arena_format(arena, "turn%d", code->depth);
    const char *times = arena_format(arena, "%zu", command->repeat.times);
    const Formula *formula = formulas_find(&command->formulas, SITE(TIMES));
    if (formula) {
        const char *variable =
            emit_identifier(emitter, "turns", command->name ? command->name : "");
        code_line(&emitter->variables, "static int32_t %s = %s;", variable, times);
        emit_update(emitter, variable, "int32_t", formula, 0);
        times = variable;
    }
    code_line(code, "for (int32_t %s = 0; %s < %s; %s++) {", counter, counter, times, counter);
    write_commands(emitter, code, &command->repeat.body, all);
    code_line(code, "}");
}

/* Also appends the calls to `all`. */
static void write_commands(Emitter *emitter, Code *code, const Commands *commands, RowCalls *all)
{
    for (size_t i = 0; i < commands->count; i++) {
        const RowCalls calls = straight_calls(emitter, commands, &i);
        write_calls(emitter, code, &calls);
        for (size_t j = 0; j < calls.count; j++)
            vec_push(emitter->arena, all, calls.items[j]);
        if (i < commands->count)
            write_loop(emitter, code, commands->items[i], all);
    }
}

static void begin_function(Code *code, const char *name)
{
    code_line(code, "static void %s(void)", name);
    code_line(code, "{");
}

static const char *flag_of(Emitter *emitter, const Port *port)
{
    EmittedPort *emitted = &emitter->ports[port->index];
    if (!emitted->is_new) {
        emitted->is_new = emit_identifier(emitter, "is_new", port->name);
        code_line(&emitter->variables, "static bool %s;", emitted->is_new);
    }
    return emitted->is_new;
}

/* Where parameters move a read, what it leaves out must not keep the last run's values. */
static void write_output_zeroing(Emitter *emitter, Code *code)
{
    bool *is_done = arena_alloc(emitter->arena, emitter->pipeline->ports.count, sizeof(bool));
    for (size_t i = 0; i < emitter->commands.count; i++) {
        const Command *command = emitter->commands.items[i];
        const Port *port = command->kind == COMMAND_READ ? command->transfer.port : NULL;
        if (!port || port->kind != PORT_OUTPUT || is_done[port->index] ||
            (command->formulas.count == 0 && !emitter->schedule.may_skip_read))
            continue;
        const EmittedPort *emitted = &emitter->ports[port->index];
        code_line(code, "(void)memset(%s, 0, %s);", emitted->storage,
                  emit_port_size(emitter, port));
        is_done[port->index] = true;
    }
}

static void write_late_input_refusal(Code *code, const char *flag, const Port *port)
{
    code_line(code, "if (%s) {", flag);
    code_line(code,
              "glrt_fail(&rt, GLRT_NOT_READY, %s, \"the reset writes over its texture, so only a "
              "reset can take new values\");",
              c_string(code->text.arena, port->name));
    code_line(code, "}");
}

static void write_set_up(Emitter *emitter, Code *code, const Commands *commands)
{
    RowCalls calls = {0};
    Code refresh = code_new(emitter->arena, 1), settle = code_new(emitter->arena, 1);
    code_comment(code, "What a run starts with, and a step leaves out.");
    begin_function(code, "set_up");
    emit_zeroing(emitter, code, ZEROED_EACH_RUN);
    write_output_zeroing(emitter, code);
    write_commands(emitter, code, commands, &calls);
    const bool *is_overwritten =
        schedule_overwritten_inputs(emitter->arena, &emitter->schedule, emitter->pipeline);
    for (size_t i = 0; i < calls.count; i++) {
        RowCall call = calls.items[i];
        const bool is_fill = string_equal(call.function, "glrt_fill");
        if (call.table != TABLE_UPLOADS ||
            (!is_fill && call.command->transfer.port->kind != PORT_INPUT))
            continue;
        const Port *port = call.command->transfer.port;
        if (!is_fill) {
            const bool has_flag = emitter->ports[port->index].is_new != NULL;
            call.guard = flag_of(emitter, port);
            if (!has_flag)
                code_line(&settle, "%s = false;", call.guard);
            if (!has_flag && is_overwritten[port->index])
                write_late_input_refusal(&refresh, call.guard, port);
        }
        if (is_fill || !is_overwritten[port->index])
            write_call(emitter, &refresh, &call, "");
    }
    code_append(code, &settle);
    code_line(code, "}");
    code_blank(code);
    code_comment(code, "A step has this in its place: the uploads of inputs that have changed.");
    begin_function(code, "refresh");
    code_append(code, &refresh);
    code_append(code, &settle);
    code_line(code, "}");
}

void emit_commands(Emitter *emitter)
{
    const PortSchedule *schedule = &emitter->schedule;
    Code *code = &emitter->functions;
    Text names = {.arena = emitter->arena};
    code_blank(code);
    write_set_up(emitter, code, &schedule->parts.items[0].commands);
    text_add(&names, "&set_up");
    for (size_t i = 1; i < schedule->parts.count; i++) {
        const char *name =
            schedule->parts.count == 2 ? "work" : arena_format(emitter->arena, "work_%zu", i);
        code_blank(code);
        begin_function(code, name);
        write_commands(emitter, code, &schedule->parts.items[i].commands, &(RowCalls){0});
        code_line(code, "}");
        text_format(&names, ", &%s", name);
    }
    code_blank(code);
    code_line(code, "#define PART_COUNT %zuU", schedule->parts.count);
    code_line(code, "static void (*const parts[PART_COUNT])(void) = {%s};", text_string(&names));
}
