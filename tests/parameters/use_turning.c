/* Writes the frame that the port of turning.c draws at an angle. Run as: use_turning ANGLE >FILE.
 */
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

/* What context.h and turning.h declare. */
bool context_open(bool desktop);
bool turning_init(void);
bool turning_set_angle(float value);
bool turning_run(void);
void turning_read_frame1(uint8_t *values);

int main(int argc, char **argv)
{
    static uint8_t frame[64 * 64 * 3];
    if (argc != 2 || !context_open(false) || !turning_init() ||
        !turning_set_angle(strtof(argv[1], NULL)) || !turning_run())
        return 1;
    turning_read_frame1(frame);
    return fwrite(frame, sizeof frame, 1, stdout) == 1 ? 0 : 1;
}
