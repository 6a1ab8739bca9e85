#include "core/base/arena.h"

#include <setjmp.h>
#include <stdalign.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

/* In tests each allocation can get a block of its own, so that an overrun or a failure shows. */
#if defined(__SANITIZE_ADDRESS__) || defined(FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION) ||          \
    defined(BLOCK_PER_ALLOCATION)
enum { SHARED_BLOCK_SIZE = 0, ALIGNMENT = 1 };
#else
enum { SHARED_BLOCK_SIZE = 64 * 1024, ALIGNMENT = alignof(max_align_t) };
#endif

/* Page faults would be a third of the time that a long shader takes. So an arena that has filled
 * some small blocks goes on with mapped ones, which the kernel can back by one huge page each. */
enum { SMALL_BLOCKS = 8, HUGE_PAGE_SIZE = 2 << 20 };

struct ArenaBlock {
    ArenaBlock *next;
    size_t used;
    size_t size;
    unsigned number; /* among the shared blocks, from 1; 0 for that of a single allocation */
    alignas(max_align_t) unsigned char data[];
};

void arena_free(Arena *arena)
{
    while (arena->blocks) {
        ArenaBlock *next = arena->blocks->next;
        if (arena->blocks->number > SMALL_BLOCKS)
            munmap(arena->blocks, HUGE_PAGE_SIZE);
        else
            free(arena->blocks);
        arena->blocks = next;
    }
}

static ArenaBlock *map_huge_block(void)
{
    char *wide = mmap(NULL, (size_t)2 * HUGE_PAGE_SIZE, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (wide == MAP_FAILED)
        return NULL;
    const size_t before = -(uintptr_t)wide % HUGE_PAGE_SIZE;
    char *aligned = wide + before;
    if (before > 0)
        munmap(wide, before);
    munmap(aligned + HUGE_PAGE_SIZE, HUGE_PAGE_SIZE - before);
#ifdef MADV_HUGEPAGE
    madvise(aligned, HUGE_PAGE_SIZE, MADV_HUGEPAGE);
#endif
    return (ArenaBlock *)(void *)aligned;
}

static ArenaBlock *add_shared_block(Arena *arena)
{
    const unsigned number = arena->blocks ? arena->blocks->number + 1 : 1;
    const bool is_huge = number > SMALL_BLOCKS;
    ArenaBlock *block =
        is_huge ? map_huge_block() : calloc(1, sizeof(ArenaBlock) + SHARED_BLOCK_SIZE);
    if (!block)
        return NULL;
    block->size = is_huge ? HUGE_PAGE_SIZE - sizeof(ArenaBlock) : SHARED_BLOCK_SIZE;
    block->number = number;
    block->next = arena->blocks;
    arena->blocks = block;
    return block;
}

/* A block for one large allocation. It goes second in the list, so that the first block goes on
 * serving small requests. */
static ArenaBlock *add_single_block(Arena *arena, size_t size)
{
    ArenaBlock *block = calloc(1, sizeof(ArenaBlock) + size);
    if (!block)
        return NULL;
    ArenaBlock **link = arena->blocks ? &arena->blocks->next : &arena->blocks;
    block->size = size;
    block->next = *link;
    *link = block;
    return block;
}

void *arena_try_alloc(Arena *arena, size_t count, size_t size)
{
    if (size != 0 && count > SIZE_MAX / 2 / size)
        return NULL;
    const size_t needed = (count * size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    ArenaBlock *block = arena->blocks;
    if (!block || block->size - block->used < needed)
        block = needed + 1 > SHARED_BLOCK_SIZE / 4 ? add_single_block(arena, needed)
                                                   : add_shared_block(arena);
    if (!block)
        return NULL;
    void *memory = block->data + block->used;
    block->used += needed;
    return memory;
}

static _Thread_local Cleanup *latest_cleanup;

Cleanup *cleanup_push(Cleanup *cleanup)
{
    Cleanup *earlier = latest_cleanup;
    latest_cleanup = cleanup;
    return earlier;
}

void cleanup_pop(const Cleanup *cleanup)
{
    latest_cleanup = cleanup->earlier;
}

void free_scratch(void *arena)
{
    arena_free(arena);
}

static void jump_back(void *place)
{
    longjmp(*(jmp_buf *)place, 1);
}

bool arena_attempt(void (*work)(void *argument), void *argument)
{
    jmp_buf place;
    Cleanup way_back = {jump_back, &place, cleanup_push(&way_back)};
    if (setjmp(place) != 0) {
        cleanup_pop(&way_back);
        return false;
    }
    work(argument);
    cleanup_pop(&way_back);
    return true;
}

void *arena_alloc(Arena *arena, size_t count, size_t size)
{
    void *memory = arena_try_alloc(arena, count, size);
    if (memory)
        return memory;
    for (const Cleanup *cleanup = latest_cleanup; cleanup; cleanup = cleanup->earlier)
        cleanup->release(cleanup->resource);
    fputs("glstep: out of memory\n", stderr);
    abort();
}

void *arena_copy(Arena *arena, const void *data, size_t size)
{
    void *copy = arena_alloc(arena, size + 1, 1);
    if (size > 0)
        memcpy(copy, data, size);
    return copy;
}

char *arena_string(Arena *arena, const char *string)
{
    return string ? arena_copy(arena, string, strlen(string)) : NULL;
}

char *arena_vformat(Arena *arena, const char *format, va_list args)
{
    va_list measure;
    va_copy(measure, args);
    const int length = vsnprintf(NULL, 0, format, measure);
    va_end(measure);
    const size_t size = length > 0 ? (size_t)length + 1 : 1;
    char *string = arena_alloc(arena, size, 1);
    vsnprintf(string, size, format, args);
    return string;
}

char *arena_format(Arena *arena, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    char *string = arena_vformat(arena, format, args);
    va_end(args);
    return string;
}
