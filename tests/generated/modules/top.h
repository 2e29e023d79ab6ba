/* Names the types, a query and a system of the module base. */
#include "base.h"

EG_MODULE(top);

EG_COMPONENT(requires(Height))
typedef struct {
    int points;
} Health;

EG_BUNDLE()
typedef struct {
    Height height;
    Health health;
} Giant;

EG_QUERY()
typedef struct {
    const Weight *weight;
    const Health *health;
} Patients;

EG_SYSTEM(uses(Weights), before(double_weights))
void feed(eg_world *world);
