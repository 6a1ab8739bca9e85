/* Follows the calls that core/pipeline/settings.h names, and gives a draw their values. */
#include "capture/machine/calls.h"

/* Searches backwards, since a table's first entry can stand for "off". -1 if it is not there. */
static int choice_at(const Call *call, size_t index, const DrawSetting *setting)
{
    int choice = (int)setting_enum_count(setting) - 1;
    while (choice >= 0 && setting->enums[choice].value != enum_at(call, index))
        choice--;
    return choice;
}

void setting_follow(Machine *machine, const Call *call, const DrawSetting *setting)
{
    ServerState *state = &machine->context->state;
    SettingValue value = {{0}};
    floats_at(call, setting->argument, value.items, setting_item_count(setting));
    for (size_t i = 0; setting->enums && i < setting_item_count(setting); i++) {
        value.items[i] = (float)choice_at(call, setting->argument + i, setting);
        if (value.items[i] < 0) {
            state->setting_problems[setting - draw_settings] =
                problem_new(machine, call, "a pipeline's `%s` cannot be %s", setting->key,
                            name_at(machine, call, setting->argument + i));
            return;
        }
    }
    state->setting_problems[setting - draw_settings] = NULL;
    setting_put(setting, &state->settings, value);
}

/* One call can serve several rows, which follow each other. The rule's detail is the first. */
static void follow_rows(Machine *machine, const Call *call)
{
    const CallRule *rule = call->entry->rule;
    for (int row = rule->detail;
         row < SETTING_COUNT && string_equal(draw_settings[row].call, rule->pattern); row++)
        setting_follow(machine, call, &draw_settings[row]);
}

const CallRule *settings_rule(Arena *arena, const char *function)
{
    for (int row = 0; row < SETTING_COUNT; row++) {
        const CallRule rule = {draw_settings[row].call, follow_rows, 0, row};
        if (string_equal(rule.pattern, function))
            return arena_copy(arena, &rule, sizeof rule);
    }
    return NULL;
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
        else if (!setting->initial_does_nothing ||
                 !setting_equals(setting, &state->settings, setting->initial))
            setting_put(setting, draw, setting_get(setting, &state->settings));
    }
}

bool settings_touch_pixels(const Machine *machine, bool has_depth_target)
{
    FOR_EACH_SETTING (setting) {
        if ((setting->traits & (MIXES_WITH_TARGET | DROPS_FRAGMENTS)) &&
            (setting->scope != SCOPE_DEPTH_TARGET || has_depth_target) &&
            is_enabled(machine, setting->capability.value))
            return true;
    }
    return false;
}
