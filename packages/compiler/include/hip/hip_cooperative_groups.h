// Cooperative groups.
#pragma once
#include <hipts/groups/algorithms.h>
#include <hipts/groups/blocks.h>
#include <hipts/groups/tiles.h>
