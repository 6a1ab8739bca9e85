/* The importer on written traces, with no GL. tests/capture/capture.sh holds it against the driver.
 */
#include "capture/import.h"
#include "tests/capture/trace_writer.h"
#include "tests/support/test.h"

#include <GL/gl.h>

#define WORD(name) #name
#define N(name) " " WORD(name) " "

// clang-format off
#define BIND(name) "glBindTexture" N(GL_TEXTURE_2D) #name "\n"
#define DEFINE(format, pixels) "glTexImage2D" N(GL_TEXTURE_2D) "0" N(format) "4 4 0" N(GL_RGBA) N(GL_FLOAT) pixels "\n"
#define PARAMETER(name, value) "glTexParameteri" N(GL_TEXTURE_2D) N(name) N(value) "\n"
#define TEXTURE(name) BIND(name) PARAMETER(GL_TEXTURE_MIN_FILTER, GL_NEAREST) DEFINE(GL_RGBA32F, "null")
#define ATTACH(name) "glFramebufferTexture2DEXT" N(GL_FRAMEBUFFER) N(GL_COLOR_ATTACHMENT0) N(GL_TEXTURE_2D) #name " 0\n"
#define UPLOAD DEFINE(GL_RGBA32F, "blob:256")
#define ENABLE(name) "glEnable" N(name) "\n"
#define DISABLE(name) "glDisable" N(name) "\n"
#define QUAD "glRectf -1.0 -1.0 1.0 1.0\n"
#define READ "glReadPixels 0 0 4 4" N(GL_RGBA) N(GL_FLOAT) "null\n"
#define PASS(from, to) BIND(from) ATTACH(to) QUAD

/* Calls 0 to 14: texture 1 holds an input and is sampled, and texture 2 is the target. */
static const char set_up[] =
    "glXMakeCurrent 1 2 3 = 1\n"
    "glViewport 0 0 4 4\n"
    TEXTURE(3) TEXTURE(2) BIND(1) PARAMETER(GL_TEXTURE_MIN_FILTER, GL_NEAREST) UPLOAD
    "glBindFramebufferEXT" N(GL_FRAMEBUFFER) "1\n" ATTACH(2) ENABLE(GL_TEXTURE_2D) "glFlush\n";
// clang-format on

typedef struct Trial {
    size_t failed_call; /* 0 for none */
    bool ignore_errors;
    Imported imported;
} Trial;

static bool import_with(const char *calls, Trial *trial)
{
    const Trace trace = trace_in_memory(
        trace_pack(trace_events(arena_format(test_arena, "%s%s", set_up, calls)), 1 << 16));
    RunFacts facts;
    assert_ok(facts_from_trace(test_arena, &trace, &facts, test_error));
    while (!facts_have_values(&facts))
        vec_push(test_arena, &facts.pixels, (Bytes){arena_alloc(test_arena, 256, 1), 256});
    if (trial->failed_call > 0)
        vec_push(test_arena, &facts.failures, (FailedCall){trial->failed_call, "GL_INVALID_VALUE"});
    const bool ok =
        import_trace(test_arena, &trace, &facts,
                     (ImportOptions){.name = "test", .ignore_errors = trial->ignore_errors},
                     &trial->imported, test_error);
    fclose(trace.file);
    return ok;
}

static Imported import(const char *calls)
{
    Trial trial = {0};
    assert_ok(import_with(calls, &trial));
    assert_ok(pipeline_validate(trial.imported.pipeline, test_error));
    return trial.imported;
}

static const char *notes_of(const Pipeline *pipeline)
{
    Text text = {.arena = test_arena};
    for (size_t i = 0; i < pipeline->notes.count; i++)
        text_format(&text, "%s\n", pipeline->notes.items[i]);
    return text_string(&text);
}

static const char *repeated(const char *calls, size_t times)
{
    Text text = {.arena = test_arena};
    for (size_t i = 0; i < times; i++)
        text_add(&text, calls);
    return text_string(&text);
}

static void add_outline(Text *text, const Commands *commands)
{
    static const char *const words[] = {"upload", "clear", "draw",  "copy",
                                        "read",   "swap",  "repeat"};
    for (size_t i = 0; i < commands->count; i++) {
        const Command *command = commands->items[i];
        text_format(text, "%s%s", i > 0 ? " " : "", words[command->kind]);
        if (command->kind == COMMAND_READ)
            text_format(text, ":%s", command->transfer.texture->name);
        if (command->kind != COMMAND_REPEAT)
            continue;
        text_format(text, "%zu(", command->repeat.times);
        add_outline(text, &command->repeat.body);
        text_add(text, ")");
    }
}

static const char *outline(const char *calls)
{
    Text text = {.arena = test_arena};
    add_outline(&text, &import(calls).pipeline->commands);
    return text_string(&text);
}

TEST(a_ping_pong_is_one_draw_and_a_swap)
{
    const char *even = repeated(PASS(1, 2) PASS(2, 1), 50);
    ck_assert_str_eq(outline(arena_format(test_arena, "%s" READ, even)),
                     "upload repeat100(draw swap) read:tex1");
    /* The last swap has moved the last draw's result. */
    ck_assert_str_eq(outline(arena_format(test_arena, "%s" PASS(1, 2) READ, even)),
                     "upload repeat101(draw swap) read:tex1");
}

TEST(a_rotation_of_three_textures_keeps_its_three_draws)
{
    const char *calls = repeated(PASS(1, 2) PASS(2, 3) PASS(3, 1), 4);
    ck_assert_str_eq(outline(arena_format(test_arena, "%s" READ, calls)),
                     "upload repeat4(draw draw draw) read:tex1");
}

TEST(loops_nest)
{
    const char *outer =
        arena_format(test_arena, "%s" PASS(1, 3) PASS(3, 1), repeated(PASS(1, 2) PASS(2, 1), 5));
    ck_assert_str_eq(outline(arena_format(test_arena, "%s" READ, repeated(outer, 3))),
                     "upload repeat3(repeat10(draw swap) draw draw) read:tex1");
}

TEST(passes_that_differ_in_one_value_do_not_fold)
{
    ck_assert_uint_eq(
        import(PASS(1, 2) PASS(2, 1) PASS(1, 2) "glColor3f 1.0 1.0 0.5\n" PASS(2, 1) READ).loops,
        0);
}

TEST(tiles_are_one_draw_and_a_repeated_quad_is_a_loop)
{
    ck_assert_str_eq(outline("glRecti -1 -1 0 1\nglRecti 0 -1 1 1\n" READ),
                     "upload draw read:tex2");
    ck_assert_str_eq(outline(ENABLE(GL_BLEND) "glBlendFunc 1 1\n" QUAD QUAD QUAD QUAD READ),
                     "upload repeat4(draw) read:tex2");
}

static const struct {
    const char *calls;
    size_t dropped;
} drops[] = {
    {PASS(1, 3) PASS(1, 2) READ, 1},
    {QUAD READ QUAD, 1},
    {QUAD "glColor3f 0.5 0.5 0.5\n" BIND(1) QUAD READ, 1},
    {QUAD "glClear 0x4000\n" READ, 1},
    {QUAD BIND(1) "glRectf -1.0 -1.0 0.7 1.0\n" READ, 0},
    {QUAD "glColorMask 1 1 0 1\n" QUAD READ, 0},
    {QUAD ENABLE(GL_SCISSOR_TEST) "glScissor 0 0 4 3\n" QUAD READ, 0},
    {QUAD ENABLE(GL_BLEND) "glBlendFunc 1 1\n" QUAD READ, 0},
    {QUAD "glRotatef 45.0 0.0 0.0 1.0\n" QUAD READ, 0},
    {QUAD "glTranslatef 0.0 0.0 2.0\n" QUAD READ, 0},
};

TEST_EACH(only_draws_that_reach_no_output_are_dropped, COUNT_OF(drops))
{
    ck_assert_uint_eq(import(drops[row].calls).dropped_draws, drops[row].dropped);
}

TEST(ports_are_named_in_order_and_a_late_upload_is_flagged)
{
    const Pipeline *pipeline = import(QUAD READ UPLOAD QUAD READ).pipeline;
    const char *const names[] = {"input1", "output1", "input2", "output2"};
    ck_assert_uint_eq(pipeline->ports.count, COUNT_OF(names));
    for (size_t i = 0; i < COUNT_OF(names); i++)
        ck_assert_str_eq(pipeline->ports.items[i]->name, names[i]);
    assert_contains(notes_of(pipeline),
                    "input2 is an upload after a read-back (call 17, glTexImage2D");
    assert_contains(notes_of(pipeline), "Sizes are fixed as captured: the textures (4x4)");
    ck_assert_ptr_null(strstr(notes_of(import(QUAD READ).pipeline), "after a read-back"));
}

// clang-format off
#define PIXELS(type) "glDrawPixels 4 4" N(GL_RGBA) N(type) "blob:256\n"
#define BUFFER(target) "glBindBuffer" N(target) "1\n"
#define READ_TO_BUFFER BUFFER(GL_PIXEL_PACK_BUFFER) "glBufferData" N(GL_PIXEL_PACK_BUFFER) "512 null 0\n" READ \
    "glBindBuffer" N(GL_PIXEL_PACK_BUFFER) "0\n"
#define VERTICES "glEnableClientState" N(GL_VERTEX_ARRAY) "\nglVertexPointer 2" N(GL_FLOAT) "0 null\n"
#define GLSL(text) "glCreateShader" N(GL_FRAGMENT_SHADER) "= 1\nglShaderSource 1 1 [ '" text "' ] null\n" \
    "glCompileShader 1\nglCreateProgram = 2\nglAttachShader 2 1\nglLinkProgram 2\nglUseProgram 2\n"
#define CLAMP(what, value) "glClampColorARB" N(what) N(value) "\n"
#define BIAS(value) "glTexEnvf" N(GL_TEXTURE_FILTER_CONTROL) N(GL_TEXTURE_LOD_BIAS) #value "\n"
#define SHAPE(primitive) "glBegin" N(primitive) "\nglVertex2i 0 0\nglVertex2i 1 1\nglEnd\n"
#define WINDOW "glBindFramebufferEXT" N(GL_FRAMEBUFFER) "0\n"
#define WINDOW_OF(format) "glStringMarkerGREMEDY 0 'glstep 1 window 2 " format "'\n" WINDOW

/* Each spoils texture 2, and only that. */
static const struct {
    const char *calls;
    const char *message;
} spoilers[] = {
    {ENABLE(GL_DEPTH_CLAMP) QUAD, "call 15 (glEnable): a pipeline has no 0x864F\n  It reaches an output through call 16 (glRectf)"},
    {"glTexParameterf" N(GL_TEXTURE_2D) N(GL_TEXTURE_MAX_ANISOTROPY) "1.5\n" QUAD, "call 15 (glTexParameterf)"},
    {CLAMP(GL_CLAMP_FRAGMENT_COLOR, GL_TRUE) QUAD, "call 15 (glClampColorARB)"},
    {CLAMP(GL_CLAMP_VERTEX_COLOR, GL_FALSE) "glColor3f 0.0 -1.0 0.0\n" QUAD, "call 15 (glClampColorARB)"},
    {BIND(2) DEFINE(GL_RGBA8, "null") BIND(1) CLAMP(GL_CLAMP_FRAGMENT_COLOR, GL_FALSE) "glColor3f 0.5 0.5 0.5\n" QUAD,
     "call 18 (glClampColorARB)"},
    {"glPolygonStipple blob:127\n" ENABLE(GL_POLYGON_STIPPLE) QUAD, "call 15 (glPolygonStipple)"},
    {ENABLE(GL_RASTERIZER_DISCARD) "glClear 0x4000\n", "call 15 (glEnable)"},
    {"glFogi" N(GL_FOG_DISTANCE_MODE_NV) N(GL_EYE_RADIAL_NV) "\n" GLSL("void main() { gl_FragColor = vec4(gl_FogFragCoord); }") QUAD,
     "call 15 (glFogi)"},
    {"glPixelTransferf" N(GL_POST_COLOR_MATRIX_RED_BIAS) "0.5\n" UPLOAD "glPixelTransferf" N(GL_POST_COLOR_MATRIX_RED_BIAS) "0.0\n" QUAD,
     "call 15 (glPixelTransferf)"},
    {BIND(4) "glTexImage2D" N(GL_TEXTURE_2D) "1" N(GL_RGBA32F) "2 2 0" N(GL_RGBA) N(GL_FLOAT) "blob:64\n" UPLOAD
     PARAMETER(GL_TEXTURE_MAX_LEVEL, 1) QUAD, "level 0 is given first"},
    {"glXUseXFont 1 32 96 100\nglCallList 133\n", "call 15 (glXUseXFont)"},
    {ENABLE(GL_FOG) "glFogi" N(GL_FOG_DISTANCE_MODE_NV) N(GL_EYE_RADIAL_NV) "\n" QUAD, "call 16 (glFogi)"},
    {"glTexGeni" N(GL_S) N(GL_TEXTURE_GEN_MODE) N(GL_EMBOSS_MAP_NV) "\n" ENABLE(GL_TEXTURE_GEN_S) QUAD, "call 15 (glTexGeni)"},
    {"glTexEnvi 0" N(GL_TEXTURE_ENV_MODE) N(GL_COMBINE4_NV) "\n" QUAD, "call 15 (glTexEnvi)"},
    {"glTexEnvi 0" N(GL_TEXTURE_ENV_MODE) N(GL_COMBINE) "\nglTexEnvi 0" N(GL_SOURCE1_RGB) N(GL_ONE) "\n" QUAD, "call 16 (glTexEnvi)"},
    {DEFINE(GL_RGBA16F, "null") QUAD, "call 15 (glTexImage2D): a pipeline has 8-bit and 32-bit float formats"},
    {DEFINE(GL_RGBA32F, "blob:255") QUAD, "lacks some of the pixels"},
    {PARAMETER(GL_TEXTURE_SWIZZLE_R, GL_ONE) QUAD, "call 15 (glTexParameteri)"},
    {"glCompressedTexImage2D" N(GL_TEXTURE_2D) "\n" QUAD, "compressed"},
    {DISABLE(GL_TEXTURE_2D) PIXELS(GL_HALF_FLOAT), "cannot upload"},
    {"glBitmap 1 2 0.0 0.0 0.0 0.0 blob:4\n", "lacks some of the bitmap"},
    {"glDrawArraysInstanced 4 0 3 2\n", "call 15 (glDrawArraysInstanced)"},
    {"glBlitFramebuffer 0 0 2 2 0 0 4 4 0x4000 0\n", "unscaled"},
    {VERTICES "glDrawArrays 7 0 4\n", "lacks some of the vertices"},
    {VERTICES "glDrawElements 7 4" N(GL_UNSIGNED_INT) "blob:4\n", "lacks some of the indices"},
    {ATTACH(3) READ_TO_BUFFER ATTACH(2) BUFFER(GL_ARRAY_BUFFER) VERTICES "glDrawArrays 7 0 4\n", "computed on the GPU"},
    {ATTACH(3) READ_TO_BUFFER ATTACH(2) BUFFER(GL_PIXEL_UNPACK_BUFFER) DEFINE(GL_RGBA32F, "16") QUAD, "another arrangement"},
    {GLSL("void main() { gl_FragColor = x; }") QUAD, "call 20 (glLinkProgram): shader:1:30"},
    {GLSL("void main() {}") "glUniform1f 5 1.0\n" QUAD, "location 5"},
    {"glProgramStringARB" N(GL_FRAGMENT_PROGRAM_ARB) "0 0 '!!ARBfp1.0 OPTION NV_fragment_program; END'\n"
     ENABLE(GL_FRAGMENT_PROGRAM_ARB) QUAD, "NV_fragment_program"},
};

static const struct {
    const char *calls;
    const char *message;
} refusals[] = {
    {"glCombinerInputNV 1\n" QUAD READ, "call 15 (glCombinerInputNV): glstep does not know this call"},
    {QUAD "glPixelTransferf" N(GL_RED_SCALE) "2.0\n" READ, "for reads and copies"},
    {QUAD, "read nothing back"},
    {QUAD, "call 15 (glRectf)"},
    {"glCheckFramebufferStatusEXT 0 = 0x8CD6\n", "call 15 (glCheckFramebufferStatusEXT): the framebuffer is incomplete"},
    {ATTACH(0) READ, "call 16 (glReadPixels): the framebuffer is incomplete"},
    {"glReadPixels 4 2 4 4" N(GL_RGBA) N(GL_FLOAT) "1\n", "outside the framebuffer"},
    {"glReadPixels 0 0 4 4" N(GL_RGBA) N(GL_HALF_FLOAT) "1\n", "cannot read"},
    {"glPixelStorei" N(GL_PACK_SKIP_ROWS) "1\n" READ, "was not saved"},
    {"glGetTexImage" N(GL_TEXTURE_2D) "1" N(GL_RGBA) N(GL_FLOAT) "1\n", "only level 0"},
    {"glGetTextureImage 1\n", "call 15 (glGetTextureImage)"},
    {CLAMP(GL_CLAMP_READ_COLOR, GL_TRUE) READ, "call 15 (glClampColorARB)"},
    {"glPixelStorei" N(GL_PACK_INVERT_MESA) "1\n" READ, "call 15 (glPixelStorei)"},
    {"glPixelStorei" N(GL_UNPACK_COMPRESSED_BLOCK_SIZE) "8\n" READ, "call 15 (glPixelStorei)"},
    {"glMatrixMode" N(GL_COLOR) "\nglScalef 2.0 2.0 2.0\n" READ, "GL_COLOR matrix"},
    {"glEnableClientState" N(GL_PRIMITIVE_RESTART_NV) "\n" READ, "call 15 (glEnableClientState)"},
    {"glXCopyContext 1 4 3 1\n" READ, "call 15 (glXCopyContext)"},
    {WINDOW "glDrawBuffer" N(GL_AUX1) "\n" READ, "auxiliary"},
    {WINDOW_OF("8 8 4 0 24") QUAD READ, "4 samples"},
    {WINDOW_OF("8 8 0 1 24") QUAD "glReadBuffer" N(GL_FRONT) "\n" READ, "one image of a window"},
    {"glXBindTexImageEXT 1\n" READ, "bound as a texture"},
    {"glBindBuffer" N(GL_UNIFORM_BUFFER) "1\n" READ, "call 15 (glBindBuffer)"},
};

/* GL's initial values, state that was set back, and state that cannot change these draws. */
static const char *const harmless[] = {
    BIAS(2.0) BIAS(0.0) QUAD,
    BIAS(2.0) PARAMETER(GL_TEXTURE_MAG_FILTER, GL_NEAREST) QUAD,
    "glPushAttrib" N(GL_TEXTURE_BIT) "\n" BIAS(2.0) PARAMETER(GL_TEXTURE_BASE_LEVEL, 1) "glPopAttrib\n" QUAD,
    PARAMETER(GL_TEXTURE_SWIZZLE_R, GL_ONE) PARAMETER(GL_TEXTURE_SWIZZLE_R, GL_RED) PARAMETER(GL_TEXTURE_MAX_LOD, 1000) QUAD,
    CLAMP(GL_CLAMP_VERTEX_COLOR, GL_FALSE) CLAMP(GL_CLAMP_FRAGMENT_COLOR, GL_FALSE) CLAMP(GL_CLAMP_READ_COLOR, GL_FALSE) QUAD,
    CLAMP(GL_CLAMP_FRAGMENT_COLOR, GL_TRUE) CLAMP(GL_CLAMP_FRAGMENT_COLOR, GL_FIXED_ONLY) QUAD,
    "glPixelStorei" N(GL_PACK_INVERT_MESA) "1\nglPixelStorei" N(GL_PACK_INVERT_MESA) "0\n" QUAD,
    ENABLE(GL_POINT_SMOOTH) ENABLE(GL_LINE_SMOOTH) QUAD,
    "glPolygonStipple blob:127\n" ENABLE(GL_POLYGON_STIPPLE) SHAPE(GL_LINES),
    "glTexEnvi 0" N(GL_TEXTURE_ENV_MODE) N(GL_COMBINE) "\nglTexEnvi 0" N(GL_SOURCE2_RGB) N(GL_ONE) "\n" QUAD,
    ENABLE(GL_LIGHTING) "glLightModeli" N(GL_LIGHT_MODEL_TWO_SIDE) "1\nglLightModeli" N(GL_LIGHT_MODEL_TWO_SIDE) "0\n" QUAD,
    "glPolygonMode" N(GL_BACK) N(GL_LINE) "\n" ENABLE(GL_CULL_FACE) QUAD,
    "glMatrixMode" N(GL_COLOR) "\nglLoadIdentity\n" QUAD,
    WINDOW_OF("8 8 0 1 24") QUAD "glXSwapBuffers 1 2\nglReadBuffer" N(GL_FRONT) "\n",
    WINDOW_OF("8 8 0 0 24") QUAD "glReadBuffer" N(GL_FRONT) "\n",
};
// clang-format on

TEST_EACH(what_a_pipeline_lacks_is_refused_only_if_it_reaches_an_output, COUNT_OF(spoilers))
{
    const char *calls = spoilers[row].calls;
    assert_fails(import_with(arena_format(test_arena, "%s" READ, calls), &(Trial){0}),
                 ERROR_REFUSED, spoilers[row].message);
    assert_ok(import_with(arena_format(test_arena, "%s" ATTACH(3) READ, calls), &(Trial){0}));
}

TEST_EACH(a_refusal_names_its_call, COUNT_OF(refusals))
{
    assert_fails(import_with(refusals[row].calls, &(Trial){0}), ERROR_REFUSED,
                 refusals[row].message);
}

TEST_EACH(state_that_changes_no_pixel_is_not_refused, COUNT_OF(harmless))
{
    ck_assert_uint_eq(import(arena_format(test_arena, "%s" READ, harmless[row])).kept_draws, 1);
}

TEST(a_window_with_no_depth_buffer_has_no_depth_test)
{
    const Pipeline *pipeline =
        import(WINDOW_OF("8 8 0 1 0") ENABLE(GL_DEPTH_TEST) QUAD READ).pipeline;
    ck_assert_ptr_null(pipeline_find_texture(pipeline, "window_depth"));
}

TEST(labels_become_names_whenever_they_are_given)
{
    // clang-format off
    const Pipeline *pipeline = import(
        "glObjectLabel" N(GL_TEXTURE) "4 -1 'sum'\n" TEXTURE(4) PASS(1, 4)
        "glLabelObjectEXT" N(GL_TEXTURE) "1 0 ' a/b..c '\nglObjectLabelKHR" N(GL_TEXTURE) "2 -1 'sum'\n"
        BUFFER(GL_ARRAY_BUFFER) "glBufferData" N(GL_ARRAY_BUFFER) "32 blob:32 0\n" VERTICES
        "glObjectLabel" N(GL_BUFFER) "1 -1 'corners'\n" BIND(4) ATTACH(2) "glDrawArrays 7 0 4\n" READ).pipeline;
    // clang-format on
    ck_assert_ptr_nonnull(pipeline_find_texture(pipeline, "a_b_c"));
    ck_assert_ptr_nonnull(pipeline_find_texture(pipeline, "sum"));
    ck_assert_ptr_nonnull(pipeline_find_texture(pipeline, "sum_2"));
    ck_assert_ptr_nonnull(pipeline_find_geometry(pipeline, "corners"));
}

TEST(an_unknown_call_after_the_last_output_is_harmless)
{
    ck_assert_uint_eq(import(QUAD READ "glCombinerInputNV 1\n").kept_draws, 1);
}

TEST(a_gl_error_is_refused_unless_it_is_to_be_ignored)
{
    Trial trial = {.failed_call = 15};
    assert_fails(import_with(QUAD READ, &trial), ERROR_REFUSED,
                 "call 15 (glRectf): GL error: GL_INVALID_VALUE");
    trial.ignore_errors = true;
    assert_ok(import_with(QUAD READ, &trial));
    ck_assert_uint_eq(trial.imported.kept_draws, 0);
    assert_contains(notes_of(trial.imported.pipeline), "Call 15 (glRectf) did nothing");
}

TEST(a_failed_read_is_refused_and_another_late_error_is_noted)
{
    Trial trial = {.failed_call = 16};
    assert_fails(import_with(READ READ, &trial), ERROR_REFUSED, "call 16 (glReadPixels): GL error");
    assert_ok(import_with(READ QUAD, &trial));
    assert_contains(notes_of(trial.imported.pipeline),
                    "Call 16 (glRectf) failed after the last read-back");
}

TEST(pixels_that_return_through_a_buffer_are_a_copy)
{
    ck_assert_str_eq(outline(QUAD READ_TO_BUFFER BUFFER(GL_PIXEL_UNPACK_BUFFER)
                                 DEFINE(GL_RGBA32F, "null") QUAD READ),
                     "upload draw copy copy draw read:tex2");
}

TEST(contexts_keep_their_own_state_and_share_textures)
{
    const Imported imported =
        import("glXCreateContext 1 1 3 1 = 4\nglXMakeCurrent 1 2 4 = 1\n" ENABLE(GL_DEPTH_CLAMP)
                   BIND(1) UPLOAD "glXMakeCurrent 1 2 3 = 1\n" QUAD READ);
    ck_assert_uint_eq(imported.dropped_uploads, 1);
}

TEST(lists_that_call_themselves_meet_a_limit)
{
    const char *calls = "glNewList 1 0x1300\nglCallList 1\nglCallList 1\nglEndList\nglCallList 1\n";
    assert_fails(import_with(calls, &(Trial){0}), ERROR_LIMIT, "calls run from display lists");
}

TEST(a_huge_buffer_meets_a_limit)
{
    const char *calls =
        BUFFER(GL_ARRAY_BUFFER) "glBufferData" N(GL_ARRAY_BUFFER) "2000000000 null 0\n";
    assert_fails(import_with(calls, &(Trial){0}), ERROR_LIMIT, "call 16 (glBufferData)");
}
