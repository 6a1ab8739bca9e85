#include "migrate/emit/ship/switches.h"

#include "core/level/extensions.h"

#include <string.h>

typedef enum Settlement { SETTLED_OFF, SETTLED_ON, UNSETTLED } Settlement;

static Settlement switch_value(const Shipment *shipment, const char *name)
{
    const Level level = shipment->level;
    const EsExtensions needs = shipment->needs;
    const EsExtensions used = extensions_for(extension_features(needs), needs);
    const bool is_desktop = level_has(level, FEATURE(DESKTOP_CALLS));
    const struct {
        const char *name;
        bool is_on;
    } switches[] = {
        {"GLRT_DESKTOP", is_desktop},
        {"GLRT_GL13", is_desktop && !level_has(level, FEATURE(GLSL))},
        {"GLRT_SC", level_has(level, FEATURE(BINARIES))},
        {"GLRT_OBLONG_MATRICES", shipment->has_oblong_matrices},
        {"GLRT_DRAW_BUFFERS", extension_features(needs) & FEATURE(DRAW_BUFFERS)},
        {"GLRT_NV_DRAW_BUFFERS", used & ES_EXTENSION(NV_DRAW_BUFFERS)},
        {"GLRT_TEXTURE_3D", needs & ES_EXTENSION(TEXTURE_3D)},
        {"GLRT_SHADOWS", needs & ES_EXTENSION(SHADOW_SAMPLERS)},
    };
    for (size_t i = 0; i < COUNT_OF(switches); i++) {
        if (string_equal(switches[i].name, name))
            return switches[i].is_on ? SETTLED_ON : SETTLED_OFF;
    }
    return UNSETTLED;
}

static Settlement condition_value(const Shipment *shipment, const char *condition)
{
    bool any = false, all = true;
    for (const char *at = condition; *at; at += strspn(at, " ")) {
        const char *word = arena_copy(shipment->arena, at, strcspn(at, " "));
        at += strlen(word);
        if (string_equal(word, "||")) {
            any |= all;
            all = true;
        } else if (!string_equal(word, "&&")) {
            const bool is_negated = *word == '!';
            const Settlement value = switch_value(shipment, word + is_negated);
            if (value == UNSETTLED)
                return UNSETTLED;
            all &= (value == SETTLED_ON) != is_negated;
        }
    }
    return any || all ? SETTLED_ON : SETTLED_OFF;
}

/* An #if that is open. */
typedef struct OpenIf {
    bool is_settled;
    bool is_inside_kept; /* of the text around it */
    bool has_chosen;
    bool keeps;
} OpenIf;
typedef VEC(OpenIf) OpenIfs;

static void enter_branch(OpenIf *open, bool holds)
{
    open->keeps = open->is_inside_kept && holds && !open->has_chosen;
    open->has_chosen |= holds;
}

/* Returns whether the line stays. */
static bool follow_line(const Shipment *shipment, OpenIfs *stack, const char *line)
{
    OpenIf *open = stack->count > 0 ? &stack->items[stack->count - 1] : NULL;
    const bool keeps = !open || open->keeps;
    if (string_starts_with(line, "#if")) {
        const Settlement value =
            string_starts_with(line, "#if ") ? condition_value(shipment, line + 4) : UNSETTLED;
        OpenIf entered = {.is_settled = value != UNSETTLED, .is_inside_kept = keeps};
        enter_branch(&entered, value != SETTLED_OFF);
        vec_push(shipment->arena, stack, entered);
        return keeps && !entered.is_settled;
    }
    if (open && string_starts_with(line, "#endif")) {
        stack->count--;
        return keeps && !open->is_settled;
    }
    if (open && open->is_settled && string_starts_with(line, "#el")) {
        enter_branch(open, !string_starts_with(line, "#elif ") ||
                               condition_value(shipment, line + 6) == SETTLED_ON);
        return false;
    }
    return keeps;
}

const char *switches_settle(const Shipment *shipment, const char *text)
{
    Text out = {.arena = shipment->arena};
    OpenIfs stack = {0};
    bool follows_blank = false;
    while (*text) {
        const char *line = arena_copy(shipment->arena, text, strcspn(text, "\n"));
        text += strlen(line);
        text += *text == '\n';
        if (!follow_line(shipment, &stack, line) || (follows_blank && !*line))
            continue;
        follows_blank = !*line;
        text_format(&out, "%s\n", line);
    }
    return text_string(&out);
}
