/* Looks into one wrong revision: its first wrong value, the command that gave it, and the cause. */
#include "conformance/align/finding.h"

#include "core/pipeline/names.h"

#include <math.h>
#include <string.h>

const char *history_title(Arena *arena, const History *history, size_t position)
{
    const Command *command = history_command(history, position);
    const char *title = command_title(arena, command, timeline_pass(&history->timeline, position));
    const char *place = command_place(arena, command);
    return place ? arena_format(arena, "%s (%s)", title, place) : title;
}

const char *revision_title(Arena *arena, const History *history, const Revision *revision)
{
    return history_title(arena, history, revision_last_write(revision).position);
}

static bool is_alike(const Raster *a, const Raster *b)
{
    return a && b && a->values.type == b->values.type &&
           shape_equal(a->values.shape, b->values.shape);
}

/* The values that one place goes through, write by write. */
typedef struct PlaceWatch {
    Arena *arena;
    const Placement *placement; /* NULL on the original's side */
    TexelChannel place;
    VEC(double) values; /* before the first write, and after each */
} PlaceWatch;

static void watch_write(const Raster *raster, void *context)
{
    PlaceWatch *watch = context;
    double value = watch->values.count > 0 ? watch->values.items[watch->values.count - 1] : 0;
    if (raster && watch->placement)
        value = placement_number(watch->placement, raster, watch->place);
    else if (raster)
        value = array_get(&raster->values, grid_scalar(raster->grid, watch->place)) * raster->unit;
    vec_push(watch->arena, &watch->values, value);
}

static bool watch_revision(History *history, Revision *revision, PlaceWatch *watch, Error *error)
{
    const Raster *raster;
    const Raster *earlier = NULL;
    if (!history_raster(history, revision, &raster, error) ||
        (revision->previous && !history_raster(history, revision->previous, &earlier, error)))
        return false;
    watch_write(is_alike(raster, earlier) ? earlier : NULL, watch);
    if (revision->writes.count > 1 && revision_last_write(revision).texture->depth == 1)
        return history_visit_writes(history, revision, watch_write, watch, error);
    for (size_t i = 1; i <= revision->writes.count; i++)
        watch_write(i == revision->writes.count ? raster : NULL, watch);
    return true;
}

static bool changes(const PlaceWatch *watch, size_t write)
{
    return value_distance(watch->values.items[write], watch->values.items[write + 1]) > 0;
}

/* The first write from `start` on that changes the value, or the number of writes. */
static size_t next_change(const PlaceWatch *watch, size_t start)
{
    while (start + 1 < watch->values.count && !changes(watch, start))
        start++;
    return start;
}

/* Of several writes, the first is to blame that gives a value which the original's never has. If
 * there is none, the port has left out a write, and the one in its place is to blame. */
static void choose_writes(const History *history, const PlaceWatch *original,
                          const PlaceWatch *port, double slack, WrongRevision *wrong)
{
    const size_t ours = wrong->revision->writes.count;
    const size_t theirs = wrong->counterpart.revision->writes.count;
    size_t done = 0; /* of the original's writes */
    size_t blamed = next_change(port, 0);
    for (; blamed < ours; blamed = next_change(port, blamed + 1)) {
        size_t same = done;
        while (same < theirs && value_distance(original->values.items[same + 1],
                                               port->values.items[blamed + 1]) > slack)
            same++;
        const Command *command =
            history_command(history, wrong->revision->writes.items[blamed].position);
        if (same < theirs)
            done = same + 1;
        else if (command->kind != COMMAND_CLEAR || next_change(port, blamed + 1) == ours)
            break;
    }
    size_t due = next_change(original, done);
    if (due == theirs)
        due = blamed < ours && ours - blamed <= theirs ? theirs - (ours - blamed) : theirs - 1;
    if (blamed == ours)
        blamed = theirs - due <= ours ? ours - (theirs - due) : ours - 1;
    wrong->position = wrong->revision->writes.items[blamed].position;
    wrong->original_position = wrong->counterpart.revision->writes.items[due].position;
}

static bool find_writes(Alignment *alignment, WrongRevision *wrong, Error *error)
{
    Arena scratch = {0};
    const TexelChannel place = overlay_place(&wrong->overlay, wrong->scalar);
    PlaceWatch original = {.arena = &scratch, .place = place};
    PlaceWatch port = {
        .arena = &scratch, .placement = &wrong->counterpart.placement, .place = place};
    const bool ok =
        watch_revision(&alignment->original, wrong->counterpart.revision, &original, error) &&
        watch_revision(&alignment->port, wrong->revision, &port, error);
    if (ok) {
        const double error_size = value_distance(original.values.items[original.values.count - 1],
                                                 port.values.items[port.values.count - 1]);
        choose_writes(&alignment->port, &original, &port,
                      isfinite(error_size) ? error_size / 16 : 0, wrong);
    }
    arena_free(&scratch);
    return ok;
}

/* Rounding may come before the first value that shows the fault. */
static size_t first_telling_scalar(const Overlay *overlay, const Verdict *verdict)
{
    const double worst = verdict->difference.max_absolute;
    for (size_t i = verdict->difference.first; worst > 8 * overlay->step && overlay->step > 0;
         i++) {
        if (value_distance(array_get(overlay->expected, i), array_get(overlay->actual, i)) >
            2 * overlay->step)
            return i;
    }
    return first_wrong_scalar(overlay->expected, overlay->actual, verdict);
}

bool wrong_revision_examine(Alignment *alignment, WrongRevision *wrong, Error *error)
{
    if (!alignment_overlay(alignment, alignment->arena, wrong->revision, &wrong->counterpart,
                           wrong->scope, &wrong->overlay, error))
        return false;
    wrong->verdict =
        tolerance_judge((Tolerance){0}, wrong->overlay.expected, wrong->overlay.actual);
    wrong->scalar = first_telling_scalar(&wrong->overlay, &wrong->verdict);
    return find_writes(alignment, wrong, error);
}

/* The detectors take a colour's bytes as numbers from 0 to 1. */
static const Array *in_numbers(Arena *arena, const Array *array, double unit, Error *error)
{
    if (unit == 1)
        return array;
    Array *numbers = array_new(arena, ELEMENT_FLOAT32, array->shape, error);
    const size_t count = array_scalars(array);
    for (size_t i = 0; numbers && i < count; i++)
        array_set(numbers, i, array_get(array, i) * unit);
    return numbers;
}

typedef struct RasterTrio {
    const Raster *original;
    const Raster *port;
    const Raster *earlier; /* what the port's texture held before; may be NULL */
} RasterTrio;

static bool cause_in_scope(Arena *arena, const Placement *placement, RasterTrio rasters,
                           OverlayScope scope, Cause *cause, Error *error)
{
    Arena scratch = {0};
    Overlay now;
    Overlay before = {0};
    const double unit = rasters.original->unit;
    bool ok = overlay_make(&scratch, placement, rasters.original, rasters.port, scope, &now, error);
    if (ok && rasters.earlier) {
        Raster earlier = *rasters.earlier;
        earlier.written = everywhere;
        ok = overlay_make(&scratch, placement, rasters.original, &earlier, scope, &before, error) &&
             (before.actual = (Array *)in_numbers(&scratch, before.actual, unit, error));
    }
    const Array *expected = ok ? in_numbers(&scratch, now.expected, unit, error) : NULL;
    const Array *actual = expected ? in_numbers(&scratch, now.actual, unit, error) : NULL;
    if (actual)
        *cause = cause_find(arena, expected, actual, before.actual);
    arena_free(&scratch);
    return actual != NULL;
}

/* Tries the bytes of each number in the other order. */
static bool find_byte_order(const Alignment *alignment, Arena *arena, const Placement *placement,
                            RasterTrio rasters, Cause *cause, Error *error)
{
    const size_t size = 4 / (size_t)encoding_lanes(placement->encoding);
    if (size == 1)
        return true;
    Arena scratch = {0};
    Raster turned = *rasters.port;
    const Array *bytes = array_new(&scratch, ELEMENT_UINT8, turned.values.shape, error);
    const size_t count = array_scalars(&turned.values);
    for (size_t i = 0; bytes && i < count; i++)
        ((uint8_t *)bytes->data)[i] = ((const uint8_t *)turned.values.data)[i ^ (size - 1)];
    turned.values.data = bytes ? bytes->data : NULL;
    Overlay overlay;
    double peak;
    const bool ok = bytes && overlay_make(&scratch, placement, rasters.original, &turned,
                                          OVERLAY_TELLING, &overlay, error);
    if (ok && alignment_accepts(alignment, &overlay, rasters.original->unit, 0, &peak))
        *cause = (Cause){CAUSE_PACKING,
                         arena_format(arena,
                                      "a wrong packing: each number's bytes are in the reverse "
                                      "order. The encoding %s has the lowest byte in .r",
                                      encoding_names.items[placement->encoding])};
    arena_free(&scratch);
    return ok;
}

/* GL starts each row of an upload at a multiple of 4 bytes, unless it is told otherwise. */
static void find_padded_rows(const Overlay *overlay, Cause *cause)
{
    const Array *due = overlay->expected;
    const size_t row = due->shape.size[1] * due->shape.size[2];
    const size_t padded = (row + 3) / 4 * 4;
    const size_t size = array_bytes(due);
    bool fits = due->type == ELEMENT_UINT8 && overlay->actual->type == ELEMENT_UINT8 &&
                padded != row && padded + row <= size;
    for (size_t y = 0; fits && y * padded + row <= size; y++)
        fits = memcmp((const char *)overlay->actual->data + y * row,
                      (const char *)due->data + y * padded, row) == 0;
    if (fits)
        *cause = (Cause){CAUSE_PACKING, "a wrong row alignment: GL took each row to start at a "
                                        "multiple of 4 bytes. Set GL_UNPACK_ALIGNMENT to 1"};
}

bool wrong_revision_cause(Alignment *alignment, Arena *arena, const WrongRevision *wrong,
                          Cause *cause, Error *error)
{
    RasterTrio rasters = {0};
    Revision *previous = wrong->revision->previous;
    const Placement *placement = &wrong->counterpart.placement;
    if (!history_raster(&alignment->original, wrong->counterpart.revision, &rasters.original,
                        error) ||
        !history_raster(&alignment->port, wrong->revision, &rasters.port, error) ||
        (previous && !history_raster(&alignment->port, previous, &rasters.earlier, error)))
        return false;
    rasters.earlier = is_alike(rasters.port, rasters.earlier) ? rasters.earlier : NULL;
    *cause = (Cause){0};
    if (wrong->revision->is_upload && wrong->overlay.expected)
        find_padded_rows(&wrong->overlay, cause);
    const OverlayScope widest = wrong->scope == OVERLAY_ALL ? OVERLAY_ALL : OVERLAY_NEW;
    return find_byte_order(alignment, arena, placement, rasters, cause, error) &&
           (cause->kind != CAUSE_UNKNOWN ||
            cause_in_scope(arena, placement, rasters, widest, cause, error)) &&
           (cause->kind != CAUSE_UNKNOWN || wrong->scope == widest ||
            cause_in_scope(arena, placement, rasters, wrong->scope, cause, error));
}
