/* Explains a broken rule. */
#include "glsc2/layer/rules.h"

#include "core/level/gl_enums.h"

#include <stdio.h>

#define AS_ROW(name, ...) [name] = {__VA_ARGS__},

static const struct {
    const char *number;
    const char *title;
} sections[SECTION_COUNT] = {SC_SECTIONS(AS_ROW)};

static const ScRuleInfo rules[RULE_COUNT] = {SC_RULES(AS_ROW)};

const ScRuleInfo *sc_rule(ScRule rule)
{
    return &rules[rule];
}

void sc_explain(const char *call, const ScRuleInfo *rule, const char *subject)
{
    fprintf(stderr, "OpenGL SC 2.0: %s: %s%s%s: %s (section %s, \"%s\")\n", call,
            rule->error == GL_NO_ERROR ? "warning" : gl_status_name(rule->error),
            subject ? ": " : "", subject ? subject : "", rule->text, sections[rule->section].number,
            sections[rule->section].title);
}
