/* Steps record where each command and texture came from, and that pairs two stages exactly. A port
 * made by hand has only its names: there the nth write of a texture pairs with the nth. */
#include "conformance/diagnose/pairing.h"

#include "core/base/map.h"
#include "core/base/minmax.h"

#include <limits.h>

enum { MAX_IMAGES = 1 << 18 };

typedef VEC(TextureVersion *) Images;

/* Adds a channel to the group's image of that name. */
static void add_plane(Arena *arena, Images *images, const TextureVersion *group, const char *name,
                      int channel, Plane plane)
{
    TextureVersion *image = NULL;
    for (size_t i = images->count; i-- > 0 && images->items[i]->first == group->first;) {
        if (string_equal(images->items[i]->name, name))
            image = images->items[i];
    }
    if (!image) {
        image = arena_copy(arena, group, sizeof *group);
        image->name = name;
        vec_push(arena, images, image);
    }
    image->planes[channel] = plane;
}

static void add_write(Arena *arena, Images *images, const TextureVersion *group, Write write)
{
    const Texture *texture = write.texture;
    if (texture->target == TARGET_3D || texture->target == TARGET_CUBE)
        return;
    for (size_t i = 0; i < texture->origins.count; i++) {
        const TextureOrigin *origin = &texture->origins.items[i];
        add_plane(arena, images, group, origin->name, origin->channel,
                  (Plane){write, origin->lane, origin->x, origin->y});
    }
    for (int lane = 0; texture->origins.count == 0 && lane < encoding_lanes(texture->encoding);
         lane++) {
        if (format_info(texture->format)->stored[lane])
            add_plane(arena, images, group, texture->name, lane,
                      (Plane){.write = write, .lane = lane});
    }
}

/* A group is a run of commands with one origin, within one turn of a loop. */
static Images list_images(Arena *arena, const Timeline *timeline)
{
    Images images = {0};
    const Command *const *commands = timeline->commands.items;
    for (size_t first = 0; first < timeline->commands.count && images.count < MAX_IMAGES;) {
        TextureVersion group = {.origin = commands[first]->origin, .first = first, .last = first};
        while (group.last + 1 < timeline->commands.count &&
               commands[group.last + 1]->origin == group.origin &&
               commands[group.last + 1] != commands[first])
            group.last++;
        for (size_t position = first; position <= group.last; position++) {
            Written written = command_written(commands[position]);
            for (size_t i = 0; i < written.count; i++)
                add_write(arena, &images, &group, (Write){position, written.items[i]});
        }
        first = group.last + 1;
    }
    return images;
}

static bool make_pair(const TextureVersion *expected, const TextureVersion *actual,
                      VersionPair *pair)
{
    *pair = (VersionPair){expected, actual, INT_MAX, INT_MAX, {0}, 0};
    for (int channel = 0; channel < 4; channel++) {
        const Plane *left = &expected->planes[channel];
        const Plane *right = &actual->planes[channel];
        const Texture *a = left->write.texture;
        const Texture *b = right->write.texture;
        if (!a || !b)
            continue;
        if (a->origins.count + b->origins.count == 0 &&
            (a->width != b->width || a->height != b->height))
            return false;
        pair->width =
            smaller_int(pair->width, smaller_int(a->width - left->x, b->width - right->x));
        pair->height =
            smaller_int(pair->height, smaller_int(a->height - left->y, b->height - right->y));
        pair->channels[pair->channel_count++] = channel;
    }
    return pair->channel_count > 0 && pair->width > 0 && pair->height > 0;
}

/* The images of both sides that have one key. */
typedef struct Series {
    Images expected;
    size_t actual_count;
    size_t paired;
} Series;

static Series *series_of(Arena *arena, Map *map, const TextureVersion *image, bool by_origin)
{
    const char *key =
        by_origin ? arena_format(arena, "%u %s", image->origin, image->name) : image->name;
    MapEntry *entry = map_enter(arena, map, bytes_of_string(key));
    if (!entry->value)
        entry->value = arena_new(arena, Series);
    return entry->value;
}

static Pairs pair_by(Arena *arena, const Images *expected, const Images *actual, bool by_origin)
{
    Map map = {0};
    for (size_t i = 0; i < expected->count; i++) {
        Series *series = series_of(arena, &map, expected->items[i], by_origin);
        vec_push(arena, &series->expected, expected->items[i]);
    }
    for (size_t i = 0; i < actual->count; i++)
        series_of(arena, &map, actual->items[i], by_origin)->actual_count++;
    Pairs pairs = {0};
    for (size_t i = 0; i < actual->count; i++) {
        Series *series = series_of(arena, &map, actual->items[i], by_origin);
        VersionPair pair;
        if (series->paired < series->expected.count &&
            series->expected.count == series->actual_count &&
            make_pair(series->expected.items[series->paired++], actual->items[i], &pair))
            vec_push(arena, &pairs, pair);
    }
    return pairs;
}

Pairing pair_images(Arena *arena, const Timeline *expected, const Timeline *actual)
{
    Images left = list_images(arena, expected);
    Images right = list_images(arena, actual);
    Pairs by_origin = pair_by(arena, &left, &right, true);
    Pairs by_name = pair_by(arena, &left, &right, false);
    Pairs pairs = by_origin.count >= by_name.count ? by_origin : by_name;
    return (Pairing){pairs, pairs.count == right.count};
}
