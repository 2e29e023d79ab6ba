/* Passes a component down the tree, at the cost of what has changed. It is a template: a source file defines
 * LOCAL and RESULT, includes this, and defines `combine`.
 *
 * A holder is an active node that has a LOCAL. Its RESULT depends on that, and on the RESULT of the nearest
 * holder above it.
 *
 * Changes are known only for blocks of rows, so changed nodes come in any order, and mixed with neighbours
 * that have not changed. A walk from each goes down only while results differ. So the neighbours cost little,
 * and a node that is reached before its parent is reached again. Once the walks have taken too many steps,
 * one pass over the whole tree takes over. */
#include "spatial.ecs.h"

#include <string.h>

/* Works out one node's RESULT. `above` is that of the nearest holder, or NULL for a root. */
EG_INLINE void combine(RESULT *result, const LOCAL *local, const RESULT *above);

/* With Transform as LOCAL, OF(LOCAL, _get) is Transform_get, and OURS(Tree) is EgSpatialTransformTree. */
#define PASTE(a, b) a##b
#define OF(Type, suffix) PASTE(Type, suffix)
#define OURS(suffix) OF(EgSpatial, OF(LOCAL, suffix))

/* A step costs about four times as much as a node of the whole pass, which also marks every result as
 * changed. */
enum { FREE_STEPS = 512, HOLDERS_FOR_A_STEP = 8, FIRST_CAPACITY = 64 };

/* A node whose children are still to be updated, and the holder that they follow. */
typedef struct {
    eg_entity node, holder;
    size_t child_count;
} branch;

typedef struct {
    eg_world *world;
    size_t steps_left;
    bool given_up;    /* the whole pass must follow */
    branch *branches; /* a stack, in frame memory */
    size_t count, capacity;
} tree_walk;

static bool spend(tree_walk *walk, size_t steps) {
    if (steps > walk->steps_left) walk->given_up = true;
    if (!walk->given_up) walk->steps_left -= steps;
    return !walk->given_up;
}

static bool is_holder(const tree_walk *walk, eg_entity node) {
    return OF(LOCAL, _has)(walk->world, node) && eg_is_active(walk->world, node);
}

static bool resize_stack(tree_walk *walk, size_t capacity) {
    branch *branches = eg_frame_grow(walk->world, walk->branches, walk->capacity * sizeof(branch),
                                     capacity * sizeof(branch), _Alignof(branch));
    if (!branches) return false;
    walk->branches = branches;
    walk->capacity = capacity;
    return true;
}

static void push(tree_walk *walk, eg_entity node, eg_entity holder) {
    size_t child_count = ChildOf_source_count(walk->world, node);
    if (!child_count || !spend(walk, child_count)) return;
    if (walk->count < walk->capacity || resize_stack(walk, walk->count ? 2 * walk->count : FIRST_CAPACITY))
        walk->branches[walk->count++] = (branch){node, holder, child_count};
    else
        walk->given_up = true;
}

/* Returns whether the result differs from the last. One that does not is not marked as changed. */
static bool update(eg_world *world, eg_entity holder, eg_entity above) {
    RESULT result;
    combine(&result, OF(LOCAL, _get)(world, holder), OF(RESULT, _get)(world, above));
    const void *old_bytes = OF(RESULT, _get)(world, holder);
    if (memcmp(old_bytes, (const void *)&result, sizeof result) == 0) return false;
    *OF(RESULT, _mut)(world, holder) = result;
    return true;
}

static void update_children(tree_walk *walk, branch parent) {
    size_t reached = 0;
    ChildOf_each_child(walk->world, parent.node, child) {
        reached++;
        if (!is_holder(walk, child))
            push(walk, child, parent.holder);
        else if (update(walk->world, child, parent.holder))
            push(walk, child, child);
    }
    /* A loop ends early if it cannot get memory. */
    if (reached < parent.child_count) walk->given_up = true;
}

static eg_entity holder_above(tree_walk *walk, eg_entity node) {
    do node = ChildOf_parent(walk->world, node);
    while (node != EG_NONE && !is_holder(walk, node) && spend(walk, 1));
    return node;
}

/* The children are looked at even if the result stays: a new holder's may happen to be right already. */
static void update_subtree(tree_walk *walk, eg_entity node) {
    eg_entity above = holder_above(walk, node);
    if (walk->given_up) return;
    bool holds = is_holder(walk, node);
    if (holds) update(walk->world, node, above);
    push(walk, node, holds ? node : above);
    while (walk->count && !walk->given_up) update_children(walk, walk->branches[--walk->count]);
}

/* The loop runs to its end even if the walk gives up, so that these changes are not seen again. */
static void update_changed(tree_walk *walk) {
    OURS(Changes_batches)(walk->world, batch) {
        for (size_t i = 0; i < batch.count && !walk->given_up; i++) update_subtree(walk, batch.self[i]);
    }
}

/* Returns how many holders it reached, which is too few if memory ran out. Inlined, it runs short of
 * registers. */
static EG_NOINLINE size_t update_all(eg_world *world) {
    size_t count = 0;
    OURS(Tree_each)(world, node) {
        combine(node.result, node.local, node.above.result);
        count++;
    }
    return count;
}

static void propagate(eg_world *world) {
    OURS(State) *last_run = OURS(State_mut)(world);
    size_t holders = OURS(Holders_count)(world);
    if (!holders) return;
    tree_walk walk = {.world = world, .steps_left = FREE_STEPS + holders / HOLDERS_FOR_A_STEP};

    /* A removal leaves nothing behind that says where it was, so it needs the whole pass. */
    uint64_t removals = eg_removal_count(world, OF(LOCAL, _id)()) + eg_removal_count(world, ChildOf_id());
    walk.given_up = removals != last_run->removals;
    size_t changes = OURS(Changes_count)(world);
    if (changes) {
        spend(&walk, changes);
        update_changed(&walk);
    }
    /* Shrinking gives the memory back, for a program that never calls eg_frame_end. */
    if (walk.branches) resize_stack(&walk, 0);
    /* After a pass that was cut short, UINT64_MAX makes the next run try again. */
    if (walk.given_up) last_run->removals = update_all(world) == holders ? removals : UINT64_MAX;
}
