#include "fft/version.h"

#include "core/level/gl_enums.h"

bool fft_require_extension(const char *offered, const char *extension, Error *error)
{
    return list_has_word(offered, extension) ||
           fail(error, ERROR_UNSUPPORTED, "the FFT needs %s, which this driver lacks", extension);
}

bool fft_fail_to_attach(const FftPlan *plan, const FftFramebuffer *targets, unsigned status,
                        Error *error)
{
    return fail(error, ERROR_UNSUPPORTED, "this driver cannot draw to the FFT's texture '%s' (%s)",
                plan->textures.items[targets->textures[0]].name, gl_status_name(status));
}
