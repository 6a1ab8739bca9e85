/* Writes formulas, and the sections that they rest on. */
#include "core/pipeline/file/write.h"

#include <float.h>
#include <math.h>

static void write_item(PipelineWriter *writer, const char *key, const Formula *formula,
                       bool is_float)
{
    if (formula_varies(formula) || formula->size > 1 || (writer->uses_names && formula->name))
        yaml_put_string(writer->yaml, key,
                        formula_text(writer->scratch, formula, writer->uses_names));
    else if (is_float)
        yaml_put_float(writer->yaml, key, (float)formula->value[0]);
    else
        yaml_put_double(writer->yaml, key, formula->value[0]);
}

void write_formula(PipelineWriter *writer, const char *key, const Formula *formula, bool is_float)
{
    const bool is_plain = !formula_varies(formula) && !formula->unfolded && formula->size > 1;
    if ((writer->uses_names && formula->name) || !(is_plain || formula->op == FORMULA_LIST)) {
        write_item(writer, key, formula, is_float);
        return;
    }
    yaml_open_list(writer->yaml, key, YAML_INLINE);
    for (size_t i = 0; i < (is_plain ? formula->size : formula->count); i++)
        write_item(writer, NULL,
                   is_plain ? formula_item(writer->scratch, formula, i) : formula->operands[i],
                   is_float);
    yaml_close(writer->yaml);
}

void write_formula_list(PipelineWriter *writer, const char *key, const Formula *formula)
{
    if (formula->size == 1)
        yaml_open_list(writer->yaml, key, YAML_INLINE);
    write_formula(writer, formula->size == 1 ? NULL : key, formula, false);
    if (formula->size == 1)
        yaml_close(writer->yaml);
}

bool write_site(PipelineWriter *writer, const char *key, const SiteFormulas *formulas, Site site)
{
    const Formula *formula = formulas_find_written(formulas, site);
    if (!formula)
        return false;
    bool is_one_number =
        formula->op == FORMULA_LIST && formula->count == 4 && formula->size == 4 &&
        (site.kind == SITE_LOCAL || site.kind == SITE_ENV || site.kind == SITE_COLOR);
    for (size_t i = 1; is_one_number && i < 4; i++)
        is_one_number = formulas_equal(formula->operands[0], formula->operands[i]);
    write_formula(writer, key, is_one_number ? formula->operands[0] : formula,
                  site.kind < SITE_VIEWPORT || site.kind == SITE_COLOR);
    return true;
}

typedef struct NameFinder {
    Arena *arena;
    const Pipeline *pipeline;
    Map seen;  /* nodes, by address */
    Map named; /* formulas, by name */
    VEC(const Formula *) found;
    bool has_clash;
} NameFinder;

static void find_names(NameFinder *finder, const Formula *formula)
{
    if (!formula || formula->op == FORMULA_PARAMETER ||
        map_find(&finder->seen, ADDRESS_KEY(formula)))
        return;
    map_enter(finder->arena, &finder->seen, ADDRESS_KEY(formula))->value = finder;
    find_names(finder, formula->unfolded);
    for (size_t i = 0; i < formula->count; i++)
        find_names(finder, formula->operands[i]);
    if (!formula->name)
        return;
    const Formula *known = map_get(&finder->named, formula->name);
    finder->has_clash |= (known && !formulas_equal(known, formula)) ||
                         pipeline_find_parameter(finder->pipeline, formula->name);
    if (!known) {
        map_put(finder->arena, &finder->named, formula->name, (void *)formula);
        vec_push(finder->arena, &finder->found, formula);
    }
}

/* Where two formulas have one name, all are written out in full. */
static void write_names(PipelineWriter *writer, const Pipeline *pipeline)
{
    NameFinder finder = {writer->scratch, .pipeline = pipeline};
    for (size_t i = 0; i < pipeline->conditions.count; i++)
        find_names(&finder, pipeline->conditions.items[i].formula);
    for (size_t i = 0; i < pipeline->ports.count; i++)
        find_names(&finder, pipeline->ports.items[i]->shape_formula);
    for (size_t i = 0; i < pipeline->textures.count; i++) {
        find_names(&finder, pipeline->textures.items[i]->size_formula);
        find_names(&finder, pipeline->textures.items[i]->border_formula);
    }
    const Commands commands = pipeline_list_commands(writer->scratch, pipeline);
    for (size_t i = 0; i < commands.count; i++) {
        const SiteFormulas *formulas = command_formulas(commands.items[i]);
        for (size_t j = 0; j < formulas->count; j++)
            find_names(&finder, formulas->items[j].formula);
    }
    writer->uses_names = finder.found.count > 0 && !finder.has_clash;
    if (!writer->uses_names)
        return;
    write_section(writer, "let");
    for (size_t i = 0; i < finder.found.count; i++) {
        Formula bare = *finder.found.items[i];
        bare.name = NULL;
        write_formula(writer, finder.found.items[i]->name, &bare, false);
    }
    yaml_close(writer->yaml);
}

static void write_numbers(PipelineWriter *writer, const char *key,
                          const PipelineParameter *parameter, const double *numbers, size_t count)
{
    write_formula(writer, key, formula_constant(writer->scratch, numbers, count),
                  !parameter->is_int);
}

static void write_declaration(PipelineWriter *writer, const PipelineParameter *parameter)
{
    yaml_open_map(writer->yaml, parameter->name, YAML_INLINE);
    if (parameter->is_int)
        yaml_put_string(writer->yaml, "type", "int");
    write_numbers(writer, "default", parameter, parameter->value, parameter->size);
    if (parameter->low > -FLT_MAX || parameter->high < FLT_MAX)
        write_numbers(writer, "range", parameter, (const double[]){parameter->low, parameter->high},
                      2);
    yaml_close(writer->yaml);
}

static void write_condition(PipelineWriter *writer, const Condition *condition)
{
    yaml_open_map(writer->yaml, NULL, YAML_INLINE);
    write_formula(writer, "value", condition->formula, false);
    if (!isinf(condition->low))
        yaml_put_double(writer->yaml, "at_least", condition->low);
    if (!isinf(condition->high))
        yaml_put_double(writer->yaml, "at_most", condition->high);
    if (condition->reason)
        yaml_put_string(writer->yaml, "so_that", condition->reason);
    if (condition->origin > 0)
        yaml_put_integer(writer->yaml, "origin", condition->origin);
    yaml_close(writer->yaml);
}

void write_parameters(PipelineWriter *writer, const Pipeline *pipeline)
{
    if (pipeline->parameters.count > 0) {
        write_section(writer, "parameters");
        for (size_t i = 0; i < pipeline->parameters.count; i++)
            write_declaration(writer, &pipeline->parameters.items[i]);
        yaml_close(writer->yaml);
    }
    write_names(writer, pipeline);
    if (pipeline->conditions.count == 0)
        return;
    yaml_put_comment(writer->yaml, NULL);
    yaml_open_list(writer->yaml, "conditions", YAML_LINES);
    for (size_t i = 0; i < pipeline->conditions.count; i++)
        write_condition(writer, &pipeline->conditions.items[i]);
    yaml_close(writer->yaml);
}

static bool write_test_vector(PipelineWriter *writer, const TestVector *vector)
{
    yaml_open_map(writer->yaml, vector->name, YAML_LINES);
    yaml_open_map(writer->yaml, "set", YAML_INLINE);
    for (size_t i = 0; i < vector->values.count; i++) {
        const PipelineParameter *parameter = &vector->values.items[i];
        write_numbers(writer, parameter->name, parameter, parameter->value, parameter->size);
    }
    yaml_close(writer->yaml);
    yaml_open_map(writer->yaml, "arrays", YAML_INLINE);
    for (size_t i = 0; i < vector->arrays.count; i++) {
        const NamedArray *named = &vector->arrays.items[i];
        if (!write_array(writer, named->name,
                         arena_format(writer->scratch, "%s.%s", vector->name, named->name),
                         named->array))
            return false;
    }
    yaml_close(writer->yaml);
    yaml_close(writer->yaml);
    return true;
}

bool write_test_vectors(PipelineWriter *writer, const Pipeline *pipeline)
{
    if (pipeline->vectors.count == 0)
        return true;
    write_section(writer, "vectors");
    for (size_t i = 0; i < pipeline->vectors.count; i++) {
        if (!write_test_vector(writer, &pipeline->vectors.items[i]))
            return false;
    }
    yaml_close(writer->yaml);
    return true;
}
