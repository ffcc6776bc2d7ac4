// The rules that every call follows, and the entry point of the C tests.
#include "check.h"

static void an_error_says_what_and_where(void) {
    flakeline_error error;
    uint64_t id = 42;
    CHECK(flakeline_parse_id(TEXT("12x"), FLAKELINE_ID_AS_DECIMAL, &id, &error) ==
          FLAKELINE_ID_INVALID_CHARACTER);
    CHECK(id == 42 && error.status == FLAKELINE_ID_INVALID_CHARACTER);
    CHECK(error.position == 2 && error.row == -1 && error.distance_ms == -1);
    SAME(error.code, "id_invalid_character");
    CHECK(strstr(error.message, "[byte 2]"));

    CHECK(flakeline_describe(FLAKELINE_ID_EMPTY, &error) == FLAKELINE_ID_EMPTY);
    SAME(error.message, "the ID is empty; give at least one digit");
    INVALID(flakeline_describe(-1, &error));
}

static void a_short_buffer_gets_the_capacity_needed(void) {
    size_t length;
    CHECK(flakeline_format_timestamp(T, NULL, 0, &length, NULL) == FLAKELINE_BUFFER_TOO_SMALL);
    CHECK(length == 25);
    char *exact = malloc(length);
    CHECK(flakeline_format_timestamp(T, exact, 24, &length, NULL) == FLAKELINE_BUFFER_TOO_SMALL);
    OK(flakeline_format_timestamp(T, exact, length, &length, NULL));
    CHECK(length == 24);
    SAME(exact, T_TEXT);
    free(exact);
}

static void null_is_refused(void) {
    char text[32];
    size_t length;
    int64_t ms;
    uint64_t id;
    flakeline_parts parts;
    flakeline_layout layout;
    flakeline_lamport_stamp lamport;
    flakeline_hybrid_stamp hybrid;
    OK(flakeline_layout_parse(TEXT("twitter"), &layout, NULL));
    INVALID(flakeline_layout_parse(NULL, 7, &layout, NULL));
    INVALID(flakeline_decode(NULL, X, &parts, NULL));
    INVALID(flakeline_decode(&layout, X, NULL, NULL));
    INVALID(flakeline_compose(&layout, T, 0, NULL, 2, &id, NULL));
    INVALID(flakeline_format_timestamp(T, NULL, sizeof text, &length, NULL));
    INVALID(flakeline_format_timestamp(T, text, sizeof text, NULL, NULL));
    INVALID(flakeline_parse_timestamp(T_TEXT, (size_t)-1, false, &ms, NULL));
    INVALID(flakeline_parse_timestamps(TEXT(T_TEXT), NULL, 1, false, NULL, &ms, NULL));
    INVALID(flakeline_lamport_tick(NULL, &lamport, NULL));
    INVALID(flakeline_hybrid_tick(NULL, &hybrid, NULL));
    INVALID(flakeline_manual_clock_set(NULL, T, NULL));
    INVALID(flakeline_vector_entries(TEXT("{}"), NULL, NULL, NULL));
    CHECK(flakeline_parse_id(NULL, 0, FLAKELINE_ID_AS_DECIMAL, &id, NULL) == FLAKELINE_ID_EMPTY);
}

static void a_zeroed_struct_is_refused(void) {
    static flakeline_layout layout;
    static flakeline_lamport_clock lamport;
    static flakeline_hybrid_clock hybrid;
    static flakeline_lamport_stamp lamport_stamp;
    static flakeline_hybrid_stamp hybrid_stamp;
    static flakeline_hybrid_options options;
    static flakeline_rows rows;
    flakeline_parts parts;
    size_t length;
    INVALID(flakeline_decode(&layout, X, &parts, NULL));
    INVALID(flakeline_lamport_tick(&lamport, &lamport_stamp, NULL));
    INVALID(flakeline_hybrid_tick(&hybrid, &hybrid_stamp, NULL));
    INVALID(flakeline_lamport_init(TEXT("a"), &lamport_stamp, &lamport, NULL));
    INVALID(flakeline_hybrid_init(TEXT("a"), &options, &hybrid, NULL));
    INVALID(flakeline_format_timestamps(NULL, 0, &rows, NULL, 0, &length, NULL));
}

static void invalid_utf8_is_not_unicode(void) {
    flakeline_error error;
    flakeline_lamport_clock clock;
    int64_t ms;
    size_t offsets[] = {0, 3};
    flakeline_parse_timestamp(TEXT("20\xff"), false, &ms, &error);
    CHECK(error.status == FLAKELINE_TEXT_NOT_UNICODE && error.position == 2);
    flakeline_lamport_init(TEXT("a\xc3"), NULL, &clock, &error);
    CHECK(error.status == FLAKELINE_TEXT_NOT_UNICODE && error.position == 1);
    flakeline_parse_timestamps(TEXT("20\xff"), offsets, 1, false, NULL, &ms, &error);
    CHECK(error.status == FLAKELINE_TEXT_NOT_UNICODE && error.position == 2 && error.row == 0);
}

int main(void) {
    an_error_says_what_and_where();
    a_short_buffer_gets_the_capacity_needed();
    null_is_refused();
    a_zeroed_struct_is_refused();
    invalid_utf8_is_not_unicode();
    test_ids();
    test_timestamps();
    test_clocks();
    test_generators();
    test_chains();
    test_order();
    test_public_ids();
    test_claims();
    puts("C: ok");
    return 0;
}
