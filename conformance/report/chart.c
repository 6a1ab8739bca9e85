/* Draws error against size as SVG. The unit of error is 2^-24, so the bound is sqrt(log2 N). */
#include "conformance/report/html.h"

#include <math.h>

/* The levels, and the steps as one. */
enum { SERIES_COUNT = LEVEL_COUNT + 1, MAX_POWER = 24, TOP_ERROR = 5 };
enum { LEFT = 46, RIGHT = 780, TOP = 16, BOTTOM = 226 };

typedef struct Chart {
    bool known[SERIES_COUNT][MAX_POWER + 1];
    double errors[SERIES_COUNT][MAX_POWER + 1];
    int last_power;
} Chart;

static bool gather(const Report *report, Chart *chart)
{
    for (size_t i = 0; i < report->results.count; i++) {
        const Result *result = &report->results.items[i];
        if (!result->measured || !case_is_noise(result->subject) ||
            !fft_has_powers_of_two(&result->subject->problem))
            continue;
        const int power = ilogb((double)case_points(result->subject));
        const int series = result->stage < CHECK_FIRST_STEP ? (int)result->stage : LEVEL_COUNT;
        if (power < 0 || power > MAX_POWER)
            continue;
        chart->known[series][power] = true;
        chart->errors[series][power] = fmax(
            chart->errors[series][power], result->verdict.difference.relative_l2 / TOLERANCE_UNIT);
        chart->last_power = power > chart->last_power ? power : chart->last_power;
    }
    return chart->last_power > 0;
}

static double x_of(const Chart *chart, double power)
{
    return LEFT + (RIGHT - LEFT) * (power - 0.5) / chart->last_power;
}

static double y_of(double error)
{
    return BOTTOM - (BOTTOM - TOP) * fmin(error, TOP_ERROR) / TOP_ERROR;
}

static void add_axes(Text *page, const Chart *chart)
{
    for (int error = 0; error <= TOP_ERROR; error++)
        text_format(page,
                    "<path class=\"grid\" d=\"M%d %.1fH%d\"/><text x=\"%d\" y=\"%.1f\" "
                    "text-anchor=\"end\">%d</text>\n",
                    LEFT, y_of(error), RIGHT, LEFT - 8, y_of(error) + 4, error);
    for (int power = 1; power <= chart->last_power; power++)
        text_format(page,
                    "<text x=\"%.1f\" y=\"%d\" text-anchor=\"middle\">2<tspan dy=\"-5\" "
                    "font-size=\"9\">%d</tspan></text>\n",
                    x_of(chart, power), BOTTOM + 20, power);
    text_format(page,
                "<text x=\"%d\" y=\"%d\" text-anchor=\"middle\">points in a transform</text>\n"
                "<text transform=\"translate(14 %d) rotate(-90)\" text-anchor=\"middle\">relative "
                "L2 error / 2<tspan dy=\"-5\" font-size=\"9\">-24</tspan></text>\n",
                (LEFT + RIGHT) / 2, BOTTOM + 40, (TOP + BOTTOM) / 2);
}

static void add_bound(Text *page, const Chart *chart)
{
    const int first = ilogb(TOLERANCE_NOISE_POINTS);
    double y = 0;
    text_add(page, "<polyline id=\"bound\" points=\"");
    for (int power = first; power <= chart->last_power; power++) {
        y = y_of(tolerance_fft_noise((size_t)1 << power) / TOLERANCE_UNIT);
        text_format(page, "%.1f,%.1f ", x_of(chart, power), y);
    }
    text_format(page,
                "\"/>\n<text class=\"bound\" x=\"%.1f\" y=\"%.1f\" text-anchor=\"end\">bound: "
                "&radic;log&#8322;N</text>\n",
                x_of(chart, chart->last_power), y - 7);
}

static const char *series_name(int series)
{
    return series < LEVEL_COUNT ? level_name((Level)series) : "steps";
}

/* The series often agree, so each stands a little to the side. */
static void add_series(Text *page, const Chart *chart, int series)
{
    text_format(page, "<g class=\"series %s\">\n", series_name(series));
    for (int power = 1; power <= chart->last_power; power++) {
        if (!chart->known[series][power])
            continue;
        const double error = chart->errors[series][power];
        const double x = x_of(chart, power) + (series - LEVEL_COUNT / 2.0) * 5.5;
        const char *title = arena_format(page->arena, "<title>%s, 2^%d points: %.3g</title>",
                                         series_name(series), power, error * TOLERANCE_UNIT);
        if (error > TOP_ERROR)
            text_format(page, "<path d=\"M%.1f %dl5 9h-10z\">%s</path>\n", x, TOP - 10, title);
        else
            text_format(page, "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"3\">%s</circle>\n", x,
                        y_of(error), title);
    }
    text_add(page, "</g>\n");
}

void html_add_chart(Text *page, const Report *report)
{
    Chart chart = {0};
    if (!gather(report, &chart))
        return;
    chart.last_power = chart.last_power > 10 ? chart.last_power : 10;
    text_add(page,
             "<section id=\"chart\">\n<h2>Error against size</h2>\n<p>The worst FFT of noise: ");
    for (int series = 0; series < SERIES_COUNT; series++)
        text_format(page, "<span class=\"key %s\">%s</span> ", series_name(series),
                    series_name(series));
    text_format(page,
                "&nbsp;&#9650; is off the scale.</p>\n<svg viewBox=\"0 0 %d %d\" role=\"img\" "
                "aria-label=\"Error against size\">\n",
                RIGHT + 6, BOTTOM + 46);
    add_axes(page, &chart);
    add_bound(page, &chart);
    for (int series = 0; series < SERIES_COUNT; series++)
        add_series(page, &chart, series);
    text_add(page, "</svg>\n</section>\n");
}
