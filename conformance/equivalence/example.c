/* Prints one seeded input, so that a person can follow a difference by hand. */
#include "conformance/equivalence/example.h"

#include <string.h>

enum { MAX_UNIFORM_LINES = 64 };

typedef struct Example {
    Text *text;
    const Seeding *seeding;
    size_t round;
    size_t sample;
    State state;
    size_t uniforms;
} Example;

static void add_values(Text *text, const float *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        text_add(text, i > 0 ? ", " : count > 1 ? "(" : "");
        text_add_float(text, values[i]);
    }
    text_add(text, count > 1 ? ")" : "");
}

static void describe_attribute(const Example *example, const Slot *slot)
{
    float value[4];
    if (strcmp(slot->key, "gl_FragCoord") == 0) {
        sample_position(example->seeding, example->sample, 0, value);
        const StateValue range = state_get(&example->state, STATE_DEPTH_RANGE, 0);
        const float depth = value[2] / value[3] / 2 + 0.5F;
        const float window[] = {(float)example->sample + 0.5F, (float)example->round + 0.5F,
                                range.value[0] + depth * (range.value[1] - range.value[0]),
                                1 / value[3]};
        add_values(example->text, window, 4);
        return;
    }
    if (strcmp(slot->key, "gl_FrontFacing") == 0) {
        text_add(example->text,
                 sample_faces_back(example->seeding, example->sample) ? "false" : "true");
        return;
    }
    const bool is_sloped = sample_is_sloped(example->seeding, example->sample);
    for (unsigned corner = 0; corner < (is_sloped ? 3U : 1U); corner++) {
        seed_attribute(example->seeding, slot, example->round, example->sample, corner, value);
        text_add(example->text, corner > 0 ? ", " : is_sloped ? "the mean of the corners " : "");
        add_values(example->text, value, slot->type.rows);
    }
}

static void describe_texture(const Example *example, const Slot *sampler)
{
    Text *text = example->text;
    const Texture texture = seed_texture(example->seeding, sampler, example->round);
    const size_t lanes = sampler->type.shadow ? 1 : 4;
    const bool is_flat = round_has_flat_textures(example->round);
    const size_t layer_size = (size_t)texture.width * (size_t)texture.height;
    text_format(text, "%dx%d texels, nearest, %s, %s", texture.width, texture.height,
                texture.sampling.wrap[0] == WRAP_REPEAT ? "repeating" : "clamped to the edge",
                is_flat              ? "all "
                : texture.levels > 1 ? "with mipmaps; level 0 is"
                                     : "of which");
    for (size_t i = 0; i < (is_flat ? 1 : layer_size * (size_t)texture.depth); i++) {
        float value[4];
        seed_texel(example->seeding, sampler, example->round, i, value);
        if (!is_flat) {
            text_format(text, "\n      [%zu, %zu", i % (size_t)texture.width,
                        i % layer_size / (size_t)texture.width);
            text_add(text, texture.depth > 1
                               ? arena_format(text->arena, ", %zu] = ", i / layer_size)
                               : "] = ");
        }
        add_values(text, value, lanes);
    }
}

static void describe_slot(Example *example, const Subject *subject, const Slot *slot)
{
    if (slot->kind == SLOT_STATE || slot->kind == SLOT_OUTPUT ||
        (slot->kind == SLOT_UNIFORM && ++example->uniforms > MAX_UNIFORM_LINES))
        return;
    text_format(example->text, "    %s = ", slot->name);
    if (slot->kind == SLOT_ATTRIBUTE) {
        describe_attribute(example, slot);
    } else if (slot->kind == SLOT_SAMPLER) {
        describe_texture(example, slot);
    } else {
        float value[16];
        seed_uniform(example->seeding, subject, slot, example->round, &example->state, value);
        add_values(example->text, value, type_components(slot->type));
    }
    if (!slot->is_paired)
        text_format(example->text, "%s(only in %s)", slot->kind == SLOT_SAMPLER ? "\n      " : "  ",
                    subject->file);
    text_add(example->text, "\n");
}

void describe_input(Text *text, const Seeding *seeding, size_t round, size_t sample)
{
    Example example = {text, seeding, round, sample, seed_state(text->arena, seeding, round), 0};
    text_add(text, "  for this input:\n");
    const size_t start = text->size;
    for (size_t i = 0; i < seeding->original->slots.count; i++)
        describe_slot(&example, seeding->original, seeding->original->slots.items[i]);
    for (size_t i = 0; i < seeding->port->slots.count; i++) {
        if (!seeding->port->slots.items[i]->is_paired)
            describe_slot(&example, seeding->port, seeding->port->slots.items[i]);
    }
    if (example.uniforms > MAX_UNIFORM_LINES)
        text_format(text, "    and %zu more uniforms\n", example.uniforms - MAX_UNIFORM_LINES);
    for (size_t i = 0; i < example.state.count; i++) {
        const StateValue *entry = &example.state.items[i];
        const StateInfo *info = state_info(entry->key);
        text_format(text, "    state %s", info->name);
        if (info->count > 1)
            text_format(text, "[%u]", entry->index);
        text_add(text, " = ");
        add_values(text, entry->value, info->size);
        text_add(text, "\n");
    }
    if (text->size == start)
        text_add(text, "    any: neither shader reads one\n");
}
