#define _XOPEN_SOURCE 700
#include "check.h"
#include <pthread.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static void a_lamport_clock_passes_what_it_observes(void) {
    flakeline_lamport_clock clock;
    flakeline_lamport_stamp start, stamp;
    char text[FLAKELINE_STAMP_TEXT_SIZE];
    size_t length;
    int32_t order;
    OK(flakeline_lamport_stamp_parse(TEXT("0000000000000041-b"), &start, NULL));
    OK(flakeline_lamport_init(TEXT("a"), &start, &clock, NULL));
    INVALID(flakeline_lamport_tick(&clock, NULL, NULL));
    OK(flakeline_lamport_tick(&clock, &stamp, NULL));
    CHECK(stamp.counter == 42);
    stamp.counter = 99;
    OK(flakeline_lamport_observe(&clock, &stamp, &stamp, NULL));
    OK(flakeline_lamport_stamp_format(&stamp, text, sizeof text, &length, NULL));
    SAME(text, "0000000000000100-a");
    OK(flakeline_lamport_stamp_compare(&start, &stamp, &order, NULL));
    CHECK(order == -1);
    stamp.counter = UINT64_MAX;
    CHECK(flakeline_lamport_observe(&clock, &stamp, &stamp, NULL) == FLAKELINE_COUNTER_OVERFLOW);
}

static void a_hybrid_clock_refuses_a_stamp_too_far_ahead(void) {
    flakeline_manual_clock time = {.unix_ms = T - 500};
    flakeline_hybrid_options options = {.size = sizeof options, .clock = &time};
    flakeline_hybrid_clock clock;
    flakeline_hybrid_stamp remote, stamp;
    flakeline_error error;
    int32_t order;
    OK(flakeline_hybrid_stamp_parse(TEXT(T_TEXT "-000a-b"), &remote, NULL));
    OK(flakeline_hybrid_init(TEXT("a"), &options, &clock, NULL));
    OK(flakeline_hybrid_observe(&clock, &remote, &stamp, NULL));
    CHECK(stamp.unix_ms == T && stamp.counter == 11);
    OK(flakeline_hybrid_stamp_compare(&stamp, &remote, &order, NULL));
    CHECK(order == 1);

    options.has_max_offset = true;
    options.start = &stamp;
    OK(flakeline_hybrid_init(TEXT("a"), &options, &clock, NULL));
    flakeline_hybrid_observe(&clock, &remote, &stamp, &error);
    CHECK(error.status == FLAKELINE_STAMP_TOO_FAR_AHEAD && error.distance_ms == 500);
    OK(flakeline_hybrid_tick(&clock, &stamp, NULL));
    CHECK(stamp.counter == 12);
}

static void the_longest_stamp_fits_its_size(void) {
    char node[255], text[FLAKELINE_STAMP_TEXT_SIZE];
    flakeline_hybrid_clock clock;
    flakeline_hybrid_stamp stamp;
    size_t length;
    memset(node, 'n', sizeof node);
    OK(flakeline_hybrid_init(node, sizeof node, NULL, &clock, NULL));
    OK(flakeline_hybrid_tick(&clock, &stamp, NULL));
    OK(flakeline_hybrid_stamp_format(&stamp, text, sizeof text, &length, NULL));
    CHECK(length + 1 == sizeof text && strlen(stamp.node.name) == 255);
}

enum { THREADS = 4, TICKS = 50000 };

static void *tick_often(void *clock) {
    flakeline_lamport_stamp stamp;
    for (int i = 0; i < TICKS; i++)
        OK(flakeline_lamport_tick(clock, &stamp, NULL));
    return NULL;
}

static void threads_lose_no_tick(void) {
    flakeline_lamport_clock clock;
    flakeline_lamport_stamp stamp;
    pthread_t threads[THREADS];
    OK(flakeline_lamport_init(TEXT("a"), NULL, &clock, NULL));
    for (int i = 0; i < THREADS; i++)
        CHECK(pthread_create(&threads[i], NULL, tick_often, &clock) == 0);
    for (int i = 0; i < THREADS; i++)
        CHECK(pthread_join(threads[i], NULL) == 0);
    OK(flakeline_lamport_tick(&clock, &stamp, NULL));
    CHECK(stamp.counter == THREADS * TICKS + 1);
}

static void limits_are_options(void) {
    flakeline_lamport_options jump = {.size = sizeof jump, .max_jump = {5, true}};
    flakeline_lamport_clock lamport;
    flakeline_lamport_stamp count;
    OK(flakeline_lamport_init_with(TEXT("a"), &jump, &lamport, NULL));
    OK(flakeline_lamport_stamp_parse(TEXT("0000000000000006-b"), &count, NULL));
    CHECK(flakeline_lamport_observe(&lamport, &count, &count, NULL) ==
          FLAKELINE_STAMP_JUMP_TOO_LARGE);

    flakeline_manual_clock time = {.unix_ms = T};
    flakeline_hybrid_options lead = {.size = sizeof lead, .clock = &time, .max_lead_ms = {5, true}};
    flakeline_hybrid_clock hybrid;
    flakeline_hybrid_stamp stamp;
    flakeline_error error;
    OK(flakeline_hybrid_init(TEXT("a"), &lead, &hybrid, NULL));
    OK(flakeline_hybrid_tick(&hybrid, &stamp, NULL));
    OK(flakeline_manual_clock_set(&time, T - 6, NULL));
    flakeline_hybrid_tick(&hybrid, &stamp, &error);
    CHECK(error.status == FLAKELINE_CLOCK_TOO_FAR_AHEAD && error.distance_ms == 6);
}

// The new clock is at the old one's address, so it needs the lock that a thread was holding.
static void a_forked_child_is_refused_inherited_clocks_and_makes_its_own(void) {
    flakeline_lamport_clock lamport;
    flakeline_lamport_stamp count;
    flakeline_hybrid_clock hybrid;
    flakeline_hybrid_stamp stamp;
    pthread_t thread;
    int status;
    OK(flakeline_lamport_init(TEXT("a"), NULL, &lamport, NULL));
    OK(flakeline_hybrid_init(TEXT("a"), NULL, &hybrid, NULL));
    for (int i = 0; i < 20; i++) {
        CHECK(pthread_create(&thread, NULL, tick_often, &lamport) == 0);
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
        pid_t child = fork();
        CHECK(child >= 0);
        if (child == 0) {
            alarm(10);
            CHECK(flakeline_lamport_tick(&lamport, &count, NULL) == FLAKELINE_CLOCK_FORKED);
            CHECK(flakeline_hybrid_tick(&hybrid, &stamp, NULL) == FLAKELINE_CLOCK_FORKED);
            OK(flakeline_lamport_init(TEXT("child"), NULL, &lamport, NULL));
            _exit(flakeline_lamport_tick(&lamport, &count, NULL) != FLAKELINE_OK);
        }
        CHECK(waitpid(child, &status, 0) == child && status == 0);
        CHECK(pthread_join(thread, NULL) == 0);
    }
}

static void list(void *text, const char *node, size_t length, uint64_t counter) {
    sprintf(strchr(text, 0), "%.*s=%d ", (int)length, node, (int)counter);
}

static void a_vector_clock_updates_in_place(void) {
    char json[64], listed[64] = "";
    size_t length, offsets[] = {0, 1, 2};
    uint64_t counter, counters[] = {5, 2};
    flakeline_causality order;
    OK(flakeline_vector_parse(TEXT("{\"q\": 0, \"p\": 4}"), json, sizeof json, &length, NULL));
    SAME(json, "{\"p\":4}");
    OK(flakeline_vector_from_entries(TEXT("qp"), offsets, counters, 2, json, sizeof json, &length,
                                     NULL));
    OK(flakeline_vector_compare(json, length, TEXT("{\"r\":1}"), &order, NULL));
    CHECK(order == FLAKELINE_VECTOR_CONCURRENT);
    OK(flakeline_vector_merge(json, length, TEXT("{\"r\":1}"), json, sizeof json, &length, NULL));
    OK(flakeline_vector_increment(json, length, TEXT("p"), json, sizeof json, &length, NULL));
    SAME(json, "{\"p\":3,\"q\":5,\"r\":1}");
    OK(flakeline_vector_get(json, length, TEXT("q"), &counter, NULL));
    CHECK(counter == 5);
    OK(flakeline_vector_entries(json, length, list, listed, NULL));
    SAME(listed, "p=3 q=5 r=1 ");
}

void test_clocks(void) {
    a_lamport_clock_passes_what_it_observes();
    a_hybrid_clock_refuses_a_stamp_too_far_ahead();
    the_longest_stamp_fits_its_size();
    threads_lose_no_tick();
    limits_are_options();
    a_forked_child_is_refused_inherited_clocks_and_makes_its_own();
    a_vector_clock_updates_in_place();
}
