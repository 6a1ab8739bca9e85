#include "conformance/cases/signal.h"

#include "conformance/cases/picture.h"
#include "core/base/random.h"

#include <math.h>

typedef bool Generator(const Signal *signal, Array *array, Error *error);

static void set_element(Array *array, size_t element, double real, double imaginary)
{
    const size_t scalars = element_info(array->type)->scalars;
    array_set(array, element * scalars, real);
    if (scalars == 2)
        array_set(array, element * 2 + 1, imaginary);
}

static bool make_noise(const Signal *signal, Array *array, Error *error)
{
    if (signal->low > signal->high)
        return fail(error, ERROR_INPUT, "the noise's low is above its high");
    const double step = signal->step > 0 ? signal->step : element_info(array->type)->is_integer;
    const double steps = step > 0 ? floor((signal->high - signal->low) / step) + 1 : 0;
    const size_t count = array_scalars(array);
    Random random = {signal->seed};
    for (size_t i = 0; i < count; i++) {
        array_set(array, i,
                  step > 0 ? signal->low + step * floor(random_between(&random, 0, steps))
                           : random_between(&random, signal->low, signal->high));
    }
    return true;
}

static bool make_impulse(const Signal *signal, Array *array, Error *error)
{
    const size_t count = shape_elements(array->shape);
    if (signal->at < 0 || signal->at >= (double)count || signal->at != floor(signal->at))
        return fail(error, ERROR_INPUT, "the impulse is at %g, but the elements are 0 to %zu",
                    signal->at, count - 1);
    set_element(array, (size_t)signal->at, signal->high, 0);
    return true;
}

/* A real array gets the cosine. Whole quarter turns are exact, so that no libm's idea of
 * cos(pi / 2) ends up in a golden. */
static void set_phasor(Array *array, size_t element, double amplitude, double turns)
{
    const double quarters = 4 * (turns - floor(turns));
    const double angle = (quarters - floor(quarters)) * M_PI_2;
    const double parts[4] = {cos(angle), sin(angle), -cos(angle), -sin(angle)};
    const unsigned quarter = (unsigned)quarters;
    set_element(array, element, amplitude * parts[(4 - quarter) % 4],
                amplitude * parts[(5 - quarter) % 4]);
}

static size_t row_length(const Array *array)
{
    return array->shape.rank > 0 ? array->shape.size[array->shape.rank - 1] : 1;
}

static bool make_tone(const Signal *signal, Array *array, Error *error)
{
    (void)error;
    const size_t length = row_length(array);
    for (size_t i = 0; i < shape_elements(array->shape); i++)
        set_phasor(array, i, signal->high, signal->at * ((double)(i % length) / (double)length));
    return true;
}

static bool make_chirp(const Signal *signal, Array *array, Error *error)
{
    (void)error;
    const uint64_t length = row_length(array);
    for (size_t i = 0; i < shape_elements(array->shape); i++) {
        const uint64_t n = i % length;
        set_phasor(array, i, signal->high, (double)(n * n % (2 * length)) / (double)(2 * length));
    }
    return true;
}

static bool make_dc(const Signal *signal, Array *array, Error *error)
{
    (void)error;
    for (size_t i = 0; i < shape_elements(array->shape); i++)
        set_element(array, i, signal->high, 0);
    return true;
}

static bool make_picture(const Signal *signal, Array *array, Error *error)
{
    const Shape shape = array->shape;
    if (shape.rank < 2 || shape.rank > 3 || (shape.rank == 3 && shape.size[2] > 4))
        return fail(error, ERROR_INPUT,
                    "a picture's shape is [height, width] or [height, width, up to 4 channels]");
    const size_t channels = shape.rank == 3 ? shape.size[2] : 1;
    for (size_t i = 0; i < shape.size[0] * shape.size[1]; i++) {
        const size_t row = i / shape.size[1];
        const Colour colour =
            picture_colour(((double)(i % shape.size[1]) + 0.5) / (double)shape.size[1],
                           ((double)row + 0.5) / (double)shape.size[0]);
        for (size_t c = 0; c < channels; c++)
            set_element(array, i * channels + c, signal->high * (c < 3 ? colour.rgb[c] : 1), 0);
    }
    return true;
}

Array *signal_generate(Arena *arena, const Signal *signal, Error *error)
{
    static Generator *const generators[SIGNAL_KIND_COUNT] = {
        [SIGNAL_NOISE] = make_noise, [SIGNAL_IMPULSE] = make_impulse,
        [SIGNAL_TONE] = make_tone,   [SIGNAL_DC] = make_dc,
        [SIGNAL_CHIRP] = make_chirp, [SIGNAL_PICTURE] = make_picture,
    };
    Array *array = array_new(arena, signal->type, signal->shape, error);
    return array && generators[signal->kind](signal, array, error) ? array : NULL;
}
