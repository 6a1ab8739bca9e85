/* The messages between glstep and a runner. docs/runners.md has the protocol. */
#ifndef GLSTEP_CORE_PROTOCOL_MESSAGE_H
#define GLSTEP_CORE_PROTOCOL_MESSAGE_H

#include "core/base/file.h"
#include "core/base/wire.h"
#include "core/level/level.h"
#include "core/level/run.h"

/* A runner's first line is this, then the version, a space and the level. */
#define PROTOCOL_GREETING "glstep-runner protocol "

enum {
    PROTOCOL_VERSION = 2,
    PROTOCOL_WITHOUT_TRANSFORMS = 1, /* release 0.1.0, whose runners glstep still talks to */
    FRAME_HEADER_SIZE = 12,
    FRAME_MAX_SIZE = INT32_MAX,
    PROTOCOL_MAX_BANNER = 64 * 1024, /* bytes of other text before the greeting */
    PROTOCOL_MAX_TIMED_RUNS = 1000000,
};

typedef enum MessageKind {
    MESSAGE_ERROR = 1,
    MESSAGE_DRIVER,
    MESSAGE_RUN,
    MESSAGE_RESULT,
    MESSAGE_COMPILE,
    MESSAGE_BINARY,
    MESSAGE_TRANSFORM,
} MessageKind;

typedef struct FrameHeader {
    MessageKind kind;
    size_t size; /* of the payload */
} FrameHeader;

bool frame_header_parse(const char bytes[FRAME_HEADER_SIZE], FrameHeader *header, Error *error);

/* Each gives a whole frame. */
Bytes message_error(Arena *arena, const Error *error);
Bytes message_driver(Arena *arena, const DriverInfo *driver);
Bytes message_run(Arena *arena, const Bundle *pipeline, const RunRequest *request);
/* `job` is as fft/job.h writes it. */
Bytes message_transform(Arena *arena, Bytes job, const Bundle *shaders, const RunRequest *request);
Bytes message_result(Arena *arena, const RunResult *result);
Bytes message_compile(Arena *arena, const Program *program);
Bytes message_binary(Arena *arena, Bytes container);

/* Each reads a payload, and its result points into that. Nonsense is ERROR_PROTOCOL. */
void parse_error(Bytes payload, Error *error);
bool parse_driver(Bytes payload, DriverInfo *driver, Error *error);
bool parse_run(Arena *arena, Bytes payload, Bundle *pipeline, RunRequest *request, Error *error);
bool parse_transform(Arena *arena, Bytes payload, Bytes *job, Bundle *shaders, RunRequest *request,
                     Error *error);
bool parse_result(Arena *arena, Bytes payload, RunResult *result, Error *error);
bool parse_compile(Arena *arena, Bytes payload, Program *program, Error *error);

/* They end a `driver` message, and a transform's job, at a level that has compute shaders. */
void compute_limits_put(Text *out, ComputeLimits limits);
ComputeLimits compute_limits_get(WireReader *reader);

#endif
