package file

import (
	"encoding/binary"
	"encoding/hex"
	"regexp"
	"strings"
	"unicode"

	"github.com/flagrace/flagrace/engine/internal/wire"
)

const mbfHeader = 4

// MBF writes a byte each for width and height, the mine count in two, and then a byte each for x and y of every mine.
func (b Board) MBF() []byte {
	data := binary.BigEndian.AppendUint16([]byte{byte(b.Width), byte(b.Height)}, uint16(len(b.Mines)))
	for _, cell := range b.Mines {
		data = append(data, byte(cell%b.Width), byte(cell/b.Width))
	}
	return data
}

// isMBF reports whether a file begins as a board could, so that what is wrong with it may be told in those terms.
func isMBF(data []byte) bool {
	if len(data) < mbfHeader {
		return true
	}
	count := int(binary.BigEndian.Uint16(data[2:]))
	plausible := max(data[0], data[1]) <= 100 && count > 0 && count < int(data[0])*int(data[1]) && len(data) < 2*(mbfHeader+2*count)
	return plausible || len(data) == mbfHeader+2*count
}

func readMBF(data []byte) (Board, error) {
	if len(data) < mbfHeader {
		return Board{}, wire.Refuse("file_length", 0, "the file has %d bytes, and an MBF board has at least %d", len(data), mbfHeader)
	}
	r := reader{rest: data}
	width, height, count := r.uint(1), r.uint(1), r.uint(2)
	if want := mbfHeader + 2*count; len(data) != want {
		return Board{}, wire.Refuse("file_length", 0, "the file has %d bytes, but an MBF board with the %d mines that it announces has %d", len(data), count, want)
	}
	board := r.board(width, height, r.places(count))
	return board, r.err
}

var (
	hexPrefix = regexp.MustCompile(`(?i)(^|\s|,)0x|\\x`)
	// positionHeader is the first line of a .mine file.
	positionHeader = regexp.MustCompile(`^\d+x\d+x\d+\s`)
)

// fromHex reads bytes that are written as pairs of hex digits, with anything or nothing between them that people put there.
func fromHex(data []byte) (decoded []byte, isHex bool, err error) {
	digits := strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) || strings.ContainsRune(",:-", r) {
			return -1
		}
		return r
	}, hexPrefix.ReplaceAllString(string(data), " "))
	if digits == "" || strings.Trim(digits, "0123456789abcdefABCDEF") != "" {
		return nil, false, nil
	}
	if decoded, err = hex.DecodeString(digits); err != nil {
		err = wire.Refuse("file_length", 0, "this hex text has %d digits, but each byte of an MBF board takes two", len(digits))
	}
	return decoded, true, err
}
