#include "all_forms.h"
