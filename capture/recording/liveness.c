/* Walks the recording backwards, and keeps for each image a rectangle around the texels that a
 * later output depends on. */
#include "capture/recording/liveness.h"

enum { MAX_REPORTED = 6 };

typedef struct Need {
    Rect region;
    bool mipmaps;
} Need;

typedef struct Walk {
    Need *needs;             /* by Image.index */
    const Operation *output; /* the first that follows, or NULL */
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

static bool visit_draw(const Walk *walk, const Operation *operation)
{
    const Draw *draw = &operation->command.draw;
    const Rect reach = draw->has_scissor ? draw->scissor : everywhere;
    bool live =
        draw->depth_target && draw->depth_write && is_needed(walk, draw->depth_target, reach);
    for (size_t i = 0; i < draw->target_count; i++)
        live = live || is_needed(walk, draw->targets[i], reach);
    if (!live || operation->is_empty || !draw->geometry)
        return false;
    if (draw->target_count > 0 && writes_all_channels(draw->targets[0], draw->color_mask))
        satisfy(walk, draw->targets[0], draw_coverage(operation));
    if (draw->depth_target)
        require(walk, draw->depth_target, reach);
    for (size_t i = 0; i < draw->bindings.count; i++) {
        require(walk, draw->bindings.items[i].texture, everywhere);
        need_of(walk, draw->bindings.items[i].texture)->mipmaps |=
            operation->samplings[i].min_filter > FILTER_LINEAR;
    }
    return true;
}

static bool visit_write(const Walk *walk, Texture *texture, Rect region, bool is_whole)
{
    if (!is_needed(walk, texture, region))
        return false;
    if (is_whole)
        satisfy(walk, texture, region);
    return true;
}

static bool visit_copy(const Walk *walk, const Copy *copy)
{
    const Rect written = {copy->x, copy->y, copy->region.width, copy->region.height};
    const Rect needed = rect_intersect(need_of(walk, copy->destination)->region, written);
    if (!visit_write(walk, copy->destination, written, true))
        return false;
    require(walk, copy->source,
            (Rect){needed.x - copy->x + copy->region.x, needed.y - copy->y + copy->region.y,
                   needed.width, needed.height});
    return true;
}

static bool visit(Walk *walk, const Operation *operation)
{
    const Command *command = &operation->command;
    const Transfer *transfer = &command->transfer;
    if (operation->is_barrier)
        return walk->output;
    switch (command->kind) {
    case COMMAND_READ:
        if (operation->is_unseen)
            return false;
        walk->output = operation;
        if (transfer->texture)
            require(walk, transfer->texture, transfer->region);
        return true;
    case COMMAND_UPLOAD:
        if (transfer->level > 0)
            return need_of(walk, transfer->texture)->mipmaps &&
                   transfer->level < transfer->texture->levels;
        return visit_write(walk, transfer->texture, transfer->region,
                           transfer->texture->depth == 1);
    case COMMAND_CLEAR:
        return visit_write(walk, command->clear.texture, command->clear.region,
                           writes_all_channels(command->clear.texture, command->clear.mask));
    case COMMAND_COPY:
        return visit_copy(walk, &command->copy);
    default:
        return visit_draw(walk, operation);
    }
}

static const Problem *problem_of(Operation *operation)
{
    if (operation->problem)
        return operation->problem;
    const TextureSlots slots = command_texture_slots(&operation->command);
    for (size_t i = 0; i < slots.count; i++) {
        if (image_of(*slots.items[i])->problem)
            return image_of(*slots.items[i])->problem;
    }
    return NULL;
}

typedef struct ProblemList {
    Text text;
    const Problem *shown[MAX_REPORTED];
    size_t count;
    bool has_gl_error;
} ProblemList;

/* One line for each kind of problem, at its first place. */
static void report_problem(ProblemList *report, const Problem *problem, const Operation *operation)
{
    for (size_t i = 0; problem && i < report->count; i++) {
        if (string_equal(report->shown[i]->what, problem->what))
            return;
    }
    if (!problem || report->count == MAX_REPORTED)
        return;
    report->shown[report->count++] = problem;
    report->has_gl_error |= problem->is_gl_error;
    text_format(&report->text, "%scall %zu (%s): %s", report->text.size > 0 ? "\n" : "",
                problem->call, problem->function, problem->what);
    if (operation && operation->call != problem->call)
        text_format(&report->text, "\n  It reaches an output through call %zu (%s).",
                    operation->call, operation->function);
}

/* What went wrong on the way is the likely cause. */
static bool refuse_without_output(Arena *arena, const Recording *recording, Error *error)
{
    ProblemList report = {.text = {.arena = arena}};
    text_add(&report.text, "the program read nothing back, so there is no result to hold a port to"
                           "\n  It must call glReadPixels or glGetTexImage.");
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

bool find_live_operations(Arena *arena, const Recording *recording, Operations *live, Error *error)
{
    const Operations *all = &recording->operations;
    Walk walk = {.needs = arena_alloc(arena, recording->images.count, sizeof(Need))};
    bool *is_live = arena_alloc(arena, all->count, sizeof *is_live);
    for (size_t i = all->count; i-- > 0;)
        is_live[i] = visit(&walk, all->items[i]);
    if (!walk.output)
        return refuse_without_output(arena, recording, error);

    ProblemList report = {.text = {.arena = arena}};
    for (size_t i = 0; i < all->count; i++) {
        if (!is_live[i])
            continue;
        report_problem(&report, problem_of(all->items[i]), all->items[i]);
        vec_push(arena, live, all->items[i]);
    }
    if (report.has_gl_error)
        text_add(&report.text, "\n  Mend the GL errors, or give --ignore-errors if the program's "
                               "results are right in spite of them.");
    return report.count == 0 || fail(error, ERROR_REFUSED, "%s", text_string(&report.text));
}
