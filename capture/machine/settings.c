/* Follows the calls that core/pipeline/settings.h names, and gives a draw their values. */
#include "capture/machine/calls.h"

#include <math.h>
#include <string.h>

/* Searches backwards, since a table's first entry can stand for "off". -1 if it is not there. */
static int choice_of(const DrawSetting *setting, float value)
{
    int choice = (int)setting_enum_count(setting) - 1;
    while (choice >= 0 && (float)setting->enums[choice].value != value)
        choice--;
    return choice;
}

/* Reads `count` items from the argument `at` on. NULL, or the problem with one. */
static const Problem *take_items(Machine *machine, const Call *call, const DrawSetting *setting,
                                 size_t at, size_t count, float *items)
{
    floats_at(call, at, items, count);
    for (size_t i = 0; i < count; i++) {
        if (setting->enums)
            items[i] = (float)choice_of(setting, items[i]);
        else if (setting->type == SETTING_BITS)
            items[i] = (float)(enum_at(call, at + i) & setting->largest);
        else if (setting->type == SETTING_INTEGERS)
            items[i] = fminf(fmaxf(items[i], setting->is_positive), (float)setting->largest);
        if (setting->enums && items[i] < 0)
            return problem_new(machine, call, "a pipeline's `%s` cannot be %s", setting->key,
                               name_at(machine, call, at + i));
    }
    return NULL;
}

static void follow_row(Machine *machine, const Call *call, const DrawSetting *setting)
{
    ServerState *state = &machine->context->state;
    const bool is_separate = strstr(call->entry->name, "Separate");
    const bool has_face =
        setting->halves == HALVES_IN_CALL || (is_separate && setting->halves == HALVES_BY_FACE);
    const size_t half = setting_half_count(setting), all = setting_item_count(setting);
    const size_t count = is_separate && !has_face ? all : half;
    const size_t at = setting->argument + (has_face || setting->selector.name ? 1 : 0);
    SettingValue given = {{0}};
    const Problem *problem = take_items(machine, call, setting, at, count, given.items);
    state->setting_problems[setting - draw_settings] = problem;
    if (problem)
        return;
    SettingValue value = setting_get(setting, &state->settings);
    for (size_t i = 0; i < all; i++) {
        const GLenum other_face = i < half ? GL_BACK : GL_FRONT;
        if (!has_face || enum_at(call, 0) != other_face)
            value.items[i] = given.items[i % count];
    }
    setting_put(setting, &state->settings, value);
}

/* One call can serve several rows. The rule's detail is the first. */
static void follow_rows(Machine *machine, const Call *call)
{
    const DrawSetting *setting = &draw_settings[call->entry->rule->detail];
    if (setting->scope == SCOPE_COLOR_MATERIAL)
        materials_take_color(machine);
    for (const DrawSetting *row = setting; row < draw_settings + SETTING_COUNT; row++) {
        if (string_equal(row->call, setting->call))
            follow_row(machine, call, row);
    }
}

static bool is_call_of(const DrawSetting *setting, const char *function)
{
    if (!setting->call || setting->selector.name || !string_starts_with(function, setting->call))
        return false;
    const char *rest = function + strlen(setting->call);
    return !*rest || (setting->halves != HALVES_NONE && string_equal(rest, "Separate"));
}

const CallRule *settings_rule(Arena *arena, const char *function)
{
    /* These count in other units, or take other arguments, than the core calls of their names. */
    if (string_equal(function, "glPolygonOffsetEXT") ||
        string_equal(function, "glStencilFuncSeparateATI"))
        return NULL;
    const char *bare = without_vendor(arena, function);
    for (int row = 0; row < SETTING_COUNT; row++) {
        const CallRule rule = {draw_settings[row].call, follow_rows, 0, row};
        if (is_call_of(&draw_settings[row], bare))
            return arena_copy(arena, &rule, sizeof rule);
    }
    return NULL;
}

bool settings_select(Machine *machine, const Call *call)
{
    FOR_EACH_SETTING (setting) {
        /* The row names one form of its call, such as glFogi, which stands for glFogfv too. */
        if (setting->selector.name && setting->selector.value == enum_at(call, 0) &&
            strncmp(call->entry->name, setting->call, strlen(setting->call) - 1) == 0) {
            follow_row(machine, call, setting);
            return true;
        }
    }
    return false;
}

void settings_restore(ServerState *state, const ServerState *saved, GLbitfield groups)
{
    for (size_t row = 0; row < SETTING_COUNT; row++) {
        const DrawSetting *setting = &draw_settings[row];
        if (setting->group & groups) {
            setting_put(setting, &state->settings, setting_get(setting, &saved->settings));
            state->setting_problems[row] = saved->setting_problems[row];
        }
    }
}

/* One bit for each of the setting's capabilities that is on. */
static unsigned enabled_members(const Machine *machine, const DrawSetting *setting)
{
    unsigned members = is_enabled(machine, setting->capability.value);
    for (unsigned i = 1; i < setting->members; i++)
        members |= (unsigned)is_enabled(machine, setting->capability.value + i) << i;
    return members;
}

/* Blending with the weights one and zero does nothing, but only while it adds. */
static bool does_nothing(const DrawSetting *setting, const Draw *settings)
{
    bool is_idle =
        setting->initial_does_nothing && setting_equals(setting, settings, setting->initial);
    FOR_EACH_SETTING (child)
        is_idle = is_idle &&
                  !(child->parent == setting && child->traits && setting_is_used(child, settings));
    return is_idle;
}

void settings_describe(const Machine *machine, Operation *operation,
                       const bool in_scope[SCOPE_COUNT])
{
    const ServerState *state = &machine->context->state;
    Draw *draw = &operation->command.draw;
    draw_reset_settings(draw);
    FOR_EACH_SETTING (setting) {
        const unsigned enabled = setting->capability.name ? enabled_members(machine, setting) : 1;
        if (!enabled || !in_scope[setting->scope] ||
            (setting->parent && !setting_is_used(setting->parent, draw)))
            continue;
        operation_blame(operation, state->setting_problems[setting - draw_settings]);
        if (!setting->call)
            setting_put(setting, draw, (SettingValue){{(float)enabled}});
        else if (!does_nothing(setting, &state->settings))
            setting_put(setting, draw, setting_get(setting, &state->settings));
    }
}

bool settings_touch_pixels(const Machine *machine, bool has_depth_target)
{
    FOR_EACH_SETTING (setting) {
        if ((setting->traits & (MIXES_WITH_TARGET | DROPS_FRAGMENTS)) &&
            (setting->scope == SCOPE_ALL_DRAWS || has_depth_target) &&
            is_enabled(machine, setting->capability.value))
            return true;
    }
    return false;
}
