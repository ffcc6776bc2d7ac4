// Claims, tokens and locks, on a store in memory.
#define _XOPEN_SOURCE 700
#include "check.h"
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static flakeline_claims *claims;

static flakeline_claim_info begin(const char *key, flakeline_claim **claim) {
    flakeline_claim_info info;
    OK(flakeline_claims_begin(claims, key, strlen(key), TEXT("pay 5"), NULL, claim, NULL, NULL));
    OK(flakeline_claim_describe(*claim, &info, NULL));
    return info;
}

static void a_request_is_done_once(void) {
    flakeline_claim *first, *again;
    flakeline_claim_info info = begin("a", &first);
    CHECK(info.verdict == FLAKELINE_CLAIM_IS_FIRST && info.fence.set && !info.result.data);
    info = begin("a", &again);
    CHECK(info.verdict == FLAKELINE_CLAIM_IS_RUNNING && info.retry_after_ms.value > 0);
    CHECK(flakeline_claim_abandon(again, NULL, NULL) == FLAKELINE_CLAIM_LOST);
    flakeline_claim_free(again);

    OK(flakeline_claim_extend(first, NULL, NULL));
    OK(flakeline_claim_finish(first, TEXT("r\0t"), NULL, NULL));
    flakeline_claim_free(first);
    info = begin("a", &again);
    CHECK(info.verdict == FLAKELINE_CLAIM_IS_DONE && !info.fence.set);
    CHECK(info.result.length == 3 && memcmp(info.result.data, "r\0t", 3) == 0);
    flakeline_claim_free(again);
}

static void a_token_is_spent_once(void) {
    flakeline_token token;
    bool spent;
    OK(flakeline_claims_issue_token(claims, 60000, &token, NULL, NULL));
    OK(flakeline_claims_spend_token(claims, token.text, strlen(token.text), &spent, NULL, NULL));
    CHECK(spent && strlen(token.text) == 32);
    OK(flakeline_claims_spend_token(claims, token.text, 32, &spent, NULL, NULL));
    CHECK(!spent);
}

static void a_lock_has_one_holder_and_none_in_a_forked_child(void) {
    flakeline_lock *lock, *second;
    flakeline_lock_info before, after;
    OK(flakeline_claims_lock(claims, TEXT("job"), NULL, &lock, NULL, NULL));
    // qemu-user does not fork a threaded program reliably.
    if (!getenv("FLAKELINE_TEST_EMULATED")) {
        int status;
        if (fork() == 0)
            _exit(flakeline_lock_describe(lock, &before, NULL) || before.held ||
                  flakeline_lock_unlock(lock, NULL, NULL));
        CHECK(wait(&status) > 0 && status == 0);
    }
    CHECK(flakeline_claims_lock(claims, TEXT("job"), NULL, &second, NULL, NULL) ==
          FLAKELINE_LOCK_BUSY);
    OK(flakeline_lock_describe(lock, &before, NULL));
    CHECK(before.held && !second);
    OK(flakeline_lock_unlock(lock, NULL, NULL));
    OK(flakeline_claims_lock(claims, TEXT("job"), NULL, &second, NULL, NULL));
    OK(flakeline_lock_describe(second, &after, NULL));
    CHECK(after.fence > before.fence);
    flakeline_lock_free(lock);
    flakeline_lock_free(second);
}

static void wake(void *pipe_end) { CHECK(write(*(int *)pipe_end, "", 1) == 1); }

static void await_callback(flakeline_job *job) {
    static int ends[2];
    char byte;
    CHECK(ends[1] || pipe(ends) == 0);
    OK(flakeline_job_when_done(job, wake, &ends[1], NULL));
    CHECK(read(ends[0], &byte, 1) == 1);
}

static void a_job_delivers_when_waited_for_and_gives_back_when_cancelled(void) {
    flakeline_claim *claim;
    flakeline_job *job;
    OK(flakeline_claims_begin(claims, TEXT("b"), TEXT("pay 5"), NULL, &claim, &job, NULL));
    await_callback(job);
    CHECK(!claim);
    OK(flakeline_job_wait(job, NULL));
    OK(flakeline_claim_abandon(claim, NULL, NULL));
    flakeline_claim_free(claim);

    OK(flakeline_claims_begin(claims, TEXT("b"), TEXT("pay 5"), NULL, &claim, &job, NULL));
    await_callback(job);
    flakeline_job_cancel(job);
    for (int tries = 0; begin("b", &claim).verdict != FLAKELINE_CLAIM_IS_FIRST; tries++) {
        CHECK(tries < 1000);
        flakeline_claim_free(claim);
        nanosleep(&(struct timespec){.tv_nsec = 10000000}, NULL);
    }
    flakeline_claim_free(claim);
}

static void bad_arguments_are_refused_at_once(void) {
    flakeline_begin_options no_lease = {.size = sizeof no_lease, .lease_ms = {0, true}};
    flakeline_claim *claim;
    flakeline_job *job;
    INVALID(flakeline_claims_begin(claims, TEXT("c"), NULL, 0, &no_lease, &claim, &job, NULL));
    CHECK(!claim && !job);
    INVALID(flakeline_claims_begin(claims, TEXT("c"), NULL, 0, NULL, NULL, NULL, NULL));
    INVALID(flakeline_claim_extend(NULL, NULL, NULL));
    INVALID(flakeline_job_wait(NULL, NULL));
}

void test_claims(void) {
    flakeline_claim_options options = {sizeof options, TEXT("memory:"), {0}};
    flakeline_token token;
    OK(flakeline_claims_open(TEXT("payments"), &options, &claims, NULL, NULL));
    a_request_is_done_once();
    a_token_is_spent_once();
    a_lock_has_one_holder_and_none_in_a_forked_child();
    a_job_delivers_when_waited_for_and_gives_back_when_cancelled();
    bad_arguments_are_refused_at_once();
    OK(flakeline_claims_close(claims, NULL, NULL));
    CHECK(flakeline_claims_issue_token(claims, 1, &token, NULL, NULL) == FLAKELINE_CLAIMS_CLOSED);
    flakeline_claims_free(claims);
}
