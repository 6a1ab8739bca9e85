/* When a port does what: which commands set a run up, where host code can come between them, and
 * which textures need not be filled or zeroed again. It writes no C. */
#ifndef GLSTEP_MIGRATE_EMIT_SCHEDULE_H
#define GLSTEP_MIGRATE_EMIT_SCHEDULE_H

#include "core/pipeline/pipeline.h"

typedef enum Filling {
    FILLED_BY_COMMANDS,
    FILLED_AT_INIT,   /* only constants are uploaded to it */
    FILLED_ON_CHANGE, /* only uploads write it, so it stays until one of their inputs changes */
} Filling;

typedef enum Zeroing { ZEROED_NEVER, ZEROED_AT_INIT, ZEROED_EACH_RUN } Zeroing;

typedef struct TexturePlan {
    Filling filling;
    Zeroing zeroing;
    const Command *last_upload;
    bool is_attached;
    bool is_screen; /* draw() uses the host's framebuffer in its place */
} TexturePlan;

/* A run of the pipeline's top-level commands. */
typedef struct SchedulePart {
    Commands commands;
    bool starts_stage; /* an upload that follows a read-back */
    bool starts_frame; /* what follows the read-back of a picture */
} SchedulePart;

typedef struct PortSchedule {
    VEC(SchedulePart) parts; /* the first is the set-up, which a step leaves out */
    size_t stages;
    size_t frames;          /* 0 if the pipeline is no display */
    bool may_skip_read;     /* one lies in a loop that may make no turn */
    bool draws_to_screen;   /* else a frame is copied there */
    const Command *picture; /* the read of the first frame */
    TexturePlan *textures;  /* by Texture.index */
} PortSchedule;

/* The top-level commands that a step leaves out. */
typedef struct PortSetUp {
    size_t length;
    bool has_loop;       /* else it ends with an upload */
    const Program *turn; /* that shows the next draw to be a turn of the loop; else NULL */
} PortSetUp;

PortSetUp schedule_set_up(const Commands *commands);
PortSchedule schedule_make(Arena *arena, const Pipeline *pipeline);

/* Whether it reads back a picture that a framebuffer can show. */
bool command_shows(const Command *command);
/* Of such a read: whether the picture's top row is the texture's lowest. */
bool picture_is_upside_down(const Command *read);

/* By Port.index: whether the set-up writes where it has uploaded that input. A step cannot then
 * take new values of it, since they would land on what came after. */
const bool *schedule_overwritten_inputs(Arena *arena, const PortSchedule *schedule,
                                        const Pipeline *pipeline);

#endif
