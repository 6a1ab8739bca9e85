/* Lists the numbers that go into two paired shaders. */
#include "conformance/equivalence/inputs/inputs.h"

#include "migrate/translate/convention.h"

#include <math.h>
#include <string.h>

/* The size that a texture keeps for a port which takes one size for granted. */
enum { USUAL_WIDTH = 8, USUAL_HEIGHT = 4 };

static InputGroup *add_group(InputSpace *space, InputGroupKind kind)
{
    vec_push(space->arena, &space->groups,
             (InputGroup){.kind = kind, .first = space->numbers.count});
    return &space->groups.items[space->groups.count - 1];
}

/* To the last group. */
static void add_number(InputSpace *space, InputKind kind, float low, float high)
{
    const size_t group = space->groups.count - 1;
    const InputGroupKind group_kind = space->groups.items[group].kind;
    const bool is_read = group_kind != GROUP_UNIFORM && group_kind != GROUP_ATTRIBUTE;
    vec_push(space->arena, &space->numbers, (InputNumber){kind, low, high, group, is_read});
    space->groups.items[group].count++;
}

/* The state behind the variables whose names hold `word`. */
typedef struct StateReader {
    const char *word;
    StateKey first;
    StateKey last;
    bool by_index;
} StateReader;

static const StateReader state_readers[] = {
    {"ModelView", STATE_MODELVIEW, STATE_MODELVIEW, false},
    {"gl_Normal", STATE_MODELVIEW, STATE_MODELVIEW, false},
    {"Projection", STATE_PROJECTION, STATE_PROJECTION, false},
    {"TextureMatrix", STATE_TEXTURE_MATRIX, STATE_TEXTURE_MATRIX, true},
    {"program_matrix", STATE_PROGRAM_MATRIX, STATE_PROGRAM_MATRIX, true},
    {"Material", STATE_MATERIAL_AMBIENT, STATE_MATERIAL_SHININESS, false},
    {"Product", STATE_MATERIAL_AMBIENT, STATE_MATERIAL_EMISSION, false},
    {"LightSource", STATE_LIGHT_AMBIENT, STATE_LIGHT_SPOT_CUTOFF, true},
    {"LightProduct", STATE_LIGHT_AMBIENT, STATE_LIGHT_SPECULAR, true},
    {"LightModel", STATE_LIGHT_MODEL_AMBIENT, STATE_LIGHT_MODEL_AMBIENT, false},
    {"EyePlane", STATE_TEXGEN_EYE_PLANES, STATE_TEXGEN_EYE_PLANES, true},
    {"ObjectPlane", STATE_TEXGEN_OBJECT_PLANES, STATE_TEXGEN_OBJECT_PLANES, true},
    {"TextureEnvColor", STATE_TEXENV_COLOR, STATE_TEXENV_COLOR, true},
    {"gl_Fog", STATE_FOG_COLOR, STATE_FOG_PARAMETERS, false},
    {"ClipPlane", STATE_CLIP_PLANE, STATE_CLIP_PLANE, true},
    {"gl_Point", STATE_POINT_SIZE, STATE_POINT_ATTENUATION, false},
    {"DepthRange", STATE_DEPTH_RANGE, STATE_DEPTH_RANGE, false},
};

/* Sets one bit in `indices[key]` for each index of each key that a shader reads. */
static void state_read_by(const Subject *subject, uint64_t indices[STATE_KEY_COUNT])
{
    for (size_t i = 0; i < subject->slots.count; i++) {
        const Slot *slot = subject->slots.items[i];
        if (slot->kind != SLOT_STATE &&
            !(slot->kind == SLOT_UNIFORM && key_is_state(subject->arena, slot->key)))
            continue;
        for (size_t j = 0; j < COUNT_OF(state_readers); j++) {
            const StateReader *reader = &state_readers[j];
            for (StateKey key = reader->first; key <= reader->last; key++) {
                if (strstr(slot->key, reader->word))
                    indices[key] |= reader->by_index ? slot->indices : UINT64_MAX;
            }
        }
    }
}

typedef struct InputRange {
    float low;
    float high;
} InputRange;

/* What GL accepts or does not clamp. All other state is from -1 to 1. */
static const InputRange state_ranges[STATE_KEY_COUNT] = {
    [STATE_MATERIAL_SHININESS] = {0, 16}, [STATE_LIGHT_ATTENUATION] = {0.125F, 2},
    [STATE_LIGHT_SPOT_EXPONENT] = {0, 8}, [STATE_LIGHT_SPOT_CUTOFF] = {5, 90},
    [STATE_TEXENV_COLOR] = {0, 1},        [STATE_FOG_COLOR] = {0, 1},
    [STATE_FOG_PARAMETERS] = {0, 1},      [STATE_POINT_SIZE] = {1, 8},
    [STATE_POINT_ATTENUATION] = {0, 2},   [STATE_DEPTH_RANGE] = {0, 1},
};

static bool has_constant(const InputSpace *space, float constant)
{
    for (size_t i = 0; i < space->constants.count; i++) {
        if (space->constants.items[i] == constant)
            return true;
    }
    return false;
}

static void add_state(InputSpace *space)
{
    uint64_t indices[STATE_KEY_COUNT] = {0};
    for (Role role = 0; role < ROLE_COUNT; role++)
        state_read_by(space->subjects[role], indices);
    for (StateKey key = 0; key < STATE_KEY_COUNT; key++) {
        InputRange range = state_ranges[key].high > 0 ? state_ranges[key] : (InputRange){-1, 1};
        /* A cutoff above 90 stands for 180, the one larger angle that GL takes. Drivers disagree on
         * its cosine, so only a shader that may ask for it gets it. */
        if (key == STATE_LIGHT_SPOT_CUTOFF && (has_constant(space, 90) || has_constant(space, 180)))
            range.high = 120;
        for (unsigned index = 0; index < state_info(key)->count; index++) {
            if (!(indices[key] >> index & 1U))
                continue;
            InputGroup *group = add_group(space, GROUP_STATE);
            group->state_key = key;
            group->state_index = index;
            for (unsigned i = 0; i < state_info(key)->size; i++)
                add_number(space, INPUT_RANGE, range.low, range.high);
        }
    }
    space->state_numbers = space->numbers.count;
}

static void add_value(InputSpace *space, const Slot *slot, size_t lane)
{
    if (slot->fixed)
        add_number(space, INPUT_FIXED, slot->fixed[lane], 0);
    else if (slot->domain == DOMAIN_BOOLEAN)
        add_number(space, INPUT_CHOICE, 0, 1);
    else
        add_number(space, slot->domain == DOMAIN_INTEGER ? INPUT_INTEGER : INPUT_REAL, 0, 0);
}

static void add_uniform(InputSpace *space, const Slot *slot)
{
    const Slot *twin = slot->is_paired && !type_is_matrix(slot->type) && slot->type.rows == 4
                           ? subject_find_key(space->subjects[ROLE_PORT], SLOT_UNIFORM, slot->key)
                           : NULL;
    const bool is_matrix = type_is_matrix(slot->type) || (twin && type_is_matrix(twin->type));
    add_group(space, GROUP_UNIFORM);
    for (size_t i = 0; i < (is_matrix ? 16U : 4U); i++)
        add_value(space, slot, i);
}

static void add_attribute(InputSpace *space, const Slot *slot)
{
    const Stage stage = space->subjects[ROLE_ORIGINAL]->stage;
    const unsigned size = key_size(stage, slot->key);
    const bool is_unit = stage == STAGE_FRAGMENT &&
                         (key_is_color(slot->key) || string_equal(slot->key, "gl_PointCoord"));
    add_group(space, GROUP_ATTRIBUTE);
    for (unsigned i = 0; i < 4; i++) {
        if (i >= size)
            add_number(space, INPUT_FIXED, i == 3 ? 1 : 0, 0);
        else if (is_unit && !slot->fixed)
            add_number(space, INPUT_RANGE, 0, 1);
        else
            add_value(space, slot, i);
    }
    for (unsigned i = 0; space->has_slopes && i < 8; i++)
        add_number(space, i % 4 < size && !slot->fixed ? INPUT_SLOPE : INPUT_FIXED, 0, 0);
}

static void add_texture(InputSpace *space)
{
    add_group(space, GROUP_TEXTURE)->texture = space->texture_count++;
    for (size_t i = 0; i < 4; i++)
        add_number(space, INPUT_REAL, 0, 0);
    add_number(space, INPUT_RANGE, 0, 1);
    add_number(space, INPUT_CHOICE, 0, STYLE_COUNT - 1);
    add_number(space, INPUT_CHOICE, 0, NOISE_TEXELS - 1);
    add_number(space, INPUT_CHOICE, 0, TEXTURE_SIZE_COUNT - 1);
}

static FeedKind feed_kind(const Subject *subject, const Slot *slot)
{
    if (slot->kind == SLOT_UNIFORM && sampler_of_size(subject, slot))
        return FEED_TEXTURE_SIZE;
    if (slot->kind == SLOT_UNIFORM && !slot->fixed && key_is_state(subject->arena, slot->key))
        return FEED_STATE;
    if (slot->kind == SLOT_ATTRIBUTE && string_equal(slot->key, "gl_FragCoord"))
        return FEED_FRAG_COORD;
    if (slot->kind == SLOT_ATTRIBUTE && string_equal(slot->key, "gl_FrontFacing"))
        return FEED_FRONT_FACING;
    return FEED_GROUP;
}

static void mark_read(InputSpace *space, const InputGroup *group, const Slot *slot)
{
    for (size_t i = 0; slot->kind != SLOT_SAMPLER && i < group->count; i++) {
        const size_t lane = i % 4;
        if (lane >= slot->first_lane && lane < slot->first_lane + slot->type.rows)
            space->numbers.items[group->first + i].is_read = true;
    }
}

/* `groups` holds the number of each key's group, plus 1. */
static void feed_slot(InputSpace *space, Map *groups, Role role, size_t index)
{
    const Subject *subject = space->subjects[role];
    const Slot *slot = subject->slots.items[index];
    Feed *feed = &space->feeds[role][index];
    feed->kind = feed_kind(subject, slot);
    space->reads_frag_coord |= feed->kind == FEED_FRAG_COORD;
    if (feed->kind != FEED_GROUP)
        return;
    MapEntry *entry = map_enter(space->arena, groups, bytes_of_string(slot->key));
    if (!entry->value) {
        if (slot->kind == SLOT_SAMPLER)
            add_texture(space);
        else if (slot->kind == SLOT_UNIFORM)
            add_uniform(space, slot);
        else
            add_attribute(space, slot);
        entry->value = (void *)space->groups.count;
    }
    feed->group = (uintptr_t)entry->value - 1;
    InputGroup *group = &space->groups.items[feed->group];
    group->slots[role] = group->slots[role] ? group->slots[role] : slot;
    mark_read(space, group, slot);
}

static Map feed_slots(InputSpace *space, SlotKind kind)
{
    Map groups = {0};
    for (Role role = 0; role < ROLE_COUNT; role++) {
        for (size_t i = 0; i < space->subjects[role]->slots.count; i++) {
            if (space->subjects[role]->slots.items[i]->kind == kind)
                feed_slot(space, &groups, role, i);
        }
    }
    return groups;
}

static bool is_texture_size(const float *size)
{
    enum { LARGEST = 4096, MOST_TEXELS = 1 << 16 };
    for (size_t axis = 0; axis < 2; axis++) {
        if (size[axis] < 1 || size[axis] > LARGEST || size[axis] != floorf(size[axis]))
            return false;
    }
    return size[0] * size[1] <= MOST_TEXELS;
}

/* Links each uniform such as `image_size` to its texture, and notes in `is_told` that there is one.
 * If the user holds it to a value, the texture has that size. */
static void feed_sizes(InputSpace *space, const Map *textures, Role role, bool *is_told)
{
    const Subject *subject = space->subjects[role];
    for (size_t i = 0; i < subject->slots.count; i++) {
        const Slot *slot = subject->slots.items[i];
        Feed *feed = &space->feeds[role][i];
        if (feed->kind != FEED_TEXTURE_SIZE)
            continue;
        feed->group = (uintptr_t)map_get(textures, sampler_of_size(subject, slot)->key) - 1;
        InputGroup *group = &space->groups.items[feed->group];
        is_told[group->texture] = true;
        for (size_t axis = 0; slot->fixed && is_texture_size(slot->fixed) && axis < 2; axis++)
            group->fixed_size[axis] = (int)slot->fixed[axis];
    }
}

/* Whether the port has a vec2 of its own that the user holds to one value, as a size would be. */
static bool has_fixed_size(const Subject *port)
{
    for (size_t i = 0; i < port->slots.count; i++) {
        const Slot *slot = port->slots.items[i];
        if (slot->fixed && !slot->is_paired && slot->kind == SLOT_UNIFORM && slot->type.rows == 2)
            return true;
    }
    return false;
}

static bool is_rectangle(const Slot *sampler)
{
    return sampler->type.target == TARGET_RECTANGLE;
}

static void settle_textures(InputSpace *space, const Map *textures)
{
    bool *is_told = arena_alloc(space->arena, space->texture_count + 1, sizeof *is_told);
    for (Role role = 0; role < ROLE_COUNT; role++)
        feed_sizes(space, textures, role, is_told);
    const bool size_is_given = has_fixed_size(space->subjects[ROLE_PORT]);
    for (size_t i = 0; i < space->groups.count; i++) {
        InputGroup *group = &space->groups.items[i];
        const Slot *const *slots = group->slots;
        if (group->kind != GROUP_TEXTURE || !slots[ROLE_ORIGINAL] || !slots[ROLE_PORT])
            continue;
        group->stays_unfiltered =
            is_rectangle(slots[ROLE_ORIGINAL]) != is_rectangle(slots[ROLE_PORT]);
        if (!is_told[group->texture] && (group->stays_unfiltered || size_is_given)) {
            group->fixed_size[0] = USUAL_WIDTH;
            group->fixed_size[1] = USUAL_HEIGHT;
        }
    }
}

static void add_fragment(InputSpace *space)
{
    enum { LAST_PIXEL = 4096 - ROUND_SIDE, MOST_LOG2_W = 6 };
    const bool is_fragment = space->subjects[ROLE_ORIGINAL]->stage == STAGE_FRAGMENT;
    const bool shows_place = space->reads_frag_coord;
    space->fragment = add_group(space, GROUP_FRAGMENT)->first;
    for (size_t axis = 0; axis < 2; axis++)
        add_number(space, shows_place ? INPUT_PIXEL : INPUT_FIXED, 0, LAST_PIXEL);
    add_number(space, is_fragment ? INPUT_RANGE : INPUT_FIXED, 0x1p-10F, 1 - 0x1p-10F);
    add_number(space, shows_place ? INPUT_CHOICE : INPUT_FIXED, shows_place ? -MOST_LOG2_W : 0,
               MOST_LOG2_W);
    add_number(space, is_fragment ? INPUT_CHOICE : INPUT_FIXED, 0, 1);
}

InputSpace inputs_list(Arena *arena, const Subject *original, const Subject *port,
                       Evaluator *const evaluators[ROLE_COUNT])
{
    InputSpace space = {.arena = arena, .subjects = {original, port}};
    bool takes_derivatives = false;
    vec_push(arena, &space.constants, 1.0F);
    for (Role role = 0; role < ROLE_COUNT; role++) {
        space.feeds[role] = arena_alloc(arena, space.subjects[role]->slots.count + 1, sizeof(Feed));
        takes_derivatives |= evaluators[role]->takes_derivatives;
        for (size_t i = 0; i < evaluators[role]->literals.count; i++)
            vec_push(arena, &space.constants, (float)evaluators[role]->literals.items[i]);
    }
    space.has_mipmaps = original->chooses_mipmaps || port->chooses_mipmaps;
    space.has_slopes =
        original->stage == STAGE_FRAGMENT && (takes_derivatives || space.has_mipmaps);
    add_state(&space);
    feed_slots(&space, SLOT_UNIFORM);
    const Map textures = feed_slots(&space, SLOT_SAMPLER);
    settle_textures(&space, &textures);
    space.sampling = add_group(&space, GROUP_SAMPLING)->first;
    add_number(&space, space.texture_count > 0 ? INPUT_CHOICE : INPUT_FIXED, 0,
               INPUT_SAMPLING_COUNT - 1);
    space.shared_numbers = space.numbers.count;
    space.shared_groups = space.groups.count;
    feed_slots(&space, SLOT_ATTRIBUTE);
    add_fragment(&space);
    return space;
}

const char *input_name(const InputSpace *space, size_t number)
{
    const InputGroup *group = &space->groups.items[space->numbers.items[number].group];
    const Slot *slot = group->slots[group->slots[ROLE_ORIGINAL] ? ROLE_ORIGINAL : ROLE_PORT];
    if (!slot || !type_is_vector(slot->type) || number - group->first >= 4)
        return slot ? slot->name : "";
    return arena_format(space->arena, "%s.%c", slot->name, "xyzw"[number - group->first]);
}
