/* Writing a scene. Its order follows from names and ids alone, so that equal worlds give equal text. */
#include "scene/writer.h"

#include <ecsgen/detail/calls.h>

#include <inttypes.h>
#include <stdlib.h>

static int order_types(const eg_type *a, const eg_type *b) {
    int order = a->module == b->module ? 0 : strcmp(a->module, b->module);
    return order ? order : strcmp(a->name, b->name);
}

static int compare_types(const void *a, const void *b) {
    return order_types(*(const eg_type *const *)a, *(const eg_type *const *)b);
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

/* Types before entities that serve as tags. */
static int compare_held(const void *a, const void *b) {
    const eg_held *x = a;
    const eg_held *y = b;
    if (x->type && y->type) return order_types(x->type, y->type);
    return x->type || y->type ? !x->type - !y->type : eg_order_ids(x->id, y->id);
}

static bool keep_held(void *context, const eg_held *held) {
    eg_writer *writer = context;
    bool kept = held->type ? !(held->type->options & EG_OPTION_TRANSIENT)
                           : eg_is_saved(writer, held->id) || eg_goes_by_name(writer, held->id);
    return !kept || eg_list_push(writer->job, &writer->held, *held);
}

static bool write_held(eg_writer *writer, eg_entity entity, eg_group *members) {
    eg_output *out = &writer->out;
    writer->held.count = 0;
    if (!eg_access_held(writer->job->world, entity, keep_held, writer)) return false;
    eg_list_sort(&writer->held, compare_held);
    const eg_held *held = writer->held.items;

    eg_section tags = {.outer = members, .key = "tags", .opener = '['};
    for (size_t i = 0; i < writer->held.count; i++) {
        if (held[i].value) continue;
        eg_begin_in_section(out, &tags);
        if (held[i].type)
            eg_put_type(out, held[i].type);
        else
            eg_write_entity_id(writer, held[i].id);
    }
    eg_end_section(out, &tags);

    eg_section components = {.outer = members, .key = "components", .opener = '{'};
    for (size_t i = 0; i < writer->held.count; i++) {
        if (!held[i].value) continue;
        eg_begin_in_section(out, &components);
        eg_put_key(out, held[i].type, held[i].id);
        if (!eg_write_value(writer, held[i].type, held[i].value, entity)) return false;
    }
    eg_end_section(out, &components);

    eg_section disabled = {.outer = members, .key = "disabled", .opener = '['};
    for (size_t i = 0; i < writer->held.count; i++) {
        if (held[i].enabled) continue;
        eg_begin_in_section(out, &disabled);
        eg_put_type(out, held[i].type);
    }
    eg_end_section(out, &disabled);
    return true;
}

static bool write_entity(eg_writer *writer, eg_entity entity) {
    eg_output *out = &writer->out;
    eg_group members = eg_begin_group(out, '{', 1);
    eg_begin_member(out, &members, "id");
    eg_put_integer(out, entity, false, false);
    const char *name = eg_name(writer->job->world, entity);
    if (name) {
        eg_begin_member(out, &members, "name");
        eg_put_text(out, name, strlen(name), false);
    }
    const eg_name_rank *ranked = eg_list_find_id(&writer->ranks, entity);
    if (ranked) {
        eg_begin_member(out, &members, "name_rank");
        eg_put_integer(out, ranked->rank, false, false);
    }
    if (!eg_is_active(writer->job->world, entity)) {
        eg_begin_member(out, &members, "active");
        eg_put(out, "false");
    }
    if (!write_held(writer, entity, &members)) return false;
    eg_end_group(out, &members);
    return eg_output_flush(out, false);
}

static bool write_entities(eg_writer *writer, eg_group *scene) {
    eg_begin_member(&writer->out, scene, "entities");
    eg_group entities = eg_begin_group(&writer->out, '[', 1);
    for (size_t i = 0; i < writer->saved.count; i++) {
        eg_begin_item(&writer->out, &entities);
        if (!write_entity(writer, writer->saved.items[i])) return false;
    }
    eg_end_group(&writer->out, &entities);
    return true;
}

static int compare_pairs(const void *a, const void *b) {
    const eg_pair *x = a;
    const eg_pair *y = b;
    if (x->relation != y->relation) return eg_order_ids(x->relation, y->relation);
    return x->from != y->from ? eg_order_ids(x->from, y->from) : eg_order_ids(x->to, y->to);
}

/* The pairs of one saved entity. */
typedef struct {
    eg_writer *writer;
    eg_entity entity;
    bool is_tree;
} visit;

/* A pair of two saved entities is written once: at its source, or in a tree at its parent, which knows the
 * order. */
static bool is_written(const visit *at, const eg_pair *pair) {
    const eg_writer *writer = at->writer;
    bool is_its_turn = (at->is_tree ? pair->to : pair->from) == at->entity;
    if (!writer->is_partial) return is_its_turn;
    if (!(pair->relation & EG_TYPE_BIT) && !eg_is_saved(writer, pair->relation)) return false;
    eg_entity other = pair->from == at->entity ? pair->to : pair->from;
    if (eg_is_saved(writer, other)) return is_its_turn;
    return !(at->is_tree && is_its_turn) && eg_goes_by_name(writer, other);
}

static bool keep_pair(void *context, const eg_pair *pair) {
    const visit *at = context;
    return !is_written(at, pair) || eg_list_push(at->writer->job, &at->writer->pairs, *pair);
}

/* The section of relations, and in it the array of the one whose pairs are being written. */
typedef struct {
    eg_section relations;
    eg_entity current;
    eg_group pairs;
} pair_lists;

static bool write_pair(eg_writer *writer, pair_lists *lists, const eg_type *type, const eg_pair *pair) {
    eg_output *out = &writer->out;
    if (pair->relation != lists->current) {
        if (lists->current) eg_end_group(out, &lists->pairs);
        lists->current = pair->relation;
        eg_begin_in_section(out, &lists->relations);
        eg_put_key(out, type, pair->relation);
        lists->pairs = eg_begin_group(out, '[', 1);
    }
    eg_begin_item(out, &lists->pairs);
    eg_group members = eg_begin_group(out, '{', 0);
    eg_begin_member(out, &members, "from");
    eg_write_entity_id(writer, pair->from);
    eg_begin_member(out, &members, "to");
    eg_write_entity_id(writer, pair->to);
    if (pair->value) {
        eg_begin_member(out, &members, "value");
        if (!eg_write_value(writer, type, pair->value, pair->from)) return false;
    }
    eg_end_group(out, &members);
    return eg_output_flush(out, false);
}

/* With NULL, the pairs of all kinds, which are sorted together. Others are written entity by entity. */
static bool write_relation(eg_writer *writer, pair_lists *lists, const eg_type *type) {
    for (size_t i = 0; i < writer->saved.count; i++) {
        visit at = {writer, writer->saved.items[i], type && type->options & EG_OPTION_TREE};
        if (!eg_access_pairs(writer->job->world, at.entity, type, keep_pair, &at)) return false;
        if (!type && i + 1 < writer->saved.count) continue;
        if (!at.is_tree) eg_list_sort(&writer->pairs, compare_pairs);
        for (size_t k = 0; k < writer->pairs.count; k++)
            if (!write_pair(writer, lists, type, &writer->pairs.items[k])) return false;
        writer->pairs.count = 0;
    }
    return true;
}

static bool write_relations(eg_writer *writer, eg_group *scene) {
    pair_lists lists = {.relations = {.outer = scene, .key = "relations", .opener = '{'}};
    for (size_t i = 0; i < writer->types.count; i++) {
        const eg_type *type = writer->types.items[i];
        if (type->role == EG_ROLE_RELATION && eg_related(writer->job->world, EG_ANY, type->id, EG_ANY) &&
            !write_relation(writer, &lists, type))
            return false;
    }
    if (!write_relation(writer, &lists, NULL)) return false;
    if (lists.current) eg_end_group(&writer->out, &lists.pairs);
    eg_end_section(&writer->out, &lists.relations);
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
    if (list_contents(&writer) && write_resources(&writer, &scene) && write_entities(&writer, &scene) &&
        write_relations(&writer, &scene)) {
        eg_end_group(out, &scene);
        eg_put_line(out);
        eg_output_flush(out, true);
    }
    fesetenv(&arithmetic);
    json_decref(writer.names);
    for (size_t i = 0; i < writer.unions.count; i++) eg_list_free(job, &writer.unions.items[i].memory);
    eg_list_free(job, &writer.unions);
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
