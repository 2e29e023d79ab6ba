/* What the game's world is made of. Lengths are pixels, times are seconds, and y grows downward. */
#ifndef GAME_COMPONENTS_H
#define GAME_COMPONENTS_H

#include "plane.h"

#include <ecsgen/spatial.h>

/* From an enemy to its prefab, and from a variant to the prefab that it varies. An enemy reads what is
 * `shared` from there, so a reload of enemies.json reaches those that are already flying. */
EG_RELATION_TAG(IsA, tree, inherits);

/* Moves by itself. Its children, which have no Body, go along through ChildOf. */
EG_COMPONENT(default(.mass = 1))
typedef struct {
    vec2s at, velocity;
    float angle, spin;
    float mass, drag;
} Body;

/* Joins two links of the rope. */
EG_RELATION(symmetric, requires(Body))
typedef struct {
    float length;
} Spring;

enum { LAYER_SHIP = 1, LAYER_ENEMY = 2 };

/* A circle. Two collide if either one `meets` the other's layer. */
EG_COMPONENT(requires(Body))
typedef struct {
    float radius;
    unsigned layer, meets;
} Collider;

/* From the broadphase: the boxes around two colliders overlap. */
EG_RELATION_TAG(Near, symmetric);

/* From the narrowphase: their circles do. */
EG_RELATION(symmetric)
typedef struct {
    float depth;
} Touches;

/* What can be damaged. It bursts when its points run out. */
EG_COMPONENT(requires(Collider))
typedef struct {
    float points;
    float shaken; /* time left of the flash after a blow; meanwhile, ramming does no more harm */
} Hull;

/* A blow to a hull. */
EG_MESSAGE()
typedef struct {
    eg_entity victim;
    float points;
    bool by_ramming;
} Damage;

/* Destroyed when its time is up. */
EG_COMPONENT()
typedef struct {
    float age, span;
} Lifetime;

/* From the back to the front. */
typedef enum {
    SHAPE_ROCK,
    SHAPE_PEBBLE,
    SHAPE_DART,
    SHAPE_GUNSHIP,
    SHAPE_BALL,
    SHAPE_SHIP,
    SHAPE_FLAME,
    SHAPE_TURRET,
    SHAPE_COUNT
} Shape;

/* Any 0xRRGGBB will do. enemies.json can give these by name. */
typedef enum {
    AMBER = 0xFFB347,
    CYAN = 0x4FE3FF,
    GOLD = 0xFFD452,
    MINT = 0x9DFFC8,
    ORANGE = 0xFF9A3C,
    PINK = 0xFF5FA2,
    RED = 0xFF6B4A,
    VIOLET = 0xB58CFF
} Colour;

/* An outline, drawn where its GlobalTransform says. */
EG_COMPONENT(shared, requires(Transform, Visibility))
typedef struct {
    Shape shape;
    Colour colour;
} Look;

/* Drawn as a line along its velocity: a spark or a shot. */
EG_COMPONENT(requires(Body, Lifetime))
typedef struct {
    uint32_t colour;
    float width;
} Streak;

/* Drawn as a ring that grows to this radius. */
EG_COMPONENT(requires(Body, Lifetime))
typedef struct {
    uint32_t colour;
    float radius;
} Ripple;

EG_TAG(Ship, requires(Hull));
EG_TAG(Flame);

/* The weight at the end of the rope. */
EG_TAG(Ball);

EG_TAG(Enemy, requires(Hull));

/* An enemy flies at the ship, and circles it if it gets within `distance`. */
EG_COMPONENT(shared)
typedef struct {
    float thrust, distance;
    int bounty;
} Tactics;

/* From an enemy to the prefab of its fragments. Many sources share one target. */
EG_RELATION_TAG(BreaksInto, exclusive, fragmenting);

/* A child of the ship or of a gunship. It aims at what its parent meets. */
EG_COMPONENT()
typedef struct {
    float range, shot_speed, damage;
    float reload, wait;
} Turret;

/* From a turret to its target. It goes by itself when the target is destroyed. */
EG_RELATION_TAG(AimsAt, exclusive);

EG_COMPONENT(requires(Collider))
typedef struct {
    float damage;
} Shot;

typedef enum { ITEM_TURRET, ITEM_REPAIR, ITEM_BOMB, ITEM_KIND_COUNT } ItemKind;

EG_COMPONENT()
typedef struct {
    ItemKind kind;
} Item;

/* The inventory: from an item to the ship, in the order of the slots. */
EG_RELATION_TAG(StoredIn, tree, cascade, requires(Item));

/* What the player asks for in this step. */
EG_RESOURCE(transient)
typedef struct {
    vec2s steer;
    bool fire;
    int use; /* a slot of the inventory, from 1; or 0 */
} Controls;

EG_RESOURCE(default(.countdown = 3))
typedef struct {
    int score, wave;
    int to_come;     /* enemies of this wave */
    float countdown; /* to the next of them */
} Progress;

/* Chance is part of the world, so a rewind or a load takes it back too. */
EG_RESOURCE()
typedef struct {
    uint64_t state;
} Dice;

/* A load rewrites this id. It is dead once the game is lost. */
EG_RESOURCE()
typedef struct {
    eg_entity ship;
} Player;

/* The prefabs that the waves are made of. */
EG_RESOURCE()
typedef struct {
    eg_entity light, heavy, boss;
} Roster;

EG_BUNDLE()
typedef struct {
    Body body;
    Collider collider;
    Hull hull;
    Look look;
} Vessel;

EG_BUNDLE()
typedef struct {
    Transform transform;
    Look look;
} Fitting;

EG_BUNDLE()
typedef struct {
    Body body;
    Streak streak;
    Lifetime lifetime;
} Spark;

EG_BUNDLE()
typedef struct {
    Body body;
    Ripple ripple;
    Lifetime lifetime;
} Shockwave;

EG_BUNDLE()
typedef struct {
    Spark spark;
    Collider collider;
    Shot shot;
} Projectile;

EG_BUNDLE()
typedef struct {
    Body body;
    Collider collider;
    Lifetime lifetime;
    Item item;
} Crate;

#endif
