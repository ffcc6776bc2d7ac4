#include "check.h"

static void a_chain_adds_up_and_keeps_other_headers(void) {
    flakeline_manual_clock clock = {.unix_ms = T};
    flakeline_sent sent;
    char stage[512], storage[1024], tag[] = "\xff\0\x80";
    size_t stage_length, length;
    OK(flakeline_stage_origin(NULL, &clock, stage, sizeof stage, &stage_length, NULL));
    OK(flakeline_manual_clock_advance(&clock, 2500000, NULL));
    OK(flakeline_stage_send(stage, stage_length, &clock, &sent, storage, sizeof storage, &length,
                            NULL));
    CHECK(sent.headers.count == 6 && sent.anomalies.count == 0);
    SAME(sent.headers.items[0].value, T_TEXT);
    SAME(sent.headers.items[2].value, "3");

    flakeline_header headers[9] = {
        {TEXT("\xff"), tag, 3}, {TEXT("n"), NULL, 0}, {TEXT("e"), "", 0}};
    memcpy(headers + 3, sent.headers.items, 6 * sizeof *headers);
    OK(flakeline_manual_clock_advance(&clock, 40000000, NULL));
    OK(flakeline_stage_begin(headers, 9, NULL, &clock, stage, sizeof stage, &stage_length, NULL));
    memset(storage, 0, sizeof storage);
    tag[0] = 0;
    OK(flakeline_stage_send(stage, stage_length, &clock, &sent, storage, sizeof storage, &length,
                            NULL));
    const flakeline_header *out = sent.headers.items;
    CHECK(sent.headers.count == 9 && sent.anomalies.count == 0);
    SAME(out[0].name, "\xff");
    CHECK(out[0].value_length == 3 && memcmp(out[0].value, "\xff\0\x80", 3) == 0);
    CHECK(!out[1].value && out[2].value && out[2].value_length == 0);
    CHECK(sent.figures.origin_created_at.value == T && sent.figures.processing_ms.value == 3);
    CHECK(sent.figures.wait_ms.value == 40 && sent.figures.total_ms.value == 42);

    flakeline_header own = {TEXT("N"), TEXT("mine")};
    OK(flakeline_stage_send_with(stage, stage_length, &own, 1, &clock, &sent, storage,
                                 sizeof storage, &length, NULL));
    CHECK(sent.headers.count == 9);
    SAME(sent.headers.items[1].name, "e");
    SAME(sent.headers.items[2].value, "mine");
}

static void the_length_needed_suits_storage_at_any_address(void) {
    flakeline_header headers[] = {{TEXT("chain-wait-ms"), TEXT("9")}};
    flakeline_chain_options options = {.size = sizeof options, .max_value_ms = {8, true}};
    flakeline_timing timing;
    size_t needed, length;
    CHECK(flakeline_read_headers(headers, 1, &options, &timing, NULL, 0, &needed, NULL) ==
          FLAKELINE_BUFFER_TOO_SMALL);
    for (size_t skew = 0; skew < 8; skew++) {
        char *exact = malloc(skew + needed);
        OK(flakeline_read_headers(headers, 1, &options, &timing, exact + skew, needed, &length,
                                  NULL));
        CHECK(timing.figures.wait_ms.known && !timing.figures.total_ms.known);
        CHECK(timing.anomalies.count == 6 && !timing.anomalies.items[0].raw);
        const flakeline_anomaly *large = &timing.anomalies.items[4];
        SAME(large->code, "value_too_large");
        SAME(large->header, "chain-wait-ms");
        SAME(large->raw, "9");
        SAME(large->message, "chain-wait-ms is implausibly large (9 ms)");
        CHECK(large->value_ms.known && large->value_ms.value == 9);
        free(exact);
    }
}

static void a_join_follows_the_oldest_origin(void) {
    flakeline_header young = {TEXT("origin-created-at"), TEXT("2025-03-04T05:06:08.000Z")};
    flakeline_header old = {TEXT("origin-created-at"), TEXT(T_TEXT)};
    flakeline_headers parents[] = {{NULL, 0}, {&young, 1}, {&old, 1}};
    flakeline_sent sent;
    char memory[4096];
    size_t length;
    INVALID(flakeline_stage_join(NULL, 0, NULL, NULL, memory, sizeof memory, &length, NULL));
    OK(flakeline_stage_join(parents, 3, NULL, NULL, memory, sizeof memory, &length, NULL));
    OK(flakeline_stage_send(memory, length, NULL, &sent, memory, sizeof memory, &length, NULL));
    SAME(sent.headers.items[0].value, T_TEXT);
}

static void misuse_of_a_stage_is_refused(void) {
    flakeline_manual_clock clock = {.unix_ms = T};
    flakeline_header header = {TEXT("tag"), TEXT("a")}, lost = {TEXT("tag"), NULL, 1};
    flakeline_chain_options unsized = {0};
    flakeline_anomalies found;
    flakeline_sent sent;
    char stage[128] = {0}, storage[1024];
    size_t size, length;
    INVALID(flakeline_stage_anomalies(stage, 128, &found, storage, sizeof storage, &length, NULL));
    INVALID(flakeline_stage_origin(&unsized, NULL, stage, sizeof stage, &size, NULL));
    INVALID(flakeline_stage_begin(&lost, 1, NULL, NULL, stage, sizeof stage, &size, NULL));
    CHECK(flakeline_stage_begin(&header, 1, NULL, &clock, NULL, 0, &size, NULL) ==
          FLAKELINE_BUFFER_TOO_SMALL);
    OK(flakeline_stage_begin(&header, 1, NULL, &clock, stage, size, &size, NULL));
    INVALID(flakeline_stage_send(stage, size, NULL, &sent, storage, sizeof storage, &length, NULL));
    for (size_t cut = 0; cut < size; cut++)
        INVALID(flakeline_stage_anomalies(stage, cut, &found, storage, 1024, &length, NULL));
    OK(flakeline_stage_anomalies(stage, size, &found, storage, sizeof storage, &length, NULL));
    CHECK(found.count == 1 && !found.items[0].header && !found.items[0].value_ms.known);
    SAME(found.items[0].code, FLAKELINE_ANOMALY_CHAIN_MISSING);
}

void test_chains(void) {
    a_chain_adds_up_and_keeps_other_headers();
    the_length_needed_suits_storage_at_any_address();
    a_join_follows_the_oldest_origin();
    misuse_of_a_stage_is_refused();
}
