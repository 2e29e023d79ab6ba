/* Boxes and spheres in a plane. Lengths are whole numbers, so every machine gets the same pile. */
#ifndef BODIES_H
#define BODIES_H

#include <ecsgen/schema.h>

enum { PIXEL = 256, PIT_WIDTH = 640 * PIXEL, PIT_HEIGHT = 400 * PIXEL };

typedef struct {
    int x, y;
} Vector;

EG_COMPONENT()
typedef struct {
    Vector at, velocity;
    Vector reach; /* half the size of its bounding box */
} Body;

/* A body that fills its bounding box. */
EG_TAG(Box, requires(Body));

EG_COMPONENT(requires(Body))
typedef struct {
    int radius;
} Sphere;

/* The bounding boxes of two bodies overlap. */
EG_RELATION_TAG(Near, symmetric);

EG_QUERY()
typedef struct {
    eg_entity self;
    Body *body;
    EG_OPTIONAL const Sphere *sphere;
} Bodies;

/* The ends of a pair. */
typedef struct {
    Body *body;
} BoxEnd;

typedef struct {
    Body *body;
    const Sphere *sphere;
} SphereEnd;

EG_QUERY(a Near b, a has Box, b has Box, once)
typedef struct {
    BoxEnd a, b;
} BoxBox;

/* Each pair is turned so that the box is `a`, whichever way it was related. */
EG_QUERY(a Near b, a has Box, once)
typedef struct {
    BoxEnd a;
    SphereEnd b;
} BoxSphere;

EG_QUERY(a Near b, once)
typedef struct {
    SphereEnd a, b;
} SphereSphere;

EG_QUERY(a Near b, once)
typedef struct {
    struct {
        const Body *body;
    } a, b;
} Neighbours;

/* How many pairs of each kind touch. */
EG_RESOURCE()
typedef struct {
    int box_box, box_sphere, sphere_sphere;
} Contacts;

EG_SYSTEM(uses(Bodies), writes(Near))
void broadphase(eg_world *world);

EG_SYSTEM(uses(BoxBox, BoxSphere, SphereSphere), writes(Contacts))
void narrowphase(eg_world *world);

EG_SYSTEM(uses(Bodies))
void move(eg_world *world);

#endif
