/* A transform between buffers may take only microseconds, so this makes few calls. ES 2.0's header
 * has none of these names. */
#include "core/egl/borrow_state.h"

#include <stdint.h>

enum {
    COPY_WRITE_BUFFER = 0x8F37, /* also the name of its binding */
    STORAGE_BUFFER = 0x90D2,
    STORAGE_BUFFER_BINDING = 0x90D3,
    STORAGE_BUFFER_START = 0x90D4,
    STORAGE_BUFFER_SIZE = 0x90D5,
};

/* As many as ES 3.1 guarantees. */
enum { STORAGE_BINDINGS = 4 };

typedef struct SavedRange {
    GLint buffer;
    int64_t start;
    int64_t size; /* 0 for the whole buffer */
} SavedRange;

struct BorrowedStorage {
    ES2_CALL(BindBuffer);
    ES2_CALL(GetIntegerv);
    ES2_CALL(UseProgram);
    void (*BindBufferBase)(GLenum target, GLuint index, GLuint buffer);
    void (*BindBufferRange)(GLenum target, GLuint index, GLuint buffer, GLintptr start,
                            GLsizeiptr size);
    void (*GetIntegeri_v)(GLenum name, GLuint index, GLint *value);
    void (*GetInteger64i_v)(GLenum name, GLuint index, int64_t *value);

    GLint program, buffer, copy_target;
    SavedRange ranges[STORAGE_BINDINGS];
};

BorrowedStorage *borrow_storage_create(Arena *arena)
{
    BorrowedStorage *storage = arena_new(arena, BorrowedStorage);
    LOAD_CALL(storage, BindBuffer);
    LOAD_CALL(storage, GetIntegerv);
    LOAD_CALL(storage, UseProgram);
    LOAD_CALL(storage, BindBufferBase);
    LOAD_CALL(storage, BindBufferRange);
    LOAD_CALL(storage, GetIntegeri_v);
    LOAD_CALL(storage, GetInteger64i_v);
    return storage;
}

void borrow_storage_begin(BorrowedStorage *storage)
{
    storage->GetIntegerv(GL_CURRENT_PROGRAM, &storage->program);
    storage->GetIntegerv(STORAGE_BUFFER_BINDING, &storage->buffer);
    storage->GetIntegerv(COPY_WRITE_BUFFER, &storage->copy_target);
    for (GLuint i = 0; i < STORAGE_BINDINGS; i++) {
        SavedRange *range = &storage->ranges[i];
        *range = (SavedRange){0};
        storage->GetIntegeri_v(STORAGE_BUFFER_BINDING, i, &range->buffer);
        if (range->buffer == 0)
            continue;
        storage->GetInteger64i_v(STORAGE_BUFFER_START, i, &range->start);
        storage->GetInteger64i_v(STORAGE_BUFFER_SIZE, i, &range->size);
    }
}

/* Binding to an index sets the general binding too, so that comes last. */
void borrow_storage_end(const BorrowedStorage *storage)
{
    for (GLuint i = 0; i < STORAGE_BINDINGS; i++) {
        const SavedRange *range = &storage->ranges[i];
        if (range->size > 0)
            storage->BindBufferRange(STORAGE_BUFFER, i, (GLuint)range->buffer,
                                     (GLintptr)range->start, (GLsizeiptr)range->size);
        else
            storage->BindBufferBase(STORAGE_BUFFER, i, (GLuint)range->buffer);
    }
    storage->BindBuffer(STORAGE_BUFFER, (GLuint)storage->buffer);
    storage->BindBuffer(COPY_WRITE_BUFFER, (GLuint)storage->copy_target);
    storage->UseProgram((GLuint)storage->program);
}
