package disk

import (
	"errors"
	"fmt"
	"runtime/debug"
)

// A Damage is something in the file that cannot be.
type Damage struct{ Cause any }

func (d Damage) Error() string {
	return fmt.Sprintf("the data file is damaged (%.120v): run flagrace check", d.Cause)
}

// AsDamage takes the error, if any, from decoding a record.
func AsDamage(err error) error {
	if err == nil {
		return nil
	}
	return Damage{err}
}

// IsDamage reports whether an error is or wraps a damage.
func IsDamage(err error) bool {
	_, is := errors.AsType[Damage](err)
	return is
}

// CauseOf leaves out the advice that a damage gives.
func CauseOf(err error) error {
	if found, ok := errors.AsType[Damage](err); ok {
		return fmt.Errorf("%v", found.Cause)
	}
	return err
}

// SurvivingDamage turns the two ways in which bbolt answers a bad page, a panic
// and a read outside its mapping, into an error.
func SurvivingDamage(use func() error) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if cause := recover(); cause != nil {
			err = Damage{cause}
		}
	}()
	return use()
}
