/* What the ARB parser takes, what it refuses, and what it says a program uses. */
#include "shader/arb/arb.h"
#include "tests/support/test.h"

static bool parse_all(const char *text, ArbPrograms *programs)
{
    return arb_parse_file(test_arena, "p.arb", bytes_of_string(text), programs, test_error);
}

static const ArbProgram *parse(const char *text)
{
    ArbPrograms programs = {0};
    assert_ok(parse_all(text, &programs));
    ck_assert_uint_eq(programs.count, 1);
    return programs.items[0];
}

static const char *const shipped_forms[] = {
    "!!ARBfp1.0\r\nMOV result.color, 1;\r\nEND\r\n",
    "!!ARBfp1.0\r# old line ends\rMOV result.color, 1;\rEND",
    "!!ARBfp1.0 MOV result.color, 1; END;",
    "!!ARBfp1.0MOV result.color,1;END",
    "\xef\xbb\xbf!!ARBfp1.0 MOV result.color, 1; END",
    "Some prose!! \n  !!ARBfp1.0 MOV result.color, 1; END and more \x01 prose",
    "# !!ARBvp1.0 is gone\n// !!ARBvp1.0 too\n!!ARBfp1.0 MOV result.color, 1; END",
    "/* Once\n!!ARBvp1.0 */ !!ARBfp1.0 MOV result.color, 1; END",
    "!!ARBfp1.0 # caf\xe9, END\n\tMOV\tresult . color , +1. ; END",
};

TEST_EACH(files_are_read_as_people_ship_them, COUNT_OF(shipped_forms))
{
    const ArbProgram *program = parse(shipped_forms[row]);
    ck_assert_uint_eq(program->instruction_count, 1);
    ck_assert(string_starts_with(program->source, "!!ARBfp1.0"));
    ck_assert(string_ends_with(program->source, "END"));
    for (const char *c = program->source; *c; c++)
        ck_assert(*c == '\n' || *c == '\t' || (*c >= ' ' && *c <= '~'));
}

TEST(a_file_may_hold_both_stages)
{
    const char *text = "!!ARBvp1.0 TEMP t; END\n#--\n!!ARBfp1.0 TEMP t; END";
    const Shader shader = {"p.arb", STAGE_FRAGMENT, LANGUAGE_ARB, .source = text};
    const ArbProgram *program = arb_parse_shader(test_arena, &shader, test_error);
    assert_ok(program);
    ck_assert_str_eq(program->source, "!!ARBfp1.0 TEMP t; END");
    ck_assert_uint_eq(program->location.line, 3);
}

typedef struct Refusal {
    const char *text;
    ErrorKind kind;
    const char *message;
} Refusal;

#define FP "!!ARBfp1.0\n"
#define VP "!!ARBvp1.0\n"

static const Refusal refusals[] = {
    {"", ERROR_INPUT, "p.arb:1:1: expected the header"},
    {"!!FP1.0\nEND", ERROR_REFUSED, "1:1: the language !!FP1.0"},
    {FP "OPTION NV_fragment_program2; END", ERROR_REFUSED, "2:8: the option NV_fragment_program2"},
    {VP "OPTION ARB_fog_exp; END", ERROR_INPUT, "2:8: ARB_fog_exp is no option of a vertex"},
    {FP "OPTION ARB_fog_exp; OPTION ARB_fog_linear; END", ERROR_INPUT,
     "2:28: ARB_fog_linear contra"},
    {FP "TEMP t; OPTION ARB_fog_exp; END", ERROR_INPUT, "2:9: options must come before"},
    {FP "TEMP t\nEND", ERROR_INPUT, "2:7: expected ';'\n    TEMP t\n          ^"},
    {FP "TEMP t;\n", ERROR_INPUT,
     "2:8: expected an instruction, a declaration or END, but the file"},
    {FP "TEMP t, t; END", ERROR_INPUT, "2:9: 't' is already declared"},
    {FP "TEMP texture; END", ERROR_INPUT, "2:6: 'texture' is a reserved word"},
    {FP "MOV result.color, t; END", ERROR_INPUT, "2:19: 't' is not declared"},
    {FP "MOV result.color, result.color; END", ERROR_INPUT, "2:19: a result cannot be read"},
    {FP "MOV fragment.color, 1; END", ERROR_INPUT, "2:5: this is read-only"},
    {FP "MOV result.color.yx, 1; END", ERROR_INPUT, "2:17: a write mask"},
    {FP "MOV result.color, fragment.color.xy; END", ERROR_INPUT, "2:33: a swizzle has one"},
    {FP "MOV result.color, fragment.color.xgzw; END", ERROR_INPUT, "2:34: expected components"},
    {FP "MOV result.color, {1, 2, 3, 4, 5}; END", ERROR_INPUT, "2:30: expected '}'"},
    {FP "MOV result.color[1], 1; END", ERROR_INPUT, "only after OPTION ARB_draw_buffers"},
    {FP "MOV result.color, state.light[0].halfway; END", ERROR_INPUT, "2:34: expected one of 'amb"},
    {FP "MOV result.color, state.point.size; END", ERROR_INPUT, "2:25: expected one of"},
    {FP "MOV result.color, fragment.texcoord[99999999999]; END", ERROR_INPUT, "the largest is 7"},
    {FP "RCP result.color, fragment.color; END", ERROR_INPUT, "2:33: this operand is a scalar"},
    {FP "TEMP t; TEX t, t, texture, 2D; TEX t, t, texture[0], RECT; END", ERROR_INPUT,
     "another target"},
    {FP "TEMP t; TEX t, t, texture, SHADOW2D; END", ERROR_INPUT, "ARB_fragment_program_shadow"},
    {FP "TEMP t; \xc2\xa0 END", ERROR_INPUT,
     "2:9: expected an instruction, a declaration or END, not the byte"},
    {FP "// no\nEND", ERROR_INPUT, "A comment starts with '#'"},
    {VP "MOV_SAT result.color, 1; END", ERROR_INPUT, "'MOV_SAT' is no instruction"},
    {VP "MOV result.color.r, 1; END", ERROR_INPUT, "expected components of xyzw"},
    {VP "ATTRIB a = vertex.normal; ATTRIB b = vertex.attrib[2]; END", ERROR_INPUT, "cannot both"},
    {VP "ATTRIB a = vertex.weight[2]; END", ERROR_INPUT, "a multiple of 4"},
    {VP "PARAM m = state.matrix.mvp; END", ERROR_INPUT, "only a PARAM array"},
    {VP "PARAM m[3] = {state.matrix.mvp}; END", ERROR_INPUT, "2:9: 'm' has size 3, but binds 4"},
    {VP "PARAM m[] = {program.env[3..1]}; END", ERROR_INPUT, "runs backwards"},
    {VP "PARAM m[] = {1}; MOV result.color, m[1]; END", ERROR_INPUT, "the largest is 0"},
    {VP "ADDRESS a; PARAM m[] = {program.env[0..1], program.env[1]}; MOV result.color, m[a.x]; END",
     ERROR_INPUT, "program.env[1] is bound twice"},
    {VP "OPTION ARB_position_invariant; OUTPUT p = result.position; MOV p, 1; END", ERROR_INPUT,
     "result.position cannot be written"},
};

TEST_EACH(an_invalid_program_is_refused_at_its_place, COUNT_OF(refusals))
{
    ArbPrograms programs = {0};
    assert_fails(parse_all(refusals[row].text, &programs), refusals[row].kind,
                 refusals[row].message);
}

typedef struct Excess {
    const char *opening;
    const char *before_number;
    const char *after_number;
    size_t count;
    const char *message;
} Excess;

static const Excess excesses[] = {
    {FP, "KIL ", ";", ARB_MAX_INSTRUCTIONS + 1, "instructions"},
    {FP, "TEMP t", ";", ARB_MAX_NAMES + 1, "names"},
    {FP "TEMP t", "", "", ARB_MAX_NAME_LENGTH, "characters"},
    {FP, "PARAM p", "[] = {program.env[0..4095]};", 17, "vectors"},
    {"", FP "END ", "\n", ARB_MAX_PROGRAMS + 1, "programs"},
    {FP, "#", "                                                            \n", 1 << 16, "bytes"},
};

TEST_EACH(input_past_a_limit_is_refused, COUNT_OF(excesses))
{
    const Excess *excess = &excesses[row];
    Text text = {.arena = test_arena};
    text_add(&text, excess->opening);
    for (size_t i = 0; i < excess->count; i++)
        text_format(&text, "%s%zu%s", excess->before_number, i, excess->after_number);
    ArbPrograms programs = {0};
    assert_fails(parse_all(text_string(&text), &programs), ERROR_LIMIT, excess->message);
}

static const char *list(const ArbBindings *bindings)
{
    Text text = {.arena = test_arena};
    for (size_t i = 0; i < bindings->count; i++)
        text_format(&text, "%s;", arb_binding_text(test_arena, bindings->items[i]));
    return text_string(&text);
}

TEST(only_what_instructions_use_is_listed)
{
    const ArbProgram *program =
        parse(FP "ATTRIB unused = fragment.color; PARAM p[] = {program.env[2..5], 1}; TEMP t;"
                 "TEX t, fragment.texcoord[3], texture[2], RECT; MAD t, t, p[1], p[1];"
                 "ADD result.depth, t, state.matrix.texture[1].invtrans.row[2]; END");
    ck_assert_str_eq(list(&program->attributes), "fragment.texcoord[3];");
    ck_assert_str_eq(list(&program->parameters),
                     "program.env[3];state.matrix.texture[1].invtrans.row[2];");
    ck_assert(!program->units[0].is_used && program->units[2].is_used);
    ck_assert_int_eq(program->units[2].target, TARGET_RECTANGLE);
    ck_assert_uint_eq(program->results.items[0].written, ARB_Z);
}

typedef struct Definition {
    const char *body;
    unsigned defined;
} Definition;

static const Definition definitions[] = {
    {"SCS result.color, fragment.color.x;", ARB_X | ARB_Y},
    {"XPD t, fragment.color, 1; MOV result.color, t.wzyx;", ARB_Y | ARB_Z | ARB_W},
    {"XPD t, fragment.color, 1; DP4 result.color, t, t;", 0},
    {"XPD t, fragment.color, 1; DP3 result.color, t, t;", ARB_XYZW},
    {"MOV t.xy, 1; TEX result.color, t, texture, 2D;", ARB_XYZW},
    {"MOV t.xy, 1; TXP result.color, t, texture, 2D;", 0},
    {"MOV t.x, 1; LIT result.color, t;", ARB_X | ARB_Y | ARB_W},
    {"MOV result.color, t; MOV result.color.z, 1;", ARB_Z},
};

TEST_EACH(undefined_components_are_followed_to_the_result, COUNT_OF(definitions))
{
    const ArbProgram *program =
        parse(arena_format(test_arena, FP "TEMP t; %s END", definitions[row].body));
    ck_assert_uint_eq(program->results.items[0].defined, definitions[row].defined);
}
