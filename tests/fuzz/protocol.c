/* One frame of the runner protocol. What parses is written again, which reads all of it. */
#include "core/protocol/message.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void parse(Arena *arena, MessageKind kind, Bytes payload)
{
    Error error;
    DriverInfo driver;
    Bundle bundle;
    RunRequest request;
    RunResult result;
    Program program;
    Bytes job;
    if (kind == MESSAGE_ERROR)
        parse_error(payload, &error);
    else if (kind == MESSAGE_DRIVER && parse_driver(payload, &driver, &error))
        message_driver(arena, &driver);
    else if (kind == MESSAGE_RUN && parse_run(arena, payload, &bundle, &request, &error))
        message_run(arena, &bundle, &request);
    else if (kind == MESSAGE_TRANSFORM &&
             parse_transform(arena, payload, &job, &bundle, &request, &error))
        message_transform(arena, job, &bundle, &request);
    else if (kind == MESSAGE_RESULT && parse_result(arena, payload, &result, &error))
        message_result(arena, &result);
    else if (kind == MESSAGE_COMPILE && parse_compile(arena, payload, &program, &error))
        message_compile(arena, &program);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Arena arena = {0};
    FrameHeader header;
    Error error;
    const char *bytes = (const char *)data;
    if (size >= FRAME_HEADER_SIZE && frame_header_parse(bytes, &header, &error))
        parse(&arena, header.kind, (Bytes){bytes + FRAME_HEADER_SIZE, size - FRAME_HEADER_SIZE});
    arena_free(&arena);
    return 0;
}
