// Trees, as intrusive lists of siblings.
#include "driver.hpp"

namespace {

struct Node {
    entity parent = none, first = none, next = none, previous = none;
    uint32_t mark = 0; // the depth-first rank while sorting, else the last frame done
};

struct Forest {
    entt::storage_for_t<Local> &locals = world.storage<Local>();
    entt::storage_for_t<Global> &globals = world.storage<Global>();
    entt::storage_for_t<Node> &nodes = world.storage<Node>();
    Entities entities = Entities(NODES, none);
    uint32_t *parents = input_parents(NODES), frame = 0;

    void attach(entity e, Node &node, entity parent) {
        node.parent = parent;
        node.previous = none;
        node.next = std::exchange(nodes.get(parent).first, e);
        if (node.next != none) nodes.get(node.next).previous = e;
    }

    void reparent(entity e, entity parent) {
        Node &node = nodes.get(e);
        (node.previous == none ? nodes.get(node.parent).first : nodes.get(node.previous).next) = node.next;
        if (node.next != none) nodes.get(node.next).previous = node.previous;
        attach(e, node, parent);
    }

    void grow(int how = 0) {
        if (how & AGED) age_ids(NODES);
        for (uint32_t i = 0; i < NODES; i++) {
            entity e = entities[i] = world.create();
            locals.emplace(e, Local VEC3(i, 0));
            globals.emplace(e);
            Node &node = nodes.emplace(e);
            if (!IS_ROOT(i)) attach(e, node, entities[parents[i]]);
        }
        if (how & AGED) age_rows<Local, Global, Node>();
    }

    void walk(entity e, const Node &node, Global above) {
        const Local &local = locals.get(e);
        Global here = globals.get(e) = ADD3(above, local);
        for (entity next = node.first; next != none;) {
            const Node &child = nodes.get(next);
            walk(next, child, here);
            next = child.next;
        }
    }

    void compose(const Node &node, const Local &local, Global &global) {
        Global above = node.parent == none ? Global{} : globals.get(node.parent);
        global = ADD3(above, local);
    }

    // In any order: a parent that has not been done in this frame is done first.
    void settle(Node &node, const Local &local, Global &global) {
        if (node.parent != none) {
            Node &up = nodes.get(node.parent);
            if (up.mark != frame) settle(up, locals.get(node.parent), globals.get(node.parent));
        }
        compose(node, local, global);
        node.mark = frame;
    }

    void number(entity e, uint32_t &rank) {
        nodes.get(e).mark = rank++;
        for (entity child = nodes.get(e).first; child != none; child = nodes.get(child).next)
            number(child, rank);
    }

    void sort_depth_first() {
        uint32_t rank = 0;
        for (uint32_t i = 0; i < NODES; i += TREE_SIZE) number(entities[i], rank);
        auto by_rank = [](const Node &a, const Node &b) { return a.mark < b.mark; };
        world.group<Node, Local, Global>().sort<Node>(by_rank);
        for (Node &node : nodes) node.mark = 0;
    }

    // SORTED is right only while no node moves.
    void propagate(int how) {
        if (how == WALK) {
            for (uint32_t i = 0; i < NODES; i += TREE_SIZE) walk(entities[i], nodes.get(entities[i]), {});
            return;
        }
        if (frame++ == 0) sort_depth_first();
        auto group = world.group<Node, Local, Global>();
        if (how == SORTED) {
            group.each([this](Node &node, Local &local, Global &global) { compose(node, local, global); });
        } else {
            group.each([this](Node &node, Local &local, Global &global) { settle(node, local, global); });
        }
    }

    void destroy(entity e) {
        for (entity child = nodes.get(e).first; child != none;)
            destroy(std::exchange(child, nodes.get(child).next));
        locals.erase(e), globals.erase(e), nodes.erase(e), world.storage<entity>().erase(e);
    }
};

Result tree_build(uint32_t size, int) {
    Forest forest;
    timer_start();
    forest.grow();
    timer_stop();
    forest.propagate(WALK);
    return per_operation(size, hash_all<Global>());
}

Result tree_propagate(uint32_t size, int how) {
    Forest forest;
    forest.grow(how);
    TIMED_PASSES forest.propagate(how & ~AGED);
    return per_operation(size, hash_all<Global>());
}

Result tree_reparent(uint32_t size, int how) {
    Forest forest;
    forest.grow(how);
    Pair *move = input_moves(how & ANY_PARENT);
    TIMED_PASSES {
        for (int i = 0; i < MOVES; i++, move++)
            forest.reparent(forest.entities[move->a], forest.entities[move->b]);
        forest.propagate(how & ~(AGED | ANY_PARENT));
    }
    return per_operation(size, hash_all<Global>());
}

Result tree_destroy(uint32_t size, int) {
    Forest forest;
    forest.grow();
    uint64_t before = hash_all<Local>();
    timer_start();
    for (uint32_t i = 0; i < size; i += TREE_SIZE) forest.destroy(forest.entities[i]);
    timer_stop();
    return per_operation(size, before + forest.locals.size());
}

Result memory_tree(uint32_t, int) {
    Forest().grow();
    double before = heap_bytes();
    world.reset(entt::type_hash<Node>::value());
    return in_bytes((before - heap_bytes()) / int{LINKS});
}

const Case cases[] = {
    {"tree_build", "siblings", tree_build, 0},
    {"tree_propagate", "sorted", tree_propagate, SORTED},
    {"tree_reparent", "stamped", tree_reparent, STAMPED},
    {"tree_reparent", "walk", tree_reparent, WALK},
    {"aged_propagate", "sorted", tree_propagate, int{SORTED} | AGED},
    {"aged_reparent", "stamped", tree_reparent, int{STAMPED} | AGED | ANY_PARENT},
    {"tree_destroy", "pools", tree_destroy, 0},
    {"memory_tree", "siblings", memory_tree, 0},
};
OFFER(cases)

} // namespace
