/* Shows a failure's passes as heat maps, and its shader before and after the step. */
#include "conformance/harness/explain.h"
#include "conformance/report/html.h"
#include "conformance/report/markup.h"
#include "core/array/array_file.h"
#include "core/base/map.h"

#include <math.h>
#include <stdint.h>
#include <string.h>

/* From an error of 1e-8 to one of 1. report.css has the same ramp as the legend. */
static const double ramp[][3] = {
    {22, 30, 52}, {44, 72, 140}, {150, 62, 150}, {236, 102, 72}, {253, 226, 122},
};
static const double decades = 8;

static void add_base64(Text *page, Bytes bytes)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t i = 0; i < bytes.size; i += 3) {
        uint32_t bits = 0;
        for (size_t j = i; j < i + 3; j++)
            bits = bits << 8U | (j < bytes.size ? (unsigned char)bytes.data[j] : 0U);
        for (size_t j = 0; j < 4; j++)
            text_append(page, i + j <= bytes.size ? &digits[bits >> (18 - 6 * j) & 63U] : "=", 1);
    }
}

static double heat(double error, size_t channel)
{
    const size_t last = COUNT_OF(ramp) - 1;
    const double place = fmin(fmax(1 + log10(error) / decades, 0), 1) * (double)last;
    const size_t below = place < (double)last ? (size_t)place : last - 1;
    return ramp[below][channel] +
           (ramp[below + 1][channel] - ramp[below][channel]) * (place - (double)below);
}

static void add_picture(Text *page, const HeatMap *map)
{
    SCRATCH_ARENA(arena);
    Error error;
    Bytes png;
    Array *picture =
        array_new(&arena, ELEMENT_UINT8, (Shape){3, {map->height, map->width, 3}}, &error);
    for (size_t i = 0; picture && i < array_scalars(picture); i++)
        array_set(picture, i, heat(map->errors[i / 3], i % 3));
    if (picture && array_serialize(&arena, picture, "map.png", &png, &error)) {
        text_add(page, "<img alt=\"heat map\" src=\"data:image/png;base64,");
        add_base64(page, png);
        text_add(page, "\">");
    } else {
        text_add(page, markup_escape(&arena, error.message));
    }
}

static void add_maps(Text *page, const Evidence *evidence)
{
    text_add(page, "<h3>Error after each pass <span class=\"legend\">1e-8 <i></i> 1</span></h3>\n"
                   "<div class=\"maps\">\n");
    for (size_t i = 0; i < evidence->maps.count; i++) {
        const HeatMap *map = &evidence->maps.items[i];
        text_add(page, map->is_first_wrong ? "<figure class=\"wrong\">" : "<figure>");
        add_picture(page, map);
        text_format(page, "<figcaption><b>%.2g%s</b>%s</figcaption></figure>\n", map->relative_l2,
                    map->is_first_wrong ? ", first wrong" : "",
                    markup_escape(page->arena, map->title));
    }
    text_add(page, "</div>\n");
}

/* Returns the line at `*rest`, and moves past it. */
static Bytes next_line(const char **rest)
{
    const Bytes line = {*rest, strcspn(*rest, "\n")};
    *rest += line.size + (line.data[line.size] == '\n');
    return line;
}

/* Marks the lines that the other side lacks, unless it is in another language altogether. */
static void add_shader(Text *page, const Shader *shader, const Shader *other, const char *side)
{
    SCRATCH_ARENA(arena);
    Map known = {0};
    const bool comparable =
        shader && other && (shader->language == LANGUAGE_ARB) == (other->language == LANGUAGE_ARB);
    for (const char *rest = other ? other->source : ""; *rest;)
        map_enter(&arena, &known, next_line(&rest));
    text_format(page, "<figure class=\"%s\"><figcaption><b>%s</b> %s</figcaption><pre>", side, side,
                shader ? markup_escape(&arena, shader->file) : "the fixed stage");
    for (const char *rest = shader ? shader->source : ""; *rest;) {
        const Bytes line = next_line(&rest);
        const bool changed = comparable && line.size > 0 && !map_find(&known, line);
        text_format(page, "<span%s>%s\n</span>", changed ? " class=\"changed\"" : "",
                    markup_escape(&arena, arena_copy(&arena, line.data, line.size)));
    }
    text_add(page, "</pre></figure>\n");
}

static void add_shaders(Text *page, const Evidence *evidence, Stage stage, const char *name)
{
    const ShaderPair *pair = &evidence->shaders[stage];
    if (!pair->before && !pair->after)
        return;
    text_format(page, "<h3>The wrong pass's %s shader</h3>\n<div class=\"shaders\">\n", name);
    if (evidence->has_before)
        add_shader(page, pair->before, pair->after, "before");
    add_shader(page, pair->after, pair->before, evidence->has_before ? "after" : "file");
    text_add(page, "</div>\n");
}

void html_add_evidence(Text *page, const Evidence *evidence)
{
    if (evidence->maps.count > 0)
        add_maps(page, evidence);
    add_shaders(page, evidence, STAGE_FRAGMENT, "fragment");
    add_shaders(page, evidence, STAGE_VERTEX, "vertex");
}
