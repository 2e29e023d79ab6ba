#include "of_library.h"

const int made = of_library;
