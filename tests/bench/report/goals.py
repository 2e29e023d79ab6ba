"""Each workload, and what ecsgen is held to in it."""

from dataclasses import dataclass, replace

Pick = tuple[str, ...]
"""Which cases count, each as "driver" or "driver:idiom". The least figure among them is taken."""

ARRAYS: Pick = ("arrays",)
FLECS: Pick = ("flecs",)
QUERY: Pick = ("ecsgen:query",)
BEST: Pick = ("flecs", "entt")


@dataclass(frozen=True)
class Goal:
    """Met when (the reference + slack) / ours is at least `factor`, or ours is at most `ceiling`."""

    text: str
    reference: Pick = ()
    factor: float | None = None
    workload: str = ""  # where the reference is another workload's
    ceiling: float | None = None
    slack: float = 0


@dataclass(frozen=True)
class Workload:
    name: str
    what: str
    goal: Goal
    ours: Pick = ("ecsgen",)
    unit: str = "ns"


def faster(factor: float, reference: Pick = BEST, name: str = "best") -> Goal:
    return Goal(f"{factor:g}× {name}", reference, factor)


def within(times: float, reference: Pick, name: str, workload: str = "") -> Goal:
    margin = f"{times - 1:.0%} of" if times < 2 else f"{times:g}× the time of"
    return Goal(f"within {margin} {name}", reference, 1 / times, workload)


def memory(name: str, what: str, ceiling: float) -> Workload:
    return Workload(name, what, Goal(f"at most {ceiling:,}", ceiling=ceiling), unit="bytes")


def scaling(name: str, what: str) -> list[Workload]:
    return [
        Workload(f"{name}_100k", f"{what}, 100,000 nodes", NONE),
        Workload(f"{name}_1m", "a million", within(2, ("ecsgen",), "100k", f"{name}_100k")),
    ]


def scenes(size: str, what: str) -> list[Workload]:
    return [
        Workload(f"save_{size}", f"{what} in trees, to JSON", BESIDE),
        Workload(f"load_{size}", "and back", BESIDE),
        Workload(f"memory_save_{size}", "rise of the peak, an entity", BESIDE, unit="bytes"),
        Workload(f"memory_load_{size}", "rise of the peak, an entity", BESIDE, unit="bytes"),
    ]


def unoptimised(workload: Workload) -> Workload:
    """At -O0 only plain loops have a goal. The rest keep their ratios, without a verdict."""
    if workload.goal.reference == ARRAYS:
        return replace(workload, goal=within(3, ARRAYS, "arrays"))
    return replace(workload, goal=Goal("", workload.goal.reference, workload=workload.goal.workload))


NONE = Goal("")
LEVEL = within(1.1, BEST, "best")
AHEAD = Goal("ahead of flecs", FLECS, 1)
BESIDE = Goal("beside flecs", FLECS)
BY_HAND = Goal("ahead of nested loops", ("ecsgen:by_hand",), 1)
TWO_THREADS = faster(1.8, ("ecsgen:one_thread",), "one thread")

GROUPS: dict[str, list[Workload]] = {
    "main": [
        Workload("iterate_hot", "10,000 movers", within(1.05, ARRAYS, "arrays")),
        Workload("iterate_1m", "a million movers", within(1.05, ARRAYS, "arrays")),
        Workload("iterate_frag", "100,000 in 1,024 archetypes", within(1.1, ARRAYS, "arrays")),
        Workload("spawn", "a million, three components", faster(2)),
        Workload("spawn_bulk", "the same in one call", faster(1.5)),
        Workload("destroy", "a million, shuffled", faster(2.5)),
        Workload("add_remove", "one component on and off", faster(4, FLECS, "flecs")),
        Workload("get_random", "by id, shuffled", faster(1.5, ("flecs:get", "entt:registry"), "plain calls")),
        Workload("toggle", "switch 10% off, iterate, switch on", faster(4)),
        Workload("tree_build", "2,000 trees of 100", faster(1.5)),
        Workload("tree_propagate", "parents first", faster(1.5)),
        Workload("tree_reparent", "move 1% under roots, propagate", faster(2)),
        Workload("tree_destroy", "by the roots", faster(2)),
        Workload("contacts", "100,000 symmetric pairs: replace 20%, visit", faster(2)),
        Workload("springs", "200,000 pairs with data, both ends written", faster(2)),
        Workload("by_target", "who eats each of 10,000 foods", faster(1.5)),
        Workload("by_target_few", "the same, 8 foods, fragmenting", LEVEL),
        Workload("wildcard", "every eater with its food", faster(2)),
        Workload("hub_move", "tag the target of 100,000 pairs", LEVEL),
        Workload("empty_world", "make and free", faster(100, FLECS, "flecs")),
    ],
    "memory": [
        memory("memory_spawn", "an entity with 28 bytes of data", 56),
        memory("memory_tree", "a link in a tree", 56),
        memory("memory_contacts", "a pair with 16 bytes of data", 90),
        memory("memory_empty", "a world", 4096),
        memory("machine_code", "of the core runtime", 100_000),
    ],
    "shapes": [
        Workload("tree_mixed", "propagate over 32 archetypes", AHEAD),
        Workload("tree_shuffled", "propagate over shuffled rows", AHEAD),
        Workload("tree_reversed", "children made before parents", AHEAD),
        Workload("tree_move_any", "move 1% under any node, propagate", AHEAD),
        Workload("hub_walk", "walk the pairs after each hub move", AHEAD),
        Workload("loop_changes", "add and remove inside loops", AHEAD),
        Workload("many_types", "add, iterate, remove among 500 other types", AHEAD),
        Workload("game_frame", "a whole frame, 100,000 entities", AHEAD),
    ],
    "joins": [
        Workload("join_chain", "100,000 eaters, their foods, and those foods' farms", BY_HAND, QUERY),
        Workload("join_diamond", "the cells of a cloth: four subjects, four pairs", BY_HAND, QUERY),
        Workload("join_nearest", "the nearest owner of 200,000 nodes", BY_HAND, QUERY),
        Workload("join_tag", "lights, in this scene, not static", within(2, ARRAYS, "arrays")),
    ],
    "scale": [
        *scaling("chain_down", "a chain from its root: build, walk, destroy"),
        *scaling("chain_up", "a chain from its leaf"),
        *scaling("wide", "one parent"),
        Workload("pinned_crowded", "by_target among a million other pairs",
                 within(1.25, ("ecsgen:alone",), "none"), ("ecsgen:crowded",)),
    ],
    "systems": [
        Workload("parallel_system", "compute-bound, two threads", TWO_THREADS, ("ecsgen:two_threads",)),
        Workload("two_systems", "independent, two threads", TWO_THREADS, ("ecsgen:two_threads",)),
        Workload("empty_systems", "each of 100", BESIDE),
        Workload("spatial_all", "200,000 transforms, all moving", NONE),
        Workload("spatial_leaf", "one leaf moved", Goal("10× all moving", ("ecsgen",), 10, "spatial_all")),
        Workload("spatial_still", "none moved", Goal("beside all moving", ("ecsgen",), None, "spatial_all")),
    ],
    "worlds": [
        Workload("world_copy", "100,000 entities in trees",
                 within(3, ("ecsgen:memcpy",), "memcpy"), ("ecsgen:copy",)),
        Workload("world_merge", "the same", faster(3, ("ecsgen:create",), "creating anew"), ("ecsgen:merge",)),
        *scenes("100k", "100,000 entities"),
    ],
    "generator": [
        Workload("generate_20", "a schema of 20 types",
                 Goal("under 3× clang's parse + 50 ms", ("clang",), 1 / 3, slack=50 / 3), unit="ms"),
        Workload("generate_200", "a type, of 200", NONE, unit="ms"),
        Workload("generate_2000", "a type, of 2,000", within(1.5, ("ecsgen",), "200", "generate_200"), unit="ms"),
        Workload("compile_user", "a file that includes 200 types, or entt.hpp",
                 Goal("beside EnTT", ("entt",)), unit="ms"),
    ],
    "slow": scenes("1m", "a million entities"),
}

SLOW_CASES = {(workload, "flecs:pairs") for workload in ("contacts", "springs", "memory_contacts")}
"""Idioms that lose by far and take seconds. They run only with --slow."""
