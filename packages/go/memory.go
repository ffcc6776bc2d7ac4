package flakeline

/*
#include <stdbool.h>
#include <stdlib.h>

static bool can_allocate(size_t size) {
	void *volatile memory = malloc(size);
	bool granted = memory != NULL;
	free(memory);
	return granted;
}

#include "flakeline.h"
*/
import "C"

const (
	// smallResult is the most bytes that are allocated without asking first.
	smallResult = 4 << 20
	// heapArena is how much address space Go's heap takes at a time.
	heapArena = 64 << 20
)

// checkMemory asks the system whether a large result would fit, because Go ends the program when
// an allocation fails. The memory is not touched, so asking is cheap.
func checkMemory(bytes int) error {
	if bytes <= smallResult || C.can_allocate(C.size_t(bytes+heapArena)) {
		return nil
	}
	return errorOf(C.FLAKELINE_OUT_OF_MEMORY)
}
