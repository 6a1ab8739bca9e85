/* Gives a shader the other stage that it needs. A fragment shader gets a vertex shader that hands
 * on seeded values. A vertex shader gets a fragment shader that stores its outputs, and an ending
 * that puts each sample on a pixel of its own. */
#include "conformance/equivalence/probe.h"

#include "core/pipeline/pipeline.h"
#include "migrate/translate/convention.h"
#include "shader/arb/lower.h"

#include <string.h>

static const Attribute place_attribute = {.kind = ATTRIBUTE_NAMED, .name = "probe_place"};

static const char *version_line(const Subject *subject)
{
    if (subject_is_es(subject))
        return "#version 100\nprecision highp float;\n";
    return subject->tree && subject->tree->dialect == DIALECT_120 ? "#version 120\n" : "";
}

/* GLSL ES runs on the desktop level too, for the sake of its float textures and targets. */
static const Shader *glsl_shader(Arena *arena, Stage stage, size_t number, const char *source)
{
    const char *file =
        arena_format(arena, "probe%zu.%s", number, stage == STAGE_VERTEX ? "vert" : "frag");
    return shader_new(arena, file, stage, LANGUAGE_GLSL, source);
}

/* Where the line after `#version` starts, or 0 if there is no such line. */
static size_t after_version(const char *source)
{
    const char *at = source + strspn(source, " \t\r\n");
    while (string_starts_with(at, "//") || (string_starts_with(at, "/*") && strstr(at + 2, "*/"))) {
        at = at[1] == '/' ? at + strcspn(at, "\r\n") : strstr(at + 2, "*/") + 2;
        at += strspn(at, " \t\r\n");
    }
    if (*at != '#' || !string_starts_with(at + 1 + strspn(at + 1, " \t"), "version"))
        return 0;
    at += strcspn(at, "\r\n");
    return (size_t)(at - source) + strspn(at, "\r\n");
}

/* A statement must follow every `#extension`. */
static size_t after_extensions(const char *source, size_t at)
{
    for (const char *found = NULL; (found = strstr(source + at, "#extension"));)
        at = (size_t)(found - source) + strcspn(found, "\r\n");
    return at;
}

static bool is_point_coord(const Slot *slot)
{
    return string_equal(slot->name, "gl_PointCoord");
}

static bool has_point_coord(const Subject *subject)
{
    return map_get(&subject->names, "gl_PointCoord") != NULL;
}

/* Samples are triangles, so a varying has to stand in for it. */
static const char *point_coord_prelude(Arena *arena, const Subject *subject)
{
    return arena_format(arena, "\nvarying %svec2 probe_point;\n#define gl_PointCoord probe_point\n",
                        subject_is_es(subject) ? "mediump " : "");
}

static const char *with_prelude(Arena *arena, const Subject *subject, const char *prelude)
{
    static const char in_highp[] = "\n#define lowp highp\n#define mediump highp\n"
                                   "precision highp int;\nprecision highp sampler2D;\n"
                                   "precision highp samplerCube;\n";
    const bool has_point = has_point_coord(subject);
    const size_t version = after_version(subject->source);
    const size_t at =
        subject->runs_in_highp || has_point ? after_extensions(subject->source, version) : version;
    return arena_format(
        arena, "%s%.*s%s%s%s%s", version == 0 && subject_is_es(subject) ? "#version 100\n" : "",
        (int)at, subject->source, subject->runs_in_highp ? in_highp : "",
        has_point ? point_coord_prelude(arena, subject) : "", prelude, subject->source + at);
}

static bool is_rasterizers(const Slot *slot)
{
    return slot->symbol ? slot->symbol->storage == STORAGE_SYSTEM_IN && !is_point_coord(slot)
                        : slot->binding.item->kind == ARB_ITEM_POSITION;
}

static void declare_varying(Text *text, const Symbol *symbol)
{
    text_format(text, "%svarying %s %s", symbol->invariant ? "invariant " : "",
                type_name(symbol->type), symbol->name);
    if (symbol->type.length > 0)
        text_format(text, "[%u]", symbol->type.length);
    text_add(text, ";\n");
}

static void hand_on(Text *body, const Slot *slot, const char *attribute, unsigned first_lane)
{
    const char *varying = slot->symbol ? slot->name : slot->key;
    varying = is_point_coord(slot) ? "probe_point" : varying;
    const bool is_scalar = strcmp(varying, "gl_FogFragCoord") == 0;
    const char *lanes =
        arena_copy(body->arena, &"xyzw"[first_lane], is_scalar ? 1 : slot->type.rows);
    if (string_starts_with(varying, "gl_") && key_is_color(varying))
        text_format(body, "    gl_Front%s = gl_Back%s = %s;\n", varying + 3, varying + 3,
                    attribute);
    else
        text_format(body, "    %s = %s.%s;\n", varying, attribute, lanes);
}

static bool needs_feed(const Slot *slot)
{
    return slot->kind == SLOT_ATTRIBUTE && !is_rasterizers(slot);
}

/* GL has 16 attributes, and the sample's place takes one. */
static bool lacks_attributes(const Subject *subject)
{
    size_t count = 0;
    for (size_t i = 0; i < subject->slots.count; i++)
        count += needs_feed(subject->slots.items[i]);
    return subject->tree && count >= ARB_MAX_ATTRIBUTES;
}

/* Gives the slot the last feed's lanes from `*lanes` on, or else a new feed, which it declares.
 * `*lanes` is then past the slot's. */
static const char *feed_slot(Arena *arena, const Slot *slot, unsigned *lanes, Text *head,
                             Probe *probe)
{
    if (*lanes + slot->type.rows <= 4) {
        vec_push(arena, &probe->feeds.items[probe->feeds.count - 1].more, slot);
    } else {
        const char *name = arena_format(arena, "probe_in%zu", probe->feeds.count);
        vec_push(arena, &probe->feeds,
                 (ProbeFeed){{ATTRIBUTE_NAMED, 0, name}, .size = 4, .slot = slot});
        text_format(head, "attribute vec4 %s;\n", name);
        *lanes = 0;
    }
    *lanes += slot->type.rows;
    return probe->feeds.items[probe->feeds.count - 1].attribute.name;
}

static const char *feeding_shader(Arena *arena, const Subject *subject, Probe *probe)
{
    Text head = {.arena = arena};
    Text body = {.arena = arena};
    const Symbol *declared = NULL;
    const bool packs = lacks_attributes(subject);
    unsigned lanes = 4;
    for (size_t i = 0; i < subject->slots.count; i++) {
        const Slot *slot = subject->slots.items[i];
        if (!needs_feed(slot))
            continue;
        lanes = packs ? lanes : 4;
        const char *name = feed_slot(arena, slot, &lanes, &head, probe);
        if (slot->symbol && !slot->symbol->builtin && slot->symbol != declared)
            declare_varying(&head, slot->symbol);
        if (is_point_coord(slot))
            text_add(&head, "varying vec2 probe_point;\n");
        declared = slot->symbol;
        hand_on(&body, slot, name, lanes - slot->type.rows);
    }
    vec_push(arena, &probe->feeds, (ProbeFeed){place_attribute, .size = 4});
    return arena_format(arena,
                        "%sattribute vec4 probe_place;\n%svoid main()\n{\n%s"
                        "    gl_Position = probe_place;\n}\n",
                        version_line(subject), text_string(&head), text_string(&body));
}

static void probe_fragment(Arena *arena, const Subject *subject, Probe *probe)
{
    ProbeProgram program = {.target_count = 1};
    program.shaders[STAGE_VERTEX] =
        glsl_shader(arena, STAGE_VERTEX, 0, feeding_shader(arena, subject, probe));
    program.shaders[STAGE_FRAGMENT] =
        subject->tree
            ? glsl_shader(arena, STAGE_FRAGMENT, 0, with_prelude(arena, subject, ""))
            : shader_new(arena, "probe0.fp", STAGE_FRAGMENT, LANGUAGE_ARB, subject->source);
    for (size_t i = 0; i < subject->slots.count; i++) {
        const Slot *slot = subject->slots.items[i];
        size_t target = 0;
        if (!slot_target(slot, &target))
            continue;
        program.keys[target] = slot->key;
        program.target_count = target < program.target_count ? program.target_count : target + 1;
    }
    vec_push(arena, &probe->programs, program);
}

static const char *storing_shader(Arena *arena, const Subject *subject, size_t count)
{
    Text head = {.arena = arena};
    Text body = {.arena = arena};
    for (size_t i = 0; i < count; i++) {
        if (subject->tree) {
            text_format(&head, "varying vec4 probe_out%zu;\n", i);
            text_format(&body, "    gl_FragData[%zu] = probe_out%zu;\n", i, i);
        } else {
            text_format(&body, "    gl_FragData[%zu] = gl_TexCoord[%zu];\n", i, i);
        }
    }
    return arena_format(arena, "%s%svoid main()\n{\n%s}\n", version_line(subject),
                        text_string(&head), text_string(&body));
}

/* Mesa does not link a varying that is copied from one with components unwritten. */
static void copy_output(Text *text, size_t number, const Slot *output)
{
    text_format(text, "    probe_out%zu = vec4(0.0);\n", number);
    for (unsigned i = 0; i < output->type.rows; i++) {
        if (output->defined >> i & 1U)
            text_format(text, "    probe_out%zu[%u] = vec%u(%s)[%u];\n", number, i,
                        output->type.rows > 1 ? output->type.rows : 4U, output->name, i);
    }
}

/* A pipeline cannot feed a matrix. So in a shader that has one, the declared attributes become
 * ordinary globals, which the probe fills from attributes of its own. */
static bool is_relayed(const Subject *subject, const Slot *slot)
{
    if (slot->kind != SLOT_ATTRIBUTE || !slot->symbol || slot->symbol->builtin)
        return false;
    for (size_t i = 0; i < subject->slots.count; i++) {
        const Slot *other = subject->slots.items[i];
        if (other->kind == SLOT_ATTRIBUTE && type_is_matrix(other->symbol->type))
            return true;
    }
    return false;
}

static const char *wrapped_vertex_shader(Arena *arena, const Subject *subject, Slot *const *outputs,
                                         size_t count)
{
    Text text = {.arena = arena};
    Text relays = {.arena = arena}, relayed = {.arena = arena};
    for (size_t i = 0; i < subject->slots.count; i++) {
        const Slot *slot = subject->slots.items[i];
        if (!is_relayed(subject, slot))
            continue;
        text_format(&relays, "attribute %s probe_in%zu;\n", type_name(slot->type), i);
        text_format(&relayed, "    %s = probe_in%zu;\n", slot->name, i);
    }
    text_add(&text, with_prelude(arena, subject,
                                 relays.size > 0 ? "#define main probed_main\n#define attribute\n"
                                                 : "#define main probed_main\n"));
    text_format(&text, "\n#undef main\n#undef attribute\n%s%sattribute vec4 probe_place;\n",
                subject_is_es(subject) ? "precision highp float;\n" : "", text_string(&relays));
    for (size_t i = 0; i < count; i++)
        text_format(&text, "varying vec4 probe_out%zu;\n", i);
    text_format(&text, "void main()\n{\n%s", text_string(&relayed));
    /* Mesa does not link a copy of an element that a computed index never reaches. */
    for (size_t i = 0; i < count; i++) {
        if (outputs[i]->symbol->uses.whole && outputs[i]->symbol->type.length > 0)
            text_format(&text, "    %s = %s(0.0);\n", outputs[i]->name,
                        type_name(outputs[i]->type));
    }
    text_add(&text, "    probed_main();\n");
    for (size_t i = 0; i < count; i++)
        copy_output(&text, i, outputs[i]);
    text_add(&text, "    gl_Position = probe_place;\n}\n");
    return text_string(&text);
}

/* A generic attribute that shares its storage with nothing that the program binds, or 0. */
static unsigned spare_attribute(const ArbProgram *program)
{
    unsigned spare = ARB_MAX_ATTRIBUTES - 1;
    while (spare > 0 && (program->attribute_slots >> spare & 1U))
        spare--;
    return spare;
}

static bool feed_vertex_slot(Arena *arena, const Subject *subject, size_t number, Probe *probe,
                             Error *error)
{
    const Slot *slot = subject->slots.items[number];
    Attribute attribute = {.kind = ATTRIBUTE_NAMED, .name = slot->name};
    if (is_relayed(subject, slot))
        attribute.name = arena_format(arena, "probe_in%zu", number);
    if (slot->symbol && slot->symbol->builtin)
        attribute = builtin_attribute(slot->name);
    if (!slot->symbol && !arb_binding_attribute(slot->binding, &attribute))
        return fail_at(error, ERROR_UNSUPPORTED, subject->program->location,
                       "a pipeline cannot feed %s, since it has no vertex blending", slot->name);
    const bool is_conventional = attribute.kind < ATTRIBUTE_GENERIC;
    const char *own_key = slot->symbol ? slot->name : arb_glsl_name(arena, slot->binding);
    for (size_t i = 0; i < probe->feeds.count; i++) {
        if (attribute_equal(probe->feeds.items[i].attribute, attribute))
            return true;
    }
    vec_push(arena, &probe->feeds,
             (ProbeFeed){attribute, is_conventional ? key_size(STAGE_VERTEX, own_key) : 4,
                         .slot = slot});
    return true;
}

static bool feed_vertex(Arena *arena, const Subject *subject, Probe *probe, Error *error)
{
    bool has_position = false;
    for (size_t i = 0; i < subject->slots.count; i++) {
        const Slot *slot = subject->slots.items[i];
        if (slot->kind == SLOT_ATTRIBUTE && !feed_vertex_slot(arena, subject, i, probe, error))
            return false;
    }
    for (size_t i = 0; i < probe->feeds.count; i++)
        has_position |= probe->feeds.items[i].attribute.kind == ATTRIBUTE_POSITION;
    Attribute place = place_attribute;
    if (subject->program) {
        place = (Attribute){.kind = ATTRIBUTE_GENERIC, .index = spare_attribute(subject->program)};
        if (place.index == 0)
            return fail_at(error, ERROR_UNSUPPORTED, subject->program->location,
                           "the program binds every attribute, and a comparison needs one");
    }
    vec_push(arena, &probe->feeds, (ProbeFeed){place, .size = 4});
    if (subject->program && !has_position)
        vec_push(arena, &probe->feeds, (ProbeFeed){{.kind = ATTRIBUTE_POSITION}, .size = 4});
    return true;
}

static void add_vertex_program(Arena *arena, const Subject *subject, Slot *const *outputs,
                               size_t count, Probe *probe)
{
    const size_t number = probe->programs.count;
    ProbeProgram program = {.target_count = count > 0 ? count : 1};
    for (size_t i = 0; i < count; i++)
        program.keys[i] = outputs[i]->key;
    program.shaders[STAGE_FRAGMENT] =
        glsl_shader(arena, STAGE_FRAGMENT, number, storing_shader(arena, subject, count));
    program.shaders[STAGE_VERTEX] =
        subject->tree ? glsl_shader(arena, STAGE_VERTEX, number,
                                    wrapped_vertex_shader(arena, subject, outputs, count))
                      : shader_new(arena, arena_format(arena, "probe%zu.vp", number), STAGE_VERTEX,
                                   LANGUAGE_ARB,
                                   probe_vertex_assembly(arena, subject->program, outputs, count,
                                                         spare_attribute(subject->program)));
    vec_push(arena, &probe->programs, program);
}

bool probe_build(Arena *arena, const Subject *subject, Probe *probe, Error *error)
{
    if (subject->stage == STAGE_FRAGMENT) {
        probe_fragment(arena, subject, probe);
        return true;
    }
    if (!feed_vertex(arena, subject, probe, error))
        return false;
    Slots outputs = {0};
    for (size_t i = 0; i < subject->slots.count; i++) {
        if (subject->slots.items[i]->kind == SLOT_OUTPUT)
            vec_push(arena, &outputs, subject->slots.items[i]);
    }
    if (outputs.count == 0)
        add_vertex_program(arena, subject, NULL, 0, probe);
    const size_t batch = subject_is_es(subject) ? 1 : MAX_TARGETS;
    for (size_t first = 0; first < outputs.count; first += batch) {
        const size_t rest = outputs.count - first;
        add_vertex_program(arena, subject, outputs.items + first, rest < batch ? rest : batch,
                           probe);
    }
    return true;
}
