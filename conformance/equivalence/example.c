#include "conformance/equivalence/example.h"

#include <string.h>

enum { MAX_UNIFORM_LINES = 64, MAX_TEXEL_LINES = 32 };

typedef struct Example {
    Text *text;
    const SharedValues *values;
    const float *input;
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

static void describe_attribute(const Example *example, const Slot *slot, Feed feed)
{
    const InputSpace *space = example->values->space;
    float corners[3][4];
    if (feed.kind == FEED_FRAG_COORD) {
        double frag_coord[4];
        values_frag_coord(example->values, example->input, frag_coord);
        for (size_t i = 0; i < 4; i++)
            corners[0][i] = (float)frag_coord[i];
        add_values(example->text, corners[0], 4);
        return;
    }
    if (feed.kind == FEED_FRONT_FACING) {
        const bool faces_back = example->input[space->fragment + FRAGMENT_FACES_BACK] != 0;
        text_add(example->text, faces_back ? "false" : "true");
        return;
    }
    bool is_sloped = false;
    for (unsigned corner = 0; corner < 3; corner++) {
        values_attribute(space, example->input, slot, feed, corner, corners[corner]);
        for (size_t i = 0; i < slot->type.rows; i++)
            is_sloped |= corners[corner][i] != corners[0][i];
    }
    for (unsigned corner = 0; corner < (is_sloped ? 3U : 1U); corner++) {
        text_add(example->text, corner > 0 ? ", " : is_sloped ? "the mean of the corners " : "");
        add_values(example->text, corners[corner], slot->type.rows);
    }
}

static void describe_texture(const Example *example, const Slot *sampler, const InputGroup *group)
{
    Text *text = example->text;
    const EvalTexture *texture = &example->values->textures[group->texture];
    const bool is_flat = example->input[group->first + TEXTURE_AMPLITUDE] == 0;
    const int *size = texture->size;
    const int count = is_flat ? 1 : size[0] * size[1] * size[2];
    text_format(text, "%dx%d texels, %s, %s, %s", size[0], size[1],
                texture->is_linear ? "linear" : "nearest",
                texture->repeats ? "repeating" : "clamped to the edge",
                is_flat               ? "all "
                : texture->levels > 1 ? "with mipmaps; level 0 is"
                                      : "of which");
    for (int i = 0; i < count && i < MAX_TEXEL_LINES; i++) {
        if (!is_flat) {
            text_format(text, "\n      [%d, %d", i % size[0], i / size[0] % size[1]);
            if (size[2] > 1)
                text_format(text, ", %d", i / size[0] / size[1]);
            text_add(text, "] = ");
        }
        add_values(text, texture->texels + 4 * i, sampler->type.shadow ? 1 : 4);
    }
    if (count > MAX_TEXEL_LINES)
        text_format(text, "\n      and %d more", count - MAX_TEXEL_LINES);
}

static void describe_slot(Example *example, const Subject *subject, const Slot *slot, Feed feed)
{
    if (feed.kind == FEED_NONE ||
        (slot->kind == SLOT_UNIFORM && ++example->uniforms > MAX_UNIFORM_LINES))
        return;
    text_format(example->text, "    %s = ", slot->name);
    if (slot->kind == SLOT_ATTRIBUTE) {
        describe_attribute(example, slot, feed);
    } else if (slot->kind == SLOT_SAMPLER) {
        describe_texture(example, slot, &example->values->space->groups.items[feed.group]);
    } else {
        float value[16];
        values_uniform(example->values, example->text->arena, slot, feed, value);
        add_values(example->text, value, type_components(slot->type));
    }
    if (!slot->is_paired)
        text_format(example->text, "%s(only in %s)", slot->kind == SLOT_SAMPLER ? "\n      " : "  ",
                    subject->file);
    text_add(example->text, "\n");
}

void describe_input(Text *text, SharedValues *values, const float *input)
{
    Example example = {text, values, input, 0};
    values_load(values, input);
    text_add(text, "  for this input:\n");
    const size_t start = text->size;
    for (Role role = 0; role < ROLE_COUNT; role++) {
        const Subject *subject = values->space->subjects[role];
        for (size_t i = 0; i < subject->slots.count; i++) {
            const Slot *slot = subject->slots.items[i];
            if (role == ROLE_ORIGINAL || !slot->is_paired)
                describe_slot(&example, subject, slot, values->space->feeds[role][i]);
        }
    }
    if (example.uniforms > MAX_UNIFORM_LINES)
        text_format(text, "    and %zu more uniforms\n", example.uniforms - MAX_UNIFORM_LINES);
    for (size_t i = 0; i < values->state.count; i++) {
        const StateValue *entry = &values->state.items[i];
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
