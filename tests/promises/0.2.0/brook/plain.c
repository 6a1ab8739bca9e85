/* Plain C that calls a kernel of the library that sums.br gives. */
#include "brook_kernels.h"

int main(void)
{
    const float numbers[4] = {1, 2, 3, 4};
    float total = 0;
    BROOK_STREAM(LOCAL, values, float, 4);
    streamRead(values, numbers);
    sum(values, BROOK_INTO(float, total));
    return total != 10;
}
