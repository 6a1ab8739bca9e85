/* Validates a pipeline's commands, so that a level can run them with no check of its own. */
#include "core/pipeline/validate.h"

#include "core/pipeline/effects.h"

#include "core/pipeline/names.h"
#include <string.h>

#include <math.h>
#include <stdlib.h>

#define BELONGS(list, part)                                                                        \
    ((part) && (part)->index < (list).count && (list).items[(part)->index] == (part))

static bool validate_references(const Pipeline *pipeline, const Culprit *subject, Command *command)
{
    bool known = true;
    if (command->kind == COMMAND_DRAW) {
        const Draw *draw = &command->draw;
        if (draw->target_count > MAX_TARGETS || draw->bindings.count > MAX_BINDINGS)
            return past_limit(subject, "the limits are %d targets and %d bindings", MAX_TARGETS,
                              MAX_BINDINGS);
        known = BELONGS(pipeline->programs, draw->program) &&
                BELONGS(pipeline->geometries, draw->geometry);
    } else if (command->kind == COMMAND_UPLOAD || command->kind == COMMAND_READ) {
        known = BELONGS(pipeline->ports, command->transfer.port) && command->transfer.texture;
    }
    const Effects effects = known ? command_effects(command) : (Effects){0};
    for (size_t i = 0; i < effects.count; i++)
        known = known && BELONGS(pipeline->textures, effects.items[i].texture);
    return known || invalid(subject, "it lacks a part, or names one of another pipeline");
}

static bool validate_region(const Culprit *subject, Rect region, const Texture *texture, int level)
{
    const Rect whole = texture_level_rect(texture, level);
    if (region.x >= 0 && region.y >= 0 && region.width > 0 && region.height > 0 &&
        region.width <= whole.width - region.x && region.height <= whole.height - region.y)
        return true;
    return invalid(subject, "a region of %dx%d at (%d, %d) does not lie in '%s', which is %dx%d",
                   region.width, region.height, region.x, region.y, texture->name, whole.width,
                   whole.height);
}

/* What GL can attach to a framebuffer with no choice of layer. */
static bool validate_flat(const Culprit *subject, const Texture *texture)
{
    if (texture->target != TARGET_3D && texture->target != TARGET_CUBE)
        return true;
    return invalid(subject, "'%s' is a %s texture, which can only be uploaded and sampled",
                   texture->name, target_names.items[texture->target]);
}

static bool is_moderate(ptrdiff_t distance)
{
    return distance >= -ARRAY_MAX_SCALARS && distance <= ARRAY_MAX_SCALARS;
}

static bool validate_layout(const Culprit *subject, const Transfer *transfer)
{
    const Layout *layout = &transfer->layout;
    const Port *port = transfer->port;
    if (!is_moderate(layout->offset) || !is_moderate(layout->x_stride) ||
        !is_moderate(layout->y_stride))
        return invalid(subject, "an offset or a stride is larger than any array");
    if (transfer->is_padded && layout->x_stride < 1)
        return invalid(subject, "the first stride of a padded layout must be above 0");
    const long long across = (long long)layout->x_stride * (transfer->region.width - 1);
    const long long up = (long long)layout->y_stride * (transfer->region.height - 1);
    const long long first = layout->offset + (across < 0 ? across : 0) + (up < 0 ? up : 0);
    const long long last = first + llabs(across) + llabs(up);
    const long long scalars = (long long)array_scalars(&(Array){port->type, port->shape, NULL});
    const int lanes = encoding_lanes(transfer->texture->encoding);
    for (int i = 0; i < 4; i++) {
        const ptrdiff_t lane = layout->lane[i];
        if (lane == LANE_UNUSED)
            continue;
        if (i >= lanes)
            return invalid(subject, "a texel of '%s' holds only %d of the layout's lanes",
                           transfer->texture->name, lanes);
        if (lane < 0 || !is_moderate(lane))
            return invalid(subject, "a lane's offset cannot be %td", lane);
        if (first + lane < 0 || (last + lane >= scalars && !transfer->is_padded))
            return invalid(subject, "the layout reaches number %lld of '%s', which has %lld",
                           first + lane < 0 ? first + lane : last + lane, port->name, scalars);
    }
    return true;
}

static bool validate_transfer(const Culprit *subject, const Transfer *transfer, bool is_upload)
{
    const Texture *texture = transfer->texture;
    const Port *port = transfer->port;
    if (is_upload != (port->kind == PORT_INPUT || port->kind == PORT_CONSTANT))
        return invalid(subject, "'%s' is not %s", port->name,
                       is_upload ? "an input or a constant" : "an output or a checkpoint");
    if (!is_upload && !validate_flat(subject, texture))
        return false;
    if (!is_upload && (transfer->level != 0 || transfer->layer != 0))
        return invalid(subject, "only level 0 and layer 0 can be read");
    if (transfer->level < 0 || transfer->level >= texture->levels)
        return invalid(subject, "'%s' has no level %d", texture->name, transfer->level);
    if (transfer->layer < 0 || transfer->layer >= texture_level_layers(texture, transfer->level))
        return invalid(subject, "'%s' has no layer %d", texture->name, transfer->layer);
    return validate_region(subject, transfer->region, texture, transfer->level) &&
           validate_layout(subject, transfer);
}

static bool validate_copy(const Culprit *subject, const Copy *copy)
{
    const Rect landing = {copy->x, copy->y, copy->region.width, copy->region.height};
    if ((copy->source->format == FORMAT_DEPTH) != (copy->destination->format == FORMAT_DEPTH))
        return invalid(subject, "depths and colours cannot be copied into each other");
    return validate_flat(subject, copy->source) && validate_flat(subject, copy->destination) &&
           validate_region(subject, copy->region, copy->source, 0) &&
           validate_region(subject, landing, copy->destination, 0);
}

static bool validate_target(const Culprit *subject, const Texture *target, const Texture *first,
                            bool is_depth)
{
    if ((target->format == FORMAT_DEPTH) != is_depth)
        return invalid(subject, "'%s' is %s, so it cannot be a %s target", target->name,
                       format_info(target->format)->name, is_depth ? "depth" : "colour");
    if (target->width != first->width || target->height != first->height)
        return invalid(subject, "its targets '%s' and '%s' differ in size", first->name,
                       target->name);
    return validate_flat(subject, target);
}

static bool validate_targets(const Culprit *subject, const Draw *draw)
{
    const Texture *first = draw->target_count > 0 ? draw->targets[0] : draw->depth_target;
    if (!first)
        return invalid(subject, "it has no target");
    for (size_t i = 0; i < draw->target_count; i++) {
        if (!validate_target(subject, draw->targets[i], first, false))
            return false;
        for (size_t j = 0; j < i; j++) {
            if (draw->targets[j] == draw->targets[i])
                return invalid(subject, "'%s' is its target twice", draw->targets[i]->name);
        }
    }
    if (draw->stencil_test[0] != TEST_OFF &&
        !(draw->depth_target && draw->depth_target->has_stencil))
        return invalid(subject, "its stencil_test needs a depth texture with `stencil: true`");
    return !draw->depth_target || validate_target(subject, draw->depth_target, first, true);
}

/* A viewport or a scissor box may reach past the target. */
static bool validate_box(const Culprit *subject, Rect box, const char *what)
{
    enum { REACH = 4 * PIPELINE_MAX_TEXTURE_SIZE };
    if (box.width < 0 || box.height < 0)
        return invalid(subject, "its %s has a negative size", what);
    if (box.x < -REACH || box.x > REACH || box.y < -REACH || box.y > REACH || box.width > REACH ||
        box.height > REACH)
        return past_limit(subject, "a number of its %s is past the limit of %d", what, REACH);
    return true;
}

static bool validate_uniform(const Culprit *subject, const Uniform *uniform)
{
    if (!pipeline_name_is_valid(uniform->name) || !uniform->values)
        return invalid(subject, "a uniform has no proper name, or no value");
    const unsigned least = uniform->type == UNIFORM_MATRIX ? 2 : 1;
    const unsigned most_columns = uniform->type == UNIFORM_MATRIX ? 4 : 1;
    if (uniform->rows < least || uniform->rows > 4 || uniform->columns < least ||
        uniform->columns > most_columns)
        return invalid(subject, "the uniform '%s' has the size of no GLSL type", uniform->name);
    if (uniform->count < 1 || uniform->count > PIPELINE_MAX_PARAMETERS)
        return past_limit(subject, "the uniform '%s' must have 1 to %d elements", uniform->name,
                          PIPELINE_MAX_PARAMETERS);
    return true;
}

static bool validate_program_inputs(const Culprit *subject, const Draw *draw)
{
    for (size_t i = 0; i < draw->bindings.count; i++) {
        if (draw->bindings.items[i].unit >= MAX_UNITS)
            return invalid(subject, "texture units run from 0 to %d", MAX_UNITS - 1);
        const char *sampler = draw->bindings.items[i].sampler;
        if (sampler && !pipeline_name_is_valid(sampler))
            return invalid(subject, "a sampler has no proper name");
    }
    for (size_t i = 0; i < draw->uniforms.count; i++) {
        if (!validate_uniform(subject, &draw->uniforms.items[i]))
            return false;
    }
    for (size_t i = 0; i < draw->parameters.count; i++) {
        if (draw->parameters.items[i].index >= PIPELINE_MAX_PARAMETERS)
            return past_limit(subject, "parameters run from 0 to %d", PIPELINE_MAX_PARAMETERS - 1);
    }
    if (draw->constants.count > PIPELINE_MAX_ATTRIBUTES * 2)
        return past_limit(subject, "it sets more than %d attributes", PIPELINE_MAX_ATTRIBUTES * 2);
    for (size_t i = 0; i < draw->constants.count; i++) {
        const AttributeValue *constant = &draw->constants.items[i];
        if (!validate_attribute(subject, constant->attribute, constant->size))
            return false;
    }
    return true;
}

static bool validate_setting(const Culprit *subject, const DrawSetting *setting, const Draw *draw)
{
    const SettingValue value = setting_get(setting, draw);
    if (setting->type == SETTING_SET && value.items[0] >= (float)(1U << setting->members))
        return invalid(subject, "%s run from 0 to %u", setting->key, setting->members - 1);
    for (size_t i = 0; i < setting_item_count(setting); i++) {
        if (setting->words && value.items[i] >= (float)setting->words->count)
            return invalid(subject, "its %s is no %s", setting->key, setting->words->what);
        if (setting->words && setting->capability.name &&
            (value.items[i] == 0) != (value.items[0] == 0))
            return invalid(subject, "its %s is off only in part", setting->key);
        if (setting->is_positive && setting_is_used(setting, draw) && !(value.items[i] > 0))
            return invalid(subject, "its %s must be above 0", setting->key);
    }
    return true;
}

static bool validate_state(const Culprit *subject, const Draw *draw)
{
    FOR_EACH_SETTING (setting) {
        if (!validate_setting(subject, setting, draw))
            return false;
    }
    for (size_t i = 0; i < draw->state.count; i++) {
        const StateInfo *info = state_info(draw->state.items[i].key);
        if (draw->state.items[i].index >= info->count)
            return invalid(subject, "the indices of %s run from 0 to %u", info->name,
                           info->count - 1);
    }
    return true;
}

static bool validate_raster(const Culprit *subject, const Draw *draw)
{
    const float *offsets[] = {draw->polygon_offset, draw->fixed.line_offset,
                              draw->fixed.point_offset};
    const float *first = NULL;
    for (size_t i = 0; i < COUNT_OF(offsets); i++) {
        if (offsets[i][0] == 0 && offsets[i][1] == 0)
            continue;
        first = first ? first : offsets[i];
        if (first[0] != offsets[i][0] || first[1] != offsets[i][1])
            return invalid(subject, "GL has one polygon offset, so polygon_offset, line_offset and "
                                    "point_offset must agree where they are given");
    }
    for (size_t i = 0; i < draw->state.count; i++) {
        const StateValue *value = &draw->state.items[i];
        const float largest = value->key == STATE_POLYGON_STIPPLE ? UINT16_MAX
                              : value->key == STATE_COORD_REPLACE ? 1
                                                                  : 0;
        for (size_t n = 0; largest > 0 && n < state_info(value->key)->size; n++) {
            const float number = value->value[n];
            if (!(number >= 0 && number <= largest && number == floorf(number)))
                return invalid(subject, "%s takes whole numbers from 0 to %g",
                               state_info(value->key)->name, largest);
        }
    }
    return true;
}

static bool validate_units(const Culprit *subject, const Draw *draw)
{
    for (size_t i = 0; i < draw->bindings.count; i++) {
        const Binding *binding = &draw->bindings.items[i];
        if (!isfinite(binding->lod_bias))
            return invalid(subject, "the lod_bias of unit %u is no finite number", binding->unit);
        for (CombinePart part = 0; binding->env == ENV_COMBINE && part < PART_COUNT; part++) {
            const char *fault = combiner_fault(&binding->combiners[part], part);
            if (fault)
                return invalid(subject, "the %s combiner of unit %u %s", combiner_names[part].key,
                               binding->unit, fault);
        }
    }
    for (unsigned set = 0; set < MAX_TEXCOORDS; set++) {
        for (size_t lane = 0; lane < 4; lane++) {
            const TexGen mode = draw->fixed.texgen[set][lane];
            if (lane >= texgen_lane_count(mode))
                return invalid(subject, "%s cannot give the coordinate %c of texcoord%u",
                               texgen_names.items[mode], "strq"[lane], set);
        }
    }
    return true;
}

static bool validate_pixel_source(const Culprit *subject, const Draw *draw)
{
    const Texture *source = draw->pixels;
    if (source->format == FORMAT_DEPTH || source->encoding != ENCODING_NONE ||
        draw_attaches(draw, source) || source->sampling.min_filter != FILTER_NEAREST ||
        source->sampling.mag_filter != FILTER_NEAREST || source->target != TARGET_2D)
        return invalid(subject, "its pixels must come from a plain 2d texture of colours, with "
                                "nearest filters, that it does not draw to");
    for (size_t i = 0; i < draw->geometry->stamps.count; i++) {
        const Stamp *stamp = &draw->geometry->stamps.items[i];
        if (!validate_region(subject, (Rect){0, 0, stamp->width, stamp->height}, source, 0))
            return false;
    }
    return true;
}

static bool validate_stamping(const Culprit *subject, const Draw *draw)
{
    if ((draw->pixels != NULL) != (draw->geometry->form == GEOMETRY_PIXELS))
        return invalid(subject, "a draw has `pixels` if its geometry has, and only then");
    if (!geometry_has_stamps(draw->geometry))
        return true;
    SCRATCH_ARENA(scratch);
    Draw bare = *draw;
    vec_unshare(&scratch, &bare.state);
    draw_drop_vertex_state(&bare);
    bool is_bare = !draw->program->shaders[STAGE_VERTEX] && bare.state.count == draw->state.count &&
                   memcmp(bare.fixed.texgen, draw->fixed.texgen, sizeof bare.fixed.texgen) == 0;
    FOR_EACH_SETTING (setting)
        is_bare = is_bare && setting_equals(setting, draw, setting_get(setting, &bare));
    if (!is_bare)
        return invalid(subject, "bitmaps and pixel rectangles have no vertex program, matrices, "
                                "lights or state of primitives");
    return !draw->pixels || validate_pixel_source(subject, draw);
}

static bool validate_draw(const Culprit *subject, const Draw *draw)
{
    return validate_targets(subject, draw) && validate_box(subject, draw->viewport, "viewport") &&
           (!draw->has_scissor || validate_box(subject, draw->scissor, "scissor box")) &&
           validate_program_inputs(subject, draw) && validate_state(subject, draw) &&
           validate_stamping(subject, draw) && validate_raster(subject, draw) &&
           validate_units(subject, draw);
}

static bool validate_command(const Culprit *subject, const Command *command)
{
    switch (command->kind) {
    case COMMAND_UPLOAD:
    case COMMAND_READ:
        return validate_transfer(subject, &command->transfer, command->kind == COMMAND_UPLOAD);
    case COMMAND_CLEAR:
        if (clears_stencil(&command->clear) &&
            !(command->clear.value[1] >= 0 && command->clear.value[1] <= STENCIL_MAX))
            return invalid(subject, "a stencil runs from 0 to %d", STENCIL_MAX);
        return validate_flat(subject, command->clear.texture) &&
               validate_region(subject, command->clear.region, command->clear.texture, 0);
    case COMMAND_DRAW:
        return validate_draw(subject, &command->draw);
    case COMMAND_COPY:
        return validate_copy(subject, &command->copy);
    case COMMAND_SWAP:
        return textures_alike(command->swap.first, command->swap.second) ||
               invalid(subject, "'%s' and '%s' must have the same size, format and sampling",
                       command->swap.first->name, command->swap.second->name);
    case COMMAND_REPEAT: /* validate_list() goes into its body */
        break;
    }
    return true;
}

/* `length` receives the number of commands in one run of the list. A turn of a loop counts as one
 * at least, so that empty loops are bounded too. */
static bool validate_list(const Pipeline *pipeline, const Commands *commands, int depth,
                          double *length, Error *error)
{
    *length = 0;
    for (size_t i = 0; i < commands->count; i++) {
        Command *command = commands->items[i];
        const Culprit subject = {command_kind_names.items[command->kind], command->name,
                                 command->location, error};
        if (!validate_references(pipeline, &subject, command) ||
            !validate_command(&subject, command))
            return false;
        double own = 1;
        if (command->kind == COMMAND_REPEAT) {
            if (depth == PIPELINE_MAX_NESTING)
                return past_limit(&subject, "loops nest more than %d deep", PIPELINE_MAX_NESTING);
            if (!validate_list(pipeline, &command->repeat.body, depth + 1, &own, error))
                return false;
            own = (own > 1 ? own : 1) * (double)command->repeat.times;
        }
        *length += own > 1 ? own : 1;
        if (*length > PIPELINE_MAX_RUN_LENGTH)
            return past_limit(&subject, "with it a run is past the limit of %d commands",
                              PIPELINE_MAX_RUN_LENGTH);
    }
    return true;
}

bool validate_commands(const Pipeline *pipeline, Error *error)
{
    double length = 0;
    return validate_list(pipeline, &pipeline->commands, 0, &length, error);
}
