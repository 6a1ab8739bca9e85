/* Takes an output's values from an arrangement, and holds them to the golden. */
#include "conformance/verify/arrangement.h"

#include "core/level/texels.h"

#include <math.h>

/* How a sheet's numbers become an output's. */
typedef struct ValueReader {
    const DueImage *image;
    const DueOutput *output;
    const SheetArrangement *arrangement;
    const Array *golden;
    ElementType type; /* of the sheets' numbers */
    double factor;
    const ElementInfo *rounds_to; /* NULL unless they are shades of 0 to 1 for an integer golden */
    Tolerance tolerance;
    double bound; /* no value of an output that passes is further off */
} ValueReader;

static ValueReader reader_for(const DueImage *image, const DueOutput *output,
                              const SheetArrangement *arrangement)
{
    const Sheet *sheet = arrangement->sheets[0];
    const Encoding encoding = arrangement->encoding;
    ValueReader reader = {
        image, output, arrangement, output->port->data, sheet->type, 1, NULL, output->tolerance, 0};
    const ElementInfo *due = element_info(reader.golden->type);
    bool is_shade = sheet->kind == SHEET_PIXELS;
    if (sheet->kind == SHEET_RAW) {
        reader.type = reader.golden->type;
    } else if (encoding != ENCODING_NONE) {
        reader.type = texel_form(&(Texture){.encoding = encoding}, FROM_TEXTURE).type;
        reader.factor = encoding == ENCODING_FIXED16 ? image->decoding.scale : 1;
        is_shade = encoding == ENCODING_FIXED16 || encoding == ENCODING_FLOAT32;
    } else if (is_shade && element_info(sheet->type)->is_integer) {
        /* Drivers read a byte as a float by multiplying with a rounded 1/255. */
        reader.factor = sheet->type == ELEMENT_UINT8 ? (double)(1.0F / UINT8_MAX)
                                                     : 1 / element_info(sheet->type)->max;
    }
    reader.rounds_to = is_shade && due->is_integer ? due : NULL;
    Tolerance *tolerance = &reader.tolerance;
    if (encoding == ENCODING_FIXED16 && output->has_default_tolerance && output->step == 0)
        tolerance->absolute += output->is_whole ? fmin(reader.factor, 0.25) : reader.factor;
    /* Twice the rule's own bound, so that rounding here never decides. */
    reader.bound = tolerance_is_for_pictures(*tolerance)
                       ? (double)INFINITY
                       : 2 * (tolerance->absolute + tolerance->relative * output->largest +
                              tolerance->l2 * output->norm);
    return reader;
}

static double value_at(const ValueReader *reader, size_t index)
{
    const DueImage *image = reader->image;
    const SheetArrangement *arrangement = reader->arrangement;
    const Rect region = reader->output->region;
    const size_t lane = index % image->lanes, pixel = index / image->lanes;
    if (lane >= arrangement->lane_count)
        return array_get(reader->golden, index);
    const size_t x = (size_t)region.x + pixel % (size_t)region.width;
    const size_t y = (size_t)region.y + pixel / (size_t)region.width;
    const LanePlace *place = &arrangement->lanes[lane];
    const Array numbers = {.type = reader->type, .data = (void *)place->sheet->data};
    const size_t at = place->offset + x * place->x_stride +
                      (image->is_flipped ? image->height - 1 - y : y) * place->y_stride;
    double value = array_get(&numbers, at) * reader->factor;
    if (arrangement->sums_colors && lane == 0) {
        value += (array_get(&numbers, at + 1) + array_get(&numbers, at + 2)) * reader->factor;
        value = element_info(reader->type)->is_integer ? fmin(value, 1) : value;
    }
    const ElementInfo *range = reader->rounds_to;
    if (range && !isnan(value))
        return fmin(fmax(rint(value * range->max), range->min), range->max);
    return reader->golden->type == ELEMENT_FLOAT32 ? (double)(float)value : value;
}

static bool is_near(const ValueReader *reader, size_t index, double bound)
{
    const double due = array_get(reader->golden, index), value = value_at(reader, index);
    return value == due || fabs(value - due) <= bound || (isnan(value) && isnan(due)) ||
           isinf(bound);
}

/* Rounding goes both ways. Values that are a step off in one direction have a fault, such as a
 * truncation or a scale of 255/256, which are half a step off on average. Two ways of rounding the
 * ties of (a + b) / 2 are a quarter apart. */
static void hold_to_balance(const ValueReader *reader, OutputVerdict *judged)
{
    const Array *actual = judged->actual;
    Verdict *verdict = &judged->verdict;
    const size_t lanes = reader->image->lanes, count = array_scalars(actual);
    const double pixels = (double)count / (double)lanes;
    const double limit = 1.001 * fmax(0.3, 1 / sqrt(pixels)) * reader->output->step;
    for (size_t lane = 0; lane < lanes; lane++) {
        double sum = 0;
        for (size_t i = lane; i < count; i += lanes)
            sum += array_get(actual, i) - array_get(reader->golden, i);
        if (fabs(sum / pixels) > limit) {
            judged->tolerance = (Tolerance){.absolute = reader->output->step / 2};
            *verdict = tolerance_judge(judged->tolerance, reader->golden, actual);
            verdict->measure_name = "mean error of a channel";
            verdict->measure = fabs(sum / pixels);
            verdict->limit = limit;
            return;
        }
    }
}

bool arrangement_judge(Arena *arena, const DueImage *image, size_t output,
                       const SheetArrangement *arrangement, OutputVerdict *judged, Error *error)
{
    const ValueReader reader = reader_for(image, &image->outputs.items[output], arrangement);
    const Array *golden = reader.golden;
    /* An integer array could not hold a NaN, or a number out of its range. */
    const bool fits = !element_info(golden->type)->is_integer || reader.type == golden->type;
    Array *actual = array_new(arena, fits ? golden->type : ELEMENT_FLOAT64, golden->shape, error);
    if (!actual)
        return false;
    for (size_t i = 0, count = array_scalars(actual); i < count; i++)
        array_set(actual, i, value_at(&reader, i));
    *judged = (OutputVerdict){reader.output->port, actual, reader.tolerance,
                              tolerance_judge(reader.tolerance, golden, actual)};
    if (judged->verdict.within && judged->verdict.difference.differing > 0 &&
        reader.output->has_default_tolerance && reader.output->step > 0)
        hold_to_balance(&reader, judged);
    return true;
}

bool arrangement_agrees(const DueImage *image, const SheetArrangement *arrangement)
{
    for (size_t i = 0; i < image->outputs.count; i++) {
        const ValueReader reader = reader_for(image, &image->outputs.items[i], arrangement);
        const size_t count = array_scalars(reader.golden);
        /* Most candidates are ruled out by their first value, and most right ones are the same. */
        size_t at = 0;
        while (at < count && is_near(&reader, at, 0))
            at++;
        if (at == count)
            continue;
        for (; at < count; at++) {
            if (!is_near(&reader, at, reader.bound))
                return false;
        }
        SCRATCH_ARENA(scratch);
        OutputVerdict judged;
        Error error;
        if (!arrangement_judge(&scratch, image, i, arrangement, &judged, &error) ||
            !judged.verdict.within)
            return false;
    }
    return true;
}

double arrangement_likeness(const DueImage *image, const SheetArrangement *arrangement)
{
    enum { SAMPLES = 256, LARGE_PRIME = 1000003 };
    size_t near = 0;
    const size_t count = image->width * image->height * image->lanes;
    const size_t samples = count < SAMPLES ? count : SAMPLES;
    for (size_t i = 0; i < samples; i++) {
        const DueOutput *output = &image->outputs.items[i * image->outputs.count / samples];
        const ValueReader reader = reader_for(image, output, arrangement);
        const size_t index = i * LARGE_PRIME % array_scalars(reader.golden);
        near += index % image->lanes < arrangement->lane_count &&
                is_near(&reader, index, fabs(array_get(reader.golden, index)) / 50);
    }
    return (double)near / (double)samples;
}
