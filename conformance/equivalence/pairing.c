/* Pairs slots by what the user says, by convention, and by the names that the author gave them. */
#include "conformance/equivalence/pairing.h"

#include "migrate/translate/convention.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void join(Slot *original, Slot *port, unsigned first_lane)
{
    port->key = original->key;
    port->first_lane = first_lane;
    port->is_paired = original->is_paired = true;
}

static const char *list_names(const Subject *subject, bool only_unpaired, const Slot *like)
{
    Text text = {.arena = subject->arena};
    size_t count = 0;
    for (size_t i = 0; i < subject->slots.count; i++) {
        const Slot *slot = subject->slots.items[i];
        if (slot->kind == SLOT_STATE || (only_unpaired && slot->is_paired) ||
            (like && slot->kind != like->kind))
            continue;
        if (++count <= 12)
            text_format(&text, "%s%s", count > 1 ? ", " : "", slot->name);
    }
    text_add(&text, count > 12 ? ", ..." : "");
    return text_string(&text);
}

static bool fail_unknown(const Subject *subject, const char *option, const char *name, Error *error)
{
    error_set(error, ERROR_USAGE, "%s: %s uses no '%s'", option, subject->file, name);
    error_hint(error, "It has: %s.", list_names(subject, false, NULL));
    return false;
}

/* Takes `.z` or `.zw` off the end of a name that is no slot's as it stands. */
static Slot *find_with_lane(const Subject *subject, const char *name, unsigned *first_lane)
{
    static const char lanes[] = "xyzw";
    const char *dot = strrchr(name, '.');
    *first_lane = 0;
    if (map_get(&subject->names, name) || !dot || !dot[1] || !strstr(lanes, dot + 1))
        return map_get(&subject->names, name);
    *first_lane = (unsigned)(strstr(lanes, dot + 1) - lanes);
    return map_get(&subject->names, arena_copy(subject->arena, name, (size_t)(dot - name)));
}

/* Pairs all the elements of two arrays, such as `program.local=weights`. */
static bool pair_arrays(const Subject *original, const Subject *port, const char *old_name,
                        const char *new_name)
{
    const char *prefix = arena_format(port->arena, "%s[", new_name);
    bool found = false;
    for (size_t i = 0; i < port->slots.count; i++) {
        Slot *slot = port->slots.items[i];
        if (!string_starts_with(slot->name, prefix))
            continue;
        const char *name =
            arena_format(port->arena, "%s%s", old_name, slot->name + strlen(new_name));
        Slot *other = map_get(&original->names, name);
        if (other && other->kind == slot->kind) {
            join(other, slot, 0);
            found = true;
        }
    }
    return found;
}

static bool pair_names(const Subject *original, const Subject *port, const char *old_name,
                       const char *new_name, Error *error)
{
    unsigned first_lane = 0;
    Slot *old_slot = find_with_lane(original, old_name, &first_lane);
    Slot *new_slot = map_get(&port->names, new_name);
    if (!new_slot)
        return pair_arrays(original, port, old_name, new_name) ||
               fail_unknown(port, "--pair", new_name, error);
    if (new_slot->kind == SLOT_UNIFORM && key_is_state(port->arena, old_name)) {
        new_slot->key = old_name;
        new_slot->is_paired = true;
        return true;
    }
    if (!old_slot)
        return fail_unknown(original, "--pair", old_name, error);
    if (old_slot->kind == SLOT_STATE && new_slot->kind == SLOT_UNIFORM) {
        error_set(error, ERROR_USAGE, "--pair: '%s' is GL state", old_name);
        error_hint(error, "Give state its GLSL name, such as gl_ModelViewProjectionMatrix or "
                          "gl_LightSource[0].position.");
        return false;
    }
    if (old_slot->kind != new_slot->kind || (first_lane > 0 && old_slot->kind == SLOT_OUTPUT))
        return fail(error, ERROR_USAGE, "--pair: '%s' and '%s' are not of one kind", old_name,
                    new_name);
    join(old_slot, new_slot, first_lane);
    return true;
}

static bool pair_as_told(const Subject *original, const Subject *port, const char *pair,
                         Error *error)
{
    const char *equals = strchr(pair, '=');
    if (!equals || equals == pair || !equals[1])
        return fail(error, ERROR_USAGE,
                    "--pair takes OLD=NEW, such as 'texture[0]=image', not '%s'", pair);
    return pair_names(original, port, arena_copy(port->arena, pair, (size_t)(equals - pair)),
                      equals + 1, error);
}

static Slot *find_partner(const Subject *original, const Slot *slot, const char *name)
{
    Slot *other = map_get(&original->names, name);
    return other && other->kind == slot->kind ? other : NULL;
}

/* A name that GLSL reserves comes out of a translation with an underscore after it. */
static void pair_by_name(const Subject *original, Slot *slot)
{
    Slot *other = subject_find_key(original, slot->kind, slot->key);
    if (!other)
        other = find_partner(original, slot, slot->name);
    if (!other && string_ends_with(slot->name, "_"))
        other = find_partner(original, slot,
                             arena_copy(original->arena, slot->name, strlen(slot->name) - 1));
    if (other && !(other->is_paired && slot->kind == SLOT_OUTPUT))
        join(other, slot, 0);
}

/* With no pair, such a slot would show a difference that is none. */
static bool check_left_over(const Subject *original, const Subject *port, Error *error)
{
    for (size_t i = 0; i < port->slots.count; i++) {
        const Slot *slot = port->slots.items[i];
        if (slot->is_paired || slot->kind == SLOT_STATE || slot->fixed ||
            key_is_conventional(port->arena, slot->key) || sampler_of_size(port, slot))
            continue;
        const char *candidates = list_names(original, true, slot);
        if (!*candidates)
            continue;
        error_set_at(error, ERROR_USAGE, slot->symbol ? slot->symbol->location : (Location){0},
                     "nothing in %s is paired with '%s'", original->file, slot->name);
        error_hint(error, "Say what it stands for with --pair 'OLD=%s', where OLD is one of: %s.",
                   slot->name, candidates);
        return false;
    }
    return true;
}

/* Several uniforms may each hold one component of a parameter, and share its key. */
static void share_domains(const Subject *original, const Subject *port)
{
    for (size_t i = 0; i < port->slots.count; i++) {
        Slot *slot = port->slots.items[i];
        Slot *other = slot->is_paired ? subject_find_key(original, slot->kind, slot->key) : NULL;
        if (other && other->domain < slot->domain)
            other->domain = slot->domain;
    }
    for (size_t i = 0; i < port->slots.count; i++) {
        Slot *slot = port->slots.items[i];
        const Slot *other = subject_find_key(original, slot->kind, slot->key);
        slot->domain = other ? other->domain : slot->domain;
    }
}

static bool parse_values(const char *text, float values[16], size_t *count)
{
    for (*count = 0; *count < 16; text++) {
        char *end = NULL;
        values[(*count)++] = strtof(text, &end);
        if (end == text || !isfinite(values[*count - 1]) || (*end != ',' && *end != '\0'))
            return false;
        if (*end == '\0')
            return true;
        text = end;
    }
    return false;
}

static void fix_key(const Subject *subject, const Slot *like, const float *values)
{
    for (size_t i = 0; i < subject->slots.count; i++) {
        Slot *slot = subject->slots.items[i];
        if (slot->kind == like->kind && strcmp(slot->key, like->key) == 0)
            slot->fixed = values;
    }
}

/* One value stands for all components, as it does in assembly. */
static bool fix_input(const Subject *original, const Subject *port, const char *setting,
                      Error *error)
{
    const char *equals = strchr(setting, '=');
    float *values = arena_alloc(port->arena, 16, sizeof *values);
    size_t count = 0;
    if (!equals || !parse_values(equals + 1, values, &count))
        return fail(error, ERROR_USAGE, "--set takes NAME=VALUE,..., such as size=8,4, not '%s'",
                    setting);
    for (size_t i = 1; count == 1 && i < 16; i++)
        values[i] = values[0];
    const char *name = arena_copy(port->arena, setting, (size_t)(equals - setting));
    const Slot *slot = map_get(&original->names, name);
    slot = slot ? slot : map_get(&port->names, name);
    if (!slot)
        return fail_unknown(port, "--set", name, error);
    if (slot->kind != SLOT_UNIFORM && slot->kind != SLOT_ATTRIBUTE)
        return fail(error, ERROR_USAGE, "--set: '%s' is no parameter, uniform or attribute", name);
    fix_key(original, slot, values);
    fix_key(port, slot, values);
    return true;
}

bool pair_subjects(Subject *original, Subject *port, const Strings *pairs, const Strings *settings,
                   Error *error)
{
    for (size_t i = 0; i < pairs->count; i++) {
        if (!pair_as_told(original, port, pairs->items[i], error))
            return false;
    }
    for (size_t i = 0; i < port->slots.count; i++) {
        if (!port->slots.items[i]->is_paired)
            pair_by_name(original, port->slots.items[i]);
    }
    share_domains(original, port);
    for (size_t i = 0; i < settings->count; i++) {
        if (!fix_input(original, port, settings->items[i], error))
            return false;
    }
    return check_left_over(original, port, error);
}
