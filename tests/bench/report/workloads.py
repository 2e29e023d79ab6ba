"""Each workload, and what ecsgen is compared with in it."""

from dataclasses import dataclass

Pick = tuple[str, ...]
"""Which cases count, each as "driver" or "driver:idiom". The one with the least median is taken."""


@dataclass(frozen=True)
class Reference:
    name: str
    pick: Pick = ()
    workload: str = ""  # where it is another workload's


@dataclass(frozen=True)
class Workload:
    name: str
    what: str
    reference: Reference
    ours: Pick = ("ecsgen",)
    unit: str = "ns"
    in_play: bool = False  # it runs as systems, and is also measured with --direct


def own(idiom: str, name: str) -> Reference:
    """Another way to do the same work, in ecsgen's own driver."""
    return Reference(name, (f"ecsgen:{idiom}",))


NONE = Reference("")
BEST = Reference("best peer", ("flecs", "entt"))
FLECS = Reference("flecs", ("flecs",))
ENTT = Reference("EnTT", ("entt",))
ARRAYS = Reference("arrays", ("arrays",))
ONE_THREAD = own("one_thread", "one thread")
DELTA: Pick = ("ecsgen:delta",)
QUERY: Pick = ("ecsgen:query",)


def played(name: str, what: str, reference: Reference = BEST, ours: Pick = ("ecsgen",)) -> Workload:
    return Workload(name, what, reference, ours, in_play=True)


def memory(name: str, what: str, reference: Reference = BEST) -> Workload:
    return Workload(name, what, reference, unit="bytes")


def scaling(name: str, what: str) -> list[Workload]:
    return [
        Workload(f"{name}_100k", f"{what}, 100,000 nodes", NONE),
        Workload(f"{name}_1m", "a million", Reference("100,000", ("ecsgen",), f"{name}_100k")),
    ]


def scenes(size: str, what: str) -> list[Workload]:
    return [
        Workload(f"save_{size}", f"{what} in trees, to JSON", FLECS),
        Workload(f"load_{size}", "and back", FLECS),
        memory(f"memory_save_{size}", "rise of the peak, an entity", FLECS),
        memory(f"memory_load_{size}", "rise of the peak, an entity", FLECS),
    ]


ALL_MOVING = Reference("all moving", ("ecsgen",), "spatial_all")

GROUPS: dict[str, list[Workload]] = {
    "main": [
        played("spawn", "a million, three components"),
        played("destroy", "a million, shuffled"),
        played("add_remove", "one component on and off", FLECS),
        played("toggle", "switch 10% off, iterate, switch on"),
        played("tree_build", "2,000 trees of 100"),
        played("tree_propagate", "parents first"),
        played("tree_reparent", "move 1% under roots, propagate"),
        played("tree_destroy", "by the roots"),
        played("contacts", "100,000 symmetric pairs: replace 20%, visit"),
        played("springs", "200,000 pairs with data, both ends written"),
        played("by_target", "who eats each of 10,000 foods"),
        played("wildcard", "every eater with its food"),
        played("game_frame", "seven systems over 100,000 entities", FLECS),
    ],
    "loops": [
        played("iterate_hot", "10,000 movers", ARRAYS),
        played("iterate_1m", "a million movers", ARRAYS),
        played("iterate_frag", "100,000 in 1,024 archetypes", ARRAYS),
        played("join_chain", "100,000 eaters, their foods, and those foods' farms", ARRAYS, QUERY),
        played("join_diamond", "the cells of a cloth: four subjects, four pairs", ARRAYS, QUERY),
    ],
    "aged": [
        played("aged_propagate", "propagate, after churn"),
        played("aged_reparent", "move 1% under any node, propagate"),
        played("aged_springs", "springs, after churn"),
        played("aged_contacts", "contacts, after churn"),
        played("observed_changes", "add_remove, with an observer on the component"),
        played("observed_contacts", "contacts, with an observer on the relation"),
    ],
    "shapes": [
        played("by_target_few", "by_target with 8 foods, fragmenting"),
        played("tree_mixed", "propagate over 32 archetypes", FLECS),
        played("tree_reversed", "children made before parents", FLECS),
        played("many_types", "add, iterate, remove among 500 other types", FLECS),
        Workload("spawn_bulk", "a million in one call", BEST),
        Workload("get_random", "by id, shuffled", BEST),
        Workload("hub_move", "tag the target of 100,000 pairs", BEST),
        Workload("hub_walk", "walk the pairs after each hub move", FLECS),
        Workload("loop_changes", "add and remove inside loops", FLECS),
        Workload("join_nearest", "the nearest owner of 200,000 nodes", own("by_hand", "nested loops"), QUERY),
        Workload("join_tag", "lights, in this scene, not static", ARRAYS),
        Workload("empty_world", "make and free", BEST),
    ],
    "features": [
        played("sparse_changes", "a sparse component on and off", ENTT, ("ecsgen:sparse",)),
        played("sparse_loop", "a sparse component on 10% of 100,000, and two others", ENTT, ("ecsgen:sparse",)),
        played("find_key", "T_find, 100,000 shuffled", own("flat_map", "a flat map"), ("ecsgen:find",)),
        played("tracked", "write 1% of a million, and hear of them", own("scan", "a full scan"), ("ecsgen:changed",)),
        played("watched", "tag 1% of a million, and hear of them", own("scan", "a full scan"), ("ecsgen:loops",)),
        Workload("messages", "a hit, sent by a system and received", own("array", "an array"), ("ecsgen:send",)),
        played("order_by", "100,000 rows, of which 1% have moved", own("qsort", "collect and qsort"), ("ecsgen:clause",)),
        played("order_by_shuffled", "all have moved", own("qsort", "collect and qsort"), ("ecsgen:clause",)),
        played("instantiate", "100,000 instances of a prefab of four components", FLECS),
        played("instantiate_1m", "a million of them", FLECS),
        Workload("search", "a pair of 100,000, from text", own("declared", "declared"), ("ecsgen:text",)),
        Workload("delta_write", "100,000 entities, 1% changed", own("memcpy", "memcpy"), DELTA),
        Workload("delta_write_1m", "a million", own("memcpy", "memcpy"), DELTA),
        Workload("delta_apply", "100,000 entities, 1% changed", own("memcpy", "memcpy"), DELTA),
        Workload("delta_bytes", "for each changed value", own("values", "the value"), DELTA, "bytes"),
    ],
    "memory": [
        memory("memory_spawn", "an entity with 28 bytes of data"),
        memory("memory_tree", "a link in a tree"),
        memory("memory_contacts", "a pair with 16 bytes of data"),
        memory("memory_empty", "a world"),
        memory("machine_code", "that a program of one component, relation and query links", NONE),
    ],
    "scale": [
        *scaling("chain_down", "a chain from its root: build, walk, destroy"),
        *scaling("chain_up", "a chain from its leaf"),
        *scaling("wide", "one parent"),
        Workload("pinned_crowded", "by_target among a million other pairs", own("alone", "none"), ("ecsgen:crowded",)),
    ],
    "systems": [
        Workload("parallel_system", "compute-bound, two threads", ONE_THREAD, ("ecsgen:two_threads",)),
        Workload("two_systems", "independent, two threads", ONE_THREAD, ("ecsgen:two_threads",)),
        Workload("empty_systems", "each of 100", FLECS),
        Workload("spatial_all", "200,000 transforms, all moving", NONE),
        Workload("spatial_leaf", "one leaf moved", ALL_MOVING),
        Workload("spatial_still", "none moved", ALL_MOVING),
    ],
    "worlds": [
        Workload("world_copy", "100,000 entities in trees", own("memcpy", "memcpy"), ("ecsgen:copy",)),
        Workload("world_merge", "the same", own("create", "creating anew"), ("ecsgen:merge",)),
        *scenes("100k", "100,000 entities"),
    ],
    "generator": [
        Workload("generate_20", "a schema of 20 types", Reference("clang's parse", ("clang",)), unit="ms"),
        Workload("generate_200", "a type, of 200", NONE, unit="ms"),
        Workload("generate_2000", "a type, of 2,000", Reference("200", ("ecsgen",), "generate_200"), unit="ms"),
        Workload("compile_user", "a file that includes 200 types, or entt.hpp", ENTT, unit="ms"),
    ],
    "slow": scenes("1m", "a million entities"),
}

SLOW_CASES = {(workload, "flecs:pairs") for workload in ("contacts", "springs", "memory_contacts")}
"""Idioms that lose by far and take seconds. They run only with --slow."""
