/* Cg's matrices. Each is a struct of its rows, and its arithmetic is written out on those. So
 * nothing after the parser knows of matrices. */
#include "shader/brook/parser.h"

enum { MAX_SIDE = 4 };

static bool names_a_matrix(const char *name)
{
    return strlen(name) == strlen("float4x4") && string_starts_with(name, "float") &&
           strchr("234", name[5]) && name[6] == 'x' && strchr("234", name[7]);
}

static KernelType matrix_type(KernelParser *parser, unsigned rows, unsigned columns)
{
    Arena *arena = parser->arena;
    KernelFile *file = parser->file;
    const char *name = arena_format(arena, "float%ux%u", rows, columns);
    for (size_t i = 0; i < file->matrices.count; i++) {
        if (string_equal(file->matrices.items[i].structure->name, name))
            return file->matrices.items[i];
    }
    KernelStruct *structure = arena_new(arena, KernelStruct);
    *structure = (KernelStruct){name, name, .scalars = (size_t)rows * columns, .is_matrix = true};
    structure->fields.items = arena_alloc(arena, rows, sizeof(KernelField));
    structure->fields.count = structure->fields.capacity = rows;
    for (unsigned i = 0; i < rows; i++)
        structure->fields.items[i] =
            (KernelField){arena_format(arena, "row%u", i), kernel_type(KERNEL_FLOAT, columns),
                          (size_t)i * columns};
    const KernelType type = {KERNEL_STRUCT, 1, .structure = structure};
    vec_push(arena, &file->matrices, type);
    return type;
}

void matrices_declare(KernelParser *parser)
{
    Map own = {0};
    const Token *tokens = parser->tokens.items;
    for (const Token *token = tokens; token->kind != TOKEN_END; token++) {
        if (names_a_matrix(token->word->text) && strchr(";[{", token[1].word->text[0]))
            map_put(parser->arena, &own, token->word->text, parser);
    }
    for (const Token *token = tokens; token->kind != TOKEN_END; token++) {
        const char *name = token->word->text;
        if (!names_a_matrix(name) || map_get(&own, name) || map_get(&parser->file->types, name))
            continue;
        const KernelType type =
            matrix_type(parser, (unsigned)(name[5] - '0'), (unsigned)(name[7] - '0'));
        map_put(parser->arena, &parser->file->types, name,
                arena_copy(parser->arena, &type, sizeof type));
    }
}

static unsigned rows_of(const KernelExpr *matrix)
{
    return (unsigned)matrix->type.structure->fields.count;
}

static unsigned columns_of(const KernelExpr *matrix)
{
    return matrix->type.structure->fields.items[0].type.lanes;
}

static const KernelExpr *row_of(KernelParser *parser, const KernelExpr *matrix, unsigned row)
{
    return node_field(parser, matrix, &matrix->type.structure->fields.items[row]);
}

static const KernelExpr *entry_of(KernelParser *parser, const KernelExpr *matrix, unsigned row,
                                  unsigned column)
{
    return node_lane(parser, row_of(parser, matrix, row), column);
}

const KernelExpr *node_matrix(KernelParser *parser, KernelType type, KernelOperands parts,
                              Location place)
{
    const KernelStruct *matrix = type.structure;
    const KernelType row = matrix->fields.items[0].type;
    KernelOperands rows = {0};
    size_t first = 0;
    unsigned lanes = 0;
    for (size_t i = 0; i < parts.count; i++) {
        lanes += parts.items[i]->type.lanes;
        if (lanes < row.lanes)
            continue;
        const KernelOperands own = {parts.items + first, i + 1 - first, 0};
        vec_push(parser->arena, &rows, node_vector(parser, row, own, place));
        first = i + 1;
        lanes = 0;
    }
    if (rows.count != matrix->fields.count || lanes > 0)
        return kernel_fail(parser, place, "%s is made of %zu rows of %u numbers", matrix->name,
                           matrix->fields.count, row.lanes);
    return node_new(parser, NODE_CONSTRUCT, type, place, rows);
}

const KernelExpr *node_matrix_row(KernelParser *parser, const KernelExpr *matrix,
                                  const KernelExpr *index, Location place)
{
    const unsigned last = rows_of(matrix) - 1;
    double known = 0;
    if (node_value(index, &known))
        return known >= 0 && known <= last
                   ? row_of(parser, matrix, (unsigned)known)
                   : kernel_fail(parser, place, "index %g is outside 0..%u", known, last);
    const KernelExpr *first = NULL;
    matrix = node_keep(parser, matrix, &first);
    index = node_keep(parser, index, &first);
    const KernelExpr *chosen = row_of(parser, matrix, last);
    for (unsigned row = last; row-- > 0;) {
        const KernelExpr *is_meant = node_binary(
            parser, DO_EQUAL, index, node_number(parser, KERNEL_INT, row, place), place);
        chosen = node_select(parser, NODES(is_meant, row_of(parser, matrix, row), chosen), place);
    }
    return node_after(parser, first, chosen);
}

const KernelExpr *node_matrix_entry(KernelParser *parser, const KernelExpr *matrix,
                                    const Token *name)
{
    const char *text = name->word->text;
    const bool from_zero = string_starts_with(text, "_m");
    if (text[0] == '_' && strlen(text) == (from_zero ? 4 : 3)) {
        const unsigned row = (unsigned)(from_zero ? text[2] - '0' : text[1] - '1');
        const unsigned column = (unsigned)(from_zero ? text[3] - '0' : text[2] - '1');
        if (row < rows_of(matrix) && column < columns_of(matrix))
            return entry_of(parser, matrix, row, column);
    }
    return kernel_fail(parser, token_place(name), "%s has no '.%.80s'",
                       matrix->type.structure->name, text);
}

static const KernelExpr *refuse_sizes(KernelParser *parser, const KernelExpr *a,
                                      const KernelExpr *b, Location place)
{
    return kernel_fail(parser, place, "the sizes of %s and %s do not fit",
                       kernel_type_name(parser->arena, a->type),
                       kernel_type_name(parser->arena, b->type));
}

static bool is_scalar(const KernelExpr *value)
{
    return kernel_type_is_numeric(value->type) && value->type.lanes == 1;
}

const KernelExpr *node_matrix_binary(KernelParser *parser, KernelOperator op,
                                     const KernelExpr *left, const KernelExpr *right,
                                     Location place)
{
    if (!kernel_types_equal(left->type, right->type) && !is_scalar(left) && !is_scalar(right))
        return refuse_sizes(parser, left, right, place);
    const KernelExpr *first = NULL;
    left = node_keep(parser, left, &first);
    right = node_keep(parser, right, &first);
    const KernelExpr *matrix = is_scalar(left) ? right : left;
    const KernelExpr *rows[MAX_SIDE];
    for (unsigned i = 0; i < rows_of(matrix); i++)
        rows[i] = node_binary(parser, op, is_scalar(left) ? left : row_of(parser, left, i),
                              is_scalar(right) ? right : row_of(parser, right, i), place);
    return node_after(
        parser, first,
        node_matrix(parser, matrix->type, (KernelOperands){rows, rows_of(matrix), 0}, place));
}

static const KernelExpr *row_times_matrix(KernelParser *parser, const KernelExpr *row,
                                          const KernelExpr *matrix, Location place)
{
    const KernelExpr *sum = NULL;
    for (unsigned i = 0; i < rows_of(matrix); i++) {
        const KernelExpr *term = node_binary(parser, DO_MULTIPLY, node_lane(parser, row, i),
                                             row_of(parser, matrix, i), place);
        sum = sum ? node_binary(parser, DO_ADD, sum, term, place) : term;
    }
    return sum;
}

static const KernelExpr *product(KernelParser *parser, const KernelExpr *a, const KernelExpr *b,
                                 Location place)
{
    const bool is_row = !kernel_type_is_matrix(a->type);
    const bool is_column = !kernel_type_is_matrix(b->type);
    if ((is_row ? a->type.lanes : columns_of(a)) != (is_column ? b->type.lanes : rows_of(b)))
        return refuse_sizes(parser, a, b, place);
    if (is_row)
        return is_column ? node_library_call(parser, "dot", NODES(a, b), place)
                         : row_times_matrix(parser, a, b, place);
    const KernelExpr *rows[MAX_SIDE];
    for (unsigned i = 0; i < rows_of(a); i++)
        rows[i] = product(parser, row_of(parser, a, i), b, place);
    const KernelType type = is_column ? kernel_type(KERNEL_FLOAT, rows_of(a))
                                      : matrix_type(parser, rows_of(a), columns_of(b));
    return node_vector(parser, type, (KernelOperands){rows, rows_of(a), 0}, place);
}

const KernelExpr *expand_mul(KernelParser *parser, const KernelExpr **arguments, Location place)
{
    if (is_scalar(arguments[0]) || is_scalar(arguments[1]))
        return node_binary(parser, DO_MULTIPLY, arguments[0], arguments[1], place);
    const KernelExpr *first = NULL;
    const KernelExpr *a = node_keep(parser, arguments[0], &first);
    const KernelExpr *b = node_keep(parser, arguments[1], &first);
    return node_after(parser, first, product(parser, a, b, place));
}

const KernelExpr *expand_transpose(KernelParser *parser, const KernelExpr **arguments,
                                   Location place)
{
    if (!kernel_type_is_matrix(arguments[0]->type))
        return kernel_fail(parser, place, "'transpose' takes a matrix");
    const KernelExpr *first = NULL;
    const KernelExpr *matrix = node_keep(parser, arguments[0], &first);
    const unsigned rows = rows_of(matrix);
    KernelOperands entries = {0};
    for (unsigned i = 0; i < rows * columns_of(matrix); i++)
        vec_push(parser->arena, &entries, entry_of(parser, matrix, i % rows, i / rows));
    const KernelType type = matrix_type(parser, columns_of(matrix), rows);
    return node_after(parser, first, node_matrix(parser, type, entries, place));
}

/* Laplace's expansion of the rows from `row` on. `columns` has a bit for each that is left. */
static const KernelExpr *minor_of(KernelParser *parser, const KernelExpr *matrix, unsigned row,
                                  unsigned columns, Location place)
{
    const KernelExpr *sum = NULL;
    for (unsigned column = 0, terms = 0; column < MAX_SIDE; column++) {
        const unsigned others = columns & ~(1U << column);
        if (others == columns)
            continue;
        const KernelExpr *term = entry_of(parser, matrix, row, column);
        if (others)
            term = node_binary(parser, DO_MULTIPLY, term,
                               minor_of(parser, matrix, row + 1, others, place), place);
        sum = sum ? node_binary(parser, terms % 2 ? DO_SUBTRACT : DO_ADD, sum, term, place) : term;
        terms++;
    }
    return sum;
}

const KernelExpr *expand_determinant(KernelParser *parser, const KernelExpr **arguments,
                                     Location place)
{
    const KernelExpr *matrix = arguments[0];
    if (!kernel_type_is_matrix(matrix->type) || rows_of(matrix) != columns_of(matrix))
        return kernel_fail(parser, place, "'determinant' takes a square matrix");
    const KernelExpr *first = NULL;
    matrix = node_keep(parser, matrix, &first);
    return node_after(parser, first,
                      minor_of(parser, matrix, 0, (1U << rows_of(matrix)) - 1, place));
}
