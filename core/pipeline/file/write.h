/* The state of writing one pipeline. A value that is the reader's default is left out. */
#ifndef GLSTEP_CORE_PIPELINE_FILE_WRITE_H
#define GLSTEP_CORE_PIPELINE_FILE_WRITE_H

#include "core/pipeline/file/conventions.h"
#include "core/pipeline/parameters.h"
#include "core/yaml/writer.h"

typedef struct PipelineWriter {
    YamlWriter *yaml;
    Arena *arena; /* the bundle's */
    Arena *scratch;
    Bundle *bundle;
    Map file_names;  /* to the last number that was put after each */
    Map shaders;     /* from a shader's name and text to its file */
    unsigned origin; /* the highest so far */
    bool uses_names; /* there is a `let` with the names that formulas have */
    Error *error;
} PipelineWriter;

/* Adds a file under the name `stem` + `extension`, or one like it, and returns that name. */
NEVER_NULL const char *write_file(PipelineWriter *writer, const char *stem, const char *extension,
                                  Bytes contents);
/* Adds STEM.npy, and writes its name. */
bool write_array(PipelineWriter *writer, const char *key, const char *stem, const Array *array);

/* Opens a map, after an empty line. */
void write_section(PipelineWriter *writer, const char *key);

/* `is_float` says that its numbers end up as floats, and so need fewer digits. */
void write_formula(PipelineWriter *writer, const char *key, const Formula *formula, bool is_float);
/* Whole numbers, of which one alone is a list too. */
void write_formula_list(PipelineWriter *writer, const char *key, const Formula *formula);
/* False if the site has no formula, so that its numbers are still to be written. */
bool write_site(PipelineWriter *writer, const char *key, const SiteFormulas *formulas, Site site);
/* With `let` and the conditions. It comes before any formula. */
void write_parameters(PipelineWriter *writer, const Pipeline *pipeline);
bool write_test_vectors(PipelineWriter *writer, const Pipeline *pipeline);

void write_ints(PipelineWriter *writer, const char *key, const int *values, size_t count);
/* Leaves out a `value` that is the `usual` one. */
void write_enum(PipelineWriter *writer, const char *key, const Names *names, unsigned value,
                unsigned usual);
void write_flag(PipelineWriter *writer, const char *key, bool value, bool usual);
NEVER_NULL const char *attribute_key(PipelineWriter *writer, Attribute attribute);
void write_attribute_value(PipelineWriter *writer, const AttributeValue *value);

void write_maps(PipelineWriter *writer, const Maps *maps);
void write_stamps(PipelineWriter *writer, const Geometry *geometry);
bool write_geometry(PipelineWriter *writer, const Geometry *geometry);
void write_commands(PipelineWriter *writer, const Commands *commands);

void write_combiners(PipelineWriter *writer, const Binding *binding);
void write_texgen(PipelineWriter *writer, const FixedFunction *fixed);

#endif
