/* Keeps one record for each EGL context that has called the layer. */
#include "glsc2/layer/layer.h"

#include <EGL/egl.h>
#include <pthread.h>

typedef struct Entry Entry;
struct Entry {
    ScContext context;
    EGLDisplay display;
    EGLContext handle;
    pthread_t thread; /* that last used it */
    Entry *next;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Entry *entries;

/* Stands in for a record that there is no memory for, so that an error can still be kept. */
static _Thread_local ScContext spare;

static void remove_entry(Entry **link)
{
    Arena arena = (*link)->context.arena;
    *link = (*link)->next;
    arena_free(&arena);
}

/* A destroyed context lives on while it is current, so another thread's are left alone. */
static void forget_destroyed_contexts(void)
{
    for (Entry **link = &entries; *link;) {
        EGLint id = 0;
        if (pthread_equal((*link)->thread, pthread_self()) &&
            !eglQueryContext((*link)->display, (*link)->handle, EGL_CONFIG_ID, &id))
            remove_entry(link);
        else
            link = &(*link)->next;
    }
    eglGetError();
}

static Entry *add_entry(EGLContext handle)
{
    forget_destroyed_contexts();
    Arena arena = {0};
    Entry *entry = arena_try_alloc(&arena, 1, sizeof *entry);
    if (!entry)
        return NULL;
    *entry = (Entry){
        .context = spare, .display = eglGetCurrentDisplay(), .handle = handle, .next = entries};
    entry->context.arena = arena;
    spare.error = GL_NO_ERROR;
    entries = entry;
    return entry;
}

ScContext *sc_context(void)
{
    EGLContext handle = eglGetCurrentContext();
    pthread_mutex_lock(&lock);
    Entry *entry = entries;
    while (entry && entry->handle != handle)
        entry = entry->next;
    if (!entry)
        entry = add_entry(handle);
    if (entry)
        entry->thread = pthread_self();
    pthread_mutex_unlock(&lock);
    return entry ? &entry->context : &spare;
}

bool sc_context_is_kept(const ScContext *context)
{
    return context != &spare;
}

__attribute__((destructor)) static void forget_all_contexts(void)
{
    pthread_mutex_lock(&lock);
    while (entries)
        remove_entry(&entries);
    pthread_mutex_unlock(&lock);
}
