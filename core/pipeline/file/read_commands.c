/* The list of commands, and all of them but draws. */
#include "core/pipeline/file/reader.h"

#include <limits.h>
#include <math.h>

static Texture *require_texture(PipelineReader *reader, const YamlNode *map, const char *key)
{
    return read_texture_name(reader, yaml_require(map, key, reader->error));
}

static bool read_layout(PipelineReader *reader, const YamlNode *node, Command *command)
{
    int lanes[4] = {LANE_UNUSED, LANE_UNUSED, LANE_UNUSED, LANE_UNUSED};
    if (!yaml_expect_map(node, YAML_KEYS("offset", "strides", "lanes", "padded"), reader->error) ||
        !yaml_require(node, "strides", reader->error) ||
        !yaml_require(node, "lanes", reader->error))
        return false;
    const Formula *offset = yaml_find(node, "offset")
                                ? read_whole_numbers(reader, yaml_find(node, "offset"), 1, 1)
                                : formula_number(reader->arena, 0);
    const Formula *strides =
        offset ? read_whole_numbers(reader, yaml_find(node, "strides"), 2, 2) : NULL;
    if (!strides || read_ints(reader, yaml_find(node, "lanes"), 1, 4, lanes) < 0)
        return false;
    command->transfer.layout = (Layout){.lane = {lanes[0], lanes[1], lanes[2], lanes[3]}};
    command_put(reader->arena, command, SITE(LAYOUT),
                FORMULA(reader->arena, LIST, offset, strides));
    return yaml_get_bool(yaml_find(node, "padded"), &command->transfer.is_padded, reader->error);
}

static long long scalar_count(const Port *port)
{
    const size_t elements = shape_elements(port->shape);
    const size_t bounded = elements < ARRAY_MAX_SCALARS ? elements : ARRAY_MAX_SCALARS;
    return (long long)bounded * (long long)element_info(port->type)->scalars;
}

/* An array that ends before its region does is moved in up to three parts: whole rows, whole
 * texels, and the first lanes of one more. */
static void split_short_transfer(PipelineReader *reader, Commands *list, int lanes)
{
    const Command *whole = list->items[--list->count];
    const Rect region = whole->transfer.region;
    const long long scalars = scalar_count(whole->transfer.port);
    const int rows = (int)(scalars / lanes / region.width);
    const int texels = (int)(scalars / lanes % region.width);
    const Rect parts[] = {
        {region.x, region.y, region.width, rows},
        {region.x, region.y + rows, texels, 1},
        {region.x + texels, region.y + rows, scalars % lanes > 0, 1},
    };
    ptrdiff_t offset = 0;
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        if (parts[i].width == 0 || parts[i].height == 0)
            continue;
        Command *part = pipeline_derive_command(reader->pipeline, whole);
        part->origin = offset > 0 ? ++reader->pipeline->last_origin : whole->origin;
        part->transfer.region = parts[i];
        part->transfer.layout.offset = offset;
        for (size_t lane = 0; lane < 4; lane++) {
            if (offset + part->transfer.layout.lane[lane] >= scalars)
                part->transfer.layout.lane[lane] = LANE_UNUSED;
        }
        offset += (ptrdiff_t)parts[i].width * parts[i].height * lanes;
        vec_push(reader->arena, list, part);
    }
}

static bool fail_misfit(PipelineReader *reader, const YamlNode *node, const Transfer *transfer)
{
    error_set_at(reader->error, ERROR_INPUT, yaml_key_location(node),
                 "the %lld numbers of '%s' do not fit %dx%d texels of '%s'",
                 scalar_count(transfer->port), transfer->port->name, transfer->region.width,
                 transfer->region.height, transfer->texture->name);
    error_hint(reader->error, "a texel holds 1 to %d; with `lanes: N` a short array fills a part",
               encoding_lanes(transfer->texture->encoding));
    return false;
}

static bool is_plausible(Rect region)
{
    enum { MOST = PIPELINE_MAX_TEXTURE_SIZE };
    return region.width > 0 && region.width <= MOST && region.height > 0 && region.height <= MOST &&
           region.x >= 0 && region.x < MOST && region.y >= 0 && region.y < MOST;
}

/* Row by row, where the array's shape or the region varies. The array must fit at all values, and
 * fill the region unless `is_padded`. */
static void lay_out_by_formula(PipelineReader *reader, Command *command, int lanes, bool flip)
{
    Arena *arena = reader->arena;
    const Transfer *transfer = &command->transfer;
    const Formula *region = command_get(arena, command, SITE(REGION));
    const Formula *height = formula_item(arena, region, 3);
    const Formula *across = formula_number(arena, lanes);
    const Formula *row = FORMULA(arena, MULTIPLY, formula_item(arena, region, 2), across);
    const Formula *top =
        FORMULA(arena, MULTIPLY, row, FORMULA(arena, SUBTRACT, height, formula_number(arena, 1)));
    command_put(arena, command, SITE(LAYOUT),
                flip ? FORMULA(arena, LIST, top, across, FORMULA(arena, NEGATE, row))
                     : FORMULA(arena, LIST, formula_number(arena, 0), across, row));
    const Formula *room = FORMULA(arena, MULTIPLY, row, height);
    const Formula *scalars = port_scalars(arena, transfer->port);
    const double most = formula_varies(room) ? 0 : room->value[0];
    pipeline_assume(reader->pipeline,
                    formula_varies(room) ? FORMULA(arena, SUBTRACT, scalars, room) : scalars,
                    transfer->is_padded ? -(double)INFINITY : most, most, 0,
                    arena_format(arena, "'%s' %s its region", transfer->port->name,
                                 transfer->is_padded ? "fits" : "fills"));
}

static bool choose_layout(PipelineReader *reader, const YamlNode *node, int named_lanes,
                          Commands *list)
{
    Command *command = list->items[list->count - 1];
    Transfer *transfer = &command->transfer;
    const int exact = lanes_to_fill(transfer);
    const int lanes = named_lanes > 0 ? named_lanes : exact;
    bool flip = false;
    if (!yaml_get_bool(yaml_find(node, "flip"), &flip, reader->error))
        return false;
    const long long room = (long long)transfer->region.width * transfer->region.height * lanes;
    if (room < scalar_count(transfer->port) || (flip && lanes != exact))
        return fail_misfit(reader, node, transfer);
    Layout *layout = &transfer->layout;
    *layout = layout_for_texture(transfer->texture, transfer->region.width, lanes);
    if (transfer->port->shape_formula || formulas_find(&command->formulas, SITE(REGION))) {
        transfer->is_padded = named_lanes > 0 && !flip;
        lay_out_by_formula(reader, command, lanes, flip);
        return true;
    }
    if (flip) {
        layout->offset = layout->y_stride * (transfer->region.height - 1);
        layout->y_stride = -layout->y_stride;
    }
    if (lanes != exact && lanes > 0)
        split_short_transfer(reader, list, lanes);
    return true;
}

static Port *read_port_name(PipelineReader *reader, const YamlNode *node, bool is_upload)
{
    const YamlNode *name = yaml_require(node, is_upload ? "from" : "to", reader->error);
    Port *port =
        name ? read_reference(reader, name, &reader->ports, is_upload ? "inputs" : "outputs")
             : NULL;
    if (!port || is_upload == (port->kind < PORT_OUTPUT))
        return port;
    error_set_at(reader->error, ERROR_INPUT, name->location,
                 "'%s' is among the %s, so it is not %s", port->name, port_section(port->kind),
                 is_upload ? "uploaded" : "read into");
    return NULL;
}

/* It defaults to the whole of the texture's level. */
static bool read_region(PipelineReader *reader, const YamlNode *map, Command *command,
                        const Texture *texture, int level)
{
    command_put(reader->arena, command, SITE(REGION),
                texture_level_whole(reader->arena, texture, level));
    return read_site(reader, yaml_find(map, "region"), command, SITE(REGION), 4);
}

static bool read_transfer(PipelineReader *reader, const YamlNode *node, Commands *list)
{
    Command *command = list->items[list->count - 1];
    Transfer *transfer = &command->transfer;
    const bool is_upload = command->kind == COMMAND_UPLOAD;
    if (!yaml_expect_map(node,
                         YAML_KEYS("from", "to", "region", "level", "layer", "normalized", "lanes",
                                   "flip", "layout", "reciprocal"),
                         reader->error))
        return false;
    transfer->port = read_port_name(reader, node, is_upload);
    transfer->texture =
        transfer->port ? require_texture(reader, node, is_upload ? "to" : "from") : NULL;
    if (!transfer->texture ||
        !read_int(reader, yaml_find(node, "level"), 0, INT_MAX, &transfer->level) ||
        !read_int(reader, yaml_find(node, "layer"), 0, INT_MAX, &transfer->layer) ||
        !yaml_get_bool(yaml_find(node, "normalized"), &transfer->normalized, reader->error) ||
        !yaml_get_bool(yaml_find(node, "reciprocal"), &transfer->reciprocal, reader->error))
        return false;
    if (!read_region(reader, node, command, transfer->texture, transfer->level))
        return false;
    if (!is_plausible(transfer->region))
        return yaml_fail(node, reader->error, "the region does not lie in '%s'",
                         transfer->texture->name);
    const YamlNode *layout = yaml_find(node, "layout");
    if (layout && (yaml_find(node, "lanes") || yaml_find(node, "flip")))
        return yaml_fail(layout, reader->error, "a layout leaves no place for `lanes` or `flip`");
    int lanes = 0;
    if (!read_int(reader, yaml_find(node, "lanes"), 1, 4, &lanes) ||
        (layout && !read_layout(reader, layout, command)))
        return false;
    for (size_t i = 0; layout && i < 4; i++)
        lanes += transfer->layout.lane[i] != LANE_UNUSED;
    return (is_upload || finish_output(reader, transfer->port, command, lanes)) &&
           (layout || choose_layout(reader, node, lanes, list));
}

static bool read_clear(PipelineReader *reader, const YamlNode *node, Command *command)
{
    Clear *clear = &command->clear;
    if (!node->text &&
        !yaml_expect_map(node, YAML_KEYS("texture", "value", "region", "mask", "stencil_kept"),
                         reader->error))
        return false;
    clear->texture =
        node->text ? read_texture_name(reader, node) : require_texture(reader, node, "texture");
    if (!clear->texture)
        return false;
    clear->value[0] = clear->texture->format == FORMAT_DEPTH ? 1 : 0;
    const YamlNode *value = yaml_find(node, "value");
    const Formula *color = value ? read_vector(reader, value) : NULL;
    if (color)
        command_put(reader->arena, command, SITE(COLOR), color);
    return (color || !value) &&
           read_int(reader, yaml_find(node, "stencil_kept"), 0, STENCIL_MAX,
                    &clear->stencil_kept) &&
           read_region(reader, node, command, clear->texture, 0) &&
           read_mask(reader, yaml_find(node, "mask"), clear->mask);
}

static bool read_copy(PipelineReader *reader, const YamlNode *node, Command *command)
{
    Copy *copy = &command->copy;
    if (!yaml_expect_map(node, YAML_KEYS("from", "to", "region", "at"), reader->error))
        return false;
    copy->source = require_texture(reader, node, "from");
    copy->destination = copy->source ? require_texture(reader, node, "to") : NULL;
    return copy->destination &&
           read_site(reader, yaml_find(node, "at"), command, SITE(LANDING), 2) &&
           read_region(reader, node, command, copy->source, 0);
}

static bool read_swap(PipelineReader *reader, const YamlNode *node, Swap *swap)
{
    if (yaml_count(node) != 2)
        return yaml_fail(node, reader->error, "expected two textures: [first, second]");
    swap->first = read_texture_name(reader, &node->items[0]);
    swap->second = swap->first ? read_texture_name(reader, &node->items[1]) : NULL;
    return swap->second != NULL;
}

static bool read_repeat(PipelineReader *reader, const YamlNode *entry, Command *command)
{
    const YamlNode *node = yaml_find(entry, "repeat");
    const Formula *times = read_whole_numbers(reader, node, 1, 1);
    if (!times || !check_whole_formula(reader, node, times, 0, PIPELINE_MAX_RUN_LENGTH))
        return false;
    command_put(reader->arena, command, SITE(TIMES), times);
    const YamlNode *body = yaml_require(entry, "commands", reader->error);
    return body && read_commands(reader, body, &command->repeat.body);
}

/* Returns the item whose key names the command's kind. */
static const YamlNode *find_kind(PipelineReader *reader, const YamlNode *entry, CommandKind *kind)
{
    if (!yaml_expect_map(entry,
                         YAML_KEYS("upload", "clear", "draw", "copy", "read", "swap", "repeat",
                                   "commands", "name", "source", "origin", "fused"),
                         reader->error))
        return NULL;
    const YamlNode *node = NULL;
    size_t kinds = 0;
    for (size_t i = 0; i < entry->count; i++) {
        const int found = names_find(&command_kind_names, entry->items[i].key);
        if (found >= 0) {
            node = &entry->items[i];
            *kind = (CommandKind)found;
            kinds++;
        }
    }
    if (kinds == 1 && (*kind == COMMAND_REPEAT || !yaml_find(entry, "commands")))
        return node;
    error_set_at(reader->error, ERROR_INPUT, entry->location, "expected exactly one command");
    error_hint(reader->error, "each starts with a dash, and only `repeat` has `commands`");
    return NULL;
}

static bool read_fused(PipelineReader *reader, const YamlNode *map, Command *command)
{
    if (!yaml_expect_map(map, NULL, reader->error))
        return false;
    for (size_t i = 0; map && i < map->count; i++) {
        int origin = 0;
        if (!read_int(reader, &map->items[i], 0, INT_MAX, &origin))
            return false;
        vec_push(reader->arena, &command->fused,
                 (FusedPass){arena_string(reader->arena, map->items[i].key), (unsigned)origin});
    }
    return true;
}

static Command *start_command(PipelineReader *reader, const YamlNode *entry, CommandKind kind,
                              Commands *list)
{
    Pipeline *pipeline = reader->pipeline;
    Command *command = pipeline_add_command(pipeline, list, kind);
    int origin = -1;
    if (!yaml_get_string(yaml_find(entry, "name"), &command->name, reader->error) ||
        !yaml_get_string(yaml_find(entry, "source"), &command->source, reader->error) ||
        !read_int(reader, yaml_find(entry, "origin"), 0, INT_MAX, &origin) ||
        !read_fused(reader, yaml_find(entry, "fused"), command))
        return NULL;
    command->name = arena_string(reader->arena, command->name);
    command->source = arena_string(reader->arena, command->source);
    command->location = reader_location(reader, entry);
    if (origin >= 0) {
        command->origin = (unsigned)origin;
        pipeline->last_origin =
            command->origin < pipeline->last_origin ? pipeline->last_origin - 1 : command->origin;
    }
    return command;
}

static bool read_command(PipelineReader *reader, const YamlNode *entry, Commands *list)
{
    CommandKind kind = COMMAND_DRAW;
    const YamlNode *node = find_kind(reader, entry, &kind);
    Command *command = node ? start_command(reader, entry, kind, list) : NULL;
    if (!command)
        return false;
    switch (kind) {
    case COMMAND_CLEAR:
        return read_clear(reader, node, command);
    case COMMAND_DRAW:
        return read_draw(reader, node, command);
    case COMMAND_COPY:
        return read_copy(reader, node, command);
    case COMMAND_SWAP:
        return read_swap(reader, node, &command->swap);
    case COMMAND_REPEAT:
        return read_repeat(reader, entry, command);
    case COMMAND_UPLOAD:
    case COMMAND_READ:
        break;
    }
    return read_transfer(reader, node, list);
}

bool read_commands(PipelineReader *reader, const YamlNode *list, Commands *commands)
{
    if (!yaml_expect_list(list, reader->error))
        return false;
    for (size_t i = 0; i < list->count; i++) {
        if (!read_command(reader, &list->items[i], commands))
            return false;
    }
    return true;
}
