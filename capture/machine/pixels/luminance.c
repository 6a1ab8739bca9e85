/* glReadPixels gives the sum of red, green and blue as a colour buffer's luminance. A pipeline's
 * reads do no arithmetic, so a draw makes the sum. */
#include "capture/machine/calls.h"

#define SUM_PROGRAM(last_addition)                                                                 \
    "!!ARBfp1.0\n"                                                                                 \
    "# A GL_LUMINANCE read of colours gives R + G + B.\n"                                          \
    "TEMP color, sum;\n"                                                                           \
    "TEX color, fragment.texcoord[0], texture[0], RECT;\n"                                         \
    "ADD sum.x, color.x, color.y;\n" last_addition " result.color.xyz, sum.x, color.z;\n"          \
    "MOV result.color.w, color.w;\n"                                                               \
    "END\n"

Image *luminance_of(Machine *machine, const Call *call, Image *image, Rect region)
{
    const bool is_float = format_info(image->texture.format)->is_float;
    const bool stays_bytes = !is_float && enum_at(call, 5) == GL_UNSIGNED_BYTE;
    Image *colors = image_new(machine, "colors", TARGET_RECTANGLE, image->texture.format,
                              region.width, region.height);
    Image *sums =
        image_new(machine, "luminance", TARGET_RECTANGLE,
                  stays_bytes ? FORMAT_RGBA8 : FORMAT_RGBA32F, region.width, region.height);
    copy_add(machine, call, image, region, colors, 0, 0);
    filter_add(machine, call, is_float ? SUM_PROGRAM("ADD") : SUM_PROGRAM("ADD_SAT"), &colors, 1,
               sums, texture_rect(&sums->texture));
    return sums;
}
