/* Types and names that could trip generated code. The header also includes its own output. */
#ifndef AWKWARD_H
#define AWKWARD_H

#include <ecsgen/schema.h>

/* Globals that are named like parameters. */
extern int children, context;
int next_serial(void);

/* m4_dnl «quotes» `ticks' $1 @0@ # DOC, (eg_emit_doc
 *
 * and a second paragraph. */
EG_COMPONENT(default(.text = "m4_dnl «$1» @0@, (DEFAULT"))
struct Label {
    char text[40];
};

EG_COMPONENT(default(next_serial()))
typedef struct {
    int number;
    int left_out;
} Serial;

EG_COMPONENT(default(.width = 3))
typedef struct {
    const int width;
} Fixed;

EG_COMPONENT()
typedef struct {
    char byte;
} __attribute__((aligned(256))) Aligned;

EG_COMPONENT()
typedef struct __attribute__((packed)) {
    char byte;
    eg_entity link;
} Packed;

EG_COMPONENT()
typedef int (*Callback)(void);

EG_COMPONENT(default(.amount = 4))
typedef struct {
    int amount;
} value;

EG_COMPONENT(toggle)
typedef int entity;

EG_RELATION()
typedef int to;

EG_BUNDLE(has Serial)
typedef struct __attribute__((packed)) {
    Packed packed;
    const Fixed fixed;
    value amount;
} parent;

EG_QUERY()
typedef struct {
    value *world, *row, *it, *i, *loop, *mask, *count, *cursor;
    const entity *batch;
} row;

EG_QUERY(world to row)
typedef struct {
    struct {
        eg_entity id;
        value *place;
    } world;
    struct {
        value *columns;
    } row;
    const to *it;
} Clashes;

/* As libc does with sa_handler. */
EG_COMPONENT(default(.on_signal = 9))
typedef struct {
    struct {
        int on_signal;
    } handlers;
} Action;
#define on_signal handlers.on_signal

EG_COMPONENT(default(3))
typedef volatile int Port;

EG_COMPONENT(default(.level = 2))
typedef const struct { unsigned level : 3; } Rank;

EG_RESOURCE(default(1))
typedef int Gravity;
static const Gravity Gravity_default = 10;

#include "awkward.ecs.h"

void count_amount(eg_world *world, const value_event *event, void *total);

static inline int amount_of(eg_world *world, eg_entity holder) {
    return value_get(world, holder)->amount;
}

#endif
