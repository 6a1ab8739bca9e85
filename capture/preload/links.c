/* Writes into the trace which links failed, since the program may never ask. */
#include "capture/preload/preload.h"

#include <stdio.h>

static void link_program(GLuint program, PFNGLLINKPROGRAMPROC next)
{
    const unsigned long errors = error_count();
    next(program);
    if (error_count() != errors)
        return;
    GLint is_linked = GL_FALSE;
    DRIVER(glGetProgramiv)(program, GL_LINK_STATUS, &is_linked);
    if (is_linked) {
        binaries_note_link(program);
    } else {
        char name[sizeof "4294967295"];
        snprintf(name, sizeof name, "%u", program);
        mark_text(MARKER_FAILED_LINK, name);
    }
}

void glLinkProgram(GLuint program)
{
    link_program(program, NEXT(glLinkProgram));
}

void glLinkProgramARB(GLhandleARB programObj)
{
    link_program(programObj, NEXT(glLinkProgramARB));
}
