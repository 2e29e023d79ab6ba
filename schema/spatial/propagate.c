/* Changed nodes come in any order, and with neighbours that have not changed. A walk from each goes down only
 * while results change, so the neighbours cost little, and a node that is reached too early is reached again.
 * Once the walks have taken too many steps, one pass over the whole tree takes over. */
#include "propagate.h"

/* A step costs about four times as much as a node of the whole pass, which also marks every result as
 * changed. */
enum { FREE_STEPS = 512, HOLDERS_FOR_A_STEP = 8, FIRST_CAPACITY = 64 };

/* A node whose children are still to be updated, and the holder that they follow. */
typedef struct {
    eg_entity node, holder;
    size_t child_count;
} branch;

struct eg_spatial_walk {
    eg_world *world;
    const eg_spatial_property *property;
    eg_entity id;
    size_t steps_left;
    bool given_up;
    branch *branches; /* a stack, in frame memory */
    size_t count, capacity;
};

static bool spend(eg_spatial_walk *walk, size_t steps) {
    if (steps > walk->steps_left) walk->given_up = true;
    if (!walk->given_up) walk->steps_left -= steps;
    return !walk->given_up;
}

static bool is_holder(const eg_spatial_walk *walk, eg_entity node) {
    return eg_has(walk->world, node, walk->id) && eg_is_active(walk->world, node);
}

static bool resize_stack(eg_spatial_walk *walk, size_t capacity) {
    branch *branches = eg_frame_grow(walk->world, walk->branches, walk->capacity * sizeof(branch),
                                     capacity * sizeof(branch), _Alignof(branch));
    if (!branches) return false;
    walk->branches = branches;
    walk->capacity = capacity;
    return true;
}

static void push(eg_spatial_walk *walk, eg_entity node, eg_entity holder) {
    size_t child_count = ChildOf_source_count(walk->world, node);
    if (!child_count || !spend(walk, child_count)) return;
    if (walk->count < walk->capacity || resize_stack(walk, walk->count ? 2 * walk->count : FIRST_CAPACITY))
        walk->branches[walk->count++] = (branch){node, holder, child_count};
    else
        walk->given_up = true;
}

static void update_children(eg_spatial_walk *walk, branch parent) {
    size_t reached = 0;
    ChildOf_each_child(walk->world, parent.node, child) {
        reached++;
        if (!is_holder(walk, child))
            push(walk, child, parent.holder);
        else if (walk->property->update(walk->world, child, parent.holder))
            push(walk, child, child);
    }
    /* A loop ends early if it cannot get memory. */
    if (reached < parent.child_count) walk->given_up = true;
}

static eg_entity holder_above(eg_spatial_walk *walk, eg_entity node) {
    do node = ChildOf_parent(walk->world, node);
    while (node != EG_NONE && !is_holder(walk, node) && spend(walk, 1));
    return node;
}

/* The children are looked at even if the result stays: a new holder's may happen to be right already. */
static void update_subtree(eg_spatial_walk *walk, eg_entity node) {
    eg_entity above = holder_above(walk, node);
    if (walk->given_up) return;
    bool holds = is_holder(walk, node);
    if (holds) walk->property->update(walk->world, node, above);
    push(walk, node, holds ? node : above);
    while (walk->count && !walk->given_up) update_children(walk, walk->branches[--walk->count]);
}

void eg_spatial_visit(eg_spatial_walk *walk, const eg_entity *nodes, size_t count) {
    for (size_t i = 0; i < count && !walk->given_up; i++) update_subtree(walk, nodes[i]);
}

void eg_spatial_propagate(eg_world *world, const eg_spatial_property *property, uint64_t *answered) {
    size_t holders = property->count_holders(world);
    if (!holders) return;
    eg_spatial_walk walk = {.world = world,
                            .property = property,
                            .id = property->id(),
                            .steps_left = FREE_STEPS + holders / HOLDERS_FOR_A_STEP};

    /* A removal leaves nothing behind that says where it was. */
    uint64_t removals = eg_removal_count(world, walk.id) + eg_removal_count(world, ChildOf_id());
    walk.given_up = removals != *answered;
    size_t changes = property->count_changes(world);
    if (changes) {
        spend(&walk, changes);
        property->visit_changes(world, &walk);
    }
    /* Shrinking gives the memory back, for a program that never calls eg_frame_end. */
    if (walk.branches) resize_stack(&walk, 0);
    if (walk.given_up) *answered = property->update_all(world) == holders ? removals : UINT64_MAX;
}
