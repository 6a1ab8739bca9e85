/* Writes what read_units.c reads. */
#include "core/pipeline/file/write.h"

#include <string.h>

static void write_words(PipelineWriter *writer, const char *key, const Names *names, size_t count,
                        const unsigned *values)
{
    yaml_open_list(writer->yaml, key, YAML_INLINE);
    for (size_t i = 0; i < count; i++)
        yaml_put_string(writer->yaml, NULL, names->items[values[i]]);
    yaml_close(writer->yaml);
}

void write_combiners(PipelineWriter *writer, const Binding *binding)
{
    for (CombinePart part = 0; binding->env == ENV_COMBINE && part < PART_COUNT; part++) {
        const Combiner *combiner = &binding->combiners[part];
        const size_t count = combiner_argument_count(combiner);
        yaml_open_map(writer->yaml, combiner_names[part].key, YAML_INLINE);
        yaml_put_string(writer->yaml, "function", combine_function_names.items[combiner->function]);
        write_words(writer, "sources", &combine_source_names, count, combiner->sources);
        if (memcmp(combiner->operands, combiner_initial(part).operands,
                   count * sizeof *combiner->operands) != 0)
            write_words(writer, "operands", &combine_operand_names, count, combiner->operands);
        if (combiner->scale != 1)
            yaml_put_integer(writer->yaml, "scale", combiner->scale);
        yaml_close(writer->yaml);
    }
}

void write_texgen(PipelineWriter *writer, const FixedFunction *fixed)
{
    size_t written = 0;
    for (unsigned set = 0; set < MAX_TEXCOORDS; set++) {
        const size_t count = texgen_used_lanes(fixed->texgen[set]);
        if (count == 0)
            continue;
        if (written++ == 0)
            yaml_open_map(writer->yaml, "texgen", YAML_INLINE);
        write_words(writer, arena_format(writer->scratch, "texcoord%u", set), &texgen_names, count,
                    fixed->texgen[set]);
    }
    if (written > 0)
        yaml_close(writer->yaml);
}
