/* What a draw puts back, where Mesa's results cannot show it. */
#include "core/base/install.h"
#include "core/pipeline/pipeline_file.h"
#include "core/session/resolve.h"
#include "tests/support/test.h"

TEST(the_normal_and_the_colour_are_put_back_after_the_attributes_that_may_alias_them)
{
    const char *path = install_data(test_arena, "tests/steps/pipelines/aliases.yaml");
    const Pipeline *pipeline = pipeline_load(test_arena, path, NULL, test_error);
    assert_ok(pipeline);
    DeviceDraw resolved = {.draw = &pipeline->commands.items[0]->draw};
    resolve_draw(test_arena, &(DeviceApi){.context_api = CONTEXT_DESKTOP}, NULL, &resolved);
    ck_assert_uint_ge(resolved.touched.count, 4);
    const DeviceValue *last = &resolved.touched.items[resolved.touched.count - 2];
    ck_assert(last[0].value->attribute.kind == ATTRIBUTE_NORMAL && last[0].value->value[2] == 1);
    ck_assert(last[1].value->attribute.kind == ATTRIBUTE_COLOR && last[1].value->value[0] == 1);
}
