package origin

import (
	"net/netip"
	"testing"
)

func TestOnlyAnAddressThatIsNoProxyIsBarred(t *testing.T) {
	for _, c := range []struct {
		addr                   string
		forwards, barred, held bool
	}{
		{"127.0.0.1", false, false, false}, {"::1", true, false, false}, {"10.0.0.2", true, false, false},
		{"10.0.0.2", false, true, true}, {"203.0.113.9", false, true, true}, {"203.0.113.9", true, false, true},
	} {
		if from := (Origin{addr: netip.MustParseAddr(c.addr), forwards: c.forwards}); from.MayBeBarred() != c.barred || from.IsHeldToBars() != c.held {
			t.Errorf("%+v does not hold", c)
		}
	}
}
