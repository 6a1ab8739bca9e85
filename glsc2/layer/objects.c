/* Names and objects. glGen* gives out a name, and the object exists from its first bind. */
#include "glsc2/layer/layer.h"

typedef struct ScKindInfo {
    void (*generate)(GLsizei count, GLuint *names);
    void (*bind)(GLenum target, GLuint name);
    GLboolean (*is_name)(GLuint name);
    GLenum target;
    GLenum binding;
    ScRule name_rule;
} ScKindInfo;

static ScKindInfo kind_info(ScKind kind)
{
    const EsDriver *es = sc_es();
    const ScKindInfo kinds[] = {
        [KIND_BUFFER] = {es->GenBuffers, es->BindBuffer, es->IsBuffer, GL_ARRAY_BUFFER,
                         GL_ARRAY_BUFFER_BINDING, RULE_BUFFER_NAME},
        [KIND_TEXTURE] = {es->GenTextures, es->BindTexture, es->IsTexture, GL_TEXTURE_2D,
                          GL_TEXTURE_BINDING_2D, RULE_TEXTURE_NAME},
        [KIND_RENDERBUFFER] = {es->GenRenderbuffers, es->BindRenderbuffer, es->IsRenderbuffer,
                               GL_RENDERBUFFER, GL_RENDERBUFFER_BINDING, RULE_RENDERBUFFER_NAME},
        [KIND_FRAMEBUFFER] = {es->GenFramebuffers, es->BindFramebuffer, es->IsFramebuffer,
                              GL_FRAMEBUFFER, GL_FRAMEBUFFER_BINDING, RULE_FRAMEBUFFER_NAME},
    };
    return kinds[kind];
}

/* Drivers count names up from 1, so records are kept in pages of neighbours. An unused record has
 * the name 0. */
enum { PAGE_RECORDS = 64 };

ScObject *sc_object(ScKind kind, GLuint name)
{
    if (name == 0)
        return NULL;
    const GLuint key[] = {kind, name / PAGE_RECORDS};
    const MapEntry *entry = map_find(&sc_context()->pages, (Bytes){(const char *)key, sizeof key});
    ScObject *page = entry ? entry->value : NULL;
    return page && page[name % PAGE_RECORDS].name != 0 ? &page[name % PAGE_RECORDS] : NULL;
}

ScObject *sc_bound(ScKind kind)
{
    return sc_object(kind, (GLuint)sc_integer(kind_info(kind).binding));
}

static void enter_record(void *argument)
{
    const ScObject *blank = argument;
    const GLuint key[] = {blank->kind, blank->name / PAGE_RECORDS};
    ScContext *context = sc_context();
    MapEntry *entry =
        map_enter(&context->arena, &context->pages, (Bytes){(const char *)key, sizeof key});
    if (!entry->value)
        entry->value = arena_alloc(&context->arena, PAGE_RECORDS, sizeof(ScObject));
    ((ScObject *)entry->value)[blank->name % PAGE_RECORDS] = *blank;
}

/* Starts the name's record afresh, or raises GL_OUT_OF_MEMORY and returns NULL. */
static ScObject *start_record(const char *call, ScKind kind, GLuint name)
{
    ScObject blank = {.kind = kind, .name = name};
    return sc_require(call, RULE_MEMORY,
                      sc_context_is_kept(sc_context()) && arena_attempt(enter_record, &blank))
               ? sc_object(kind, name)
               : NULL;
}

/* Each name is bound once in the driver, so that its glIs* tells it from an invented one. */
void sc_generate(const char *call, ScKind kind, GLsizei count, GLuint *names)
{
    if (!sc_require(call, RULE_NAME_COUNT, count >= 0))
        return;
    const ScKindInfo info = kind_info(kind);
    const GLuint bound = (GLuint)sc_integer(info.binding);
    info.generate(count, names);
    for (GLsizei i = 0; i < count && start_record(call, kind, names[i]); i++)
        info.bind(info.target, names[i]);
    info.bind(info.target, bound);
    sc_after_driver(call, sc_rule(info.name_rule)->section);
}

/* NULL, with an error raised, unless glGen* gave the name out. A name that the driver knows and the
 * layer does not is of an object that a shared context made. */
static ScObject *named_object(const char *call, ScKind kind, GLuint name)
{
    const ScKindInfo info = kind_info(kind);
    if (!sc_require(call, info.name_rule, info.is_name(name)))
        return NULL;
    ScObject *object = sc_object(kind, name);
    if (!object && (object = start_record(call, kind, name)))
        object->exists = true;
    return object;
}

void sc_bind(const char *call, ScKind kind, GLenum target, GLuint name)
{
    if (name != 0) {
        ScObject *object = named_object(call, kind, name);
        if (!object)
            return;
        object->exists = true;
    }
    const ScKindInfo info = kind_info(kind);
    info.bind(target, name);
    sc_after_driver(call, sc_rule(info.name_rule)->section);
}

ScObject *sc_attachable(const char *call, ScKind kind, GLuint name)
{
    ScObject *object = named_object(call, kind, name);
    return object && sc_require(call, RULE_ATTACHMENT_EXISTS, object->exists) ? object : NULL;
}
