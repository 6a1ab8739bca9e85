/* Writes the pipeline's own files: its interface, its source and its tables. */
#include "migrate/emit/emitter.h"

#include "core/pipeline/effects.h"

#include <string.h>

static const char *const helper_files[HELPER_COUNT] = {
    "errors.c",         "assemble.c",  "compile.c",  "load.c",
    "attach_desktop.c", "attach_es.c", "arrays.c",   "attribute.c",
    "swap.c",           "extension.c", "complete.c", "attach_depth_texture.c",
    "attach_more.c",    "depths.c",
};

void emit_function(Emitter *emitter, const char *name, const Code *body)
{
    Code *code = &emitter->functions;
    code_blank(code);
    code_line(code, "static void %s(void)", name);
    code_line(code, "{");
    code_append(code, body);
    code_line(code, "}");
}

/* The name of the interface's files, and the start of its functions. */
static const char *choose_name(Arena *arena, const Pipeline *pipeline)
{
    static const char *const reserved[] = {"",       "context", "compare", "selftest",
                                           "tables", "texels",  "last",    "glsc2"};
    char *name = arena_string(arena, c_identifier(arena, &(Map){0}, "", pipeline->name));
    for (char *c = name; *c; c++)
        *c = *c >= 'A' && *c <= 'Z' ? (char)(*c - 'A' + 'a') : *c;
    bool usable = *name > '9';
    for (size_t i = 0; i < COUNT_OF(reserved); i++)
        usable = usable && !string_equal(name, reserved[i]);
    return usable ? name : c_identifier(arena, &(Map){0}, "pipeline", name);
}

static char *upper_case(Arena *arena, const char *name)
{
    char *upper = arena_string(arena, name);
    for (char *c = upper; *c; c++)
        *c = *c >= 'a' && *c <= 'z' ? (char)(*c - 'a' + 'A') : *c;
    return upper;
}

static size_t port_scalar_count(const Port *port)
{
    return array_scalars(&(Array){port->type, port->shape, NULL});
}

static bool is_uploaded(const Commands *commands, const Port *port)
{
    for (size_t i = 0; i < commands->count; i++) {
        if (commands->items[i]->kind == COMMAND_UPLOAD && commands->items[i]->transfer.port == port)
            return true;
    }
    return false;
}

static bool emit_constant(Emitter *emitter, const Port *port, Error *error)
{
    const Array *values = array_convert(emitter->arena, port->data, port->type, error);
    if (!values)
        return false;
    const char *storage = emit_identifier(emitter, "constant", port->name);
    emitter->ports[port->index].storage = storage;
    code_blank(&emitter->tables);
    code_line(&emitter->tables, "static const %s %s[] = {", c_scalar_type(port->type), storage);
    code_numbers(&emitter->tables, values);
    code_line(&emitter->tables, "};");
    return true;
}

static void name_port(Emitter *emitter, const Port *port)
{
    Arena *arena = emitter->arena;
    EmittedPort *emitted = &emitter->ports[port->index];
    const bool is_input = port->kind == PORT_INPUT;
    const char *verb = arena_format(arena, "%s_%s", emitter->name, is_input ? "upload" : "read");
    emitted->function = emit_identifier(emitter, verb, port->name);
    emitted->count =
        emit_identifier(emitter, upper_case(arena, emitter->name),
                        upper_case(arena, arena_format(arena, "%s count", port->name)));
    emitted->storage = emit_identifier(emitter, is_input ? "input" : "output", port->name);
    code_line(&emitter->variables, "static %s %s[%s];", c_scalar_type(port->type), emitted->storage,
              emitted->count);
}

static bool emit_ports(Emitter *emitter, const Commands *commands, Error *error)
{
    size_t bytes = 0;
    for (size_t i = 0; i < emitter->pipeline->ports.count; i++) {
        const Port *port = emitter->pipeline->ports.items[i];
        if (port->kind == PORT_CHECKPOINT ||
            (port->kind == PORT_CONSTANT && !is_uploaded(commands, port)))
            continue;
        bytes += port_scalar_count(port) * element_info(port->type)->scalar_size;
        if (bytes > (size_t)EMIT_MAX_PORT_MIB << 20)
            return fail_at(error, ERROR_LIMIT, port->location,
                           "with '%s' the arrays are past the %d MiB that emitted code can hold",
                           port->name, EMIT_MAX_PORT_MIB);
        if (port->kind != PORT_CONSTANT)
            name_port(emitter, port);
        else if (!emit_constant(emitter, port, error))
            return false;
    }
    code_blank(&emitter->variables);
    return true;
}

static bool replaces_all(const TextureAccess *access)
{
    const bool *channels = access->replaces;
    return channels[0] && channels[1] && channels[2] && channels[3] &&
           access->texture->levels == 1 &&
           rect_contains(access->region, texture_rect(access->texture));
}

/* A run starts from zeroed textures. That matters for those whose first command is no overwrite. */
static void emit_fresh_start(Emitter *emitter, const Commands *commands, Code *once, Code *each_run)
{
    bool *seen = arena_alloc(emitter->arena, emitter->pipeline->textures.count, sizeof(bool));
    bool skippable = false;
    for (size_t i = 0; i < commands->count; i++) {
        Command *command = commands->items[i];
        const Effects effects = command_effects(command);
        skippable |= command->kind == COMMAND_REPEAT && command->repeat.times == 0;
        for (size_t j = 0; j < effects.count; j++) {
            Texture *texture = effects.items[j].texture;
            if (!seen[texture->index] && (skippable || !replaces_all(&effects.items[j])))
                emit_zeroing(emitter, emitter->is_constant[texture->index] ? once : each_run,
                             texture);
            seen[texture->index] = true;
        }
    }
}

static void emit_commands(Emitter *emitter, const Commands *commands, Code *once, Code *code);

static void emit_repeat(Emitter *emitter, const Repeat *repeat, Code *once, Code *code)
{
    const char *counter =
        code->depth == 1 ? "turn" : arena_format(emitter->arena, "turn%d", code->depth);
    code_line(code, "for (long %s = 0; %s < %zu; %s++) {", counter, counter, repeat->times,
              counter);
    emit_commands(emitter, &repeat->body, once, code);
    code_line(code, "}");
}

static void emit_command(Emitter *emitter, const Command *command, Code *once, Code *code)
{
    switch (command->kind) {
    case COMMAND_UPLOAD:
        emit_upload(emitter, emitter->is_constant[command->transfer.texture->index] ? once : code,
                    &command->transfer);
        break;
    case COMMAND_CLEAR:
        emit_clear(emitter, code, &command->clear);
        break;
    case COMMAND_DRAW:
        code_line(code, "%s();", emit_pass(emitter, command));
        break;
    case COMMAND_COPY:
        emit_copy(emitter, code, &command->copy);
        break;
    case COMMAND_READ:
        emit_read(emitter, code, &command->transfer);
        break;
    case COMMAND_SWAP:
        emitter->helpers[HELPER_SWAP] = true;
        code_line(code, "swap(&%s, &%s);", emitter->textures[command->swap.first->index],
                  emitter->textures[command->swap.second->index]);
        if (emitter->stencils[command->swap.first->index] &&
            emitter->stencils[command->swap.first->index] !=
                emitter->textures[command->swap.first->index])
            code_line(code, "swap(&%s, &%s);", emitter->stencils[command->swap.first->index],
                      emitter->stencils[command->swap.second->index]);
        break;
    case COMMAND_REPEAT:
        emit_repeat(emitter, &command->repeat, once, code);
        break;
    }
}

/* A blank line sets off each command of several lines. */
static void emit_commands(Emitter *emitter, const Commands *commands, Code *once, Code *code)
{
    bool was_long = true;
    for (size_t i = 0; i < commands->count; i++) {
        const Command *command = commands->items[i];
        if (command->kind == COMMAND_READ && command->transfer.port->kind == PORT_CHECKPOINT)
            continue;
        const bool is_long = command->kind != COMMAND_DRAW && command->kind != COMMAND_SWAP;
        if (is_long || was_long)
            code_blank(code);
        was_long = is_long;
        emit_command(emitter, command, once, code);
    }
}

static void emit_binding_of_framebuffer(Emitter *emitter)
{
    const char *suffix = emitter->desktop ? "EXT" : "";
    Code body = code_new(emitter->arena, 1);
    code_line(&body, "glBindFramebuffer%s(GL_FRAMEBUFFER%s, framebuffer);", suffix,
              emitter->desktop ? "_EXT" : "");
    code_line(&body, "glDisable(GL_DITHER);");
    code_line(&body, "glPixelStorei(GL_UNPACK_ALIGNMENT, 1);");
    code_line(&body, "glPixelStorei(GL_PACK_ALIGNMENT, 1);");
    emit_function(emitter, "begin", &body);
    code_line(&emitter->variables, "static GLuint framebuffer;");
    code_line(&emitter->destroy, "glDeleteFramebuffers%s(1, &framebuffer);", suffix);
}

static bool emit_init(Emitter *emitter, const Code *once, Error *error)
{
    Code body = code_new(emitter->arena, 1);
    emit_extension_checks(emitter, &body);
    code_line(&body, "glGenFramebuffers%s(1, &framebuffer);", emitter->desktop ? "EXT" : "");
    code_line(&body, "begin();");
    const struct {
        const char *name;
        const Code *body;
    } parts[] = {{"create_textures", &emitter->create_textures},
                 {"create_buffers", &emitter->create_buffers},
                 {"fill_tables", once}};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        if (parts[i].body->text.size == 0)
            continue;
        emit_function(emitter, parts[i].name, parts[i].body);
        code_line(&body, "%s();", parts[i].name);
    }
    emit_framebuffer_checks(emitter);
    code_line(&body, "bool ready = can_draw_to_targets() && no_gl_error(\"init\");");
    for (size_t i = 0; i < emitter->pipeline->programs.count; i++) {
        const Program *program = emitter->pipeline->programs.items[i];
        if (emitter->programs[i].draws == 0 ||
            (!program->shaders[STAGE_VERTEX] && !program->shaders[STAGE_FRAGMENT]))
            continue;
        const char *function = emit_program(emitter, program, error);
        if (!function)
            return false;
        code_line(&body, "ready = ready && %s();", function);
    }
    code_blank(&emitter->functions);
    code_line(&emitter->functions, "bool %s_init(void)", emitter->name);
    code_line(&emitter->functions, "{");
    code_append(&emitter->functions, &body);
    code_line(&emitter->functions, "return ready;");
    code_line(&emitter->functions, "}");
    return true;
}

/* Declares a function in the header, and begins its definition. */
static Code *begin_public(Emitter *emitter, Code *header, const char *signature)
{
    code_line(header, "%s;", signature);
    code_blank(header);
    code_blank(&emitter->functions);
    code_line(&emitter->functions, "%s", signature);
    code_line(&emitter->functions, "{");
    return &emitter->functions;
}

static void emit_accessors(Emitter *emitter, Code *header, PortKind kind)
{
    Arena *arena = emitter->arena;
    for (size_t i = 0; i < emitter->pipeline->ports.count; i++) {
        const Port *port = emitter->pipeline->ports.items[i];
        const EmittedPort *emitted = &emitter->ports[i];
        if (port->kind != kind)
            continue;
        code_comment(
            header, "%s: %s of shape %s%s.", port->name, element_info(port->type)->name,
            shape_text(arena, port->shape),
            element_info(port->type)->scalars == 2 ? ", as real and imaginary parts in turn" : "");
        code_line(header, "enum { %s = %zu };", emitted->count, port_scalar_count(port));
        Code *code = begin_public(emitter, header,
                                  arena_format(arena, "void %s(%s%s *values)", emitted->function,
                                               kind == PORT_INPUT ? "const " : "",
                                               c_scalar_type(port->type)));
        code_line(code, "memcpy(%s, %s, sizeof %s);",
                  kind == PORT_INPUT ? emitted->storage : "values",
                  kind == PORT_INPUT ? "values" : emitted->storage, emitted->storage);
        code_line(code, "}");
    }
}

static void emit_interface(Emitter *emitter, Code *header, const Code *run)
{
    Arena *arena = emitter->arena;
    code_comment(header, "Makes the GL objects, in the current context. Every call needs that "
                         "context, in GL's initial state but for what these calls have set.");
    code_line(header, "bool %s_init(void);", emitter->name);
    code_blank(header);
    emit_accessors(emitter, header, PORT_INPUT);

    code_comment(header, "Computes the outputs from the inputs that were last uploaded.");
    Code *code =
        begin_public(emitter, header, arena_format(arena, "bool %s_run(void)", emitter->name));
    code_append(code, run);
    code_blank(code);
    code_line(code, "return no_gl_error(\"run\");");
    code_line(code, "}");
    emit_accessors(emitter, header, PORT_OUTPUT);

    code_comment(header, "Why the last call returned false.");
    begin_public(emitter, header, arena_format(arena, "const char *%s_error(void)", emitter->name));
    code_line(code, "return last_error;");
    code_line(code, "}");
    if (!level_has(emitter->level, FEATURE(DELETION)))
        return;
    begin_public(emitter, header, arena_format(arena, "void %s_destroy(void)", emitter->name));
    code_append(code, &emitter->destroy);
    code_line(code, "}");
}

static Bytes header_file(Emitter *emitter, const Code *declarations)
{
    const char *guard = upper_case(emitter->arena, emitter->name);
    Code code = code_new(emitter->arena, 0);
    code_comment(&code, "The pipeline '%s' at the level %s.", emitter->pipeline->name,
                 level_name(emitter->level));
    if (emitter->needs)
        code_comment(&code, "%s", emit_needs_text(emitter));
    for (size_t i = 0; i < emitter->pipeline->notes.count; i++)
        code_comment(&code, "%s", emitter->pipeline->notes.items[i]);
    text_format(&code.text,
                "#ifndef %s_H\n#define %s_H\n\n#include <stdbool.h>\n#include <stdint.h>\n\n"
                "#ifdef __cplusplus\nextern \"C\" {\n#endif\n\n",
                guard, guard);
    code_append(&code, declarations);
    text_add(&code.text, "#ifdef __cplusplus\n}\n#endif\n\n#endif\n");
    return text_bytes(&code.text);
}

static Bytes source_file(Emitter *emitter)
{
    static const char desktop[] =
        "#define GL_GLEXT_PROTOTYPES\n#include <GL/gl.h>\n#include <GL/glext.h>";
    static const char *const includes[LEVEL_COUNT] = {
        desktop, desktop, "#include <GLES2/gl2.h>\n#include <GLES2/gl2ext.h>",
        "#include <GLSC2/glsc2.h>\n#include <GLSC2/glsc2ext.h>"};
    Code code = code_new(emitter->arena, 0);
    text_format(&code.text,
                "#include \"%s.h\"\n\n%s%s\n#include <stdio.h>\n#include <string.h>\n\n"
                "#include \"tables.h\"\n\n",
                emitter->name, emit_needs_egl(emitter) ? "#include <EGL/egl.h>\n" : "",
                includes[emitter->level]);
    if (emitter->helpers[HELPER_ATTACH_DESKTOP] || emitter->helpers[HELPER_ATTACH_MORE])
        text_format(&code.text, "enum { MAX_TARGETS = %zu };\n\n", emitter->most_targets);
    code_append(&code, &emitter->variables);
    if (emitter->staging_size > 0) {
        code_blank(&code);
        code_comment(&code, "Texels on their way to or from a texture.");
        code_line(&code, "static union {");
        code_line(&code, "float aligned;");
        code_line(&code, "unsigned char bytes[%zu];", emitter->staging_size);
        code_line(&code, "} staging;");
    }
    for (Helper helper = 0; helper < HELPER_COUNT; helper++) {
        if (emitter->helpers[helper])
            text_format(&code.text, "\n%s", embedded_text(emit_templates, helper_files[helper]));
    }
    code_blank(&code);
    code_append(&code, &emitter->functions);
    return text_bytes(&code.text);
}

static Emitter emitter_new(Arena *arena, const Pipeline *pipeline, Level level)
{
    static const char *const own_names[] = {"init", "run", "error", "destroy"};
    Emitter emitter = {
        .arena = arena,
        .pipeline = pipeline,
        .level = level,
        .desktop = level_has(level, FEATURE(DESKTOP_CALLS)),
        .needs = pipeline_needs(pipeline, level),
        .name = choose_name(arena, pipeline),
        .is_constant = pipeline_constant_textures(arena, pipeline),
        .ports = arena_alloc(arena, pipeline->ports.count, sizeof(EmittedPort)),
        .textures = arena_alloc(arena, pipeline->textures.count, sizeof(char *)),
        .stencils = arena_alloc(arena, pipeline->textures.count, sizeof(char *)),
        .programs = arena_alloc(arena, pipeline->programs.count, sizeof(EmittedProgram)),
        .buffers = arena_alloc(arena, pipeline->geometries.count, sizeof(char *)),
        .most_targets = 1,
        .helpers = {[HELPER_ERRORS] = true},
        .tables = code_new(arena, 0),
        .variables = code_new(arena, 0),
        .functions = code_new(arena, 0),
        .create_textures = code_new(arena, 1),
        .create_buffers = code_new(arena, 1),
        .check_framebuffers = code_new(arena, 1),
        .destroy = code_new(arena, 1),
    };
    for (size_t i = 0; i < COUNT_OF(own_names); i++)
        emit_identifier(&emitter, emitter.name, own_names[i]);
    code_comment(&emitter.tables, "The data of %s.c, which alone includes this.", emitter.name);
    code_line(&emitter.tables, "#include \"texels.h\"");
    return emitter;
}

bool emit_pipeline(Arena *arena, const Pipeline *pipeline, Level level, const SelfTest *test,
                   Bundle *bundle, Error *error)
{
    Emitter emitter = emitter_new(arena, pipeline, level);
    const Commands commands = pipeline_list_commands(arena, pipeline);
    if (!level_accepts(level, pipeline, error) || !emit_ports(&emitter, &commands, error))
        return false;
    emit_binding_of_framebuffer(&emitter);
    for (size_t i = 0; i < pipeline->textures.count; i++)
        emit_texture(&emitter, pipeline->textures.items[i]);
    emit_name_programs(&emitter);
    for (size_t i = 0; i < commands.count; i++) {
        if (commands.items[i]->kind == COMMAND_DRAW)
            emit_survey_draw(&emitter, &commands.items[i]->draw);
    }

    Code once = code_new(arena, 1), zeroing = code_new(arena, 1), run = code_new(arena, 1);
    code_line(&run, "begin();");
    emit_fresh_start(&emitter, &commands, &once, &zeroing);
    if (zeroing.text.size > 0) {
        emit_function(&emitter, "zero_textures", &zeroing);
        code_line(&run, "zero_textures();");
    }
    emit_commands(&emitter, &pipeline->commands, &once, &run);
    if (!emit_init(&emitter, &once, error))
        return false;
    Code declarations = code_new(arena, 0);
    emit_interface(&emitter, &declarations, &run);

    vec_push(arena, bundle,
             (BundleFile){arena_format(arena, "%s.h", emitter.name),
                          header_file(&emitter, &declarations)});
    vec_push(arena, bundle,
             (BundleFile){arena_format(arena, "%s.c", emitter.name), source_file(&emitter)});
    vec_push(arena, bundle, (BundleFile){"tables.h", text_bytes(&emitter.tables.text)});
    return emit_project(&emitter, test, bundle, error);
}
