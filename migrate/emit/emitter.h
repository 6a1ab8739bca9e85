/* What the parts of the emitter share. A port is tables for runtime/ to work through, and a little
 * code that says in which order. Each part here adds to those, and emit.c puts them together. */
#ifndef GLSTEP_MIGRATE_EMIT_EMITTER_H
#define GLSTEP_MIGRATE_EMIT_EMITTER_H

#include "core/base/embedded.h"
#include "core/level/extensions.h"
#include "core/level/gl_enums.h"
#include "core/pipeline/parameters.h"
#include "migrate/emit/emit.h"
#include "migrate/emit/schedule.h"
#include "migrate/emit/ship/formulas.h"
#include "migrate/emit/ship/shipment.h"

extern const EmbeddedFile emit_templates[];

/* The tables with a row for each part or command, in the order of tables.h. */
typedef enum TableKind {
    TABLE_TEXTURES,
    TABLE_PROGRAMS,
    TABLE_CHECKERS,
    TABLE_MESHES,
    TABLE_TARGETS,
    TABLE_CONSTANT_UPLOADS,
    TABLE_UPLOADS,
    TABLE_CLEARS,
    TABLE_PASSES,
    TABLE_COPIES,
    TABLE_SWAPS,
    TABLE_READS,
    TABLE_COUNT,
} TableKind;

typedef struct EmittedTable {
    Code rows;
    Code names; /* of rows, as members of an enum */
    size_t count;
    bool varies; /* parameters change it */
} EmittedTable;

typedef enum LookupKind { LOOKUP_UNIFORM, LOOKUP_ATTRIBUTE, LOOKUP_KIND_COUNT } LookupKind;

typedef struct EmittedProgram {
    const char *row; /* "programs[PROGRAM_BLUR]" */
    bool has_glsl;
    size_t draws;
    Strings slots[LOOKUP_KIND_COUNT];
    Map slot_numbers;
    Program *checker; /* see loops.c; may be NULL */
} EmittedProgram;

typedef struct EmittedPort {
    const char *storage;
    const char *function; /* that uploads or reads it; NULL for a constant or a checkpoint */
    const char *count;    /* the constant for its greatest number of scalars */
    const char *counter;  /* the function for its present number, if that varies */
    size_t capacity;
    Strings filled;              /* the textures that keep it until it changes */
    const char *is_new;          /* the flag for step() to upload it again, if it needs one */
    const char *lent;            /* the array of the host's textures, if it can have those */
    const char *use;             /* and the function that takes them */
    VEC(const Texture *) planes; /* that they stand for */
} EmittedPort;

/* A function that is being written, with formulas. */
typedef struct FormulaBlock {
    Code code;
    FormulaWriter writer;
} FormulaBlock;

typedef struct Emitter {
    Arena *arena;
    const EmitJob *job;
    const Pipeline *pipeline;
    Commands commands; /* all of them, as written */
    PortSchedule schedule;
    Level level;
    bool desktop;
    EsExtensions needs;
    const char *name; /* the prefix of the interface, and the name of its files */
    const char *upper_name;
    Map identifiers;
    Shipment shipment;

    /* By their indices in the pipeline. */
    EmittedPort *ports;
    const char **textures; /* "textures[TEXTURE_OLD]" */
    EmittedProgram *programs;
    const char **meshes;
    const char **parameters; /* their variables */
    const char **setters;

    Map made;     /* from what is written only once to its identifier */
    Map settings; /* from a uniform or a parameter to the number of draws that set it */
    size_t draws;
    size_t staging_size;
    size_t array_bytes;
    Program *copier;         /* NULL if the port has none */
    bool has_foreign_copier; /* it is for another driver than the programs, so init leaves it */
    bool has_checkers;
    bool needs_matrices;
    bool shows_by_copy;
    Strings screen_targets; /* rows of TABLE_TARGETS that draw() puts in the host's framebuffer */

    /* The sections of tables.h. */
    Code variables;
    Code numbers; /* what points to no table */
    Code lists;   /* what points to textures */
    EmittedTable tables[TABLE_COUNT];
    Code hooks; /* desktop GL's calls for the fixed stages */

    /* Those of NAME.c. */
    FormulaBlock *updates; /* what parameters change in the tables */
    Code init;             /* after all is made */
    Code functions;
} Emitter;

static inline const char *emit_identifier(Emitter *emitter, const char *prefix, const char *name)
{
    return c_identifier(emitter->arena, &emitter->identifiers, prefix, name);
}

/* "SAXPY_X_COUNT" for the words "x count". */
static inline const char *emit_public_constant(Emitter *emitter, const char *words)
{
    return emit_identifier(emitter, emitter->upper_name,
                           string_in_case(emitter->arena, words, true));
}

static inline const Formula *setting_formula(const Draw *draw, const DrawSetting *setting)
{
    return formulas_find(&draw->formulas,
                         SITE(SETTING, .key = (unsigned)(setting - draw_settings)));
}

/* tables.c */
NEVER_NULL const char *table_name(TableKind kind);
/* "passes[7]", for the row that is added next. */
NEVER_NULL const char *emit_next_row(Emitter *emitter, TableKind kind);
/* Returns the row's number. `comment` may be NULL. */
size_t emit_row(Emitter *emitter, TableKind kind, const char *comment, const char *fields);
/* Returns a new constant for a row's number, such as PASS_BLUR. */
NEVER_NULL const char *emit_row_name(Emitter *emitter, TableKind kind, size_t row,
                                     const char *name);
/* Defines a constant of this type and value in the section, unless there is one, and returns its
 * name. A type that ends in [] is an array, whose value has a line for each element. `formula` is
 * for what parameters change; then it can be written to, and `is_new` says that it must be. */
typedef struct SharedValue {
    Code *section;
    const char *type;
    const char *stem; /* of its name */
    const char *name;
    const char *value;
    const char *formulas; /* emit_formula_key() of each; NULL or "" if it has none */
    bool is_new;
} SharedValue;
NEVER_NULL const char *emit_shared(Emitter *emitter, SharedValue *shared);
/* A shared array of GLfloats, or of GLints. `formula` may be NULL. */
NEVER_NULL const char *emit_numbers(Emitter *emitter, const char *name, const float *values,
                                    size_t count, bool are_whole, const Formula *formula);
/* ", .bindings = bindings_2, .binding_count = 3U" for an array of `rows`; "" if it has none. */
NEVER_NULL const char *emit_list(Emitter *emitter, const char *type, const char *field,
                                 const char *name, const Strings *rows);
/* A constant array of numbers that no other row shares. */
NEVER_NULL const char *emit_array(Emitter *emitter, const char *type, const char *stem,
                                  const char *name, const Array *values);
/* "{0, 0, 32, 32}" */
NEVER_NULL const char *c_rect(Arena *arena, Rect rect);
Bytes emit_tables_file(Emitter *emitter, const char *copier);

/* parameters.c */
NEVER_NULL FormulaBlock *emit_formula_block(Emitter *emitter);
/* Tells formulas apart. It is "" for NULL. */
NEVER_NULL const char *emit_formula_key(Emitter *emitter, const Formula *formula);
/* Has a number of the formula put in `place`, as `type`, whenever parameters have changed. Each
 * does nothing for a number that is fixed. */
void emit_update(Emitter *emitter, const char *place, const char *type, const Formula *formula,
                 size_t index);
/* The same for the fields x, y, width and height of `rect`, which is in a row of the table. */
void emit_rect_update(Emitter *emitter, TableKind kind, const char *rect, const Formula *formula);
/* "0.5f", or "1, 2, 3" */
NEVER_NULL const char *emit_parameter_values(Arena *arena, const PipelineParameter *parameter);
void emit_name_parameters(Emitter *emitter);
/* Adds update_tables() to the functions. */
void emit_parameter_functions(Emitter *emitter);
void emit_setters(Emitter *emitter, Code *header);

/* textures.c */
void emit_textures(Emitter *emitter);
/* Returns the address of a row of TABLE_TARGETS. */
NEVER_NULL const char *emit_targets(Emitter *emitter, Texture *const *colors, size_t count,
                                    const Texture *depth);
/* Has init try whether the driver can attach it. */
void emit_target_alone(Emitter *emitter, Texture *texture);
/* Adds the call that zeroes the textures which need it at that time. */
void emit_zeroing(Emitter *emitter, Code *code, Zeroing when);
/* These three, emit_transfer() and emit_pass() return the command's row. */
size_t emit_clear(Emitter *emitter, const Command *command);
size_t emit_copy(Emitter *emitter, const Command *command);
size_t emit_swap(Emitter *emitter, const Command *command);

/* transfers.c */
bool emit_ports(Emitter *emitter, Error *error);
/* C for the bytes that the array has at present. */
NEVER_NULL const char *emit_port_size(Emitter *emitter, const Port *port);
/* Finds the ports that can be the host's textures. */
void emit_lending(Emitter *emitter);
size_t emit_transfer(Emitter *emitter, TableKind table, const Command *command);

/* programs.c */
void emit_name_programs(Emitter *emitter);
/* The number of a name among the program's uniforms or attributes. */
size_t emit_slot(Emitter *emitter, const Program *program, LookupKind kind, const char *name);
/* After the draws. */
bool emit_programs(Emitter *emitter, Error *error);
/* Makes Emitter.copier, if it is not there. False if that cannot be compiled. */
bool emit_need_copier(Emitter *emitter);

/* geometry.c: the fields of a pass for its constant attributes and its vertices. */
NEVER_NULL const char *emit_vertices(Emitter *emitter, const Draw *draw);

/* fixed.c, for desktop GL: the fields of a pass for its hooks. */
NEVER_NULL const char *emit_hooks(Emitter *emitter, const Draw *draw);
/* Adds to `undo` what takes it back. */
void emit_enable(Code *code, Code *undo, const char *capability);

/* desktop_geometry.c */
void emit_maps(Emitter *emitter, Code *code, Code *undo, const Geometry *geometry);
void emit_stamps(Emitter *emitter, Code *code, const Draw *draw);

/* pass.c */
void emit_survey_draw(Emitter *emitter, const Draw *draw);
size_t emit_pass(Emitter *emitter, const Command *command);
/* The user's line or else the command's name, and where the command came from. */
NEVER_NULL const char *emit_command_name(Arena *arena, const Command *command);
NEVER_NULL const char *emit_command_origin(Arena *arena, const Command *command);

/* commands.c: adds the commands' rows, and a function for each part of the schedule. */
void emit_commands(Emitter *emitter);

/* interface.c */
/* Takes the names that the interface had in its first version, so that no other can. */
void emit_reserve_names(Emitter *emitter);
/* Declares a public function, and begins its definition. */
Code *emit_public(Emitter *emitter, Code *header, const char *signature);
/* Adds the public functions, and returns the header. */
Bytes emit_interface(Emitter *emitter);
/* A sentence that names the extensions, or "". */
NEVER_NULL const char *emit_needs_text(const Emitter *emitter);

/* project.c: the self-test, the Makefile and the README. */
bool emit_project(Emitter *emitter, Error *error);

/* manifest.c: last, since it has the hashes of all other files. */
void emit_manifest(Emitter *emitter);

#endif
