/* ARB_vertex_program and ARB_fragment_program assembly, parsed and checked. */
#ifndef GLSTEP_SHADER_ARB_ARB_H
#define GLSTEP_SHADER_ARB_ARB_H

#include "core/base/map.h"
#include "core/gl/attribute.h"
#include "core/gl/shader.h"
#include "core/gl/state.h"
#include "shader/arb/item.h"
#include "shader/arb/opcode.h"
#include "shader/source/text.h"

#include <stdint.h>

enum {
    ARB_MAX_FILE_BYTES = 4 << 20,
    ARB_MAX_PROGRAMS = 64,        /* in one file */
    ARB_MAX_INSTRUCTIONS = 65536, /* in one program */
    ARB_MAX_NAMES = 65536,        /* in one program */
    ARB_MAX_NAME_LENGTH = 255,
    ARB_MAX_BOUND_VECTORS = 65536, /* by all the PARAM statements of one file */
};

/* Component sets have one bit a component, x lowest. */
enum { ARB_X = 1, ARB_Y = 2, ARB_Z = 4, ARB_W = 8, ARB_XYZ = 7, ARB_XYZW = 15 };

/* Bytes of ArbProgram.source. */
typedef struct ArbSpan {
    size_t start;
    size_t end;
} ArbSpan;

typedef enum ArbModifier {
    ARB_PLAIN,
    ARB_INVERSE,
    ARB_TRANSPOSE,
    ARB_INVTRANS,
    ARB_MODIFIER_COUNT,
} ArbModifier;

/* One vector that a program can name: an attribute, a result, a parameter or a constant. */
typedef struct ArbBinding {
    const ArbItem *item; /* NULL for a constant */
    unsigned index;
    ArbModifier modifier; /* of a matrix */
    unsigned row;
    float value[4]; /* of a constant */
} ArbBinding;
typedef VEC(ArbBinding) ArbBindings;

typedef enum ArbSymbolKind {
    ARB_SYMBOL_TEMP,
    ARB_SYMBOL_ADDRESS,
    ARB_SYMBOL_ATTRIB,
    ARB_SYMBOL_PARAM,
    ARB_SYMBOL_OUTPUT,
    ARB_SYMBOL_ALIAS,
} ArbSymbolKind;

typedef struct ArbSymbol {
    const char *name;
    size_t index; /* in ArbProgram.symbols */
    Location location;
    ArbSymbolKind kind;
    ArbBindings bindings; /* of ATTRIB, OUTPUT and PARAM: one, unless it is an array */
    bool is_array;
    struct ArbSymbol *target; /* of an ALIAS; never an alias itself */
    bool is_used;             /* by an instruction */
    bool is_relative;         /* an array that is indexed by an address register */
    unsigned read_unset;      /* components of a TEMP or ADDRESS read before any write */
} ArbSymbol;

enum { ARB_SWIZZLE_ZERO = 4, ARB_SWIZZLE_ONE = 5 };

typedef struct ArbOperand {
    ArbSymbol *symbol;  /* never an alias; NULL where the instruction spells the binding out */
    ArbBinding binding; /* unset for a TEMP, an ADDRESS and a relative element */
    ArbSymbol *address; /* of a relative element */
    int element;        /* an array's index, or its offset from `address` */
    uint8_t swizzle[4]; /* of a source: 0 to 3, or SWZ's two constants */
    unsigned negated;   /* of a source */
    unsigned mask;      /* of a destination */
    ArbSpan span;
} ArbOperand;

typedef struct ArbInstruction {
    ArbOpcode opcode;
    bool saturate;
    ArbOperand destination; /* KIL has none */
    ArbOperand sources[3];
    unsigned unit;        /* of a look-up */
    unsigned live;        /* the components of its result on which a result or a KIL depends */
    bool reads_attribute; /* part of its first source is an attribute, or a copy of one */
} ArbInstruction;

typedef struct ArbStatement {
    Location location;
    ArbSpan span;                /* with its semicolon */
    ArbInstruction *instruction; /* NULL for a declaration */
    size_t first_symbol;         /* what it declares */
    size_t symbol_count;
    Strings comments;     /* the lines before it, without their `#`; NULL is a blank line */
    const char *trailing; /* the comment that ends its line, or NULL */
} ArbStatement;

typedef enum ArbFog { ARB_FOG_NONE, ARB_FOG_LINEAR, ARB_FOG_EXP, ARB_FOG_EXP2 } ArbFog;
typedef enum ArbPrecision { ARB_NO_HINT, ARB_FASTEST, ARB_NICEST } ArbPrecision;

typedef struct ArbOptions {
    ArbFog fog;
    ArbPrecision precision;
    bool position_invariant;
    bool draw_buffers;
    bool shadow;
} ArbOptions;

typedef struct ArbUnit {
    bool is_used;
    TextureTarget target;
    bool is_shadow;
    Location location; /* of its first look-up */
} ArbUnit;

typedef struct ArbResult {
    ArbBinding binding;
    unsigned written;
    unsigned defined; /* those of `written` whose value the specification settles */
} ArbResult;

/* A place where the source spells a result out. */
typedef struct ArbMention {
    ArbBinding binding;
    ArbSpan span;
} ArbMention;

typedef struct ArbProgram {
    Stage stage;
    Location location;  /* of its header */
    const char *source; /* from its header to its END, in ASCII: what a driver takes */
    size_t end;         /* where END is in `source` */
    ArbOptions options;
    VEC(ArbSpan) invariance_options; /* the statements that set options.position_invariant */
    Strings opening_comments;        /* as ArbStatement.comments */
    Strings closing_comments;
    VEC(ArbSymbol *) symbols;
    VEC(ArbStatement) statements;
    size_t instruction_count;
    VEC(ArbMention) mentions;
    unsigned attribute_slots; /* one bit for each arb_item_slot() that a vertex program binds */

    /* What its instructions and options use, each once, in the order of first use. */
    ArbUnit units[MAX_UNITS];
    ArbBindings attributes;
    ArbBindings parameters; /* program.local, program.env and state, but no constant */
    VEC(ArbResult) results;
    bool kills;
} ArbProgram;
typedef VEC(ArbProgram *) ArbPrograms;

/* Whether the text holds the header of an assembly program, ARB's or a vendor's. */
bool arb_detect(Bytes contents);

/* Appends the programs of a file, which has at least one. Text around them is skipped. A vendor's
 * language or option is ERROR_REFUSED. */
bool arb_parse_file(Arena *arena, const char *file, Bytes contents, ArbPrograms *programs,
                    Error *error);

/* The same for a text that was found in a file, such as a C string. */
bool arb_read(Arena *arena, const ShaderText *text, ArbPrograms *programs, Error *error);

/* The one program of the shader's stage. */
ArbProgram *arb_parse_shader(Arena *arena, const Shader *shader, Error *error);

bool arb_binding_equal(ArbBinding a, ArbBinding b);
/* As a program writes it: "state.light[1].diffuse". Not for a constant. */
NEVER_NULL const char *arb_binding_text(Arena *arena, ArbBinding binding);
/* What a pipeline calls a vertex program's attribute. False for a vertex weight or matrix index. */
bool arb_binding_attribute(ArbBinding binding, Attribute *attribute);
/* NULL if the program does not write it. */
ArbResult *arb_find_result(const ArbProgram *program, ArbBinding binding);

/* The components of a source, after its swizzle, on which `mask` of the result depends. */
unsigned arb_components_read(const ArbProgram *program, const ArbInstruction *instruction,
                             size_t source, unsigned mask);

#endif
