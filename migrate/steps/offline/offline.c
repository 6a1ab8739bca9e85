/* Makes programs binaries and storage immutable, because OpenGL SC 2.0 compiles nothing and
 * allocates nothing twice. It has no glCopyTexSubImage2D either, so copies become draws. */
#include "migrate/shared/drawn_copy.h"
#include "migrate/shared/rewrite.h"
#include "migrate/steps/apply.h"

static bool draw_instead_of_copy(Command *command, Commands *out, void *context, Error *error)
{
    (void)error;
    DrawnCopies *copies = context;
    Arena *arena = copies->pipeline->arena;
    if (command->kind != COMMAND_COPY) {
        vec_push(arena, out, command);
        return true;
    }
    Texture *source = command->copy.source;
    if (source == command->copy.destination) {
        Texture *between = texture_add_like(copies->pipeline,
                                            arena_format(arena, "%s_moved", source->name), source);
        Command *first = command_copy_for(copies->pipeline, command, source, between,
                                          command_get(arena, command, SITE(REGION)));
        first->name = command->name;
        vec_push(arena, out, drawn_copy(copies, first));
        command->copy.source = between;
    }
    vec_push(arena, out, drawn_copy(copies, command));
    return true;
}

static bool check_program(const Program *program, Error *error)
{
    for (Stage stage = 0; stage < STAGE_COUNT; stage++) {
        if (!program->shaders[stage] || program->shaders[stage]->language != LANGUAGE_ESSL)
            return refuse(error, program->location, "Apply the step 'essl' first.",
                          "the program '%s' is not in GLSL ES", program->name);
    }
    return true;
}

bool step_offline(Pipeline *pipeline, const StepOptions *options, StepReport *report, Error *error)
{
    (void)options;
    const size_t copy_count = list_commands(pipeline, COMMAND_COPY).count;
    DrawnCopies copies = {.pipeline = pipeline, .is_for_es = true};
    if (!rewrite_commands(pipeline, draw_instead_of_copy, &copies, error))
        return false;

    size_t programs = 0;
    for (size_t i = 0; i < pipeline->programs.count; i++) {
        Program *program = pipeline->programs.items[i];
        if (!check_program(program, error))
            return false;
        programs += !program->offline;
        program->offline = true;
    }
    size_t textures = 0;
    for (size_t i = 0; i < pipeline->textures.count; i++) {
        Texture *texture = pipeline->textures.items[i];
        textures += !texture->immutable;
        texture->immutable = true;
    }
    note_change(pipeline, report, programs, "program", "now loaded as a binary");
    note_change(pipeline, report, textures, "texture", "storage became immutable");
    note_change(pipeline, report, copy_count, "copy", "now done by a draw");
    return true;
}
