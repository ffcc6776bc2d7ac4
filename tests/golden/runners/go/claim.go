package main

import (
	"cmp"
	"context"
	"log"
	"strings"
	"time"

	flakeline "github.com/flakeline/flakeline/packages/go"
	"github.com/flakeline/flakeline/tests/golden/runners/go/options"
)

func claimRecord(claim *flakeline.Claim) any {
	record := object{"verdict": claim.Verdict, "fence": nil, "result": nil, "retry": claim.RetryAfter > 0}
	if claim.Fence > 0 {
		record["fence"] = claim.Fence
	}
	if claim.Result != nil {
		record["result"] = string(claim.Result)
	}
	return record
}

func claims(a args) any {
	ctx, opened := context.Background(), map[string]*flakeline.Claims{}
	begun, locks, tokens := map[string]*flakeline.Claim{}, map[string]*flakeline.Lock{}, map[string]string{}
	defer func() {
		for _, claims := range opened {
			claims.Close()
		}
	}()
	return play(a.Steps, nil, func(s step) any {
		switch s.Do {
		case "open":
			opened[s.On] = must(flakeline.OpenClaims(ctx, s.Name, options.Read[flakeline.ClaimOption](s.Options)...))
			return nil
		case "begin":
			begun[s.As] = must(opened[s.On].Begin(ctx, s.Key, []byte(s.Fingerprint), options.Read[flakeline.BeginOption](s.Options)...))
			return claimRecord(begun[s.As])
		case "finish":
			return must[any](nil, begun[s.On].Finish(ctx, []byte(strings.Repeat(s.Result, max(s.Times, 1)))))
		case "extend":
			return must[any](nil, begun[s.On].Extend(ctx))
		case "abandon":
			return must[any](nil, begun[s.On].Abandon(ctx))
		case "issue_token":
			tokens[s.As] = must(opened[s.On].IssueToken(ctx, time.Duration(s.TTLMS)*time.Millisecond))
			return len(tokens[s.As])
		case "spend_token":
			return must(opened[s.On].SpendToken(ctx, cmp.Or(tokens[s.Token], s.Token)))
		case "lock":
			locks[s.As] = must(opened[s.On].Lock(ctx, s.Name, options.Read[flakeline.LockOption](s.Options)...))
			return locks[s.As].Fence()
		case "held":
			return locks[s.On].Held()
		case "unlock":
			return must[any](nil, locks[s.On].Unlock(ctx))
		case "close":
			return must[any](nil, opened[s.On].Close())
		case "sleep":
			time.Sleep(time.Duration(s.MS) * time.Millisecond)
			return nil
		}
		log.Fatalf("unknown step %q", s.Do)
		return nil
	})
}

var claimOperations = operations{"claims": claims}
