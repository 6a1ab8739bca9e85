/* GLSL shaders and programs. A shader's text is only hashed. One that no capture has drawn with
 * compiles and links, and fails at its first draw. */
#include "runtime/legacy/calls.h"
#include <string.h>

static uint64_t hash_name(const char *name)
{
    return legacy_hash_text(LEGACY_HASH_START, name, SIZE_MAX);
}

/* The program will take an object for other than it is. */
static void refuse(const char *what)
{
    legacy_spoil();
    legacy_lacks(what);
}

static LegacyGlsl *find_object(GLuint name, bool is_program)
{
    LegacyGlsl *object = legacy_find(&legacy_memory.glsl, name);
    return legacy_check(object != NULL, GL_INVALID_VALUE) &&
                   legacy_check((object->kind == GL_PROGRAM_OBJECT_ARB) == is_program,
                                GL_INVALID_OPERATION)
               ? object
               : NULL;
}

static bool is_attached_or_current(const LegacyGlsl *object)
{
    bool found = false;
    for (size_t i = 0; i < legacy_memory.contexts.count; i++) {
        found = found ||
                ((const LegacyContext *)legacy_item(&legacy_memory.contexts, i))->glsl == object;
    }
    for (size_t i = 0; i < legacy_memory.glsl.count * LEGACY_ATTACHED_SHADERS; i++) {
        const LegacyGlsl *program = legacy_item(&legacy_memory.glsl, i / LEGACY_ATTACHED_SHADERS);
        found = found || program->shaders[i % LEGACY_ATTACHED_SHADERS] == object;
    }
    return found;
}

/* What is deleted lives on while it is in use. Programs go first, since they hold shaders. */
static void collect(void)
{
    for (size_t i = 0; i < 2U * legacy_memory.glsl.count; i++) {
        LegacyGlsl *object = legacy_item(&legacy_memory.glsl, i % legacy_memory.glsl.count);
        if (object->is_deleted && !is_attached_or_current(object)) {
            (void)memset(object, 0, sizeof *object);
        }
    }
}

GLuint legacy_create_glsl(GLenum kind)
{
    if (kind != GL_PROGRAM_OBJECT_ARB && kind != GL_VERTEX_SHADER && kind != GL_FRAGMENT_SHADER) {
        legacy_spoil();
        legacy_lacks_enum("shaders of the kind", kind);
        return 0;
    }
    collect();
    LegacyGlsl *object = legacy_create(&legacy_memory.glsl, 0);
    if (object == NULL) {
        return 0;
    }
    object->kind = kind;
    return object->id.name;
}

void legacy_delete_glsl(GLuint name)
{
    LegacyGlsl *object = legacy_find(&legacy_memory.glsl, name);
    if (name != 0U && legacy_check(object != NULL, GL_INVALID_VALUE)) {
        object->is_deleted = true;
        collect();
    }
}

GLboolean legacy_is_glsl(GLuint name, bool is_program)
{
    const LegacyGlsl *object = legacy_find(&legacy_memory.glsl, name);
    return object != NULL && (object->kind == GL_PROGRAM_OBJECT_ARB) == is_program;
}

void legacy_shader_source(GLuint name, GLsizei count, const char *const *strings,
                          const GLint *lengths)
{
    LegacyGlsl *shader = find_object(name, false);
    uint64_t hash = LEGACY_HASH_START;
    for (GLsizei i = 0; i < count; i++) {
        const bool has_length = lengths != NULL && lengths[i] >= 0;
        hash = legacy_hash_text(hash, strings[i], has_length ? (size_t)lengths[i] : SIZE_MAX);
    }
    if (shader != NULL) {
        shader->text = hash;
    }
}

void legacy_compile(GLuint name)
{
    LegacyGlsl *shader = find_object(name, false);
    if (shader != NULL) {
        shader->is_built = shader->text != 0U;
        shader->hashes[shader->kind == GL_VERTEX_SHADER ? LEGACY_VERTEX : LEGACY_FRAGMENT] =
            shader->text;
    }
}

void legacy_attach_shader(GLuint program, GLuint shader, bool attaches)
{
    LegacyGlsl *owner = find_object(program, true);
    LegacyGlsl *part = owner != NULL ? find_object(shader, false) : NULL;
    size_t own = LEGACY_ATTACHED_SHADERS;
    size_t vacant = LEGACY_ATTACHED_SHADERS;
    for (size_t i = 0; part != NULL && i < LEGACY_ATTACHED_SHADERS; i++) {
        own = owner->shaders[i] == part ? i : own;
        vacant = owner->shaders[i] == NULL ? i : vacant;
    }
    if (part == NULL ||
        !legacy_check((own == LEGACY_ATTACHED_SHADERS) == attaches, GL_INVALID_OPERATION)) {
        return;
    }
    if (!attaches) {
        owner->shaders[own] = NULL;
        collect();
    } else if (vacant < LEGACY_ATTACHED_SHADERS) {
        owner->shaders[vacant] = part;
    } else {
        refuse("programs of more than 32 shaders");
    }
}

/* The name's place among the bindings, or else the first free one. */
static size_t find_bound_name(const LegacyGlsl *program, const char *name)
{
    const uint64_t hash = hash_name(name);
    size_t at = 0;
    while (at < LEGACY_COUNT(program->bound_names) && program->bound_names[at] != 0U &&
           program->bound_names[at] != hash) {
        at++;
    }
    return at;
}

/* Several names may share a location. */
void legacy_bind_attribute(GLuint program, GLuint location, const char *name)
{
    LegacyGlsl *object = find_object(program, true);
    if (object == NULL || !legacy_check(location < GENERIC_SLOTS, GL_INVALID_VALUE) ||
        !legacy_check(strncmp(name, "gl_", 3) != 0, GL_INVALID_OPERATION)) {
        return;
    }
    const size_t at = find_bound_name(object, name);
    if (at < LEGACY_COUNT(object->bound_names)) {
        object->bound_names[at] = hash_name(name);
        object->bound_locations[at] = (uint8_t)location;
    } else {
        refuse("programs with more than 64 bound attribute names");
    }
}

static size_t count_attributes(const LegacyLinkage *linkage)
{
    size_t count = 0;
    while (linkage != NULL && count < LEGACY_COUNT(linkage->attributes) &&
           linkage->attributes[count] != NULL) {
        count++;
    }
    return count;
}

/* The attributes that were not bound take the lowest free locations. */
static void locate_attributes(LegacyGlsl *program)
{
    const LegacyLinkage *linkage = program->linkage;
    uint32_t taken = linkage->reads_vertex ? 1U : 0U;
    bool is_bound[GENERIC_SLOTS];
    const size_t count = count_attributes(linkage);
    for (size_t i = 0; i < count; i++) {
        const size_t at = find_bound_name(program, linkage->attributes[i]);
        is_bound[i] = at < LEGACY_COUNT(program->bound_names) && program->bound_names[at] != 0U;
        if (is_bound[i]) {
            program->locations[i] = program->bound_locations[at];
            taken |= (uint32_t)1U << program->locations[i];
        }
    }
    for (size_t i = 0; i < count; i++) {
        uint8_t vacant = 0;
        while ((taken >> vacant & 1U) != 0U) {
            vacant++;
        }
        if (is_bound[i]) {
            /* It has its place. */
        } else if (vacant < (uint8_t)GENERIC_SLOTS) {
            program->locations[i] = vacant;
            taken |= (uint32_t)1U << vacant;
        } else {
            refuse("programs of more than 16 attributes");
        }
    }
}

static const LegacyLinkage *find_linkage(const LegacyGlsl *program)
{
    uint16_t sources[LEGACY_STAGES] = {0, 0};
    for (size_t stage = 0; stage < LEGACY_COUNT(sources); stage++) {
        sources[stage] = legacy_find_source((LegacyStage)stage, false, program->hashes[stage]);
        if (sources[stage] == 0U && program->hashes[stage] != 0U) {
            return NULL;
        }
    }
    for (size_t i = 0; i < legacy_tables.linkage_count; i++) {
        if (memcmp(legacy_tables.linkages[i].sources, sources, sizeof sources) == 0) {
            return &legacy_tables.linkages[i];
        }
    }
    return NULL;
}

void legacy_link(GLuint name)
{
    LegacyGlsl *program = find_object(name, true);
    if (program == NULL || !legacy_change()) {
        return;
    }
    program->is_built = true;
    for (size_t i = 0; i < LEGACY_COUNT(program->shaders); i++) {
        program->is_built =
            program->is_built && (program->shaders[i] == NULL || program->shaders[i]->is_built);
    }
    if (!program->is_built) {
        return; /* if it is in use, it goes on drawing as before */
    }
    (void)memset(program->hashes, 0, sizeof program->hashes);
    for (size_t i = 0; i < LEGACY_ATTACHED_SHADERS; i++) {
        const LegacyGlsl *shader = program->shaders[i];
        for (size_t stage = 0; shader != NULL && stage < LEGACY_COUNT(program->hashes); stage++) {
            program->hashes[stage] += shader->hashes[stage];
        }
    }
    program->linkage = find_linkage(program);
    float *values = legacy_uniforms_of(program);
    (void)memset(values, 0, legacy_memory.uniforms.size);
    for (size_t i = 0; program->linkage != NULL && i < program->linkage->variable_count; i++) {
        const LegacyVariable *variable = &program->linkage->variables[i];
        if (variable->initial != NULL) {
            (void)memcpy(&values[variable->offset], variable->initial,
                         variable->count * variable->rows * variable->columns * sizeof(float));
        }
    }
    if (program->linkage != NULL) {
        locate_attributes(program);
    }
}

LegacyGlsl *legacy_linked(GLuint name)
{
    LegacyGlsl *program = find_object(name, true);
    return program != NULL && legacy_check(program->is_built, GL_INVALID_OPERATION) ? program
                                                                                    : NULL;
}

void legacy_use_program(const LegacyCall *call)
{
    LegacyGlsl *program = call->i[0] != 0 ? legacy_linked((GLuint)call->i[0]) : NULL;
    if ((program != NULL || call->i[0] == 0) && program != legacy_gl->glsl && legacy_change()) {
        const bool may_end = legacy_gl->glsl != NULL && legacy_gl->glsl->is_deleted;
        legacy_gl->glsl = program;
        if (may_end) {
            collect();
        }
    }
}

GLuint legacy_current_program(void)
{
    return legacy_gl->glsl != NULL ? legacy_gl->glsl->id.name : 0U;
}

void legacy_get_glsl(GLuint name, GLenum what, GLenum type, void *value)
{
    enum { LONGEST_NAME = 1024 };
    const LegacyGlsl *object = legacy_find(&legacy_memory.glsl, name);
    if (!legacy_check(object != NULL, GL_INVALID_VALUE)) {
        return;
    }
    const bool is_program = object->kind == GL_PROGRAM_OBJECT_ARB;
    GLint shaders = 0;
    for (size_t i = 0; i < LEGACY_ATTACHED_SHADERS; i++) {
        shaders += object->shaders[i] != NULL ? 1 : 0;
    }
    const GLint answers[][2] = {
        {GL_COMPILE_STATUS, object->is_built},
        {GL_LINK_STATUS, object->is_built},
        {GL_VALIDATE_STATUS, object->is_built},
        {GL_DELETE_STATUS, object->is_deleted},
        {GL_SHADER_TYPE, (GLint)object->kind},
        {GL_OBJECT_TYPE_ARB, is_program ? GL_PROGRAM_OBJECT_ARB : GL_SHADER_OBJECT_ARB},
        {GL_INFO_LOG_LENGTH, 0},
        {GL_SHADER_SOURCE_LENGTH, 0},
        {GL_ATTACHED_SHADERS, shaders},
        {GL_ACTIVE_UNIFORMS, object->linkage != NULL ? (GLint)object->linkage->variable_count : 0},
        {GL_ACTIVE_ATTRIBUTES, (GLint)count_attributes(object->linkage)},
        {GL_ACTIVE_UNIFORM_MAX_LENGTH, LONGEST_NAME},
        {GL_ACTIVE_ATTRIBUTE_MAX_LENGTH, LONGEST_NAME},
    };
    for (size_t i = 0; i < LEGACY_COUNT(answers); i++) {
        if ((GLenum)answers[i][0] == what) {
            const float answer = (float)answers[i][1];
            legacy_answer(&answer, 1, false, type, value);
            return;
        }
    }
    legacy_error(GL_INVALID_ENUM);
}

static void give_text(const char *string, GLsizei room, GLsizei *length, char *text)
{
    const size_t most = room > 0 ? (size_t)room - 1U : 0U;
    const size_t size = strlen(string) < most ? strlen(string) : most;
    if (room > 0 && text != NULL) {
        (void)memcpy(text, string, size);
        text[size] = '\0';
    }
    if (length != NULL) {
        *length = (GLsizei)size;
    }
}

void legacy_get_attached(GLuint program, GLsizei room, GLsizei *count, GLuint *shaders)
{
    const LegacyGlsl *object = find_object(program, true);
    GLsizei given = 0;
    if (object == NULL || !legacy_check(room >= 0, GL_INVALID_VALUE)) {
        return;
    }
    /* Shaders fill the places from the last one. */
    for (size_t i = LEGACY_COUNT(object->shaders); i > 0U; i--) {
        if (object->shaders[i - 1U] != NULL && given < room) {
            shaders[given] = object->shaders[i - 1U]->id.name;
            given++;
        }
    }
    if (count != NULL) {
        *count = given;
    }
}

void legacy_get_log(GLsizei room, GLsizei *length, char *text)
{
    give_text("", room, length, text);
}

void legacy_get_active(bool is_uniform, GLuint program, GLuint index, GLsizei room, GLsizei *length,
                       GLint *size, GLenum *type, char *name)
{
    const LegacyGlsl *object = find_object(program, true);
    const LegacyLinkage *linkage = object != NULL ? object->linkage : NULL;
    if (!legacy_check(linkage != NULL && index < (is_uniform ? linkage->variable_count
                                                             : count_attributes(linkage)),
                      GL_INVALID_VALUE)) {
        return;
    }
    give_text(is_uniform ? linkage->variables[index].name : linkage->attributes[index], room,
              length, name);
    if (size != NULL) {
        *size = is_uniform ? (GLint)linkage->variables[index].count : 1;
    }
    if (type != NULL) {
        *type = is_uniform ? linkage->variables[index].type : linkage->attribute_types[index];
    }
}

GLint legacy_attribute_location(GLuint program, const char *name)
{
    const LegacyGlsl *object = legacy_linked(program);
    for (size_t i = 0; object != NULL && i < count_attributes(object->linkage); i++) {
        if (strcmp(object->linkage->attributes[i], name) == 0) {
            return (GLint)object->locations[i];
        }
    }
    return -1;
}
