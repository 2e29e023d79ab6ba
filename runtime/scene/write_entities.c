/* Writing entities and what they hold. */
#include "scene/writer.h"

void eg_write_entity_id(eg_writer *writer, eg_entity entity) {
    eg_output *out = &writer->out;
    if (eg_is_saved(writer, entity)) {
        eg_put_integer(out, entity, false, false);
    } else if (eg_goes_by_name(writer, entity)) {
        const char *name = eg_name(writer->job->world, entity);
        eg_group object = eg_begin_group(out, '{', 0);
        eg_begin_member(out, &object, "named");
        eg_put_text(out, name, strlen(name), false);
        eg_end_group(out, &object);
    } else {
        eg_put(out, "null");
    }
}

/* Types before entities that serve as tags. */
static int compare_held(const void *a, const void *b) {
    const eg_held *x = a;
    const eg_held *y = b;
    if (x->type && y->type) return eg_order_types(x->type, y->type);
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

bool eg_write_entities(eg_writer *writer, eg_group *scene) {
    eg_begin_member(&writer->out, scene, "entities");
    eg_group entities = eg_begin_group(&writer->out, '[', 1);
    for (size_t i = 0; i < writer->saved.count; i++) {
        eg_begin_item(&writer->out, &entities);
        if (!write_entity(writer, writer->saved.items[i])) return false;
    }
    eg_end_group(&writer->out, &entities);
    return true;
}
