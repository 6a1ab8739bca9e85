/* Plain C, with names of its own that the C library has too. */
typedef enum { false, true } bool;
static int y1 = 3, index = 4;

int seven(void);

int seven(void)
{
    const bool is_sum = true;
    return is_sum ? y1 + index : 0;
}
