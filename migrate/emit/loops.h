/* The programs with which a checking build finds a loop that its limit cut short. */
#ifndef GLSTEP_MIGRATE_EMIT_LOOPS_H
#define GLSTEP_MIGRATE_EMIT_LOOPS_H

#include "core/pipeline/pipeline.h"

bool program_limits_loops(const Program *program);

/* Of a program whose vertex shader has no loop. */
typedef struct LoopSurvey {
    bool is_limited;
    bool is_long;   /* llvmpipe may end its loops early */
    bool is_steady; /* it is one of those, and all fragments of a draw make the same trips */
} LoopSurvey;

bool program_survey_loops(const Program *program, LoopSurvey *survey, Error *error);

/* A program that draws only where a loop is cut short. It has no binary yet. */
Program *loop_checker(Arena *arena, const Program *program, Error *error);

#endif
