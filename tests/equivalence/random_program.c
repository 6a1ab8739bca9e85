/* Seeded random ARB programs. Each instruction tends to read what the one before it wrote, so that
 * most of them reach a result. */
#include "tests/equivalence/random_program.h"

#include "core/base/random.h"
#include "shader/arb/arb.h"

enum { TEMP_COUNT = 4, UNIT_COUNT = 3, TABLE_SIZE = 6, MAX_INSTRUCTIONS = 16 };
/* The texture environments that every driver has. NVIDIA has 4, and Mesa 8. */
enum { FIXED_UNIT_COUNT = 2 };

/* Some are words that GLSL reserves or that a translation needs. */
static const char *const temps[TEMP_COUNT] = {"r0", "float", "local", "gl_$"};

typedef struct Generator {
    Random random;
    Text text;
    Stage stage;
    bool has_draw_buffers;
    bool has_shadows;
    bool is_invariant;
    bool has_address;
    size_t last_temp;
    const char *targets[UNIT_COUNT];
} Generator;

static size_t below(Generator *generator, size_t bound)
{
    return random_below(&generator->random, bound);
}

static bool one_in(Generator *generator, size_t chances)
{
    return below(generator, chances) == 0;
}

#define ANY(generator, array) ((array)[below((generator), COUNT_OF(array))])

static void number(Generator *generator)
{
    static const char *const round[] = {"0", "1", "2", ".5", "0.25", "3.", "1e-1", "4"};
    if (one_in(generator, 2))
        text_add(&generator->text, ANY(generator, round));
    else
        text_format(&generator->text, "%.4f", random_between(&generator->random, 0, 3));
}

static void constant(Generator *generator)
{
    const size_t count = 1 + below(generator, 4);
    for (size_t i = 0; i < count; i++) {
        text_add(&generator->text, i == 0 ? "{" : ", ");
        text_add(&generator->text, one_in(generator, 3) ? "-" : "");
        number(generator);
    }
    text_add(&generator->text, "}");
}

/* Mesa has no vertex blending. */
static bool is_loadable(const Generator *generator, const ArbItem *item)
{
    return arb_stages_have(item->stages, generator->stage) && item->kind != ARB_ITEM_WEIGHT &&
           item->kind != ARB_ITEM_MATRIX_INDEX && item->kind != ARB_ITEM_PALETTE_MATRIX &&
           !(item->kind == ARB_RESULT_POSITION && generator->is_invariant);
}

static void binding(Generator *generator, ArbItemKind first, ArbItemKind last)
{
    static const unsigned unaliased[] = {1, 6, 7};
    size_t count = 0;
    while (arb_items[count].pattern)
        count++;
    ArbBinding chosen = {0};
    do
        chosen.item = &arb_items[below(generator, count)];
    while (chosen.item->kind < first || chosen.item->kind > last ||
           !is_loadable(generator, chosen.item));
    const ArbItemKind kind = chosen.item->kind;
    if (kind == ARB_ITEM_GENERIC)
        chosen.index = ANY(generator, unaliased);
    else if (kind != ARB_ITEM_MODELVIEW &&
             (kind != ARB_RESULT_COLOR || generator->has_draw_buffers))
        chosen.index = (unsigned)below(generator, chosen.item->count < 6 ? chosen.item->count : 6);
    if (string_starts_with(chosen.item->pattern, "state.texenv"))
        chosen.index %= FIXED_UNIT_COUNT;
    if (arb_item_is_matrix(chosen.item)) {
        chosen.modifier = (ArbModifier)below(generator, ARB_MODIFIER_COUNT);
        chosen.row = (unsigned)below(generator, 4);
    }
    text_add(&generator->text, arb_binding_text(generator->text.arena, chosen));
}

static void input(Generator *generator)
{
    static const char *const named[] = {"in", "gain", "bias", "rows[1]", "rows[3]", "table[2]"};
    const size_t choice = below(generator, 10);
    if (choice < 4)
        binding(generator, ARB_ITEM_POSITION, ARB_ITEM_GENERIC);
    else if (choice < 6)
        binding(generator, ARB_ITEM_LOCAL, ARB_ITEM_ENV);
    else if (choice < 7)
        binding(generator, ARB_ITEM_STATE, ARB_ITEM_PROGRAM_MATRIX);
    else if (choice < 8)
        constant(generator);
    else
        text_add(&generator->text, ANY(generator, named));
}

static void source_register(Generator *generator, bool is_chained)
{
    if (is_chained)
        text_add(&generator->text, temps[generator->last_temp]);
    else if (generator->has_address && one_in(generator, 3))
        text_format(&generator->text, "%s[a0.x %+d]", one_in(generator, 2) ? "table" : "run",
                    (int)below(generator, 4) - 1);
    else if (one_in(generator, 3))
        text_add(&generator->text, ANY(generator, temps));
    else
        input(generator);
}

static const char *alphabet(Generator *generator)
{
    return generator->stage == STAGE_FRAGMENT && one_in(generator, 4) ? "rgba" : "xyzw";
}

static void source(Generator *generator, ArbSyntax syntax, bool is_chained)
{
    Text *text = &generator->text;
    const char *letters = alphabet(generator);
    if (syntax != ARB_TAKES_EXTENDED_SWIZZLE && one_in(generator, 4))
        text_add(text, "-");
    source_register(generator, is_chained);
    for (size_t i = 0; syntax == ARB_TAKES_EXTENDED_SWIZZLE && i < 4; i++) {
        const char *choices = one_in(generator, 3) ? "0101" : letters;
        text_add(text, one_in(generator, 3) ? ", -" : ", ");
        text_add_char(text, choices[below(generator, 4)]);
    }
    if (syntax == ARB_TAKES_EXTENDED_SWIZZLE ||
        (syntax != ARB_TAKES_SCALARS && one_in(generator, 2)))
        return;
    text_add(text, ".");
    const size_t count = syntax == ARB_TAKES_SCALARS || one_in(generator, 3) ? 1 : 4;
    for (size_t i = 0; i < count; i++)
        text_add_char(text, letters[below(generator, 4)]);
}

static void write_mask(Generator *generator, size_t chances)
{
    const char *letters = alphabet(generator);
    const size_t mask = one_in(generator, chances) ? 1 + below(generator, 15) : 0;
    text_add(&generator->text, mask ? "." : "");
    for (size_t i = 0; i < 4; i++) {
        if (mask >> i & 1U)
            text_add_char(&generator->text, letters[i]);
    }
}

static ArbOpcode any_opcode(Generator *generator)
{
    for (;;) {
        const ArbOpcode opcode = (ArbOpcode)below(generator, ARB_OPCODE_COUNT);
        if (arb_stages_have(arb_opcode_info(opcode)->stages, generator->stage))
            return opcode;
    }
}

static void instruction(Generator *generator, bool writes_result)
{
    Text *text = &generator->text;
    const ArbOpcode opcode =
        writes_result && one_in(generator, 2) ? ARB_MOV : any_opcode(generator);
    const ArbOpcodeInfo *info = arb_opcode_info(opcode);
    const size_t temp = below(generator, TEMP_COUNT);
    const bool writes = opcode != ARB_KIL && opcode != ARB_ARL;
    text_add(text, info->name);
    text_add(text,
             writes && generator->stage == STAGE_FRAGMENT && one_in(generator, 6) ? "_SAT " : " ");
    if (writes && writes_result)
        binding(generator, ARB_RESULT_POSITION, ARB_RESULT_DEPTH);
    else if (opcode != ARB_KIL)
        text_add(text, writes ? temps[temp] : "a0.x");
    if (writes)
        write_mask(generator, writes_result ? 5 : 2);
    const size_t chained = writes ? below(generator, info->sources) : SIZE_MAX;
    for (size_t i = 0; i < info->sources; i++) {
        text_add(text, opcode == ARB_KIL ? "" : ", ");
        source(generator, info->syntax, i == chained);
    }
    if (info->syntax == ARB_TAKES_TEXTURE) {
        const size_t unit = below(generator, UNIT_COUNT);
        text_format(text, ", texture[%zu], %s", 2 * unit, generator->targets[unit]);
    }
    text_add(text, ";\n");
    generator->has_address |= opcode == ARB_ARL;
    generator->last_temp = writes && !writes_result ? temp : generator->last_temp;
}

static void fragment_options(Generator *generator)
{
    static const char *const targets[] = {"1D",   "2D",       "3D",       "CUBE",
                                          "RECT", "SHADOW1D", "SHADOW2D", "SHADOWRECT"};
    static const char *const fogs[] = {"linear", "exp", "exp2"};
    Text *text = &generator->text;
    generator->has_draw_buffers = one_in(generator, 4);
    generator->has_shadows = one_in(generator, 4);
    if (generator->has_draw_buffers)
        text_format(text, "OPTION %s_draw_buffers;\n", one_in(generator, 2) ? "ARB" : "ATI");
    else if (one_in(generator, 8))
        text_format(text, "OPTION ARB_fog_%s;\n", ANY(generator, fogs));
    if (generator->has_shadows)
        text_add(text, "OPTION ARB_fragment_program_shadow;\n");
    if (one_in(generator, 4))
        text_format(text, "OPTION ARB_precision_hint_%s;\n",
                    one_in(generator, 2) ? "nicest" : "fastest");
    for (size_t i = 0; i < UNIT_COUNT; i++)
        generator->targets[i] = targets[below(generator, generator->has_shadows ? 8 : 5)];
}

static void declarations(Generator *generator)
{
    Text *text = &generator->text;
    text_add(text, "ATTRIB in = ");
    binding(generator, ARB_ITEM_POSITION, ARB_ITEM_GENERIC);
    text_add(text, ";\nPARAM gain = ");
    binding(generator, ARB_ITEM_LOCAL, ARB_ITEM_PROGRAM_MATRIX);
    text_add(text, ";\nPARAM bias = ");
    constant(generator);
    text_format(text, ";\nPARAM rows[] = {state.matrix.%s};\n",
                one_in(generator, 2) ? "mvp" : "texture[1].invtrans");
    text_format(text, "PARAM table[%d] = {program.local[8..11], state.fog.color, ", TABLE_SIZE);
    constant(generator);
    text_format(text, "};\nPARAM run[] = {program.env[7..%d]};\n", 6 + TABLE_SIZE);
    text_add(text, generator->stage == STAGE_VERTEX ? "ADDRESS a0;\n" : "");
    for (size_t i = 0; i < TEMP_COUNT; i++) {
        text_format(text, "TEMP %s;\n", temps[i]);
        if (i > 0 && one_in(generator, 16))
            continue;
        text_format(text, "MOV %s, ", temps[i]);
        if (i == 0)
            binding(generator, ARB_ITEM_TEXCOORD, ARB_ITEM_TEXCOORD);
        else
            input(generator);
        text_add(text, ";\n");
    }
}

const char *random_program(Arena *arena, uint64_t seed)
{
    Generator generator = {.random = {seed}, .text = {.arena = arena}};
    generator.stage = one_in(&generator, 2) ? STAGE_VERTEX : STAGE_FRAGMENT;
    generator.is_invariant = generator.stage == STAGE_VERTEX && one_in(&generator, 5);
    text_add(&generator.text, generator.stage == STAGE_VERTEX ? "!!ARBvp1.0\n" : "!!ARBfp1.0\n");
    text_add(&generator.text, generator.is_invariant ? "OPTION ARB_position_invariant;\n" : "");
    if (generator.stage == STAGE_FRAGMENT)
        fragment_options(&generator);
    declarations(&generator);
    for (size_t left = 1 + below(&generator, MAX_INSTRUCTIONS); left > 0; left--)
        instruction(&generator, left < 3 && one_in(&generator, 2));
    text_format(&generator.text, "OUTPUT out = result.%s;\nMOV out, %s;\nEND\n",
                generator.stage == STAGE_VERTEX ? "texcoord[7]" : "color",
                temps[generator.last_temp]);
    return text_string(&generator.text);
}
