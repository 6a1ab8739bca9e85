#include "shader/tree/print.h"
#include "shader/tree/query.h"
#include "shader/tree/walk.h"
#include "tests/glsl/shaders.h"

#include <float.h>
#include <math.h>

static const char *const expressions[][2] = {
    {"((a + b) + c)", "a + b + c"},
    {"a + (b + c)", "a + (b + c)"},
    {"(a * b) - (c / a)", "a * b - c / a"},
    {"-(-a)", "-(-a)"},
    {"a - -b", "a - -b"},
    {"(a = b) + c", "(a = b) + c"},
    {"max((a, b), c)", "max((a, b), c)"},
    {"(a < b ? a : b) * c", "(a < b ? a : b) * c"},
    {"(vec2(a) + b).y", "(vec2(a) + b).y"},
    {"1e10 + 100. + .5e-3", "1e+10 + 100.0 + 0.0005"},
    {"float(0x10 + 010)", "float(16 + 8)"},
};

TEST_EACH(an_expression_keeps_only_the_parentheses_that_it_needs, COUNT_OF(expressions))
{
    const char *text = print(parse(
        arena_format(test_arena, "float a, b, c; void main() { a = %s; }", expressions[row][0])));
    assert_contains(text, arena_format(test_arena, " a = %s;", expressions[row][1]));
}

static const float awkward[] = {0.1F,         -0.0F,       16777217.0F, FLT_MIN,  FLT_MAX,
                                FLT_TRUE_MIN, 1.00000012F, INFINITY,    -INFINITY};

TEST_EACH(a_printed_float_reads_back_with_the_same_bits, COUNT_OF(awkward))
{
    Tree *tree = tree_new(test_arena, "t", STAGE_FRAGMENT, DIALECT_110);
    tree_add_global(tree, "x", type_float(1), STORAGE_CONST, build_float(tree, awkward[row]));
    tree_add_main(tree);
    const double back = tree_find_global(parse(print(tree)), "x")->value.scalars[0];
    ck_assert(back == awkward[row] && !signbit(back) == !signbit(awkward[row]));
}

TEST(a_tidy_shader_is_printed_as_it_was_written)
{
    static const char source[] = "// A blur.\n"
                                 "#version 110\n\n"
                                 "// How many.\n"
                                 "#define TAPS 3\n\n"
                                 "uniform float weights[TAPS]; // they add up to 1\n\n"
                                 "// Sums them.\n"
                                 "void main()\n{\n"
                                 "    float sum = 0.0;\n\n"
                                 "    for (int i = 0; i < TAPS; i++) // each tap\n"
                                 "        sum += weights[i];\n"
                                 "    if (sum > 1.0) {\n        discard;\n    } else if (sum < "
                                 "0.0) {\n        // too dark\n        sum = 0.0;\n    }\n"
                                 "    gl_FragColor.rg = vec2(sum);\n"
                                 "    // The end.\n}\n";
    ck_assert_str_eq(print(parse(source)), source);
}

TEST(a_long_line_is_broken)
{
    const char *text =
        print(parse(arena_format(test_arena, "float value; void main() { value = %s; }",
                                 surround("", "value", " + value", 60))));
    for (const char *line = text; *line; line += strcspn(line, "\n") + 1)
        ck_assert_uint_le(strcspn(line, "\n"), 100);
}

TEST(a_comment_cannot_swallow_the_next_line)
{
    assert_contains(print(parse("void main() { /* c:\\ */\n discard; }")), "// c:\n");
}

static const char *const fresh_names[][2] = {
    {"x", "x_2"},        {"y", "y"},          {"input", "input_"}, {"mix", "mix_"},
    {"gl_X", "my_gl_X"}, {"a__b.c", "a_b_c"}, {"2d", "v2d"},
};

TEST_EACH(a_fresh_name_is_legal_and_new, COUNT_OF(fresh_names))
{
    ck_assert_str_eq(tree_fresh_name(parse("void main() { float x; }"), fresh_names[row][0]),
                     fresh_names[row][1]);
}

TEST(a_clone_shares_nothing_with_its_original)
{
    Tree *tree = parse("struct S { float f; }; uniform S s; float g() { return s.f; } void main() "
                       "{ gl_FragColor.x = g(); }");
    const char *before = print(tree);
    Tree *clone = tree_clone(tree);
    ck_assert_str_eq(print(clone), before);
    Symbol *uniform = tree_find_global(clone, "s");
    uniform->name = "t";
    uniform->type.structure->fields.items[0].name = "h";
    assert_contains(print(clone), "return t.h;");
    ck_assert_str_eq(print(tree), before);
}

static const char library[] = "const float HALF = 0.5;\n"
                              "float unused() { return 0.0; }\n"
                              "// Rounds.\nfloat nearest(float x) { return floor(x + HALF); }\n"
                              "vec2 nearest(vec2 v) { return vec2(nearest(v.x), nearest(v.y)); }\n";

static Expr *round_literal(Walk *walk, Expr *expr)
{
    return expr->kind == EXPR_LITERAL
               ? glsl_call_helper(walk->tree, library, "nearest", ARGUMENTS(expr))
               : expr;
}

TEST(a_helper_comes_once_with_just_what_it_needs)
{
    Tree *tree = parse("uniform float floor, nearest; float early = 0.7; void main() { "
                       "gl_FragColor.xy = vec2(1.2, early); }");
    ck_assert(walk_tree(&(Walk){.tree = tree, .leave_expr = round_literal}));
    const char *text = print(tree);
    assert_contains(text, "// Rounds.\nfloat nearest_2(float x)");
    assert_contains(text, "float early = nearest_2(0.7);");
    assert_contains(text, "vec2(nearest_2(1.2), early)");
    assert_lacks(text, "unused");
    assert_lacks(text, "vec2 nearest");
}

TEST(a_local_that_hides_what_a_step_adds_is_renamed)
{
    Tree *tree = parse("void main() { float abs = 1.0; gl_FragColor.x = abs; }");
    stmts_push(tree, &tree->main->body,
               stmt_expr(tree, build_builtin(tree, "abs", ARGUMENTS(build_float(tree, 2)))));
    assert_contains(print(tree), "gl_FragColor.x = abs_;\n    abs(2.0);");
}

TEST(a_uniform_that_hides_what_a_step_adds_is_refused)
{
    Tree *tree = parse("uniform float abs; void main() {}");
    stmts_push(tree, &tree->main->body,
               stmt_expr(tree, build_builtin(tree, "abs", ARGUMENTS(build_float(tree, 2)))));
    assert_fails(tree_to_shader(test_arena, tree, NULL, test_error), ERROR_REFUSED,
                 "t:1:15: 'abs' hides");
}

TEST(what_is_appended_to_main_runs_after_an_early_return)
{
    Tree *tree = parse("void main() { if (gl_FrontFacing) return; }");
    tree_append_to_main(tree, (Stmts){&(Stmt *){stmt_new(tree, STMT_DISCARD)}, 1, 1});
    assert_contains(print(tree), "void main()\n{\n    shade();\n    discard;\n}");
}

TEST(uses_are_counted_only_where_main_reaches)
{
    Tree *tree = parse("uniform vec4 u[8], idle; vec4 f() { return idle; } void main() { "
                       "gl_FragData[2] = u[1] + u[5]; }");
    ck_assert_uint_eq(tree_list(tree, STORAGE_UNIFORM).count, 2);
    ck_assert(!symbol_is_used(tree_find_global(tree, "idle")));
    ck_assert_uint_eq(tree_find_global(tree, "u")->uses.elements, 0x22);
    const Uses output = tree_list(tree, STORAGE_SYSTEM_OUT).items[0]->uses;
    ck_assert(output.writes == 1 && output.reads == 0 && output.extent == 3);
}

TEST(dead_code_goes_and_effects_stay)
{
    Tree *tree = parse("uniform float idle, live; float count;"
                       "float pure() { return idle; } float bump() { return count++; }"
                       "void main() { float dead = pure(); dead *= 2.0; float kept = bump(); "
                       "gl_FragColor.x = live + count; }");
    tree_remove_dead_code(tree);
    const char *text = print(tree);
    assert_contains(text, "float kept = bump();");
    assert_lacks(text, "idle");
    assert_lacks(text, "dead");
}

TEST(the_validator_finds_a_misused_builder)
{
    Tree *tree = parse("void main() {}");
    (void)build_binary(tree, OP_ADD, build_bool(tree, true), build_float(tree, 1));
    assert_fails(tree_validate(tree, test_error), ERROR_REFUSED,
                 "'+' does not take bool and float");
}

TEST(the_validator_finds_a_changed_type)
{
    Tree *tree = parse("vec2 v; void main() { v.x = 1.0; }");
    tree_find_global(tree, "v")->type = type_float(3);
    assert_fails(tree_validate(tree, test_error), ERROR_REFUSED, "wrong type");
}

TEST(the_validator_finds_a_name_out_of_scope)
{
    Tree *tree = parse("void main() { float x; x = 1.0; }");
    tree->main->body.items[0] = stmt_new(tree, STMT_EMPTY);
    assert_fails(tree_validate(tree, test_error), ERROR_REFUSED, "not in scope");
}

static const struct {
    const char *text;
    float value;
} constants[] = {
    {"float(7 / 2 - -7 / 2)", 6},
    {"16777216.0 + 1.0 - 16777216.0", 0},
    {"mod(-1.0, 4.0)", 3},
    {"(mat2(1, 2, 3, 4) * vec2(5, 6)).y", 34},
    {"(vec2(5, 6) * mat2(1, 2, 3, 4)).y", 39},
    {"transpose(mat2x3(1, 2, 3, 4, 5, 6))[2].x", 3},
    {"mat3(mat2(7))[2].z", 1},
    {"float[](1, 2, 3)[1]", 2},
    {"cross(vec3(1, 0, 0), vec3(0, 1, 0)).z", 1},
    {"ivec2(1, 2) != ivec2(1, 2) ? 1.0 : 2.0", 2},
    {"smoothstep(0.0, 2.0, 1.0)", 0.5F},
    {"float(2147483647 + 1 < 0)", 1},
};

TEST_EACH(constants_fold_in_single_precision, COUNT_OF(constants))
{
    const Tree *tree = parse(arena_format(
        test_arena, "#version 120\nconst float x = %s; void main() {}", constants[row].text));
    ck_assert_double_eq(tree_find_global(tree, "x")->value.scalars[0], constants[row].value);
}
