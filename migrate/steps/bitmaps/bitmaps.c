/* Draws bitmaps as triangles that look their pixels up in one texture of all glyphs, an atlas,
 * because OpenGL ES 2.0 has no glBitmap. A fragment whose bit is clear is discarded. */
#include "core/base/minmax.h"
#include "migrate/shared/edit.h"
#include "migrate/shared/rewrite.h"
#include "migrate/shared/rounding.h"
#include "migrate/shared/stamps.h"
#include "migrate/steps/apply.h"

#include <math.h>

typedef struct AtlasGlyph {
    Stamp stamp; /* any that draws it */
    Rect place;  /* in the atlas */
} AtlasGlyph;

typedef struct GlyphAtlas {
    Arena *arena;
    Map by_bits;
    VEC(AtlasGlyph *) glyphs;
} GlyphAtlas;

static AtlasGlyph *glyph_of(GlyphAtlas *atlas, const Stamp *stamp)
{
    Text key = {.arena = atlas->arena};
    text_format(&key, "%d ", stamp->width);
    text_append(&key, stamp->bits, stamp_size(stamp));
    MapEntry *entry = map_enter(atlas->arena, &atlas->by_bits, text_bytes(&key));
    if (!entry->value) {
        AtlasGlyph *glyph = arena_new(atlas->arena, AtlasGlyph);
        glyph->stamp = *stamp;
        entry->value = glyph;
        vec_push(atlas->arena, &atlas->glyphs, glyph);
    }
    return entry->value;
}

/* Sets the glyphs in rows, as on a page that is about square. Returns the area that they take. */
static Rect lay_out(const GlyphAtlas *atlas)
{
    double area = 0;
    int width = 1;
    for (size_t i = 0; i < atlas->glyphs.count; i++) {
        const Stamp *stamp = &atlas->glyphs.items[i]->stamp;
        area += (double)stamp->width * stamp->height;
        width = larger(width, stamp->width);
    }
    Rect page = {0, 0, larger(width, (int)fmin(ceil(sqrt(area)), PIPELINE_MAX_TEXTURE_SIZE)), 1};
    int x = 0, y = 0;
    for (size_t i = 0; i < atlas->glyphs.count && page.height <= PIPELINE_MAX_TEXTURE_SIZE; i++) {
        AtlasGlyph *glyph = atlas->glyphs.items[i];
        if (x + glyph->stamp.width > page.width) {
            x = 0;
            y = page.height;
        }
        glyph->place = (Rect){x, y, glyph->stamp.width, glyph->stamp.height};
        x += glyph->stamp.width;
        page.height = larger(page.height, y + glyph->stamp.height);
    }
    return page;
}

static void paint(const AtlasGlyph *glyph, uint8_t *page, size_t width)
{
    const Rect place = glyph->place;
    for (int y = 0; y < place.height; y++) {
        uint8_t *row = page + (size_t)(place.y + y) * width + place.x;
        for (int x = 0; x < place.width; x++)
            row[x] = stamp_bit(&glyph->stamp, x, y) ? UINT8_MAX : 0;
    }
}

/* The glyphs are in the red channel, since SC 2.0 and ES 2.0 share no format with just one. */
static Texture *upload_atlas(Pipeline *pipeline, const GlyphAtlas *atlas, const Command *user,
                             Error *error)
{
    const Rect page = lay_out(atlas);
    if (page.height > PIPELINE_MAX_TEXTURE_SIZE) {
        error_set_at(error, ERROR_LIMIT, user->location,
                     "the bitmaps do not fit in a texture of %d by %d", page.width,
                     PIPELINE_MAX_TEXTURE_SIZE);
        return NULL;
    }
    const Shape shape = {2, {(size_t)page.height, (size_t)page.width}};
    Array *texels = array_new(pipeline->arena, ELEMENT_UINT8, shape, error);
    if (!texels)
        return NULL;
    for (size_t i = 0; i < atlas->glyphs.count; i++)
        paint(atlas->glyphs.items[i], texels->data, (size_t)page.width);
    Port *port = pipeline_add_port(pipeline, "glyphs", PORT_CONSTANT, ELEMENT_UINT8, shape);
    port->data = texels;
    Texture *texture =
        pipeline_add_texture(pipeline, "glyphs", TARGET_2D, FORMAT_RGBA8, page.width, page.height);
    Command *upload = command_for(pipeline, user, COMMAND_UPLOAD);
    upload->origin = 0;
    upload->transfer = (Transfer){port, texture, page, .layout = layout_packed(page.width, 1)};
    commands_prepend(pipeline, (Commands){&upload, 1, 1});
    return texture;
}

static void discard_if_clear(Tree *tree, Expr *texel)
{
    Expr *is_clear =
        build_binary(tree, OP_LESS, build_swizzle(tree, texel, "r"), build_float(tree, 0.5F));
    Stmt *check = stmt_if(tree, is_clear, stmt_new(tree, STMT_DISCARD));
    check->comment = "A bitmap draws only where its bit is set.";
    check->spaced = true;
    /* It comes last, so that the shader's other look-ups keep their neighbours. */
    tree_append_to_main(tree, (Stmts){&check, 1, 1});
}

static void to_triangles(GlyphAtlas *atlas, Geometry *geometry, const Texture *texture)
{
    Rect *places = arena_alloc(atlas->arena, geometry->stamps.count, sizeof *places);
    for (size_t i = 0; i < geometry->stamps.count; i++)
        places[i] = glyph_of(atlas, &geometry->stamps.items[i])->place;
    stamps_to_triangles(atlas->arena, geometry, places, texture);
}

bool step_bitmaps(Pipeline *pipeline, const StepOptions *options, StepReport *report, Error *error)
{
    (void)options;
    const Commands draws = list_draws_of_form(pipeline, GEOMETRY_BITMAPS);
    if (draws.count == 0)
        return true;
    GlyphAtlas atlas = {.arena = pipeline->arena};
    for (size_t i = 0; i < pipeline->geometries.count; i++) {
        const Geometry *geometry = pipeline->geometries.items[i];
        for (size_t j = 0; geometry->form == GEOMETRY_BITMAPS && j < geometry->stamps.count; j++)
            glyph_of(&atlas, &geometry->stamps.items[j]);
    }
    Texture *texture = upload_atlas(pipeline, &atlas, draws.items[0], error);
    if (!texture)
        return false;
    Variants variants = {.pipeline = pipeline};
    for (size_t i = 0; i < draws.count; i++) {
        Command *command = draws.items[i];
        if (command->draw.geometry->form == GEOMETRY_BITMAPS)
            to_triangles(&atlas, command->draw.geometry, texture);
        if (!stamps_sample(&variants, command, texture, "glyphs", discard_if_clear, error))
            return false;
    }
    variants_finish(&variants);
    note_change(pipeline, report, draws.count, "draw", "bitmaps became textured triangles");
    note_change(
        pipeline, report, atlas.glyphs.count, "glyph",
        arena_format(pipeline->arena, "in an atlas of %d by %d", texture->width, texture->height));
    note_rounding(pipeline, report, (Rounding){.levels = 1},
                  "GL leaves the last bits of the fixed stages to the driver");
    return true;
}
