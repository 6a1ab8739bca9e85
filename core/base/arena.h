/* The one way to own memory: an arena frees all that it gave out, at once. */
#ifndef GLSTEP_CORE_BASE_ARENA_H
#define GLSTEP_CORE_BASE_ARENA_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>

#define PRINTF_LIKE(format_index, first) __attribute__((format(printf, format_index, first)))
#define NEVER_NULL __attribute__((returns_nonnull))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

typedef struct ArenaBlock ArenaBlock;

/* A zeroed Arena is empty and ready for use. */
typedef struct Arena {
    ArenaBlock *blocks;
} Arena;

/* Frees everything and leaves the arena empty. */
void arena_free(Arena *arena);

/* Returns `count` zeroed items, or NULL when memory is short. Use it wherever the size comes from
 * a user's data. */
void *arena_try_alloc(Arena *arena, size_t count, size_t size);

/* The same for small, bounded sizes. When memory is short it does not return: it runs the thread's
 * clean-ups, the latest first, and then leaves arena_attempt(), or else aborts. */
NEVER_NULL void *arena_alloc(Arena *arena, size_t count, size_t size);

/* Runs `work`, and returns false if a lack of memory cut it short. A library must not abort, so its
 * entry points allocate inside one. */
bool arena_attempt(void (*work)(void *argument), void *argument);

typedef struct Cleanup {
    void (*release)(void *resource); /* must not allocate */
    void *resource;
    struct Cleanup *earlier;
} Cleanup;

/* Adds a clean-up until the end of the enclosing block. Code that a library can reach needs one
 * for each resource, other than a scratch arena, that only its local variables know of. */
#define ON_OUT_OF_MEMORY(release, resource) NAMED_CLEANUP(release##_cleanup, release, resource)

/* Declares an arena that is freed when the enclosing block ends, in whatever way. */
#define SCRATCH_ARENA(name)                                                                        \
    __attribute__((cleanup(arena_free))) Arena name = {0};                                         \
    NAMED_CLEANUP(name##_cleanup, free_scratch, &(name))

/* What those two are made of. */
#define NAMED_CLEANUP(name, release, resource)                                                     \
    __attribute__((cleanup(cleanup_pop), unused))                                                  \
    Cleanup name = {(release), (resource), cleanup_push(&(name))}
Cleanup *cleanup_push(Cleanup *cleanup);
void cleanup_pop(const Cleanup *cleanup);
void free_scratch(void *arena);

#define arena_new(arena, Type) ((Type *)arena_alloc((arena), 1, sizeof(Type)))

/* Copies `size` bytes and adds a NUL after them. */
NEVER_NULL void *arena_copy(Arena *arena, const void *data, size_t size);
/* NULL gives NULL. */
char *arena_string(Arena *arena, const char *string);
NEVER_NULL char *arena_format(Arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);
NEVER_NULL char *arena_vformat(Arena *arena, const char *format, va_list args) PRINTF_LIKE(2, 0);

#endif
