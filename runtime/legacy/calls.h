/* What the parts of the bridge share, and what its entry points call. migrate/bridge/calls.txt
 * says which of GL's calls goes where. */
#ifndef GLSTEP_RUNTIME_LEGACY_CALLS_H
#define GLSTEP_RUNTIME_LEGACY_CALLS_H

#include "runtime/legacy/state.h"
#include <string.h>

#define LEGACY_COUNT(array) (sizeof(array) / sizeof((array)[0]))
/* Up to here, the floats of the state hold every whole number. */
#define LEGACY_LARGEST_WHOLE 0x1000000U

/* memcpy() between objects of different types. */
static inline void legacy_copy_bytes(void *to, const void *from, size_t size)
{
    (void)memcpy(to, from, size);
}

/* A call that a display list can hold. */
typedef struct LegacyCall LegacyCall;
typedef void LegacyHandler(const LegacyCall *call);
struct LegacyCall {
    LegacyHandler *run;
    GLint i[10]; /* its whole numbers and enums, in order */
    float f[6];  /* and its other numbers */
    const void *data;
    size_t size;      /* of the data */
    PixelStore store; /* by which the data are pixels */
};

/* state/context.c */
void legacy_submit(const LegacyCall *call);
/* A mistake of the program's, which desktop GL reports too. */
void legacy_error(GLenum error);
/* Gives `holds`, and raises the error if that is false. */
static inline bool legacy_check(bool holds, GLenum error)
{
    if (!holds) {
        legacy_error(error);
    }
    return holds;
}
/* What the bridge cannot do, in two parts. */
void legacy_fault(GLenum error, const char *what, const char *more);
void legacy_lacks(const char *what);
void legacy_lacks_enum(const char *what, GLenum name);
/* After a fault that leaves the state other than the program believes: no later frame is whole. */
void legacy_spoil(void);
unsigned long legacy_fault_count(void);
/* A texture or a renderbuffer outlasts the frame, so a fault while one was drawn to spoils it.
 * `faults` is the count from before the drawing. */
void legacy_end_drawing(unsigned long faults);
/* So does a copy to one from the window, in a frame that has had a fault. */
void legacy_keep_pixels(void);
/* These two spoil it too. */
void legacy_full(const LegacyPool *pool);
void legacy_unbuilt(const char *call);
/* False, after a fault, while the bridge does not have the GPU. */
bool legacy_is_ready(void);
/* Reports a failure of the GPU as a fault. */
bool legacy_gpu_works(bool asks);
/* Before state changes: draws what is pending. False, with GL's error, inside a begin/end block. */
bool legacy_change(void);
GLenum legacy_get_error(void);
void legacy_finish(bool waits);
/* Set while a list is compiled. */
extern LegacyHandler *legacy_recorder;
LegacyHandler legacy_ignore;

/* state/objects.c */
void *legacy_item(const LegacyPool *pool, size_t index);
void *legacy_find(const LegacyPool *pool, GLuint name);
/* For a name that a binding holds, which may be that of a deleted object. */
void *legacy_find_held(const LegacyPool *pool, GLuint name);
/* A zeroed object, under a free name if `name` is 0. NULL after a fault. */
void *legacy_create(const LegacyPool *pool, GLuint name);
void legacy_generate(const LegacyPool *pool, GLsizei count, GLuint *names);
/* For a call that binds a name, which is not 0: its object, or a new one. NULL after a fault. */
void *legacy_claim(const LegacyPool *pool, GLuint name);
GLboolean legacy_is(const LegacyPool *pool, GLuint name);
/* Where a call's pointer leads, with this buffer bound. NULL, with GL's error, past its end. */
bool legacy_resolve(GLuint buffer, const void *pointer, size_t size, unsigned char **memory);
/* From 1, or 0 if no capture has this text. */
uint16_t legacy_find_source(LegacyStage stage, bool is_assembly, uint64_t hash);
float *legacy_uniforms_of(const LegacyGlsl *program);
void legacy_note_hit(float depth);
void legacy_client_texture(GLenum set);
/* NULL if the name is no client array's. */
LegacyPointer *legacy_pointer_for(GLenum name);
extern const GLenum legacy_targets[ON_COUNT];
bool legacy_is_proxy(GLenum target);
LegacyTarget legacy_target_of(GLenum target);
void legacy_start_texture(LegacyTexture *texture, GLenum target);
float *legacy_sampling_place(LegacySampling *sampling, GLenum name, size_t *count);

/* state/fields.c */
enum { FIELD_SWITCH = 1, FIELD_OF_UNIT = 2, FIELD_REAL = 4, FIELD_COLOR = 8, FIELD_CLAMPED = 16 };
typedef struct LegacyField {
    GLenum name;
    size_t offset;
    size_t count;
    unsigned kind;
    GLbitfield group;
    const uint16_t *choices; /* after their number */
    float initial[4];
} LegacyField;
const LegacyField *legacy_field_row(size_t index);
/* NULL if there is none. A switch of a set, such as GL_LIGHT3, gives its `member`. */
const LegacyField *legacy_find_field(GLenum name, bool is_of_unit, size_t *member);
float *legacy_field_place(LegacyState *state, const LegacyField *field, size_t unit);
bool legacy_is_choice(const uint16_t *choices, float value);
/* Sets floats of the state, after what is pending has been drawn with the old ones. */
void legacy_store(float *place, const float *values, size_t count);
void legacy_put(GLenum name, bool is_of_unit, const float *values);
size_t legacy_active_unit(void);
LegacyHandler legacy_set, legacy_set_pair, legacy_enable, legacy_blend_function,
    legacy_stencil_function, legacy_stencil_operations, legacy_stencil_mask, legacy_polygon_mode,
    legacy_alpha_function, legacy_line_stipple, legacy_set_active_unit;

/* state/values.c */
void legacy_start_values(LegacyState *state);
float *legacy_value(LegacyState *state, StateKey key, unsigned index);
void legacy_read_value(const void *state, StateKey key, unsigned index, float value[16]);
/* Ambient, diffuse, specular and emission, from 0. */
StateKey legacy_material_key(size_t index);
bool legacy_material_follows(const float face_and_mode[2], unsigned face, StateKey key);
/* Stores a colour in the parts of the material that follow it. */
void legacy_take_color(const float color[4]);
/* For a call with a name and its numbers: the handler gets the target and the name, then floats. */
void legacy_parameter(LegacyHandler *run, GLenum target, GLenum name, GLenum type,
                      const void *values, bool is_vector);
LegacyHandler legacy_light, legacy_material, legacy_named_value, legacy_texture_environment,
    legacy_texgen, legacy_clip_plane, legacy_point_size, legacy_depth_range;

/* state/matrices.c */
extern const float legacy_identity[16];
void legacy_give_matrix(bool multiplies, bool is_transposed, GLenum type, const void *numbers);
LegacyHandler legacy_load_matrix, legacy_build_matrix, legacy_push_matrix, legacy_pop_matrix;

/* state/stacks.c */
LegacyHandler legacy_push_attributes, legacy_pop_attributes;
void legacy_push_client(GLbitfield groups);
void legacy_pop_client(void);

/* state/answers.c. GL_BOOL stands for GLboolean. */
typedef struct LegacyAsk {
    GLenum name;
    GLenum type;
    void *values;
} LegacyAsk;
typedef struct LegacyRow {
    GLenum name;
    double value;
} LegacyRow;
typedef struct LegacyBits {
    int red;
    int green;
    int blue;
    int alpha;
    int luminance;
    int intensity;
    int depth;
    int stencil;
    GLenum kind; /* of its numbers */
} LegacyBits;
/* One number, rounded and held to the type's range. `to` need not be aligned. */
void legacy_put_number(void *to, GLenum type, double number);
void legacy_answer(const float *numbers, size_t count, bool is_color, GLenum type, void *values);
/* These three return whether they know the name. */
bool legacy_tell(const LegacyAsk *ask, const float *numbers, size_t count, bool is_color);
bool legacy_tell_row(const LegacyAsk *ask, const LegacyRow *rows, size_t count);
bool legacy_tell_part(const LegacyAsk *ask, const ValuePart *parts, unsigned index);
/* No answer is a fault. */
void legacy_expect_answer(const LegacyAsk *ask, bool is_told);
/* Zeros for NULL. */
LegacyBits legacy_bits_of(const LegacyImage *image);

/* state/queries.c */
void legacy_get(GLenum name, GLenum type, void *values);
GLboolean legacy_is_enabled(GLenum name);
const GLubyte *legacy_get_string(GLenum name);

/* state/object_queries.c */
bool legacy_tell_array(const LegacyAsk *ask);
void legacy_get_light(GLenum light, GLenum name, GLenum type, void *values);
void legacy_get_material(GLenum face, GLenum name, GLenum type, void *values);
void legacy_get_environment(GLenum target, GLenum name, GLenum type, void *values);
void legacy_get_texgen(GLenum coordinate, GLenum name, GLenum type, void *values);
void legacy_get_clip_plane(GLenum plane, GLdouble *values);
void legacy_get_texture(GLenum target, GLenum name, GLenum type, void *values);
void legacy_get_level(GLenum target, GLint level, GLenum name, GLenum type, void *values);
void legacy_get_pointer(GLenum name, void **pointer);
void legacy_get_generic(GLuint index, GLenum name, GLenum type, void *values);
void legacy_get_generic_pointer(GLuint index, void **pointer);

/* state/lists.c */
void legacy_new_list(GLuint name, GLenum mode);
void legacy_end_list(void);
GLuint legacy_generate_lists(GLsizei count);
void legacy_delete_lists(GLuint first, GLsizei count);
GLboolean legacy_is_list(GLuint name);
void legacy_give_lists(GLsizei count, GLenum type, const void *names);
LegacyHandler legacy_call_list;

/* vertices/batch.c: the blocks that wait to be drawn as one. */
/* The LegacyAttributes of a whole block, in a display list. */
typedef struct LegacyListed {
    const unsigned char *attributes;
    size_t size;
} LegacyListed;
typedef struct LegacyBatch {
    LegacyShape shape;
    LegacyBlock blocks[LEGACY_BLOCKS];
    size_t block_count;
    size_t vertex_count;
    bool is_open;                /* between glBegin and glEnd */
    float carried_material[2];   /* the face and mode that the colours stand for, or zeros */
    float stipple;               /* the count at the end of what was last drawn */
    LegacyImage *pixels;         /* of SHAPE_PIXELS */
    LegacyPlane *glyphs;         /* of SHAPE_BITMAPS */
    uint8_t places[SLOT_COUNT];  /* of each slot's floats in a vertex */
    uint8_t sources[SLOT_COUNT]; /* the current value behind each four floats of a vertex */
    /* By block: what its vertices have yet to be filled in from, unless the size is 0. */
    LegacyListed listed[LEGACY_BLOCKS];
    size_t listed_count;
    bool has_colors; /* one has been given since its first glBegin */
} LegacyBatch;
extern LegacyBatch legacy_batch;
void legacy_start_batch(void);
void legacy_flush(void);
void legacy_fill_batch(void);
/* It fills the batch first. */
float *legacy_vertex(size_t vertex, AttributeSlot slot);
/* At the start of a block that is not filled: the current values from before the block. */
const float *legacy_unfilled_vertex(size_t vertex);
void legacy_attribute(unsigned slot, unsigned size, GLenum type, bool is_normalized,
                      const void *values);
void legacy_texcoord(GLenum set, unsigned size, GLenum type, const void *values);
void legacy_generic(GLuint index, unsigned size, GLenum type, bool is_normalized,
                    const void *values);
void legacy_rectangle(GLenum type, const void *first, const void *second);
void legacy_submit_begin(GLenum primitive);
void legacy_submit_end(void);
/* Before glMaterial changes a value, which it may do inside a block too. */
void legacy_before_material(void);
/* Two triangles in the window, with the raster position's attributes. */
void legacy_add_stamp(LegacyShape shape, const float corners[4], const float texels[4]);
/* What glColor, glVertex and their like give. A list keeps a run of them close together. */
typedef struct LegacyAttribute {
    uint32_t slot;
    float value[4];
} LegacyAttribute;
/* Its data are LegacyAttributes, at any alignment. A list gives it these whole numbers. */
enum { RUN_SLOTS, RUN_VERTICES, RUN_ENDS_BLOCK, RUN_NUMBERS };
LegacyHandler legacy_set_attributes;
LegacyHandler legacy_begin, legacy_end;
/* Mesa cuts the quads of a display list, and indexed ones, from their last vertex. */
extern bool legacy_cuts_from_last;

/* vertices/arrays.c */
void legacy_pointer(unsigned slot, GLint size, GLenum type, bool is_normalized, GLsizei stride,
                    const void *pointer);
void legacy_generic_pointer(GLuint index, GLint size, GLenum type, bool is_normalized,
                            GLsizei stride, const void *pointer);
void legacy_enable_array(GLenum name, bool is_on);
void legacy_enable_generic(GLuint index, bool is_on);
void legacy_interleaved(GLenum format, GLsizei stride, const void *pointer);
void legacy_array_element(GLint index);
/* `type` is 0 where there are no indices. */
void legacy_draw_arrays(GLenum primitive, GLint first, GLsizei count, GLenum type,
                        const void *indices);
void legacy_draw_many(GLenum primitive, const GLint *firsts, const GLsizei *counts, GLenum type,
                      const void *const *indices, GLsizei draws);
void legacy_bind_vertex_array(GLuint name);
void legacy_delete_vertex_arrays(GLsizei count, const GLuint *names);

/* vertices/buffers.c */
void legacy_bind_buffer(GLenum target, GLuint name);
void legacy_delete_buffers(GLsizei count, const GLuint *names);
void legacy_buffer_data(GLenum target, ptrdiff_t size, const void *data, GLenum usage);
void legacy_buffer_part(GLenum target, ptrdiff_t offset, ptrdiff_t size, const void *from,
                        void *to);
/* A size below 0 stands for all. */
void *legacy_map_buffer(GLenum target, ptrdiff_t offset, ptrdiff_t size, GLenum access);
GLboolean legacy_unmap_buffer(GLenum target);
void legacy_get_buffer(GLenum target, GLenum name, GLint *value);
void legacy_get_buffer_pointer(GLenum target, void **pointer);

/* vertices/evaluators.c. `axes` has the two ends, the stride and the order of each. */
void legacy_give_map(GLenum target, unsigned rank, const double *axes, GLenum type,
                     const void *points);
void legacy_get_map(GLenum target, GLenum name, GLenum type, void *values);
void legacy_give_coordinates(unsigned rank, GLenum type, const void *values);
LegacyHandler legacy_map_grid, legacy_evaluate_point, legacy_evaluate_mesh;

/* draw/passes.c */
typedef struct LegacyTargets {
    bool is_window;
    LegacyImage *colors[LEGACY_TARGETS];
    LegacyImage *depth; /* which also holds the stencil */
    bool has_depth;
    bool has_stencil;
    LegacyRect area; /* that they share */
} LegacyTargets;
/* One pass's use of the batch. */
typedef struct LegacyDraw {
    const LegacyPass *pass;
    LegacyKey key;
    LegacyTargets targets;
    LegacyOutput output;
    LegacyTexture *textures[LEGACY_UNITS]; /* by sampler; NULL for an incomplete one */
    unsigned units[LEGACY_UNITS];
    int ruler_levels;        /* the most that a stacked sampler has */
    LegacyPlane *old_colors; /* for a pass that reads its target */
    size_t first_block;      /* it takes these of the batch. If not all, that has been filled. */
    size_t end_block;
} LegacyDraw;
typedef void LegacyRun(const LegacyDraw *draw, const LegacyMesh *mesh);
/* The shader of a stage, from 1, or 0. `is_known` is cleared if the bridge lacks it. */
uint16_t legacy_stage_source(LegacyStage stage, bool *is_known);
int legacy_chain_of(LegacyLevel base);
int legacy_whole_chain(const LegacyTexture *texture);
/* Those of that chain that its parameters leave. */
int legacy_level_limit(const LegacyTexture *texture);
/* The levels that a look-up can reach, or 0 if the texture is incomplete. */
int legacy_usable_levels(const LegacyTexture *texture);
LegacyTexture *legacy_bound_texture(size_t unit, LegacyTarget target);
/* The one that the fixed stage samples, or NULL. */
const LegacyTexture *legacy_fixed_texture(size_t unit);
/* 0 unless the target is a face of a cube map. */
int legacy_face_of(GLenum target);
/* The active unit's. NULL after an error. */
LegacyTexture *legacy_texture_for(GLenum target);
/* NULL after a fault. */
const LegacyPass *legacy_look_up(const LegacyKey *key);
/* `mode` is the polygon mode, and `draw` has its targets and output. False after a fault. */
bool legacy_find_pass(LegacyDraw *draw, GLenum mode);

/* draw/draw.c */
void legacy_draw_batch(void);
bool legacy_writes_depths(const LegacyOutput *output);
/* False after a fault. */
bool legacy_run_job(const LegacyDraw *draw, LegacyJob *job, const LegacyMesh *mesh);
void legacy_run_parts(const LegacyDraw *draw, const LegacyMesh *mesh);

/* draw/occlusion.c */
void legacy_delete_queries(GLsizei count, const GLuint *names);
void legacy_get_query(GLenum target, GLenum name, GLint *value);
void legacy_get_query_result(GLuint name, GLenum what, GLenum type, void *value);
void legacy_begin_query(const LegacyCall *call);
void legacy_end_query(const LegacyCall *call);

/* draw/selection.c */
void legacy_select_buffer(GLsizei size, GLuint *buffer);
GLint legacy_render_mode(GLenum mode);
void legacy_change_names(const LegacyCall *call);

/* draw/samplers.c. The first two give false after a fault. */
bool legacy_open_samplers(const LegacyDraw *draw);
bool legacy_find_planes(const LegacyDraw *draw, LegacyJob *job);
void legacy_close_samplers(const LegacyDraw *draw);

/* draw/positions.c. Start a LegacyLocating with zeros for each draw. */
typedef struct LegacyLocating {
    size_t end; /* of the vertices that were located last */
    bool has_failed;
} LegacyLocating;
/* The position that the program's own vertex shader gives a vertex of the batch. */
void legacy_locate(const LegacyDraw *draw, LegacyLocating *locating, size_t vertex, float clip[4]);

/* draw/logic.c */
/* Whether each primitive of the batch has one colour, whose channels are 0 or 1. */
bool legacy_has_pure_colors(bool is_flat);
void legacy_blend_for_logic(LegacyDraw *draw);
/* If the pass reads its target, of which the draw can reach this much. False after a fault. */
bool legacy_take_old_colors(LegacyDraw *draw, LegacyRect reach);
/* Runs each primitive by itself, with `old_colors` up to date where it can reach. */
void legacy_run_apart(const LegacyDraw *draw, const LegacyMesh *mesh, LegacyRun *run);

/* draw/targets.c */
/* False, with an error, if nothing can be drawn. */
bool legacy_list_targets(LegacyTargets *targets);
/* Before their colours are written. False after a fault. */
bool legacy_open_colors(const LegacyTargets *targets, bool replaces_all);
/* Both, for a draw. False also during selection. */
bool legacy_find_targets(LegacyTargets *targets);
/* It is a fault if only the bridge cannot take the framebuffer. */
GLenum legacy_framebuffer_status(const LegacyFramebuffer *framebuffer);
/* The targets' area, within the scissor box. */
LegacyRect legacy_writable(const LegacyTargets *targets);
/* Which bytes of the plane hold channels that the image has and the mask lets through. */
bool legacy_plane_mask(const LegacyImage *image, unsigned plane, const float mask[4],
                       float bytes[4]);
LegacyHandler legacy_clear;

/* draw/inputs.c: while a draw is open, legacy_input_*() give its values. */
void legacy_open_inputs(const LegacyDraw *draw);

/* draw/geometry.c: calls `run` for each load of the batch's vertices. */
void legacy_feed(const LegacyDraw *draw, void (*run)(const LegacyDraw *, const LegacyMesh *));

/* draw/meshes.c */
/* Call it before a list's memory changes, and after. It forgets the meshes. */
void legacy_lend_room(unsigned char *room, size_t size);
/* Runs the batch's meshes if they are kept. If not, the caller gives each, and then closes. */
bool legacy_recall_meshes(const LegacyDraw *draw, const LegacyMesh *layout,
                          void (*run)(const LegacyDraw *, const LegacyMesh *));
void legacy_keep_mesh(const LegacyMesh *mesh);
void legacy_close_meshes(void);

/* pixels/planes.c */
/* Makes those of bridge_planes.h. False after a fault. */
bool legacy_start_planes(void);
/* A free one of this size, or a new one. NULL after a fault. It holds anything. */
LegacyPlane *legacy_take_plane(LegacyPlaneKind kind, int width, int height, int levels);
void legacy_release_image(LegacyImage *image);
/* Zeroed storage in one of GL's internal formats. False after a fault. */
bool legacy_define_image(LegacyImage *image, GLenum internal_format, int width, int height);
bool legacy_define_layers(LegacyImage *image, GLenum internal_format, StackShape shape);
/* Makes room for mipmaps, and keeps level 0. False after a fault. */
bool legacy_add_levels(LegacyImage *image);
/* Fills in the format and the channels. False if no port has it. */
bool legacy_describe_format(LegacyImage *image, GLenum internal_format);
/* 0 if it has only stacks. */
int legacy_plane_levels(const LegacyImage *image);
/* An image whose planes are this one's stacks. */
LegacyImage legacy_stack_image(const LegacyImage *image);
/* Of a texture of this target, or of its proxy. */
int legacy_largest_side(GLenum target);
/* One texel: (0, 0, 0, 0), or (0, 0, 0, 1). */
LegacyPlane *legacy_blank_plane(bool is_opaque);
LegacyRect legacy_intersect(LegacyRect a, LegacyRect b);
LegacyRect legacy_level_rect(const LegacyImage *image, int level);

/* pixels/tiles.c: pixels on their way, as RGBA floats, row by row. */
typedef float LegacyTexel[4];
extern LegacyTexel legacy_tile[LEGACY_TILE];
extern unsigned char legacy_tile_bytes[LEGACY_TILE][4];
/* As many rows of `whole` as fit in a tile. Past the last there are none. */
LegacyRect legacy_first_tile(LegacyRect whole);
LegacyRect legacy_tile_after(LegacyRect whole, LegacyRect tile);
size_t legacy_area(LegacyRect region);
/* A power of two, up to the largest texture's. Planes keep their sizes, so few must serve all. */
int legacy_rounded_side(int side);
/* Gives the stored channels: R for luminance, and for those that it lacks 0, or 1 for alpha. */
bool legacy_read_tile(const LegacyImage *image, LegacyRect region);
void legacy_write_tile(LegacyImage *image, int level, LegacyRect region);
bool legacy_transfers_change(void);
/* Whether a setting of glClampColor clamps for this image, which may be NULL. */
bool legacy_clamps(float setting, const LegacyImage *image);
/* Whether they stay bytes on their way in. */
bool legacy_are_bytes(const PixelSpan *span);
/* The one with the same channels. */
LegacyFormat legacy_byte_format(LegacyFormat format);
/* `target` may be NULL. */
PixelPath legacy_pixel_path(const LegacyImage *target);
/* Whether it has 8 bits a channel in the place of a sized or compressed format. */
bool legacy_has_fewer_bits(const LegacyImage *image);
/* Writes the `part` of a block of pixels that starts at (x, y) in the image. */
void legacy_upload(LegacyImage *image, int level, int x, int y, const PixelSpan *span,
                   const unsigned char *memory, LegacyRect part);
/* Gives the call its pixels, which a list will keep, and submits it. */
void legacy_give_pixels(LegacyCall call, PixelBlock block, const void *pixels);
/* False, with an error, for what the bridge cannot convert. */
bool legacy_span(const PixelBlock *block, PixelSpan *span);
void legacy_lacks_pixels(const char *what, const PixelBlock *block);
/* The image that reads and copies take. NULL after an error. */
LegacyImage *legacy_read_source(void);
/* Copies between images of any formats. What lies outside either is left out. */
void legacy_copy_region(const LegacyImage *source, LegacyRect region, LegacyImage *target,
                        int level, int x, int y);
/* One plane of bytes, in which pixels wait on their way to a draw or to the window. */
LegacyImage *legacy_staging(bool is_float);
void legacy_pixel_store(GLenum name, double given);

/* pixels/window.c. A `buffer` is as glDrawBuffer names it. */
/* What the window's framebuffer holds now. */
LegacyImage *legacy_window_image(void);
/* To the same place. */
void legacy_copy_plane(const LegacyPlane *from, LegacyRect region, const LegacyPlane *to);
/* A plane that has the region at the same place. NULL after a fault. */
LegacyPlane *legacy_save_window(LegacyRect region);
void legacy_restore_window(const LegacyPlane *saved, LegacyRect region);
void legacy_expect_side(GLenum buffer);
/* Puts that side in the framebuffer, to be written. False after a fault. */
bool legacy_draw_to_window(GLenum buffer, bool replaces_all);
/* To be read. NULL after a fault. */
LegacyImage *legacy_window_side(GLenum buffer);
void legacy_show_window(void);
void legacy_change_window(void);

/* pixels/maps.c */
void legacy_give_pixel_map(GLenum name, GLsizei size, GLenum type, const void *values);
void legacy_get_pixel_map(GLenum name, GLenum type, void *values);

/* pixels/stencils.c. `at` is the rectangle before any zoom. */
void legacy_draw_stencils(const LegacyTargets *targets, LegacyRect at, const PixelSpan *span,
                          const unsigned char *memory);

/* pixels/textures.c */
GLboolean legacy_is_texture(GLuint name);
void legacy_delete_textures(const LegacyPool *pool, GLsizei count, const GLuint *names);
LegacyHandler legacy_bind_texture;
LegacyHandler legacy_texture_parameter;

/* pixels/levels.c */
void legacy_generate_mipmaps(GLenum target);
void legacy_give_image(GLenum target, GLint level, GLint internal_format, GLsizei width,
                       GLsizei height, GLsizei depth, GLint border, GLenum format, GLenum type,
                       const void *pixels);
void legacy_give_part(GLenum target, GLint level, GLint x, GLint y, GLint z, GLsizei width,
                      GLsizei height, GLsizei depth, GLenum format, GLenum type,
                      const void *pixels);
void legacy_texture_storage(GLenum target, GLsizei levels, GLenum format, GLsizei width,
                            GLsizei height, GLsizei depth);
LegacyHandler legacy_copy_image;
LegacyHandler legacy_copy_part;

/* pixels/framebuffers.c */
void legacy_bind_framebuffer(GLenum target, GLuint name);
void legacy_delete_framebuffers(GLsizei count, const GLuint *names);
void legacy_attach(GLenum target, GLenum point, const LegacyPool *pool, GLuint name, GLint level);
GLenum legacy_check_framebuffer(GLenum target);
void legacy_get_attachment(GLenum target, GLenum point, GLenum name, GLint *value);
void legacy_bind_renderbuffer(GLuint name);
void legacy_renderbuffer_storage(GLenum format, GLsizei width, GLsizei height);
void legacy_get_renderbuffer(GLenum name, GLint *value);
void legacy_give_draw_buffers(GLsizei count, const GLenum *buffers);
LegacyHandler legacy_draw_buffers, legacy_read_buffer;

/* pixels/reads.c */
void legacy_read_pixels(GLint x, GLint y, GLsizei width, GLsizei height, GLenum format, GLenum type,
                        void *pixels);
void legacy_get_image(GLenum target, GLint level, GLenum format, GLenum type, void *pixels);

/* pixels/raster.c */
/* Whether a texture or a shader sees the fragments of bitmaps and pixel rectangles. */
bool legacy_textures_pixels(void);
/* False, after a fault, if they would need what the bridge lacks of the raster position. */
bool legacy_knows_raster(void);
void legacy_give_raster(bool is_in_window, unsigned size, GLenum type, const void *values);
void legacy_give_bitmap(GLsizei width, GLsizei height, const float *origin_and_move,
                        const GLubyte *bits);
void legacy_give_stipple(const GLubyte *bits);
void legacy_get_stipple(GLubyte *bits);

/* pixels/rectangles.c */
void legacy_give_rectangle(GLsizei width, GLsizei height, GLenum format, GLenum type,
                           const void *pixels);
LegacyHandler legacy_copy_pixels, legacy_blit;

/* pixels/accumulation.c */
LegacyHandler legacy_accumulate;
void legacy_clear_accumulation(void);

/* programs/assembly.c */
void legacy_give_assembly(GLenum target, GLsizei size, const void *text);
void legacy_give_parameters(bool is_local, GLenum target, GLuint first, GLsizei count, GLenum type,
                            const void *values);
void legacy_get_parameter(bool is_local, GLenum target, GLuint index, GLenum type, void *values);
void legacy_get_assembly(GLenum target, GLenum name, GLint *value);
void legacy_delete_assemblies(GLsizei count, const GLuint *names);
LegacyHandler legacy_bind_assembly;

/* programs/glsl.c */
GLuint legacy_create_glsl(GLenum kind);
void legacy_delete_glsl(GLuint name);
GLboolean legacy_is_glsl(GLuint name, bool is_program);
void legacy_shader_source(GLuint name, GLsizei count, const char *const *strings,
                          const GLint *lengths);
void legacy_compile(GLuint name);
void legacy_attach_shader(GLuint program, GLuint shader, bool attaches);
void legacy_bind_attribute(GLuint program, GLuint location, const char *name);
void legacy_link(GLuint name);
void legacy_get_glsl(GLuint name, GLenum what, GLenum type, void *value);
void legacy_get_attached(GLuint program, GLsizei room, GLsizei *count, GLuint *shaders);
void legacy_get_log(GLsizei room, GLsizei *length, char *text);
void legacy_get_active(bool is_uniform, GLuint program, GLuint index, GLsizei room, GLsizei *length,
                       GLint *size, GLenum *type, char *name);
GLint legacy_attribute_location(GLuint program, const char *name);
GLuint legacy_current_program(void);
/* NULL, with GL's error, unless it is a linked program. */
LegacyGlsl *legacy_linked(GLuint name);
LegacyHandler legacy_use_program;

/* programs/uniforms.c */
GLint legacy_uniform_location(GLuint program, const char *name);
void legacy_give_uniform(GLint location, unsigned rows, unsigned columns, GLsizei count,
                         bool is_transposed, GLenum type, const void *values);
void legacy_get_uniform(GLuint program, GLint location, GLenum type, void *values);

#endif
