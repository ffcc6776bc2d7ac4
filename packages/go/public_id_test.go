package flakeline_test

import (
	"encoding/json"
	"fmt"
	"runtime"
	"strings"
	"testing"

	flakeline "github.com/flakeline/flakeline/packages/go"
)

const order = "ord_70478m70cdw6qqr786hxc3kftw"

var publicKey = strings.Repeat("k", 32)

func TestAPublicKeyIsTextOrBytesAndIsCopied(t *testing.T) {
	key := []byte(publicKey)
	copied := *must(flakeline.NewPublicIDs("ord", key))
	clear(key)
	runtime.GC()
	equal(t, copied.Encode(175928847299117063), order)
	equal(t, must(must(flakeline.NewPublicIDs("ord", publicKey)).Decode(order)), 175928847299117063)
	is(t, failure(copied.Decode("\xff")), flakeline.ErrPublicIDInvalid)
	is(t, failure(flakeline.NewPublicIDs[string]("ord")), flakeline.ErrPublicKeysInvalid)
	is(t, failure(new(flakeline.PublicIDs).Decode(order)), flakeline.ErrArgumentInvalid)
}

func TestAPublicKeyIsNeverShown(t *testing.T) {
	orders, refused := must(flakeline.NewPublicIDs("ord", publicKey)), failure(flakeline.NewPublicIDs("ord", "kkkk"))
	shown := fmt.Sprintf("%v %+v %#v %s %v", orders, *orders, *orders, must(json.Marshal(orders)), refused)
	equal(t, strings.Contains(shown, "kkk"), false)
	equal(t, orders.Prefix(), "ord")
}
