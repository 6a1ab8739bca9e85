/* Walks the recording backwards, and keeps for each image a rectangle around the texels that a
 * later output depends on. */
#include "capture/recording/liveness.h"

enum { MAX_REPORTED = 100 }; /* kinds of problems */

typedef struct Need {
    Rect region;
    bool mipmaps;
} Need;

typedef struct Walk {
    Need *needs;             /* by Image.index */
    const Operation *output; /* the first that follows, or NULL */
    KeptDraws draws;
} Walk;

static Need *need_of(const Walk *walk, Texture *texture)
{
    return &walk->needs[image_of(texture)->index];
}

static void require(const Walk *walk, Texture *texture, Rect region)
{
    Need *need = need_of(walk, texture);
    need->region = rect_unite(need->region, rect_intersect(region, texture_rect(texture)));
}

static bool is_needed(const Walk *walk, Texture *texture, Rect region)
{
    return !rect_is_empty(rect_intersect(need_of(walk, texture)->region, region));
}

/* What lies in `written` no longer depends on anything earlier. A need shrinks only where it stays
 * a rectangle. */
static void satisfy(const Walk *walk, Texture *texture, Rect written)
{
    Rect *need = &need_of(walk, texture)->region;
    const Rect met = rect_intersect(*need, written);
    if (met.width == need->width &&
        (met.y == need->y || met.y + met.height == need->y + need->height)) {
        need->y += met.y == need->y ? met.height : 0;
        need->height -= met.height;
    } else if (met.height == need->height &&
               (met.x == need->x || met.x + met.width == need->x + need->width)) {
        need->x += met.x == need->x ? met.width : 0;
        need->width -= met.width;
    }
}

static bool writes_all_channels(Texture *texture, const bool mask[4])
{
    bool all = true;
    for (size_t i = 0; i < 4; i++)
        all = all && (mask[i] || !image_of(texture)->channels[i]);
    return all;
}

/* The texels of its source that a copy must bring for what is needed of its destination. */
static Rect needed_source(const Walk *walk, const Copy *copy)
{
    Rect needed = need_of(walk, copy->destination)->region;
    needed.x += copy->region.x - copy->x;
    needed.y += copy->region.y - copy->y;
    return rect_intersect(needed, copy->region);
}

static bool is_live(const Walk *walk, const Operation *operation, const Effects *effects)
{
    const Command *command = &operation->command;
    const Transfer *transfer = &command->transfer;
    if (command->kind == COMMAND_READ)
        return !operation->is_unseen;
    if (command->kind == COMMAND_UPLOAD && transfer->level > 0)
        return need_of(walk, transfer->texture)->mipmaps &&
               transfer->level < transfer->texture->levels;
    /* No draw tests the stencil that this one clears. */
    if (command->kind == COMMAND_CLEAR && !operation->problem &&
        command->clear.texture->format == FORMAT_DEPTH && !command->clear.mask[0] &&
        !command->clear.texture->has_stencil)
        return false;
    if (command->kind == COMMAND_DRAW && (operation->is_empty || !command->draw.geometry))
        return false;
    if (command->kind == COMMAND_DRAW && walk->draws == KEEP_UNUSED_DRAWS && walk->output)
        return true;
    for (size_t i = 0; i < effects->count; i++) {
        const TextureAccess *access = &effects->items[i];
        if (access->writes && is_needed(walk, access->texture, access->region))
            return true;
    }
    return false;
}

static void visit_draw(const Walk *walk, Operation *operation)
{
    const Draw *draw = &operation->command.draw;
    for (size_t i = 0; i < draw->target_count; i++)
        operation->needed = rect_unite(operation->needed, need_of(walk, draw->targets[i])->region);
    if (draw->target_count > 0 && writes_all_channels(draw->targets[0], draw->color_mask))
        satisfy(walk, draw->targets[0], draw_coverage(operation));
    for (size_t i = 0; i < draw->bindings.count; i++)
        need_of(walk, draw->bindings.items[i].texture)->mipmaps |=
            operation->samplings[i].min_filter > FILTER_LINEAR;
}

static bool visit(Walk *walk, Operation *operation)
{
    const Command *command = &operation->command;
    if (operation->is_barrier)
        return walk->output;
    Effects effects = command_effects(command);
    if (!is_live(walk, operation, &effects))
        return false;
    if (command->kind == COMMAND_READ)
        walk->output = operation;
    else if (command->kind == COMMAND_COPY)
        effects.items[0].region = needed_source(walk, &command->copy);
    else if (command->kind == COMMAND_DRAW)
        visit_draw(walk, operation);
    for (size_t i = 0; command->kind != COMMAND_DRAW && i < effects.count; i++) {
        const TextureAccess *access = &effects.items[i];
        if (access->writes && writes_all_channels(access->texture, access->replaces))
            satisfy(walk, access->texture, access->region);
    }
    /* A read that could not be followed has no texture. */
    for (size_t i = 0; i < effects.count; i++) {
        if (effects.items[i].reads && effects.items[i].texture)
            require(walk, effects.items[i].texture, effects.items[i].region);
    }
    return true;
}

typedef struct ProblemList {
    Text text;
    Map shown; /* by function and words */
    bool has_gl_error;
} ProblemList;

static bool is_new(ProblemList *report, const Problem *problem)
{
    SCRATCH_ARENA(scratch);
    const char *kind = arena_format(&scratch, "%s %s", problem->function, problem->what);
    const size_t known = report->shown.count;
    if (known < MAX_REPORTED)
        map_enter(report->text.arena, &report->shown, bytes_of_string(kind));
    return report->shown.count > known;
}

/* One entry for each kind of problem, at its first place. */
static void report_problem(ProblemList *report, const Problem *problem, const Operation *operation)
{
    if (problem && problem->next)
        report_problem(report, problem->next, operation);
    if (!problem || !is_new(report, problem))
        return;
    report->has_gl_error |= problem->is_gl_error;
    text_format(&report->text, "%scall %zu (%s): %s", report->text.size > 0 ? "\n" : "",
                problem->call, problem->function, problem->what);
    if (problem->source)
        text_format(&report->text, "\n  The call is at %s.", problem->source);
    if (!operation || operation->call == problem->call)
        return;
    const char *source = operation->command.source;
    text_format(&report->text, "\n  It reaches an output through call %zu (%s)%s%s.",
                operation->call, operation->function, source ? ", at " : "", source ? source : "");
}

static void report_operation(ProblemList *report, Operation *operation)
{
    report_problem(report, operation->problem, operation);
    for (size_t i = 0; i < MAX_OTHER_PROBLEMS; i++)
        report_problem(report, operation->other_problems[i], operation);
    const Effects effects = command_effects(&operation->command);
    for (size_t i = 0; i < effects.count; i++) {
        if (effects.items[i].texture)
            report_problem(report, image_of(effects.items[i].texture)->problem, operation);
    }
}

/* What went wrong on the way is the likely cause. */
static bool refuse_without_output(Arena *arena, const Recording *recording, Error *error)
{
    ProblemList report = {.text = {.arena = arena}};
    text_add(
        &report.text,
        "the program read nothing back and showed no frame, so there is no result to hold a port to"
        "\n  It must call glReadPixels or glGetTexImage, swap buffers, or flush a single-buffered "
        "window.");
    if (recording->operations.count > 0) {
        const Operation *last = recording->operations.items[recording->operations.count - 1];
        text_format(&report.text, " Its work ended with call %zu (%s).", last->call,
                    last->function);
    }
    for (size_t i = 0; i < recording->operations.count; i++) {
        if (recording->operations.items[i]->is_barrier)
            report_problem(&report, recording->operations.items[i]->problem, NULL);
    }
    report_problem(&report, recording->last_warning, NULL);
    return fail(error, ERROR_REFUSED, "%s", text_string(&report.text));
}

bool find_live_operations(Arena *arena, const Recording *recording, KeptDraws draws,
                          Operations *live, const char **refusals, Error *error)
{
    const Operations *all = &recording->operations;
    Walk walk = {.needs = arena_alloc(arena, recording->images.count, sizeof(Need)),
                 .draws = draws};
    bool *kept = arena_alloc(arena, all->count, sizeof *kept);
    for (size_t i = all->count; i-- > 0;)
        kept[i] = visit(&walk, all->items[i]) &&
                  (draws != KEEP_NO_DRAWS || all->items[i]->command.kind == COMMAND_READ);
    if (!walk.output)
        return refuse_without_output(arena, recording, error);

    ProblemList report = {.text = {.arena = arena}};
    for (size_t i = 0; i < all->count; i++) {
        if (!kept[i])
            continue;
        report_operation(&report, all->items[i]);
        vec_push(arena, live, all->items[i]);
    }
    if (report.has_gl_error)
        text_add(&report.text, "\n  Mend the GL errors, or give --ignore-errors if the program's "
                               "results are right in spite of them.");
    *refusals = text_string(&report.text);
    return report.shown.count == 0 || fail(error, ERROR_REFUSED, "%s", text_string(&report.text));
}
