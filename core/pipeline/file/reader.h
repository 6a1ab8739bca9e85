/* The state of reading one pipeline.yaml, and the readers of its sections. As in
 * core/yaml/document.h, a NULL node is an absent key: nothing is read, and that is no error. */
#ifndef GLSTEP_CORE_PIPELINE_FILE_READER_H
#define GLSTEP_CORE_PIPELINE_FILE_READER_H

#include "core/pipeline/file/conventions.h"
#include "core/pipeline/parameters.h"

typedef struct PipelineReader {
    Pipeline *pipeline;
    Arena *arena;   /* the pipeline's */
    Arena *scratch; /* freed when the file has been read */
    Error *error;
    const YamlNode *root;
    const char *file;            /* the name of pipeline.yaml, in the pipeline's arena */
    const char *folder;          /* where the other files are; NULL if they are in `bundled` */
    const Arrays *given;         /* the inputs that replace the defaults */
    Strings settings;            /* NAME=VALUE, for the parameters */
    PipelineParameters defaults; /* as the file has them */
    bool has_other_values;
    Map bundled; /* to Bytes */
    Map arrays;  /* the files that are already loaded */
    Map shaders;
    Map variables;
    Map ports; /* the parts, by name */
    Map textures;
    Map programs;
    Map geometries;
    Map unfinished; /* the outputs that wait for their first read */
    Map implied;    /* the parts that a draw gets when it names none */
    size_t made;    /* bytes, against PIPELINE_MAX_MADE_MIB */
    double loaded;  /* bytes of arrays from files, which can be named in many ways */
    int expression_depth;
} PipelineReader;

/* Until an output's first read gives it a shape, its rank is this. */
enum { RANK_UNKNOWN = ARRAY_MAX_RANK + 1 };

/* The place of a node's key, good for as long as the pipeline. */
Location reader_location(const PipelineReader *reader, const YamlNode *node);
/* Checks that the node's key can name a part. */
bool read_name(PipelineReader *reader, const YamlNode *node);
/* The part that the node names, among the `section` of the file. Here the node must not be NULL. */
void *read_reference(PipelineReader *reader, const YamlNode *node, const Map *parts,
                     const char *section);
Texture *read_texture_name(PipelineReader *reader, const YamlNode *node);
/* Parts "texcoord1" into "texcoord" and 1. A key with no number is returned itself, with 0. */
NEVER_NULL const char *split_index(PipelineReader *reader, const char *key, unsigned *index);
/* Accounts for memory that the file asks for with far fewer bytes of its own. */
bool reader_spend(PipelineReader *reader, const YamlNode *node, double bytes);

/* The contents last as long as `arena`, at least. */
bool read_file(PipelineReader *reader, Arena *arena, const YamlNode *name, size_t limit,
               Bytes *contents);
/* A file's name, nested lists of numbers, or {random: SEED, shape: ...}. `like` gives the type, and
 * the shape that the last may leave out. */
const Array *read_array(PipelineReader *reader, const YamlNode *node, const Port *like);

/* The same for an input or an output, whatever the shape: converted as its own data would be. */
Array *read_array_for(PipelineReader *reader, const YamlNode *node, const Port *port);

/* Expressions. Here the node must not be NULL, and a NULL result is an error. */
bool read_variables(PipelineReader *reader, const YamlNode *section);
/* Gives the node's key a meaning. With no formula, that is the node's own value. */
void reader_define(PipelineReader *reader, const YamlNode *node, const Formula *formula);
/* From a scalar. */
const Formula *read_expression(PipelineReader *reader, const YamlNode *node);
/* formula_apply(), within the limits and for operands that may not fit. */
const Formula *reader_apply(PipelineReader *reader, const YamlNode *node, FormulaOp op,
                            const Formula *const *operands, size_t count);
/* The same for a function that takes one list, which may leave the last arguments out. */
const Formula *reader_call(PipelineReader *reader, const YamlNode *node, FormulaOp op,
                           const Formula *arguments);

/* Numbers that may vary: a scalar or nested lists, all in one row. Likewise. */
enum { NUMBERS_WHOLE = 1, NUMBERS_OR_FLAGS = 2 };
const Formula *read_numbers_by(PipelineReader *reader, const YamlNode *node, unsigned rules);
const Formula *read_numbers(PipelineReader *reader, const YamlNode *node, size_t least,
                            size_t most);
const Formula *read_whole_numbers(PipelineReader *reader, const YamlNode *node, size_t least,
                                  size_t most);
/* Four numbers, or one for all four. A shorter list is filled as by fill_vector(). */
const Formula *read_vector(PipelineReader *reader, const YamlNode *node);
/* Up to four, from (0, 0, 0, 1). */
NEVER_NULL const Formula *fill_vector(Arena *arena, const Formula *first);
bool check_count(PipelineReader *reader, const YamlNode *node, size_t count, size_t least,
                 size_t most);
bool check_fixed(PipelineReader *reader, const YamlNode *node, const Formula *formula);
/* It must be whole at all values, and within the limits at the present ones. */
bool check_whole_formula(PipelineReader *reader, const YamlNode *node, const Formula *formula,
                         int min, int max);

bool read_site(PipelineReader *reader, const YamlNode *node, Command *command, Site site,
               size_t size);

/* Numbers that must be fixed. */
bool read_double(PipelineReader *reader, const YamlNode *node, double *value);
bool read_int(PipelineReader *reader, const YamlNode *node, int min, int max, int *value);
/* A list of `least` to `most` numbers. Each returns how many, 0 for a NULL node, or -1. */
int read_doubles(PipelineReader *reader, const YamlNode *node, int least, int most, double *values);
int read_floats(PipelineReader *reader, const YamlNode *node, int least, int most, float *values);
int read_ints(PipelineReader *reader, const YamlNode *node, int least, int most, int *values);
/* Some of the letters rgba, or none. */
bool read_mask(PipelineReader *reader, const YamlNode *node, bool mask[4]);

/* For any enum: they all have the size of an int. */
#define read_enum(reader, node, names, value)                                                      \
    yaml_get_choice((node), (names), (int *)(value), (reader)->error)

bool read_pipeline_parameters(PipelineReader *reader, const YamlNode *section);
bool read_conditions(PipelineReader *reader, const YamlNode *list);
bool read_test_vector(PipelineReader *reader, const YamlNode *node);
/* Once all is read: takes the arrays of a test vector with the values that were set, and checks the
 * conditions. */
bool settle_values(PipelineReader *reader);

bool read_port(PipelineReader *reader, const YamlNode *node, PortKind kind);
/* Gives an output its shape if it has none, and its golden. `lanes` is 0 if the read names none. */
bool finish_output(PipelineReader *reader, Port *port, const Command *first_read, int lanes);
bool read_texture(PipelineReader *reader, const YamlNode *node);
bool read_program(PipelineReader *reader, const YamlNode *node);
bool read_geometry(PipelineReader *reader, const YamlNode *node);
bool read_maps(PipelineReader *reader, const YamlNode *node, Geometry *geometry);
/* From the geometry's own node. */
bool read_stamps(PipelineReader *reader, const YamlNode *node, Geometry *geometry);
/* These two take a key and its numbers. */
bool read_attribute(PipelineReader *reader, const YamlNode *node, Attribute *attribute);
bool read_attribute_value(PipelineReader *reader, const YamlNode *node, AttributeValue *value);
/* One quad over the whole viewport, whose texture coordinates run up to (s, t). */
NEVER_NULL Geometry *implied_quad(PipelineReader *reader, Location location, int s, int t);

bool read_commands(PipelineReader *reader, const YamlNode *list, Commands *commands);
bool read_draw(PipelineReader *reader, const YamlNode *node, Command *command);
/* From the map of one texture of a draw, once its `env` has been read. */
bool read_combiners(PipelineReader *reader, const YamlNode *map, Binding *binding);
bool read_texgen(PipelineReader *reader, const YamlNode *map, FixedFunction *fixed);
bool read_state(PipelineReader *reader, const YamlNode *node, Command *command);

#endif
