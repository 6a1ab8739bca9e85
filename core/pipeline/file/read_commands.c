/* The list of commands, and all of them but draws. */
#include "core/pipeline/file/reader.h"

#include <limits.h>

static Texture *require_texture(PipelineReader *reader, const YamlNode *map, const char *key)
{
    return read_texture_name(reader, yaml_require(map, key, reader->error));
}

static bool read_layout(PipelineReader *reader, const YamlNode *node, Layout *layout)
{
    int offset = 0;
    int strides[2] = {0};
    int lanes[4] = {LANE_UNUSED, LANE_UNUSED, LANE_UNUSED, LANE_UNUSED};
    if (!yaml_expect_map(node, YAML_KEYS("offset", "strides", "lanes"), reader->error) ||
        !yaml_require(node, "strides", reader->error) ||
        !yaml_require(node, "lanes", reader->error) ||
        !read_int(reader, yaml_find(node, "offset"), -INT_MAX, INT_MAX, &offset) ||
        read_ints(reader, yaml_find(node, "strides"), 2, 2, strides) < 0 ||
        read_ints(reader, yaml_find(node, "lanes"), 1, 4, lanes) < 0)
        return false;
    *layout = (Layout){offset, strides[0], strides[1], {lanes[0], lanes[1], lanes[2], lanes[3]}};
    return true;
}

static long long port_scalars(const Port *port)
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
    const long long scalars = port_scalars(whole->transfer.port);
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
                 port_scalars(transfer->port), transfer->port->name, transfer->region.width,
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

static bool choose_layout(PipelineReader *reader, const YamlNode *node, int named_lanes,
                          Commands *list)
{
    Transfer *transfer = &list->items[list->count - 1]->transfer;
    const int exact = lanes_to_fill(transfer);
    const int lanes = named_lanes > 0 ? named_lanes : exact;
    bool flip = false;
    if (!yaml_get_bool(yaml_find(node, "flip"), &flip, reader->error))
        return false;
    const long long room = (long long)transfer->region.width * transfer->region.height * lanes;
    if (room < port_scalars(transfer->port) || (flip && lanes != exact))
        return fail_misfit(reader, node, transfer);
    Layout *layout = &transfer->layout;
    *layout = layout_for_texture(transfer->texture, transfer->region.width, lanes);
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
    transfer->region = texture_level_rect(transfer->texture, transfer->level);
    if (!read_rect(reader, yaml_find(node, "region"), &transfer->region))
        return false;
    if (!is_plausible(transfer->region))
        return yaml_fail(node, reader->error, "the region does not lie in '%s'",
                         transfer->texture->name);
    const YamlNode *layout = yaml_find(node, "layout");
    if (layout && (yaml_find(node, "lanes") || yaml_find(node, "flip")))
        return yaml_fail(layout, reader->error, "a layout leaves no place for `lanes` or `flip`");
    int lanes = 0;
    if (!read_int(reader, yaml_find(node, "lanes"), 1, 4, &lanes) ||
        (layout && !read_layout(reader, layout, &transfer->layout)))
        return false;
    for (size_t i = 0; layout && i < 4; i++)
        lanes += transfer->layout.lane[i] != LANE_UNUSED;
    return (is_upload || finish_output(reader, transfer->port, transfer, lanes)) &&
           (layout || choose_layout(reader, node, lanes, list));
}

static bool read_clear(PipelineReader *reader, const YamlNode *node, Clear *clear)
{
    if (!node->text &&
        !yaml_expect_map(node, YAML_KEYS("texture", "value", "region", "mask", "stencil_kept"),
                         reader->error))
        return false;
    clear->texture =
        node->text ? read_texture_name(reader, node) : require_texture(reader, node, "texture");
    if (!clear->texture)
        return false;
    clear->region = texture_rect(clear->texture);
    clear->value[0] = clear->texture->format == FORMAT_DEPTH ? 1 : 0;
    return read_vector(reader, yaml_find(node, "value"), clear->value) &&
           read_int(reader, yaml_find(node, "stencil_kept"), 0, STENCIL_MAX,
                    &clear->stencil_kept) &&
           read_rect(reader, yaml_find(node, "region"), &clear->region) &&
           read_mask(reader, yaml_find(node, "mask"), clear->mask);
}

static bool read_copy(PipelineReader *reader, const YamlNode *node, Copy *copy)
{
    if (!yaml_expect_map(node, YAML_KEYS("from", "to", "region", "at"), reader->error))
        return false;
    copy->source = require_texture(reader, node, "from");
    copy->destination = copy->source ? require_texture(reader, node, "to") : NULL;
    int at[2] = {0};
    if (!copy->destination || read_ints(reader, yaml_find(node, "at"), 2, 2, at) < 0)
        return false;
    copy->region = texture_rect(copy->source);
    copy->x = at[0];
    copy->y = at[1];
    return read_rect(reader, yaml_find(node, "region"), &copy->region);
}

static bool read_swap(PipelineReader *reader, const YamlNode *node, Swap *swap)
{
    if (yaml_count(node) != 2)
        return yaml_fail(node, reader->error, "expected two textures: [first, second]");
    swap->first = read_texture_name(reader, &node->items[0]);
    swap->second = swap->first ? read_texture_name(reader, &node->items[1]) : NULL;
    return swap->second != NULL;
}

static bool read_repeat(PipelineReader *reader, const YamlNode *entry, Repeat *repeat)
{
    int times = 0;
    if (!read_int(reader, yaml_find(entry, "repeat"), 0, PIPELINE_MAX_RUN_LENGTH, &times))
        return false;
    repeat->times = (size_t)times;
    const YamlNode *body = yaml_require(entry, "commands", reader->error);
    return body && read_commands(reader, body, &repeat->body);
}

/* Returns the item whose key names the command's kind. */
static const YamlNode *find_kind(PipelineReader *reader, const YamlNode *entry, CommandKind *kind)
{
    if (!yaml_expect_map(entry,
                         YAML_KEYS("upload", "clear", "draw", "copy", "read", "swap", "repeat",
                                   "commands", "name", "source", "origin"),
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

static Command *start_command(PipelineReader *reader, const YamlNode *entry, CommandKind kind,
                              Commands *list)
{
    Pipeline *pipeline = reader->pipeline;
    Command *command = pipeline_add_command(pipeline, list, kind);
    int origin = -1;
    if (!yaml_get_string(yaml_find(entry, "name"), &command->name, reader->error) ||
        !yaml_get_string(yaml_find(entry, "source"), &command->source, reader->error) ||
        !read_int(reader, yaml_find(entry, "origin"), 0, INT_MAX, &origin))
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
        return read_clear(reader, node, &command->clear);
    case COMMAND_DRAW:
        return read_draw(reader, node, &command->draw);
    case COMMAND_COPY:
        return read_copy(reader, node, &command->copy);
    case COMMAND_SWAP:
        return read_swap(reader, node, &command->swap);
    case COMMAND_REPEAT:
        return read_repeat(reader, entry, &command->repeat);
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
