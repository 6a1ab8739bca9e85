#include "compare.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

bool load_data(const char *program, const char *name, void *data, size_t size)
{
    char path[4096];
    const char *slash = strrchr(program, '/');
    snprintf(path, sizeof path, "%.*sdata/%s", slash ? (int)(slash - program) + 1 : 0, program,
             name);
    const int file = open(path, O_RDONLY);
    size_t done = 0;
    ssize_t count;
    while (done < size && (count = read(file, (char *)data + done, size - done)) > 0)
        done += (size_t)count;
    char more;
    const bool whole = file >= 0 && done == size && read(file, &more, 1) == 0;
    if (file >= 0)
        close(file);
    if (!whole)
        fprintf(stderr, "%s: it is missing, or does not have %zu bytes\n", path, size);
    return whole;
}

typedef struct TypedArray {
    GlrtScalar type;
    const void *values;
} TypedArray;

static double scalar_of(const void *array, size_t index)
{
    const TypedArray *typed = array;
    return glrt_scalar_get(typed->type, typed->values, (ptrdiff_t)index);
}

static Numbers numbers_of(const TypedArray *array)
{
    const NumberKind other = array->type == GLRT_FLOAT64 ? NUMBER_DOUBLE : NUMBER_INTEGER;
    return (Numbers){array, scalar_of, array->type == GLRT_FLOAT32 ? NUMBER_SINGLE : other};
}

bool compare(const Golden *golden, GlrtScalar type, const void *result)
{
    const TypedArray expected = {golden->type, golden->values};
    const TypedArray actual = {type, result};
    const ArrayPair pair = {numbers_of(&expected), numbers_of(&actual), golden->count,
                            golden->width, golden->channels};
    const Verdict verdict = rule_judge(golden->tolerance, &pair);
    printf("%s %s: %s %.3g (at most %.3g)\n", verdict.within ? "pass" : "FAIL", golden->name,
           verdict.measure_name, verdict.measure, verdict.limit);
    if (!verdict.within && verdict.wrong > 0)
        printf("  the worst value is number %zu: %.9g, where %.9g is due\n", verdict.worst.index,
               verdict.worst.actual, verdict.worst.expected);
    return verdict.within;
}
