/* Emits the public functions, and the header that declares and explains them. */
#include "migrate/emit/emitter.h"

#include "core/base/minmax.h"
#include "core/pipeline/effects.h"
#include "core/pipeline/names.h"
#include "shader/arb/arb.h"

/* In the order of GlrtStatus. */
static const char *const statuses[][2] = {
    {"ok", "all is well"},
    {"not ready", "a call came before init, or out of its order"},
    {"out of range", "a value is outside its range, or breaks a condition"},
    {"unsupported", "the driver lacks an extension, or is too small"},
    {"bad program", "a shader or a binary does not load"},
    {"bad target", "the driver cannot draw to a texture or a framebuffer"},
    {"no memory", "in the driver"},
    {"gl error", "GL refused a call of this code"},
    {"context lost", "the GPU was reset; init again, in a new context"},
    {"loop limit", "a shader's loop was cut short; only a checking build can tell"},
};

void emit_reserve_names(Emitter *emitter)
{
    static const char *const names[] = {"init", "run",    "reset", "step",       "stage",
                                        "draw", "status", "error", "host_error", "destroy"};
    /* Macros that a status would be named as, in a pipeline named "gl", say. */
    static const char *const libraries[] = {"GL", "EGL", "RT"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        emit_identifier(emitter, emitter->name, names[i]);
    for (size_t i = 0; i < COUNT_OF(libraries); i++)
        emit_identifier(emitter, libraries[i], "CONTEXT_LOST");
}

Code *emit_public(Emitter *emitter, Code *header, const char *signature)
{
    code_line(header, "%s;", signature);
    code_blank(header);
    code_blank(&emitter->functions);
    code_line(&emitter->functions, "%s", signature);
    code_line(&emitter->functions, "{");
    return &emitter->functions;
}

/* "bool saxpy_step(void)" */
static Code *begin_function(Emitter *emitter, Code *header, const char *type, const char *name,
                            const char *arguments)
{
    return emit_public(emitter, header,
                       arena_format(emitter->arena, "%s%s%s_%s(%s)", type,
                                    string_ends_with(type, "*") ? "" : " ", emitter->name, name,
                                    arguments));
}

static void add_returning(Code *code, const char *value)
{
    code_line(code, "return %s;", value);
    code_line(code, "}");
}

const char *emit_needs_text(const Emitter *emitter)
{
    if (!emitter->needs)
        return "";
    return arena_format(emitter->arena, "The driver must have %s, which %s_init() checks.",
                        es_extensions_text(emitter->arena, emitter->needs, ", "), emitter->name);
}

/* Adds `function(table, count);` for a table that has rows. */
static void add_table_call(const Emitter *emitter, Code *code, const char *start, TableKind table)
{
    if (emitter->tables[table].count == 0)
        return;
    if (table == TABLE_CHECKERS)
        code_directive(code, "#ifdef GLRT_CHECKING");
    code_line(code, "%s%s, %zuU);", start, table_name(table), emitter->tables[table].count);
    if (table == TABLE_CHECKERS)
        code_directive(code, "#endif");
}

/* `verb` is "abandon" or "delete". */
static void add_object_calls(const Emitter *emitter, Code *code, const char *verb)
{
    for (TableKind table = TABLE_TEXTURES; table <= TABLE_MESHES; table++)
        add_table_call(emitter, code,
                       arena_format(emitter->arena, "glrt_%s_%s(", verb,
                                    table_name(table == TABLE_CHECKERS ? TABLE_PROGRAMS : table)),
                       table);
    if (emitter->copier)
        code_line(code, "glrt_%s_programs(&copier, 1U);", verb);
    if (!emitter->has_checkers)
        return;
    code_directive(code, "#ifdef GLRT_CHECKING");
    code_line(code, "glrt_%s_textures(&watch.witness, 1U);", verb);
    code_directive(code, "#endif");
}

/* A shader may sample a unit that its draw binds nothing to. Every driver has this many. */
static size_t units_in_reach(const Emitter *emitter)
{
    size_t units = emitter->desktop ? 16 : 8;
    for (size_t i = 0; i < emitter->commands.count; i++) {
        const Command *command = emitter->commands.items[i];
        for (size_t j = 0; command->kind == COMMAND_DRAW && j < command->draw.bindings.count; j++)
            units = larger(units, (size_t)command->draw.bindings.items[j].unit + 1);
    }
    return units;
}

static size_t reach_in_environment(const ArbBinding *binding)
{
    return binding->item && binding->item->kind == ARB_ITEM_ENV ? binding->index + 1 : 0;
}

static size_t environment_of(const Shader *shader)
{
    SCRATCH_ARENA(arena);
    Error unread;
    const ArbProgram *program = shader && shader->language == LANGUAGE_ARB
                                    ? arb_parse_shader(&arena, shader, &unread)
                                    : NULL;
    size_t reach = 0;
    for (size_t i = 0; program && i < program->symbols.count; i++) {
        const ArbBindings *bindings = &program->symbols.items[i]->bindings;
        for (size_t j = 0; j < bindings->count; j++)
            reach = larger(reach, reach_in_environment(&bindings->items[j]));
    }
    for (size_t i = 0; program && i < program->statements.count; i++) {
        const ArbInstruction *instruction = program->statements.items[i].instruction;
        for (size_t j = 0; instruction && j < COUNT_OF(instruction->sources); j++)
            reach = larger(reach, reach_in_environment(&instruction->sources[j].binding));
    }
    return reach;
}

static void add_options(const Emitter *emitter, Code *code)
{
    size_t environment = 0;
    for (size_t i = 0; i < STAGE_COUNT * emitter->pipeline->programs.count; i++)
        environment = larger(
            environment,
            environment_of(
                emitter->pipeline->programs.items[i / STAGE_COUNT]->shaders[i % STAGE_COUNT]));
    if (emitter->staging_size > 0) {
        code_line(code, "rt.staging = staging;");
        code_line(code, "rt.staging_size = sizeof(staging);");
    }
    code_line(code, "rt.units = %zuU;", units_in_reach(emitter));
    if (environment > 0)
        code_line(code, "rt.environment = %zuU;", environment);
    if (emitter->copier)
        code_line(code, "rt.copier = &copier;");
}

static void emit_init(Emitter *emitter, Code *header)
{
    code_comment(header,
                 "Makes the GL objects, in the current context. Every call that does GL work "
                 "needs that context.");
    Code *code = begin_function(emitter, header, "bool", "init", "void");
    code_line(code, "is_ready = false;");
    code_line(code, "next_part = 0U;");
    code_line(code, "rt.is_open = false;");
    add_options(emitter, code);
    add_object_calls(emitter, code, "abandon");
    code_line(code, "glrt_forget(&rt);");
    if (emitter->pipeline->parameters.count > 0)
        code_line(code, "update_tables();");
    code_line(code, "glrt_open(&rt);");
    FOR_EACH_ES_EXTENSION (extension, emitter->needs)
        code_line(code, "glrt_require(&rt, \"%s\");", es_extension_name(extension));
    code_line(code, "if (glrt_begin(&rt)) {");
    add_table_call(emitter, code, "glrt_make_textures(&rt, ", TABLE_TEXTURES);
    add_table_call(emitter, code, "glrt_check_targets(&rt, ", TABLE_TARGETS);
    add_table_call(emitter, code, "glrt_make_meshes(&rt, ", TABLE_MESHES);
    add_table_call(emitter, code, "glrt_load_programs(&rt, ", TABLE_PROGRAMS);
    if (emitter->copier && !emitter->has_foreign_copier)
        code_line(code, "glrt_load_programs(&rt, &copier, 1U);");
    code_append(code, &emitter->init);
    add_table_call(emitter, code, "glrt_upload(&rt, ", TABLE_CONSTANT_UPLOADS);
    code_line(code, "is_ready = glrt_end(&rt, \"init\");");
    code_line(code, "}");
    add_returning(code, "is_ready");
}

/* What must be uploaded again once the input has changed. */
static void add_staleness(const Emitter *emitter, Code *code, const Port *port)
{
    const EmittedPort *emitted = &emitter->ports[port->index];
    for (size_t i = 0; i < emitted->filled.count; i++)
        code_line(code, "%s.is_filled = false;", emitted->filled.items[i]);
    if (emitted->is_new)
        code_line(code, "%s = true;", emitted->is_new);
}

static void emit_counter(Emitter *emitter, Code *header, const Port *port)
{
    const EmittedPort *emitted = &emitter->ports[port->index];
    FormulaBlock *block = emit_formula_block(emitter);
    const char *count = c_formula(&block->writer, port_scalars(emitter->arena, port), 0);
    Code *code = emit_public(emitter, header,
                             arena_format(emitter->arena, "size_t %s(void)", emitted->counter));
    code_append(code, &block->code);
    code_line(code, "const double count = %s;", count);
    add_returning(code, arena_format(emitter->arena,
                                     "((count >= 0.0) && (count <= %zu.0)) ? (size_t)count : 0U",
                                     emitted->capacity));
    emitter->needs_matrices |= block->writer.needs_matrices;
}

static void emit_use(Emitter *emitter, Code *header, const Port *port)
{
    Arena *arena = emitter->arena;
    const EmittedPort *emitted = &emitter->ports[port->index];
    const Texture *first = emitted->planes.items[0];
    Text names = {.arena = arena};
    for (size_t i = 0; i < emitted->planes.count; i++)
        text_format(&names, "%s%s", i > 0 ? ", " : "", emitted->planes.items[i]->name);
    code_comment(header, "In place of the array: your %s texture%s like %s, of the format %s%s%s.",
                 gl_targets[first->target].name, plural(emitted->planes.count), text_string(&names),
                 format_info(first->format)->name, first->encoding ? " with the encoding " : "",
                 first->encoding ? encoding_names.items[first->encoding] : "");
    static const char *const facts[] = {"planes", "width", "height"};
    const size_t values[] = {emitted->planes.count, (size_t)first->width, (size_t)first->height};
    Text constants = {.arena = arena};
    for (size_t i = 0; i < (first->size_formula ? 1 : COUNT_OF(facts)); i++)
        text_format(
            &constants, "%s%s = %zu", i > 0 ? ", " : "",
            emit_public_constant(emitter, arena_format(arena, "%s %s", port->name, facts[i])),
            values[i]);
    if (first->size_formula)
        code_comment(header, "The size is %s.", formula_text(arena, first->size_formula, false));
    code_line(header, "enum { %s };", text_string(&constants));
    Code *code = emit_public(
        emitter, header, arena_format(arena, "void %s(const unsigned int *names)", emitted->use));
    code_line(code, "for (size_t i = 0U; i < %zuU; i++) {", emitted->planes.count);
    code_line(code, "%s[i] = (names != NULL) ? names[i] : 0U;", emitted->lent);
    code_line(code, "}");
    add_staleness(emitter, code, port);
    code_line(code, "}");
}

static void emit_accessor(Emitter *emitter, Code *header, const Port *port)
{
    Arena *arena = emitter->arena;
    const EmittedPort *emitted = &emitter->ports[port->index];
    const bool is_input = port->kind == PORT_INPUT;
    const char *size = emit_port_size(emitter, port);
    code_comment(
        header, "%s: %s of shape %s%s.%s", port->name, element_info(port->type)->name,
        port->shape_formula ? formula_text(arena, port->shape_formula, false)
                            : shape_text(arena, port->shape),
        element_info(port->type)->scalars == 2 ? ", as real and imaginary parts in turn" : "",
        port->shape_formula ? " The constant is the most numbers that it can have, and the "
                              "first function gives how many it has now."
                            : "");
    code_line(header, "enum { %s = %zu };", emitted->count, emitted->capacity);
    if (port->shape_formula)
        emit_counter(emitter, header, port);
    Code *code = emit_public(emitter, header,
                             arena_format(arena, "void %s(%s%s *values)", emitted->function,
                                          is_input ? "const " : "", c_scalar_type(port->type)));
    code_line(code, "(void)memcpy(%s, %s, %s);", is_input ? emitted->storage : "values",
              is_input ? "values" : emitted->storage, size);
    add_staleness(emitter, code, port);
    code_line(code, "}");
    if (emitted->use)
        emit_use(emitter, header, port);
}

static void emit_accessors(Emitter *emitter, Code *header, PortKind kind)
{
    for (size_t i = 0; i < emitter->pipeline->ports.count; i++) {
        if (emitter->pipeline->ports.items[i]->kind == kind)
            emit_accessor(emitter, header, emitter->pipeline->ports.items[i]);
    }
}

/* "0U, 2U, 3U": the part at which each stage or frame starts, and then the end. */
static const char *starts_text(const Emitter *emitter, bool of_frames)
{
    Text text = {.arena = emitter->arena};
    for (size_t i = 0; i < emitter->schedule.parts.count; i++) {
        const SchedulePart *part = &emitter->schedule.parts.items[i];
        if (of_frames ? part->starts_frame : part->starts_stage)
            text_format(&text, "%zuU, ", i);
    }
    text_add(&text, "PART_COUNT");
    return text_string(&text);
}

/* "uploads x, y and reads z" */
static const char *stage_text(const Emitter *emitter, size_t stage)
{
    Arena *arena = emitter->arena;
    Pipeline own = {0};
    for (size_t i = 0, number = 0; i < emitter->schedule.parts.count; i++) {
        const SchedulePart *part = &emitter->schedule.parts.items[i];
        number += part->starts_stage;
        for (size_t j = 0; number == stage + 1 && j < part->commands.count; j++)
            vec_push(arena, &own.commands, part->commands.items[j]);
    }
    const Commands commands = pipeline_list_commands(arena, &own);
    Strings names[2] = {{0}};
    for (size_t i = 0; i < commands.count; i++) {
        const Port *port = command_effects(commands.items[i]).port;
        if (port && (port->kind == PORT_INPUT || port->kind == PORT_OUTPUT))
            strings_add_once(arena, &names[port->kind == PORT_OUTPUT], port->name);
    }
    Text text = {.arena = arena};
    for (size_t side = 0; side < 2; side++) {
        text_add(&text, side == 0 ? "takes " : ", and gives ");
        for (size_t i = 0; i < names[side].count; i++)
            text_format(&text, "%s%s", i > 0 ? ", " : "", names[side].items[i]);
        text_add(&text, names[side].count == 0 ? "nothing" : "");
    }
    return text_string(&text);
}

static void emit_stages(Emitter *emitter, Code *header)
{
    enum { MOST_LISTED = 16 };
    const size_t count = emitter->schedule.stages;
    const char *constant = emit_public_constant(emitter, "stages");
    code_comment(header,
                 "A run in stages, so that your code can make an input from an output. Call "
                 "them in order, from 0.");
    for (size_t i = 0; i < smaller(count, (size_t)MOST_LISTED); i++)
        code_comment(header, "Stage %zu %s.", i, stage_text(emitter, i));
    code_line(header, "enum { %s = %zu };", constant, count);
    Code *code = begin_function(emitter, header, "bool", "stage", "int number");
    code_line(code, "static const size_t starts[] = {%s};", starts_text(emitter, false));
    code_line(code, "bool is_done = false;");
    code_line(code,
              "if ((number == 0) || ((number > 0) && (number < %zu) && "
              "(starts[number] == next_part))) {",
              count);
    code_line(code, "is_done = perform(\"stage\", starts[number], starts[number + 1]);");
    code_line(code, "} else {");
    code_line(code, "glrt_forget(&rt);");
    code_line(code, "glrt_fail(&rt, GLRT_NOT_READY, \"stage\", \"that is not the next one\");");
    code_line(code, "}");
    add_returning(code, "is_done");
}

static void emit_draw(Emitter *emitter, Code *header)
{
    Arena *arena = emitter->arena;
    const PortSchedule *schedule = &emitter->schedule;
    const Rect region = schedule->picture->transfer.region;
    bool needs_depths = false, needs_stencil = false;
    for (size_t i = 0; i < emitter->pipeline->textures.count; i++) {
        const Texture *texture = emitter->pipeline->textures.items[i];
        needs_depths |= schedule->textures[i].is_screen && texture->format == FORMAT_DEPTH;
        needs_stencil |= schedule->textures[i].is_screen && texture->has_stencil;
    }
    code_comment(header,
                 "Draws %s into the lower left of your framebuffer, or of the window if that is 0, "
                 "and reads nothing back.%s",
                 schedule->frames > 1
                     ? arena_format(arena, "the next of its %zu frames", schedule->frames)
                     : arena_format(arena, "'%s'", schedule->picture->transfer.port->name),
                 needs_stencil  ? " It needs a depth buffer and a stencil there."
                 : needs_depths ? " It needs a depth buffer there."
                                : "");
    const Formula *varying = formulas_find(&schedule->picture->formulas, SITE(REGION));
    if (varying)
        code_comment(header, "The constants hold at the defaults only: its region is %s.",
                     formula_text(arena, varying, false));
    const char *width = emit_public_constant(emitter, "draw width");
    code_line(header, "enum { %s = %d, %s = %d };", width, region.x + region.width,
              emit_public_constant(emitter, "draw height"), region.y + region.height);
    Code *code = begin_function(emitter, header, "bool", "draw", "unsigned int framebuffer");
    if (schedule->frames > 1) {
        code_line(code, "static const size_t starts[] = {%s};", starts_text(emitter, true));
        code_line(code, "const size_t frame = next_frame;");
    }
    code_line(code, "rt.screen = framebuffer;");
    code_line(code, "rt.is_showing = true;");
    code_line(code, "const bool is_drawn = perform(\"draw\", %s);",
              schedule->frames > 1 ? "starts[frame], starts[frame + 1U]" : "0U, PART_COUNT");
    code_line(code, "rt.is_showing = false;");
    code_line(code, "next_part = 0U;");
    if (schedule->frames > 1)
        code_line(code, "next_frame = is_drawn ? ((frame + 1U) %% %zuU) : 0U;", schedule->frames);
    add_returning(code, "is_drawn");
}

static void emit_runs(Emitter *emitter, Code *header)
{
    code_comment(header, "Computes the outputs from the inputs that were last uploaded.");
    add_returning(begin_function(emitter, header, "bool", "run", "void"),
                  "perform(\"run\", 0U, PART_COUNT)");
    code_comment(header, "A run is a reset and a step. A reset zeroes the textures, uploads the "
                         "inputs, and does what else comes before the first loop.");
    add_returning(begin_function(emitter, header, "bool", "reset", "void"),
                  "perform(\"reset\", 0U, 1U)");
    code_comment(header, "A step does the rest, on the textures as the last call left them. It "
                         "takes an input again only if you have uploaded it since.");
    add_returning(begin_function(emitter, header, "bool", "step", "void"),
                  "perform(\"step\", (next_part == 0U) ? 0U : 1U, PART_COUNT)");
    if (emitter->schedule.stages > 1)
        emit_stages(emitter, header);
    if (emitter->schedule.frames > 0)
        emit_draw(emitter, header);
}

static void emit_errors(Emitter *emitter, Code *header)
{
    const char *type = arena_format(emitter->arena, "%s_Status", emitter->name);
    Text codes = {.arena = emitter->arena};
    code_line(header, "typedef enum {");
    for (size_t i = 0; i < COUNT_OF(statuses); i++) {
        const char *code = emit_public_constant(emitter, statuses[i][0]);
        text_format(&header->text, "    %s%s /* %s */\n", code,
                    i + 1 < COUNT_OF(statuses) ? "," : "", statuses[i][1]);
        text_format(&codes, "%s%s", i > 0 ? ", " : "", code);
    }
    code_line(header, "} %s;", type);
    code_blank(header);
    code_comment(header, "How the last call that returns a bool ended, and if it failed, why.");
    Code *code = begin_function(emitter, header, type, "status", "void");
    code_line(code, "static const %s codes[] = {%s};", type, text_string(&codes));
    add_returning(code, "codes[rt.status]");
    add_returning(begin_function(emitter, header, "const char *", "error", "void"), "rt.message");
    code_comment(header, "The error of your own GL calls that the last call found waiting, or 0.");
    add_returning(begin_function(emitter, header, "unsigned int", "host_error", "void"),
                  "rt.host_error");
}

static void emit_destroy(Emitter *emitter, Code *header)
{
    Code *code = begin_function(emitter, header, "void", "destroy", "void");
    code_line(code, "if (rt.is_open) {");
    add_object_calls(emitter, code, "delete");
    code_line(code, "glrt_close(&rt);");
    code_line(code, "}");
    for (size_t i = 0; i < emitter->pipeline->ports.count; i++) {
        if (emitter->ports[i].use)
            code_line(code, "%s(NULL);", emitter->ports[i].use);
    }
    code_line(code, "is_ready = false;");
    code_line(code, "}");
}

/* Flushing early lets a GPU start on a long job. A display's host flushes when it shows a frame. */
static void emit_perform(Emitter *emitter)
{
    Code before = code_new(emitter->arena, 1), inside = code_new(emitter->arena, 2);
    if (emitter->pipeline->parameters.count > 0)
        code_line(&before, "update_tables();");
    code_line(&before, "rt.flushes_early = %s;",
              emitter->schedule.frames > 0 ? "!rt.is_showing" : "true");
    if (emitter->schedule.frames > 1)
        code_line(&inside, "next_frame = 0U;");
    for (size_t i = 0; emitter->desktop && i < emitter->pipeline->textures.count; i++) {
        if (emitter->pipeline->textures.items[i]->border_formula)
            code_line(&inside, "glrt_send_sampling(&rt, &%s);", emitter->textures[i]);
    }
    if (emitter->screen_targets.count > 0)
        code_line(&inside, "if (rt.is_showing) {");
    for (size_t i = 0; i < emitter->screen_targets.count; i++)
        code_line(&inside, "glrt_check_targets(&rt, %s, 1U);", emitter->screen_targets.items[i]);
    if (emitter->screen_targets.count > 0)
        code_line(&inside, "}");
    const char *const values[] = {"before", text_string(&before.text), "inside",
                                  text_string(&inside.text), NULL};
    text_format(
        &emitter->functions.text, "\n%s",
        template_fill(emitter->arena, embedded_text(emit_templates, "perform.txt"), values));
}

Bytes emit_interface(Emitter *emitter)
{
    Arena *arena = emitter->arena;
    Code head = code_new(arena, 0), header = code_new(arena, 0);
    emit_perform(emitter);
    emit_init(emitter, &header);
    emit_setters(emitter, &header);
    emit_accessors(emitter, &header, PORT_INPUT);
    emit_runs(emitter, &header);
    emit_accessors(emitter, &header, PORT_OUTPUT);
    emit_errors(emitter, &header);
    if (level_has(emitter->level, FEATURE(DELETION)))
        emit_destroy(emitter, &header);

    code_comment(&head, "The pipeline '%s' at the level %s.", emitter->pipeline->name,
                 level_name(emitter->level));
    if (emitter->needs)
        code_comment(&head, "%s", emit_needs_text(emitter));
    for (size_t i = 0; i < emitter->pipeline->notes.count; i++)
        code_comment(&head, "%s", emitter->pipeline->notes.items[i]);
    const char *const values[] = {"guard", emitter->upper_name, "declarations",
                                  text_string(&header.text), NULL};
    text_add(&head.text, template_fill(arena, embedded_text(emit_templates, "header.txt"), values));
    return text_bytes(&head.text);
}
