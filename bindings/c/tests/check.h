// What the C tests share.
#include <flakeline.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// X is a twitter ID of time T, datacenter 0, worker 7 and sequence 5.
#define T INT64_C(1741064767120)
#define T_TEXT "2025-03-04T05:06:07.120Z"
#define X UINT64_C(1896789227446759429)

#define TEXT(literal) literal, sizeof(literal) - 1
#define SAME(a, b) CHECK(strcmp(a, b) == 0)
#define OK(call) CHECK((call) == FLAKELINE_OK)
#define INVALID(call) CHECK((call) == FLAKELINE_ARGUMENT_INVALID)
#define CHECK(claim)                                                                               \
    do {                                                                                           \
        if (!(claim)) {                                                                            \
            fprintf(stderr, "%s:%d: %s: %s\n", __FILE__, __LINE__, __func__, #claim);              \
            exit(1);                                                                               \
        }                                                                                          \
    } while (0)

void test_ids(void);
void test_timestamps(void);
void test_clocks(void);
void test_generators(void);
void test_chains(void);
void test_order(void);
void test_public_ids(void);
void test_claims(void);
