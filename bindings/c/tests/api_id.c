#include "check.h"

static flakeline_layout layout_of(const char *text) {
    flakeline_layout layout;
    OK(flakeline_layout_parse(text, strlen(text), &layout, NULL));
    return layout;
}

static void a_published_id_decodes_and_composes_back(void) {
    flakeline_layout discord = layout_of("discord");
    flakeline_parts parts;
    uint64_t id;
    OK(flakeline_decode(&discord, 175928847299117063, &parts, NULL));
    SAME(parts.timestamp, "2016-04-30T11:18:25.796Z");
    SAME(parts.fields[0].name, "worker");
    CHECK(parts.sequence == 7 && parts.field_count == 2 && parts.fields[0].value == 1);
    OK(flakeline_compose(&discord, parts.unix_ms, 7, parts.fields, parts.field_count, &id, NULL));
    CHECK(id == parts.id);
    flakeline_values values;
    OK(flakeline_decode_values(&discord, id, &values, NULL));
    CHECK(values.unix_ms == parts.unix_ms && values.sequence == 7);
    CHECK(values.fields[0] == 1 && values.fields[1] == 0 && values.fields[6] == 0);
    flakeline_field fields[] = {{"process", 0}, {"worker", 39}};
    CHECK(flakeline_compose(&discord, T, 0, fields, 2, &id, NULL) == FLAKELINE_FIELD_OUT_OF_RANGE);
}

static void a_layout_describes_itself(void) {
    flakeline_layout twitter = layout_of("twitter");
    flakeline_field fields[FLAKELINE_MAX_FIELDS];
    flakeline_capacity capacity;
    char text[FLAKELINE_LAYOUT_TEXT_SIZE];
    size_t length;
    OK(flakeline_layout_format(&twitter, text, sizeof text, &length, NULL));
    SAME(text, "epoch=2010-11-04T01:42:54.657Z,tick=1ms,time:41,datacenter:5,worker:5,sequence:12");
    OK(flakeline_layout_fields(&twitter, fields, FLAKELINE_MAX_FIELDS, &length, NULL));
    CHECK(length == 2);
    SAME(fields[1].name, "worker");
    OK(flakeline_layout_capacity(&twitter, &capacity, NULL));
    CHECK(capacity.slots == 1024 && capacity.ids_per_tick == 4096);
    CHECK(capacity.expires_at_ms == 1288834974657 + (INT64_C(1) << 41));

    flakeline_layout longest =
        layout_of("epoch=0,tick=86400s,time:10,aaaaaaaaaaaaaaaa:10,bbbbbbbbbbbbbbbb:10,"
                  "cccccccccccccccc:10,dddddddddddddddd:10,eeeeeeeeeeeeeeee:10,"
                  "ffffffffffffffff:2,gggggggggggggggg:2");
    OK(flakeline_layout_format(&longest, text, sizeof text, &length, NULL));
    OK(flakeline_layout_fields(&longest, fields, FLAKELINE_MAX_FIELDS, &length, NULL));
    SAME(fields[6].name, "gggggggggggggggg");
}

static void a_preset_has_its_epoch_tick_and_fields(void) {
    flakeline_preset presets[64];
    flakeline_layout_info info;
    size_t count;
    OK(flakeline_presets(presets, 64, &count, NULL));
    CHECK(count >= 13);
    SAME(presets[0].name, "twitter");
    flakeline_layout twitter = layout_of(presets[0].name);
    OK(flakeline_layout_describe(&twitter, &info, NULL));
    CHECK(info.epoch_ms == 1288834974657 && info.tick_ms == 1 && info.last_id == INT64_MAX);
    CHECK(info.field_count == 4 && info.fields[2].bits == 5 && info.fields[2].shift == 12);
    SAME(info.fields[0].name, "time");
}

static void bounds_cover_one_millisecond(void) {
    flakeline_layout twitter = layout_of("twitter"), discord = layout_of("discord");
    flakeline_range ids;
    OK(flakeline_bounds(&twitter, T, T + 1, false, &ids, NULL));
    CHECK(!ids.empty && ids.first == X >> 22 << 22 && ids.last == ids.first + (1 << 22) - 1);
    OK(flakeline_bounds(&twitter, T, T, false, &ids, NULL));
    CHECK(ids.empty && ids.first > ids.last);
    OK(flakeline_bounds(&discord, T, INT64_MAX, true, &ids, NULL));
    CHECK(ids.last == UINT64_MAX);
}

static void guesses_fill_a_buffer_of_the_length_needed(void) {
    size_t count;
    CHECK(flakeline_guess_layouts(X, T, NULL, 0, &count, NULL) == FLAKELINE_BUFFER_TOO_SMALL);
    flakeline_guess *guesses = malloc(count * sizeof *guesses);
    OK(flakeline_guess_layouts(X, T, guesses, count, &count, NULL));
    SAME(guesses[0].preset, "twitter");
    CHECK(guesses[0].parts.unix_ms == T);
    free(guesses);
}

static void ids_convert_exactly(void) {
    flakeline_encoding encoding;
    char text[FLAKELINE_ID_TEXT_SIZE];
    size_t length;
    uint64_t id;
    int64_t bigint;
    uint32_t shard;
    OK(flakeline_encoding_parse(TEXT("shortcode"), &encoding, NULL));
    OK(flakeline_parse_id(TEXT("aye83DjauH"), encoding, &id, NULL));
    CHECK(encoding == FLAKELINE_ID_AS_SHORTCODE && id == 482584233761418119);
    CHECK(flakeline_parse_id(TEXT("1"), 99, &id, NULL) == FLAKELINE_ENCODING_UNKNOWN);
    OK(flakeline_format_id(UINT64_MAX, FLAKELINE_ID_AS_DECIMAL, text, sizeof text, &length, NULL));
    SAME(text, "18446744073709551615");
    OK(flakeline_id_to_signed(INT64_MAX, &bigint, NULL));
    OK(flakeline_id_from_signed(bigint, &id, NULL));
    CHECK(id == INT64_MAX);
    CHECK(flakeline_id_to_signed(id + 1, &bigint, NULL) == FLAKELINE_ID_TOO_LARGE);
    CHECK(flakeline_id_from_signed(-1, &id, NULL) == FLAKELINE_ID_NEGATIVE);
    // SplitMix64's first output from seed 0 is 0xe220a8397b1dcdaf.
    OK(flakeline_shard(0x9e3779b97f4a7c15, 256, &shard, NULL));
    CHECK(shard == 0xaf);
    CHECK(flakeline_shard(1, 0x100000010, &shard, NULL) == FLAKELINE_SHARD_COUNT_INVALID);
}

static void keep(void *kept, flakeline_error *error) { *(flakeline_error *)kept = *error; }

static void a_column_fails_at_a_bad_row_or_nulls_it(void) {
    flakeline_layout twitter = layout_of("twitter");
    uint64_t ids[] = {X, UINT64_MAX, UINT64_MAX};
    bool present[] = {true, false, true};
    int64_t ms[3];
    uint32_t sequence[3], fields[6];
    size_t length;
    flakeline_error error;
    flakeline_rows rows = {.size = sizeof rows, .present = present};
    flakeline_decode_many(&twitter, ids, 3, NULL, ms, sequence, fields, 5, &length, &error);
    CHECK(error.status == FLAKELINE_BUFFER_TOO_SMALL && length == 6);
    flakeline_decode_many(&twitter, ids, 3, NULL, ms, sequence, fields, 6, &length, &error);
    CHECK(error.status == FLAKELINE_ID_OUTSIDE_LAYOUT && error.row == 1);
    flakeline_decode_many(&twitter, ids, 3, &rows, ms, sequence, fields, 6, &length, &error);
    CHECK(error.status == FLAKELINE_ID_OUTSIDE_LAYOUT && error.row == 2);

    flakeline_error kept = {0};
    rows.on_bad_row = keep;
    rows.context = &kept;
    OK(flakeline_decode_many(&twitter, ids, 3, &rows, ms, sequence, fields, 6, &length, NULL));
    CHECK(kept.row == 2 && present[0] && !present[2]);
    CHECK(ms[0] == T && sequence[0] == 5 && fields[0] == 0 && fields[3] == 7);
    rows.present = NULL;
    INVALID(flakeline_decode_many(&twitter, ids, 3, &rows, ms, sequence, fields, 6, &length, NULL));
}

static void a_column_is_sharded_as_its_rows_are(void) {
    enum { COUNT = 1500 };
    uint64_t ids[COUNT];
    uint32_t shards[COUNT], shard;
    for (size_t row = 0; row < COUNT; row++) {
        ids[row] = X * row;
    }
    OK(flakeline_shard_many(ids, COUNT, 1000, NULL, shards, NULL));
    for (size_t row = 0; row < COUNT; row++) {
        OK(flakeline_shard(ids[row], 1000, &shard, NULL));
        CHECK(shards[row] == shard);
    }
    CHECK(flakeline_shard_many(NULL, 0, 0x100000010, NULL, NULL, NULL) ==
          FLAKELINE_SHARD_COUNT_INVALID);
}

static void sql_fills_a_buffer_of_the_length_needed(void) {
    flakeline_layout twitter = layout_of("twitter");
    flakeline_dialect dialect;
    size_t length;
    OK(flakeline_dialect_parse(TEXT("Spark"), &dialect, NULL));
    CHECK(dialect == FLAKELINE_SQL_FOR_SPARK);
    CHECK(flakeline_layout_sql(&twitter, TEXT("a`b"), dialect, NULL, 0, &length, NULL) ==
          FLAKELINE_BUFFER_TOO_SMALL);
    char *sql = malloc(length);
    OK(flakeline_layout_sql(&twitter, TEXT("a`b"), dialect, sql, length, &length, NULL));
    CHECK(strlen(sql) == length && strstr(sql, "`a``b`") && strstr(sql, " AS `worker`"));
    free(sql);
    CHECK(flakeline_layout_sql(&twitter, TEXT("id"), 0, NULL, 0, &length, NULL) ==
          FLAKELINE_DIALECT_UNKNOWN);
}

void test_ids(void) {
    a_published_id_decodes_and_composes_back();
    a_layout_describes_itself();
    a_preset_has_its_epoch_tick_and_fields();
    bounds_cover_one_millisecond();
    guesses_fill_a_buffer_of_the_length_needed();
    ids_convert_exactly();
    a_column_fails_at_a_bad_row_or_nulls_it();
    a_column_is_sharded_as_its_rows_are();
    sql_fills_a_buffer_of_the_length_needed();
}
