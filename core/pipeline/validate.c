/* Validates a pipeline's parts: arrays, textures, programs and geometry. */
#include "core/pipeline/validate.h"

#include "core/pipeline/names.h"

#include <math.h>

static const double MEMORY_LIMIT = PIPELINE_MAX_MEMORY_MIB * 1048576.0;

void subject_report(const Culprit *subject, ErrorKind kind, const char *format, ...)
{
    Error what;
    va_list args;
    va_start(args, format);
    error_vset_at(&what, kind, (Location){0}, format, args);
    va_end(args);
    if (subject->name)
        error_set_at(subject->error, kind, subject->location, "%s '%.200s': %s", subject->kind,
                     subject->name, what.message);
    else
        error_set_at(subject->error, kind, subject->location, "%s: %s", subject->kind,
                     what.message);
}

/* `seen` holds the names before this one in its list. */
static bool validate_entry(Arena *scratch, Map *seen, const Culprit *subject, size_t index)
{
    if (!pipeline_name_is_valid(subject->name))
        return invalid(subject,
                       "a name has 1 to %d characters, no slash, and does not start with a dot",
                       PIPELINE_MAX_NAME);
    if (map_find(seen, bytes_of_string(subject->name)))
        return invalid(subject, "the name is used twice");
    if (index != seen->count)
        return invalid(subject, "its index is not its place in the pipeline");
    map_put(scratch, seen, subject->name, NULL);
    return true;
}

static bool validate_port_data(Arena *scratch, const Culprit *subject, const Port *port)
{
    const Array *data = port->data;
    if (!data)
        return port->kind != PORT_CONSTANT || invalid(subject, "it has no data");
    const ElementInfo *wanted = element_info(port->type);
    const ElementInfo *given = element_info(data->type);
    const bool is_golden = port->kind == PORT_OUTPUT || port->kind == PORT_CHECKPOINT;
    const bool type_fits = is_golden ? given->scalars == wanted->scalars : given == wanted;
    if (type_fits && shape_equal(data->shape, port->shape))
        return true;
    return invalid(subject, "it is %s %s, but its %s is %s %s", wanted->name,
                   shape_text(scratch, port->shape), is_golden ? "golden" : "data", given->name,
                   shape_text(scratch, data->shape));
}

static bool is_picture_shape(Shape shape)
{
    return shape.rank == 2 || (shape.rank == 3 && shape.size[2] <= 4);
}

static bool validate_port(Arena *scratch, const Culprit *subject, const Port *port)
{
    if (port->shape.rank > ARRAY_MAX_RANK)
        return past_limit(subject, "an array has at most %d dimensions", ARRAY_MAX_RANK);
    const size_t elements = shape_elements(port->shape);
    if (elements == 0)
        return invalid(subject, "it is empty");
    if (elements > ARRAY_MAX_SCALARS / element_info(port->type)->scalars)
        return past_limit(subject, "the shape %s is past the limit of %d numbers",
                          shape_text(scratch, port->shape), ARRAY_MAX_SCALARS);
    const Tolerance tolerance = port->tolerance;
    const double limits[] = {tolerance.absolute, tolerance.relative, tolerance.edges,
                             tolerance.l2,       tolerance.flips,    tolerance.coverage};
    for (size_t i = 0; i < COUNT_OF(limits); i++) {
        if (!(limits[i] >= 0) || isinf(limits[i]))
            return invalid(subject, "a tolerance is a finite number, 0 or more");
    }
    if (port->is_image && (!is_picture_shape(port->shape) || element_info(port->type)->scalars > 1))
        return invalid(subject, "an image is real, of shape (height, width, 1 to 4 channels)");
    return validate_port_data(scratch, subject, port);
}

static bool validate_ports(Arena *scratch, const Pipeline *pipeline, Error *error)
{
    Map seen = {0};
    double bytes = 0;
    for (size_t i = 0; i < pipeline->ports.count; i++) {
        const Port *port = pipeline->ports.items[i];
        const Culprit subject = {port_kind_names.items[port->kind], port->name, port->location,
                                 error};
        if (!validate_entry(scratch, &seen, &subject, port->index) ||
            !validate_port(scratch, &subject, port))
            return false;
        bytes += (double)array_bytes(&(Array){port->type, port->shape, NULL});
        if (bytes > MEMORY_LIMIT)
            return past_limit(&subject, "with it the arrays are past the limit of %d MiB",
                              PIPELINE_MAX_MEMORY_MIB);
    }
    return true;
}

static bool validate_texture_size(const Culprit *subject, const Texture *texture)
{
    const int edge = texture->width > texture->height ? texture->width : texture->height;
    const int longest =
        texture->target == TARGET_3D && texture->depth > edge ? texture->depth : edge;
    if (texture->width < 1 || texture->height < 1 || texture->depth < 1)
        return invalid(subject, "its size must be at least 1 by 1");
    if (longest > PIPELINE_MAX_TEXTURE_SIZE)
        return past_limit(subject, "an edge of %d texels is past the limit of %d", longest,
                          PIPELINE_MAX_TEXTURE_SIZE);
    if (texture->target == TARGET_1D && texture->height != 1)
        return invalid(subject, "a 1d texture is 1 texel high");
    if (texture->target == TARGET_CUBE &&
        (texture->width != texture->height || texture->depth != 6))
        return invalid(subject, "a cube map has six square faces");
    if (texture->target != TARGET_3D && texture->target != TARGET_CUBE && texture->depth != 1)
        return invalid(subject, "only a 3d texture has a depth");
    const int most_levels = texture->target == TARGET_RECTANGLE ? 1 : ilogb(longest) + 1;
    if (texture->levels < 1 || texture->levels > most_levels)
        return invalid(subject, "it can have 1 to %d mipmap levels, not %d", most_levels,
                       texture->levels);
    if (texture->generates_mipmaps && (texture->levels == 1 || texture->encoding != ENCODING_NONE ||
                                       texture->format == FORMAT_DEPTH))
        return invalid(subject, "generate_mipmaps needs plain colours and more than one level");
    if (texture->size_formula &&
        (texture->levels > 1 || texture->target == TARGET_3D || texture->target == TARGET_CUBE))
        return invalid(subject, "only a flat texture with no mipmaps can have a size that varies");
    if ((texture->has_stencil || texture->is_deep) && texture->format != FORMAT_DEPTH)
        return invalid(subject, "only the format depth can be deep or have a stencil");
    return true;
}

static bool validate_sampling(const Culprit *subject, const Texture *texture)
{
    const Sampling *sampling = &texture->sampling;
    if (sampling->mag_filter > FILTER_LINEAR)
        return invalid(subject, "a magnifying filter is nearest or linear");
    if (texture->target != TARGET_RECTANGLE)
        return true;
    if (sampling->min_filter > FILTER_LINEAR)
        return invalid(subject, "a rectangle texture has no mipmaps to filter");
    if (sampling->wrap[0] >= WRAP_REPEAT || sampling->wrap[1] >= WRAP_REPEAT)
        return invalid(subject, "a rectangle texture cannot repeat\n  give it `target: 2d`");
    return true;
}

static bool validate_encoding(const Culprit *subject, const Texture *texture)
{
    if (texture->encoding != ENCODING_NONE && texture->format != FORMAT_RGBA8)
        return invalid(subject, "only an rgba8 texture has an encoding");
    if (texture->encoding == ENCODING_FIXED16 && !(texture->scale > 0 && isfinite(texture->scale)))
        return invalid(subject, "the scale of fixed16 must be above 0");
    for (size_t i = 0; i < texture->origins.count; i++) {
        const TextureOrigin *origin = &texture->origins.items[i];
        if (!origin->name || origin->channel < 0 || origin->channel > 3 || origin->lane < 0 ||
            origin->lane >= encoding_lanes(texture->encoding))
            return invalid(subject, "an origin names a channel or lane that does not exist");
        if (origin->x < 0 || origin->x >= texture->width || origin->y < 0 ||
            origin->y >= texture->height)
            return invalid(subject, "an origin lies outside it");
    }
    return true;
}

static bool validate_textures(Arena *scratch, const Pipeline *pipeline, Error *error)
{
    Map seen = {0};
    double bytes = 0;
    for (size_t i = 0; i < pipeline->textures.count; i++) {
        const Texture *texture = pipeline->textures.items[i];
        const Culprit subject = {"texture", texture->name, texture->location, error};
        if (!validate_entry(scratch, &seen, &subject, texture->index) ||
            !validate_texture_size(&subject, texture) || !validate_sampling(&subject, texture) ||
            !validate_encoding(&subject, texture))
            return false;
        bytes += (double)texture_bytes(texture);
        if (bytes > MEMORY_LIMIT)
            return past_limit(&subject, "with it the textures are past the limit of %d MiB",
                              PIPELINE_MAX_MEMORY_MIB);
    }
    return true;
}

static bool validate_shader(const Culprit *subject, const Shader *shader, Stage stage)
{
    if (!shader->file || !shader->source)
        return invalid(subject, "its %s shader has no file or no text", stage_names.items[stage]);
    if (shader->stage != stage)
        return invalid(subject, "%s is not a %s shader", shader->file, stage_names.items[stage]);
    return true;
}

static bool validate_programs(Arena *scratch, const Pipeline *pipeline, Error *error)
{
    Map seen = {0};
    for (size_t i = 0; i < pipeline->programs.count; i++) {
        const Program *program = pipeline->programs.items[i];
        const Culprit subject = {"program", program->name, program->location, error};
        if (!validate_entry(scratch, &seen, &subject, program->index))
            return false;
        for (Stage stage = 0; stage < STAGE_COUNT; stage++) {
            if (program->shaders[stage] &&
                !validate_shader(&subject, program->shaders[stage], stage))
                return false;
        }
    }
    return true;
}

bool validate_attribute(const Culprit *subject, Attribute attribute, unsigned size)
{
    if (size < 1 || size > 4)
        return invalid(subject, "an attribute has 1 to 4 components, not %u", size);
    if (attribute.kind == ATTRIBUTE_TEXCOORD && attribute.index >= MAX_TEXCOORDS)
        return invalid(subject, "texture coordinate sets run from 0 to %d", MAX_TEXCOORDS - 1);
    if (attribute.kind == ATTRIBUTE_GENERIC && attribute.index >= PIPELINE_MAX_ATTRIBUTES)
        return invalid(subject, "generic attributes run from 0 to %d", PIPELINE_MAX_ATTRIBUTES - 1);
    if (attribute.kind == ATTRIBUTE_NAMED && !pipeline_name_is_valid(attribute.name))
        return invalid(subject, "an attribute has no proper name");
    return true;
}

typedef struct AttributeSet {
    Attribute items[PIPELINE_MAX_ATTRIBUTES];
    size_t count;
} AttributeSet;

static bool add_attribute(const Culprit *subject, AttributeSet *set, Attribute attribute)
{
    for (size_t i = 0; i < set->count; i++) {
        if (attribute_equal(set->items[i], attribute))
            return true;
    }
    if (set->count == PIPELINE_MAX_ATTRIBUTES)
        return past_limit(subject, "it has more than %d attributes", PIPELINE_MAX_ATTRIBUTES);
    set->items[set->count++] = attribute;
    return true;
}

static bool validate_blocks(const Culprit *subject, const Geometry *geometry)
{
    AttributeSet set = {.count = 0};
    for (size_t i = 0; i < geometry->blocks.count; i++) {
        const AttributeValues *calls = &geometry->blocks.items[i].calls;
        for (size_t j = 0; j < calls->count; j++) {
            if (!validate_attribute(subject, calls->items[j].attribute, calls->items[j].size) ||
                !add_attribute(subject, &set, calls->items[j].attribute))
                return false;
        }
    }
    return true;
}

static bool validate_arrays(const Culprit *subject, const Geometry *geometry)
{
    AttributeSet set = {.count = 0};
    if (geometry->vertex_count > ARRAY_MAX_SCALARS / 4)
        return past_limit(subject, "it has more than %d vertices", ARRAY_MAX_SCALARS / 4);
    for (size_t i = 0; i < geometry->arrays.count; i++) {
        const VertexArray *array = &geometry->arrays.items[i];
        if (!validate_attribute(subject, array->attribute, array->size) ||
            !add_attribute(subject, &set, array->attribute))
            return false;
        if (set.count != i + 1)
            return invalid(subject, "two arrays feed one attribute");
        if (!array->values && geometry->vertex_count > 0)
            return invalid(subject, "an array has no values");
    }
    return true;
}

static bool validate_ranges(const Culprit *subject, const Geometry *geometry)
{
    for (size_t i = 0; i < geometry->indices.count; i++) {
        if (geometry->indices.items[i] >= geometry->vertex_count)
            return invalid(subject, "the index %u is past its %zu vertices",
                           geometry->indices.items[i], geometry->vertex_count);
    }
    const bool indexed = geometry->indices.count > 0;
    const size_t length = indexed ? geometry->indices.count : geometry->vertex_count;
    for (size_t i = 0; i < geometry->ranges.count; i++) {
        const Range *range = &geometry->ranges.items[i];
        if (range->first > length || range->count > length - range->first)
            return invalid(subject, "a range of %zu from %zu is past its %zu %s", range->count,
                           range->first, length, indexed ? "indices" : "vertices");
    }
    return true;
}

static bool validate_maps(const Culprit *subject, const Maps *maps)
{
    if (maps && !maps->of[MAP_VERTEX_3].points && !maps->of[MAP_VERTEX_4].points)
        return invalid(subject, "its maps give no position: add vertex_3 or vertex_4");
    for (MapTarget target = 0; maps && target < MAP_TARGET_COUNT; target++) {
        const BezierMap *map = &maps->of[target];
        if (map->points &&
            (map->domain[0][0] == map->domain[0][1] || map->domain[1][0] == map->domain[1][1]))
            return invalid(subject, "the ends of its %s map's u or v are the same",
                           map_target_names.items[target]);
    }
    return true;
}

static bool validate_stamps(const Culprit *subject, const Geometry *geometry)
{
    for (size_t i = 0; i < geometry->stamps.count; i++) {
        const Stamp *stamp = &geometry->stamps.items[i];
        if (stamp->width > PIPELINE_MAX_TEXTURE_SIZE || stamp->height > PIPELINE_MAX_TEXTURE_SIZE)
            return past_limit(subject, "a bitmap or pixel rectangle has at most %d pixels a side",
                              PIPELINE_MAX_TEXTURE_SIZE);
        if (!(stamp->depth >= 0 && stamp->depth <= 1))
            return invalid(subject, "a depth runs from 0 to 1");
    }
    return true;
}

static bool validate_geometry(const Culprit *subject, const Geometry *geometry)
{
    const size_t buffer_parts =
        geometry->arrays.count + geometry->indices.count + geometry->ranges.count;
    if ((geometry->form != GEOMETRY_BUFFERS && buffer_parts > 0) ||
        (geometry->form != GEOMETRY_IMMEDIATE && (geometry->blocks.count > 0 || geometry->maps)))
        return invalid(subject, "it mixes begin/end blocks and buffers");
    return validate_maps(subject, geometry->maps) && validate_stamps(subject, geometry) &&
           validate_blocks(subject, geometry) && validate_arrays(subject, geometry) &&
           validate_ranges(subject, geometry);
}

static bool validate_geometries(Arena *scratch, const Pipeline *pipeline, Error *error)
{
    Map seen = {0};
    for (size_t i = 0; i < pipeline->geometries.count; i++) {
        const Geometry *geometry = pipeline->geometries.items[i];
        const Culprit subject = {"geometry", geometry->name, geometry->location, error};
        if (!validate_entry(scratch, &seen, &subject, geometry->index) ||
            !validate_geometry(&subject, geometry))
            return false;
    }
    return true;
}

bool pipeline_validate(const Pipeline *pipeline, Error *error)
{
    SCRATCH_ARENA(scratch);
    const bool ok =
        validate_ports(&scratch, pipeline, error) && validate_textures(&scratch, pipeline, error) &&
        validate_programs(&scratch, pipeline, error) &&
        validate_geometries(&scratch, pipeline, error) && validate_commands(pipeline, error);
    if (ok && (double)pipeline_cost(pipeline).memory_bytes > MEMORY_LIMIT)
        return fail(error, ERROR_LIMIT, "textures and vertex buffers are past the limit of %d MiB",
                    PIPELINE_MAX_MEMORY_MIB);
    return ok;
}
