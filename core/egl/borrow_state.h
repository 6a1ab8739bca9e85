/* What borrow.c shares with borrow_fixed.c and borrow_storage.c. */
#ifndef GLSTEP_CORE_EGL_BORROW_STATE_H
#define GLSTEP_CORE_EGL_BORROW_STATE_H

#include "core/base/arena.h"

#include <EGL/egl.h>
#include <GLES2/gl2.h>
#include <stdbool.h>

/* Versions are written 20 for 2.0. */
enum { NEVER = 1000 };

/* Declares a member, and loads it. */
// NOLINTNEXTLINE(bugprone-macro-parentheses)
#define ES2_CALL(name) __typeof__(gl##name) *name
#define LOAD_CALL(calls, name)                                                                     \
    ((calls)->name = (__typeof__((calls)->name))eglGetProcAddress("gl" #name))

/* The state that only a desktop compatibility context has. */
typedef struct BorrowedFixed BorrowedFixed;

NEVER_NULL BorrowedFixed *borrow_fixed_create(Arena *arena, int version);
void borrow_fixed_begin(BorrowedFixed *fixed);
void borrow_fixed_end(BorrowedFixed *fixed);

/* All that a dispatch changes: the program, and the bindings of storage buffers. */
typedef struct BorrowedStorage BorrowedStorage;

NEVER_NULL BorrowedStorage *borrow_storage_create(Arena *arena);
void borrow_storage_begin(BorrowedStorage *storage);
void borrow_storage_end(const BorrowedStorage *storage);

#endif
