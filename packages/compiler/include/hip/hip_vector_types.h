// float4 and its relatives.
#pragma once
#include <hipts/vector_operators.h>
