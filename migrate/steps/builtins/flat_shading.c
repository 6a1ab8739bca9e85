/* Flat shading without glShadeModel. Primitives stop sharing vertices, and the attributes that the
 * colours depend on take the provoking vertex's values. An attribute that other outputs need too is
 * passed both ways, and the vertex shader runs twice. */
#include "migrate/steps/builtins/flat_shading.h"

#include "migrate/shared/edit.h"
#include "migrate/shared/slice.h"
#include "migrate/shared/vertices.h"
#include "shader/tree/query.h"

/* An array that the colours depend on. */
typedef struct FlatArray {
    const char *name;
    const char *twin; /* the name of the provoking values, if the vertex's own are needed too */
} FlatArray;
typedef VEC(FlatArray) FlatArrays;

static Slice *slice_outputs(Tree *tree, Strings colors, bool of_colors, Error *error)
{
    const Symbols lists[] = {tree_list(tree, STORAGE_VARYING), tree_list(tree, STORAGE_SYSTEM_OUT)};
    WantedList wanted = {0};
    for (size_t l = 0; l < COUNT_OF(lists); l++) {
        for (size_t i = 0; i < lists[l].count; i++) {
            if (strings_contain(&colors, lists[l].items[i]->name) == of_colors)
                vec_push(tree->arena, &wanted, (Wanted){lists[l].items[i], ALL_LANES});
        }
    }
    return slice_find(tree, wanted, error);
}

static bool find_flat_arrays(const Parsed *parsed, const Geometry *geometry, Strings colors,
                             FlatArrays *arrays, Error *error)
{
    Tree *tree = tree_clone(parsed->trees.stage[STAGE_VERTEX]);
    const Slice *colored = slice_outputs(tree, colors, true, error);
    const Slice *rest = colored ? slice_outputs(tree, colors, false, error) : NULL;
    Strings chosen = {0};
    for (size_t i = 0; rest && i < geometry->arrays.count; i++) {
        const char *name = geometry->arrays.items[i].attribute.name;
        const Symbol *attribute = tree_find_global(tree, name);
        if (!attribute || attribute->storage != STORAGE_ATTRIBUTE ||
            !slice_input_lanes(colored, attribute))
            continue;
        FlatArray array = {name, NULL};
        if (slice_input_lanes(rest, attribute))
            array.twin = program_fresh_name(tree->arena, parsed, &chosen,
                                            arena_format(tree->arena, "%s_provoking", name));
        vec_push(tree->arena, arrays, array);
    }
    return rest != NULL;
}

static void shade_twice(Tree *tree, FlatArrays arrays, Strings colors)
{
    Stmts first = {0};
    Stmts second = {0};
    for (size_t i = 0; i < arrays.count; i++) {
        if (!arrays.items[i].twin)
            continue;
        Symbol *own = tree_find_global(tree, arrays.items[i].name);
        Symbol *twin = declare_global(tree, arrays.items[i].twin, own->type, STORAGE_ATTRIBUTE);
        Symbol *current = tree_add_global(tree, arena_format(tree->arena, "current_%s", own->name),
                                          own->type, STORAGE_VARIABLE, NULL);
        replace_symbol(tree, own, current);
        stmts_push(tree, &first, stmt_set(tree, current, build_variable(tree, twin)));
        stmts_push(tree, &second, stmt_set(tree, current, build_variable(tree, own)));
    }
    Function *shade = main_to_function(tree, "shade_vertex");
    stmts_push(tree, &first, stmt_call(tree, shade));
    stmts_push(tree, &second, stmt_call(tree, shade));
    for (size_t i = 0; i < colors.count; i++) {
        Symbol *color = tree_find_global(tree, colors.items[i]);
        Stmt *kept = stmt_local(tree, "flat_color", build_variable(tree, color));
        stmts_push(tree, &first, kept);
        stmts_push(tree, &second, stmt_set(tree, color, build_variable(tree, kept->symbol)));
    }
    first.items[0]->comment = "Flat shading: colours come from the provoking vertex.";
    second.items[0]->spaced = true;
    tree_append_to_main(tree, first);
    tree_append_to_main(tree, second);
}

static Geometry *flat_geometry(Pipeline *pipeline, const Geometry *smooth, FlatArrays arrays)
{
    Arena *arena = pipeline->arena;
    Geometry *flat =
        geometry_add_like(pipeline, arena_format(arena, "%s_flat", smooth->name), smooth);
    VertexNumbers own = {0};
    VertexNumbers provoking = {0};
    for (size_t r = 0; r < smooth->ranges.count; r++) {
        const size_t first = own.count;
        const Primitive primitive =
            range_separate(arena, smooth, smooth->ranges.items[r], DIAGONAL_FROM_LAST, &own);
        const size_t size = primitive_size(primitive);
        for (size_t v = 0; first + v < own.count; v++)
            vec_push(arena, &provoking, own.items[first + v - v % size + size - 1]);
        flat->ranges.items[r] = (Range){primitive, first, own.count - first};
    }
    geometry_gather(arena, flat, own);
    for (size_t i = 0; i < arrays.count; i++) {
        const Attribute attribute = {.kind = ATTRIBUTE_NAMED, .name = arrays.items[i].name};
        VertexArray values =
            array_gather(arena, *geometry_find_array(smooth, attribute), provoking);
        if (arrays.items[i].twin) {
            values.attribute.name = arrays.items[i].twin;
            vec_push(arena, &flat->arrays, values);
        } else {
            *geometry_find_array(flat, attribute) = values;
        }
    }
    return flat;
}

bool flatten_colors(Variants *variants, Draw *draw, Strings colors, Map *geometries, Error *error)
{
    Arena *arena = variants->pipeline->arena;
    const Parsed *parsed = variants_read(variants, draw->program, error);
    FlatArrays arrays = {0};
    if (!parsed || !find_flat_arrays(parsed, draw->geometry, colors, &arrays, error))
        return false;
    if (arrays.count == 0)
        return true;
    Text key = {.arena = arena};
    bool has_twins = false;
    for (size_t i = 0; i < arrays.count; i++) {
        const char *twin = arrays.items[i].twin;
        text_format(&key, "flat %s %s;", arrays.items[i].name, twin ? twin : "");
        has_twins = has_twins || twin;
    }
    const char *geometry_key = arena_format(arena, "%s/%s", draw->geometry->name, key.data);
    if (!map_get(geometries, geometry_key))
        map_put(arena, geometries, geometry_key,
                flat_geometry(variants->pipeline, draw->geometry, arrays));
    draw->geometry = map_get(geometries, geometry_key);

    Program *variant = has_twins ? variants_find(variants, draw->program, key.data) : draw->program;
    if (!variant) {
        Tree *tree = tree_clone(parsed->trees.stage[STAGE_VERTEX]);
        shade_twice(tree, arrays, colors);
        variant = variants_make(variants, draw->program, key.data, "_flat",
                                (Trees){{[STAGE_VERTEX] = tree}}, error);
    }
    return variant && variants_assign(variants, draw, variant, error);
}
