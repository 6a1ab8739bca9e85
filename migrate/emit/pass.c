/* Emits a draw as one function, which sets what the draw needs and then takes it back. */
#include "migrate/emit/emitter.h"

#include "core/pipeline/names.h"
#include "core/pipeline/raster.h"
#include "shader/uses.h"

typedef struct EmittedPass {
    Emitter *emitter;
    const Draw *draw;
    const EmittedProgram *program;
    Code setup;
    Code undo;
    bool needs_stack; /* for state that only glPopAttrib takes back */
} EmittedPass;

static const char *uniform_key(Arena *arena, const Draw *draw, const char *name, size_t count)
{
    return arena_format(arena, "uniform %zu %zu %s", draw->program->index, count, name);
}

static const char *parameter_key(Arena *arena, const Draw *draw, const Parameter *parameter)
{
    const bool is_local = parameter->bank == PARAMETER_LOCAL;
    return arena_format(arena, "parameter %d %zu %d %u", is_local,
                        is_local ? draw->program->index : 0, parameter->stage, parameter->index);
}

static void count_setting(Emitter *emitter, const char *key)
{
    MapEntry *entry = map_enter(emitter->arena, &emitter->settings, bytes_of_string(key));
    if (!entry->value)
        entry->value = arena_new(emitter->arena, size_t);
    ++*(size_t *)entry->value;
}

void emit_survey_draw(Emitter *emitter, const Draw *draw)
{
    Arena *arena = emitter->arena;
    emitter->draws++;
    emitter->programs[draw->program->index].draws++;
    for (size_t i = 0; i < draw->uniforms.count; i++) {
        const Uniform *uniform = &draw->uniforms.items[i];
        count_setting(emitter, uniform_key(arena, draw, uniform->name, uniform->count));
    }
    for (size_t i = 0; i < draw->bindings.count; i++) {
        if (draw->bindings.items[i].sampler)
            count_setting(emitter, uniform_key(arena, draw, draw->bindings.items[i].sampler, 1));
    }
    for (size_t i = 0; i < draw->parameters.count; i++)
        count_setting(emitter, parameter_key(arena, draw, &draw->parameters.items[i]));
}

/* A value must go back to zero only if one of the `draws` that can see it does not set it. */
static bool must_reset(const EmittedPass *pass, const char *key, size_t draws)
{
    const size_t *count = map_get(&pass->emitter->settings, key);
    return !count || *count < draws;
}

static void emit_output(EmittedPass *pass)
{
    const Draw *draw = pass->draw;
    if (draw->has_scissor) {
        emit_enable(&pass->setup, &pass->undo, "GL_SCISSOR_TEST");
        code_line(&pass->setup, "glScissor(%d, %d, %d, %d);", draw->scissor.x, draw->scissor.y,
                  draw->scissor.width, draw->scissor.height);
    }
    emit_settings(&pass->setup, &pass->undo, draw, false);
    if (!pass->emitter->desktop && draw->state.count > 0) {
        const StateValue range = state_get(&draw->state, STATE_DEPTH_RANGE, 0);
        code_line(&pass->setup, "glDepthRangef(%s);",
                  c_floats(pass->emitter->arena, range.value, 2));
        code_line(&pass->undo, "glDepthRangef(0.0f, 1.0f);");
    }
}

static void emit_parameter(EmittedPass *pass, const Parameter *parameter)
{
    Arena *arena = pass->emitter->arena;
    const bool is_local = parameter->bank == PARAMETER_LOCAL;
    const char *call =
        arena_format(arena, "glProgram%sParameter4fARB(%s, %u", is_local ? "Local" : "Env",
                     assembly_targets[parameter->stage], parameter->index);
    code_line(&pass->setup, "%s, %s);", call, c_floats(arena, parameter->value, 4));
    if (must_reset(pass, parameter_key(arena, pass->draw, parameter),
                   is_local ? pass->program->draws : pass->emitter->draws))
        code_line(&pass->undo, "%s, 0.0f, 0.0f, 0.0f, 0.0f);", call);
}

static void emit_assembly(EmittedPass *pass, Stage stage)
{
    const Shader *shader = pass->draw->program->shaders[stage];
    if (!shader || shader->language != LANGUAGE_ARB)
        return;
    emit_enable(&pass->setup, &pass->undo, assembly_targets[stage]);
    code_line(&pass->setup, "glBindProgramARB(%s, %s.%s);", assembly_targets[stage],
              pass->program->variable, stage_names.items[stage]);
    for (size_t i = 0; i < pass->draw->parameters.count; i++) {
        if (pass->draw->parameters.items[i].stage == stage)
            emit_parameter(pass, &pass->draw->parameters.items[i]);
    }
}

static const char *uniform_numbers(Arena *arena, const Uniform *uniform, const float *values)
{
    const size_t count = uniform->count * uniform->rows * uniform->columns;
    if (uniform->type != UNIFORM_INT)
        return c_floats(arena, values, count);
    Text text = {.arena = arena};
    for (size_t i = 0; i < count; i++) {
        int32_t whole;
        array_set(&(Array){.type = ELEMENT_INT32, .data = &whole}, 0, values[i]);
        text_format(&text, "%s%d", i > 0 ? ", " : "", whole);
    }
    return text_string(&text);
}

static void emit_uniform(EmittedPass *pass, Code *code, const Uniform *uniform, const float *values)
{
    Emitter *emitter = pass->emitter;
    const char *location =
        emit_location(emitter, pass->draw->program, LOCATION_UNIFORM, uniform->name);
    const char *numbers = uniform_numbers(emitter->arena, uniform, values);
    const bool is_int = uniform->type == UNIFORM_INT;
    if (uniform->type == UNIFORM_MATRIX)
        code_line(code, "glUniformMatrix%u%sfv(%s, %zu, GL_FALSE, (const GLfloat[]){%s});",
                  uniform->columns,
                  uniform->rows == uniform->columns
                      ? ""
                      : arena_format(emitter->arena, "x%u", uniform->rows),
                  location, uniform->count, numbers);
    else if (uniform->count > 1)
        code_line(code, "glUniform%u%cv(%s, %zu, (const %s[]){%s});", uniform->rows,
                  is_int ? 'i' : 'f', location, uniform->count, is_int ? "GLint" : "GLfloat",
                  numbers);
    else
        code_line(code, "glUniform%u%c(%s, %s);", uniform->rows, is_int ? 'i' : 'f', location,
                  numbers);
}

static void set_uniform(EmittedPass *pass, const Uniform *uniform)
{
    Arena *arena = pass->emitter->arena;
    if (!pass->program->has_glsl)
        return;
    emit_uniform(pass, &pass->setup, uniform, uniform->values);
    if (must_reset(pass, uniform_key(arena, pass->draw, uniform->name, uniform->count),
                   pass->program->draws))
        emit_uniform(
            pass, &pass->undo, uniform,
            arena_alloc(arena, uniform->count * uniform->rows * uniform->columns, sizeof(float)));
}

static void emit_binding(EmittedPass *pass, const Binding *binding)
{
    const char *target = emit_target(pass->emitter, binding->texture);
    code_line(&pass->setup, "glActiveTexture(GL_TEXTURE%u);", binding->unit);
    code_line(&pass->setup, "glBindTexture(%s, %s);", target,
              pass->emitter->textures[binding->texture->index]);
    if (binding->texture->generates_mipmaps && !pass->emitter->is_constant[binding->texture->index])
        emit_mipmaps(pass->emitter, &pass->setup, binding->texture);
    const float unit = (float)binding->unit;
    if (binding->sampler)
        set_uniform(pass, &(Uniform){binding->sampler, UNIFORM_INT, 1, 1, 1, &unit});
    pass->needs_stack |= emit_environment(&pass->setup, pass->draw, binding);
}

static void emit_constants(EmittedPass *pass)
{
    Emitter *emitter = pass->emitter;
    for (size_t i = 0; i < pass->draw->constants.count; i++) {
        const AttributeValue *value = &pass->draw->constants.items[i];
        emit_attribute(emitter, &pass->setup, pass->draw->program, value);
        emit_attribute_reset(emitter, &pass->undo, pass->draw->program, value->attribute);
    }
}

static void emit_state(EmittedPass *pass)
{
    const Draw *draw = pass->draw;
    emit_output(pass);
    if (pass->emitter->desktop) {
        pass->needs_stack = emit_fixed_state(pass->emitter, &pass->setup, &pass->undo, draw);
        if (draw_rasterizes(draw, RASTER_POINT) &&
            shader_sizes_points(draw->program->shaders[STAGE_VERTEX]))
            emit_enable(&pass->setup, &pass->undo, "GL_VERTEX_PROGRAM_POINT_SIZE_ARB");
    }
    if (pass->program->has_glsl)
        code_line(&pass->setup, "glUseProgram(%s.name);", pass->program->variable);
    for (Stage stage = 0; stage < STAGE_COUNT; stage++)
        emit_assembly(pass, stage);
    for (size_t i = 0; i < draw->uniforms.count; i++)
        set_uniform(pass, &draw->uniforms.items[i]);
    for (size_t i = 0; i < draw->bindings.count; i++)
        emit_binding(pass, &draw->bindings.items[i]);
    emit_constants(pass);
    if (draw->pixels)
        emit_pixel_source(pass->emitter, &pass->setup, &pass->undo, draw->pixels);
    if (pass->program->has_glsl && pass->emitter->desktop)
        code_line(&pass->undo, "glUseProgram(0);");
}

const char *emit_pass(Emitter *emitter, const Command *command)
{
    const Draw *draw = &command->draw;
    const Rect viewport = draw->viewport;
    EmittedPass pass = {emitter, draw, &emitter->programs[draw->program->index],
                        .setup = code_new(emitter->arena, 1), .undo = code_new(emitter->arena, 1)};
    emit_state(&pass);

    Code body = code_new(emitter->arena, 1);
    emit_attach(emitter, &body, draw->targets, draw->target_count, draw->depth_target);
    code_line(&body, "glViewport(%d, %d, %d, %d);", viewport.x, viewport.y, viewport.width,
              viewport.height);
    if (pass.needs_stack)
        code_line(&body, "glPushAttrib(GL_ALL_ATTRIB_BITS);");
    code_append(&body, &pass.setup);
    code_line(&body, "%s();", emit_geometry(emitter, draw->geometry, draw->program));
    code_append(&body, &pass.undo);
    if (pass.needs_stack)
        code_line(&body, "glPopAttrib();");
    const char *function = emit_identifier(emitter, "pass", command_label(command));
    emit_function(emitter, function, &body);
    return function;
}
