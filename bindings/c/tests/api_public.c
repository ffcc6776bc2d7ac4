#include "check.h"

#define KEY "kkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk"
#define ORDER "ord_70478m70cdw6qqr786hxc3kftw"

void test_public_ids(void) {
    flakeline_bytes keys[] = {{TEXT("a newer key, of more than 32 bytes")}, {TEXT(KEY)}};
    flakeline_bytes too_short = {TEXT("secret")};
    flakeline_public_ids *old, *rotated;
    flakeline_error error;
    char text[FLAKELINE_PUBLIC_ID_SIZE];
    size_t length;
    uint64_t id;
    OK(flakeline_public_ids_new(TEXT("ord"), keys + 1, 1, &old, NULL));
    OK(flakeline_public_ids_encode(old, 175928847299117063, text, sizeof text, &length, NULL));
    SAME(text, ORDER);

    OK(flakeline_public_ids_new(TEXT("ord"), keys, 2, &rotated, NULL));
    OK(flakeline_public_ids_decode(rotated, TEXT(ORDER), &id, NULL));
    CHECK(id == 175928847299117063);
    OK(flakeline_public_ids_encode(rotated, id, text, sizeof text, &length, NULL));
    CHECK(flakeline_public_ids_decode(old, text, length, &id, NULL) == FLAKELINE_PUBLIC_ID_INVALID);
    flakeline_public_ids_free(old);
    flakeline_public_ids_free(rotated);

    flakeline_public_ids_new(TEXT("ord"), &too_short, 1, &old, &error);
    CHECK(error.status == FLAKELINE_PUBLIC_KEYS_INVALID && !old);
    CHECK(!strstr(error.message, too_short.data));
    INVALID(flakeline_public_ids_decode(NULL, TEXT(ORDER), &id, NULL));
}
