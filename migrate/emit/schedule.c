#include "migrate/emit/schedule.h"

#include "core/pipeline/effects.h"
#include "core/pipeline/parameters.h"
#include "shader/glsl/glsl.h"
#include "shader/uses.h"

#include <stdlib.h>
#include <string.h>

static bool moves(const Command *command, CommandKind kind, PortKind port)
{
    return command->kind == kind && command->transfer.port->kind == port;
}

/* Whether the texture's rows are the picture's, from the left, with the channels in their order. */
static bool keeps_rows(const Transfer *read)
{
    const Layout *layout = &read->layout;
    bool does = (read->region.width == 1 || layout->x_stride > 0) &&
                (read->region.height == 1 || labs(layout->y_stride) >= layout->x_stride);
    for (ptrdiff_t i = 0; i < 4; i++)
        does = does && (layout->lane[i] == i || layout->lane[i] == LANE_UNUSED);
    return does;
}

bool picture_is_upside_down(const Command *read)
{
    return read->transfer.layout.y_stride > 0;
}

bool command_shows(const Command *command)
{
    if (!moves(command, COMMAND_READ, PORT_OUTPUT) || !keeps_rows(&command->transfer))
        return false;
    const Texture *texture = command->transfer.texture;
    return command->transfer.port->is_image && texture->encoding == ENCODING_NONE &&
           (texture->format == FORMAT_RGBA8 || texture->format == FORMAT_RGB8) &&
           (texture->target == TARGET_2D || texture->target == TARGET_RECTANGLE);
}

typedef bool CommandTest(const Command *command, const void *context);

/* Looks into loops too. */
static bool holds_for_any(const Command *command, CommandTest *test, const void *context)
{
    for (size_t i = 0; command->kind == COMMAND_REPEAT && i < command->repeat.body.count; i++) {
        if (holds_for_any(command->repeat.body.items[i], test, context))
            return true;
    }
    return test(command, context);
}

static bool reads_output(const Command *command, const void *context)
{
    (void)context;
    return moves(command, COMMAND_READ, PORT_OUTPUT);
}

static bool uploads_input(const Command *command, const void *context)
{
    (void)context;
    return moves(command, COMMAND_UPLOAD, PORT_INPUT);
}

static bool draws_with(const Command *command, const void *program)
{
    return command->kind == COMMAND_DRAW && (!program || command->draw.program == program);
}

/* The set-up is what comes before the first loop, but for turns of that loop which stand before it.
 * With no loop, it ends with the last upload before the first draw. It never holds a read-back. */
PortSetUp schedule_set_up(const Commands *commands)
{
    size_t loop = 0;
    while (loop < commands->count && commands->items[loop]->kind != COMMAND_REPEAT &&
           !reads_output(commands->items[loop], NULL))
        loop++;
    const bool has_loop = loop < commands->count && commands->items[loop]->kind == COMMAND_REPEAT;
    size_t length = 0;
    for (size_t i = 0; i < loop; i++) {
        const Command *command = commands->items[i];
        if (command->kind == COMMAND_DRAW &&
            (!has_loop || holds_for_any(commands->items[loop], draws_with, command->draw.program)))
            break;
        if (has_loop || command->kind == COMMAND_UPLOAD)
            length = i + 1;
    }
    const bool starts_with_turn = has_loop && length < loop;
    return (PortSetUp){length, has_loop,
                       starts_with_turn ? commands->items[length]->draw.program : NULL};
}

static void cut_into_parts(Arena *arena, PortSchedule *schedule, const Commands *commands)
{
    const size_t set_up = schedule_set_up(commands).length;
    size_t last_picture = 0;
    for (size_t i = 0; i < commands->count; i++)
        last_picture = command_shows(commands->items[i]) ? i : last_picture;
    bool has_read = false;
    const Command *shown = NULL; /* by the frame so far */
    vec_push(arena, &schedule->parts, (SchedulePart){.starts_stage = true, .starts_frame = true});
    for (size_t i = 0; i < commands->count; i++) {
        Command *command = commands->items[i];
        const SchedulePart next = {
            .starts_stage = has_read && holds_for_any(command, uploads_input, NULL),
            .starts_frame =
                shown && i <= last_picture &&
                (command->kind != COMMAND_READ ||
                 (command_shows(command) && command->transfer.port != shown->transfer.port))};
        if (i == set_up || next.starts_stage || next.starts_frame)
            vec_push(arena, &schedule->parts, next);
        vec_push(arena, &schedule->parts.items[schedule->parts.count - 1].commands, command);
        has_read = (has_read && !next.starts_stage) || holds_for_any(command, reads_output, NULL);
        shown = command_shows(command) ? command : next.starts_frame ? NULL : shown;
        schedule->picture = schedule->picture ? schedule->picture : shown;
    }
    for (size_t i = 0; i < schedule->parts.count; i++) {
        schedule->stages += schedule->parts.items[i].starts_stage;
        schedule->frames += schedule->picture && schedule->parts.items[i].starts_frame;
    }
}

static bool varies(const Command *command)
{
    const SiteFormulas *formulas = command_formulas(command);
    const Port *port = command_effects(command).port;
    bool any = port && port->shape_formula;
    for (size_t i = 0; i < formulas->count; i++)
        any = any || formula_varies(formulas->items[i].formula);
    return any;
}

/* What is known of a texture, as the commands go by. */
typedef struct TextureHistory {
    bool is_seen;
    bool is_read;
    bool is_replaced; /* whole, by its first command */
    bool has_input;
    bool only_uploads; /* write it, outside loops, in one stage and before it is read */
    /* Each run overwrites the same texels before it reads any. The others then stay zeros. */
    bool is_steady;
    size_t stage;
} TextureHistory;

typedef struct TextureSurvey {
    Arena *arena;
    TextureHistory *histories;
    TexturePlan *plans;
    Map covers_by_data; /* by program */
    size_t stage;
    bool may_be_skipped; /* a loop that may make no turn has come */
    bool may_skip_read;
} TextureSurvey;

static bool covers_by_data(TextureSurvey *survey, const Program *program)
{
    MapEntry *entry = map_enter(survey->arena, &survey->covers_by_data, ADDRESS_KEY(program));
    if (!entry->value) {
        const Shader *fragment = program->shaders[STAGE_FRAGMENT];
        const Shader *vertex = program->shaders[STAGE_VERTEX];
        const bool does = (fragment && (glsl_has_word(fragment->source, "discard") ||
                                        strstr(fragment->source, "KIL"))) ||
                          shader_uses(vertex, "texture*") || shader_uses(vertex, "shadow*");
        entry->value = arena_copy(survey->arena, &does, sizeof does);
    }
    return *(const bool *)entry->value;
}

static bool overwrites_steadily(TextureSurvey *survey, const Command *command)
{
    const Draw *draw = &command->draw;
    return !varies(command) && command->kind != COMMAND_SWAP &&
           (command->kind != COMMAND_DRAW ||
            (!draw_has_trait(draw, MIXES_WITH_TARGET | DROPS_FRAGMENTS) &&
             !covers_by_data(survey, draw->program)));
}

static bool replaces_all(const Command *command, const TextureAccess *access)
{
    const bool *channels = access->replaces;
    const SiteFormulas *formulas = command_formulas(command);
    return channels[0] && channels[1] && channels[2] && channels[3] &&
           access->texture->levels == 1 && !access->texture->size_formula &&
           !formulas_find(formulas, SITE(REGION)) && !formulas_find(formulas, SITE(LANDING)) &&
           rect_contains(access->region, texture_rect(access->texture));
}

static void note_write(TextureSurvey *survey, const Command *command, const TextureAccess *access,
                       bool in_loop)
{
    TextureHistory *history = &survey->histories[access->texture->index];
    TexturePlan *plan = &survey->plans[access->texture->index];
    const bool is_first = !history->is_read && !access->reads && !in_loop;
    history->is_steady &= is_first && overwrites_steadily(survey, command);
    history->only_uploads &= is_first && command->kind == COMMAND_UPLOAD && !varies(command) &&
                             (!plan->last_upload || history->stage == survey->stage);
    history->has_input |= uploads_input(command, NULL);
    history->stage = survey->stage;
    if (command->kind == COMMAND_UPLOAD)
        plan->last_upload = command;
}

static void survey_commands(TextureSurvey *survey, const Commands *commands, bool in_loop)
{
    for (size_t i = 0; i < commands->count; i++) {
        const Command *command = commands->items[i];
        if (moves(command, COMMAND_READ, PORT_CHECKPOINT))
            continue;
        if (command->kind == COMMAND_REPEAT) {
            survey->may_be_skipped |= command->repeat.times == 0 || varies(command);
            survey_commands(survey, &command->repeat.body, true);
        }
        survey->may_skip_read |= survey->may_be_skipped && in_loop && command->kind == COMMAND_READ;
        const Effects effects = command_effects(command);
        for (size_t j = 0; j < effects.count; j++)
            survey->histories[effects.items[j].texture->index].is_read |= effects.items[j].reads;
        for (size_t j = 0; j < effects.count; j++) {
            const TextureAccess *access = &effects.items[j];
            TextureHistory *history = &survey->histories[access->texture->index];
            if (!history->is_seen)
                history->is_replaced =
                    !(survey->may_be_skipped && in_loop) && replaces_all(command, access);
            history->is_seen = true;
            survey->plans[access->texture->index].is_attached |= access->is_attached;
            if (access->writes)
                note_write(survey, command, access, in_loop);
        }
    }
}

static void plan_textures(Arena *arena, PortSchedule *schedule, const Pipeline *pipeline)
{
    const size_t count = pipeline->textures.count;
    TextureSurvey survey = {arena, arena_alloc(arena, count, sizeof(TextureHistory)),
                            .plans = schedule->textures};
    for (size_t i = 0; i < count; i++)
        survey.histories[i] = (TextureHistory){.only_uploads = true, .is_steady = true};
    for (size_t i = 0; i < schedule->parts.count; i++) {
        survey.stage += schedule->parts.items[i].starts_stage;
        survey_commands(&survey, &schedule->parts.items[i].commands, false);
    }
    schedule->may_skip_read = survey.may_skip_read;
    for (size_t i = 0; i < count; i++) {
        const TextureHistory *history = &survey.histories[i];
        TexturePlan *plan = &schedule->textures[i];
        if (history->only_uploads)
            plan->filling = history->has_input ? FILLED_ON_CHANGE : FILLED_AT_INIT;
        if (history->is_seen && !history->is_replaced)
            plan->zeroing =
                history->is_steady && !plan->is_screen ? ZEROED_AT_INIT : ZEROED_EACH_RUN;
    }
}

static bool blends_by_target_alpha(const Draw *draw)
{
    const BlendFactor factors[] = {draw->blend.source, draw->blend.destination};
    bool does = false;
    for (size_t i = 0; i < COUNT_OF(factors); i++)
        does = does || factors[i] == BLEND_DST_ALPHA || factors[i] == BLEND_ONE_MINUS_DST_ALPHA ||
               factors[i] == BLEND_SRC_ALPHA_SATURATE;
    return does;
}

/* Whether the host's framebuffer can stand for these two in the command. */
static bool suits_screen(const Command *command, const Texture *color, const Texture *depth)
{
    const Effects effects = command_effects(command);
    const Draw *draw = &command->draw;
    bool touches = false;
    for (size_t i = 0; i < effects.count; i++) {
        const TextureAccess *access = &effects.items[i];
        if (access->texture != color && access->texture != depth)
            continue;
        if (!access->is_attached || command->kind == COMMAND_COPY)
            return false;
        touches = true;
    }
    if (command_shows(command))
        return command->transfer.texture == color && !picture_is_upside_down(command);
    return !touches || command->kind != COMMAND_DRAW ||
           (draw->target_count == 1 && draw->targets[0] == color && !blends_by_target_alpha(draw) &&
            (!draw->depth_target || draw->depth_target == depth));
}

static void plan_screen(Arena *arena, PortSchedule *schedule, const Pipeline *pipeline)
{
    const Commands commands = pipeline_list_commands(arena, pipeline);
    const Texture *color = schedule->picture->transfer.texture, *depth = NULL;
    for (size_t i = 0; i < commands.count && !depth; i++) {
        const Command *command = commands.items[i];
        if (command->kind == COMMAND_DRAW && draw_attaches(&command->draw, color))
            depth = command->draw.depth_target;
    }
    bool is_shown = false; /* what `color` holds */
    for (size_t i = 0; i < commands.count; i++) {
        const Written written = command_written(commands.items[i]);
        if (!suits_screen(commands.items[i], color, depth))
            return;
        is_shown = command_shows(commands.items[i]) ||
                   (is_shown && (written.count == 0 || written.items[0] != color));
    }
    if (!is_shown)
        return;
    schedule->draws_to_screen = true;
    schedule->textures[color->index].is_screen = true;
    if (depth)
        schedule->textures[depth->index].is_screen = true;
}

/* Where a command of the set-up writes a texture. */
typedef struct SetUpWrite {
    const Port *port; /* of an upload */
    Rect region;
} SetUpWrite;
typedef VEC(SetUpWrite) SetUpWrites;

const bool *schedule_overwritten_inputs(Arena *arena, const PortSchedule *schedule,
                                        const Pipeline *pipeline)
{
    const Commands *commands = &schedule->parts.items[0].commands;
    bool *is_overwritten = arena_alloc(arena, pipeline->ports.count, sizeof(bool));
    SetUpWrites *later = arena_alloc(arena, pipeline->textures.count, sizeof *later);
    for (size_t i = commands->count; i-- > 0;) {
        const Command *command = commands->items[i];
        const Effects effects = command_effects(command);
        for (size_t j = 0; j < effects.count; j++) {
            const TextureAccess *access = &effects.items[j];
            const size_t index = access->texture->index;
            if (!access->writes || schedule->textures[index].filling != FILLED_BY_COMMANDS)
                continue;
            const SetUpWrite own = {effects.port, varies(command) ? everywhere : access->region};
            for (size_t k = 0; uploads_input(command, NULL) && k < later[index].count; k++) {
                const SetUpWrite *other = &later[index].items[k];
                is_overwritten[own.port->index] |=
                    other->port != own.port &&
                    !rect_is_empty(rect_intersect(other->region, own.region));
            }
            vec_push(arena, &later[index], own);
        }
    }
    return is_overwritten;
}

PortSchedule schedule_make(Arena *arena, const Pipeline *pipeline)
{
    PortSchedule schedule = {.textures =
                                 arena_alloc(arena, pipeline->textures.count, sizeof(TexturePlan))};
    Commands kept = {0};
    for (size_t i = 0; i < pipeline->commands.count; i++) {
        if (!moves(pipeline->commands.items[i], COMMAND_READ, PORT_CHECKPOINT))
            vec_push(arena, &kept, pipeline->commands.items[i]);
    }
    cut_into_parts(arena, &schedule, &kept);
    if (schedule.picture)
        plan_screen(arena, &schedule, pipeline);
    plan_textures(arena, &schedule, pipeline);
    return schedule;
}
