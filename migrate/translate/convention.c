/* The names by which inputs and outputs pair up: those that the steps give. */
#include "migrate/translate/convention.h"

#include "migrate/shared/gl_state.h"
#include "migrate/steps/glsl/glsl.h"
#include "shader/arb/lower.h"
#include "shader/tree/builtin.h"

#include <string.h>

static bool is_number(const char *text)
{
    return text[strspn(text, "0123456789")] == '\0';
}

static const char *varying_key(Arena *arena, Stage stage, const char *name)
{
    for (size_t i = 0; i < BUILTIN_VARYING_COUNT; i++) {
        const VaryingName *varying = &builtin_varyings[i];
        if (!string_starts_with(name, varying->name))
            continue;
        const char *builtin = varying->builtin[stage];
        const char *rest = name + strlen(varying->name);
        if (!string_equal(builtin, "gl_TexCoord"))
            return *rest ? name : builtin;
        if (*rest && is_number(rest))
            return arena_format(arena, "%s[%s]", builtin, rest);
        if (*rest == '[')
            return arena_format(arena, "%s%s", builtin, rest);
    }
    return name;
}

/* Reads `gl_LightSource[1].diffuse`, `u_LightSource1_diffuse` or `u_LightSource_diffuse[1]`. */
static bool parse_state_item(Arena *arena, const char *name, StateItem *item)
{
    static const char letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    if (!string_starts_with(name, "gl_") && !string_starts_with(name, "u_"))
        return false;
    const char *stem = strchr(name, '_') + 1;
    const char *at = stem + strspn(stem, letters);
    *item =
        (StateItem){arena_format(arena, "gl_%.*s", (int)(at - stem), stem), STATE_NO_INDEX, NULL};
    while (*at) {
        at += strspn(at, "[]._");
        const size_t word = strspn(at, letters);
        const size_t digits = strspn(at, "0123456789");
        if (word > 0 && !item->field)
            item->field = arena_copy(arena, at, word);
        else if (digits == 1 && *at < '0' + MAX_LIGHTS && item->index == STATE_NO_INDEX)
            item->index = *at - '0';
        else if (*at)
            return false;
        at += word + digits;
    }
    return builtin_variable_exists(item->variable, DIALECT_110);
}

const char *conventional_key(Arena *arena, Stage stage, SlotKind kind, const char *name)
{
    if (kind == SLOT_UNIFORM && string_starts_with(name, "u_") && key_is_state(arena, name))
        return arena_format(arena, "gl_%s", strchr(name, '_') + 1);
    if (string_starts_with(name, "vertex_local[") || string_starts_with(name, "vertex_env["))
        return name + strlen("vertex_");
    if (strcmp(name, "gl_FragColor") == 0)
        return "gl_FragData[0]";
    if (kind == (stage == STAGE_VERTEX ? SLOT_OUTPUT : SLOT_ATTRIBUTE))
        return varying_key(arena, stage, name);
    for (size_t i = 0; kind == SLOT_ATTRIBUTE && i < BUILTIN_ATTRIBUTE_COUNT; i++) {
        if (strcmp(name, builtin_attributes[i].name) == 0)
            return builtin_attributes[i].builtin;
    }
    return name;
}

static bool is_numbered(const char *key, const char *stem)
{
    return string_starts_with(key, stem) && key[strlen(stem)] && is_number(key + strlen(stem));
}

bool key_is_conventional(Arena *arena, const char *key)
{
    return string_starts_with(key, "gl_") || string_starts_with(key, "local[") ||
           string_starts_with(key, "env[") || is_numbered(key, "texture") ||
           is_numbered(key, "attrib") || key_is_state(arena, key);
}

bool key_is_color(const char *key)
{
    return string_starts_with(key, "gl_") && string_ends_with(key, "Color");
}

unsigned key_size(Stage stage, const char *key)
{
    if (string_equal(key, "gl_FogCoord") || string_equal(key, "gl_FogFragCoord"))
        return 1;
    const bool has_three = string_equal(key, "gl_Normal") || string_equal(key, "gl_SecondaryColor");
    return stage == STAGE_VERTEX && has_three ? 3 : 4;
}

static bool program_matrix_value(Arena *arena, const char *key, const State *state, float value[16])
{
    ArbBinding binding = {.item = arb_item_find(STAGE_VERTEX, ARB_ITEM_PROGRAM_MATRIX)};
    for (unsigned i = 0; i < ARB_MAX_PROGRAM_MATRICES * ARB_MODIFIER_COUNT; i++) {
        binding.index = i / ARB_MODIFIER_COUNT;
        binding.modifier = (ArbModifier)(i % ARB_MODIFIER_COUNT);
        if (strcmp(key, arb_glsl_name(arena, binding)) == 0) {
            glsl_program_matrix(binding, state, value);
            return true;
        }
    }
    return false;
}

bool key_state_value(Arena *arena, const char *key, const State *state, float value[16])
{
    if (string_starts_with(key, "program_matrix"))
        return program_matrix_value(arena, key, state, value);
    StateItem item;
    return parse_state_item(arena, key, &item) && gl_state_value(state, item, value);
}

bool key_is_state(Arena *arena, const char *key)
{
    float ignored[16];
    return key_state_value(arena, key, &(State){0}, ignored);
}

const Slot *sampler_of_size(const Subject *subject, const Slot *uniform)
{
    const char *spelling = uniform->former_name ? uniform->former_name : uniform->name;
    if (uniform->kind != SLOT_UNIFORM || uniform->is_paired || !string_ends_with(spelling, "_size"))
        return NULL;
    const Bytes name = {spelling, strlen(spelling) - strlen("_size")};
    const MapEntry *entry = map_find(&subject->names, name);
    const Slot *sampler = entry ? entry->value : NULL;
    return sampler && sampler->kind == SLOT_SAMPLER ? sampler : NULL;
}

Attribute builtin_attribute(const char *name)
{
    size_t i = BUILTIN_ATTRIBUTE_COUNT - 1;
    while (i > 0 && strcmp(name, builtin_attributes[i].builtin) != 0)
        i--;
    return builtin_attributes[i].attribute;
}
