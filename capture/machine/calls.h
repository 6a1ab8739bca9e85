/* What the parts of the machine share. Each part has a table of the calls that it follows. */
#ifndef GLSTEP_CAPTURE_MACHINE_CALLS_H
#define GLSTEP_CAPTURE_MACHINE_CALLS_H

#include "capture/machine/gl_state.h"
#include "capture/machine/machine.h"
#include "capture/recording/keys.h"
#include "core/level/gl_enums.h"

typedef struct Machine Machine;
typedef struct Call Call;
typedef void Handler(Machine *machine, const Call *call);

typedef enum CallFlag {
    CALL_NOT_LISTED = 1,   /* it runs at once, even while a display list is compiled */
    CALL_READS_CLIENT = 2, /* a list keeps the pixels or vertices that it would read now */
    CALL_IN_BATCH = 4,     /* begin/end blocks on either side of it can be one draw */
    CALL_HARMLESS = 8,     /* its failure cannot change an output */
    CALL_RUNS_IF_FAILED = 16,
    CALL_IS_OUTPUT = 32,
} CallFlag;

typedef struct CallRule {
    const char *pattern; /* for fnmatch(), against the name without its vendor's suffix */
    Handler *handle;
    unsigned flags;
    int detail; /* tells a handler that serves several functions which one this is */
} CallRule;

/* Each ends with a NULL pattern. The first match counts, and `inert_rules` comes last. */
extern const CallRule context_rules[], switch_rules[], fragment_rules[], lighting_rules[],
    matrix_rules[], attrib_stack_rules[], texture_rules[], framebuffer_rules[], upload_rules[],
    read_rules[], copy_rules[], buffer_rules[], immediate_rules[], array_rules[], pointer_rules[],
    list_rules[], evaluator_rules[], raster_position_rules[], rectangle_rules[], arb_rules[],
    glsl_rules[], label_rules[], raster_rules[], conversion_rules[], inert_rules[];

/* A function, and what its name tells: glColor3ubv has size 3 and type GL_UNSIGNED_BYTE. */
typedef struct Entry {
    const char *name;
    const CallRule *rule;
    unsigned size;
    GLenum type;
} Entry;

struct Call {
    size_t number;
    const Entry *entry;
    TraceValue arguments;
    TraceValue result;
    bool fake;
    bool failed;        /* GL raised an error */
    const char *source; /* as Command.source has it */
};

typedef struct ListedCall {
    Call call;
    const ClientState *client; /* of one that reads it */
} ListedCall;

typedef struct DisplayList {
    const char *name;
    VEC(ListedCall) calls;
} DisplayList;

/* What a call such as glTexImage2D asks for. */
typedef struct ImageSize {
    GLenum format;
    size_t format_argument; /* where the call has it */
    int width;
    int height;
    int depth;
    int border;
} ImageSize;

/* Begin/end blocks that are gathered into one draw. */
typedef struct BlockBatch {
    Operation *operation; /* NULL if there is none */
    uint32_t slots;       /* those that its programs read */
    uint32_t given;       /* those that it sets before its first vertex */
    Currents start;
    Currents block_start;
    Call begin_call;                    /* of the last block, without its arguments */
    unsigned waiting_sizes[SLOT_COUNT]; /* of the values that were set since the last glEnd */
    bool has_vertex;
    bool is_open;           /* between glBegin and glEnd */
    bool has_new_material;  /* since the last vertex */
    bool material_varies;   /* it has been set inside the blocks */
    bool color_is_material; /* the vertices' colours carry that, and glColor does not count */
    Call material_call;     /* the last such glMaterial, without its arguments */
    AttributeValues calls;
    VEC(Range) blocks; /* of `calls` */
    VEC(Block) finished;
    unsigned map_rank; /* 1 or 2 if its vertices come from glEvalCoord, else 0 */
    Maps maps;
} BlockBatch;

/* Bitmaps of one colour that are gathered into one draw. Blocks and bitmaps never both are. */
typedef struct BitmapBatch {
    Operation *operation; /* NULL if there is none */
    uint32_t slots;
    Currents values;
    Stamps stamps;
} BitmapBatch;

struct Machine {
    Arena *arena;
    Recording *recording;
    const RunFacts *facts;
    Error *error;
    bool failed;
    bool ignore_errors;
    bool keeps_matrix_calls;
    bool drops_draws;

    const Entry **entries; /* by TraceCall.function */
    size_t traced_call;    /* the number of the call that runs, or whose display list does */
    size_t next_failure;
    size_t next_pixels;
    size_t next_frame;
    size_t last_buffered_read;
    size_t derived_bytes;
    size_t list_calls;
    size_t followed_writes; /* the operations that Image.last_written knows of */

    Context *context;
    uint64_t thread;
    size_t context_count;
    bool binds_desktop_gl; /* eglBindAPI */
    Map handles;           /* contexts, surfaces and threads' contexts */
    VEC(BufferObject *) mapped;
    Image *black[TARGET_COUNT];
    Map interned; /* stages, programs and geometry, by their contents */
    Map sources;  /* of calls, by their frames */
    Map labels;   /* by their objects' addresses */
    Text key;     /* room to build a key in */

    BlockBatch batch;
    BitmapBatch bitmaps;
    DisplayList *open_list;
    GLuint open_list_name;
    bool runs_open_list;
    unsigned list_depth;
    const char *running_list; /* its name, if display lists are kept as parts; else NULL */
};

/* machine.c */
void machine_execute(Machine *machine, const Call *call);
/* Ends the run with ERROR_LIMIT. */
void machine_give_up(Machine *machine, const Call *call, const char *what, size_t limit);
/* Counts bytes against MACHINE_MAX_DERIVED_MIB. False once the run has ended. */
bool machine_afford(Machine *machine, const Call *call, size_t bytes);
void machine_note(Machine *machine, const char *sentence);
NEVER_NULL Problem *problem_new(Machine *machine, const Call *call, const char *format, ...)
    PRINTF_LIKE(3, 4);
NEVER_NULL Operation *operation_add(Machine *machine, const Call *call, CommandKind kind);
/* Adds a problem. NULL is none. */
void operation_blame(Operation *operation, const Problem *problem);
/* From here on, the image holds what no pipeline can make. NULL is no image. */
void image_spoil(Machine *machine, const Call *call, Image *image, const Problem *problem);
/* The problem may affect every later output. */
void machine_bar(Machine *machine, const Call *call, const Problem *problem);

typedef enum ObjectKind {
    OBJECT_TEXTURE,
    OBJECT_RENDERBUFFER,
    OBJECT_FRAMEBUFFER,
    OBJECT_BUFFER,
    OBJECT_VERTEX_ARRAY,
    OBJECT_LIST,
    OBJECT_ARB_PROGRAM,
    OBJECT_GLSL_SHADER,
    OBJECT_GLSL_PROGRAM,
    OBJECT_LABEL,   /* of a name that has no object yet */
    OBJECT_CONTEXT, /* the rest are in Machine.handles */
    OBJECT_SURFACE,
    OBJECT_THREAD,
} ObjectKind;

/* NULL if the name has no object. */
void *object_find(Machine *machine, ObjectKind kind, int64_t name);
void object_store(Machine *machine, ObjectKind kind, int64_t name, void *object);

/* arguments.c. A missing argument, or one of another kind, gives zero. */
NEVER_NULL const TraceValue *argument(const Call *call, size_t index);
int64_t handle_at(const Call *call, size_t index);
/* Held to a range in which sums of a few cannot overflow. */
int int_at(const Call *call, size_t index);
/* The argument, or the first of its array. */
GLenum enum_at(const Call *call, size_t index);
float float_at(const Call *call, size_t index);
/* A byte count or an offset. */
size_t size_at(const Call *call, size_t index);
Rect rect_at(const Call *call, size_t first);
NEVER_NULL const char *name_at(Machine *machine, const Call *call, size_t index);
/* The numbers from argument `first` on, whether they stand alone or in arrays. Returns how many
 * there are, up to `limit`, and leaves the other values alone. */
size_t floats_at(const Call *call, size_t first, float *values, size_t limit);
float single(double value);
Test test_at(const Call *call, size_t index);
/* Both give `value`'s place in the table, or -1. */
int gl_enum_index(GLenum value, const GlEnum *table, size_t count);
int enum_index(GLenum value, const GLenum *table, size_t count);

/* names.c */
NEVER_NULL char *without_vendor(Arena *arena, const char *function);
/* NULL if the program has no debug information there. */
const char *call_source(Machine *machine, const TraceCall *call);
/* The object's label as a pipeline's name, or NULL. */
const char *label_of(Machine *machine, const void *object);
/* Gives a new object the label that its name has had. With no object, forgets that label. */
void label_adopt(Machine *machine, ObjectKind kind, int64_t name, const void *object);

/* contexts.c */
void contexts_follow_thread(Machine *machine, uint64_t thread);

/* switches.c */
/* NULL if it is off. */
const Switch *switch_find(const Switches *switches, GLenum capability, unsigned unit);
bool is_enabled(const Machine *machine, GLenum capability);
/* Restores those of `saved` that are in glPushAttrib's `groups`. */
void switches_restore(Switches *switches, const Switches *saved, GLbitfield groups);
/* The switches that are on, bear on every draw and have no place in a pipeline. */
const Problem *switches_problem(Machine *machine);
NEVER_NULL Problem *switch_problem(Machine *machine, const Switch *on);

/* obstacles.c */
/* For a draw that has its geometry. */
void draw_check_obstacles(Machine *machine, Operation *operation);

/* settings.c */
/* The rule for a function that draw_settings names, or NULL. */
const CallRule *settings_rule(Arena *arena, const char *function);
/* For a call whose first argument says what it sets: follows it if that is a setting. */
bool settings_select(Machine *machine, const Call *call);
void settings_restore(ServerState *state, const ServerState *saved, GLbitfield groups);
/* Gives the draw the current settings whose scope it is in. */
void settings_describe(const Machine *machine, Operation *operation,
                       const bool in_scope[SCOPE_COUNT]);
/* Whether a setting is on that would blend or test the pixels of glDrawPixels. */
bool settings_touch_pixels(const Machine *machine, bool has_depth_target);

/* lighting.c */
void values_set(Machine *machine, StateKey key, unsigned index, const float *value);

/* evaluators.c: the maps that are enabled. They last until the next call of this. */
const Maps *maps_in_use(Machine *machine, unsigned rank, Operation *operation);

/* materials.c */
/* Whether GL_COLOR_MATERIAL is on, and ties this value to the current colour. */
bool material_is_tracked(const Machine *machine, Face face, StateKey key);
/* Stores the current colour in the tracked values. GL does so with every glColor. Here it waits for
 * a call that ends the tracking, saves the material or reads it. */
void materials_take_color(Machine *machine);
/* After a glMaterial has set this value, and before GL_COLOR_MATERIAL goes on or off. */
void material_was_set(Machine *machine, Face face, StateKey key);
void materials_switch(Machine *machine, bool on);
/* For a new draw that has its state: sets its `mesa_state`. */
void materials_foresee_mesa(Machine *machine, Operation *operation);
/* Before a vertex that follows a glMaterial in an open block. */
void materials_reach_vertex(Machine *machine);

/* environments.c */
void unit_initialize(Unit *unit);
/* For a glTexEnv, and for a glTexGen that sets the mode of one coordinate. */
void unit_follow_environment(Machine *machine, const Call *call);
void unit_follow_texgen(Machine *machine, const Call *call, size_t lane);
/* The unit's environment, for the fixed fragment stage. It has no texture yet. */
Binding unit_fixed_binding(const ServerState *state, unsigned index, Operation *operation);
/* Whether a coordinate that the fragment stage reads is generated from the normal. */
bool units_need_normals(const ServerState *state, const StageCode *fragment);
void units_describe_texgen(const ServerState *state, Operation *operation, uint32_t slots);

/* raster.c */
/* For a draw that has its geometry: leaves out the state of what it does not draw. */
void raster_finish(Machine *machine, Operation *operation);

/* matrices.c */
void matrices_describe(Machine *machine, uint32_t slots, Draw *draw);

/* textures.c */
TextureObject texture_object(GLuint name, TextureTarget target);
/* The active unit's texture, or NULL. A cube map's face gives its `layer`, which may be NULL. */
TextureObject *texture_for_target(Machine *machine, GLenum target, int *layer);
void texture_changed(Machine *machine, const Call *call, TextureObject *object);
/* Defines a level as glTexImage does, without its pixels. False if there is nothing to fill. */
bool texture_define_level(Machine *machine, const Call *call, TextureObject *object, int level,
                          ImageSize size);

/* images.c */
/* Keeps the object's image if it is of this size and format already. */
void image_define(Machine *machine, const Call *call, TextureObject *object, const char *prefix,
                  ImageSize size);
NEVER_NULL Image *image_new(Machine *machine, const char *name, TextureTarget target, Format format,
                            int width, int height);
/* Whether the region lies in the image, which grows to hold it if it is a window. */
bool image_reaches(Image *image, Rect region);

/* framebuffers.c */
typedef struct Targets {
    Image *colors[MAX_TARGETS]; /* NULL where a draw buffer is GL_NONE */
    size_t count;
    Image *depth;
    Image *stencil; /* the depth image, if there are both */
    const Problem *problem;
} Targets;
/* For a command that writes them. */
Targets framebuffer_targets(Machine *machine);
/* The image that a read or a copy takes its colours or depths from; NULL with a problem. */
Image *framebuffer_source(Machine *machine, const Call *call, bool depth, const Problem **problem);
/* Where pixels can be written: the scissor box, say, or everywhere. */
Rect framebuffer_clip(const Machine *machine);
void framebuffers_detach(Machine *machine, const TextureObject *object);
/* Spoils every target. */
void framebuffer_spoil(Machine *machine, const Call *call, const Problem *problem);

/* conversions.c */
/* Whether the pixels are packed or indices, or glPixelTransfer changes them. */
bool pixels_need_conversion(const Machine *machine, const PixelSpan *span);
/* Makes RGBA of them, as bytes or floats. NULL ends the run. */
Array *pixels_convert(Machine *machine, const Call *call, const PixelBlock *block,
                      const PixelSpan *span, const char *memory, ElementType type);
/* What glPixelTransfer does that a pipeline cannot, or NULL: to an upload, or else to a read or a
 * copy. */
const Problem *transfer_problem(const Machine *machine, bool is_upload);

/* uploads.c */
/* An array for a call's pixels. In a dry run it has no data. NULL ends the run. */
Array *pixels_new(Machine *machine, const Call *call, ElementType type, Shape shape,
                  bool is_derived);
/* The pixels as a tight array of shape ([depth,] height, width[, components]). */
Array *pixels_unpack(Machine *machine, const Call *call, const PixelBlock *block,
                     const PixelSpan *span, const char *memory);
/* For glDrawPixels. Only what lies in `clip` arrives. */
void upload_rectangle(Machine *machine, const Call *call, Image *image, Rect at, Rect clip);
/* Adds the bitmap's bytes in the form of a Stamp. False if the memory lacks some of them. */
bool bitmap_unpack(Text *out, const PixelStore *store, Bytes memory, int width, int height);

/* stencils.c */
/* For glDrawPixels of GL_STENCIL_INDEX. `at` is the rectangle before any zoom. */
void stencil_draw_pixels(Machine *machine, const Call *call, Rect at);

/* rectangles.c */
/* The image that holds a rectangle on its way. Rectangles of one kind and size share it. */
NEVER_NULL Image *holding_image(Machine *machine, TextureTarget target, Format format, Rect size);
void bitmaps_flush(Machine *machine);

/* copies.c */
/* Leaves out what lies outside either image. */
/* With a problem, it spoils the targets. */
void copy_to_targets(Machine *machine, const Call *call, Rect from, Rect to,
                     const Problem *problem);
void copy_add(Machine *machine, const Call *call, Image *source, Rect region, Image *destination,
              int x, int y);

/* filters.c */
NEVER_NULL Program *filter_program(Machine *machine, const char *source);
/* Adds a draw that fills the region with an ARB fragment program's colours. `inputs` are rectangle
 * textures on the first units, and the coordinates are each pixel's own. */
NEVER_NULL Operation *filter_add(Machine *machine, const Call *call, const char *source,
                                 Image *const *inputs, size_t count, Image *target, Rect region);

/* accumulation.c */
extern const CallRule accumulation_rules[];
void accumulation_clear(Machine *machine, const Call *call);

/* frames.c */
/* Whether the call showed the next of the saved frames. */
bool frame_is_next(const Machine *machine, const Call *call);
void frame_add(Machine *machine, const Call *call);

/* luminance.c */
/* A new image of the region's size, whose red is what `call`, a glReadPixels, gives as luminance.
 */
NEVER_NULL Image *luminance_of(Machine *machine, const Call *call, Image *image, Rect region);

/* buffers.c */
/* The buffer's bytes from `offset` on. */
Bytes buffer_bytes(const BufferObject *buffer, size_t offset);
/* The latest read-back that lies in these bytes, or NULL. */
BufferedRead *buffer_find_read(const BufferObject *buffer, size_t offset, size_t size);
/* The host has written over these bytes. */
void buffer_forget_reads(BufferObject *buffer, size_t offset, size_t size);
/* Gives a display list the buffers' contents as they are now. */
void buffers_freeze(Machine *machine, const Call *call, ClientState *client);

/* draws.c */
/* Records a draw with the current state and no geometry. `slots` gets the attributes it reads. */
NEVER_NULL Operation *draw_begin(Machine *machine, const Call *call, uint32_t *slots);
/* Gives the draw its geometry, or an equal one from earlier, and the `current` values of `slots`.
 */
void draw_finish(Machine *machine, Operation *operation, const Geometry *geometry, uint32_t slots,
                 const Currents *current);
/* What the current program calls a slot. */
Attribute slot_attribute(const Machine *machine, AttributeSlot slot);

/* bindings.c */
void draw_bind_textures(Machine *machine, const Call *call, Operation *operation,
                        const StageCode *fragment, uint32_t *slots);
/* What the fixed fragment stage samples on a unit, or NULL. */
TextureObject *fixed_texture(const ServerState *state, unsigned unit);

/* geometries.c */
NEVER_NULL Geometry *geometry_intern(Machine *machine, const Geometry *geometry);

/* immediate.c */
void immediate_set(Machine *machine, AttributeSlot slot, unsigned size, const float value[4]);
void immediate_begin(Machine *machine, const Call *call, Primitive primitive);
void immediate_end(Machine *machine, const Call *call);
/* A vertex at this place on the maps of this rank. */
void immediate_evaluate(Machine *machine, unsigned rank, const float at[4]);
/* Ends the draw that is being gathered: of blocks, or of bitmaps. */
void immediate_flush(Machine *machine);
/* Ends the draw inside an open block, and goes on in a new one that has the present state. False
 * if that would cut through a primitive. */
bool immediate_start_anew(Machine *machine);
/* From here on the colours stand for a material, and the vertices so far get this one. */
void immediate_take_over_color(Machine *machine, const float color[4]);
void immediate_add_material_color(Machine *machine, const float color[4]);

/* lists.c */
void list_record(Machine *machine, const Call *call);

/* inert.c */
/* Spoils the targets, for a call that draws as no pipeline can. */
void draw_otherwise(Machine *machine, const Call *call);

/* arb_programs.c and glsl_programs.c */
void arb_describe(Machine *machine, Stage stage, Draw *draw);
/* The program in use, or NULL. */
Linked *glsl_in_use(const Machine *machine);

#endif
