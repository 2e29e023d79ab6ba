/* Reading a scene into a side world, and bringing that into the caller's. */
#include "scene/files.h"
#include "scene/numbers.h"
#include "scene/os.h"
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

/* The side world's resources hold their defaults. One that is read in part is not for `drop` to see. */
static bool read_resources(eg_reader *reader, const char *resources) {
    if (!eg_expect(reader, resources, '{', "an object of resources")) return false;
    for (eg_items items = eg_items_of(resources); eg_next_item(&reader->source, &items);) {
        const eg_type *type = NULL;
        if (!eg_read_type(reader, items.key, EG_ROLE_RESOURCE, resources, &type)) return false;
        void *value = type ? eg_resource_mut(reader->side, type) : NULL;
        if (!eg_read_value(reader, &items, type, value)) {
            if (value) memset(value, 0, type->size);
            return false;
        }
        if (type && !eg_list_push(reader->job, &reader->resources, type)) return false;
    }
    return true;
}

static bool read_scene(void *context) {
    eg_reader *reader = context;
    eg_items scene = {.value = eg_check_outline(&reader->source)};
    eg_items members[MEMBER_COUNT];
    if (!scene.value || !check_header(&reader->source, scene.value) ||
        !eg_read_members(reader, &scene, keys, members))
        return false;
    reader->side = eg_access_side_world(reader->job->world);
    if (!reader->side) return eg_job_fail_memory(reader->job);

    const char *entities = members[ENTITIES].value;
    return eg_list_known_types(reader) && (!entities || eg_create_entities(reader, entities)) &&
           (!members[RESOURCES].value || read_resources(reader, members[RESOURCES].value)) &&
           (!entities || eg_read_entities(reader, entities)) &&
           (!members[RELATIONS].value || eg_read_relations(reader, members[RELATIONS].value));
}

static void tell_move(eg_entity side, eg_entity now, void *context) {
    const eg_reader *reader = context;
    reader->job->options.moved(eg_id_in_scene(reader, side), now, reader->job->options.context);
}

/* Frees `owned` as soon as the text is read, which lowers the peak of memory. */
static void load(eg_job *job, const char *text, size_t size, eg_bytes *owned) {
    eg_reader reader = {.job = job, .source = {.job = job, .begin = text, .end = text + size}};
    /* Jansson aborts in a locale whose decimal point has several bytes. */
    bool read = eg_os_without_locale(read_scene, &reader);
    json_decref(reader.source.string);
    eg_list_free(job, owned);
    eg_list_free(job, &reader.known);
    eg_list_free(job, &reader.named_in);
    eg_list_free(job, &reader.ids);
    eg_list_free(job, &reader.ranks);
    eg_list_free(job, &reader.scratch);

    if (read)
        job->status = eg_access_merge(job->world, reader.side, job->verb, reader.resources.items,
                                      reader.resources.count, job->options.moved ? tell_move : NULL, &reader);
    eg_world_free(reader.side);
    eg_list_free(job, &reader.was);
    eg_list_free(job, &reader.resources);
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
