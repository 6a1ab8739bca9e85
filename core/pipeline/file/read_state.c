/* A draw's fixed-function values. A matrix may be given as the GL calls that would make it. */
#include "core/pipeline/file/reader.h"

#include "core/gl/matrix.h"

#include <math.h>

static const struct {
    const char *name;
    int least; /* arguments; `usual` has the ones that may be left out */
    int most;
    double usual[6];
    Matrix (*make)(const double *);
} transforms[] = {
    {"translate", 2, 3, {0}, matrix_translate}, {"scale", 2, 3, {1, 1, 1}, matrix_scale},
    {"rotate", 4, 4, {0}, matrix_rotate},       {"ortho", 4, 6, {0, 0, 0, 0, -1, 1}, matrix_ortho},
    {"frustum", 6, 6, {0}, matrix_frustum},     {"perspective", 4, 4, {0}, matrix_perspective},
};

static bool apply_transform(PipelineReader *reader, const YamlNode *node, Matrix *matrix)
{
    const char *words[COUNT_OF(transforms)];
    for (size_t i = 0; i < COUNT_OF(transforms); i++)
        words[i] = transforms[i].name;
    const YamlNode key = {.location = yaml_key_location(node), .text = node->key};
    int kind = 0;
    if (!yaml_get_choice(&key, &(Names){"transform", words, COUNT_OF(words)}, &kind, reader->error))
        return false;
    double arguments[6];
    for (size_t i = 0; i < COUNT_OF(arguments); i++)
        arguments[i] = transforms[kind].usual[i];
    if (read_doubles(reader, node, transforms[kind].least, transforms[kind].most, arguments) < 0)
        return false;
    *matrix = matrix_multiply(*matrix, transforms[kind].make(arguments));
    return true;
}

static bool read_transforms(PipelineReader *reader, const YamlNode *list, float value[16])
{
    Matrix matrix = matrix_identity();
    for (size_t i = 0; i < yaml_count(list); i++) {
        const YamlNode *calls = yaml_item(list, i);
        if (!yaml_expect_map(calls, NULL, reader->error))
            return false;
        for (size_t j = 0; j < calls->count; j++) {
            if (!apply_transform(reader, &calls->items[j], &matrix))
                return false;
        }
    }
    for (size_t i = 0; i < 16; i++) {
        value[i] = (float)matrix.at[i];
        if (!isfinite(value[i]))
            return yaml_fail(list, reader->error,
                             "the matrix is not finite: do two planes coincide?");
    }
    return true;
}

static bool read_state_value(PipelineReader *reader, const YamlNode *node, State *state)
{
    const char *words[STATE_KEY_COUNT];
    for (StateKey each = 0; each < STATE_KEY_COUNT; each++)
        words[each] = state_info(each)->name;
    const Names names = {"state", words, STATE_KEY_COUNT};
    unsigned index = 0;
    const YamlNode word = {.location = yaml_key_location(node),
                           .text = split_index(reader, node->key, &index)};
    StateKey key = STATE_MODELVIEW;
    if (!read_enum(reader, &word, &names, &key))
        return false;
    const StateInfo *info = state_info(key);
    if (index >= info->count)
        return yaml_fail(&word, reader->error, "the indices of %s run from 0 to %u", info->name,
                         info->count - 1);
    const int size = (int)info->size;
    float value[16] = {0};
    const bool has_calls =
        size == 16 && yaml_count(node) > 0 && yaml_item(node, 0)->kind == YAML_MAP;
    if (has_calls ? !read_transforms(reader, node, value)
                  : read_floats(reader, node, size, size, value) < 0)
        return false;
    state_set(reader->arena, state, key, index, value);
    return true;
}

bool read_state(PipelineReader *reader, const YamlNode *node, State *state)
{
    if (!yaml_expect_map(node, NULL, reader->error))
        return false;
    for (size_t i = 0; node && i < node->count; i++) {
        if (!read_state_value(reader, &node->items[i], state))
            return false;
    }
    return true;
}
