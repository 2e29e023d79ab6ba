#include "scenes.h"

static char *last_text;

/* Without a NUL, so that reading past the end is caught. */
static char *with_double_quotes(const char *text, size_t size) {
    char *copy = malloc(size ? size : 1);
    for (size_t i = 0; i < size; i++) copy[i] = text[i] == '\'' ? '"' : text[i];
    return copy;
}

eg_status read_scene(eg_world *world, const char *text, const eg_scene_options *options) {
    char *json = with_double_quotes(text, strlen(text));
    eg_status status = eg_scene_read(world, json, strlen(text), options);
    free(json);
    return status;
}

const char *text_of(eg_world *world, const eg_scene_options *options) {
    free(last_text);
    size_t size = 0;
    assert_ok(eg_scene_write(world, &last_text, &size, options));
    assert_int_equal(size, strlen(last_text));
    return last_text;
}

void assert_written(eg_world *world, const char *part) {
    char *wanted = with_double_quotes(part, strlen(part) + 1);
    bool found = strstr(text_of(world, NULL), wanted) != NULL;
    free(wanted);
    if (!found) fail_msg("no %s in\n%s", part, last_text);
}

static void follow(eg_entity was, eg_entity now, void *context) {
    eg_entity *ids = context;
    if (was == ids[0]) ids[1] = now;
}

eg_entity reload(eg_world *world, eg_entity entity) {
    eg_entity ids[] = {entity, EG_NONE};
    const char *text = text_of(world, NULL);
    assert_ok(eg_scene_read(world, text, strlen(text), &(eg_scene_options){.moved = follow, .context = ids}));
    assert_true(eg_alive(world, ids[1]) && ids[1] != entity);
    return ids[1];
}

char *contents_of(const char *path) {
    enum { MAX_SIZE = 1 << 16 };
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    char *text = calloc(MAX_SIZE + 1, 1);
    assert_in_range(fread(text, 1, MAX_SIZE, file), 0, MAX_SIZE - 1);
    assert_int_equal(fclose(file), 0);
    return text;
}

int main(int argc, char **argv) {
    int failures = run_world_tests(saga_register, argc, argv);
    free(last_text);
    return failures;
}
