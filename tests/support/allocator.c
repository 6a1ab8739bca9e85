#include "tests/support/allocator.h"

#include <stddef.h>

long allocations;
long releases;
long allocation_limit = LONG_MAX;

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's --wrap chooses these names
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void __real_free(void *memory);
void *__wrap_malloc(size_t size);
void *__wrap_calloc(size_t count, size_t size);
void __wrap_free(void *memory);

void *__wrap_malloc(size_t size)
{
    if (allocations >= allocation_limit)
        return NULL;
    allocations++;
    return __real_malloc(size);
}

void *__wrap_calloc(size_t count, size_t size)
{
    if (allocations >= allocation_limit)
        return NULL;
    allocations++;
    return __real_calloc(count, size);
}

void __wrap_free(void *memory)
{
    releases += memory != NULL;
    __real_free(memory);
}
// NOLINTEND(bugprone-reserved-identifier)
