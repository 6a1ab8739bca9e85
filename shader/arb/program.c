/* The top of the ARB grammar: a file, its programs, their options and statements. */
#include "shader/arb/parser.h"

#include <string.h>

typedef struct OptionInfo {
    const char *name;
    ArbStages stages;
    ArbOptions sets;
} OptionInfo;

static const OptionInfo known_options[] = {
    {"ARB_position_invariant", ARB_IN_VERTEX, {.position_invariant = true}},
    {"ARB_precision_hint_fastest", ARB_IN_FRAGMENT, {.precision = ARB_FASTEST}},
    {"ARB_precision_hint_nicest", ARB_IN_FRAGMENT, {.precision = ARB_NICEST}},
    {"ARB_fog_linear", ARB_IN_FRAGMENT, {.fog = ARB_FOG_LINEAR}},
    {"ARB_fog_exp", ARB_IN_FRAGMENT, {.fog = ARB_FOG_EXP}},
    {"ARB_fog_exp2", ARB_IN_FRAGMENT, {.fog = ARB_FOG_EXP2}},
    {"ARB_draw_buffers", ARB_IN_FRAGMENT, {.draw_buffers = true}},
    {"ATI_draw_buffers", ARB_IN_FRAGMENT, {.draw_buffers = true}},
    {"ARB_fragment_program_shadow", ARB_IN_FRAGMENT, {.shadow = true}},
};

static bool refuse_option(ArbParser *parser)
{
    arb_report(parser, ERROR_REFUSED, parser->token.location, "the option %s is not supported",
               arb_token_text(parser, parser->token));
    Text names = {.arena = parser->arena};
    for (size_t i = 0; i < COUNT_OF(known_options); i++) {
        if (arb_stages_have(known_options[i].stages, parser->program->stage))
            text_format(&names, "%s%s", names.size > 0 ? ", " : "", known_options[i].name);
    }
    error_hint(parser->error, "Rewrite the program without it. A %s program may use %s.",
               arb_stage_name(parser->program->stage), text_string(&names));
    return false;
}

static bool set_option(ArbParser *parser, const OptionInfo *info)
{
    ArbOptions *options = &parser->program->options;
    const ArbOptions *sets = &info->sets;
    if (!arb_stages_have(info->stages, parser->program->stage))
        return arb_fail(parser, parser->token.location, "%s is no option of a %s program",
                        info->name, arb_stage_name(parser->program->stage));
    if ((sets->fog && options->fog && sets->fog != options->fog) ||
        (sets->precision && options->precision && sets->precision != options->precision))
        return arb_fail(parser, parser->token.location, "%s contradicts an earlier option",
                        info->name);
    options->fog = sets->fog ? sets->fog : options->fog;
    options->precision = sets->precision ? sets->precision : options->precision;
    options->position_invariant |= sets->position_invariant;
    options->draw_buffers |= sets->draw_buffers;
    options->shadow |= sets->shadow;
    arb_advance(parser);
    return true;
}

static bool option_name(ArbParser *parser)
{
    if (parser->token.kind != ARB_TOKEN_WORD)
        return arb_expected(parser, "the name of an option");
    for (size_t i = 0; i < COUNT_OF(known_options); i++) {
        if (arb_token_is(parser->token, known_options[i].name))
            return set_option(parser, &known_options[i]);
    }
    return refuse_option(parser);
}

static Strings take_comments(ArbParser *parser)
{
    const Strings comments = parser->comments;
    parser->comments = (Strings){0};
    return comments;
}

/* A semicolon that is missing at the end of a line is reported there, not on the next one. */
static bool at_semicolon(ArbParser *parser)
{
    if (arb_token_is(parser->token, ";"))
        return true;
    Location after = parser->previous.location;
    after.column += (unsigned)parser->previous.text.size;
    if (parser->token.location.line > after.line)
        return arb_fail(parser, after, "expected ';'");
    return arb_expected(parser, "';'");
}

static bool option_sequence(ArbParser *parser)
{
    ArbProgram *program = parser->program;
    while (arb_token_is(parser->token, "OPTION")) {
        const ArbToken first = parser->token;
        arb_advance(parser);
        if (!option_name(parser) || !at_semicolon(parser))
            return false;
        arb_advance(parser);
        if (program->options.position_invariant)
            vec_push(parser->arena, &program->invariance_options, arb_span_from(parser, first));
    }
    return true;
}

/* The comments up to the last blank line before the first statement speak of the whole program. */
static void take_opening_comments(ArbParser *parser, size_t at_least)
{
    const Strings comments = take_comments(parser);
    size_t count = comments.count;
    while (count > at_least && comments.items[count - 1])
        count--;
    for (size_t i = 0; i < comments.count; i++) {
        Strings *list = i < count ? &parser->program->opening_comments : &parser->comments;
        vec_push(parser->arena, list, comments.items[i]);
    }
}

static bool instruction_statement(ArbParser *parser, ArbStatement *statement)
{
    if (++parser->program->instruction_count > ARB_MAX_INSTRUCTIONS) {
        arb_report(parser, ERROR_LIMIT, statement->location,
                   "a program may have at most %d instructions", ARB_MAX_INSTRUCTIONS);
        return false;
    }
    ArbInstruction *instruction = arena_new(parser->arena, ArbInstruction);
    statement->instruction = instruction;
    return arb_instruction(parser, instruction);
}

static bool statement(ArbParser *parser)
{
    ArbProgram *program = parser->program;
    const ArbToken first = parser->token;
    if (arb_token_is(first, "OPTION"))
        return arb_fail(parser, first.location, "options must come before all other statements");
    ArbStatement parsed = {.location = first.location, .first_symbol = program->symbols.count};
    const bool ok = arb_starts_declaration(parser) ? arb_declaration(parser)
                                                   : instruction_statement(parser, &parsed);
    if (!ok || !at_semicolon(parser))
        return false;
    parsed.symbol_count = program->symbols.count - parsed.first_symbol;
    parsed.comments = take_comments(parser);
    parsed.trailing = arb_lexer_trailing_comment(&parser->lexer);
    arb_advance(parser);
    parsed.span = arb_span_from(parser, first);
    vec_push(parser->arena, &program->statements, parsed);
    return true;
}

/* Replaces non-ASCII bytes one for one, so offsets stay valid. Only comments can hold them. */
static const char *ascii_copy(Arena *arena, const char *text, size_t size)
{
    char *copy = arena_copy(arena, text, size);
    for (size_t i = 0; i < size; i++) {
        const unsigned char c = (unsigned char)copy[i];
        if (c == '\r' && copy[i + 1] != '\n')
            copy[i] = '\n';
        else if ((c < ' ' || c > '~') && c != '\n' && c != '\t')
            copy[i] = ' ';
    }
    return copy;
}

static bool program_body(ArbParser *parser)
{
    ArbProgram *program = parser->program;
    const size_t before_header = parser->comments.count;
    arb_advance(parser);
    if (!option_sequence(parser))
        return false;
    take_opening_comments(parser, before_header);
    while (!arb_token_is(parser->token, "END")) {
        if (!statement(parser))
            return false;
    }
    program->closing_comments = take_comments(parser);
    program->end = (size_t)(parser->token.text.data - parser->header);
    program->source = ascii_copy(parser->arena, parser->header, program->end + strlen("END"));
    return arb_find_usage(parser);
}

static bool program(ArbParser *parser, ArbToken header)
{
    const bool is_vertex = arb_token_is(header, "!!ARBvp1.0");
    if (!is_vertex && !arb_token_is(header, "!!ARBfp1.0")) {
        arb_report(parser, ERROR_REFUSED, header.location, "the language %s is not supported",
                   arb_token_text(parser, header));
        error_hint(parser->error, "Rewrite the program as !!ARBvp1.0 or !!ARBfp1.0.");
        return false;
    }
    parser->program = arena_new(parser->arena, ArbProgram);
    parser->program->stage = is_vertex ? STAGE_VERTEX : STAGE_FRAGMENT;
    parser->program->location = header.location;
    parser->header = header.text.data;
    parser->token = header;
    parser->names = (Map){0};
    memset((void *)parser->slots, 0, sizeof parser->slots);
    return program_body(parser);
}

bool arb_detect(Bytes contents)
{
    SCRATCH_ARENA(scratch);
    ArbLexer lexer = arb_lexer_start(&scratch, (ShaderText){.bytes = contents});
    ArbToken header;
    return arb_lexer_header(&lexer, &header);
}

bool arb_parse_file(Arena *arena, const char *file, Bytes contents, ArbPrograms *programs,
                    Error *error)
{
    return arb_read(arena, &(ShaderText){.file = file, .bytes = contents}, programs, error);
}

bool arb_read(Arena *arena, const ShaderText *text, ArbPrograms *programs, Error *error)
{
    const char *file = text->file;
    if (text->bytes.size > ARB_MAX_FILE_BYTES)
        return fail_at(error, ERROR_LIMIT, ((Location){.file = file}),
                       "a file of assembly may have at most %d bytes", ARB_MAX_FILE_BYTES);
    ArbParser parser = {.arena = arena, .error = error};
    parser.lexer = arb_lexer_start(arena, *text);
    parser.lexer.comments = &parser.comments;
    size_t count = 0;
    for (ArbToken header; arb_lexer_header(&parser.lexer, &header);) {
        if (++count > ARB_MAX_PROGRAMS)
            return fail_at(error, ERROR_LIMIT, header.location,
                           "a file may hold at most %d programs", ARB_MAX_PROGRAMS);
        if (!program(&parser, header))
            return false;
        vec_push(arena, programs, parser.program);
    }
    if (!parser.program)
        return arb_fail(&parser, ((Location){file, 1, 1}),
                        "expected the header !!ARBvp1.0 or !!ARBfp1.0");
    for (size_t i = 0; i < parser.comments.count; i++)
        vec_push(arena, &parser.program->closing_comments, parser.comments.items[i]);
    return true;
}

ArbProgram *arb_parse_shader(Arena *arena, const Shader *shader, Error *error)
{
    ArbPrograms programs = {0};
    if (!arb_parse_file(arena, shader->file, bytes_of_string(shader->source), &programs, error))
        return NULL;
    const char *stage = arb_stage_name(shader->stage);
    ArbProgram *found = NULL;
    for (size_t i = 0; i < programs.count; i++) {
        if (programs.items[i]->stage != shader->stage)
            continue;
        if (found) {
            error_set_at(error, ERROR_INPUT, programs.items[i]->location,
                         "this is the file's second %s program", stage);
            error_hint(error, "Give each its own file.");
            return NULL;
        }
        found = programs.items[i];
    }
    if (!found)
        error_set_at(error, ERROR_INPUT, (Location){.file = shader->file},
                     "the file holds no %s program", stage);
    return found;
}
