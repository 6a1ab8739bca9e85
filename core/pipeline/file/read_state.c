/* A draw's fixed-function values. A matrix may be given as the GL calls that would make it. */
#include "core/pipeline/file/reader.h"

#include "core/gl/matrix.h"

#include <math.h>

/* The same calls twice. Fixed ones are multiplied in double precision, and rounded once. */
typedef struct MatrixCalls {
    Matrix exact;
    const Formula *formula;
} MatrixCalls;

static const struct {
    FormulaOp op;
    Matrix (*make)(const double *);
} transforms[] = {
    {FORMULA_TRANSLATE, matrix_translate}, {FORMULA_SCALE, matrix_scale},
    {FORMULA_ROTATE, matrix_rotate},       {FORMULA_ORTHO, matrix_ortho},
    {FORMULA_FRUSTUM, matrix_frustum},     {FORMULA_PERSPECTIVE, matrix_perspective},
};

static bool apply_transform(PipelineReader *reader, const YamlNode *node, MatrixCalls *calls)
{
    const char *words[COUNT_OF(transforms)];
    for (size_t i = 0; i < COUNT_OF(transforms); i++)
        words[i] = formula_op_info(transforms[i].op)->name;
    const YamlNode key = {.location = yaml_key_location(node), .text = node->key};
    int kind = 0;
    if (!yaml_get_choice(&key, &(Names){"transform", words, COUNT_OF(words)}, &kind, reader->error))
        return false;
    const FormulaOpInfo *info = formula_op_info(transforms[kind].op);
    const Formula *given = read_numbers(reader, node, info->least, info->takes);
    const Formula *call = given ? reader_call(reader, node, transforms[kind].op, given) : NULL;
    if (!call)
        return false;
    double arguments[6];
    for (size_t i = 0; i < COUNT_OF(arguments); i++)
        arguments[i] = i < given->size ? given->value[i] : info->usual[i];
    calls->exact = matrix_multiply(calls->exact, transforms[kind].make(arguments));
    calls->formula = calls->formula ? reader_apply(reader, node, FORMULA_PRODUCT,
                                                   (const Formula *[]){calls->formula, call}, 2)
                                    : call;
    return calls->formula != NULL;
}

static const Formula *read_transforms(PipelineReader *reader, const YamlNode *list)
{
    MatrixCalls calls = {matrix_identity(), NULL};
    for (size_t i = 0; i < yaml_count(list); i++) {
        const YamlNode *map = yaml_item(list, i);
        if (!yaml_expect_map(map, NULL, reader->error))
            return NULL;
        for (size_t j = 0; j < map->count; j++) {
            if (!apply_transform(reader, &map->items[j], &calls))
                return NULL;
        }
    }
    for (size_t i = 0; i < 16; i++) {
        if (!isfinite((float)calls.exact.at[i])) {
            error_set_at(reader->error, ERROR_INPUT, list->location,
                         "the matrix is not finite: do two planes coincide?");
            return NULL;
        }
    }
    return formula_varies(calls.formula) ? calls.formula
                                         : formula_constant(reader->arena, calls.exact.at, 16);
}

static bool read_state_value(PipelineReader *reader, const YamlNode *node, Command *command)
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
    const Site site = SITE(STATE, .key = key, .index = index);
    if (info->size != 16 || yaml_count(node) == 0 || yaml_item(node, 0)->kind != YAML_MAP)
        return read_site(reader, node, command, site, info->size);
    const Formula *matrix = read_transforms(reader, node);
    if (matrix)
        command_put(reader->arena, command, site, matrix);
    return matrix != NULL;
}

bool read_state(PipelineReader *reader, const YamlNode *node, Command *command)
{
    if (!yaml_expect_map(node, NULL, reader->error))
        return false;
    for (size_t i = 0; node && i < node->count; i++) {
        if (!read_state_value(reader, &node->items[i], command))
            return false;
    }
    return true;
}
