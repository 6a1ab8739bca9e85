#include "migrate/lint/advice.h"

#include "core/level/extensions.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdio.h>
#include <string.h>

static bool matches_any(const char *patterns, const char *name)
{
    for (const char *at = patterns; *at; at += strspn(at, " ")) {
        char pattern[64];
        const size_t length = strcspn(at, " ");
        snprintf(pattern, sizeof pattern, "%.*s", (int)length, at);
        if (fnmatch(pattern, name, 0) == 0)
            return true;
        at += length;
    }
    return false;
}

const Advice *advice_find(const Advice *table, const Lint *lint, const char *name)
{
    const Features features = level_features(lint->level, lint->extensions);
    for (; table->patterns; table++) {
        if ((features & table->where) == table->where && matches_any(table->patterns, name))
            return table;
    }
    return NULL;
}

EsExtensions advice_extension(const char *name)
{
    for (const Offer *offer = extension_offers; offer->patterns; offer++) {
        if (matches_any(offer->patterns, name))
            return offer->extensions;
    }
    return 0;
}

const char *advice_or_extension(Arena *arena, const Lint *lint, const char *replacement,
                                EsExtensions offers)
{
    offers &= level_extensions(lint->level);
    return offers ? arena_format(arena, "%s; or require %s", replacement,
                                 es_extensions_text(arena, offers, " or "))
                  : replacement;
}

/* Whether the name is the setting's call, one of its values, or its capability or a query of it. */
static bool belongs_to(const DrawSetting *setting, const char *name)
{
    const char *capability = setting->capability.name;
    /* GL_LIGHT0 and GL_ALPHA_TEST_REF count, but GL_NORMALIZED_RANGE is not GL_NORMALIZE's. */
    bool found =
        string_equal(name, setting->call) || (capability && string_starts_with(name, capability) &&
                                              !isupper((unsigned char)name[strlen(capability)]));
    for (size_t i = 0; i < setting_enum_count(setting); i++)
        found = found || string_equal(name, setting->enums[i].name);
    return found;
}

static const Advice *find_for_api(const Lint *lint, const char *stem)
{
    const Advice *listed = advice_find(advice_for_api, lint, stem);
    if (listed && listed->remedy < STEP_COUNT && step_info((Step)listed->remedy)->is_optional)
        return listed;
    FOR_EACH_SETTING (setting) {
        const char *text =
            setting->advice || !setting->parent ? setting->advice : setting->parent->advice;
        if (setting->is_fixed && text && !level_has(lint->level, FEATURE(FIXED_STATE)) &&
            belongs_to(setting, stem)) {
            Advice *advice = arena_new(lint->arena, Advice);
            advice->remedy = STEP_BUILTINS;
            advice->replacement = text;
            return advice;
        }
    }
    return listed;
}

static const Advice *find_by_stem(const Lint *lint, const ApiName *name)
{
    const ApiName *promoted = name->alias ? registry_find(lint->registry, name->alias) : NULL;
    const Advice *advice = find_for_api(lint, name->stem);
    return advice || !promoted ? advice : find_for_api(lint, promoted->stem);
}

/* `known` is NULL for a name that gl.xml lacks, such as one of GLU. */
static const LintFinding *work_out(Lint *lint, const char *name, const ApiName *known)
{
    const Advice *advice = advice_find(advice_before_renaming, lint, name);
    if (!advice && !known)
        return NULL;
    const ApiName *other = advice ? NULL : registry_equivalent(lint->registry, known, lint->level);
    advice = advice || other ? advice : find_by_stem(lint, known);
    LintFinding *finding = arena_new(lint->arena, LintFinding);
    finding->feature = name;
    finding->remedy = advice ? advice->remedy : other ? REMEDY_RENAME : REMEDY_MANUAL;
    if (advice)
        finding->replacement = advice->replacement;
    else if (other)
        finding->replacement = arena_format(lint->arena, "use %s", other->name);
    else
        finding->replacement = arena_format(lint->arena, "it comes with %s, and has no counterpart",
                                            known->source ? known->source : "an extension");
    if (known && finding->remedy != REMEDY_RENAME)
        finding->replacement = advice_or_extension(lint->arena, lint, finding->replacement,
                                                   known->offered_by | advice_extension(name));
    return finding;
}

const LintFinding *advice_for_name(Lint *lint, const char *name)
{
    const ApiName *known = registry_find(lint->registry, name);
    if (known ? known->in_level[lint->level]
              : !string_starts_with(name, "glu") && !string_starts_with(name, "cg"))
        return NULL;
    const size_t before = lint->advice.count;
    MapEntry *entry = map_enter(lint->arena, &lint->advice, bytes_of_string(name));
    if (lint->advice.count > before)
        entry->value = (void *)work_out(lint, entry->key, known);
    return entry->value;
}
