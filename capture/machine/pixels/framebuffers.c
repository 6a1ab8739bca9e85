/* Framebuffer objects, renderbuffers, and which images are drawn to and read. */
#include "capture/machine/calls.h"

static FramebufferObject *framebuffer_for(Machine *machine, GLenum target)
{
    const Context *context = machine->context;
    return target == GL_READ_FRAMEBUFFER ? context->read_framebuffer : context->draw_framebuffer;
}

/* What a draw buffer or read buffer names. */
static Attachment color_attachment(const Context *context, const FramebufferObject *framebuffer,
                                   Drawable *surface, GLenum buffer)
{
    if (framebuffer == &context->window)
        return (Attachment){surface && buffer != GL_NONE ? &surface->color : NULL, NULL};
    const unsigned index = buffer - GL_COLOR_ATTACHMENT0;
    return index < MAX_TARGETS ? framebuffer->colors[index] : (Attachment){0};
}

static Attachment depth_attachment(const Context *context, const FramebufferObject *framebuffer,
                                   Drawable *surface)
{
    if (framebuffer == &context->window)
        return (Attachment){surface ? &surface->depth : NULL, NULL};
    return framebuffer->depth;
}

static Image *take_image(Attachment attachment, const Problem **problem)
{
    if (!*problem)
        *problem = attachment.problem;
    return attachment.object ? attachment.object->image : NULL;
}

/* GL_FRONT or GL_BACK, or 0 for both or none. */
static GLenum side_of(GLenum buffer)
{
    if (buffer == GL_FRONT || buffer == GL_FRONT_LEFT)
        return GL_FRONT;
    return buffer == GL_BACK || buffer == GL_BACK_LEFT ? GL_BACK : 0;
}

Targets framebuffer_targets(Machine *machine)
{
    const Context *context = machine->context;
    const FramebufferObject *framebuffer = context->draw_framebuffer;
    Targets targets = {0};
    if (context->only_selects)
        return targets;
    if (framebuffer == &context->window && context->draw_surface)
        context->draw_surface->last_drawn = side_of(framebuffer->draw_buffers[0]);
    for (size_t i = 0; i < (framebuffer == &context->window ? 1 : MAX_TARGETS); i++) {
        const Attachment attachment = color_attachment(context, framebuffer, context->draw_surface,
                                                       framebuffer->draw_buffers[i]);
        targets.colors[i] = take_image(attachment, &targets.problem);
        if (targets.colors[i])
            targets.count = i + 1;
    }
    targets.depth =
        take_image(depth_attachment(context, framebuffer, context->draw_surface), &targets.problem);
    const Attachment own = {context->draw_surface ? &context->draw_surface->stencil : NULL, NULL};
    targets.stencil =
        take_image(framebuffer == &context->window ? own : framebuffer->stencil, &targets.problem);
    if (targets.stencil && targets.depth)
        targets.stencil = targets.depth;
    return targets;
}

Image *framebuffer_source(Machine *machine, const Call *call, bool depth, const Problem **problem)
{
    const Context *context = machine->context;
    const FramebufferObject *framebuffer = context->read_framebuffer;
    Drawable *surface = context->read_surface;
    *problem = NULL;
    Image *image = take_image(
        depth ? depth_attachment(context, framebuffer, surface)
              : color_attachment(context, framebuffer, surface, framebuffer->read_buffer),
        problem);
    if (!image && !*problem)
        *problem = problem_new(machine, call,
                               "the framebuffer is incomplete: its read buffer has no image");
    if (!*problem && !depth && framebuffer == &context->window && surface->is_double &&
        surface->last_drawn && surface->last_drawn != side_of(framebuffer->read_buffer))
        *problem = problem_new(machine, call,
                               "it reads one of GL_FRONT and GL_BACK after the other was drawn "
                               "to, and a pipeline keeps one image of a window");
    if (!*problem)
        *problem = transfer_problem(machine, false);
    return *problem ? NULL : image;
}

/* Attachments of unlike sizes are all held to the area that they share. */
Rect framebuffer_clip(const Machine *machine)
{
    const FramebufferObject *framebuffer = machine->context->draw_framebuffer;
    Rect shared = everywhere, any = {0};
    for (size_t i = 0; i <= MAX_TARGETS; i++) {
        const TextureObject *object =
            i < MAX_TARGETS ? framebuffer->colors[i].object : framebuffer->depth.object;
        if (!object || !object->image)
            continue;
        shared = rect_intersect(shared, texture_rect(&object->image->texture));
        any = rect_unite(any, texture_rect(&object->image->texture));
    }
    const Rect area = rect_contains(shared, any) ? everywhere : shared;
    return is_enabled(machine, GL_SCISSOR_TEST)
               ? rect_intersect(machine->context->state.scissor.rect, area)
               : area;
}

void framebuffer_spoil(Machine *machine, const Call *call, const Problem *problem)
{
    const Targets targets = framebuffer_targets(machine);
    for (size_t i = 0; i < targets.count; i++)
        image_spoil(machine, call, targets.colors[i], problem);
    if (is_enabled(machine, GL_DEPTH_TEST))
        image_spoil(machine, call, targets.depth, problem);
    if (is_enabled(machine, GL_STENCIL_TEST))
        image_spoil(machine, call, targets.stencil, problem);
}

/* GL detaches a deleted object from the bound framebuffers only. */
void framebuffers_detach(Machine *machine, const TextureObject *object)
{
    FramebufferObject *bound[] = {machine->context->draw_framebuffer,
                                  machine->context->read_framebuffer};
    for (size_t i = 0; i < COUNT_OF(bound); i++) {
        for (size_t j = 0; j < MAX_TARGETS; j++) {
            if (bound[i]->colors[j].object == object)
                bound[i]->colors[j] = (Attachment){0};
        }
        if (bound[i]->depth.object == object)
            bound[i]->depth = (Attachment){0};
        if (bound[i]->stencil.object == object)
            bound[i]->stencil = (Attachment){0};
    }
}

static void bind_framebuffer(Machine *machine, const Call *call)
{
    Context *context = machine->context;
    const GLuint name = enum_at(call, 1);
    FramebufferObject *framebuffer = object_find(machine, OBJECT_FRAMEBUFFER, name);
    if (name == 0) {
        framebuffer = &context->window;
    } else if (!framebuffer) {
        framebuffer = arena_new(machine->arena, FramebufferObject);
        framebuffer->draw_buffers[0] = framebuffer->read_buffer = GL_COLOR_ATTACHMENT0;
        object_store(machine, OBJECT_FRAMEBUFFER, name, framebuffer);
    }
    if (enum_at(call, 0) != GL_READ_FRAMEBUFFER)
        context->draw_framebuffer = framebuffer;
    if (enum_at(call, 0) != GL_DRAW_FRAMEBUFFER)
        context->read_framebuffer = framebuffer;
}

/* The rule's detail is the kind of object. */
static void delete_objects(Machine *machine, const Call *call)
{
    Context *context = machine->context;
    const ObjectKind kind = (ObjectKind)call->entry->rule->detail;
    const TraceValue *names = argument(call, 1);
    for (size_t i = 0; names->kind == TRACE_LIST && i < names->count; i++) {
        const void *object = object_find(machine, kind, trace_integer(&names->items[i]));
        if (!object)
            continue;
        if (object == context->draw_framebuffer)
            context->draw_framebuffer = &context->window;
        if (object == context->read_framebuffer)
            context->read_framebuffer = &context->window;
        framebuffers_detach(machine, object);
        object_store(machine, kind, trace_integer(&names->items[i]), NULL);
    }
}

static void attach(Machine *machine, const Call *call, Attachment attachment)
{
    FramebufferObject *framebuffer = framebuffer_for(machine, enum_at(call, 0));
    const GLenum point = enum_at(call, 1);
    if (point - GL_COLOR_ATTACHMENT0 < MAX_TARGETS)
        framebuffer->colors[point - GL_COLOR_ATTACHMENT0] = attachment;
    if (point == GL_DEPTH_ATTACHMENT || point == GL_DEPTH_STENCIL_ATTACHMENT)
        framebuffer->depth = attachment;
    if (point == GL_STENCIL_ATTACHMENT || point == GL_DEPTH_STENCIL_ATTACHMENT)
        framebuffer->stencil = attachment;
}

/* The rule's detail is the argument that names the texture. The level follows it. */
static void attach_texture(Machine *machine, const Call *call)
{
    const size_t at = (size_t)call->entry->rule->detail;
    Attachment attachment = {object_find(machine, OBJECT_TEXTURE, enum_at(call, at)), NULL};
    const TextureObject *object = attachment.object;
    if (object && (int_at(call, at + 1) != 0 ||
                   (object->target != TARGET_2D && object->target != TARGET_RECTANGLE)))
        attachment.problem = problem_new(
            machine, call, "a pipeline draws only to level 0 of 2D and rectangle textures");
    attach(machine, call, attachment);
}

static void attach_renderbuffer(Machine *machine, const Call *call)
{
    attach(machine, call,
           (Attachment){object_find(machine, OBJECT_RENDERBUFFER, enum_at(call, 3)), NULL});
}

static void bind_renderbuffer(Machine *machine, const Call *call)
{
    const GLuint name = enum_at(call, 1);
    TextureObject *object = object_find(machine, OBJECT_RENDERBUFFER, name);
    if (!object && name != 0) {
        object = arena_new(machine->arena, TextureObject);
        *object = texture_object(name, TARGET_2D);
        object_store(machine, OBJECT_RENDERBUFFER, name, object);
    }
    machine->context->renderbuffer = object;
}

/* The rule's detail is the argument with the format. A count of samples may stand before it. */
static void define_renderbuffer(Machine *machine, const Call *call)
{
    const size_t at = (size_t)call->entry->rule->detail;
    TextureObject *object = machine->context->renderbuffer;
    if (!object)
        return;
    image_define(
        machine, call, object, "renderbuffer",
        (ImageSize){enum_at(call, at), at, int_at(call, at + 1), int_at(call, at + 2), 1, 0});
    if (object->image && at > 1 && int_at(call, 1) > 0)
        object->image->problem = problem_new(machine, call, "a pipeline has no multisampling");
}

/* A window's other buffers would be taken for its one image. */
static void check_window_buffer(Machine *machine, const Call *call, GLenum buffer)
{
    static const GLenum others[] = {GL_AUX0,  GL_AUX1,        GL_AUX2,      GL_AUX3,
                                    GL_RIGHT, GL_FRONT_RIGHT, GL_BACK_RIGHT};
    if (enum_index(buffer, others, COUNT_OF(others)) >= 0)
        machine_bar(machine, call,
                    problem_new(machine, call, "a pipeline has no auxiliary or right buffers"));
}

static void set_draw_buffers(Machine *machine, const Call *call)
{
    const TraceValue *list = argument(call, 1);
    GLenum *buffers = machine->context->draw_framebuffer->draw_buffers;
    for (size_t i = 0; i < MAX_TARGETS; i++)
        buffers[i] = (GLenum)trace_integer(trace_item(list, i));
    if (call->arguments.count == 1)
        buffers[0] = enum_at(call, 0);
    for (size_t i = 0; i < MAX_TARGETS; i++)
        check_window_buffer(machine, call, buffers[i]);
    if (machine->context->draw_framebuffer == &machine->context->window && buffers[1] != GL_NONE)
        machine_bar(machine, call,
                    problem_new(machine, call, "a pipeline keeps one image of a window"));
}

static void set_read_buffer(Machine *machine, const Call *call)
{
    machine->context->read_framebuffer->read_buffer = enum_at(call, 0);
    check_window_buffer(machine, call, enum_at(call, 0));
}

/* A program may probe for formats, so only drawing to such a framebuffer is a problem. */
static void check_status(Machine *machine, const Call *call)
{
    if (trace_integer(&call->result) != GL_FRAMEBUFFER_COMPLETE)
        machine->recording->last_warning =
            problem_new(machine, call, "the framebuffer is incomplete: %s",
                        trace_value_name(machine->arena, &call->result));
}

const CallRule framebuffer_rules[] = {
    {"glBindFramebuffer", bind_framebuffer, CALL_NOT_LISTED, 0},
    {"glDeleteFramebuffers", delete_objects, CALL_NOT_LISTED | CALL_HARMLESS, OBJECT_FRAMEBUFFER},
    {"glDeleteRenderbuffers", delete_objects, CALL_NOT_LISTED | CALL_HARMLESS, OBJECT_RENDERBUFFER},
    {"glFramebufferTexture[123]D", attach_texture, CALL_NOT_LISTED, 3},
    {"glFramebufferTexture", attach_texture, CALL_NOT_LISTED, 2},
    {"glFramebufferTextureLayer", attach_texture, CALL_NOT_LISTED, 2},
    {"glFramebufferRenderbuffer", attach_renderbuffer, CALL_NOT_LISTED, 0},
    {"glBindRenderbuffer", bind_renderbuffer, CALL_NOT_LISTED, 0},
    {"glRenderbufferStorage", define_renderbuffer, CALL_NOT_LISTED, 1},
    {"glRenderbufferStorageMultisample", define_renderbuffer, CALL_NOT_LISTED, 2},
    {"glDrawBuffer", set_draw_buffers, 0, 0},
    {"glDrawBuffers", set_draw_buffers, 0, 0},
    {"glReadBuffer", set_read_buffer, 0, 0},
    {"glCheckFramebufferStatus", check_status, CALL_NOT_LISTED | CALL_HARMLESS, 0},
    {0},
};
