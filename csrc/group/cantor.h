/* The group law on Mumford pairs, for any genus and any model of odd degree. */
#ifndef HECC_GROUP_CANTOR_H
#define HECC_GROUP_CANTOR_H

#include "group/group.h"

/* u is monic and divides v^2 + h v - f. A reduced pair has deg v < deg u <= g. */
typedef struct {
    poly u, v;
} mumford;

/* Operands and results are reduced. */
mumford cantor_add(work *W, const hecc_group *G, mumford a, mumford b);
mumford cantor_double(work *W, const hecc_group *G, mumford a);
mumford cantor_neg(work *W, const hecc_group *G, mumford a);

/* The reduced pair in the class of any pair. */
mumford cantor_reduce(work *W, const hecc_group *G, mumford a);

#endif
