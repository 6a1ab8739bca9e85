/* Display lists. Their calls lie one after another in one pool, which closes up when a list goes.
 * The lists themselves are sorted by group and name. */
#include "runtime/legacy/calls.h"
#include <string.h>

/* A call in a list: this, its numbers without the zeros at their ends, and any data. */
typedef struct ListedHead {
    LegacyHandler *run;
    uint32_t size; /* of the data, before which the pixel store stands */
    uint8_t wholes;
    uint8_t reals;
} ListedHead;

/* A list that is running, or the names that glCallLists has yet to call. */
typedef struct ListFrame {
    const unsigned char *next;
    const unsigned char *end;
    GLenum type; /* of the names, or 0 */
} ListFrame;

static size_t list_count;
static size_t used_bytes;
static size_t open_start;
static bool has_overflowed;
static bool has_lost_list; /* so any name that has no list may stand for it */
static GLuint highest_name;

static ListFrame frames[2 * LEGACY_LIST_NESTING];
static size_t frame_count;

static unsigned char *byte_at(size_t offset)
{
    return &((unsigned char *)legacy_memory.list_words.items)[offset];
}

static size_t padded(size_t size)
{
    return (size + 7U) / 8U * 8U;
}

/* The place of the first list that does not come before this name. */
static size_t place_of(GLuint name)
{
    const LegacyList *lists = legacy_memory.lists.items;
    size_t low = 0;
    size_t high = list_count;
    while (low < high) {
        const size_t middle = (low + high) / 2U;
        const LegacyName id = lists[middle].id;
        if (id.group < legacy_gl->group || (id.group == legacy_gl->group && id.name < name)) {
            low = middle + 1U;
        } else {
            high = middle;
        }
    }
    return low;
}

static LegacyList *list_at(size_t place)
{
    LegacyList *list = place < list_count ? legacy_item(&legacy_memory.lists, place) : NULL;
    return list != NULL && list->id.group == legacy_gl->group ? list : NULL;
}

static LegacyList *find_list(GLuint name)
{
    LegacyList *list = list_at(place_of(name));
    return list != NULL && list->id.name == name ? list : NULL;
}

static void remove_list(LegacyList *list)
{
    const LegacyList gone = *list;
    LegacyList *lists = legacy_memory.lists.items;
    list_count--;
    (void)memmove(list, &list[1], (list_count - (size_t)(list - lists)) * sizeof *list);
    used_bytes -= gone.size;
    (void)memmove(byte_at(gone.offset), byte_at(gone.offset + gone.size), used_bytes - gone.offset);
    open_start -= open_start > gone.offset ? gone.size : 0U;
    for (size_t i = 0; i < list_count; i++) {
        lists[i].offset -= lists[i].offset > gone.offset ? gone.size : 0U;
    }
}

static uint8_t used_words(const void *numbers, size_t count)
{
    const uint32_t zero = 0;
    size_t used = count;
    while (used > 0U && memcmp(&((const char *)numbers)[4U * (used - 1U)], &zero, 4) == 0) {
        used--;
    }
    return (uint8_t)used;
}

static size_t numbers_size(const ListedHead *head)
{
    return padded(sizeof *head + 4U * ((size_t)head->wholes + head->reals));
}

static size_t data_size(size_t size)
{
    return size > 0U ? sizeof(PixelStore) + padded(size) : 0U;
}

static void record(const LegacyCall *call)
{
    const LegacyPool *pool = &legacy_memory.list_words;
    const ListedHead head = {call->run, (uint32_t)call->size,
                             used_words(call->i, LEGACY_COUNT(call->i)),
                             used_words(call->f, LEGACY_COUNT(call->f))};
    const size_t size = numbers_size(&head) + data_size(call->size);
    if (!has_overflowed && size > pool->count * pool->size - used_bytes) {
        has_overflowed = true;
        legacy_full(pool);
    }
    if (has_overflowed) {
        return;
    }
    unsigned char *at = byte_at(used_bytes);
    (void)memcpy(at, &head, sizeof head);
    (void)memcpy(&at[sizeof head], call->i, 4U * head.wholes);
    (void)memcpy(&at[sizeof head + 4U * head.wholes], call->f, 4U * head.reals);
    if (call->size > 0U) {
        (void)memcpy(&at[numbers_size(&head)], &call->store, sizeof call->store);
        (void)memcpy(&at[numbers_size(&head) + sizeof call->store], call->data, call->size);
    }
    used_bytes += size;
}

static void replay(ListFrame *frame)
{
    const unsigned char *at = frame->next;
    ListedHead head;
    (void)memcpy(&head, at, sizeof head);
    LegacyCall call;
    call.run = head.run;
    call.size = head.size;
    call.data = NULL;
    (void)memset(call.i, 0, sizeof call.i);
    (void)memset(call.f, 0, sizeof call.f);
    for (size_t i = 0; i < head.wholes; i++) {
        (void)memcpy(&call.i[i], &at[sizeof head + 4U * i], 4);
    }
    for (size_t i = 0; i < head.reals; i++) {
        (void)memcpy(&call.f[i], &at[sizeof head + 4U * (head.wholes + i)], 4);
    }
    if (head.size > 0U) {
        (void)memcpy(&call.store, &at[numbers_size(&head)], sizeof call.store);
        call.data = &at[numbers_size(&head) + sizeof call.store];
    }
    frame->next = &at[numbers_size(&head) + data_size(head.size)];
    call.run(&call);
}

void legacy_new_list(GLuint name, GLenum mode)
{
    if (legacy_check(name != 0U, GL_INVALID_VALUE) &&
        legacy_check(mode == GL_COMPILE || mode == GL_COMPILE_AND_EXECUTE, GL_INVALID_ENUM) &&
        legacy_check(legacy_recorder == NULL && !legacy_batch.is_open, GL_INVALID_OPERATION)) {
        legacy_gl->list = name;
        legacy_gl->list_mode = mode;
        legacy_recorder = record;
        open_start = used_bytes;
        has_overflowed = false;
    }
}

/* A list that did not fit is kept as one that is broken, so that no call of it goes unnoticed. */
void legacy_end_list(void)
{
    const GLuint name = legacy_gl->list;
    if (!legacy_check(legacy_recorder != NULL && name != 0U, GL_INVALID_OPERATION)) {
        return;
    }
    legacy_recorder = NULL;
    legacy_gl->list = 0;
    legacy_gl->list_mode = 0;
    highest_name = name > highest_name ? name : highest_name;
    LegacyList *old = find_list(name);
    if (old != NULL) {
        remove_list(old);
    }
    const bool has_room = list_count < legacy_memory.lists.count;
    used_bytes = has_overflowed || !has_room ? open_start : used_bytes;
    if (has_room) {
        const size_t place = place_of(name);
        LegacyList *list = legacy_item(&legacy_memory.lists, place);
        (void)memmove(&list[1], list, (list_count - place) * sizeof *list);
        *list = (LegacyList){
            {name, legacy_gl->group, false}, open_start, used_bytes - open_start, has_overflowed};
        list_count++;
    } else {
        has_lost_list = true;
        legacy_full(&legacy_memory.lists);
    }
}

GLuint legacy_generate_lists(GLsizei count)
{
    const GLuint largest_base = 1U << 24U; /* a float holds it */
    GLuint first = highest_name + 1U;
    if (!legacy_check(count >= 0, GL_INVALID_VALUE) || count == 0) {
        return 0;
    }
    if (highest_name > largest_base || (GLuint)count > largest_base - highest_name) {
        /* Takes the lowest run of names that no list has. */
        first = 1;
        for (size_t i = place_of(1);
             list_at(i) != NULL && list_at(i)->id.name - first < (GLuint)count; i++) {
            first = list_at(i)->id.name + 1U;
        }
    }
    highest_name = first + (GLuint)count - 1U;
    return first;
}

void legacy_delete_lists(GLuint first, GLsizei count)
{
    const size_t place = place_of(first);
    bool goes_on = legacy_check(count >= 0, GL_INVALID_VALUE);
    while (goes_on) {
        LegacyList *list = list_at(place);
        goes_on = list != NULL && list->id.name - first < (GLuint)count;
        if (goes_on) {
            remove_list(list);
        }
    }
}

GLboolean legacy_is_list(GLuint name)
{
    return find_list(name) != NULL;
}

static size_t name_size(GLenum type)
{
    return type >= GL_2_BYTES && type <= GL_4_BYTES ? type - GL_2_BYTES + 2U : number_size(type);
}

/* GL_2_BYTES and its like have the highest byte first. */
static GLuint name_at(const unsigned char *at, GLenum type)
{
    GLuint name = 0;
    for (size_t i = 0; number_size(type) == 0U && i < name_size(type); i++) {
        name = name << 8U | at[i];
    }
    return number_size(type) > 0U ? (GLuint)(int64_t)number_in_memory(at, type) : name;
}

static void push_frame(const unsigned char *start, size_t size, GLenum type)
{
    size_t lists = 0;
    for (size_t i = 0; frame_count >= LEGACY_LIST_NESTING && i < frame_count; i++) {
        lists += frames[i].type == 0U ? 1U : 0U;
    }
    if (lists < LEGACY_LIST_NESTING && frame_count < LEGACY_COUNT(frames)) {
        frames[frame_count] = (ListFrame){start, &start[size], type};
        frame_count++;
    }
}

static void push_list(GLuint name)
{
    const LegacyList *list = find_list(name);
    if (list != NULL && list->is_broken) {
        legacy_full(&legacy_memory.list_words);
    } else if (list != NULL) {
        push_frame(byte_at(list->offset), list->size, 0);
    } else if (has_lost_list) {
        legacy_full(&legacy_memory.lists);
    }
}

/* With data, it calls those names, and its whole number is their type. A call from a list only adds
 * to the frames, so the C stack does not grow. */
void legacy_call_list(const LegacyCall *call)
{
    const bool is_outermost = frame_count == 0U;
    if (call->size > 0U) {
        push_frame(call->data, call->size, (GLenum)call->i[0]);
    } else {
        push_list((GLuint)call->i[0]);
    }
    while (is_outermost && frame_count > 0U) {
        ListFrame *frame = &frames[frame_count - 1U];
        const unsigned char *at = frame->next;
        legacy_cuts_from_last = true;
        if (at == frame->end) {
            frame_count--;
        } else if (frame->type == 0U) {
            replay(frame);
        } else {
            frame->next = &at[name_size(frame->type)];
            push_list((GLuint)legacy_gl->state.list_base + name_at(at, frame->type));
        }
    }
    legacy_cuts_from_last = !is_outermost;
}

void legacy_give_lists(GLsizei count, GLenum type, const void *names)
{
    if (legacy_check(count >= 0, GL_INVALID_VALUE) &&
        legacy_check(name_size(type) > 0U, GL_INVALID_ENUM) && count > 0 && names != NULL) {
        const LegacyCall call = {.run = legacy_call_list,
                                 .i = {(GLint)type},
                                 .data = names,
                                 .size = (size_t)count * name_size(type)};
        legacy_submit(&call);
    }
}
