/* Stands in for examples/legacy/saxpy.c, with its emitted port in place of GL. Run as:
 * use_saxpy SEED FILE ALPHA ITERATIONS LENGTH. */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_LENGTH = 4096 };

/* What context.h and saxpy.h declare. */
bool context_open(bool desktop);
bool saxpy_init(void);
bool saxpy_set_factor(float value);
bool saxpy_set_count(int value);
bool saxpy_set_length(int value);
void saxpy_upload_input1(const float *values);
void saxpy_upload_input2(const float *values);
bool saxpy_run(void);
void saxpy_read_output1(float *values);
const char *saxpy_error(void);

static float random_float(unsigned long *state)
{
    *state = (*state * 1103515245 + 12345) % 2147483648UL;
    return (float)*state / 2147483648.0F;
}

int main(int argc, char **argv)
{
    static float x[MOST_LENGTH], y[MOST_LENGTH];
    if (argc != 6 || !context_open(false))
        return 3;
    unsigned long state = strtoul(argv[1], NULL, 10);
    const int length = (int)strtol(argv[5], NULL, 10);
    if (!saxpy_init() || !saxpy_set_factor(strtof(argv[3], NULL)) ||
        !saxpy_set_count((int)strtol(argv[4], NULL, 10)) || !saxpy_set_length(length)) {
        puts(saxpy_error());
        return 2;
    }
    for (int i = 0; i < length; i++) {
        x[i] = random_float(&state);
        y[i] = 100 * random_float(&state) - 50;
    }
    saxpy_upload_input1(y);
    saxpy_upload_input2(x);
    if (!saxpy_run())
        return 1;
    saxpy_read_output1(y);
    FILE *file = fopen(argv[2], "wb");
    const bool is_written = file && fwrite(y, sizeof *y, (size_t)length, file) == (size_t)length;
    return file && fclose(file) == 0 && is_written ? 0 : 1;
}
