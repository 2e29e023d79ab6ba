/* A header in the manner of an older engine. */
#pragma once
#define _GNU_SOURCE
#include <ecsgen/schema.h>

#include <aiming.h>
#include <sched.h>

typedef struct {
    eg_entity leader, members[2];
} Squad;

typedef __typeof__(eg_entity) Handle;
extern Squad the_squad;

EG_COMPONENT()
typedef struct {
    __typeof__(eg_entity) by_type;
    __typeof__(((Squad *)0)->leader) by_member;
    __typeof__(the_squad.members) by_array;
    __typeof__(the_squad.members[0]) by_element;
    _Atomic(Handle) atomic;
    __typeof__(uint64_t) number;
    Aim aim;
} Follower;

EG_COMPONENT()
typedef __typeof__(((Follower *)0)->by_type) Owner;

#ifdef __linux__
EG_RESOURCE()
typedef struct {
    char cores[CPU_SETSIZE / 8];
} Affinity;
#endif

typedef enum { QUIET, LOUD } Noise;

EG_COMPONENT(default(.noise = QUIET, .reach = size))
typedef struct {
    Noise noise;
    int reach;
} Bell;

EG_QUERY()
typedef struct {
    Bell *bell;
} Bells;

#define LOUD 100
#define world (the_squad.leader)
#define value 1 +
#define name "engine"
#define size 12
#define row
