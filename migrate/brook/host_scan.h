/* What the parts of host_read() share. */
#ifndef GLSTEP_MIGRATE_BROOK_HOST_SCAN_H
#define GLSTEP_MIGRATE_BROOK_HOST_SCAN_H

#include "migrate/brook/host.h"

/* Where a run of tokens stands. */
typedef enum HostContext { IN_FILE, IN_FUNCTION, IN_STRUCT } HostContext;

typedef VEC(Tokens) Declarations; /* at file scope */

/* What the scans of all files share. */
typedef struct HostLinks {
    Map kernels;
    Map mentioned; /* the first Token of each kernel that the host names */
    Map called;
    Map entries;
} HostLinks;

/* Of one file. */
typedef struct HostScan {
    Arena *arena;
    BrookHost *host;
    HostLinks *links;
    KernelFile *file;
    Declarations declarations;
    Tokens tokens; /* a declaration at file scope, or a macro's body */
    bool is_alone; /* the program has no other file */
    bool is_macro;
    size_t *partners; /* by token: the bracket that goes with it, or the count */
    Map constants;    /* the names of whole constants */
    Map enumerators;
    Map kept;   /* in the function at hand: the names whose streams outlast it */
    Map shared; /* Kernel, by the name of each function of the host that only kernels call */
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

/* host_streams.c: this looks at a whole function. */
void host_find_kept(HostScan *scan);
/* Each of these looks at one token, and does nothing unless its thing starts there. */
void host_scan_declaration(HostScan *scan, size_t index, HostContext context, bool is_parameter);
void host_scan_domain(HostScan *scan, size_t index);

/* host_c.c: what C++ allows a Brook host, and C does not. */
void host_scan_dialect(HostScan *scan, size_t index);
void host_scan_constant(HostScan *scan, size_t index, bool rewrites);
/* For a whole declaration at file scope. */
void host_scan_file_scope(HostScan *scan);
bool is_library_name(const char *name);

/* host_shared.c: makes the host fail to compile if it defines a name otherwise than the kernels.
 * Returns the directives that must follow the file. */
NEVER_NULL const char *host_guard_shared(HostScan *scan);

/* host_text.c */
void host_sort_edits(BrookHost *host);

#endif
