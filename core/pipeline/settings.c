#include "core/pipeline/settings.h"

#include "core/pipeline/names.h"
#include "core/pipeline/parameters.h"

#include <string.h>

const GlEnum gl_tests[TEST_COUNT] = {
    [TEST_OFF] = {"GL_ALWAYS", 0x0207},        [TEST_NEVER] = {"GL_NEVER", 0x0200},
    [TEST_LESS] = {"GL_LESS", 0x0201},         [TEST_EQUAL] = {"GL_EQUAL", 0x0202},
    [TEST_LEQUAL] = {"GL_LEQUAL", 0x0203},     [TEST_GREATER] = {"GL_GREATER", 0x0204},
    [TEST_NOTEQUAL] = {"GL_NOTEQUAL", 0x0205}, [TEST_GEQUAL] = {"GL_GEQUAL", 0x0206},
    [TEST_ALWAYS] = {"GL_ALWAYS", 0x0207},
};

const GlEnum gl_blend_factors[BLEND_FACTOR_COUNT] = {
    [BLEND_OFF] = {"GL_ZERO", 0},
    [BLEND_ZERO] = {"GL_ZERO", 0},
    [BLEND_ONE] = {"GL_ONE", 1},
    [BLEND_SRC_COLOR] = {"GL_SRC_COLOR", 0x0300},
    [BLEND_ONE_MINUS_SRC_COLOR] = {"GL_ONE_MINUS_SRC_COLOR", 0x0301},
    [BLEND_SRC_ALPHA] = {"GL_SRC_ALPHA", 0x0302},
    [BLEND_ONE_MINUS_SRC_ALPHA] = {"GL_ONE_MINUS_SRC_ALPHA", 0x0303},
    [BLEND_DST_ALPHA] = {"GL_DST_ALPHA", 0x0304},
    [BLEND_ONE_MINUS_DST_ALPHA] = {"GL_ONE_MINUS_DST_ALPHA", 0x0305},
    [BLEND_DST_COLOR] = {"GL_DST_COLOR", 0x0306},
    [BLEND_ONE_MINUS_DST_COLOR] = {"GL_ONE_MINUS_DST_COLOR", 0x0307},
    [BLEND_SRC_ALPHA_SATURATE] = {"GL_SRC_ALPHA_SATURATE", 0x0308},
    [BLEND_CONSTANT_COLOR] = {"GL_CONSTANT_COLOR", 0x8001},
    [BLEND_ONE_MINUS_CONSTANT_COLOR] = {"GL_ONE_MINUS_CONSTANT_COLOR", 0x8002},
    [BLEND_CONSTANT_ALPHA] = {"GL_CONSTANT_ALPHA", 0x8003},
    [BLEND_ONE_MINUS_CONSTANT_ALPHA] = {"GL_ONE_MINUS_CONSTANT_ALPHA", 0x8004},
};

const GlEnum gl_culls[CULL_COUNT] = {
    [CULL_NONE] = {"GL_BACK", 0x0405},
    [CULL_BACK] = {"GL_BACK", 0x0405},
    [CULL_FRONT] = {"GL_FRONT", 0x0404},
    [CULL_BOTH] = {"GL_FRONT_AND_BACK", 0x0408},
};

const GlEnum gl_blend_equations[EQUATION_COUNT] = {
    [EQUATION_ADD] = {"GL_FUNC_ADD", 0x8006},
    [EQUATION_SUBTRACT] = {"GL_FUNC_SUBTRACT", 0x800A},
    [EQUATION_REVERSE_SUBTRACT] = {"GL_FUNC_REVERSE_SUBTRACT", 0x800B},
    [EQUATION_MIN] = {"GL_MIN", 0x8007},
    [EQUATION_MAX] = {"GL_MAX", 0x8008},
};

const GlEnum gl_stencil_ops[STENCIL_OP_COUNT] = {
    [STENCIL_KEEP] = {"GL_KEEP", 0x1E00},
    [STENCIL_ZERO] = {"GL_ZERO", 0},
    [STENCIL_REPLACE] = {"GL_REPLACE", 0x1E01},
    [STENCIL_INCREMENT] = {"GL_INCR", 0x1E02},
    [STENCIL_DECREMENT] = {"GL_DECR", 0x1E03},
    [STENCIL_INVERT] = {"GL_INVERT", 0x150A},
    [STENCIL_INCREMENT_WRAP] = {"GL_INCR_WRAP", 0x8507},
    [STENCIL_DECREMENT_WRAP] = {"GL_DECR_WRAP", 0x8508},
};

const GlEnum gl_windings[WINDING_COUNT] = {
    [WINDING_CCW] = {"GL_CCW", 0x0901},
    [WINDING_CW] = {"GL_CW", 0x0900},
};

const GlEnum gl_faces[2] = {{"GL_FRONT", 0x0404}, {"GL_BACK", 0x0405}};

static const GlEnum gl_shade_models[] = {{"GL_SMOOTH", 0x1D01}, {"GL_FLAT", 0x1D00}};

#define CHOICE_OF(name) .type = SETTING_CHOICES, .words = &name##_names, .enums = gl_##name##s
#define UP_TO(limit) .type = SETTING_INTEGERS, .largest = (limit)
#define BITS_OF(mask) .type = SETTING_BITS, .largest = (mask)
#define UNDER(field) .parent = (&draw_settings[SETTING_##field])
#define PLACE(member) .offset = offsetof(Draw, member), .size = sizeof(((Draw *)NULL)->member)
#define AS_COMMON_ROW(type, field, bounds, ...) {__VA_ARGS__, PLACE(field)},
#define AS_FIXED_ROW(type, field, bounds, ...) {__VA_ARGS__, PLACE(fixed.field), .is_fixed = true},

const DrawSetting draw_settings[SETTING_COUNT] = {COMMON_SETTINGS(AS_COMMON_ROW)
                                                      FIXED_SETTINGS(AS_FIXED_ROW)};

static bool is_made_of_bools(const DrawSetting *setting)
{
    return setting->type == SETTING_FLAG || setting->type == SETTING_CHANNELS;
}

/* Enums, floats, integers and sets all have the size of an unsigned. */
size_t setting_item_count(const DrawSetting *setting)
{
    return setting->size / (is_made_of_bools(setting) ? sizeof(bool) : sizeof(unsigned));
}

size_t setting_half_count(const DrawSetting *setting)
{
    return setting_item_count(setting) / (setting->halves == HALVES_NONE ? 1 : 2);
}

SettingValue setting_doubled(const DrawSetting *setting, SettingValue value)
{
    const size_t half = setting_half_count(setting);
    for (size_t i = half; i < setting_item_count(setting); i++)
        value.items[i] = value.items[i - half];
    return value;
}

bool setting_halves_differ(const DrawSetting *setting, const Draw *draw)
{
    return setting->halves != HALVES_NONE &&
           !setting_equals(setting, draw, setting_doubled(setting, setting_get(setting, draw)));
}

size_t setting_shown_count(const DrawSetting *setting, const Draw *draw)
{
    return setting_halves_differ(setting, draw) ? setting_item_count(setting)
                                                : setting_half_count(setting);
}

size_t setting_enum_count(const DrawSetting *setting)
{
    if (!setting->enums)
        return 0;
    return setting->words ? setting->words->count : 2; /* a flag's are for false and true */
}

SettingValue setting_get(const DrawSetting *setting, const Draw *draw)
{
    const void *field = (const char *)draw + setting->offset;
    SettingValue value = {{0}};
    for (size_t i = 0; i < setting_item_count(setting); i++) {
        if (is_made_of_bools(setting))
            value.items[i] = ((const bool *)field)[i];
        else if (setting->type == SETTING_NUMBERS)
            value.items[i] = ((const float *)field)[i];
        else
            value.items[i] = (float)((const unsigned *)field)[i];
    }
    return value;
}

void setting_put(const DrawSetting *setting, Draw *draw, SettingValue value)
{
    void *field = (char *)draw + setting->offset;
    for (size_t i = 0; i < setting_item_count(setting); i++) {
        if (is_made_of_bools(setting))
            ((bool *)field)[i] = value.items[i] != 0;
        else if (setting->type == SETTING_NUMBERS)
            ((float *)field)[i] = value.items[i];
        else
            ((unsigned *)field)[i] = (unsigned)value.items[i];
    }
}

bool setting_equals(const DrawSetting *setting, const Draw *draw, SettingValue value)
{
    const SettingValue own = setting_get(setting, draw);
    bool same = true;
    for (size_t i = 0; i < COUNT_OF(own.items); i++)
        same = same && own.items[i] == value.items[i];
    return same;
}

SettingValue setting_unused(const DrawSetting *setting)
{
    return setting->capability.name ? (SettingValue){{0}} : setting->initial;
}

bool setting_is_used(const DrawSetting *setting, const Draw *draw)
{
    return !setting_equals(setting, draw, setting_unused(setting));
}

bool draw_sets_halves_apart(const Draw *draw)
{
    FOR_EACH_SETTING (setting) {
        if (setting->halves != HALVES_IN_CALL && setting_halves_differ(setting, draw))
            return true;
    }
    return false;
}

void draw_reset_settings(Draw *draw)
{
    FOR_EACH_SETTING (setting)
        setting_put(setting, draw, setting_unused(setting));
}

static bool bears_on_fragments(StateKey key)
{
    return key == STATE_TEXENV_COLOR || key == STATE_FOG_COLOR || key == STATE_FOG_PARAMETERS;
}

void draw_drop_vertex_state(Draw *draw)
{
    FOR_EACH_SETTING (setting) {
        if (setting->group &
            (GROUP_POINT | GROUP_LINE | GROUP_POLYGON | GROUP_LIGHTING | GROUP_TRANSFORM))
            draw_drop_setting(draw, setting);
    }
    memset(draw->fixed.texgen, 0, sizeof draw->fixed.texgen);
    for (StateKey key = 0; key < STATE_KEY_COUNT; key++) {
        if (!bears_on_fragments(key))
            draw_drop_state(draw, key);
    }
}

bool draw_has_trait(const Draw *draw, unsigned traits)
{
    FOR_EACH_SETTING (setting) {
        if ((setting->traits & traits) && setting_is_used(setting, draw))
            return true;
    }
    return false;
}
