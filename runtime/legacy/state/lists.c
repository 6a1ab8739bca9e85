/* Display lists. Their calls lie one after another in one pool, which closes up when a list goes.
 * The lists themselves are sorted by group and name. */
#include "runtime/legacy/calls.h"
#include <string.h>

/* A call in a list: this, its numbers without the zeros at their ends, and any data. A run of
 * attributes has all its numbers, and no pixel store. */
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

/* Names that glGenLists gave and that have no calls yet. GL counts them as empty lists. A program
 * may take thousands and fill a few, so they have no places in the pool. */
typedef struct BlankLists {
    unsigned group;
    GLuint first;
    GLuint end; /* equal to `first` in a free place */
} BlankLists;

static BlankLists blank_lists[64];
static bool has_lost_blanks;

static size_t list_count;
static size_t used_bytes;
static size_t open_start;
static bool has_overflowed;
/* The attributes at the end of the open list. */
static size_t run_size;
static GLint run_numbers[RUN_NUMBERS];
static GLuint last_name; /* that glGenLists gave */

static ListFrame frames[2 * LEGACY_LIST_NESTING];
static size_t frame_count;

static unsigned char *byte_at(size_t offset)
{
    unsigned char *bytes = legacy_memory.list_words.items;
    return &bytes[offset];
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

static void add_blanks(GLuint first, GLuint end)
{
    BlankLists *vacant = NULL;
    for (size_t i = 0; i < LEGACY_COUNT(blank_lists); i++) {
        BlankLists *run = &blank_lists[i];
        if (run->first == run->end) {
            vacant = run;
        } else if (run->group == legacy_gl->group && run->end == first) {
            run->end = end;
            return;
        } else {
            /* It is another run. */
        }
    }
    if (vacant != NULL) {
        *vacant = (BlankLists){legacy_gl->group, first, end};
    }
    has_lost_blanks = has_lost_blanks || vacant == NULL;
}

static void remove_blanks(GLuint first, GLuint count)
{
    const GLuint end = count < UINT32_MAX - first ? first + count : UINT32_MAX;
    for (size_t i = 0; count > 0U && i < LEGACY_COUNT(blank_lists); i++) {
        const BlankLists run = blank_lists[i];
        if (run.group == legacy_gl->group && first < run.end && run.first < end) {
            blank_lists[i].end = first > run.first ? first : run.first;
            if (end < run.end) {
                add_blanks(end, run.end);
            }
        }
    }
}

static void remove_list(size_t place)
{
    LegacyList *lists = legacy_memory.lists.items;
    const LegacyList gone = lists[place];
    legacy_lend_room(NULL, 0);
    list_count--;
    (void)memmove(&lists[place], &lists[place + 1U], (list_count - place) * sizeof gone);
    used_bytes -= gone.size;
    (void)memmove(byte_at(gone.offset), byte_at(gone.offset + gone.size), used_bytes - gone.offset);
    open_start -= open_start > gone.offset ? gone.size : 0U;
    for (size_t i = 0; i < list_count; i++) {
        lists[i].offset -= lists[i].offset > gone.offset ? gone.size : 0U;
    }
}

static uint8_t used_words(const void *numbers, size_t count)
{
    const unsigned char *bytes = numbers;
    size_t used = 4U * count;
    while (used > 0U && bytes[used - 1U] == 0U) {
        used--;
    }
    return (uint8_t)((used + 3U) / 4U);
}

static size_t numbers_size(const ListedHead *head)
{
    return padded(sizeof *head + 4U * ((size_t)head->wholes + head->reals));
}

static size_t store_size(const ListedHead *head)
{
    return head->size > 0U && head->run != legacy_set_attributes ? padded(sizeof(PixelStore)) : 0U;
}

static size_t listed_size(const ListedHead *head)
{
    return numbers_size(head) + store_size(head) + padded(head->size);
}

static void put_bytes(size_t offset, const void *from, size_t size)
{
    if (size > 0U) {
        (void)memcpy(byte_at(offset), from, size);
    }
}

static void end_run(void)
{
    run_size = 0;
    (void)memset(run_numbers, 0, sizeof run_numbers);
}

static size_t room_in_lists(void)
{
    return legacy_memory.list_words.count * legacy_memory.list_words.size;
}

/* What no list needs serves for meshes, unless one is being written. */
static void lend_rest(void)
{
    legacy_lend_room(byte_at(used_bytes),
                     legacy_recorder == NULL ? room_in_lists() - used_bytes : 0U);
}

/* Writes a call at `start`. The first `earlier` bytes of its data are there already. */
static void put_call(size_t start, ListedHead head, const LegacyCall *call, size_t earlier)
{
    if (!has_overflowed &&
        (call->size > UINT32_MAX - earlier || listed_size(&head) > room_in_lists() - start)) {
        has_overflowed = true;
        legacy_full(&legacy_memory.list_words);
    }
    if (!has_overflowed) {
        const size_t wholes = 4U * (size_t)head.wholes;
        const size_t store = start + numbers_size(&head);
        put_bytes(start, &head, sizeof head);
        put_bytes(start + sizeof head, call->i, wholes);
        put_bytes(start + sizeof head + wholes, call->f, 4U * (size_t)head.reals);
        put_bytes(store, &call->store, store_size(&head) > 0U ? sizeof call->store : 0U);
        put_bytes(store + store_size(&head) + earlier, call->data, call->size);
        used_bytes = start + listed_size(&head);
    }
}

/* Writes the run's numbers anew, and adds an attribute to it unless that is NULL. */
static void extend_run(const LegacyAttribute *added)
{
    LegacyCall call = {.data = added, .size = added != NULL ? sizeof *added : 0U};
    ListedHead head = {legacy_set_attributes, (uint32_t)run_size, RUN_NUMBERS, 0};
    const size_t start = used_bytes - (run_size > 0U ? listed_size(&head) : 0U);
    (void)memcpy(call.i, run_numbers, sizeof run_numbers);
    head.size += (uint32_t)call.size;
    put_call(start, head, &call, run_size);
    run_size = head.size;
}

static void record(const LegacyCall *call)
{
    if (call->run == legacy_set_attributes) {
        const LegacyAttribute *given = call->data;
        const uint32_t slots = (uint32_t)run_numbers[RUN_SLOTS] | (uint32_t)1U << given->slot;
        run_numbers[RUN_SLOTS] = (GLint)slots;
        run_numbers[RUN_VERTICES] += given->slot == (uint32_t)SLOT_POSITION ? 1 : 0;
        extend_run(given);
        return;
    }
    if (call->run == legacy_end && run_size > 0U) {
        run_numbers[RUN_ENDS_BLOCK] = 1;
        extend_run(NULL);
    }
    const ListedHead head = {call->run, (uint32_t)call->size,
                             used_words(call->i, LEGACY_COUNT(call->i)),
                             used_words(call->f, LEGACY_COUNT(call->f))};
    put_call(used_bytes, head, call, 0);
    end_run();
}

static inline void get_bytes(void *to, const unsigned char *from, size_t size)
{
    (void)memcpy(to, from, size);
}

static void replay(ListFrame *frame)
{
    const unsigned char *at = frame->next;
    ListedHead head;
    get_bytes(&head, at, sizeof head);
    LegacyCall call;
    call.run = head.run;
    call.size = head.size;
    call.data = head.size > 0U ? &at[numbers_size(&head) + store_size(&head)] : NULL;
    (void)memset(call.i, 0, sizeof call.i);
    (void)memset(call.f, 0, sizeof call.f);
    for (size_t i = 0; i < head.wholes; i++) {
        get_bytes(&call.i[i], &at[sizeof head + 4U * i], 4);
    }
    for (size_t i = 0; i < head.reals; i++) {
        get_bytes(&call.f[i], &at[sizeof head + 4U * (head.wholes + i)], 4);
    }
    if (store_size(&head) > 0U) {
        get_bytes(&call.store, &at[numbers_size(&head)], sizeof call.store);
    }
    frame->next = &at[listed_size(&head)];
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
        end_run();
        lend_rest();
    }
}

/* A list that did not fit is empty. */
void legacy_end_list(void)
{
    const GLuint name = legacy_gl->list;
    if (!legacy_check(legacy_recorder != NULL && name != 0U, GL_INVALID_OPERATION)) {
        return;
    }
    legacy_recorder = NULL;
    legacy_gl->list = 0;
    legacy_gl->list_mode = 0;
    const size_t place = place_of(name);
    remove_blanks(name, 1);
    if (find_list(name) != NULL) {
        remove_list(place);
    }
    const bool has_room = list_count < legacy_memory.lists.count;
    used_bytes = has_overflowed || !has_room ? open_start : used_bytes;
    if (has_room) {
        LegacyList *list = legacy_item(&legacy_memory.lists, place);
        (void)memmove(&list[1], list, (list_count - place) * sizeof *list);
        *list = (LegacyList){{name, legacy_gl->group, false}, open_start, used_bytes - open_start};
        list_count++;
    } else {
        legacy_full(&legacy_memory.lists);
    }
    lend_rest();
}

/* The start of the lowest run of names from `lowest` on that no list has, or 0. */
static GLuint free_names(GLuint lowest, GLuint count)
{
    const GLuint end = LEGACY_LARGEST_WHOLE; /* so that any of them can be the list base */
    GLuint first = lowest;
    for (size_t i = place_of(first); first < end && list_at(i) != NULL; i++) {
        const GLuint taken = list_at(i)->id.name;
        if (taken - first >= count) {
            break;
        }
        first = taken < end ? taken + 1U : end;
    }
    return first < end && count <= end - first ? first : 0U;
}

/* Names go on rising, since one that was given out may have no list yet. */
GLuint legacy_generate_lists(GLsizei count)
{
    if (!legacy_check(count >= 0, GL_INVALID_VALUE) || count == 0) {
        return 0;
    }
    GLuint first = free_names(last_name + 1U, (GLuint)count);
    first = first != 0U ? first : free_names(1, (GLuint)count);
    if (first != 0U) {
        last_name = first + (GLuint)count - 1U;
        add_blanks(first, last_name + 1U);
    } else {
        legacy_lacks("run of so many free names of lists");
        legacy_spoil();
    }
    return first;
}

void legacy_delete_lists(GLuint first, GLsizei count)
{
    const size_t place = place_of(first);
    bool goes_on = legacy_check(count >= 0, GL_INVALID_VALUE);
    remove_blanks(first, goes_on ? (GLuint)count : 0U);
    while (goes_on) {
        const LegacyList *list = list_at(place);
        goes_on = list != NULL && list->id.name - first < (GLuint)count;
        if (goes_on) {
            remove_list(place);
            lend_rest();
        }
    }
}

GLboolean legacy_is_list(GLuint name)
{
    bool found = find_list(name) != NULL;
    for (size_t i = 0; !found && i < LEGACY_COUNT(blank_lists); i++) {
        const BlankLists *run = &blank_lists[i];
        found = run->group == legacy_gl->group && name >= run->first && name < run->end;
    }
    if (!found && has_lost_blanks && name != 0U) {
        legacy_lacks("answer to glIsList, after more than 64 runs of empty lists");
    }
    return found;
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
    if (list != NULL) {
        push_frame(byte_at(list->offset), list->size, 0);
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
            /* A base such as `first - ' '` can be below 0. */
            push_list((GLuint)(GLint)legacy_gl->state.list_base + name_at(at, frame->type));
        }
    }
    legacy_cuts_from_last = !is_outermost;
}

void legacy_give_lists(GLsizei count, GLenum type, const void *names)
{
    if (legacy_check(count >= 0, GL_INVALID_VALUE) &&
        legacy_check(name_size(type) > 0U, GL_INVALID_ENUM) && count > 0 && names != NULL) {
        const LegacyCall call = {.run = legacy_call_list,
                                 .i = {[0] = (GLint)type},
                                 .data = names,
                                 .size = (size_t)count * name_size(type)};
        legacy_submit(&call);
    }
}
