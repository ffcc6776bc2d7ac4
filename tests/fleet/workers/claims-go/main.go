// The fleet test's Go worker for claims. Its arguments are the store's URL and the claims' name. It
// answers each line of its input with one line.
package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	flakeline "github.com/flakeline/flakeline/packages/go"
)

var ctx = context.Background()

type worker struct {
	claims  *flakeline.Claims
	granted *flakeline.Claim
	lock    *flakeline.Lock
}

func number(word string) uint64 {
	value, err := strconv.ParseUint(word, 10, 64)
	if err != nil {
		log.Fatal(err)
	}
	return value
}

// code ends the program on an error that is not Flakeline's.
func code(err error) string {
	var failure *flakeline.Error
	if !errors.As(err, &failure) {
		log.Fatal(err)
	}
	return string(failure.Code)
}

// describe gives the verdict and then, where there is one, the fence or the result.
func describe(claim *flakeline.Claim, separator string) string {
	switch {
	case claim.Fence > 0:
		return fmt.Sprintf("%s%s%d", claim.Verdict, separator, claim.Fence)
	case claim.Result != nil:
		return fmt.Sprintf("%s%s%s", claim.Verdict, separator, claim.Result)
	}
	return string(claim.Verdict)
}

// once begins one request, and finishes it with its fence if it was granted.
func (w *worker) once(key, leaseMS uint64) string {
	claim, err := w.claims.Begin(ctx, fmt.Sprint(key), []byte("f"), flakeline.WithLeaseMS(leaseMS))
	if err == nil && claim.Fence > 0 {
		err = claim.Finish(ctx, fmt.Append(nil, claim.Fence))
	}
	if err != nil {
		return "error:" + code(err)
	}
	return describe(claim, ":")
}

func (w *worker) run(first, last, leaseMS, goroutines uint64) string {
	outcomes := make([]string, last-first+1)
	var taken atomic.Uint64
	var all sync.WaitGroup
	for range goroutines {
		all.Add(1)
		go func() {
			defer all.Done()
			for i := taken.Add(1) - 1; first+i <= last; i = taken.Add(1) - 1 {
				outcomes[i] = w.once(first+i, leaseMS)
			}
		}()
	}
	all.Wait()
	return strings.Join(outcomes, " ")
}

func (w *worker) obey(command string, args []string) (any, error) {
	switch command {
	case "run":
		return w.run(number(args[0]), number(args[1]), number(args[2]), number(args[3])), nil
	case "begin":
		claim, err := w.claims.Begin(ctx, args[0], []byte(args[1]), flakeline.WithLeaseMS(number(args[2])))
		if err != nil {
			return nil, err
		}
		if claim.Fence > 0 {
			w.granted = claim
		}
		return describe(claim, " "), nil
	case "finish":
		return "ok", w.granted.Finish(ctx, []byte(args[0]))
	case "spend":
		return w.claims.SpendToken(ctx, args[0])
	case "lock":
		lock, err := w.claims.Lock(ctx, args[0], flakeline.WithLeaseMS(number(args[1])), flakeline.WithWaitMS(number(args[2])))
		if err != nil {
			return nil, err
		}
		w.lock = lock
		return lock.Fence(), nil
	case "unlock":
		return "ok", w.lock.Unlock(ctx)
	}
	return nil, fmt.Errorf("unknown command %q", command)
}

func open(store, name string) *flakeline.Claims {
	for {
		claims, err := flakeline.OpenClaims(ctx, name, flakeline.WithStore(store), flakeline.WithTimeout(time.Second))
		if err == nil {
			return claims
		}
		time.Sleep(50 * time.Millisecond)
	}
}

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: claims-worker STORE NAME")
	}
	w := worker{claims: open(os.Args[1], os.Args[2])}
	defer w.claims.Close()
	fmt.Println("ready")
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		words := strings.Fields(lines.Text())
		answer, err := w.obey(words[0], words[1:])
		if err != nil {
			answer = "error " + code(err)
		}
		fmt.Println(answer)
	}
}
