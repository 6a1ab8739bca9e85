/* What the parts of host_read() share. */
#ifndef GLSTEP_MIGRATE_BROOK_HOST_SCAN_H
#define GLSTEP_MIGRATE_BROOK_HOST_SCAN_H

#include "migrate/brook/host.h"

/* Where a run of tokens stands. */
typedef enum HostContext { IN_FILE, IN_FUNCTION, IN_STRUCT } HostContext;

typedef VEC(Tokens) Declarations; /* at file scope */

typedef struct HostScan {
    Arena *arena;
    BrookHost *host;
    Tokens tokens; /* a declaration at file scope, or a macro's body */
    bool is_macro;
    size_t *partners; /* by token: the bracket that goes with it, or the count */
    Map kernels;
    Map mentioned; /* the first Token of each kernel that the host names */
    Map called;
    Map constants; /* the names of whole constants */
    Map enumerators;
    bool needs_enums;
} HostScan;

/* Past either end, a token that is nothing. */
NEVER_NULL const Token *host_token(const HostScan *scan, size_t index);
static inline bool host_is(const HostScan *scan, size_t index, const char *text)
{
    return token_is(host_token(scan, index), text);
}
static inline bool host_is_name(const HostScan *scan, size_t index)
{
    return host_token(scan, index)->kind == TOKEN_NAME;
}
/* The token after this one, and after all that it brackets. */
size_t host_next(const HostScan *scan, size_t index);
/* Whether it is the `>` of `->`, which the lexer parts. */
bool host_is_arrow(const HostScan *scan, size_t index);

/* Replaces the tokens from `first` to `last`. The last must not be a string. */
void host_replace(HostScan *scan, size_t first, size_t last, const char *text);
void host_insert(HostScan *scan, size_t before, const char *text);
void host_insert_at(HostScan *scan, const Token *before, const char *text);
void host_insert_after(HostScan *scan, size_t index, const char *text);
void host_refuse(HostScan *scan, size_t index, const char *what, const char *way_out);
void host_note_struct(HostScan *scan, KernelType type, Location place);

/* host_streams.c: each looks at one token, and does nothing unless its thing starts there. */
void host_scan_declaration(HostScan *scan, size_t index, HostContext context, bool is_parameter);
void host_scan_domain(HostScan *scan, size_t index);

/* host_c.c: what C++ allows a Brook host, and C does not. */
void host_scan_dialect(HostScan *scan, size_t index);
void host_scan_constant(HostScan *scan, size_t index, bool rewrites);
/* For a whole declaration at file scope. */
void host_scan_function_head(HostScan *scan);
bool is_library_name(const char *name);

/* host_shared.c: makes the host fail to compile if it defines a name otherwise than the kernels. */
void host_guard_shared(HostScan *scan, Declarations declarations);

#endif
