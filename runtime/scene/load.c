/* Reading a scene into a side world, and bringing that into the caller's. */
#include "scene/files.h"
#include "scene/numbers.h"
#include "scene/reader.h"

#include <ecsgen/detail/calls.h>

enum { FORMAT, VERSION, RESOURCES, ENTITIES, RELATIONS, MEMBER_COUNT };
static const char *const keys[] = {"format", "version", "resources", "entities", "relations", NULL};

/* Comes before all else, because another version may have other keys. */
static bool check_header(eg_source *source, const char *scene) {
    const char *format = NULL;
    const char *version = NULL;
    eg_string text;
    for (eg_items items = eg_items_of(scene); !(format && version) && eg_next_item(source, &items);) {
        if (!eg_read_string(source, items.key, &text)) return false;
        if (eg_string_is(text, keys[FORMAT])) format = items.value;
        if (eg_string_is(text, keys[VERSION])) version = items.value;
    }
    if (!format || *format != '"' || !eg_read_string(source, format, &text) ||
        !eg_string_is(text, EG_SCENE_FORMAT))
        return eg_refuse(source, format ? format : scene, "not a scene: it lacks \"format\": \"%s\"",
                         EG_SCENE_FORMAT);
    if (!version) return eg_refuse(source, scene, "the scene has no \"version\"");

    eg_integer number = {0};
    text = eg_text_of(source, version);
    if (eg_parse_integer(text.bytes, text.length, &number) || number.negative || !number.magnitude)
        return eg_refuse(source, version, "expected a version, a whole number without quotes, not %s",
                         eg_quote(source, version).text);
    return number.magnitude <= EG_SCENE_VERSION ||
           eg_refuse(source, version, "version %s is newer than this release of ecsgen, which reads up to %d",
                     eg_quote(source, version).text, EG_SCENE_VERSION);
}

static bool read_resources(eg_reader *reader, const char *resources) {
    if (!eg_expect(&reader->source, resources, '{', "an object of resources")) return false;
    for (eg_items items = eg_items_of(resources); eg_next_item(&reader->source, &items);) {
        const eg_type *type = NULL;
        void *value = NULL;
        if (!eg_read_type(reader, items.key, EG_ROLE_RESOURCE, resources, &type) ||
            !eg_read_value(reader, &items, type, &value, NULL, NULL))
            return false;
        if (value && (!eg_check_side(reader, eg_resource_set(reader->side, type, value)) ||
                      !eg_list_push(reader->job, &reader->resources, type)))
            return false;
    }
    return true;
}

/* The entities are created on the way, which spares a pass over most of the text. */
static bool read_outline(eg_reader *reader, const char *scene, eg_items *members) {
    for (eg_items items = eg_items_of(scene); eg_next_item(&reader->source, &items);) {
        int key = eg_read_member(&reader->source, &items, keys, members);
        if (key < 0 || (key == ENTITIES && !eg_create_entities(reader, &items))) return false;
    }
    return true;
}

static bool read_scene(eg_reader *reader) {
    const char *scene = eg_check_outline(&reader->source);
    if (!scene || !check_header(&reader->source, scene)) return false;
    reader->side = eg_access_side_world(reader->job->world);
    if (!reader->side) return eg_job_fail_memory(reader->job);

    eg_items members[MEMBER_COUNT] = {{0}};
    if (!eg_list_known_types(reader) || !read_outline(reader, scene, members) ||
        (members[RESOURCES].value && !read_resources(reader, members[RESOURCES].value)))
        return false;
    for (eg_entity entity = 1; entity <= reader->listed.count; entity++)
        if (!reader->listed.items[entity - 1].is && !eg_read_held(reader, entity, NULL, NULL)) return false;
    return (!members[RELATIONS].value || eg_read_relations(reader, members[RELATIONS].value)) &&
           eg_read_instances(reader) && eg_check_cycles_through_world(reader);
}

/* Frees `owned` as soon as the text is read, which lowers the peak of memory. */
static void load(eg_job *job, const char *text, size_t size, eg_bytes *owned) {
    eg_reader reader = {.job = job, .source = {.job = job, .begin = text, .end = text + size}};
    fenv_t arithmetic = eg_use_plain_arithmetic();
    bool read = read_scene(&reader);
    fesetenv(&arithmetic);
    json_decref(reader.source.string);
    eg_list_free(job, owned);
    eg_list_free(job, &reader.known);
    eg_list_free(job, &reader.named_in);
    eg_list_free(job, &reader.ids);
    eg_list_free(job, &reader.ranks);
    eg_list_free(job, &reader.name);
    eg_list_free(job, &reader.older_value);

    if (read) eg_commit(&reader);
    eg_free_reader(&reader);
}

static bool check_call(eg_job *job, const eg_scene_options *options) {
    if (options) job->options = *options;
    job->status = eg_access_require_idle(job->world, job->verb);
    return !job->status;
}

eg_status eg_scene_load(eg_world *world, const char *path, const eg_scene_options *options) {
    eg_job job = {.world = world, .verb = "scene_load", .path = path};
    if (!path) return eg_access_fail(world, EG_ERR_INVALID, job.verb, "the path is NULL");
    if (!check_call(&job, options)) return job.status;
    eg_bytes text = {0};
    if (eg_file_read(&job, &text)) load(&job, text.items, text.count, &text);
    eg_list_free(&job, &text);
    return eg_job_end(&job);
}

eg_status eg_scene_read(eg_world *world, const char *text, size_t size, const eg_scene_options *options) {
    eg_job job = {.world = world, .verb = "scene_read"};
    if (!text && size) return eg_access_fail(world, EG_ERR_INVALID, job.verb, "the text is NULL");
    if (check_call(&job, options) && eg_job_allow_size(&job, size))
        load(&job, text ? text : "", size, &(eg_bytes){0});
    return eg_job_end(&job);
}
