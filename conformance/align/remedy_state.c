/* Finds a cause by experiment. A port differs from its original in much that is harmless, so a
 * difference in state is the cause only if the pass comes right once it is undone. */
#include "conformance/align/remedy.h"

#include "core/base/ascii.h"
#include "core/base/file.h"
#include "core/base/minmax.h"
#include "core/pipeline/names.h"
#include "shader/glsl/glsl.h"

#include <string.h>

enum { MAX_EXPERIMENTS = 48, MAX_SWAPPED_BINDINGS = 5 };

Draw *remedy_begin(RemedyTrial *trial)
{
    arena_free(&trial->scratch);
    trial->variant = pipeline_clone(&trial->scratch, trial->alignment->port.side.pipeline);
    const Timeline timeline = timeline_of(&trial->scratch, trial->variant);
    return (Draw *)&timeline.commands.items[trial->wrong->position]->draw;
}

/* Where several draws make the revision, the others may have the same fault. */
static bool mends_its_part(const WrongRevision *wrong, const Overlay *overlay)
{
    const double due = array_get(overlay->expected, wrong->scalar);
    return wrong->revision->writes.count > 1 &&
           value_distance(due, array_get(overlay->actual, wrong->scalar)) <
               value_distance(due, array_get(wrong->overlay.actual, wrong->scalar)) / 1024 &&
           compare_arrays(overlay->expected, overlay->actual).differing <
               wrong->verdict.difference.differing;
}

bool remedy_succeeds(RemedyTrial *trial)
{
    const WrongRevision *wrong = trial->wrong;
    Alignment *alignment = trial->alignment;
    const Raster *given =
        trial->count++ < MAX_EXPERIMENTS
            ? raster_in_variant(&trial->scratch, &alignment->port, trial->variant, wrong->revision)
            : NULL;
    if (!given)
        return false;
    Raster raster = *given;
    raster.written = trial->written;
    Overlay overlay;
    Error ignored;
    double peak;
    if (!overlay_make(&trial->scratch, &wrong->counterpart.placement, trial->due, &raster,
                      wrong->scope, &overlay, &ignored))
        return false;
    const double error = compare_arrays(overlay.expected, overlay.actual).max_absolute;
    return (alignment_accepts(alignment, &overlay, trial->due->unit,
                              alignment_inherited(alignment, wrong->revision), &peak) &&
            error < wrong->verdict.difference.max_absolute / 2) ||
           mends_its_part(wrong, &overlay);
}

/* How the original samples what one of the port's bindings holds. */
static Sampling sampling_due(const RemedyTrial *trial, size_t binding)
{
    const Revision *ours = trial->wrong->revision;
    const Revision *theirs = trial->wrong->counterpart.revision;
    const Revision *pair = NULL;
    for (size_t i = 0; i < ours->sources.count; i++) {
        const Sourcing *source = &ours->sources.items[i];
        if (source->position == trial->wrong->position &&
            source->texture == trial->draw->bindings.items[binding].texture)
            pair = alignment_pair(trial->alignment, source->revision);
    }
    for (size_t i = 0; trial->original && i < theirs->sources.count; i++) {
        if (theirs->sources.items[i].revision == pair)
            return theirs->sources.items[i].texture->sampling;
    }
    return trial->original && binding < trial->original->bindings.count
               ? trial->original->bindings.items[binding].texture->sampling
               : (Sampling){0};
}

/* Textures that trade contents must stay alike. */
static void set_sampling(RemedyTrial *trial, Texture *texture, Sampling sampling)
{
    const Commands commands = pipeline_list_commands(&trial->scratch, trial->variant);
    bool *is_set = arena_alloc(&trial->scratch, trial->variant->textures.count, sizeof(bool));
    is_set[texture->index] = true;
    texture->sampling = sampling;
    for (int round = 0; round < 2; round++) {
        for (size_t i = 0; i < commands.count; i++) {
            const Swap *swap = &commands.items[i]->swap;
            if (commands.items[i]->kind != COMMAND_SWAP ||
                is_set[swap->first->index] == is_set[swap->second->index])
                continue;
            is_set[swap->first->index] = is_set[swap->second->index] = true;
            swap->first->sampling = swap->second->sampling = sampling;
        }
    }
}

typedef Sampling SamplingChange(Sampling own, Sampling due);

static Sampling with_wrap(Sampling own, Sampling due)
{
    memcpy(own.wrap, due.wrap, sizeof own.wrap);
    memcpy(own.border, due.border, sizeof own.border);
    return own;
}

/* The only clamping that OpenGL ES has, and the same as GL_CLAMP under nearest filtering. */
static Sampling with_edge_clamping(Sampling own, Sampling due)
{
    for (size_t axis = 0; axis < COUNT_OF(own.wrap); axis++) {
        const bool clamps = due.wrap[axis] == WRAP_CLAMP || due.wrap[axis] == WRAP_CLAMP_TO_BORDER;
        own.wrap[axis] = clamps ? WRAP_CLAMP_TO_EDGE : due.wrap[axis];
    }
    return own;
}

static Sampling with_filter(Sampling own, Sampling due)
{
    own.min_filter = due.min_filter;
    own.mag_filter = due.mag_filter;
    return own;
}

static bool samplings_differ(Sampling a, Sampling b)
{
    a.wrap[2] = b.wrap[2];
    return !textures_alike(&(Texture){.sampling = a}, &(Texture){.sampling = b});
}

/* Changes one binding after another, and then all. Sets the first that it changed. */
static bool try_sampling(RemedyTrial *trial, SamplingChange *change, const Texture **texture,
                         Sampling *mended)
{
    const size_t count = trial->draw->bindings.count;
    for (size_t only = 0; only <= count; only++) {
        Draw *draw = NULL;
        size_t changed = 0;
        for (size_t i = count; i-- > 0;) {
            const Texture *own = trial->draw->bindings.items[i].texture;
            const Sampling sampling = change(own->sampling, sampling_due(trial, i));
            if ((only != count && i != only) || !samplings_differ(own->sampling, sampling))
                continue;
            draw = draw ? draw : remedy_begin(trial);
            set_sampling(trial, draw->bindings.items[i].texture, sampling);
            *texture = own;
            *mended = sampling;
            changed++;
        }
        if (changed > (only == count ? 1 : 0) && remedy_succeeds(trial))
            return true;
    }
    return false;
}

static const char *wrap_text(Arena *arena, const Sampling *sampling)
{
    const char *s = wrap_names.items[sampling->wrap[0]];
    const char *t = wrap_names.items[sampling->wrap[1]];
    return s == t ? s : arena_format(arena, "%s in s and %s in t", s, t);
}

static const char *try_wrap(RemedyTrial *trial)
{
    const Texture *texture;
    Sampling due;
    if (!try_sampling(trial, with_wrap, &texture, &due) &&
        !try_sampling(trial, with_edge_clamping, &texture, &due))
        return NULL;
    const bool is_initial =
        texture->sampling.wrap[0] == WRAP_REPEAT || texture->sampling.wrap[1] == WRAP_REPEAT;
    return arena_format(trial->arena, "a %s wrap mode: texture '%s' has %s%s. With %s",
                        is_initial ? "forgotten" : "wrong", texture->name,
                        wrap_text(trial->arena, &texture->sampling),
                        is_initial ? ", which is GL's default" : "", wrap_text(trial->arena, &due));
}

static const char *filter_text(Arena *arena, const Sampling *sampling)
{
    const char *min = filter_names.items[sampling->min_filter];
    const char *mag = filter_names.items[sampling->mag_filter];
    return min == mag ? min : arena_format(arena, "%s to minify and %s to magnify", min, mag);
}

static const char *try_filter(RemedyTrial *trial)
{
    const Texture *texture;
    Sampling due;
    if (!try_sampling(trial, with_filter, &texture, &due))
        return NULL;
    return arena_format(trial->arena, "a wrong filter: texture '%s' has %s. With %s", texture->name,
                        filter_text(trial->arena, &texture->sampling),
                        filter_text(trial->arena, &due));
}

static const char *rect_text(Arena *arena, Rect rect)
{
    return arena_format(arena, "%dx%d at (%d, %d)", rect.width, rect.height, rect.x, rect.y);
}

static const char *try_viewport(RemedyTrial *trial)
{
    const Draw *own = trial->draw;
    const Rect whole = texture_rect(revision_last_write(trial->wrong->revision).texture);
    const Rect same = trial->original ? trial->original->viewport : whole;
    /* A port that spreads the channels over neighbouring texels draws that much wider. */
    const int wider = larger_int(whole.width / trial->wrong->counterpart.placement.width, 1);
    const Rect tries[] = {same, {same.x * wider, same.y, same.width * wider, same.height}, whole};
    for (size_t i = 0; i < COUNT_OF(tries); i++) {
        if (rects_equal(tries[i], own->viewport) || (i > 0 && rects_equal(tries[i], tries[i - 1])))
            continue;
        remedy_begin(trial)->viewport = tries[i];
        if (remedy_succeeds(trial))
            return arena_format(trial->arena, "a wrong viewport: it is %s. With %s",
                                rect_text(trial->arena, own->viewport),
                                rect_text(trial->arena, tries[i]));
    }
    return NULL;
}

static const char *scissor_text(Arena *arena, const Draw *draw)
{
    return draw->has_scissor ? rect_text(arena, draw->scissor) : "none";
}

static const char *setting_text(Arena *arena, const DrawSetting *setting, const Draw *draw)
{
    if (setting->capability.name && !setting_is_used(setting, draw))
        return "off";
    Text text = {.arena = arena};
    const SettingValue value = setting_get(setting, draw);
    for (size_t i = 0; i < setting_shown_count(setting, draw); i++) {
        text_add(&text, i > 0 ? ", " : "");
        if (setting->type == SETTING_CHOICES && setting->words->items[(size_t)value.items[i]])
            text_add(&text, setting->words->items[(size_t)value.items[i]]);
        else
            text_add_float(&text, value.items[i]);
    }
    return text_string(&text);
}

static const char *try_settings(RemedyTrial *trial)
{
    Arena *arena = trial->arena;
    const Draw *own = trial->draw;
    const Draw *due = trial->original;
    if (!due)
        return NULL;
    if (!string_equal(scissor_text(arena, own), scissor_text(arena, due))) {
        Draw *draw = remedy_begin(trial);
        draw->has_scissor = due->has_scissor;
        draw->scissor = due->scissor;
        if (remedy_succeeds(trial))
            return arena_format(arena, "wrong draw state: the scissor box is %s. With %s",
                                scissor_text(arena, own), scissor_text(arena, due));
    }
    FOR_EACH_SETTING (setting) {
        if (setting_equals(setting, own, setting_get(setting, due)))
            continue;
        setting_put(setting, remedy_begin(trial), setting_get(setting, due));
        if (remedy_succeeds(trial))
            return arena_format(arena, "wrong draw state: '%s' is %s. With %s", setting->key,
                                setting_text(arena, setting, own),
                                setting_text(arena, setting, due));
    }
    for (size_t i = 0; i < own->state.count + due->state.count; i++) {
        const StateValue *named =
            i < own->state.count ? &own->state.items[i] : &due->state.items[i - own->state.count];
        const StateValue ours = state_get(&own->state, named->key, named->index);
        const StateValue theirs = state_get(&due->state, named->key, named->index);
        const StateInfo *info = state_info(named->key);
        if (!level_has(trial->alignment->port.side.level, FEATURE(FIXED_STATE)) ||
            memcmp(ours.value, theirs.value, info->size * sizeof(float)) == 0)
            continue;
        Draw *draw = remedy_begin(trial);
        state_set(&trial->scratch, &draw->state, named->key, named->index, theirs.value);
        if (remedy_succeeds(trial))
            return arena_format(arena, "wrong draw state: '%s' differs. With the original's",
                                info->name);
    }
    return NULL;
}

static const char *binding_text(Arena *arena, const Binding *binding)
{
    return binding->sampler
               ? arena_format(arena, "'%s' for the sampler '%s'", binding->texture->name,
                              binding->sampler)
               : arena_format(arena, "'%s' on unit %u", binding->texture->name, binding->unit);
}

static const char *try_swapped_textures(RemedyTrial *trial)
{
    const Binding *own = trial->draw->bindings.items;
    const size_t count = smaller_size(trial->draw->bindings.count, MAX_SWAPPED_BINDINGS);
    for (size_t i = 0; i < count; i++) {
        for (size_t k = i + 1; k < count; k++) {
            Binding *bindings = remedy_begin(trial)->bindings.items;
            Texture *held = bindings[i].texture;
            bindings[i].texture = bindings[k].texture;
            bindings[k].texture = held;
            if (remedy_succeeds(trial))
                return arena_format(
                    trial->arena,
                    "swapped textures: it has %s, and %s. Either they are bound "
                    "or they were filled the wrong way round. With the two exchanged",
                    binding_text(trial->arena, &own[i]), binding_text(trial->arena, &own[k]));
        }
    }
    return NULL;
}

static bool is_name_character(char character)
{
    return is_letter(character) || is_digit(character) || character == '_';
}

/* A word of the source, which ends where a name does. */
static bool is_word_at(const char *source, const char *at, const char *word)
{
    const char after = string_starts_with(at, word) ? at[strlen(word)] : '_';
    return !is_name_character(after) && (at == source || !is_name_character(at[-1]));
}

/* The text is kept but for these words, so that the driver compiles what it did before. */
static const Shader *in_highp(Arena *arena, const Shader *shader)
{
    Text text = {.arena = arena};
    bool has_samplers = false;
    for (const char *at = shader->source; *at;) {
        if (!has_samplers && is_word_at(shader->source, at, "uniform")) {
            text_add(&text, "precision highp sampler2D; ");
            has_samplers = true;
        }
        const size_t lower = is_word_at(shader->source, at, "mediump") ? strlen("mediump")
                             : is_word_at(shader->source, at, "lowp")  ? strlen("lowp")
                                                                       : 0;
        text_append(&text, lower > 0 ? "highp" : at, lower > 0 ? strlen("highp") : 1);
        at += larger_size(lower, 1);
    }
    return shader_new(arena, arena_format(arena, "highp_%s", path_base(shader->file)),
                      shader->stage, shader->language, text_string(&text));
}

static const char *try_highp(RemedyTrial *trial)
{
    const Shader *fragment = trial->draw->program->shaders[STAGE_FRAGMENT];
    const Shader *vertex = trial->draw->program->shaders[STAGE_VERTEX];
    if (!fragment || !vertex ||
        (fragment->language != LANGUAGE_ESSL && !glsl_has_word(fragment->source, "precision")))
        return NULL;
    Program *program = remedy_begin(trial)->program;
    program->binary = (Bytes){0};
    for (Stage stage = 0; stage < STAGE_COUNT; stage++)
        program->shaders[stage] = in_highp(&trial->scratch, program->shaders[stage]);
    return remedy_succeeds(trial)
               ? "mediump arithmetic: a variable, a sampler or a default is not highp. With highp "
                 "throughout"
               : NULL;
}

/* Each returns the cause, up to the words "the pass is right", or NULL. */
static const struct {
    CauseKind kind;
    const char *(*attempt)(RemedyTrial *trial);
} remedies[] = {
    {CAUSE_WRAP, try_wrap},
    {CAUSE_FILTER, try_filter},
    {CAUSE_VIEWPORT, try_viewport},
    {CAUSE_DRAW_STATE, try_settings},
    {CAUSE_MEDIUMP, try_highp},
    {CAUSE_TEXTURES, try_swapped_textures},
    {CAUSE_UNIFORM, remedy_try_uniforms},
};

bool remedy_find(Alignment *alignment, Arena *arena, const WrongRevision *wrong, Cause *cause,
                 Error *error)
{
    const Command *command = history_command(&alignment->port, wrong->position);
    const Command *original = history_command(&alignment->original, wrong->original_position);
    if (command->kind != COMMAND_DRAW)
        return true;
    RemedyTrial trial = {.alignment = alignment,
                         .arena = arena,
                         .wrong = wrong,
                         .draw = &command->draw,
                         .original = original->kind == COMMAND_DRAW ? &original->draw : NULL};
    const Raster *raster;
    if (!history_raster(&alignment->original, wrong->counterpart.revision, &trial.due, error) ||
        !history_raster(&alignment->port, wrong->revision, &raster, error))
        return false;
    trial.written = raster->written;
    for (size_t i = 0; i < COUNT_OF(remedies); i++) {
        const char *text = remedies[i].attempt(&trial);
        if (text) {
            *cause = (Cause){remedies[i].kind, arena_format(arena, "%s, the pass is right", text)};
            break;
        }
    }
    arena_free(&trial.scratch);
    return true;
}
