#pragma once

typedef int Litres;
