// Generators, on file stores in a temporary folder.
#define _XOPEN_SOURCE 700
#include "check.h"
#include <ftw.h>
#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>

static char folder[] = "/tmp/flakeline-c-XXXXXX";
static char store[64];
static flakeline_layout twitter;

// Each test has a pool of its own.
static flakeline_id_options in_pool(const char *pool, const flakeline_manual_clock *clock) {
    return (flakeline_id_options){.size = sizeof(flakeline_id_options),
                                  .store = store,
                                  .store_length = strlen(store),
                                  .pool = pool,
                                  .pool_length = strlen(pool),
                                  .first_slot = {7, true},
                                  .last_slot = {8, true},
                                  .clock = clock};
}

static flakeline_generator *open_slot_7(const char *pool, const flakeline_manual_clock *clock) {
    flakeline_generator *ids;
    flakeline_id_options options = in_pool(pool, clock);
    options.last_slot.value = 7;
    OK(flakeline_id_generator_open(&twitter, &options, &ids, NULL));
    return ids;
}

static void ids_count_up_and_a_rollback_is_reported(void) {
    flakeline_manual_clock clock = {.unix_ms = T};
    flakeline_generator *ids = open_slot_7("count", &clock);
    flakeline_error error;
    flakeline_stats stats;
    uint64_t taken[5], id;
    char text[FLAKELINE_ID_TEXT_SIZE];
    size_t length;
    OK(flakeline_generator_take(ids, taken, 5, NULL));
    CHECK(taken[0] == X - 5 && taken[4] == X - 1);
    OK(flakeline_generator_next_text(ids, text, sizeof text, &length, NULL));
    SAME(text, "1896789227446759429");
    OK(flakeline_generator_next(ids, &id, NULL));
    CHECK(id == X + 1 && flakeline_generator_try_next(ids) == X + 2);

    OK(flakeline_manual_clock_set(&clock, T - 9, NULL));
    CHECK(flakeline_generator_try_next(ids) == FLAKELINE_NO_ID);
    CHECK(flakeline_generator_next(ids, &id, &error) == FLAKELINE_CLOCK_ROLLBACK);
    CHECK(id == X + 1 && error.distance_ms == 9);
    OK(flakeline_generator_stats(ids, &stats, NULL));
    CHECK(stats.issued == 8 && stats.max_rollback_ms == 9);
    CHECK(stats.slot.set && stats.slot.value == 7 && stats.failure_count == 1);
    CHECK(stats.failures[0].status == FLAKELINE_CLOCK_ROLLBACK && stats.failures[0].count == 1);
    flakeline_generator_free(ids);
}

static void a_used_slot_is_listed(void) {
    flakeline_manual_clock clock = {.unix_ms = T};
    flakeline_generator *ids = open_slot_7("listed", &clock);
    flakeline_id_options options = in_pool("listed", NULL);
    flakeline_slots slots;
    char storage[1024];
    size_t length;
    OK(flakeline_list_slots(&twitter, &options, &slots, storage, sizeof storage, &length, NULL));
    CHECK(slots.count == 1 && slots.items[0].slot == 7 && slots.items[0].holder);
    CHECK(slots.items[0].ceiling.value == T + 2000 && slots.items[0].damage == FLAKELINE_OK);
    flakeline_generator_free(ids);
    OK(flakeline_list_slots(&twitter, &options, &slots, storage, sizeof storage, &length, NULL));
    CHECK(slots.count == 1 && !slots.items[0].holder && !slots.items[0].expires_at.known);
}

static void a_failed_take_leaves_no_ids(void) {
    static uint64_t taken[4097], zeros[4097];
    flakeline_manual_clock clock = {.unix_ms = T};
    flakeline_generator *ids = open_slot_7("frozen", &clock);
    CHECK(flakeline_generator_take(ids, taken, 4097, NULL) == FLAKELINE_CLOCK_STALLED);
    CHECK(memcmp(taken, zeros, sizeof taken) == 0);

    flakeline_pending pending = {0};
    OK(flakeline_manual_clock_advance(&clock, 1000000, NULL));
    OK(flakeline_generator_poll(ids, &pending, taken, 4097, NULL));
    CHECK(pending.pause_ns > 0 && taken[4095] != 0);
    INVALID(flakeline_generator_poll(ids, &pending, taken, 1, NULL));
    OK(flakeline_generator_close(ids, NULL));
    CHECK(flakeline_generator_poll(ids, &pending, taken, 4097, NULL) == FLAKELINE_GENERATOR_CLOSED);
    CHECK(memcmp(taken, zeros, sizeof taken) == 0);
    flakeline_generator_free(ids);
}

static uint64_t polled(flakeline_generator *generator) {
    flakeline_pending pending = {0};
    uint64_t value;
    do {
        OK(flakeline_generator_wait(generator, &pending, NULL));
        OK(flakeline_generator_poll(generator, &pending, &value, 1, NULL));
    } while (pending.pause_ns);
    flakeline_generator_free(generator);
    return value;
}

static void polling_opens_and_issues(void) {
    flakeline_manual_clock clock = {.unix_ms = T};
    flakeline_field fields[] = {{"datacenter", 0}, {"worker", 7}};
    flakeline_id_options options = {.size = sizeof options, .fields = fields, .field_count = 2};
    flakeline_generator *ids;
    options.clock = &clock;
    options.store = "file:";
    options.store_length = strlen(options.store);
    OK(flakeline_on_rollback_parse(TEXT("hold"), &options.on_rollback, NULL));
    CHECK(options.on_rollback == FLAKELINE_ON_ROLLBACK_HOLD);
    OK(flakeline_id_generator_new(&twitter, &options, &ids, NULL));
    CHECK(polled(ids) == X - 5);
}

static void a_counter_continues_above_its_last_block(void) {
    flakeline_segment_options options = {.size = sizeof options, .start = {500, true}};
    flakeline_generator *numbers;
    uint64_t taken[3];
    CHECK(flakeline_segment_generator_open(TEXT("invoices"), &options, &numbers, NULL) ==
          FLAKELINE_STORE_REQUIRED);
    CHECK(setenv("FLAKELINE_STORE", "file:", 1) == 0);
    OK(flakeline_segment_generator_open(TEXT("invoices"), &options, &numbers, NULL));
    OK(flakeline_generator_take(numbers, taken, 3, NULL));
    CHECK(taken[0] == 500 && taken[2] == 502);
    flakeline_generator_free(numbers);
    OK(flakeline_segment_generator_new(TEXT("invoices"), NULL, &numbers, NULL));
    CHECK(polled(numbers) >= 1500);
    CHECK(unsetenv("FLAKELINE_STORE") == 0);
}

static void bad_arguments_are_refused(void) {
    flakeline_id_options good = in_pool("bad", NULL), bad[] = {good, good, good, good, good};
    flakeline_generator *ids;
    uint64_t id;
    bad[0].size = 0;
    bad[1].on_rollback = 4;
    bad[2].lease_ms.value = 30000;
    bad[3].store = NULL;
    bad[4].field_count = 1;
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
        INVALID(flakeline_id_generator_open(&twitter, &bad[i], &ids, NULL));
        CHECK(ids == NULL);
    }
    INVALID(flakeline_id_generator_open(&twitter, &good, NULL, NULL));
    good.last_slot = (flakeline_optional){0};
    CHECK(flakeline_id_generator_open(&twitter, &good, &ids, NULL) == FLAKELINE_SLOT_INVALID);
    CHECK(flakeline_id_generator_open(&twitter, NULL, &ids, NULL) == FLAKELINE_STORE_REQUIRED);
    INVALID(flakeline_generator_next(NULL, &id, NULL));
    INVALID(flakeline_generator_close(NULL, NULL));
    CHECK(flakeline_generator_try_next(NULL) == FLAKELINE_NO_ID);
    flakeline_generator_free(NULL);
    OK(flakeline_check_take(10000000, NULL));
    INVALID(flakeline_check_take(10000001, NULL));
}

static void long_messages_keep_their_end(void) {
    flakeline_manual_clock clock = {.unix_ms = T};
    flakeline_generator *ids = open_slot_7("advice", &clock);
    flakeline_id_options options = in_pool("advice", &clock);
    flakeline_error error;
    uint64_t id;
    OK(flakeline_generator_next(ids, &id, NULL));
    flakeline_generator_free(ids);
    OK(flakeline_manual_clock_set(&clock, T - 3600000, NULL));
    options.last_slot.value = 7;
    CHECK(flakeline_id_generator_open(&twitter, &options, &ids, &error) == FLAKELINE_CEILING_AHEAD);
    CHECK(strstr(error.message, "later times") && !strstr(error.message, "..."));

    // One file name of 1,500 bytes, which no file system takes.
    char url[2048];
    strcat(strcpy(url, store), "/");
    for (int i = 0; i < 500; i++)
        strcat(url, "\xe2\x82\xac");
    options.store = url;
    options.store_length = strlen(url);
    CHECK(flakeline_id_generator_open(&twitter, &options, &ids, &error) == FLAKELINE_STORE_FAILED);
    CHECK(strstr(error.message, "\xac...\xe2") && strstr(error.message, "too long"));
}

static void *issue_until_closed(void *ids) {
    uint64_t last = 0, id;
    flakeline_status status;
    while ((status = flakeline_generator_next(ids, &id, NULL)) == FLAKELINE_OK) {
        CHECK(id > last);
        last = id;
    }
    CHECK(status == FLAKELINE_GENERATOR_CLOSED);
    return NULL;
}

static void closing_stops_other_threads(void) {
    flakeline_generator *ids = open_slot_7("threads", NULL);
    pthread_t threads[4];
    static uint64_t taken[50000];
    for (int i = 0; i < 4; i++)
        CHECK(pthread_create(&threads[i], NULL, issue_until_closed, ids) == 0);
    OK(flakeline_generator_take(ids, taken, 50000, NULL));
    OK(flakeline_generator_close(ids, NULL));
    for (int i = 0; i < 4; i++)
        CHECK(pthread_join(threads[i], NULL) == 0);
    OK(flakeline_generator_close(ids, NULL));
    flakeline_generator_free(ids);
}

static uint64_t next_worker(flakeline_generator *ids) {
    uint64_t id;
    flakeline_parts parts;
    OK(flakeline_generator_next(ids, &id, NULL));
    OK(flakeline_decode(&twitter, id, &parts, NULL));
    return parts.fields[1].value;
}

static void a_forked_child_takes_its_own_slot(void) {
    flakeline_manual_clock clock = {.unix_ms = T};
    flakeline_id_options options = in_pool("fork", &clock);
    flakeline_generator *ids;
    int status;
    OK(flakeline_id_generator_open(&twitter, &options, &ids, NULL));
    uint64_t parents = next_worker(ids);
    pid_t child = fork();
    CHECK(child >= 0);
    if (child == 0) {
        int worker = (int)next_worker(ids);
        flakeline_generator_free(ids);
        // The child leaves its parent's state alone on purpose, so it skips the leak check.
        _exit(worker);
    }
    CHECK(waitpid(child, &status, 0) == child && WIFEXITED(status));
    CHECK(WEXITSTATUS(status) == (parents == 7 ? 8 : 7) && next_worker(ids) == parents);
    flakeline_generator_free(ids);
}

static int remove_entry(const char *path, const struct stat *stat, int kind, struct FTW *walk) {
    (void)stat, (void)kind, (void)walk;
    return remove(path);
}

void test_generators(void) {
    CHECK(mkdtemp(folder) && setenv("XDG_STATE_HOME", folder, 1) == 0);
    CHECK(unsetenv("FLAKELINE_STORE") == 0);
    snprintf(store, sizeof store, "file://%s", folder);
    OK(flakeline_layout_parse(TEXT("twitter"), &twitter, NULL));
    ids_count_up_and_a_rollback_is_reported();
    a_used_slot_is_listed();
    a_failed_take_leaves_no_ids();
    polling_opens_and_issues();
    a_counter_continues_above_its_last_block();
    bad_arguments_are_refused();
    long_messages_keep_their_end();
    closing_stops_other_threads();
    // qemu-user itself aborts when the forked child of a threaded program starts a thread.
    if (getenv("FLAKELINE_TEST_EMULATED"))
        puts("C: the fork test is skipped under qemu-user");
    else
        a_forked_child_takes_its_own_slot();
    CHECK(nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS) == 0);
}
