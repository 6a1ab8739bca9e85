/* Writes manifest.json: what a port was made from, what it does, and what it needs. */
#include "migrate/emit/emitter.h"

#include "core/base/unicode.h"
#include "core/json/writer.h"
#include "migrate/emit/ship/sha256.h"

/* A name may hold bytes that are not UTF-8, which JSON cannot. */
static json_t *json_of(Arena *arena, const char *text)
{
    return text ? json_string(unicode_to_utf8(arena, bytes_of_string(text)).data) : json_null();
}

static json_t *json_of_list(Arena *arena, const Strings *strings)
{
    json_t *list = json_array();
    for (size_t i = 0; i < strings->count; i++)
        json_array_append_new(list, json_of(arena, strings->items[i]));
    return list;
}

static void add_hash(Arena *arena, json_t *list, const char *name, Bytes contents)
{
    json_array_append_new(list, json_pack("{s:o, s:s}", "name", json_of(arena, name), "sha256",
                                          sha256_text(arena, contents)));
}

static json_t *hashes_of(Arena *arena, const Bundle *files)
{
    json_t *list = json_array();
    for (size_t i = 0; i < files->count; i++)
        add_hash(arena, list, files->items[i].name, files->items[i].contents);
    return list;
}

static json_t *passes_of(const Emitter *emitter)
{
    Arena *arena = emitter->arena;
    json_t *list = json_array();
    for (size_t i = 0; i < emitter->commands.count; i++) {
        const Command *command = emitter->commands.items[i];
        if (command->kind != COMMAND_DRAW)
            continue;
        json_array_append_new(list, json_pack("{s:I, s:o, s:o, s:I, s:o}", "row",
                                              (json_int_t)json_array_size(list), "name",
                                              json_of(arena, command_label(command)), "program",
                                              json_of(arena, command->draw.program->name), "origin",
                                              (json_int_t)command->origin, "source",
                                              json_of(arena, command->source)));
    }
    return list;
}

static json_t *parameters_of(const Emitter *emitter)
{
    json_t *list = json_array();
    for (size_t i = 0; i < emitter->pipeline->parameters.count; i++) {
        const PipelineParameter *parameter = &emitter->pipeline->parameters.items[i];
        json_array_append_new(list,
                              json_pack("{s:s, s:s, s:I, s:[o, o]}", "name", parameter->name,
                                        "type", parameter->is_int ? "int" : "float", "size",
                                        (json_int_t)parameter->size, "range",
                                        json_finite(parameter->low), json_finite(parameter->high)));
    }
    return list;
}

static json_t *conditions_of(const Emitter *emitter)
{
    const Conditions conditions = pipeline_all_conditions(emitter->arena, emitter->pipeline);
    Strings texts = {0};
    for (size_t i = 0; i < conditions.count; i++)
        vec_push(emitter->arena, &texts, condition_text(emitter->arena, &conditions.items[i]));
    return json_of_list(emitter->arena, &texts);
}

static json_t *memory_of(const Emitter *emitter)
{
    const Shipment *shipment = &emitter->shipment;
    size_t shaders = 0;
    for (size_t i = 0; i < shipment->built_in.count; i++)
        shaders += bundle_find(shipment->bundle,
                               path_join(emitter->arena, "shaders", shipment->built_in.items[i]))
                       ->contents.size;
    return json_pack("{s:I, s:I, s:I, s:I, s:i}", "gpu",
                     (json_int_t)pipeline_cost(emitter->pipeline).memory_bytes, "arrays",
                     (json_int_t)emitter->array_bytes, "staging", (json_int_t)emitter->staging_size,
                     "shaders", (json_int_t)shaders, "heap", 0);
}

void emit_manifest(Emitter *emitter)
{
    Arena *arena = emitter->arena;
    const Strings extensions = es_extensions_names(arena, emitter->needs);
    json_t *root = json_pack(
        "{s:i, s:s, s:o, s:s, s:o, s:o, s:o, s:o, s:o, s:o, s:o, s:o, s:o}", "version", 1, "glstep",
        PACKAGE_VERSION, "pipeline", json_of(arena, emitter->pipeline->name), "level",
        level_name(emitter->level), "steps", json_of_list(arena, &emitter->pipeline->steps),
        "extensions", json_of_list(arena, &extensions), "driver",
        json_of(arena, emitter->shipment.driver), "memory_bytes", memory_of(emitter), "parameters",
        parameters_of(emitter), "conditions", conditions_of(emitter), "inputs",
        hashes_of(arena, &emitter->job->sources), "passes", passes_of(emitter), "files",
        hashes_of(arena, emitter->shipment.bundle));
    ship_file(&emitter->shipment, "manifest.json", json_finish(arena, root, JSON_INDENT(2)));
}
