#include "check.h"

static void only_the_general_parser_takes_an_offset(void) {
    int64_t ms;
    OK(flakeline_parse_timestamp(TEXT("2025-03-04T08:06:07.120999+03:00"), false, &ms, NULL));
    CHECK(ms == T);
    CHECK(flakeline_parse_timestamp(TEXT("2025-03-04T08:06:07.120+03:00"), true, &ms, NULL) ==
          FLAKELINE_TIMESTAMP_STRICT_OFFSET);
}

static void a_column_goes_to_text_and_back(void) {
    int64_t ms[] = {T, -250}, back[2];
    char text[2 * FLAKELINE_TIMESTAMP_LENGTH];
    size_t length, offsets[] = {0, 24, 48}, past_the_end[] = {0, 24, 49};
    OK(flakeline_format_timestamps(ms, 2, NULL, text, sizeof text, &length, NULL));
    CHECK(length == 48 && memcmp(text, T_TEXT "1969-12-31T23:59:59.750Z", 48) == 0);
    OK(flakeline_parse_timestamps(text, length, offsets, 2, true, NULL, back, NULL));
    CHECK(back[0] == T && back[1] == -250);
    INVALID(flakeline_parse_timestamps(text, length, past_the_end, 2, true, NULL, back, NULL));
    size_t descending[] = {24, 0, 24};
    INVALID(flakeline_parse_timestamps(text, length, descending, 2, true, NULL, back, NULL));
}

static void errors_count_from_the_first_row_of_a_piece(void) {
    int64_t ms[2];
    size_t offsets[] = {0, 24, 27};
    flakeline_error error;
    flakeline_rows rows = {.size = sizeof rows, .first_row = 5000};
    flakeline_parse_timestamps(TEXT(T_TEXT "20\xff"), offsets, 2, false, &rows, ms, &error);
    CHECK(error.status == FLAKELINE_TEXT_NOT_UNICODE && error.row == 5001);
    rows.first_row = SIZE_MAX;
    INVALID(flakeline_parse_timestamps(TEXT(T_TEXT), offsets, 1, false, &rows, ms, NULL));
}

static void parts_of_a_millisecond_add_up_on_a_manual_clock(void) {
    flakeline_manual_clock clock = {.unix_ms = T};
    int64_t now;
    OK(flakeline_manual_clock_advance(&clock, 600000, NULL));
    OK(flakeline_now(&clock, &now, NULL));
    CHECK(now == T);
    OK(flakeline_manual_clock_set(&clock, T - 9, NULL));
    OK(flakeline_manual_clock_advance(&clock, 600000, NULL));
    INVALID(flakeline_manual_clock_advance(&clock, -1, NULL));
    OK(flakeline_now(&clock, &now, NULL));
    CHECK(now == T - 8 && clock.monotonic_ns == 1200000);
    OK(flakeline_now(NULL, &now, NULL));
    CHECK(now > T);
}

static void the_calls_with_no_status_mark_a_failure(void) {
    char text[FLAKELINE_TIMESTAMP_SIZE] = "";
    int64_t ms;
    flakeline_try_format_timestamp(FLAKELINE_NO_TIME, text);
    flakeline_try_format_timestamp(T, NULL);
    SAME(text, "");
    flakeline_try_format_timestamp(T, text);
    SAME(text, T_TEXT);
    flakeline_try_parse_timestamp(TEXT(T_TEXT), true, &ms);
    flakeline_try_parse_timestamp(TEXT(T_TEXT), true, NULL);
    CHECK(ms == T);
    flakeline_try_parse_timestamp(NULL, 24, false, &ms);
    CHECK(ms == FLAKELINE_NO_TIME);
}

void test_timestamps(void) {
    the_calls_with_no_status_mark_a_failure();
    only_the_general_parser_takes_an_offset();
    a_column_goes_to_text_and_back();
    errors_count_from_the_first_row_of_a_piece();
    parts_of_a_millisecond_add_up_on_a_manual_clock();
}
