#include "cli/reports.h"

#include "conformance/report/report.h"
#include "core/base/file.h"

static const char *html_path(const Arguments *arguments)
{
    const char *folder = option_value(arguments, "html");
    return folder ? path_join(arguments->arena, folder, "index.html") : NULL;
}

bool reports_have_room(const Arguments *arguments, Error *error)
{
    const char *const paths[] = {option_value(arguments, "json"), option_value(arguments, "junit"),
                                 html_path(arguments)};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        if (paths[i] && !file_may_write(paths[i], error))
            return false;
    }
    return true;
}

bool write_reports(const Arguments *arguments, const Report *report, Error *error)
{
    Arena *arena = arguments->arena;
    const char *json = option_value(arguments, "json");
    const char *junit = option_value(arguments, "junit");
    const char *html = html_path(arguments);
    bool ok = !json || file_write(json, bytes_of_string(report_json(arena, report)), error);
    if (junit)
        ok &= file_write(junit, bytes_of_string(report_junit(arena, report)), error);
    if (html)
        ok &= file_write(html, bytes_of_string(report_html(arena, report)), error);
    return ok;
}

Strings repeat_options(const Arguments *arguments, const char *const *names)
{
    Strings words = {0};
    for (; *names; names++) {
        const Strings values = option_values(arguments, *names);
        for (size_t i = 0; i < values.count; i++) {
            vec_push(arguments->arena, &words, arena_format(arguments->arena, "--%s", *names));
            if (values.items[i][0] != '\0')
                vec_push(arguments->arena, &words, values.items[i]);
        }
    }
    return words;
}
