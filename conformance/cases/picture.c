#include "conformance/cases/picture.h"

#include <math.h>
#include <stdbool.h>

static const double horizon = 0.46;
static const double aspect = 16.0 / 9;

static double fraction(double value)
{
    return value - floor(value);
}

/* Rises from 0 to 1 and falls back, once in each unit. */
static double zigzag(double value)
{
    return 2 * fabs(fraction(value) - 0.5);
}

static double ridge(double x, double phase)
{
    return 0.55 * zigzag(2.3 * x + phase) + 0.3 * zigzag(5.9 * x + 2 * phase) +
           0.15 * zigzag(17 * x + 3 * phase);
}

static Colour sky(double x, double y)
{
    const double far = horizon - 0.05 - 0.2 * ridge(x, 0.15);
    if (y > horizon - 0.1 * ridge(x, 0.62))
        return (Colour){{0.16, 0.27, 0.3}};
    if (y > far)
        return y < 0.29 + 0.02 * zigzag(40 * x) ? (Colour){{0.95, 0.96, 1}}
                                                : (Colour){{0.36, 0.42, 0.56}};
    const double across = (x - 0.6) * aspect;
    if (across * across + (y - 0.13) * (y - 0.13) < 0.0025)
        return (Colour){{1, 0.95, 0.7}};
    return (Colour){{0.25 + y, 0.48 + 0.7 * y, 0.82 + 0.2 * y}};
}

/* `side` and `ahead` are distances on the ground. The runway is two units wide. */
static bool is_marking(double side, double ahead)
{
    if (fabs(side) > 0.9)
        return fabs(side) < 0.95;
    if (ahead < 2.75)
        return ahead > 2.3 && fabs(side) > 0.1 && fabs(side) < 0.8 && zigzag(fabs(side) * 5) < 0.5;
    if (ahead > 4 && ahead < 4.8 && fabs(side) > 0.35 && fabs(side) < 0.6)
        return true;
    return fabs(side) < 0.025 && fraction(ahead - 0.1) < 0.6;
}

static Colour ground(double x, double y)
{
    static const Colour fields[] = {
        {{0.3, 0.5, 0.22}},  {{0.66, 0.62, 0.3}}, {{0.22, 0.4, 0.2}},
        {{0.46, 0.6, 0.28}}, {{0.5, 0.4, 0.25}},
    };
    const double ahead = 1 / (y - horizon + 0.03);
    const double side = (x - 0.5) * aspect * ahead * 1.3;
    if (fabs(side) < 1 && ahead > 2.15 && ahead < 18)
        return is_marking(side, ahead) ? (Colour){{0.95, 0.95, 0.92}} : (Colour){{0.17, 0.18, 0.2}};
    if (fabs(side) < 1.8)
        return (Colour){{0.42, 0.58, 0.3}};
    const double plot = 3 * floor((fabs(side) - 1.8) / 2.5) + floor(ahead / 2.5) + (side > 0);
    return fields[(unsigned)plot % 5];
}

Colour picture_colour(double x, double y)
{
    return y < horizon ? sky(x, y) : ground(x, y);
}
