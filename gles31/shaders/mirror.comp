/* The mirror pass (fft/mirror.h) along the rows. The spectrum of the pairs has one bin less than
   that of the real points, and its bin 0 stands for the missing one too. */
void main()
{
    uint thread = first_column() + gl_LocalInvocationID.x;
    if (!is_column(thread))
        return;
    uint bin = thread % SINK_LENGTH;
    uint row = thread / SINK_LENGTH * SOURCE_LENGTH;
    uint image = min(SOURCE_LENGTH, SINK_LENGTH) - bin;
    vec2 own = source[row + (bin < SOURCE_LENGTH ? bin : 0u)];
    vec2 partner = source[row + (image < SOURCE_LENGTH ? image : 0u)];
    partner.y = -partner.y;
    /* As in NumPy, an inverse ignores the imaginary parts of the first and the last bin. */
    if (SOURCE_LENGTH > SINK_LENGTH && bin == 0u) {
        own.y = 0.0;
        partner.y = 0.0;
    }
    sink[thread] = 0.5 * (own + partner + times(twiddles[bin], own - partner));
}
