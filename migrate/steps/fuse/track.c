#include "migrate/steps/fuse/track.h"

#include <math.h>

static const Track unknown;

/* A few roundings of a float, since a driver may regroup the operations around this one. */
static const double rounding = 0x1p-22;

static double least_of(Track track)
{
    return track.offset + fmin(track.slope * track.last, 0);
}

static double greatest_of(Track track)
{
    return track.offset + fmax(track.slope * track.last, 0);
}

static double size_of(Track track)
{
    return fmax(fabs(least_of(track)), fabs(greatest_of(track)));
}

/* Drops the bounds that the track never meets. */
static Track settled(Track track)
{
    if (track.slope == 0)
        track.offset = fmin(fmax(track.offset, track.low), track.high);
    if (least_of(track) >= track.low)
        track.low = -INFINITY;
    if (greatest_of(track) <= track.high)
        track.high = INFINITY;
    return isfinite(size_of(track)) ? track : unknown;
}

static bool is_short(double number)
{
    return isinf(number) || (fabs(number) < 0x1p18 && fmod(number, 1.0 / 64) == 0);
}

/* Exact operands give an exact result, if a float holds all its values. */
static Track rounded(Track track)
{
    if (track.slack > 0 || size_of(track) >= 0x1p18 || !is_short(track.slope) ||
        !is_short(track.offset) || !is_short(track.low) || !is_short(track.high))
        track.slack += rounding * size_of(track);
    return settled(track);
}

Track track_ramp(int axis, int last, double slope, double offset, double slack)
{
    return settled(
        (Track){true, axis, last, last > 0 ? slope : 0, offset, -INFINITY, INFINITY, slack});
}

Track track_constant(double value)
{
    return track_ramp(0, 0, 0, value, 0);
}

static bool is_clamped(Track track)
{
    return isfinite(track.low) || isfinite(track.high);
}

Track track_add(Track a, Track b)
{
    if (!a.is_known || !b.is_known)
        return unknown;
    if (a.slope == 0 && b.slope != 0)
        return track_add(b, a);
    if (b.slope != 0 && (a.axis != b.axis || is_clamped(a) || is_clamped(b)))
        return unknown;
    a.slope += b.slope;
    a.offset += b.offset, a.low += b.offset, a.high += b.offset;
    a.slack += b.slack;
    return rounded(a);
}

static Track scaled(Track a, double factor)
{
    const double low = a.low * factor, high = a.high * factor;
    a.low = factor == 0 ? -(double)INFINITY : fmin(low, high);
    a.high = factor == 0 ? (double)INFINITY : fmax(low, high);
    a.slope *= factor, a.offset *= factor, a.slack *= fabs(factor);
    return a;
}

Track track_negate(Track a)
{
    return scaled(a, -1);
}

Track track_multiply(Track a, Track b)
{
    if (!a.is_known || !b.is_known || (a.slope != 0 && b.slope != 0))
        return unknown;
    if (b.slope != 0)
        return track_multiply(b, a);
    Track product = scaled(a, b.offset);
    product.slack += b.slack * (size_of(a) + a.slack);
    return rounded(product);
}

Track track_divide(Track a, Track b)
{
    if (!track_is_constant(b) || fabs(b.offset) <= 2 * b.slack)
        return unknown;
    int exponent = 0;
    const bool is_exact = b.slack == 0 && fabs(frexp(b.offset, &exponent)) == 0.5;
    const double error = is_exact ? 0 : rounding + 2 * b.slack / fabs(b.offset);
    return track_multiply(a, track_ramp(0, 0, 0, 1 / b.offset, error / fabs(b.offset)));
}

Track track_min(Track a, Track b)
{
    if (!a.is_known || !b.is_known || (a.slope != 0 && b.slope != 0))
        return unknown;
    if (b.slope != 0)
        return track_min(b, a);
    a.slack = fmax(a.slack, b.slack);
    a.high = fmin(a.high, b.offset);
    a.low = fmin(a.low, a.high);
    return settled(a);
}

Track track_max(Track a, Track b)
{
    return track_negate(track_min(track_negate(a), track_negate(b)));
}

static bool floor_is_sure(double value, double slack)
{
    return isinf(value) || floor(value - slack) == floor(value + slack);
}

Track track_floor(Track a)
{
    const double slope = round(a.slope);
    const double slack = a.slack + fabs(a.slope - slope) * a.last;
    if (!a.is_known || !floor_is_sure(a.offset, slack) || !floor_is_sure(a.low, a.slack) ||
        !floor_is_sure(a.high, a.slack))
        return unknown;
    return settled(
        (Track){true, a.axis, a.last, slope, floor(a.offset), floor(a.low), floor(a.high), 0});
}

Track track_truncate(Track a)
{
    if (fmax(least_of(a), a.low) >= 0 && a.high >= 0)
        return track_floor(a);
    const Track below = track_floor(a), above = track_negate(track_floor(track_negate(a)));
    const bool is_whole = below.is_known && below.offset == above.offset &&
                          below.low == above.low && below.high == above.high;
    return is_whole || a.slope == 0 ? above : unknown;
}
