/* The state of reading one pipeline.yaml, and the readers of its sections. As in
 * core/yaml/document.h, a NULL node is an absent key: nothing is read, and that is no error. */
#ifndef GLSTEP_CORE_PIPELINE_FILE_READER_H
#define GLSTEP_CORE_PIPELINE_FILE_READER_H

#include "core/pipeline/file/conventions.h"

typedef struct PipelineReader {
    Pipeline *pipeline;
    Arena *arena;   /* the pipeline's */
    Arena *scratch; /* freed when the file has been read */
    Error *error;
    const YamlNode *root;
    const char *file;    /* the name of pipeline.yaml, in the pipeline's arena */
    const char *folder;  /* where the other files are; NULL if they are in `bundled` */
    const Arrays *given; /* the inputs that replace the defaults */
    Map bundled;         /* to Bytes */
    Map arrays;          /* the files that are already loaded */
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

/* Every number may be an expression. */
bool read_variables(PipelineReader *reader, const YamlNode *section);
bool read_double(PipelineReader *reader, const YamlNode *node, double *value);
bool read_int(PipelineReader *reader, const YamlNode *node, int min, int max, int *value);
/* A list of `least` to `most` numbers. Each returns how many, 0 for a NULL node, or -1. */
int read_doubles(PipelineReader *reader, const YamlNode *node, int least, int most, double *values);
int read_floats(PipelineReader *reader, const YamlNode *node, int least, int most, float *values);
int read_ints(PipelineReader *reader, const YamlNode *node, int least, int most, int *values);
bool read_rect(PipelineReader *reader, const YamlNode *node, Rect *rect);
/* Four numbers, or one for all four. A shorter list is filled from (0, 0, 0, 1). */
bool read_vector(PipelineReader *reader, const YamlNode *node, float value[4]);
/* Some of the letters rgba, or none. */
bool read_mask(PipelineReader *reader, const YamlNode *node, bool mask[4]);

/* For any enum: they all have the size of an int. */
#define read_enum(reader, node, names, value)                                                      \
    yaml_get_choice((node), (names), (int *)(value), (reader)->error)

bool read_port(PipelineReader *reader, const YamlNode *node, PortKind kind);
/* Gives an output its shape if it has none, and its golden. `lanes` is 0 if the read names none. */
bool finish_output(PipelineReader *reader, Port *port, const Transfer *first_read, int lanes);
bool read_texture(PipelineReader *reader, const YamlNode *node);
bool read_program(PipelineReader *reader, const YamlNode *node);
bool read_geometry(PipelineReader *reader, const YamlNode *node);
bool read_maps(PipelineReader *reader, const YamlNode *node, Geometry *geometry);
/* From the geometry's own node. */
bool read_stamps(PipelineReader *reader, const YamlNode *node, Geometry *geometry);
/* From a key and its numbers. */
bool read_attribute_value(PipelineReader *reader, const YamlNode *node, AttributeValue *value);
/* One quad over the whole viewport, whose texture coordinates run up to (s, t). */
NEVER_NULL Geometry *implied_quad(PipelineReader *reader, Location location, int s, int t);

bool read_commands(PipelineReader *reader, const YamlNode *list, Commands *commands);
bool read_draw(PipelineReader *reader, const YamlNode *node, Draw *draw);
/* From the map of one texture of a draw, once its `env` has been read. */
bool read_combiners(PipelineReader *reader, const YamlNode *map, Binding *binding);
bool read_texgen(PipelineReader *reader, const YamlNode *map, FixedFunction *fixed);
bool read_state(PipelineReader *reader, const YamlNode *node, State *state);

#endif
