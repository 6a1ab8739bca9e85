#include "conformance/equivalence/model.h"

#include "core/base/minmax.h"
#include "migrate/shared/gl_state.h"
#include "migrate/translate/convention.h"
#include "shader/arb/lower.h"

#include <string.h>

/* A driver derives state, such as an inverse matrix, in its own way. */
static const double STATE_ERROR = 0x1p-17;
static const double INTERPOLATION_ERROR = 0x1p-21;
/* The evaluator's steps that one item of state takes as long as. */
enum { STATE_ITEM_STEPS = 100 };

static Interval *lanes_of(const Model *model, const Slot *slot)
{
    if (slot->kind == SLOT_STATE || (slot->kind == SLOT_SAMPLER && !slot->symbol))
        return NULL;
    if (!slot->symbol)
        return eval_binding(model->evaluator, slot->binding);
    Interval *lanes = eval_variable(model->evaluator, slot->symbol);
    return lanes ? lanes + slot->offset : NULL;
}

static ModelOutput find_output(const Model *model, const Channel *channel)
{
    const Subject *subject = model->subject;
    const Slot *slot = channel->key ? subject_find_key(subject, SLOT_OUTPUT, channel->key) : NULL;
    const Interval *lanes = slot ? lanes_of(model, slot) : NULL;
    if (!lanes)
        return (ModelOutput){0};
    /* Assembly keeps the depth in z. */
    const unsigned lane = channel->kind == CHANNEL_DEPTH && !slot->symbol ? 2 : channel->lane;
    const bool is_color = slot->symbol ? slot->symbol->builtin && key_is_color(slot->name)
                                       : slot->binding.item->kind == ARB_RESULT_VERTEX_COLOR;
    return (ModelOutput){
        .slot = slot,
        .lane = lanes + lane,
        .is_clamped =
            channel->kind == CHANNEL_DEPTH || (subject->stage == STAGE_VERTEX && is_color),
        .is_mediump = subject_is_es(subject) && string_equal(slot->name, KEY_POINT_SIZE),
    };
}

Model model_new(Role role, Evaluator *evaluator, SharedValues *values, const Channels *channels)
{
    const InputSpace *space = values->space;
    const Subject *subject = space->subjects[role];
    Arena *arena = space->arena;
    Model model = {
        .role = role,
        .subject = subject,
        .evaluator = evaluator,
        .values = values,
        .channels = channels,
        .outputs = arena_alloc(arena, channels->count + 1, sizeof(ModelOutput)),
        .inputs = (Interval **)arena_alloc(arena, subject->slots.count + 1, sizeof(Interval *)),
        .textures =
            subject->tree ? values->textures : arena_alloc(arena, MAX_UNITS, sizeof(EvalTexture)),
        .state_changes = SIZE_MAX,
    };
    for (size_t i = 0; i < subject->slots.count; i++)
        model.inputs[i] = lanes_of(&model, subject->slots.items[i]);
    for (size_t i = 0; i < channels->count; i++)
        model.outputs[i] = find_output(&model, &channels->items[i]);
    return model;
}

static void set_state_lanes(const Model *model, Interval *lanes, const float *value, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const double error = model->state_is_ideal ? 0 : STATE_ERROR * (1 + fabsf(value[i]));
        lanes[i] = interval_widen(interval_point(value[i]), error);
    }
}

/* The steps leave gl_DepthRange alone, since OpenGL ES has it too. */
static void state_value(const Model *model, StateItem item, float value[16])
{
    const State *state = &model->values->state;
    if (!string_equal(item.variable, "gl_DepthRange")) {
        gl_state_value(state, item, value);
        return;
    }
    const StateValue range = state_get(state, STATE_DEPTH_RANGE, 0);
    value[0] = string_equal(item.field, "diff") ? range.value[1] - range.value[0]
                                                : range.value[string_equal(item.field, "far")];
}

/* Gives the number of items. */
static size_t load_state_variable(const Model *model, const Symbol *symbol, Interval *lanes)
{
    const Type type = type_array(symbol->type, 0);
    const size_t fields = type.structure ? type.structure->fields.count : 1;
    size_t items = 0;
    for (unsigned i = 0; i < (symbol->type.length > 0 ? symbol->type.length : 1); i++) {
        if (symbol->type.length > 0 && !symbol->uses.whole && !(symbol->uses.elements >> i & 1U)) {
            lanes += type_components(type);
            continue;
        }
        for (size_t j = 0; j < fields; j++, items++) {
            const Field *field = type.structure ? &type.structure->fields.items[j] : NULL;
            const size_t count = type_components(field ? field->type : type);
            float value[16] = {0};
            state_value(model, (StateItem){symbol->name, (int)i, field ? field->name : NULL},
                        value);
            set_state_lanes(model, lanes, value, count);
            lanes += count;
        }
    }
    return items;
}

/* A row of a matrix is a column of the transposed one that arb_glsl_name() names. */
static void load_state_binding(const Model *model, Arena *scratch, EvalBinding bound)
{
    const ArbBinding binding = bound.binding;
    const char *const *parts = binding.item->parts;
    StateItem item = {arb_glsl_name(scratch, binding), (int)binding.index, NULL};
    float value[16] = {0};
    if (binding.item->kind == ARB_ITEM_PROGRAM_MATRIX)
        key_state_value(scratch, item.variable, &model->values->state, value);
    else if (!parts[0])
        state_value(model, item, value);
    set_state_lanes(model, bound.lanes, value + 4 * binding.row, 4);
    size_t count = 0;
    while (count < 4 && parts[count])
        count++;
    /* The first part takes the lanes that the others leave. */
    for (size_t i = 0; i < count; i++) {
        item.field = parts[i];
        value[0] = string_equal(parts[i], "1");
        if (!string_equal(parts[i], "0") && !string_equal(parts[i], "1"))
            state_value(model, item, value);
        set_state_lanes(model, bound.lanes + (i == 0 ? 0 : 4 - count + i), value,
                        i == 0 ? 5 - count : 1);
    }
}

static size_t load_state(Model *model)
{
    const Subject *subject = model->subject;
    const Evaluator *evaluator = model->evaluator;
    Arena scratch = {0};
    size_t items = 0;
    for (size_t i = 0; i < evaluator->bindings.count; i++) {
        if (evaluator->bindings.items[i].binding.item->kind >= ARB_ITEM_STATE) {
            load_state_binding(model, &scratch, evaluator->bindings.items[i]);
            items++;
        }
    }
    for (size_t i = 0; subject->tree && i < subject->tree->builtins.count; i++) {
        const Symbol *symbol = subject->tree->builtins.items[i];
        Interval *lanes = eval_variable(evaluator, symbol);
        if (lanes && symbol->storage == STORAGE_UNIFORM)
            items += load_state_variable(model, symbol, lanes);
    }
    for (size_t i = 0; i < subject->slots.count; i++) {
        const Slot *slot = subject->slots.items[i];
        const Feed feed = model->values->space->feeds[model->role][i];
        float value[16];
        if (feed.kind != FEED_STATE || !model->inputs[i])
            continue;
        values_uniform(model->values, &scratch, slot, feed, value);
        set_state_lanes(model, model->inputs[i], value, type_components(slot->type));
        items++;
    }
    arena_free(&scratch);
    return items * STATE_ITEM_STEPS;
}

static void add_slope(Model *model, Interval *lane, double across, double up)
{
    if (model->values->space->has_slopes && (across != 0 || up != 0))
        vec_push(model->subject->arena, &model->slopes, (EvalSlope){lane, {across, up}});
}

/* A driver may work out a sloped value from the window's origin, and so round it by more. */
static void load_attribute(Model *model, const float *input, size_t index, EvalMode mode)
{
    const InputSpace *space = model->values->space;
    const Slot *slot = model->subject->slots.items[index];
    const bool is_interpolated = model->subject->stage == STAGE_FRAGMENT;
    Interval *lanes = model->inputs[index];
    float corners[3][4];
    for (unsigned corner = 0; corner < (space->has_slopes ? 3U : 1U); corner++)
        values_attribute(space, input, slot, space->feeds[model->role][index], corner,
                         corners[corner]);
    for (size_t i = 0; i < slot->type.rows; i++) {
        const double value = corners[0][i];
        const double across = space->has_slopes ? corners[1][i] - value : 0;
        const double up = space->has_slopes ? corners[2][i] - value : 0;
        const double rise = fabs(across) + fabs(up);
        lanes[i] = interval_point(rise > 0 ? value + (across + up) / 3 : value);
        if (mode != EVAL_IDEAL && is_interpolated)
            lanes[i] = interval_widen(lanes[i], INTERPOLATION_ERROR * (fabs(value) + 4096 * rise));
        else if (rise > 0)
            lanes[i] = interval_widen(lanes[i], 0x1p-23 * (fabs(value) + rise));
        add_slope(model, &lanes[i], across / CORNER_DISTANCE, up / CORNER_DISTANCE);
    }
}

/* GLSL ES has it in mediump, whatever the shader declares. */
static void load_frag_coord(Model *model, const float *input, Interval *lanes, EvalMode mode)
{
    double frag_coord[4];
    values_frag_coord(model->values, input, frag_coord);
    for (size_t i = 0; i < 4; i++) {
        lanes[i] = interval_point(frag_coord[i]);
        if (mode != EVAL_IDEAL && subject_is_es(model->subject))
            lanes[i] = eval_mediump(lanes[i]);
        if (i >= 2 && (mode != EVAL_IDEAL || (float)frag_coord[i] != frag_coord[i]))
            lanes[i] = interval_widen(lanes[i], INTERPOLATION_ERROR * (1 + frag_coord[i]));
        add_slope(model, &lanes[i], i == 0, i == 1);
    }
}

static void load_slot(Model *model, const float *input, size_t index, EvalMode mode)
{
    const InputSpace *space = model->values->space;
    const Slot *slot = model->subject->slots.items[index];
    const Feed feed = space->feeds[model->role][index];
    const size_t texture = space->groups.items[feed.group].texture;
    Interval *lanes = model->inputs[index];
    if (slot->kind == SLOT_SAMPLER && !slot->symbol)
        model->textures[slot->binding.index] = model->values->textures[texture];
    if (!lanes || feed.kind == FEED_NONE || feed.kind == FEED_STATE)
        return;
    if (slot->kind == SLOT_SAMPLER) {
        lanes[0] = interval_point((double)texture);
    } else if (feed.kind == FEED_FRAG_COORD) {
        load_frag_coord(model, input, lanes, mode);
    } else if (feed.kind == FEED_FRONT_FACING) {
        lanes[0] = interval_point(1 - input[space->fragment + FRAGMENT_FACES_BACK]);
    } else if (slot->kind == SLOT_ATTRIBUTE) {
        load_attribute(model, input, index, mode);
    } else {
        float value[16];
        values_uniform(model->values, NULL, slot, feed, value);
        for (size_t i = 0; i < (size_t)slot->type.rows * slot->type.columns; i++)
            lanes[i] = interval_point(slot->domain == DOMAIN_BOOLEAN   ? value[i] != 0
                                      : slot->domain == DOMAIN_INTEGER ? truncf(value[i])
                                                                       : value[i]);
    }
}

static Interval read_output(const Model *model, const float *input, const ModelOutput *output,
                            EvalMode mode)
{
    if (!output->lane) {
        double frag_coord[4];
        values_frag_coord(model->values, input, frag_coord);
        return interval_point(frag_coord[2]);
    }
    Interval value = *output->lane;
    if (value.undefined)
        return value;
    if (output->is_clamped)
        value = (Interval){fmin(fmax(value.low, 0), 1), fmin(fmax(value.high, 0), 1), 0};
    if (mode == EVAL_IDEAL)
        return value;
    value = output->is_mediump ? eval_mediump(value) : value;
    /* A vertex shader's output is interpolated on its way to the render target. */
    return interval_widen(value, INTERPOLATION_ERROR * fmax(fabs(value.low), fabs(value.high)));
}

EvalResult model_run(Model *model, const float *input, EvalRequest request, Interval *lanes)
{
    const InputSpace *space = model->values->space;
    const float *pixel = input + space->fragment;
    size_t steps = space->numbers.count;
    values_load(model->values, input);
    if (model->state_changes != model->values->state_changes ||
        model->state_is_ideal != (request.mode == EVAL_IDEAL)) {
        model->state_changes = model->values->state_changes;
        model->state_is_ideal = request.mode == EVAL_IDEAL;
        steps += load_state(model);
    }
    model->slopes.count = 0;
    for (size_t i = 0; i < model->subject->slots.count; i++)
        load_slot(model, input, i, request.mode);
    request.textures = model->textures;
    request.slopes = model->slopes;
    request.corner = (unsigned)pixel[FRAGMENT_X] % 2 + 2 * ((unsigned)pixel[FRAGMENT_Y] % 2);
    EvalResult result = eval_run(model->evaluator, &request);
    result.steps += steps;
    /* A fragment that is surely discarded has no outputs. */
    const bool has_outputs = result.ending == EVAL_FINISHED && result.discarded.low != 1;
    for (size_t i = 0; i < model->channels->count; i++) {
        if (result.ending == EVAL_FINISHED && model->channels->items[i].kind == CHANNEL_DISCARD)
            lanes[i] = result.discarded;
        else if (has_outputs)
            lanes[i] = read_output(model, input, &model->outputs[i], request.mode);
        else
            lanes[i] = interval_undefined(UNDEFINED_PERHAPS);
    }
    return result;
}
