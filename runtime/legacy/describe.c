/* Puts a pass's key into words, for the message about a draw that has no pass. */
#include "runtime/legacy/key.h"
#include <GL/gl.h>

void legacy_add_text(LegacyText *text, const char *string)
{
    for (size_t i = 0; string[i] != '\0' && text->size + 1U < sizeof text->data; i++) {
        text->data[text->size] = string[i];
        text->size++;
    }
    text->data[text->size] = '\0';
}

void legacy_add_number(LegacyText *text, unsigned long long number, unsigned base)
{
    char digits[24] = {0};
    size_t first = sizeof digits - 1U;
    unsigned long long rest = number;
    do {
        first--;
        digits[first] = "0123456789abcdef"[rest % base];
        rest /= base;
    } while (rest > 0U);
    legacy_add_text(text, &digits[first]);
}

#define WORD(name)                                                                                 \
    {                                                                                              \
        GL_##name, "GL_" #name                                                                     \
    }

static void add_choice(LegacyText *text, const char *before, uint16_t value)
{
    // clang-format off
    static const struct {
        uint16_t value;
        const char *name;
    } words[] = {
        WORD(TEXTURE_1D), WORD(TEXTURE_2D), WORD(TEXTURE_3D), WORD(TEXTURE_CUBE_MAP),
        WORD(TEXTURE_RECTANGLE_ARB), WORD(NEAREST), WORD(LINEAR), WORD(NEAREST_MIPMAP_NEAREST),
        WORD(LINEAR_MIPMAP_NEAREST), WORD(NEAREST_MIPMAP_LINEAR), WORD(LINEAR_MIPMAP_LINEAR),
        WORD(CLAMP), WORD(CLAMP_TO_EDGE), WORD(CLAMP_TO_BORDER), WORD(REPEAT),
        WORD(MIRRORED_REPEAT), WORD(MODULATE), WORD(REPLACE), WORD(DECAL), WORD(ADD), WORD(BLEND),
        WORD(COMBINE), WORD(FRONT), WORD(BACK), WORD(FRONT_AND_BACK), WORD(AMBIENT), WORD(DIFFUSE),
        WORD(SPECULAR), WORD(EMISSION), WORD(AMBIENT_AND_DIFFUSE), WORD(NORMALIZE),
        WORD(RESCALE_NORMAL), WORD(EXP), WORD(EXP2), WORD(NEVER), WORD(LESS), WORD(EQUAL),
        WORD(LEQUAL), WORD(GREATER), WORD(NOTEQUAL), WORD(GEQUAL), WORD(OBJECT_LINEAR),
        WORD(EYE_LINEAR), WORD(SPHERE_MAP), WORD(REFLECTION_MAP), WORD(NORMAL_MAP),
        WORD(ADD_SIGNED), WORD(INTERPOLATE), WORD(SUBTRACT), WORD(DOT3_RGB), WORD(DOT3_RGBA),
        WORD(TEXTURE), WORD(PREVIOUS), WORD(CONSTANT), WORD(PRIMARY_COLOR), WORD(CLEAR),
        WORD(AND), WORD(AND_REVERSE), WORD(AND_INVERTED), WORD(NOOP), WORD(XOR), WORD(OR),
        WORD(NOR), WORD(EQUIV), WORD(INVERT), WORD(OR_REVERSE), WORD(COPY_INVERTED),
        WORD(OR_INVERTED), WORD(NAND), WORD(SET),
    };
    // clang-format on
    for (size_t i = 0; i < sizeof words / sizeof words[0]; i++) {
        if (words[i].value == value) {
            legacy_add_text(text, before);
            legacy_add_text(text, words[i].name);
        }
    }
}

static void add_if(LegacyText *text, unsigned flag, const char *string)
{
    legacy_add_text(text, flag != 0U ? string : "");
}

static void add_format(LegacyText *text, const char *before, uint16_t format)
{
    static const char *const channels[] = {"RGBA",  "RGB",      "LUMINANCE", "LUMINANCE_ALPHA",
                                           "ALPHA", "INTENSITY"};
    if (format == (uint16_t)LEGACY_DEPTH) {
        legacy_add_text(text, before);
        legacy_add_text(text, "depths");
    }
    if (format != 0U && format < (uint16_t)LEGACY_DEPTH) {
        legacy_add_text(text, before);
        legacy_add_text(text, channels[(format - 1U) % (sizeof channels / sizeof channels[0])]);
        legacy_add_text(text, legacy_is_float(format) ? "32F" : "8");
    }
}

static void describe_shape(const LegacyKey *key, LegacyText *text)
{
    static const char *const shapes[] = {"polygons", "lines", "points", "bitmaps", "pixels"};
    add_if(text, key->is_flat, "flat ");
    add_if(text, key->is_smooth, "smooth ");
    add_if(text, key->is_stippled, "stippled ");
    add_if(text, key->is_attenuated, "attenuated ");
    add_if(text, key->is_wide != 0U && (key->is_smooth | key->is_stippled) == 0U, "wide ");
    legacy_add_text(text, key->sprite_origin != 0U ? "sprites" : shapes[key->shape]);
    add_format(text, " of ", key->pixel_format);
    add_if(text, key->is_outline, " that outline polygons");
    add_choice(text, ", culling ", key->culled_face);
    add_if(text, key->is_clockwise, ", clockwise");
    add_if(text, key->is_offset, ", offset");
}

static void describe_lights(const LegacyKey *key, LegacyText *text)
{
    add_if(text, key->is_lit, key->is_two_sided != 0U ? ", two-sided lighting" : ", lighting");
    for (unsigned i = 0; i < LEGACY_LIGHTS; i++) {
        if (key->lights[i] != 0U) {
            legacy_add_text(text, (key->lights[i] & LIGHT_IS_POSITIONAL) != 0U ? ", positional "
                                                                               : ", directional ");
            add_if(text, key->lights[i] & LIGHT_IS_SPOT, "spot ");
            legacy_add_text(text, "GL_LIGHT");
            legacy_add_number(text, i, 10);
        }
    }
    add_if(text, key->has_local_viewer, ", a local viewer");
    add_if(text, key->has_separate_specular, ", a separate specular colour");
    add_choice(text, ", colour material for ", key->color_material[0]);
    add_choice(text, " ", key->color_material[1]);
    add_choice(text, ", ", key->normals);
    add_if(text, key->has_back_colors, ", back colours");
}

static void describe_sampler(const LegacySampler *sampler, LegacyText *text)
{
    add_choice(text, ", a ", sampler->target);
    add_format(text, " of ", sampler->format);
    add_choice(text, " under ", sampler->environment);
    if (sampler->unit > 0U) {
        legacy_add_text(text, " on unit ");
        legacy_add_number(text, sampler->unit, 10);
    }
    add_choice(text, " (", sampler->min_filter);
    add_choice(text, " ", sampler->mag_filter);
    add_choice(text, " ", sampler->wrap[0]);
    add_choice(text, " ", sampler->wrap[1]);
    add_choice(text, " ", sampler->target == GL_TEXTURE_3D ? sampler->wrap[2] : 0U);
    add_if(text, sampler->is_odd, ", no power of two");
    add_if(text, legacy_has_layers(sampler->target) ? 0U : sampler->is_stacked,
           ", levels by the shader");
    add_if(text, sampler->min_filter, ")");
    add_if(text, sampler->has_bias, " with a bias");
}

static void describe_combiner(const uint16_t *combiner, const char *before, LegacyText *text)
{
    add_choice(text, before, combiner[0]);
    for (size_t i = 0; i < 3U; i++) {
        add_choice(text, " ", combiner[COMBINER_SOURCES + i]);
    }
    add_if(text, combiner[COMBINER_SCALE] > 1U,
           combiner[COMBINER_SCALE] == 2U ? " times 2" : " times 4");
}

void legacy_describe_key(const LegacyKey *key, LegacyText *text)
{
    if (key->is_locator != 0U) {
        legacy_add_text(text, "the positions along a stippled strip");
        return;
    }
    describe_shape(key, text);
    describe_lights(key, text);
    for (size_t i = 0; i < LEGACY_UNITS && key->samplers[i].target != 0U; i++) {
        describe_sampler(&key->samplers[i], text);
        if (key->samplers[i].environment == GL_COMBINE) {
            describe_combiner(key->combiners[key->samplers[i].unit][0], " with colours by ", text);
            describe_combiner(key->combiners[key->samplers[i].unit][1], " and alphas by ", text);
        }
    }
    for (size_t set = 0; set < TEXCOORD_SLOTS; set++) {
        add_choice(text, ", s from ", key->texgen[set][0]);
        add_choice(text, ", t from ", key->texgen[set][1]);
        add_choice(text, ", r from ", key->texgen[set][2]);
        add_choice(text, ", q from ", key->texgen[set][3]);
    }
    add_if(text, key->clip_planes, ", clip planes");
    add_if(text, key->sums_colors, ", the colour sum");
    add_choice(text, ", fog ", key->fog);
    add_choice(text, ", the alpha test ", key->alpha_test);
    add_choice(text, ", the logic operation ", key->logic_op);
    add_if(text, key->has_pure_colors, " on pure colours");
    for (size_t i = 0; i < LEGACY_TARGETS; i++) {
        add_format(text, i == 0U ? ", into " : " and ", key->targets[i]);
    }
}
