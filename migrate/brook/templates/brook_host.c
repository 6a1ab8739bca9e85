/* All of the run time that needs EGL, stdio or the heap. A target without those replaces this
 * file's brook_need_context(), brook_failed(), brook_allocate() and brook_print(). */
#define _POSIX_C_SOURCE 200809L
#include "brook_host.h"

#include "context.h"

static void (*failure_handler)(GlrtStatus status, const char *message);

void brook_on_failure(void (*handler)(GlrtStatus status, const char *message))
{
    failure_handler = handler;
}

void brook_failed(GlrtStatus status, const char *message)
{
    if (failure_handler != NULL) {
        failure_handler(status, message);
    } else {
        (void)fflush(stdout);
        (void)fprintf(stderr, "error: %s\n", message);
        exit(EXIT_FAILURE);
    }
}

/* If none opens, the run time finds that none is current, and fails. */
void brook_need_context(void)
{
    if (glGetString(GL_VERSION) == NULL) {
#if GLRT_DESKTOP
        (void)context_open(true);
#else
        (void)context_open(false);
#endif
    }
}

typedef struct KeptStreams {
    struct KeptStreams *earlier;
    BrookStorage storages[];
} KeptStreams;

/* The list keeps them in reach, so that no tool takes them for a leak. */
BrookStorage *brook_allocate(size_t count)
{
    static KeptStreams *newest;
    KeptStreams *kept = malloc(sizeof(KeptStreams) + (count * sizeof(BrookStorage)));
    if (kept == NULL) {
        brook_failed(GLRT_NO_MEMORY, "there is no memory for a stream");
        exit(EXIT_FAILURE);
    }
    kept->earlier = newest;
    newest = kept;
    return kept->storages;
}

brint64 brmicroseconds(void)
{
    struct timespec now = {0, 0};
    (void)clock_gettime(CLOCK_MONOTONIC, &now);
    return ((brint64)now.tv_sec * 1000000) + (now.tv_nsec / 1000);
}

fixed brook_fixed_byte(unsigned char byte)
{
    const fixed result = {byte};
    return result;
}

fixed brook_fixed(double value)
{
    return brook_fixed_byte((unsigned char)((fmin(fmax(value, 0.0), 1.0) * 255.0) + 0.5));
}

float4 streamSize(BrookStream stream)
{
    const BrookSize size = brook_size(stream);
    const float rows =
        (brook_checked(stream, "streamSize").storage->dimensions == 2U) ? (float)size.height : 0.0f;
    return float4((float)size.width, rows, 0.0f, 0.0f);
}

BrookCorner brook_corner_1d(long element)
{
    const BrookCorner corner = {element, 0, false};
    return corner;
}

BrookCorner brook_corner_2d(int2 element)
{
    const BrookCorner corner = {element.x, element.y, true};
    return corner;
}

BrookStream brook_same_stream(const BrookStream *stream)
{
    return *stream;
}

BrookStream brook_variable(void *variable)
{
    const BrookStream stream = {.variable = variable};
    return stream;
}

static void print_scalar(const char *before, float value)
{
    if (isnan(value) || isinf(value)) {
        (void)printf("%s%s", before, isnan(value) ? "NaN" : "inf");
    } else {
        (void)printf("%s%3.2f", before, (fabsf(value) < 1e-6f) ? 0.0 : (double)value);
    }
}

static void print_element(const BrookElement *element, const uint8_t *bytes)
{
    const bool is_scalar = (element->part_count == 1U) && (element->parts[0].lanes == 1U);
    const char *before = is_scalar ? "" : "{";
    for (size_t part = 0U; part < element->part_count; part++) {
        for (size_t lane = 0U; lane < element->parts[part].lanes; lane++) {
            print_scalar(before, brook_lane_value(&element->parts[part], bytes, lane));
            before = ", ";
        }
    }
    (void)fputs(is_scalar ? " " : "}", stdout);
}

void brook_print(BrookStream stream)
{
    const BrookElement *element = brook_checked(stream, "streamPrint").storage->element;
    const BrookSize size = brook_size(stream);
    const size_t count =
        ((size.width > 0) && (size.height > 0)) ? ((size_t)size.width * (size_t)size.height) : 0U;
    uint8_t *bytes = calloc(count + 1U, element->size);
    brook_download(stream, bytes, count * element->size);
    for (size_t i = 0U; (bytes != NULL) && (i < count); i++) {
        print_element(element, &bytes[i * element->size]);
        if (((i + 1U) % (size_t)size.width) == 0U) {
            (void)putchar('\n');
        }
    }
    free(bytes);
}
