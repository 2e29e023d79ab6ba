/* Writing a scene. Its order follows from names and ids alone, so that equal worlds give equal text. */
#include "scene/writer.h"

#include <ecsgen/detail/calls.h>

#include <inttypes.h>
#include <stdlib.h>

static int compare_types(const void *a, const void *b) {
    return eg_order_types(*(const eg_type *const *)a, *(const eg_type *const *)b);
}

static bool keep_entity(void *context, eg_entity entity) {
    eg_writer *writer = context;
    const eg_job *job = writer->job;
    return (job->options.skip_inactive && !eg_is_active(job->world, entity)) ||
           eg_list_push(writer->job, &writer->saved, entity);
}

typedef struct {
    eg_writer *writer;
    eg_name_rank last;
} ranking;

static bool keep_rank(void *context, eg_entity entity) {
    ranking *so_far = context;
    eg_writer *writer = so_far->writer;
    if (!eg_is_saved(writer, entity)) return true;
    eg_name_rank last = so_far->last;
    bool same =
        last.entity && !strcmp(eg_name(writer->job->world, last.entity), eg_name(writer->job->world, entity));
    so_far->last = (eg_name_rank){entity, same ? last.rank + (eg_order_ids(entity, last.entity) < 0) : 0};
    return !so_far->last.rank || eg_list_push(writer->job, &writer->ranks, so_far->last);
}

/* A partial save looks only at the names that it has. */
static bool list_names(eg_writer *writer) {
    const eg_world *world = writer->job->world;
    writer->names = json_object();
    for (size_t i = 0; i < writer->saved.count; i++) {
        const char *name = eg_name(world, writer->saved.items[i]);
        const json_t *is_shared = name ? json_object_get(writer->names, name) : NULL;
        if (!name || json_is_true(is_shared)) continue;
        if (json_object_set_new_nocheck(writer->names, name, json_boolean(is_shared)))
            return eg_job_fail_memory(writer->job);
        if (is_shared && !eg_access_named(world, name, keep_rank, &(ranking){.writer = writer})) return false;
    }
    return true;
}

static bool list_contents(eg_writer *writer) {
    eg_job *job = writer->job;
    const eg_type *type = NULL;
    for (size_t i = 0; (type = eg_access_type(job->world, i)); i++)
        if (!(type->options & EG_OPTION_TRANSIENT) && !eg_list_push(job, &writer->types, type)) return false;
    if (!job->options.root && !eg_list_reserve(job, &writer->saved, eg_count(job->world))) return false;
    if (!eg_access_entities(job->world, job->options.root, keep_entity, writer))
        return eg_job_fail_memory(job);
    eg_list_sort(&writer->types, compare_types);
    eg_list_sort(&writer->saved, eg_compare_ids);
    writer->is_partial = writer->saved.count < eg_count(job->world);
    if (writer->is_partial ? !list_names(writer)
                           : !eg_access_named(job->world, NULL, keep_rank, &(ranking){.writer = writer}))
        return false;
    eg_list_sort(&writer->ranks, eg_compare_ids);
    return true;
}

static bool write_resources(eg_writer *writer, eg_group *scene) {
    eg_section resources = {.outer = scene, .key = "resources", .opener = '{'};
    for (size_t i = 0; !writer->job->options.root && i < writer->types.count; i++) {
        const eg_type *type = writer->types.items[i];
        if (type->role != EG_ROLE_RESOURCE || !type->size) continue;
        eg_begin_in_section(&writer->out, &resources);
        eg_put_key(&writer->out, type, type->id);
        if (!eg_write_value(writer, type, eg_resource_get(writer->job->world, type), EG_NONE)) return false;
    }
    eg_end_section(&writer->out, &resources);
    return true;
}

/* Returns the buffer, which the caller frees. */
static eg_output write_scene(eg_job *job, const eg_draft *file) {
    eg_writer writer = {.job = job, .out = {.job = job, .file = file}};
    eg_output *out = &writer.out;
    fenv_t arithmetic = eg_use_plain_arithmetic();
    eg_group scene = eg_begin_group(out, '{', 1);
    eg_begin_member(out, &scene, "format");
    eg_put(out, "\"" EG_SCENE_FORMAT "\"");
    eg_begin_member(out, &scene, "version");
    eg_put_integer(out, EG_SCENE_VERSION, false, false);
    if (list_contents(&writer) && write_resources(&writer, &scene) && eg_write_entities(&writer, &scene) &&
        eg_write_relations(&writer, &scene)) {
        eg_end_group(out, &scene);
        eg_put_line(out);
        eg_output_flush(out, true);
    }
    fesetenv(&arithmetic);
    json_decref(writer.names);
    eg_free_union_plans(job, &writer.unions);
    eg_list_free(job, &writer.saved);
    eg_list_free(job, &writer.ranks);
    eg_list_free(job, &writer.types);
    eg_list_free(job, &writer.held);
    eg_list_free(job, &writer.pairs);
    return writer.out;
}

static bool check_call(eg_job *job, const eg_scene_options *options) {
    if (options) job->options = *options;
    eg_entity root = job->options.root;
    if (!job->world) return eg_job_fail(job, EG_ERR_INVALID, "the world is NULL");
    if (root & EG_TYPE_BIT)
        return eg_job_fail(job, EG_ERR_INVALID, "the root is a type or EG_ANY, not an entity");
    if (root && !eg_alive(job->world, root))
        return eg_job_fail(job, EG_ERR_DEAD, "the root, entity %" PRIu64 ", is not alive", root);
    return true;
}

eg_status eg_scene_save(eg_world *world, const char *path, const eg_scene_options *options) {
    eg_job job = {.world = world, .verb = "scene_save", .path = path};
    if (!path) return eg_access_fail(world, EG_ERR_INVALID, job.verb, "the path is NULL");
    if (check_call(&job, options)) {
        eg_draft file;
        if (eg_draft_begin(&job, &file)) free(write_scene(&job, &file).text);
        eg_draft_end(&job, &file);
    }
    return eg_job_end(&job);
}

eg_status eg_scene_write(eg_world *world, char **text, size_t *size, const eg_scene_options *options) {
    eg_job job = {.world = world, .verb = "scene_write"};
    if (!text) return eg_access_fail(world, EG_ERR_INVALID, job.verb, "the place for the text is NULL");
    eg_output out = check_call(&job, options) ? write_scene(&job, NULL) : (eg_output){0};
    if (job.status)
        free(out.text);
    else
        out.text[out.length] = '\0';
    *text = job.status ? NULL : out.text;
    if (size) *size = job.status ? 0 : out.length;
    return eg_job_end(&job);
}
