/* Keys, tracked components and watched queries, each with the plain way to learn the same. */
#ifndef BENCH_TRACKING_H
#define BENCH_TRACKING_H

#include <ecsgen/schema.h>

EG_MODULE(tracking);

// clang-format off
EG_COMPONENT() typedef struct { EG_KEY uint32_t id; } Peer;
EG_COMPONENT(tracked) typedef struct { int32_t points; } Shield;
EG_COMPONENT() typedef struct { int32_t points; } Hull;
EG_COMPONENT() typedef struct { int32_t hands; } Crew; /* nothing follows Hull, so the plain ways pay nothing */
EG_TAG(Alarmed);
EG_TAG(Warned);

EG_QUERY(changed Shield) typedef struct { eg_entity self; const Shield *shield; } StruckShields;
EG_QUERY() typedef struct { eg_entity self; const Hull *hull; } Hulls;
EG_QUERY(watched, has Crew, lacks Alarmed) typedef struct { eg_entity self; } Calm;
EG_QUERY(has Hull, lacks Warned) typedef struct { eg_entity self; } Unwarned;

EG_SYSTEM(reads(Peer), in(find_peers)) void find_peers(eg_world *world);
EG_SYSTEM(uses(StruckShields), in(hear_shields)) void hear_shields(eg_world *world);
EG_SYSTEM(uses(Hulls), in(scan_hulls)) void scan_hulls(eg_world *world);
EG_SYSTEM(uses(Calm), in(hear_alarms)) void hear_alarms(eg_world *world);
EG_SYSTEM(uses(Unwarned), in(scan_warnings)) void scan_warnings(eg_world *world);
// clang-format on

#endif
