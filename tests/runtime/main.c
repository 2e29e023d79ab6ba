/* Runs the tests of every file beside this one. */
#include "cast.h"
#include "zoo.ecs.h"

int main(int argc, char **argv) {
    return run_world_tests(zoo_register, argc, argv);
}
