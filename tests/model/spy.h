/* Half of the runs register this module too, so that the runtime has to note writes. */
#ifndef SPY_H
#define SPY_H

#include "toy.h"

EG_QUERY(changed Needy or Switch or Likes or Touches or Bone or Owes)
typedef struct {
    eg_entity self;
} Touched;

EG_QUERY(changed Link)
typedef struct {
    eg_entity self;
} Relinked;

/* The rows of Admirers. */
EG_QUERY(watched, has Plain, self Likes any)
typedef struct {
    eg_entity self;
} Fans;

#endif
