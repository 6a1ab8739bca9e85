#include "migrate/profile/packing.h"

#include <stdlib.h>

void packing_add(PackingGrid *grid, Type type, size_t count)
{
    for (size_t i = 0; type.structure && i < type.structure->fields.count; i++) {
        const Type field = type.structure->fields.items[i].type;
        for (size_t element = 0; element < count; element++)
            packing_add(grid, field, field.length > 0 ? field.length : 1);
    }
    if (type.base == TYPE_SAMPLER)
        grid->samplers += count;
    if (type.base == TYPE_SAMPLER || type.structure)
        return;
    const size_t width = type.columns == 2 && type.rows == 2 ? 4 : type.rows;
    grid->rows[width] += count * type.columns;
    if (width <= 2)
        vec_push(grid->arena, &grid->heights[width], count * type.columns);
}

/* The wide variables fill whole rows from the top. What they leave of each column is one run. */
static bool fits(const PackingGrid *grid, size_t rows)
{
    if (grid->rows[4] + grid->rows[3] > rows)
        return false;
    const size_t whole = rows - grid->rows[4] - grid->rows[3];
    size_t room[4] = {whole, whole, whole, whole};
    for (size_t i = 0; i < grid->heights[2].count; i++) {
        const size_t height = grid->heights[2].items[i];
        const size_t column = height <= room[0] ? 0 : 2;
        if (height > room[column])
            return false;
        room[column + 1] = room[column] -= height;
    }
    room[3] += grid->rows[3];
    for (size_t i = 0; i < grid->heights[1].count; i++) {
        const size_t height = grid->heights[1].items[i];
        size_t *tightest = NULL;
        for (size_t *column = room; column < room + 4; column++) {
            if (*column >= height && (!tightest || *column < *tightest))
                tightest = column;
        }
        if (!tightest)
            return false;
        *tightest -= height;
    }
    return true;
}

static int tallest_first(const void *a, const void *b)
{
    const size_t first = *(const size_t *)a, second = *(const size_t *)b;
    return (first < second) - (first > second);
}

size_t packing_rows(PackingGrid *grid)
{
    for (size_t width = 1; width <= 2; width++) {
        const Heights *heights = &grid->heights[width];
        if (heights->count > 0)
            qsort(heights->items, heights->count, sizeof *heights->items, tallest_first);
    }
    size_t least = 0, enough = packing_vectors(grid);
    while (least < enough) {
        const size_t middle = (least + enough) / 2;
        if (fits(grid, middle))
            enough = middle;
        else
            least = middle + 1;
    }
    return enough;
}

size_t packing_vectors(PackingGrid *grid)
{
    return grid->rows[1] + grid->rows[2] + grid->rows[3] + grid->rows[4];
}

size_t packing_samplers(PackingGrid *grid)
{
    return grid->samplers;
}
