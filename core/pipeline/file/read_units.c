/* What a draw sets for each texture unit: combiners and generated coordinates. */
#include "core/pipeline/file/reader.h"

/* A list of up to `most` words. What it leaves out keeps its value. */
static bool read_words(PipelineReader *reader, const YamlNode *node, const Names *names,
                       size_t most, unsigned *values)
{
    if (yaml_count(node) > most)
        return yaml_fail(node, reader->error, "expected a list of at most %zu", most);
    for (size_t i = 0; i < yaml_count(node); i++) {
        if (!read_enum(reader, yaml_item(node, i), names, &values[i]))
            return false;
    }
    return true;
}

static bool read_combiner(PipelineReader *reader, const YamlNode *node, Combiner *combiner)
{
    return yaml_expect_map(node, YAML_KEYS("function", "sources", "operands", "scale"),
                           reader->error) &&
           read_enum(reader, yaml_find(node, "function"), &combine_function_names,
                     &combiner->function) &&
           read_words(reader, yaml_find(node, "sources"), &combine_source_names, COMBINE_ARGUMENTS,
                      combiner->sources) &&
           read_words(reader, yaml_find(node, "operands"), &combine_operand_names,
                      COMBINE_ARGUMENTS, combiner->operands) &&
           read_int(reader, yaml_find(node, "scale"), 1, 4, &combiner->scale);
}

bool read_combiners(PipelineReader *reader, const YamlNode *map, Binding *binding)
{
    for (CombinePart part = 0; part < PART_COUNT; part++) {
        const YamlNode *node = yaml_find(map, combiner_names[part].key);
        if (node && binding->env != ENV_COMBINE)
            return yaml_fail(node, reader->error, "`%s` is only for `env: combine`",
                             combiner_names[part].key);
        if (binding->env == ENV_COMBINE)
            binding->combiners[part] = combiner_initial(part);
        if (node && !read_combiner(reader, node, &binding->combiners[part]))
            return false;
    }
    return true;
}

bool read_texgen(PipelineReader *reader, const YamlNode *map, FixedFunction *fixed)
{
    static const char *const keys[MAX_TEXCOORDS + 1] = {"texcoord0", "texcoord1", "texcoord2",
                                                        "texcoord3", "texcoord4", "texcoord5",
                                                        "texcoord6", "texcoord7", NULL};
    if (map && !yaml_expect_map(map, keys, reader->error))
        return false;
    for (size_t set = 0; map && set < MAX_TEXCOORDS; set++) {
        if (!read_words(reader, yaml_find(map, keys[set]), &texgen_names, 4, fixed->texgen[set]))
            return false;
    }
    return true;
}
