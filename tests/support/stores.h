/* For a schema whose tests run over both stores: with SPARSE defined, each of these gains that one word. */
#ifndef TESTS_SUPPORT_STORES_H
#define TESTS_SUPPORT_STORES_H

#include <ecsgen/schema.h>

#ifdef SPARSE
#define EITHER_COMPONENT() EG_COMPONENT(sparse)
#define EITHER_COMPONENT_WITH(...) EG_COMPONENT(__VA_ARGS__, sparse)
#define EITHER_TAG(...) EG_TAG(__VA_ARGS__, sparse)
#else
#define EITHER_COMPONENT() EG_COMPONENT()
#define EITHER_COMPONENT_WITH(...) EG_COMPONENT(__VA_ARGS__)
#define EITHER_TAG(...) EG_TAG(__VA_ARGS__)
#endif

#endif
