/* Finds each call's rule and runs it, and keeps the objects and the record. */
#include "capture/machine/calls.h"

#include <fnmatch.h>
#include <string.h>

enum { MAX_NOTES = 40 };

static const CallRule *const rule_tables[] = {
    context_rules,      switch_rules,    fragment_rules,        lighting_rules,  matrix_rules,
    attrib_stack_rules, texture_rules,   framebuffer_rules,     upload_rules,    read_rules,
    copy_rules,         buffer_rules,    immediate_rules,       array_rules,     pointer_rules,
    list_rules,         evaluator_rules, raster_position_rules, rectangle_rules, arb_rules,
    glsl_rules,         label_rules,     accumulation_rules,    raster_rules,    conversion_rules,
    inert_rules,
};

void machine_give_up(Machine *machine, const Call *call, const char *what, size_t limit)
{
    if (!machine->failed)
        error_set(machine->error, ERROR_LIMIT, "call %zu (%s): more than %zu %s", call->number,
                  call->entry->name, limit, what);
    machine->failed = true;
}

bool machine_afford(Machine *machine, const Call *call, size_t bytes)
{
    if (bytes > ((size_t)MACHINE_MAX_DERIVED_MIB << 20U) - machine->derived_bytes)
        machine_give_up(machine, call, "MiB of buffers, vertices and pixels",
                        MACHINE_MAX_DERIVED_MIB);
    else
        machine->derived_bytes += bytes;
    return !machine->failed;
}

void machine_note(Machine *machine, const char *sentence)
{
    if (machine->recording->notes.count < MAX_NOTES)
        strings_add_once(machine->arena, &machine->recording->notes, sentence);
}

Problem *problem_new(Machine *machine, const Call *call, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    Problem *problem = arena_new(machine->arena, Problem);
    *problem = (Problem){call->number, call->entry->name,
                         arena_vformat(machine->arena, format, args), .source = call->source};
    va_end(args);
    return problem;
}

Operation *operation_add(Machine *machine, const Call *call, CommandKind kind)
{
    Operations *operations = &machine->recording->operations;
    if (operations->count == MACHINE_MAX_OPERATIONS)
        machine_give_up(machine, call, "draws and transfers", MACHINE_MAX_OPERATIONS);
    Operation *operation = arena_new(machine->arena, Operation);
    operation->command.kind = kind;
    operation->command.source = call->source;
    operation->call = call->number;
    operation->function = call->entry->name;
    operation->is_listed = machine->list_depth > 0 || machine->open_list;
    operation->traced_call = machine->traced_call;
    vec_push(machine->arena, operations, operation);
    return operation;
}

void operation_blame(Operation *operation, const Problem *problem)
{
    if (!problem)
        return;
    const Problem **slot = &operation->problem;
    for (size_t i = 0; *slot && i < MAX_OTHER_PROBLEMS; i++) {
        if (*slot == problem || ((*slot)->call == problem->call && !problem->next &&
                                 string_equal((*slot)->what, problem->what)))
            return;
        slot = &operation->other_problems[i];
    }
    *slot = problem;
}

void image_spoil(Machine *machine, const Call *call, Image *image, const Problem *problem)
{
    if (!image)
        return;
    Operation *operation = operation_add(machine, call, COMMAND_CLEAR);
    operation->command.clear = (Clear){.texture = &image->texture, .region = everywhere};
    operation->problem = problem;
}

void machine_bar(Machine *machine, const Call *call, const Problem *problem)
{
    Operation *operation = operation_add(machine, call, COMMAND_CLEAR);
    operation->is_barrier = true;
    operation->problem = problem;
}

static Map *objects_of_kind(Machine *machine, ObjectKind kind)
{
    return kind >= OBJECT_CONTEXT ? &machine->handles : machine->context->objects;
}

void *object_find(Machine *machine, ObjectKind kind, int64_t name)
{
    const int64_t key[] = {kind, name};
    const MapEntry *entry =
        map_find(objects_of_kind(machine, kind), (Bytes){(const char *)key, sizeof key});
    return entry ? entry->value : NULL;
}

void object_store(Machine *machine, ObjectKind kind, int64_t name, void *object)
{
    const int64_t key[] = {kind, name};
    const Bytes bytes = {(const char *)key, sizeof key};
    if (object || object_find(machine, kind, name))
        map_enter(machine->arena, objects_of_kind(machine, kind), bytes)->value = object;
    if (kind < OBJECT_LABEL)
        label_adopt(machine, kind, name, object);
}

static void bar_unknown(Machine *machine, const Call *call)
{
    machine_bar(machine, call, problem_new(machine, call, "glstep does not know this call"));
}

static bool holds_draws(const CallRule *table)
{
    return table == immediate_rules || table == array_rules || table == evaluator_rules ||
           table == rectangle_rules;
}

static const CallRule *find_rule(const Machine *machine, const char *name)
{
    static const CallRule unknown = {"*", bar_unknown, 0, 0}, dropped = {"*", NULL, 0, 0};
    for (size_t i = 0; i < COUNT_OF(rule_tables); i++) {
        for (const CallRule *rule = rule_tables[i]; rule->pattern; rule++) {
            if (fnmatch(rule->pattern, name, 0) == 0)
                return machine->drops_draws && holds_draws(rule_tables[i]) ? &dropped : rule;
        }
    }
    return &unknown;
}

static GLenum type_of_suffix(const char *suffix)
{
    static const char *const letters[] = {"b", "ub", "s", "us", "i", "ui"};
    static const GLenum types[] = {GL_BYTE,           GL_UNSIGNED_BYTE, GL_SHORT,
                                   GL_UNSIGNED_SHORT, GL_INT,           GL_UNSIGNED_INT};
    for (size_t i = 0; i < COUNT_OF(letters); i++) {
        if (string_starts_with(suffix, letters[i]))
            return types[i];
    }
    return GL_FLOAT;
}

static const Entry *entry_for(Machine *machine, const TraceCall *call)
{
    if (machine->entries[call->function])
        return machine->entries[call->function];
    Entry *entry = arena_new(machine->arena, Entry);
    const char *bare = without_vendor(machine->arena, call->name);
    const char *digit = strpbrk(bare, "1234");
    entry->name = arena_string(machine->arena, call->name);
    const CallRule *rule = settings_rule(machine->arena, call->name);
    entry->rule = rule ? rule : find_rule(machine, bare);
    entry->size = digit ? (unsigned)(*digit - '0') : 1;
    if (digit)
        entry->type = type_of_suffix(digit + 1 + (digit[1] == 'N'));
    else
        entry->type = string_ends_with(bare, "iv") ? GL_INT : GL_FLOAT;
    machine->entries[call->function] = entry;
    return entry;
}

void machine_execute(Machine *machine, const Call *call)
{
    const CallRule *rule = call->entry->rule;
    if (!(rule->flags & CALL_IN_BATCH))
        immediate_flush(machine);
    if (rule->handle)
        rule->handle(machine, call);
}

/* The driver's words if the call failed, else NULL. */
static const char *take_failure(Machine *machine, size_t call)
{
    const char *message = NULL;
    for (; machine->next_failure < machine->facts->failures.count; machine->next_failure++) {
        const FailedCall *failure = &machine->facts->failures.items[machine->next_failure];
        if (failure->call > call)
            break;
        if (failure->call == call && !message)
            message = failure->message;
    }
    return message;
}

/* A call that fails does nothing in GL. The program meant it to have an effect, so the user is
 * told. */
static void report_failure(Machine *machine, const Call *call, const char *message)
{
    const char *kind = strstr(message, "INVALID_FRAMEBUFFER_OPERATION")
                           ? "the framebuffer is incomplete"
                           : "GL error";
    /* libglstep-sc2 sets the driver's error flag with this call. */
    if (string_equal(call->entry->name, "glCullFace") && enum_at(call, 0) == GL_NONE)
        message =
            "GL_NONE is no face; on the SC layer, this stands for a call that it refused above";
    if (!machine->ignore_errors && !(call->entry->rule->flags & CALL_HARMLESS)) {
        Problem *problem = problem_new(machine, call, "%s: %s", kind, message);
        problem->is_gl_error = true;
        if (call->entry->rule->flags & CALL_IS_OUTPUT)
            operation_add(machine, call, COMMAND_READ)->problem = problem;
        else
            machine_bar(machine, call, problem);
    } else if (machine->recording->notes.count < MAX_NOTES) {
        machine_note(machine, arena_format(machine->arena, "Call %zu (%s) did nothing: %s: %s.",
                                           call->number, call->entry->name, kind, message));
    }
}

static bool follow(const TraceCall *traced, void *context, Error *error)
{
    (void)error;
    Machine *machine = context;
    /* A nested call is the driver's or the preloaded library's, not the program's. */
    if (traced->during)
        return true;
    const char *failure = take_failure(machine, traced->number);
    const Call call = {traced->number,
                       entry_for(machine, traced),
                       traced->arguments,
                       traced->result,
                       traced->fake,
                       failure != NULL,
                       call_source(machine, traced)};
    machine->traced_call = traced->number;
    if (failure)
        report_failure(machine, &call, failure);
    const bool shows = frame_is_next(machine, &call);
    if (traced->thread != machine->thread && (shows || call.entry->rule->handle))
        contexts_follow_thread(machine, traced->thread);
    if (shows)
        frame_add(machine, &call);
    if (!call.entry->rule->handle)
        return !machine->failed;

    const bool is_listed = machine->open_list && !(call.entry->rule->flags & CALL_NOT_LISTED);
    if (is_listed && !failure)
        list_record(machine, &call);
    const bool runs = !failure || call.entry->rule->flags & CALL_RUNS_IF_FAILED;
    if (runs && (!is_listed || machine->runs_open_list))
        machine_execute(machine, &call);
    return !machine->failed;
}

Machine *machine_start(Arena *arena, const RunFacts *facts, bool ignore_errors,
                       Recording *recording, Error *error)
{
    *recording = (Recording){.stand_ins = facts->stand_ins};
    vec_unshare(arena, &recording->stand_ins);
    Machine *machine = arena_new(arena, Machine);
    *machine = (Machine){.arena = arena,
                         .recording = recording,
                         .facts = facts,
                         .error = error,
                         .ignore_errors = ignore_errors,
                         .entries = arena_alloc(arena, TRACE_MAX_SIGNATURES, sizeof(Entry *)),
                         .key = {.arena = arena}};
    contexts_follow_thread(machine, 0);
    return machine;
}

bool machine_follow(Machine *machine, const TraceCall *call)
{
    return follow(call, machine, machine->error);
}

bool machine_run(Arena *arena, const Trace *trace, const RunFacts *facts, MachineOptions options,
                 Recording *recording, Error *error)
{
    Machine *machine = machine_start(arena, facts, options.ignore_errors, recording, error);
    machine->keeps_matrix_calls = options.keeps_matrix_calls;
    machine->drops_draws = options.drops_draws;
    if (!trace_read(trace, follow, machine, error)) {
        if (machine->failed)
            error_prefix(error, "%s", trace->name);
        return false;
    }
    immediate_flush(machine);
    return true;
}
