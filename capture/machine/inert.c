/* The calls that the machine knows and does not follow. Any call in no table is refused if an
 * output comes after it. */
#include "capture/machine/calls.h"

void draw_otherwise(Machine *machine, const Call *call)
{
    const Problem *problem = problem_new(machine, call, "a pipeline cannot draw this way");
    if (machine->batch.is_open)
        operation_blame(machine->batch.operation, problem);
    else
        framebuffer_spoil(machine, call, problem);
}

static void read_query(Machine *machine, const Call *call)
{
    (void)call;
    machine_note(machine, "The program reads the results of queries. The pipeline has none, and "
                          "holds the commands that followed in this run.");
}

static void set_render_mode(Machine *machine, const Call *call)
{
    machine->context->only_selects = enum_at(call, 0) != GL_RENDER;
    if (machine->context->only_selects)
        machine_note(machine, "The program uses selection or feedback. The pipeline has neither, "
                              "and holds the draws that the program rendered in this run.");
}

static void copy_unseen(Machine *machine, const Call *call)
{
    machine_bar(machine, call, problem_new(machine, call, "glstep does not follow this copy"));
}

/* Errors reach the trace as debug messages. */
static void control_messages(Machine *machine, const Call *call)
{
    const bool covers_errors =
        (enum_at(call, 0) == GL_DONT_CARE || enum_at(call, 0) == GL_DEBUG_SOURCE_API) &&
        (enum_at(call, 1) == GL_DONT_CARE || enum_at(call, 1) == GL_DEBUG_TYPE_ERROR) &&
        (enum_at(call, 2) == GL_DONT_CARE || enum_at(call, 2) == GL_DEBUG_SEVERITY_HIGH);
    if (covers_errors && int_at(call, 3) == 0 && int_at(call, 5) == GL_FALSE)
        machine_note(machine, "The program turns GL's debug messages off. While they are off, "
                              "glstep does not see its GL errors.");
}

static void get_error(Machine *machine, const Call *call)
{
    if (trace_integer(&call->result) != GL_NO_ERROR)
        machine->recording->last_warning = problem_new(
            machine, call, "GL error: it gave %s", trace_value_name(machine->arena, &call->result));
}

enum { QUERY = CALL_NOT_LISTED | CALL_IN_BATCH | CALL_HARMLESS };

const CallRule inert_rules[] = {
    {"glGetQueryObject*", read_query, QUERY, 0},
    {"glGetOcclusionQuery*", read_query, QUERY, 0},
    {"glGetError", get_error, QUERY, 0},
    {"glDebugMessageControl", control_messages, QUERY, 0},
    {"glRenderMode", set_render_mode, CALL_NOT_LISTED, 0},
    {"glDraw*Instanced*", draw_otherwise, 0, 0},
    {"glDraw*BaseVertex", draw_otherwise, 0, 0},
    {"glClearBuffer[ifu]*", draw_otherwise, 0, 0},
    {"*CopyContext", copy_unseen, CALL_NOT_LISTED, 0},
    {"*CopyImageSubDataNV", copy_unseen, CALL_NOT_LISTED, 0},

    /* Window systems, queries, names, hints and synchronisation. */
    {"glX*", NULL, QUERY, 0},
    {"egl*", NULL, QUERY, 0},
    {"wgl*", NULL, QUERY, 0},
    {"glGet*", NULL, QUERY, 0},
    {"glIs*", NULL, QUERY, 0},
    {"glAre*Resident*", NULL, QUERY, 0},
    {"glGen[A-Z]*", NULL, QUERY, 0},
    {"glDelete*", NULL, QUERY, 0},
    {"glValidateProgram", NULL, QUERY, 0},
    {"glReleaseShaderCompiler", NULL, QUERY, 0},
    {"glHint", NULL, QUERY, 0},
    {"glPrioritizeTextures", NULL, QUERY, 0},
    {"glLockArrays", NULL, QUERY, 0},
    {"glUnlockArrays", NULL, QUERY, 0},
    {"glFinish*", NULL, QUERY, 0},
    {"glFlush*", NULL, QUERY, 0},
    {"gl*Fence*", NULL, QUERY, 0},
    {"gl*WaitSync", NULL, QUERY, 0},
    {"gl*Barrier*", NULL, QUERY, 0},
    {"gl*Query", NULL, QUERY, 0},
    {"gl*OcclusionQueryNV", NULL, QUERY, 0},
    {"glQueryCounter", NULL, QUERY, 0},
    {"glInvalidate*", NULL, QUERY, 0},
    {"glDiscardFramebuffer", NULL, QUERY, 0},
    {"gl*Debug*", NULL, QUERY, 0},
    {"gl*Label*", NULL, QUERY, 0},
    {"gl*Marker", NULL, QUERY, 0},
    {"gl*GREMEDY", NULL, QUERY, 0},

    /* State that matters only under a switch or a call that is refused in its own right. */
    {"glSampleCoverage", NULL, 0, 0},
    {"glDepthBounds", NULL, 0, 0},
    {"glClearIndex", NULL, 0, 0},
    {"glIndex*", NULL, 0, 0},
    {"gl*Name", NULL, 0, 0},
    {"glInitNames", NULL, 0, 0},
    {"glSelectBuffer", NULL, 0, 0},
    {"glFeedbackBuffer", NULL, 0, 0},
    {"glPassThrough", NULL, CALL_IN_BATCH, 0},
    {0},
};
